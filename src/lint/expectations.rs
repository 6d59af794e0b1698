//! Evaluates the formulas under a system's `expect`.

use tablewright_engine::expr::{EvalResult, Evaluator, Formula, Program, Value};
use tablewright_engine::source::{Code, Diagnostic, Diagnostics};

pub(super) fn check_expectation(formula: &Formula, program: &Program, diagnostics: &mut Diagnostics) {
    match evaluate_expectation(formula, program) {
        Ok(failure) => diagnostics.extend(failure),
        Err(error) => error.report(formula.span(), diagnostics),
    }
}

/// Formats `value`, and appends the exact fraction if the formatted number is rounded.
fn describe_value(value: &Value) -> String {
    match value {
        Value::Number(number, _) if value.is_rounded() && number.count_words().iter().sum::<usize>() <= 2 => {
            format!("{} (exactly {number})", value.to_text())
        }
        _ => value.to_text().into(),
    }
}

fn evaluate_expectation(formula: &Formula, program: &Program) -> EvalResult<Option<Diagnostic>> {
    if Evaluator::new(program).evaluate_value(formula, &[])?.to_bool()? {
        return Ok(None);
    }
    let mut help = "correct the expected value, or the rule that computes it";
    let message = match formula.split_comparison() {
        None => format!("expectation `{}` is false", formula.text),
        Some(operands) => {
            let [left, right] =
                operands.each_ref().map(|operand| Evaluator::new(program).evaluate_value(operand, &[]));
            let (left, right) = (left?, right?);
            if left.to_text() == right.to_text() && left.is_rounded() != right.is_rounded() {
                help = "`==` is exact; write `~=` to compare with a rounded value";
            }
            format!(
                "expectation `{}` is false: the left side is {}, and the right is {}",
                formula.text,
                describe_value(&left),
                describe_value(&right)
            )
        }
    };
    Ok(Some(Diagnostic::new(Code::FailedExpectation, formula.span(), message).with_help(help)))
}
