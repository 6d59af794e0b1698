//! Rewrites Kramdown's attributes, and the Liquid tags that links are made with.

use std::ops::Range;

use super::{CodeRanges, Edit, Preprocessor, split_lines};

const MARKDOWN_ATTRIBUTES: [&str; 4] =
    [" markdown=\"1\"", " markdown=\"block\"", " markdown='1'", " markdown=1"];
const WRAPPER_TAGS: [&str; 5] = ["<div", "<details", "<section", "<aside", "<blockquote"];
/// How many lines below its wrapper a `summary` element may end.
const SUMMARY_LINE_LIMIT: usize = 5;

/// The path that a Liquid tag stands for in a link.
fn parse_liquid_path(tag: &str) -> Option<String> {
    let words = tag.trim_matches(['{', '}', '%', '-']).split([' ', '|']).filter(|word| !word.is_empty());
    match words.collect::<Vec<_>>()[..] {
        ["site.baseurl" | "site.url"] => Some(String::new()),
        ["link", path] => Some(format!("/{}", path.trim_start_matches('/'))),
        [path, "relative_url" | "absolute_url"] if path.starts_with(['"', '\'']) => {
            Some(format!("/{}", path.trim_matches(['"', '\'']).trim_start_matches('/')))
        }
        _ => None,
    }
}

/// The ranges of `line` from each `opening` to its `closing`, outside code. The line starts at `line_start`.
fn find_tags(
    line: &str,
    line_start: usize,
    [opening, closing]: [&str; 2],
    code: &CodeRanges,
) -> Vec<Range<usize>> {
    let (mut tags, mut end) = (Vec::new(), 0);
    for (start, _) in line.match_indices(opening) {
        if start >= end && !code.contains(line_start + start) {
            let Some(length) = line[start..].find(closing) else { break };
            end = start + length + closing.len();
            tags.push(start..end);
        }
    }
    tags
}

impl Preprocessor<'_> {
    /// CommonMark reads Markdown inside an HTML block after a blank line, so one is inserted.
    pub(super) fn convert_markdown_attributes(&mut self) {
        if !self.text.contains("markdown=") {
            return;
        }
        let (code, lines) = (CodeRanges::parse(&self.text), split_lines(&self.text).collect::<Vec<_>>());
        let mut edits = Vec::new();
        for (index, &(start, line)) in lines.iter().enumerate() {
            let is_wrapper = WRAPPER_TAGS.iter().any(|tag| line.trim_start().starts_with(tag))
                && line.trim_end().ends_with('>')
                && MARKDOWN_ATTRIBUTES.iter().any(|attribute| line.contains(attribute));
            if is_wrapper && !code.contains(start + line.trim_end().len() - 1) {
                let mut following = lines[index..].iter().take(SUMMARY_LINE_LIMIT);
                let summary = following.find(|(_, line)| line.trim_end().ends_with("</summary>"));
                let end = summary.map_or(start + line.len(), |(start, line)| start + line.len());
                edits.push(Edit::replace(end..end, "\n"));
            }
        }
        self.apply_edits(edits);
    }

    pub(super) fn convert_jekyll_syntax(&mut self) {
        if !self.contains_any(&["{:", "){", "{%", "{{", "[TOC]"]) {
            return;
        }
        let (code, mut edits, mut includes) = (CodeRanges::parse(&self.text), Vec::new(), Vec::new());
        let mut previous_start = 0;
        for (start, line) in split_lines(&self.text) {
            let (content, shift) =
                (line.trim(), |range: Range<usize>| start + range.start..start + range.end);
            let is_attribute_list = content.starts_with("{:")
                && content.find('}') == Some(content.len() - 1)
                && !content.contains('#');
            if (content == "[TOC]" || is_attribute_list) && !code.contains(start + line.trim_end().len() - 1)
            {
                // Kramdown replaces the list item before `{:toc}` with a table of contents, which every page has.
                edits.push(Edit::delete(
                    if content.contains(":toc") { previous_start } else { start }..start + line.len(),
                ));
            }
            for tag in [["{{", "}}"], ["{%", "%}"]]
                .into_iter()
                .flat_map(|marks| find_tags(line, start, marks, &code))
            {
                let (text, is_in_link) =
                    (&line[tag.clone()], line[..tag.start].trim_end().ends_with(['(', '"', ':']));
                let is_raw = text.starts_with("{%")
                    && matches!(text.trim_matches(['{', '}', '%', '-', ' ']), "raw" | "endraw");
                match parse_liquid_path(text).filter(|_| is_in_link) {
                    Some(path) => edits.push(Edit::replace(shift(tag), path)),
                    None if is_raw => edits.push(Edit::delete(shift(tag))),
                    None if text.contains("include ") => includes.push(shift(tag)),
                    None => {}
                }
            }
            // `[a](b){: .button }` and `![a](b){ width="300" }`
            for tag in find_tags(line, start, ["){", "}"], &code) {
                let mut words = line[tag.start + 2..tag.end - 1].trim_start_matches(':').split_whitespace();
                let is_attribute =
                    words.next().is_some_and(|word| word.starts_with('.') || word.contains("=\""));
                if is_attribute && line[..tag.start].contains("](") {
                    edits.push(Edit::delete(shift(tag.start + 1..tag.end)));
                }
            }
            previous_start = start;
        }
        for range in includes {
            self.warn(
                range,
                "Liquid is not run, so this is printed as text",
                "write `![[page]]` to place another page",
            );
        }
        self.apply_edits(edits);
    }
}
