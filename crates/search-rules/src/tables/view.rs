//! The ways in which the tables look at a state: as it is, and through a symmetry.
//!
//! A symmetric image of a state is as far from a goal as the state itself. But the tables follow other features of it,
//! so they give a second estimate without any more memory (Culberson and Schaeffer 1998).

use super::patterns::{Choice, MAX_TABLES};
use crate::analysis::{Feature, Ranking};
use crate::lanes::Rewrite;
use crate::machine::Machine;
use crate::rule::Value;

pub(super) const MAX_VIEWS: usize = 2;

pub(super) struct View {
    /// Moves the values of a row as the symmetry does. It is `None` for the identity.
    pub shuffle: Option<Rewrite>,
    /// For each table, the ranking of a shuffled row.
    pub rankings: Vec<Ranking>,
    /// For each position and value of a real row, the table that counts the cost of moving that value there.
    pub owners: Vec<[u8; 256]>,
}

impl View {
    /// Returns the identity, and the symmetry that changes the most patterns, if any symmetry changes one.
    pub fn all(machine: &Machine, choice: &Choice) -> Vec<Self> {
        let symmetries = machine.symmetries();
        let has_image = |symmetry: usize, features: &[Feature], target: &[Feature]| {
            let image = |&feature| symmetries.feature_image(symmetry, feature, &machine.invariants);
            features
                .iter()
                .map(image)
                .all(|image| image.is_some_and(|image| target.contains(&image)))
        };
        let changed = |&symmetry: &usize| {
            let is_new = |pattern: &&Vec<Feature>| {
                choice.patterns.iter().all(|other| !has_image(symmetry, pattern, other))
            };
            choice.patterns.iter().filter(is_new).count()
        };
        // A move changes one table of a sum only as long as the blanks remain blanks.
        let useful = (1..symmetries.len()).filter(|symmetry| {
            has_image(*symmetry, &choice.blanks, &choice.blanks) && changed(symmetry) > 0
        });
        [0].into_iter()
            .chain(useful.max_by_key(changed))
            .map(|symmetry| Self::new(machine, choice, symmetry))
            .collect()
    }

    fn new(machine: &Machine, choice: &Choice, symmetry: usize) -> Self {
        let (invariants, symmetries) = (&machine.invariants, machine.symmetries());
        let real_name = |position: usize, name: u8| {
            let source = symmetries.source(symmetry, position);
            invariants.values[source]
                .iter()
                .find(|&value| symmetries.image(symmetry, source, value).1 == name)
                .unwrap_or(name)
        };
        let owners = |position: usize| {
            let mut owners = [MAX_TABLES as u8; 256];
            for value in invariants.values[position].iter() {
                let (image, name) = symmetries.image(symmetry, position, value);
                let feature = Feature::of(invariants, image, Value(name));
                let owner = choice.patterns.iter().position(|pattern| {
                    feature.is_some_and(|feature| choice.pays(pattern, feature))
                });
                owners[usize::from(value)] = owner.unwrap_or(MAX_TABLES) as u8;
            }
            owners
        };
        Self {
            shuffle: (symmetry > 0).then(|| Rewrite::new(&symmetries.shuffle(symmetry))),
            rankings: choice
                .patterns
                .iter()
                .map(|pattern| Ranking::new(invariants, pattern).renamed(real_name))
                .collect(),
            owners: (0..invariants.values.len()).map(owners).collect(),
        }
    }
}
