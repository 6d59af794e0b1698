//! Evaluates the user-defined `checks` on each row of a table.

use crate::evaluate::EvaluatedTable;
use crate::model::{CheckDef, InterpolatedString};
use tablewright_engine::expr::{EvalResult, Evaluator, Program, Value};
use tablewright_engine::source::{Diagnostic, Diagnostics};

pub(super) fn run_checks(table: &EvaluatedTable, program: &Program, diagnostics: &mut Diagnostics) {
    for check in &table.def.checks {
        let mut evaluator = Evaluator::new(program);
        for row in 0..table.table.row_count() {
            match evaluate_check(table, row, check, &mut evaluator) {
                Ok(failure) => diagnostics.extend(failure),
                Err(error) => {
                    error
                        .with_context(|| format!("in row {}", table.get_row_label(row)))
                        .report(check.require.span(), diagnostics);
                    break;
                }
            }
        }
    }
}

fn evaluate_check<'p>(
    table: &EvaluatedTable,
    row: usize,
    check: &'p CheckDef,
    evaluator: &mut Evaluator<'p>,
) -> EvalResult<Option<Diagnostic>> {
    let inputs = table.build_row_inputs(row);
    if evaluator.evaluate_value(&check.require, &inputs)?.to_bool()? {
        return Ok(None);
    }
    let mut interpolate = |template: &'p Option<InterpolatedString>| {
        template.as_ref().map(|template| template.evaluate(evaluator, &inputs, Value::to_text)).transpose()
    };
    let message = interpolate(&check.message)?.map_or_else(
        || format!("row `{}` fails the check `{}`", table.get_row_label(row), check.require.text),
        String::from,
    );
    let help = interpolate(&check.help)?
        .map_or_else(|| format!("change the row so that `{}` is true", check.require.text), String::from);
    let diagnostic = match table.def.axes.is_empty() {
        true => Diagnostic::new(check.code, table.def.get_cell_span(row, check.column), message)
            .with_related(check.require.span(), "required here"),
        false => Diagnostic::new(check.code, check.require.span(), message),
    };
    Ok(Some(diagnostic.with_help(help)))
}
