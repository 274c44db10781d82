//! Tests that pattern databases are exact, and that a saved table is validated before it is used.

use std::path::{Path, PathBuf};
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Arc, Mutex};

use proptest::collection::vec;
use proptest::prelude::*;
use search_core::pattern::{Blur, Builder, Cache, Damage, Entries, Notice};
use search_core::prelude::*;
use search_core::{Cancel, Heuristic, Limits, Ranked};

use crate::graph::{Graph, weighted};
use crate::random::{distances, node, seeded};

proptest! {
    #![proptest_config(ProptestConfig { cases: 300, ..seeded() })]

    #[test]
    fn a_table_holds_petgraphs_distances(
        edges in vec((node(), node(), prop_oneof![3 => 0..2_u32, 2 => 0..6_u32, 1 => 100..300_u32]), 0..30),
        goals in vec(node(), 1..3),
        run in 1..4_usize,
    ) {
        let graph = Graph { goals, ..Graph::new(edges, 'a') };
        let exact = distances(&graph);
        let costs: Vec<u8> = ('\0'..='\x7f').map(|node| exact.get(&node).filter(|_| node != '\0').map_or(255, |&cost| cost.min(255) as u8)).collect();
        let least: Vec<u8> = costs.chunks(run).map(|run| *run.iter().min().unwrap()).collect();
        let table = Builder::new().ranks_per_entry(run as u32).build("graph", &graph).unwrap();
        assert_eq!(Vec::from_iter(table.costs()), least);
        let lookup = table.lookup(|&node: &char| node);
        assert_eq!(lookup.estimate(&graph, &'c'), u32::from(least[99 / run]));
        assert_eq!(lookup.is_consistent(&graph), run == 1);
    }
}

/// Gets the table of `edges` through a cache in `folder`. Returns the cost from `a`, and the notices.
fn cached(folder: &Path, edges: &str) -> (u8, Vec<String>) {
    cached_by(Builder::new().cache_in(folder), edges)
}

fn cached_by(builder: Builder, edges: &str) -> (u8, Vec<String>) {
    let heard = Arc::new(Mutex::new(Vec::new()));
    let listener = heard.clone();
    let builder = builder.on_notice(move |notice| {
        listener.lock().unwrap().push(match notice {
            Notice::Building { .. } => "building".into(),
            Notice::Rejected { damage, .. } => damage.to_string(),
            _ => "not saved".into(),
        });
    });
    let cost =
        builder.build("a/../chain: to c", weighted(edges, 'c')).unwrap().costs().nth(97).unwrap();
    (cost, heard.lock().unwrap().clone())
}

fn only_file(folder: &Path) -> PathBuf {
    let files: Vec<_> = folder.read_dir().unwrap().map(|entry| entry.unwrap().path()).collect();
    assert_eq!(files.len(), 1, "{files:?}");
    files[0].clone()
}

#[test]
fn a_corrupted_or_truncated_file_is_reported_and_rebuilt() {
    let folder = tempfile::tempdir().unwrap();
    let get = || cached(folder.path(), "a>b:2 b>c:3");
    assert_eq!([get(), get()], [(5, vec!["building".into()]), (5, vec![])]);
    let file = only_file(folder.path());
    let sound = std::fs::read(&file).unwrap();
    for at in 0..sound.len() {
        let mut altered = sound.clone();
        altered[at] ^= 4;
        for damaged in [altered, sound[..at].to_vec(), [&sound[..], &[0]].concat()] {
            std::fs::write(&file, damaged).unwrap();
            let (cost, notices) = get();
            assert_eq!((cost, notices.len()), (5, 2), "byte {at}");
            assert_eq!(std::fs::read(only_file(folder.path())).unwrap(), sound);
        }
    }
}

#[test]
fn a_table_with_the_same_name_but_different_moves_is_not_used() {
    let folder = tempfile::tempdir().unwrap();
    cached(folder.path(), "a>b:2 b>c:3");
    let notices = vec![Damage::Mismatched.to_string(), "building".into()];
    assert_eq!(cached(folder.path(), "a>b:1 b>c:3"), (4, notices));
}

/// The file is written from the format's documentation, so any change to the format fails this test.
#[test]
fn a_file_of_version_1_opens() {
    let mut costs = [255_u8; 128];
    costs[97..100].copy_from_slice(&[77, 3, 0]);
    let words =
        |words: &[u64]| words.iter().flat_map(|word| word.to_le_bytes()).collect::<Vec<_>>();
    let fingerprint = crc32fast::hash(&words(&[99, 98, 3, 97, 2]));
    let name = b"a/../chain: to c";
    let mut file = [
        b"SSPDB\r\n\x1a\x01\0\0\0",
        &fingerprint.to_le_bytes()[..],
        &words(&[128, 1, 16]),
        name,
        &costs,
    ]
    .concat();
    file.extend(crc32fast::hash(&file).to_le_bytes());
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join(format!("a-chain-to-c-{:08x}.pdb", crc32fast::hash(name)));
    std::fs::write(path, file).unwrap();
    let trusting = Builder::new().cache_in(folder.path()).rules_version("");
    assert_eq!(cached_by(trusting, "a>b:2 b>c:3"), (77, vec![]));
    assert_eq!(cached(folder.path(), "a>b:2 b>c:3").0, 5);
}

#[test]
fn a_cache_that_cannot_be_written_only_costs_time() {
    let file = tempfile::NamedTempFile::new().unwrap();
    let notices = vec!["building".into(), "not saved".into()];
    assert_eq!(cached(&file.path().join("cache"), "a>b:2 b>c:3"), (5, notices));
}

#[test]
fn a_build_obeys_its_limits_and_reports_a_negative_cost() {
    let build = |change: fn(&mut Limits)| {
        let mut limits = Limits::default();
        change(&mut limits);
        Builder::new().limits(limits).build("chain", weighted("a>b b>c", 'c')).unwrap_err()
    };
    assert_eq!(build(|limits| limits.memory = Some(200)), StopReason::MemoryLimit);
    assert_eq!(build(|limits| limits.expansions = Some(2)), StopReason::ExpansionLimit);
    assert_eq!(build(|limits| limits.cancel.insert(Cancel::new()).cancel()), StopReason::Cancelled);
    let negative = Builder::new().build("negative", Graph::new([('a', 'b', -1_i32)], 'b'));
    assert_eq!(negative.unwrap_err(), StopReason::InvalidCost);
}

#[test]
fn only_abandoned_temporary_table_files_are_removed() {
    let folder = tempfile::tempdir().unwrap();
    cached(folder.path(), "a>c:2");
    let half = &std::fs::read(only_file(folder.path())).unwrap()[..150];
    let names = ["a.statespace.part", "live.statespace.part", "table.part", "own.statespace.part"];
    let paths = names.map(|name| folder.path().join(name));
    paths.iter().for_each(|path| std::fs::write(path, half).unwrap());
    std::fs::write(&paths[3], "a user's own file").unwrap();
    let live = std::fs::File::open(&paths[1]).unwrap();
    live.lock().unwrap();
    cached(folder.path(), "a>c:1");
    assert_eq!(paths.map(|path| path.exists()), [false, true, true, true]);
}

#[test]
fn a_file_that_is_not_a_table_is_not_overwritten() {
    let folder = tempfile::tempdir().unwrap();
    cached(folder.path(), "a>c:2");
    std::fs::write(only_file(folder.path()), "a user's own file").unwrap();
    assert_eq!(cached(folder.path(), "a>c:2").0, 2);
    assert_eq!(std::fs::read(only_file(folder.path())).unwrap(), b"a user's own file");
}

/// Returns a line of `length` states with the goal at 0. With `has_shortcut`, the last state also
/// has a move to the goal. That move is too far from the middle of the line to be in any sample.
fn line(
    length: u32,
    has_shortcut: bool,
) -> impl Ranked<State = u32, Cost = Unit> + Goals + Predecessors + Sync {
    let (middle, last) = (length / 2, length - 1);
    let moves = move |&n: &u32| {
        let shortcut = (has_shortcut && n == last).then_some(middle);
        [n.checked_sub(1), (n < last).then_some(n + 1), shortcut].into_iter().flatten()
    };
    let back = move |&n: &u32| {
        let shortcut = (has_shortcut && n == middle).then_some(last);
        [n.checked_sub(1), (n < last).then_some(n + 1), shortcut].into_iter().flatten()
    };
    Space::new(moves)
        .ranked(length.into(), |&n| n.into(), |rank| rank as u32)
        .predecessors(back)
        .goal(0)
}

#[test]
fn a_blurred_table_is_rebuilt_after_a_change_that_is_far_from_the_start() {
    let folder = tempfile::tempdir().unwrap();
    let builder = Builder::new().cache_in(folder.path());
    let estimates = [false, true].map(|has_shortcut| {
        let space = line(2000, has_shortcut);
        let table = builder.build_blurred("line", Blur::new(&space, |&n| n), [0]).unwrap();
        table.estimate(&space, &1999)
    });
    assert_eq!(estimates, [1999, 1001]);
}

#[test]
fn a_large_table_is_tied_to_its_inputs_and_its_version() {
    let folder = tempfile::tempdir().unwrap();
    let builder = Builder::new().cache_in(folder.path());
    let first_entry = |builder: Builder, value: u8| {
        builder
            .build("own", Entries::new(600_000, &|entries, _| entries[0].store(value, Relaxed)))
            .unwrap()[0]
    };
    assert_eq!(first_entry(builder.clone().depending_on("one file"), 1), 1);
    assert_eq!(first_entry(builder.clone().depending_on("one file"), 2), 1);
    assert_eq!(first_entry(builder.clone().depending_on("another"), 3), 3);
    assert_eq!(first_entry(builder.clone().rules_version("1"), 4), 4);
    assert_eq!(first_entry(builder.clone().rules_version("1"), 5), 4);
    assert_eq!(first_entry(builder.rules_version("2"), 6), 6);
}

#[test]
fn a_full_cache_evicts_the_table_that_was_least_recently_used() {
    let folder = tempfile::tempdir().unwrap();
    let cache = Cache::new(folder.path()).max_bytes(2500);
    let builder = Builder::new().cache(cache.clone());
    for name in ["a", "b", "a", "c"] {
        builder.build(name, Entries::new(1000, &|_, _| {})).unwrap();
        // File times are coarse on some systems.
        std::thread::sleep(std::time::Duration::from_millis(20));
    }
    assert_eq!(["a", "b", "c"].map(|name| builder.has(name)), [true, false, true]);
    assert_eq!((cache.clear().unwrap().tables, cache.usage().bytes), (2, 0));
}

#[test]
fn tables_in_a_series_share_the_memory_limit() {
    let mut limits = Limits::default();
    limits.memory = Some(100_000);
    let (alone, graph) = (Builder::new().limits(limits), weighted("a>c:1", 'c'));
    let series = alone.clone().in_series();
    let stop = |builder: &Builder| (0..1000).find_map(|_| builder.build("chain", &graph).err());
    assert_eq!((stop(&alone), stop(&series)), (None, Some(StopReason::MemoryLimit)));
    assert!((50_000..=100_000).contains(&series.table_bytes()), "{}", series.table_bytes());
}
