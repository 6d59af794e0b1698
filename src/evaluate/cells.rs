//! Evaluates the cells that have formulas.

use std::sync::Arc;
use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;

use rayon::prelude::*;

use super::builder::TableBuilder;
use crate::model::{TableDef, slot};
use tablewright_engine::expr::{EvalError, EvalResult, Evaluator, Formula, Program, Value};
use tablewright_engine::source::{Code, Span};

/// The approximate number of jobs per table. It is independent of the thread count, so that results are too.
const JOB_COUNT: usize = 64;
const TOTAL_SIZE_LIMIT: usize = 10_000_000;
/// Cells up to this size do not count towards `TOTAL_SIZE_LIMIT`, because `CELL_LIMIT` bounds their total.
const MAX_SMALL_CELL_SIZE: usize = 32;

#[derive(Default)]
pub(super) struct EvaluationSummary {
    pub is_capped: bool,
    pub needless_overrides: Vec<Span>,
}

/// The state shared by the jobs of one table.
struct SharedState {
    /// The column indexes, in evaluation order.
    column_order: Vec<usize>,
    /// The total size of the lists and long strings in the cells, in machine words.
    total_size: AtomicUsize,
    /// Only the first error is reported, so rows after this one are skipped.
    first_failed_row: AtomicUsize,
}

impl SharedState {
    fn check_memory_limit(&self, value: &Value) -> EvalResult<()> {
        let size = value.measure_size();
        if size > MAX_SMALL_CELL_SIZE && self.total_size.fetch_add(size, Relaxed) + size > TOTAL_SIZE_LIMIT {
            let message = format!(
                "the total size of this table's cells exceeds the limit of {TOTAL_SIZE_LIMIT} values"
            );
            return Err(EvalError::new(
                Code::Limit,
                message,
                "give `for` fewer values, or use shorter lists and text in the cells",
            ));
        }
        Ok(())
    }
}

/// Slices that start with the cells of the adjacent rows. A slice is empty if there is no such row.
#[derive(Clone, Copy, Default)]
struct AdjacentRows<'a> {
    above: &'a [Value],
    below: &'a [Value],
}

impl AdjacentRows<'_> {
    /// Returns `"above"` or `"below"` if `formula` reads that row and it does not exist.
    fn find_missing_row(self, formula: &Formula) -> Option<&'static str> {
        [(slot::ABOVE, self.above, "above"), (slot::BELOW, self.below, "below")]
            .into_iter()
            .find(|(input, cells, _)| formula.used_inputs.contains(input) && cells.is_empty())
            .map(|(_, _, direction)| direction)
    }
}

struct RowEvaluator<'a> {
    shared: &'a SharedState,
    def: &'a TableDef,
    builder: &'a TableBuilder<'a>,
    evaluator: Evaluator<'a>,
    inputs: Vec<Value>,
    has_errors: bool,
    needless_overrides: Vec<Span>,
}

pub(super) fn evaluate_cells(
    builder: &mut TableBuilder,
    def: &TableDef,
    each_item: &Value,
    has_errors: bool,
    program: &Program,
) -> Result<EvaluationSummary, Vec<EvalError>> {
    if def.cell_formulas().next().is_none() {
        return Ok(EvaluationSummary::default());
    }
    let (mut cells, column_count) =
        (Arc::unwrap_or_clone(std::mem::take(&mut builder.table.cells)), builder.columns.len());
    // Derived columns may read any literal column, so omitted cells in literal columns are evaluated first.
    let mut column_order = Vec::from_iter(0..column_count);
    column_order.sort_by_key(|&column| builder.column_formulas[column].formula.is_some());
    let shared = &SharedState { column_order, total_size: 0.into(), first_failed_row: usize::MAX.into() };
    let create_row_evaluator = || {
        let inputs = vec![each_item.clone(); slot::CELLS + def.columns.len()];
        RowEvaluator {
            shared,
            def,
            builder,
            evaluator: Evaluator::new(program),
            inputs,
            has_errors,
            needless_overrides: Vec::new(),
        }
    };
    let results = if def
        .cell_formulas()
        .any(|formula| formula.used_inputs.iter().any(|input| matches!(*input, slot::ABOVE | slot::BELOW)))
    {
        vec![create_row_evaluator().evaluate_dependent_rows(&mut cells)]
    } else {
        let rows_per_job = (cells.len() / column_count).div_ceil(JOB_COUNT).max(1);
        cells
            .par_chunks_mut(rows_per_job * column_count)
            .enumerate()
            .map(|(index, cells)| {
                create_row_evaluator().evaluate_independent_rows(index * rows_per_job, cells)
            })
            .collect()
    };
    builder.table.cells = cells.into();
    results.into_iter().try_fold(EvaluationSummary::default(), |mut total, result| {
        let summary = result.map_err(|error| vec![error])?;
        total.is_capped |= summary.is_capped;
        total.needless_overrides.extend(summary.needless_overrides);
        Ok(total)
    })
}

impl<'a> RowEvaluator<'a> {
    fn into_summary(self) -> EvaluationSummary {
        EvaluationSummary { is_capped: self.evaluator.is_capped, needless_overrides: self.needless_overrides }
    }

    fn evaluate_independent_rows(
        mut self,
        first_row: usize,
        cells: &mut [Value],
    ) -> EvalResult<EvaluationSummary> {
        for (row, cells) in (first_row..).zip(cells.chunks_mut(self.builder.columns.len())) {
            if self.shared.first_failed_row.load(Relaxed) < row {
                break;
            }
            self.evaluate_row(row, cells, AdjacentRows::default())
                .inspect_err(|_| _ = self.shared.first_failed_row.fetch_min(row, Relaxed))?;
        }
        Ok(self.into_summary())
    }

    /// Evaluates rows that read `above` from top to bottom, then rows that read `below` from bottom to top.
    fn evaluate_dependent_rows(mut self, cells: &mut [Value]) -> EvalResult<EvaluationSummary> {
        let column_count = self.builder.columns.len();
        let row_count = cells.len() / column_count;
        let mut is_evaluated = vec![false; row_count];
        for row in (0..row_count).chain((0..row_count).rev()) {
            let reads_input = |input| {
                (0..column_count)
                    .filter_map(|column| self.find_formula(row, column, &cells[row * column_count + column]))
                    .any(|formula| formula.used_inputs.contains(&input))
            };
            let is_blocked = (row > 0 && !is_evaluated[row - 1] && reads_input(slot::ABOVE))
                || (row + 1 < row_count && !is_evaluated[row + 1] && reads_input(slot::BELOW));
            if !is_evaluated[row] && !is_blocked {
                let (before, rest) = cells.split_at_mut(row * column_count);
                let (row_cells, after) = rest.split_at_mut(column_count);
                let above = &before[before.len().saturating_sub(column_count)..];
                self.evaluate_row(row, row_cells, AdjacentRows { above, below: after })?;
                is_evaluated[row] = true;
            }
        }
        match is_evaluated.iter().position(|is_evaluated| !is_evaluated) {
            Some(row) => {
                let error = EvalError::new(
                    Code::Cycle,
                    format!(
                        "circular reference: row {} reads `below`, and a later row reads `above`",
                        row + 1
                    ),
                    "give one of the rows literal values",
                );
                Err(error.at(self.def.get_cell_span(row, 0)))
            }
            None => Ok(self.into_summary()),
        }
    }

    /// Returns the formula that computes `cell`, or `None` if the cell already has a value.
    fn find_formula(&self, row: usize, column: usize, cell: &Value) -> Option<&'a Formula> {
        let def = self.def;
        let get_cell_formula =
            || def.rows.formulas.get(&(row * def.columns.len() + column)).map(|formula| &**formula);
        matches!(cell, Value::None)
            .then(|| {
                get_cell_formula().or(self.builder.column_formulas[column].formula).or(def.derive.as_ref())
            })
            .flatten()
    }

    fn evaluate_row(
        &mut self,
        row: usize,
        cells: &mut [Value],
        adjacent_rows: AdjacentRows,
    ) -> EvalResult<()> {
        let declared_column_count = self.def.columns.len();
        self.inputs[slot::CELLS..].clone_from_slice(&cells[..declared_column_count]);
        for &column in &self.shared.column_order {
            let required_formula = self.find_formula(row, column, &cells[column]);
            let column_formula = &self.builder.column_formulas[column];
            // The column formula is also evaluated for a literal cell, to detect a needless override.
            let Some(formula) = required_formula.or(column_formula.formula) else { continue };
            self.inputs[slot::ABOVE] = adjacent_rows.above.get(column).cloned().unwrap_or_default();
            self.inputs[slot::BELOW] = adjacent_rows.below.get(column).cloned().unwrap_or_default();
            self.inputs[slot::COLUMN] = column_formula.column_input.clone();
            if formula.used_inputs.contains(&slot::ROW) {
                let fields = self
                    .def
                    .columns
                    .iter()
                    .zip(&*cells)
                    .map(|(column, cell)| (column.id.clone(), cell.clone()));
                self.inputs[slot::ROW] = Value::Record(fields.collect());
            }
            match (self.evaluator.evaluate_value(formula, &self.inputs), required_formula) {
                (Ok(Value::None), Some(_))
                    if !self.def.bands.is_empty()
                        && self.builder.column_formulas[column].formula.is_none()
                        && !self.def.columns[column].has_cell_formulas
                        && let Some(direction) = adjacent_rows.find_missing_row(formula) =>
                {
                    return Err(EvalError::evaluation(
                        format!(
                            "formula `{}` reads `{direction}`, but there is no row {direction}",
                            formula.text
                        ),
                        "give this row literal values",
                    )
                    .at(formula.span()));
                }
                (Ok(value), Some(_)) => {
                    self.shared.check_memory_limit(&value).map_err(|error| error.at(formula.span()))?;
                    cells[column] = value;
                }
                (Err(error), Some(_)) if !self.has_errors => {
                    return Err(error.with_context(|| self.describe_cell(cells, column)));
                }
                (Ok(value), None) if value.is_equivalent(&cells[column]) => {
                    let override_span = self.builder.override_spans.get(&(row * cells.len() + column));
                    self.needless_overrides
                        .push(override_span.copied().unwrap_or(self.def.get_cell_span(row, column)));
                }
                _ => {}
            }
            if column < declared_column_count {
                self.inputs[slot::CELLS + column] = cells[column].clone();
            }
        }
        Ok(())
    }

    fn describe_cell(&self, cells: &[Value], column: usize) -> String {
        let keys: Vec<_> = cells[..self.def.axes.len().max(1)].iter().map(Value::to_text).collect();
        let heading = &self.builder.columns[column].name;
        format!("in row {}{}{heading}", keys.join(", "), if heading.is_empty() { "" } else { ", column " })
    }
}
