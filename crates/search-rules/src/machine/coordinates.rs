//! Applies the rules to a rank through move tables, without building the state.
//!
//! A *coordinate* is a run of a rank's digits whose new value depends only on its old value and on the rule. For
//! example, the 2x2x2 cube has one coordinate for the places of its corners, and one for their twists. Each coordinate
//! is small enough to tabulate which rules its values allow, and what each rule does to them.
//!
//! Without these tables, counting Hanoi with 12 discs and 4 pegs takes about 3.5 times as long.

use std::ops::Range;

use super::Moves;
use super::matcher::{Set, WORDS};
use crate::analysis::PieceRanking;
use crate::bits::Ones;
use crate::lanes::{Instructions, Lanes, Portable};
use crate::radix::Radix;

/// Independent digits are merged into one coordinate up to this size, so that its tables stay in the fastest cache.
const MERGED_SIZE: u64 = 256;
/// The values of a coordinate must fit in 16 bits.
const MAX_SIZE: u64 = 1 << 16;
const MAX_ENTRIES: u64 = 2_000_000;
/// The most coordinates that need a table of their new values.
const MAX_TABULATED: usize = 4;
/// The tables are built only if the space has this many times as many states as the coordinates have values.
const LEAST_SAVING: u64 = 4;

pub(super) struct Coordinates {
    /// The coordinates, starting with the least significant.
    coordinates: Vec<Coordinate>,
    rules: usize,
    /// What each rule adds to a rank through the coordinates that have no `next` table.
    shifts: Vec<u64>,
}

struct Coordinate {
    radix: Radix,
    weight: u64,
    /// For each value, the rules that it allows. If all the values allow the same rules, only one set is kept.
    allowed: Vec<Set>,
    /// For each value and rule, the new value. It is empty if each rule always adds the same amount.
    next: Vec<u16>,
}

impl Coordinates {
    /// Returns `None` if the ranks cannot be divided into small coordinates.
    #[cold]
    pub fn new(moves: &Moves, instructions: Instructions, ranking: &PieceRanking) -> Option<Self> {
        let ([matcher], rules, weights) =
            (&moves.matchers[..], moves.operators.len(), ranking.ranking.weights())
        else {
            return None;
        };
        let runs = runs(moves, ranking, &weights).filter(|runs| !runs.is_empty())?;
        let size = |run: &Range<usize>| weights[run.end] / weights[run.start];
        let total = runs.iter().map(size).fold(0, u64::saturating_add);
        if runs.iter().any(|run| size(run) > MAX_SIZE)
            || total * rules as u64 > MAX_ENTRIES
            || total * LEAST_SAVING > ranking.count()
        {
            return None;
        }
        let (mut from, mut to) = (vec![0; instructions.stride], vec![0; instructions.stride]);
        let mut tables = Self { coordinates: Vec::new(), rules, shifts: vec![0; rules] };
        for run in runs {
            let (weight, size) = (weights[run.start], size(&run));
            let (mut allowed, mut next) = (Vec::new(), vec![0; size as usize * rules]);
            let (mut shifts, mut is_constant) = (vec![None; rules], true);
            for (value, next) in (0..size).zip(next.chunks_mut(rules)) {
                ranking.unrank(value * weight, &mut from);
                // A position that is in no coordinate never changes, so every coordinate can test it.
                let set = matcher.passed_at(&from, |position| {
                    ranking.ranking.factor_of(position).is_none_or(|factor| run.contains(&factor))
                });
                for rule in members(set) {
                    Portable.apply(&moves.operators[rule].rewrite, &from, &mut to);
                    ranking.encode(&mut to);
                    let part = ranking.ranking.part(run.clone(), &to);
                    let shift = part.wrapping_sub(value * weight);
                    is_constant &= *shifts[rule].get_or_insert(shift) == shift;
                    next[rule] = (part / weight) as u16;
                }
                if allowed.len() > 1 || allowed.first() != Some(&set) {
                    allowed.resize(value as usize, allowed.first().copied().unwrap_or(set));
                    allowed.push(set);
                }
            }
            if is_constant {
                next = Vec::new();
                tables
                    .shifts
                    .iter_mut()
                    .zip(shifts)
                    .for_each(|(sum, shift)| *sum = sum.wrapping_add(shift.unwrap_or(0)));
            }
            tables.coordinates.push(Coordinate { radix: Radix::new(size), weight, allowed, next });
        }
        let tabulated = tables.coordinates.iter().filter(|coordinate| !coordinate.next.is_empty());
        (tabulated.count() <= MAX_TABULATED).then_some(tables)
    }

    /// Calls `visit` with the rank that each move leads to from `rank`, and with the index of the move's rule.
    #[inline(always)]
    pub fn after(&self, rank: u64, mut visit: impl FnMut(u64, usize)) {
        let (mut rest, mut base, mut set) = (rank, rank, [u64::MAX; WORDS]);
        let (mut rows, mut tabulated) = ([(&[][..], 0); MAX_TABULATED], 0);
        for Coordinate { radix, weight, allowed, next } in &self.coordinates {
            let value = radix.take(&mut rest);
            let allowed = &allowed[(value as usize).min(allowed.len() - 1)];
            set = std::array::from_fn(|word| set[word] & allowed[word]);
            if !next.is_empty() {
                rows[tabulated % MAX_TABULATED] =
                    (&next[value as usize * self.rules..][..self.rules], *weight);
                tabulated += 1;
                base -= value * weight;
            }
        }
        for (word, &bits) in set.iter().enumerate() {
            for rule in Ones(bits).map(|bit| word * 64 + bit) {
                let parts =
                    rows[..tabulated].iter().map(|&(next, weight)| u64::from(next[rule]) * weight);
                visit(parts.fold(base.wrapping_add(self.shifts[rule]), u64::wrapping_add), rule);
            }
        }
    }
}

fn members(set: Set) -> impl Iterator<Item = usize> {
    (0..WORDS).flat_map(move |word| Ones(set[word]).map(move |bit| word * 64 + bit))
}

/// Divides the factors of the ranking into coordinates. Returns `None` if some rule reads the state in a way that the
/// tables cannot describe.
fn runs(moves: &Moves, ranking: &PieceRanking, weights: &[u64]) -> Option<Vec<Range<usize>>> {
    let pieces = ranking.piece_positions();
    let copies = moves.operators.iter().flat_map(|operator| &operator.rewrite.copies);
    let copies = Vec::from_iter(
        copies.filter(|copy| !pieces.contains(&copy.0)).map(|&(to, from)| [to, from]),
    );
    let mut read = moves
        .matchers
        .iter()
        .flat_map(|matcher| matcher.tested())
        .chain(copies.iter().map(|copy| copy[1]));
    if !moves.are_plain()
        || ranking.count() == u64::MAX
        || read.any(|position| pieces.contains(&position))
    {
        return None;
    }
    // Whether each factor must be in the same coordinate as the one before it.
    let mut is_joined = vec![false; weights.len()];
    for link in copies.into_iter().chain(ranking.linked_positions()) {
        if let [Some(one), Some(other)] = link.map(|position| ranking.ranking.factor_of(position)) {
            is_joined[one.min(other) + 1..=one.max(other)].fill(true);
        }
    }
    let (mut runs, merged_size) =
        (Vec::<Range<usize>>::new(), MERGED_SIZE.min(ranking.count().isqrt()));
    for end in (1..weights.len()).filter(|&end| !is_joined[end]) {
        match runs.last_mut() {
            Some(run) if weights[end] / weights[run.start] <= merged_size => run.end = end,
            last => {
                let start = last.map_or(0, |run| run.end);
                runs.push(start..end);
            }
        }
    }
    Some(runs)
}
