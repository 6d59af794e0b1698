//! Parses a page into a syntax tree. The result depends on the text alone: formulas, embeds and links stay unevaluated.

mod front_matter;
mod parse;
mod preprocess;
pub(crate) mod syntax;

use pulldown_cmark::Options;
use tablewright_engine::source::{Diagnostics, FileId, SpannedString};

use parse::Parser;
use preprocess::MARKDOWN_OPTIONS;
use syntax::{Inline, PageSyntax};

pub(crate) use front_matter::{FrontMatter, find_body_start};
pub(crate) use parse::split_cells;
pub(crate) use preprocess::Preprocessor;

/// Parses `text`. `file` is only recorded in the spans.
pub(crate) fn parse_page(text: &str, file: FileId, diagnostics: &mut Diagnostics) -> PageSyntax {
    let (front_matter, body_start) = FrontMatter::parse(text, file, diagnostics).unwrap_or_default();
    let body = Preprocessor::run(&text[body_start..]);
    let to_span = |range: std::ops::Range<usize>| file.span(body_start + range.start..body_start + range.end);
    diagnostics.extend(body.collect_diagnostics(to_span));
    let get_span = |range| to_span(body.map_to_source(range));
    let mut parser = Parser::new(&get_span, true, diagnostics);
    parser.parse_markdown(&body.text, 0, MARKDOWN_OPTIONS);
    let (root, footnotes) = parser.finish();
    PageSyntax { front_matter, blocks: root.into_blocks(), footnotes }
}

/// Parses the Markdown of a data table's cell or note.
pub(crate) fn parse_inlines(source: &SpannedString, diagnostics: &mut Diagnostics) -> Vec<Inline> {
    let body = Preprocessor::run(source);
    diagnostics.extend(body.collect_diagnostics(|range| source.map_to_span(range)));
    // A lone dash or `1.` in a cell does not start a list.
    if !body.text.contains(['*', '_', '`', '[', '<', '\\', '~', '&', '\n']) || body.text.trim().len() == 1 {
        let text = if body.has_comments || body.text.contains('\n') { body.text.trim() } else { &body.text };
        return Vec::from_iter((!text.is_empty()).then(|| Inline::Text(text.into())));
    }
    let get_span = |range| source.map_to_span(body.map_to_source(range));
    let mut parser = Parser::new(&get_span, false, diagnostics);
    parser.parse_markdown(&body.text, 0, MARKDOWN_OPTIONS - Options::ENABLE_FOOTNOTES);
    parser.finish().0.into_inlines()
}
