//! Raw HTML. A tag that the tree has a node for becomes that node, and any other stays visible as text.

use compact_str::CompactString;
use html5gum::{DefaultEmitter, StartTag, Token, Tokenizer};
use tablewright_engine::source::{Code, Diagnostic, Span, SpannedString, replace_control_characters};

use super::Parser;
use super::element::ElementKind;
use super::tables::{CellShape, Row, TableBuilder};
use crate::markdown::syntax::{Alignment, Block, Destination, Inline, InlineStyle, Link};

/// HTML's own limit.
const CELL_SPAN_LIMIT: usize = 1000;

/// Tags that hold nothing and have no end tag.
const VOID_TAGS: [&str; 5] = ["br", "hr", "img", "wbr", "col"];

fn get_attribute(tag: &StartTag<usize>, name: &str) -> Option<CompactString> {
    tag.attributes
        .get(name.as_bytes())
        .map(|value| replace_control_characters(&String::from_utf8_lossy(&value.value[..])).into())
}

fn get_destination(tag: &StartTag<usize>, name: &str, span: Span) -> Option<Destination> {
    get_attribute(tag, name).map(|url| Destination { url: SpannedString::new(url, span), is_wikilink: false })
}

fn classify_html_tag(name: &str, tag: &StartTag<usize>, span: Span) -> Option<ElementKind> {
    let parse_count = |name| get_attribute(tag, name).and_then(|count| count.trim().parse::<usize>().ok());
    Some(match name {
        "b" | "strong" => ElementKind::Styled(InlineStyle::Strong),
        "i" | "em" | "cite" | "u" => ElementKind::Styled(InlineStyle::Emphasis),
        "s" | "del" | "strike" => ElementKind::Styled(InlineStyle::Struck),
        "sub" => ElementKind::Styled(InlineStyle::Subscript),
        "sup" => ElementKind::Styled(InlineStyle::Superscript),
        "code" | "kbd" | "tt" => ElementKind::Code,
        "a" => get_destination(tag, "href", span).map_or(ElementKind::Span, ElementKind::Link),
        "span" | "small" | "abbr" | "mark" | "font" | "ins" | "nobr" => ElementKind::Span,
        "div" | "section" | "article" | "center" | "figure" | "figcaption" | "aside" | "dl" | "dt" | "dd" => {
            ElementKind::Wrapper
        }
        "thead" | "tbody" | "tfoot" | "colgroup" => ElementKind::Wrapper,
        "p" => ElementKind::Paragraph,
        "h1" | "h2" | "h3" | "h4" | "h5" | "h6" => ElementKind::Heading(name.as_bytes()[1] - b'0'),
        "blockquote" => ElementKind::Quote,
        "pre" => ElementKind::CodeBlock("".into()),
        "ul" => ElementKind::List(None, Vec::new()),
        "ol" => ElementKind::List(Some(parse_count("start").unwrap_or(1).min(1 << 29) as u64), Vec::new()),
        "li" => ElementKind::Item,
        "details" => ElementKind::Details(Vec::new()),
        "summary" | "caption" => ElementKind::Caption,
        "table" => ElementKind::Table(Box::new(TableBuilder::new(Vec::new()))),
        "tr" => ElementKind::Row(Row::default()),
        "td" | "th" => {
            let [column_span, row_span] =
                ["colspan", "rowspan"].map(|name| parse_count(name).unwrap_or(1).clamp(1, CELL_SPAN_LIMIT));
            let alignment = match get_attribute(tag, "align").as_deref() {
                Some("center") => Alignment::Center,
                Some("right") => Alignment::Right,
                _ => Alignment::Left,
            };
            ElementKind::Cell(CellShape { column_span, row_span, is_header: name == "th", alignment })
        }
        _ => return None,
    })
}

impl Parser<'_> {
    pub(super) fn parse_html(&mut self, source: &SpannedString, is_block: bool) {
        for token in
            Tokenizer::new_with_emitter(&**source, DefaultEmitter::<usize>::new_with_span()).flatten()
        {
            let slice = |span: html5gum::Span<usize>| {
                source.slice(source.floor_char_boundary(span.start)..source.ceil_char_boundary(span.end))
            };
            match token {
                _ if self.is_too_deep => return,
                Token::StartTag(tag) => self.handle_start_tag(&tag, &slice(tag.span)),
                Token::EndTag(tag) => {
                    self.handle_end_tag(&String::from_utf8_lossy(&tag.name), &slice(tag.span))
                }
                Token::String(text) => self.push_html_text(&String::from_utf8_lossy(&text.value)),
                Token::Comment(comment) if !slice(comment.span).starts_with("<!--") => {
                    self.current().push_text(&slice(comment.span))
                }
                Token::ProcessingInstruction(instruction) => {
                    self.current().push_text(&slice(instruction.span))
                }
                Token::Comment(_) | Token::Doctype(_) | Token::Error(_) => {}
            }
        }
        if is_block && !matches!(self.current().kind, ElementKind::Cell(_) | ElementKind::CodeBlock(_)) {
            self.current().end_paragraph();
        }
    }

    fn push_html_text(&mut self, text: &str) {
        if self.stack.iter().any(|element| matches!(element.kind, ElementKind::CodeBlock(_))) {
            return self.current().push_text(text);
        }
        let mut characters: Vec<_> = text
            .chars()
            .map(|character| if character.is_ascii_whitespace() { ' ' } else { character })
            .collect();
        characters.dedup_by(|a, b| (*a, *b) == (' ', ' '));
        self.current().push_text(&String::from_iter(characters));
    }

    fn handle_start_tag(&mut self, tag: &StartTag<usize>, raw: &SpannedString) {
        let name = CompactString::from_utf8_lossy(&tag.name[..]);
        match (&*name, classify_html_tag(&name, tag, raw.span)) {
            ("br", _) => self.current().inlines.push(Inline::Break),
            ("hr", _) => self.current().push_block(Block::Rule),
            ("img", _) => {
                let content = get_attribute(tag, "alt").map(Inline::Text).into_iter().collect();
                let destination = get_destination(tag, "src", raw.span);
                self.current().inlines.push(Inline::Image(Box::new(Link { destination, content })));
            }
            _ if VOID_TAGS.contains(&&*name) => {}
            (_, None) => {
                let diagnostic = Diagnostic::new(
                    Code::RawHtml,
                    raw.span,
                    format!("`<{name}>` is not a supported HTML tag, so it is printed as text"),
                );
                self.diagnostics
                    .push(diagnostic.with_help(format!("remove it; if it is text, write `\\<{name}>`")));
                self.current().push_text(raw);
            }
            (_, Some(kind)) => {
                self.close_implied(&name);
                let is_pre =
                    self.stack.iter().any(|element| matches!(element.kind, ElementKind::CodeBlock(_)));
                let id = get_attribute(tag, "id").or(get_attribute(tag, "name").filter(|_| name == "a"));
                self.open_element(
                    if is_pre { ElementKind::Span } else { kind },
                    raw.span,
                    Some(name.clone()),
                );
                self.current().inlines.extend(id.filter(|id| !id.is_empty()).map(Inline::Anchor));
                if tag.self_closing {
                    self.handle_end_tag(&name, raw);
                }
            }
        }
    }

    /// HTML lets a cell, a row, an item or a paragraph end where the next one starts.
    fn close_implied(&mut self, name: &str) {
        let (closed, boundaries): (&[&str], &[&str]) = match name {
            "td" | "th" => (&["td", "th"], &["table"]),
            "tr" => (&["tr"], &["table"]),
            "tbody" | "tfoot" => (&["thead", "tbody"], &["table"]),
            "li" => (&["li"], &["ul", "ol"]),
            "p" | "dt" | "dd" => (&["p", "dt", "dd"], &["table", "dl"]),
            _ => return,
        };
        let tags = self
            .stack
            .iter()
            .enumerate()
            .rev()
            .map_while(|(depth, element)| Some((depth, element.tag.as_deref()?)));
        let open =
            tags.take_while(|open| !boundaries.contains(&open.1)).find(|open| closed.contains(&open.1));
        self.close_to_depth(open.map_or(self.stack.len(), |open| open.0));
    }

    fn handle_end_tag(&mut self, name: &str, raw: &SpannedString) {
        match self
            .stack
            .iter()
            .rposition(|element| element.tag.as_deref() == Some(name) && !element.has_ended)
        {
            Some(depth) if self.stack[depth..].iter().all(|element| element.tag.is_some()) => {
                self.close_to_depth(depth)
            }
            Some(depth) => self.stack[depth].has_ended = true,
            None if name == "br" => self.current().inlines.push(Inline::Break),
            None if VOID_TAGS.contains(&name)
                || classify_html_tag(name, &StartTag::default(), raw.span).is_some() => {}
            None => self.current().push_text(raw),
        }
    }

    pub(super) fn close_ended_tags(&mut self) {
        while self.current().has_ended {
            self.close_to_depth(self.stack.len() - 1);
        }
    }
}
