//! Inlines as HTML.

use std::fmt::Write;

use compact_str::CompactString;
use tera::Value;

use super::{Escaped, PageWriter};
use crate::view::{ComputedValue, DieFace, Inline, InlineStyle, Link, to_plain_text};

/// A longer fraction is of no use to a reader, and would make the page slow.
const MAX_FRACTION_LENGTH: usize = 1200;

/// Empty if `value` is not a number, or its fraction is too long.
pub(super) fn format_exact_value(value: &ComputedValue) -> CompactString {
    value.to_exact_text().filter(|exact| exact.len() <= MAX_FRACTION_LENGTH).unwrap_or_default()
}

pub(crate) fn get_tag_name(style: InlineStyle) -> &'static str {
    match style {
        InlineStyle::Emphasis => "em",
        InlineStyle::Strong => "strong",
        InlineStyle::Struck => "del",
        InlineStyle::Subscript => "sub",
        InlineStyle::Superscript => "sup",
        InlineStyle::Aside => "small",
    }
}

impl PageWriter<'_> {
    fn write_text(&mut self, text: &str) {
        _ = pulldown_cmark_escape::escape_html_body_text(&mut self.html, text);
    }

    pub(super) fn write_element(&mut self, tag: &str, content: &[Inline]) {
        self.html.extend(["<", tag, ">"]);
        self.write_inlines(content);
        self.html.extend(["</", tag, ">"]);
    }

    /// `inlines` as markup for a template.
    pub(super) fn render_inlines(&mut self, inlines: &[Inline]) -> Value {
        let start = self.html.len();
        self.write_inlines(inlines);
        self.take_markup(start)
    }

    pub(super) fn write_inlines(&mut self, inlines: &[Inline]) {
        for inline in inlines {
            match inline {
                Inline::Text(text) => self.write_text(text),
                Inline::Code(code) => _ = write!(self.html, "<code>{}</code>", Escaped(code)),
                Inline::Break => self.html += "<br>",
                Inline::Styled(style, content) => self.write_element(get_tag_name(*style), content),
                Inline::Link(link) => self.write_link(link, false),
                Inline::Image(image) => self.write_link(image, true),
                Inline::Computed(value) => self.write_computed_value(value),
                Inline::Footnote(index) => {
                    // The footnote links back to its first reference.
                    let number = index + 1;
                    let id = if number > self.last_footnote {
                        format!(" id=\"ref.{number}\"")
                    } else {
                        String::new()
                    };
                    self.last_footnote = self.last_footnote.max(number);
                    _ = write!(self.html, "<sup><a{id} href=\"#note.{number}\">{number}</a></sup>");
                }
                Inline::Anchor(id) => _ = write!(self.html, "<span id=\"{}\"></span>", Escaped(id)),
                Inline::Task { is_done } => {
                    let (word, attribute) = if *is_done { ("done", " checked") } else { ("not_done", "") };
                    let label = Escaped(&self.site.context.book.words[word]);
                    _ = write!(
                        self.html,
                        "<input type=\"checkbox\" disabled{attribute} aria-label=\"{label}\"> "
                    );
                }
            }
        }
    }

    fn write_link(&mut self, link: &Link, is_image: bool) {
        match self.urls.resolve(&link.target) {
            None => self.write_inlines(&link.content),
            Some(url) if is_image => {
                _ = write!(
                    self.html,
                    "<img src=\"{}\" alt=\"{}\" loading=\"lazy\">",
                    Escaped(&url),
                    Escaped(&to_plain_text(&link.content))
                );
            }
            Some(url) => {
                _ = write!(self.html, "<a href=\"{}\">", Escaped(&url));
                self.write_inlines(&link.content);
                self.html += "</a>";
            }
        }
    }

    pub(super) fn intern_formula(&mut self, value: &ComputedValue) -> usize {
        self.formulas
            .get_index_of(&value.formula)
            .unwrap_or_else(|| self.formulas.insert_full(value.formula.clone()).0)
    }

    fn write_computed_value(&mut self, value: &ComputedValue) {
        if !value.formula.is_empty() {
            let index = self.intern_formula(value);
            _ = write!(self.html, "<data value=\"{}\" data-f=\"{index}\">", format_exact_value(value));
        }
        match value.as_die_face() {
            Some(DieFace { pip_count, suffix }) => {
                _ = write!(
                    self.html,
                    "<span class=\"pips p{pip_count}\">{pip_count}</span>{}",
                    Escaped(suffix)
                );
            }
            None => self.write_text(&value.text),
        }
        if !value.formula.is_empty() {
            self.html += "</data>";
        }
    }
}
