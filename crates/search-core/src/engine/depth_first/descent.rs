//! One round of IDA* below one state, on a single board that is changed and changed back.

use super::deepening::Deepening;
use crate::cost::Cost;
use crate::heuristic::Incremental;
use crate::runtime::{Context, Step};
use crate::space::{CostOf, InPlace};

/// A move within the bound that is yet to be made.
#[derive(Clone, Copy)]
struct Untried<Move, C> {
    step: Move,
    /// The moves before it.
    depth: u32,
    cost: C,
    estimate: C,
}

/// A way from one of the starts.
pub(super) struct Line<S: InPlace> {
    pub start: usize,
    pub moves: Vec<S::Move>,
    pub cost: CostOf<S>,
    pub estimate: CostOf<S>,
}

pub(super) struct Descent<S: InPlace> {
    board: S::Board,
    /// The way to the board.
    pub line: Line<S>,
    /// The capacity that the line came with, which the meter never counted.
    given: usize,
    untried: Vec<Untried<S::Move, CostOf<S>>>,
    pub rounds: Deepening<CostOf<S>>,
    /// The best solution so far.
    pub best: Option<Line<S>>,
}

impl<S: InPlace> Descent<S> {
    /// A descent from the end of `line`, which begins at `start`.
    pub fn new(space: &S, start: &S::State, line: Line<S>, rounds: Deepening<CostOf<S>>) -> Self {
        let mut board = space.to_board(start);
        line.moves.iter().for_each(|&step| space.make(&mut board, step));
        Self { board, given: line.moves.capacity(), line, untried: Vec::new(), rounds, best: None }
    }

    /// What its stacks have taken from the meter.
    pub fn bytes(&self) -> usize {
        self.untried.capacity() * size_of::<Untried<S::Move, CostOf<S>>>()
            + (self.line.moves.capacity() - self.given) * size_of::<S::Move>()
    }

    /// Tries every way on within the bound, until a solution costs no more than `floor`. With
    /// `SPLIT`, it takes one step and returns the lines that are left.
    #[inline(never)]
    pub fn run<const SPLIT: bool>(
        &mut self,
        space: &S,
        heuristic: &impl Incremental<S>,
        floor: CostOf<S>,
        context: &mut Context<S, ()>,
    ) -> Step<Vec<Line<S>>> {
        let Self { board, line, untried, rounds, best, .. } = self;
        let is_limited = context.limits_paths();
        let (mut last, mut so_far, mut remaining) =
            (line.moves.last().copied(), line.cost, line.estimate);
        // The board is always at a state that is yet to be looked at, so a halt can be resumed.
        loop {
            // The move to make next stays off the stack: most often it is made at once.
            let mut first = None;
            if remaining == Cost::ZERO && space.is_goal(&space.to_state(board)) {
                if best.as_ref().is_none_or(|best| line.cost < best.cost) {
                    *best = Some(Line { moves: line.moves.clone(), ..*line });
                    rounds.bound = line.cost;
                }
                if line.cost <= floor {
                    return Ok(Vec::new());
                }
            } else {
                context.meter.expand()?;
                context.meter.reserve(&mut line.moves, 1)?;
                let (depth, mut generated) = (line.moves.len() as u32, 0);
                for (step, cost) in space.moves(board, last).rev() {
                    generated += 1;
                    let Some(cost) = context.extend(so_far, cost)? else { continue };
                    let estimate =
                        context.checked(heuristic.after(space, board, remaining, step))?;
                    let Some(total) = context.add(cost, estimate) else { continue };
                    if (!is_limited || context.allows(depth + 1, total))
                        && rounds.admits(total)
                        && let Some(later) = first.replace(Untried { step, depth, cost, estimate })
                    {
                        context.meter.push(untried, later)?;
                    }
                }
                context.meter.generated += generated;
            }
            if SPLIT {
                return Ok(first
                    .into_iter()
                    .chain(untried.drain(..).rev())
                    .map(|next| line.branch(next))
                    .collect());
            }

            let next = match first {
                Some(next) => next,
                None => {
                    let Some(next) = untried.pop() else { return Ok(Vec::new()) };
                    line.moves
                        .drain(next.depth as usize..)
                        .rev()
                        .for_each(|step| space.unmake(board, step));
                    next
                }
            };
            space.make(board, next.step);
            line.moves.push(next.step);
            (last, so_far, remaining) = (Some(next.step), next.cost, next.estimate);
            (line.cost, line.estimate) = (so_far, remaining);
        }
    }
}

impl<S: InPlace> Line<S> {
    fn branch(&self, next: Untried<S::Move, CostOf<S>>) -> Self {
        let moves = [&self.moves[..next.depth as usize], &[next.step]].concat();
        Self { start: self.start, moves, cost: next.cost, estimate: next.estimate }
    }

    /// Its states from `start`, and how many moves come after its own among their siblings.
    pub fn play(&self, space: &S, start: &S::State) -> (Vec<S::State>, u64) {
        let (mut board, mut states, mut last, mut later) =
            (space.to_board(start), vec![start.clone()], None, 0);
        for &step in &self.moves {
            later +=
                space.moves(&board, last).rev().take_while(|other| other.0 != step).count() as u64;
            space.make(&mut board, step);
            states.push(space.to_state(&board));
            last = Some(step);
        }
        (states, later)
    }
}
