//! Renders diagnostics as text, JSON and GitHub Actions annotations.

use rayon::prelude::*;
use std::ops::Range;

use annotate_snippets::{AnnotationKind, Group, Level, Origin, Renderer, Snippet as Excerpt};

use super::Sources;
use tablewright_engine::source::{Diagnostic, Span};

/// The maximum number of lines shown for a multi-line span.
const MAX_EXCERPT_LINES: usize = 4;
/// A related span shares the primary excerpt if it is fewer than this many lines away.
const NEARBY_LINE_LIMIT: usize = 50;

/// A source position. `line` and `column` are 1-based, and `column` counts characters.
pub struct Location<'a> {
    pub path: &'a str,
    pub line: usize,
    pub column: usize,
}

/// A span to underline in an excerpt.
struct LabeledSpan<'a> {
    span: Span,
    kind: AnnotationKind,
    /// Empty for no label.
    label: &'a str,
}

impl Sources {
    fn get_line_starts(&self, span: Span) -> &[usize] {
        let find_starts = || self.get_text(span.file).match_indices('\n').map(|(offset, _)| offset + 1);
        self.get_file(span.file).line_starts.get_or_init(|| std::iter::once(0).chain(find_starts()).collect())
    }

    fn get_byte_range(&self, span: Span) -> Range<usize> {
        let text = self.get_text(span.file);
        text.floor_char_boundary(span.start as usize)..text.ceil_char_boundary(span.end as usize)
    }

    /// Returns the path, line and column of the start of `span`.
    pub fn get_location(&self, span: Span) -> Location<'_> {
        let (line_starts, start) = (self.get_line_starts(span), self.get_byte_range(span).start);
        let line = line_starts.partition_point(|&line_start| line_start <= start);
        let column = self.get_text(span.file)[line_starts[line - 1]..start].chars().count() + 1;
        Location { path: &self.get_file(span.file).path, line, column }
    }

    /// Passes only the displayed lines to the renderer, so the cost is independent of the file size.
    /// `spans` must be non-empty and in one file.
    fn build_excerpt<'a>(
        &'a self,
        spans: &[LabeledSpan<'a>],
    ) -> Excerpt<'a, annotate_snippets::Annotation<'a>> {
        let (text, line_starts) = (self.get_text(spans[0].span.file), self.get_line_starts(spans[0].span));
        let get_line_end = |line: usize| line_starts.get(line).map_or(text.len(), |next| next - 1);
        let get_visible_range = |span: Span| {
            let (range, line) = (self.get_byte_range(span), self.get_location(span).line);
            let end = range.end.min(get_line_end(line + MAX_EXCERPT_LINES - 1));
            range.start..range.start + text[range.start..end.max(range.start)].trim_end().len()
        };
        let first_line = spans.iter().map(|labeled| self.get_location(labeled.span).line).min().unwrap_or(1);
        let last_offset = spans.iter().map(|labeled| get_visible_range(labeled.span).end).max().unwrap_or(0);
        let (start, end) = (
            line_starts[first_line - 1],
            get_line_end(line_starts.partition_point(|&start| start <= last_offset)),
        );
        let annotate = |&LabeledSpan { span, kind, label }: &LabeledSpan<'a>| {
            let range = get_visible_range(span);
            kind.span(range.start - start..range.end - start).label((!label.is_empty()).then_some(label))
        };
        let snippet = Excerpt::source(&text[start..end]).path(&self.get_file(spans[0].span.file).path);
        snippet.line_start(first_line).annotations(spans.iter().map(annotate))
    }
}

/// Renders in the style of rustc, with ANSI color codes. The caller strips them if color is disabled.
fn render_text(diagnostic: &Diagnostic, sources: &Sources) -> String {
    let level = if diagnostic.is_error() { Level::ERROR } else { Level::WARNING };
    let mut group = Group::with_title(level.primary_title(&diagnostic.message).id(diagnostic.code.name()));
    let location = sources.get_location(diagnostic.span);
    let is_nearby = |span: Span| {
        span.file == diagnostic.span.file
            && sources.get_location(span).line.abs_diff(location.line) < NEARBY_LINE_LIMIT
    };
    let related = diagnostic.related.iter().map(|(span, label)| LabeledSpan {
        span: *span,
        kind: AnnotationKind::Context,
        label,
    });
    let (mut nearby_spans, distant_spans): (Vec<_>, Vec<_>) =
        related.partition(|labeled| is_nearby(labeled.span));
    if sources.get_text(diagnostic.span.file).is_empty() {
        group = group.element(Origin::path(location.path));
    } else {
        nearby_spans
            .insert(0, LabeledSpan { span: diagnostic.span, kind: AnnotationKind::Primary, label: "" });
        group = group.element(sources.build_excerpt(&nearby_spans));
    }
    group = group.elements(distant_spans.into_iter().map(|labeled| sources.build_excerpt(&[labeled])));
    group =
        group.elements(diagnostic.help.iter().map(|help| Level::HELP.message(mask_control_characters(help))));
    Renderer::styled().render(&[group])
}

/// Help text can quote source text, whose control characters must not reach the terminal.
fn mask_control_characters(text: &str) -> String {
    text.replace(|character: char| character.is_control() && character != '\n', "\u{fffd}")
}

/// Renders `diagnostic` as a single-line JSON object.
pub fn render_json(diagnostic: &Diagnostic, sources: &Sources) -> String {
    let location = sources.get_location(diagnostic.span);
    let object = serde_json::json!({
        "severity": diagnostic.severity.name(),
        "code": diagnostic.code.name(),
        "file": location.path,
        "line": location.line,
        "column": location.column,
        "message": diagnostic.message,
        "help": diagnostic.help,
        "suggestion": diagnostic.suggestion,
    });
    object.to_string()
}

/// Renders a GitHub Actions workflow command. `prefix` is the book's path within the repository.
pub fn render_github(diagnostic: &Diagnostic, sources: &Sources, prefix: &str) -> String {
    let escape = |text: &str| mask_control_characters(text).replace('%', "%25").replace('\n', "%0A");
    let Location { path, line, column } = sources.get_location(diagnostic.span);
    let file = escape(&format!("{prefix}{path}")).replace(':', "%3A").replace(',', "%2C");
    let help = diagnostic.help.as_ref().map_or(String::new(), |help| format!("\nhelp: {help}"));
    let (severity, code, message) = (diagnostic.severity.name(), diagnostic.code.name(), &diagnostic.message);
    format!(
        "::{severity} file={file},line={line},col={column},title={code}::{}",
        escape(&format!("{message}{help}"))
    )
}

/// Renders each diagnostic as text, followed by a blank line.
pub fn format_diagnostics(diagnostics: &[Diagnostic], sources: &Sources) -> String {
    diagnostics.par_iter().map(|diagnostic| render_text(diagnostic, sources) + "\n\n").collect()
}

/// Removes the color codes from `text`.
pub fn strip_styles(text: &str) -> String {
    anstream::adapter::strip_str(text).to_string()
}
