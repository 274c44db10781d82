//! One round of IDA* below one state, on a single board that is changed and changed back.

use super::deepening::Deepening;
use crate::cost::Cost;
use crate::heuristic::Incremental;
use crate::runtime::{Context, Step};
use crate::space::{CostOf, InPlace};

/// A move within the bound that is yet to be made.
#[derive(Clone, Copy)]
struct Untried<Move, C, Memo> {
    step: Move,
    /// The moves before it.
    depth: u32,
    cost: C,
    estimate: C,
    memo: Memo,
}

/// A way from one of the starts.
pub(super) struct Line<S: InPlace> {
    pub start: usize,
    pub moves: Vec<S::Move>,
    pub cost: CostOf<S>,
    pub estimate: CostOf<S>,
}

pub(super) struct Descent<S: InPlace, Memo> {
    board: S::Board,
    memo: Memo,
    /// The way to the board.
    pub line: Line<S>,
    /// The capacity that the line came with, which the meter never counted.
    given: usize,
    untried: Vec<Untried<S::Move, CostOf<S>, Memo>>,
    pub rounds: Deepening<CostOf<S>>,
    /// The best solution so far.
    pub best: Option<Line<S>>,
}

impl<S: InPlace, Memo: Copy> Descent<S, Memo> {
    /// A descent from the end of `line`, which begins at `start`.
    pub fn new(
        space: &S,
        heuristic: &impl Incremental<S, Memo = Memo>,
        start: &S::State,
        mut line: Line<S>,
        rounds: Deepening<CostOf<S>>,
    ) -> Self {
        let mut board = space.to_board(start);
        line.moves.iter().for_each(|&step| space.make(&mut board, step));
        // Lines are made side by side on one thread, and would share cache lines between threads.
        let given = line.moves.len() + 128;
        let mut moves = Vec::with_capacity(given);
        moves.append(&mut line.moves);
        line.moves = moves;
        let memo = heuristic.memo(space, &space.to_state(&board));
        Self { board, memo, given, line, untried: Vec::new(), rounds, best: None }
    }

    /// What its stacks have taken from the meter.
    pub fn bytes(&self) -> usize {
        self.untried.capacity() * size_of::<Untried<S::Move, CostOf<S>, Memo>>()
            + (self.line.moves.capacity() - self.given) * size_of::<S::Move>()
    }

    /// Tries every way on within the bound, until a solution costs no more than `floor`. With
    /// `split`, it takes one step and returns the lines that are left.
    pub fn run(
        &mut self,
        space: &S,
        heuristic: &impl Incremental<S, Memo = Memo>,
        (floor, split): (CostOf<S>, bool),
        context: &mut Context<S, ()>,
    ) -> Step<Vec<Line<S>>> {
        if split || context.limits_paths() || self.rounds.is_sampling() {
            self.walk::<true>(space, heuristic, (floor, split), context)
        } else {
            self.walk::<false>(space, heuristic, (floor, split), context)
        }
    }

    /// [`run`](Self::run), compiled once with the rare cases and once without.
    #[inline(never)]
    fn walk<const RARE: bool>(
        &mut self,
        space: &S,
        heuristic: &impl Incremental<S, Memo = Memo>,
        (floor, split): (CostOf<S>, bool),
        context: &mut Context<S, ()>,
    ) -> Step<Vec<Line<S>>> {
        let Self { board, line, untried, rounds, best, .. } = self;
        let (mut last, mut so_far, mut remaining, mut memo) =
            (line.moves.last().copied(), line.cost, line.estimate, self.memo);
        // The board is always at a state that is yet to be looked at, so a halt can be resumed.
        loop {
            // The move to make next stays off the stack: most often it is made at once.
            let mut first = None;
            if remaining == Cost::ZERO && is_goal(space, board) {
                if best.as_ref().is_none_or(|best| so_far < best.cost) {
                    *best = Some(Line { moves: line.moves.clone(), cost: so_far, ..*line });
                    rounds.bound = so_far;
                }
                if so_far <= floor {
                    return Ok(Vec::new());
                }
            } else {
                if let Err(halt) = context.meter.expand() {
                    (line.cost, line.estimate, self.memo) = (so_far, remaining, memo);
                    return Err(halt);
                }
                let (depth, mut generated) = (line.moves.len() as u32, 0);
                for (step, cost) in space.moves(board, last).rev() {
                    generated += 1;
                    let Some(cost) = context.extend(so_far, cost)? else { continue };
                    let mut memo = memo;
                    let estimate =
                        heuristic.estimate_after(space, board, remaining, &mut memo, step);
                    let estimate = context.checked(estimate)?;
                    let Some(total) = context.add(cost, estimate) else { continue };
                    let is_admitted = if RARE {
                        context.allows(depth + 1, total) && rounds.admits(total)
                    } else {
                        rounds.admits_unsampled(total)
                    };
                    if is_admitted
                        && let Some(later) =
                            first.replace(Untried { step, depth, cost, estimate, memo })
                    {
                        context.meter.push(untried, later)?;
                    }
                }
                context.meter.generated += generated;
            }
            if RARE && split {
                let left = first.into_iter().chain(untried.drain(..).rev());
                return Ok(left.map(|next| line.branch(next)).collect());
            }
            let next = match first {
                Some(next) => next,
                None => {
                    let Some(next) = untried.pop() else { return Ok(Vec::new()) };
                    for &step in line.moves[next.depth as usize..].iter().rev() {
                        space.unmake(board, step);
                    }
                    line.moves.truncate(next.depth as usize);
                    next
                }
            };
            space.make(board, next.step);
            context.meter.push(&mut line.moves, next.step)?;
            (last, so_far, remaining, memo) =
                (Some(next.step), next.cost, next.estimate, next.memo);
        }
    }
}

#[cold]
fn is_goal<S: InPlace>(space: &S, board: &S::Board) -> bool {
    space.is_goal(&space.to_state(board))
}

impl<S: InPlace> Line<S> {
    fn branch<Memo>(&self, next: Untried<S::Move, CostOf<S>, Memo>) -> Self {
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
