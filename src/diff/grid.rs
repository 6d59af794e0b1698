//! Every figure of a book, as grids: one for each table, and one for the prose of each page.

use std::sync::Arc;

use compact_str::{CompactString, ToCompactString};
use rayon::prelude::*;
use rustc_hash::FxHashSet;
use tablewright_engine::expr::{Band, Value, is_mark};
use tablewright_engine::source::normalize_name;

use crate::evaluate::EvaluatedTable;
use crate::pipeline::Compilation;
use crate::resolve::build_table_view;
use crate::view::{Block, Inline, PageView, TableView, to_plain_text, visit_blocks, visit_own_inlines};

/// How many bytes of the text before a figure identify it.
const CONTEXT_LENGTH: usize = 48;

/// Normalized table ids and column ids.
pub(super) type ColumnSet = FxHashSet<(CompactString, CompactString)>;

pub(super) struct Grid {
    pub id: String,
    pub title: String,
    pub columns: Vec<Label>,
    pub rows: Vec<Row>,
}

/// The printed name of a row or a column, and two keys for matching it between revisions, the stronger one first.
#[derive(Default)]
pub(super) struct Label {
    pub text: String,
    pub keys: [CompactString; 2],
}

pub(super) struct Row {
    pub label: Label,
    pub cells: Vec<GridCell>,
}

#[derive(Clone, Default)]
pub(super) struct GridCell {
    pub value: Value,
    /// The chance that is shown beside a score, or `Value::None`.
    pub chance: Value,
}

impl From<Value> for GridCell {
    fn from(value: Value) -> Self {
        Self { value, chance: Value::None }
    }
}

/// Gives the same text for every spelling of one number or band.
pub(super) fn canonicalize_value(value: &Value) -> CompactString {
    match (value, value.as_number()) {
        _ if value.is_none() => CompactString::default(),
        (Value::Text(text), _)
            if !text.contains('(')
                && let Some(band) = Band::try_parse(text) =>
        {
            band.to_compact_string()
                + &text.chars().rev().take_while(|last| is_mark(*last)).collect::<CompactString>()
        }
        (Value::Text(_) | Value::Number(..), Some((number, format))) => {
            number.to_compact_string() + &CompactString::from_iter(format.mark)
        }
        _ => value.to_text().split_whitespace().collect::<Vec<_>>().join(" ").into(),
    }
}

fn get_column_key(table: &EvaluatedTable, column: usize) -> (CompactString, CompactString) {
    (normalize_name(&table.id), normalize_name(&table.table.columns[column].to_text()))
}

pub(super) fn collect_hidden_columns(compilation: &Compilation) -> ColumnSet {
    let mut hidden = ColumnSet::default();
    for table in compilation.evaluated.all_tables() {
        let columns = (0..table.columns.len()).filter(|&column| table.columns[column].is_hidden);
        hidden.extend(columns.map(|column| get_column_key(table, column)));
    }
    hidden
}

/// Omits the book's own hidden columns, and also `omitted_columns`.
pub(super) fn collect_grids(compilation: &Compilation, omitted_columns: &ColumnSet) -> Vec<Grid> {
    let context = compilation.project.create_build_context(&compilation.evaluated);
    let build_table_grids = |table: &Arc<EvaluatedTable>| {
        let (view, mut note_rows) = (build_table_view(table, context, &mut Vec::new()), Vec::new());
        for note in &view.notes {
            collect_prose_rows(&Block::Paragraph(note.clone()), &mut note_rows);
        }
        let notes = build_prose_grid(format!("{} notes", table.id), &table.table.title, note_rows);
        std::iter::once(build_data_grid(table, &view, omitted_columns)).chain(notes)
    };
    let tables = compilation.evaluated.tables.par_iter().flatten().flat_map_iter(build_table_grids);
    tables.chain(compilation.view.pages.par_iter().flat_map_iter(collect_page_grids)).collect()
}

fn build_prose_grid(id: String, title: &str, rows: Vec<Row>) -> Option<Grid> {
    (!rows.is_empty()).then(|| Grid { id, title: title.into(), columns: vec![Label::default()], rows })
}

fn build_data_grid(table: &EvaluatedTable, view: &TableView, omitted_columns: &ColumnSet) -> Grid {
    // Each column's index in the view, and in the table.
    let columns: Vec<_> = table
        .visible_columns()
        .enumerate()
        .filter(|(_, column)| !omitted_columns.contains(&get_column_key(table, *column)))
        .collect();
    let label_count = table.key_column_count().min(columns.len());
    let read_value =
        |row: usize, (view_index, column): (usize, usize)| match table.columns[column].is_markdown {
            true => view.get_value(row, view_index),
            false => table.table.get_row(row)[column].clone(),
        };
    let build_row = |row: usize| {
        let get_chance =
            |column| table.get_chance(row, column).map(|(chance, _)| chance.clone()).unwrap_or_default();
        let cells: Vec<_> = columns
            .iter()
            .map(|&indexes| GridCell { value: read_value(row, indexes), chance: get_chance(indexes.1) })
            .collect();
        let key = match columns[0] {
            (_, 0) if !table.table.row_names.is_empty() => table.table.get_public_row_id(row),
            _ => {
                cells[..label_count].iter().map(|cell| canonicalize_value(cell.value.key()) + "\n").collect()
            }
        };
        let second_key =
            cells.get(label_count).map(|cell| canonicalize_value(&cell.value)).unwrap_or_default();
        let texts: Vec<_> = columns[..label_count]
            .iter()
            .map(|(view_index, _)| view.get_value(row, *view_index).to_text())
            .collect();
        Row { label: Label { text: texts.join(", "), keys: [normalize_name(&key), second_key] }, cells }
    };
    let build_column = |&indexes: &(usize, usize)| Label {
        text: table.get_full_heading(indexes.1).into(),
        keys: [get_column_key(table, indexes.1).1, canonicalize_value(&read_value(0, indexes))],
    };
    let row_count = if columns.is_empty() { 0 } else { table.table.row_count() };
    Grid {
        id: table.id.to_string(),
        title: table.table.title.to_string(),
        columns: columns.iter().filter(|_| row_count > 0).map(build_column).collect(),
        rows: (0..row_count).map(build_row).collect(),
    }
}

fn build_page_table_grid(table: &TableView, page: &PageView, heading: &str) -> Grid {
    let build_label = |text: String, second_key| Label {
        keys: [normalize_name(&canonicalize_value(&Value::from(&*text))), second_key],
        text,
    };
    let mut rows = Vec::new();
    table.visit_rows(|row| {
        let mut cells = Vec::new();
        for cell in row {
            cells.push(GridCell::from(Value::from(&*to_plain_text(&cell.content))));
            cells.extend(std::iter::repeat_n(GridCell::default(), cell.column_span - 1));
        }
        let second_key = cells.get(1).map(|cell| canonicalize_value(&cell.value)).unwrap_or_default();
        rows.push(Row { label: build_label(cells[0].value.to_text().into(), second_key), cells });
    });
    let columns = table
        .get_column_names()
        .into_iter()
        .enumerate()
        .map(|(index, name)| build_label(name, index.to_compact_string()));
    Grid {
        id: format!("{}.md#{heading}", page.path),
        title: page.title.to_string(),
        columns: columns.collect(),
        rows,
    }
}

fn collect_page_grids(page: &PageView) -> Vec<Grid> {
    let (mut grids, mut prose_rows, mut heading) = (Vec::new(), Vec::new(), CompactString::default());
    let mut add_block = |block: &Block| match block.as_table() {
        Some(table) if table.source_id.is_none() => grids.push(build_page_table_grid(table, page, &heading)),
        Some(_) => {}
        None => {
            if let Block::Heading { id, .. } = block {
                heading.clone_from(id);
            }
            collect_prose_rows(block, &mut prose_rows);
        }
    };
    for blocks in std::iter::once(&page.blocks).chain(&page.footnotes) {
        visit_blocks(blocks, &mut add_block);
    }
    grids.extend(build_prose_grid(format!("{}.md", page.path), &page.title, prose_rows));
    grids
}

/// A computed value is identified by the words before it, or else by its formula.
fn collect_prose_rows(block: &Block, rows: &mut Vec<Row>) {
    let mut preceding = String::new();
    visit_own_inlines(block, &mut |inline| match inline {
        Inline::Text(text) => preceding += text,
        Inline::Computed(value) => {
            let start = preceding.ceil_char_boundary(preceding.len().saturating_sub(CONTEXT_LENGTH));
            let words: Vec<_> = preceding[start..].split_whitespace().skip(usize::from(start > 0)).collect();
            let formula: CompactString = value.formula.split_whitespace().collect();
            let label = match words.is_empty() {
                true => Label { text: value.formula.to_string(), keys: [formula.clone(), formula] },
                false => Label {
                    text: format!("“{}{} …”", if start > 0 { "… " } else { "" }, words.join(" ")),
                    keys: [words.concat().into(), formula],
                },
            };
            rows.push(Row { label, cells: vec![value.to_value().into()] });
            preceding += "_";
        }
        _ => {}
    });
}
