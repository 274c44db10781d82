//! The ways in which a command can fail, and its exit status.

use std::fmt::Display;
use std::io::{self, Write};
use std::path::Path;

use search_core::StopReason;
use serde::Serialize;

use super::advice::what_to_try;
use crate::terminal::style;

/// How a command ended. A batch ends with the greatest status among its instances.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Exit {
    Answered,
    Stopped,
    BadInput,
    Failed,
}

/// The part of the input that caused an error. The message names it too; this form is for programs.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
pub(crate) struct Location {
    /// The flag, without its leading dashes.
    pub flag: Option<String>,
    /// The name of the file, as [`input::name`](crate::input::name) returns it. It is `None` for text in an argument.
    pub file: Option<String>,
    /// The line, counted from 1.
    pub line: Option<usize>,
    /// The column, counted from 1.
    pub column: Option<usize>,
}

/// The reason why a command, or its work on one instance, ended without an answer.
#[derive(Debug, thiserror::Error)]
pub enum Failure {
    /// The input is wrong, but no single part of it is to blame.
    #[error("{0}")]
    BadInput(String),
    /// A flag or a line of the input is wrong.
    #[error("{message}")]
    #[allow(
        private_interfaces,
        reason = "the type is public only because `instance!` expands to code that returns it"
    )]
    BadInputAt { message: String, location: Box<Location> },
    /// The algorithm does not exist, or cannot run on this instance.
    #[error("{cause}; choose from {}", alternatives.join(", "))]
    UnusableAlgorithm { cause: String, alternatives: Vec<String> },
    #[error("{0}")]
    Failed(String),
    /// A limit or Ctrl-C stopped work other than a search. A stopped search still has an answer.
    #[error("{reason}")]
    Stopped { reason: String, advice: &'static str },
    #[error("cannot write the output: {0}")]
    Output(#[from] io::Error),
}

impl Failure {
    /// Builds an error about the flag, argument or file named `place`. A flag is written with its dashes.
    pub(crate) fn input(place: impl Display, cause: impl Display) -> Self {
        let place = place.to_string();
        let failure = Self::BadInput(format!("{place}: {cause}"));
        match place.strip_prefix("--") {
            Some(flag) => failure.at(Location { flag: Some(flag.into()), ..Location::default() }),
            None => failure,
        }
    }

    /// Builds an error about a line of a file. The message begins with the file, the line and the column.
    pub(crate) fn in_file(
        file: &str,
        line: Option<usize>,
        column: Option<usize>,
        cause: impl Display,
    ) -> Self {
        let mut place = file.to_owned();
        place.extend(line.map(|line| format!(", line {line}")));
        place.extend(column.map(|column| format!(", column {column}")));
        let location = Location { flag: None, file: Some(file.into()), line, column };
        Self::BadInput(format!("{place}: {cause}")).at(location)
    }

    /// Builds an error about a file that could not be read or written.
    pub(crate) fn file(verb: &str, path: &Path, cause: impl Display) -> Self {
        Self::Failed(format!("cannot {verb} {}: {cause}", path.display()))
    }

    /// Builds the error for work that was stopped. `activity` describes the work, such as `reading the input`.
    pub(crate) fn stopped(reason: &StopReason, activity: Option<&str>) -> Self {
        let mut text = reason.to_string();
        text.extend(activity.map(|activity| format!(", while {activity}")));
        Self::Stopped { reason: text, advice: what_to_try(reason) }
    }

    /// Attaches a location to an error in the input. The message stays the same.
    pub(crate) fn at(self, location: Location) -> Self {
        Self::BadInputAt { message: self.to_string(), location: Box::new(location) }
    }

    /// Returns the flag, line and column that caused the error, if they are known.
    pub(crate) fn location(&self) -> Option<&Location> {
        match self {
            Self::BadInputAt { location, .. } => Some(location),
            _ => None,
        }
    }

    /// Returns the exit status that this failure leads to.
    pub(crate) fn exit(&self) -> Exit {
        match self {
            Self::BadInput(_) | Self::BadInputAt { .. } | Self::UnusableAlgorithm { .. } => {
                Exit::BadInput
            }
            Self::Stopped { .. } => Exit::Stopped,
            // The reader of the pipe has all the output that it wants.
            Self::Output(error) if error.kind() == io::ErrorKind::BrokenPipe => Exit::Answered,
            Self::Failed(_) | Self::Output(_) => Exit::Failed,
        }
    }

    /// Prints the message on standard error, and returns the exit status.
    pub(crate) fn report(self) -> Exit {
        let exit = self.exit();
        if exit != Exit::Answered {
            let mut message = search_trace::terminal(&self.to_string());
            if let Self::Stopped { advice, .. } = self {
                message += &format!("\n{advice}");
            }
            // If standard error is closed too, there is nowhere left to report the error.
            let _ = writeln!(anstream::stderr(), "{} {message}", style::bad("error:"));
        }
        exit
    }
}
