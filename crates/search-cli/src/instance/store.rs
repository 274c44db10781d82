//! Choosing a store by the size of the space and the memory at hand.

use search_core::Limits;

use search_trace::format;

use super::{Request, StoreChoice};
use crate::error::Failure;

/// Up to this many ranks, making the dense array takes well under a millisecond.
const ALWAYS_DENSE: u64 = 200_000;

/// The name for a search that keeps no index of states.
pub const NONE: &str = "none";

pub fn name(is_dense: bool) -> &'static str {
    if is_dense { "dense" } else { "hashed" }
}

impl StoreChoice {
    /// Whether a search should be dense. `sweeps` says that it will see much of the space.
    pub fn for_search(
        self,
        ranks: Option<u64>,
        sweeps: bool,
        request: &Request,
    ) -> Result<bool, Failure> {
        let limits = &request.share(&request.limits);
        // Two sides, and as much again for the states themselves.
        let is_roomy = |ranks: u64| fits(ranks.saturating_mul(16), limits).is_ok();
        match (self, ranks) {
            (Self::Dense, None) => Err(unranked(request)),
            (Self::Dense, Some(ranks)) => fits(ranks.saturating_mul(4), limits)
                .map(|()| true)
                .map_err(|size| refusal("the dense store", &size)),
            (Self::Auto, Some(ranks)) => {
                Ok(is_roomy(ranks)
                    && ranks <= if sweeps { 100 * ALWAYS_DENSE } else { ALWAYS_DENSE })
            }
            _ => Ok(false),
        }
    }

    /// Whether a census should be dense. `is_full` says that it will reach every rank.
    pub fn for_census(
        self,
        ranks: Option<u64>,
        is_full: bool,
        request @ Request { limits, .. }: &Request,
    ) -> Result<bool, Failure> {
        let Some(ranks) = ranks else {
            return if self == Self::Dense { Err(unranked(request)) } else { Ok(false) };
        };
        let is_bounded = limits.expansions.is_some() || limits.time.is_some();
        match fits(if ranks == u64::MAX { ranks } else { ranks / 4 }, limits) {
            Err(size) if self == Self::Dense || is_full && !is_bounded => {
                let size = format!(
                    "{size}; give --disk to count it on disk, or --time-limit or --max-expansions to count the first layers in the hashed store"
                );
                Err(refusal("counting the whole space at 2 bits a state", &size))
            }
            room => Ok(self == Self::Dense
                || self == Self::Auto && room.is_ok() && (!is_bounded || ranks < 1 << 30)),
        }
    }
}

/// If `bytes` do not fit, how many they are against the limit.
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
        format!("this puzzle does not number its states, which the dense store needs{advice}"),
    )
}

/// The limits for a short try at a census in the hashed store, where the ranks are many and the states may be few.
pub fn trial(ranks: u64, limits: &Limits) -> Option<Limits> {
    let mut trial = limits.clone();
    trial.expansions = Some((ranks / 4096).min(limits.expansions.unwrap_or(u64::MAX)));
    (ranks > 1 << 26).then_some(trial)
}
