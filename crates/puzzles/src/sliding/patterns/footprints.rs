//! Numbers a pattern's states so that its table can be built quickly.
//!
//! A state has two parts. Its *footprint* is the set of cells that hold tiles, together with the blank's region. Its
//! *order* is the sequence in which the tiles appear when those cells are read row by row. The footprint alone
//! determines which moves are possible. A horizontal move keeps the order, and a vertical move takes one tile past a
//! few others. So two small tables describe every move, and every number stands for a state.

use search_core::pattern::Numbering;
use search_core::{Goals, rank};

use super::pattern::{MAX_TILES, Pattern};
use crate::sliding::size::MAX_PATTERN_CELLS;

pub(super) struct Footprints {
    footprints: Vec<Footprint>,
    moves: Vec<Move>,
    orders: Vec<Order>,
    /// The order after a move. It is indexed by [`shift`], and then by the order before the move.
    shifted: Vec<u16>,
    weights: [u32; MAX_TILES],
    goals: Vec<u64>,
}

struct Footprint {
    /// The cells that hold tiles, from the lowest.
    cells: [u8; MAX_TILES],
    moves: std::ops::Range<u32>,
}

struct Move {
    /// The first state number of the footprint that the move leads to, and then the offset of the move's entries in
    /// `shifted`.
    first: u32,
    shifted: u32,
}

struct Order {
    /// The position of each tile in the order.
    positions: [u8; MAX_TILES],
    /// The amount to subtract from an entry for the earlier tiles that are in lower cells.
    discount: u32,
}

/// Returns an index for the change that moves the tile at position `from` of an order to position `to`.
fn shift(tiles: usize, from: usize, to: usize) -> usize {
    from * tiles + to
}

/// Returns the members of a set of cells, in ascending order.
fn members(mut set: u32) -> impl Iterator<Item = u8> {
    std::iter::from_fn(move || {
        let cell = set.trailing_zeros() as u8;
        (set != 0).then(|| set &= set - 1).map(|()| cell)
    })
}

/// Returns the number of members of `set` that are lower than `cell`.
fn position(set: u32, cell: u8) -> usize {
    (set & ((1 << cell) - 1)).count_ones() as usize
}

/// Returns the subsets of `all` that have `size` members, in ascending order (Gosper's method).
fn sets(size: usize, all: u32) -> impl Iterator<Item = u32> {
    std::iter::successors(Some((1_u32 << size) - 1), move |&set| {
        let carried = set + (set & set.wrapping_neg());
        (set != 0)
            .then(|| carried | (set ^ carried) >> (2 + set.trailing_zeros()))
            .filter(|&next| next <= all)
    })
}

/// Returns the index of `set` among the [`sets`] of its size.
fn place_of(set: u32) -> usize {
    const CHOOSE: [[u32; MAX_TILES + 1]; MAX_PATTERN_CELLS] = {
        let (mut table, mut n) = ([[0; MAX_TILES + 1]; MAX_PATTERN_CELLS], 0);
        while n < MAX_PATTERN_CELLS * (MAX_TILES + 1) {
            let (total, chosen) = (n / (MAX_TILES + 1), n % (MAX_TILES + 1));
            table[total][chosen] =
                (rank::arrangements(total, chosen) / rank::arrangements(chosen, chosen)) as u32;
            n += 1;
        }
        table
    };
    members(set).zip(1..).map(|(cell, chosen)| CHOOSE[usize::from(cell)][chosen] as usize).sum()
}

impl Footprints {
    pub fn new(pattern: &Pattern) -> Self {
        let (tiles, weights) =
            (pattern.homes().len(), std::array::from_fn(|place| pattern.weight(place)));
        let orders = orders(tiles, &weights);

        // `regions` lists every footprint as its occupied cells and its region. `firsts` holds the index of the first
        // footprint for each set of occupied cells.
        let (mut regions, mut firsts) = (Vec::new(), Vec::new());
        for held in sets(tiles, pattern.all) {
            firsts.push(regions.len());
            let mut left = pattern.all & !held;
            while let Some(cell) = members(left).next() {
                left &= !regions.push_mut((held, pattern.region(cell, left))).1;
            }
        }
        let first_number = |held: u32, blank: u8| {
            let first = firsts[place_of(held)];
            let before = regions[first..].iter().take_while(|other| other.1 >> blank & 1 == 0);
            ((first + before.count()) * orders.len()) as u32
        };

        let (mut footprints, mut moves) = (Vec::with_capacity(regions.len()), Vec::new());
        for &(held, region) in &regions {
            let (first, mut cells) = (moves.len() as u32, [0; MAX_TILES]);
            for (at, from) in members(held).enumerate() {
                cells[at] = from;
                moves.extend(members(pattern.beside(1 << from) & region).map(|to| {
                    let after = held ^ 1 << from ^ 1 << to;
                    let shifted = shift(tiles, at, position(after, to)) * orders.len();
                    Move { first: first_number(after, from), shifted: shifted as u32 }
                }));
            }
            footprints.push(Footprint { cells, moves: first..moves.len() as u32 });
        }

        let goals = pattern.goals().into_iter().map(|goal| {
            let held = pattern.all & !pattern.free(&goal);
            let positions = goal.cells.map(|cell| position(held, cell) as u8);
            u64::from(first_number(held, goal.blank)) + order_of(&positions[..tiles])
        });
        let shifted = shifted(&orders, tiles, pattern.size.columns());
        Self { goals: goals.collect(), footprints, moves, orders, shifted, weights }
    }

    #[inline]
    fn split(&self, number: u64) -> (&Footprint, usize) {
        let (number, orders) = (number as u32, self.orders.len() as u32);
        (&self.footprints[(number / orders) as usize], (number % orders) as usize)
    }
}

/// Returns the number of the order in which the tiles have these positions. The first tile is the most significant
/// digit, as it is in an entry. So nearby orders have nearby entries, which helps the cache.
fn order_of(positions: &[u8]) -> u64 {
    rank::permutation(positions)
}

fn orders(tiles: usize, weights: &[u32; MAX_TILES]) -> Vec<Order> {
    let order = |number| {
        let mut positions = [0; MAX_TILES];
        rank::unrank_permutation(number, &mut positions[..tiles]);
        let lower = |tile: usize| positions[..tile].iter().filter(move |&&at| at < positions[tile]);
        let discount = (0..tiles).map(|tile| weights[tile] * lower(tile).count() as u32).sum();
        Order { positions, discount }
    };
    (0..rank::arrangements(tiles, tiles)).map(order).collect()
}

/// Builds the table of orders after each move. A move takes a tile past fewer than `columns` other tiles.
fn shifted(orders: &[Order], tiles: usize, columns: usize) -> Vec<u16> {
    let mut table = vec![0; tiles * tiles * orders.len()];
    let part = |from, to| shift(tiles, from, to) * orders.len();
    for distance in 0..columns {
        for (from, to) in (0..).zip(distance..tiles) {
            for (number, Order { positions, .. }) in orders.iter().enumerate() {
                let swap = |at: u8| {
                    if [from, to].contains(&at.into()) { at ^ (from ^ to) as u8 } else { at }
                };
                let after = match distance {
                    0 => number as u16,
                    1 => order_of(&positions.map(swap)[..tiles]) as u16,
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
            visit(u64::from(step.first) + u64::from(self.shifted[step.shifted as usize + order]));
        }
    }

    #[inline]
    fn entry(&self, number: u64) -> u64 {
        let (Footprint { cells, .. }, order) = self.split(number);
        let Order { positions, discount } = &self.orders[order];
        let term = |(&at, weight)| u32::from(cells[usize::from(at) % MAX_TILES]) * weight;
        (positions.iter().zip(&self.weights).map(term).sum::<u32>() - discount).into()
    }

    fn heap_bytes(&self) -> usize {
        size_of_val(&*self.footprints)
            + size_of_val(&*self.moves)
            + size_of_val(&*self.orders)
            + size_of_val(&*self.shifted)
    }
}

#[test]
fn footprints_and_ranks_build_the_same_table() {
    let builder = search_core::pattern::Builder::new();
    for (size, blank, homes) in [
        ("3x2", 5, &[][..]),
        ("3x2", 0, &[1, 2, 3, 4, 5]),
        ("3x3", 4, &[0, 1, 3, 5, 7, 8]),
        ("4x4", 0, &[1, 4, 5, 15]),
        ("5x5", 12, &[0, 7, 24]),
    ] {
        let pattern = Pattern::new(size.parse().unwrap(), blank, homes.iter().copied());
        let blanks = pattern.free_cells() as u32;
        let builder = builder.clone().ranks_per_entry(blanks);
        let expected = builder.build("", pattern.clone()).unwrap();
        let table = builder
            .build("", search_core::pattern::Numbered::new(pattern, Footprints::new))
            .unwrap();
        assert!(table.entries() == expected.entries(), "{size} {homes:?}");
    }
}
