//! The playground: a web page in which the user edits a puzzle and watches searches on it.
//!
//! After each edit the page sends a question as JSON. A local server or a WebAssembly worker answers the question, and
//! both use the code in `question.rs`.

#[cfg(not(target_family = "wasm"))]
mod course;
mod form;
mod marking;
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

use form::PuzzleDescription;
pub use form::{Form, Problem};
use search_trace::Document;
use serde::Serialize;

use crate::puzzle::Puzzle;

/// The maximum size of a question.
const MAX_QUESTION_BYTES: usize = 1 << 20;

/// Concatenates the named files of `page/`.
macro_rules! files {
    ($($name:literal),*) => {
        concat!($(include_str!(concat!("../../page/", $name))),*)
    };
}

/// Embeds the named files of `page/` as JavaScript modules.
macro_rules! modules {
    ($($name:literal),*) => {
        &[$((concat!("search-cli/", $name), files!($name))),*]
    };
}

const MODULES: &[(&str, &str)] = modules!(
    "algorithm-picker.js",
    "backend.js",
    "code-editor.js",
    "code-exercises.js",
    "code-harness.js",
    "code-mode.js",
    "code-report.js",
    "code-runner.js",
    "composite.js",
    "controls.js",
    "course.js",
    "course-progress.js",
    "course-task.js",
    "editors.js",
    "fields.js",
    "grid-editor.js",
    "line-numbers.js",
    "manual-play.js",
    "messages.js",
    "modes.js",
    "move-buttons.js",
    "playground.js",
    "protocol.js",
    "quiz.js",
    "setup.js",
    "tile-board.js"
);
const WORKER: &str = files!("worker.js");

/// A program's puzzles, and the options that `play` was started with.
#[derive(Default)]
pub struct Playground {
    pub name: String,
    pub puzzles: &'static [Puzzle],
    /// The problem and the runs that the page shows first. This is `None` in the worker, which builds no page.
    pub start: Option<(Problem, Vec<String>)>,
    /// The flags of the first problem that name files. A question cannot change these flags.
    pub files: Vec<(String, PathBuf)>,
}

/// The JSON that is embedded in the page. `page/protocol.js` declares the same type.
#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct PageData<'a> {
    puzzles: Vec<PuzzleDescription>,
    start: Option<&'a (Problem, Vec<String>)>,
    #[cfg(not(target_family = "wasm"))]
    lessons: Vec<course::Lesson>,
    has_worker: bool,
    max_question_bytes: usize,
}

impl Playground {
    /// Builds the page. It sends its questions to `worker.js` if `has_worker` is true, and otherwise to its server.
    fn page(&self, has_worker: bool) -> String {
        let data = PageData {
            puzzles: self.puzzles.iter().map(|puzzle| Form::of(puzzle).description()).collect(),
            start: self.start.as_ref(),
            #[cfg(not(target_family = "wasm"))]
            lessons: course::lessons_for(self.puzzles),
            has_worker,
            max_question_bytes: MAX_QUESTION_BYTES,
        };
        let document = Document {
            title: &format!("{} playground", self.name),
            policy: "'wasm-unsafe-eval'; connect-src 'self'; worker-src 'self' blob:; base-uri 'none'; form-action 'none'",
            style: files!("playground.css", "editors.css", "code.css", "course.css"),
            body: &files!("playground.html").replace("<!-- player -->", Document::PLAYER),
            data: &serde_json::to_string(&data).expect("all map keys are strings"),
            modules: MODULES,
            entry: "search-cli/playground.js",
        };
        document.with_player()
    }
}
