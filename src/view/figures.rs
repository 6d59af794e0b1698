//! The other ways to show a data table: records, charts and calculators.

use std::ops::Range;

use compact_str::CompactString;
use serde::Serialize;
use tablewright_engine::expr::Value;

use super::{Cell, TableView};

/// A calculator with a larger table is left out of the Markdown edition and of PDFs.
const MAX_PRINTED_ROWS: usize = 40;
const MAX_PRINTED_COLUMNS: usize = 14;

/// One row of a data table, as a list of its non-empty fields.
#[derive(Clone)]
pub(crate) struct RecordView {
    /// A row with a name and a value for each field, and a row with a heading for each group of fields.
    pub table: TableView,
    pub fields: Vec<RecordField>,
}

#[derive(Clone)]
pub(crate) struct RecordField {
    pub id: CompactString,
    pub name: CompactString,
    /// The heading of the group that starts with this field, or empty.
    pub group: CompactString,
    /// A number, text or `None`, as [`TableView::get_value`] gives it.
    pub value: Value,
    /// The index of its row in [`RecordView::table`].
    pub row: usize,
}

/// A point for each row, and a series for each column of numbers.
#[derive(Clone)]
pub(crate) struct ChartView {
    /// The same figures, for readers who cannot see the image.
    pub table: TableView,
    pub is_line_chart: bool,
    pub axis_label: CompactString,
    /// Never empty.
    pub point_labels: Vec<String>,
    pub series: Vec<ChartSeries>,
    pub is_percent: bool,
}

#[derive(Clone)]
pub(crate) struct ChartSeries {
    pub name: CompactString,
    /// One for each point. `None` for an empty cell.
    pub values: Vec<Option<f64>>,
}

/// The reader selects a row, and in a table with a grid also a column.
#[derive(Clone)]
pub(crate) struct CalculatorView {
    pub table: TableView,
    pub inputs: Vec<CalculatorInput>,
    pub output_names: Vec<CompactString>,
    /// The columns that are outputs for every selection. The grid's columns follow them.
    pub common_columns: Range<usize>,
    /// The number of options of the input that selects a part of the grid, or 1 without a grid.
    pub grid_option_count: usize,
}

#[derive(Clone, Serialize)]
pub(crate) struct CalculatorInput {
    /// Its parameter in the URL.
    pub id: CompactString,
    pub name: CompactString,
    pub options: Vec<CompactString>,
}

impl ChartView {
    /// A one-line description, for alternative text.
    pub(crate) fn describe(&self) -> String {
        let names: Vec<_> = self.series.iter().map(|series| &*series.name).collect();
        let (first, last) = (&self.point_labels[0], &self.point_labels[self.point_labels.len() - 1]);
        format!("{}: {}. {} {first} – {last}", self.table.get_title(), names.join("; "), self.axis_label)
    }
}

impl CalculatorView {
    /// Visits the outputs for each combination of options in turn. The last input changes fastest.
    pub(crate) fn visit_results(&self, mut visit: impl FnMut(&Cell)) {
        let grid_output_count = self.output_names.len() - self.common_columns.len();
        self.table.visit_rows(|row| {
            for option in 0..self.grid_option_count {
                let grid_cells =
                    &row[self.common_columns.end + option * grid_output_count..][..grid_output_count];
                for cell in row[self.common_columns.clone()].iter().chain(grid_cells) {
                    visit(cell);
                }
            }
        });
    }

    /// The table that replaces the calculator where scripts do not run, if it is small enough to print.
    pub(crate) fn get_printable_table(&self) -> Option<&TableView> {
        (self.table.row_count() <= MAX_PRINTED_ROWS && self.table.columns.len() <= MAX_PRINTED_COLUMNS)
            .then_some(&self.table)
    }
}
