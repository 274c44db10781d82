//! The codes that a lock can show, and the errors in reading them.

use std::fmt;
use std::str::FromStr;

use search_core::StopReason;
use search_formats::excerpt;

use crate::notation::{self, Item, SyntaxFault};

/// The largest number of wheels that a lock may have.
pub const MAX_WHEELS: usize = 16;

/// A [`Fault`], with its position in the text if it has one.
pub type Error = search_formats::Error<Fault>;

/// The ways in which a lock can be invalid.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each message says what its variant means")]
pub enum Fault {
    #[error(transparent)]
    Syntax(#[from] SyntaxFault),
    #[error("{0:?} is not a code: write one digit for each wheel, such as 0202")]
    NotACode(String),
    #[error("a lock has from 1 to {MAX_WHEELS} wheels, not {0}")]
    UnsupportedWheels(usize),
    #[error("{code} has length {}, but the lock has {wheels} wheels", code.wheels())]
    WrongLength { code: Code, wheels: usize },
    #[error(
        "there is a list of dead ends but no target: write the target after the list, as in [\"0201\"] \"0202\""
    )]
    NoTarget,
    #[error(
        "this is a second target: put the dead ends in square brackets, or give them with --deadends"
    )]
    SecondTarget,
    #[error("{0:?} is given twice: write each lock on a line of its own")]
    RepeatedName(String),
    #[error(
        "{0:?} is not understood: a lock has only deadends and target, and --start gives its start"
    )]
    UnknownName(String),
    #[error("the search stopped: {0}")]
    Stopped(#[from] StopReason),
}

/// The digits that the wheels show. A code is parsed from, and displayed as, text such as `0202`.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Code(
    /// The low seven bytes hold the digits as one decimal number, and the top byte holds the number of digits.
    pub(super) u64,
);

impl Code {
    const WHEELS_SHIFT: u32 = 56;

    /// Returns the code that has this many wheels, all at zero.
    ///
    /// # Errors
    /// Returns an error if `wheels` is 0 or more than [`MAX_WHEELS`].
    pub fn zeros(wheels: usize) -> Result<Self, Error> {
        if !(1..=MAX_WHEELS).contains(&wheels) {
            return Err(Fault::UnsupportedWheels(wheels).into());
        }
        Ok(Self((wheels as u64) << Self::WHEELS_SHIFT))
    }

    /// Parses a list of codes, such as `0201,0101`, `0201 0101` or `["0201","0101"]`.
    ///
    /// # Errors
    /// Returns an error if an item is not a code with that many wheels.
    pub fn parse_list(text: &str, wheels: usize) -> Result<Vec<Self>, Error> {
        Self::read_all(&notation::items(text)?, wheels)
    }

    pub(super) fn read_all(items: &[Item<'_>], wheels: usize) -> Result<Vec<Self>, Error> {
        let read = |item: &Item<'_>| {
            Self::read(item)?.require_wheels(wheels).map_err(|fault| Error::at(item.place, fault))
        };
        items.iter().map(read).collect()
    }

    /// Returns the number of wheels.
    #[inline]
    pub fn wheels(self) -> usize {
        (self.0 >> Self::WHEELS_SHIFT) as usize
    }

    #[inline]
    pub(super) fn number(self) -> u64 {
        self.0 & ((1 << Self::WHEELS_SHIFT) - 1)
    }

    /// Returns the digits, from the last wheel to the first.
    #[inline]
    pub(super) fn digits(self) -> impl Iterator<Item = u64> {
        let mut rest = self.number();
        (0..self.wheels()).map(move |_| {
            let digit = rest % 10;
            rest /= 10;
            digit
        })
    }

    #[inline]
    pub(super) fn for_each_turn(self, mut visit: impl FnMut(Turn, Self)) {
        let (mut place_value, mut wheel) = (1, self.wheels() as u8);
        for digit in self.digits() {
            wheel -= 1;
            visit(
                Turn { wheel, up: true },
                Self(if digit == 9 { self.0 - 9 * place_value } else { self.0 + place_value }),
            );
            visit(
                Turn { wheel, up: false },
                Self(if digit == 0 { self.0 + 9 * place_value } else { self.0 - place_value }),
            );
            place_value *= 10;
        }
    }

    pub(super) fn read(item: &Item<'_>) -> Result<Self, Error> {
        if !item.text.bytes().all(|byte| byte.is_ascii_digit()) {
            return Err(Error::at(item.place, Fault::NotACode(excerpt(item.text))));
        }
        let zeros =
            Self::zeros(item.text.len()).map_err(|error| Error::at(item.place, error.fault))?;
        Ok(Self(
            zeros.0
                + item.text.bytes().fold(0, |number, byte| number * 10 + u64::from(byte - b'0')),
        ))
    }

    pub(super) fn require_wheels(self, wheels: usize) -> Result<Self, Fault> {
        if self.wheels() == wheels {
            Ok(self)
        } else {
            Err(Fault::WrongLength { code: self, wheels })
        }
    }
}

impl FromStr for Code {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        match &notation::items(text)?[..] {
            [item] => Self::read(item),
            _ => Err(Fault::NotACode(excerpt(text)).into()),
        }
    }
}

impl fmt::Display for Code {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:01$}", self.number(), self.wheels())
    }
}

impl fmt::Debug for Code {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

/// A turn of one wheel by one digit. It is displayed as `wheel 1 up`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Turn {
    /// The wheel, counted from 0 at the left.
    pub wheel: u8,
    /// Whether the digit increases. After 9 comes 0.
    pub up: bool,
}

impl fmt::Display for Turn {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "wheel {} {}", self.wheel + 1, if self.up { "up" } else { "down" })
    }
}
