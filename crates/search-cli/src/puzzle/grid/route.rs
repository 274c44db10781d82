//! A route drawn on its map.

use puzzles::grid::{Cell, Map, Terrain};

/// The most columns and rows of the drawing. A larger map is cropped to the route, and then shrunk.
const ROOM: [usize; 2] = [100, 60];
const MARGIN: usize = 4;

pub fn draw(map: &Map, route: &[Cell]) -> Vec<String> {
    let (size, place) =
        ([map.width(), map.height()], |cell: &Cell| [cell.x, cell.y].map(usize::from));
    let [across, down] = [0, 1].map(|axis| {
        let along = || route.iter().map(|cell| place(cell)[axis]);
        match along().min().zip(along().max()).filter(|_| size[axis] > ROOM[axis]) {
            Some((first, last)) => first.saturating_sub(MARGIN)..size[axis].min(last + MARGIN + 1),
            None => 0..size[axis],
        }
    });
    let scale = across.len().div_ceil(ROOM[0]).max(down.len().div_ceil(ROOM[1]));
    let mark = |x: usize, y: usize| match map
        .terrain(Cell { x: (x + scale / 2) as u16, y: (y + scale / 2) as u16 })
    {
        Terrain::Wall => '#',
        Terrain::Water => '~',
        Terrain::Swamp => ',',
        _ => '.',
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
