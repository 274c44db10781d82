//! IDA* with make and unmake, on one thread or on all.
//!
//! A round is a list of lines to descend from. On one thread those are the starts. On several, the
//! lines are first split until there are many more than threads, which evens out their sizes.

use std::collections::VecDeque;

use super::IdaStar;
use super::deepening::Deepening;
use super::descent::{Descent, Line};
use crate::cost::{Cost, least};
use crate::engine::{Engine, Named, Parallel, Run};
use crate::heuristic::Incremental;
use crate::observer::Observer;
use crate::report::Guarantee;
use crate::runtime::{Context, Step, race_on_all_threads, threads};
use crate::space::{CostOf, InPlace};
use crate::workspace::Workspace;

/// Lines are made and shared out at most about this many at a time, so that they take little memory.
const AT_ONCE: usize = 16_384;

impl<H, K> IdaStar<H, K> {
    /// Makes and unmakes moves on one board, with no hashing and no allocation a state.
    pub fn in_place(self) -> InPlaceIdaStar<H> {
        InPlaceIdaStar(self.heuristic)
    }
}

/// [`IdaStar`] at the speed of a hand-written solver.
///
/// - **Needs** [`InPlace`] and an [`Incremental`] heuristic. It skips the move that undoes the last
///   and sees no longer cycle, so it also **needs a solvable problem with no cycle of zero cost, or
///   a limit**.
/// - **Guarantees** the cheapest path if the heuristic is admissible.
/// - **Keeps** one board and the moves to it. It makes no states, so it reports no events and no
///   frontier; watch plain [`IdaStar`] instead.
#[derive(Clone, Copy, Debug)]
#[must_use]
pub struct InPlaceIdaStar<H>(H);

impl<H> InPlaceIdaStar<H> {
    /// Guides the search with this [`Incremental`] heuristic.
    pub fn heuristic<Other>(self, heuristic: Other) -> InPlaceIdaStar<Other> {
        InPlaceIdaStar(heuristic)
    }

    /// Uses every thread of the current rayon pool, with the `rayon` feature. The cost is the same;
    /// the path and the counts may vary. It pauses only between rounds.
    pub fn parallel(self) -> Parallel<Self> {
        Parallel(self)
    }
}

impl<H> Parallel<InPlaceIdaStar<H>> {
    /// Guides the search with this [`Incremental`] heuristic.
    pub fn heuristic<Other>(self, heuristic: Other) -> Parallel<InPlaceIdaStar<Other>> {
        Parallel(self.0.heuristic(heuristic))
    }
}

impl<H> Named for InPlaceIdaStar<H> {
    const NAME: &'static str = "idastar";
    const NEEDS_HEURISTIC: bool = true;
    const BUDGET: u64 = 100_000_000;
}

impl<S: InPlace, H: Incremental<S>> Engine<S> for InPlaceIdaStar<H> {
    type Run = Rounds<S, H>;

    fn into_run(self) -> Self::Run {
        Rounds::new(self.0, None)
    }
}

impl<S, H> Engine<S> for Parallel<InPlaceIdaStar<H>>
where
    S: InPlace<State: Sync, Move: Send> + Sync,
    CostOf<S>: Send + Sync,
    H: Incremental<S> + Sync,
{
    type Run = Rounds<S, H>;

    fn into_run(self) -> Self::Run {
        Rounds::new(self.0.0, (threads() > 1).then_some(Rounds::share_out))
    }
}

/// Finishes a round's lines on all threads. As a pointer, it keeps `Sync` out of the other bounds.
type ShareOut<S, H> = fn(&mut Rounds<S, H>, &S, &mut Context<S, ()>) -> Step;

pub struct Rounds<S: InPlace, H: Incremental<S>> {
    heuristic: H,
    starts: Vec<(S::State, CostOf<S>)>,
    /// The first start that this round has yet to make a line of.
    next_start: usize,
    lines: VecDeque<Line<S>>,
    descent: Option<Descent<S, H::Memo>>,
    rounds: Deepening<CostOf<S>>,
    best: Option<Line<S>>,
    /// No solution costs less.
    floor: CostOf<S>,
    share_out: Option<ShareOut<S, H>>,
    /// The states of the line that was being followed when the search last halted.
    trail: Option<Vec<S::State>>,
}

impl<S: InPlace, H: Incremental<S>> Rounds<S, H> {
    fn new(heuristic: H, share_out: Option<ShareOut<S, H>>) -> Self {
        let (rounds, lines) = (Deepening::new(Cost::ZERO), VecDeque::new());
        Self {
            heuristic,
            starts: Vec::new(),
            next_start: 0,
            lines,
            descent: None,
            rounds,
            best: None,
            floor: Cost::ZERO,
            share_out,
            trail: None,
        }
    }

    /// Makes lines of the next few starts, and returns whether there were any.
    fn take_starts(&mut self) -> bool {
        let taken = self.next_start..self.starts.len().min(self.next_start + AT_ONCE);
        self.next_start = taken.end;
        for start in taken.clone().filter(|&start| self.rounds.admits(self.starts[start].1)) {
            let estimate = self.starts[start].1;
            self.lines.push_back(Line { start, moves: Vec::new(), cost: Cost::ZERO, estimate });
        }
        !taken.is_empty()
    }

    fn is_settled(&self) -> bool {
        self.best.as_ref().is_some_and(|best| best.cost <= self.floor)
    }

    fn absorb(&mut self, rounds: Deepening<CostOf<S>>, found: Option<Line<S>>) {
        self.rounds.absorb(rounds);
        if found
            .as_ref()
            .is_some_and(|found| self.best.as_ref().is_none_or(|best| found.cost < best.cost))
        {
            self.best = found;
        }
    }

    /// Descends from each line in turn, or takes just one step from each until there are `enough`.
    fn descend(&mut self, space: &S, enough: Option<usize>, context: &mut Context<S, ()>) -> Step {
        // Splitting a whole level at a time keeps the lines in depth-first order.
        let mut level = 0;
        while !self.is_settled() && (enough.is_none() || self.lines.len() < AT_ONCE) {
            if level == 0 {
                level = self.lines.len() + usize::from(self.descent.is_some());
                if level == 0
                    || self.descent.is_none() && enough.is_some_and(|enough| level >= enough)
                {
                    break;
                }
            }
            level -= 1;
            let begin = |line: Line<S>| {
                Descent::new(
                    space,
                    &self.heuristic,
                    &self.starts[line.start].0,
                    line,
                    self.rounds.fork(),
                )
            };
            let Some(mut descent) =
                self.descent.take().or_else(|| self.lines.pop_front().map(begin))
            else {
                break;
            };
            match descent.run(space, &self.heuristic, (self.floor, enough.is_some()), context) {
                Ok(lines) => self.lines.extend(lines),
                Err(halt) => {
                    self.descent = Some(descent);
                    return Err(halt);
                }
            }
            context.meter.release(descent.bytes());
            self.absorb(descent.rounds, descent.best);
        }
        Ok(())
    }

    fn share_out(&mut self, space: &S, context: &mut Context<S, ()>) -> Step
    where
        S: InPlace<State: Sync, Move: Send> + Sync,
        CostOf<S>: Send + Sync,
        H: Sync,
    {
        self.descend(space, Some(256 * threads()), context)?;
        if self.is_settled() {
            return Ok(());
        }
        let (team, hire) = context.hire(threads());
        let (heuristic, starts, rounds, floor) =
            (&self.heuristic, &self.starts, &self.rounds, self.floor);
        let done = race_on_all_threads(
            self.lines.drain(..self.lines.len().min(AT_ONCE)).collect(),
            |line| {
                let (mut descent, mut worker) = (
                    Descent::new(space, heuristic, &starts[line.start].0, line, rounds.fork()),
                    hire(),
                );
                if let Err(halt) = descent.run(space, heuristic, (floor, false), &mut worker) {
                    team.end(Some(worker.meter.reason(halt)));
                } else if descent.best.as_ref().is_some_and(|best| best.cost <= floor) {
                    team.end(None);
                }
                worker.meter.resign();
                (descent.rounds, descent.best, worker)
            },
        );
        for (rounds, best, worker) in done {
            context.absorb(worker);
            self.absorb(rounds, best);
        }
        team.reason()
            .filter(|_| !self.is_settled())
            .map_or(Ok(()), |reason| Err(context.meter.stop(reason)))
    }

    fn search(&mut self, space: &S, context: &mut Context<S, ()>) -> Step {
        loop {
            match self.share_out {
                Some(share_out) => share_out(self, space, context)?,
                None => self.descend(space, None, context)?,
            }
            if !self.is_settled() && (!self.lines.is_empty() || self.take_starts()) {
                continue;
            }
            let Some(floor) =
                self.rounds.deepen(context.meter.expanded).filter(|_| self.best.is_none())
            else {
                return Ok(());
            };
            (self.floor, self.next_start) = (floor, 0);
        }
    }
}

impl<S: InPlace, H: Incremental<S>> Run<S> for Rounds<S, H> {
    fn seed<O: Observer<S>>(
        &mut self,
        space: &S,
        starts: impl Iterator<Item = S::State>,
        _: bool,
        context: &mut Context<S, O>,
    ) -> Step {
        for start in starts {
            let estimate = context.checked(self.heuristic.estimate(space, &start))?;
            context.meter.tick(self.starts.len())?;
            context.meter.push(&mut self.starts, (start, estimate))?;
        }
        self.floor = self.starts.iter().map(|start| start.1).reduce(least).unwrap_or(Cost::ZERO);
        self.rounds = Deepening::new(self.floor);
        Ok(())
    }

    fn advance<O: Observer<S>>(
        &mut self,
        space: &S,
        context: &mut Context<S, O>,
    ) -> Step<Option<Vec<S::State>>> {
        let ended = context.unobserved(|context| self.search(space, context));
        let line = self.best.as_ref().or(self
            .descent
            .as_ref()
            .map(|descent| descent.best.as_ref().unwrap_or(&descent.line)));
        let played = line.map(|line| line.play(space, &self.starts[line.start].0));
        if let (Ok(()), Some((_, later)), true) = (&ended, &played, self.is_settled()) {
            // A state's moves are all weighed at once, but those after the solution's were never due.
            context.meter.generated = context.meter.generated.saturating_sub(*later);
        }
        self.trail = played.map(|(trail, _)| trail);
        ended.map(|()| self.trail.take())
    }

    fn guarantee(&self) -> Guarantee {
        self.heuristic.guarantee()
    }

    fn lower_bound(&self) -> CostOf<S> {
        self.floor
    }

    fn best_trail(&self) -> Option<Vec<S::State>> {
        self.trail.clone()
    }

    fn frontier(&self) -> Vec<&S::State> {
        Vec::new()
    }

    fn exchange(&mut self, _: &mut Workspace<S::State, S::Cost>) {}
}
