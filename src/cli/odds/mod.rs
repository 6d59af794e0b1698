//! The `odds` command.

mod describe;
mod histogram;

use dashu_int::UBig;
use dashu_ratio::RBig;
use serde_json::json;

use super::terminal::{report_diagnostics, with_progress};
use super::{BookRoot, CliError, CliResult, print_output};
use crate::files::Sources;
use crate::model::Scope;
use tablewright_engine::dice::{Budget, count_words, to_fraction};
use tablewright_engine::expr::{
    EXPLOSION_LIMIT, EvalResult, Evaluator, Formula, Program, Roll, SymbolTable, Value,
};
use tablewright_engine::source::{Code, Diagnostics, SpannedString};

/// Show the exact odds of a roll, or of several side by side
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  tablewright odds 4d6dl1
  tablewright odds 2d20kh1 'd20 + 3'
  tablewright odds '2d6 + 1 >= 10'
  tablewright odds 'let p = 6d6 in count(p >= 5) - count(p == 1)'
  tablewright odds 'house.save(12)' --json")]
pub(super) struct Arguments {
    /// A roll or any other formula; call a rule of the book as `system.rule(…)`
    #[arg(value_name = "EXPR", allow_hyphen_values = true)]
    first: String,
    /// Additional expressions to compare with the first
    #[arg(value_name = "MORE", allow_negative_numbers = true)]
    others: Vec<String>,
    /// Print one JSON object per expression, with the probability of each outcome as a fraction
    #[arg(long)]
    json: bool,
}

struct EvaluatedFormula<'a> {
    formula: &'a Formula,
    roll: Roll,
    is_capped: bool,
    budget: Budget,
}

fn get_capped_note() -> String {
    format!("A die explodes at most {EXPLOSION_LIMIT} times in these figures.")
}

pub(super) fn run(root: &BookRoot, arguments: &Arguments) -> CliResult {
    if arguments
        .first
        .strip_prefix("--")
        .is_some_and(|rest| rest.len() > 2 && rest.bytes().all(|byte| byte.is_ascii_alphabetic()))
    {
        return Err(CliError::Usage(format!(
            "`odds` has no option `{}`; see `tablewright odds --help`",
            arguments.first
        )));
    }
    let (mut sources, program, mut diagnostics) =
        (Sources::empty(), Program::new(SymbolTable::default()), Vec::new());
    let formulas = parse_formulas(arguments, &program.names, &mut sources, &mut diagnostics);
    // Only a name can refer to the book, so a formula without unknown names skips loading it.
    if !diagnostics.iter().any(|diagnostic| diagnostic.code == Code::UnknownName) {
        let output = formulas
            .and_then(|formulas| evaluate_formulas(&formulas, &program, arguments.json, &mut diagnostics));
        report_diagnostics(&diagnostics, &sources)?;
        return print_output(output.ok_or(CliError::Reported)?);
    }

    let ((mut project, book), mut diagnostics) = (root.load_data()?, Vec::new());
    let formulas = parse_formulas(arguments, &book.program.names, &mut project.sources, &mut diagnostics);
    let requested: Vec<_> = formulas
        .iter()
        .flatten()
        .flat_map(|formula| &formula.dependencies)
        .map(|dependency| dependency.0)
        .collect();
    let evaluated = with_progress("Evaluating rules", || project.evaluate(book, Some(&requested)));
    let output = formulas.and_then(|formulas| {
        evaluate_formulas(&formulas, &evaluated.book.program, arguments.json, &mut diagnostics)
    });
    let failed_without_diagnostic = output.is_none() && diagnostics.is_empty();
    report_diagnostics(
        &project.filter_relevant_diagnostics(&evaluated, diagnostics, failed_without_diagnostic),
        &project.sources,
    )?;
    print_output(output.ok_or(CliError::Reported)?)
}

fn parse_formulas(
    arguments: &Arguments,
    names: &SymbolTable,
    sources: &mut Sources,
    diagnostics: &mut Diagnostics,
) -> Option<Vec<Formula>> {
    let parse_argument = |text: &String| {
        Scope::new(names, None).parse_formula(
            &SpannedString::new(text, sources.add_virtual_file("<expression>", text)),
            diagnostics,
        )
    };
    let formulas: Vec<_> =
        std::iter::once(&arguments.first).chain(&arguments.others).map(parse_argument).collect();
    formulas.into_iter().collect()
}

fn evaluate_formulas(
    formulas: &[Formula],
    program: &Program,
    as_json: bool,
    diagnostics: &mut Diagnostics,
) -> Option<String> {
    let evaluate_all = || -> EvalResult<String> {
        let mut results = Vec::new();
        for formula in formulas {
            let mut evaluator = Evaluator::new(program);
            let roll = evaluator.evaluate_roll(formula, &[])?;
            results.push(EvaluatedFormula {
                formula,
                roll,
                is_capped: evaluator.is_capped,
                budget: evaluator.budget,
            });
        }
        if !as_json {
            return describe::describe_results(&results);
        }
        results
            .iter()
            .map(|result| format_json_line(result).map_err(|error| error.at(result.formula.span())))
            .collect()
    };
    with_progress("Computing odds", evaluate_all)
        .map_err(|error| error.report(formulas[0].span(), diagnostics))
        .ok()
}

fn format_fraction(fraction: &RBig) -> String {
    format!("{}/{}", fraction.numerator(), fraction.denominator())
}

/// Sums the weights of non-numeric outcomes by their displayed text.
fn collect_named_outcomes(roll: &Roll) -> Vec<(String, UBig)> {
    let mut weights = tablewright_engine::source::OrderedMap::<String, UBig>::default();
    for (value, weight) in roll.outcomes() {
        *weights.entry(value.to_text().into()).or_default() += weight;
    }
    weights.into_iter().collect()
}

fn format_json_line(
    EvaluatedFormula { roll, budget, is_capped, .. }: &EvaluatedFormula,
) -> EvalResult<String> {
    let (roll, mean_length) = match roll {
        Roll::Constant(Value::ProcessRun(run, _)) => {
            (&run.evaluate_field("ending", None, budget)?, Some(format_fraction(&run.mean_length)))
        }
        other => (other, None),
    };
    budget.charge_reductions(roll.outcome_count(), count_words(roll.total_weight()))?;
    let (outcomes, mean) = match roll.to_sorted_numbers() {
        Ok(numbers) => (
            numbers.into_iter().map(|(number, weight)| (number.to_string(), weight)).collect(),
            Some(format_fraction(&roll.mean(budget)?)),
        ),
        Err(_) => (collect_named_outcomes(roll), None),
    };
    let chances: serde_json::Map<_, _> = outcomes
        .into_iter()
        .map(|(name, weight)| (name, format_fraction(&to_fraction(weight, roll.total_weight())).into()))
        .collect();
    let mut line = json!({"outcomes": null, "mean": mean});
    line["outcomes"] = chances.into();
    if let Some(mean_length) = mean_length {
        line["mean_length"] = mean_length.into();
    }
    if *is_capped {
        line["note"] = get_capped_note().into();
    }
    Ok(format!("{line}\n"))
}
