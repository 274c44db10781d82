//! A parsed PSVN text, and the cache of the machines that are compiled from it.

use std::collections::HashMap;
use std::fmt;
use std::str::FromStr;
use std::sync::{Arc, Mutex, OnceLock, PoisonError};

use fastrand::Rng;

use crate::analysis::{Invariants, Pieces};
use crate::error::{Error, counted};
use crate::expansion::rules_to_compile;
use crate::machine::Machine;
use crate::notation::{self, Description, Variables};
use crate::rule::{Rule, Value, Variable, variables};
use crate::scramble::Scrambler;

/// The most compiled machines to cache. Starts that have different invariants need different machines.
const MAX_MACHINES: usize = 64;

/// The machine for each set of invariants.
type Compiled = HashMap<(Invariants, Pieces), Arc<Machine>>;

/// The rules and the goals of a PSVN text. Build it with `text.parse()`, and then pass it to
/// [`Psvn::new`](crate::Psvn::new) with a start. Its `Display` output is a one-line summary.
///
/// Puzzles that are built from the same `Rules`, or from its clones, share the results of analysing the rules.
#[derive(Clone)]
pub struct Rules {
    description: Arc<Description>,
    /// The result of [`rules_to_compile`], which is computed for the first start.
    expanded: Arc<OnceLock<Vec<Rule>>>,
    is_portable: bool,
    machines: Arc<Mutex<Compiled>>,
}

impl FromStr for Rules {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        Ok(Self::new(notation::read(text, Variables::Strict)?.into(), false))
    }
}

impl Rules {
    fn new(description: Arc<Description>, is_portable: bool) -> Self {
        Self { description, expanded: Arc::default(), is_portable, machines: Arc::default() }
    }

    /// Reads `text` as the reference toolkit does: any token that is not a value is a variable. `text.parse()` refuses
    /// a token that looks like a mistyped value.
    ///
    /// # Errors
    /// Returns an error if the text is not PSVN.
    pub fn with_loose_variables(text: &str) -> Result<Self, Error> {
        Ok(Self::new(notation::read(text, Variables::Loose)?.into(), false))
    }

    /// Replaces the goals of the text with `goal`, which is a state in which `-` stands for any value.
    ///
    /// # Errors
    /// Returns an error if `goal` has the wrong number of values, or has a value that its position cannot hold.
    pub fn with_goal(self, goal: &str) -> Result<Self, Error> {
        let values = notation::read_state(&self.description.domains, goal)?;
        let goals = vec![
            values
                .into_iter()
                .zip(0..)
                .map(|(value, position)| value.map_or(Variable(position), Value))
                .collect(),
        ];
        Ok(Self::new(
            Description { goals, ..Arc::unwrap_or_clone(self.description) }.into(),
            self.is_portable,
        ))
    }

    /// Turns off vector instructions. This changes only the speed: answers and counts stay the same.
    #[must_use]
    pub fn portable(self) -> Self {
        Self::new(self.description, true)
    }

    /// Returns whether every rule costs 1.
    pub fn has_unit_costs(&self) -> bool {
        self.description.rules.iter().all(|rule| rule.cost == 1)
    }

    /// Returns a state that matches the first goal, and whether that goal gives a value for every position.
    ///
    /// A position that the goal leaves open gets the first value that the rules use there.
    pub fn first_goal(&self) -> (String, bool) {
        let goal = &self.description.goals[0];
        let state = Scrambler::new(&self.description).filled(goal, &[], |_| 0);
        (self.text(&state), variables(goal).is_empty())
    }

    /// Returns a state that is at most `steps` moves from a goal, by a random walk backward from a goal.
    pub fn scramble(&self, steps: u32, random: &mut Rng) -> String {
        self.text(&Scrambler::new(&self.description).scramble(steps, random))
    }

    fn text(&self, row: &[u8]) -> String {
        Vec::from_iter(self.description.words(row)).join(" ")
    }

    /// Parses `start`. Returns the machine for its invariants, and the start as a row of values.
    pub(crate) fn machine(&self, start: &str) -> Result<(Arc<Machine>, Vec<u8>), Error> {
        let values = notation::read_state(&self.description.domains, start)?;
        let row = Option::<Vec<u8>>::from_iter(values)
            .ok_or_else(|| Error::new("only a goal may leave a position open with `-`"))?;
        let expanded = self.expanded.get_or_init(|| rules_to_compile(&self.description));
        let (invariants, rules) = Invariants::find(&self.description, expanded, &row);
        let pieces = Pieces::find(&invariants, &rules, &row);
        let invariants = (invariants, pieces);
        let mut machines = self.machines.lock().unwrap_or_else(PoisonError::into_inner);
        if machines.len() == MAX_MACHINES && !machines.contains_key(&invariants) {
            machines.clear();
        }
        let make = |invariants: &(Invariants, Pieces)| {
            Machine::new(self.description.clone(), invariants.clone(), rules, self.is_portable)
                .into()
        };
        Ok((machines.entry(invariants).or_insert_with_key(make).clone(), row))
    }
}

impl fmt::Display for Rules {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Description { domains, labels, goals, .. } = &*self.description;
        write!(
            f,
            "{}, {} and {}",
            counted(domains.len(), "position"),
            counted(labels.len(), "rule"),
            counted(goals.len(), "goal")
        )
    }
}

impl fmt::Debug for Rules {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Rules({self})")
    }
}
