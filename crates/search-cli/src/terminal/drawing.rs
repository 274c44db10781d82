//! A path as the terminal shows it.

use std::io::{self, Write};

use search_core::table::widest;

const PAGE: usize = 80;

/// `items` with `gap` between them, wrapped to the page.
pub fn wrap(out: &mut dyn Write, items: &[String], gap: &str) -> io::Result<()> {
    const MOST: usize = 1000;
    let mut line = String::new();
    for item in items.iter().take(MOST).map(|item| super::plain(item)) {
        if !line.is_empty() && widest([&line]) + widest([&item]) + gap.len() > PAGE {
            writeln!(out, "{}", std::mem::take(&mut line).trim_end())?;
        }
        line += &(item + gap);
    }
    match items.len() {
        0 => Ok(()),
        1..=MOST => writeln!(out, "{}", &line[..line.len() - gap.len()]),
        count => writeln!(out, "{line}and {} more (--json lists them all)", count - MOST),
    }
}

/// The drawings of `states` side by side, wrapped to the page; of a long path, only its ends. Each
/// drawing is lines of equal width.
pub fn strip<State>(states: &[State], draw: impl Fn(&State) -> Vec<String>) -> Vec<String> {
    const MOST: usize = 32;
    let (stride, arrow) =
        if states.len() > MOST { (states.len() - 1, " ... ") } else { (1, "  >  ") };
    let drawings: Vec<_> = states.iter().step_by(stride).map(draw).collect();
    let width = drawings.iter().flatten().map(String::len).fold(0, usize::max);
    let mut lines = Vec::new();
    for strip in drawings.chunks((PAGE / (width + arrow.len())).max(1)) {
        lines.extend((!lines.is_empty()).then(String::new));
        let height = strip[0].len();
        for row in 0..height {
            let cells: Vec<&str> = strip.iter().map(|drawing| drawing[row].as_str()).collect();
            lines.push(cells.join(if row == (height - 1) / 2 { arrow } else { "     " }));
        }
    }
    lines
}
