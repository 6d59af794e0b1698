//! `roll(text)`: dice that are written in text, in the notation of printed game books.

use std::ops::Range;

use super::Evaluator;
use crate::expr::value::is_dash;
use crate::expr::{Band, Context, EvalError, EvalResult, Formula, Roll, SymbolTable, Value, parse_number};
use crate::source::{Span, SpannedString};

const GROUP_SEPARATORS: [char; 5] = [',', '\u{a0}', '\u{202f}', '\u{2009}', '\''];

impl Evaluator<'_> {
    /// The text cannot name rules or tables, so it adds no hidden dependency.
    pub(super) fn roll_text(&mut self, cell: &Value) -> EvalResult<Roll> {
        static CACHE_KEY: u8 = 0;
        let Value::Text(text) = cell.key() else { return Ok(cell.clone().into()) };
        self.evaluate_memoized(&CACHE_KEY, vec![cell.key().clone()], |this| {
            this.budget.charge_each(text.len(), 2000)?;
            let source = SpannedString::new(convert_to_formula(text)?, Span::default());
            let formula =
                Formula::new(&source, Context { names: &SymbolTable::default(), system: None, inputs: &[] });
            let mut inner = Evaluator {
                budget: std::mem::take(&mut this.budget),
                depth: this.depth,
                ..Evaluator::new(this.program)
            };
            let roll = formula
                .as_ref()
                .map_err(EvalError::clone)
                .and_then(|formula| inner.evaluate_nested(formula, &[], &[]));
            (this.budget, this.is_capped) = (inner.budget, this.is_capped || inner.is_capped);
            roll.map_err(|error| match error.with_context(|| format!("in the dice `{text}`")) {
                EvalError::WithSpan(diagnostic) => EvalError::WithoutSpan(diagnostic),
                other => other,
            })
        })
    }
}

/// Rewrites `x` as `*`, removes thousands separators, and rejects ambiguous notation.
fn convert_to_formula(text: &str) -> EvalResult<String> {
    if Band::try_parse(text).is_some_and(|band| band.low < band.high) {
        return Err(build_range_error(text));
    }
    let formula = normalize_numbers(&normalize_multiplication(text))?;
    if let Some(range) = find_range(&formula) {
        return Err(build_range_error(range));
    } else if is_slash_separated_list(&formula) {
        let message = format!("`{text}` could be a division or a list of separate rolls");
        return Err(EvalError::evaluation(message, "put each roll in a separate cell, or add them with `+`"));
    }
    Ok(formula)
}

fn build_range_error(range: &str) -> EvalError {
    let message = format!("`{range}` is a range, which does not identify a single roll");
    EvalError::evaluation(message, "write the dice, as in `1d6` for 1-6 or `2d4` for 2-8")
}

fn is_digit(character: char) -> bool {
    character.is_ascii_digit()
}

fn starts_with_dice(text: &str) -> bool {
    let sides = text.trim_start_matches(is_digit).strip_prefix(['d', 'D']);
    sides.is_some_and(|sides| sides.starts_with(|first: char| is_digit(first) || "%F{(".contains(first)))
}

fn normalize_multiplication(text: &str) -> String {
    let is_operator = |index: usize| {
        let (before, after) = (text[..index].trim_end(), text[index + 1..].trim_start());
        before.ends_with(|last: char| is_digit(last) || ")}%!".contains(last))
            && (after.starts_with(|first: char| is_digit(first) || first == '(') || starts_with_dice(after))
    };
    let normalize = |(index, character)| match character {
        'x' | 'X' if is_operator(index) => '*',
        other => other,
    };
    text.char_indices().map(normalize).collect()
}

/// The numbers in `text`, with the separators inside them, other than the sides and modifiers of dice.
fn find_numbers(text: &str) -> Vec<Range<usize>> {
    let (mut numbers, mut end) = (Vec::new(), 0);
    // For each open bracket, whether a comma inside it separates arguments or faces.
    let mut is_list = Vec::new();
    for (index, character) in text.char_indices() {
        let before = &text[..index];
        match character {
            '(' => is_list.push(before.trim_end().ends_with(char::is_alphabetic)),
            '[' | '{' => is_list.push(true),
            ')' | ']' | '}' => _ = is_list.pop(),
            '0'..='9'
                if index >= end
                    && !before.ends_with(|last: char| last.is_alphanumeric() || "<>=≤≥".contains(last)) =>
            {
                let is_separator = |character: char| match character {
                    ',' => is_list.last() != Some(&true),
                    other => other == '.' || GROUP_SEPARATORS.contains(&other),
                };
                let mut rest = text[index..].trim_start_matches(is_digit);
                while let Some(group) =
                    rest.strip_prefix(is_separator).filter(|group| group.starts_with(is_digit))
                {
                    rest = group.trim_start_matches(is_digit);
                }
                end = text.len() - rest.len();
                numbers.push(index..end);
            }
            _ => {}
        }
    }
    numbers
}

/// Parses each number by the rules for cells, which reject `1.000` and `1,5`.
fn normalize_numbers(text: &str) -> EvalResult<String> {
    let (mut normalized, mut end) = (String::new(), 0);
    for range in find_numbers(text).into_iter().filter(|range| !text[range.clone()].chars().all(is_digit)) {
        parse_number(&text[range.clone()])?;
        normalized.extend([&text[end..range.start], &text[range.clone()].replace(GROUP_SEPARATORS, "")]);
        end = range.end;
    }
    Ok(normalized + &text[end..])
}

/// Two numbers around a dash, the lower one first, as in `1-6 * 100`.
fn find_range(text: &str) -> Option<&str> {
    find_numbers(text).array_windows().find_map(|[low, high]| {
        let (separator, range) = (text[low.end..high.start].trim(), &text[low.start..high.end]);
        let is_range = separator.chars().all(is_dash)
            && !starts_with_dice(&text[high.start..])
            && Band::try_parse(range).is_some_and(|band| band.low < band.high);
        is_range.then_some(range)
    })
}

/// Books list the damage of several attacks as `1d4/1d4/1d8`. `1d6/2` is a division.
fn is_slash_separated_list(text: &str) -> bool {
    let text = text.replace("//", "÷");
    let divisors: Vec<_> = text.split('/').skip(1).map(|part| part.trim_matches([' ', '(', ')'])).collect();
    divisors.len() > 1 || divisors.iter().any(|divisor| starts_with_dice(divisor) || *divisor == "1")
}
