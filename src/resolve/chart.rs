//! Builds the chart view of a table.

use tablewright_engine::expr::{EvalError, EvalResult};
use tablewright_engine::source::Code;

use super::table::get_row_label;
use crate::evaluate::EvaluatedTable;
use crate::view::{ChartSeries, ChartView, TableView};

/// More series cannot be told apart, especially in grayscale.
const SERIES_LIMIT: usize = 12;
const POINT_LIMIT: usize = 1000;

pub(super) fn build_chart(
    table: &EvaluatedTable,
    view: TableView,
    is_line_chart: bool,
) -> EvalResult<ChartView> {
    let (row_count, label_columns) = (table.table.row_count(), table.get_label_columns());
    let (mut series, mut percent_series_count) = (Vec::new(), 0);
    for column in table.visible_columns().filter(|column| *column >= label_columns.end) {
        let cells = (0..row_count).map(|row| &table.table.get_row(row)[column]);
        let numbers: EvalResult<Vec<_>> =
            cells.map(|cell| (!cell.is_none()).then(|| cell.to_number()).transpose()).collect();
        let Some(numbers) = numbers.ok().filter(|numbers| numbers.iter().any(Option::is_some)) else {
            continue;
        };
        percent_series_count += usize::from(numbers.iter().flatten().all(|(_, format)| format.is_percent()));
        let values =
            numbers.iter().map(|cell| cell.as_ref().map(|(number, _)| number.to_f64().clamp(-1e300, 1e300)));
        series.push(ChartSeries { name: table.get_full_heading(column), values: values.collect() });
    }

    let fail = |code, reason: &str, help: &str| {
        Err(EvalError::new(code, format!("`{}` cannot be a chart: {reason}", table.id), help))
    };
    if series.is_empty() {
        return fail(Code::WrongValue, "it has no column of numbers", "show it as a table");
    } else if percent_series_count != 0 && percent_series_count != series.len() {
        return fail(
            Code::WrongValue,
            "chances and plain numbers would share one axis",
            "give the columns of one kind `hidden: true`",
        );
    } else if series.len() > SERIES_LIMIT || row_count > POINT_LIMIT {
        let reason = format!(
            "its {} columns and {row_count} rows exceed the limit of {SERIES_LIMIT} columns and {POINT_LIMIT} rows",
            series.len()
        );
        return fail(Code::Limit, &reason, "chart a smaller table");
    }
    let point_labels =
        view.rows().enumerate().map(|(row, cells)| get_row_label(table, row, &cells)).collect();
    let (axis_label, is_percent) =
        (table.columns[label_columns.start].name.clone(), percent_series_count > 0);
    Ok(ChartView { table: view, is_line_chart, axis_label, point_labels, series, is_percent })
}
