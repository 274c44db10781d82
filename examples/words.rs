//! Finds every shortest ladder between two words of a word list.

use puzzles::words::Words;
use search_core::prelude::*;

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let words = Words::read("Cold cord card ward WARM word worm corm".as_bytes())?;
    let problem = with_goal(&words, words.word("warm")?);
    let ladders =
        Search::new(&problem, words.word("cold")?).shortest_paths()?.ok_or("there is no ladder")?;
    for ladder in ladders.iter() {
        println!(
            "{:?}",
            ladder?.states().iter().map(|&word| words.spelling(word)).collect::<Vec<_>>()
        );
    }
    Ok(())
}
