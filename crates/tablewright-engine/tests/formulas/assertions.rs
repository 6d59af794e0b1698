//! Assertions on the value or the diagnostic of a formula.

use std::collections::BTreeMap;

use dashu_ratio::RBig;
use tablewright_engine::source::Code;

use crate::support::{evaluate_distribution, try_evaluate};

/// Asserts that each formula evaluates to exactly the fraction that is paired with it.
#[track_caller]
pub(crate) fn assert_values(cases: &[(&str, &str)]) {
    for (formula, expected) in cases {
        let expected = BTreeMap::from([(expected.parse().unwrap(), RBig::ONE)]);
        assert_eq!(evaluate_distribution(formula), expected, "{formula}");
    }
}

/// Asserts that each of `formulas` is an error with `expected_text` in its message or help. Returns their codes.
#[track_caller]
pub(crate) fn assert_rejected(formulas: &[&str], expected_text: &str) -> Vec<Code> {
    let mut codes = Vec::new();
    for formula in formulas {
        let Err(diagnostic) = try_evaluate(formula) else { panic!("`{formula}` was accepted") };
        let text = format!("{}\n{}", diagnostic.message, diagnostic.help.as_deref().unwrap_or_default());
        assert!(diagnostic.is_error(), "{formula}: {diagnostic:?}");
        assert!(text.contains(expected_text), "{formula}: {expected_text:?} is not in:\n{text}");
        codes.push(diagnostic.code);
    }
    codes
}
