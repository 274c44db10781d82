//! The queries of a scenario file, as instances.

use std::path::{Path, PathBuf};

use puzzles::Dialect;
use puzzles::grid::Map;

use crate::failure::Failure;
use crate::input;
use crate::instance::{Case, Instances};

/// The scenarios in `path`, on the `map` that was read from `source`.
pub fn read(
    path: PathBuf,
    dialect: &Dialect,
    map: Map,
    source: PathBuf,
    has_diagonals: bool,
) -> Result<Instances, Failure> {
    let mut scenarios = map.scenarios_as(input::open(&path)?, dialect).peekable();
    if scenarios.peek().is_none() {
        return Err(Failure::input(input::name(&path), "there is no scenario in it"));
    }
    // A map from a pipe has no name to go by.
    let mut is_told = !source.is_file();
    Ok(Box::new(scenarios.map(move |scenario| {
        let (scenario, name) = scenario.map_err(|error| input::failure(&path, error))?;
        if !is_told && stem(Path::new(&name.replace('\\', "/"))) != stem(&source) {
            is_told = true;
            let (line, source) = (scenario.line, source.display());
            input::note(
                &path,
                format!("line {line} names another map, {name:?}, and not {source}"),
            );
        }
        let instance = super::instance(&map, has_diagonals, [scenario.start, scenario.goal]);
        let published = has_diagonals.then_some(scenario.length);
        Ok(Case { published, ..Case::new(instance, Some(scenario.line)) })
    })))
}

fn stem(path: &Path) -> String {
    path.file_stem().unwrap_or_default().to_string_lossy().to_lowercase()
}
