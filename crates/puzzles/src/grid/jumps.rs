//! Jump point search (Harabor and Grastien 2011, 2014): A* in a smaller space with the same shortest routes.
//!
//! Of the many routes of one length it follows only one, which takes its *sweeping* steps first: the diagonal ones or,
//! with four moves, the upright ones. Such a route turns out of a straight run only just past a corner. Those cells
//! are the jump points, and the only states.

use std::hash::{Hash, Hasher};

use search_core::kernel::Profile;
use search_core::prelude::*;
use search_core::{CostOf, EdgeCost, EventOf, Observer, Path, PathOf, Report, ReportOf, WithGoal};

use super::stops::Stops;
use super::{Cell, EightWay, FourWay, Heading, Map};

/// A map on which a step costs the same everywhere: [`FourWay`] or [`EightWay`]. This trait is sealed.
pub trait Uniform: Distance<State = Cell, Action = Heading> + sealed::Sealed {}

impl Uniform for FourWay {}
impl Uniform for EightWay {}

pub(super) mod sealed {
    pub trait Sealed {
        const HAS_DIAGONALS: bool;

        fn map(&self) -> &super::Map;
    }
}

/// Answers `search` by jump points. The cost is that of A*, and the path has every cell. The counts and the events
/// are of the jump points, and a route that is past a limit on depth stops the search.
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
    let jumps = Jumps { grid, map: grid.map(), stops: grid.map().stops(), goal };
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

/// Every cell of a route through `points`.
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

/// A cell, with the way in which the best route enters it. Two points are the same if their cells are.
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

struct Jumps<'a, G> {
    grid: &'a G,
    map: &'a Map,
    stops: &'a Stops,
    goal: Cell,
}

impl<G: Uniform> Jumps<'_, G> {
    /// Gives `reach` the goal or the jump point at which a straight run from `cell` ends, unless it ends at a wall.
    #[inline(always)]
    fn run(&self, cell: Cell, heading: Heading, reach: &mut impl FnMut(Cell, Heading)) {
        let steps = self.stops.distance(cell, heading);
        let to_goal = if heading.is_upright() {
            cell.y.abs_diff(self.goal.y)
        } else {
            cell.x.abs_diff(self.goal.x)
        };
        if to_goal < steps && cell.beyond(heading, to_goal) == self.goal {
            reach(self.goal, heading);
        } else if self.map.has_exit(cell.beyond(heading, steps - 1), heading) {
            reach(cell.beyond(heading, steps), heading);
        }
    }

    /// Takes sweeping steps as far as they go, and runs both ways after each.
    #[inline(always)]
    fn sweep(&self, mut cell: Cell, heading: Heading, reach: &mut impl FnMut(Cell, Heading)) {
        use Heading::{Down, DownLeft, DownRight, Left, Right, Up, UpLeft, UpRight};
        // Each pair of headings is a constant in a loop of its own.
        macro_rules! branching {
            ($($heading:pat => $one:ident, $other:ident;)*) => {
                match heading {
                    $($heading => while self.map.has_exit(cell, heading) {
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
        let ways = match heading {
            None if G::HAS_DIAGONALS => u8::MAX,
            None => 0b1111,
            Some(heading) => self.map.forced(cell, heading).into_iter().flatten().fold(
                heading.bit(),
                |ways, (side, diagonal)| {
                    ways | side.bit() | if G::HAS_DIAGONALS { diagonal.bit() } else { 0 }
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
        let mut ways = ways & self.map.exits(cell);
        while let Some(&way) = Heading::ALL.get(ways.trailing_zeros() as usize) {
            ways &= ways - 1;
            if if G::HAS_DIAGONALS { way.is_diagonal() } else { way.is_upright() } {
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

/// Tells an observer of the grid about the jump points.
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
