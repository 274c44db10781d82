//! Sokoban as a search problem.

use std::fmt;

use search_core::prelude::*;

use super::matching::{self, UNREACHABLE};

/// Where the keeper and the boxes are. Squares are numbered row by row.
#[derive(Clone, Debug, PartialEq, Eq, Hash, State)]
pub struct Position {
    pub(super) keeper: u16,
    /// These squares are sorted.
    pub(super) boxes: Vec<u16>,
}

/// A walk to a box, followed by one push. It is displayed as the box's column and row, and the direction.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Push {
    column: u8,
    row: u8,
    /// The direction: 0 is left, 1 is up, 2 is right and 3 is down.
    pub(super) direction: u8,
}

impl fmt::Display for Push {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let direction = ["left", "up", "right", "down"][usize::from(self.direction)];
        write!(f, "{},{} {direction}", self.column, self.row)
    }
}

/// What is on a square, apart from boxes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Ground {
    Floor,
    Wall,
    /// The keeper can never get here.
    Outside,
}

/// One level.
///
/// A box is never pushed onto a dead square, which is a square from which it could not reach any goal. The default
/// heuristic assigns each box to a different goal so that the total number of pushes is smallest. It counts each box's
/// pushes as if there were no other boxes.
#[derive(Clone, Debug)]
pub struct Sokoban {
    pub(super) width: usize,
    /// No square on the edge is floor, so every floor square has four neighbours.
    pub(super) ground: Vec<Ground>,
    /// These squares are sorted.
    pub(super) goals: Vec<u16>,
    start: Position,
    /// For each square, the number of pushes that take a lone box from there to each goal.
    pushes: Vec<Vec<u32>>,
}

impl Sokoban {
    /// The estimate of a dead position, in which the boxes cannot all be pushed to different goals.
    pub const DEAD_END_ESTIMATE: u32 = UNREACHABLE;

    pub(super) fn new(width: usize, ground: Vec<Ground>, goals: Vec<u16>, start: Position) -> Self {
        let pushes = vec![vec![UNREACHABLE; goals.len()]; ground.len()];
        let mut puzzle = Self { width, ground, goals, start, pushes };
        for (index, goal) in puzzle.goals.clone().into_iter().enumerate() {
            let pulls = Space::new(|&square: &u16| puzzle.pulls(square));
            for (square, pushes) in Vec::from_iter(Search::new(&pulls, goal).reachable().flatten())
            {
                puzzle.pushes[usize::from(square)][index] = pushes;
            }
        }
        puzzle
    }

    /// Returns the starting position.
    pub fn start(&self) -> Position {
        self.start.clone()
    }

    /// Returns the neighbour of a floor square in the given direction.
    pub(super) fn beside(&self, square: u16, direction: u8) -> u16 {
        let width = self.width as i16;
        square.wrapping_add_signed([-1, -width, 1, width][usize::from(direction % 4)])
    }

    fn is_floor(&self, square: u16) -> bool {
        self.ground[usize::from(square)] == Ground::Floor
    }

    /// Returns the squares from which a lone box can be pushed to `square`.
    fn pulls(&self, square: u16) -> Vec<u16> {
        let pull = |direction| {
            let step = |from| Some(self.beside(from, direction)).filter(|&to| self.is_floor(to));
            step(square).filter(|&from| step(from).is_some())
        };
        (0..4).filter(|_| self.is_floor(square)).filter_map(pull).collect()
    }

    fn is_dead(&self, square: u16) -> bool {
        self.pushes[usize::from(square)].iter().all(|&pushes| pushes == UNREACHABLE)
    }

    /// Returns, for each square that the keeper can walk to, the direction of the last step of a shortest walk there.
    pub(super) fn walks(&self, Position { keeper, boxes }: &Position) -> Vec<Option<u8>> {
        let (mut last_step, mut queue) =
            (vec![None; self.ground.len()], Vec::with_capacity(self.ground.len()));
        boxes.iter().chain([keeper]).for_each(|&taken| last_step[usize::from(taken)] = Some(0));
        queue.push(*keeper);
        let mut next = 0;
        while let Some(&square) = queue.get(next) {
            for (direction, to) in
                (0..4).map(|direction| (direction, self.beside(square, direction)))
            {
                if self.is_floor(to) && last_step[usize::from(to)].is_none() {
                    last_step[usize::from(to)] = Some(direction);
                    queue.push(to);
                }
            }
            next += 1;
        }
        boxes.iter().for_each(|&taken| last_step[usize::from(taken)] = None);
        last_step
    }

    fn matching(&self, position: &Position) -> u32 {
        let rows = position.boxes.iter().map(|&square| &self.pushes[usize::from(square)][..]);
        matching::min_cost_assignment(&Vec::from_iter(rows)).min(UNREACHABLE)
    }
}

impl StateSpace for Sokoban {
    type State = Position;
    type Action = Push;
    type Cost = Unit;

    fn successors(&self, position: &Position, out: &mut impl Sink<Self>) {
        let walks = self.walks(position);
        for (index, &from) in
            position.boxes.iter().enumerate().filter(|found| self.is_floor(*found.1))
        {
            for direction in 0..4 {
                let (to, behind) = (self.beside(from, direction), self.beside(from, direction + 2));
                if walks[usize::from(behind)].is_some()
                    && !self.is_dead(to)
                    && !position.boxes.contains(&to)
                {
                    let mut boxes = position.boxes.clone();
                    boxes[index] = to;
                    boxes.sort_unstable();
                    let [column, row] =
                        [usize::from(from) % self.width, usize::from(from) / self.width]
                            .map(|at| at as u8);
                    out.push(
                        Push { column, row, direction },
                        Position { keeper: from, boxes },
                        Unit,
                    );
                }
            }
        }
    }

    /// Walking costs nothing, so all the squares that the keeper can reach are equivalent. This moves the keeper to the
    /// first of them.
    fn canonicalize(&self, position: &mut Position) {
        let first = self.walks(position).iter().position(Option::is_some);
        position.keeper = first.map_or(position.keeper, |square| square as u16);
    }
}

impl Problem for Sokoban {
    fn is_goal(&self, position: &Position) -> bool {
        position.boxes == self.goals
    }

    fn is_unsolvable(&self, start: &Position) -> bool {
        self.matching(start) == UNREACHABLE
    }
}

impl Informed for Sokoban {
    fn estimate(&self, position: &Position) -> u32 {
        self.matching(position)
    }

    fn is_consistent(&self) -> bool {
        true
    }
}
