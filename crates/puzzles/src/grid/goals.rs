//! A map with several goals, of which a route may reach any one.

use search_core::prelude::*;

use super::Cell;

/// The heuristic looks at no more than this many rectangles, however many goals there are.
const MAX_RECTANGLES: usize = 32;
/// With more goals than this, a start is not tested against each of them before the search.
const MAX_TESTED_GOALS: usize = 1024;

/// A problem on a map in which reaching any one of several cells is a solution.
///
/// The heuristic is the distance to the nearest goal. If there are more than 32 goals, they are divided into groups, and
/// the heuristic is the distance to the nearest rectangle around a group. Both forms are admissible and consistent.
///
/// ```
/// use puzzles::grid::{AnyGoal, FourWay, Map};
/// use search_core::prelude::*;
///
/// let map = Map::read("E...#.\n.##.#.\n...S.E".as_bytes())?;
/// let problem = AnyGoal::new(FourWay::new(&map), map.goals());
/// let search = Search::from_starts(&problem, map.starts().to_vec());
/// assert_eq!(search.run(AStar::new()).cost(), Some(2));
/// # Ok::<(), puzzles::grid::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct AnyGoal<G> {
    grid: G,
    /// The goals in sorted order, without duplicates.
    goals: Vec<Cell>,
    /// The top left and bottom right corners of rectangles that together cover the goals.
    rectangles: Vec<[Cell; 2]>,
}

impl<G: Distance<State = Cell>> AnyGoal<G> {
    /// Returns the problem of reaching any of `goals` with the moves of `grid`.
    pub fn new(grid: G, goals: &[Cell]) -> Self {
        let mut goals = goals.to_vec();
        goals.sort_unstable();
        goals.dedup();
        let groups = goals.chunks(goals.len().div_ceil(MAX_RECTANGLES).max(1));
        let rectangles = groups.map(bounding_rectangle).collect();
        Self { grid, goals, rectangles }
    }
}

fn bounding_rectangle(cells: &[Cell]) -> [Cell; 2] {
    cells.iter().fold([cells[0]; 2], |[low, high], cell| {
        [
            Cell { x: low.x.min(cell.x), y: low.y.min(cell.y) },
            Cell { x: high.x.max(cell.x), y: high.y.max(cell.y) },
        ]
    })
}

impl<G: StateSpace<State = Cell>> StateSpace for AnyGoal<G> {
    type State = Cell;
    type Action = G::Action;
    type Cost = G::Cost;

    #[inline]
    fn successors(&self, cell: &Cell, out: &mut impl Sink<Self>) {
        self.grid.successors(cell, &mut out.adapt(Sink::push));
    }

    fn separates(&self, from: &Cell, to: &Cell) -> bool {
        self.grid.separates(from, to)
    }
}

impl<G: StateSpace<State = Cell>> Problem for AnyGoal<G> {
    #[inline]
    fn is_goal(&self, cell: &Cell) -> bool {
        self.goals.binary_search(cell).is_ok()
    }

    fn is_unsolvable(&self, start: &Cell) -> bool {
        self.goals.len() <= MAX_TESTED_GOALS
            && self.goals.iter().all(|goal| self.grid.separates(start, goal))
    }
}

impl<G: StateSpace<State = Cell>> Goals for AnyGoal<G> {
    fn goals(&self) -> impl IntoIterator<Item = Cell> {
        self.goals.iter().copied()
    }
}

impl<G: Distance<State = Cell>> Informed for AnyGoal<G>
where
    CostOf<G>: Ord,
{
    #[inline]
    fn estimate(&self, cell: &Cell) -> CostOf<G> {
        let distances = self.rectangles.iter().map(|[low, high]| {
            let nearest = Cell { x: cell.x.clamp(low.x, high.x), y: cell.y.clamp(low.y, high.y) };
            self.grid.distance(cell, &nearest)
        });
        distances.min().unwrap_or_else(|| self.grid.distance(cell, cell))
    }

    fn is_consistent(&self) -> bool {
        true
    }
}

impl<G: Distance<State = Cell>> Distance for AnyGoal<G> {
    #[inline]
    fn distance(&self, from: &Cell, to: &Cell) -> CostOf<G> {
        self.grid.distance(from, to)
    }
}

impl<G: Predecessors<State = Cell>> Predecessors for AnyGoal<G> {
    #[inline]
    fn predecessors(&self, cell: &Cell, out: &mut impl Sink<Self>) {
        self.grid.predecessors(cell, &mut out.adapt(Sink::push));
    }
}

impl<G: Ranked<State = Cell>> Ranked for AnyGoal<G> {
    fn rank_count(&self) -> u64 {
        self.grid.rank_count()
    }

    #[inline]
    fn rank(&self, cell: &Cell) -> u64 {
        self.grid.rank(cell)
    }

    #[inline]
    fn unrank(&self, rank: u64) -> Cell {
        self.grid.unrank(rank)
    }
}

impl<G: Encoded<State = Cell>> Encoded for AnyGoal<G> {
    fn encoded_len(&self) -> usize {
        self.grid.encoded_len()
    }

    #[inline]
    fn encode(&self, cell: &Cell, bytes: &mut [u8]) {
        self.grid.encode(cell, bytes);
    }

    #[inline]
    fn decode(&self, bytes: &[u8]) -> Cell {
        self.grid.decode(bytes)
    }
}
