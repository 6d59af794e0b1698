//! Builds the syntax tree. Markdown events and HTML tags open and close elements on the same stack.

mod element;
mod extensions;
mod html;
mod tables;

use std::ops::Range;

use compact_str::CompactString;
use pulldown_cmark::{CodeBlockKind, Event, LinkType, Options, Tag, TagEnd};
use tablewright_engine::source::{
    Code, Diagnostic, Diagnostics, NESTING_LIMIT, OrderedMap, Span, SpannedString, normalize_name,
};

use super::syntax::{Alignment, Block, Destination, Inline, InlineStyle};
use element::{ElementKind, OpenElement};

pub(crate) use tables::split_cells;

pub(super) struct Parser<'a> {
    /// Maps a range of the text that is being parsed to its span in the file.
    get_span: &'a dyn Fn(Range<usize>) -> Span,
    diagnostics: &'a mut Diagnostics,
    stack: Vec<OpenElement>,
    /// By normalized label.
    footnotes: OrderedMap<CompactString, Vec<Block>>,
    is_too_deep: bool,
}

impl<'a> Parser<'a> {
    pub(super) fn new(
        get_span: &'a dyn Fn(Range<usize>) -> Span,
        allows_blocks: bool,
        diagnostics: &'a mut Diagnostics,
    ) -> Self {
        let root = OpenElement::new(
            if allows_blocks { ElementKind::Wrapper } else { ElementKind::Span },
            get_span(0..0),
            None,
        );
        Self {
            get_span,
            diagnostics,
            stack: vec![root],
            footnotes: OrderedMap::default(),
            is_too_deep: false,
        }
    }

    /// Returns the root element and the footnotes.
    pub(super) fn finish(mut self) -> (OpenElement, Vec<Vec<Block>>) {
        self.close_to_depth(1);
        (self.stack.pop().expect("the root is never closed"), self.footnotes.into_values().collect())
    }

    fn current(&mut self) -> &mut OpenElement {
        self.stack.last_mut().expect("the root is never closed")
    }

    fn open_element(&mut self, kind: ElementKind, span: Span, tag: Option<CompactString>) {
        if self.stack.len() > NESTING_LIMIT && !std::mem::replace(&mut self.is_too_deep, true) {
            let message = format!(
                "the nesting of Markdown and HTML elements exceeds the limit of {NESTING_LIMIT} levels"
            );
            self.diagnostics.push(
                Diagnostic::new(Code::Limit, span, message)
                    .with_help("flatten them, and close every HTML tag"),
            );
        }
        self.stack.push(OpenElement::new(kind, span, tag));
    }

    fn close_to_depth(&mut self, depth: usize) {
        while self.stack.len() > depth {
            let element = self.stack.pop().expect("the stack is deeper than `depth`");
            self.close_element(element);
        }
    }

    /// `text` starts at `offset` in the text that `get_span` maps.
    pub(super) fn parse_markdown(&mut self, text: &str, offset: usize, options: Options) {
        let mut html = String::new();
        let mut events = pulldown_cmark::Parser::new_ext(text, options).into_offset_iter();
        while let Some((event, range)) = events.next().filter(|_| !self.is_too_deep) {
            let (raw, start, get_span) = (&text[range.clone()], offset + range.start, self.get_span);
            let span = || get_span(start..offset + range.end);
            match event {
                Event::Text(text) => self.current().push_text(&text),
                Event::SoftBreak => self.current().push_text("\n"),
                Event::HardBreak => self.current().inlines.push(Inline::Break),
                Event::Code(code) => {
                    self.current().inlines.push(extensions::build_code_or_formula(
                        SpannedString::from_decoded(&code, raw, span()),
                    ));
                }
                Event::Rule => self.current().push_block(Block::Rule),
                Event::TaskListMarker(is_done) => self.current().inlines.push(Inline::Task { is_done }),
                Event::FootnoteReference(label) => {
                    let index = self.intern_footnote(&label);
                    self.current().inlines.push(Inline::Footnote(index));
                }
                Event::Start(Tag::HtmlBlock) => html.clear(),
                Event::Html(line) => html += &line,
                Event::End(TagEnd::HtmlBlock) => {
                    self.parse_html(&SpannedString::from_decoded(&html, raw, span()), true)
                }
                Event::InlineHtml(tag) => {
                    self.parse_html(&SpannedString::from_decoded(&tag, raw, span()), false)
                }
                Event::Start(Tag::Paragraph) if raw.contains('|') && self.recover_table(raw, start) => {
                    events.find(|(event, _)| *event == Event::End(TagEnd::Paragraph));
                }
                Event::Start(tag) => {
                    let span = span();
                    let kind = self.classify_tag(tag, raw, span);
                    self.open_element(kind, span, None);
                }
                Event::End(end) => {
                    if end == TagEnd::TableRow {
                        self.recover_extra_cells(raw, span());
                    }
                    self.close_to_depth(
                        self.stack.iter().rposition(|element| element.tag.is_none()).unwrap_or(0).max(1),
                    );
                    self.close_ended_tags();
                }
                Event::InlineMath(_) | Event::DisplayMath(_) => self.current().push_text(raw),
            }
        }
    }

    fn intern_footnote(&mut self, label: &str) -> usize {
        let entry = self.footnotes.entry(normalize_name(label));
        let index = entry.index();
        entry.or_default();
        index
    }

    fn classify_tag(&mut self, tag: Tag, raw: &str, span: Span) -> ElementKind {
        match tag {
            Tag::Paragraph => ElementKind::Paragraph,
            Tag::Heading { level, .. } => ElementKind::Heading(level as u8),
            Tag::BlockQuote(_) => ElementKind::Quote,
            Tag::CodeBlock(CodeBlockKind::Fenced(info)) => {
                let mut words =
                    info.split(|character: char| character.is_whitespace() || character.is_control());
                ElementKind::CodeBlock(words.next().unwrap_or_default().into())
            }
            Tag::CodeBlock(CodeBlockKind::Indented) => ElementKind::CodeBlock("".into()),
            Tag::List(start) => ElementKind::List(start, Vec::new()),
            Tag::Item => ElementKind::Item,
            Tag::FootnoteDefinition(label) => ElementKind::Footnote(self.intern_footnote(&label)),
            Tag::Table(alignments) => {
                let alignments = alignments.into_iter().map(|alignment| match alignment {
                    pulldown_cmark::Alignment::Center => Alignment::Center,
                    pulldown_cmark::Alignment::Right => Alignment::Right,
                    _ => Alignment::Left,
                });
                ElementKind::Table(Box::new(tables::TableBuilder::new(alignments.collect())))
            }
            Tag::TableHead => ElementKind::Row(tables::Row { is_header: true, cells: Vec::new() }),
            Tag::TableRow => ElementKind::Row(tables::Row::default()),
            Tag::TableCell => ElementKind::Cell(tables::CellShape::default()),
            Tag::Emphasis => ElementKind::Styled(InlineStyle::Emphasis),
            Tag::Strong => ElementKind::Styled(InlineStyle::Strong),
            Tag::Strikethrough => ElementKind::Styled(InlineStyle::Struck),
            Tag::Link { link_type, dest_url, .. } => {
                ElementKind::Link(build_destination(link_type, &dest_url, raw, span))
            }
            Tag::Image { link_type, dest_url, .. } => {
                ElementKind::Image(build_destination(link_type, &dest_url, raw, span))
            }
            _ => ElementKind::Wrapper,
        }
    }
}

/// `raw` is the whole link, at `link_span`. The result's span is narrowed to the URL where it appears verbatim.
fn build_destination(link_type: LinkType, url: &str, raw: &str, link_span: Span) -> Destination {
    let is_wikilink = matches!(link_type, LinkType::WikiLink { .. });
    // In a table, the bar of `[[page|label]]` is escaped with a backslash.
    let url = if is_wikilink { url.trim_end_matches('\\') } else { url };
    let offset = if is_wikilink { raw.find(url) } else { raw.rfind(url) };
    let start = offset
        .filter(|_| raw.len() == link_span.range().len())
        .map(|offset| link_span.range().start + offset);
    let span = start.map_or(link_span, |start| link_span.file.span(start..start + url.len()));
    let url = match link_type {
        LinkType::Email => SpannedString::new(format!("mailto:{url}"), span),
        _ => SpannedString::new(url, span),
    };
    Destination { url, is_wikilink }
}
