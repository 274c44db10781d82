//! The observer of every search that the command runs.

use std::any::Any;

use search_core::kernel::Profile;
use search_core::{CostOf, EventOf, Observer, PathOf};
use search_trace::Recorder;

use super::any::{AnyAction, AnyCost, AnySpace, AnyState};
use super::bounds::Shareable;

/// An observer that can record a search's events, and can collect the costs of the paths that an anytime search finds.
///
/// Every search uses this one observer type, so that each engine is compiled only once for a problem.
pub struct Watcher<'a, C: AnyCost> {
    pub(super) recorder: Option<&'a mut dyn Record<C>>,
    /// The cost of each improved path, and the lower bound at the time when it was found.
    pub(super) improvements: Option<&'a mut Vec<[C::Total; 2]>>,
}

/// A trait object for [`Recording`], which hides its two lifetime parameters.
pub(super) trait Record<C: AnyCost> {
    fn begin(&mut self, profile: &Profile);
    fn record(&mut self, event: EventOf<'_, AnySpace<C>>, action: Option<&dyn Any>);
}

/// A recorder, and the function that converts actions to text for it.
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
    /// Returns a watcher that ignores everything.
    pub(super) fn idle() -> Self {
        Self { recorder: None, improvements: None }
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
        self.improvements
            .iter_mut()
            .for_each(|improvements| improvements.push([path.cost(), lower_bound]));
    }
}
