//! What a host saw when it ran the student's function on one case.

use serde::Deserialize;

/// A host stops marking after this many attempts have run out of time or memory, because each of them takes seconds.
pub const MAX_UNFINISHED: usize = 2;

/// One run of the student's function.
#[derive(Clone, Debug, Deserialize)]
pub struct Attempt {
    /// How the run ended.
    pub ending: Ending,
    /// The first calls that the function made, up to [`Case::max_recorded`](crate::Case::max_recorded).
    #[serde(default)]
    pub calls: Vec<Call>,
    /// The number of calls to `successors` and `predecessors`, including those that were not recorded.
    #[serde(default)]
    pub expansions: usize,
}

impl From<Ending> for Attempt {
    fn from(ending: Ending) -> Self {
        Self { ending, calls: Vec::new(), expansions: 0 }
    }
}

/// How a run ended. Each `line` is a line of the student's code, counted from 1.
#[derive(Clone, Debug, PartialEq, Deserialize)]
#[serde(rename_all = "camelCase")]
#[allow(missing_docs, reason = "the fields are explained above")]
pub enum Ending {
    /// The function returned a finite number.
    Returned(f64),
    /// The function returned something else. This is the value as its language prints it.
    ReturnedOther(String),
    /// The function raised an error.
    Threw { message: String, line: Option<u32> },
    /// The function expanded more than [`Case::max_expansions`](crate::Case::max_expansions) states.
    TooManyExpansions { line: Option<u32> },
    /// The function was stopped after this many seconds.
    TimedOut { seconds: f64, line: Option<u32> },
    /// The function was stopped because it kept allocating memory.
    OutOfMemory { line: Option<u32> },
}

impl Ending {
    pub(crate) fn number(&self) -> Option<f64> {
        if let Self::Returned(number) = *self { Some(number) } else { None }
    }

    pub(crate) fn is_unfinished(&self) -> bool {
        matches!(
            self,
            Self::TooManyExpansions { .. } | Self::TimedOut { .. } | Self::OutOfMemory { .. }
        )
    }

    pub(crate) fn line(&self) -> Option<u32> {
        match *self {
            Self::Returned(_) | Self::ReturnedOther(_) => None,
            Self::Threw { line, .. }
            | Self::TooManyExpansions { line }
            | Self::TimedOut { line, .. }
            | Self::OutOfMemory { line } => line,
        }
    }

    /// Returns a phrase that continues "Your function".
    pub(crate) fn describe(&self) -> String {
        let what = match self {
            Self::Returned(number) => format!("returned {}", show_number(*number)),
            Self::ReturnedOther(value) => format!("returned {value}"),
            Self::Threw { message, .. } => format!("raised the error “{message}”"),
            Self::TooManyExpansions { .. } => {
                "kept expanding the same states, and was stopped".into()
            }
            Self::TimedOut { seconds, .. } => {
                format!("was still running after {} s, and was stopped", show_number(*seconds))
            }
            Self::OutOfMemory { .. } => "kept using more memory, and was stopped".into(),
        };
        what + &self.line().map_or(String::new(), |line| format!(" at line {line}"))
    }
}

/// A call that the function made, with the index of the state that it passed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
pub struct Call(pub CallKind, pub usize);

/// The callback that was called.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
pub enum CallKind {
    /// The function called `successors`.
    #[serde(rename = "s")]
    Successors,
    /// The function called `predecessors`.
    #[serde(rename = "p")]
    Predecessors,
    /// The function called the goal test, which returned true. Goal tests that return false are not recorded.
    #[serde(rename = "g")]
    Goal,
}

/// Writes a number with at most four decimal places.
pub(crate) fn show_number(number: f64) -> String {
    let rounded = if number.fract() == 0.0 { number } else { (number * 1e4).round() / 1e4 };
    rounded.to_string()
}
