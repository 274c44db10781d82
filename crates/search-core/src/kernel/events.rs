//! Telling the observer what happens.

use std::borrow::Cow;

use super::{Kernel, Mode, NodeOf, Origin};
use crate::event::{Event, EventKind, EventOf};
use crate::observer::Observer;
use crate::space::StateSpace;

impl<S: StateSpace, M: Mode<S>> Kernel<'_, S, M> {
    #[inline(always)]
    pub(crate) fn is_observed(&self) -> bool {
        M::Observer::ACTIVE && self.observer.wants_events()
    }

    /// Reports what happened to `node`: by `edge` if it is a child, and with *h* and *f* if it `is_ranked`.
    #[inline(always)]
    pub(crate) fn report(
        &mut self,
        kind: EventKind,
        node: NodeOf<S>,
        edge: Option<usize>,
        is_ranked: bool,
    ) {
        if const { M::Observer::ACTIVE } && self.is_observed() {
            Self::call(
                false,
                #[inline(always)]
                move || {
                    let Self { context, observer, .. } = self;
                    let unstored =
                        edge.and_then(|edge| context.tables.batch.edges.get(edge)?.state.as_ref());
                    let registry = &context.tables.registries[node.side];
                    let stored =
                        || (node.id < registry.len()).then(|| registry.state::<S>(node.id));
                    let Some(state) = &unstored.map(Cow::Borrowed).or_else(stored) else { return };
                    let (estimate, priority) =
                        (is_ranked.then_some(node.estimate), is_ranked.then_some(node.priority));
                    let action = edge.and_then(|edge| context.actions.get(edge));
                    let event: EventOf<'_, S> = Event {
                        kind,
                        state,
                        action,
                        cost: node.cost,
                        estimate,
                        priority,
                        side: node.side,
                    };
                    observer.observe(event);
                },
            );
        }
    }

    /// [`report`](Self::report) for a node that a frontier gave.
    #[inline(always)]
    pub(crate) fn report_taken(&mut self, kind: EventKind, node: NodeOf<S>) {
        self.catch_up();
        self.report(kind, node, None, node.origin == Origin::Relaxed);
    }

    /// Reports the node that was relaxed last. It has waited to hear its priority from the frontier.
    #[inline(always)]
    pub(crate) fn catch_up(&mut self) {
        if self.is_observed()
            && let Some((kind, node, edge)) = self.context.relaxed.take()
        {
            self.report(kind, node, Some(edge), true);
        }
    }
}
