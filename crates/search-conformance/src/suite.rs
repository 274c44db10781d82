//! The checks of the suite, and the different ways of running an engine. Every way must give the same result.

use std::time::Duration;

use search_core::compare::Lineup;
use search_core::kernel::Keeps;
use search_core::prelude::*;
use search_core::{Cancel, Engine, EventKind, ReportOf, Workspace};

use crate::cases;
use crate::graph::{Graph, Weight};

type Query<'a, C> = Search<&'a Graph<C>>;
/// A way of running the engine, with the words that describe it in a failure message.
type Way<'a, C> = (&'static str, &'a dyn Fn(Query<'_, C>) -> ReportOf<Graph<C>>);

/// Runs every check. The three engines use the default store, a store with a random hasher, and the dense store.
pub(crate) fn run<C: Weight, E: Engine<Graph<C>> + Clone>(
    (engine, keyed, dense): &(E, impl Engine<Graph<C>> + Clone, impl Engine<Graph<C>> + Clone),
) {
    let (workspace, lineup) =
        (std::cell::RefCell::new(Workspace::new()), Lineup::new().with(engine.clone()));
    let ways: [Way<'_, C>; _] = [
        ("in a plain run", &|search| search.run(engine.clone())),
        ("with another hasher", &|search| search.run(keyed.clone())),
        ("on the dense store", &|search| search.run_in(&mut workspace.borrow_mut(), dense.clone())),
        ("in a workspace", &|search| search.run_in(&mut workspace.borrow_mut(), engine.clone())),
        ("in a lineup", &|search| {
            lineup.entrants()[0].run(search).expect("the engine supports the graph")
        }),
        ("when paused", &|search| paused(search, engine.clone())),
        ("with an observer", &|search| observed(search, engine.clone())),
    ];
    let suite = Suite {
        name: E::PROFILE.name,
        guarantee: engine.guarantee(),
        keeps: E::PROFILE.keeps,
        ways: &ways,
    };
    suite.small_graphs();
    suite.space_errors();
    suite.limits();
}

/// Runs the search one expansion at a time, and checks its state at each pause.
fn paused<C: Weight, E: Engine<Graph<C>>>(search: Query<'_, C>, engine: E) -> ReportOf<Graph<C>> {
    let (name, graph, mut steps) = (E::PROFILE.name, search.space().clone(), 0);
    let description = describe(&search);
    let mut search = search.paused(engine);
    while search.step(1).is_none() {
        steps += 1;
        assert_eq!(
            search.stats().expanded,
            steps,
            "{name} must expand one state in each step\n{description}"
        );
        if !graph.is_huge {
            let start = search.best_path().map(|path| path.states()[0]);
            assert!(
                start.is_some_and(|start| graph.starts.contains(&start)),
                "{name} has no best path while paused\n{description}"
            );
            // The lower bound can be wrong if the graph has a negative cost that the search has not reached yet.
            let is_valid = graph.edges.iter().all(|edge| edge.2.total().into() >= 0.0);
            assert!(
                !is_valid || search.lower_bound().into() <= optimal_cost(&graph),
                "{name} reports a lower bound above the optimal cost while paused\n{description}"
            );
        }
    }
    search.finish()
}

/// Runs the search with an observer, and checks that the events match the counts in the report.
fn observed<C: Weight, E: Engine<Graph<C>>>(search: Query<'_, C>, engine: E) -> ReportOf<Graph<C>> {
    let (name, description, mut counts) = (E::PROFILE.name, describe(&search), [0, 0]);
    let count = |event: search_core::EventOf<'_, Graph<C>>| {
        counts[0] += u64::from(event.kind == EventKind::Expand);
        counts[1] += u64::from(event.action.is_some());
    };
    let report = search.on_event(count).run(engine);
    let is_comparable = !matches!(
        report.outcome,
        Outcome::Stopped(StopReason::MemoryLimit | StopReason::InvalidCost)
    );
    let stats = [report.stats.expanded, report.stats.generated];
    assert!(
        !is_comparable || stats == counts,
        "{name} must process every child that it generates: its statistics count {stats:?} expanded and generated states, but its events count {counts:?}\n{description}"
    );
    report
}

/// Describes the graph and the limits of a search, for a failure message.
fn describe<C: Weight>(search: &Query<'_, C>) -> String {
    let limits = search.current_limits();
    let settings = [
        limits.expansions.map(|most| format!("max_expansions({most})")),
        limits.depth.map(|most| format!("max_depth({most})")),
        search.current_max_cost().map(|most| format!("max_cost({most:?})")),
        limits.time.map(|most| format!("max_time({most:?})")),
        limits.memory.map(|most| format!("max_memory({most})")),
        limits.cancel.as_ref().map(|_| "cancelled".into()),
    ];
    let settings = Vec::from_iter(settings.into_iter().flatten()).join(", ");
    let settings = if settings.is_empty() { "none" } else { &settings };
    format!("graph: {}\nlimits: {settings}", search.space())
}

fn optimal_cost<C: Weight>(graph: &Graph<C>) -> f64 {
    graph.starts.iter().map(|&start| graph.optimal_cost_from(start)).fold(f64::INFINITY, f64::min)
}

struct Suite<'a, C: Weight> {
    name: &'static str,
    guarantee: Guarantee,
    keeps: Keeps,
    ways: &'a [Way<'a, C>],
}

impl<C: Weight> Suite<'_, C> {
    /// Runs the search in every way, checks that the results are equal, and returns the report.
    fn run_in_every_way(&self, search: &Query<'_, C>) -> ReportOf<Graph<C>> {
        let essentials = |report: &ReportOf<Graph<C>>| {
            (report.outcome.clone(), report.stats.expanded, report.stats.generated)
        };
        let report = self.ways[0].1(search.clone());
        for (way, run) in &self.ways[1..] {
            assert_eq!(
                essentials(&run(search.clone())),
                essentials(&report),
                "{} must give the same result {way} as it does in a plain run\n{}",
                self.name,
                describe(search)
            );
        }
        report
    }

    fn small_graphs(&self) {
        for (graph, limit) in
            cases::small::<C>(self.guarantee == Guarantee::OptimalIfConsistent).zip((0..6).cycle())
        {
            let search = || Search::from_starts(&graph, graph.starts.clone());
            for (search, reason) in [
                (search(), None),
                (search().max_expansions(limit.into()), Some(StopReason::ExpansionLimit)),
                (search().max_depth(limit), Some(StopReason::DepthLimit)),
                (search().max_cost(limit.into()), Some(StopReason::CostLimit)),
            ] {
                let report = self.run_in_every_way(&search);
                if let Err(problem) = self.check_report(&graph, &report, reason.clone(), limit) {
                    panic!("{} {problem}\n{}\nresult: {report:?}", self.name, describe(&search));
                }
            }
        }
    }

    /// Checks a report against the reference solver. `limited` is the kind of limit that was set, and `limit` is its
    /// value.
    fn check_report(
        &self,
        graph: &Graph<C>,
        report: &ReportOf<Graph<C>>,
        limited: Option<StopReason>,
        limit: u32,
    ) -> Result<(), &'static str> {
        let (optimal_cost, require) =
            (optimal_cost(graph), |holds: bool, problem| holds.then_some(()).ok_or(problem));
        let path = match &report.outcome {
            Outcome::Found(path) => path,
            Outcome::Unreachable => {
                return require(
                    optimal_cost.is_infinite(),
                    "reports that there is no path, but a path exists",
                );
            }
            Outcome::Stopped(reason) => {
                let may_give_up = self.guarantee == Guarantee::None
                    && matches!(reason, StopReason::Pruned | StopReason::BeamWidth);
                require(
                    may_give_up
                        || limited.is_some_and(|limit| {
                            *reason == limit || *reason == StopReason::Overflow
                        }),
                    "stops early without reaching a limit",
                )?;
                return require(
                    report.lower_bound.is_some_and(|bound| bound.into() <= optimal_cost),
                    "reports a lower bound above the optimal cost",
                );
            }
        };
        let (cost, edges): (f64, _) =
            (path.cost().into(), path.actions().iter().map(|&edge| graph.edges[edge]));
        require(
            graph.starts.contains(&path.states()[0]) && graph.is_goal(path.end()),
            "returns a path that does not lead from a start to a goal",
        )?;
        require(
            edges.clone().map(|edge| [edge.0, edge.1]).eq(path.states().windows(2)),
            "returns a path whose moves do not match its states",
        )?;
        require(
            edges.map(|edge| edge.2.total().into()).sum::<f64>() == cost,
            "returns a path whose cost is not the sum of its moves",
        )?;
        let used = match limited {
            Some(StopReason::ExpansionLimit) => report.stats.expanded as f64,
            Some(StopReason::DepthLimit) => path.actions().len() as f64,
            Some(_) => cost,
            None => return self.check_guarantee(self.guarantee, cost, optimal_cost),
        };
        require(used <= limit.into(), "exceeds its limit")?;
        self.check_guarantee(report.guarantee, cost, optimal_cost)
    }

    fn check_guarantee(
        &self,
        guarantee: Guarantee,
        cost: f64,
        optimal_cost: f64,
    ) -> Result<(), &'static str> {
        let factor = match guarantee {
            Guarantee::WithinFactor(factor) => factor,
            guarantee if guarantee.is_optimal() => 1.0,
            _ => return Ok(()),
        };
        (cost <= factor * optimal_cost)
            .then_some(())
            .ok_or("returns a more expensive path than its guarantee allows")
    }

    /// Checks that the engine reports each kind of error in the space.
    fn space_errors(&self) {
        let outcomes = |graph: &Graph<C>| {
            self.ways.iter().map(|way| way.1(Search::new(graph, 0)).outcome).collect::<Vec<_>>()
        };
        let expect = |graph: Option<Graph<C>>, reason: StopReason| {
            for outcome in graph.iter().flat_map(outcomes) {
                let graph = graph.as_ref().map(Graph::to_string).unwrap_or_default();
                let message = format!("{} must stop with {reason:?}\ngraph: {graph}", self.name);
                assert_eq!(outcome, Outcome::Stopped(reason.clone()), "{message}");
            }
        };
        let mut chain = cases::parse("a>b b>c c>d d>z");
        chain.iter_mut().for_each(|chain| chain.failing_state = Some(2));
        expect(chain, search_core::SpaceError::new("on purpose").into());
        expect(cases::parse("a>b b>c:-1 c>z"), StopReason::InvalidCost);
        let expensive = cases::parse("a>b:2147483647 b>c:2147483647 c>z:2147483647");
        // This sum overflows only if the costs are integers.
        expect(
            expensive.filter(|graph| optimal_cost(graph) > u32::MAX.into()),
            StopReason::Overflow,
        );
    }

    fn limits(&self) {
        let (graph, cancelled) =
            (Graph::huge().expect("every cost type can represent its weight"), Cancel::new());
        let search = || Search::new(&graph, 0).max_expansions(2000);
        cancelled.cancel();
        let stopped =
            |report: &ReportOf<Graph<C>>, reason| report.outcome == Outcome::Stopped(reason);
        let report = self.run_in_every_way(&search());
        assert!(
            stopped(&report, StopReason::ExpansionLimit) && report.stats.expanded == 2000,
            "{} must stop after exactly 2000 expansions\n{}\nresult: {report}",
            self.name,
            describe(&search())
        );
        for (search, reason) in [
            (search().max_time(Duration::ZERO), StopReason::TimeLimit),
            (search().cancel_on(&cancelled), StopReason::Cancelled),
        ] {
            assert!(
                stopped(&self.run_in_every_way(&search), reason.clone()),
                "{} must stop with {reason:?}\n{}",
                self.name,
                describe(&search)
            );
        }
        for (way, run) in self.ways {
            let report = run(search().max_memory(20_000_000));
            let is_stopped =
                self.keeps != Keeps::Visited || stopped(&report, StopReason::MemoryLimit);
            assert!(
                is_stopped && report.stats.peak_bytes <= 20_000_000,
                "{} exceeds its memory limit {way}\n{}\nresult: {report}",
                self.name,
                describe(&search().max_memory(20_000_000))
            );
        }
    }
}
