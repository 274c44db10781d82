use std::path::PathBuf;
use std::sync::Arc;

use puzzles::words::{Fault, Format, Word, Words};
use search_cli::input::{self, Reading};
use search_cli::{Instances, prelude::*};
use search_core::Ranked;

#[derive(clap::Args)]
struct Arguments {
    /// A file of words, one a line, or - for standard input
    #[arg(value_name = "LISTFILE")]
    file: PathBuf,
    /// The first word, which need not be in the list
    #[arg(long, value_name = "WORD")]
    from: String,
    /// The last word
    #[arg(long, value_name = "WORD")]
    to: Option<String>,
    /// list, table or hunspell [default: what the file shows]
    #[arg(long, help_heading = "Reading")]
    format: Option<Format>,
    #[command(flatten)]
    table: input::Comments,
}

pub fn puzzle() -> Puzzle {
    Puzzle::with_arguments("words", read)
        .about("Turn one word into another, a letter at a time")
        .example("words.txt --from cold --to warm")
        .playground(
            "text",
            "--from cold --to warm",
            "cold\ncord\ncard\nward\nwarm\nword\nworm\ncorm\nbold\nbolt",
        )
        .example_instance(|| {
            let words = Words::new(["a"])?;
            Ok(ladder([words.word("a")?; 2], words.into()))
        })
}

fn read(arguments: Arguments, reading: &Reading) -> Result<Instances, Error> {
    let Arguments { file, from, to, format, table } = arguments;
    let mut words = input::whole(&file, |bytes| Words::read_as(bytes, format, &table.dialect()))?;
    words.doubts().iter().for_each(|doubt| input::note(&file, doubt));
    reading.say(words.summary());
    if let Err(fault @ Fault::UnknownWord { .. }) = words.word(&from).map_err(|error| error.fault) {
        input::note(&file, format!("the first word is taken as it is, though {fault}"));
        words = words.including(&from).map_err(crate::in_flag("--from"))?;
    }
    let find =
        |flag, text: &str| words.word(text).map_err(|error| input::lacks(flag, &file, error));
    let start = find("--from", &from)?;
    let ends = [start, crate::goal(to.map(|to| find("--to", &to)), start, reading)?];
    if let Some(word) = words.possible_header().filter(|word| !ends.contains(word)) {
        let word = words.spelling(word);
        let doubt = format!("{word:?} could be a header or a word: give --header or --no-header");
        return Err(Error::about(input::name(&file), doubt));
    }
    Ok(ladder(ends, words.into()).alone())
}

fn ladder(ends @ [start, goal]: [Word; 2], words: Arc<Words>) -> Instance {
    let [from, to] = ends.map(|word| words.rank(&word));
    let [states, actions, letters] = [(); 3].map(|()| words.clone());
    instance!(with_goal(words.clone(), goal), start)
        .title(ends.map(|word| words.spelling(word)).join(" to "))
        .identity(move |space| format!("words {from} to {to}, {}", crate::digest(space)))
        .name_heuristic("letters")
        .prefer("bidirectional-bfs")
        .show(move |_, &word| states.spelling(word).into())
        .show_action(move |_, &word| actions.spelling(word).into())
        .draw(move |_, &word| Picture::word(letters.spelling(word)))
        .draw_path(|_, _| None)
        .into()
}
