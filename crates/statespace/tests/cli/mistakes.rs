//! The classic mistakes do what the same mistakes do in a plain loop.

use std::collections::{HashSet, VecDeque};

use crate::piped;

/// The moves of the path from node 0 to node 9, and the count of expansions.
fn plainly(edges: &[(u8, u8)], mistake: &str) -> (u64, u64) {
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
fn each_has_the_path_and_the_count_of_a_plain_loop() {
    let mut random = fastrand::Rng::with_seed(1);
    for _ in 0..20 {
        // The chain keeps the goal within reach.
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
            mistakes.map(|mistake| plainly(&edges, mistake)),
            "{edges:?}"
        );
    }
}

#[test]
fn one_that_does_not_fit_says_what_it_needs() {
    let run = piped("trace graph - --from a --to b --algo mark-on-pop", "a,b,2");
    assert!(run.code == 2 && run.errors.contains("mark-on-pop needs unit costs"), "{}", run.errors);
}
