//! The cache of tables, and the files that the command must leave alone.

use std::fs;
use std::path::Path;

use serde_json::json;

use crate::{command, finish, start};

const TEN_PANCAKES: &str = "solve pancake 9,3,1,8,2,10,7,5,4,6 --heuristic pdb --json";

fn names(folder: &Path) -> Vec<String> {
    let entries = folder.read_dir().unwrap();
    let mut names =
        Vec::from_iter(entries.map(|entry| entry.unwrap().file_name().into_string().unwrap()));
    names.sort();
    names
}

#[test]
fn clearing_the_cache_deletes_tables_and_nothing_else() {
    let folder = tempfile::tempdir().unwrap();
    let run = |arguments| finish(start(arguments, folder.path()));
    assert_eq!(run(TEN_PANCAKES).code, 0);
    let table = folder.path().join(&names(folder.path())[0]);
    fs::copy(&table, folder.path().join("backup.pdb")).unwrap();
    fs::write(folder.path().join("1abc-0123abcd.pdb"), "a protein").unwrap();

    let shown = run("cache --json");
    assert_eq!(shown.field("limit_bytes"), json!([2_000_000_000]));
    assert!(shown.field("bytes")[0].as_u64().unwrap() >= table.metadata().unwrap().len());
    assert_eq!(run("cache clear --json").field("tables"), json!([0]));
    assert_eq!(names(folder.path()), ["1abc-0123abcd.pdb", "backup.pdb"]);
    assert!(run("cache").out.contains("0 B in 0 tables"));
}

#[test]
fn the_cache_obeys_the_size_limit_in_the_environment() {
    let folder = tempfile::tempdir().unwrap();
    let run = |limit| {
        finish(
            command(TEN_PANCAKES, folder.path())
                .env("STATESPACE_CACHE_LIMIT", limit)
                .spawn()
                .unwrap(),
        )
    };
    assert_eq!((run("1MB").field("status"), names(folder.path())), (json!(["solved"]), vec![]));
    let refused = run("plenty");
    assert!(
        refused.code == 2 && refused.errors.contains("STATESPACE_CACHE_LIMIT"),
        "{}",
        refused.errors
    );
}

#[test]
fn a_table_that_builds_quickly_is_not_saved() {
    let folder = tempfile::tempdir().unwrap();
    let solved = finish(start("solve pancake 3,1,2 --heuristic pdb --json", folder.path()));
    assert_eq!((solved.field("answer"), names(folder.path())), (json!([2]), vec![]));
}

#[test]
fn writing_a_page_deletes_nothing_beside_it() {
    let folder = tempfile::tempdir().unwrap();
    let own = ["dump-20240131-120000.db.part", "notes.statespace.part"];
    own.iter().for_each(|name| fs::write(folder.path().join(name), "mine").unwrap());
    let mut trace = command("trace sliding 123450 --html race.html", folder.path());
    assert_eq!(finish(trace.current_dir(&folder).spawn().unwrap()).code, 0);
    assert_eq!(names(folder.path()), [own[0], own[1], "race.html"]);
}

#[test]
fn a_site_is_not_written_over_someones_own_files() {
    for name in ["index.html", "worker.js", "engines.wasm"] {
        let folder = tempfile::tempdir().unwrap();
        fs::write(folder.path().join(name), "mine").unwrap();
        let refused =
            finish(start(&format!("play --site {}", folder.path().display()), folder.path()));
        assert!(refused.code == 2 && refused.errors.contains(name), "{}", refused.errors);
        assert_eq!(names(folder.path()), [name]);
        assert_eq!(fs::read(folder.path().join(name)).unwrap(), b"mine");
    }
}
