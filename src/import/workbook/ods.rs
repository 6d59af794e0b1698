//! OpenDocument spreadsheets, which store the displayed text of each cell beside its value.

use roxmltree::{Document, Node};

use super::{MISSING_RESULT, MergedRange, Worksheet, describe_read_error, get_attribute};
use tablewright_engine::source::CELL_LIMIT;

fn is_element(node: Node, name: &str) -> bool {
    node.tag_name().name() == name
}

fn get_count(node: Node, name: &str) -> usize {
    get_attribute(node, name).and_then(|count| count.parse::<u32>().ok()).unwrap_or(1).max(1) as usize
}

/// Whether a row or column is hidden manually, by a filter, or in a collapsed group.
fn is_hidden(node: Node) -> bool {
    matches!(get_attribute(node, "visibility"), Some("collapse" | "filter"))
        || node.ancestors().any(|group| get_attribute(group, "display") == Some("false"))
}

pub(super) fn read_worksheets(xml: &str) -> Result<Vec<Worksheet>, String> {
    let document = Document::parse(xml).map_err(describe_read_error)?;
    let is_hidden_style = |node: &Node| {
        is_element(*node, "table-properties") && get_attribute(*node, "display") == Some("false")
    };
    let hidden_styles: Vec<_> = document
        .descendants()
        .filter(is_hidden_style)
        .filter_map(|node| get_attribute(node.parent()?, "name"))
        .collect();
    let spreadsheet = document.descendants().find(|node| is_element(*node, "spreadsheet"));
    let tables = spreadsheet.ok_or_else(|| describe_read_error("no `spreadsheet` element found"))?.children();
    let read_table = |table: Node| {
        let is_hidden =
            get_attribute(table, "style-name").is_some_and(|style| hidden_styles.contains(&style));
        Ok(Worksheet { is_hidden, ..read_worksheet(table)? })
    };
    tables.filter(|node| is_element(*node, "table")).map(read_table).collect()
}

fn read_worksheet(table: Node) -> Result<Worksheet, String> {
    let mut worksheet =
        Worksheet { name: get_attribute(table, "name").unwrap_or_default().into(), ..Worksheet::default() };
    let (mut row, mut column) = (0, 0);
    // A chart or a text box on the sheet may contain a nested table.
    let belongs_to_sheet =
        |node: &Node| node.ancestors().find(|ancestor| is_element(*ancestor, "table")) == Some(table);
    for node in table.descendants() {
        if is_element(node, "table-column") && belongs_to_sheet(&node) {
            let end = column + get_count(node, "number-columns-repeated");
            worksheet.hidden_columns.extend(is_hidden(node).then_some(column..=end - 1));
            column = end;
        } else if is_element(node, "table-row") && belongs_to_sheet(&node) {
            let end = row + get_count(node, "number-rows-repeated");
            worksheet.hidden_rows.extend(is_hidden(node).then_some(row..=end - 1));
            read_row(node, row..end, &mut worksheet)?;
            row = end;
        }
    }
    Ok(worksheet)
}

fn read_row(node: Node, rows: std::ops::Range<usize>, worksheet: &mut Worksheet) -> Result<(), String> {
    let mut start = 0;
    for cell in node.children().filter(Node::is_element) {
        let columns = start..start + get_count(cell, "number-columns-repeated");
        start = columns.end;
        let text = read_cell_text(cell);
        if !is_element(cell, "table-cell") || text.as_ref().is_ok_and(String::is_empty) {
            continue;
        } else if rows.len().saturating_mul(columns.len()).saturating_add(worksheet.cells.len())
            > 2 * CELL_LIMIT
        {
            return Err(format!(
                "sheet `{}` exceeds the limit of {CELL_LIMIT} cells; split the sheet",
                worksheet.name
            ));
        }
        let [height, width] =
            ["number-rows-spanned", "number-columns-spanned"].map(|name| get_count(cell, name));
        for (row, column) in rows.clone().flat_map(|row| columns.clone().map(move |column| (row, column))) {
            worksheet.add_cell(row, column, text.clone());
            if height > 1 || width > 1 {
                worksheet
                    .merged_ranges
                    .push(MergedRange { rows: row..=row + height - 1, columns: column..=column + width - 1 });
            }
        }
    }
    Ok(())
}

/// Joins the cell's paragraphs. A comment is not a direct child paragraph, so it is omitted.
fn read_cell_text(cell: Node) -> Result<String, String> {
    let read_node = |node: Node| match node.tag_name().name() {
        // Repeated spaces are only alignment padding.
        "s" if node.prev_sibling().and_then(|text| text.text()).is_some_and(|text| text.ends_with(' ')) => {
            String::new()
        }
        "s" | "tab" => " ".into(),
        "line-break" => "\n".into(),
        _ => node.text().filter(|_| node.is_text()).unwrap_or_default().into(),
    };
    let paragraphs = cell.children().filter(|child| is_element(*child, "p"));
    let lines: Vec<String> =
        paragraphs.map(|paragraph| paragraph.descendants().map(read_node).collect()).collect();
    let value_attributes = ["string-value", "value", "date-value", "time-value", "boolean-value"];
    match value_attributes.into_iter().find_map(|name| get_attribute(cell, name)) {
        _ if !lines.is_empty() => Ok(lines.join("\n")),
        Some(value) => Ok(value.into()),
        None if get_attribute(cell, "formula").is_some() => Err(MISSING_RESULT.into()),
        None => Ok(String::new()),
    }
}
