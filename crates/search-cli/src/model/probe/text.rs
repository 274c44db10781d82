//! Chooses how a state or an action is written: by `Display`, by `Debug`, or as a placeholder.

use std::fmt::{Debug, Display};
use std::marker::PhantomData;

/// Detects the formatting traits of `T`.
pub struct Text<T>(PhantomData<fn(T)>);

impl<T> Text<T> {
    pub(super) fn new() -> Self {
        Self(PhantomData)
    }
}

impl<T: Display> Text<T> {
    pub fn display(&self, _: fn(&T) -> String) -> fn(&T) -> String {
        T::to_string
    }
}

impl<T: Debug> Text<T> {
    pub fn debug(&self) -> fn(&T) -> String {
        |value| Some(format!("{value:?}")).filter(|text| text != "()").unwrap_or_default()
    }
}

/// The fallback for a type without `Display`.
pub trait Undisplayable<T> {
    fn display(&self, otherwise: fn(&T) -> String) -> fn(&T) -> String {
        otherwise
    }
}

/// The fallback for a type without `Debug`.
pub trait Undebuggable<T> {
    fn debug(&self) -> fn(&T) -> String {
        |_| "(derive `Debug` to see it)".into()
    }
}

impl<T> Undisplayable<T> for Text<T> {}
impl<T> Undebuggable<T> for Text<T> {}
