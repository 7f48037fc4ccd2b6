//! A number's canonical text, unless that would change an amount.

use super::scalars;
use crate::error::{ErrorCode, Result, ensure};

/// Enough to tell any two doubles apart, so it is what programs print.
const PRINTED_DIGITS: u32 = 17;
const MAX_DIGITS: u32 = 30;
/// The most that a `u128` always holds.
const SCALE: u32 = 38;

/// The form that RFC 8785 gives `token`, which starts as a number does.
pub(super) fn canonical_number(token: &str) -> Result<String> {
    let double = scalars::number(token)
        .ok_or_else(|| ErrorCode::JSON_SYNTAX.because("a number is miswritten"))?;
    ensure(double.is_finite(), ErrorCode::INEXACT_NUMBER)?;
    let canonical = scalars::shortest(double);
    let kept = token == canonical || keeps_value(token, double, &canonical) == Some(true);
    ensure(kept, ErrorCode::INEXACT_NUMBER).map(|()| canonical)
}

/// The three rules under "Numbers" in `spec/documents.md`.
fn keeps_value(token: &str, double: f64, canonical: &str) -> Option<bool> {
    let (written, canonical) = (Decimal::read(token)?, Decimal::read(canonical)?);
    if written == canonical {
        return Some(true);
    }

    let has_exponent = token.contains(['e', 'E']);
    let printed_digits = written.count.max(PRINTED_DIGITS);
    let could_be_printed = if has_exponent {
        printed_digits <= MAX_DIGITS
    } else {
        printed_digits == PRINTED_DIGITS && written.last_place() < 0
    };
    let exact = Decimal::of(double)?;
    let is_printed = could_be_printed
        && written.distance(&exact).is_some_and(|distance| distance <= unit(printed_digits) / 2);

    let is_like_the_rfcs = (written.count, canonical.count) == (PRINTED_DIGITS, PRINTED_DIGITS - 1)
        && written.last_place() <= -8
        && written.distance(&canonical) == Some(unit(PRINTED_DIGITS));
    Some(is_printed || is_like_the_rfcs)
}

/// What a one in this digit of a [`Decimal`] is worth.
fn unit(digit: u32) -> u128 {
    10_u128.pow(SCALE - digit)
}

/// A number's exact size, however it is spelt. The default is zero.
#[derive(Default, PartialEq, Eq)]
struct Decimal {
    /// The digits from the first that is not zero, filled up with zeros to [`SCALE`].
    digits: u128,
    /// How many there are up to the last that is not zero.
    count: u32,
    /// The power of ten that the first stands for.
    place: i64,
}

impl Decimal {
    /// Reads a JSON number, unless it has too many digits or too large an exponent for any double.
    fn read(number: &str) -> Option<Self> {
        let unsigned = number.trim_start_matches('-');
        let (mantissa, exponent) = unsigned.split_once(['e', 'E']).unwrap_or((unsigned, "0"));
        let (whole, fraction) = mantissa.split_once('.').unwrap_or((mantissa, ""));
        let all = [whole, fraction].concat();
        let from_first = all.trim_start_matches('0');
        let digits = from_first.trim_end_matches('0');
        if digits.is_empty() {
            return Some(Self::default());
        }
        let count = u32::try_from(digits.len()).ok().filter(|count| *count <= SCALE)?;
        let shift = from_first.len() as i64 - fraction.len() as i64 - 1;
        let place = i64::from(exponent.parse::<i32>().ok()?) + shift;
        Some(Self { digits: digits.parse::<u128>().ok()? * unit(count), count, place })
    }

    /// A double's size. The last digit is a one if any digit from there on is not zero, which keeps
    /// each comparison with a shorter number exact.
    fn of(double: f64) -> Option<Self> {
        let text = scalars::with_exponent(double.abs(), 2 * SCALE as usize);
        let (mantissa, exponent) = text.split_once('e')?;
        let (kept, rest) = mantissa.split_at_checked(SCALE as usize)?;
        let last = u8::from(rest.bytes().any(|digit| digit != b'0'));
        Self::read(&format!("{kept}{last}e{exponent}"))
    }

    fn last_place(&self) -> i64 {
        self.place + 1 - i64::from(self.count)
    }

    /// How far apart two numbers are, if their first digits are in the same place.
    fn distance(&self, other: &Self) -> Option<u128> {
        (self.place == other.place).then(|| self.digits.abs_diff(other.digits))
    }
}
