//! The costs of a file, read as numbers and then made whole.

use super::{Error, Fault};
use crate::error::excerpt;
use crate::text::Line;

/// The greatest cost, which an `f64` holds exactly.
const MAX_COST: f64 = 1e15;
/// Decimals are dropped, to leave room for sums, only where the greatest cost has more digits than the
/// first of these and the least keeps the second. Past the third, one cost would not fit.
const DIGITS: [i32; 3] = [13, 7, 18];

#[derive(Default)]
pub(super) struct Costs {
    values: Vec<f64>,
    decimals: i32,
    /// The decimal mark in use, and whether some cost shows that it does not part thousands.
    mark: Option<(char, bool)>,
    /// The first cost in which it might.
    doubt: Option<Error>,
    /// Whether the file is of the kind whose decimal mark is a comma.
    expects_commas: bool,
}

impl Costs {
    pub fn new(expects_commas: bool) -> Self {
        Self { expects_commas, ..Self::default() }
    }

    pub fn push(&mut self, text: &str, line: &Line) -> Result<(), Error> {
        let error = |fault: fn(String) -> Fault| line.error_at(text, fault(excerpt(text)));
        let value = match text.parse::<u32>() {
            Ok(whole) => whole.into(),
            Err(_) if text.matches(['.', ',']).count() > 1 => {
                return Err(error(Fault::AmbiguousCost));
            }
            Err(_) => {
                let value = text.replace(',', ".").replace('−', "-").parse::<f64>().ok();
                let value =
                    value.filter(|value| !value.is_nan()).ok_or_else(|| error(Fault::NotACost))?;
                self.note_form(text, || error(Fault::AmbiguousCost))?;
                value
            }
        };
        match value {
            ..0.0 => return Err(error(Fault::NegativeCost)),
            ..=MAX_COST => self.values.push(value),
            _ => return Err(error(Fault::CostTooLarge)),
        }
        Ok(())
    }

    fn note_form(&mut self, text: &str, ambiguous: impl Fn() -> Error) -> Result<(), Error> {
        let (digits, exponent) = text.split_once(['e', 'E']).unwrap_or((text, "0"));
        let (whole, fraction) = digits.split_once(['.', ',']).unwrap_or((digits, ""));
        let places = fraction.trim_end_matches('0').len() as i32;
        self.decimals = self.decimals.max(places.saturating_sub(exponent.parse().unwrap_or(0)));
        let Some(mark) = digits[whole.len()..].chars().next() else { return Ok(()) };
        let (known, is_sure) =
            self.mark.get_or_insert((mark, (mark == ',') == self.expects_commas));
        if *known != mark {
            return Err(ambiguous());
        }
        if fraction.len() == 3 && (1..=3).contains(&whole.len()) && !whole.starts_with('0') {
            self.doubt.get_or_insert_with(ambiguous);
        } else {
            *is_sure = true;
        }
        Ok(())
    }

    /// The costs in units of the last decimal place, and how many places there are.
    pub fn finish(self) -> Result<(Vec<u64>, i32), Error> {
        if let (Some(doubt), Some((_, false))) = (self.doubt, self.mark) {
            return Err(doubt);
        }
        let positive = || self.values.iter().copied().filter(|&value| value > 0.0);
        let whole_digits =
            |value: Option<f64>| value.map_or(0, |value| value.log10().floor() as i32 + 1);
        let (most, least) =
            (whole_digits(positive().reduce(f64::max)), whole_digits(positive().reduce(f64::min)));
        let decimals = self.decimals.min((DIGITS[0] - most).max(DIGITS[1] - least)).max(0);
        if most + decimals > DIGITS[2] || decimals > f64::MAX_10_EXP {
            return Err(Fault::CostsTooFarApart.into());
        }
        let scale = 10_f64.powi(decimals);
        // A product past 2^53 would be rounded, so the whole part is scaled as an integer.
        let units =
            |value: f64| value as u64 * scale as u64 + (value.fract() * scale).round() as u64;
        Ok((self.values.into_iter().map(units).collect(), decimals))
    }
}
