//! Shortest routes on a grid, such as a map of the Moving AI benchmarks or a maze drawn in text.
//!
//! [`FourWay`], [`EightWay`] and [`Weighted`] turn a [`Map`] into a state space. These spaces have no goal, so one space
//! can serve any number of queries. Add one goal with `with_goal`, or several with [`AnyGoal`].
//!
//! ```
//! use puzzles::grid::{Cell, EightWay, FourWay, Map};
//! use search_core::prelude::*;
//!
//! let map = Map::read("S..\n.#.\n...\n..E".as_bytes())?;
//! let (start, end) = (map.start().unwrap(), map.goal().unwrap());
//! assert_eq!(end, Cell { x: 2, y: 3 });
//!
//! let steps = Search::new(&with_goal(FourWay::new(&map), end), start).run(Bfs::new());
//! assert_eq!(steps.cost(), Some(5));
//! let route = Search::new(&with_goal(EightWay::new(&map), end), start).run(AStar::new());
//! assert_eq!(route.cost(), Some(3 * EightWay::STRAIGHT + EightWay::DIAGONAL));
//! # Ok::<(), puzzles::grid::Error>(())
//! ```

mod goals;
mod heading;
mod jumps;
mod layout;
mod map;
mod moves;
mod picture;
mod regions;
mod stops;
mod weighted;

pub use goals::AnyGoal;
pub use heading::Heading;
pub use jumps::jump_point_search;
pub use map::Map;
pub use moves::{EightWay, FourWay, Uniform};
pub use search_formats::map::{Cell, Error, Fault, Format, MAX_SIDE, Marks, Scenario, Terrain};
pub use weighted::Weighted;
