//! Converts a search's report to a [`Verdict`], which holds only text and numbers.

use search_core::compare::Missing;
use search_core::{Guarantee, Outcome, PathOf, Problem, ReportOf};

use super::any::{AnyCost, AnySpace};
use super::erased::ErasedModel;
use crate::instance::{Detail, Solution, Verdict};

impl<C: AnyCost> ErasedModel<C> {
    pub(super) fn verdict(
        &self,
        report: Result<ReportOf<AnySpace<C>>, Missing>,
        detail: Detail,
    ) -> Verdict {
        let report = match report {
            Ok(report) => report,
            Err(missing) => return Verdict::Skipped(missing),
        };
        match report.outcome {
            Outcome::Found(path) => Verdict::Solved(self.solution(&path, report.guarantee, detail)),
            Outcome::Unreachable if self.starts.is_empty() => {
                Verdict::Solved(Solution::empty(self.style.unit.map(|unit| unit.0)))
            }
            Outcome::Unreachable => Verdict::Unsolvable,
            Outcome::Stopped(reason) => {
                let best = report.partial.filter(|path| self.space.is_goal(path.end()));
                let bound = report.lower_bound.map(|bound| self.style.number(&self.space, bound));
                Verdict::stopped(
                    reason,
                    bound,
                    best.map(|path| self.solution(&path, Guarantee::None, detail)),
                )
            }
        }
    }

    fn solution(
        &self,
        path: &PathOf<AnySpace<C>>,
        guarantee: Guarantee,
        detail: Detail,
    ) -> Solution {
        let (Self { space, style, .. }, is_shown) = (self, detail != Detail::Cost);
        let cost = style.number(space, path.cost());
        Solution {
            answer: style.answer(cost.clone()),
            unit: style.unit.map(|unit| unit.0),
            cost,
            guarantee,
            actions: if is_shown { style.moves(space, path) } else { Vec::new() },
            states: path
                .states()
                .iter()
                .take_while(|_| is_shown)
                .map(|state| self.text(state))
                .collect(),
            drawing: (detail == Detail::Drawn).then(|| style.drawing(space, path)).flatten(),
        }
    }
}
