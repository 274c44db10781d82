//! Compares the search on disk with the search in memory, and checks that damaged and foreign folders are refused.

use std::collections::BTreeMap;
use std::fs;
use std::path::Path;

use search_core::prelude::*;
use search_scale::{Disk, Error};
use tempfile::tempdir;

use crate::graph::TestGraph;

fn contents(folder: &Path) -> BTreeMap<String, Vec<u8>> {
    let file = |entry: fs::DirEntry| {
        (entry.file_name().into_string().unwrap(), fs::read(entry.path()).unwrap())
    };
    folder.read_dir().unwrap().map(Result::unwrap).map(file).collect()
}

fn on_threads<T: Send>(threads: usize, work: impl FnOnce() -> T + Send) -> T {
    rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap().install(work)
}

#[test]
fn layers_and_path_costs_match_bfs_in_memory() {
    for (seed, width) in (0..).zip([3, 8, 9, 16, 20, 40, 65, 256].repeat(3)) {
        let (space, folder) =
            (TestGraph::random(seed, 300, 450, seed % 3 == 0, width), tempdir().unwrap());
        let search = Search::from_starts(&space, [0, 1, 1]);
        let expected = search.clone().census();
        let disk = |name| Disk::new("graph", folder.path().join(name));
        let census = on_threads(1 + seed as usize % 4, || disk("all").census(&search)).unwrap();
        assert_eq!((&census.layers, census.stopped), (&expected.layers, None), "{seed}");
        assert_eq!(census.stats.generated, expected.stats.generated);

        let problem = with_goal(&space, 299);
        let search = Search::from_starts(&problem, [0, 1]);
        let found = disk("path").solve(&search).unwrap().into_result().unwrap();
        assert_eq!(found.map(|path| path.cost()), search.run(Bfs::new()).cost(), "{seed}");
    }
}

/// Storing each depth modulo 3 would wrongly choose state 4 as the parent of state 2.
#[test]
fn a_path_on_a_directed_cycle_is_recovered() {
    let space = TestGraph {
        moves: vec![vec![1], vec![2], vec![3], vec![4], vec![2, 5], vec![]],
        is_reversible: false,
        width: 3,
    };
    let (problem, folder) = (with_goal(&space, 5), tempdir().unwrap());
    let report = Disk::new("", folder.path()).solve(&Search::new(&problem, 0)).unwrap();
    assert_eq!(report.path().unwrap().states(), [0, 1, 2, 3, 4, 5]);

    let (problem, folder) = (
        with_goal(symmetric(&space, |&node| if node == 1 { 0 } else { node }), 0),
        tempdir().unwrap(),
    );
    let report = Disk::new("", folder.path()).solve(&Search::new(&problem, 1));
    assert!(
        matches!(report, Err(Error::InvalidSpace(StopReason::FalseDeclaration(..)))),
        "{report:?}"
    );
}

#[test]
fn a_low_memory_limit_is_obeyed_and_only_the_last_layers_are_kept() {
    let (space, folder) = (TestGraph::random(1, 60_000, 400_000, true, 64), tempdir().unwrap());
    let search = Search::new(&space, 0);
    let census = Disk::new("", folder.path()).census(&search.clone().max_memory(600_000)).unwrap();
    assert!(census.layers == search.clone().census().layers && census.stats.peak_bytes <= 600_000);
    assert_eq!(contents(folder.path()).len(), 2 + 2);
    let refused = Disk::new("", folder.path()).census(&search.max_memory(1000));
    assert!(matches!(refused, Err(Error::TooLittleMemory(_))));
}

#[test]
fn a_run_resumes_after_any_stop_on_any_number_of_threads() {
    for is_reversible in [false, true] {
        let (space, folder) =
            (TestGraph::random(2, 2000, 4000, is_reversible, 4), tempdir().unwrap());
        let (search, disk) = (Search::new(&space, 0), Disk::new("two\nlines", folder.path()));
        let expected = search.clone().census().layers;
        let runs = (1..).map(|run| {
            on_threads(1 + run % 3, || disk.census(&search.clone().max_expansions(40 * run as u64)))
                .unwrap()
        });
        let stops = runs
            .take_while(|census| census.stopped.is_some())
            .inspect(|census| assert!(expected.starts_with(&census.layers)));
        assert!(stops.count() > 5);
        let again = disk.census(&search).unwrap();
        assert_eq!((again.layers, again.stats.expanded), (expected, 0));
    }
}

#[test]
fn damage_to_any_byte_gives_an_error_that_names_the_file() {
    for is_reversible in [false, true] {
        let (space, folder) = (TestGraph::random(3, 40, 90, is_reversible, 2), tempdir().unwrap());
        let (search, disk) = (Search::new(&space, 0), Disk::new("", folder.path()));
        assert_eq!(
            on_threads(2, || disk.census(&search.clone().max_depth(2))).unwrap().layers.len(),
            3
        );
        let intact = contents(folder.path());
        for (name, bytes) in intact.iter().filter(|file| file.0 != "lock") {
            let path = folder.path().join(name);
            for at in 0..bytes.len() {
                let mut altered = bytes.clone();
                altered[at] ^= 0x10;
                for damaged in [&altered, &bytes[..at]] {
                    fs::write(&path, damaged).unwrap();
                    assert_eq!(
                        disk.census(&search),
                        Err(Error::Damaged(path.clone())),
                        "{name}, byte {at}"
                    );
                }
            }
            if name != "checkpoint" {
                fs::write(
                    &path,
                    &intact[if name == "layer-2.0" { "layer-2.1" } else { "layer-2.0" }],
                )
                .unwrap();
                assert_eq!(
                    disk.census(&search),
                    Err(Error::Damaged(path.clone())),
                    "{name}, swapped"
                );
                fs::remove_file(&path).unwrap();
                assert_eq!(
                    disk.census(&search),
                    Err(Error::Damaged(path.clone())),
                    "{name}, missing"
                );
            }
            fs::write(&path, bytes).unwrap();
            assert_eq!(contents(folder.path()), intact);
        }
        assert_eq!(disk.census(&search).unwrap().layers, search.census().layers);
    }
}

#[test]
fn a_foreign_folder_is_refused_and_left_unchanged() {
    let ([space, other], folder) =
        ([4, 5].map(|seed| TestGraph::random(seed, 40, 90, true, 2)), tempdir().unwrap());
    let refusal = |name: &str, space: &TestGraph, start: u32| {
        let before = contents(folder.path());
        let error = Disk::new(name, folder.path()).census(&Search::new(space, start)).unwrap_err();
        assert_eq!(contents(folder.path()), before);
        error
    };
    for name in ["notes.txt", "layer-1.0", "lock"] {
        let path = folder.path().join(name);
        fs::write(&path, "mine").unwrap();
        assert_eq!(refusal("a", &space, 0), Error::ForeignFile(path.clone()));
        fs::remove_file(path).unwrap();
    }
    let _ = Disk::new("a", folder.path()).census(&Search::new(&space, 0).max_depth(1)).unwrap();
    for error in [refusal("b", &space, 0), refusal("a", &other, 0), refusal("a", &space, 1)] {
        assert!(matches!(error, Error::OtherProblem { .. }), "{error}");
    }
    let lock = fs::File::open(folder.path().join("lock")).unwrap();
    lock.lock().unwrap();
    assert_eq!(refusal("a", &space, 0), Error::InUse(folder.path().into()));
    fs::write(folder.path().join("checkpoint"), "statespace checkpoint 3\n").unwrap();
    assert!(matches!(refusal("a", &space, 0), Error::UnknownVersion { .. }));
}

#[test]
fn a_lossy_encoding_is_refused() {
    let (space, folder) = (TestGraph::random(6, 1000, 5000, true, 1), tempdir().unwrap());
    let findings = search_core::checker!(&with_goal(&space, 0), [0]).run().to_string();
    assert!(findings.contains("BadEncoding"), "{findings}");
    assert_eq!(
        Disk::new("", folder.path()).census(&Search::new(&space, 0)),
        Err(Error::BadEncoding)
    );
}

/// The folders in `version-1` were written by runs that stopped at depth 3. Every release must be able to resume them.
#[test]
fn checkpoints_of_version_1_resume() {
    for (name, is_reversible, width) in [("reversible", true, 3), ("directed", false, 20)] {
        let moves = (0..101).map(|node| {
            if is_reversible {
                vec![(node + 1) % 101, (node + 100) % 101, node * 2 % 101, node * 51 % 101]
            } else {
                vec![(node + 1) % 101, node * 3 % 101]
            }
        });
        let (space, folder) =
            (TestGraph { moves: moves.collect(), is_reversible, width }, tempdir().unwrap());
        let saved = Path::new(env!("CARGO_MANIFEST_DIR")).join("scale/version-1").join(name);
        contents(&saved)
            .iter()
            .for_each(|(name, bytes)| fs::write(folder.path().join(name), bytes).unwrap());
        let (search, disk) = (Search::new(&space, 1), Disk::new(name, folder.path()));
        assert_eq!(disk.census(&search), Err(Error::OtherRules(folder.path().into())));
        let disk = disk.assume_same_rules();
        let (census, expected) = (disk.census(&search).unwrap(), search.census().layers);
        assert_eq!(
            (&census.layers, census.stats.expanded),
            (&expected, expected[3..].iter().sum())
        );
    }
}

#[test]
fn a_folder_written_for_other_rules_is_refused_and_left_unchanged() {
    let space = TestGraph { moves: vec![vec![1], vec![0]], is_reversible: true, width: 1 };
    let (search, folder) = (Search::new(&space, 0), tempdir().unwrap());
    let disk = Disk::new("pair", folder.path());
    assert_eq!(disk.clone().rules_version("1").census(&search).unwrap().layers, [1, 1]);
    let before = contents(folder.path());
    for other in [disk.clone(), disk.clone().rules_version("2"), disk.clone().rules_version("")] {
        assert_eq!(other.census(&search), Err(Error::OtherRules(folder.path().into())));
        assert_eq!(contents(folder.path()), before);
    }
    // After one run with `assume_same_rules`, the folder is tied to this build and resumes without that setting.
    assert!(disk.clone().assume_same_rules().census(&search).is_ok());
    assert_eq!(disk.census(&search).unwrap().stats.expanded, 0);
}

#[test]
fn a_foreign_file_named_like_the_temporary_checkpoint_is_not_overwritten() {
    let space = TestGraph { moves: vec![vec![]], is_reversible: false, width: 1 };
    let folder = tempdir().unwrap();
    let own = folder.path().join("checkpoint.part");
    fs::write(&own, "half a download").unwrap();
    let refusal = Disk::new("", folder.path()).census(&Search::new(&space, 0));
    assert_eq!(refusal, Err(Error::ForeignFile(own)));
}

#[test]
fn a_false_claim_of_reversibility_is_refused_before_anything_is_written() {
    let space = TestGraph { moves: vec![vec![1], vec![2], vec![0]], is_reversible: true, width: 1 };
    let folder = tempdir().unwrap();
    let refusal =
        Disk::new("", folder.path()).census(&Search::new(&space, 0).max_depth(9)).unwrap_err();
    assert!(refusal.to_string().contains("no move undoes the move from 0 to 1"), "{refusal}");
    assert!(contents(folder.path()).is_empty());
}
