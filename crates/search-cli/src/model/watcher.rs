//! The observer of every search that the command runs.

use std::any::Any;

use search_core::kernel::Profile;
use search_core::{CostOf, EventOf, Observer, PathOf};
use search_trace::Recorder;

use super::Shareable;
use super::any::{AnyAction, AnyCost, AnySpace, AnyState};

/// Records a search, or keeps the costs of its better paths, or does neither.
pub struct Watcher<'a, C: AnyCost> {
    pub(super) recorder: Option<&'a mut dyn Record<C>>,
    /// The cost of each better path, with the lower bound at that time.
    pub(super) better: Option<&'a mut Vec<[C::Total; 2]>>,
}

/// A [`Recording`], without its lifetimes.
pub(super) trait Record<C: AnyCost> {
    fn begin(&mut self, profile: &Profile);
    fn record(&mut self, event: EventOf<'_, AnySpace<C>>, action: Option<&dyn Any>);
}

pub(super) struct Recording<'r, 'a, C: AnyCost> {
    pub recorder: &'r mut Recorder<'a, AnySpace<C>>,
    pub show_action: &'r dyn Fn(&dyn Any) -> String,
}

impl<C: AnyCost> Record<C> for Recording<'_, '_, C> {
    fn begin(&mut self, profile: &Profile) {
        self.recorder.on_begin(profile);
    }

    fn record(&mut self, event: EventOf<'_, AnySpace<C>>, action: Option<&dyn Any>) {
        let show = |action| {
            if self.recorder.is_full() { String::new() } else { (self.show_action)(action) }
        };
        let action = action.map(show).map(AnyAction::Text);
        self.recorder.observe(event.with_action(action.as_ref()));
    }
}

impl<C: AnyCost> Watcher<'_, C> {
    pub(super) fn idle() -> Self {
        Self { recorder: None, better: None }
    }
}

impl<W: Shareable> Observer<W> for Watcher<'_, W::Cost> {
    fn observe(&mut self, event: EventOf<'_, W>) {
        if let Some(recorder) = &mut self.recorder {
            let (state, action) =
                (AnyState::new(event.state.clone()), event.action.map(|action| action as &dyn Any));
            recorder.record(event.with_state(&state).with_action(None), action);
        }
    }

    fn wants_events(&self) -> bool {
        self.recorder.is_some()
    }

    fn on_begin(&mut self, profile: &Profile) {
        self.recorder.iter_mut().for_each(|recorder| recorder.begin(profile));
    }

    fn on_better_path(&mut self, path: &PathOf<W>, lower_bound: CostOf<W>) {
        self.better.iter_mut().for_each(|better| better.push([path.cost(), lower_bound]));
    }
}
