//! The moves. Sets of cells are bits, row by row.

use std::fmt;

use search_core::prelude::*;

/// The number of cells along each side of the board.
pub const SIDE: usize = 6;

/// How far each car is along its lane, at three bits a car. [`RushHour::board`] reads it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Cars(u64);

/// One car's move, of any distance. It displays as `B down 2`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Slide {
    /// The car's letter.
    pub car: char,
    /// Whether it lies along a column.
    pub is_upright: bool,
    /// The cells that it moves right or down; negative for left or up.
    pub distance: i8,
}

impl fmt::Display for Slide {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let way = [["left", "right"], ["up", "down"]][usize::from(self.is_upright)];
        write!(f, "{} {} {}", self.car, way[usize::from(self.distance > 0)], self.distance.abs())
    }
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Car {
    pub name: char,
    /// From one cell of its lane to the next.
    pub stride: u64,
    /// Its cells at the start of its lane, and how far it can go from there.
    cells: u64,
    reach: u64,
}

impl Car {
    /// The car on these cells, and how far along its lane it is, if they make one.
    pub fn covering(name: char, cells: &[usize]) -> Option<(Self, u64)> {
        let &[first, second, ..] = cells else { return None };
        let stride = Some(second - first).filter(|stride| [1, SIDE].contains(stride))?;
        let (at, reach) = (first / stride % SIDE, SIDE.checked_sub(cells.len())?);
        let is_whole = at <= reach && cells.windows(2).all(|pair| pair[1] - pair[0] == stride);
        let cells = cells.iter().map(|cell| 1_u64 << cell).sum::<u64>() >> (at * stride);
        is_whole.then_some((
            Self { name, stride: stride as u64, cells, reach: reach as u64 },
            at as u64,
        ))
    }

    #[inline]
    fn cells_at(&self, at: u64) -> u64 {
        self.cells << (at * self.stride)
    }
}

/// A board's cars and walls, and where the cars start.
///
/// Its heuristic counts the red car and each filled cell in its way.
#[derive(Clone, Debug)]
pub struct RushHour {
    /// The red one first.
    cars: Vec<Car>,
    walls: u64,
    start: Cars,
}

impl RushHour {
    pub(super) fn new(cars: &[(Car, u64)], walls: u64) -> Self {
        let start = Cars(cars.iter().rev().fold(0, |word, (_, at)| word << 3 | at));
        Self { cars: cars.iter().map(|car| car.0).collect(), walls, start }
    }

    /// The position that was read.
    pub fn start(&self) -> Cars {
        self.start
    }

    /// The letter of the red car.
    pub fn red(&self) -> char {
        self.cars[0].name
    }

    /// A position as its 36 cells, with `o` for an empty one and `x` for a wall.
    pub fn board(&self, cars: Cars) -> String {
        let mark = |cell: usize| {
            let car = self.placed(cars).find(|(car, at)| car.cells_at(*at) >> cell & 1 == 1);
            car.map_or(if self.walls >> cell & 1 == 1 { 'x' } else { 'o' }, |(car, _)| car.name)
        };
        (0..SIDE * SIDE).map(mark).collect()
    }

    #[inline]
    fn placed(&self, Cars(word): Cars) -> impl Iterator<Item = (&Car, u64)> {
        self.cars.iter().enumerate().map(move |(index, car)| (car, word >> (3 * index) & 7))
    }

    #[inline]
    fn filled(&self, cars: Cars) -> u64 {
        self.placed(cars).fold(self.walls, |filled, (car, at)| filled | car.cells_at(at))
    }

    #[inline]
    fn for_each_slide(&self, cars: Cars, mut visit: impl FnMut(Slide, Cars)) {
        let filled = self.filled(cars);
        for (index, (car, at)) in self.placed(cars).enumerate() {
            let others = filled ^ car.cells_at(at);
            let fits = |&to: &u64| car.cells_at(to) & others == 0;
            let mut slide = |to: u64| {
                let slide = Slide {
                    car: car.name,
                    is_upright: car.stride > 1,
                    distance: to as i8 - at as i8,
                };
                visit(slide, Cars(cars.0 ^ (at ^ to) << (3 * index)));
            };
            (0..at).rev().take_while(fits).for_each(&mut slide);
            (at + 1..car.reach + 1).take_while(fits).for_each(slide);
        }
    }
}

impl StateSpace for RushHour {
    type State = Cars;
    type Action = Slide;
    type Cost = Unit;

    #[inline]
    fn successors(&self, &cars: &Cars, out: &mut impl Sink<Self>) {
        self.for_each_slide(cars, |slide, next| out.push(slide, next, Unit));
    }

    fn is_reversible(&self) -> bool {
        true
    }
}

impl Predecessors for RushHour {
    fn predecessors(&self, &cars: &Cars, out: &mut impl Sink<Self>) {
        self.for_each_slide(cars, |slide, previous| {
            out.push(Slide { distance: -slide.distance, ..slide }, previous, Unit)
        });
    }
}

impl Problem for RushHour {
    #[inline]
    fn is_goal(&self, cars: &Cars) -> bool {
        cars.0 & 7 == self.cars[0].reach
    }
}

impl Informed for RushHour {
    fn estimate(&self, &cars: &Cars) -> u32 {
        let (red, at) = (&self.cars[0], cars.0 & 7);
        let ahead =
            (at..=red.reach).fold(0, |cells, to| cells | red.cells_at(to)) & !red.cells_at(at);
        u32::from(at < red.reach) + (self.filled(cars) & ahead).count_ones()
    }

    fn is_consistent(&self) -> bool {
        true
    }
}

impl search_core::Encoded for RushHour {
    fn encoded_len(&self) -> usize {
        (3 * self.cars.len()).div_ceil(8)
    }

    #[inline]
    fn encode(&self, cars: &Cars, bytes: &mut [u8]) {
        crate::bytes::write(cars.0, bytes);
    }

    #[inline]
    fn decode(&self, bytes: &[u8]) -> Cars {
        Cars(crate::bytes::read(bytes))
    }
}
