//! Chooses a store from the size of the space and the available memory.

use search_core::Limits;
use search_trace::format;

use super::request::{Request, StoreChoice};
use crate::error::Failure;

/// Up to this many ranks, allocating the dense array takes well under a millisecond.
const ALWAYS_DENSE: u64 = 200_000;

/// The store name that is reported for a search that has no store.
pub const NONE: &str = "none";

pub fn name(is_dense: bool) -> &'static str {
    if is_dense { "dense" } else { "hashed" }
}

impl StoreChoice {
    /// Returns whether a search should use the dense store.
    pub fn for_search(
        self,
        ranks: Option<u64>,
        visits_most_states: bool,
        request: &Request,
    ) -> Result<bool, Failure> {
        let limits = &request.share(&request.limits);
        // Each rank takes 4 bytes in each of two directions. The same amount again is left for the states themselves.
        let fits_easily = |ranks: u64| fits(ranks.saturating_mul(16), limits).is_ok();
        match (self, ranks) {
            (Self::Dense, None) => Err(unranked(request)),
            (Self::Dense, Some(ranks)) => fits(ranks.saturating_mul(4), limits)
                .map(|()| true)
                .map_err(|size| refusal("the dense store", &size)),
            (Self::Auto, Some(ranks)) => Ok(fits_easily(ranks)
                && ranks <= if visits_most_states { 100 * ALWAYS_DENSE } else { ALWAYS_DENSE }),
            _ => Ok(false),
        }
    }

    /// Returns whether a census should use the dense store.
    pub fn for_census(
        self,
        ranks: Option<u64>,
        reaches_every_rank: bool,
        request @ Request { limits, .. }: &Request,
    ) -> Result<bool, Failure> {
        let Some(ranks) = ranks else {
            return if self == Self::Dense { Err(unranked(request)) } else { Ok(false) };
        };
        let is_bounded = limits.expansions.is_some() || limits.time.is_some();
        match fits(if ranks == u64::MAX { ranks } else { ranks / 4 }, limits) {
            Err(size) if self == Self::Dense || reaches_every_rank && !is_bounded => {
                let size = format!(
                    "{size}; use --disk to count it on disk, or set --time-limit or --max-expansions to count only the first layers"
                );
                Err(refusal("counting the whole space at 2 bits per state", &size))
            }
            room => Ok(self == Self::Dense
                || self == Self::Auto && room.is_ok() && (!is_bounded || ranks < 1 << 30)),
        }
    }
}

/// Checks `bytes` against the memory limit. The error is a phrase that gives both sizes.
fn fits(bytes: u64, limits: &Limits) -> Result<(), String> {
    let limit = limits.memory.unwrap_or(usize::MAX);
    match usize::try_from(bytes).unwrap_or(usize::MAX) {
        usize::MAX => Err("more memory than can be addressed".into()),
        bytes if bytes > limit => Err(format!(
            "{}, and the memory limit is {}",
            format::bytes(bytes),
            format::bytes(limit)
        )),
        _ => Ok(()),
    }
}

fn refusal(what: &str, size: &str) -> Failure {
    Failure::BadInput(format!("{what} would need {size}"))
}

fn unranked(request: &Request) -> Failure {
    let advice =
        request.author_tip("give its fields bounds with `#[state(…)]`, or implement `Ranked`");
    Failure::input(
        "--store",
        format!("this puzzle does not rank its states, which the dense store needs{advice}"),
    )
}

/// Returns the limits for a short trial census in the hashed store, if the space has very many ranks.
///
/// Few of those ranks may be reachable. The trial then finishes, and the large dense array is never allocated.
pub fn trial(ranks: u64, limits: &Limits) -> Option<Limits> {
    let mut trial = limits.clone();
    trial.expansions = Some((ranks / 4096).min(limits.expansions.unwrap_or(u64::MAX)));
    (ranks > 1 << 26).then_some(trial)
}
