//! Checks the puzzles' answers against published figures and simple searches. The readers are tested in `/tests/inputs`.

mod founding;
mod patterns;
mod published;
mod published_files;
mod sokoban;

fn data(file: &str) -> String {
    let folder = std::env::var("STATESPACE_DATA").expect("STATESPACE_DATA names the data folder");
    std::fs::read_to_string(format!("{folder}/{file}")).unwrap()
}
