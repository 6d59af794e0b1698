//! Blocks as JSON for the templates.

use serde_json::{Value, json};

use super::{HandoutConverter, Label};
use crate::render::chart;
use crate::view::{Block, Inline, InlineStyle, PageId, TableView, to_plain_text};

/// A callout with fewer characters is not split between columns.
const SHORT_CALLOUT_LENGTH: usize = 700;

impl<'a> HandoutConverter<'a> {
    /// The empty anchor gets the label of the page's first link target.
    pub(super) fn assign_labels(&mut self, page: PageId, blocks: &'a [Block]) {
        for block in blocks {
            let anchor = match block {
                Block::Heading { id, .. } => id,
                Block::Table(table) => &table.anchor,
                Block::Record(record) => &record.table.anchor,
                Block::Chart(chart) => &chart.table.anchor,
                _ => continue,
            };
            let new_label = Label { name: format!("place-{}", self.labels.len()), is_written: false };
            let label = self.labels.entry((page, anchor)).or_insert(new_label).clone();
            self.labels.entry((page, "")).or_insert(label);
        }
    }

    /// A page may occur twice in a handout, but each label may occur only once.
    fn take_label(&mut self, anchor: &'a str) -> Option<String> {
        let label = self.labels.get_mut(&(self.page?, anchor)).filter(|_| !anchor.is_empty())?;
        (!std::mem::replace(&mut label.is_written, true)).then(|| label.name.clone())
    }

    pub(super) fn convert_blocks(&mut self, blocks: &'a [Block]) -> Value {
        blocks.iter().filter_map(|block| self.convert_block(block)).collect()
    }

    /// `kind` is also the key of the word that replaces an empty `title`.
    fn convert_callout(&mut self, kind: &str, name: &str, title: &[Inline], body: &'a [Block]) -> Value {
        let estimate_length = |block: &Block| match block {
            Block::Paragraph(content)
                if content.len() < 30 && !content.iter().any(|inline| matches!(inline, Inline::Image(_))) =>
            {
                50 + to_plain_text(content).len()
            }
            _ => SHORT_CALLOUT_LENGTH,
        };
        let is_short = body.iter().map(estimate_length).sum::<usize>() < SHORT_CALLOUT_LENGTH;
        let default_title = [Inline::from_text(&self.context.book.words[kind])];
        let title = self.convert_inlines(if title.is_empty() { &default_title } else { title });
        json!({"kind": "callout", "callout_kind": kind, "name": name, "title": title, "body": self.convert_blocks(body), "is_short": is_short})
    }

    /// The keys that a table and a chart both have.
    pub(super) fn convert_figure(&mut self, kind: &str, table: &'a TableView) -> Value {
        let notes: Vec<_> = table.notes.iter().map(|note| self.convert_inlines(note)).collect();
        let (label, caption) = (self.take_label(&table.anchor), self.convert_inlines(&table.caption));
        json!({"kind": kind, "id": table.source_id, "label": label, "caption": caption, "notes": notes})
    }

    fn convert_block(&mut self, block: &'a Block) -> Option<Value> {
        Some(match block {
            Block::Paragraph(content) => {
                json!({"kind": "paragraph", "content": self.convert_inlines(content)})
            }
            Block::Heading { level, id, content } => {
                json!({"kind": "heading", "level": level, "label": self.take_label(id), "content": self.convert_inlines(content)})
            }
            Block::List { start, items } => {
                let items: Value = items.iter().map(|item| self.convert_blocks(item)).collect();
                json!({"kind": "list", "start": start, "items": items})
            }
            Block::Quote(body) => json!({"kind": "quote", "body": self.convert_blocks(body)}),
            Block::Callout(callout) => {
                self.convert_callout(callout.kind.as_str(), &callout.name, &callout.title, &callout.body)
            }
            Block::Details { summary, body } => self.convert_callout("details", "details", summary, body),
            Block::Code { text, .. } => {
                json!({"kind": "code", "content": self.convert_inlines(&split_code_lines(text))})
            }
            Block::Rule => json!({"kind": "rule"}),
            Block::Table(table) => self.convert_table(table),
            Block::Record(record) => self.convert_table(&record.table),
            Block::Chart(chart) => {
                let (mut node, svg) =
                    (self.convert_figure("chart", &chart.table), chart::render_svg(chart, true));
                self.record_missing_glyphs(&svg);
                (node["svg"], node["description"]) = (svg.into(), chart.describe().into());
                node
            }
            Block::Calculator(calculator) => match calculator.get_printable_table() {
                Some(table) => self.convert_table(table),
                None => {
                    let text = format!(
                        "{}. {}",
                        calculator.table.get_title(),
                        &self.context.book.words["calculator_on_site"]
                    );
                    let content = [Inline::Styled(InlineStyle::Emphasis, vec![Inline::from_text(&text)])];
                    json!({"kind": "paragraph", "content": self.convert_inlines(&content)})
                }
            },
            Block::PageEmbed(_) => return None,
        })
    }
}

/// Indentation is kept as no-break spaces.
fn split_code_lines(text: &str) -> Vec<Inline> {
    let convert_line = |line: &str| {
        let line = line.replace('\t', "    ");
        let content = line.trim_start_matches(' ');
        [Inline::Break, Inline::from_text(&("\u{a0}".repeat(line.len() - content.len()) + content))]
    };
    text.trim_end().lines().flat_map(convert_line).skip(1).collect()
}
