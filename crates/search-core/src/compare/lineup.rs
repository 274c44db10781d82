//! A list of algorithms to choose from at run time.

use std::fmt;
use std::marker::PhantomData;
use std::ops::{Deref, RangeInclusive};
use std::time::Duration;

use super::comparison::{Comparison, Row};
use super::entrant::{Entrant, Local, Missing, Sendable};
use crate::engine::Engine;
use crate::kernel::{Algorithm, Keeps, Profile};
use crate::observer::Observer;
use crate::report::{Guarantee, Outcome, ReportOf};
use crate::search::Search;
use crate::space::Problem;
use crate::stop::StopReason;

/// A list of algorithms for one type of problem. Each is boxed as a whole search, so there is one dynamic call for each
/// search and not for each node.
///
/// [`lineup!`](crate::lineup) creates a lineup of every engine, and `with` and `with_custom` add more. `O` is the type
/// of the observer that its searches accept. `lineup!(…, send)` creates a [`SendLineup`].
#[must_use]
pub struct Lineup<'a, S: Problem, O = (), F: ?Sized = Local<'a, S, O>> {
    pub(super) entrants: Vec<Entrant<'a, S, O, F>>,
    runs: RangeInclusive<usize>,
}

/// A [`Lineup`] that can be sent to another thread, or shared by several. All its entrants must be `Send` and `Sync`.
pub type SendLineup<'a, S, O = ()> = Lineup<'a, S, O, Sendable<'a, S, O>>;

macro_rules! additions {
    ($search:ident, $new:ident, $($bound:tt)*) => {
        impl<'a, S: Problem, O: Observer<S>> Lineup<'a, S, O, $search<'a, S, O>> {
            /// Creates an empty lineup.
            pub fn $new() -> Self {
                Self { entrants: Vec::new(), runs: 1..=1 }
            }

            /// Adds an engine: one of this crate's, or your own.
            pub fn with(mut self, engine: impl Engine<S> + Clone $($bound)* + 'a) -> Self {
                let (profile, guarantee) = (profile_of(&engine), engine.guarantee());
                self.push(profile, guarantee, Ok(Box::new(move |search| search.run_borrowed(&engine))));
                self
            }

            /// Adds an engine under a label of your choice, so that two entrants of one engine can be told apart.
            pub fn with_label(self, label: &str, engine: impl Engine<S> + Clone $($bound)* + 'a) -> Self {
                let mut lineup = self.with(engine);
                lineup.entrants.last_mut().into_iter().for_each(|entrant| entrant.label.algorithm = label.into());
                lineup
            }

            /// Adds a search that does not use the kernel. It should obey [`Search::current_limits`] and
            /// [`Search::current_max_cost`].
            pub fn with_custom(mut self, name: &str, search: impl Fn(Search<&S, O>) -> ReportOf<S> $($bound)* + 'a) -> Self {
                self.entrants.push(Entrant::new(name, None, Ok(Box::new(search))));
                self
            }

            /// Replaces the first entrant that runs the same algorithm as `engine`, and keeps its label. If there is no
            /// such entrant, `engine` is added at the end.
            pub fn replace(self, engine: impl Engine<S> + Clone $($bound)* + 'a) -> Self {
                self.with(engine).replace_by_last()
            }
        }
    };
}
additions!(Local, new,);
additions!(Sendable, sendable, + Send + Sync);

pub(super) fn profile_of<E: Algorithm>(_: &E) -> &'static Profile {
    const { &E::PROFILE }
}

impl<'a, S: Problem, O: Observer<S>, F: Fn(Search<&S, O>) -> ReportOf<S> + ?Sized>
    Lineup<'a, S, O, F>
{
    #[inline(never)]
    pub(super) fn push(
        &mut self,
        profile: &'static Profile,
        guarantee: Guarantee,
        search: Result<Box<F>, Missing>,
    ) {
        self.entrants
            .push(Entrant { guarantee, ..Entrant::new(profile.name, Some(profile), search) });
    }

    fn replace_by_last(mut self) -> Self {
        if let Some((new, others)) = self.entrants.split_last_mut()
            && let Some(at) =
                others.iter().position(|old| old.label.algorithm == new.label.algorithm)
        {
            (new.label, new.table_time) = (others[at].label.clone(), others[at].table_time);
            self.entrants.swap_remove(at);
        }
        self
    }

    /// Adds each entrant of `other` as [`replace`](Lineup::replace) would.
    #[doc(hidden)]
    pub fn replace_all(self, other: Self) -> Self {
        other.entrants.into_iter().fold(self, |mut lineup, entrant| {
            lineup.entrants.push(entrant);
            lineup.replace_by_last()
        })
    }

    /// Converts the entrants to run on a problem `T` that wraps this one. `run` translates a search, passes it to an
    /// entrant, and translates the report.
    #[doc(hidden)]
    pub fn translate<T: Problem + 'a>(
        self,
        run: fn(Search<&T, O>, &F) -> ReportOf<T>,
    ) -> Lineup<'a, T, O>
    where
        F: 'a,
        O: 'a,
    {
        let mut entrants = Vec::with_capacity(self.entrants.len());
        for Entrant { label, search, profile, guarantee, table_time, stopped, .. } in self.entrants
        {
            let search = search.map(|search| -> Box<Local<'a, T, O>> {
                Box::new(move |query| run(query, &search))
            });
            entrants.push(Entrant {
                label,
                search,
                profile,
                guarantee,
                table_time,
                stopped,
                types: PhantomData,
            });
        }
        Lineup { entrants, runs: self.runs }
    }

    /// Keeps only the entrants that `keep` accepts.
    pub fn filter(mut self, keep: impl FnMut(&Entrant<'a, S, O, F>) -> bool) -> Self {
        self.entrants.retain(keep);
        self
    }

    /// Names the heuristic of every engine that uses one and has no name for it yet.
    pub fn name_heuristic(mut self, name: &str) -> Self {
        for entrant in self.entrants.iter_mut().filter(|entrant| entrant.is_informed()) {
            entrant.label.heuristic.get_or_insert_with(|| name.into());
        }
        self
    }

    /// Marks every engine that needs a heuristic as skipped. Use this when the lineup was built with a placeholder
    /// heuristic.
    #[doc(hidden)]
    pub fn without_heuristic(mut self) -> Self {
        let informed = self.entrants.iter_mut().filter(|entrant| entrant.is_informed());
        informed.for_each(|entrant| {
            (entrant.search, entrant.guarantee) = (Err(Missing::Heuristic), Guarantee::None)
        });
        self
    }

    /// Records how long the heuristic's tables took to build, for every engine that uses a heuristic. A comparison
    /// shows this separately from the time of the search.
    pub fn table_time(mut self, time: Duration) -> Self {
        let informed = self.entrants.iter_mut().filter(|entrant| entrant.is_informed());
        informed.for_each(|entrant| entrant.table_time = time);
        self
    }

    /// Records that the heuristic's tables could not be built. Every engine that uses a heuristic then stops at once.
    #[doc(hidden)]
    pub fn tables_stopped(mut self, reason: &StopReason) -> Self {
        let informed = self.entrants.iter_mut().filter(|entrant| entrant.is_informed());
        informed.for_each(|entrant| entrant.stopped = Some(reason.clone()));
        self
    }

    /// Names the store of every entrant that uses one.
    pub fn name_store(mut self, name: &str) -> Self {
        let users = self
            .entrants
            .iter_mut()
            .filter(|entrant| entrant.profile.is_none_or(|profile| profile.keeps != Keeps::Board));
        users.for_each(|entrant| entrant.label.store = Some(name.into()));
        self
    }

    /// Adds the entrants of `other`, each after the existing entrants of the same algorithm. To compare heuristics or
    /// stores side by side, build a lineup for each and merge them.
    ///
    /// An entrant with the same label as an existing one is left out, because it is the same search. The exception is an
    /// entrant whose heuristic has no name. That heuristic may differ, so it is given a number.
    pub fn merge(mut self, other: Self) -> Self {
        for mut entrant in other.entrants {
            if entrant.is_informed() && entrant.label.heuristic.is_none() && entrant.search.is_ok()
            {
                let same_algorithm = self
                    .entrants
                    .iter()
                    .filter(|known| known.label.algorithm == entrant.label.algorithm);
                if self.entrants.iter().any(|known| known.label == entrant.label) {
                    entrant.label.heuristic =
                        Some(format!("heuristic {}", same_algorithm.count() + 1));
                }
            }
            if self.entrants.iter().all(|known| known.label != entrant.label) {
                let last_alike = self
                    .entrants
                    .iter()
                    .rposition(|known| known.label.algorithm == entrant.label.algorithm);
                self.entrants
                    .insert(last_alike.map_or(self.entrants.len(), |last| last + 1), entrant);
            }
        }
        self
    }

    /// Sets how many times a comparison runs each search, to measure its time. A search always runs `runs.start()`
    /// times. It then runs again, up to `runs.end()` times, while the total is under 10 ms. A search that was stopped
    /// is not repeated.
    pub fn repeat(self, runs: RangeInclusive<usize>) -> Self {
        Self { runs, ..self }
    }

    /// Returns the entrants, in order.
    pub fn entrants(&self) -> &[Entrant<'a, S, O, F>] {
        &self.entrants
    }

    /// Returns the first entrant that runs this algorithm.
    pub fn get(&self, algorithm: &str) -> Option<&Entrant<'a, S, O, F>> {
        self.entrants.iter().find(|entrant| entrant.label.algorithm == algorithm)
    }
}

impl<S: Problem, F: Fn(Search<&S>) -> ReportOf<S> + ?Sized> Lineup<'_, S, (), F> {
    /// Runs every entrant on `search`, one after another.
    ///
    /// Each entrant has a default budget, so that none can run forever. If the search has no memory limit, the budget
    /// is 2 GB. If the search limits neither time nor expansions, the budget is 10 seconds and 10 million expansions.
    /// Engines that keep no visited set get 2 million expansions, and IDA* in place gets 100 million.
    pub fn compare<P: Deref<Target = S>>(&self, search: &Search<P>) -> Comparison<S> {
        self.compare_observed(search, || ())
    }
}

impl<S: Problem, O: Observer<S>, F: Fn(Search<&S, O>) -> ReportOf<S> + ?Sized> Lineup<'_, S, O, F> {
    /// Like [`compare`](Lineup::compare), but with an observer for each run.
    #[doc(hidden)]
    pub fn compare_observed<P: Deref<Target = S>>(
        &self,
        search: &Search<P>,
        observer: impl Fn() -> O,
    ) -> Comparison<S> {
        const SHORT: Duration = Duration::from_millis(10);
        let wanted =
            |spent: Duration| if spent < SHORT { self.runs.end() } else { self.runs.start() };
        let row = |entrant: &Entrant<'_, S, O, F>| {
            let mut search = search.reborrow();
            search.limits = entrant.budgeted(search.limits);
            let mut report = entrant.run(search.clone().observe(observer()));
            let mut times = Vec::from_iter(report.iter().map(|report| report.stats.elapsed));
            let has_ended = |report: &ReportOf<S>| !matches!(report.outcome, Outcome::Stopped(_));
            while report.as_ref().is_ok_and(has_ended)
                && times.len() < *wanted(times.iter().sum())
                && let Some(again) =
                    entrant.run(search.clone().observe(observer())).ok().filter(has_ended)
            {
                times.push(again.stats.elapsed);
            }
            let (runs, middle) = (times.len(), median(&mut times));
            times.iter_mut().for_each(|time| *time = time.abs_diff(middle));
            report.iter_mut().for_each(|report| report.stats.elapsed = middle);
            let Entrant { label, table_time, .. } = entrant;
            let partial = report.as_ref().ok().and_then(|report| report.partial.as_ref());
            Row {
                has_partial_solution: partial
                    .is_some_and(|path| search.space().is_goal(path.end())),
                label: label.clone(),
                report,
                runs,
                spread: median(&mut times),
                table_time: *table_time,
            }
        };
        Comparison { rows: self.entrants.iter().map(row).collect() }
    }
}

fn median(times: &mut [Duration]) -> Duration {
    times.sort_unstable();
    times.get(times.len() / 2).copied().unwrap_or_default()
}

impl<S: Problem, O: Observer<S>> Default for Lineup<'_, S, O> {
    fn default() -> Self {
        Self::new()
    }
}

impl<S: Problem, O, F: ?Sized> fmt::Debug for Lineup<'_, S, O, F> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_list().entries(self.entrants.iter().map(|entrant| &entrant.label)).finish()
    }
}
