//! Pattern databases: where they are kept, and sharing them between the instances of a batch.

use std::io::IsTerminal;
use std::path::PathBuf;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::sync::{Mutex, OnceLock, PoisonError};

use search_core::check::Checker;
use search_core::pattern::{Builder, Notice};
use search_core::{Heuristic, Limits, Problem, StopReason};

use crate::failure::Failure;
use crate::guide::Guide;
use crate::terminal;

pub const PDB: Guide = Guide::from_tables("pdb");

/// A build this large is announced even where no one is watching.
const LONG_BUILD: u64 = 50_000_000;

static BYTES: AtomicUsize = AtomicUsize::new(0);

/// The memory in the tables that are made. They are kept to the end.
pub fn bytes() -> usize {
    BYTES.load(Relaxed)
}

/// Why a heuristic cannot be used.
pub enum Unready {
    Stopped(StopReason),
    Unfit(Failure),
}

impl From<StopReason> for Unready {
    fn from(reason: StopReason) -> Self {
        Self::Stopped(reason)
    }
}

/// A builder that caches tables and speaks on standard error. Expansion limits are for searches.
pub fn builder(limits: &Limits) -> Builder {
    let mut limits = limits.clone();
    limits.expansions = None;
    let builder = Builder::new().limits(limits).in_series().on_notice(|notice| match notice {
        Notice::Building { entries, .. }
            if entries
                < if std::io::stderr().is_terminal() { LONG_BUILD / 50 } else { LONG_BUILD } => {}
        notice => terminal::note(notice),
    });
    let named = std::env::var_os("STATESPACE_CACHE").filter(|folder| !folder.is_empty());
    match named.map(PathBuf::from).or_else(|| Some(dirs::cache_dir()?.join("statespace"))) {
        Some(folder) => builder.cache_in(folder),
        None => builder,
    }
}

/// Has `make` get its tables within `limits`.
pub fn make(
    limits: &Limits,
    make: impl FnOnce(&Builder) -> Result<(), Unready>,
) -> Result<(), Unready> {
    let builder = builder(limits);
    make(&builder).map(|()| _ = BYTES.fetch_add(builder.table_bytes(), Relaxed))
}

/// A heuristic that is made when first needed, by one thread while the others wait.
pub struct OnDemand<H> {
    ready: OnceLock<H>,
    making: Mutex<()>,
}

impl<H> Default for OnDemand<H> {
    fn default() -> Self {
        Self { ready: OnceLock::new(), making: Mutex::new(()) }
    }
}

impl<H> OnDemand<H> {
    pub fn get(&self) -> Option<&H> {
        self.ready.get()
    }

    pub fn make(&self, make: impl FnOnce() -> Result<H, Unready>) -> Result<(), Unready> {
        let _turn = self.making.lock().unwrap_or_else(PoisonError::into_inner);
        if self.ready.get().is_none() {
            let made = make()?;
            self.ready.get_or_init(|| made);
        }
        Ok(())
    }

    /// Has `checker` check it too, if it is made.
    pub fn add_to<'a, S: Problem>(&'a self, checker: Checker<'a, S>) -> Checker<'a, S>
    where
        H: Heuristic<S>,
    {
        self.get().into_iter().fold(checker, |checker, tables| checker.heuristic(PDB.name, tables))
    }

    /// It, if `guide` has tables and it is made, and else `plain`.
    pub fn or<'a, S: Problem>(
        &'a self,
        guide: Option<Guide>,
        plain: &'a dyn Heuristic<S>,
    ) -> &'a dyn Heuristic<S>
    where
        H: Heuristic<S>,
    {
        self.get()
            .filter(|_| guide.is_some_and(|guide| guide.has_tables))
            .map_or(plain, |tables| tables)
    }
}
