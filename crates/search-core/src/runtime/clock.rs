//! The clock that searches use. WebAssembly without an operating system has no clock, so the host
//! must supply one.

#[cfg(all(target_family = "wasm", target_os = "unknown"))]
pub use host::{Instant, set_clock};
#[cfg(not(all(target_family = "wasm", target_os = "unknown")))]
pub use std::time::Instant;

#[cfg(all(target_family = "wasm", target_os = "unknown"))]
mod host {
    use std::sync::OnceLock;
    use std::time::Duration;

    static CLOCK: OnceLock<fn() -> Duration> = OnceLock::new();

    /// Sets the clock that searches use, such as a browser's `performance.now()`. Only the first
    /// call has an effect.
    ///
    /// Until a clock is set, the elapsed time is always zero, so a time limit is never reached. The
    /// other limits work without a clock.
    pub fn set_clock(now: fn() -> Duration) {
        CLOCK.get_or_init(|| now);
    }

    /// A reading of the host's clock.
    #[derive(Clone, Copy, Debug)]
    pub struct Instant(Duration);

    #[allow(missing_docs, reason = "the methods match those of `std::time::Instant`")]
    impl Instant {
        pub fn now() -> Self {
            Self(CLOCK.get().map_or(Duration::ZERO, |now| now()))
        }

        pub fn elapsed(&self) -> Duration {
            Self::now().0.saturating_sub(self.0)
        }
    }
}
