//! One worker thread of a cluster. A hash assigns each state to one worker, and the depth of a layer is its timestamp
//! in the dataflow.
//!
//! A layer is counted only after every worker has reported the size of its share. A worker that has exited sends no
//! report, so a missing worker is never mistaken for an empty share.

use std::cell::RefCell;
use std::collections::HashMap;
use std::convert::identity;
use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};
use std::rc::Rc;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::{Duration, Instant};

use search_core::analysis::Census;
use search_core::{SharedMeter, SpaceError, StopReason};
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

/// The number of states that are expanded between two polls of the network.
const BATCH: usize = 512;
/// The number of words in a full packet. It is a multiple of every key size.
const PACKET_WORDS: usize = 1024;
/// The maximum number of unacknowledged packets from one worker to another. Timely itself does not limit its queues.
const WINDOW: usize = 4;
/// The size of a buffer that holds the longest message, which is a full window of packets and timely's headers.
pub(super) const MESSAGE_BYTES: usize = (WINDOW + 1) * PACKET_WORDS * size_of::<u64>();
/// The longest time that an idle worker sleeps before it checks its limits again.
const IDLE_WAIT: Duration = Duration::from_millis(5);
/// A shard below this size in bytes is sorted within milliseconds, so it needs no separate thread.
const SMALL_SHARD: usize = 1 << 20;

/// The data that the workers of one process share.
pub(super) struct Host<'a> {
    job: &'a Job<'a>,
    meter: SharedMeter,
    health: &'a Health,
    /// The memory that each worker uses, in bytes.
    memory_used: Vec<AtomicUsize>,
    /// The interval between the heartbeats that this process sends.
    heartbeat_interval: Duration,
}

impl<'a> Host<'a> {
    pub fn new(
        job: &'a Job<'a>,
        meter: SharedMeter,
        health: &'a Health,
        threads: usize,
        timeout: Duration,
    ) -> Self {
        let memory_used = (0..threads).map(|_| AtomicUsize::new(0)).collect();
        Self {
            job,
            meter,
            health,
            memory_used,
            heartbeat_interval: (timeout / 8).min(Duration::from_secs(1)),
        }
    }
}

/// A control message from one worker to another.
#[derive(Clone, Serialize, Deserialize)]
enum Control {
    Heartbeat,
    /// The worker with this index has received a packet.
    Acknowledgement(usize),
    /// The sender's counts for the layer at this depth.
    Counts(u64, LayerCounts),
    /// The sender has stopped for this reason, so every worker must stop.
    Stop(StopReason),
}

/// One worker's share of a layer, and the work that it did to generate the layer.
#[derive(Clone, Serialize, Deserialize)]
struct LayerCounts {
    states: u64,
    expanded: u64,
    generated: u64,
}

/// The reason why a worker ends its search early.
enum Interruption {
    /// This worker is stopping, and has not told the other workers yet.
    Stopping(StopReason),
    /// Another worker has stopped.
    Stopped(StopReason),
    /// A connection or a peer has failed.
    Failed,
}

impl From<StopReason> for Interruption {
    fn from(reason: StopReason) -> Self {
        Self::Stopping(reason)
    }
}

/// The index of the receiving worker, and the message.
type Addressed<T> = (u64, T);
/// The index of the sending worker, and the words of the keys that it sends.
type Packet = (u64, Vec<u64>);
type Channel<T> = (Handle<u64, Addressed<T>>, Inbox<T>);
type Inbox<T> = Rc<RefCell<Vec<T>>>;

/// The state of one worker's search.
struct Searcher<'a, const N: usize> {
    host: &'a Host<'a>,
    worker: Worker,
    packets: Channel<Packet>,
    controls: Channel<Control>,
    /// For each worker, the words that are buffered until they fill a packet.
    outgoing: Vec<Vec<u64>>,
    /// For each worker, the number of packets that it has not acknowledged yet.
    unacknowledged: Vec<usize>,
    probe: ProbeHandle<u64>,
    shard: Shard<N>,
    /// For each depth, the counts that have arrived from the workers.
    layer_counts: HashMap<u64, Vec<LayerCounts>>,
    last_heartbeat: Instant,
    layers: Vec<u64>,
    /// The number of states that all workers expanded, in the completed layers.
    expanded: u64,
    /// The number of successors that all workers generated, in the completed layers.
    generated: u64,
}

/// Runs one worker. Returns `Ok(None)` if the cluster failed, and the panic's payload if the space panicked.
pub(super) fn work<const N: usize>(
    host: &Host<'_>,
    builder: TcpBuilder,
) -> std::thread::Result<Option<Census>> {
    // Timely needs a start time. Without it, an idle worker spins instead of sleeping.
    let mut searcher = Searcher::<N>::new(
        host,
        Worker::new(Config::default(), Allocator::Tcp(builder.build()), Some(Instant::now())),
    );
    // Dropping timely's queues during a panic would spread the panic to the threads at their other ends, so catch it
    // first.
    let ended = catch_unwind(AssertUnwindSafe(|| searcher.search()))
        .inspect_err(|_| host.health.fail(None, "has panicked"))?;
    let stopped = match ended {
        Ok(()) => None,
        Err(Interruption::Failed) => return Ok(None),
        Err(Interruption::Stopped(reason)) => Some(reason),
        Err(Interruption::Stopping(reason)) => {
            searcher.broadcast(Control::Stop(shortened(&reason)));
            Some(reason)
        }
    };
    let Searcher { mut worker, packets, controls, layers, expanded, generated, .. } = searcher;
    let mut stats = host.meter.stats();
    stats.expanded = expanded;
    stats.generated = generated;
    drop((packets.0, controls.0));
    while !host.health.has_failed() && worker.step_or_park(Some(IDLE_WAIT)) {
        packets.1.take();
    }
    Ok(Some(Census::new(layers, stopped, stats)))
}

/// Builds the dataflow that delivers each message to the inbox of its worker. The probe reports when all packets of a
/// layer have arrived.
fn dataflow(worker: &mut Worker) -> (Channel<Packet>, Channel<Control>, ProbeHandle<u64>) {
    let (mut packets, mut controls): (Channel<Packet>, Channel<Control>) = Default::default();
    let probe = ProbeHandle::new();
    worker.dataflow(|scope| {
        let (states, messages) = (packets.1.clone(), controls.1.clone());
        // An exchange buffers the data from an input until the timestamp changes, but it sends the data from an
        // operator immediately. The `map(identity)` operators therefore make it send without delay.
        let arrivals = packets.0.to_stream(scope).map(identity).exchange(|(to, _)| *to);
        arrivals
            .inspect(move |(_, packet)| states.borrow_mut().push(packet.clone()))
            .probe_with(&probe);
        let arrivals = controls.0.to_stream(scope).map(identity).exchange(|(to, _)| *to);
        arrivals.inspect(move |(_, message)| messages.borrow_mut().push(message.clone()));
    });
    (packets, controls, probe)
}

impl<'a, const N: usize> Searcher<'a, N> {
    fn new(host: &'a Host<'a>, mut worker: Worker) -> Self {
        let (packets, controls, probe) = dataflow(&mut worker);
        let (shard, last_heartbeat) = (Shard::new(host.job.is_reversible), Instant::now());
        Self {
            host,
            outgoing: vec![Vec::new(); worker.peers()],
            unacknowledged: vec![0; worker.peers()],
            worker,
            packets,
            controls,
            probe,
            shard,
            layer_counts: HashMap::new(),
            last_heartbeat,
            layers: Vec::new(),
            expanded: 0,
            generated: 0,
        }
    }

    fn search(&mut self) -> Result<(), Interruption> {
        let Host { job, meter, .. } = self.host;
        let (mut states, mut successors) = (Vec::new(), Vec::new());
        if self.worker.index() == 0 {
            self.send_to_owners(&job.starts)?;
        }
        for depth in 0.. {
            job.check_depth(depth as usize)?;
            let (expanded, mut generated) = (self.shard.layer.len(), 0);
            for first in (0..expanded).step_by(BATCH) {
                let batch = &self.shard.layer[first..expanded.min(first + BATCH)];
                meter.expand(batch.len() as u64)?;
                states.clear();
                successors.clear();
                batch.iter().for_each(|key| key::append(key, &mut states));
                (job.expand)(&states, &mut successors)?;
                generated += successors.len() / job.stride;
                self.send_to_owners(&successors)?;
                self.step(Duration::ZERO)?;
            }
            (0..self.worker.peers()).try_for_each(|to| self.send_packet(to))?;
            self.packets.0.advance_to(depth + 1);
            while self.probe.less_equal(&depth) {
                self.step(IDLE_WAIT)?;
            }
            let check_memory = memory_check(self.host, &self.worker);
            self.while_sorting(&|shard| shard.advance(&check_memory))?;

            let counts = LayerCounts {
                states: self.shard.layer.len() as u64,
                expanded: expanded as u64,
                generated: generated as u64,
            };
            self.broadcast(Control::Counts(depth, counts));
            while self
                .layer_counts
                .get(&depth)
                .is_none_or(|layer_counts| layer_counts.len() < self.worker.peers())
            {
                self.step(IDLE_WAIT)?;
            }
            let mut size = 0;
            for counts in self.layer_counts.remove(&depth).unwrap_or_default() {
                size += counts.states;
                self.expanded += counts.expanded;
                self.generated += counts.generated;
            }
            if size == 0 {
                break;
            }
            self.layers.push(size);
        }
        Ok(())
    }

    /// Sends each state to its owner.
    fn send_to_owners(&mut self, states: &[u8]) -> Result<(), Interruption> {
        for key in key::from_bytes::<N>(states) {
            let to = key::part(&key, self.outgoing.len());
            self.outgoing[to].extend(key);
            if self.outgoing[to].len() == PACKET_WORDS {
                self.send_packet(to)?;
            }
        }
        Ok(())
    }

    /// Sends the buffered keys to a worker. If the window is full, it first waits for an acknowledgement.
    fn send_packet(&mut self, to: usize) -> Result<(), Interruption> {
        if self.outgoing[to].is_empty() {
            return Ok(());
        }
        while self.unacknowledged[to] == WINDOW {
            self.step(IDLE_WAIT)?;
        }
        let words = std::mem::replace(&mut self.outgoing[to], Vec::with_capacity(PACKET_WORDS));
        self.packets.0.send((to as u64, (self.worker.index() as u64, words)));
        self.packets.0.flush();
        self.unacknowledged[to] += 1;
        Ok(())
    }

    /// Sends a control message to every worker, including this worker.
    fn broadcast(&mut self, message: Control) {
        (0..self.worker.peers() as u64).for_each(|to| self.controls.0.send((to, message.clone())));
        self.controls.0.flush();
    }

    /// Runs `sort` on another thread, while this thread keeps sending heartbeats. Messages that arrive during the sort
    /// wait in the inboxes.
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
            let due = |searcher: &Self| {
                searcher.host.heartbeat_interval.saturating_sub(searcher.last_heartbeat.elapsed())
            };
            while done.recv_timeout(due(self)) == Err(RecvTimeoutError::Timeout) {
                self.send_heartbeat_if_due();
                self.worker.step();
            }
            sorter.join().unwrap_or_else(|panic| resume_unwind(panic))
        });
        self.shard = shard;
        result
    }

    fn send_heartbeat_if_due(&mut self) {
        if self.last_heartbeat.elapsed() >= self.host.heartbeat_interval {
            self.last_heartbeat = Instant::now();
            self.broadcast(Control::Heartbeat);
        }
    }

    /// Runs one step of the dataflow, and handles the messages that have arrived. If there is nothing to do, it sleeps
    /// for at most `max_wait`.
    fn step(&mut self, max_wait: Duration) -> Result<(), Interruption> {
        self.send_heartbeat_if_due();
        self.worker.step_or_park(Some(max_wait));
        for (sender, words) in self.packets.1.take() {
            let keys: &[Key<N>] = words.as_chunks().0;
            let check_memory = memory_check(self.host, &self.worker);
            if self.shard.is_full_for(keys.len()) {
                self.while_sorting(&|shard| shard.receive(keys, &check_memory))?;
            } else {
                self.shard.receive(keys, check_memory)?;
            }
            self.controls.0.send((sender, Control::Acknowledgement(self.worker.index())));
        }
        self.controls.0.flush();
        for message in self.controls.1.take() {
            match message {
                Control::Heartbeat => {}
                Control::Acknowledgement(from) => self.unacknowledged[from] -= 1,
                Control::Counts(depth, counts) => {
                    self.layer_counts.entry(depth).or_default().push(counts)
                }
                Control::Stop(reason) => return Err(Interruption::Stopped(reason)),
            }
        }
        if self.host.health.has_failed() {
            Err(Interruption::Failed)
        } else {
            Ok(self.host.meter.poll()?)
        }
    }
}

/// Returns a function that records this worker's memory use, and checks the total of the process against the memory
/// limit.
fn memory_check<'a>(
    host: &'a Host<'_>,
    worker: &Worker,
) -> impl Fn(usize) -> Result<(), StopReason> + use<'a> {
    let (meter, memory_used, thread): (&'a SharedMeter, _, _) =
        (&host.meter, &host.memory_used, worker.index() % host.memory_used.len());
    move |bytes| {
        memory_used[thread].store(bytes, Relaxed);
        meter.hold(memory_used.iter().map(|bytes| bytes.load(Relaxed)).sum())
    }
}

/// Shortens the error text of a reason so that it fits in a message.
fn shortened(reason: &StopReason) -> StopReason {
    match reason {
        StopReason::Failed(error) if error.to_string().len() > PACKET_WORDS => {
            SpaceError::new(error.to_string().chars().take(PACKET_WORDS).collect::<String>()).into()
        }
        reason => reason.clone(),
    }
}
