//! Numbers the states that keep the invariants, or just some features of them.
//!
//! A rank has one digit for each feature. That of a value in a group numbers the places that it takes, among those
//! that earlier values left free, in the combinatorial number system.

use super::Invariants;
use crate::bits::{Ones, Values};
use crate::lanes::{Lanes, Members, Portable};
use crate::rule::{Rule, Term, Value};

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

/// One thing to know about a state.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(crate) enum Feature {
    /// Where in a group a value is.
    Places { group: usize, value: u8 },
    /// What a loose position holds.
    Content { position: usize },
}

impl Feature {
    /// The one that `term` at `position` is part of, unless that depends on the state.
    pub fn of(invariants: &Invariants, position: usize, term: Term) -> Option<Self> {
        match (invariants.group_of[position], term) {
            (None, _) => Some(Self::Content { position }),
            (Some(group), Value(value)) => Some(Self::Places { group, value }),
            (Some(_), _) => None,
        }
    }

    /// All that can change.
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

/// The digits of one group or one loose position.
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

#[derive(Clone, Copy)]
struct Radix {
    value: u64,
    /// 2<sup>64</sup> over the value, rounded up. A multiplication by it divides 32 bits (Lemire, Kaser and Kurz 2019).
    reciprocal: u64,
}

impl Radix {
    /// The value is at least 2.
    fn new(value: u64) -> Self {
        Self { value, reciprocal: u64::MAX / value + 1 }
    }

    /// Takes the last digit off `number`.
    #[inline(always)]
    fn take(self, number: &mut u64) -> u64 {
        let is_short = (*number | self.value) >> 32 == 0;
        let rest = if is_short {
            ((u128::from(*number) * u128::from(self.reciprocal)) >> 64) as u64
        } else {
            *number / self.value
        };
        std::mem::replace(number, rest) - rest * self.value
    }
}

pub(crate) struct Ranking {
    factors: Vec<Factor>,
    /// Each position's factor, if it has one.
    factor_of: Vec<Option<usize>>,
    /// What each position holds where no digit says otherwise.
    background: Vec<u8>,
    /// `u64::MAX` if there are too many ranks.
    pub count: u64,
}

impl Ranking {
    /// It gives the same rank to states that agree in `features`.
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

    /// Makes room for another digit, and returns its weight.
    fn widen(&mut self, radix: u64) -> u64 {
        let weight = self.count;
        self.count = weight.saturating_mul(radix);
        weight
    }

    fn add(&mut self, positions: &[usize], factor: Factor) {
        positions.iter().for_each(|&position| self.factor_of[position] = Some(self.factors.len()));
        self.factors.push(factor);
    }

    /// What [`unrank`](Self::unrank) gives at `position` for a state that has `value` there.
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

    /// The value that stands at `position` for all that are not told apart.
    pub fn filler(&self, position: usize) -> u8 {
        self.background[position]
    }

    /// What `rule` adds to the rank of any state, if that is always the same.
    pub fn shift(&self, rule: &Rule) -> Option<u64> {
        let mut rows = [self.background.clone(), self.background.clone()];
        for position in rule.changes() {
            let (Value(before), Value(after)) = (rule.before[position], rule.after[position])
            else {
                return None;
            };
            if let Some(Factor::Group { digits, .. }) =
                self.factor_of[position].map(|factor| &self.factors[factor])
                && !matches!(digits[..], [Digit { count: 1, .. }])
            {
                return None;
            }
            [rows[0][position], rows[1][position]] = [before, after];
        }
        Some(self.rank(Portable, &rows[1]).wrapping_sub(self.rank(Portable, &rows[0])))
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
                        // From the last place down, so that taking one leaves the indices of the rest alone.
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
    /// What it adds to the rank of `row`.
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

/// The place of the set bit that has `index` set bits below it. Few bits are clear.
#[inline(always)]
fn select(bits: u64, index: u32) -> usize {
    let mut place = index;
    for taken in Ones(!bits) {
        place += u32::from(taken as u32 <= place);
    }
    place as usize
}
