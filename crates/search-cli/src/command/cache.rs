//! The `cache` command, which shows or clears the cache of pattern databases.

use clap::{Arg, ArgAction, ArgMatches, Command};
use search_trace::format;
use serde::Serialize;

use crate::error::{Exit, Failure};
use crate::output::Printer;
use crate::tables::cache;

/// The object that `--json` prints.
#[derive(Serialize)]
struct Summary<'a> {
    folder: &'a str,
    tables: usize,
    bytes: u64,
    limit_bytes: u64,
    deleted_tables: Option<usize>,
}

pub(super) fn interface() -> Command {
    let json = Arg::new("json")
        .long("json")
        .global(true)
        .action(ArgAction::SetTrue)
        .help("Print one JSON object");
    Command::new("cache")
        .about("Show the folder, size and limit of the table cache, or clear the cache")
        .after_help("STATESPACE_CACHE names the folder. STATESPACE_CACHE_LIMIT, such as 2GB, limits its size.")
        .disable_help_subcommand(true)
        .subcommand(Command::new("clear").about("Delete every cached table. Other files in the folder are kept"))
        .arg(json)
}

pub(super) fn run(matches: &ArgMatches) -> Result<Exit, Failure> {
    let settings = cache::settings()?.ok_or_else(|| {
        Failure::Failed("this system has no cache folder: name one with STATESPACE_CACHE".into())
    })?;
    let cache = settings.cache();
    let deleted = matches.subcommand().map(|_| cache.clear()).transpose();
    let deleted = deleted.map_err(|error| Failure::file("clear", &settings.folder, error))?;
    let usage = cache.usage();
    let folder = settings.folder.display().to_string();
    let summary = Summary {
        folder: &folder,
        tables: usage.tables,
        bytes: usage.bytes,
        limit_bytes: settings.max_bytes,
        deleted_tables: deleted.map(|deleted| deleted.tables),
    };
    let size = |bytes: u64| format::bytes(bytes as usize);
    let tables = |count: usize| format::counted(count as u64, "table");
    Printer::new(matches.get_flag("json")).result(None, summary, |out| {
        if let Some(deleted) = deleted {
            writeln!(out, "deleted {} in {}", size(deleted.bytes), tables(deleted.tables))?;
        }
        writeln!(out, "folder  {}", search_trace::terminal(&folder))?;
        writeln!(out, "size    {} in {}", size(usage.bytes), tables(usage.tables))?;
        writeln!(out, "limit   {}", size(settings.max_bytes))
    })?;
    Ok(Exit::Answered)
}
