//! Builds the views of a data table. Hidden columns are left out here, for every view.

use std::sync::Arc;

use compact_str::{CompactString, format_compact};
use serde::Deserialize;
use serde::de::value::StrDeserializer;
use tablewright_engine::expr::{EXPLOSION_LIMIT, EvalError, EvalResult, Value};
use tablewright_engine::source::{Code, Diagnostics, SpannedString, suggest_or_list};

use super::BuildContext;
use super::anchors::slugify;
use super::calculator::build_calculator;
use super::chart::build_chart;
use super::instances::Environment;
use super::lower::Lowerer;
use super::record::build_record;
use super::reference::Reference;
use crate::evaluate::EvaluatedTable;
use crate::load::View;
use crate::model::Scope;
use crate::view::{
    Alignment, Block, Cell, ColumnView, ComputedValue, Inline, InlineStyle, RollView, TableData, TableView,
    to_plain_text,
};

/// The blocks for the tables that `reference` names. Its fragment selects a row.
pub(super) fn build_table_blocks(
    reference: Reference,
    context: BuildContext,
    diagnostics: &mut Diagnostics,
) -> EvalResult<Vec<Block>> {
    let tables = context.evaluated.find_tables(reference.path)?;
    let (requested_view, mut blocks) = (parse_view(reference.view)?, Vec::new());
    for table in &tables {
        if table.visible_columns().next().is_none() {
            let message = format!("`{}` has nothing to show, as every column is hidden", table.id);
            return Err(EvalError::new(
                Code::WrongValue,
                message,
                "remove `hidden` from a column, or remove this embed",
            ));
        }
        let view = requested_view.unwrap_or(table.def.view);
        if view == View::Records || !reference.fragment.is_empty() {
            let rows = match reference.fragment {
                "" => 0..table.table.row_count(),
                key => table.table.find_row(&key.into()).map(|row| row..row + 1)?,
            };
            let notes = build_notes(table, context, diagnostics);
            for row in rows {
                let cells = build_row(table, row, context, diagnostics);
                blocks.push(Block::Record(Box::new(build_record(table, row, cells, notes.clone()))));
            }
            continue;
        }
        let table_view = build_table_view(table, context, diagnostics);
        blocks.push(match view {
            View::Calculator => Block::Calculator(Box::new(build_calculator(table, table_view))),
            View::Bars | View::Lines => {
                Block::Chart(Box::new(build_chart(table, table_view, view == View::Lines)?))
            }
            View::Table | View::Records => Block::Table(Box::new(table_view)),
        });
    }
    Ok(blocks)
}

fn parse_view(text: &str) -> EvalResult<Option<View>> {
    let name = text.trim().to_lowercase();
    let view =
        (!text.is_empty()).then(|| View::deserialize(StrDeserializer::<serde::de::value::Error>::new(&name)));
    view.transpose().map_err(|_| {
        let help = suggest_or_list(text, ["table", "bars", "lines", "calculator", "records"]);
        EvalError::new(Code::WrongValue, format!("unknown table view `{text}`"), help)
    })
}

pub(crate) fn build_table_view(
    table: &Arc<EvaluatedTable>,
    context: BuildContext,
    diagnostics: &mut Diagnostics,
) -> TableView {
    let rows = 0..table.table.row_count();
    let build_column = |column: usize| ColumnView {
        id: get_column_id(table, column),
        alignment: choose_alignment(table, column),
        is_markdown: table.columns[column].is_markdown,
    };
    let columns: Vec<_> = table.visible_columns().map(build_column).collect();
    let has_markdown = columns.iter().any(|column| column.is_markdown);
    let get_chance = |row| {
        table.table.get_row(row).last().and_then(Value::as_number).map_or(0.0, |(chance, _)| chance.to_f64())
    };
    TableView {
        anchor: get_anchor(table),
        source_id: Some(table.id.clone()),
        caption: vec![Inline::Text(table.table.title.clone())],
        head: build_head(table),
        columns,
        stored_rows: has_markdown
            .then(|| rows.clone().map(|row| build_row(table, row, context, diagnostics)).collect()),
        data: Some(table.clone()),
        notes: build_notes(table, context, diagnostics),
        roll: table
            .def
            .roll
            .as_ref()
            .map(|roll| RollView { dice: roll.text.clone(), chances: rows.map(get_chance).collect() }),
    }
}

pub(super) fn get_anchor(table: &EvaluatedTable) -> CompactString {
    slugify(&format!("table {}", table.id.replace('/', " ")))
}

pub(super) fn get_column_id(table: &EvaluatedTable, column: usize) -> CompactString {
    table.table.columns[column].get_public_id()
}

/// The label of `row`, whose visible cells are `cells`. A Markdown cell gives its text without markup.
pub(super) fn get_row_label(table: &EvaluatedTable, row: usize, cells: &[Cell]) -> String {
    match table.columns.get(table.get_label_columns().start) {
        Some(column) if column.is_markdown => to_plain_text(&cells[0].content),
        _ => table.get_row_label(row),
    }
}

impl TableData for EvaluatedTable {
    fn row_count(&self) -> usize {
        self.table.row_count()
    }

    fn read_row(&self, row: usize, cells: &mut Vec<Cell>) {
        cells.resize_with(self.visible_columns().count(), || Cell::new(Vec::new()));
        for (cell, column) in cells.iter_mut().zip(self.visible_columns()) {
            read_cell(self, row, column, cell);
        }
    }

    fn get_value(&self, row: usize, column: usize) -> Value {
        match self
            .visible_columns()
            .nth(column)
            .map_or(&Value::None, |column| self.get_display_value(row, column))
        {
            scalar @ (Value::None | Value::Number(..)) => scalar.clone(),
            other => Value::Text(other.to_text()),
        }
    }
}

/// Overwrites `cell`.
fn read_cell(table: &EvaluatedTable, row: usize, column: usize, cell: &mut Cell) {
    let value = table.get_display_value(row, column);
    let get_formula =
        || table.get_formula(row, column).or_else(|| (column < table.def.axes.len()).then(|| "".into()));
    cell.content.clear();
    match value {
        Value::Text(text) => cell.push_text(text),
        Value::Number(..) | Value::None if let Some(formula) = get_formula() => {
            cell.content.reserve_exact(1);
            cell.content.push(ComputedValue::build_inline(value, formula));
        }
        _ => cell.push_text(&value.to_text()),
    }
    if let Some((chance, formula)) = table.get_chance(row, column) {
        let chance =
            Inline::Styled(InlineStyle::Aside, vec![ComputedValue::build_inline(chance, formula.clone())]);
        cell.content.extend([Inline::from_text(" "), chance]);
    }
    let is_shaded = table.def.is_shaded && table.roll_mapping.is_none() && column >= table.key_column_count();
    cell.shade = match value {
        Value::Number(number, format) if is_shaded && format.is_percent() && !format.is_signed => {
            (number.to_f64() * 5.0 - 1e-9).ceil().clamp(0.0, 5.0) as u8
        }
        _ => 0,
    };
}

/// The visible cells of `row`, with the Markdown in them lowered.
fn build_row(
    table: &EvaluatedTable,
    row: usize,
    context: BuildContext,
    diagnostics: &mut Diagnostics,
) -> Vec<Cell> {
    let (mut cells, program) = (Vec::new(), context.program());
    table.read_row(row, &mut cells);
    if table.columns.iter().any(|column| column.is_markdown) {
        let scope = table.def.create_row_scope(Scope::new(&program.names, Some(table.def.system)));
        let environment = Environment { program, scope: &scope, inputs: &table.build_row_inputs(row) };
        for (cell, column) in cells.iter_mut().zip(table.visible_columns()) {
            if table.columns[column].is_markdown
                && let Value::Text(text) = table.get_display_value(row, column)
            {
                let span = table.def.get_cell_span(row, column);
                let raw = context.sources.get_text(span.file).get(span.range()).unwrap_or_default();
                let source = SpannedString::from_decoded(text, raw, span);
                *cell = Cell::new(Lowerer::new(context, environment, diagnostics).lower_markdown(&source));
            }
        }
    }
    cells
}

fn build_notes(
    table: &EvaluatedTable,
    context: BuildContext,
    diagnostics: &mut Diagnostics,
) -> Vec<Vec<Inline>> {
    let mut scope = Scope::new(&context.program().names, Some(table.def.system));
    if let Some(each) = &table.def.each {
        scope.bind(&each.name, 0);
    }
    let environment = Environment {
        program: context.program(),
        scope: &scope,
        inputs: std::slice::from_ref(&table.each_item),
    };
    let mut notes = Vec::new();
    for note in
        table.def.notes.iter().filter(|note| note.mark.as_ref().is_none_or(|mark| has_mark(table, mark)))
    {
        let mark = note.mark.iter().map(|mark| Inline::Text(format_compact!("{mark} ")));
        notes.push(
            mark.chain(Lowerer::new(context, environment, diagnostics).lower_markdown(&note.markdown))
                .collect(),
        );
    }
    if table.is_capped() {
        notes.push(vec![Inline::from_text(&context.translations.format_count("capped", EXPLOSION_LIMIT))]);
    }
    notes
}

/// Whether a word in a visible cell or heading ends in the footnote mark `mark`.
fn has_mark(table: &EvaluatedTable, mark: &str) -> bool {
    let is_marked = |word: &str| word.strip_suffix(mark).is_some_and(|rest| !rest.ends_with(mark));
    table.visible_columns().any(|column| {
        let texts = (0..table.table.row_count()).map(|row| table.get_display_value(row, column).to_text());
        texts.chain([table.columns[column].name.clone()]).any(|text| text.split(' ').any(is_marked))
    })
}

fn build_head(table: &EvaluatedTable) -> Vec<Vec<Cell>> {
    let columns: Vec<_> = table.visible_columns().map(|column| &table.columns[column]).collect();
    let groups = columns
        .chunk_by(|a, b| a.group == b.group)
        .map(|group| Cell { column_span: group.len(), ..Cell::from_text(&group[0].group) });
    let group_row = columns.iter().any(|column| !column.group.is_empty()).then(|| groups.collect());
    group_row
        .into_iter()
        .chain([columns.iter().map(|column| Cell::from_text(&column.name)).collect()])
        .collect()
}

/// A column of numbers is centered, and a column of words is left-aligned.
fn choose_alignment(table: &EvaluatedTable, column: usize) -> Alignment {
    let is_numeric_text = |text: &str| {
        let letter_count = text.chars().take(20).filter(|character| character.is_alphabetic()).count();
        text.len() < 20
            && (letter_count == 0
                || (letter_count <= 4 && text.contains(|character: char| character.is_ascii_digit())))
    };
    let is_numeric = |row| match table.get_display_value(row, column) {
        Value::Text(text) => is_numeric_text(text),
        value @ (Value::Row(..) | Value::Table(_)) => is_numeric_text(&value.get_public_id()),
        value => matches!(value, Value::Number(..) | Value::None),
    };
    if (0..table.table.row_count()).all(is_numeric) { Alignment::Center } else { Alignment::Left }
}
