//! A position in a formula's text.

use std::ops::Range;

use crate::dice::Comparison;
use crate::expr::{EvalError, EvalResult};
use crate::source::{Code, Help, NESTING_LIMIT, Span, SpannedString};

pub(crate) struct Cursor<'a> {
    pub source: &'a SpannedString,
    pub offset: usize,
    depth: usize,
}

/// A token precedes any token that is a prefix of it.
const COMPARISONS: [(&str, Comparison); 9] = [
    ("<=", Comparison::AtMost),
    (">=", Comparison::AtLeast),
    ("==", Comparison::Equal),
    ("!=", Comparison::Unequal),
    ("≤", Comparison::AtMost),
    ("≥", Comparison::AtLeast),
    ("≠", Comparison::Unequal),
    ("<", Comparison::Less),
    (">", Comparison::Greater),
];

pub(crate) fn is_word_character(character: char) -> bool {
    character.is_alphanumeric() || character == '_'
}

impl<'a> Cursor<'a> {
    pub(crate) fn new(source: &'a SpannedString) -> Self {
        Self { source, offset: 0, depth: 0 }
    }

    pub(crate) fn remaining(&self) -> &'a str {
        &self.source.text[self.offset..]
    }

    /// Skips white space, and returns the offset of the next token.
    pub(crate) fn skip_space(&mut self) -> usize {
        self.take_while(char::is_whitespace);
        self.offset
    }

    pub(crate) fn peek_while(&self, predicate: impl Fn(char) -> bool) -> &'a str {
        let rest = self.remaining();
        &rest[..rest.find(|character| !predicate(character)).unwrap_or(rest.len())]
    }

    pub(crate) fn take_while(&mut self, predicate: impl Fn(char) -> bool) -> &'a str {
        let consumed = self.peek_while(predicate);
        self.offset += consumed.len();
        consumed
    }

    pub(crate) fn take_digits(&mut self) -> &'a str {
        self.take_while(|character| character.is_ascii_digit())
    }

    /// Consumes `text`, in any letter case, if it comes next with no space before it.
    pub(crate) fn eat_adjacent(&mut self, text: &str) -> bool {
        let found = self.remaining().get(..text.len()).is_some_and(|next| next.eq_ignore_ascii_case(text));
        self.offset += if found { text.len() } else { 0 };
        found
    }

    /// Consumes a symbol or a whole word, if it comes next.
    pub(crate) fn eat(&mut self, text: &str) -> bool {
        let saved_offset = self.offset;
        self.skip_space();
        let continues_word =
            |rest: &str| text.starts_with(is_word_character) && rest.starts_with(is_word_character);
        let found = self.eat_adjacent(text) && !continues_word(self.remaining());
        if !found {
            self.offset = saved_offset;
        }
        found
    }

    pub(crate) fn parse_comparison(
        &mut self,
        consume: impl Fn(&mut Self, &str) -> bool,
    ) -> Option<Comparison> {
        COMPARISONS.iter().find(|(token, _)| consume(self, token)).map(|found| found.1)
    }

    pub(crate) fn span_from(&self, start: usize) -> Span {
        self.source.map_to_span(start..self.offset)
    }

    pub(crate) fn fail_at<T>(
        &self,
        range: Range<usize>,
        message: impl Into<String>,
        help: impl Into<Help>,
    ) -> EvalResult<T> {
        Err(EvalError::new(Code::FormulaSyntax, message, help).at(self.source.map_to_span(range)))
    }

    /// Runs `parse` one level deeper.
    pub(crate) fn parse_nested<T>(
        &mut self,
        parse: impl FnOnce(&mut Self) -> EvalResult<T>,
    ) -> EvalResult<T> {
        self.depth += 1;
        if self.depth > NESTING_LIMIT {
            let message = format!("formula nesting exceeds the limit of {NESTING_LIMIT} levels");
            return Err(EvalError::new(Code::Limit, message, "move some subexpressions into rules")
                .at(self.span_from(self.offset)));
        }
        let parsed = parse(self);
        self.depth -= 1;
        parsed
    }

    pub(crate) fn expect(&mut self, text: &str) -> EvalResult<()> {
        if self.eat(text) { Ok(()) } else { self.fail_unexpected(&format!("`{text}`")) }
    }

    pub(crate) fn fail_unexpected<T>(&mut self, expected: &str) -> EvalResult<T> {
        let start = self.skip_space();
        let Some(first) = self.remaining().chars().next() else {
            let last = self
                .source
                .trim_end()
                .char_indices()
                .last()
                .map_or(0..0, |(index, last)| index..index + last.len_utf8());
            return self.fail_at(
                last,
                format!("expected {expected}, found the end of the formula"),
                format!("add {expected}"),
            );
        };
        let word = self.peek_while(is_word_character);
        let found = if word.is_empty() { &self.remaining()[..first.len_utf8()] } else { word };
        let help = match found.trim_end_matches(|character: char| character.is_ascii_digit()) {
            "=" => "write `==` to compare".into(),
            "&" => "write `and`".into(),
            "|" => "write `or`".into(),
            "!" => "write `not` to negate; to explode a die, write `!` with no space: `d6!`".into(),
            "%" => "write `mod(a, b)` for a remainder; write a percentage with no space: `35%`".into(),
            "." if expected == "`}`" => "list each face as an integer, as in `d{1,1,2}`".into(),
            "." => "write a 0 before the point, as in `0.5`".into(),
            "," => "put a list in brackets, as in `[12, 15]`, and write a number without commas".into(),
            "{" => "write `max(d6, d8)` for the higher of two rolls, or `d{1,1,2}` for a custom die".into(),
            "^" => "write `pow(a, b)`".into(),
            "?" => "write `if … then … else …`".into(),
            "'" | "‘" => "text goes in double quotes".into(),
            "x" => "write `*` to multiply".into(),
            "in" if expected == "an operator" => {
                "write `list has item` to test whether a list contains an item".into()
            }
            "d" => "a roll has no spaces: `3d6`, or `(level)d6` for a computed number of dice".into(),
            "kh" | "kl" | "dh" | "dl" | "ro" | "rr" | "cs" => {
                "write the modifier with no space before it: `4d6kh3`".into()
            }
            _ => format!("put {expected} before it, or remove it"),
        };
        self.fail_at(start..start + found.len(), format!("expected {expected}, found `{found}`"), help)
    }
}
