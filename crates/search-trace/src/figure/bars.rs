//! Bars that lie across the figure, each with its label and its value in words.

use super::{Axis, FAINT, Figure, HUES, INK, LETTER, LINE, MARGIN, RULE, WIDTH};

/// How a stretch of a bar looks. Each can be told apart with no colour.
#[derive(Clone, Copy)]
pub(crate) enum Fill {
    Solid,
    Hollow,
    Hatched,
}

pub(crate) struct Bar {
    pub label: String,
    /// From the left, each with the value at which it ends.
    pub stretches: Vec<(Fill, f64)>,
    pub value: String,
}

/// Short labels stand beside their bars. Others stand above, with the value.
pub(crate) fn bars(
    title: &str,
    axis: Axis,
    name: &str,
    bars: &[Bar],
    key: &[(Fill, &str)],
) -> Figure {
    let mut figure = Figure::new(title);
    let room = |text: fn(&Bar) -> &String| {
        LETTER * 1.1 * bars.iter().map(|bar| text(bar).chars().count()).fold(0, usize::max) as f64
            + 6.0
    };
    let is_beside =
        bars.iter().all(|bar| bar.label.starts_with(|first: char| first.is_ascii_digit()))
            && room(|bar| &bar.label) + room(|bar| &bar.value) < WIDTH / 2.0;
    let (left, right) = match is_beside {
        true => {
            (MARGIN + room(|bar| &bar.label), WIDTH - MARGIN - room(|bar| &bar.value).max(20.0))
        }
        false => (MARGIN + 14.0, WIDTH - MARGIN - 20.0),
    };
    let place = |value| left + axis.share(value) * (right - left);
    for Bar { label, stretches, value } in bars {
        if is_beside {
            let (y, end) =
                (figure.bottom + 10.0, stretches.last().map_or(left, |last| place(last.1)));
            figure.text([left - 6.0, y], label, INK, r#"text-anchor="end""#);
            figure.text([end + 5.0, y], value, INK, "");
        } else {
            figure.paragraph(&format!("{label}: {value}"), left, 1.0, INK, "");
        }
        let mut from = left;
        for &(fill, end) in stretches {
            figure.stretch(from, place(end), fill);
            from = place(end);
        }
        figure.bottom += 15.0;
    }
    let y = figure.bottom;
    figure.path(&format!("M{left} {y}H{right}"), FAINT, false, "");
    for (value, label) in axis.ticks() {
        figure.path(&format!("M{:.1} {y}v4", place(value)), RULE, false, "");
        figure.text([place(value), y + LINE], &label, FAINT, r#"text-anchor="middle""#);
    }
    figure.bottom += 2.0 * LINE + 4.0;
    figure.text([(left + right) / 2.0, y + 2.0 * LINE], name, INK, r#"text-anchor="middle""#);
    for &(fill, meaning) in key {
        figure.bottom += 3.0;
        figure.stretch(MARGIN, MARGIN + 24.0, fill);
        figure.bottom -= 3.0;
        figure.paragraph(meaning, MARGIN + 30.0, 1.0, FAINT, "");
    }
    figure
}

impl Figure {
    fn stretch(&mut self, from: f64, to: f64, fill: Fill) {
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
