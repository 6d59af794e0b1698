//! Integer ranges in the notation of game tables: `1-3`, `13+`, `96-00`.

use super::parse::{is_dash, parse_grouped_digits, split_mark, strip_ordinal};
use crate::expr::{EvalError, EvalResult};
use crate::source::Code;

/// An inclusive range of integers, which may be unbounded on one side.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Band {
    /// The inclusive lower bound, or `i64::MIN` if there is none.
    pub low: i64,
    /// The inclusive upper bound, or `i64::MAX` if there is none.
    pub high: i64,
}

const LOWER_BOUND_SUFFIXES: [&str; 9] =
    ["+", "or more", "or higher", "or above", "or greater", "or over", "and up", "and above", "and over"];
const UPPER_BOUND_SUFFIXES: [&str; 7] =
    ["or less", "or lower", "or below", "or fewer", "or under", "and below", "and under"];
const MONTHS: [&str; 12] =
    ["jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec"];

impl Band {
    /// Whether `number` is in `low..=high`.
    pub fn contains(self, number: i64) -> bool {
        (self.low..=self.high).contains(&number)
    }

    /// Whether `number`, which need not be an integer, is in `low..=high`.
    pub fn contains_number(self, number: &super::Number) -> bool {
        (self.low.into()..=self.high.into()).contains(number)
    }

    /// Parses an integer or a range. Fails with `bad-band` if `text` is invalid, descending or ambiguous.
    pub fn parse(text: &str) -> EvalResult<Self> {
        let fail = |message: String, help: String| Err(EvalError::new(Code::BadBand, message, help));
        match Self::parse_bounds(text) {
            Some(band) if band.low <= band.high => Ok(band),
            Some(Self { low, high }) => fail(
                format!("range `{text}` has its lower bound {low} above its upper bound {high}"),
                format!("write `{high}-{low}`"),
            ),
            None if Self::is_date(text) => fail(
                format!("expected a range, found the date `{text}`"),
                "a spreadsheet turns a range such as 1-3 into a date: format the cells as text, and type it again".into(),
            ),
            None => match text.trim().strip_suffix(is_dash).and_then(parse_bound) {
                Some(bound) => fail(
                    format!("`{text}` could mean `{bound} or less` or `{bound} or more`"),
                    format!("write `{bound} or less` or `{bound} or more`"),
                ),
                None => fail(
                    format!("expected an integer or a range, found `{text}`"),
                    "write it like `4`, `1-3`, `13+` or `2 or less`".into(),
                ),
            },
        }
    }

    /// Like [`parse`](Self::parse), without the cost of building an error.
    pub fn try_parse(text: &str) -> Option<Self> {
        Self::parse_bounds(text).filter(|band| band.low <= band.high)
    }

    fn parse_bounds(text: &str) -> Option<Self> {
        if text.len() > 80 || !text.bytes().any(|byte| byte.is_ascii_digit()) {
            return None;
        }
        // Strip a parenthesized suffix, as in `0 (hirelings)`.
        let text = text
            .trim()
            .strip_suffix(')')
            .and_then(|text| text.rsplit_once('('))
            .map_or(text, |parts| parts.0);
        let text = split_mark(text).0.to_lowercase();
        if let Some(value) = parse_bound(&text) {
            // Percentile dice write 100 as 00.
            let value = if text.starts_with("00") && value == 0 {
                10i64.checked_pow(text.len() as u32)?
            } else {
                value
            };
            return Some(Self { low: value, high: value });
        }
        let parse_with_suffix =
            |suffixes: &[&str]| suffixes.iter().find_map(|suffix| parse_bound(text.strip_suffix(suffix)?));
        let parse_with_prefix =
            |prefixes: &[&str]| prefixes.iter().find_map(|prefix| parse_bound(text.strip_prefix(prefix)?));
        if let Some(low) = parse_with_suffix(&LOWER_BOUND_SUFFIXES)
            .or(parse_with_prefix(&[">=", "≥"]))
            .or(parse_with_prefix(&[">"]).map(|bound| bound + 1))
        {
            return Some(Self { low, high: i64::MAX });
        }
        if let Some(high) = parse_with_suffix(&UPPER_BOUND_SUFFIXES)
            .or(parse_with_prefix(&["<=", "≤", "up to"]))
            .or(parse_with_prefix(&["<"]).map(|bound| bound - 1))
        {
            return Some(Self { low: i64::MIN, high });
        }
        let dash = text.char_indices().skip(1).find(|(_, character)| is_dash(*character));
        let dash_parts = dash.map(|(index, dash)| (&text[..index], &text[index + dash.len_utf8()..]));
        let (first, last) = text.split_once(" to ").or(text.split_once("..")).or(dash_parts)?;
        let (low, high) = (parse_bound(first)?, parse_bound(last)?);
        // Treat `--` as a dash where a negative upper bound would make the range descending.
        let high = if low >= 0 && high < -low && text.contains("--") { -high } else { high };
        let is_all_zeros = low > 0 && last.trim().bytes().all(|digit| digit == b'0');
        Some(Self {
            low,
            high: if is_all_zeros { 10i64.checked_pow(last.trim().len() as u32)? } else { high },
        })
    }

    /// Whether `text` is a date such as `3-Jan`, `1/3/2026` or `2026-01-03`.
    pub fn is_date(text: &str) -> bool {
        let text = text.trim().to_lowercase();
        let parts: Vec<_> =
            text.split(['-', '/', '.', ' ', ',', ':']).filter(|part| !part.is_empty()).collect();
        let number_count =
            parts.iter().filter(|part| part.bytes().all(|digit| digit.is_ascii_digit())).count();
        let is_month = |part: &&&str| part.len() <= 9 && MONTHS.iter().any(|month| part.starts_with(month));
        let month_count = parts.iter().filter(is_month).count();
        number_count + month_count == parts.len()
            && ((month_count == 1 && number_count > 0)
                || (number_count >= 3 && !text.contains(',') && text.matches(['-', '/', '.']).count() > 1))
    }
}

fn parse_bound(text: &str) -> Option<i64> {
    let text = strip_ordinal(text.trim());
    let negative = text.strip_prefix(is_dash);
    let digits = negative.or(text.strip_prefix('+')).unwrap_or(text);
    let magnitude =
        i64::try_from(parse_grouped_digits(digits)?).ok().filter(|magnitude| *magnitude < 1 << 60)?;
    Some(if negative.is_some() { -magnitude } else { magnitude })
}

impl std::fmt::Display for Band {
    fn fmt(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
        match (self.low, self.high) {
            (low, high) if low == high => write!(formatter, "{low}"),
            (low, i64::MAX) => write!(formatter, "{low}+"),
            (i64::MIN, high) => write!(formatter, "≤{high}"),
            (low, high) if low < 0 => write!(formatter, "{low} – {high}"),
            (low, high) => write!(formatter, "{low}–{high}"),
        }
    }
}
