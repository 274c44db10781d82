//! Planning tasks through the command.

use super::*;

const DOMAIN: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../../examples/pddl/ferry-domain.pddl");
const PROBLEM: &str =
    concat!(env!("CARGO_MANIFEST_DIR"), "/../../examples/pddl/ferry-problem.pddl");

#[test]
fn each_admissible_heuristic_finds_the_cheapest_plan() {
    // The ferry sails 2 + 3 + 3, and each of the two cars boards and leaves.
    for heuristic in ["auto", "hmax", "lmcut", "pdb"] {
        let solved = run(&format!("solve pddl {DOMAIN} {PROBLEM} --heuristic {heuristic} --json"));
        assert_eq!(
            (&solved.objects()[0]["cost"], &solved.objects()[0]["optimal"]),
            (&12.into(), &true.into())
        );
    }
    let quick = run(&format!("solve pddl {DOMAIN} {PROBLEM} --algo greedy --json"));
    assert_eq!(
        (&quick.objects()[0]["heuristic"], &quick.objects()[0]["optimal"]),
        (&"ff".into(), &false.into())
    );
    let guided = run(&format!("solve pddl {DOMAIN} {PROBLEM} --heuristic ff --json"));
    assert_eq!(guided.objects()[0]["optimal"], false);
}

#[test]
fn the_plan_file_has_the_format_of_the_competitions() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("plan");
    run(&format!("solve pddl {DOMAIN} {PROBLEM} --plan-file {}", path.display()));
    let plan = std::fs::read_to_string(path).unwrap();
    assert!(plan.starts_with("(board red north)\n(sail north island)\n"), "{plan}");
    assert!(plan.ends_with("(leave blue island)\n; cost = 12 (general cost)\n"), "{plan}");
    let onto_input = run(&format!("solve pddl {DOMAIN} {PROBLEM} --plan-file {PROBLEM}"));
    assert!(onto_input.errors.contains("is also being read"), "{}", onto_input.errors);
}

#[test]
fn the_other_subcommands_work_on_a_task() {
    // The ferry is at one of three ports. Each car is at a port or aboard, but they are not both aboard.
    assert_eq!(
        run(&format!("explore pddl {DOMAIN} {PROBLEM} --json")).objects()[0]["states"],
        3 * (4 * 4 - 1)
    );
    assert_eq!(
        run(&format!("check pddl {DOMAIN} {PROBLEM} --json")).objects()[0]["status"],
        "passed"
    );
    let rows =
        run(&format!("compare pddl {DOMAIN} {PROBLEM} --algos dijkstra,astar,idastar --json"));
    assert_eq!(rows.field("cost"), serde_json::json!([12, 12, 12]));
    assert!(
        run(&format!("trace pddl {DOMAIN} {PROBLEM} --algo astar")).out.contains("(aboard red)")
    );
}

#[test]
fn a_mistake_names_its_file_line_and_column() {
    let problem =
        std::fs::read_to_string(PROBLEM).unwrap().replace("(at blue island)", "(at bleu island)");
    let refused = piped(&format!("solve pddl {DOMAIN} -"), problem);
    assert!(
        refused.errors.contains("standard input, line 9, column 34: the object \"bleu\""),
        "{}",
        refused.errors
    );
}
