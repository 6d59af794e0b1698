//! Inlines as Markdown.

use std::fmt::Write;

use super::PageWriter;
use super::escape::{escape_line_start, escape_outer_spaces, push_escaped, push_with_autolinks};
use crate::render::html::{Escaped, get_tag_name};
use crate::render::url::encode_external_url;
use crate::view::{Inline, InlineStyle, Link, Target};

const DIE_FACES: [char; 6] = ['⚀', '⚁', '⚂', '⚃', '⚄', '⚅'];

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum InlineContext {
    Paragraph,
    /// A heading or a title, which cannot contain a line feed.
    Line,
    Cell,
}

/// A run of at least `min_length` backticks that is longer than any run in `code`.
pub(super) fn build_fence(code: &str, min_length: usize) -> String {
    "`".repeat(code.split(|character| character != '`').map(|run| run.len() + 1).fold(min_length, usize::max))
}

fn write_code(code: &str, context: InlineContext, markdown: &mut String) {
    let code = if context == InlineContext::Cell { code.replace('|', "\\|") } else { code.into() }
        .replace('\n', " ");
    let needs_padding =
        (code.starts_with(['`', ' ']) || code.ends_with(['`', ' '])) && !code.trim().is_empty();
    let (fence, padding) = (build_fence(&code, 1), if needs_padding { " " } else { "" });
    markdown.extend([&*fence, padding, &code, padding, &fence]);
}

impl PageWriter<'_> {
    pub(super) fn render_line(&mut self, inlines: &[Inline], context: InlineContext) -> String {
        let mut markdown = String::new();
        self.write_inlines(inlines, context, &mut markdown);
        match context {
            InlineContext::Paragraph => markdown
                .split('\n')
                .map(|line| escape_line_start(line.trim_ascii()))
                .collect::<Vec<_>>()
                .join("\\\n"),
            InlineContext::Line | InlineContext::Cell => escape_outer_spaces(&markdown),
        }
    }

    fn write_inlines(&mut self, inlines: &[Inline], context: InlineContext, markdown: &mut String) {
        for (index, inline) in inlines.iter().enumerate() {
            let next = inlines.get(index + 1);
            // An exclamation mark before a bracket would start an image.
            if matches!(inline, Inline::Link(_) | Inline::Footnote(_)) && markdown.ends_with('!') {
                markdown.insert(markdown.len() - 1, '\\');
            }
            match inline {
                Inline::Text(text) if self.is_in_link => push_escaped(text, markdown),
                Inline::Text(text) => push_with_autolinks(text, markdown),
                Inline::Code(code) if code.is_empty() => {}
                Inline::Code(code) => write_code(code, context, markdown),
                Inline::Break => *markdown += if context == InlineContext::Paragraph { "\n" } else { "<br>" },
                Inline::Styled(style, content) => self.write_styled(*style, content, next, context, markdown),
                Inline::Link(link) => self.write_link("[", link, context, markdown),
                Inline::Image(image) => self.write_link("![", image, context, markdown),
                Inline::Computed(value) => {
                    if let Some(face) = value.as_die_face() {
                        markdown.extend([DIE_FACES[face.pip_count - 1], '\u{a0}']);
                    }
                    push_escaped(&value.text, markdown);
                }
                Inline::Footnote(index) => {
                    _ = write!(markdown, "[^{}]", index + 1);
                    // A parenthesis or a colon directly after it would make it a link or a definition.
                    if matches!(next, Some(Inline::Text(text)) if text.starts_with(['(', ':'])) {
                        markdown.push('\\');
                    }
                }
                Inline::Anchor(id) => *markdown += &self.render_anchor(id),
                Inline::Task { is_done } => *markdown += if *is_done { "[x] " } else { "[ ] " },
            }
        }
    }

    fn write_link(&mut self, opening: &str, link: &Link, context: InlineContext, markdown: &mut String) {
        let url = match (&self.page, &link.target) {
            (Some(page), target) => page.urls.resolve(target),
            (None, Target::External(url)) => Some(encode_external_url(url)),
            (None, _) => None,
        };
        let Some(url) = url else { return self.write_inlines(&link.content, context, markdown) };
        *markdown += opening;
        let was_in_link = std::mem::replace(&mut self.is_in_link, true);
        self.write_inlines(&link.content, context, markdown);
        self.is_in_link = was_in_link;
        markdown.extend(["](", &url, ")"]);
    }

    /// Empty unless the anchor is the target of a link.
    pub(super) fn render_anchor(&self, id: &str) -> String {
        match self
            .page
            .as_ref()
            .is_some_and(|page| page.context.book.linked_anchors.contains(&(page.id, id.into())))
        {
            true => format!("<a id=\"{}\"></a>", Escaped(id).to_string().replace(['|', '\n'], "")),
            false => String::new(),
        }
    }

    /// Asterisks and tildes delimit text only next to spaces and punctuation. Elsewhere an HTML tag is written.
    fn write_styled(
        &mut self,
        style: InlineStyle,
        content: &[Inline],
        next: Option<&Inline>,
        context: InlineContext,
        markdown: &mut String,
    ) {
        let mut inner = String::new();
        self.write_inlines(content, context, &mut inner);
        let is_boundary =
            |character: char| character.is_whitespace() || "()[.,;:!?'\"-–—/".contains(character);
        let breaks_delimiter = |character: char| character.is_whitespace() || matches!(character, '*' | '~');
        let can_use_delimiters = markdown.chars().next_back().is_none_or(is_boundary)
            && next.is_none_or(|next| {
                matches!(next, Inline::Break)
                    || matches!(next, Inline::Text(text) if text.starts_with(is_boundary))
            })
            && !inner.starts_with(breaks_delimiter)
            && !inner.ends_with(breaks_delimiter);
        match style {
            _ if inner.is_empty() => {}
            InlineStyle::Aside => markdown.extend(["(", &inner, ")"]),
            InlineStyle::Emphasis if can_use_delimiters => markdown.extend(["*", &inner, "*"]),
            InlineStyle::Strong if can_use_delimiters => markdown.extend(["**", &inner, "**"]),
            InlineStyle::Struck if can_use_delimiters => markdown.extend(["~~", &inner, "~~"]),
            _ => _ = write!(markdown, "<{0}>{inner}</{0}>", get_tag_name(style)),
        }
    }
}
