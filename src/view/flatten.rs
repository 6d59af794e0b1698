//! Blocks as lines of inlines, for a cell, a heading or a printed footnote.

use super::{Block, Inline};

fn push_line(line: Vec<Inline>, output: &mut Vec<Inline>) {
    if output.last().is_some_and(|last| !matches!(last, Inline::Break)) {
        output.push(Inline::Break);
    }
    output.extend(line);
}

/// Appends each block to `output` as a line.
pub(crate) fn flatten_blocks(blocks: Vec<Block>, output: &mut Vec<Inline>) {
    for block in blocks {
        match block {
            Block::Paragraph(content) | Block::Heading { content, .. } => push_line(content, output),
            Block::Code { text, .. } => push_line(vec![Inline::Code(text.trim_end().into())], output),
            Block::Quote(body) => flatten_blocks(body, output),
            Block::Callout(callout) => {
                push_line(callout.title, output);
                flatten_blocks(callout.body, output);
            }
            Block::Details { summary, body } => {
                push_line(summary, output);
                flatten_blocks(body, output);
            }
            Block::List { start, items } => {
                for (index, item) in (0..).zip(items) {
                    let marker = start.map_or("• ".into(), |start| format!("{}. ", start + index));
                    let mut line = Vec::new();
                    flatten_blocks(item, &mut line);
                    line.insert(0, Inline::from_text(&marker));
                    push_line(line, output);
                }
            }
            other => {
                let Some(table) = other.as_visible_table() else { continue };
                for row in table.head.iter().map(Into::into).chain(table.rows()) {
                    let cells = row
                        .iter()
                        .flat_map(|cell| [Inline::from_text(" · ")].into_iter().chain(cell.content.clone()));
                    push_line(cells.skip(1).collect(), output);
                }
            }
        }
    }
}
