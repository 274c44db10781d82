//! Measures how closely every engine obeys each limit, in elapsed time and in resident memory.

use std::time::{Duration, Instant};

use search_core::compare::Lineup;
use search_core::prelude::*;
use search_core::{Cancel, InPlace, lineup};

/// Two infinite trees that never meet. The field is the number of moves from each state.
struct Endless(u64);

impl Endless {
    fn child(state: u64, turn: u64) -> u64 {
        state.wrapping_add(2 * turn).wrapping_mul(0x9E37_79B9_7F4A_7C15).wrapping_add(2)
    }
}

impl StateSpace for Endless {
    type State = u64;
    type Action = ();
    type Cost = Unit;

    fn successors(&self, &state: &u64, out: &mut impl Sink<Self>) {
        (0..self.0).for_each(|turn| out.push((), Self::child(state, turn), Unit));
    }
}

impl Predecessors for Endless {
    fn predecessors(&self, state: &u64, out: &mut impl Sink<Self>) {
        self.successors(state, out);
    }
}

/// A move never changes whether a state is even or odd, and all the starts are even.
impl Problem for Endless {
    fn is_goal(&self, &state: &u64) -> bool {
        state == 1
    }
}

impl Goals for Endless {
    fn goals(&self) -> impl IntoIterator<Item = u64> {
        [1]
    }
}

impl Informed for Endless {
    fn estimate(&self, _: &u64) -> u32 {
        0
    }

    fn is_consistent(&self) -> bool {
        true
    }
}

impl Distance for Endless {
    fn distance(&self, _: &u64, _: &u64) -> u32 {
        0
    }
}

impl InPlace for Endless {
    type Board = u64;
    /// The states before and after the move.
    type Move = [u64; 2];

    fn to_board(&self, &state: &u64) -> u64 {
        state
    }

    fn to_state(&self, &board: &u64) -> u64 {
        board
    }

    fn moves(
        &self,
        &board: &u64,
        _: Option<[u64; 2]>,
    ) -> impl DoubleEndedIterator<Item = ([u64; 2], Unit)> {
        (0..self.0).map(move |turn| ([board, Self::child(board, turn)], Unit))
    }

    fn make(&self, board: &mut u64, [_, to]: [u64; 2]) {
        *board = to;
    }

    fn unmake(&self, board: &mut u64, [from, _]: [u64; 2]) {
        *board = from;
    }
}

fn every_engine(space: &Endless) -> Lineup<'static, Endless> {
    let in_place = IdaStar::new().heuristic(heuristic::Zero).in_place();
    lineup!(space)
        .with_custom("bfs, parallel", |search| search.run(Bfs::new().parallel()))
        .with_custom("idastar in place", move |search| search.run(in_place))
        .with_custom("idastar in place, parallel", move |search| search.run(in_place.parallel()))
}

/// Returns the peak growth of the resident set during `work`. It works only on Linux.
fn growth(work: impl FnOnce()) -> f64 {
    let read = |field: &str| -> Option<f64> {
        let status = std::fs::read_to_string("/proc/self/status").ok()?;
        Some(status.split(field).nth(1)?.split_whitespace().next()?.parse::<f64>().ok()? * 1024.0)
    };
    // This resets the peak.
    let _ = std::fs::write("/proc/self/clear_refs", "5");
    let before = read("VmRSS:");
    work();
    read("VmHWM:").zip(before).map_or(f64::NAN, |(peak, before)| peak - before)
}

fn table(space: &Endless, starts: u64) {
    const MEMORY: usize = 500_000_000;
    const TIME: Duration = Duration::from_secs(1);
    println!(
        "| Engine | Memory, of the limit | Late for the time limit | Late for a cancel |\n|---|--:|--:|--:|"
    );
    for entrant in every_engine(space).entrants() {
        let search = || Search::from_starts(space, (0..starts).map(|start| 2 * start));
        let stop = |search| match entrant.run(search).unwrap().outcome {
            Outcome::Stopped(reason) => reason,
            outcome => panic!("{}: {outcome:?}", entrant.label()),
        };
        let late = |search, reason| {
            let began = Instant::now();
            assert_eq!(stop(search), reason, "{}", entrant.label());
            began.elapsed().saturating_sub(TIME).as_millis()
        };
        let limited = search().max_memory(MEMORY).max_time(3 * TIME);
        let share = 100.0 * growth(|| _ = stop(limited)) / MEMORY as f64;
        let by_clock = late(search().max_time(TIME), StopReason::TimeLimit);
        let flag = Cancel::new();
        let cancelled = search().cancel_on(&flag);
        std::thread::spawn(move || {
            std::thread::sleep(TIME);
            flag.cancel();
        });
        let by_flag = late(cancelled, StopReason::Cancelled);
        println!("| {} | {share:.0}% | {by_clock} ms | {by_flag} ms |", entrant.label());
    }
}

pub fn on_an_endless_space() {
    table(&Endless(3), 1);
}

pub fn with_many_starts_or_successors() {
    println!("Ten million starts:");
    table(&Endless(3), 10_000_000);
    println!("A million successors of each state:");
    table(&Endless(1_000_000), 1);
}
