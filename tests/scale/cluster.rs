//! Tests of clusters. Each member is a thread of this process, and the members connect over the loopback interface.

use std::net::{SocketAddr, TcpListener};
use std::time::Duration;

use search_core::prelude::*;
use search_scale::{Cluster, Error};

use crate::graph::TestGraph;

/// Runs `member` for each rank in parallel. Each member has a pool of `2 + rank` threads.
fn run_cluster<T: Send>(
    count: usize,
    member: impl Fn(Cluster, usize) -> T + Sync,
) -> Vec<std::thread::Result<T>> {
    let listeners: Vec<_> = (0..count).map(|_| TcpListener::bind("127.0.0.1:0").unwrap()).collect();
    let hosts: Vec<SocketAddr> =
        listeners.into_iter().map(|listener| listener.local_addr().unwrap()).collect();
    std::thread::scope(|scope| {
        let start = |rank| {
            let (cluster, member) = (Cluster::new("graph", hosts.clone(), rank), &member);
            let pool = rayon::ThreadPoolBuilder::new().num_threads(2 + rank).build().unwrap();
            scope.spawn(move || pool.install(|| member(cluster, rank)))
        };
        (0..count).map(start).collect::<Vec<_>>().into_iter().map(|member| member.join()).collect()
    })
}

#[test]
fn every_member_gets_the_same_layers_as_a_census_in_memory() {
    for (seed, width) in (0..).zip([3, 8, 9, 30, 100, 4, 4, 4]) {
        let space = TestGraph::random(seed, 30_000, 70_000, seed % 2 == 0, width);
        let (search, members) = (Search::from_starts(&space, [0, 1]), 1 + seed as usize % 3);
        let expected = search.clone().census();
        for census in run_cluster(members, |cluster, _| cluster.census(&search).unwrap()) {
            let census = census.unwrap();
            assert_eq!((&census.layers, census.stopped), (&expected.layers, None), "{seed}");
            assert_eq!(census.stats.generated, expected.stats.generated);
        }
    }
}

#[test]
fn wide_states_and_long_errors_fit_in_the_message_buffers() {
    let space = TestGraph::random(1, 100_000, 100_000, true, 256);
    let search = Search::from_starts(&space, 0..50_000);
    let expected = search.clone().census().layers;
    for census in run_cluster(2, |cluster, _| cluster.census(&search).unwrap()) {
        assert_eq!(census.unwrap().layers, expected);
    }
    for census in run_cluster(2, |cluster, _| cluster.census(&Search::new(&LongError, 0)).unwrap())
    {
        let reason = census.unwrap().stopped.unwrap().to_string();
        assert!(reason.starts_with("could not list a state's moves: ééé"), "{reason}");
    }
}

/// A space that fails with an error message of two megabytes.
struct LongError;

impl StateSpace for LongError {
    type State = u8;
    type Action = ();
    type Cost = Unit;

    fn successors(&self, _: &u8, out: &mut impl Sink<Self>) {
        out.fail("é".repeat(1_000_000));
    }
}

impl Encoded for LongError {
    fn encoded_len(&self) -> usize {
        1
    }

    fn encode(&self, _: &u8, _: &mut [u8]) {}

    fn decode(&self, _: &[u8]) -> u8 {
        0
    }
}

#[test]
fn a_limit_in_one_member_stops_all_members_with_correct_layers() {
    let space = TestGraph::random(1, 300_000, 700_000, false, 4);
    let expected = Search::new(&space, 0).census().layers;
    for reason in [StopReason::ExpansionLimit, StopReason::MemoryLimit] {
        let results = run_cluster(3, |cluster, rank| match (rank, Search::new(&space, 0)) {
            (1, search) if reason == StopReason::MemoryLimit => {
                cluster.census(&search.max_memory(400_000))
            }
            (1, search) => cluster.census(&search.max_expansions(5000)),
            (_, search) => cluster.census(&search),
        });
        for census in results.into_iter().map(|result| result.unwrap().unwrap()) {
            assert!(
                census.stopped == Some(reason.clone()) && expected.starts_with(&census.layers),
                "{census:?}"
            );
        }
    }
}

#[test]
fn all_members_refuse_to_start_if_one_has_a_different_problem() {
    let space = TestGraph::random(1, 100, 300, true, 4);
    for result in
        run_cluster(3, |cluster, rank| cluster.census(&Search::new(&space, u32::from(rank == 1))))
    {
        assert!(matches!(result.unwrap(), Err(Error::Disagreement { subject: "the problem", .. })));
    }
}

#[test]
fn the_error_names_a_member_that_never_connects() {
    let space = TestGraph::random(1, 100, 300, true, 4);
    let results = run_cluster(3, |cluster, rank| {
        (rank != 1)
            .then(|| cluster.timeout(Duration::from_millis(500)).census(&Search::new(&space, 0)))
    });
    for result in results.into_iter().filter_map(Result::unwrap) {
        assert!(
            matches!(
                result,
                Err(Error::Peer { rank: 1 | 2, cause: "did not connect in time", .. })
            ),
            "{result:?}"
        );
    }
}

#[test]
fn a_member_that_panics_ends_the_others_with_an_error() {
    let space = TestGraph::random(1, 300_000, 700_000, true, 4);
    let results = run_cluster(3, |cluster, rank| {
        let calls = std::sync::atomic::AtomicU32::new(0);
        let keep = |_: &u32| {
            rank != 2
                || calls.fetch_add(1, std::sync::atomic::Ordering::Relaxed) < 50_000
                || panic!("on purpose")
        };
        cluster.census(&Search::new(&filtered(&space, keep), 0))
    });
    assert!(
        matches!(results[..], [Ok(Err(Error::Peer { .. })), Ok(Err(Error::Peer { .. })), Err(_)]),
        "{results:?}"
    );
}
