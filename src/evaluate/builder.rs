//! Builds a table's rows and columns, with only the literal cells filled in.

use std::sync::Arc;

use compact_str::format_compact;
use rustc_hash::FxHashMap;

use super::EvaluatedColumn;
use crate::model::{Axis, AxisValues, CellOverride, Grid, TableDef, slot};
use tablewright_engine::expr::{EvalError, EvalResult, Evaluator, Formula, RowLabels, Table, Value};
use tablewright_engine::source::{CELL_LIMIT, Code, Span};

pub(super) struct TableBuilder<'d> {
    pub table: Table,
    pub columns: Vec<EvaluatedColumn>,
    pub labels: Vec<Vec<Value>>,
    /// One entry for each column.
    pub column_formulas: Vec<ColumnFormula<'d>>,
    /// The span of each value under `overrides`, by cell index.
    pub override_spans: FxHashMap<usize, Span>,
}

pub(super) struct ColumnFormula<'d> {
    pub formula: Option<&'d Formula>,
    /// The value of [`slot::COLUMN`] in this column.
    pub column_input: Value,
}

struct EvaluatedAxis {
    values: Arc<[Value]>,
    labels: Vec<Value>,
}

/// Evaluates the values and labels of a `for` variable. Its `label` formula reads the value at `input_index`.
fn evaluate_axis<'p>(
    axis: &'p Axis,
    input_index: usize,
    each_item: &Value,
    evaluator: &mut Evaluator<'p>,
) -> EvalResult<EvaluatedAxis> {
    let mut inputs = vec![each_item.clone(); input_index + 1];
    let values = match &axis.values {
        AxisValues::Literal(values) => values.clone(),
        AxisValues::Formula(formula) => match evaluator.evaluate_value(formula, &inputs)? {
            number @ Value::Number(..) => [number].into(),
            list => list.to_items().map_err(|error| error.at(formula.span()))?,
        },
    };
    if values.is_empty() {
        return Err(EvalError::evaluation(
            format!("`for` variable `{}` has an empty list of values", axis.name),
            "give it at least one value; a range runs from low to high, as in `0..6`",
        )
        .at(axis.span));
    }
    let evaluate_label = |value: &Value| {
        inputs[input_index] = value.clone();
        axis.label.as_ref().map_or(Ok(value.clone()), |label| evaluator.evaluate_value(label, &inputs))
    };
    let labels = values.iter().map(evaluate_label).collect::<EvalResult<_>>()?;
    Ok(EvaluatedAxis { values, labels })
}

impl<'d> TableBuilder<'d> {
    pub(super) fn new(
        def: &'d TableDef,
        each_item: &Value,
        evaluator: &mut Evaluator<'d>,
    ) -> Result<Self, Vec<EvalError>> {
        let mut builder =
            Self::build_without_overrides(def, each_item, evaluator).map_err(|error| vec![error])?;
        let errors: Vec<_> = def
            .overrides
            .iter()
            .filter_map(|cell_override| builder.apply_override(cell_override).err())
            .collect();
        if errors.is_empty() { Ok(builder) } else { Err(errors) }
    }

    fn build_without_overrides(
        def: &'d TableDef,
        each_item: &Value,
        evaluator: &mut Evaluator<'d>,
    ) -> EvalResult<Self> {
        let title = def.title.evaluate(evaluator, std::slice::from_ref(each_item), Value::to_text)?;
        let key = if def.each.is_some() { each_item.key().clone() } else { Value::Text(def.key.clone()) };
        let public_id = if def.each.is_some() { each_item.get_public_id() } else { def.key.clone() };
        let row_labels = match def.columns.iter().position(|column| !column.is_hidden) {
            Some(0) => RowLabels::Keys,
            Some(column) => RowLabels::Column(column),
            None => RowLabels::Numbers,
        };
        let table =
            Table { key, public_id, row_labels, title, key_column_count: def.axes.len(), ..Table::default() };
        let mut builder = Self {
            table,
            columns: Vec::new(),
            labels: Vec::new(),
            column_formulas: Vec::new(),
            override_spans: FxHashMap::default(),
        };
        for column in &def.columns {
            let (name, group) = (column.heading.clone(), column.group.clone());
            let evaluated_column = EvaluatedColumn {
                name,
                group,
                is_hidden: column.is_hidden,
                is_markdown: column.is_markdown,
                formula: None,
            };
            builder.add_column(
                Value::Text(column.id.clone()),
                evaluated_column,
                column.formula.as_ref(),
                Value::Text(column.id.clone()),
            );
        }
        let mut axes = Vec::new();
        for (index, axis) in def.axes.iter().enumerate() {
            let EvaluatedAxis { values, labels } =
                evaluate_axis(axis, slot::CELLS + index, each_item, evaluator)?;
            axes.push(values);
            builder.labels.push(labels);
        }
        let column_axis = def
            .grid
            .as_ref()
            .map(|grid| {
                Ok::<_, EvalError>((grid, evaluate_axis(&grid.axis, slot::COLUMN, each_item, evaluator)?))
            })
            .transpose()?;
        let column_count = def.columns.len()
            + column_axis.as_ref().map_or(0, |(grid, axis)| grid.cells.len() * axis.values.len());
        let row_count = axes.iter().fold(1usize, |row_count, values| row_count.saturating_mul(values.len()));
        if row_count.saturating_mul(column_count) > CELL_LIMIT {
            let message = format!(
                "table would have {} cells, which exceeds the limit of {CELL_LIMIT}",
                row_count.saturating_mul(column_count)
            );
            return Err(EvalError::new(Code::Limit, message, "give `for` fewer values")
                .at(def.axes.first().map_or(def.span, |axis| axis.span)));
        }
        if let Some((grid, axis)) = column_axis {
            builder.add_grid(grid, &axis.values, axis.labels);
        }
        builder.table.cells = if axes.is_empty() {
            def.rows.cells.clone()
        } else {
            build_cartesian_product(&axes, row_count, column_count).into()
        };
        builder.table.row_names =
            def.rows.ids.iter().map(|id| (Value::Text(id.clone()), id.clone())).collect();
        Ok(builder)
    }

    fn add_column(
        &mut self,
        key: Value,
        evaluated_column: EvaluatedColumn,
        formula: Option<&'d Formula>,
        column_input: Value,
    ) {
        self.table.columns.push(key);
        self.columns.push(EvaluatedColumn {
            formula: formula.map(|formula| formula.text.as_str().into()),
            ..evaluated_column
        });
        self.column_formulas.push(ColumnFormula { formula, column_input });
    }

    fn add_grid(&mut self, grid: &'d Grid, values: &[Value], labels: Vec<Value>) {
        // Numeric labels need the axis heading as their group heading. Text labels do not.
        let group_heading = if labels
            .iter()
            .any(|label| matches!(label, Value::Number(..) | Value::Text(_)) && label.to_number().is_ok())
        {
            &*grid.axis.heading
        } else {
            ""
        };
        for (value, label) in values.iter().zip(&labels) {
            for (name, formula) in &grid.cells {
                let (key, name, group) = match name.is_empty() {
                    true => (value.key().clone(), label.to_text(), group_heading.into()),
                    false => (
                        Value::Text(format_compact!("{} {name}", value.key().to_text())),
                        name.clone(),
                        label.to_text(),
                    ),
                };
                self.add_column(
                    key,
                    EvaluatedColumn { name, group, ..EvaluatedColumn::default() },
                    Some(formula),
                    value.clone(),
                );
            }
        }
        self.labels.push(labels);
    }

    fn apply_override(&mut self, CellOverride { row, column, value }: &CellOverride) -> EvalResult<()> {
        let row_result = match self.table.key_column_count {
            0 | 1 => self.table.find_row(&Value::from(&**row)),
            _ => {
                self.table.find_row_by_keys(&row.split(',').map(|key| key.trim().into()).collect::<Vec<_>>())
            }
        };
        let row = row_result.map_err(|error| error.at(row.span))?;
        let column =
            self.table.find_column(&Value::from(&**column)).map_err(|error| error.at(column.span))?;
        let cell_index = row * self.columns.len() + column;
        Arc::make_mut(&mut self.table.cells)[cell_index] = Value::Text(value.text.clone());
        self.override_spans.insert(cell_index, value.span);
        Ok(())
    }
}

/// Builds a row for each combination of values. The last axis varies fastest.
fn build_cartesian_product(axes: &[Arc<[Value]>], row_count: usize, column_count: usize) -> Vec<Value> {
    let mut cells = vec![Value::None; row_count * column_count];
    for (mut remainder, row) in cells.chunks_mut(column_count).enumerate() {
        for (values, cell) in axes.iter().zip(row).rev() {
            *cell = values[remainder % values.len()].clone();
            remainder /= values.len();
        }
    }
    cells
}
