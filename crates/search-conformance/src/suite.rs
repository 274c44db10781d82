//! The promises, and the ways of running an engine that must all keep them alike.

use std::time::Duration;

use search_core::compare::Lineup;
use search_core::kernel::Keeps;
use search_core::prelude::*;
use search_core::{Cancel, Engine, EventKind, ReportOf, Workspace};

use crate::cases;
use crate::graph::{Graph, Weight};

type Query<'a, C> = Search<&'a Graph<C>>;
type Way<'a, C> = (&'static str, &'a dyn Fn(Query<'_, C>) -> ReportOf<Graph<C>>);

/// The engine on the default store, on a keyed one and on the dense one.
pub(crate) fn run<C: Weight, E: Engine<Graph<C>> + Clone>(
    (engine, keyed, dense): &(E, impl Engine<Graph<C>> + Clone, impl Engine<Graph<C>> + Clone),
) {
    let (workspace, lineup) =
        (std::cell::RefCell::new(Workspace::new()), Lineup::new().with(engine.clone()));
    let ways: [Way<'_, C>; _] = [
        ("alone", &|search| search.run(engine.clone())),
        ("with another hasher", &|search| search.run(keyed.clone())),
        ("on the dense store", &|search| search.run_in(&mut workspace.borrow_mut(), dense.clone())),
        ("in a workspace", &|search| search.run_in(&mut workspace.borrow_mut(), engine.clone())),
        ("in a lineup", &|search| lineup.entrants()[0].run(search).expect("it fits")),
        ("when paused", &|search| paused(search, engine.clone())),
        ("when watched", &|search| watched(search, engine.clone())),
    ];
    let suite = Suite {
        name: E::PROFILE.name,
        guarantee: engine.guarantee(),
        keeps: E::PROFILE.keeps,
        ways: &ways,
    };
    suite.small_graphs();
    suite.faults();
    suite.limits();
}

fn paused<C: Weight, E: Engine<Graph<C>>>(search: Query<'_, C>, engine: E) -> ReportOf<Graph<C>> {
    let (name, graph, mut steps) = (E::PROFILE.name, search.space().clone(), 0);
    let setting = setting(&search);
    let mut search = search.paused(engine);
    while search.step(1).is_none() {
        steps += 1;
        assert_eq!(
            search.stats().expanded,
            steps,
            "{name} must expand one state a step\n{setting}"
        );
        if !graph.is_endless {
            let start = search.best_path().map(|path| path.states()[0]);
            assert!(
                start.is_some_and(|start| graph.starts.contains(&start)),
                "{name} has no best path while paused\n{setting}"
            );
            // No bound holds past a negative cost that the search is yet to meet.
            let is_valid = graph.edges.iter().all(|edge| edge.2.total().into() >= 0.0);
            assert!(
                !is_valid || search.lower_bound().into() <= least(&graph),
                "{name} has a false lower bound while paused\n{setting}"
            );
        }
    }
    search.finish()
}

fn watched<C: Weight, E: Engine<Graph<C>>>(search: Query<'_, C>, engine: E) -> ReportOf<Graph<C>> {
    let (name, setting, mut counts) = (E::PROFILE.name, setting(&search), [0, 0]);
    let count = |event: search_core::EventOf<'_, Graph<C>>| {
        counts[0] += u64::from(event.kind == EventKind::Expand);
        counts[1] += u64::from(event.action.is_some());
    };
    let report = search.on_event(count).run(engine);
    let is_whole = !matches!(
        report.outcome,
        Outcome::Stopped(StopReason::MemoryLimit | StopReason::InvalidCost)
    );
    let stats = [report.stats.expanded, report.stats.generated];
    assert!(
        !is_whole || stats == counts,
        "{name} must look at every child: it counts {stats:?} and reports {counts:?}\n{setting}"
    );
    report
}

/// Describes a search for the message of a failure.
fn setting<C: Weight>(search: &Query<'_, C>) -> String {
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

fn least<C: Weight>(graph: &Graph<C>) -> f64 {
    graph.starts.iter().map(|&start| graph.least_from(start)).fold(f64::INFINITY, f64::min)
}

struct Suite<'a, C: Weight> {
    name: &'static str,
    guarantee: Guarantee,
    keeps: Keeps,
    ways: &'a [Way<'a, C>],
}

impl<C: Weight> Suite<'_, C> {
    /// The report, once every way of running has given the same.
    fn agreed(&self, search: &Query<'_, C>) -> ReportOf<Graph<C>> {
        let gist = |report: &ReportOf<Graph<C>>| {
            (report.outcome.clone(), report.stats.expanded, report.stats.generated)
        };
        let report = self.ways[0].1(search.clone());
        for (way, run) in &self.ways[1..] {
            assert_eq!(
                gist(&run(search.clone())),
                gist(&report),
                "{} must give the same result {way} as it does alone\n{}",
                self.name,
                setting(search)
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
                let report = self.agreed(&search);
                if let Err(fault) = self.judge(&graph, &report, reason.clone(), limit) {
                    panic!("{} {fault}\n{}\nresult: {report:?}", self.name, setting(&search));
                }
            }
        }
    }

    fn judge(
        &self,
        graph: &Graph<C>,
        report: &ReportOf<Graph<C>>,
        limited: Option<StopReason>,
        limit: u32,
    ) -> Result<(), &'static str> {
        let (least, require) =
            (least(graph), |holds: bool, fault| holds.then_some(()).ok_or(fault));
        let path = match &report.outcome {
            Outcome::Found(path) => path,
            Outcome::Unreachable => {
                return require(least.is_infinite(), "says that there is no path");
            }
            Outcome::Stopped(reason) => {
                let may_give_up = self.guarantee == Guarantee::None
                    && matches!(reason, StopReason::Pruned | StopReason::BeamWidth);
                require(
                    may_give_up
                        || limited.is_some_and(|limit| {
                            *reason == limit || *reason == StopReason::Overflow
                        }),
                    "stops for no good reason",
                )?;
                return require(
                    report.lower_bound.is_some_and(|bound| bound.into() <= least),
                    "has a false lower bound",
                );
            }
        };
        let (cost, edges): (f64, _) =
            (path.cost().into(), path.actions().iter().map(|&edge| graph.edges[edge]));
        require(
            graph.starts.contains(&path.states()[0]) && graph.is_goal(path.end()),
            "has a path with the wrong ends",
        )?;
        require(
            edges.clone().map(|edge| [edge.0, edge.1]).eq(path.states().windows(2)),
            "has a path that does not play",
        )?;
        require(
            edges.map(|edge| edge.2.total().into()).sum::<f64>() == cost,
            "has a path of another cost",
        )?;
        let used = match limited {
            Some(StopReason::ExpansionLimit) => report.stats.expanded as f64,
            Some(StopReason::DepthLimit) => path.actions().len() as f64,
            Some(_) => cost,
            None => return self.keeps_guarantee(self.guarantee, cost, least),
        };
        require(used <= limit.into(), "passes its limit")?;
        self.keeps_guarantee(report.guarantee, cost, least)
    }

    fn keeps_guarantee(
        &self,
        guarantee: Guarantee,
        cost: f64,
        least: f64,
    ) -> Result<(), &'static str> {
        let factor = match guarantee {
            Guarantee::WithinFactor(factor) => factor,
            guarantee if guarantee.is_optimal() => 1.0,
            _ => return Ok(()),
        };
        (cost <= factor * least).then_some(()).ok_or("has a dearer path than it guarantees")
    }

    /// What goes wrong in the space must be named.
    fn faults(&self) {
        let outcomes = |graph: &Graph<C>| {
            self.ways.iter().map(|way| way.1(Search::new(graph, 0)).outcome).collect::<Vec<_>>()
        };
        let expect = |graph: Option<Graph<C>>, reason: StopReason| {
            for outcome in graph.iter().flat_map(outcomes) {
                let graph = graph.as_ref().map(Graph::to_string).unwrap_or_default();
                let promise = format!("{} must stop with {reason:?}\ngraph: {graph}", self.name);
                assert_eq!(outcome, Outcome::Stopped(reason.clone()), "{promise}");
            }
        };
        let mut chain = cases::parse("a>b b>c c>d d>z");
        chain.iter_mut().for_each(|chain| chain.broken = Some(2));
        expect(chain, search_core::SpaceError::new("on purpose").into());
        expect(cases::parse("a>b b>c:-1 c>z"), StopReason::InvalidCost);
        let dear = cases::parse("a>b:2147483647 b>c:2147483647 c>z:2147483647");
        // Only whole numbers have no room for that sum.
        expect(dear.filter(|graph| least(graph) > u32::MAX.into()), StopReason::Overflow);
    }

    fn limits(&self) {
        let (graph, cancelled) = (Graph::endless().expect("it has one plain cost"), Cancel::new());
        let search = || Search::new(&graph, 0).max_expansions(2000);
        cancelled.cancel();
        let stopped =
            |report: &ReportOf<Graph<C>>, reason| report.outcome == Outcome::Stopped(reason);
        let report = self.agreed(&search());
        assert!(
            stopped(&report, StopReason::ExpansionLimit) && report.stats.expanded == 2000,
            "{} must stop after exactly 2000 expansions\n{}\nresult: {report}",
            self.name,
            setting(&search())
        );
        for (search, reason) in [
            (search().max_time(Duration::ZERO), StopReason::TimeLimit),
            (search().cancel_on(&cancelled), StopReason::Cancelled),
        ] {
            assert!(
                stopped(&self.agreed(&search), reason.clone()),
                "{} must stop with {reason:?}\n{}",
                self.name,
                setting(&search)
            );
        }
        for (way, run) in self.ways {
            let report = run(search().max_memory(20_000_000));
            let is_stopped =
                self.keeps != Keeps::Visited || stopped(&report, StopReason::MemoryLimit);
            assert!(
                is_stopped && report.stats.peak_bytes <= 20_000_000,
                "{} passes its memory limit {way}\n{}\nresult: {report}",
                self.name,
                setting(&search().max_memory(20_000_000))
            );
        }
    }
}
