//! A fully evaluated table, with the metadata that rendering needs.

use std::sync::{Arc, OnceLock};

use compact_str::{CompactString, format_compact};

use super::builder::TableBuilder;
use super::{RollMapping, cells};
use crate::load::Translations;
use crate::model::{TableDef, slot};
use tablewright_engine::dice::to_fraction;
use tablewright_engine::expr::{
    EvalError, EvalResult, Evaluator, Formula, NumberFormat, Program, Shared, Table, Value,
};
use tablewright_engine::source::{Span, is_same_name};

#[derive(Clone, Default)]
pub struct EvaluatedColumn {
    pub name: CompactString,
    /// The heading that spans this column and the adjacent columns of the same group.
    pub group: CompactString,
    pub is_hidden: bool,
    pub is_markdown: bool,
    pub formula: Option<Arc<str>>,
}

pub struct EvaluatedTable {
    pub def: Arc<TableDef>,
    /// `system/table`, or `system/table/member`.
    pub id: CompactString,
    /// The `each` item that this table was generated for.
    pub each_item: Value,
    pub table: Shared<Table>,
    pub columns: Vec<EvaluatedColumn>,
    /// The indexes of the columns that are not hidden.
    visible_columns: Vec<usize>,
    /// The labels of each `for` variable's values: the row axes first, then the column axis, if any.
    pub axis_labels: Vec<Vec<Value>>,
    /// Set for a random table, whose last column is then the chance of each row.
    pub roll_mapping: Option<RollMapping>,
    /// The spans of literal cells that equal the result of their column's formula.
    pub needless_overrides: Vec<Span>,
    /// Set for a class, after all tables are evaluated.
    pub(super) chances: OnceLock<ScoreChances>,
}

/// The success chances of a class's scores.
pub(super) struct ScoreChances {
    /// One per cell, in row-major order. [`Value::None`] for a cell that has no chance.
    pub values: Vec<Value>,
    /// The source text of the system's `succeeds`.
    pub formula: Arc<str>,
    /// Whether the formula has exploding dice, whose depth is capped.
    pub is_capped: bool,
}

impl EvaluatedTable {
    /// If `has_errors` is set, cells that fail to evaluate are left empty, because an error that is already
    /// reported is the likely cause.
    pub(super) fn new(
        def: &Arc<TableDef>,
        id: &str,
        each: &Value,
        has_errors: bool,
        program: &Program,
        translations: &Translations,
    ) -> Result<Self, Vec<EvalError>> {
        let mut evaluator = Evaluator::new(program);
        let mut builder = TableBuilder::new(def, each, &mut evaluator)?;
        let summary = cells::evaluate_cells(&mut builder, def, each, has_errors, program)?;
        let TableBuilder { mut table, mut columns, labels, .. } = builder;
        table.indexes = OnceLock::new();
        let row_labels: Vec<_> = (0..def.rows.ids.len()).map(|row| table.get_row(row)[0].to_text()).collect();
        for ((_, row_label), label) in table.row_names.iter_mut().zip(row_labels) {
            *row_label = label;
        }
        for (index, column) in columns.iter_mut().enumerate().take(def.columns.len()) {
            if column.name.is_empty() && column.formula.is_some() {
                let is_chance =
                    matches!(table.cells.get(index), Some(Value::Number(_, format)) if format.is_percent());
                column.name = translations[if is_chance { "chance" } else { "value" }].into();
            }
        }
        let roll_mapping = add_row_chances(def, each, &mut table, &mut evaluator)?;
        if let Some(roll) = &def.roll {
            columns.push(EvaluatedColumn {
                name: translations["chance"].into(),
                formula: Some(roll.text.as_str().into()),
                ..EvaluatedColumn::default()
            });
        }
        table.is_capped = evaluator.is_capped || summary.is_capped;
        let id = if def.each.is_some() { format_compact!("{id}/{}", table.public_id) } else { id.into() };
        let (def, each, needless_overrides) = (def.clone(), each.clone(), summary.needless_overrides);
        Ok(Self {
            def,
            id,
            each_item: each,
            table: Shared::new(table),
            visible_columns: (0..columns.len()).filter(|&column| !columns[column].is_hidden).collect(),
            columns,
            axis_labels: labels,
            roll_mapping,
            needless_overrides,
            chances: OnceLock::new(),
        })
    }

    /// Returns the value to display for a cell. For a `for` variable, that is its label.
    pub fn get_display_value(&self, row: usize, column: usize) -> &Value {
        let Some(labels) = self.axis_labels[..self.def.axes.len()].get(column) else {
            return &self.table.get_row(row)[column];
        };
        let rows_per_label: usize =
            self.axis_labels[column + 1..self.def.axes.len()].iter().map(Vec::len).product();
        &labels[row / rows_per_label % labels.len()]
    }

    /// Returns the success chance of a class's score, and the formula that computes it.
    pub fn get_chance(&self, row: usize, column: usize) -> Option<(&Value, &Arc<str>)> {
        let ScoreChances { values, formula, .. } = self.chances.get()?;
        Some((&values[row * self.columns.len() + column], formula))
            .filter(|(chance, _)| **chance != Value::None)
    }

    /// Returns the source text of the formula for a cell.
    pub fn get_formula(&self, row: usize, column: usize) -> Option<Arc<str>> {
        let cell_formula = (column < self.def.columns.len())
            .then(|| self.def.rows.formulas.get(&(row * self.def.columns.len() + column)))
            .flatten();
        let get_text = |formula: &Formula| formula.text.as_str().into();
        cell_formula
            .map(|formula| get_text(formula))
            .or_else(|| self.columns[column].formula.clone())
            .or_else(|| self.def.derive.as_ref().map(get_text))
    }

    /// Builds the inputs for a formula that was parsed in [`TableDef::create_row_scope`].
    pub fn build_row_inputs(&self, row: usize) -> Vec<Value> {
        let mut inputs = vec![self.each_item.clone(); slot::CELLS];
        inputs[slot::ROW] = Value::Row(self.table.clone(), row);
        inputs.extend_from_slice(&self.table.get_row(row)[..self.def.columns.len()]);
        inputs
    }

    pub fn is_capped(&self) -> bool {
        self.table.is_capped || self.chances.get().is_some_and(|chances| chances.is_capped)
    }

    pub fn visible_columns(&self) -> impl Iterator<Item = usize> + Clone {
        self.visible_columns.iter().copied()
    }

    /// The number of leading columns that identify a row.
    pub fn key_column_count(&self) -> usize {
        self.def.axes.len().max(1)
    }

    /// The visible columns that name a row: its key columns, or the first visible column if the key is hidden.
    pub fn get_label_columns(&self) -> std::ops::Range<usize> {
        let first_visible = self.visible_columns().next().unwrap_or(self.columns.len());
        first_visible..(first_visible + self.key_column_count()).min(self.columns.len())
    }

    pub fn get_row_label(&self, row: usize) -> String {
        self.get_label_columns()
            .map(|column| self.get_display_value(row, column).to_text())
            .collect::<Vec<_>>()
            .join(", ")
    }

    /// Returns the heading of `column`, prefixed with its group.
    pub fn get_full_heading(&self, column: usize) -> CompactString {
        let EvaluatedColumn { name, group, .. } = &self.columns[column];
        if group.is_empty() { name.clone() } else { format_compact!("{group}: {name}") }
    }
}

fn add_row_chances<'p>(
    def: &'p TableDef,
    each: &Value,
    table: &mut Table,
    evaluator: &mut Evaluator<'p>,
) -> Result<Option<RollMapping>, Vec<EvalError>> {
    let Some(roll) = &def.roll else { return Ok(None) };
    let distribution = evaluator
        .evaluate_roll(roll, std::slice::from_ref(each))
        .and_then(|roll| roll.to_distribution())
        .map_err(|error| vec![error.at(roll.span())])?;
    let bands: Vec<EvalResult<_>> = (0..table.row_count())
        .map(|row| table.get_row(row)[0].to_band().map_err(|error| error.at(def.get_cell_span(row, 0))))
        .collect();
    if bands.iter().any(Result::is_err) {
        return Err(bands.into_iter().filter_map(Result::err).collect());
    }
    let roll_mapping = RollMapping::new(&distribution, &bands.into_iter().flatten().collect::<Vec<_>>());
    let compute_chance = |row| {
        Value::Number(
            to_fraction(roll_mapping.get_row_weight(row), distribution.total()).into(),
            NumberFormat::PERCENT,
        )
    };
    table.cells = Arc::new(
        (0..table.row_count())
            .flat_map(|row| table.get_row(row).iter().cloned().chain([compute_chance(row)]))
            .collect(),
    );
    table.zero_face = roll_mapping.zero_face;
    let has_chance_column = table.columns.iter().any(|column| is_same_name(&column.to_text(), "chance"));
    table.columns.push(if has_chance_column { "row_chance" } else { "chance" }.into());
    Ok(Some(roll_mapping))
}
