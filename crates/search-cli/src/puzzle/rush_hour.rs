use std::path::PathBuf;

use puzzles::rush_hour::{Cars, RushHour, SIDE, Slide};
use search_core::check::Checker;
use search_core::compare::Lineup;
use search_core::heuristic::Own;
use search_core::{Hashed, Observer, Problem, Search, checker};
use search_trace::{Picture, Tone};

use super::{Generator, Puzzle};
use crate::failure::Failure;
use crate::guide::Guide;
use crate::input::{self, Batch, Layout, Reading};
use crate::instance::{Instances, each};
use crate::model::{Model, Setup, plain_lineup};
use crate::random::below;

#[derive(clap::Args)]
pub struct Arguments {
    /// The 36 cells, row by row: o or . empty, x wall, A or X the red car, other letters other cars
    board: Vec<String>,

    /// Read one board a line from this file, or from standard input with -
    #[arg(long, conflicts_with = "board")]
    file: Option<PathBuf>,

    /// The letter of the red car [default: A, or X on the third row]
    #[arg(long, value_name = "LETTER", conflicts_with = "size")]
    red: Option<char>,

    /// The number of cars (for generate) [default: 12]
    #[arg(long, value_name = "CARS", conflicts_with_all = ["board", "file"], value_parser = clap::value_parser!(u8).range(1..=15))]
    size: Option<u8>,
    #[command(flatten)]
    table: input::Table,
}

impl Puzzle for Arguments {
    const NAME: &'static str = "rush-hour";
    const ABOUT: &'static str = "Slide cars until the red one reaches the right edge";
    const EXAMPLE: &'static [&'static str] = &["ooooooooooBoAAooBoooooBooooCCooooooo"];
    const HEURISTICS: &'static [Guide] = &[Guide::computed("blockers")];

    fn instances(self, reading: &Reading) -> Result<Instances, Failure> {
        super::whole_size(self.size, false, "board")?;
        let red = self.red;
        let boards = Batch {
            name: "board",
            words: &self.board,
            file: self.file.as_deref(),
            table: &self.table,
            layout: Layout::Drawn,
        }
        .read(reading, move |text| RushHour::parse(text, red))?;
        Ok(each(boards, |board| Ok(Box::new(Jam(board)))))
    }

    /// Parks cars round a red car that is home, and takes the position farthest from being solved.
    fn generator(self) -> Result<Generator, Failure> {
        let cars = self.size.unwrap_or(12);
        Ok(Box::new(move |random| {
            let puzzle = std::iter::repeat_with(|| park(cars, random))
                .flatten()
                .next()
                .expect("it never ends");
            let hardest = Search::new(&puzzle, puzzle.start()).distances().and_then(|cluster| {
                let solved =
                    cluster.iter().map(|(&cars, _)| cars).filter(|cars| puzzle.is_goal(cars));
                let to_solved = Search::from_starts(&puzzle, solved).distances()?;
                Ok(to_solved.farthest().map_or(puzzle.start(), |(farthest, _)| *farthest[0]))
            });
            hardest
                .map(|cars| puzzle.board(cars))
                .map_err(|reason| Failure::Stopped(reason.to_string()))
        }))
    }
}

/// A solved board, unless some car finds no room.
fn park(cars: u8, random: &mut fastrand::Rng) -> Option<RushHour> {
    let mut board = [b'o'; SIDE * SIDE];
    board[3 * SIDE - 2..3 * SIDE].fill(b'A');
    for name in (b'B'..).take(usize::from(cars) - 1) {
        let places = std::iter::repeat_with(|| {
            let length = if random.u8(..4) == 0 { 3 } else { 2 };
            let (lane, at, is_upright) =
                (below(random, SIDE), below(random, SIDE - length + 1), random.bool());
            (at..at + length).map(move |along| {
                if is_upright { along * SIDE + lane } else { lane * SIDE + along }
            })
        });
        let cells = places.take(100).find(|cells| cells.clone().all(|cell| board[cell] == b'o'))?;
        cells.for_each(|cell| board[cell] = name);
    }
    str::from_utf8(&board).ok()?.parse().ok()
}

struct Jam(RushHour);

impl Model for Jam {
    type Space = RushHour;

    fn space(&self) -> &RushHour {
        &self.0
    }

    fn start(&self) -> Option<Cars> {
        Some(self.0.start())
    }

    fn lineup<O: Observer<RushHour>>(&self, setup: &Setup) -> Lineup<'_, RushHour, O> {
        plain_lineup!(&self.0, setup, Own, Hashed::new())
            .name_heuristic(Arguments::HEURISTICS[0].name)
    }

    fn identity(&self) -> String {
        let red =
            if self.0.red() == 'A' { String::new() } else { format!(", red {}", self.0.red()) };
        format!("rush-hour {}{red}", self.0.board(self.0.start()))
    }

    fn checker(&self) -> Checker<'_, RushHour> {
        checker!(&self.0, self.start())
    }

    fn best_algorithm(&self, has_heuristic: bool) -> &'static str {
        if has_heuristic { "astar" } else { "bfs" }
    }

    fn state_text(&self, &cars: &Cars) -> String {
        self.0.board(cars)
    }

    fn brief_text(&self, &cars: &Cars) -> String {
        let board = self.0.board(cars).replace('o', ".");
        (0..SIDE).map(|row| &board[row * SIDE..][..SIDE]).collect::<Vec<_>>().join("/")
    }

    fn picture(&self, &cars: &Cars) -> Option<Picture> {
        let cell = |mark| match mark {
            'o' => (' ', Tone::Empty),
            'x' => (' ', Tone::Wall),
            _ if mark == self.0.red() => (mark, Tone::Marked),
            _ => (mark, Tone::Plain),
        };
        Some(Picture::grid(SIDE, self.0.board(cars).chars().map(cell)))
    }

    fn action_text(&self, slide: &Slide) -> String {
        slide.to_string()
    }

    fn drawing(&self, &cars: &Cars) -> Vec<String> {
        let cells: Vec<String> = self
            .0
            .board(cars)
            .replace('o', ".")
            .replace('x', "#")
            .chars()
            .map(String::from)
            .collect();
        cells.chunks(SIDE).map(|row| row.join(" ")).collect()
    }
}
