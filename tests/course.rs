//! The loops that the course quotes are the engines' own.

#[test]
fn each_quote_is_in_the_file_that_it_names() {
    let course = std::fs::read_to_string("../docs/course.md").unwrap();
    let mut files = Vec::new();
    for quote in course.split("```rust,ignore\n// ").skip(1) {
        let (file, code) = quote.split_once("```").unwrap().0.split_once('\n').unwrap();
        let source = std::fs::read_to_string(format!("../crates/search-core/src/{file}")).unwrap();
        let indented: String = code.lines().map(|line| format!("        {line}\n")).collect();
        assert!(source.contains(&indented), "{file} no longer has:\n{code}");
        files.push(file.trim_start_matches("engine/"));
    }
    assert_eq!(files, ["bfs.rs", "idastar.rs", "bidirectional_bfs.rs", "dijkstra.rs", "astar.rs"]);
}
