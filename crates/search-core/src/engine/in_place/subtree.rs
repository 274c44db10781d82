//! Searches one subtree for one round of IDA*, by making and undoing moves on a single board.

use crate::cost::{Cost, EdgeCost};
use crate::event::EventKind;
use crate::frontier::Bound;
use crate::heuristic::{Candidate, Incremental};
use crate::path::canonical;
use crate::runtime::{Cutoffs, Meter, Step, bytes_of};
use crate::space::{CostOf, InPlace};
use crate::stop::StopReason;

/// A callback for each board that is expanded or is a goal. It also receives the moves that led to
/// the board.
type Visit<'a, S> = &'a mut dyn FnMut(&<S as InPlace>::Board, &[<S as InPlace>::Move], EventKind);

/// A move that is within the bound and has not been made yet.
#[derive(Clone, Copy)]
struct Untried<Move, C, Memo> {
    step: Move,
    /// The number of moves on the path before this move.
    depth: u32,
    cost: C,
    estimate: C,
    memo: Memo,
}

/// A sequence of moves from one of the starts.
pub(super) struct Prefix<S: InPlace> {
    pub start: usize,
    pub moves: Vec<S::Move>,
    pub cost: CostOf<S>,
    pub estimate: CostOf<S>,
}

pub(super) struct Subtree<S: InPlace, Memo> {
    board: S::Board,
    memo: Memo,
    /// The path from the start to the current board.
    pub path: Prefix<S>,
    /// The initial capacity of the path, which the meter does not count.
    initial_capacity: usize,
    untried: Vec<Untried<S::Move, CostOf<S>, Memo>>,
    pub bound: Bound<CostOf<S>>,
    /// The best solution so far.
    pub best: Option<Prefix<S>>,
}

impl<S: InPlace, Memo: Copy> Subtree<S, Memo> {
    /// Creates the subtree whose root is the end of `path`.
    pub fn new(
        space: &S,
        heuristic: &impl Incremental<S, Memo = Memo>,
        starts: &[S::State],
        mut path: Prefix<S>,
        bound: Bound<CostOf<S>>,
    ) -> Self {
        let mut board = space.to_board(&canonical(space, &starts[path.start]));
        path.moves.iter().for_each(|&step| space.make(&mut board, step));
        // One thread allocates all the prefixes, so they are adjacent in memory. Copy the moves to
        // a new allocation, so that threads do not share cache lines.
        let initial_capacity = path.moves.len() + 128;
        let mut moves = Vec::with_capacity(initial_capacity);
        moves.append(&mut path.moves);
        path.moves = moves;
        let memo = heuristic.memo(space, &space.to_state(&board));
        Self { board, memo, initial_capacity, path, untried: Vec::new(), bound, best: None }
    }

    /// Returns the bytes that the meter has counted for this subtree's stacks.
    pub fn bytes(&self) -> usize {
        bytes_of(&self.untried)
            + (self.path.moves.capacity() - self.initial_capacity) * size_of::<S::Move>()
    }

    /// Tries every path within the bound, and stops early at a solution that costs at most `floor`.
    /// Once the number of expansions reaches `split_at`, returns the subtrees that remain.
    pub fn search(
        &mut self,
        space: &S,
        heuristic: &impl Incremental<S, Memo = Memo>,
        (floor, split_at): (CostOf<S>, u64),
        (meter, cutoffs): (&mut Meter, &mut Cutoffs<CostOf<S>>),
        visit: Option<Visit<'_, S>>,
    ) -> Step<Vec<Prefix<S>>> {
        let needs_general_loop = split_at < u64::MAX
            || cutoffs.is_limited
            || self.bound.is_sampling()
            || visit.is_some();
        let descend =
            if needs_general_loop { Self::descend::<true, _> } else { Self::descend::<false, _> };
        descend(self, space, heuristic, (floor, split_at), meter, cutoffs, visit)
    }

    /// The loop of [`search`](Self::search). It is compiled twice. Only the version with `GENERAL`
    /// handles splitting, limits on depth and cost, sampling of the bound, and observers.
    #[inline(never)]
    fn descend<const GENERAL: bool, H: Incremental<S, Memo = Memo>>(
        &mut self,
        space: &S,
        heuristic: &H,
        (floor, split_at): (CostOf<S>, u64),
        meter: &mut Meter,
        cutoffs: &mut Cutoffs<CostOf<S>>,
        mut visit: Option<Visit<'_, S>>,
    ) -> Step<Vec<Prefix<S>>> {
        let Self { board, path, untried, bound, best, .. } = self;
        let (mut last, mut so_far, mut remaining, mut memo) =
            (path.moves.last().copied(), path.cost, path.estimate, self.memo);
        let mut batch = Vec::new();
        // At the top of the loop, the board is at a state that has not been examined yet. So a
        // halted search can resume here.
        loop {
            // The next move is kept off the stack, because it is usually made immediately.
            let mut first = None;
            if remaining == Cost::ZERO && is_goal(space, board) {
                if GENERAL && let Some(visit) = &mut visit {
                    visit(board, &path.moves, EventKind::Goal);
                }
                if best.as_ref().is_none_or(|best| so_far < best.cost) {
                    *best = Some(Prefix { moves: path.moves.clone(), cost: so_far, ..*path });
                    bound.limit = so_far;
                }
                if so_far <= floor {
                    return Ok(Vec::new());
                }
            } else if !GENERAL
                && heuristic.is_blind()
                && meter.unchecked_expansions() > 0
                && bound.ends_at(so_far.checked_add(remaining))
                && let Some(leaves) = count_unless_goal(space, board, last)
            {
                (meter.expanded, meter.generated) = (meter.expanded + 1, meter.generated + leaves);
            } else {
                if let Err(halt) = meter.expand() {
                    (path.cost, path.estimate, self.memo) = (so_far, remaining, memo);
                    return Err(halt);
                }
                if GENERAL && let Some(visit) = &mut visit {
                    visit(board, &path.moves, EventKind::Expand);
                }
                let (depth, mut generated) = (path.moves.len() as u32, 0);
                macro_rules! consider {
                    ($step:ident, $cost:ident, $estimate:ident, $memo:ident) => {
                        meter.require($estimate.is_valid(), || StopReason::InvalidEstimate)?;
                        let Some(total) = cutoffs.add($cost, $estimate) else { continue };
                        let is_admitted = if GENERAL {
                            cutoffs.allows(depth + 1, total) && bound.admits(total)
                        } else {
                            bound.admits_unsampled(total)
                        };
                        if is_admitted
                            && let Some(later) =
                                first.replace(Untried { $step, depth, $cost, $estimate, $memo })
                        {
                            meter.push(untried, later)?;
                        }
                    };
                }
                for (step, cost) in space.moves(board, last).rev() {
                    generated += 1;
                    meter.require(cost.total().is_valid(), || StopReason::InvalidCost)?;
                    let Some(cost) = cutoffs.add(so_far, cost.total()) else { continue };
                    if heuristic.is_batched() {
                        batch.push(Candidate { step, cost, estimate: remaining, memo });
                    } else {
                        let mut memo = memo;
                        let estimate =
                            heuristic.estimate_after(space, board, remaining, &mut memo, step);
                        consider!(step, cost, estimate, memo);
                    }
                }
                if heuristic.is_batched() {
                    heuristic.estimate_batch(space, board, bound.limit, &mut batch);
                    for &Candidate { step, cost, estimate, memo } in &batch {
                        consider!(step, cost, estimate, memo);
                    }
                    batch.clear();
                }
                meter.generated += generated;
            }
            if GENERAL && meter.expanded >= split_at {
                let left = first.into_iter().chain(untried.drain(..).rev());
                return Ok(left.map(|next| path.branch(next)).collect());
            }
            let next = match first {
                Some(next) => next,
                None => {
                    let Some(next) = untried.pop() else { return Ok(Vec::new()) };
                    for &step in path.moves[next.depth as usize..].iter().rev() {
                        space.unmake(board, step);
                    }
                    path.moves.truncate(next.depth as usize);
                    next
                }
            };
            space.make(board, next.step);
            meter.push(&mut path.moves, next.step)?;
            (last, so_far, remaining, memo) =
                (Some(next.step), next.cost, next.estimate, next.memo);
        }
    }
}

/// Returns the number of moves from the board, or `None` if one of them reaches a goal. At its
/// maximum depth, a blind search needs only this information.
#[inline(always)]
fn count_unless_goal<S: InPlace>(
    space: &S,
    board: &S::Board,
    last: Option<S::Move>,
) -> Option<u64> {
    space
        .first_to_goal(board, space.moves(board, last).map(|step| step.0))
        .err()
        .map(|count| count as u64)
}

#[cold]
fn is_goal<S: InPlace>(space: &S, board: &S::Board) -> bool {
    space.is_goal(&space.to_state(board))
}

impl<S: InPlace> Prefix<S> {
    fn branch<Memo>(&self, next: Untried<S::Move, CostOf<S>, Memo>) -> Self {
        let moves = [&self.moves[..next.depth as usize], &[next.step]].concat();
        Self { start: self.start, moves, cost: next.cost, estimate: next.estimate }
    }

    /// Replays the moves. Returns the states on the path, and the total number of sibling moves
    /// that come after the moves of the path.
    pub fn replay_moves(&self, space: &S, starts: &[S::State]) -> (Vec<S::State>, u64) {
        let start = canonical(space, &starts[self.start]);
        let (mut board, mut states, mut last, mut later) =
            (space.to_board(&start), vec![start], None, 0);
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
