//! Builds the record view of one row.

use super::anchors::slugify;
use super::table::{get_anchor, get_column_id, get_row_label};
use crate::evaluate::EvaluatedTable;
use crate::view::{
    Alignment, Cell, ColumnView, Inline, InlineStyle, RecordField, RecordView, TableData, TableView,
};

/// `cells` are the visible cells of `row`. The label cells become the caption, and empty cells are left out.
pub(super) fn build_record(
    table: &EvaluatedTable,
    row: usize,
    cells: Vec<Cell>,
    notes: Vec<Vec<Inline>>,
) -> RecordView {
    let caption = vec![Inline::from_text(&get_row_label(table, row, &cells))];
    let (mut rows, mut fields, mut current_group) = (Vec::new(), Vec::new(), "");
    let cells = cells.into_iter().zip(table.visible_columns().enumerate()).skip(table.key_column_count());
    for (cell, (visible_index, index)) in cells.filter(|(cell, _)| !cell.content.is_empty()) {
        let column = &table.columns[index];
        let group = if std::mem::replace(&mut current_group, &column.group) == column.group {
            ""
        } else {
            &column.group
        };
        if !group.is_empty() {
            let heading = Inline::Styled(InlineStyle::Strong, vec![Inline::from_text(group)]);
            rows.push(vec![Cell { column_span: 2, ..Cell::new(vec![heading]) }]);
        }
        let value = if column.is_markdown { cell.to_value() } else { table.get_value(row, visible_index) };
        fields.push(RecordField {
            value,
            id: get_column_id(table, index),
            name: column.name.clone(),
            group: group.into(),
            row: rows.len(),
        });
        rows.push(vec![Cell::from_text(&column.name), cell]);
    }
    let table = TableView {
        anchor: slugify(&format!("{} {}", get_anchor(table), table.table.get_public_row_id(row))),
        source_id: Some(table.id.clone()),
        caption,
        columns: vec![ColumnView::from_alignment(Alignment::Left); 2],
        stored_rows: Some(rows),
        notes,
        ..TableView::default()
    };
    RecordView { table, fields }
}
