//! Measures 4 litres with a 3-litre jug and a 5-litre jug. The puzzle is written with closures, and
//! its moves have names.

use search_core::prelude::*;

fn main() {
    let jugs = Space::named(|&(a, b): &(u8, u8)| {
        let (right, left) = (a.min(5 - b), b.min(3 - a));
        let names = ["fill 3", "fill 5", "empty 3", "empty 5", "pour 3 into 5", "pour 5 into 3"];
        names.into_iter().zip([
            (3, b),
            (a, 5),
            (0, b),
            (a, 0),
            (a - right, b + right),
            (a + left, b - left),
        ])
    });
    let report = Search::new(&jugs.goal_where(|jugs| jugs.1 == 4), (0, 0)).run(Bfs::new());
    println!("{}", report.path().expect("4 litres can be measured").actions().join(", "));
    assert_eq!(report.cost(), Some(6));
}
