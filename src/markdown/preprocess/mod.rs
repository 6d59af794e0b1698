//! Rewrites the syntax of Jekyll, MkDocs and Obsidian as CommonMark, and maps offsets back to the source.

mod comments;
mod jekyll;
mod mkdocs;

use std::borrow::Cow;
use std::ops::Range;

use pulldown_cmark::{CodeBlockKind, Event, Options, Parser, Tag, TagEnd};

use tablewright_engine::source::{Code, Diagnostic, Span, replace_control_characters};

/// The CommonMark extensions that pages may use.
pub(crate) const MARKDOWN_OPTIONS: Options = Options::ENABLE_TABLES
    .union(Options::ENABLE_FOOTNOTES)
    .union(Options::ENABLE_STRIKETHROUGH)
    .union(Options::ENABLE_TASKLISTS)
    .union(Options::ENABLE_WIKILINKS);

const CONTAINER_TAGS: [&str; 7] = ["div", "details", "section", "aside", "table", "ul", "ol"];

/// Markdown after preprocessing.
pub(crate) struct Preprocessor<'a> {
    pub text: Cow<'a, str>,
    warnings: Vec<PreprocessorWarning>,
    /// Whether any comment was removed.
    pub has_comments: bool,
    /// For each pass, the range of each replacement in its output and in its input.
    passes: Vec<Vec<[Range<usize>; 2]>>,
}

/// Syntax that could not be rewritten, or that has two readings.
struct PreprocessorWarning {
    /// In the source.
    range: Range<usize>,
    message: &'static str,
    help: &'static str,
}

struct Edit {
    range: Range<usize>,
    replacement: String,
}

/// The code spans and the contents of code blocks, in source order.
struct CodeRanges(Vec<CodeRange>);

struct CodeRange {
    range: Range<usize>,
    /// For a code block, its range including any fences.
    block: Option<Range<usize>>,
}

impl Edit {
    fn replace(range: Range<usize>, replacement: impl Into<String>) -> Self {
        Self { range, replacement: replacement.into() }
    }

    fn delete(range: Range<usize>) -> Self {
        Self::replace(range, "")
    }
}

impl CodeRanges {
    fn parse(text: &str) -> Self {
        let (mut ranges, mut block) = (Vec::new(), None);
        // Text in an HTML element or a MkDocs tab is often indented, and is then not meant as code.
        let (mut html_depth, mut follows_tab) = (0usize, false);
        for (event, range) in Parser::new_ext(text, MARKDOWN_OPTIONS).into_offset_iter() {
            match event {
                Event::Html(line) => {
                    let count_tags = |prefix: &str| -> usize {
                        CONTAINER_TAGS.iter().map(|tag| line.matches(&format!("{prefix}{tag}")).count()).sum()
                    };
                    html_depth = (html_depth + count_tags("<")).saturating_sub(count_tags("</"));
                }
                Event::Start(Tag::Paragraph | Tag::Heading { .. }) => {
                    follows_tab = text[range].starts_with("=== \"")
                }
                Event::Start(Tag::CodeBlock(CodeBlockKind::Indented)) if html_depth > 0 || follows_tab => {}
                Event::Start(Tag::CodeBlock(_)) => block = Some(range),
                Event::End(TagEnd::CodeBlock) => block = None,
                Event::Text(_) if block.is_some() => ranges.push(CodeRange { range, block: block.clone() }),
                Event::Code(_) => ranges.push(CodeRange { range, block: None }),
                _ => {}
            }
        }
        Self(ranges)
    }

    fn find(&self, offset: usize) -> Option<&CodeRange> {
        let index = self.0.partition_point(|code| code.range.end <= offset);
        self.0.get(index).filter(|code| code.range.contains(&offset))
    }

    fn contains(&self, offset: usize) -> bool {
        self.find(offset).is_some()
    }
}

/// Each line of `text` with its offset, without its line feed.
fn split_lines(text: &str) -> impl Iterator<Item = (usize, &str)> {
    text.split('\n').scan(0, |offset, line| Some((std::mem::replace(offset, *offset + line.len() + 1), line)))
}

impl<'a> Preprocessor<'a> {
    pub(crate) fn run(source: &'a str) -> Self {
        let mut page =
            Self { text: source.into(), warnings: Vec::new(), has_comments: false, passes: Vec::new() };
        page.remove_control_characters();
        // Blocks come first, because they decide what is code, and so what is a comment.
        page.convert_admonitions();
        page.convert_markdown_attributes();
        page.remove_comments();
        page.convert_jekyll_syntax();
        page
    }

    /// The range in the source that a range of [`text`](Self::text) came from.
    pub(crate) fn map_to_source(&self, range: Range<usize>) -> Range<usize> {
        let map_offset = |offset: usize| {
            self.passes.iter().rev().fold(offset, |offset, pass| {
                match pass[..pass.partition_point(|[output, _]| output.start <= offset)].last() {
                    Some([output, input]) if offset >= output.end => input.end + offset - output.end,
                    Some([_, input]) => input.start,
                    None => offset,
                }
            })
        };
        let start = map_offset(range.start);
        start..if range.is_empty() { start } else { map_offset(range.end - 1) + 1 }
    }

    /// `get_span` locates a range of the source in its file.
    pub(crate) fn collect_diagnostics(
        &self,
        get_span: impl Fn(Range<usize>) -> Span,
    ) -> impl Iterator<Item = Diagnostic> {
        self.warnings.iter().map(move |warning| {
            Diagnostic::new(Code::ForeignMarkup, get_span(warning.range.clone()), warning.message)
                .with_help(warning.help)
        })
    }

    fn contains_any(&self, markers: &[&str]) -> bool {
        markers.iter().any(|marker| self.text.contains(marker))
    }

    fn warn(&mut self, range: Range<usize>, message: &'static str, help: &'static str) {
        self.warnings.push(PreprocessorWarning { range: self.map_to_source(range), message, help });
    }

    /// An edit that overlaps an earlier one is skipped. Returns whether there were any edits.
    fn apply_edits(&mut self, mut edits: Vec<Edit>) -> bool {
        if edits.is_empty() {
            return false;
        }
        edits.sort_by_key(|edit| edit.range.start);
        let (mut output, mut pass, mut end) = (String::with_capacity(self.text.len()), Vec::new(), 0);
        for Edit { range, replacement } in edits {
            if range.start >= end {
                output.extend([&self.text[end..range.start], &replacement]);
                end = range.end;
                pass.push([output.len() - replacement.len()..output.len(), range]);
            }
        }
        self.text = (output + &self.text[end..]).into();
        self.passes.push(pass);
        true
    }

    fn remove_control_characters(&mut self) {
        if let Cow::Owned(_) = replace_control_characters(&self.text) {
            let edits = self.text.char_indices().filter_map(|(offset, character)| {
                let range = offset..offset + character.len_utf8();
                let Cow::Owned(replacement) = replace_control_characters(&self.text[range.clone()]) else {
                    return None;
                };
                Some(Edit::replace(range, replacement))
            });
            self.apply_edits(edits.collect());
        }
    }
}
