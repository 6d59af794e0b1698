//! Renders numeric distributions side by side. Wide ones are grouped into bins, preserving total weight.

use crate::render::axis::find_round_step;
use std::collections::BTreeMap;

use dashu_base::SquareRoot;
use dashu_int::UBig;

use super::EvaluatedFormula;
use crate::render::text::align_columns;
use tablewright_engine::expr::{EvalResult, Number, NumberFormat};

const MAX_ROWS: usize = 40;
pub(super) const BAR_WIDTH: usize = 40;
/// A tail with a probability of at most 1 in this many is merged into the first or last bin.
const TAIL_DIVISOR: u16 = 2000;

/// Outcomes and their weights, in ascending order of outcome.
type Weights = Vec<(Number, UBig)>;

struct Bin<'a> {
    min: &'a Number,
    max: &'a Number,
    /// One weight per roll.
    weights: Vec<UBig>,
}

pub(super) fn format_chance(weight: &UBig, total: &UBig) -> String {
    NumberFormat::PERCENT.format_ratio(&weight.clone().into(), total).into()
}

pub(super) fn draw_bar(weight: &UBig, max_weight: &UBig, width: usize) -> String {
    let eighths = usize::try_from(weight * (8 * width) / max_weight).unwrap_or(0);
    "█".repeat(eighths / 8) + ["", "▏", "▎", "▍", "▌", "▋", "▊", "▉"][eighths % 8]
}

/// Returns the first of `outcomes` at which the cumulative weight exceeds `total / TAIL_DIVISOR`.
fn find_tail_end<'a>(mut outcomes: impl Iterator<Item = &'a (Number, UBig)>, total: &UBig) -> f64 {
    let (mut cumulative_weight, tail_weight) = (UBig::ZERO, total / TAIL_DIVISOR);
    let tail_end = outcomes.find(|(_, weight)| {
        cumulative_weight += weight;
        cumulative_weight > tail_weight
    });
    tail_end.map_or(0.0, |(number, _)| number.to_f64())
}

fn group_into_bins<'a, K: Ord>(rolls: &'a [Weights], get_key: impl Fn(&'a Number) -> K) -> Vec<Bin<'a>> {
    let mut bins = BTreeMap::new();
    for (index, outcomes) in rolls.iter().enumerate() {
        for (number, weight) in outcomes {
            let bin = bins.entry(get_key(number)).or_insert_with(|| Bin {
                min: number,
                max: number,
                weights: vec![UBig::ZERO; rolls.len()],
            });
            (bin.min, bin.max) = (bin.min.min(number), bin.max.max(number));
            bin.weights[index] += weight;
        }
    }
    bins.into_values().collect()
}

fn build_bins<'a>(rolls: &'a [Weights], results: &[&EvaluatedFormula]) -> Vec<Bin<'a>> {
    if rolls.iter().all(|outcomes| outcomes.len() <= MAX_ROWS) {
        return group_into_bins(rolls, |number| number);
    }
    let bounds = rolls.iter().zip(results).map(|(outcomes, result)| {
        (
            find_tail_end(outcomes.iter(), result.roll.total_weight()),
            find_tail_end(outcomes.iter().rev(), result.roll.total_weight()),
        )
    });
    let (low, high) =
        bounds.fold((f64::MAX, f64::MIN), |(low, high), (start, end)| (low.min(start), high.max(end)));
    let width = find_round_step(|width| (high - low) / width < (MAX_ROWS - 3) as f64);
    let get_bin_index = |value: f64| (value / width).floor() as i64;
    group_into_bins(rolls, |number| {
        get_bin_index(number.to_f64())
            .clamp(get_bin_index(low).saturating_sub(1), get_bin_index(high).saturating_add(1))
    })
}

fn build_summary(result: &EvaluatedFormula, outcomes: &Weights) -> EvalResult<Vec<String>> {
    let (roll, format) = (
        &result.roll,
        if result.roll.number_format().is_percent() { NumberFormat::PERCENT } else { NumberFormat::PLAIN },
    );
    // The square root is computed to more decimals than are printed, so that it rounds correctly.
    let (variance, scale) = (roll.variance(&result.budget)?, UBig::from(1_000_000u32));
    let standard_deviation =
        format.format_ratio(&(variance * scale.sqr()).floor().into_parts().1.sqrt().into(), &scale);
    let range = format!(
        "{} to {}",
        format.format_number(&outcomes[0].0),
        format.format_number(&outcomes[outcomes.len() - 1].0)
    );
    let (mean, median) =
        (format.format_number(&roll.mean(&result.budget)?.into()), format.format_number(&roll.median()?));
    Ok(vec![
        result.formula.text.to_string(),
        format!("mean {mean}"),
        format!("median {median}"),
        format!("spread (SD) {standard_deviation}"),
        format!("range {range}"),
    ])
}

pub(super) fn render_histograms(results: &[&EvaluatedFormula]) -> EvalResult<String> {
    let rolls =
        results.iter().map(|result| result.roll.to_sorted_numbers()).collect::<EvalResult<Vec<_>>>()?;
    let summaries = results.iter().zip(&rolls).map(|(result, outcomes)| {
        build_summary(result, outcomes).map_err(|error| error.at(result.formula.span()))
    });
    let summaries = summaries.collect::<EvalResult<Vec<_>>>()?;

    let (bins, format) = (build_bins(&rolls, results), results[0].roll.number_format());
    let format_label = |bin: &Bin| match (format.format_number(bin.min), format.format_number(bin.max)) {
        (min, _) if bin.min == bin.max => vec![min.into()],
        (min, max) if min.starts_with('-') => vec![format!("{min} to {max}")],
        (min, max) => vec![format!("{min}–{max}")],
    };
    let (mut names, mut lines): (_, Vec<Vec<String>>) = (
        vec![String::new()],
        [vec![String::new()]].into_iter().chain(bins.iter().map(format_label)).collect(),
    );
    // All rolls share one scale, so that their bars are comparable.
    let max_chance = results.iter().enumerate().flat_map(|(index, result)| {
        bins.iter().map(move |bin| (&bin.weights[index] << 32) / result.roll.total_weight())
    });
    let (max_chance, width) =
        (max_chance.max().unwrap_or(UBig::ONE), (BAR_WIDTH / results.len().pow(2)).max(6));
    for (index, result) in results.iter().enumerate() {
        let (total, mut cumulative_weight) = (result.roll.total_weight(), UBig::ZERO);
        names.extend([
            result.formula.text.chars().take(16).collect(),
            String::new(),
            String::new(),
            String::new(),
        ]);
        lines[0].extend(["chance", "at least", "at most", ""].map(String::from));
        for (line, bin) in lines[1..].iter_mut().zip(&bins) {
            let (weight, at_least) = (&bin.weights[index], total - &cumulative_weight);
            cumulative_weight += weight;
            line.extend([
                format_chance(weight, total),
                format_chance(&at_least, total),
                format_chance(&cumulative_weight, total),
                draw_bar(&((weight << 32) / total), &max_chance, width),
            ]);
        }
    }
    if results.len() > 1 {
        lines.insert(0, names);
    }
    Ok(format!(
        "{}\n{}",
        align_columns(&summaries, |_| true),
        align_columns(&lines, |column| column > 0 && column % 4 == 0)
    ))
}
