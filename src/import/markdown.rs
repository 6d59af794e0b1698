//! The tables of a Markdown file.

use pulldown_cmark::{Event, Options, Parser, Tag, TagEnd};

use tablewright_engine::source::FileId;

use super::read::{Row, Sheet};
use crate::markdown::split_cells;
use crate::markdown::{Preprocessor, find_body_start};

/// Reads each cell as plain text, without emphasis or links.
pub(super) fn read_markdown_tables(source: &str) -> Result<Vec<Sheet>, String> {
    let body_start = find_body_start(source);
    let body = Preprocessor::run(&source[body_start..]);
    if let Some(warning) =
        body.collect_diagnostics(|range| FileId::default().span(range)).find(|_| body.has_comments)
    {
        let line = source[..body_start + warning.span.range().start].matches('\n').count() + 1;
        return Err(format!("line {line}: {}; {}", warning.message, warning.help.unwrap_or_default()));
    }
    let text = &*body.text;
    let notes = Vec::from_iter(body.has_comments.then(|| "comments were left out".to_owned()));
    let (mut sheets, mut plain_text, mut heading) = (Vec::<Sheet>::new(), String::new(), None);
    let (mut line, mut counted_offset) = (1, 0);
    for (event, range) in Parser::new_ext(text, Options::ENABLE_TABLES).into_offset_iter() {
        let rows = sheets.last_mut().map(|sheet| &mut sheet.rows);
        match (event, rows) {
            (Event::Start(Tag::Heading { .. } | Tag::TableCell), _) => plain_text.clear(),
            (Event::InlineHtml(tag), _)
                if tag.trim_end_matches(['>', '/', ' ']).eq_ignore_ascii_case("<br") =>
            {
                plain_text.push('\n')
            }
            (Event::InlineHtml(tag), _) if tag.starts_with("<!--") => {}
            (Event::Text(text) | Event::Code(text) | Event::InlineHtml(text), _) => plain_text += &text,
            (Event::End(TagEnd::Heading(_)), _) => heading = Some(plain_text.clone()),
            (Event::Start(Tag::Table(_)), _) => sheets.push(Sheet {
                name: heading.clone().unwrap_or_default(),
                title: heading.clone(),
                notes: notes.clone(),
                ..Sheet::default()
            }),
            (Event::Start(Tag::TableHead | Tag::TableRow), Some(rows)) => {
                let start = body_start + body.map_to_source(range.clone()).start;
                (line, counted_offset) = (line + source[counted_offset..start].matches('\n').count(), start);
                let extra_text = rows.first().and_then(|header| {
                    split_cells(&text[range]).get(header.cells.len()..).map(<[_]>::concat)
                });
                if let Some(extra_text) = extra_text.filter(|extra_text| !extra_text.trim().is_empty()) {
                    return Err(format!(
                        "line {line} has more cells than the header, so `{}` would be lost; escape `|` in a cell as `\\|`",
                        extra_text.trim()
                    ));
                }
                rows.push(Row { number: line, cells: Vec::new() });
            }
            (Event::End(TagEnd::TableCell), Some(rows)) => {
                if let Some(row) = rows.last_mut() {
                    row.cells.push(plain_text.clone());
                }
            }
            _ => {}
        }
    }
    Ok(sheets)
}
