//! The exact values behind printed text.

use std::sync::Arc;

use compact_str::{CompactString, ToCompactString};
use serde::Serialize;
use tablewright_engine::expr::{Band, Number, NumberFormat, NumberStyle, Value};

use super::Inline;

/// The result of a formula.
#[derive(Clone)]
pub(crate) struct ComputedValue {
    pub text: CompactString,
    /// Empty for a value under `for`, which has no formula to show.
    pub formula: Arc<str>,
    /// `None` unless the result is a number.
    pub number: Option<(Number, NumberFormat)>,
}

/// A number that is drawn as the face of a die.
pub(crate) struct DieFace<'a> {
    /// From 1 to 6.
    pub pip_count: usize,
    /// What is printed after the face, such as a footnote mark.
    pub suffix: &'a str,
}

impl ComputedValue {
    /// Keeps only what is printed of `value`, so a row's hidden cells do not enter the view.
    pub(crate) fn build_inline(value: &Value, formula: Arc<str>) -> Inline {
        let text = if *value == Value::None { "–".into() } else { value.to_text() };
        let number =
            if let Value::Number(number, format) = value { Some((number.clone(), *format)) } else { None };
        Inline::Computed(Box::new(Self { text, formula, number }))
    }

    /// As an integer or a fraction in lowest terms.
    pub(crate) fn to_exact_text(&self) -> Option<CompactString> {
        self.number.as_ref().map(|(number, _)| number.to_compact_string())
    }

    pub(crate) fn to_value(&self) -> Value {
        self.number
            .clone()
            .map_or_else(|| Value::Text(self.text.clone()), |(number, format)| Value::Number(number, format))
    }

    pub(crate) fn as_die_face(&self) -> Option<DieFace<'_>> {
        let (number, format) = self.number.as_ref()?;
        let pip_count =
            number.as_small().filter(|face| format.style == NumberStyle::Pips && (1..=6).contains(face))?;
        Some(DieFace { pip_count: pip_count as usize, suffix: self.text.trim_start_matches('+').get(1..)? })
    }
}

/// What a cell means, whether it was typed or computed.
#[derive(Serialize)]
#[serde(tag = "kind", rename_all = "lowercase")]
pub(crate) enum CellValue {
    /// An empty cell, or a dash.
    Empty,
    Text,
    /// `exact` is an integer or a fraction, and `number` is its nearest float.
    Number {
        exact: CompactString,
        number: f64,
    },
    /// A percentage, or odds such as `2-in-6`.
    Chance {
        exact: CompactString,
        number: f64,
    },
    /// Both bounds are included. An open end is `None`.
    Range {
        low: Option<i64>,
        high: Option<i64>,
    },
}

impl From<&Value> for CellValue {
    fn from(value: &Value) -> Self {
        let (parsed, band) =
            (value.as_number(), if let Value::Text(text) = value { Band::try_parse(text) } else { None });
        let is_same_number = |band: Band| {
            parsed.as_ref().is_some_and(|(number, _)| band.low == band.high && *number == band.low.into())
        };
        match (band, &parsed) {
            (Some(band), _) if !is_same_number(band) => Self::Range {
                low: (band.low > i64::MIN).then_some(band.low),
                high: (band.high < i64::MAX).then_some(band.high),
            },
            (_, Some((number, format))) => {
                let (exact, number) = (number.to_compact_string(), number.to_f64());
                if format.is_percent() {
                    Self::Chance { exact, number }
                } else {
                    Self::Number { exact, number }
                }
            }
            _ if value.is_none() => Self::Empty,
            _ => Self::Text,
        }
    }
}
