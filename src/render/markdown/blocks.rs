//! Blocks as Markdown.

use tera::Value;

use super::PageWriter;
use super::inlines::{InlineContext, build_fence};
use crate::render::RenderResult;
use crate::render::html::Escaped;
use crate::view::{Block, Inline, InlineStyle, to_plain_text};

/// Puts `first_prefix` before the first line of `text`, and `prefix` before the others.
pub(crate) fn prefix_lines(text: &str, first_prefix: &str, prefix: &str) -> String {
    let prefix_line = |(index, line): (usize, &str)| match if index == 0 { first_prefix } else { prefix } {
        prefix if line.is_empty() => prefix.trim_end().to_owned(),
        prefix => format!("{prefix}{line}"),
    };
    text.split('\n').enumerate().map(prefix_line).collect::<Vec<_>>().join("\n")
}

/// Whether a list item can be written without blank lines.
fn is_tight_item(item: &[Block]) -> bool {
    match item {
        [] | [Block::Paragraph(_)] => true,
        // Only a list that starts at 1, with an item that is not empty, can interrupt a paragraph.
        [Block::Paragraph(_), Block::List { start: None | Some(1), items }] => {
            items.first().is_some_and(|first| !first.is_empty())
        }
        _ => false,
    }
}

impl PageWriter<'_> {
    pub(super) fn render_blocks(&mut self, blocks: &[Block]) -> RenderResult<String> {
        self.join_blocks(blocks, "\n\n")
    }

    /// Adjacent lists with the same marker would merge, so every second one takes the alternative marker.
    fn join_blocks(&mut self, blocks: &[Block], separator: &str) -> RenderResult<String> {
        let (mut parts, mut previous_list) = (Vec::new(), None);
        for block in blocks {
            let (markdown, list) = match block {
                Block::List { start, items } => {
                    let is_alternative = previous_list == Some((start.is_some(), false));
                    (
                        self.render_list(*start, items, is_alternative)?,
                        Some((start.is_some(), is_alternative)),
                    )
                }
                other => (self.render_block(other)?, None),
            };
            if !markdown.is_empty() {
                parts.push(markdown);
                previous_list = list;
            }
        }
        Ok(parts.join(separator))
    }

    pub(super) fn render_footnotes(&mut self, footnotes: &[Vec<Block>]) -> RenderResult<String> {
        let mut parts = Vec::new();
        for (number, footnote) in (1..).zip(footnotes) {
            parts.push(prefix_lines(&self.render_blocks(footnote)?, &format!("[^{number}]: "), "    "));
        }
        Ok(parts.join("\n\n"))
    }

    pub(super) fn render_title(&mut self, content: &[Inline]) -> String {
        self.render_line(&[Inline::Styled(InlineStyle::Strong, content.to_vec())], InlineContext::Line)
    }

    fn render_block(&mut self, block: &Block) -> RenderResult<String> {
        Ok(match block {
            Block::Paragraph(content) => self.render_line(content, InlineContext::Paragraph),
            Block::Heading { level, content, .. } => {
                format!("{} {}", "#".repeat((*level).into()), self.render_line(content, InlineContext::Line))
            }
            Block::List { start, items } => self.render_list(*start, items, false)?,
            Block::Quote(body) => prefix_lines(&self.render_blocks(body)?, "> ", "> "),
            Block::Callout(callout) => {
                let fields = vec![
                    ("kind", callout.kind.as_str().into()),
                    ("name", callout.name.as_str().into()),
                    ("title", Value::safe_string(&self.render_title(&callout.title))),
                    ("body", Value::safe_string(&self.render_blocks(&callout.body)?)),
                ];
                self.render_figure("callout", fields)?
            }
            Block::Details { summary, body } => self.render_details(summary, body)?,
            Block::Code { language, text } => {
                format!(
                    "{0}{1}\n{2}\n{0}",
                    build_fence(text, 3),
                    language.replace('`', ""),
                    text.strip_suffix('\n').unwrap_or(text)
                )
            }
            Block::Rule => "***".into(),
            Block::Table(table) => self.render_table(table, false)?,
            Block::Record(record) => self.render_record(record)?,
            Block::Chart(chart) => self.render_chart(chart)?,
            Block::Calculator(calculator) => self.render_calculator(calculator)?,
            Block::PageEmbed(_) => String::new(),
        })
    }

    fn render_details(&mut self, summary: &[Inline], body: &[Block]) -> RenderResult<String> {
        let anchors = summary.iter().filter_map(|inline| {
            if let Inline::Anchor(id) = inline { Some(self.render_anchor(id)) } else { None }
        });
        let anchors: String =
            anchors.filter(|anchor| !anchor.is_empty()).map(|anchor| anchor + "\n\n").collect();
        let summary = if summary.is_empty() { self.words["details"].into() } else { to_plain_text(summary) };
        Ok(format!(
            "{anchors}<details>\n<summary>{}</summary>\n\n{}\n\n</details>",
            Escaped(&summary),
            self.render_blocks(body)?
        ))
    }

    fn render_list(
        &mut self,
        start: Option<u64>,
        items: &[Vec<Block>],
        is_alternative: bool,
    ) -> RenderResult<String> {
        let (bullet, delimiter) = if is_alternative { ("+ ", ')') } else { ("- ", '.') };
        let (separator, mut parts) =
            (if items.iter().all(|item| is_tight_item(item)) { "\n" } else { "\n\n" }, Vec::new());
        for (index, item) in (0..).zip(items) {
            let marker = start.map_or(bullet.into(), |start| format!("{}{delimiter} ", start + index));
            parts.push(prefix_lines(&self.join_blocks(item, separator)?, &marker, &" ".repeat(marker.len())));
        }
        Ok(parts.join(separator))
    }
}
