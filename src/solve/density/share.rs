//! An exact part of the board.

use std::fmt;
use std::str::FromStr;

use crate::error::{Context, ensure};
use crate::{Error, Result};

const MAX_DECIMALS: u32 = 9;

/// A fraction from 0 to 1, in lowest terms. It is read from a decimal or from `A/B`.
///
/// ```
/// let share: queenside::Share = "0.160".parse()?;
/// assert_eq!((share.to_string(), share.rounded_up()), ("4/25".to_owned(), 0.16));
/// # Ok::<(), queenside::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Share {
    numerator: u32,
    denominator: u32,
}

impl Share {
    /// The fraction `numerator / denominator`.
    pub fn new(numerator: u32, denominator: u32) -> Result<Self> {
        ensure!(
            denominator > 0 && numerator <= denominator,
            "{numerator}/{denominator} is not a share from 0 to 1"
        );
        Ok(Self::reduced(numerator, denominator))
    }

    /// The denominator must be positive.
    pub(crate) fn reduced(numerator: u32, denominator: u32) -> Self {
        let common = greatest_common_divisor(numerator, denominator);
        Self { numerator: numerator / common, denominator: denominator / common }
    }

    /// The numerator in lowest terms.
    pub fn numerator(self) -> u32 {
        self.numerator
    }

    /// The denominator in lowest terms.
    pub fn denominator(self) -> u32 {
        self.denominator
    }

    /// The value, rounded up to nine decimals.
    pub fn rounded_up(self) -> f64 {
        let scale = 10_u64.pow(MAX_DECIMALS);
        (u64::from(self.numerator) * scale).div_ceil(self.denominator.into()) as f64 / scale as f64
    }

    /// The numerators of both shares over their least common denominator, and that denominator.
    pub(super) fn in_common_terms(self, other: Self) -> Result<[u32; 3]> {
        let common = greatest_common_divisor(self.denominator, other.denominator);
        let whole = self.denominator.checked_mul(other.denominator / common);
        let whole = whole.with_context(|| {
            format!("{self} and {other} have no common denominator below 2^32; use fewer digits")
        })?;
        let [own, others] = [self, other].map(|it| it.numerator * (whole / it.denominator));
        Ok([own, others, whole])
    }

    /// The decimal if that is exact, and otherwise the fraction.
    pub(super) fn in_words(self) -> String {
        let is_decimal = 10_u32.pow(MAX_DECIMALS).is_multiple_of(self.denominator);
        if is_decimal { self.rounded_up().to_string() } else { self.to_string() }
    }
}

fn greatest_common_divisor(a: u32, b: u32) -> u32 {
    if b == 0 { a } else { greatest_common_divisor(b, a % b) }
}

impl fmt::Display for Share {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}/{}", self.numerator, self.denominator)
    }
}

impl FromStr for Share {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let text = text.trim();
        let malformed = || format!("{text:?} is not a share from 0 to 1, such as 0.16 or 4/25");
        let number = |digits: &str| {
            let is_plain = digits.bytes().all(|byte| byte.is_ascii_digit());
            digits.parse::<u32>().ok().filter(|_| is_plain).with_context(malformed)
        };
        let (numerator, denominator) = match text.split_once('/') {
            Some((numerator, denominator)) => (number(numerator)?, number(denominator)?),
            None => {
                ensure!(text.contains(|letter: char| letter.is_ascii_digit()), "{}", malformed());
                let (units, decimals) = text.split_once('.').unwrap_or((text, ""));
                let decimals = decimals.trim_end_matches('0');
                let places = u32::try_from(decimals.len()).ok().filter(|&it| it <= MAX_DECIMALS);
                let places =
                    places.with_context(|| format!("{text} has more than nine decimals"))?;
                (number(&format!("0{units}{decimals}"))?, 10_u32.pow(places))
            }
        };
        Self::new(numerator, denominator).ok().with_context(malformed)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn shares_are_read_exactly() {
        let read = |text: &str| text.parse::<Share>().map(|share| share.to_string()).ok();
        for text in ["0.16", "0.160000000000000", ".16", " 4/25 ", "16/100", "00.16"] {
            assert_eq!(read(text).as_deref(), Some("4/25"), "{text}");
        }
        assert_eq!([read("0"), read("1.0")], [Some("0/1".into()), Some("1/1".into())]);
        for text in ["", ".", "-0.1", "+0.1", "1.5", "3/2", "1/0", "0/0", "1e-1", "nan", "0,16"] {
            assert_eq!(read(text), None, "{text}");
        }
        for text in ["0.1234567891", "0.1.2", "1/2/3", "99999999999", "16%", "0. 5"] {
            assert_eq!(read(text), None, "{text}");
        }
    }

    #[test]
    fn the_decimal_is_never_below_the_fraction() {
        assert_eq!(Share::reduced(1, 3).rounded_up(), 0.333_333_334);
        assert_eq!(Share::reduced(1, 3).in_words(), "1/3");
        assert_eq!(Share::reduced(161, 1000).in_words(), "0.161");
    }
}
