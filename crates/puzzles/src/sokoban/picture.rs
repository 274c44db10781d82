//! How positions and solutions are written and drawn.

use search_core::PathOf;
use search_trace::{Colour, Picture, Tone};

use super::rules::{Ground, Position, Push, Sokoban};

impl Sokoban {
    fn marks(&self, position: &Position) -> impl Iterator<Item = char> {
        (0..).zip(&self.ground).map(|(square, ground)| {
            match (ground, self.goals.contains(&square)) {
                (Ground::Wall, _) => '#',
                (_, is_goal) if position.keeper == square => ['@', '+'][usize::from(is_goal)],
                (_, is_goal) if position.boxes.contains(&square) => {
                    ['$', '*'][usize::from(is_goal)]
                }
                (_, is_goal) => ['-', '.'][usize::from(is_goal)],
            }
        })
    }

    /// Writes a position on one line, with `|` between the rows. The text can be parsed as a level.
    pub fn text(&self, position: &Position) -> String {
        let marks = Vec::from_iter(self.marks(position));
        Vec::from_iter(marks.chunks(self.width).map(String::from_iter)).join("|")
    }

    /// Writes the column and the row of the keeper, and then of each box, as in `@1,2 $2,2 $4,1`.
    pub fn brief_text(&self, Position { keeper, boxes }: &Position) -> String {
        let place = |mark, &square: &u16| {
            format!(
                "{mark}{},{}",
                usize::from(square) % self.width,
                usize::from(square) / self.width
            )
        };
        boxes.iter().fold(place('@', keeper), |text, square| text + " " + &place('$', square))
    }

    /// Returns each push, with the walk before it, in LURD notation. A step is `l`, `u`, `r` or `d`, and a push is the
    /// same letter in upper case.
    pub fn lurd(&self, path: &PathOf<Self>) -> Vec<String> {
        let pushes = path.actions().iter().zip(path.states().windows(2));
        let spell = |(push, ends): (&Push, &[Position])| {
            let (walks, mut letters) =
                (self.walks(&ends[0]), vec![b"LURD"[usize::from(push.direction)]]);
            let mut square = self.beside(ends[1].keeper, push.direction + 2);
            while let Some(step) = walks[usize::from(square)].filter(|_| square != ends[0].keeper) {
                letters.push(b"lurd"[usize::from(step)]);
                square = self.beside(square, step + 2);
            }
            letters.into_iter().rev().map(char::from).collect()
        };
        pushes.map(spell).collect()
    }

    /// Returns lines for a terminal: the starting position, and then the whole solution in LURD notation.
    pub fn solution_drawing(&self, path: &PathOf<Self>) -> Vec<String> {
        let start = self.text(&path.states()[0]).replace('-', " ");
        let rows = start.split('|').map(|row| row.trim_end().to_owned());
        rows.chain([String::new(), self.lurd(path).concat()]).collect()
    }

    /// Draws the level. A box is green if it is on a goal, and brown otherwise.
    pub fn picture(&self, position: &Position) -> Picture {
        let cell = |(mark, ground)| match mark {
            '#' => ((' ', Tone::Wall), None),
            '@' | '+' => ((mark, Tone::Marked), Some(Colour::BLUE)),
            '$' => ((mark, Tone::Plain), Some(Colour::BROWN)),
            '*' => ((mark, Tone::Marked), Some(Colour::GREEN)),
            '.' => ((mark, Tone::Empty), Some(Colour::YELLOW)),
            _ => ((' ', if ground == &Ground::Floor { Tone::Empty } else { Tone::Hidden }), None),
        };
        let (cells, colours): (Vec<_>, Vec<_>) =
            self.marks(position).zip(&self.ground).map(cell).unzip();
        Picture::grid(self.width, cells).paint(colours)
    }
}
