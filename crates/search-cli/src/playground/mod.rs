//! The playground: one page, whose questions a server or a WebAssembly worker answers alike.

mod form;
mod question;
#[cfg(not(target_family = "wasm"))]
pub mod server;
#[cfg(not(target_family = "wasm"))]
pub mod site;
#[cfg(not(target_family = "wasm"))]
pub mod wasm_build;
#[cfg(target_family = "wasm")]
pub mod worker;

use std::path::PathBuf;

pub use form::{Form, Problem};
use search_trace::Document;
use serde_json::{Value, json};

use crate::puzzle::Puzzle;

/// The most bytes of a question.
const MAX_QUESTION: usize = 1 << 20;

/// The files of `page/` with these names, joined.
macro_rules! files {
    ($($name:literal),*) => {
        concat!($(include_str!(concat!("../../page/", $name))),*)
    };
}

const WORKER: &str = files!("worker.js");

/// A program's puzzles, and what it was started with.
#[derive(Default)]
pub struct Playground {
    pub name: String,
    pub puzzles: &'static [Puzzle],
    /// The problem that the page opens with, and its runs, if the command line named one.
    pub start: Option<(Problem, Vec<String>)>,
    /// The flags of that problem that name files. No question can change them.
    pub files: Vec<(String, PathBuf)>,
}

impl Playground {
    /// With `has_worker`, the page asks `worker.js`, and else the server that it came from.
    fn page(&self, has_worker: bool) -> String {
        let puzzles =
            Value::from_iter(self.puzzles.iter().map(|puzzle| Form::of(puzzle).description()));
        let data = json!({
            "puzzles": puzzles, "start": self.start, "hasWorker": has_worker, "mostBytes": MAX_QUESTION,
        });
        let document = Document {
            title: &format!("{} playground", self.name),
            policy: "'wasm-unsafe-eval'; connect-src 'self'; worker-src 'self'; base-uri 'none'; form-action 'none'",
            style: files!("playground.css", "editors.css"),
            body: &files!("playground.html").replace("<!-- player -->", Document::PLAYER),
            data: &data.to_string(),
            script: files!(
                "setup.js",
                "backend.js",
                "fields.js",
                "editors.js",
                "grid.js",
                "engines.js",
                "predict.js",
                "hand.js",
                "lessons.js",
                "playground.js"
            ),
        };
        document.with_player()
    }
}
