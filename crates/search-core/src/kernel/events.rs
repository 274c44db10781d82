//! Reports events to the observer.

use std::borrow::Cow;

use super::{Kernel, Mode, NodeOf, Origin};
use crate::event::{Event, EventKind};
use crate::space::StateSpace;

impl<S: StateSpace, M: Mode<S>> Kernel<'_, S, M> {
    /// Reports what happened to `node`. A child also has an `edge`. The event shows *h* and *f* if it `is_ranked`.
    #[inline(always)]
    pub(crate) fn report(
        &mut self,
        kind: EventKind,
        node: &NodeOf<S>,
        edge: Option<usize>,
        is_ranked: bool,
    ) {
        if self.is_observed {
            self.send(kind, node, edge, is_ranked);
        }
    }

    /// Reports what happened to a node that was taken from a frontier.
    #[inline(always)]
    pub(crate) fn report_taken(&mut self, kind: EventKind, node: NodeOf<S>) {
        if self.is_observed {
            self.send_relaxed();
            self.send(kind, &{ node }, None, node.origin == Origin::Relaxed);
        }
    }

    /// Reports the node that was relaxed last. Its event has waited for the frontier to give it a priority.
    #[inline(always)]
    pub(super) fn report_relaxed(&mut self) {
        if self.is_observed {
            self.send_relaxed();
        }
    }

    #[cold]
    #[inline(never)]
    fn send_relaxed(&mut self) {
        if let Some((kind, node, edge)) = self.context.unreported_node.take() {
            self.send(kind, &node, Some(edge), true);
        }
    }

    #[cold]
    #[inline(never)]
    fn send(&mut self, kind: EventKind, node: &NodeOf<S>, edge: Option<usize>, is_ranked: bool) {
        let context = &*self.context;
        let registry = &context.tables.registries[node.side];
        let state = match edge.and_then(|edge| context.tables.batch.get(edge)?.state.as_ref()) {
            Some(unstored) => Cow::Borrowed(unstored),
            None if node.id < registry.len() => registry.state::<S>(node.id),
            None => return,
        };
        self.observer.observe(Event {
            kind,
            state: &state,
            action: edge.and_then(|edge| context.actions.get(edge)),
            cost: node.cost,
            estimate: is_ranked.then_some(node.estimate),
            priority: is_ranked.then_some(node.priority),
            side: node.side,
        });
    }
}
