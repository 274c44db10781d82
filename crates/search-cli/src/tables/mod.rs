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

/// A build this large is announced even where no one is watching.
const LONG_BUILD: u64 = 50_000_000;

/// A batch keeps about this many heuristics in memory after their instances are done.
const MAX_IDLE: usize = 256;

static BYTES: AtomicUsize = AtomicUsize::new(0);

/// The memory in the tables that are made.
pub fn bytes() -> usize {
    BYTES.load(Relaxed)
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
    match cache::settings() {
        Ok(Some(settings)) if !sandbox::is_on() => builder.cache(settings.cache()),
        _ => builder,
    }
}

/// A heuristic that is made when first needed, by one thread while the others wait.
pub struct Shared<H> {
    /// With the bytes of its tables.
    ready: OnceLock<(H, usize)>,
    making: Mutex<()>,
    /// The expansions made so far for want of it.
    pub spent: Arc<AtomicU64>,
}

/// Returns the one heuristic of this type, name and key. With no key, it returns a new one.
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

    /// Has `make` get its tables from `builder`, unless it is made.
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
        BYTES.fetch_sub(self.ready.get().map_or(0, |ready| ready.1), Relaxed);
    }
}
