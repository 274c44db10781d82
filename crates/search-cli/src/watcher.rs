//! The one observer of every search, so that each engine is compiled once for a puzzle.

use search_core::kernel::Profile;
use search_core::{CostOf, EventOf, Observer, PathOf, StateSpace};
use search_trace::Recorder;

/// Records a search, or keeps its better paths, or does neither.
pub struct Watcher<'a, S: StateSpace> {
    pub(crate) recorder: Option<&'a mut dyn Record<S>>,
    /// The cost of each better path, with the lower bound at that time.
    pub(crate) better: Option<&'a mut Vec<[CostOf<S>; 2]>>,
}

/// A [`Recorder`], without its lifetime.
pub(crate) trait Record<S: StateSpace> {
    fn begin(&mut self, profile: &Profile);
    fn record(&mut self, event: EventOf<'_, S>);
}

impl<S: StateSpace> Record<S> for Recorder<'_, S> {
    fn begin(&mut self, profile: &Profile) {
        self.on_begin(profile);
    }

    fn record(&mut self, event: EventOf<'_, S>) {
        self.observe(event);
    }
}

impl<S: StateSpace> Watcher<'_, S> {
    pub(crate) fn idle() -> Self {
        Self { recorder: None, better: None }
    }
}

impl<S: StateSpace> Observer<S> for Watcher<'_, S> {
    fn observe(&mut self, event: EventOf<'_, S>) {
        if let Some(recorder) = &mut self.recorder {
            recorder.record(event);
        }
    }

    #[inline]
    fn wants_events(&self) -> bool {
        self.recorder.is_some()
    }

    fn on_begin(&mut self, profile: &Profile) {
        self.recorder.iter_mut().for_each(|recorder| recorder.begin(profile));
    }

    fn on_better_path(&mut self, path: &PathOf<S>, lower_bound: CostOf<S>) {
        self.better.iter_mut().for_each(|better| better.push([path.cost(), lower_bound]));
    }
}
