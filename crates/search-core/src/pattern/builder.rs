//! Gets a table: from the cache if it is there and sound, and else by building it.

use std::collections::BTreeSet;
use std::num::NonZeroU32;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::{AtomicU8, AtomicUsize, Ordering::Relaxed};
use std::{fmt, io};

use super::{Damage, Numbering, PatternDatabase, costs, file};
use crate::cost::EdgeCost;
use crate::limits::Limits;
use crate::path::canonical;
use crate::replace;
use crate::runtime::clock::Instant;
use crate::runtime::{Meter, Step};
use crate::space::{CostOf, Goals, Predecessors, Ranked, Successors};
use crate::stop::StopReason;

/// Makes [`PatternDatabase`]s, and keeps them in a folder if given one.
///
/// A build takes 2 bits a rank on top of the table, and every thread of the current rayon pool
/// with the `rayon` feature. Any number of processes may share a folder. No trouble with it is an
/// error: it only costs time, and a [`Notice`].
#[derive(Clone, Default)]
#[must_use]
pub struct Builder {
    folder: Option<PathBuf>,
    limits: Limits,
    listener: Option<Listener>,
    series: Option<Arc<Series>>,
}

/// Builds that share their limits: when the first could begin, and the bytes of the tables so far.
struct Series {
    began: Instant,
    bytes: AtomicUsize,
}

type Fill<'a> = dyn Fn(&[AtomicU8], &(dyn Fn() -> bool + Sync)) + 'a;
/// Works out an abstraction's entries, given the ranks that share one.
type Costs<'a, A> = dyn Fn(&A, u64, &mut Meter) -> Step<Vec<u8>> + 'a;
type Listener = Arc<dyn Fn(Notice<'_>) + Send + Sync>;

/// What a [`Builder`] has to tell. It displays as a sentence.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each variant's text names its fields")]
pub enum Notice<'a> {
    /// The table called `name` is about to be built.
    #[non_exhaustive]
    Building { name: &'a str, entries: u64 },
    /// The file at `path` is not trusted, and will be replaced.
    #[non_exhaustive]
    Rejected { path: &'a Path, damage: Damage },
    /// The table could not be saved at `path`.
    #[non_exhaustive]
    NotSaved { path: &'a Path, cause: io::ErrorKind },
}

impl Builder {
    /// A builder with no cache and no limits.
    pub fn new() -> Self {
        Self::default()
    }

    /// Saves tables in `folder`, and looks for them there first.
    pub fn cache_in(self, folder: impl Into<PathBuf>) -> Self {
        Self { folder: Some(folder.into()), ..self }
    }

    /// The same builder, for a table that is not worth saving.
    pub fn without_cache(&self) -> Self {
        Self { folder: None, ..self.clone() }
    }

    /// Holds each build to every limit that is set in `limits`, but for depth.
    pub fn limits(self, limits: Limits) -> Self {
        Self { limits: limits.or(self.limits), ..self }
    }

    /// Has the builds from now on share the limits: one clock, which starts here, and one memory, of which
    /// each finished table keeps its part.
    pub fn in_series(self) -> Self {
        let series = Series { began: Instant::now(), bytes: AtomicUsize::new(0) };
        Self { series: Some(series.into()), ..self }
    }

    /// The bytes in the tables of its [series](Self::in_series).
    pub fn table_bytes(&self) -> usize {
        self.series.as_ref().map_or(0, |series| series.bytes.load(Relaxed))
    }

    /// Gives every [`Notice`] to `listener`.
    pub fn on_notice(self, listener: impl Fn(Notice<'_>) + Send + Sync + 'static) -> Self {
        Self { listener: Some(Arc::new(listener)), ..self }
    }

    /// Whether the cache has a file for the table called `name`, so that getting it will most likely
    /// be quick.
    pub fn has(&self, name: &str) -> bool {
        self.path(name).is_some_and(|path| path.is_file())
    }

    /// The table of `abstraction`. Its `name` should say which puzzle, goal and pattern it is for.
    ///
    /// # Errors
    /// A limit was met, there are 2<sup>32</sup> ranks or more, or the abstraction
    /// failed or broke a contract.
    pub fn build<A>(&self, name: &str, abstraction: A) -> Result<PatternDatabase<A>, StopReason>
    where
        A: Ranked + Predecessors + Goals + Sync,
        CostOf<A>: TryInto<u64>,
    {
        self.build_compressed(name, abstraction, 1)
    }

    /// [`build`](Self::build), where each run of `ranks_per_entry` ranks shares an entry that holds
    /// their least cost. That stays admissible, but not consistent. A cache keeps one table for each
    /// name, so give it a name of its own.
    ///
    /// # Errors
    /// As for [`build`](Self::build).
    pub fn build_compressed<A>(
        &self,
        name: &str,
        abstraction: A,
        ranks_per_entry: u32,
    ) -> Result<PatternDatabase<A>, StopReason>
    where
        A: Ranked + Predecessors + Goals + Sync,
        CostOf<A>: TryInto<u64>,
    {
        self.database(name, abstraction, ranks_per_entry, &costs::by_ranks)
    }

    /// [`build_compressed`](Self::build_compressed), by a search of the [`Numbering`] that `number` makes. The table
    /// and its file are the same.
    ///
    /// # Errors
    /// As for [`build`](Self::build).
    pub fn build_by<A, N: Numbering>(
        &self,
        name: &str,
        abstraction: A,
        ranks_per_entry: u32,
        number: impl Fn(&A) -> N,
    ) -> Result<PatternDatabase<A>, StopReason>
    where
        A: Ranked + Predecessors + Goals,
        CostOf<A>: TryInto<u64>,
    {
        self.database(name, abstraction, ranks_per_entry, &|space, run, meter| {
            costs::by_numbers(&number(space), space.rank_count().div_ceil(run), meter)
        })
    }

    fn database<A>(
        &self,
        name: &str,
        abstraction: A,
        ranks_per_entry: u32,
        costs: &Costs<'_, A>,
    ) -> Result<PatternDatabase<A>, StopReason>
    where
        A: Ranked + Predecessors + Goals,
        CostOf<A>: TryInto<u64>,
    {
        let run = NonZeroU32::new(ranks_per_entry).unwrap_or(NonZeroU32::MIN);
        let (ranks, ranks_per_entry) = (abstraction.rank_count(), run.get().into());
        let entries = ranks.div_ceil(ranks_per_entry);
        if ranks > u32::MAX.into() {
            return Err(StopReason::TooManyStates);
        } else if self.limits_left().memory.is_some_and(|bytes| entries > bytes as u64) {
            return Err(StopReason::MemoryLimit);
        }
        let header = file::header(name, ranks, ranks_per_entry, fingerprint(&abstraction)?);
        let costs = self.get(&header, name, Some(entries as usize), &|_| Ok(()), &|meter| {
            self.tell(Notice::Building { name, entries });
            costs(&abstraction, ranks_per_entry, meter)
        })?;
        Ok(PatternDatabase {
            abstraction: abstraction.into(),
            ranks_per_entry: run,
            costs: costs.into(),
        })
    }

    /// A table of your own kind, with the cache and the limits of the others. Its `name` must say all that decides it.
    ///
    /// `fill` is given entries of 255, and a test that tells it to give up.
    ///
    /// # Errors
    /// A limit was met.
    pub fn build_entries(
        &self,
        name: &str,
        entries: usize,
        fill: &Fill<'_>,
    ) -> Result<Vec<u8>, StopReason> {
        self.get(
            &file::header(name, entries as u64, 1, 0),
            name,
            Some(entries),
            &|_| Ok(()),
            &|meter| {
                self.tell(Notice::Building { name, entries: entries as u64 });
                let mut table = Vec::new();
                meter.refill(&mut table, entries, || AtomicU8::new(u8::MAX))?;
                let clock = meter.share();
                fill(&table, &|| clock.poll().is_err());
                meter.poll().map(|_| table.into_iter().map(AtomicU8::into_inner).collect())
            },
        )
    }

    /// The saved table that has this `header` and passes `check`, or else the one that `build` makes.
    pub(super) fn get(
        &self,
        header: &[u8],
        name: &str,
        length: Option<usize>,
        check: &dyn Fn(&[u8]) -> Result<(), Damage>,
        build: &dyn Fn(&mut Meter) -> Step<Vec<u8>>,
    ) -> Result<Vec<u8>, StopReason> {
        let (path, mut meter) = (self.path(name), Meter::new(self.limits_left()));
        self.folder.as_deref().inspect(|folder| replace::clear_stale(folder));
        let (clock, room) = (meter.share(), meter.headroom());
        let saved = path.as_deref().filter(|path| path.exists()).map(|path| {
            let table = file::read(path, header, length, room, || clock.poll().is_err());
            (path, table.and_then(|table| check(&table).map(|()| table)))
        });
        let table = match saved {
            Some((_, Ok(table))) => table,
            _ => {
                meter.poll().map_err(|halt| meter.reason(halt))?;
                if let Some((path, Err(damage))) = saved {
                    self.tell(Notice::Rejected { path, damage });
                }
                let table = build(&mut meter).map_err(|halt| meter.reason(halt))?;
                if let Some(path) = &path
                    && let Err(error) = file::write(path, header, &table)
                {
                    self.tell(Notice::NotSaved { path, cause: error.kind() });
                }
                table
            }
        };
        self.series.iter().for_each(|series| _ = series.bytes.fetch_add(table.len(), Relaxed));
        Ok(table)
    }

    /// Its limits, less what its [series](Self::in_series) has taken.
    pub fn limits_left(&self) -> Limits {
        let spent = self.series.as_ref().map(|series| series.began.elapsed()).unwrap_or_default();
        Limits {
            time: self.limits.time.map(|time| time.saturating_sub(spent)),
            memory: self.limits.memory.map(|bytes| bytes.saturating_sub(self.table_bytes())),
            ..self.limits.clone()
        }
    }

    fn path(&self, name: &str) -> Option<PathBuf> {
        let words = name.split(|letter: char| !letter.is_ascii_alphanumeric());
        let mut stem = words.filter(|word| !word.is_empty()).collect::<Vec<_>>().join("-");
        stem.truncate(100);
        let file = format!("{stem}-{:08x}.pdb", crc32fast::hash(name.as_bytes()));
        self.folder.as_ref().map(|folder| folder.join(file))
    }

    fn tell(&self, notice: Notice<'_>) {
        self.listener.iter().for_each(|listener| listener(notice.clone()));
    }
}

/// A checksum of the goals and of the moves near them, which shows up most changes to an abstraction
/// whose name has stayed the same. The order in which moves are listed plays no part.
fn fingerprint<A: Ranked + Predecessors + Goals>(space: &A) -> Result<u32, StopReason>
where
    CostOf<A>: TryInto<u64>,
{
    let rank = |state: &A::State| space.rank(&canonical(space, state));
    let goals: BTreeSet<u64> = space.goals().into_iter().map(|goal| rank(&goal)).collect();
    let mut checksum = crc32fast::Hasher::new();
    goals.iter().for_each(|goal| checksum.update(&goal.to_le_bytes()));
    let (mut queue, mut moves) = (Vec::from_iter(goals.into_iter().take(256)), Successors::new());
    for next in 0..256 {
        let Some(&state) = queue.get(next).filter(|&&rank| rank < space.rank_count()) else {
            break;
        };
        let edges = moves.leading_to(space, &space.unrank(state))?;
        let edges =
            edges.map(|(_, from, cost)| [rank(&from), cost.total().try_into().unwrap_or(u64::MAX)]);
        for edge in edges.collect::<BTreeSet<_>>() {
            checksum.update(edge.map(u64::to_le_bytes).as_flattened());
            if queue.len() < 256 && !queue.contains(&edge[0]) {
                queue.push(edge[0]);
            }
        }
    }
    Ok(checksum.finalize())
}

impl fmt::Debug for Builder {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Builder").field("folder", &self.folder).finish_non_exhaustive()
    }
}

impl fmt::Display for Notice<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Building { name, entries } => {
                write!(f, "building a table of {entries} entries for {name}")
            }
            Self::Rejected { path, damage } => {
                write!(f, "{} will be rebuilt: {damage}", path.display())
            }
            Self::NotSaved { path, cause } => write!(f, "cannot save {}: {cause}", path.display()),
        }
    }
}
