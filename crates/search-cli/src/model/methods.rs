//! Chooses an instance's algorithm, heuristic and store, and runs one search with them.

use std::time::Duration;

use search_core::compare::{Entrant, Label, Missing};
use search_core::kernel::{Keeps, Order, Setting};
use search_core::{Instant, Limits, Outcome, Problem, StateSpace, Stats, StopReason};

use super::any::{AnyCost, AnySpace};
use super::capabilities::{Chosen, Setup};
use super::engines::Engines;
use super::erased::{DEFAULT_WEIGHT, ErasedModel};
use super::heuristics::NamedHeuristic;
use super::mistakes;
use super::watcher::Watcher;
use crate::error::{Error, Failure, Kind};
use crate::instance::{Answer, Request, Spent, Stage, StoreChoice, Verdict, store};
use crate::limits::watchdog::Phase;
use crate::tables;

/// The time that was spent on tables, and the reason if building them was stopped.
pub(super) type Prepared = (Duration, Option<StopReason>);

impl<C: AnyCost> ErasedModel<C> {
    /// Returns the heuristic that has this name, or the default heuristic if there is no name.
    pub(super) fn find_heuristic(
        &self,
        name: Option<&str>,
        request: &Request,
    ) -> Result<Option<&NamedHeuristic<C>>, Failure> {
        let Some(name) = name else { return Ok(self.heuristics.first()) };
        let named = self.heuristics.iter().find(|named| named.name == name);
        named.map(Some).ok_or_else(|| request.no_heuristic(name, &self.heuristic_names()))
    }

    /// Returns the settings for the engines. `visits_most_states` says whether the search is expected to visit much of the space.
    pub(super) fn setup(
        &self,
        visits_most_states: bool,
        request: &Request,
    ) -> Result<Setup, Failure> {
        let (ranks, visits_most_states) = (
            (self.capabilities.rank_count)(&self.space),
            visits_most_states || self.ranks_are_map_cells,
        );
        Ok(Setup {
            weight: request.weight.unwrap_or(self.inexact_weight),
            width: request.width.unwrap_or(1000),
            is_dense: request.store.for_search(ranks, visits_most_states, request)?,
            is_parallel: request.is_parallel && !self.space.is_tree(),
        })
    }

    /// Returns every engine, including those that the puzzle has added.
    pub(super) fn lineup<'a>(
        &'a self,
        named: Option<&'a NamedHeuristic<C>>,
        setup: Setup,
    ) -> Engines<'a, C> {
        let mut engines = (self.capabilities.lineup)(&self.space, Chosen(named), setup);
        if let Some(uses) =
            named.and_then(NamedHeuristic::ready).and_then(|ready| ready.in_place.as_ref())
        {
            engines = engines.replace_all(uses.engines(&self.space, setup.is_parallel));
        }
        engines = match named {
            Some(named) => engines.name_heuristic(named.name),
            None => engines.without_heuristic(),
        };
        self.extra_engines
            .iter()
            .fold(engines, |engines, extra| engines.replace_all(extra(&self.space)))
    }

    /// Returns every engine, followed by the classic mistakes that can run on this instance.
    pub(super) fn lineup_with_mistakes<'a>(
        &'a self,
        named: Option<&'a NamedHeuristic<C>>,
        setup: Setup,
    ) -> Engines<'a, C> {
        let mut mistakes = (self.capabilities.mistakes)(Chosen(named), setup);
        if let Some(named) = named {
            mistakes = mistakes.name_heuristic(named.name);
        }
        self.lineup(named, setup).replace_all(mistakes)
    }

    /// Returns every engine and mistake with placeholder settings. Use the result to read names and properties, and not
    /// to search.
    pub(super) fn catalogue(&self) -> Engines<'_, C> {
        self.lineup_with_mistakes(
            self.heuristics.first(),
            Setup { weight: DEFAULT_WEIGHT, width: 1, is_dense: false, is_parallel: false },
        )
    }

    /// Returns the names of the algorithms that can run on this instance, without the classic mistakes.
    pub(super) fn usable_algorithms(&self) -> Vec<String> {
        let engines = self.catalogue();
        let usable = engines.entrants().iter().filter(|entrant| entrant.missing().is_none());
        let names = usable.map(|entrant| entrant.label().algorithm.clone());
        names.filter(|name| !mistakes::is_mistake(name)).collect()
    }

    /// Returns the engine named `algorithm`.
    pub(super) fn entrant<'l, 'a>(
        &self,
        engines: &'l Engines<'a, C>,
        algorithm: &str,
        request: &Request,
    ) -> Result<&'l Entrant<'a, AnySpace<C>, Watcher<'a, C>>, Failure> {
        engines.get(algorithm).ok_or_else(|| self.unusable(algorithm, None, request))
    }

    /// Builds the error for an algorithm that does not exist or cannot run.
    pub(super) fn unusable(
        &self,
        algorithm: &str,
        missing: Option<Missing>,
        request: &Request,
    ) -> Failure {
        match mistakes::need(algorithm) {
            Some(need) => {
                Failure::BadInput(format!("{algorithm} needs {need}, which this puzzle lacks"))
            }
            None => request.unusable(algorithm, missing, &self.usable_algorithms()),
        }
    }

    /// Returns whether the engine keeps states in a store. No engine does so on a tree, which has no duplicate states.
    pub(super) fn is_indexed(&self, entrant: &Entrant<'_, AnySpace<C>, Watcher<'_, C>>) -> bool {
        !self.space.is_tree()
            && entrant.profile().is_none_or(|profile| profile.keeps != Keeps::Board)
    }

    /// Returns the stage that runs `algorithm`, with the heuristic that it will use.
    pub(super) fn stage(&self, algorithm: &str, request: &Request) -> Result<Stage, Failure> {
        let engines = self.catalogue();
        let entrant = self.entrant(&engines, algorithm, request)?;
        let is_inexact = entrant.missing().is_none() && !entrant.guarantee().is_optimal()
            || entrant.profile().is_some_and(|profile| profile.setting.is_some());
        // A mistake keeps the default heuristic, so that it differs from the correct algorithm only by the mistake.
        let is_inexact = is_inexact && !mistakes::is_mistake(algorithm);
        let named = self.find_heuristic(
            request.heuristic.as_deref().or(self.inexact_heuristic.filter(|_| is_inexact)),
            request,
        )?;
        let heuristic =
            named.filter(|_| entrant.label().heuristic.is_some()).map(|named| named.name);
        Ok(Stage { heuristic, ..Stage::new(algorithm) })
    }

    /// Returns the stage that comes before the plan, unless the batch has already needed tables.
    pub(super) fn first_stage(&self, request: &Request) -> Option<Stage> {
        let mut tables = self.heuristics.iter().filter_map(NamedHeuristic::shared);
        let has_tables = tables.clone().any(|shared| shared.get().is_some());
        let stage =
            self.first_try.as_ref().filter(|_| request.heuristic.is_none() && !has_tables)?(
                &self.space,
            );
        Some(Stage { spent: tables.next().map(|shared| shared.spent.clone()), ..stage })
    }

    /// Returns the stages that `solve` tries if there is no `--algo`. Each of them is optimal.
    pub(super) fn plan(&self, request: &Request) -> Result<Vec<Stage>, Failure> {
        let planner = self.planner.as_ref().filter(|_| request.heuristic.is_none());
        let mut plan =
            planner.map_or(Vec::new(), |plan| plan(&self.space, &tables::builder(&request.limits)));
        // Begin at the last stage whose tables are already in memory. Before that stage, a batch counts its expansions
        // together, because many easy instances also justify building a table.
        for next in (1..plan.len()).rev() {
            let named = plan[next]
                .heuristic
                .map_or(Ok(None), |name| self.find_heuristic(Some(name), request))?;
            match named.and_then(NamedHeuristic::shared) {
                Some(shared) if shared.get().is_some() => return Ok(plan.split_off(next)),
                shared => plan[next - 1].spent = shared.map(|shared| shared.spent.clone()),
            }
        }
        if plan.is_empty() {
            let engines = self.catalogue();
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

    /// Returns an error if the request has a `--weight` or a `--width` that `algorithm` does not use.
    pub(super) fn check_settings(&self, algorithm: &str, request: &Request) -> Result<(), Failure> {
        let engines = self.catalogue();
        let given = [
            ("--weight", request.weight.map(|_| Setting::Weight)),
            ("--width", request.width.map(|_| Setting::Width)),
        ];
        for (option, setting) in given.into_iter().filter(|given| given.1.is_some()) {
            let profiles = engines.entrants().iter().filter_map(Entrant::profile);
            let users = Vec::from_iter(
                profiles.filter(|profile| profile.setting == setting).map(|profile| profile.name),
            );
            if !users.contains(&algorithm) {
                return Err(Failure::input(
                    option,
                    format!("only {} takes this option", users.join(" or ")),
                ));
            }
        }
        Ok(())
    }

    /// Builds the tables of a stage, and then runs its search. `limits` applies to both together.
    pub(super) fn attempt(
        &self,
        stage: &Stage,
        limits: &Limits,
        request: &Request,
    ) -> Result<Answer, Failure> {
        let (algorithm, mut improvements) = (&*stage.algorithm, Vec::new());
        let (profile, is_informed) = {
            let engines = self.catalogue();
            let entrant = self.entrant(&engines, algorithm, request)?;
            (entrant.profile(), entrant.label().heuristic.is_some())
        };
        // An uninformed search in one direction, ordered by cost or by depth, visits much of the space.
        let visits_most_states = profile.is_some_and(|profile| {
            !profile.is_informed && !profile.is_bidirectional && profile.order != Order::Stack
        });
        let (setup, named) = (
            self.setup(visits_most_states, request)?,
            self.find_heuristic(stage.heuristic, request)?,
        );
        let (table_time, stopped) = self.prepare(named.filter(|_| is_informed), limits, request)?;
        let (label, store, stats, verdict) = if let Some(reason) = stopped {
            let label = Label::new(algorithm, named.map(|named| named.name));
            (label, store::NONE, Stats::default(), Verdict::stopped(reason, None, None))
        } else {
            let (engines, mut limits) =
                (self.lineup_with_mistakes(named, setup), request.share(limits));
            limits.time = limits.time.map(|time| time.saturating_sub(table_time));
            let entrant = self.entrant(&engines, algorithm, request)?;
            let watcher = Watcher { recorder: None, improvements: Some(&mut improvements) };
            let report = entrant.run(self.search(&limits).observe(watcher));
            let report =
                report.map_err(|missing| self.unusable(algorithm, Some(missing), request))?;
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
        let improvements = improvements
            .into_iter()
            .map(|costs| costs.map(|cost| self.style.number(&self.space, cost)))
            .collect();
        Ok(Answer { label, store, verdict, stats, table_time, improvements })
    }

    /// Builds the heuristic's tables, unless it has none or every start is already known to be unsolvable.
    pub(super) fn prepare(
        &self,
        named: Option<&NamedHeuristic<C>>,
        limits: &Limits,
        request: &Request,
    ) -> Result<Prepared, Failure> {
        let is_unsolvable = || {
            !self.starts.is_empty()
                && self.starts.iter().all(|start| self.space.is_unsolvable(start))
        };
        let Some(named) = named.filter(|named| named.shared().is_some() && !is_unsolvable()) else {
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
        match named.prepare(&self.space, &builder) {
            Ok(()) => Ok((began.elapsed(), None)),
            Err(Error(Kind::Stopped(
                fault @ (StopReason::UnsoundBlur(_) | StopReason::FalseDeclaration(..)),
            ))) => Err(Failure::Failed(format!("{}: {fault}", named.name))),
            Err(Error(Kind::Stopped(reason))) => Ok((began.elapsed(), Some(reason))),
            Err(Error(Kind::Text(cause))) => Err(Failure::input("--heuristic", cause)),
            Err(other) => Err(other.into()),
        }
    }

    /// Builds the heuristic's tables, and returns the limits that remain afterwards.
    pub(super) fn after_tables(
        &self,
        named: Option<&NamedHeuristic<C>>,
        request: &Request,
    ) -> Result<Limits, Failure> {
        match self.prepare(named, &request.limits, request)? {
            (time, None) => Ok(request.share(&request.after(Spent { time, bytes: 0 }).limits)),
            (_, Some(reason)) => Err(Failure::stopped(&reason, Some("building the tables"))),
        }
    }
}
