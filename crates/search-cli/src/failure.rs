//! How a command ends.

use std::fmt::Display;
use std::io::{self, Write};
use std::path::Path;

use crate::terminal::{self, style};

/// How a command ended. A batch ends with the greatest of its instances'.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Exit {
    Answered,
    Stopped,
    BadInput,
    Failed,
}

#[derive(Debug, thiserror::Error)]
pub enum Failure {
    #[error("{0}")]
    BadInput(String),
    #[error("{0}")]
    Failed(String),
    #[error("{0}")]
    Stopped(String),
    #[error("cannot write the output: {0}")]
    Output(#[from] io::Error),
}

impl Failure {
    /// Bad input in the argument or the file called `place`.
    pub fn input(place: impl Display, cause: impl Display) -> Self {
        Self::BadInput(format!("{place}: {cause}"))
    }

    pub fn file(verb: &str, path: &Path, cause: impl Display) -> Self {
        Self::Failed(format!("cannot {verb} {}: {cause}", path.display()))
    }

    /// Says what went wrong, on standard error.
    pub fn report(self) -> Exit {
        let exit = match &self {
            Self::Output(error) if error.kind() == io::ErrorKind::BrokenPipe => {
                return Exit::Answered;
            }
            Self::BadInput(_) => Exit::BadInput,
            Self::Stopped(_) => Exit::Stopped,
            Self::Failed(_) | Self::Output(_) => Exit::Failed,
        };
        // With standard error closed too, there is nowhere left to complain.
        let _ = writeln!(
            anstream::stderr(),
            "{} {}",
            style::bad("error:"),
            terminal::plain(&self.to_string())
        );
        exit
    }
}
