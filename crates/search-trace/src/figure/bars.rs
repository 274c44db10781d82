//! Draws horizontal bar charts. Each bar has a label and shows its value as text.

use super::{Axis, FAINT, Figure, GRID, HUES, INK, LETTER_WIDTH, LINE_HEIGHT, MARGIN, WIDTH};

/// The fill of a segment of a bar. The fills can be distinguished without colour.
#[derive(Clone, Copy)]
pub(crate) enum Fill {
    Solid,
    Hollow,
    Hatched,
}

pub(crate) struct Bar {
    pub label: String,
    /// The segments from left to right, each with the value at which it ends.
    pub segments: Vec<(Fill, f64)>,
    pub value: String,
}

/// Draws a bar chart whose axis is called `name`. Short numeric labels are written beside their bars. Other labels are
/// written above their bars, together with the values.
pub(crate) fn bars(
    title: &str,
    axis: Axis,
    name: &str,
    bars: &[Bar],
    legend: &[(Fill, &str)],
) -> Figure {
    let mut figure = Figure::new(title);
    let text_width = |text: fn(&Bar) -> &String| {
        LETTER_WIDTH
            * 1.1
            * bars.iter().map(|bar| text(bar).chars().count()).fold(0, usize::max) as f64
            + 6.0
    };
    let is_beside =
        bars.iter().all(|bar| bar.label.starts_with(|first: char| first.is_ascii_digit()))
            && text_width(|bar| &bar.label) + text_width(|bar| &bar.value) < WIDTH / 2.0;
    let (left, right) = match is_beside {
        true => (
            MARGIN + text_width(|bar| &bar.label),
            WIDTH - MARGIN - text_width(|bar| &bar.value).max(20.0),
        ),
        false => (MARGIN + 14.0, WIDTH - MARGIN - 20.0),
    };
    let x_of = |value| left + axis.fraction(value) * (right - left);
    for Bar { label, segments, value } in bars {
        if is_beside {
            let (y, end) =
                (figure.bottom + 10.0, segments.last().map_or(left, |last| x_of(last.1)));
            figure.text([left - 6.0, y], label, INK, r#"text-anchor="end""#);
            figure.text([end + 5.0, y], value, INK, "");
        } else {
            figure.paragraph(&format!("{label}: {value}"), left, 1.0, INK, "");
        }
        let mut from = left;
        for &(fill, end) in segments {
            figure.segment(from, x_of(end), fill);
            from = x_of(end);
        }
        figure.bottom += 15.0;
    }
    let y = figure.bottom;
    figure.path(&format!("M{left} {y}H{right}"), FAINT, false, "");
    for (value, label) in axis.ticks() {
        figure.path(&format!("M{:.1} {y}v4", x_of(value)), GRID, false, "");
        figure.text([x_of(value), y + LINE_HEIGHT], &label, FAINT, r#"text-anchor="middle""#);
    }
    figure.bottom += 2.0 * LINE_HEIGHT + 4.0;
    figure.text(
        [(left + right) / 2.0, y + 2.0 * LINE_HEIGHT],
        name,
        INK,
        r#"text-anchor="middle""#,
    );
    for &(fill, meaning) in legend {
        figure.bottom += 3.0;
        figure.segment(MARGIN, MARGIN + 24.0, fill);
        figure.bottom -= 3.0;
        figure.paragraph(meaning, MARGIN + 30.0, 1.0, FAINT, "");
    }
    figure
}

impl Figure {
    fn segment(&mut self, from: f64, to: f64, fill: Fill) {
        let (top, width) = (self.bottom, to - from);
        let mut path = format!("M{from:.1} {top}h{width:.1}v11H{from:.1}z");
        if let Fill::Hatched = fill {
            let strokes = (0..(width / 7.0) as u32).map(|stroke| from + f64::from(stroke) * 7.0);
            path.extend(strokes.map(|x| format!("M{x:.1} {}l7 -11", top + 11.0)));
        }
        let class = [HUES[0], HUES[2], HUES[1]][fill as usize];
        self.path(&path, class, matches!(fill, Fill::Solid), "");
    }
}
