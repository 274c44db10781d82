//! The tasks of the International Planning Competitions, against the results of Fast Downward.

use std::path::PathBuf;

use search_core::prelude::*;
use search_planning::{Auto, Keep, LmCut, Task};

fn file(name: &str) -> String {
    let folder =
        PathBuf::from(std::env::var_os("STATESPACE_DATA").expect("STATESPACE_DATA is set"));
    String::from_utf8_lossy(&std::fs::read(folder.join("pddl").join(name)).unwrap()).into()
}

fn read(domain: &str, problem: &str, keep: Keep) -> Task {
    Task::read(&[&file(domain), &file(problem)], keep, &Limits::default()).unwrap()
}

#[test]
#[ignore = "needs the published tasks in STATESPACE_DATA"]
fn every_task_is_read_and_every_known_cost_is_found() {
    let mut solved = 0;
    for line in file("tasks.tsv").lines().skip(1) {
        let [_, domain, problem, cost, lmcut_expanded, _] = Vec::from_iter(line.split('\t'))[..]
        else {
            panic!("{line}")
        };
        let task = read(domain, problem, Keep::Useful);
        let Ok(cost) = cost.parse::<u32>() else { continue };
        let solve = |heuristic: &dyn Heuristic<Task>| {
            Search::new(&task, task.start()).run(AStar::new().heuristic(heuristic)).cost()
        };
        assert_eq!(solve(&Auto::new(&task, &Limits::default()).unwrap()), Some(cost), "{problem}");
        if lmcut_expanded != "-" {
            assert_eq!(solve(&LmCut::new(&task).unwrap()), Some(cost), "{problem}");
        }
        solved += 1;
    }
    assert_eq!(solved, 81);
}

#[test]
#[ignore = "needs the published tasks in STATESPACE_DATA"]
fn the_blocks_world_has_its_known_number_of_states() {
    // There are 73 ways to stack 4 blocks, and 13 ways to stack 3 (OEIS A000262). The hand may hold any one block.
    let task = read("blocks/domain.pddl", "blocks/probBLOCKS-4-1.pddl", Keep::Everything)
        .with_unit_costs()
        .unwrap();
    assert_eq!(Search::new(&task, task.start()).census().layers.iter().sum::<u64>(), 73 + 4 * 13);
}
