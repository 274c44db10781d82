//! Describes the results of the analyses in words.

use crate::error::{counted, ranges};
use crate::machine::Machine;

impl Machine {
    /// Returns a sentence for each invariant, and sentences about the ranks and the symmetries.
    pub(crate) fn findings(&self) -> Vec<String> {
        let (invariants, domains) = (&self.invariants, &self.description.domains);
        let mut sentences = Vec::new();
        let ungrouped = |test: &dyn Fn(usize, usize) -> bool| {
            let passes = |&position: &usize| {
                invariants.group_of[position].is_none()
                    && test(invariants.values[position].len(), domains[position].values.len())
            };
            match &Vec::from_iter((0..domains.len()).filter(passes))[..] {
                [] => None,
                [position] => Some(format!("position {}", position + 1)),
                positions => Some(format!("positions {}", ranges(positions))),
            }
        };
        sentences.extend(
            ungrouped(&|held, _| held == 1)
                .map(|positions| format!("No rule changes {positions}.")),
        );
        let limited = ungrouped(&|held, all| 1 < held && held < all);
        sentences
            .extend(limited.map(|positions| format!("Some values never appear at {positions}.")));
        for group in &invariants.groups {
            sentences.push(format!(
                "Positions {} only exchange their values.",
                ranges(&group.positions)
            ));
        }
        sentences.extend(self.pieces.describe());
        match self.feasibility.parities(invariants) {
            0 => {}
            1 => sentences.push("Every rule preserves one parity of the arrangement of the values.".into()),
            count => sentences.push(format!("Every rule preserves {count} independent parities of the arrangement of the values.")),
        }
        if self.ranking.count() < u64::MAX {
            let states = counted(self.ranking.count().try_into().unwrap_or(usize::MAX), "state");
            sentences.push(format!("At most {states} can be reached."));
        }
        let symmetries = self.symmetries();
        sentences.push(match (symmetries.len(), symmetries.is_whole) {
            (1, true) => "No symmetry of the rules and the goals was found.".into(),
            (count, true) => {
                format!("The rules and the goals have {count} symmetries, including the identity.")
            }
            (1, false) => "The rules and the goals are too many to search for symmetries.".into(),
            (count, false) => format!(
                "The rules and the goals have at least {count} symmetries, including the identity."
            ),
        });
        sentences
    }
}
