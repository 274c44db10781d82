//! How a map and a route on it are drawn.

use search_trace::Tone;

use super::{Cell, Map, Terrain};

/// The most columns and rows of a drawing.
const ROOM: [usize; 2] = [100, 60];
const MARGIN: usize = 4;

impl Map {
    /// How the cell in this column and row looks on a trace's page.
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

    /// The map with a route on it, for a terminal. A large one is cropped to the route, and then shrunk.
    ///
    /// # Panics
    /// It may, if the route is not on this map.
    #[doc(hidden)]
    pub fn drawing(&self, route: &[Cell]) -> Vec<String> {
        let (size, place) =
            ([self.width(), self.height()], |cell: &Cell| [cell.x, cell.y].map(usize::from));
        let [across, down] = [0, 1].map(|axis| {
            let along = || route.iter().map(|cell| place(cell)[axis]);
            match along().min().zip(along().max()).filter(|_| size[axis] > ROOM[axis]) {
                Some((first, last)) => {
                    first.saturating_sub(MARGIN)..size[axis].min(last + MARGIN + 1)
                }
                None => 0..size[axis],
            }
        });
        let scale = across.len().div_ceil(ROOM[0]).max(down.len().div_ceil(ROOM[1]));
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
