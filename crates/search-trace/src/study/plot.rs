//! An SVG plot whose upright axis is time, on a logarithmic scale.

use std::collections::BTreeSet;
use std::fmt::Write;

use crate::figures::{NANOSECONDS, rounded};
use crate::render::escape;

/// The room for the axes at the left and below, and the margin elsewhere.
const LEFT: f64 = 70.0;
const BELOW: f64 = 46.0;
const MARGIN: f64 = 20.0;

#[derive(Clone, Copy)]
pub(super) enum Axis {
    /// From 0 to this many.
    Count(usize),
    /// Nanoseconds, from one power of ten to another.
    Time(i32, i32),
}

impl Axis {
    pub fn for_times(times: impl Iterator<Item = f64>) -> Self {
        let powers = times.map(|time| time.max(1.0).log10());
        let (low, high) =
            powers.fold((9.0_f64, 0.0_f64), |(low, high), power| (low.min(power), high.max(power)));
        Self::Time(low.min(high).floor() as i32, high.floor() as i32 + 1)
    }

    /// How far along `value` is, from 0 to 1.
    fn share(self, value: f64) -> f64 {
        match self {
            Self::Count(most) => value / most.max(1) as f64,
            Self::Time(low, high) => {
                (value.max(1.0).log10() - f64::from(low)) / f64::from(high - low)
            }
        }
        .clamp(0.0, 1.0)
    }

    fn ticks(self) -> Vec<(f64, String)> {
        match self {
            Self::Count(most) => {
                let mut steps =
                    (0..).flat_map(|power| [1, 2, 5].map(|digit| digit * 10_usize.pow(power)));
                let step = steps.find(|step| step * 6 >= most).unwrap_or(1);
                (0..=most).step_by(step).map(|count| (count as f64, count.to_string())).collect()
            }
            Self::Time(low, high) => {
                let powers = (low..=high).step_by((high - low + 4) as usize / 5);
                powers
                    .map(|power| 10_f64.powi(power))
                    .map(|time| (time, rounded(time, NANOSECONDS)))
                    .collect()
            }
        }
    }
}

pub(super) struct Plot {
    size: [f64; 2],
    axes: [Axis; 2],
    marks: String,
}

impl Plot {
    pub fn new(size: [f64; 2], axes: [Axis; 2], [across, up]: [&str; 2]) -> Self {
        let mut plot = Self { size, axes, marks: String::new() };
        let ([left, bottom], [right, top]) = (plot.place([0.0; 2]), plot.place([f64::MAX; 2]));
        let mut marks = String::new();
        for (value, label) in axes[0].ticks() {
            let x = plot.place([value, 0.0])[0];
            let _ = write!(
                marks,
                r#"<path class="rule" d="M{x} {top}V{bottom}"/><text x="{x}" y="{}">{label}</text>"#,
                bottom + 17
            );
        }
        for (value, label) in axes[1].ticks() {
            let y = plot.place([0.0, value])[1];
            let _ = write!(
                marks,
                r#"<path class="rule" d="M{left} {y}H{right}"/><text class="end" x="{}" y="{}">{label}</text>"#,
                left - 6,
                y + 4
            );
        }
        let (across, up) = (escape::html(across), escape::html(up));
        let _ = write!(
            marks,
            r#"<text class="name" x="{}" y="{}">{across}</text>"#,
            (left + right) / 2,
            bottom + 38
        );
        let _ = write!(
            marks,
            r#"<text class="name" transform="translate(14 {}) rotate(-90)">{up}</text>"#,
            (top + bottom) / 2
        );
        plot.marks = marks;
        plot
    }

    fn place(&self, [x, y]: [f64; 2]) -> [i32; 2] {
        let [width, height] = self.size;
        let x = LEFT + self.axes[0].share(x) * (width - LEFT - MARGIN);
        [x, height - BELOW - self.axes[1].share(y) * (height - BELOW - MARGIN)]
            .map(|at| at.round() as i32)
    }

    pub fn line(&mut self, class: &str, points: impl Iterator<Item = [f64; 2]>) {
        let mut places: Vec<_> = points.map(|point| self.place(point)).collect();
        places.dedup();
        let path: Vec<_> = places.iter().map(|[x, y]| format!("{x} {y}")).collect();
        let _ = write!(self.marks, r#"<path class="line {class}" d="M{}"/>"#, path.join("L"));
    }

    /// Points that would share a pixel are drawn once.
    pub fn dots(&mut self, class: &str, points: impl Iterator<Item = [f64; 2]>) {
        for [x, y] in points.map(|point| self.place(point)).collect::<BTreeSet<_>>() {
            let _ = write!(self.marks, r#"<circle class="{class}" cx="{x}" cy="{y}" r="3"/>"#);
        }
    }

    pub fn to_svg(&self) -> String {
        format!(
            r#"<svg role="img" viewBox="0 0 {} {}">{}</svg>"#,
            self.size[0], self.size[1], self.marks
        )
    }
}
