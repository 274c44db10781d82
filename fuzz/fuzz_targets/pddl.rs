#![no_main]

use search_core::prelude::*;
use search_planning::{HMax, Keep, LmCut, Task};

libfuzzer_sys::fuzz_target!(|text: &str| {
    let mut limits = Limits::default();
    (limits.time, limits.memory) = (Some(std::time::Duration::from_millis(50)), Some(20_000_000));
    let Ok(task) = Task::read(&[text], Keep::Useful, &limits) else { return };
    let cost = |heuristic: &dyn Heuristic<Task>| {
        Search::new(&task, task.start()).max_expansions(50).run(AStar::new().heuristic(heuristic)).cost()
    };
    let costs = [cost(&HMax::new(&task)), LmCut::new(&task).and_then(|lmcut| cost(&lmcut))];
    assert!(costs[0] == costs[1] || costs.contains(&None));
});
