//! Choosing an instance's algorithm, heuristic and store, and running one such method.

use std::time::Duration;

use search_core::compare::{Entrant, Label, Missing};
use search_core::kernel::{Keeps, Order, Setting};
use search_core::{Instant, Limits, Outcome, Problem, Search, StateSpace, Stats, StopReason};

use super::any::{AnyCost, AnySpace, Engines};
use super::probe::{Chosen, Setup};
use super::watcher::Watcher;
use super::{Guide, Parts};
use crate::error::{Error, Failure, Kind};
use crate::instance::{Answer, Playable, Request, Spent, Stage, StoreChoice, Verdict, store};
use crate::limits::watchdog::Phase;
use crate::tables;

/// How long the tables took, and why they are not made if they are not.
pub(super) type Prepared = (Duration, Option<StopReason>);

impl<C: AnyCost> Parts<C> {
    pub(super) fn search(&self, limits: &Limits) -> Search<&AnySpace<C>> {
        Search::from_starts(&self.space, self.starts.clone()).limits(limits.clone())
    }

    /// The heuristic of this name, or else the default.
    pub(super) fn guide(
        &self,
        name: Option<&str>,
        request: &Request,
    ) -> Result<Option<&Guide<C>>, Failure> {
        let Some(name) = name else { return Ok(self.guides.first()) };
        let guide = self.guides.iter().find(|guide| guide.name == name);
        guide.map(Some).ok_or_else(|| request.no_heuristic(name, &self.heuristics()))
    }

    pub(super) fn setup(&self, sweeps: bool, request: &Request) -> Result<Setup, Failure> {
        let (ranks, sweeps) =
            ((self.abilities.rank_count)(&self.space), sweeps || self.ranks_are_map_cells);
        Ok(Setup {
            weight: request.weight.unwrap_or(self.quick.1),
            width: request.width.unwrap_or(1000),
            is_dense: request.store.for_search(ranks, sweeps, request)?,
            is_parallel: request.is_parallel && !self.space.is_tree(),
        })
    }

    pub(super) fn lineup<'a>(
        &'a self,
        guide: Option<&'a Guide<C>>,
        setup: Setup,
    ) -> Engines<'a, C> {
        let mut engines = (self.abilities.lineup)(&self.space, Chosen(guide), setup);
        if let Some(uses) =
            guide.and_then(Guide::guidance).and_then(|guidance| guidance.in_place.as_ref())
        {
            engines = engines.replace_all(uses.engines(&self.space, setup.is_parallel));
        }
        engines = match guide {
            Some(guide) => engines.name_heuristic(guide.name),
            None => engines.without_heuristic(),
        };
        self.additions
            .iter()
            .fold(engines, |engines, addition| engines.replace_all(addition(&self.space)))
    }

    /// `engines`, and the classic mistakes that fit.
    pub(super) fn with_mistakes<'a>(
        &'a self,
        engines: Engines<'a, C>,
        guide: Option<&'a Guide<C>>,
    ) -> Engines<'a, C> {
        engines.replace_all((self.abilities.mistakes)(Chosen(guide)))
    }

    /// Every engine, to be asked what it is.
    pub(super) fn survey(&self) -> Engines<'_, C> {
        self.lineup(
            self.guides.first(),
            Setup { weight: 2.0, width: 1, is_dense: false, is_parallel: false },
        )
    }

    pub(super) fn entrant<'l, 'a>(
        &self,
        engines: &'l Engines<'a, C>,
        algorithm: &str,
        request: &Request,
    ) -> Result<&'l Entrant<'a, AnySpace<C>, Watcher<'a, C>>, Failure> {
        engines.get(algorithm).ok_or_else(|| self.unfit(algorithm, None, request))
    }

    pub(super) fn unfit(
        &self,
        algorithm: &str,
        missing: Option<Missing>,
        request: &Request,
    ) -> Failure {
        request.unfit(algorithm, missing, &self.algorithms())
    }

    /// Whether the entrant looks states up in a store. A tree has no duplicates to look for.
    pub(super) fn is_indexed(&self, entrant: &Entrant<'_, AnySpace<C>, Watcher<'_, C>>) -> bool {
        !self.space.is_tree()
            && entrant.profile().is_none_or(|profile| profile.keeps != Keeps::Board)
    }

    /// The one method that `--algo` asks for.
    pub(super) fn stage(&self, algorithm: &str, request: &Request) -> Result<Stage, Failure> {
        let engines = self.survey();
        let entrant = self.entrant(&engines, algorithm, request)?;
        let is_quick = entrant.missing().is_none() && !entrant.guarantee().is_optimal()
            || entrant.profile().is_some_and(|profile| profile.setting.is_some());
        let guide = self
            .guide(request.heuristic.as_deref().or(self.quick.0.filter(|_| is_quick)), request)?;
        let heuristic =
            guide.filter(|_| entrant.label().heuristic.is_some()).map(|guide| guide.name);
        Ok(Stage { heuristic, ..Stage::new(algorithm) })
    }

    /// The optimal methods to try, in order.
    pub(super) fn plan(&self, request: &Request) -> Result<Vec<Stage>, Failure> {
        let planner = self.planner.as_ref().filter(|_| request.heuristic.is_none());
        let mut plan =
            planner.map_or(Vec::new(), |plan| plan(&self.space, &tables::builder(&request.limits)));
        for next in (1..plan.len()).rev() {
            let guide =
                plan[next].heuristic.map_or(Ok(None), |name| self.guide(Some(name), request))?;
            match guide.and_then(Guide::shared) {
                Some(shared) if shared.get().is_some() => return Ok(plan.split_off(next)),
                shared => plan[next - 1].spent = shared.map(|shared| shared.spent.clone()),
            }
        }
        if plan.is_empty() {
            let engines = self.survey();
            let fits = |algorithm: &&str| {
                engines.get(algorithm).is_some_and(|entrant| {
                    entrant.missing().is_none()
                        && (request.store == StoreChoice::Auto || entrant.profile().is_some())
                        && (request.heuristic.is_none() || entrant.label().heuristic.is_some())
                })
            };
            let best = self
                .preferred
                .iter()
                .map(|choose| choose(&self.space))
                .chain(["astar", "bidirectional-bfs", "bfs"])
                .find(fits);
            plan.push(self.stage(best.unwrap_or("dijkstra"), request)?);
        }
        Ok(plan)
    }

    /// Refuses a setting that `algorithm` does not take.
    pub(super) fn check_settings(&self, algorithm: &str, request: &Request) -> Result<(), Failure> {
        let engines = self.survey();
        let given = [
            ("--weight", request.weight.map(|_| Setting::Weight)),
            ("--width", request.width.map(|_| Setting::Width)),
        ];
        for (option, setting) in given.into_iter().filter(|given| given.1.is_some()) {
            let profiles = engines.entrants().iter().filter_map(Entrant::profile);
            let takers = Vec::from_iter(
                profiles.filter(|profile| profile.setting == setting).map(|profile| profile.name),
            );
            if !takers.contains(&algorithm) {
                return Err(Failure::input(
                    option,
                    format!("only {} takes it", takers.join(" or ")),
                ));
            }
        }
        Ok(())
    }

    /// Runs one method, with its tables made first. Both keep to `limits`.
    pub(super) fn attempt(
        &self,
        stage: &Stage,
        limits: &Limits,
        request: &Request,
    ) -> Result<Answer, Failure> {
        let (algorithm, mut better) = (&*stage.algorithm, Vec::new());
        let (profile, is_informed) = {
            let engines = self.survey();
            let entrant = self.entrant(&engines, algorithm, request)?;
            (entrant.profile(), entrant.label().heuristic.is_some())
        };
        // A blind search from one end, by cost or by depth, sees much of the space.
        let sweeps = profile.is_some_and(|profile| {
            !profile.is_informed && !profile.is_bidirectional && profile.order != Order::Stack
        });
        let (setup, guide) = (self.setup(sweeps, request)?, self.guide(stage.heuristic, request)?);
        let (table_time, stopped) = self.prepare(guide.filter(|_| is_informed), limits, request)?;
        let (label, store, stats, verdict) = if let Some(reason) = stopped {
            let label = Label::new(algorithm, guide.map(|guide| guide.name));
            (label, store::NONE, Stats::default(), Verdict::stopped(reason, None, None))
        } else {
            let (engines, mut limits) = (self.lineup(guide, setup), request.share(limits));
            limits.time = limits.time.map(|time| time.saturating_sub(table_time));
            let entrant = self.entrant(&engines, algorithm, request)?;
            let watcher = Watcher { recorder: None, better: Some(&mut better) };
            let report = entrant.run(self.search(&limits).observe(watcher));
            let report = report.map_err(|missing| self.unfit(algorithm, Some(missing), request))?;
            if let Outcome::Stopped(fault @ StopReason::FalseDeclaration(..)) = &report.outcome {
                return Err(Failure::Failed(fault.to_string()));
            }
            let store = if self.is_indexed(entrant) {
                store::name(setup.is_dense && profile.is_some())
            } else {
                store::NONE
            };
            (entrant.label().clone(), store, report.stats, self.verdict(Ok(report), request.detail))
        };
        let better = better
            .into_iter()
            .map(|costs| costs.map(|cost| self.style.number(&self.space, cost)))
            .collect();
        Ok(Answer { label, store, verdict, stats, table_time, better })
    }

    /// Makes the heuristic's tables, if it has any and they are of any use.
    pub(super) fn prepare(
        &self,
        guide: Option<&Guide<C>>,
        limits: &Limits,
        request: &Request,
    ) -> Result<Prepared, Failure> {
        let is_hopeless = || {
            !self.starts.is_empty()
                && self.starts.iter().all(|start| self.space.is_unsolvable(start))
        };
        let Some(guide) = guide.filter(|guide| guide.shared().is_some() && !is_hopeless()) else {
            return Ok((Duration::ZERO, None));
        };
        let began = Instant::now();
        let _phase = Phase::begin(limits);
        let builder = |key: Option<&str>| {
            let builder = tables::builder(&request.share(limits));
            match request.puzzle.rules_version {
                Some(version) => builder.rules_version(version),
                None => builder.depending_on(self.source.table_inputs(key)),
            }
        };
        match guide.prepare(&self.space, &builder) {
            Ok(()) => Ok((began.elapsed(), None)),
            Err(Error(Kind::Stopped(
                fault @ (StopReason::UnsoundBlur(_) | StopReason::FalseDeclaration(..)),
            ))) => Err(Failure::Failed(format!("{}: {fault}", guide.name))),
            Err(Error(Kind::Stopped(reason))) => Ok((began.elapsed(), Some(reason))),
            Err(Error(Kind::Text(cause))) => Err(Failure::input("--heuristic", cause)),
            Err(other) => Err(other.into()),
        }
    }

    /// Makes the heuristic's tables, and returns what they leave of the limits.
    pub(super) fn after_tables(
        &self,
        guide: Option<&Guide<C>>,
        request: &Request,
    ) -> Result<Limits, Failure> {
        match self.prepare(guide, &request.limits, request)? {
            (time, None) => Ok(request.share(&request.after(Spent { time, bytes: 0 }).limits)),
            (_, Some(reason)) => Err(Failure::stopped(&reason, Some("building the tables"))),
        }
    }
}
