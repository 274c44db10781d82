//! Reads the course, `course.md`, into the lessons that the page shows.
//!
//! The file is Markdown that is divided by directives. A directive is a line that starts with `@`, and the text that
//! belongs to it runs to the next directive.
//!
//! | Directive | Meaning |
//! |---|---|
//! | `@lesson NAME TITLE` | Starts a lesson. Links refer to it by `NAME`. |
//! | `@setup JSON` | The problem, the algorithms and the mode that the lesson opens. The explanation follows. |
//! | `@task KIND` | Something to do. `page/course-task.js` describes the kinds. The instruction follows. |
//! | `@hint TITLE` | A hint for the task, which is hidden until the student opens it. |
//! | `@right OUTCOME`, `@wrong OUTCOME` | The response to one outcome of the task. Without `OUTCOME`, it is the response to any other. |
//! | `@doc` | Text that only `docs/course.md` shows. |
//!
//! `tests/course.rs` in the repository generates `docs/course.md` from the same file.

use serde::Serialize;
use serde_json::Value;

use crate::puzzle::Puzzle;

const TEXT: &str = include_str!("course.md");

/// A lesson. `page/protocol.js` declares the same type.
#[derive(Default, Serialize)]
pub(super) struct Lesson {
    name: &'static str,
    title: &'static str,
    setup: Value,
    html: String,
    tasks: Vec<Task>,
}

#[derive(Default, Serialize)]
struct Task {
    kind: &'static str,
    html: String,
    hints: Vec<Hint>,
    responses: Vec<Response>,
}

#[derive(Serialize)]
struct Hint {
    title: &'static str,
    html: String,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Response {
    outcome: &'static str,
    is_right: bool,
    html: String,
}

/// Returns the lessons, or none if the program lacks any of the bundled puzzles that they use.
pub(super) fn lessons_for(puzzles: &[Puzzle]) -> Vec<Lesson> {
    // Only the bundled puzzles have editors, so a user's puzzle of the same name does not count.
    let has_puzzle = |lesson: &Lesson| {
        let name = &lesson.setup["puzzle"];
        puzzles.iter().any(|puzzle| name == puzzle.name && puzzle.opening.is_some())
    };
    let lessons = parse(TEXT);
    if lessons.iter().all(has_puzzle) { lessons } else { Vec::new() }
}

/// Parses the course. The text is part of the program, so a mistake in it causes a panic.
fn parse(text: &'static str) -> Vec<Lesson> {
    let mut lessons = Vec::<Lesson>::new();
    // The text before the first directive is the introduction of `docs/course.md`.
    for section in text.split("\n@").skip(1) {
        let (line, markdown) = section.split_once('\n').unwrap_or((section, ""));
        let (directive, argument) = first_word(line.trim_end());
        if directive == "lesson" {
            let (name, title) = first_word(argument);
            lessons.push(Lesson { name, title, ..Lesson::default() });
            continue;
        }
        let lesson = lessons.last_mut().expect("the first directive is @lesson");
        let html = to_html(markdown);
        match (directive, lesson.tasks.last_mut()) {
            ("doc", _) => {}
            ("setup", _) => {
                lesson.setup = serde_json::from_str(argument).expect("a setup is valid JSON");
                lesson.html = html;
            }
            ("task", _) => lesson.tasks.push(Task { kind: argument, html, ..Task::default() }),
            ("hint", Some(task)) => task.hints.push(Hint { title: argument, html }),
            ("right" | "wrong", Some(task)) => {
                let is_right = directive == "right";
                task.responses.push(Response { outcome: argument, is_right, html });
            }
            _ => panic!("the lesson {} has an unknown or misplaced @{directive}", lesson.name),
        }
    }
    lessons
}

/// Splits a line into its first word and the rest.
fn first_word(line: &str) -> (&str, &str) {
    line.split_once(' ').unwrap_or((line, ""))
}

fn to_html(markdown: &str) -> String {
    let mut html = String::new();
    pulldown_cmark::html::push_html(&mut html, pulldown_cmark::Parser::new(markdown));
    html
}

#[test]
fn a_program_without_the_bundled_puzzles_has_no_course() {
    assert!(!parse(TEXT).is_empty());
    assert!(lessons_for(&[]).is_empty());
}
