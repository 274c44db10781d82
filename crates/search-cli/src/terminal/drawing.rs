//! Lays out a path for the terminal.

use std::io::{self, Write};

use search_trace::format::widest;

/// The width at which lines are wrapped.
const WIDTH: usize = 80;

/// Writes `items` separated by `gap`, and wraps the lines.
pub fn wrap(out: &mut dyn Write, items: &[String], gap: &str) -> io::Result<()> {
    const MAX_SHOWN: usize = 1000;
    let mut line = String::new();
    for item in items.iter().take(MAX_SHOWN).map(|item| search_trace::terminal(item)) {
        if !line.is_empty() && widest([&line]) + widest([&item]) + gap.len() > WIDTH {
            writeln!(out, "{}", std::mem::take(&mut line).trim_end())?;
        }
        line += &(item + gap);
    }
    match items.len() {
        0 => Ok(()),
        1..=MAX_SHOWN => writeln!(out, "{}", &line[..line.len() - gap.len()]),
        count => writeln!(out, "{line}and {} more (--json lists them all)", count - MAX_SHOWN),
    }
}

/// Draws the `count` states of a path side by side, and wraps the rows. Only the two ends of a long path are drawn.
pub fn strip(count: usize, draw: &dyn Fn(usize) -> Vec<String>) -> Vec<String> {
    const MAX_SHOWN: usize = 32;
    let (stride, arrow) = if count > MAX_SHOWN { (count - 1, " ... ") } else { (1, "  >  ") };
    let plain = |step| Vec::from_iter(draw(step).iter().map(|line| search_trace::terminal(line)));
    let drawings = Vec::from_iter((0..count).step_by(stride).map(plain));
    let mut lines = Vec::new();
    for strip in drawings.chunks((WIDTH / (widest(drawings.iter().flatten()) + arrow.len())).max(1))
    {
        lines.extend((!lines.is_empty()).then(String::new));
        let height = strip.iter().map(Vec::len).fold(0, usize::max);
        for row in 0..height {
            let cell = |drawing: &Vec<String>| {
                let line = drawing.get(row).cloned().unwrap_or_default();
                let padding = " ".repeat(widest(drawing) - widest([&line]));
                line + &padding
            };
            let cells = Vec::from_iter(strip.iter().map(cell));
            lines.push(cells.join(if row == (height - 1) / 2 { arrow } else { "     " }));
        }
    }
    lines
}
