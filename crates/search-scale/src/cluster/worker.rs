//! One timely worker. It owns the states whose hash falls to it, and a layer's depth is a timestamp.
//!
//! A layer counts only when every worker has said how much of it that worker has. A worker that has
//! left sends no such word, so its absence is never taken for an empty share.

use std::cell::RefCell;
use std::collections::HashMap;
use std::convert::identity;
use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};
use std::rc::Rc;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::{Duration, Instant};

use search_core::analysis::Census;
use search_core::{SpaceError, StopReason};
use serde::{Deserialize, Serialize};
use timely::communication::Allocator;
use timely::communication::allocator::zero_copy::allocator::TcpBuilder;
use timely::dataflow::ProbeHandle;
use timely::dataflow::operators::vec::Map;
use timely::dataflow::operators::vec::input::Handle;
use timely::dataflow::operators::{Exchange, Inspect, Probe};
use timely::worker::{Config, Worker};

use super::link::Health;
use super::shard::Shard;
use crate::job::Job;
use crate::key::{self, Key};
use search_core::SharedMeter;

/// The states that are expanded between two looks at the network.
const BATCH: usize = 512;
/// The words in a full parcel: a whole number of keys of any width.
const PARCEL: usize = 1024;
/// The parcels that may be under way from one worker to another. Timely would queue any number.
const WINDOW: usize = 4;
/// Holds the longest message: a window of parcels, with room for what timely wraps them in.
pub(super) const MESSAGE_BYTES: usize = (WINDOW + 1) * PARCEL * size_of::<u64>();
const NAP: Duration = Duration::from_millis(5);
/// A shard of fewer bytes is sorted within milliseconds.
const SMALL_SHARD: usize = 1 << 20;

/// What the workers of one process share.
pub(super) struct Host<'a> {
    job: &'a Job<'a>,
    meter: SharedMeter,
    health: &'a Health,
    /// The bytes that each holds.
    held: Vec<AtomicUsize>,
    /// How often peers must hear from this process.
    pulse: Duration,
}

impl<'a> Host<'a> {
    pub fn new(
        job: &'a Job<'a>,
        meter: SharedMeter,
        health: &'a Health,
        threads: usize,
        timeout: Duration,
    ) -> Self {
        let held = (0..threads).map(|_| AtomicUsize::new(0)).collect();
        Self { job, meter, health, held, pulse: (timeout / 8).min(Duration::from_secs(1)) }
    }
}

/// What a worker tells another.
#[derive(Clone, Serialize, Deserialize)]
enum Note {
    Alive,
    /// The worker that has taken in one of its parcels.
    Receipt(usize),
    /// A depth, and this worker's states there, expansions and successors.
    Tally(u64, [u64; 3]),
    Stop(StopReason),
}

enum Interruption {
    /// By this worker, which has yet to tell the others.
    Stopping(StopReason),
    Stopped(StopReason),
    Failed,
}

impl From<StopReason> for Interruption {
    fn from(reason: StopReason) -> Self {
        Self::Stopping(reason)
    }
}

/// A message, after the worker that it is for.
type Addressed<T> = (u64, T);
/// The worker that sent some keys, and their words.
type Parcel = (u64, Vec<u64>);
type Channel<T> = (Handle<u64, Addressed<T>>, Inbox<T>);
type Inbox<T> = Rc<RefCell<Vec<T>>>;

struct Hand<'a, const N: usize> {
    host: &'a Host<'a>,
    worker: Worker,
    parcels: Channel<Parcel>,
    notes: Channel<Note>,
    /// For each worker, the words that wait for a full parcel, and the parcels without a receipt.
    outgoing: Vec<Vec<u64>>,
    under_way: Vec<usize>,
    probe: ProbeHandle<u64>,
    shard: Shard<N>,
    tallies: HashMap<u64, Vec<[u64; 3]>>,
    last_pulse: Instant,
    layers: Vec<u64>,
    /// The expansions and successors of all workers.
    work: [u64; 2],
}

/// Returns `None` if the cluster failed, and the panic if the space panicked.
pub(super) fn work<const N: usize>(
    host: &Host<'_>,
    builder: TcpBuilder,
) -> std::thread::Result<Option<Census>> {
    // Without a clock, a worker spins where it should sleep.
    let mut hand = Hand::<N>::new(
        host,
        Worker::new(Config::default(), Allocator::Tcp(builder.build()), Some(Instant::now())),
    );
    // Timely's queues must not be dropped during a panic, which would spread it to their other ends.
    let ended = catch_unwind(AssertUnwindSafe(|| hand.search()))
        .inspect_err(|_| host.health.fail(None, "has panicked"))?;
    let stopped = match ended {
        Ok(()) => None,
        Err(Interruption::Failed) => return Ok(None),
        Err(Interruption::Stopped(reason)) => Some(reason),
        Err(Interruption::Stopping(reason)) => {
            hand.tell(Note::Stop(abridged(&reason)));
            Some(reason)
        }
    };
    let Hand { mut worker, parcels, notes, layers, work, .. } = hand;
    let mut stats = host.meter.stats();
    [stats.expanded, stats.generated] = work;
    drop((parcels.0, notes.0));
    while !host.health.has_failed() && worker.step_or_park(Some(NAP)) {
        parcels.1.take();
    }
    Ok(Some(Census::new(layers, stopped, stats)))
}

/// Carries each message to its worker's inbox. The probe tells when a layer's parcels have all come.
fn dataflow(worker: &mut Worker) -> (Channel<Parcel>, Channel<Note>, ProbeHandle<u64>) {
    let (mut parcels, mut notes): (Channel<Parcel>, Channel<Note>) = Default::default();
    let probe = ProbeHandle::new();
    worker.dataflow(|scope| {
        let (states, news) = (parcels.1.clone(), notes.1.clone());
        // An exchange holds back what an input gives it until the timestamp changes. It sends what
        // an operator gives it at once, hence each `map`.
        let arrivals = parcels.0.to_stream(scope).map(identity).exchange(|(to, _)| *to);
        arrivals
            .inspect(move |(_, parcel)| states.borrow_mut().push(parcel.clone()))
            .probe_with(&probe);
        let arrivals = notes.0.to_stream(scope).map(identity).exchange(|(to, _)| *to);
        arrivals.inspect(move |(_, note)| news.borrow_mut().push(note.clone()));
    });
    (parcels, notes, probe)
}

impl<'a, const N: usize> Hand<'a, N> {
    fn new(host: &'a Host<'a>, mut worker: Worker) -> Self {
        let (parcels, notes, probe) = dataflow(&mut worker);
        let (shard, last_pulse) = (Shard::new(host.job.is_reversible), Instant::now());
        Self {
            host,
            outgoing: vec![Vec::new(); worker.peers()],
            under_way: vec![0; worker.peers()],
            worker,
            parcels,
            notes,
            probe,
            shard,
            tallies: HashMap::new(),
            last_pulse,
            layers: Vec::new(),
            work: [0; 2],
        }
    }

    fn search(&mut self) -> Result<(), Interruption> {
        let Host { job, meter, .. } = self.host;
        let (mut states, mut successors) = (Vec::new(), Vec::new());
        if self.worker.index() == 0 {
            self.deal(&job.starts)?;
        }
        for depth in 0.. {
            job.allows(depth as usize)?;
            let (expanded, mut generated) = (self.shard.layer.len(), 0);
            for first in (0..expanded).step_by(BATCH) {
                let batch = &self.shard.layer[first..expanded.min(first + BATCH)];
                meter.expand(batch.len() as u64)?;
                states.clear();
                successors.clear();
                batch.iter().for_each(|key| key::append(key, &mut states));
                (job.expand)(&states, &mut successors)?;
                generated += successors.len() / job.stride;
                self.deal(&successors)?;
                self.step(Duration::ZERO)?;
            }
            (0..self.worker.peers()).try_for_each(|to| self.post(to))?;
            self.parcels.0.advance_to(depth + 1);
            while self.probe.less_equal(&depth) {
                self.step(NAP)?;
            }
            let allow = allowance(self.host, &self.worker);
            self.while_sorting(&|shard| shard.advance(&allow))?;

            self.tell(Note::Tally(
                depth,
                [self.shard.layer.len(), expanded, generated].map(|count| count as u64),
            ));
            while self.tallies.get(&depth).is_none_or(|tallies| tallies.len() < self.worker.peers())
            {
                self.step(NAP)?;
            }
            let tallies = self.tallies.remove(&depth).unwrap_or_default();
            let [size, expanded, generated] =
                [0, 1, 2].map(|figure| tallies.iter().map(|tally| tally[figure]).sum::<u64>());
            self.work = [self.work[0] + expanded, self.work[1] + generated];
            if size == 0 {
                break;
            }
            self.layers.push(size);
        }
        Ok(())
    }

    /// Sends each state to its owner.
    fn deal(&mut self, states: &[u8]) -> Result<(), Interruption> {
        for key in key::from_bytes::<N>(states) {
            let to = key::part(&key, self.outgoing.len());
            self.outgoing[to].extend(key);
            if self.outgoing[to].len() == PARCEL {
                self.post(to)?;
            }
        }
        Ok(())
    }

    /// Sends a worker what waits for it, once the window allows.
    fn post(&mut self, to: usize) -> Result<(), Interruption> {
        if self.outgoing[to].is_empty() {
            return Ok(());
        }
        while self.under_way[to] == WINDOW {
            self.step(NAP)?;
        }
        let words = std::mem::replace(&mut self.outgoing[to], Vec::with_capacity(PARCEL));
        self.parcels.0.send((to as u64, (self.worker.index() as u64, words)));
        self.parcels.0.flush();
        self.under_way[to] += 1;
        Ok(())
    }

    /// Tells every worker.
    fn tell(&mut self, note: Note) {
        (0..self.worker.peers() as u64).for_each(|to| self.notes.0.send((to, note.clone())));
        self.notes.0.flush();
    }

    /// Does `sort` on another thread, while this one tells the peers that it lives. What arrives
    /// meanwhile waits in the inboxes.
    fn while_sorting(
        &mut self,
        sort: &(dyn Fn(&mut Shard<N>) -> Result<(), StopReason> + Sync),
    ) -> Result<(), StopReason> {
        if self.shard.bytes() < SMALL_SHARD {
            return sort(&mut self.shard);
        }
        let mut shard = std::mem::replace(&mut self.shard, Shard::new(false));
        let (sorting, done) = mpsc::channel::<()>();
        let result = std::thread::scope(|scope| {
            let sorter = scope.spawn(|| {
                let _sorting = sorting;
                sort(&mut shard)
            });
            let due = |hand: &Self| hand.host.pulse.saturating_sub(hand.last_pulse.elapsed());
            while done.recv_timeout(due(self)) == Err(RecvTimeoutError::Timeout) {
                self.pulse();
                self.worker.step();
            }
            sorter.join().unwrap_or_else(|panic| resume_unwind(panic))
        });
        self.shard = shard;
        result
    }

    fn pulse(&mut self) {
        if self.last_pulse.elapsed() >= self.host.pulse {
            self.last_pulse = Instant::now();
            self.tell(Note::Alive);
        }
    }

    /// Lets timely work, waiting up to `nap` for something to do, and takes in what has come.
    fn step(&mut self, nap: Duration) -> Result<(), Interruption> {
        self.pulse();
        self.worker.step_or_park(Some(nap));
        for (sender, words) in self.parcels.1.take() {
            let keys: &[Key<N>] = words.as_chunks().0;
            let allow = allowance(self.host, &self.worker);
            if self.shard.is_full_for(keys.len()) {
                self.while_sorting(&|shard| shard.receive(keys, &allow))?;
            } else {
                self.shard.receive(keys, allow)?;
            }
            self.notes.0.send((sender, Note::Receipt(self.worker.index())));
        }
        self.notes.0.flush();
        for note in self.notes.1.take() {
            match note {
                Note::Alive => {}
                Note::Receipt(from) => self.under_way[from] -= 1,
                Note::Tally(depth, tally) => self.tallies.entry(depth).or_default().push(tally),
                Note::Stop(reason) => return Err(Interruption::Stopped(reason)),
            }
        }
        if self.host.health.has_failed() {
            Err(Interruption::Failed)
        } else {
            Ok(self.host.meter.poll()?)
        }
    }
}

/// Whether a worker may hold so many bytes, beside what the others in its process do.
fn allowance<'a>(
    host: &'a Host<'_>,
    worker: &Worker,
) -> impl Fn(usize) -> Result<(), StopReason> + use<'a> {
    let (meter, held, thread): (&'a SharedMeter, _, _) =
        (&host.meter, &host.held, worker.index() % host.held.len());
    move |bytes| {
        held[thread].store(bytes, Relaxed);
        meter.hold(held.iter().map(|bytes| bytes.load(Relaxed)).sum())
    }
}

/// A reason that is sure to fit in a message.
fn abridged(reason: &StopReason) -> StopReason {
    match reason {
        StopReason::Failed(error) if error.to_string().len() > PARCEL => {
            SpaceError::new(error.to_string().chars().take(PARCEL).collect::<String>()).into()
        }
        reason => reason.clone(),
    }
}
