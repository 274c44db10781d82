//! The simplified puzzle that a pattern database solves (Hernádvölgyi and Holte 2000).
//!
//! An abstraction keeps only some features of a state. In the 8-puzzle, for example, it may follow tiles 1 to 4 and
//! replace each other tile with one *filler* value. The same replacement is made in the rules and the goals. Every real
//! path is then also an abstract path, so an abstract distance is never greater than the real distance.
//!
//! When tables are added together, each move must be counted in only one of them. So a move costs 0 in the abstractions
//! that do not follow the piece that it moves.

use std::hash::{Hash, Hasher};

use rustc_hash::FxHashSet;
use search_core::{Goals, Predecessors, Problem, Ranked, Sink, StateSpace};

use super::patterns::{Choice, describe};
use crate::analysis::{Feature, Invariants, PieceRanking, Ranking, completions};
use crate::bits::Values;
use crate::lanes::{Instructions, Portable};
use crate::machine::{Goal, Machine, Moves, RankMoves};
use crate::rule::{Rule, Term, Value, Variable};

/// A marker in the `source` field of an abstract rule. The rule applies only when the value that it moves is not the
/// filler. The marker is part of the checksum, so it must not change.
const ONLY_OWN: u32 = 1;

/// An abstract puzzle, whose states are ranks. The same ranking can be applied directly to a real state, so a look-up
/// does not build an abstract state.
pub(super) struct Abstraction {
    ranking: PieceRanking,
    /// The name of the table. It includes a checksum of everything that determines the entries.
    pub name: String,
    instructions: Instructions,
    invariants: Invariants,
    goals: Vec<Vec<Term>>,
    forward: (Moves, RankMoves),
    backward: (Moves, RankMoves),
}

impl Abstraction {
    /// Builds the abstraction that keeps `features`. Costs are divided by the [`unit`] and rounded down.
    pub fn new(machine: &Machine, choice: &Choice, features: &[Feature]) -> Self {
        let unit = unit(machine);
        let ranking = Ranking::new(&machine.invariants, features);
        let mut invariants = machine.invariants.clone();
        invariants
            .values
            .iter_mut()
            .enumerate()
            .for_each(|(position, values)| *values = ranking.images(position, *values));
        for group in &mut invariants.groups {
            for (value, count) in
                std::mem::replace(&mut group.counts, vec![0; 256]).into_iter().enumerate()
            {
                group.counts[usize::from(ranking.image(group.positions[0], value as u8))] += count;
            }
        }
        let image = |rule: &Rule| {
            let side = |side: &[Term]| {
                let term = |(position, &term): (usize, &Term)| match term {
                    Value(value) => Value(ranking.image(position, value)),
                    Variable(_) if invariants.values[position].len() == 1 => {
                        Value(ranking.filler(position))
                    }
                    variable => variable,
                };
                side.iter().enumerate().map(term).collect()
            };
            // Each group merges different values into its filler, so a variable cannot link a group to positions
            // outside it.
            let rule = Rule {
                before: side(&rule.before),
                after: side(&rule.after),
                cost: rule.cost / unit,
                source: 0,
            };
            rule.split(|position| invariants.group_of[position])
        };
        let goal = |goal: &Vec<Term>| {
            image(&Rule { before: goal.clone(), after: goal.clone(), cost: 0, source: 0 }).before
        };
        let is_free = |position: usize, term: Term| {
            Feature::of(&invariants, position, term)
                .is_some_and(|moved| !choice.pays(features, moved))
        };
        let mut rules = Vec::new();
        for (index, rule) in machine.rules.iter().enumerate() {
            let mover =
                choice.movers.as_ref().map(|movers| (movers[index], rule.after[movers[index]]));
            let free = || Rule { cost: 0, ..rule.clone() };
            match mover {
                Some((position, term)) if is_free(position, term) => rules.push(image(&free())),
                // The rule may move a piece of this pattern or of another pattern. Split it into a paid rule and a free
                // rule.
                Some((position, term @ Variable(_)))
                    if is_free(position, Value(ranking.filler(position))) =>
                {
                    let mut other = free();
                    other.replace(term, Value(ranking.filler(position)));
                    rules.extend([Rule { source: ONLY_OWN, ..image(rule) }, image(&other)]);
                }
                _ => rules.push(image(rule)),
            }
        }
        let rules = distinct(rules.into_iter().filter(|rule| rule.changes().next().is_some()));
        let (goals, reversed) = (
            distinct(machine.goals.iter().map(goal)),
            Vec::from_iter(rules.iter().map(Rule::reversed)),
        );
        let narrow = |rule: &Rule, allowed: &mut [Values]| {
            for position in rule.changes().filter(|&position| {
                rule.source == ONLY_OWN && matches!(rule.before[position], Variable(_))
            }) {
                allowed[position] = allowed[position]
                    .iter()
                    .filter(|&value| value != ranking.filler(position))
                    .collect();
            }
        };
        let [forward, backward] = [&rules, &reversed]
            .map(|rules| (Moves::new(rules, &invariants, narrow), RankMoves::default()));
        let mut checksum = crc32fast::Hasher::new();
        (features, &invariants, &goals, &rules).hash(&mut checksum);
        Self {
            ranking: ranking.into(),
            name: format!("psvn {:08x}, {}", checksum.finish(), describe(features, machine)),
            instructions: machine.instructions,
            invariants,
            goals,
            forward,
            backward,
        }
    }

    /// Returns the cost of the most expensive move.
    pub fn greatest_cost(&self) -> u64 {
        self.forward.0.operators.iter().map(|operator| operator.cost).max().unwrap_or(0)
    }

    #[inline]
    fn push(&self, (moves, by_rank): &(Moves, RankMoves), rank: u64, out: &mut impl Sink<Self>) {
        by_rank.after((moves, &self.ranking), self.instructions, rank, |next, rule| {
            if next != rank {
                out.push((), next, moves.operators[rule].cost);
            }
        });
    }
}

/// Returns the cost that a table entry of 1 represents. An entry is one byte, so large costs must be scaled down. The
/// unit is chosen so that the median move costs at most 8 units.
pub(super) fn unit(machine: &Machine) -> u64 {
    let mut costs =
        Vec::from_iter(machine.rules.iter().map(|rule| rule.cost).filter(|&cost| cost > 0));
    costs.sort_unstable();
    let common = costs.iter().fold(0, |mut one, &(mut other)| {
        while other > 0 {
            (one, other) = (other, one % other);
        }
        one
    });
    costs.get(costs.len() / 2).map_or(1, |middle| (middle / common).div_ceil(8) * common)
}

fn distinct<T: Clone + Eq + Hash>(items: impl Iterator<Item = T>) -> Vec<T> {
    let mut seen = FxHashSet::default();
    items.filter(|item| seen.insert(item.clone())).collect()
}

impl StateSpace for Abstraction {
    type State = u64;
    type Action = ();
    type Cost = u64;

    fn successors(&self, &rank: &u64, out: &mut impl Sink<Self>) {
        self.push(&self.forward, rank, out);
    }
}

impl Predecessors for Abstraction {
    fn predecessors(&self, &rank: &u64, out: &mut impl Sink<Self>) {
        self.push(&self.backward, rank, out);
    }
}

impl Problem for Abstraction {
    fn is_goal(&self, &rank: &u64) -> bool {
        let mut row = vec![0; self.instructions.stride];
        self.ranking.unrank(rank, &mut row);
        Goal::is_any(&Vec::from_iter(self.goals.iter().map(|goal| Goal::new(goal))), Portable, &row)
    }
}

impl Goals for Abstraction {
    fn goals(&self) -> impl IntoIterator<Item = u64> {
        self.goals
            .iter()
            .flat_map(|goal| completions(&self.invariants, goal))
            .map(|mut row| self.ranking.rank(Portable, &mut row))
    }
}

impl Ranked for Abstraction {
    fn rank_count(&self) -> u64 {
        self.ranking.count()
    }

    fn rank(&self, &rank: &u64) -> u64 {
        rank
    }

    fn unrank(&self, rank: u64) -> u64 {
        rank
    }
}
