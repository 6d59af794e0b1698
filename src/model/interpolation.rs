//! Strings with `{formula}` placeholders: titles, messages and the ids of generated tables.

use compact_str::CompactString;

use super::Scope;
use tablewright_engine::expr::{EvalResult, Evaluator, Formula, Value};
use tablewright_engine::source::{Diagnostics, SpannedString};

#[derive(Default)]
pub struct InterpolatedString(Vec<Segment>);

/// Literal text, and the placeholder that follows it, if any.
struct Segment {
    literal: CompactString,
    formula: Option<Formula>,
}

impl InterpolatedString {
    pub fn from_literal(text: &str) -> Self {
        Self(vec![Segment { literal: text.into(), formula: None }])
    }

    /// Parses the placeholders in `source`. An unclosed brace is literal text.
    pub fn new(source: &SpannedString, scope: &Scope, diagnostics: &mut Diagnostics) -> Option<Self> {
        let (mut segments, mut literal_start, mut brace_start, mut depth) = (Vec::new(), 0, 0, 0usize);
        for (index, brace) in source.match_indices(['{', '}']) {
            match (brace, depth) {
                ("{", 0) => (brace_start, depth) = (index, 1),
                ("{", _) => depth += 1,
                (_, 1) => {
                    let formula = scope.parse_formula(&source.slice(brace_start + 1..index), diagnostics)?;
                    segments.push(Segment {
                        literal: source[literal_start..brace_start].into(),
                        formula: Some(formula),
                    });
                    (literal_start, depth) = (index + 1, 0);
                }
                _ => depth = depth.saturating_sub(1),
            }
        }
        segments.push(Segment { literal: source[literal_start..].into(), formula: None });
        Some(Self(segments))
    }

    pub fn formulas(&self) -> impl Iterator<Item = &Formula> {
        self.0.iter().filter_map(|segment| segment.formula.as_ref())
    }

    /// Replaces each placeholder with its value, formatted by `format_value`.
    pub fn evaluate<'p>(
        &'p self,
        evaluator: &mut Evaluator<'p>,
        inputs: &[Value],
        format_value: fn(&Value) -> CompactString,
    ) -> EvalResult<CompactString> {
        let mut text = CompactString::default();
        for Segment { literal, formula } in &self.0 {
            text += literal;
            if let Some(formula) = formula {
                text += &format_value(&evaluator.evaluate_value(formula, inputs)?);
            }
        }
        Ok(text)
    }
}
