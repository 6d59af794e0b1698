//! Parses the number notations that are accepted in cells.

use dashu_int::UBig;
use dashu_ratio::RBig;
use unicode_normalization::UnicodeNormalization;

use super::{Number, NumberFormat};
use crate::expr::{EvalError, EvalResult};
use crate::source::Code;

/// The maximum length of a number in bytes. Longer text is never parsed as a number.
const MAX_NUMBER_LENGTH: usize = 400;

pub(crate) fn is_dash(character: char) -> bool {
    matches!(character, '-' | '\u{2010}'..='\u{2015}' | '−' | '﹣' | '－')
}

/// Whether `character` is a footnote mark that may follow a number, such as `*`, `†` or `¹`.
pub fn is_mark(character: char) -> bool {
    matches!(character, '*' | '†' | '‡' | '§' | '¶' | '¹' | '²' | '³' | '⁴'..='⁹')
}

/// The text without its footnote marks, and the first of them.
pub(crate) fn split_mark(text: &str) -> (&str, Option<char>) {
    let stripped = text.trim().trim_end_matches(is_mark);
    (stripped.trim_end(), text.trim()[stripped.len()..].chars().next())
}

/// Whether `text` is empty or only dashes, which means `none`.
pub(crate) fn is_blank(text: &str) -> bool {
    text.trim().chars().all(is_dash)
}

pub(crate) fn strip_ordinal(text: &str) -> &str {
    let strip_ordinal_suffix = |suffix: &&str| {
        let (digits, rest) = text.split_at_checked(text.len().checked_sub(suffix.len())?)?;
        (rest.eq_ignore_ascii_case(suffix) && digits.ends_with(|last: char| last.is_ascii_digit()))
            .then_some(digits)
    };
    ["st", "nd", "rd", "th"].iter().find_map(strip_ordinal_suffix).unwrap_or(text)
}

/// Parses `12`, `+2`, `−1`, `1,500`, `2.5`, `½`, `1/8`, `2-in-6`, `25%`, `1st`, `12+` and `6*`.
pub fn parse_number(text: &str) -> EvalResult<(Number, NumberFormat)> {
    if let Ok(integer) = text.parse::<i64>() {
        return Ok((integer.into(), NumberFormat::PLAIN));
    }
    let (stripped, mark) = split_mark(text);
    let (stripped, mut format) = match stripped.strip_suffix('%') {
        Some(stripped) => (stripped.trim_end(), NumberFormat::PERCENT),
        None => (strip_ordinal(stripped.strip_suffix('+').unwrap_or(stripped)), NumberFormat::PLAIN),
    };
    let negative = stripped.strip_prefix(is_dash);
    let digits = negative.or(stripped.strip_prefix('+')).unwrap_or(stripped).trim_start();
    if let Some(error) = find_ambiguity(text, digits) {
        return Err(error);
    }
    let magnitude = (digits.len() <= MAX_NUMBER_LENGTH).then(|| parse_magnitude(digits)).flatten();
    let magnitude =
        magnitude.map(|magnitude| if format.is_percent() { magnitude / RBig::from(100) } else { magnitude });
    let magnitude = magnitude
        .or_else(|| parse_odds(digits).inspect(|_| format = NumberFormat::PERCENT))
        .ok_or_else(|| build_not_a_number_error(text))?;
    Ok((if negative.is_some() { -magnitude } else { magnitude }.into(), NumberFormat { mark, ..format }))
}

fn build_not_a_number_error(text: &str) -> EvalError {
    let is_roll = text.contains(['d', 'D']) && text.ends_with(|last: char| last.is_ascii_digit());
    let help = match is_roll {
        true => "to roll dice that are written in a cell, use `roll(…)`",
        false => "write a number such as 12, +2, 1,500, 2.5, ½, 2-in-6 or 25%",
    };
    EvalError::new(Code::BadNumber, format!("expected a number, found `{text}`"), help)
}

/// A comma or a point may group thousands or start decimals, depending on the country.
fn find_ambiguity(text: &str, digits: &str) -> Option<EvalError> {
    let (before, after) = digits.split_once([',', '.'])?;
    let (first, second) = (parse_digits(before)?, parse_digits(after)?);
    let interpretations = match (digits.contains(','), after.len()) {
        (true, 3) if !first.is_zero() => return None,
        (true, _) => format!("{before}.{after} or the two numbers {first} and {second}"),
        (false, 3) if after.ends_with('0') && before.len() <= 3 && !first.is_zero() => {
            let decimal = format!("{before}.{}", after.trim_end_matches('0'));
            format!("{} or {before}{after}", decimal.trim_end_matches('.'))
        }
        (false, _) => return None,
    };
    Some(EvalError::new(
        Code::BadNumber,
        format!("`{text}` could mean {interpretations}"),
        "write the intended value in one of those forms",
    ))
}

fn parse_digits(digits: &str) -> Option<UBig> {
    let is_plain = digits.len() <= MAX_NUMBER_LENGTH && digits.bytes().all(|digit| digit.is_ascii_digit());
    is_plain.then(|| digits.parse().ok()).flatten()
}

/// Parses digits with optional thousands separators.
pub(crate) fn parse_grouped_digits(text: &str) -> Option<UBig> {
    let groups: Vec<_> = text.split([',', ' ', '\u{a0}', '\u{202f}', '\u{2009}', '\'']).collect();
    let is_grouped = (1..=3).contains(&groups[0].len()) && groups[1..].iter().all(|group| group.len() == 3);
    (groups.len() == 1 || is_grouped).then(|| parse_digits(&groups.concat())).flatten()
}

fn parse_ratio(numerator: &str, denominator: &str) -> Option<RBig> {
    let denominator = parse_digits(denominator.trim()).filter(|denominator| !denominator.is_zero())?;
    Some(RBig::from_parts(parse_digits(numerator.trim())?.into(), denominator))
}

fn parse_magnitude(text: &str) -> Option<RBig> {
    let last = text.chars().last()?;
    if matches!(last, '¼'..='¾' | '⅐'..='⅞') {
        let decomposed: String = std::iter::once(last).nfkc().collect();
        return parse_magnitude(
            format!("{} {decomposed}", text[..text.len() - last.len_utf8()].trim()).trim(),
        );
    }
    if let Some((numerator, denominator)) = text.split_once(['/', '⁄']) {
        let (integer_part, numerator) = numerator.trim().rsplit_once(' ').unwrap_or(("0", numerator));
        return Some(RBig::from(parse_digits(integer_part)?) + parse_ratio(numerator, denominator)?);
    }
    let Some((integer_part, decimals)) = text.split_once('.') else {
        return parse_grouped_digits(text).map(RBig::from);
    };
    let integer_part = if integer_part.is_empty() { UBig::ZERO } else { parse_grouped_digits(integer_part)? };
    Some(
        RBig::from(integer_part)
            + RBig::from_parts(parse_digits(decimals)?.into(), UBig::from(10u8).pow(decimals.len())),
    )
}

/// `2-in-6` or `2 in 6`.
fn parse_odds(text: &str) -> Option<RBig> {
    let lowercase = text.to_lowercase();
    let (ways, total) = lowercase.split_once("in")?;
    parse_ratio(ways.trim_end_matches(is_dash), total.trim_start_matches(is_dash))
}
