//! One table as JSON, for scripts.

use compact_str::CompactString;
use serde_json::json;

use crate::view::{Inline, InlineStyle, TableView, to_plain_text};

/// The exact value of the first computed number.
fn find_exact_value(content: &[Inline]) -> Option<CompactString> {
    content
        .iter()
        .find_map(|inline| if let Inline::Computed(value) = inline { value.to_exact_text() } else { None })
}

/// The exact chance that is shown beside a class's score.
fn find_chance(content: &[Inline]) -> Option<CompactString> {
    if let Some(Inline::Styled(InlineStyle::Aside, chance)) = content.last() {
        find_exact_value(chance)
    } else {
        None
    }
}

pub(crate) fn render_table(table: &TableView) -> String {
    let (mut rows, mut exact, mut chances) = (Vec::new(), Vec::new(), Vec::new());
    table.visit_rows(|row| {
        rows.push(Vec::from_iter(row.iter().map(|cell| to_plain_text(&cell.content))));
        exact.push(Vec::from_iter(row.iter().map(|cell| find_exact_value(&cell.content))));
        chances.push(Vec::from_iter(row.iter().map(|cell| find_chance(&cell.content))));
    });
    let notes: Vec<_> = table.notes.iter().map(|note| to_plain_text(note)).collect();
    let document = json!({
        "id": table.source_id,
        "title": table.get_title(),
        "columns": table.get_column_names(),
        "rows": rows,
        "exact": exact,
        "chances": chances,
        "notes": notes,
    });
    format!("{document}\n")
}
