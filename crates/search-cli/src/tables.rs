//! Pattern databases: where they are kept, and sharing them between the instances of a batch.

use std::any::{Any, TypeId};
use std::collections::BTreeMap;
use std::io::IsTerminal;
use std::path::PathBuf;
use std::sync::atomic::{AtomicU64, AtomicUsize, Ordering::Relaxed};
use std::sync::{Arc, Mutex, OnceLock, PoisonError};

use search_core::Limits;
use search_core::pattern::{Builder, Notice};

use crate::error::Error;
use crate::terminal;

/// A build this large is announced even where no one is watching.
const LONG_BUILD: u64 = 50_000_000;

static BYTES: AtomicUsize = AtomicUsize::new(0);

/// The memory in the tables that are made. They are kept to the end.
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
    let named = std::env::var_os("STATESPACE_CACHE").filter(|folder| !folder.is_empty());
    match named.map(PathBuf::from).or_else(|| Some(dirs::cache_dir()?.join("statespace"))) {
        Some(folder) => builder.cache_in(folder),
        None => builder,
    }
}

/// Has `make` get its tables within `limits`.
pub fn make(limits: &Limits, make: &dyn Fn(&Builder) -> Result<(), Error>) -> Result<(), Error> {
    let builder = builder(limits);
    make(&builder).map(|()| _ = BYTES.fetch_add(builder.table_bytes(), Relaxed))
}

/// A heuristic that is made when first needed, by one thread while the others wait.
pub struct Shared<H> {
    ready: OnceLock<H>,
    making: Mutex<()>,
    /// The expansions made so far for want of it.
    pub spent: Arc<AtomicU64>,
}

/// The one heuristic of this type, name and key.
pub fn shared<H: Send + Sync + 'static>(name: &'static str, key: &str) -> Arc<Shared<H>> {
    type Key = (TypeId, &'static str, String);
    static ALL: Mutex<BTreeMap<Key, Arc<dyn Any + Send + Sync>>> = Mutex::new(BTreeMap::new());
    let new = || {
        Arc::new(Shared::<H> {
            ready: OnceLock::new(),
            making: Mutex::new(()),
            spent: Arc::default(),
        })
    };
    let mut all = ALL.lock().unwrap_or_else(PoisonError::into_inner);
    let known = all.entry((TypeId::of::<H>(), name, key.into())).or_insert_with(|| new());
    known.clone().downcast().unwrap_or_else(|_| new())
}

impl<H> Shared<H> {
    pub fn get(&self) -> Option<&H> {
        self.ready.get()
    }

    pub fn make(&self, make: impl FnOnce() -> Result<H, Error>) -> Result<(), Error> {
        let _turn = self.making.lock().unwrap_or_else(PoisonError::into_inner);
        if self.ready.get().is_none() {
            let made = make()?;
            self.ready.get_or_init(|| made);
        }
        Ok(())
    }
}
