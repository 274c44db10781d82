//! Jump point search (Harabor and Grastien 2011, 2014). It runs A* in a smaller space that has the same shortest routes.
//!
//! A grid has many routes of equal length. This search follows only the one that takes its *sweeping* steps first. With
//! eight moves the sweeping steps are the diagonal ones, and with four moves they are the vertical ones. Such a route
//! turns out of a straight run only just past a corner. The cells where it may turn are the jump points, and they are the
//! only states of the smaller space.

use std::hash::{Hash, Hasher};

use search_core::kernel::Profile;
use search_core::prelude::*;
use search_core::{CostOf, EdgeCost, EventOf, Observer, Path, PathOf, Report, ReportOf, WithGoal};

use super::Cell;
use super::heading::{Heading, Step};
use super::layout::Layout;
use super::moves::Uniform;
use super::stops::Stops;

/// Runs `search` as a jump point search. The search may have several starts.
///
/// The cost is the same as that of A*, and the returned path lists every cell. The counts and the events refer to jump
/// points. If the route that is found is longer than a depth limit, the search reports that it was stopped.
///
/// ```
/// use puzzles::grid::{EightWay, Map, jump_point_search};
/// use search_core::prelude::*;
///
/// let map = Map::read("S...#...\n....#...\n.......E".as_bytes())?;
/// let problem = with_goal(EightWay::new(&map), map.goal().unwrap());
/// let report = jump_point_search(Search::new(&problem, map.start().unwrap()));
/// assert_eq!((report.path().unwrap().actions().len(), report.stats.expanded), (7, 2));
/// # Ok::<(), puzzles::grid::Error>(())
/// ```
pub fn jump_point_search<G: Uniform, O: Observer<WithGoal<G>>>(
    search: Search<&WithGoal<G>, O>,
) -> ReportOf<WithGoal<G>>
where
    CostOf<G>: EdgeCost<Total = CostOf<G>>,
{
    let (problem, depth) = (*search.pointer(), search.current_limits().depth);
    let (grid, goal) =
        (problem.inner(), problem.goals().into_iter().next().unwrap_or(Cell { x: 0, y: 0 }));
    let jumps = Jumps { grid, layout: &grid.map().layout, stops: grid.map().stops(), goal };
    let search = search.translate(&jumps, |cell| Point { cell, heading: None }, ByCell);
    let found = search.run(AStar::new());
    let walk =
        |path: &PathOf<Jumps<G>>| Path::replay(problem, cells(path.states(), G::HAS_DIAGONALS));
    let outcome = match &found.outcome {
        Outcome::Found(path) => match walk(path) {
            Ok(path) if depth.is_some_and(|most| path.actions().len() > most as usize) => {
                Outcome::Stopped(StopReason::DepthLimit)
            }
            walked => walked.map_or_else(Outcome::Stopped, Outcome::Found),
        },
        Outcome::Unreachable => Outcome::Unreachable,
        Outcome::Stopped(reason) => Outcome::Stopped(reason.clone()),
    };
    let mut report = Report::new(outcome, Guarantee::Optimal, found.stats);
    (report.partial, report.lower_bound) =
        (found.partial.and_then(|path| walk(&path).ok()), found.lower_bound);
    report
}

/// Returns every cell of the route through `points`.
fn cells(points: &[Point], has_diagonals: bool) -> Vec<Cell> {
    let mut cells = Vec::from_iter(points.first().map(|start| start.cell));
    for [from, to] in points.array_windows() {
        let mut cell = from.cell;
        while cell != to.cell {
            let (across, down) = (to.cell.x.cmp(&cell.x) as i16, to.cell.y.cmp(&cell.y) as i16);
            cell.x =
                cell.x.wrapping_add_signed(if has_diagonals || down == 0 { across } else { 0 });
            cell.y = cell.y.wrapping_add_signed(down);
            cells.push(cell);
        }
    }
    cells
}

/// A cell, with the heading in which the best known route enters it. Two points are equal if their cells are equal.
#[derive(Clone, Copy, Eq)]
struct Point {
    cell: Cell,
    heading: Option<Heading>,
}

impl PartialEq for Point {
    #[inline]
    fn eq(&self, other: &Self) -> bool {
        self.cell == other.cell
    }
}

impl Hash for Point {
    #[inline]
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        hasher.write_u32(u32::from(self.cell.y) << 16 | u32::from(self.cell.x));
    }
}

/// The state space of the jump points.
struct Jumps<'a, G> {
    grid: &'a G,
    layout: &'a Layout,
    stops: &'a Stops,
    goal: Cell,
}

impl<G: Uniform> Jumps<'_, G> {
    /// Runs straight from `cell`. If the run ends at the goal or at a jump point, this calls `reach` with that cell.
    #[inline(always)]
    fn run(&self, cell: Cell, heading: Heading, reach: &mut impl FnMut(Cell, Heading)) {
        let steps = self.stops.distance(cell, heading);
        let to_goal = if heading.is_vertical() {
            cell.y.abs_diff(self.goal.y)
        } else {
            cell.x.abs_diff(self.goal.x)
        };
        if to_goal < steps && cell.beyond(heading, to_goal) == self.goal {
            reach(self.goal, heading);
        } else if self.layout.has_exit(cell.beyond(heading, steps - 1), heading) {
            reach(cell.beyond(heading, steps), heading);
        }
    }

    /// Takes sweeping steps until they are blocked. After each step, it starts a straight run in two directions.
    #[inline(always)]
    fn sweep(&self, mut cell: Cell, heading: Heading, reach: &mut impl FnMut(Cell, Heading)) {
        use Heading::{Down, DownLeft, DownRight, Left, Right, Up, UpLeft, UpRight};
        // The macro writes one loop for each heading, so that the compiler sees the directions as constants.
        macro_rules! branching {
            ($($heading:pat => $one:ident, $other:ident;)*) => {
                match heading {
                    $($heading => while self.layout.has_exit(cell, heading) {
                        cell = cell.toward(heading);
                        self.run(cell, $one, reach);
                        self.run(cell, $other, reach);
                    },)*
                }
            };
        }
        branching! {
            UpLeft => Up, Left;
            UpRight => Up, Right;
            DownLeft => Down, Left;
            DownRight => Down, Right;
            _ => Left, Right;
        }
    }
}

impl<G: Uniform> StateSpace for Jumps<'_, G>
where
    CostOf<G>: EdgeCost<Total = CostOf<G>>,
{
    type State = Point;
    type Action = Heading;
    type Cost = CostOf<G>;

    fn successors(&self, &Point { cell, heading }: &Point, out: &mut impl Sink<Self>) {
        let headings = match heading {
            None if G::HAS_DIAGONALS => u8::MAX,
            None => 0b1111,
            Some(heading) => self.layout.forced(cell, heading).into_iter().flatten().fold(
                heading.bit(),
                |headings, (side, diagonal)| {
                    headings | side.bit() | if G::HAS_DIAGONALS { diagonal.bit() } else { 0 }
                },
            ),
        };
        let reach = &mut |end: Cell, heading| {
            out.push(
                heading,
                Point { cell: end, heading: Some(heading) },
                self.grid.distance(&cell, &end),
            )
        };
        let mut headings = headings & self.layout.exits(cell);
        while let Some(&way) = Heading::ALL.get(headings.trailing_zeros() as usize) {
            headings &= headings - 1;
            if if G::HAS_DIAGONALS { way.is_diagonal() } else { way.is_vertical() } {
                self.sweep(cell, way, reach);
            } else {
                self.run(cell, way, reach);
            }
        }
    }
}

impl<G: Uniform> Problem for Jumps<'_, G>
where
    CostOf<G>: EdgeCost<Total = CostOf<G>>,
{
    #[inline]
    fn is_goal(&self, point: &Point) -> bool {
        point.cell == self.goal
    }

    fn is_unsolvable(&self, start: &Point) -> bool {
        self.grid.separates(&start.cell, &self.goal)
    }
}

impl<G: Uniform> Informed for Jumps<'_, G>
where
    CostOf<G>: EdgeCost<Total = CostOf<G>>,
{
    #[inline]
    fn estimate(&self, point: &Point) -> CostOf<G> {
        self.grid.distance(&point.cell, &self.goal)
    }
}

/// Passes the events of the search to an observer of the grid, with each jump point replaced by its cell.
struct ByCell<O>(O);

impl<'a, G: Uniform, O: Observer<WithGoal<G>>> Observer<Jumps<'a, G>> for ByCell<O>
where
    CostOf<G>: EdgeCost<Total = CostOf<G>>,
{
    fn observe(&mut self, event: EventOf<'_, Jumps<'a, G>>) {
        let cell = &event.state.cell;
        self.0.observe(event.with_state(cell));
    }

    #[inline]
    fn wants_events(&self) -> bool {
        self.0.wants_events()
    }

    fn on_begin(&mut self, profile: &Profile) {
        self.0.on_begin(&Profile { name: "jps", ..*profile });
    }
}
