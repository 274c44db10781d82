//! Loads a table from the cache, or builds it if the cache has no valid copy.

use std::collections::BTreeSet;
use std::num::NonZeroU32;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::{fmt, io};

use super::{Cache, Damage, PatternDatabase, TableSource, file};
use crate::cost::EdgeCost;
use crate::declarations::check_declarations;
use crate::limits::Limits;
use crate::path::canonical;
use crate::runtime::clock::Instant;
use crate::runtime::{Meter, Step};
use crate::space::{CostOf, Goals, Predecessors, Ranked, Successors};
use crate::stamp::rules_stamp;
use crate::stop::StopReason;

/// The number of states near the goals that go into a fingerprint. It is part of the file format.
const SAMPLE: usize = 256;
/// A saved table with up to this many ranks is verified by building it again, which takes a fraction of a second.
const MAX_VERIFIED: u64 = 500_000;

/// Builds [`PatternDatabase`]s, and can cache them in a folder.
///
/// Building needs 2 bits for each rank, in addition to the table. With the `rayon` feature, it uses every thread of the
/// current pool. Any number of processes may share a cache folder. A problem with the folder is never an error. The
/// builder reports a [`Notice`] and builds the table again.
#[derive(Clone, Default)]
#[must_use]
pub struct Builder {
    cache: Option<Cache>,
    rules_version: Option<String>,
    /// A checksum of the data that the rules depend on.
    inputs: u32,
    ranks_per_entry: Option<NonZeroU32>,
    limits: Limits,
    listener: Option<Listener>,
    series: Option<Arc<Series>>,
}

/// The resources that a series of builds has used: the time at which the series began, and the bytes of its finished
/// tables.
struct Series {
    began: Instant,
    bytes: AtomicUsize,
}

/// Says how to build one table, and how to recognise a saved copy of it.
pub(super) struct Recipe<'a> {
    pub name: &'a str,
    /// The number of entries, if that is known before the table is built.
    pub entries: Option<u64>,
    pub header: &'a dyn Fn(&mut Meter) -> Step<Vec<u8>>,
    /// Returns whether a saved table is right for the current rules.
    pub verify: &'a dyn Fn(&[u8], &mut Meter) -> Step<bool>,
    pub build: &'a dyn Fn(&mut Meter) -> Step<Vec<u8>>,
}

/// Computes an abstraction's entries, given the number of ranks that share an entry.
pub(super) type Costs<'a, A> = dyn Fn(&A, u64, &mut Meter) -> Step<Vec<u8>> + 'a;
type Listener = Arc<dyn Fn(Notice<'_>) + Send + Sync>;

/// A message from a [`Builder`]. It displays as a sentence.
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
    /// Creates a builder with no cache and no limits.
    pub fn new() -> Self {
        Self::default()
    }

    /// Saves tables in `folder`, and looks for them there first.
    ///
    /// The rules may have changed since a table was saved. So a blurred or small table is verified in full when it is
    /// loaded, and a large table is used only by the build of the program that saved it. To skip both precautions, give
    /// the rules a [version](Self::rules_version).
    pub fn cache_in(self, folder: impl Into<PathBuf>) -> Self {
        self.cache(Cache::new(folder))
    }

    /// The same as [`cache_in`](Self::cache_in), for a cache that has limits.
    pub fn cache(self, cache: Cache) -> Self {
        Self { cache: Some(cache), ..self }
    }

    /// Promises that a table's name and this `version` together identify its moves, costs and goals. Any build of the
    /// program then uses a saved table without verifying it. Change the version whenever you change the rules.
    ///
    /// Pass an empty version if the name alone is enough, for example because it includes a checksum of the rules.
    pub fn rules_version(self, version: impl Into<String>) -> Self {
        Self { rules_version: Some(version.into()), ..self }
    }

    /// States that the rules depend on `data`, such as a file that the program reads. A table that was saved with other
    /// data is built again. This has no effect if the rules have a [version](Self::rules_version).
    pub fn depending_on(self, data: impl AsRef<[u8]>) -> Self {
        let mut checksum = crc32fast::Hasher::new_with_initial(self.inputs);
        checksum.update(data.as_ref());
        Self { inputs: checksum.finalize(), ..self }
    }

    /// Returns a copy of this builder that does not save its tables.
    pub fn without_cache(&self) -> Self {
        Self { cache: None, ..self.clone() }
    }

    /// Applies every limit that is set in `limits` to each build, except the depth limit.
    pub fn limits(self, limits: Limits) -> Self {
        Self { limits: limits.or(self.limits), ..self }
    }

    /// Makes all later builds share the limits. The time is counted from this call, and each finished table counts
    /// towards the memory limit of the next.
    pub fn in_series(self) -> Self {
        let series = Series { began: Instant::now(), bytes: AtomicUsize::new(0) };
        Self { series: Some(series.into()), ..self }
    }

    /// Returns the number of bytes in the finished tables of its [series](Self::in_series).
    pub fn table_bytes(&self) -> usize {
        self.series.as_ref().map_or(0, |series| series.bytes.load(Relaxed))
    }

    /// Gives every [`Notice`] to `listener`.
    pub fn on_notice(self, listener: impl Fn(Notice<'_>) + Send + Sync + 'static) -> Self {
        Self { listener: Some(Arc::new(listener)), ..self }
    }

    /// Returns whether the cache has a file for the table called `name`. If so, loading the table will probably be
    /// fast.
    pub fn has(&self, name: &str) -> bool {
        self.cache.as_ref().is_some_and(|cache| cache.path(name).is_file())
    }

    /// Makes each run of `ranks` consecutive ranks share one entry, which holds their least cost. The table is then smaller.
    /// It stays admissible, but is not consistent.
    pub fn ranks_per_entry(self, ranks: u32) -> Self {
        Self { ranks_per_entry: NonZeroU32::new(ranks), ..self }
    }

    /// Builds a table, or loads it from the cache. A cache keeps one table for each `name`.
    ///
    /// The `source` is normally an abstraction, and the result is then a [`PatternDatabase`]. [`TableSource`] lists the
    /// other sources.
    ///
    /// # Errors
    /// A limit was reached, there are 2<sup>32</sup> ranks or more, or the abstraction failed or broke a contract.
    pub fn build<T: TableSource>(&self, name: &str, source: T) -> Result<T::Table, StopReason> {
        source.build_with(self, name)
    }

    pub(super) fn database<A>(
        &self,
        name: &str,
        abstraction: A,
        costs: &Costs<'_, A>,
    ) -> Result<PatternDatabase<A>, StopReason>
    where
        A: Ranked + Predecessors + Goals,
        CostOf<A>: TryInto<u64>,
    {
        let run = self.ranks_per_entry.unwrap_or(NonZeroU32::MIN);
        let (ranks, ranks_per_entry) = (abstraction.rank_count(), run.get().into());
        let entries = ranks.div_ceil(ranks_per_entry);
        if ranks > u32::MAX.into() {
            return Err(StopReason::TooManyStates);
        } else if self.limits_left().memory.is_some_and(|bytes| entries > bytes as u64) {
            return Err(StopReason::MemoryLimit);
        }
        let goals = Vec::from_iter(abstraction.goals().into_iter().take(SAMPLE));
        check_declarations(&abstraction, &goals, A::is_goal, 4 * SAMPLE as u64)?;
        let build = |meter: &mut Meter| costs(&abstraction, ranks_per_entry, meter);
        let costs = self.get(Recipe {
            name,
            entries: Some(entries),
            header: &|meter| {
                let fingerprint = fingerprint(&abstraction, meter)?;
                Ok(file::header([name, &self.stamp()], ranks, ranks_per_entry, fingerprint))
            },
            verify: &|table, meter| Ok(ranks > MAX_VERIFIED || build(meter)? == table),
            build: &build,
        })?;
        Ok(PatternDatabase {
            abstraction: abstraction.into(),
            ranks_per_entry: run,
            costs: costs.into(),
        })
    }

    /// Loads or builds a table that has no abstraction.
    pub(super) fn entries(
        &self,
        name: &str,
        (count, checksum): (usize, u32),
        build: &dyn Fn(&mut Meter) -> Step<Vec<u8>>,
    ) -> Result<Vec<u8>, StopReason> {
        let entries = count as u64;
        self.get(Recipe {
            name,
            entries: Some(entries),
            header: &|_| Ok(file::header([name, &self.stamp()], entries, 1, checksum)),
            verify: &|table, meter| Ok(entries > MAX_VERIFIED || build(meter)? == table),
            build,
        })
    }

    /// Loads the table if the cache has it for the current rules. Otherwise builds it, and saves it.
    pub(super) fn get(&self, recipe: Recipe<'_>) -> Result<Vec<u8>, StopReason> {
        let meter = &mut Meter::new(self.limits_left());
        let table = match &self.cache {
            Some(cache) => self.get_cached(cache, &recipe, meter),
            None => self.build_afresh(&recipe, meter),
        };
        let table = table.map_err(|halt| meter.reason(halt))?;
        self.series.iter().for_each(|series| _ = series.bytes.fetch_add(table.len(), Relaxed));
        Ok(table)
    }

    fn build_afresh(&self, recipe: &Recipe<'_>, meter: &mut Meter) -> Step<Vec<u8>> {
        meter.poll()?;
        if let Some(entries) = recipe.entries {
            self.tell(Notice::Building { name: recipe.name, entries });
        }
        (recipe.build)(meter)
    }

    fn get_cached(&self, cache: &Cache, recipe: &Recipe<'_>, meter: &mut Meter) -> Step<Vec<u8>> {
        let path = cache.path(recipe.name);
        if path.exists() {
            match self.load(&path, recipe, meter)? {
                Ok(table) => {
                    Cache::touch(&path);
                    return Ok(table);
                }
                Err(damage) => {
                    meter.poll()?;
                    self.tell(Notice::Rejected { path: &path, damage });
                }
            }
        }
        let began = Instant::now();
        let table = self.build_afresh(recipe, meter)?;
        // A table that replaces a rejected file is always saved, so that the file is not rejected on every run.
        if path.exists() || cache.is_worth_saving(table.len(), began.elapsed()) {
            let header = meter.run_nested(recipe.header)?;
            if let Err(error) = cache.save(&path, &header, &table) {
                self.tell(Notice::NotSaved { path: &path, cause: error.kind() });
            }
        }
        Ok(table)
    }

    fn load(
        &self,
        path: &Path,
        recipe: &Recipe<'_>,
        meter: &mut Meter,
    ) -> Step<Result<Vec<u8>, Damage>> {
        let header = meter.run_nested(recipe.header)?;
        let (clock, length) = (meter.share(), recipe.entries.map(|entries| entries as usize));
        let loaded = file::read(path, &header, length, meter.headroom(), || clock.poll().is_err());
        if let (Ok(table), None) = (&loaded, &self.rules_version)
            && !meter.run_nested(&|meter| (recipe.verify)(table, meter))?
        {
            return Ok(Err(Damage::Mismatched));
        }
        Ok(loaded)
    }

    /// What a saved table must have in its header to count as built under the current rules.
    fn stamp(&self) -> String {
        match &self.rules_version {
            Some(version) => rules_stamp(Some(version)),
            None => format!("{}, inputs {:08x}", rules_stamp(None), self.inputs),
        }
    }

    /// Returns the stamp for a table that is verified in full unless the rules have a version.
    pub(super) fn version_stamp(&self) -> String {
        rules_stamp(Some(self.rules_version.as_deref().unwrap_or_default()))
    }

    /// Returns its limits, minus the time and memory that its [series](Self::in_series) has used.
    pub fn limits_left(&self) -> Limits {
        let spent = self.series.as_ref().map(|series| series.began.elapsed()).unwrap_or_default();
        Limits {
            time: self.limits.time.map(|time| time.saturating_sub(spent)),
            memory: self.limits.memory.map(|bytes| bytes.saturating_sub(self.table_bytes())),
            ..self.limits.clone()
        }
    }

    fn tell(&self, notice: Notice<'_>) {
        self.listener.iter().for_each(|listener| listener(notice.clone()));
    }
}

/// Returns a checksum of the goals and of the moves near them. The order in which moves are listed does not matter.
fn fingerprint<A: Ranked + Predecessors + Goals>(space: &A, meter: &mut Meter) -> Step<u32>
where
    CostOf<A>: TryInto<u64>,
{
    let rank = |state: &A::State| space.rank(&canonical(space, state));
    let mut goals = meter.collect(space.goals().into_iter().map(|goal| rank(&goal)))?;
    goals.sort_unstable();
    goals.dedup();
    let mut checksum = crc32fast::Hasher::new();
    goals.iter().for_each(|goal| checksum.update(&goal.to_le_bytes()));
    let (mut queue, mut moves) =
        (Vec::from_iter(goals.into_iter().take(SAMPLE)), Successors::new());
    for next in 0..SAMPLE {
        let Some(&state) = queue.get(next).filter(|&&rank| rank < space.rank_count()) else {
            break;
        };
        let edges = moves
            .leading_to(space, &space.unrank(state))
            .map_err(|error| meter.stop(error.into()))?;
        let edges =
            edges.map(|(_, from, cost)| [rank(&from), cost.total().try_into().unwrap_or(u64::MAX)]);
        for edge in edges.collect::<BTreeSet<_>>() {
            checksum.update(edge.map(u64::to_le_bytes).as_flattened());
            if queue.len() < SAMPLE && !queue.contains(&edge[0]) {
                queue.push(edge[0]);
            }
        }
    }
    Ok(checksum.finalize())
}

impl fmt::Debug for Builder {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Builder").field("cache", &self.cache).finish_non_exhaustive()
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
            Self::NotSaved { path, cause: io::ErrorKind::QuotaExceeded } => {
                write!(f, "{} is not saved, because it does not fit in the cache", path.display())
            }
            Self::NotSaved { path, cause: io::ErrorKind::AlreadyExists } => {
                write!(f, "{} is left alone, because it is not a table", path.display())
            }
            Self::NotSaved { path, cause } => write!(f, "cannot save {}: {cause}", path.display()),
        }
    }
}
