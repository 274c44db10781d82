//! Tests that the most common mistakes do not compile, and that the error says what to do.

use std::path::PathBuf;
use std::process::Command;

const ROAD: &str = "use search_core::prelude::*;
struct Road;
impl StateSpace for Road {
    type State = u32; type Action = (); type Cost = COST;
    fn successors(&self, _: &u32, _: &mut impl Sink<Self>) {}
}";
const GOAL: &str = "impl Problem for Road { fn is_goal(&self, _: &u32) -> bool { true } }";

/// Returns the path of the newest build of the crate. Cargo has just updated that build, which is
/// in the same folder as this test program.
fn library() -> PathBuf {
    let files = std::env::current_exe().unwrap().parent().unwrap().read_dir().unwrap();
    let builds = files.map(Result::unwrap).filter(|file| {
        let name = file.file_name().into_string().unwrap();
        name.starts_with("libsearch_core-") && name.ends_with(".rlib")
    });
    builds.max_by_key(|file| file.metadata().unwrap().modified().unwrap()).unwrap().path()
}

/// Returns the compiler's errors for a program that runs `engine`. The tests match only this
/// crate's own messages, because the rest of the text depends on the compiler's version.
fn compiler_errors(cost: &str, goal: &str, engine: &str) -> String {
    let program = format!(
        "{}{goal} fn main() {{ let _ = Search::new(&Road, 0).run({engine}); }}",
        ROAD.replace("COST", cost)
    );
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("main.rs"), program).unwrap();
    let library = library();
    let output = Command::new("rustc")
        .args(["main.rs", "--edition=2024", "--emit=metadata"])
        .arg(format!("--extern=search_core={}", library.display()))
        .arg(format!("-Ldependency={}", library.parent().unwrap().display()))
        .current_dir(&folder)
        .output()
        .unwrap();
    assert_eq!(output.status.success(), output.stderr.is_empty());
    String::from_utf8(output.stderr).unwrap()
}

#[test]
fn each_compile_error_says_what_to_do() {
    assert_eq!(compiler_errors("u32", GOAL, "Dijkstra::new()"), "");
    assert_eq!(compiler_errors("Unit", GOAL, "AStar::new().heuristic(|_: &u32| 0)"), "");
    for (cost, goal, engine, advice) in [
        ("u32", GOAL, "Bfs::new()", "use `Dijkstra` or `distances()` to go by cost"),
        ("Unit", "", "Bfs::new()", "`Road` has no goal"),
        ("Unit", GOAL, "AStar::new()", "`Road` has no heuristic"),
        ("Unit", GOAL, "BidirectionalBfs::new()", "`Road` cannot be searched backward"),
        ("Unit", GOAL, "BidirectionalBfs::new()", "`Road` does not list its goals"),
        (
            "Unit",
            GOAL,
            "AStar::new().heuristic(|_: u32| 0)",
            "a closure must take a reference to the state",
        ),
        ("String", GOAL, "Dijkstra::new()", "`String` is not a cost"),
    ] {
        let compiler_errors = compiler_errors(cost, goal, engine);
        assert!(
            compiler_errors.contains(advice),
            "{engine} should say {advice:?}, but says:\n{compiler_errors}"
        );
    }
}

#[test]
fn the_advice_for_a_closure_space_fixes_the_error() {
    const SPACE: &str = "{ let space = Space::new(|&n: &u8| [n / 2]).goal(0); let weighted = Space::weighted(|&n: &u8| [(n, 2_u8)]);";
    for (call, advice, fixed) in [
        (
            "Search::new(&space, 1).dense_census()",
            "call `.ranked(…)` on a `Space`",
            "Search::new(&space.clone().packed(), 1).dense_census()",
        ),
        (
            "Search::new(&weighted, 1).census()",
            "search `unweighted(&space)`",
            "Search::new(&search_core::unweighted(&weighted), 1).census()",
        ),
        (
            "search_core::pattern::Builder::new().build(\"\", &space)",
            "call `.reversible()` on a `Space`",
            "search_core::pattern::Builder::new().build(\"\", space.clone().packed().reversible())",
        ),
        (
            "Search::new(&space, 1).run(IdaStar::new().heuristic(heuristic::Zero).parallel())",
            "without `.in_place()` and `.parallel()`",
            "Search::new(&space, 1).run(IdaStar::new().heuristic(heuristic::Zero))",
        ),
        (
            "search_core::lineup!(&space, wide: 3)",
            "the options of `lineup!` are",
            "search_core::lineup!(&space, width: 3, weight: 2.0)",
        ),
    ] {
        let complain = |call| {
            compiler_errors(
                "Unit",
                GOAL,
                &format!("{SPACE} let _ = (&space, &weighted, {call}); Bfs::new() }}"),
            )
        };
        let said = complain(call);
        assert!(said.contains(advice), "{call} should say {advice:?}, but says:\n{said}");
        assert_eq!(complain(fixed), "");
    }
}
