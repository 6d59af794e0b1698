//! Checks that a class's scores are numbers, are in range, and never worsen as the level increases.

use crate::evaluate::EvaluatedTable;
use crate::load::BetterDirection;
use crate::model::System;
use tablewright_engine::expr::Number;
use tablewright_engine::source::{Code, Diagnostic, Diagnostics};

pub(super) fn check_scores(class: &EvaluatedTable, system: &System, diagnostics: &mut Diagnostics) {
    for column in class.def.scores.clone() {
        let (name, mut previous) = (&class.columns[column].name, None::<(Number, usize)>);
        for row in (0..class.table.row_count()).filter(|&row| !class.table.get_row(row)[column].is_none()) {
            let span = class.def.get_cell_span(row, column);
            let Ok((score, _)) =
                class.table.get_row(row)[column].to_number().map_err(|error| error.report(span, diagnostics))
            else {
                continue;
            };
            let format_score = |row: usize| class.table.get_row(row)[column].to_text();
            if let Some((range, range_span)) =
                system.range.filter(|(range, _)| !range.contains_number(&score))
            {
                let diagnostic = Diagnostic::new(
                    Code::ScoreRange,
                    span,
                    format!("score `{name}` is {}, outside `scores.range` {range}", format_score(row)),
                );
                diagnostics.push(
                    diagnostic
                        .with_related(range_span, "the range is set here")
                        .with_help("correct the score, or widen the range"),
                );
                continue;
            }
            let is_worse = |(previous_score, _): &(Number, usize)| match system.better {
                Some(BetterDirection::Lower) => score > *previous_score,
                Some(BetterDirection::Higher) => score < *previous_score,
                None => false,
            };
            if let Some((_, previous_row)) = previous.filter(is_worse) {
                let level = class.get_row_label(row);
                let message = format!(
                    "score `{name}` worsens from {} to {} at level {level}",
                    format_score(previous_row),
                    format_score(row)
                );
                let diagnostic = Diagnostic::new(Code::SaveOrder, span, message)
                    .with_related(class.def.get_cell_span(previous_row, column), "the previous score");
                diagnostics.push(diagnostic.with_help(
                    "correct the score; if it is intentional, add `lints: {save-order: allow}` to this file",
                ));
            }
            previous = Some((score, row));
        }
    }
}
