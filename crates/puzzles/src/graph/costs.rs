//! The costs of a file, read digit for digit and then made whole, so that their sums are exact.

use super::{Error, Fault};
use crate::Delimiter;
use crate::text::Line;
use search_formats::excerpt;

/// The greatest cost.
const MAX_COST: f64 = 1e15;
/// Decimals are dropped only where a route could have more digits than this, and then the least cost
/// keeps [`KEPT_DIGITS`].
const MAX_DIGITS: i32 = 18;
const KEPT_DIGITS: i32 = 7;

#[derive(Default)]
pub(super) struct Costs {
    /// Each cost is its significand times ten to the power of its exponent.
    significands: Vec<u64>,
    exponents: Vec<i16>,
    is_expected: bool,
    /// The least that is not zero, the greatest, and the sum.
    least: Option<f64>,
    greatest: f64,
    sum: f64,
    decimals: i32,
    /// The decimal mark in use, and whether some cost shows that it does not part thousands.
    mark: Option<(char, bool)>,
    /// The first cost in which it might.
    doubt: Option<Error>,
    /// Whether the file is of the kind whose decimal mark is a comma.
    expects_commas: bool,
}

impl Costs {
    pub fn new(delimiter: Delimiter) -> Self {
        Self { expects_commas: delimiter == Delimiter::SEMICOLON, ..Self::default() }
    }

    /// Says that the graph has costs, even if it has no edges.
    pub fn expect(&mut self) {
        self.is_expected = true;
    }

    pub fn is_expected(&self) -> bool {
        self.is_expected
    }

    pub fn are_all_one(&self) -> bool {
        self.greatest <= 1.0 && self.decimals == 0
    }

    pub fn push(&mut self, text: &str, line: &Line) -> Result<(), Error> {
        let error = |fault: fn(String) -> Fault| line.error_at(text, fault(excerpt(text)));
        let (value, (significand, exponent)) = match text.parse::<u32>() {
            Ok(whole) => (whole.into(), (whole.into(), 0)),
            Err(_) => {
                let value = value(text).map_err(error)?;
                self.note_mark(text, || error(Fault::AmbiguousCost))?;
                (value, digits(text, &mut self.decimals))
            }
        };
        self.is_expected = true;
        self.significands.push(significand);
        self.exponents.push(exponent);
        (self.greatest, self.sum) = (self.greatest.max(value), self.sum + value);
        if significand > 0 {
            self.least = Some(self.least.map_or(value, |least| least.min(value)));
        }
        Ok(())
    }

    fn note_mark(&mut self, text: &str, ambiguous: impl Fn() -> Error) -> Result<(), Error> {
        let Some((whole, fraction)) = text.split_once(['.', ',']) else { return Ok(()) };
        let mark = char::from(text.as_bytes()[whole.len()]);
        let (known, is_sure) =
            self.mark.get_or_insert((mark, (mark == ',') == self.expects_commas));
        if *known != mark {
            return Err(ambiguous());
        }
        let could_be_thousands = fraction.len() == 3
            && crate::text::is_whole(fraction)
            && (1..=3).contains(&whole.len())
            && !whole.starts_with('0');
        if could_be_thousands {
            self.doubt.get_or_insert_with(ambiguous);
        } else {
            *is_sure = true;
        }
        Ok(())
    }

    /// The costs in units of the last decimal place, and how many places there are.
    pub fn finish(
        self,
        nodes: usize,
        doubts: &mut Vec<String>,
    ) -> Result<Option<(Vec<u64>, usize)>, Error> {
        if let (Some(doubt), Some((_, false))) = (self.doubt, self.mark) {
            return Err(doubt);
        }
        let whole_digits = |value: f64| value.max(f64::MIN_POSITIVE).log10().floor() as i32 + 1;
        let longest_route = self.sum.min(self.greatest * nodes as f64);
        let affordable = MAX_DIGITS - whole_digits(longest_route);
        let needed = KEPT_DIGITS - whole_digits(self.least.unwrap_or(1.0));
        let decimals = self.decimals.min(affordable.max(needed)).max(0);
        if whole_digits(self.greatest) + decimals > MAX_DIGITS || decimals > f64::MAX_10_EXP {
            return Err(Fault::CostsTooFarApart.into());
        } else if decimals < self.decimals {
            doubts
                .push(format!("costs are rounded to {decimals} decimals, so that their sums fit"));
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
        Ok(self.is_expected.then_some((units, decimals as usize)))
    }
}

/// About what `text` stands for, if it is a cost.
fn value(text: &str) -> Result<f64, fn(String) -> Fault> {
    let value = text.parse().or_else(|_| text.replace(',', ".").replace('−', "-").parse::<f64>());
    match value {
        Err(_) if text.matches(['.', ',']).count() > 1 => Err(Fault::AmbiguousCost),
        Ok(..0.0) => Err(Fault::NegativeCost),
        Ok(value @ ..=MAX_COST) => Ok(value),
        Ok(value) if !value.is_nan() => Err(Fault::CostTooLarge),
        _ => Err(Fault::NotACost),
    }
}

/// A number's first 19 digits and their exponent. `decimals` rises to the places that it has.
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
