//! Numbers the states that obey the invariants from 0, so that a state can be used as an index into an array.
//!
//! A state is described by *features*: where each value of a group is, and what each ungrouped position holds. A rank
//! is a mixed-radix number with one digit for each feature. For an ungrouped position, the digit is the index of its
//! value. For a value in a group, the digit identifies the places that the value occupies among those that earlier
//! values left free, in the combinatorial number system.
//!
//! A ranking may use only some of the features. States that agree on those features then share a rank, which is how a
//! pattern database indexes its entries.

use std::ops::Range;

use super::Invariants;
use crate::bits::{Ones, Values};
use crate::lanes::{Lanes, Members, Portable};
use crate::radix::Radix;
use crate::rule::{Term, Value};

/// `CHOOSE[n][k]` is the number of ways to pick `k` of `n`.
static CHOOSE: [[u64; 65]; 65] = {
    let (mut table, mut n) = ([[0; 65]; 65], 0);
    while n <= 64 {
        let mut k = 0;
        while k <= n {
            table[n][k] = if k == 0 { 1 } else { table[n - 1][k - 1] + table[n - 1][k] };
            k += 1;
        }
        n += 1;
    }
    table
};

/// One fact about a state.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(crate) enum Feature {
    /// The positions of a group that hold this value.
    Places { group: usize, value: u8 },
    /// The value at an ungrouped position.
    Content { position: usize },
}

impl Feature {
    /// Returns the feature that `term` at `position` belongs to, or `None` if that depends on the state.
    pub fn of(invariants: &Invariants, position: usize, term: Term) -> Option<Self> {
        match (invariants.group_of[position], term) {
            (None, _) => Some(Self::Content { position }),
            (Some(group), Value(value)) => Some(Self::Places { group, value }),
            (Some(_), _) => None,
        }
    }

    /// Returns all the features that can differ between states.
    pub fn all(invariants: &Invariants) -> Vec<Self> {
        let mut features = Vec::new();
        for (position, values) in
            invariants.values.iter().enumerate().filter(|(_, values)| values.len() > 1)
        {
            match invariants.group_of[position] {
                None => features.push(Self::Content { position }),
                Some(group) if invariants.groups[group].positions[0] == position => {
                    features.extend(values.iter().map(|value| Self::Places { group, value }));
                }
                Some(_) => {}
            }
        }
        features
    }
}

/// The digits of one group or of one ungrouped position.
enum Factor {
    Group { members: Members, digits: Vec<Digit> },
    Loose { position: usize, values: Vec<u8>, digits: Box<[u8; 256]>, radix: Radix, weight: u64 },
}

struct Digit {
    value: u8,
    count: u8,
    radix: Radix,
    weight: u64,
}

pub(crate) struct Ranking {
    factors: Vec<Factor>,
    /// The index of each position's factor, if it has one.
    factor_of: Vec<Option<usize>>,
    /// The value of each position when no digit places another value there.
    background: Vec<u8>,
    /// The number of ranks, or `u64::MAX` if that number does not fit.
    pub count: u64,
}

impl Ranking {
    /// Builds a ranking in which two states have the same rank exactly when they agree on `features`.
    pub fn new(invariants: &Invariants, features: &[Feature]) -> Self {
        let background =
            invariants.values.iter().map(|values| values.iter().next().unwrap_or(0)).collect();
        let mut ranking = Self {
            factors: Vec::new(),
            factor_of: vec![None; invariants.values.len()],
            background,
            count: 1,
        };
        for (group, super::Group { positions, counts }) in invariants.groups.iter().enumerate() {
            let (all, is_kept) = (invariants.values[positions[0]], |value| {
                features.contains(&Feature::Places { group, value })
            });
            // One value needs no digit: it fills the places that are left.
            let filler = all
                .iter()
                .max_by_key(|&value| (!is_kept(value), counts[usize::from(value)]))
                .unwrap_or(0);
            let (mut free, mut digits) = (positions.len(), Vec::new());
            for value in all.iter().filter(|&value| value != filler && is_kept(value)) {
                let count = counts[usize::from(value)];
                let radix = CHOOSE[free][usize::from(count)];
                digits.push(Digit {
                    value,
                    count,
                    radix: Radix::new(radix),
                    weight: ranking.widen(radix),
                });
                free -= usize::from(count);
            }
            positions.iter().for_each(|&position| ranking.background[position] = filler);
            if !digits.is_empty() {
                ranking.add(positions, Factor::Group { members: Members::new(positions), digits });
            }
        }
        for &feature in features {
            let Feature::Content { position } = feature else { continue };
            let (values, mut digits) =
                (Vec::from_iter(invariants.values[position].iter()), Box::new([0; 256]));
            values
                .iter()
                .enumerate()
                .for_each(|(digit, &value)| digits[usize::from(value)] = digit as u8);
            let weight = ranking.widen(values.len() as u64);
            ranking.add(
                &[position],
                Factor::Loose {
                    position,
                    radix: Radix::new(values.len() as u64),
                    values,
                    digits,
                    weight,
                },
            );
        }
        ranking
    }

    /// Adds a digit with this `radix`, and returns its weight.
    fn widen(&mut self, radix: u64) -> u64 {
        let weight = self.count;
        self.count = weight.saturating_mul(radix);
        weight
    }

    fn add(&mut self, positions: &[usize], factor: Factor) {
        positions.iter().for_each(|&position| self.factor_of[position] = Some(self.factors.len()));
        self.factors.push(factor);
    }

    /// Returns the value that `position` has after a state with `value` there is ranked and then unranked.
    pub fn image(&self, position: usize, value: u8) -> u8 {
        let is_kept = self.factor_of[position].is_some_and(|factor| match &self.factors[factor] {
            Factor::Group { digits, .. } => digits.iter().any(|digit| digit.value == value),
            Factor::Loose { .. } => true,
        });
        if is_kept { value } else { self.background[position] }
    }

    pub fn images(&self, position: usize, values: Values) -> Values {
        values.iter().map(|value| self.image(position, value)).collect()
    }

    /// Returns the value that represents, at `position`, all the values that this ranking does not distinguish.
    pub fn filler(&self, position: usize) -> u8 {
        self.background[position]
    }

    /// Returns the ranking for rows whose values have other names. `name(position, value)` gives the other name of a
    /// value. The result can rank a row, but not unrank one.
    pub fn renamed(mut self, name: impl Fn(usize, u8) -> u8) -> Self {
        for factor in &mut self.factors {
            match factor {
                Factor::Group { members, digits } => digits
                    .iter_mut()
                    .for_each(|digit| digit.value = name(members.positions[0], digit.value)),
                Factor::Loose { position, values, digits, .. } => {
                    values.iter().zip(0..=u8::MAX).for_each(|(&value, digit)| {
                        digits[usize::from(name(*position, value))] = digit
                    })
                }
            }
        }
        self
    }

    /// Returns the index of the factor that describes `position`, or `None` if the rank does not depend on the position.
    pub fn factor_of(&self, position: usize) -> Option<usize> {
        self.factor_of[position]
    }

    /// Returns the weight of each factor's least significant digit, followed by the number of ranks.
    pub fn weights(&self) -> Vec<u64> {
        let weight = |factor: &Factor| match factor {
            Factor::Group { digits, .. } => digits[0].weight,
            Factor::Loose { weight, .. } => *weight,
        };
        self.factors.iter().map(weight).chain([self.count]).collect()
    }

    /// Returns each value of a group that has a digit, with the weight of that digit.
    pub fn digits(&self) -> impl Iterator<Item = (u8, u64)> {
        let digits = self.factors.iter().flat_map(|factor| match factor {
            Factor::Group { digits, .. } => &digits[..],
            Factor::Loose { .. } => &[],
        });
        digits.map(|digit| (digit.value, digit.weight))
    }

    /// Returns what these factors contribute to the rank of `row`.
    #[inline]
    pub fn part(&self, factors: Range<usize>, row: &[u8]) -> u64 {
        self.factors[factors].iter().map(|factor| factor.part(Portable, row)).sum()
    }

    #[inline(always)]
    pub fn rank(&self, lanes: impl Lanes, row: &[u8]) -> u64 {
        let mut rank = 0_u64;
        for factor in &self.factors {
            rank = rank.wrapping_add(factor.part(lanes, row));
        }
        rank
    }

    #[inline(always)]
    pub fn unrank(&self, mut rank: u64, row: &mut [u8]) {
        row[..self.background.len()].copy_from_slice(&self.background);
        for factor in &self.factors {
            match factor {
                Factor::Loose { position, values, radix, .. } => {
                    row[*position] = values[radix.take(&mut rank) as usize]
                }
                Factor::Group { members, digits } => {
                    let mut free = u64::MAX;
                    for &Digit { value, count, radix, .. } in digits {
                        let (mut digit, mut index) =
                            (radix.take(&mut rank), members.positions.len());
                        // Go from the last place to the first, so that taking a place does not change the indices of
                        // the remaining places.
                        for left in (1..=usize::from(count)).rev() {
                            index = if left == 1 {
                                digit as usize
                            } else {
                                (0..index).rfind(|&n| CHOOSE[n][left] <= digit).unwrap_or(0)
                            };
                            digit -= CHOOSE[index][left];
                            let place = select(free, index as u32);
                            row[members.positions[place]] = value;
                            free ^= 1 << place;
                        }
                    }
                }
            }
        }
    }
}

impl Factor {
    /// Returns this factor's contribution to the rank of `row`.
    #[inline(always)]
    fn part(&self, lanes: impl Lanes, row: &[u8]) -> u64 {
        match self {
            Self::Loose { position, digits, weight, .. } => {
                weight.wrapping_mul(digits[usize::from(row[*position])].into())
            }
            Self::Group { members, digits } => {
                let (mut free, mut part) = (lanes.all_places(members), 0_u64);
                for &Digit { value, count, weight, .. } in digits {
                    let places = lanes.places(row, members, value) & free;
                    let mut digit =
                        u64::from((free & places.wrapping_sub(1) & !places).count_ones());
                    if count > 1 {
                        for (taken, place) in Ones(places).enumerate().skip(1) {
                            digit += CHOOSE[(free & ((1 << place) - 1)).count_ones() as usize]
                                [taken + 1];
                        }
                    }
                    part = part.wrapping_add(digit.wrapping_mul(weight));
                    free ^= places;
                }
                part
            }
        }
    }
}

/// Returns the place of the set bit that has `index` set bits below it. This is fast when few bits are clear.
#[inline(always)]
fn select(bits: u64, index: u32) -> usize {
    let mut place = index;
    for taken in Ones(!bits) {
        place += u32::from(taken as u32 <= place);
    }
    place as usize
}
