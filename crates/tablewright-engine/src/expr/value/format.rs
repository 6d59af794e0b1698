//! Number formatting. This is the only module that rounds a value for display.

use compact_str::{CompactString, ToCompactString, format_compact};
use dashu_base::UnsignedAbs;
use dashu_int::{IBig, UBig};

use super::Number;

/// The notation in which a number is displayed.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum NumberStyle {
    /// Up to two decimals.
    #[default]
    Plain,
    /// A boolean, displayed as 1 or 0.
    Boolean,
    /// A percentage with the given number of decimals. `None` means one decimal, or none for an integer
    /// percentage.
    Percent(Option<u8>),
    /// As `Plain`, for a fraction that was computed from a percentage, such as `25% * 2`.
    Proportion,
    /// Exactly the given number of decimals.
    Decimal(u8),
    /// An exact fraction in lowest terms.
    Fraction,
    /// Drawn as the face of a die where the output format supports it, and as a plain number elsewhere.
    Pips,
}

/// How a number is displayed. It does not change the number's value.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct NumberFormat {
    /// The notation of the digits.
    pub style: NumberStyle,
    /// Whether a number that is not negative gets a plus sign.
    pub is_signed: bool,
    /// A footnote mark to append.
    pub mark: Option<char>,
}

impl From<NumberStyle> for NumberFormat {
    fn from(style: NumberStyle) -> Self {
        Self { style, ..Self::default() }
    }
}

impl NumberFormat {
    /// The default format: up to two decimals, with no plus sign or mark.
    pub const PLAIN: Self = Self { style: NumberStyle::Plain, is_signed: false, mark: None };
    /// The format of the result of a condition.
    pub const BOOLEAN: Self = Self { style: NumberStyle::Boolean, ..Self::PLAIN };
    /// A percentage with automatic precision.
    pub const PERCENT: Self = Self { style: NumberStyle::Percent(None), ..Self::PLAIN };

    /// Whether the style is [`NumberStyle::Percent`], with any precision.
    pub fn is_percent(self) -> bool {
        matches!(self.style, NumberStyle::Percent(_))
    }

    /// Formats `number` with this style, sign and mark.
    pub fn format_number(self, number: &Number) -> CompactString {
        let mut text = match (self.style, number.as_small()) {
            (NumberStyle::Fraction, _) => number.to_compact_string(),
            (NumberStyle::Plain | NumberStyle::Boolean | NumberStyle::Pips, Some(integer)) => {
                integer.to_compact_string()
            }
            _ => {
                let (numerator, denominator) = number.to_rational().into_parts();
                self.format_ratio(&numerator, &denominator)
            }
        };
        if self.is_signed && *number >= Number::ZERO {
            text.insert(usize::from(text.starts_with(['<', '>'])), '+');
        }
        text.extend(self.mark);
        text
    }

    /// Formats a fraction that need not be in lowest terms, without plus sign or mark.
    pub fn format_ratio(self, numerator: &IBig, denominator: &UBig) -> CompactString {
        match self.style {
            NumberStyle::Percent(digits) => format_percent(&(numerator * 100), denominator, digits),
            NumberStyle::Decimal(digits) => {
                format_fixed_point(&round_to_units(numerator, denominator, digits), digits)
            }
            _ => format_fixed_point(&round_to_units(numerator, denominator, 2), 2)
                .trim_end_matches('0')
                .trim_end_matches('.')
                .into(),
        }
    }
}

fn compute_power_of_ten(digits: u8) -> UBig {
    UBig::from(10u8).pow(digits.into())
}

/// The fraction in units of `10^-digits`, with ties rounded away from zero.
fn round_to_units(numerator: &IBig, denominator: &UBig, digits: u8) -> IBig {
    let doubled = numerator.unsigned_abs() * compute_power_of_ten(digits) * 2u8;
    IBig::from_parts(numerator.sign(), (doubled + denominator) / (denominator * 2u8))
}

fn format_fixed_point(units: &IBig, digits: u8) -> CompactString {
    let (sign, digits) = (if *units < IBig::ZERO { "-" } else { "" }, usize::from(digits));
    let mut text = format_compact!("{sign}{:0>width$}", units.unsigned_abs().to_string(), width = digits + 1);
    if digits > 0 {
        text.insert(text.len() - digits, '.');
    }
    text
}

fn format_percent(hundredths: &IBig, denominator: &UBig, digits: Option<u8>) -> CompactString {
    let digits = digits.unwrap_or_else(|| u8::from(!(hundredths % denominator).is_zero()));
    let units = round_to_units(hundredths, denominator, digits);
    // Only exactly 0 is displayed as 0%, and only exactly 1 as 100%.
    let is_extreme = units.is_zero() || units == IBig::from(compute_power_of_ten(digits) * 100u8);
    let (bound, step) =
        match is_extreme.then(|| (hundredths * compute_power_of_ten(digits)).cmp(&(&units * denominator))) {
            Some(std::cmp::Ordering::Greater) => ("<", 1),
            Some(std::cmp::Ordering::Less) => (">", -1),
            _ => ("", 0),
        };
    format_compact!("{bound}{}%", format_fixed_point(&(units + step), digits))
}
