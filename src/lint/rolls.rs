//! Checks that every result of a random table's roll maps to exactly one row.

use crate::evaluate::{EvaluatedTable, RollMapping};
use tablewright_engine::source::{Code, Diagnostic, Diagnostics, Span};

pub(super) fn check_roll(table: &EvaluatedTable, diagnostics: &mut Diagnostics) {
    if let (Some(roll_mapping), Some(roll)) = (&table.roll_mapping, &table.def.roll) {
        let get_row_span =
            |row| if table.def.axes.is_empty() { table.def.get_cell_span(row, 0) } else { roll.span() };
        diagnostics.extend(check_coverage(roll_mapping, &roll.text, roll.span(), get_row_span));
    }
}

/// Reports gaps, overlaps and unreachable rows. `roll_text` is the source text of the roll, at `roll_span`.
pub(crate) fn check_coverage(
    roll_mapping: &RollMapping,
    roll_text: &str,
    roll_span: Span,
    get_row_span: impl Fn(usize) -> Span,
) -> Diagnostics {
    let (mut rows, unreachable_rows): (Vec<_>, Vec<_>) =
        (0..roll_mapping.result_ranges.len()).partition(|&row| !roll_mapping.result_ranges[row].is_empty());
    rows.sort_by_key(|&row| roll_mapping.result_ranges[row].start);
    let build_gap_diagnostic = |result_indexes, span| {
        let band = roll_mapping.get_band(result_indexes);
        let diagnostic =
            Diagnostic::new(Code::RollGap, span, format!("no row covers result {band} of `{roll_text}`"));
        diagnostic.with_help(format!("add a row for {band}, or extend an adjacent row"))
    };
    let (mut diagnostics, mut covered_count, mut highest_row) = (Vec::new(), 0, None);
    for row in rows {
        let result_indexes = &roll_mapping.result_ranges[row];
        if let Some(other_row) = highest_row.filter(|_| result_indexes.start < covered_count) {
            let message = format!(
                "two rows cover result {} of `{roll_text}`",
                roll_mapping.get_band(result_indexes.start..covered_count.min(result_indexes.end))
            );
            let diagnostic = Diagnostic::new(Code::RollOverlap, get_row_span(row), message)
                .with_related(get_row_span(other_row), "the overlapping row");
            diagnostics.push(diagnostic.with_help("narrow the range of one of the rows"));
        } else if result_indexes.start > covered_count {
            diagnostics.push(build_gap_diagnostic(covered_count..result_indexes.start, get_row_span(row)));
        }
        if result_indexes.end > covered_count {
            (covered_count, highest_row) = (result_indexes.end, Some(row));
        }
    }
    if covered_count < roll_mapping.result_count() {
        diagnostics.push(build_gap_diagnostic(
            covered_count..roll_mapping.result_count(),
            highest_row.map_or(roll_span, &get_row_span),
        ));
    }
    let partly_unreachable = roll_mapping
        .partly_unreachable_rows
        .iter()
        .filter(|row| !roll_mapping.result_ranges[**row].is_empty())
        .map(|row| (*row, "some of the results in this row"));
    diagnostics.extend(
        unreachable_rows
            .into_iter()
            .map(|row| (row, "any result in this row"))
            .chain(partly_unreachable)
            .map(|(row, description)| {
                let help = format!(
                    "the roll's range is {}; if a modifier reaches this row, allow `roll-unreachable`",
                    roll_mapping.get_band(0..roll_mapping.result_count())
                );
                Diagnostic::new(
                    Code::RollUnreachable,
                    get_row_span(row),
                    format!("`{roll_text}` never gives {description}"),
                )
                .with_help(help)
            }),
    );
    diagnostics
}
