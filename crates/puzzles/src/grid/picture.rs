//! Draws a map, and a route on it.

use search_trace::Tone;

use super::{Cell, Map, Terrain};

/// The greatest number of columns and rows in a drawing.
const MAX_SIZE: [usize; 2] = [100, 60];
/// The number of cells that are shown around the route when a map is cropped.
const MARGIN: usize = 4;

impl Map {
    /// Returns the colour of the cell in this column and row on a trace's page.
    #[doc(hidden)]
    pub fn tone(&self, [x, y]: [usize; 2]) -> Tone {
        let cell = Cell { x: x as u16, y: y as u16 };
        match self.terrain(cell) {
            _ if self.cost(cell) > 1 => Tone::Marked,
            Terrain::Wall => Tone::Wall,
            Terrain::Water => Tone::Empty,
            Terrain::Swamp => Tone::Marked,
            _ => Tone::Plain,
        }
    }

    /// Draws the map and a route as lines for a terminal. A large map is cropped to the route, and then scaled down.
    ///
    /// # Panics
    /// May panic if the route is not on this map.
    #[doc(hidden)]
    pub fn drawing(&self, route: &[Cell]) -> Vec<String> {
        let (size, place) =
            ([self.width(), self.height()], |cell: &Cell| [cell.x, cell.y].map(usize::from));
        let [across, down] = [0, 1].map(|axis| {
            let along = || route.iter().map(|cell| place(cell)[axis]);
            match along().min().zip(along().max()).filter(|_| size[axis] > MAX_SIZE[axis]) {
                Some((first, last)) => {
                    first.saturating_sub(MARGIN)..size[axis].min(last + MARGIN + 1)
                }
                None => 0..size[axis],
            }
        });
        let scale = across.len().div_ceil(MAX_SIZE[0]).max(down.len().div_ceil(MAX_SIZE[1]));
        let mark = |x: usize, y: usize| {
            let cell = Cell { x: (x + scale / 2) as u16, y: (y + scale / 2) as u16 };
            match (self.terrain(cell), self.cost(cell)) {
                (_, cost @ 2..) => char::from(b'0' + cost),
                (Terrain::Wall, _) => '#',
                (Terrain::Water, _) => '~',
                (Terrain::Swamp, _) => ',',
                _ => '.',
            }
        };
        let mut rows: Vec<Vec<char>> = down
            .clone()
            .step_by(scale)
            .map(|y| across.clone().step_by(scale).map(|x| mark(x, y)).collect())
            .collect();
        let ends = route.last().zip(Some('E')).into_iter().chain(route.first().zip(Some('S')));
        for (cell, mark) in route.iter().map(|cell| (cell, '*')).chain(ends) {
            let [x, y] = place(cell);
            rows[(y - down.start) / scale][(x - across.start) / scale] = mark;
        }
        let mut lines: Vec<String> = rows.into_iter().map(String::from_iter).collect();
        if scale > 1 || [across.len(), down.len()] != size {
            let cells = if scale > 1 {
                format!(", at {scale}x{scale} cells a character")
            } else {
                String::new()
            };
            lines.push(format!(
                "from {},{} to {},{}{cells}",
                across.start,
                down.start,
                across.end - 1,
                down.end - 1
            ));
        }
        lines
    }
}
