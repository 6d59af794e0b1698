//! Builds the calculator view of a table.

use compact_str::CompactString;
use tablewright_engine::expr::Value;

use super::anchors::slugify;
use super::table::get_row_label;
use crate::evaluate::EvaluatedTable;
use crate::view::{CalculatorInput, CalculatorView, TableView};

/// Each `for` variable is an input. A table without `for` has one input, which selects a row.
pub(super) fn build_calculator(table: &EvaluatedTable, view: TableView) -> CalculatorView {
    let (def, label_columns) = (&table.def, table.get_label_columns());
    let build_input =
        |name: &CompactString, options| CalculatorInput { id: slugify(name), name: name.clone(), options };
    let axes = def.axes.iter().chain(def.grid.iter().map(|grid| &grid.axis));
    let mut inputs: Vec<_> = axes
        .zip(&table.axis_labels)
        .map(|(axis, labels)| build_input(&axis.heading, labels.iter().map(Value::to_text).collect()))
        .collect();
    if def.axes.is_empty() {
        let options = view.rows().enumerate().map(|(row, cells)| get_row_label(table, row, &cells).into());
        inputs.push(build_input(&table.columns[label_columns.start].name, options.collect()));
    }

    let grid_start = if def.grid.is_some() { def.columns.len() } else { table.columns.len() };
    let common = table.visible_columns().filter(|column| (label_columns.end..grid_start).contains(column));
    let mut output_names: Vec<_> = common.map(|column| table.get_full_heading(column)).collect();
    let common_columns = label_columns.len()..label_columns.len() + output_names.len();
    let grid_names = def.grid.iter().flat_map(|grid| &grid.cells).map(|(name, _)| name);
    output_names
        .extend(grid_names.map(|name| if name.is_empty() { &table.table.title } else { name }).cloned());
    let grid_option_count = table.axis_labels.get(def.axes.len()).map_or(1, Vec::len);
    CalculatorView { table: view, inputs, output_names, common_columns, grid_option_count }
}
