//! One data table as CSV, for spreadsheets.

use crate::view::TableView;

/// Whether a spreadsheet would evaluate `cell` as a formula, once any leading apostrophes are removed.
pub(crate) fn needs_apostrophe(cell: &str) -> bool {
    let text = cell.trim_start_matches('\'');
    let is_signed_number = || {
        text.strip_prefix(['+', '-']).is_some_and(|rest| {
            rest.trim_end_matches('%').bytes().all(|byte| byte.is_ascii_digit() || byte == b'.')
        })
    };
    text.starts_with(['\t', '\r'])
        || text.trim_start().starts_with(['=', '@'])
        || (text.trim_start().starts_with(['+', '-']) && !is_signed_number())
}

fn escape_cell(cell: String) -> String {
    if needs_apostrophe(&cell) { format!("'{cell}") } else { cell }
}

/// Omits the chances that are shown beside scores and rows, so that the result can be imported again.
pub(crate) fn render_table(table: &TableView) -> Vec<u8> {
    let column_count = table.columns.len() - usize::from(table.roll.is_some());
    let mut writer = csv::Writer::from_writer(Vec::new());
    _ = writer.write_record(table.get_column_names().into_iter().take(column_count).map(escape_cell));
    for row in 0..table.row_count() {
        _ = writer.write_record(
            (0..column_count).map(|column| escape_cell(table.get_value(row, column).to_text().into())),
        );
    }
    writer.into_inner().unwrap_or_default()
}
