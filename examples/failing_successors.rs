//! A successor function that reads from the disk, and so can fail. The search returns an I/O error
//! to the caller, and never reports it as "unreachable".

use std::path::PathBuf;
use std::{fs, io};

use search_core::prelude::*;

fn entries(folder: &PathBuf) -> io::Result<Vec<PathBuf>> {
    fs::read_dir(folder)?.map(|entry| Ok(entry?.path())).collect()
}

fn main() {
    let disk = Space::new(fallible(entries)).goal_where(|path| path.ends_with("treasure"));
    let outcome = Search::new(&disk, "no-such-folder".into()).run(Bfs::new()).outcome;
    let Outcome::Stopped(StopReason::Failed(error)) = outcome else { panic!("{outcome:?}") };
    println!("{error}");
    assert_eq!(error.downcast_ref().map(io::Error::kind), Some(io::ErrorKind::NotFound));
}
