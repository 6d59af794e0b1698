//! The rows that are written literally in a file, with each cell assigned to its column.

use std::collections::BTreeMap;
use std::sync::Arc;

use compact_str::CompactString;

use super::{ColumnDef, Scope, columns};
use crate::load::{Cell, Rows, find_digit_commas};
use crate::markdown::Preprocessor;
use tablewright_engine::expr::{Formula, Value};
use tablewright_engine::source::{
    CELL_LIMIT, Code, Diagnostic, Diagnostics, Span, SpannedString, format_list,
};

#[derive(Default)]
pub struct LiteralRows {
    /// In row-major order. [`Value::None`] for an omitted cell.
    pub cells: Arc<Vec<Value>>,
    pub spans: Vec<Span>,
    /// The formulas of individual cells, by index in `cells`.
    pub formulas: BTreeMap<usize, Arc<Formula>>,
    /// The row ids. Empty unless `rows` is a mapping.
    pub ids: Vec<CompactString>,
    pub(super) has_invalid_formula: bool,
}

pub(super) fn convert_cell(cell: Cell) -> Value {
    match cell {
        Cell::Text(text) => Value::Text(text.text),
        Cell::List(items) => Value::List(items.value.into_iter().map(convert_cell).collect()),
        Cell::Map(fields) => Value::Record(
            fields.value.0.into_iter().map(|(name, cell)| (name.text, convert_cell(cell))).collect(),
        ),
    }
}

/// Whether `row` is a spacer: it has no text, and no formula would fill any of its cells.
fn is_spacer(row: &Cell, columns: &[ColumnDef], has_derive: bool) -> bool {
    let has_source_text = !row.span().range().is_empty();
    let is_optional = |column: &ColumnDef| column.formula.is_some() || column.default.is_some();
    let has_formula = || columns.iter().any(|column| column.formula.is_some());
    is_empty(row) && !has_derive && !(has_formula() && (has_source_text || columns.iter().all(is_optional)))
}

fn is_empty(row: &Cell) -> bool {
    match row {
        Cell::Text(text) => text.trim().is_empty(),
        Cell::List(cells) => cells.iter().all(is_empty),
        Cell::Map(fields) => fields.is_empty(),
    }
}

/// Returns the cells of `row` by column index. The first `skipped_count` columns are filled by the caller.
/// Omitted cells are reported unless `allows_missing` is set.
pub(super) fn assign_cells_to_columns(
    row: Cell,
    columns: &[ColumnDef],
    skipped_count: usize,
    allows_missing: bool,
    diagnostics: &mut Diagnostics,
) -> Vec<Option<Cell>> {
    let (span, mut assigned_cells) = (row.span(), vec![None; columns.len()]);
    let get_literal_columns =
        || (skipped_count..columns.len()).filter(|&index| columns[index].formula.is_none());
    let mut positional_cells = match row {
        Cell::Map(fields) => {
            for (name, cell) in fields.value.0 {
                if let Some(index) = columns::find_column(columns, &name, diagnostics) {
                    assigned_cells[index] = Some(cell);
                }
            }
            Vec::new()
        }
        Cell::List(cells) => {
            // If the row would also be valid with one cell fewer, the cell count cannot disambiguate a comma.
            let is_optional = |index: usize| allows_missing || columns[index].default.is_some();
            if cells.len() <= get_literal_columns().count()
                && get_literal_columns().skip(cells.len().saturating_sub(1)).all(is_optional)
            {
                let scalars =
                    cells.iter().map(|cell| if let Cell::Text(text) = cell { Some(text) } else { None });
                let comma = find_digit_commas(scalars)
                    .find(|comma| comma.is_in_spaced_list || comma.may_separate_thousands());
                diagnostics.extend(comma.map(|comma| comma.to_diagnostic()));
            }
            cells.value
        }
        Cell::Text(text) if text.span.range().is_empty() => Vec::new(),
        text => vec![text],
    }
    .into_iter();
    let cell_count = positional_cells.len();
    for (index, cell) in get_literal_columns().zip(&mut positional_cells) {
        assigned_cells[index] = Some(cell);
    }
    let missing_columns: Vec<_> = get_literal_columns()
        .filter(|&index| assigned_cells[index].is_none() && columns[index].default.is_none())
        .collect();
    if let Some(extra_cell) = positional_cells.next() {
        let message =
            format!("row has {cell_count} cells, expected at most {}", get_literal_columns().count());
        let help = "a comma starts a new cell: put a cell that contains one in quotes, or add a column";
        diagnostics.push(Diagnostic::new(Code::RowLength, extra_cell.span(), message).with_help(help));
    } else if !allows_missing && !missing_columns.is_empty() {
        let names =
            format_list(missing_columns.into_iter().map(|index| format!("`{}`", columns[index].id)), "or");
        let diagnostic =
            Diagnostic::new(Code::RowLength, span, format!("row is missing a cell for column {names}"));
        diagnostics.push(diagnostic.with_help(
            "add the missing cells; write `\"\"` for an empty cell, or give the column a `default`",
        ));
    }
    assigned_cells
}

impl LiteralRows {
    pub(super) fn new(
        rows: Rows,
        columns: &[ColumnDef],
        has_derive: bool,
        scope: &Scope,
        diagnostics: &mut Diagnostics,
    ) -> Self {
        let rows: Vec<(Option<SpannedString>, Cell)> = match rows {
            Rows::List(rows) => rows
                .into_iter()
                .filter(|row| !is_spacer(row, columns, has_derive))
                .map(|row| (None, row))
                .collect(),
            Rows::Map(rows) => rows.0.into_iter().map(|(id, row)| (Some(id), row)).collect(),
        };
        let (mut literal_rows, cell_count) = (Self::default(), rows.len() * columns.len());
        if cell_count > CELL_LIMIT {
            let message = format!("table has {cell_count} cells, which exceeds the limit of {CELL_LIMIT}");
            diagnostics.push(
                Diagnostic::new(Code::Limit, rows[0].1.span(), message)
                    .with_help("split it into smaller tables"),
            );
            return Self { has_invalid_formula: true, ..literal_rows };
        }
        Arc::make_mut(&mut literal_rows.cells).reserve_exact(cell_count);
        literal_rows.spans.reserve_exact(cell_count);
        for (id, row) in rows {
            let span = id.as_ref().map_or(row.span(), |id| id.span);
            let mut assigned_cells =
                assign_cells_to_columns(row, columns, usize::from(id.is_some()), has_derive, diagnostics);
            if let Some(id) = id {
                literal_rows.ids.push(id.text.clone());
                if columns[0].formula.is_none() {
                    assigned_cells[0].get_or_insert(Cell::Text(id));
                }
            }
            for (cell, column) in assigned_cells.into_iter().zip(columns) {
                literal_rows.push_cell(cell, column, span, scope, diagnostics);
            }
        }
        literal_rows
    }

    pub(super) fn push_cell(
        &mut self,
        cell: Option<Cell>,
        column: &ColumnDef,
        row_span: Span,
        scope: &Scope,
        diagnostics: &mut Diagnostics,
    ) {
        self.spans.push(cell.as_ref().map_or(row_span, Cell::span));
        let value = match cell {
            Some(Cell::Text(source)) if column.has_cell_formulas && !Value::from(&*source).is_none() => {
                let formula = scope.parse_formula(&source, diagnostics);
                self.has_invalid_formula |= formula.is_none();
                self.formulas.extend(formula.map(|formula| (self.cells.len(), Arc::new(formula))));
                Value::None
            }
            // Labels, anchors and formulas read the cell too, so its comments are removed here.
            Some(Cell::Text(ref source))
                if column.is_markdown
                    && let preprocessed = Preprocessor::run(source)
                    && preprocessed.has_comments =>
            {
                diagnostics.extend(preprocessed.collect_diagnostics(|range| source.map_to_span(range)));
                Value::from(preprocessed.text.trim())
            }
            Some(cell) => convert_cell(cell),
            None => column.default.clone().unwrap_or_default(),
        };
        Arc::make_mut(&mut self.cells).push(value);
    }

    pub(super) fn push_formula(&mut self, formula: Arc<Formula>, span: Span) {
        self.formulas.insert(self.cells.len(), formula);
        Arc::make_mut(&mut self.cells).push(Value::None);
        self.spans.push(span);
    }
}
