//! The one observer of every search, so that each engine is compiled once for a puzzle.

use search_core::kernel::Profile;
use search_core::{CostOf, EventOf, Observer, PathOf, StateSpace};
use search_trace::Recorder;

pub struct Watcher<'a, 'r, S: StateSpace> {
    pub recorder: Option<&'a mut Recorder<'r, S>>,
    /// The cost of each better path, with the lower bound at that time.
    pub better: Option<&'a mut Vec<[CostOf<S>; 2]>>,
}

impl<S: StateSpace> Watcher<'_, '_, S> {
    pub fn idle() -> Self {
        Self { recorder: None, better: None }
    }
}

impl<S: StateSpace> Observer<S> for Watcher<'_, '_, S> {
    fn observe(&mut self, event: EventOf<'_, S>) {
        if let Some(recorder) = &mut self.recorder {
            recorder.observe(event);
        }
    }

    #[inline]
    fn wants_events(&self) -> bool {
        self.recorder.is_some()
    }

    fn on_begin(&mut self, profile: &Profile) {
        self.recorder.iter_mut().for_each(|recorder| recorder.on_begin(profile));
    }

    fn on_better_path(&mut self, path: &PathOf<S>, lower_bound: CostOf<S>) {
        self.better.iter_mut().for_each(|better| better.push([path.cost(), lower_bound]));
    }
}
