//! The Rust programs of `docs/course.md`: `cargo run --example course -- [LESSON [FOLDER]]`.
//!
//! If you name a folder, the lesson's web page and DOT file are written to it.

mod both_ends;
mod complexity;
mod encoding;
mod forbidden;
mod heuristics;
mod levels;
mod many_sources;
mod nearest_leaf;
mod weights;

use std::error::Error;
use std::path::Path;

use search_trace::Trace;

type Lesson = fn() -> Vec<Trace>;

const LESSONS: [(&str, Lesson); 9] = [
    ("levels", levels::run),
    ("nearest-leaf", nearest_leaf::run),
    ("forbidden", forbidden::run),
    ("encoding", encoding::run),
    ("both-ends", both_ends::run),
    ("many-sources", many_sources::run),
    ("weights", weights::run),
    ("heuristics", heuristics::run),
    ("complexity", complexity::run),
];

fn main() -> Result<(), Box<dyn Error>> {
    let (wanted, folder) = (std::env::args().nth(1), std::env::args().nth(2));
    let lessons: Vec<_> = LESSONS
        .iter()
        .filter(|(name, _)| wanted.as_ref().is_none_or(|wanted| wanted == name))
        .collect();
    if lessons.is_empty() {
        return Err(
            format!("choose a lesson from {}", LESSONS.map(|(name, _)| name).join(", ")).into()
        );
    }
    for (name, lesson) in lessons {
        println!("== {name}");
        let traces = lesson();
        for trace in &traces {
            println!("{} {} expanded.", trace.summary(), trace.stats().expanded);
        }
        if let Some(folder) = &folder {
            let file = Path::new(folder).join(name);
            std::fs::write(file.with_extension("html"), search_trace::page(name, &traces))?;
            std::fs::write(
                file.with_extension("dot"),
                traces.iter().map(Trace::to_dot).collect::<String>(),
            )?;
        }
    }
    Ok(())
}
