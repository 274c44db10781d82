use clap::{Arg, ArgAction, ArgMatches, Command};
use serde_json::json;

use crate::cache;
use crate::failure::{Exit, Failure};
use crate::output::{Blocks, json::object};
use crate::terminal::{self, counted};

pub fn interface() -> Command {
    let json = Arg::new("json")
        .long("json")
        .global(true)
        .action(ArgAction::SetTrue)
        .help("Print one JSON object");
    Command::new("cache")
        .about("Show the folder, the size and the limit of the cache of tables, or empty it")
        .after_help("STATESPACE_CACHE names the folder. STATESPACE_CACHE_LIMIT, such as 2GB, limits its size.")
        .disable_help_subcommand(true)
        .subcommand(Command::new("clear").about("Delete every cached table. Other files in the folder are kept"))
        .arg(json)
}

pub fn run(matches: &ArgMatches) -> Result<Exit, Failure> {
    let settings = cache::settings()?.ok_or_else(|| {
        Failure::Failed("this system has no cache folder: name one with STATESPACE_CACHE".into())
    })?;
    let cache = settings.cache();
    let deleted = matches.subcommand().map(|_| cache.clear()).transpose();
    let deleted = deleted.map_err(|error| Failure::file("clear", &settings.folder, error))?;
    let usage = cache.usage();
    let folder = settings.folder.display().to_string();
    let fields = json!({
        "folder": folder, "tables": usage.tables, "bytes": usage.bytes, "limit_bytes": settings.max_bytes,
        "deleted_tables": deleted.map(|deleted| deleted.tables),
    });
    let size = |bytes: u64| terminal::bytes(bytes as usize);
    Blocks::new(matches.get_flag("json")).write(
        None,
        || vec![object(fields)],
        |out| {
            if let Some(deleted) = deleted {
                writeln!(
                    out,
                    "deleted {} in {}",
                    size(deleted.bytes),
                    counted(deleted.tables as u64, "table")
                )?;
            }
            writeln!(out, "folder  {}", terminal::plain(&folder))?;
            writeln!(
                out,
                "size    {} in {}",
                size(usage.bytes),
                counted(usage.tables as u64, "table")
            )?;
            writeln!(out, "limit   {}", size(settings.max_bytes))
        },
    )?;
    Ok(Exit::Answered)
}
