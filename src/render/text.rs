//! Plain text for a terminal.

use unicode_width::UnicodeWidthStr;

use crate::view::{Alignment, TableView, to_plain_text};

/// A column is padded to at most this width.
const MAX_COLUMN_WIDTH: usize = 200;

/// Pads the cells of `lines` so that they form columns.
pub(crate) fn align_columns(lines: &[Vec<String>], is_left_aligned: impl Fn(usize) -> bool) -> String {
    let column_count = lines.iter().map(Vec::len).max().unwrap_or(0);
    let measure_column = |column| {
        lines.iter().filter_map(|line| line.get(column)).map(|cell: &String| cell.width()).max().unwrap_or(0)
    };
    let widths: Vec<_> =
        (0..column_count).map(|column: usize| measure_column(column).min(MAX_COLUMN_WIDTH)).collect();
    let mut text = String::new();
    for line in lines {
        for (column, cell) in line.iter().enumerate() {
            let (cell, padding) =
                (to_single_line(cell), " ".repeat(widths[column].saturating_sub(cell.width())));
            text.extend(if is_left_aligned(column) {
                [&*cell, &padding, "  "]
            } else {
                [&*padding, &cell, "  "]
            });
        }
        text.truncate(text.trim_end_matches(' ').len());
        text.push('\n');
    }
    text
}

/// Replaces line breaks and other control characters with spaces, so that a book cannot send escape sequences.
pub(crate) fn to_single_line(text: &str) -> String {
    text.replace(char::is_control, " ")
}

pub(crate) fn render_table(table: &TableView) -> String {
    let rows = table.rows().map(|row| row.iter().map(|cell| to_plain_text(&cell.content)).collect());
    let lines: Vec<_> = std::iter::once(table.get_column_names()).chain(rows).collect();
    let notes: String =
        table.notes.iter().map(|note| format!("\n{}\n", to_single_line(&to_plain_text(note)))).collect();
    let body = align_columns(&lines, |column| table.columns[column].alignment == Alignment::Left);
    format!("{}\n\n{body}{notes}", to_single_line(&table.get_title()))
}
