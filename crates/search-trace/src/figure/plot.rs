//! Draws line plots and scatter plots.

use std::collections::BTreeSet;

use super::{
    FAINT, Figure, GRID, HUES, INK, Ink, LETTER_WIDTH, LINE_HEIGHT, MARGIN, WIDTH, tick_step,
    wrapped,
};
use crate::format::{COUNTS, Units, rounded};

/// The width that is reserved for the vertical axis.
const LEFT: f64 = 72.0;
/// The width that is reserved for the labels at the ends of lines.
const LABEL_WIDTH: f64 = 170.0;

#[derive(Clone, Copy)]
pub(crate) enum Axis {
    /// A linear axis from 0 to this value.
    Linear(f64),
    /// A logarithmic axis between two powers of ten, which are given by their exponents.
    Logarithmic(i32, i32, Units),
}

impl Axis {
    pub fn logarithmic(values: impl Iterator<Item = f64>, units: Units) -> Self {
        let powers = values.map(|value| value.max(1.0).log10());
        let (low, high) = powers
            .fold((99.0_f64, 0.0_f64), |(low, high), power| (low.min(power), high.max(power)));
        Self::Logarithmic(low.min(high).floor() as i32, high.floor() as i32 + 1, units)
    }

    /// Returns the position of `value` along the axis, from 0 to 1.
    pub(super) fn fraction(self, value: f64) -> f64 {
        match self {
            Self::Linear(max) => value / max.max(1.0),
            Self::Logarithmic(low, high, _) => {
                (value.max(1.0).log10() - f64::from(low)) / f64::from(high - low)
            }
        }
        .clamp(0.0, 1.0)
    }

    pub(super) fn ticks(self) -> Vec<(f64, String)> {
        let (values, units): (Vec<_>, _) = match self {
            Self::Linear(max) => {
                let values = (0..).map(|tick| f64::from(tick) * tick_step(max));
                (values.take_while(|&value| value <= max.max(1.0)).collect(), COUNTS)
            }
            Self::Logarithmic(low, high, units) => {
                let powers = (low..=high).step_by((high - low + 4) as usize / 5);
                (powers.map(|power| 10_f64.powi(power)).collect(), units)
            }
        };
        values.into_iter().map(|value| (value, rounded(value, units))).collect()
    }
}

/// The shape and colour that mark a point.
#[derive(Clone, Copy)]
pub(crate) struct Marker {
    path: &'static str,
    is_solid: bool,
    ink: Ink,
}

impl Marker {
    pub const DOT: Self = Self::new("m-3.5 0a3.5 3.5 0 1 0 7 0a3.5 3.5 0 1 0 -7 0", true, 0);
    pub const SQUARE: Self = Self::new("m-3.5 -3.5h7v7h-7z", false, 2);
    pub const CROSS: Self = Self::new("m-4 -4l8 8m0 -8l-8 8", false, 1);

    const fn new(path: &'static str, is_solid: bool, hue: usize) -> Self {
        Self { path, is_solid, ink: HUES[hue % HUES.len()] }
    }

    /// Returns the marker of a series. The first sixteen markers can be distinguished without colour.
    fn of_series(series: usize) -> Self {
        const SHAPES: [&str; 8] = [
            Marker::DOT.path,
            Marker::SQUARE.path,
            "m0 -4.5l4.5 8h-9z",
            "m0 -5l4.5 5l-4.5 5l-4.5 -5z",
            "m0 4.5l4.5 -8h-9z",
            "m-4 -4l8 8v-8l-8 8z",
            "m4.5 0l-8 4.5v-9z",
            "m-4 -4l8 8h-8l8 -8z",
        ];
        Self::new(SHAPES[series % 8], (series / 8).is_multiple_of(2), series)
    }
}

pub(crate) struct Plot {
    figure: Figure,
    axes: [Axis; 2],
    /// The left, top, right and bottom edges of the plotting area.
    frame: [f64; 4],
}

impl Plot {
    /// Draws the axes, and leaves space on the right for the `labels` of the lines.
    pub fn new(
        title: &str,
        axes: [Axis; 2],
        [x_name, y_name]: [&str; 2],
        labels: &[String],
    ) -> Self {
        let figure = Figure::new(title);
        let lines: usize = labels.iter().map(|label| label_lines(label).len()).sum();
        let (top, right) =
            (figure.bottom + 8.0, WIDTH - if lines > 0 { LABEL_WIDTH } else { 30.0 });
        let bottom = top + (lines as f64 * 15.0).max(250.0);
        let mut plot = Self { figure, axes, frame: [LEFT, top, right, bottom] };
        for (value, label) in axes[0].ticks() {
            let x = plot.to_pixel([value, 0.0])[0];
            plot.figure.path(&format!("M{x} {top}V{bottom}"), GRID, false, "");
            plot.figure.text([x, bottom + LINE_HEIGHT], &label, FAINT, r#"text-anchor="middle""#);
        }
        for (value, label) in axes[1].ticks() {
            let y = plot.to_pixel([0.0, value])[1];
            plot.figure.path(&format!("M{LEFT} {y}H{right}"), GRID, false, "");
            plot.figure.text([LEFT - 7.0, y + 4.0], &label, FAINT, r#"text-anchor="end""#);
        }
        let rotated = format!(
            r#"text-anchor="middle" transform="translate(18 {}) rotate(-90)""#,
            (top + bottom) / 2.0
        );
        plot.figure.text([0.0; 2], y_name, INK, &rotated);
        plot.figure.text(
            [(LEFT + right) / 2.0, bottom + 2.0 * LINE_HEIGHT],
            x_name,
            INK,
            r#"text-anchor="middle""#,
        );
        plot.figure.bottom = bottom + 2.0 * LINE_HEIGHT + 8.0;
        plot
    }

    fn to_pixel(&self, [x, y]: [f64; 2]) -> [f64; 2] {
        let [left, top, right, bottom] = self.frame;
        let x = left + self.axes[0].fraction(x) * (right - left);
        [x, bottom - self.axes[1].fraction(y) * (bottom - top)].map(f64::round)
    }

    /// Draws the line on which both values are equal.
    pub fn diagonal(&mut self) {
        let [left, top, right, bottom] = self.frame;
        self.figure.path(&format!("M{left} {bottom}L{right} {top}"), FAINT, false, "");
    }

    /// Draws points, and adds `meaning` to the legend. Points that fall on the same pixel are drawn once.
    pub fn points(
        &mut self,
        marker: Marker,
        meaning: &str,
        points: impl Iterator<Item = [f64; 2]>,
    ) {
        let pixels =
            BTreeSet::from_iter(points.map(|point| self.to_pixel(point).map(|at| at as i32)));
        if !pixels.is_empty() {
            let legend = [MARGIN + 6.0, self.figure.bottom + 8.0];
            self.mark(
                marker,
                pixels.into_iter().map(|to_pixel| to_pixel.map(f64::from)).chain([legend]),
            );
            self.figure.paragraph(meaning, MARGIN + 18.0, 1.0, FAINT, "");
        }
    }

    fn mark(&mut self, marker: Marker, pixels: impl Iterator<Item = [f64; 2]>) {
        let path = String::from_iter(pixels.map(|[x, y]| format!("M{x} {y}{}", marker.path)));
        self.figure.path(&path, marker.ink, marker.is_solid, r#"stroke-width="1.4""#);
    }

    /// Draws a line for each series, with its own markers and with its label at the right end.
    pub fn lines(&mut self, series: &[(String, Vec<[f64; 2]>)]) {
        let mut ends = Vec::new();
        for (index, (label, points)) in series.iter().enumerate() {
            let mut pixels = Vec::from_iter(points.iter().map(|&point| self.to_pixel(point)));
            pixels.dedup();
            let (path, marker) =
                (pixels.iter().map(|[x, y]| format!("{x} {y}")), Marker::of_series(index));
            let Some(&end) = pixels.last() else { continue };
            self.figure.path(
                &format!("M{}", Vec::from_iter(path).join("L")),
                marker.ink,
                false,
                r#"stroke-width="1.6""#,
            );
            self.mark(marker, pixels.iter().rev().step_by(pixels.len().div_ceil(8)).copied());
            ends.push((end, marker, label_lines(label)));
        }
        ends.sort_by(|a, b| a.0[1].total_cmp(&b.0[1]));
        // Each label is placed as close to its line as the neighbouring labels allow.
        let [_, mut next_free_y, right, bottom] = self.frame;
        let mut remaining_lines: usize = ends.iter().map(|end| end.2.len()).sum();
        for ([x, y], marker, lines) in ends {
            let level = y.min(bottom + 15.0 - remaining_lines as f64 * 15.0).max(next_free_y);
            let leader = format!("M{x} {y}H{right}L{} {level}", right + 16.0);
            self.figure.path(
                &leader,
                marker.ink,
                false,
                r#"stroke-width="0.7" stroke-dasharray="2 2""#,
            );
            self.mark(marker, [[right + 21.0, level]].into_iter());
            next_free_y = level;
            for line in &lines {
                self.figure.text([right + 30.0, next_free_y + 4.0], line, marker.ink, "");
                (next_free_y, remaining_lines) = (next_free_y + 15.0, remaining_lines - 1);
            }
        }
    }

    pub fn into_figure(self) -> Figure {
        self.figure
    }
}

fn label_lines(label: &str) -> Vec<String> {
    wrapped(label, ((LABEL_WIDTH - 18.0) / LETTER_WIDTH) as usize)
}
