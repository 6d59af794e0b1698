//! Commas in a bracketed YAML list that may belong to a number, as in `[2, 2,500]`.

use tablewright_engine::source::{Code, Diagnostic, SpannedString};

/// Two list items that have only a comma between them, with a digit on each side of it.
pub(crate) struct DigitComma<'a> {
    left: &'a SpannedString,
    right: &'a SpannedString,
    /// Whether another comma in the list is followed by a space, so that the missing space here is
    /// significant.
    pub is_in_spaced_list: bool,
}

/// Finds each [`DigitComma`] in a list. `items` yields `None` for an item that is not a scalar.
pub(crate) fn find_digit_commas<'a>(
    items: impl Iterator<Item = Option<&'a SpannedString>> + Clone,
) -> impl Iterator<Item = DigitComma<'a>> {
    let pairs = items.clone().zip(items.skip(1)).filter_map(|(left, right)| left.zip(right));
    // The span of a quoted scalar excludes its quotes, so it never touches the comma.
    let is_adjacent = |left: &SpannedString, right: &SpannedString| left.span.end + 1 == right.span.start;
    let is_digit = |character: char| character.is_ascii_digit();
    let is_in_spaced_list = pairs.clone().any(|(left, right)| left.span.end + 1 < right.span.start);
    pairs
        .filter(move |(left, right)| {
            is_adjacent(left, right) && left.ends_with(is_digit) && right.starts_with(is_digit)
        })
        .map(move |(left, right)| DigitComma { left, right, is_in_spaced_list })
}

impl DigitComma<'_> {
    /// Whether the comma has one to three digits before it and exactly three after it.
    pub(crate) fn may_separate_thousands(&self) -> bool {
        self.left.bytes().rev().take_while(u8::is_ascii_digit).count() <= 3
            && self.right.bytes().take_while(u8::is_ascii_digit).count() == 3
    }

    /// Whether the comma is probably a thousands separator, regardless of the expected list length.
    pub(crate) fn is_likely_thousands_separator(&self) -> bool {
        self.may_separate_thousands() && (self.is_in_spaced_list || self.right.starts_with("000"))
    }

    pub(crate) fn to_diagnostic(&self) -> Diagnostic {
        let Self { left, right, .. } = self;
        let message = format!("`{left},{right}` could be one value, but YAML splits it at the comma");
        Diagnostic::new(Code::AmbiguousComma, left.span.to(right.span), message)
            .with_help(format!("write `\"{left},{right}\"` for one value, or `{left}, {right}` for two"))
    }
}
