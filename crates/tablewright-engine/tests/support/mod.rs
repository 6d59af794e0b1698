//! Evaluates formulas in process, without a book.

use std::collections::BTreeMap;

use dashu_ratio::RBig;
use tablewright_engine::expr::{Context, Evaluator, Formula, Program, SymbolTable};
use tablewright_engine::source::{Diagnostic, FileId, SpannedString};

/// The probability of each outcome of `expression`, or the diagnostic that rejects it.
pub(crate) fn try_evaluate(expression: &str) -> Result<BTreeMap<RBig, RBig>, Box<Diagnostic>> {
    let program = Program::new(SymbolTable::default());
    let source = SpannedString::new(expression, FileId::default().span(0..expression.len()));
    let context = Context { names: &program.names, system: None, inputs: &[] };
    let distribution = Formula::new(&source, context).and_then(|formula| {
        let roll = Evaluator::new(&program).evaluate_roll(&formula, &[])?;
        let outcomes = roll.to_sorted_numbers()?.into_iter();
        Ok(outcomes
            .map(|(outcome, weight)| (outcome.to_rational(), RBig::from(weight) / roll.total_weight()))
            .collect())
    });
    distribution.map_err(|error| {
        let mut diagnostics = Vec::new();
        error.report(source.span, &mut diagnostics);
        Box::new(diagnostics.pop().expect("an evaluation error has a diagnostic"))
    })
}

/// The probability of each outcome of `expression`, which must be valid.
#[track_caller]
pub(crate) fn evaluate_distribution(expression: &str) -> BTreeMap<RBig, RBig> {
    match try_evaluate(expression) {
        Ok(distribution) => distribution,
        Err(diagnostic) => panic!("`{expression}` was rejected: {diagnostic:?}"),
    }
}
