//! Converts decimal costs to integers, so that their sums are exact.
//!
//! Each cost is first stored as a significand and an exponent. When the whole file has been read, all costs are scaled
//! by the same power of ten.

use super::fault::{Error, Fault};
use super::syntax::Locate;
use crate::{Delimiter, excerpt};

/// The largest cost of one edge.
const MAX_COST: f64 = 1e15;
/// Costs are rounded only if the cost of a route could have more digits than this.
const MAX_DIGITS: i32 = 18;
/// Rounding leaves the smallest cost at least this many significant digits.
const KEPT_DIGITS: i32 = 7;

#[derive(Default)]
pub(super) struct Costs {
    /// Each cost is its significand times ten to the power of its exponent.
    significands: Vec<u64>,
    exponents: Vec<i16>,
    is_weighted: bool,
    /// The smallest cost that is not zero.
    least: Option<f64>,
    greatest: f64,
    sum: f64,
    /// The largest number of decimal places in any cost.
    decimals: i32,
    /// The decimal separator in use, and whether it is known not to be a thousands separator.
    separator: Option<(char, bool)>,
    /// The error for the first cost, such as `1,234`, in which the separator could be either.
    ambiguity: Option<Error>,
    /// Whether the usual decimal separator for this kind of file is a comma.
    expects_commas: bool,
}

impl Costs {
    /// Creates the costs of a table. Spreadsheets that separate cells with semicolons write decimal commas.
    pub fn for_table(delimiter: Delimiter) -> Self {
        Self { expects_commas: delimiter == Delimiter::SEMICOLON, ..Self::default() }
    }

    /// Records that the graph has costs, even if it has no edges.
    pub fn set_weighted(&mut self) {
        self.is_weighted = true;
    }

    pub fn is_weighted(&self) -> bool {
        self.is_weighted
    }

    pub fn are_all_one(&self) -> bool {
        self.greatest <= 1.0 && self.decimals == 0
    }

    pub fn push(&mut self, text: &str, place: &impl Locate) -> Result<(), Error> {
        let error = |fault: fn(String) -> Fault| place.locate(Some(text), fault(excerpt(text)));
        let (value, (significand, exponent)) = match text.parse::<u32>() {
            Ok(whole) => (whole.into(), (whole.into(), 0)),
            Err(_) => {
                let value = approximate(text).map_err(error)?;
                self.check_separator(text, || error(Fault::AmbiguousCost))?;
                (value, digits(text, &mut self.decimals))
            }
        };
        self.is_weighted = true;
        self.significands.push(significand);
        self.exponents.push(exponent);
        (self.greatest, self.sum) = (self.greatest.max(value), self.sum + value);
        if significand > 0 {
            self.least = Some(self.least.map_or(value, |least| least.min(value)));
        }
        Ok(())
    }

    fn check_separator(&mut self, text: &str, ambiguous: impl Fn() -> Error) -> Result<(), Error> {
        let Some((whole, fraction)) = text.split_once(['.', ',']) else { return Ok(()) };
        let separator = char::from(text.as_bytes()[whole.len()]);
        let (known, is_decimal) =
            self.separator.get_or_insert((separator, (separator == ',') == self.expects_commas));
        if *known != separator {
            return Err(ambiguous());
        }
        let could_be_thousands = fraction.len() == 3
            && crate::text::is_whole(fraction)
            && (1..=3).contains(&whole.len())
            && !whole.starts_with('0');
        if could_be_thousands {
            self.ambiguity.get_or_insert_with(ambiguous);
        } else {
            *is_decimal = true;
        }
        Ok(())
    }

    /// Returns the costs in units of the last decimal place, and the number of decimal places.
    pub fn finish(
        self,
        nodes: usize,
        notes: &mut Vec<String>,
    ) -> Result<Option<(Vec<u64>, usize)>, Error> {
        if let (Some(ambiguity), Some((_, false))) = (self.ambiguity, self.separator) {
            return Err(ambiguity);
        }
        let whole_digits = |value: f64| value.max(f64::MIN_POSITIVE).log10().floor() as i32 + 1;
        let longest_route = self.sum.min(self.greatest * nodes as f64);
        let affordable = MAX_DIGITS - whole_digits(longest_route);
        let needed = KEPT_DIGITS - whole_digits(self.least.unwrap_or(1.0));
        let decimals = self.decimals.min(affordable.max(needed)).max(0);
        if whole_digits(self.greatest) + decimals > MAX_DIGITS || decimals > f64::MAX_10_EXP {
            return Err(Fault::CostsTooFarApart.into());
        } else if decimals < self.decimals {
            notes.push(format!("costs are rounded to {decimals} decimals, so that their sums fit"));
        }
        let mut units = self.significands;
        for (cost, exponent) in units.iter_mut().zip(self.exponents).filter(|cost| *cost.0 > 0) {
            let shift = i32::from(exponent) + decimals;
            *cost = match 10_u64.checked_pow(shift.unsigned_abs()) {
                Some(power) if shift >= 0 => *cost * power,
                Some(power) => *cost / power + u64::from(*cost % power >= power / 2),
                None => 0,
            };
        }
        Ok(self.is_weighted.then_some((units, decimals as usize)))
    }
}

/// Returns the approximate value of `text`, or the reason why it is not a valid cost.
fn approximate(text: &str) -> Result<f64, fn(String) -> Fault> {
    let value = text.parse().or_else(|_| text.replace(',', ".").replace('−', "-").parse::<f64>());
    match value {
        Err(_) if text.is_empty() => Err(|_| Fault::MissingCost),
        Err(_) if text.matches(['.', ',']).count() > 1 => Err(Fault::AmbiguousCost),
        Ok(..0.0) => Err(Fault::NegativeCost),
        Ok(value @ ..=MAX_COST) => Ok(value),
        Ok(value) if !value.is_nan() => Err(Fault::CostTooLarge),
        _ => Err(Fault::NotACost),
    }
}

/// Returns the first 19 digits of a number and their exponent. Raises `decimals` to the number's decimal places.
fn digits(text: &str, decimals: &mut i32) -> (u64, i16) {
    let (number, exponent) = text.split_once(['e', 'E']).unwrap_or((text, "0"));
    let (whole, fraction) = number.split_once(['.', ',']).unwrap_or((number, ""));
    let fraction = fraction.trim_end_matches('0');
    let exponent = exponent.replace('−', "-").parse::<i32>().unwrap_or(i32::MIN);
    let mut exponent = exponent.saturating_sub(fraction.len() as i32);
    let (places, mut significand) = (exponent.saturating_neg(), 0_u64);
    for digit in whole.bytes().chain(fraction.bytes()).filter(u8::is_ascii_digit) {
        if significand < 10_u64.pow(18) {
            significand = significand * 10 + u64::from(digit - b'0');
        } else {
            exponent = exponent.saturating_add(1);
        }
    }
    if significand > 0 {
        *decimals = places.max(*decimals);
    }
    (significand, exponent.clamp(i16::MIN.into(), i16::MAX.into()) as i16)
}
