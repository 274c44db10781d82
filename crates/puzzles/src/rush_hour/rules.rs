//! Rush Hour as a search problem. A set of cells is stored as a bit mask, row by row. A car's lane is the row or column
//! along which it moves.

use std::fmt;

use search_core::prelude::*;

/// The number of cells along each side of the board.
pub const SIDE: usize = 6;

/// The position of each car along its lane, in three bits for each car. [`RushHour::board`] converts it to text.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Cars(u64);

/// A move of one car, by any distance. It is displayed as `B down 2`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Slide {
    /// The car's letter.
    pub car: char,
    /// Whether the car is vertical.
    pub is_upright: bool,
    /// The number of cells that the car moves right or down. It is negative for a move left or up.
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
    /// The difference between the indices of consecutive cells in the car's lane.
    pub stride: u64,
    /// The cells that the car covers at the start of its lane, and then the largest position that it can have.
    cells: u64,
    max_position: u64,
}

impl Car {
    /// Returns the car that covers `cells` and its position along its lane, or `None` if the cells do not form a car.
    pub fn covering(name: char, cells: &[usize]) -> Option<(Self, u64)> {
        let &[first, second, ..] = cells else { return None };
        let stride = Some(second - first).filter(|stride| [1, SIDE].contains(stride))?;
        let (at, max_position) = (first / stride % SIDE, SIDE.checked_sub(cells.len())?);
        let is_whole =
            at <= max_position && cells.windows(2).all(|pair| pair[1] - pair[0] == stride);
        let cells = cells.iter().map(|cell| 1_u64 << cell).sum::<u64>() >> (at * stride);
        is_whole.then_some((
            Self { name, stride: stride as u64, cells, max_position: max_position as u64 },
            at as u64,
        ))
    }

    #[inline]
    fn cells_at(&self, at: u64) -> u64 {
        self.cells << (at * self.stride)
    }
}

/// A board's cars and walls, and the starting positions of the cars.
///
/// The default heuristic counts one move for the red car, and one for each occupied cell between it and the exit.
#[derive(Clone, Debug)]
pub struct RushHour {
    /// The red car is the first.
    cars: Vec<Car>,
    walls: u64,
    start: Cars,
}

impl RushHour {
    pub(super) fn new(cars: &[(Car, u64)], walls: u64) -> Self {
        let start = Cars(cars.iter().rev().fold(0, |word, (_, at)| word << 3 | at));
        Self { cars: cars.iter().map(|car| car.0).collect(), walls, start }
    }

    /// Returns the starting position.
    pub fn start(&self) -> Cars {
        self.start
    }

    /// Returns the letter of the red car.
    pub fn red(&self) -> char {
        self.cars[0].name
    }

    /// Writes a position as 36 cells, with `o` for an empty cell and `x` for a wall.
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
            (at + 1..car.max_position + 1).take_while(fits).for_each(slide);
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
        cars.0 & 7 == self.cars[0].max_position
    }
}

impl Informed for RushHour {
    fn estimate(&self, &cars: &Cars) -> u32 {
        let (red, at) = (&self.cars[0], cars.0 & 7);
        let ahead = (at..=red.max_position).fold(0, |cells, to| cells | red.cells_at(to))
            & !red.cells_at(at);
        u32::from(at < red.max_position) + (self.filled(cars) & ahead).count_ones()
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
