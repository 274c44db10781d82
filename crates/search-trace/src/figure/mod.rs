//! Draws figures as standalone SVG, each with its own title, legend and colours.
//!
//! The colours in the SVG attributes suit white paper. In the dark theme, the page's CSS overrides them by class.

mod bars;
mod plot;

use std::fmt::Write;

pub(crate) use bars::{Bar, Fill, bars};
pub(crate) use plot::{Axis, Marker, Plot};

use crate::render::escape;

const WIDTH: f64 = 460.0;
const MARGIN: f64 = 10.0;
/// The height of a line of text.
const LINE_HEIGHT: f64 = 17.0;
/// The approximate width of a letter.
const LETTER_WIDTH: f64 = 6.9;

/// A CSS class, and the colour to use on white paper.
#[derive(Clone, Copy)]
pub(crate) struct Ink(&'static str, &'static str);

const INK: Ink = Ink("ink", "#1a222d");
const FAINT: Ink = Ink("faint", "#566272");
const GRID: Ink = Ink("rule", "#cdd5df");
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
    /// The y coordinate at which the next element is drawn.
    bottom: f64,
}

impl Figure {
    pub fn new(title: &str) -> Self {
        let mut figure = Self { title: title.into(), body: String::new(), bottom: MARGIN };
        figure.paragraph(title, MARGIN, 1.2, INK, r#"font-size="15" font-weight="600""#);
        figure.bottom += 4.0;
        figure
    }

    /// Adds an explanation at the bottom of the figure.
    pub fn caption(&mut self, text: &str) {
        self.paragraph(text, MARGIN, 1.0, FAINT, "");
    }

    /// Adds text and wraps it into lines. `scale` is the size of the text relative to the normal size.
    fn paragraph(&mut self, text: &str, left: f64, scale: f64, ink: Ink, attributes: &str) {
        for line in wrapped(text, ((WIDTH - left - MARGIN) / LETTER_WIDTH / scale) as usize) {
            self.bottom += LINE_HEIGHT * scale;
            self.text([left, self.bottom - 5.0], &line, ink, attributes);
        }
    }

    fn text(&mut self, [x, y]: [f64; 2], text: &str, Ink(class, colour): Ink, attributes: &str) {
        let text = escape::html(&escape::terminal(text));
        let _ = write!(
            self.body,
            r#"<text x="{x:.1}" y="{y:.1}" class="{class}" color="{colour}" fill="currentColor" {attributes}>{text}</text>"#
        );
    }

    /// Adds the outline of an SVG path, and fills the path if `is_solid` is true.
    fn path(&mut self, path: &str, Ink(class, colour): Ink, is_solid: bool, attributes: &str) {
        let fill = if is_solid { "currentColor" } else { "none" };
        let _ = write!(
            self.body,
            r#"<path d="{path}" class="{class}" color="{colour}" stroke="currentColor" fill="{fill}" {attributes}/>"#
        );
    }

    /// Returns a `<figure>` element. The page's script adds a button that saves the SVG.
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

/// Wraps text into lines of at most `width` characters. Lines break at spaces where possible.
fn wrapped(text: &str, width: usize) -> Vec<String> {
    let mut lines: Vec<String> = Vec::new();
    for word in text.split(' ') {
        for piece in Vec::from_iter(word.chars()).chunks(width).map(String::from_iter) {
            match lines.last_mut() {
                Some(line) if line.chars().count() + piece.chars().count() < width => {
                    *line += &format!(" {piece}")
                }
                _ => lines.push(piece),
            }
        }
    }
    lines
}

/// Returns the smallest step of the form 1, 2 or 5 times a power of ten that reaches `max` in at most five steps.
fn tick_step(max: f64) -> f64 {
    let mut steps =
        (0..30).flat_map(|power| [1.0, 2.0, 5.0].map(|digit| digit * 10_f64.powi(power)));
    steps.find(|step| step * 5.0 >= max).unwrap_or(max)
}
