//! What the command reports about the engine that ran.

use serde_json::json;

use crate::run;

#[test]
fn watching_a_search_does_not_change_its_counts() {
    for algorithm in ["bfs", "astar", "idastar", "greedy", "fringe", "anytime-astar"] {
        let search = format!("sliding 867254301 --algo {algorithm} --json");
        let solved = run(&format!("solve {search}")).objects().remove(0);
        let traced = run(&format!("trace {search} --max-events 10")).objects().pop().unwrap();
        for count in ["expanded", "generated"] {
            assert_eq!(solved[count], traced[count], "{algorithm} {count}");
            assert!(solved[count].as_u64() > Some(10), "{algorithm} {count}");
        }
    }
}

#[test]
fn a_search_in_place_has_events_and_no_store() {
    let search = "sliding 867254301 --algo idastar --json";
    let solved = run(&format!("solve {search}")).objects().remove(0);
    assert_eq!((&solved["expanded"], &solved["store"]), (&json!(14_964), &json!("none")));
    let events = run(&format!("trace {search} --max-events 100000")).objects();
    assert_eq!(events.iter().filter(|event| event["event"] == "expand").count(), 14_964);
    assert_eq!(run("solve tree 1,2,3 --json").field("store"), json!(["none"]));
}

#[test]
fn anytime_astar_reports_each_better_path_and_keeps_the_best() {
    let search = "solve sliding 867254301 --algo anytime-astar --weight 5 --json";
    let ended = run(search).objects().remove(0);
    assert_eq!((&ended["answer"], &ended["optimal"]), (&json!(31), &json!(true)));
    let better = ended["better_paths"].as_array().unwrap();
    let costs = Vec::from_iter(better.iter().map(|path| path["cost"].as_u64().unwrap()));
    assert!(costs.len() > 1 && costs.is_sorted_by(|a, b| a > b), "{costs:?}");
    assert!(better.iter().all(|path| path["lower_bound"].as_u64().unwrap() <= 31));

    let stopped = run(&format!("{search} --max-expansions 1000"));
    assert_eq!((stopped.code, stopped.field("optimal")), (3, json!([false])));
    assert!(costs.contains(&stopped.objects()[0]["cost"].as_u64().unwrap()));
}

#[test]
fn a_weight_or_width_is_refused_by_an_engine_that_does_not_use_it() {
    let refused = run("solve sliding 412503 --algo fringe --weight 2");
    assert_eq!(refused.code, 2);
    assert!(refused.errors.contains("only weighted-astar or anytime-astar takes this option"));
}

#[test]
fn a_grid_is_solved_by_jump_points_unless_a_store_is_named() {
    let maze = "S...#...\n....#...\n.......E\n#######.\n";
    for (flags, algorithm, store) in [
        ("", "jps", "hashed"),
        (" --moves 8", "jps", "hashed"),
        (" --store dense", "astar", "dense"),
    ] {
        let solved = crate::piped(&format!("solve grid - --json{flags}"), maze).objects().remove(0);
        let by_astar = crate::piped(&format!("solve grid - --json --algo astar{flags}"), maze)
            .objects()
            .remove(0);
        assert_eq!(
            (&solved["algorithm"], &solved["store"], &solved["optimal"]),
            (&json!(algorithm), &json!(store), &json!(true))
        );
        assert_eq!(
            (&solved["answer"], solved["states"].as_array().unwrap().len()),
            (&by_astar["answer"], by_astar["states"].as_array().unwrap().len())
        );
    }
    let events = crate::piped("trace grid - --algo jps --json", maze).objects();
    let reached = &events[events.len() - 2];
    assert_eq!((&reached["event"], &reached["state"]), (&json!("goal"), &json!("7,2")));
    let apart = crate::piped("solve grid - --json --algo bfs", "S.#.E\n").objects().remove(0);
    assert_eq!((&apart["answer"], &apart["expanded"]), (&json!(-1), &json!(0)));
}

#[test]
fn a_long_batch_on_a_small_space_switches_to_one_backward_search() {
    let boards = run("generate sliding --size 2x3 --count 60 --seed 1").out;
    let solve = |flags: &str| {
        crate::piped(&format!("solve sliding --file - --json --threads 1{flags}"), boards.clone())
    };
    let (batch, alone) = (solve(""), solve(" --algo bfs"));
    assert_eq!(
        (batch.field("answer"), batch.field("optimal")),
        (alone.field("answer"), json!(vec![true; 60]))
    );
    let (first, last) = (&batch.objects()[0], &batch.objects()[59]);
    assert_eq!(
        (&first["algorithm"], &last["heuristic"], &last["expanded"]),
        (&json!("bfs"), &json!("exact"), &last["answer"])
    );
}
