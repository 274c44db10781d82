//! Searches a height map from many starts at once. Then runs hundreds of searches on the same map,
//! reusing their memory through a `Workspace`.

use search_core::prelude::*;

fn main() {
    let hill: Vec<Vec<usize>> = (0..20).map(|y| (0..20).map(|x| (x + y) / 3).collect()).collect();
    let hill = &hill;
    let climbs = |&(x, y): &(usize, usize)| {
        let beside = [(x + 1, y), (x, y + 1), (x.wrapping_sub(1), y), (x, y.wrapping_sub(1))];
        beside.into_iter().filter(move |&(a, b)| a < 20 && b < 20 && hill[b][a] <= hill[y][x] + 1)
    };
    let cells = || (0..20).flat_map(|y| (0..20).map(move |x| (x, y)));
    let (map, lowest) = (Space::new(climbs), cells().filter(|&(x, y)| hill[y][x] == 0));
    let ascent = Search::from_starts(&with_goal(&map, (19, 19)), lowest).run(Bfs::new()).cost();
    assert_eq!(ascent, Some(36));

    let mut workspace = Workspace::new();
    for (start, goal) in cells().flat_map(|cell| [((0, 0), cell), (cell, (0, 0))]) {
        let steps =
            Search::new(&with_goal(&map, goal), start).run_in(&mut workspace, Bfs::new()).cost();
        assert_eq!(steps, Some((start.0 + start.1 + goal.0 + goal.1) as u32));
    }
    println!("the best ascent takes {ascent:?} steps");
}
