//! The classic mistakes behave like the same mistakes in a simple reference implementation.

use std::collections::{HashSet, VecDeque};

use serde_json::json;

use crate::{piped, run};

/// Searches from node 0 to node 9. Returns the length of the path and the number of expansions.
fn reference_search(edges: &[(u8, u8)], mistake: &str) -> (u64, u64) {
    let (mut line, mut marked, mut expanded) = (VecDeque::from([(0, 0)]), HashSet::from([0]), 0);
    loop {
        let taken = if mistake == "stack-for-queue" { line.pop_back() } else { line.pop_front() };
        let (node, moves) = taken.unwrap();
        marked.insert(node);
        expanded += 1;
        for &(_, next) in edges.iter().filter(|edge| edge.0 == node) {
            let joins = match mistake {
                "no-visited-set" => true,
                "mark-on-pop" => !marked.contains(&next),
                _ => marked.insert(next),
            };
            if next == 9 {
                return (moves + 1, expanded);
            }
            line.extend(joins.then_some((next, moves + 1)));
        }
    }
}

#[test]
fn each_mistake_matches_the_reference_search() {
    let mut random = fastrand::Rng::with_seed(1);
    for _ in 0..20 {
        // This chain of edges ensures that the goal is reachable.
        let pairs = (0..10_u8).flat_map(|from| (0..10).map(move |to| (from, to)));
        let edges =
            Vec::from_iter(pairs.filter(|&(from, to)| {
                to == from + 1 || to < from + 4 && to != from && random.bool()
            }));
        let chain = (0..9).map(|node| (node, node + 1));
        let text = String::from_iter(
            chain.chain(edges.clone()).map(|(from, to)| format!("{from},{to}\n")),
        );
        let mistakes = ["mark-on-pop", "no-visited-set", "stack-for-queue"];
        let run = piped(
            &format!(
                "trace graph - --from 0 --to 9 --json --max-events 1 --algo {}",
                mistakes.join(",")
            ),
            text,
        );
        let ends = run.objects().into_iter().filter(|event| event["event"] == "end");
        let found =
            ends.map(|end| (end["answer"].as_u64().unwrap(), end["expanded"].as_u64().unwrap()));
        assert_eq!(
            Vec::from_iter(found),
            mistakes.map(|mistake| reference_search(&edges, mistake)),
            "{edges:?}"
        );
    }
}

#[test]
fn a_mistake_that_cannot_run_says_what_it_needs() {
    let run = piped("trace graph - --from a --to b --algo mark-on-pop", "a,b,2");
    assert!(run.code == 2 && run.errors.contains("mark-on-pop needs unit costs"), "{}", run.errors);
}

#[test]
fn solve_runs_a_mistake_and_does_not_call_a_wrong_cost_optimal() {
    let roads = "a,b,1\nb,c,1\na,c,5";
    let route = "graph - --from a --to c --json";
    let solved = piped(&format!("solve {route} --algo bfs-ignoring-costs"), roads);
    assert_eq!((solved.field("cost"), solved.field("optimal")), (json!([5]), json!([false])));

    let compared = piped(&format!("compare {route} --algos dijkstra,bfs-ignoring-costs"), roads);
    assert_eq!(compared.code, 0, "{}", compared.errors);
    assert_eq!(compared.field("cost"), json!([2, 5]));
    assert_eq!(compared.field("optimal"), json!([true, false]));

    for command in ["solve", "compare"] {
        let refused = piped(&format!("{command} {route} --algo mark-on-pop"), roads);
        assert!(refused.code == 2 && refused.errors.contains("needs unit costs"), "{command}");
    }
}

#[test]
fn a_comparison_includes_a_mistake_only_if_it_is_named() {
    let unasked = run("compare sliding 412503").out;
    for mistake in ["mark-on-pop", "no-visited-set", "stack-for-queue", "overestimating-astar"] {
        assert!(unasked.contains("bfs") && !unasked.contains(mistake), "{mistake}");
        let asked = run(&format!("compare sliding 412503 --algos bfs,{mistake} --json"));
        assert_eq!((asked.code, asked.field("algorithm")), (0, json!(["bfs", mistake])));
    }
}

#[test]
fn a_mistake_that_only_wastes_work_finds_a_shortest_path_in_either_store() {
    // The triangles let a state be reached again, by a longer path, while it is still in the queue.
    let edges = "a,b\na,c\nb,c\nc,d\nc,e\nd,e\ne,f";
    let algorithms = "--algos bfs,mark-on-pop,no-visited-set --stores hashed,dense";
    let compared = piped(&format!("compare graph - --from a --to f {algorithms} --json"), edges);
    assert_eq!((compared.code, compared.field("cost")), (0, json!([3, 3, 3, 3, 3, 3])));
}
