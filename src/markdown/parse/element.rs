//! An element that is still open, and what it becomes when it closes.

use compact_str::CompactString;
use tablewright_engine::source::{Span, get_extension, replace_control_characters};

use super::{Parser, extensions, tables};
use crate::files::IMAGE_EXTENSIONS;
use crate::markdown::syntax::{Block, Destination, Embed, Inline, InlineStyle, Link};

pub(super) enum ElementKind {
    /// Holds blocks, and adds nothing to them.
    Wrapper,
    /// Holds inlines, and adds nothing to them.
    Span,
    Paragraph,
    Heading(u8),
    Quote,
    CodeBlock(CompactString),
    Code,
    List(Option<u64>, Vec<Vec<Block>>),
    Item,
    Footnote(usize),
    /// With its summary.
    Details(Vec<Inline>),
    /// The summary of details, or the caption of a table.
    Caption,
    Table(Box<tables::TableBuilder>),
    Row(tables::Row),
    Cell(tables::CellShape),
    Styled(InlineStyle),
    Link(Destination),
    Image(Destination),
}

pub(in crate::markdown) struct OpenElement {
    pub(super) kind: ElementKind,
    pub(super) span: Span,
    /// The HTML tag that opened it.
    pub(super) tag: Option<CompactString>,
    /// Whether its end tag came while Markdown inside it was still open.
    pub(super) has_ended: bool,
    pub(super) blocks: Vec<Block>,
    /// The inlines after the last block.
    pub(super) inlines: Vec<Inline>,
}

pub(super) fn trim_inlines(inlines: &mut Vec<Inline>) {
    let is_blank = |inline: &Inline| {
        matches!(inline, Inline::Break)
            || matches!(inline, Inline::Text(text) if text.trim_ascii().is_empty())
    };
    inlines.truncate(inlines.iter().rposition(|inline| !is_blank(inline)).map_or(0, |last| last + 1));
    inlines.drain(..inlines.iter().take_while(|inline| is_blank(inline)).count());
    if let Some(Inline::Text(text)) = inlines.first_mut() {
        drop(text.drain(..text.len() - text.trim_ascii_start().len()));
    }
    if let Some(Inline::Text(text)) = inlines.last_mut() {
        text.truncate(text.trim_ascii_end().len());
    }
}

impl OpenElement {
    pub(super) fn new(kind: ElementKind, span: Span, tag: Option<CompactString>) -> Self {
        Self { kind, span, tag, has_ended: false, blocks: Vec::new(), inlines: Vec::new() }
    }

    pub(super) fn push_text(&mut self, text: &str) {
        // A character reference such as `&#1;` can stand for a control character.
        let text = &*replace_control_characters(text);
        match self.inlines.last_mut() {
            Some(Inline::Text(previous)) => previous.push_str(text),
            _ => self.inlines.push(Inline::Text(text.into())),
        }
    }

    pub(super) fn end_paragraph(&mut self) {
        trim_inlines(&mut self.inlines);
        if !self.inlines.is_empty() {
            self.inlines.shrink_to_fit();
            self.blocks.push(Block::Paragraph(std::mem::take(&mut self.inlines)));
        }
    }

    pub(super) fn push_block(&mut self, block: Block) {
        self.end_paragraph();
        if let Some(block) = extensions::attach_caption(block, self.blocks.last_mut()) {
            self.blocks.push(block);
        }
    }

    pub(in crate::markdown) fn into_blocks(mut self) -> Vec<Block> {
        self.end_paragraph();
        self.blocks.shrink_to_fit();
        self.blocks
    }

    pub(in crate::markdown) fn into_inlines(mut self) -> Vec<Inline> {
        if !self.blocks.is_empty() {
            self.end_paragraph();
            self.inlines.push(Inline::Blocks(self.blocks));
        }
        self.inlines.shrink_to_fit();
        self.inlines
    }

    fn into_trimmed_inlines(self) -> Vec<Inline> {
        let mut line = self.into_inlines();
        trim_inlines(&mut line);
        line
    }
}

impl Parser<'_> {
    fn find_innermost(&mut self, predicate: fn(&ElementKind) -> bool) -> Option<&mut ElementKind> {
        self.stack.iter_mut().rev().map(|element| &mut element.kind).find(|kind| predicate(kind))
    }

    pub(super) fn close_element(&mut self, mut element: OpenElement) {
        let span = element.span;
        let build_link = |destination, element: OpenElement| {
            Box::new(Link { destination: Some(destination), content: element.into_inlines() })
        };
        let blocks = match std::mem::replace(&mut element.kind, ElementKind::Wrapper) {
            ElementKind::Span => return self.current().inlines.extend(element.into_inlines()),
            ElementKind::Code => {
                return self.current().inlines.push(Inline::CodeElement(element.into_inlines()));
            }
            ElementKind::Styled(style) => {
                return self.current().inlines.push(Inline::Styled(style, element.into_inlines()));
            }
            ElementKind::Link(destination) => {
                return self.current().inlines.push(Inline::Link(build_link(destination, element)));
            }
            ElementKind::Image(Destination { url, is_wikilink: true }) => {
                return self.push_embed(Embed { reference: url, label: element.into_inlines() });
            }
            ElementKind::Image(destination) => {
                return self.current().inlines.push(Inline::Image(build_link(destination, element)));
            }
            ElementKind::Footnote(index) => return self.footnotes[index].extend(element.into_blocks()),
            ElementKind::Wrapper | ElementKind::Paragraph => element.into_blocks(),
            ElementKind::Heading(level) => {
                vec![extensions::build_heading(level, element.into_trimmed_inlines())]
            }
            ElementKind::Quote => vec![extensions::build_quote_or_callout(element.into_blocks())],
            ElementKind::Details(summary) => {
                let body = element.into_blocks();
                if !body.is_empty() {
                    return self.current().push_block(Block::Details { summary, body });
                }
                // An empty `details` element is dropped, but its anchors may still be link targets.
                return self
                    .current()
                    .inlines
                    .extend(summary.into_iter().filter(|inline| matches!(inline, Inline::Anchor(_))));
            }
            ElementKind::CodeBlock(language) => {
                vec![Block::Code { language, content: element.into_inlines() }]
            }
            ElementKind::List(start, items) => {
                element.into_blocks().into_iter().chain([Block::List { start, items }]).collect()
            }
            ElementKind::Item => match self.find_innermost(|kind| matches!(kind, ElementKind::List(..))) {
                Some(ElementKind::List(_, items)) => return items.push(element.into_blocks()),
                _ => element.into_blocks(),
            },
            ElementKind::Caption => match self
                .find_innermost(|kind| matches!(kind, ElementKind::Details(_) | ElementKind::Table(_)))
            {
                Some(ElementKind::Details(summary)) => return summary.extend(element.into_trimmed_inlines()),
                Some(ElementKind::Table(builder)) => {
                    return builder.caption.extend(element.into_trimmed_inlines());
                }
                _ => element.into_blocks(),
            },
            ElementKind::Cell(shape) => match self.find_innermost(|kind| matches!(kind, ElementKind::Row(_)))
            {
                Some(ElementKind::Row(row)) => {
                    return row.cells.push(tables::RawCell {
                        content: element.into_trimmed_inlines(),
                        shape,
                        span,
                    });
                }
                _ => element.into_blocks(),
            },
            ElementKind::Row(row) => {
                match self.find_innermost(|kind| matches!(kind, ElementKind::Table(_))) {
                    Some(ElementKind::Table(builder)) => builder.rows.push(row),
                    _ => element
                        .blocks
                        .extend(row.cells.into_iter().map(|cell| Block::Paragraph(cell.content))),
                }
                element.into_blocks()
            }
            ElementKind::Table(builder) => {
                element.into_blocks().into_iter().chain(self.build_table(*builder, span)).collect()
            }
        };
        for block in blocks {
            self.current().push_block(block);
        }
    }

    /// An embed ends its paragraph, unless it is an image or stands where blocks are not allowed.
    fn push_embed(&mut self, embed: Embed) {
        use ElementKind::{Details, Item, List, Paragraph, Quote, Wrapper};
        let allows_blocks = self.stack.iter().all(|element| {
            matches!(element.kind, Wrapper | Paragraph | Quote | List(..) | Item | Details(_))
        });
        if allows_blocks && !IMAGE_EXTENSIONS.contains(&&*get_extension(&embed.reference)) {
            self.current().push_block(Block::Embed(Box::new(embed)));
        } else {
            self.current().inlines.push(Inline::Embed(Box::new(embed)));
        }
    }
}
