#![no_main]

use puzzles::grid::{Map, Marks};

mod dialect;

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    let (format, dialect, text) = dialect::split(input, &["moving-ai", "maze"]);
    let mut marks = Marks::default();
    if dialect.comments.is_some() {
        (marks.walls, marks.free, marks.start) = ("0*".into(), " é".into(), ",".into());
    }
    if let Ok(map) = Map::read_as(text, format, &dialect, &marks) {
        assert!(map.starts().iter().chain(map.goals()).all(|&cell| map.open(cell).is_ok()));
    }
});
