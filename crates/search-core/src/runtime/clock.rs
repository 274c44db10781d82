//! The clock. WebAssembly with no operating system has none, unless its host lends one.

#[cfg(all(target_family = "wasm", target_os = "unknown"))]
pub use lent::{Instant, set_clock};
#[cfg(not(all(target_family = "wasm", target_os = "unknown")))]
pub use std::time::Instant;

#[cfg(all(target_family = "wasm", target_os = "unknown"))]
mod lent {
    use std::sync::OnceLock;
    use std::time::Duration;

    static CLOCK: OnceLock<fn() -> Duration> = OnceLock::new();

    /// Gives searches a clock, such as a browser's `performance.now()`. Only the first call counts.
    ///
    /// Until then no time passes, so a time limit is never met. Every other limit holds.
    pub fn set_clock(now: fn() -> Duration) {
        CLOCK.get_or_init(|| now);
    }

    /// A reading of the lent clock.
    #[derive(Clone, Copy, Debug)]
    pub struct Instant(Duration);

    #[allow(missing_docs, reason = "they are those of the standard library")]
    impl Instant {
        pub fn now() -> Self {
            Self(CLOCK.get().map_or(Duration::ZERO, |now| now()))
        }

        pub fn elapsed(&self) -> Duration {
            Self::now().0.saturating_sub(self.0)
        }
    }
}
