//! One instance of any puzzle.
//!
//! A puzzle implements [`Model`]. Each job is written here once, generic over that, and the
//! commands call it through [`Instance`], in which no puzzle's types appear.

use std::path::Path;
use std::sync::mpsc::Sender;
use std::time::{Duration, Instant};

use search_core::analysis::Census;
use search_core::check::Findings;
use search_core::compare::{Disagreement, Entrant, Label, Lineup, Missing};
use search_core::kernel::{Keeps, Order, Setting};
use search_core::prelude::*;
use search_core::{CostOf, Limits, Observer, Stats, unweighted};
use search_trace::{Recorder, Study, Trace};

use crate::answer::{Answer, Verdict};
use crate::failure::Failure;
use crate::guide::Guide;
use crate::input::{Parsed, Spent, Stream};
use crate::model::{Model, Setup, StateOf};
use crate::number::Number;
use crate::plan;
use crate::request::{Field, Request, TraceRequest};
use crate::scale::{self, Place};
use crate::stage::Stage;
use crate::store;
use crate::tables::{self, Unready};
use crate::terminal::progress;
use crate::watcher::Watcher;

pub type Instances = Stream<Case>;

/// An instance, and what its file says of it.
pub struct Case {
    pub instance: Box<dyn Instance>,
    /// The line of a batch file that it is on.
    pub line: Option<usize>,
    /// The least cost, as published.
    pub published: Option<f64>,
    pub spent: Spent,
    /// Keeps the next instance from being read while this one lives.
    pub held: Option<Sender<()>>,
}

impl Case {
    pub fn new(instance: Box<dyn Instance>, line: Option<usize>) -> Self {
        Self { instance, line, published: None, spent: Spent::default(), held: None }
    }
}

pub fn just(instance: Box<dyn Instance>) -> Instances {
    Box::new(std::iter::once(Ok(Case::new(instance, None))))
}

/// What a [`Batch`](crate::input::Batch) gave, each made an instance by `make`.
pub fn each<T: 'static>(
    parsed: Stream<Parsed<T>>,
    mut make: impl FnMut(T) -> Result<Box<dyn Instance>, Failure> + Send + 'static,
) -> Instances {
    Box::new(parsed.map(move |parsed| {
        let Parsed { value, line, spent } = parsed?;
        Ok(Case { spent, ..Case::new(make(value)?, line) })
    }))
}

pub trait Instance: Send {
    fn title(&self) -> String;
    /// The algorithms that fit.
    fn algorithms(&self) -> Vec<String>;
    /// What may explain why it has no solution.
    fn hint(&self) -> Option<String>;
    fn solve(&self, algorithm: Option<&str>, request: &Request) -> Result<Answer, Failure>;
    fn compare(
        &self,
        field: &Field,
        request: &Request,
        study: &mut Study,
    ) -> Result<(Vec<Answer>, Option<Disagreement>), Failure>;
    /// By BFS in `folder`.
    fn solve_on_disk(&self, folder: &Path, request: &Request) -> Result<Answer, Failure>;

    /// The census, and the store that it used.
    fn explore(
        &self,
        place: Option<&Place>,
        request: &Request,
    ) -> Result<(Census, &'static str), Failure>;
    fn trace(
        &self,
        algorithm: &str,
        request: &Request,
        how: &TraceRequest,
    ) -> Result<Trace, Failure>;
    fn check(&self, max_states: usize, request: &Request) -> Result<Findings<String>, Failure>;
}

impl<M: Model> Instance for M {
    fn title(&self) -> String {
        Model::title(self)
    }

    fn hint(&self) -> Option<String> {
        Model::hint(self)
    }

    fn algorithms(&self) -> Vec<String> {
        let lineup = survey(self);
        let fitting = lineup.entrants().iter().filter(|entrant| entrant.missing().is_none());
        fitting.map(|entrant| entrant.label().algorithm.clone()).collect()
    }

    fn solve(&self, algorithm: Option<&str>, request: &Request) -> Result<Answer, Failure> {
        let plan = match algorithm {
            Some(algorithm) => {
                check_settings(self, algorithm, request)?;
                vec![Stage::new(algorithm, heuristic_for(self, algorithm, request)?)]
            }
            None => self.plan(request.heuristic, &tables::builder(&request.limits)),
        };
        plan::follow(&plan, &request.limits, &|stage, limits| {
            progress::showing(limits, None, || attempt(self, stage, limits, request))
        })
    }

    fn solve_on_disk(&self, folder: &Path, request: &Request) -> Result<Answer, Failure> {
        if let Some(missing) = entrant(self, &survey(self), "bfs")?.missing() {
            return Err(Failure::input(
                "--disk",
                format!("bfs {missing}, which this puzzle lacks"),
            ));
        }
        let report = progress::showing(&request.limits, None, || {
            scale::solve(self, folder, &request.limits)
        })?;
        let (label, stats) = (Label::new("bfs", None), report.stats);
        let verdict = Verdict::of(self, Ok(report), request.detail);
        Ok(Answer {
            label,
            store: "disk",
            verdict,
            stats,
            table_time: Duration::ZERO,
            better: Vec::new(),
        })
    }

    fn compare(
        &self,
        field: &Field,
        request: &Request,
        study: &mut Study,
    ) -> Result<(Vec<Answer>, Option<Disagreement>), Failure> {
        let (mut lineup, mut is_dense) = (Lineup::new(), false);
        for &heuristic in &field.heuristics {
            let request = Request { heuristic, ..request.clone() };
            let began = Instant::now();
            let (table_time, stopped) = match prepare(self, heuristic, &request.limits, &request) {
                Ok(time) => (time, None),
                Err(Unready::Stopped(reason)) => (began.elapsed(), Some(reason)),
                Err(Unready::Unfit(failure)) => return Err(failure),
            };
            for &store in &field.stores {
                let request = Request { store, ..request.clone() };
                let setup = setup(self, false, &request)?;
                let part = self.lineup(&setup).table_time(table_time);
                let part = stopped.iter().fold(part, Lineup::tables_stopped);
                is_dense = setup.is_dense;
                lineup = lineup.merge(if field.stores.len() > 1 {
                    part.name_store(store::name(is_dense))
                } else {
                    part
                });
            }
        }
        let Field { algorithms, runs, .. } = field;
        algorithms.iter().try_for_each(|algorithm| entrant(self, &lineup, algorithm).map(drop))?;
        let lineup = lineup.filter(|entrant| {
            algorithms.is_empty() || algorithms.contains(&entrant.label().algorithm)
        });
        let is_indexed =
            Vec::from_iter(lineup.entrants().iter().map(|entrant| is_indexed(self, entrant)));
        let comparison = progress::showing(&request.limits, None, || {
            lineup
                .repeat(runs.clone())
                .compare_observed(&search(self, &request.share(&request.limits)), Watcher::idle)
        });
        study.add_exactly(&Model::title(self), &comparison, |cost| self.number(cost.into()).0);
        let disagreement = comparison.disagreement();
        let answers = comparison.rows.into_iter().zip(is_indexed).map(|(row, is_indexed)| Answer {
            store: match &row.label.store {
                _ if !is_indexed => store::NONE,
                Some(store) => store::name(store == store::name(true)),
                None => store::name(is_dense),
            },
            better: Vec::new(),
            stats: row.report.as_ref().map(|report| report.stats).unwrap_or_default(),
            table_time: row.table_time,
            verdict: Verdict::of(self, row.report, request.detail),
            label: row.label,
        });
        Ok((answers.collect(), disagreement))
    }

    fn explore(
        &self,
        place: Option<&Place>,
        Request { limits, store, .. }: &Request,
    ) -> Result<(Census, &'static str), Failure> {
        let total = self.ranks().filter(|&ranks| ranks < u64::MAX && self.reaches_every_rank());
        if let Some(place) = place {
            // Neither a resumed run nor one host of several expands them all.
            return Ok((
                progress::showing(limits, None, || place.census(self, limits))?,
                place.name(),
            ));
        }
        let is_dense = store.for_census(self.ranks(), self.reaches_every_rank(), limits)?;
        let dense = || is_dense.then(|| self.dense_census(limits.clone())).flatten();
        let census = progress::showing(limits, total, || {
            dense().unwrap_or_else(|| {
                Search::from_starts(&unweighted(self.space()), self.start())
                    .limits(limits.clone())
                    .census()
            })
        });
        Ok((census, store::name(is_dense)))
    }

    fn trace(
        &self,
        algorithm: &str,
        request: &Request,
        how: &TraceRequest,
    ) -> Result<Trace, Failure> {
        let show = if how.is_brief { M::brief_text } else { M::state_text };
        let mut recorder =
            Recorder::showing(|state| show(self, state), |action| self.action_text(action))
                .max_events(how.max_events)
                .max_bytes(how.max_bytes)
                .show_costs(|&cost: &CostOf<M::Space>| match self.number(cost.into()) {
                    long if how.is_brief && (1.0..1e9).contains(&long.as_f64()) => {
                        Number::rounded(long.as_f64(), 3).0
                    }
                    number => number.0,
                });
        if how.with_pictures {
            recorder = self.illustrate(recorder);
        }
        let heuristic = heuristic_for(self, algorithm, request)?;
        let request = &Request { heuristic, ..request.clone() };
        let limits = after_tables(self, request)?;
        let setup = Setup { is_dense: false, is_parallel: false, ..setup(self, false, request)? };
        recorder.try_record(algorithm, search(self, &limits), |search| {
            let lineup = self.lineup(&setup);
            entrant(self, &lineup, algorithm)?
                .run(
                    search.map_observer(|recorder| Watcher {
                        recorder: Some(recorder),
                        better: None,
                    }),
                )
                .map_err(|missing| unfit(self, algorithm, Some(missing)))
        })
    }

    fn check(&self, max_states: usize, request: &Request) -> Result<Findings<String>, Failure> {
        let limits = after_tables(self, request)?;
        let show = |state: &StateOf<M>| self.state_text(state);
        Ok(self.checker().max_states(max_states).limits(limits).show(show).run().map(show))
    }
}

fn search<'a, M: Model>(model: &'a M, limits: &Limits) -> Search<&'a M::Space> {
    Search::from_starts(model.space(), model.start()).limits(limits.clone())
}

fn setup(model: &impl Model, sweeps: bool, request: &Request) -> Result<Setup, Failure> {
    let is_dense = request.store.for_search(
        model.ranks(),
        sweeps || model.is_dense_by_nature(),
        &request.share(&request.limits),
    )?;
    let Request { weight, width, is_parallel, .. } = *request;
    Ok(Setup { heuristic: request.heuristic, weight, width, is_dense, is_parallel })
}

/// Runs one method, with its tables made first. Both keep to `limits`.
fn attempt<M: Model>(
    model: &M,
    stage: &Stage<'_>,
    limits: &Limits,
    request: &Request,
) -> Result<Answer, Failure> {
    let Stage { algorithm, heuristic, .. } = *stage;
    // A blind search from one end, by cost or by depth, sees much of the space.
    let sweeps = entrant(model, &survey(model), algorithm)?.profile().is_some_and(|profile| {
        !profile.is_informed && !profile.is_bidirectional && profile.order != Order::Stack
    });
    let (setup, began) = (Setup { heuristic, ..setup(model, sweeps, request)? }, Instant::now());
    let prepared = prepare(model, heuristic, limits, request);
    let table_time = prepared.as_ref().map_or(began.elapsed(), |&time| time);
    let (label, mut better) =
        (Label::new(algorithm, heuristic.map(|guide| guide.name)), Vec::new());
    let (label, store, stats, verdict) = match prepared {
        Err(Unready::Unfit(failure)) => return Err(failure),
        Err(Unready::Stopped(reason)) => {
            (label, store::NONE, Stats::default(), Verdict::stopped(reason, None, None))
        }
        Ok(_) => {
            let (lineup, mut limits) = (model.lineup(&setup), request.share(limits));
            limits.time = limits.time.map(|time| time.saturating_sub(table_time));
            let entrant = entrant(model, &lineup, algorithm)?;
            let watcher = Watcher { recorder: None, better: Some(&mut better) };
            let report = entrant.run(search(model, &limits).observe(watcher));
            let report = report.map_err(|missing| unfit(model, algorithm, Some(missing)))?;
            let store =
                if is_indexed(model, entrant) { store::name(setup.is_dense) } else { store::NONE };
            (
                entrant.label().clone(),
                store,
                report.stats,
                Verdict::of(model, Ok(report), request.detail),
            )
        }
    };
    let better =
        better.into_iter().map(|costs| costs.map(|cost| model.number(cost.into()))).collect();
    Ok(Answer { label, store, verdict, stats, table_time, better })
}

/// Every engine, to be asked what it is.
fn survey<M: Model>(model: &M) -> Lineup<'_, M::Space, Watcher<'_, '_, M::Space>> {
    model.lineup(&Setup::default())
}

/// Whether the entrant looks states up in a store. A tree has no duplicates to look for.
fn is_indexed<M: Model, O>(model: &M, entrant: &Entrant<'_, M::Space, O>) -> bool {
    !model.space().is_tree()
        && entrant.profile().is_none_or(|profile| profile.keeps != Keeps::Board)
}

/// The heuristic that `algorithm` gets when it runs alone, if it uses one and that is not the default.
fn heuristic_for(
    model: &impl Model,
    algorithm: &str,
    request: &Request,
) -> Result<Option<Guide>, Failure> {
    let lineup = survey(model);
    let entrant = entrant(model, &lineup, algorithm)?;
    let is_quick = entrant.missing().is_none() && !entrant.guarantee().is_optimal()
        || entrant.profile().is_some_and(|profile| profile.setting.is_some());
    let heuristic = request.heuristic.or(model.quick_heuristic().filter(|_| is_quick));
    Ok(heuristic.filter(|_| entrant.label().heuristic.is_some()))
}

/// Refuses a setting that `algorithm` does not take.
fn check_settings(model: &impl Model, algorithm: &str, request: &Request) -> Result<(), Failure> {
    let lineup = survey(model);
    let given = [
        ("--weight", request.weight.map(|_| Setting::Weight)),
        ("--width", request.width.map(|_| Setting::Width)),
    ];
    for (option, setting) in given.into_iter().filter(|given| given.1.is_some()) {
        let profiles = lineup.entrants().iter().filter_map(Entrant::profile);
        let takers = Vec::from_iter(
            profiles.filter(|profile| profile.setting == setting).map(|profile| profile.name),
        );
        if !takers.contains(&algorithm) {
            return Err(Failure::input(option, format!("only {} takes it", takers.join(" or "))));
        }
    }
    Ok(())
}

/// Makes the heuristic's tables, if it has any, and returns how long that took.
fn prepare(
    model: &impl Model,
    heuristic: Option<Guide>,
    limits: &Limits,
    request: &Request,
) -> Result<Duration, Unready> {
    let is_hopeless = || model.start().is_some_and(|start| model.space().is_unsolvable(&start));
    let Some(heuristic) = heuristic.filter(|guide| guide.has_tables && !is_hopeless()) else {
        return Ok(Duration::ZERO);
    };
    let began = Instant::now();
    tables::make(&request.share(limits), |builder| model.prepare(heuristic, builder))
        .map(|()| began.elapsed())
}

/// Makes the tables that `request` needs, and returns what they leave of its limits.
fn after_tables(model: &impl Model, request: &Request) -> Result<Limits, Failure> {
    match prepare(model, request.heuristic, &request.limits, request) {
        Ok(time) => Ok(request.share(&request.after(Spent { time, bytes: 0 }).limits)),
        Err(Unready::Unfit(failure)) => Err(failure),
        Err(Unready::Stopped(reason)) => {
            Err(Failure::Stopped(format!("{reason}, while making the tables")))
        }
    }
}

fn entrant<'l, 'a, M: Model, O: Observer<M::Space>>(
    model: &M,
    lineup: &'l Lineup<'a, M::Space, O>,
    algorithm: &str,
) -> Result<&'l Entrant<'a, M::Space, O>, Failure> {
    lineup.get(algorithm).ok_or_else(|| unfit(model, algorithm, None))
}

fn unfit(model: &impl Model, algorithm: &str, missing: Option<Missing>) -> Failure {
    let cause = match missing {
        Some(missing @ Missing::Consistency) => {
            return Failure::input(
                "--heuristic",
                format!("{algorithm} {missing}, and this one is not"),
            );
        }
        Some(missing) => format!("{algorithm} {missing}, which this puzzle lacks"),
        None => format!("there is no algorithm {algorithm:?}"),
    };
    Failure::BadInput(format!("{cause}; choose from {}", model.algorithms().join(", ")))
}
