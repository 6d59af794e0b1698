//! Formats each result as text: a histogram, a list of outcomes or a single value.

use dashu_int::UBig;
use dashu_ratio::RBig;

use super::histogram::{self, BAR_WIDTH, draw_bar};
use super::{EvaluatedFormula, collect_named_outcomes, format_fraction, get_capped_note};
use crate::render::text::{align_columns, to_single_line};
use tablewright_engine::dice::{Budget, count_words, to_fraction};
use tablewright_engine::expr::{
    Band, EvalResult, Number, NumberFormat, NumberStyle, ProcessRun, Roll, Value,
};

/// A fraction of more machine words than this is too long to read, and is printed only by `--json`.
const MAX_FRACTION_WORDS: usize = 4;
const MAX_DISPLAYED_ROUNDS: i64 = 30;

pub(super) fn describe_results(results: &[EvaluatedFormula]) -> EvalResult<String> {
    let is_numeric_distribution = |result: &EvaluatedFormula| {
        result.roll.outcome_count() > 1
            && result.roll.number_format().style != NumberStyle::Boolean
            && result.roll.outcomes().all(|(value, _)| value.to_number().is_ok())
    };
    let (distributions, others): (Vec<_>, Vec<_>) =
        results.iter().partition(|result| is_numeric_distribution(result));
    let mut sections = Vec::new();
    if !distributions.is_empty() {
        sections.push(histogram::render_histograms(&distributions)?);
    }
    let mut lines = Vec::new();
    for result in others {
        let name = (results.len() > 1).then(|| result.formula.text.to_string());
        match describe_roll(&result.roll, &result.budget).map_err(|error| error.at(result.formula.span()))? {
            text if text.contains('\n') => {
                sections.push(name.map_or(String::new(), |name| to_single_line(&name) + "\n") + &text)
            }
            line => lines.push(name.into_iter().chain([line]).collect()),
        }
    }
    sections.extend((!lines.is_empty()).then(|| align_columns(&lines, |_| true)));
    sections.extend(results.iter().any(|result| result.is_capped).then(|| get_capped_note() + "\n"));
    Ok(sections.join("\n"))
}

fn format_exact_number(exact: RBig, format: NumberFormat) -> String {
    let number = Number::from(exact.clone());
    let value = Value::Number(number.clone(), format);
    match number.count_words().iter().sum::<usize>() <= MAX_FRACTION_WORDS
        && (format.is_percent() || value.is_rounded())
    {
        true => format!("{} ({})", value.to_text(), format_fraction(&exact)),
        false => value.to_text().into(),
    }
}

fn describe_roll(roll: &Roll, budget: &Budget) -> EvalResult<String> {
    Ok(match roll {
        Roll::Constant(Value::ProcessRun(run, _)) => describe_process(run, budget)?,
        _ if roll.number_format().style == NumberStyle::Boolean => {
            budget.charge_reductions(1, count_words(roll.total_weight()))?;
            format_exact_number(
                to_fraction(roll.sum_true_weights()?, roll.total_weight()),
                NumberFormat::PERCENT,
            )
        }
        Roll::Constant(Value::Number(number, format)) => format_exact_number(number.to_rational(), *format),
        Roll::Constant(value) if value.to_text().is_empty() => "none".into(),
        Roll::Constant(value) => to_single_line(&value.to_text()),
        _ => describe_named_outcomes(roll),
    })
}

fn describe_named_outcomes(roll: &Roll) -> String {
    let outcomes = collect_named_outcomes(roll);
    let max_weight = outcomes.iter().map(|(_, weight)| weight).max().cloned().unwrap_or(UBig::ONE);
    let format_line = |(name, weight): (String, UBig)| {
        vec![
            name,
            histogram::format_chance(&weight, roll.total_weight()),
            draw_bar(&weight, &max_weight, BAR_WIDTH),
        ]
    };
    align_columns(&outcomes.into_iter().map(format_line).collect::<Vec<_>>(), |column| column != 1)
}

fn describe_process(run: &ProcessRun, budget: &Budget) -> EvalResult<String> {
    let (mut chances, mut remaining_chance) = (Vec::new(), RBig::ONE);
    for round in 0..=MAX_DISPLAYED_ROUNDS {
        let chance = run.compute_length_chance(Band { low: round, high: round })?;
        remaining_chance -= &chance;
        chances.extend((round > 0 || !chance.is_zero()).then(|| (round.to_string(), chance)));
        if remaining_chance.to_f64_fast() < 0.001 || round == MAX_DISPLAYED_ROUNDS {
            chances.extend(
                (!remaining_chance.is_zero()).then(|| (format!("{}+", round + 1), remaining_chance.clone())),
            );
            break;
        }
    }
    let max_chance = chances.iter().map(|(_, chance)| chance).max().cloned().unwrap_or(RBig::ONE);
    let format_line = |(rounds, chance): (String, RBig)| {
        let (numerator, denominator) = (&chance / &max_chance).into_parts();
        vec![
            rounds,
            NumberFormat::PERCENT.format_number(&chance.into()).into(),
            draw_bar(&numerator.into_parts().1, &denominator, BAR_WIDTH),
        ]
    };
    let lines: Vec<_> = [vec!["rounds".into(), "chance".into()]]
        .into_iter()
        .chain(chances.into_iter().map(format_line))
        .collect();
    let (endings, mean_length) = (
        describe_named_outcomes(&run.evaluate_field("ending", None, budget)?),
        format_exact_number(run.mean_length.clone(), NumberFormat::PLAIN),
    );
    Ok(format!("{endings}\nmean length  {mean_length}\n\n{}", align_columns(&lines, |column| column == 2)))
}
