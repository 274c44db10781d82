//! Numbers the states of pieces that slide on a graph, so that their table can be built quickly.
//!
//! A state has two parts. Its *footprint* is the set of cells that hold the pattern's pieces, together with the region
//! that the blank can reach without moving them. Its *order* is the sequence in which the pieces appear in those cells.
//! The footprint alone determines which moves are possible, and how each move changes the order. So two small tables
//! describe every move, and every number stands for a state.
//!
//! Without this numbering, the tables for six tiles of the 15-puzzle take 12.8 s to build instead of 0.5 s.

use super::Numbering;
use crate::rank;

const MAX_PIECES: usize = 8;

/// A [`Numbering`] for any puzzle in which a move slides one piece into the only blank cell, such as a sliding puzzle
/// of any shape.
///
/// It follows some of the pieces. Moving any other piece is free, so the tables of disjoint sets of pieces can be
/// added. An entry holds the least cost over all the places of the blank.
pub struct Footprints {
    footprints: Vec<Footprint>,
    moves: Vec<Move>,
    orders: Vec<Order>,
    /// The order after a move. It is indexed by [`shift`], and then by the order before the move.
    shifted: Vec<u16>,
    weights: [u32; MAX_PIECES],
    goals: Vec<u64>,
}

impl std::fmt::Debug for Footprints {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Footprints").field("count", &self.count()).finish_non_exhaustive()
    }
}

struct Footprint {
    /// The cells that hold pieces, from the lowest.
    cells: [u8; MAX_PIECES],
    moves: std::ops::Range<u32>,
}

struct Move {
    /// The index of the footprint that the move leads to, and then the offset of the move's entries in `shifted`.
    footprint: u32,
    shifted: u32,
}

struct Order {
    /// The position of each piece in the order.
    positions: [u8; MAX_PIECES],
    /// The amount to subtract from an entry for the earlier pieces that are in lower cells.
    discount: u32,
}

/// Returns an index for the change that moves the piece at position `from` of an order to position `to`.
fn shift(pieces: usize, from: usize, to: usize) -> usize {
    from * pieces + to
}

/// Returns the members of a set of cells, in ascending order.
fn members(mut set: u64) -> impl Iterator<Item = u8> {
    std::iter::from_fn(move || {
        let cell = set.trailing_zeros() as u8;
        (set != 0).then(|| set &= set - 1).map(|()| cell)
    })
}

/// Returns the number of members of `set` that are lower than `cell`.
fn position(set: u64, cell: u8) -> usize {
    (set & ((1 << cell) - 1)).count_ones() as usize
}

/// Returns the subsets of `all` that have `size` members, in ascending order (Gosper's method).
fn sets(size: usize, all: u64) -> impl Iterator<Item = u64> {
    std::iter::successors(Some((1_u64 << size) - 1), move |&set| {
        let carried = set + (set & set.wrapping_neg());
        (set != 0)
            .then(|| carried | (set ^ carried) >> 2 >> set.trailing_zeros())
            .filter(|&next| next <= all)
    })
}

/// Returns the index of `set` among the [`sets`] of its size.
fn place_of(set: u64) -> usize {
    const CHOOSE: [[u64; MAX_PIECES + 1]; Footprints::MAX_CELLS] = {
        let (mut table, mut n) = ([[0; MAX_PIECES + 1]; Footprints::MAX_CELLS], 0);
        while n < Footprints::MAX_CELLS * (MAX_PIECES + 1) {
            let (total, chosen) = (n / (MAX_PIECES + 1), n % (MAX_PIECES + 1));
            table[total][chosen] =
                rank::arrangements(total, chosen) / rank::arrangements(chosen, chosen);
            n += 1;
        }
        table
    };
    members(set).zip(1..).map(|(cell, chosen)| CHOOSE[usize::from(cell)][chosen] as usize).sum()
}

/// Returns the cells of `free` that the blank can reach from `cell`.
fn region(neighbours: &[u64], cell: u8, free: u64) -> u64 {
    let (mut region, mut frontier) = (0, 1 << cell);
    while frontier != 0 {
        region |= frontier;
        frontier = members(frontier).fold(0, |next, cell| next | neighbours[usize::from(cell)])
            & free
            & !region;
    }
    region
}

impl Footprints {
    /// The most cells.
    pub const MAX_CELLS: usize = 63;
    /// The most pieces to follow.
    pub const MAX_PIECES: usize = MAX_PIECES;

    /// Numbers the placements of as many pieces as there are `weights`.
    ///
    /// `neighbours` has a bit mask of the adjacent cells for each cell, and must be symmetric. Each goal lists the cell
    /// of each piece, followed by the cell of the blank.
    ///
    /// The index of an entry is the sum of each piece's weight times its digit. The digit is the piece's cell, minus the
    /// number of earlier pieces that are in lower cells, as in [`rank::partial_permutation`].
    ///
    /// # Panics
    /// Panics if there are too many cells or pieces, or if a goal is not a placement on these cells.
    pub fn new(neighbours: &[u64], weights: &[u32], goals: &[Vec<u8>]) -> Self {
        assert!(
            neighbours.len() <= Self::MAX_CELLS && weights.len() <= Self::MAX_PIECES,
            "too many cells or pieces"
        );
        let (pieces, all) = (weights.len(), (1 << neighbours.len()) - 1);
        let weights = std::array::from_fn(|piece| weights.get(piece).copied().unwrap_or(0));
        let orders = orders(pieces, &weights);

        // `regions` lists every footprint as its occupied cells and its region. `firsts` holds the index of the first
        // footprint for each set of occupied cells.
        let (mut regions, mut firsts) = (Vec::new(), Vec::new());
        for held in sets(pieces, all) {
            firsts.push(regions.len());
            let mut left = all & !held;
            while let Some(cell) = members(left).next() {
                left &= !regions.push_mut((held, region(neighbours, cell, left))).1;
            }
        }
        let index_of = |held: u64, blank: u8| {
            let first = firsts[place_of(held)];
            first + regions[first..].iter().take_while(|other| other.1 >> blank & 1 == 0).count()
        };

        let (mut footprints, mut moves, mut longest) =
            (Vec::with_capacity(regions.len()), Vec::new(), 0);
        for &(held, region) in &regions {
            let (first, mut cells) = (moves.len() as u32, [0; MAX_PIECES]);
            for (at, from) in members(held).enumerate() {
                cells[at] = from;
                moves.extend(members(neighbours[usize::from(from)] & region).map(|to| {
                    let after = held ^ 1 << from ^ 1 << to;
                    longest = longest.max(at.abs_diff(position(after, to)));
                    let shifted = shift(pieces, at, position(after, to)) * orders.len();
                    Move { footprint: index_of(after, from) as u32, shifted: shifted as u32 }
                }));
            }
            footprints.push(Footprint { cells, moves: first..moves.len() as u32 });
        }

        let goals = goals.iter().map(|goal| {
            let held = goal[..pieces].iter().fold(0, |held, cell| held | 1 << cell);
            let positions =
                Vec::from_iter(goal[..pieces].iter().map(|&cell| position(held, cell) as u8));
            (index_of(held, goal[pieces]) * orders.len()) as u64 + order_of(&positions)
        });
        let shifted = shifted(&orders, pieces, longest);
        Self { goals: goals.collect(), footprints, moves, orders, shifted, weights }
    }

    #[inline]
    fn split(&self, number: u64) -> (&Footprint, usize) {
        let orders = self.orders.len() as u64;
        (&self.footprints[(number / orders) as usize], (number % orders) as usize)
    }
}

/// Returns the number of the order in which the pieces have these positions. The first piece is the most significant
/// digit. If it also has the greatest weight, nearby orders have nearby entries, which helps the cache.
fn order_of(positions: &[u8]) -> u64 {
    rank::permutation(positions)
}

fn orders(pieces: usize, weights: &[u32; MAX_PIECES]) -> Vec<Order> {
    let order = |number| {
        let mut positions = [0; MAX_PIECES];
        rank::unrank_permutation(number, &mut positions[..pieces]);
        let lower =
            |piece: usize| positions[..piece].iter().filter(move |&&at| at < positions[piece]);
        let discount = (0..pieces).map(|piece| weights[piece] * lower(piece).count() as u32).sum();
        Order { positions, discount }
    };
    (0..rank::arrangements(pieces, pieces)).map(order).collect()
}

/// Builds the table of orders after each move. A move takes a piece past at most `longest` other pieces.
fn shifted(orders: &[Order], pieces: usize, longest: usize) -> Vec<u16> {
    let mut table = vec![0; pieces * pieces * orders.len()];
    let part = |from, to| shift(pieces, from, to) * orders.len();
    for distance in 0..=longest {
        for (from, to) in (0..).zip(distance..pieces) {
            for (number, Order { positions, .. }) in orders.iter().enumerate() {
                let swap = |at: u8| {
                    if [from, to].contains(&at.into()) { at ^ (from ^ to) as u8 } else { at }
                };
                let after = match distance {
                    0 => number as u16,
                    1 => order_of(&positions.map(swap)[..pieces]) as u16,
                    _ => table[part(to - 1, to) + usize::from(table[part(from, to - 1) + number])],
                };
                table[part(from, to) + number] = after;
                table[part(to, from) + usize::from(after)] = number as u16;
            }
        }
    }
    table
}

impl Numbering for Footprints {
    fn count(&self) -> u64 {
        (self.footprints.len() * self.orders.len()) as u64
    }

    fn goals(&self) -> Vec<u64> {
        self.goals.clone()
    }

    #[inline]
    fn predecessors(&self, number: u64, mut visit: impl FnMut(u64)) {
        let (Footprint { moves, .. }, order) = self.split(number);
        for step in &self.moves[moves.start as usize..moves.end as usize] {
            visit(
                u64::from(step.footprint) * self.orders.len() as u64
                    + u64::from(self.shifted[step.shifted as usize + order]),
            );
        }
    }

    #[inline]
    fn entry(&self, number: u64) -> u64 {
        let (Footprint { cells, .. }, order) = self.split(number);
        let Order { positions, discount } = &self.orders[order];
        let term = |(&at, weight)| u32::from(cells[usize::from(at) % MAX_PIECES]) * weight;
        (positions.iter().zip(&self.weights).map(term).sum::<u32>() - discount).into()
    }

    fn heap_bytes(&self) -> usize {
        size_of_val(&*self.footprints)
            + size_of_val(&*self.moves)
            + size_of_val(&*self.orders)
            + size_of_val(&*self.shifted)
    }
}
