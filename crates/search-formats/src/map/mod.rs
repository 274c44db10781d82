//! Reads grid maps: the maps and scenarios of the Moving AI benchmarks, and mazes drawn in text.
//!
//! ```
//! use search_formats::map::{self, Cell, Marks};
//!
//! let maze = map::read("S.#\n..E".as_bytes(), None, &Default::default(), &Marks::default())?;
//! assert_eq!((maze.width, maze.height), (3, 2));
//! assert_eq!(maze.goals, [Cell { x: 2, y: 1 }]);
//! # Ok::<(), map::Error>(())
//! ```

mod cell;
mod fault;
mod file;
mod marks;
mod maze;
mod moving_ai;
mod nested_list;
mod rows;
mod scenario;
mod spaces;

use std::io::Read;

pub use cell::{Cell, MAX_SIDE, Terrain};
pub use fault::{Error, Fault};
pub use file::{Format, MapFile};
pub use marks::Marks;
pub use scenario::{Scenario, ScenarioRow, scenarios};

use crate::Dialect;
use crate::text::Lines;

/// The header of a Moving AI map must begin within this many lines. Any lines before it are a title.
const TITLE_LINES: usize = 10;

/// Reads a map. If `format` is `None`, a file with a Moving AI header is a Moving AI map, and any other file is a maze.
///
/// # Errors
/// Returns an error if the file is malformed or ambiguous, or if a side is longer than [`MAX_SIDE`].
pub fn read(
    mut bytes: impl Read,
    format: Option<Format>,
    dialect: &Dialect,
    marks: &Marks,
) -> Result<MapFile, Error> {
    marks.require_distinct()?;
    let mut lines: Lines<&mut dyn Read> = Lines::new(&mut bytes, dialect);
    let has_header = lines.sample(|_| false)?.iter().take(TITLE_LINES).any(moving_ai::is_header);
    match format {
        Some(Format::MovingAi) => moving_ai::read(lines, marks, true),
        None if has_header => moving_ai::read(lines, marks, false),
        _ => maze::read(lines, dialect.header, marks, format.is_some()),
    }
}
