//! The commonest mistakes do not compile, and the error says what to do.

use std::path::PathBuf;
use std::process::Command;

const ROAD: &str = "use search_core::prelude::*;
struct Road;
impl StateSpace for Road {
    type State = u32; type Action = (); type Cost = COST;
    fn successors(&self, _: &u32, _: &mut impl Sink<Self>) {}
}";
const GOAL: &str = "impl Problem for Road { fn is_goal(&self, _: &u32) -> bool { true } }";

/// The newest build of the crate. Cargo has just brought one up to date, beside this program.
fn library() -> PathBuf {
    let files = std::env::current_exe().unwrap().parent().unwrap().read_dir().unwrap();
    let builds = files.map(Result::unwrap).filter(|file| {
        let name = file.file_name().into_string().unwrap();
        name.starts_with("libsearch_core-") && name.ends_with(".rlib")
    });
    builds.max_by_key(|file| file.metadata().unwrap().modified().unwrap()).unwrap().path()
}

/// What the compiler says about running `engine`. Only our own words are matched, since the rest
/// changes with the compiler.
fn complaint(cost: &str, goal: &str, engine: &str) -> String {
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
fn each_misuse_is_explained() {
    assert_eq!(complaint("u32", GOAL, "Dijkstra::new()"), "");
    for (cost, goal, engine, advice) in [
        ("u32", GOAL, "Bfs::new()", "use `Dijkstra` or `distances()` to go by cost"),
        ("Unit", "", "Bfs::new()", "`Road` has no goal"),
        ("Unit", GOAL, "AStar::new()", "`Road` has no heuristic"),
        ("Unit", GOAL, "BidirectionalBfs::new()", "`Road` cannot be searched backward"),
        ("Unit", GOAL, "BidirectionalBfs::new()", "`Road` does not list its goals"),
        (
            "Unit",
            GOAL,
            "AStar::new().heuristic(|_: &u32| 0)",
            "wrap a closure in `heuristic::from_fn",
        ),
        ("String", GOAL, "Dijkstra::new()", "`String` is not a cost"),
    ] {
        let complaint = complaint(cost, goal, engine);
        assert!(
            complaint.contains(advice),
            "{engine} should say {advice:?}, but says:\n{complaint}"
        );
    }
}

#[test]
fn what_a_closure_space_lacks_can_be_added() {
    const SPACE: &str = "{ let space = Space::new(|&n: &u8| [n / 2]).goal(0); let dear = Space::weighted(|&n: &u8| [(n, 2_u8)]);";
    for (call, advice, mended) in [
        (
            "Search::new(&space, 1).dense_census()",
            "call `.ranked(…)` on a `Space`",
            "Search::new(&space.clone().packed(), 1).dense_census()",
        ),
        (
            "Search::new(&dear, 1).census()",
            "search `unweighted(&space)`",
            "Search::new(&search_core::unweighted(&dear), 1).census()",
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
            complaint(
                "Unit",
                GOAL,
                &format!("{SPACE} let _ = (&space, &dear, {call}); Bfs::new() }}"),
            )
        };
        let said = complain(call);
        assert!(said.contains(advice), "{call} should say {advice:?}, but says:\n{said}");
        assert_eq!(complain(mended), "");
    }
}
