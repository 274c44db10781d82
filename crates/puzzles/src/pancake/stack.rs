//! A stack of pancakes, and how it is read and written.

use std::fmt;
use std::str::FromStr;

use search_formats::excerpt;

use crate::notation::{self, SyntaxFault};

/// The largest number of pancakes in a stack. Only stacks of up to 20 can be ranked.
pub const MAX_PANCAKES: usize = 63;

/// A [`Fault`], with its position in the text if it has one.
pub type Error = search_formats::Error<Fault>;

/// The ways in which a stack can be invalid.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each message says what its variant means")]
pub enum Fault {
    #[error(transparent)]
    Syntax(#[from] SyntaxFault),
    #[error("a stack has from 1 to {MAX_PANCAKES} pancakes, not {0}")]
    UnsupportedHeight(usize),
    #[error("{text:?} is not a size: {height} pancakes are numbered from 1 to {height}, or from 0")]
    NotASize { text: String, height: usize },
    #[error("size {0} is repeated")]
    RepeatedSize(usize),
}

/// The sizes of the pancakes, from the top. A stack is parsed from text such as `3 1 4 2`, `3142` or `[2,0,3,1]`, and
/// is displayed in the first of these forms.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Stack {
    /// Sizes count from 0. Each entry after the last pancake holds its own index, so the first such entry acts as the
    /// plate.
    pub(super) sizes: [u8; MAX_PANCAKES],
    pub(super) height: u8,
}

impl Stack {
    /// Returns the sorted stack of this height.
    ///
    /// # Errors
    /// Returns an error if `height` is 0 or more than [`MAX_PANCAKES`].
    pub fn sorted(height: usize) -> Result<Self, Error> {
        if !(1..=MAX_PANCAKES).contains(&height) {
            return Err(Fault::UnsupportedHeight(height).into());
        }
        Ok(Self { sizes: std::array::from_fn(|size| size as u8), height: height as u8 })
    }

    /// Returns the same pancakes in a random order. Every order is equally likely.
    #[must_use]
    pub fn shuffled(mut self, random: &mut fastrand::Rng) -> Self {
        crate::random::shuffle(random, &mut self.sizes[..self.height.into()]);
        self
    }

    /// Returns the sizes from the top. The smallest size is 0.
    pub fn sizes(&self) -> &[u8] {
        &self.sizes[..self.height.into()]
    }

    /// Returns 0 if `size` and the size at `position` differ by exactly one, and 1 otherwise.
    #[inline]
    pub(super) fn gap(&self, size: u8, position: usize) -> u32 {
        u32::from(size.abs_diff(*self.sizes.get(position).unwrap_or(&self.height)) != 1)
    }
}

impl FromStr for Stack {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let mut items = notation::single_list(text)?;
        if let [run] = items[..]
            && run.text.bytes().all(|byte| byte.is_ascii_digit())
            && run.text.len() <= 10
        {
            items = run.characters().collect();
        }
        let mut stack = Self::sorted(items.len())?;
        let height = items.len();
        let counts_from_zero = items.iter().any(|item| item.whole_number() == Some(0));
        let least = if counts_from_zero { 0 } else { 1 };
        for (position, item) in items.iter().enumerate() {
            let size = item.whole_number().filter(|size| (least..least + height).contains(size));
            let size = size.ok_or_else(|| {
                Error::at(item.place, Fault::NotASize { text: excerpt(item.text), height })
            })?;
            stack.sizes[position] = (size - least) as u8;
            if stack.sizes[..position].contains(&stack.sizes[position]) {
                return Err(Error::at(item.place, Fault::RepeatedSize(size)));
            }
        }
        Ok(stack)
    }
}

impl fmt::Display for Stack {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.sizes().iter().map(|size| (size + 1).to_string()).collect::<Vec<_>>().join(" "))
    }
}

impl fmt::Debug for Stack {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}
