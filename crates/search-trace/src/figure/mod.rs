//! Figures as SVG that stands alone, with its own title, key and colours.
//!
//! Colours are attributes, for paper. A page's style overrides them in the dark, by class.

mod bars;
mod plot;

use std::fmt::Write;

pub(crate) use bars::{Bar, Fill, bars};
pub(crate) use plot::{Axis, Marker, Plot};

use crate::render::escape;

const WIDTH: f64 = 460.0;
const MARGIN: f64 = 10.0;
/// The height of a line of text, and about the width of a letter.
const LINE: f64 = 17.0;
const LETTER: f64 = 6.9;

/// A class, and its colour on paper.
#[derive(Clone, Copy)]
pub(crate) struct Ink(&'static str, &'static str);

const INK: Ink = Ink("ink", "#1a222d");
const FAINT: Ink = Ink("faint", "#566272");
const RULE: Ink = Ink("rule", "#cdd5df");
pub(crate) const HUES: [Ink; 7] = [
    Ink("blue", "#1563c5"),
    Ink("red", "#c42b2b"),
    Ink("green", "#12805c"),
    Ink("purple", "#8136c2"),
    Ink("amber", "#a85f00"),
    INK,
    Ink("teal", "#0b7f96"),
];

/// A figure that grows downward as it is drawn.
pub(crate) struct Figure {
    title: String,
    body: String,
    /// Where the next thing goes.
    bottom: f64,
}

impl Figure {
    pub fn new(title: &str) -> Self {
        let mut figure = Self { title: title.into(), body: String::new(), bottom: MARGIN };
        figure.paragraph(title, MARGIN, 1.2, INK, r#"font-size="15" font-weight="600""#);
        figure.bottom += 4.0;
        figure
    }

    /// Some lines of explanation.
    pub fn remark(&mut self, text: &str) {
        self.paragraph(text, MARGIN, 1.0, FAINT, "");
    }

    /// Text that is `scale` times as wide as usual, broken into lines.
    fn paragraph(&mut self, text: &str, left: f64, scale: f64, ink: Ink, more: &str) {
        for line in wrapped(text, ((WIDTH - left - MARGIN) / LETTER / scale) as usize) {
            self.bottom += LINE * scale;
            self.text([left, self.bottom - 5.0], &line, ink, more);
        }
    }

    fn text(&mut self, [x, y]: [f64; 2], text: &str, Ink(class, colour): Ink, more: &str) {
        let text = escape::html(&escape::terminal(text));
        let _ = write!(
            self.body,
            r#"<text x="{x:.1}" y="{y:.1}" class="{class}" color="{colour}" fill="currentColor" {more}>{text}</text>"#
        );
    }

    /// A path that is stroked, and filled if it `is_solid`.
    fn path(&mut self, path: &str, Ink(class, colour): Ink, is_solid: bool, more: &str) {
        let fill = if is_solid { "currentColor" } else { "none" };
        let _ = write!(
            self.body,
            r#"<path d="{path}" class="{class}" color="{colour}" stroke="currentColor" fill="{fill}" {more}/>"#
        );
    }

    /// For a page, whose script lets it be saved.
    pub fn to_html(&self) -> String {
        let (title, height) =
            (escape::html(&escape::terminal(&self.title)), (self.bottom + MARGIN).ceil());
        format!(
            "<figure><svg xmlns=\"http://www.w3.org/2000/svg\" role=\"img\" width=\"{WIDTH}\" height=\"{height}\" \
             viewBox=\"0 0 {WIDTH} {height}\" font-family=\"Arial, Helvetica, sans-serif\" font-size=\"13\">\
             <title>{title}</title><rect class=\"paper\" width=\"100%\" height=\"100%\" fill=\"#fff\"/>{}</svg></figure>\n",
            self.body
        )
    }
}

/// Lines of at most `most` characters, broken at spaces where there are any.
fn wrapped(text: &str, most: usize) -> Vec<String> {
    let mut lines: Vec<String> = Vec::new();
    for word in text.split(' ') {
        for piece in Vec::from_iter(word.chars()).chunks(most).map(String::from_iter) {
            match lines.last_mut() {
                Some(line) if line.chars().count() + piece.chars().count() < most => {
                    *line += &format!(" {piece}")
                }
                _ => lines.push(piece),
            }
        }
    }
    lines
}

/// A round step that covers `most` in up to five.
fn round_step(most: f64) -> f64 {
    let mut steps =
        (0..30).flat_map(|power| [1.0, 2.0, 5.0].map(|digit| digit * 10_f64.powi(power)));
    steps.find(|step| step * 5.0 >= most).unwrap_or(most)
}
