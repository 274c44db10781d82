//! The work of `solve`, `compare`, `explore`, `check` and `generate` on one instance.

use std::time::Duration;

use search_core::analysis::Census;
use search_core::check::{Checker, Fault, Findings};
use search_core::compare::{Disagreement, Label, Lineup};
use search_core::kernel::Setting;
use search_core::prelude::*;
use search_core::{Limits, Successors};
use search_trace::Study;

use super::any::{AnyCost, AnySpace, AnyState};
use super::capabilities::Setup;
use super::erased::ErasedModel;
use super::heuristics::Show;
use super::mistakes;
use super::panics::unless_it_panics;
use super::plan;
use super::watcher::Watcher;
use crate::error::{Failure, advice};
use crate::instance::scale::{Folder, Identity, Place};
use crate::instance::{Answer, Field, Jobs, Playable, Request, StoreChoice, Verdict, store};
use crate::limits::watchdog::Phase;
use crate::terminal::progress;

/// Testing a problem's declarations on a sample of states stops after this time.
const SAMPLE_TIME: Duration = Duration::from_millis(200);

impl<C: AnyCost> Jobs for ErasedModel<C> {
    fn scramble(&self, steps: u32, random: &mut fastrand::Rng) -> Result<(String, bool), Failure> {
        let mut pick = |mut states: Vec<AnyState>| {
            (!states.is_empty())
                .then(|| states.swap_remove(random.u64(..states.len() as u64) as usize))
        };
        let goal = if self.space.goes_backward() { pick(self.goals()) } else { None };
        let is_backward = goal.is_some();
        let mut state = goal
            .or(self.starts.first().cloned())
            .ok_or(Failure::BadInput("the instance has no start state".into()))?;
        let is_solvable = is_backward || self.space.is_reversible() && self.space.is_goal(&state);
        let mut moves = Successors::new();
        for _ in 0..steps {
            let neighbours = if is_backward {
                moves.leading_to(&self.space, &state).map(Vec::from_iter)
            } else {
                moves.of(&self.space, &state).map(Vec::from_iter)
            };
            let neighbours = neighbours.map_err(|error| Failure::Failed(error.to_string()))?;
            let mut choices = Vec::from_iter(neighbours.into_iter().map(|(_, state, _)| state));
            // The walk may also stay where it is. Otherwise, in a bipartite space, it could reach only half of the states.
            choices.push(state.clone());
            state = pick(choices).unwrap_or(state);
        }
        Ok((self.text(&state), is_solvable))
    }

    fn solve(&self, algorithm: Option<&str>, request: &Request) -> Result<Answer, Failure> {
        let _phase = Phase::begin(&request.limits);
        let make_plan = || self.plan(request);
        let (first, rest): (_, Option<plan::Later<'_>>) = match algorithm {
            Some(algorithm) => {
                self.check_settings(algorithm, request)?;
                (vec![self.stage(algorithm, request)?], None)
            }
            None if let Some(stage) = self.exact_stage(request) => (vec![stage], None),
            None if let Some(stage) = self.first_stage(request) => (vec![stage], Some(&make_plan)),
            None => (make_plan()?, None),
        };
        let mut answer = plan::follow(first, rest, &request.limits, &|stage, limits| {
            progress::showing(limits, None, || self.attempt(stage, limits, request))
        })?;
        self.count_toward_exact(&answer);
        self.suggest_algorithms(&mut answer);
        Ok(answer)
    }

    fn solve_on_disk(&self, folder: &Folder, request: &Request) -> Result<Answer, Failure> {
        let _phase = Phase::begin(&request.limits);
        if let Some(missing) = self.entrant(&self.catalogue(), "bfs", request)?.missing() {
            return Err(Failure::input(
                "--disk",
                format!(
                    "bfs {missing}, which this puzzle lacks{}",
                    request.author_tip(missing.advice())
                ),
            ));
        }
        let solve = self.capabilities.solve_on_disk.ok_or_else(|| unencoded("--disk"))?;
        let report = progress::showing(&request.limits, None, || {
            solve(self.search(&request.limits), self.identity(request), folder)
        })?;
        let (label, stats) = (Label::new("bfs", None), report.stats);
        let mut verdict = self.verdict(Ok(report), request.detail);
        if let Verdict::Stopped(stop) = &mut verdict {
            stop.advice = advice::on_disk(&stop.reason);
        }
        Ok(Answer {
            label,
            store: "disk",
            verdict,
            stats,
            table_time: Duration::ZERO,
            improvements: Vec::new(),
        })
    }

    fn compare(
        &self,
        field: &Field,
        request: &Request,
        study: &mut Study,
    ) -> Result<(Vec<Answer>, Option<Disagreement>), Failure> {
        let (mut engines, mut is_dense) = (Lineup::new(), false);
        for heuristic in &field.heuristics {
            let named = self.find_heuristic(heuristic.as_deref(), request)?;
            let (table_time, stopped) = self.prepare(named, &request.limits, request)?;
            if let Some(named) = named
                && let Some(tables) = named.shared()
            {
                study.table_bytes(named.name, tables.bytes());
            }
            for &store in &field.stores {
                let setup = self.setup(false, &Request { store, ..request.clone() })?;
                let part = stopped.iter().fold(
                    self.lineup_with_mistakes(named, setup).table_time(table_time),
                    Lineup::tables_stopped,
                );
                is_dense = setup.is_dense;
                engines = engines.merge(if field.stores.len() > 1 {
                    part.name_store(store::name(is_dense))
                } else {
                    part
                });
            }
        }
        let Field { algorithms, runs, .. } = field;
        algorithms
            .iter()
            .try_for_each(|algorithm| self.entrant(&engines, algorithm, request).map(drop))?;
        let engines = engines.filter(|entrant| {
            let name = &entrant.label().algorithm;
            // A mistake takes part only if it is asked for by name.
            if algorithms.is_empty() {
                !mistakes::is_mistake(name)
            } else {
                algorithms.contains(name)
            }
        });
        // For each engine: `None` if it has no store, and otherwise whether it uses the store that was selected.
        let takes_store = Vec::from_iter(
            engines
                .entrants()
                .iter()
                .map(|entrant| self.is_indexed(entrant).then(|| entrant.profile().is_some())),
        );
        let tuned = Vec::from_iter(
            engines.entrants().iter().filter_map(|entrant| entrant.profile()?.setting),
        );
        let comparison = progress::showing(&request.limits, None, || {
            // The time limit applies to each run separately.
            let phase = Phase::begin(&request.limits);
            let watcher = || {
                phase.restart();
                Watcher::idle()
            };
            let search = self.search(&request.share(&request.limits));
            engines.repeat(runs.clone()).compare_observed(&search, watcher)
        });
        let number = |cost| self.style.number(&self.space, cost);
        study.add_exactly(
            &self.title(),
            &comparison,
            |cost| Some(number(cost).as_f64()).filter(|value| !value.is_nan()),
            |cost| number(cost).value.to_string(),
            |cost| number(cost).text,
        );
        if study.instances().len() == 1 {
            let Setup { weight, width, .. } = self.setup(false, request)?;
            let settings = [
                (Setting::Weight, "Weight", weight.to_string()),
                (Setting::Width, "Beam width", width.to_string()),
            ];
            for (_, name, value) in
                settings.into_iter().filter(|setting| tuned.contains(&setting.0))
            {
                study.setting(name, value);
            }
        }
        let disagreement = comparison.disagreement();
        let answers =
            comparison.rows.into_iter().zip(takes_store).map(|(row, takes_store)| Answer {
                store: match &row.label.store {
                    _ if takes_store.is_none() => store::NONE,
                    _ if takes_store == Some(false) => store::name(false),
                    Some(store) => store::name(store == store::name(true)),
                    None => store::name(is_dense),
                },
                improvements: Vec::new(),
                stats: row.report.as_ref().map(|report| report.stats).unwrap_or_default(),
                table_time: row.table_time,
                verdict: self.verdict(row.report, request.detail),
                label: row.label,
            });
        let answers = Vec::from_iter(answers);
        let differs = self.starts.is_empty() || self.style.unit.is_some_and(|unit| unit.1 > 0);
        if let Some(name) = self.style.answer_name.or(differs.then_some("answer")) {
            let own = answers.iter().map(|answer| match &answer.verdict {
                Verdict::Solved(solution) => Some(solution.answer.value.to_string()),
                Verdict::Stopped(stop) => {
                    stop.best.as_ref().map(|best| best.answer.value.to_string())
                }
                _ => None,
            });
            study.answer_last(name, own);
        }
        Ok((answers, disagreement))
    }

    fn explore(
        &self,
        place: Option<&Place>,
        request: &Request,
    ) -> Result<(Census, &'static str), Failure> {
        let _phase = Phase::begin(&request.limits);
        let (limits, ranks) = (&request.limits, (self.capabilities.rank_count)(&self.space));
        if let Some(place) = place {
            let count = self.capabilities.external_census.ok_or_else(|| unencoded(place.flag()))?;
            // The progress bar has no total, because a resumed run or one host of a cluster expands only some states.
            let census = progress::showing(limits, None, || {
                count(self.search(limits), self.identity(request), place)
            });
            return Ok((census?, place.name()));
        }
        let is_dense = request.store.for_census(ranks, self.reaches_every_rank, request)?;
        let hashed = |limits: Limits| (self.capabilities.census)(self.search(&limits));
        let total = ranks.filter(|&ranks| ranks < u64::MAX && self.reaches_every_rank);
        Ok(progress::showing(limits, total, || {
            let Some((count, ranks)) =
                self.capabilities.dense_census.zip(ranks).filter(|_| is_dense)
            else {
                return (hashed(limits.clone()), store::name(false));
            };
            if let Some(trial) = store::trial(ranks, limits).filter(|_| {
                request.store == StoreChoice::Auto
                    && !self.reaches_every_rank
                    && !self.ranks_are_map_cells
            }) && let census @ Census { stopped: None, .. } = hashed(trial)
            {
                return (census, store::name(false));
            }
            (
                count(
                    Search::from_starts(
                        self.explored.as_ref().unwrap_or(&self.space),
                        self.starts.clone(),
                    )
                    .limits(limits.clone()),
                ),
                store::name(true),
            )
        }))
    }

    fn check_declarations(&self, states: usize, limits: &Limits) -> Result<(), Failure> {
        use Fault::{BadRank, GoalsDisagree, NotReversible, NotSymmetric, PredecessorsDisagree};
        let _phase = Phase::begin(limits);
        let mut limits = limits.clone();
        limits.time = Some(limits.time.map_or(SAMPLE_TIME, |time| SAMPLE_TIME.min(time / 10)));
        let show = |state: &AnyState| self.text(state);
        let checker = self.checker(&show);
        let sample = || checker.max_states(states).limits(limits).run();
        let Some(findings) = unless_it_panics(sample) else { return Ok(()) };
        let kinds = [NotReversible, NotSymmetric, PredecessorsDisagree, GoalsDisagree, BadRank];
        let of_kind = |kind| findings.counterexamples.iter().find(|found| found.fault == kind);
        match kinds.into_iter().find_map(of_kind) {
            Some(found) => Err(Failure::Failed(format!(
                "the puzzle makes a false declaration ({:?}): {}",
                found.fault, found.message
            ))),
            None => Ok(()),
        }
    }

    fn findings(&self) -> Vec<String> {
        self.findings.as_ref().map_or(Vec::new(), |findings| findings(&self.space))
    }

    fn check(&self, max_states: usize, request: &Request) -> Result<Findings<String>, Failure> {
        let _phase = Phase::begin(&request.limits);
        let limits = self
            .after_tables(self.find_heuristic(request.heuristic.as_deref(), request)?, request)?;
        let show = |state: &AnyState| self.text(state);
        let mut checker = self.checker(&show);
        for named in &self.heuristics {
            let Some(ready) = named.ready() else { continue };
            checker = checker.heuristic(
                if named.is_own() { "the heuristic" } else { named.name },
                &*ready.erased,
            );
            if let Some(uses) = &ready.in_place {
                checker = checker.also(uses.check(&self.space, &show));
            }
        }
        Ok(checker.max_states(max_states).limits(limits).run().map(show))
    }
}

impl<C: AnyCost> ErasedModel<C> {
    /// Returns a checker for everything except the heuristics.
    fn checker<'a>(&'a self, show: Show<'a>) -> Checker<'a, AnySpace<C>> {
        let checker = Checker::showing(&self.space, self.starts.clone(), show).with_goal();
        let checker =
            if self.space.predecessors.is_some() { checker.predecessors() } else { checker };
        let checker = if self.space.goals.is_some() { checker.goals() } else { checker };
        checker.also((self.capabilities.state_check)(&self.space, show))
    }

    /// If the search was stopped by a limit, extends its advice with the other algorithms that could do better.
    fn suggest_algorithms(&self, answer: &mut Answer) {
        let Verdict::Stopped(stop) = &mut answer.verdict else { return };
        let lacks_time = matches!(stop.reason, StopReason::TimeLimit | StopReason::ExpansionLimit);
        if !lacks_time && !advice::lacks_memory(&stop.reason) {
            return;
        }
        let (usable, current) = (self.usable_algorithms(), &answer.label.algorithm);
        let can_try = |name: &str| current != name && usable.iter().any(|usable| usable == name);
        if advice::lacks_memory(&stop.reason) && can_try("idastar") {
            stop.advice += " You can try --algo idastar, which needs very little memory.";
        }
        if advice::lacks_memory(&stop.reason) && self.capabilities.solve_on_disk.is_some() {
            stop.advice += " To keep the states on disk, use --disk DIR.";
        }
        let is_inexact = ["greedy", "beam", "anytime-astar"].contains(&current.as_str());
        if can_try("weighted-astar") && !is_inexact {
            stop.advice += " If the solution need not be optimal, try --algo weighted-astar.";
        }
    }

    fn identity(&self, request: &Request) -> Identity {
        let rules_version = request.puzzle.rules_version;
        match &self.identity {
            Some(name) => Identity { name: name(&self.space), rules_version, unknown_input: None },
            None => Identity {
                name: self.source.identity(),
                rules_version,
                unknown_input: self.source.unknown_input(),
            },
        }
    }
}

/// Builds the error for a flag that needs to write states as bytes, on a puzzle that cannot do so.
fn unencoded(flag: &str) -> Failure {
    let cause = "this puzzle cannot write its states as bytes: either add `#[derive(State)]` to the state type, or \
                 implement `Encoded`. A space that has its own ranks must also be wrapped in `packed(…)`";
    Failure::input(flag, cause)
}
