//! Tests what a recorder stores and how a trace is rendered.

use proptest::collection::vec;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use search_core::Engine;
use search_core::prelude::*;
use search_trace::{Recorder, Trace, layers_page};
use serde_json::Value;

/// Checks that the frontier in the text after each step equals the engine's real frontier.
fn frontiers_match<S: Problem<State = u8, Action = ()>>(space: &S, engine: impl Engine<S> + Copy) {
    let text = Recorder::new().record(Search::new(space, 0), engine).to_string();
    let mut paused = Search::new(space, 0).paused(engine);
    for line in text
        .lines()
        .filter_map(|line| line.strip_prefix("  queue: ").or(line.strip_prefix("  open list: ")))
    {
        if paused.step(0).is_some() {
            break;
        }
        let states: Vec<String> = paused.frontier().iter().map(u8::to_string).collect();
        assert_eq!(line, states.join(" "), "{text}");
        paused.step(1);
    }
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 500, rng_seed: RngSeed::Fixed(752), failure_persistence: None, ..Default::default() })]

    #[test]
    fn the_recorded_frontier_matches_the_real_frontier(edges in vec(vec((0..12_u8, 0..5_u32), 0..4), 12), estimates in vec(0..6_u32, 12)) {
        let space = Space::weighted(|&node: &u8| edges[usize::from(node)].clone()).goal(11).heuristic(|&node| estimates[usize::from(node)]);
        frontiers_match(&unweighted(&space), Bfs::new());
        frontiers_match(&space, Dijkstra::new());
        frontiers_match(&space, AStar::new());
    }
}

fn events(trace: &Trace) -> Vec<Value> {
    trace.to_json_lines().lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

#[test]
fn a_truncated_recording_reports_the_truncation_and_keeps_the_outcome() {
    let space = Space::new(|&n: &u32| [n + 1]).goal(100);
    let trace = Recorder::new().max_events(5).record(Search::new(&space, 0), Bfs::new());
    let events = events(&trace);
    assert_eq!(
        (events.len(), &events[5]["cut"], &events[5]["status"]),
        (6, &true.into(), &"solved".into())
    );
    assert!(events.iter().all(|event| event["version"] == 1));
    assert!(trace.to_string().contains("cut after 5 events") && trace.to_dot().contains("was cut"));
}

#[test]
fn depth_first_events_name_their_parents() {
    let space = Space::new(|&n: &u32| [2 * n, 2 * n + 1].into_iter().filter(|&n| n < 16)).goal(14);
    let trace = Recorder::new().record(Search::new(&space, 1), Iddfs::new());
    let successors: Vec<_> =
        events(&trace).into_iter().filter(|event| !event["action"].is_null()).collect();
    assert_eq!(successors.len() as u64, trace.stats().generated);
    for event in successors {
        let number = |field: &str| event[field].as_str().unwrap().parse::<u32>().unwrap();
        assert_eq!(
            (number("parent"), &event["depth"]),
            (number("state") / 2, &number("state").ilog2().into())
        );
    }
}

#[test]
fn dot_ranks_by_depth_and_marks_the_path() {
    let space = Space::new(|&n: &u32| [n + 1, n + 2]).goal(3);
    let dot = Recorder::new().record(Search::new(&space, 0), Bfs::new()).to_dot();
    assert!(dot.contains("{ rank=same; s1; s2; }"), "{dot}");
    assert_eq!((dot.matches("penwidth=2.5").count(), dot.matches("penwidth=3").count()), (3, 2));
}

#[test]
fn text_from_a_user_is_escaped_in_every_format() {
    let name = "</script><b>\u{1b}[31m";
    let space = Space::new(|_: &&str| []).goal(name);
    let trace = Recorder::display().record(Search::new(&space, name), Bfs::new());
    assert!(!trace.to_string().contains('\u{1b}') && !trace.to_dot().contains('\u{1b}'));
    for page in [
        search_trace::page(name, &[trace]),
        search_trace::Study::new(name).to_html(),
        layers_page(name, &[]),
    ] {
        assert!(!page.contains("</script><b>"));
    }
}

#[test]
fn the_chart_of_a_deep_space_groups_depths_into_bars() {
    let page = layers_page("chain", &vec![1; 1_000_000]);
    assert_eq!(page.matches(">17,858<").count(), 55);
    assert!(page.contains(">0–17857<") && page.contains("each of the first 100,000 depths"));
}

#[test]
fn an_empty_recording_does_not_claim_that_there_was_no_search() {
    let ring = Space::new(|&n: &u32| [(n + 1) % 3]).goal(7);
    let trace = Recorder::new().max_events(0).record(Search::new(&ring, 0), Bfs::new());
    assert_eq!(trace.summary(), "No path exists: nothing is left to try.");
}

#[test]
fn a_trace_uses_the_profile_of_the_algorithm_and_not_its_name() {
    let space = Space::new(|&n: &u32| [n + 1, n + 2]).goal(4);
    let mut recorder = Recorder::new();
    let renamed = recorder
        .try_record("astar", Search::new(&space, 0), |search| Ok::<_, ()>(search.run(Bfs::new())))
        .unwrap();
    assert!(renamed.to_string().contains("queue: 1 2"));
    assert!(search_trace::page("", &[renamed]).contains("mark it and queue it"));

    let silent = recorder
        .try_record("bfs", Search::new(&space, 0), |search| {
            Ok::<_, ()>(search.reborrow().run(Bfs::new()))
        })
        .unwrap();
    assert!(silent.summary().ends_with("so it reported no events."), "{silent}");
    assert!(!search_trace::page("", &[silent]).contains("mark it and queue it"));
}

#[test]
fn under_a_symmetry_a_trace_shows_the_states_that_the_moves_give() {
    let line =
        Space::named(|&n: &i32| [("left", n - 1), ("right", n + 1)]).goal_where(|n| n.abs() == 4);
    let mirrored = symmetric(line, |n| n.abs());
    let lines = Recorder::new().record(Search::new(&mirrored, -2), Bfs::new()).to_json_lines();
    let events = lines.lines().map(|line| serde_json::from_str::<serde_json::Value>(line).unwrap());
    let generated = events.filter(|event| event["event"] == "generate");
    let generated = Vec::from_iter(
        generated.map(|event| format!("{} {}", event["action"], event["state"]).replace('"', "")),
    );
    assert_eq!(generated, ["right -1", "left -3", "right 0", "left -4"]);
}

#[test]
fn json_lines_keep_their_field_order_and_every_digit_of_a_cost() {
    let space =
        Space::weighted(|_: &&str| [("b\u{202e}\u{7f}", u128::MAX)]).goal("b\u{202e}\u{7f}");
    let mut recorder = Recorder::display().show_costs(|_| "far".into());
    let json = recorder.record(Search::new(&space, "a"), Dijkstra::new()).to_json_lines();
    let expected = concat!(
        r#"{"version":1,"algorithm":"dijkstra","event":"generate","state":"b\u202e\u007f","parent":"a","#,
        r#""action":"","side":"forward","depth":1,"g":340282366920938463463374607431768211455,"#,
    );
    assert!(json.contains(expected) && json.contains(r#","g_text":"far","h_text":"#), "{json}");
    assert!(json.ends_with(",\"answer\":340282366920938463463374607431768211455}\n"), "{json}");
}

#[test]
fn json_lines_write_a_tuple_cost_as_a_string() {
    let space = Space::weighted(|&n: &u32| [(n + 1, (1_u32, 2_u32))]).goal(1);
    let trace = Recorder::new().record(Search::new(&space, 0), Dijkstra::new());
    assert_eq!(events(&trace).last().unwrap()["answer"], "(1, 2)");
}
