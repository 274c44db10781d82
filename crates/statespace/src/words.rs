//! The arguments of the `words` puzzle.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use puzzles::words::{Fault, Format, Ladder, Word, WordFile, Words};
use search_cli::input::{self, Reading};
use search_cli::{Instances, prelude::*};
use search_core::Ranked;

#[derive(clap::Args)]
struct Arguments {
    /// A file with one word on each line, or a LeetCode example; - for standard input
    #[arg(value_name = "LISTFILE")]
    file: PathBuf,
    /// The first word, which does not have to be in the list [default: the beginWord of a LeetCode example]
    #[arg(long, value_name = "WORD")]
    from: Option<String>,
    /// The last word [default: the endWord of a LeetCode example]
    #[arg(long, value_name = "WORD")]
    to: Option<String>,
    /// The format of the file: list, table, hunspell, sgb or leetcode [default: recognised from the file]
    #[arg(long, help_heading = "Reading")]
    format: Option<Format>,
    #[command(flatten)]
    table: input::Comments,
}

pub fn puzzle() -> Puzzle {
    Puzzle::with_arguments("words", read)
        .about("Turn one word into another by changing one letter at a time")
        .example("words.txt --from cold --to warm")
        .playground(
            "text",
            "--from cold --to warm",
            "cold\ncord\ncard\nward\nwarm\nword\nworm\ncorm\nbold\nbolt",
        )
        .example_instance(|| {
            let words = Words::new(["a"])?;
            Ok(ladder([words.word("a")?; 2], words.into(), None))
        })
}

fn read(arguments: Arguments, reading: &Reading) -> Result<Instances, Error> {
    let Arguments { file, from, to, format, table } = arguments;
    let ladders =
        match input::whole(&file, |bytes| WordFile::read(bytes, format, &table.dialect()))? {
            WordFile::List(words) => {
                let from = from.ok_or("give the first word with --from")?;
                return Ok(from_list(*words, &from, to.as_deref(), &file, reading)?.alone());
            }
            WordFile::Ladders(ladders) => ladders,
        };
    let is_batch = ladders.len() > 1;
    reading.say("LeetCode problem; the answer counts moves, and LeetCode counts one more".into());
    Ok(Box::new(ladders.into_iter().map(move |mut problem| {
        problem.begin = from.clone().unwrap_or(problem.begin);
        problem.end = to.clone().unwrap_or(problem.end);
        let instance = from_leetcode(&problem).map_err(|error| input::fault(&file, error))?;
        Ok(if is_batch { instance.on_line(problem.line) } else { instance })
    })))
}

fn from_list(
    mut words: Words,
    from: &str,
    to: Option<&str>,
    file: &Path,
    reading: &Reading,
) -> Result<Instance, Error> {
    words
        .require_unambiguous(from, to.unwrap_or(from))
        .map_err(|error| input::fault(file, error))?;
    words.notes().iter().for_each(|note| input::note(file, note));
    reading.say(words.summary());
    if let Err(fault @ Fault::UnknownWord { .. }) = words.word(from).map_err(|error| error.fault) {
        input::note(file, format!("the ladder starts from the word as given, although {fault}"));
        words = words.including(from).map_err(crate::in_flag("--from"))?;
    }
    let find = |flag, text: &str| words.word(text).map_err(|error| input::lacks(flag, file, error));
    let start = find("--from", from)?;
    let goal = crate::goal(to.map(|to| find("--to", to)), start, reading)?;
    Ok(ladder([start, goal], words.into(), None))
}

/// Follows LeetCode's rules: the first word may be outside the list, but the last word cannot be reached unless it is in
/// the list.
fn from_leetcode(problem: &Ladder) -> Result<Instance, puzzles::words::Error> {
    let words = Words::new(problem.words.iter().chain([&problem.begin]))?;
    let reason = words.word(&problem.end).is_err().then_some("The last word is not in the list.");
    let words = words.including_isolated(&problem.end)?;
    let ends = [words.word(&problem.begin)?, words.word(&problem.end)?];
    Ok(ladder(ends, words.into(), reason))
}

/// Returns the instance for one ladder. `reason` is shown if it has no solution.
fn ladder(
    ends @ [start, goal]: [Word; 2],
    words: Arc<Words>,
    reason: Option<&'static str>,
) -> Instance {
    let [from, to] = ends.map(|word| words.rank(&word));
    let [states, actions, letters] = [(); 3].map(|()| words.clone());
    instance!(with_goal(words.clone(), goal), start)
        .title(ends.map(|word| words.spelling(word)).join(" to "))
        .identity(move |space| format!("words {from} to {to}, {}", crate::digest(space)))
        .name_heuristic("letters")
        .explain(move |_| reason.map(String::from))
        .prefer("bidirectional-bfs")
        .show(move |_, &word| states.spelling(word).into())
        .show_action(move |_, &word| actions.spelling(word).into())
        .draw(move |_, &word| Picture::word(letters.spelling(word)))
        .draw_path(|_, _| None)
        .into()
}
