//! Blocks as HTML.

use std::fmt::Write;

use super::{Escaped, PageWriter};
use crate::render::RenderResult;
use crate::view::{Block, Callout, Inline};

impl PageWriter<'_> {
    pub(super) fn write_blocks(&mut self, blocks: &[Block]) -> RenderResult {
        for block in blocks {
            self.write_block(block)?;
            self.html.push('\n');
        }
        Ok(())
    }

    fn write_between(&mut self, opening: &str, body: &[Block], closing: &str) -> RenderResult {
        self.html += opening;
        self.write_blocks(body)?;
        self.html += closing;
        Ok(())
    }

    fn write_block(&mut self, block: &Block) -> RenderResult {
        match block {
            Block::Paragraph(content) => self.write_element("p", content),
            Block::Heading { level, id, content } => {
                _ = if id.is_empty() {
                    write!(self.html, "<h{level}>")
                } else {
                    write!(self.html, "<h{level} id=\"{}\">", Escaped(id))
                };
                self.write_inlines(content);
                _ = write!(self.html, "</h{level}>");
            }
            Block::List { start, items } => self.write_list(*start, items)?,
            Block::Quote(body) => self.write_between("<blockquote>", body, "</blockquote>")?,
            Block::Callout(callout) => self.write_callout(callout)?,
            Block::Details { summary, body } => {
                let default_summary = [Inline::from_text(&self.site.context.book.words["details"])];
                self.html += "<details>";
                self.write_element("summary", if summary.is_empty() { &default_summary } else { summary });
                self.write_between("", body, "</details>")?;
            }
            Block::Code { text, .. } => _ = write!(self.html, "<pre><code>{}</code></pre>", Escaped(text)),
            Block::Rule => self.html += "<hr>",
            Block::Table(table) => self.write_table(table, false)?,
            Block::Record(record) => self.write_record(record)?,
            Block::Chart(chart) => self.write_chart(chart)?,
            Block::Calculator(calculator) => self.write_calculator(calculator)?,
            Block::PageEmbed(_) => {}
        }
        Ok(())
    }

    fn write_list(&mut self, start: Option<u64>, items: &[Vec<Block>]) -> RenderResult {
        match start {
            None => self.html += "<ul>",
            Some(1) => self.html += "<ol>",
            Some(start) => _ = write!(self.html, "<ol start=\"{start}\">"),
        }
        for item in items {
            match &item[..] {
                [Block::Paragraph(content)] => self.write_element("li", content),
                _ => self.write_between("<li>", item, "</li>")?,
            }
        }
        self.html += if start.is_some() { "</ol>" } else { "</ul>" };
        Ok(())
    }

    fn write_callout(&mut self, callout: &Callout) -> RenderResult {
        let (title, start) = (self.render_inlines(&callout.title), self.html.len());
        self.write_blocks(&callout.body)?;
        let body = self.take_markup(start);
        let fields = vec![
            ("kind", callout.kind.as_str().into()),
            ("name", callout.name.as_str().into()),
            ("title", title),
            ("body", body),
        ];
        self.write_template("callout", fields)
    }

    pub(super) fn write_footnotes(&mut self, footnotes: &[Vec<Block>]) -> RenderResult {
        if footnotes.is_empty() {
            return Ok(());
        }
        let words = &self.site.context.book.words;
        _ = write!(
            self.html,
            "<section class=\"footnotes\" aria-label=\"{}\"><ol>",
            Escaped(&words["footnotes"])
        );
        for (number, footnote) in (1..).zip(footnotes) {
            let closing =
                format!("<a href=\"#ref.{number}\" aria-label=\"{}\">↑</a></li>", Escaped(&words["back"]));
            self.write_between(&format!("<li id=\"note.{number}\">"), footnote, &closing)?;
        }
        self.html += "</ol></section>";
        Ok(())
    }
}
