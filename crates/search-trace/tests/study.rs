//! Tests the statistics and exports of a study, including a study of a custom algorithm.

use std::cell::Cell;
use std::time::Duration;

use search_core::compare::Lineup;
use search_core::prelude::*;
use search_core::{Path, Report, Stats};
use search_trace::{Status, Study};

#[test]
fn a_study_computes_cost_ratios_median_times_and_branching_factors() {
    let space = Space::new(|&n: &u32| [n + 1, n + 2]).goal(4);
    let runs = Cell::new(0);
    let lineup = Lineup::new().repeat(5..=5).with(Bfs::new()).with_custom("=<b>|", |search| {
        let path = Path::replay(search.space(), vec![0, 1, 2, 4]).unwrap();
        let mut stats = Stats::default();
        stats.generated = 2 + 4 + 8;
        stats.elapsed = Duration::from_millis([30, 10, 900, 20, 26][runs.replace(runs.get() + 1)]);
        Report::new(Outcome::Found(path), Guarantee::None, stats)
    });
    let mut study = Study::new("steps");
    let own = study.add("four", &lineup.compare(&Search::new(&space, 0)))[1].clone();
    assert_eq!((own.status, own.cost_ratio, own.branching), (Status::Solved, Some(1.5), Some(2.0)));
    assert_eq!([own.stats.elapsed, own.spread].map(|time| time.as_millis()), [26, 6]);
    assert!(study.to_csv().contains("four,'=<b>|,,,solved,3,false,1.5,0,14,2.0,0,0.026,0.006,5,"));
    assert!(study.to_markdown().contains(r"| =\<b\>\|  |"));
    assert!(!study.to_html().contains("=<b>") && study.to_json_lines().lines().count() == 2);
    assert!(Study::new("nothing").to_html().contains("nothing"));
}

#[test]
fn replaced_and_skipped_entrants_keep_the_name_of_their_heuristic() {
    let space = Space::new(|&n: &u32| [n + 1]).goal(4).heuristic(|_| 0);
    let lineup = lineup!(&space).name_heuristic("zero").replace(AStar::new());
    let label = |algorithm| lineup.get(algorithm).unwrap().label().to_string();
    assert_eq!(
        ["astar", "bidirectional-astar", "bidirectional-bfs"].map(label),
        ["astar (zero)", "bidirectional-astar (zero)", "bidirectional-bfs"]
    );
}

#[test]
fn engines_that_disagree_have_no_winner() {
    let space = Space::new(|&n: &u32| [n + 1]).goal(4);
    let lineup = Lineup::new().with(Bfs::new()).with_custom("hasty", |_| {
        Report::new(Outcome::Unreachable, Guarantee::Optimal, Stats::default())
    });
    let mut study = Study::new("steps");
    study.add("four", &lineup.compare(&Search::new(&space, 0)));
    let page = study.to_html();
    assert!(page.contains("The engines disagree on four") && !page.contains("The winner is"));
}
