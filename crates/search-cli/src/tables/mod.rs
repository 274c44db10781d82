//! Shares pattern databases between the instances of a batch.

pub(crate) mod cache;

use std::any::{Any, TypeId};
use std::collections::BTreeMap;
use std::io::IsTerminal;
use std::sync::atomic::{AtomicU64, AtomicUsize, Ordering::Relaxed};
use std::sync::{Arc, Mutex, OnceLock, PoisonError};

use search_core::Limits;
use search_core::pattern::{Builder, Notice};

use crate::error::Error;
use crate::{sandbox, terminal};

/// Building a table with this many entries is announced even if standard error is not a terminal.
const LONG_BUILD: u64 = 50_000_000;

/// A batch keeps about this many heuristics in memory after their instances are done.
const MAX_IDLE: usize = 256;

static BYTES: AtomicUsize = AtomicUsize::new(0);

/// Returns the total size of the tables that are in memory.
pub fn bytes() -> usize {
    BYTES.load(Relaxed)
}

/// Returns a builder that caches its tables and prints its notices on standard error.
///
/// The limit on expansions applies only to searches, so the builder ignores it.
pub fn builder(limits: &Limits) -> Builder {
    let mut limits = limits.clone();
    limits.expansions = None;
    let builder = Builder::new().limits(limits).in_series().on_notice(|notice| match notice {
        Notice::Building { entries, .. }
            if entries
                < if std::io::stderr().is_terminal() { LONG_BUILD / 50 } else { LONG_BUILD } => {}
        notice => terminal::note(notice),
    });
    match cache::settings() {
        Ok(Some(settings)) if !sandbox::is_on() => builder.cache(settings.cache()),
        _ => builder,
    }
}

/// A heuristic that is built when it is first needed. One thread builds it while the others wait.
pub struct Shared<H> {
    /// The heuristic, and the size of its tables in bytes.
    ready: OnceLock<(H, usize)>,
    making: Mutex<()>,
    /// The expansions that the batch has made without this heuristic.
    pub spent: Arc<AtomicU64>,
}

/// Returns the slot for the heuristic of this type, name and key. Without a key, it returns a new slot that is not shared.
pub fn shared<H: Send + Sync + 'static>(
    problem_type: TypeId,
    name: &'static str,
    key: Option<&str>,
) -> Arc<Shared<H>> {
    type Key = (TypeId, &'static str, String);
    static ALL: Mutex<BTreeMap<Key, Arc<dyn Any + Send + Sync>>> = Mutex::new(BTreeMap::new());
    static NEXT_PURGE: AtomicUsize = AtomicUsize::new(MAX_IDLE);
    let new = || {
        Arc::new(Shared::<H> {
            ready: OnceLock::new(),
            making: Mutex::new(()),
            spent: Arc::default(),
        })
    };
    let Some(key) = key.filter(|_| !sandbox::is_on()) else { return new() };
    let mut all = ALL.lock().unwrap_or_else(PoisonError::into_inner);
    if all.len() >= NEXT_PURGE.load(Relaxed) {
        all.retain(|_, shared| Arc::strong_count(shared) > 1);
        NEXT_PURGE.store(all.len() + MAX_IDLE, Relaxed);
    }
    let known = all.entry((problem_type, name, key.into())).or_insert_with(|| new());
    known.clone().downcast().unwrap_or_else(|_| new())
}

impl<H> Shared<H> {
    pub fn get(&self) -> Option<&H> {
        self.ready.get().map(|ready| &ready.0)
    }

    /// Returns the size of the tables, or 0 if they have not been built.
    pub fn bytes(&self) -> usize {
        self.ready.get().map_or(0, |ready| ready.1)
    }

    /// Builds the heuristic by calling `make`, unless it has been built already.
    pub fn make(
        &self,
        builder: Builder,
        make: impl FnOnce(&Builder) -> Result<H, Error>,
    ) -> Result<(), Error> {
        let _turn = self.making.lock().unwrap_or_else(PoisonError::into_inner);
        if self.ready.get().is_none() {
            let made = (make(&builder)?, builder.table_bytes());
            BYTES.fetch_add(self.ready.get_or_init(|| made).1, Relaxed);
        }
        Ok(())
    }
}

impl<H> Drop for Shared<H> {
    fn drop(&mut self) {
        BYTES.fetch_sub(self.bytes(), Relaxed);
    }
}
