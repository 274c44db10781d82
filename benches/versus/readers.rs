//! Measures how the time and the memory of each file reader grow with the size of the file. Each
//! read runs in a separate process.

use std::fs::File;
use std::io::{BufWriter, Write};
use std::process::Command;
use std::time::Instant;

use puzzles::graph::Graph;
use puzzles::grid::{Map, Terrain};
use puzzles::words::Words;

use crate::{median, peak};

const READERS: [&str; 6] = ["map", "maze", "scenarios", "dimacs", "edges", "words"];

pub fn run() {
    println!(
        "| Reader | File | Time | Memory | Ten times the file | Memory | Ratio of the times |"
    );
    println!("|---|--:|--:|--:|--:|--:|--:|");
    for reader in READERS {
        let rounds = [(); 15].map(|()| [1, 10].map(|scale| measure(reader, scale)));
        let [[file, time, memory], [_, more_time, more_memory]] = [0, 1].map(|scale| {
            [0, 1, 2].map(|figure| median(rounds.iter().map(|round| round[scale][figure])))
        });
        let ratio = median(rounds.iter().map(|[usual, tenfold]| tenfold[1] / usual[1]));
        println!(
            "| {reader} | {file:.1} MB | {time:.0} ms | {memory:.1} MB | {more_time:.0} ms | {more_memory:.1} MB | {ratio:.1} |"
        );
    }
}

/// Returns the figures that [`read`] prints.
fn measure(reader: &str, scale: usize) -> Vec<f64> {
    let mut child = Command::new(std::env::current_exe().unwrap());
    let output = child.args(["--read", reader, &scale.to_string()]).output().unwrap();
    let figures = String::from_utf8(output.stdout).unwrap();
    figures.split_whitespace().map(|figure| figure.parse().unwrap()).collect()
}

/// Reads a file. Prints its size in megabytes, the time in milliseconds, and the memory used in
/// megabytes.
pub fn read(reader: &str, scale: usize) {
    let saved = tempfile::NamedTempFile::new().unwrap();
    write(reader, scale, &mut BufWriter::new(saved.as_file())).unwrap();
    let (file, map) =
        (File::open(&saved).unwrap(), Map::from_fn(100, 100, |_| Terrain::Ground).unwrap());
    let (size, before, began) =
        (file.metadata().unwrap().len(), peak().unwrap_or(0.0), Instant::now());
    match reader {
        "map" | "maze" => drop(Map::read(file).unwrap()),
        "scenarios" => map.scenarios(file).for_each(|scenario| assert!(scenario.is_ok())),
        "words" => drop(Words::read(file).unwrap()),
        _ => drop(Graph::read(file).unwrap()),
    }
    println!(
        "{} {} {}",
        size as f64 / 1e6,
        began.elapsed().as_secs_f64() * 1e3,
        peak().unwrap_or(0.0) - before
    );
}

fn write(reader: &str, scale: usize, out: &mut impl Write) -> std::io::Result<()> {
    let (mut random, items) = (fastrand::Rng::with_seed(1), 100_000 * scale);
    match reader {
        "map" => writeln!(out, "type octile\nheight {}\nwidth 1000\nmap", items / 100)?,
        "dimacs" => writeln!(out, "p sp {} {items}", items / 3)?,
        _ => {}
    }
    for _ in 0..if reader.starts_with("ma") { items / 100 } else { items } {
        let [from, to] = [(); 2].map(|()| random.usize(1..=items / 3));
        let mut letters = |count, marks: &[u8]| -> String {
            (0..count).map(|_| marks[random.usize(..marks.len())] as char).collect()
        };
        match reader {
            "map" => writeln!(out, "{}", letters(1000, b"....@")),
            "maze" => writeln!(out, "{}", letters(1000, b"....#")),
            "scenarios" => {
                writeln!(out, "0\ta.map\t100\t100\t{}\t0\t{}\t0\t1.5", from % 100, to % 100)
            }
            "dimacs" => writeln!(out, "a {from} {to} {}", from % 999),
            "edges" => writeln!(out, "Stop {from},Stop {to},{}.5", from % 999),
            _ => writeln!(out, "{}", letters(6, b"abcdefghijklmnopqrst")),
        }?;
    }
    out.flush()
}
