//! Rewrites MkDocs's `!!! note "Title"` over an indented body as a block quote that starts `[!note] Title`.

use super::{CodeRanges, Edit, Preprocessor, split_lines};
use tablewright_engine::source::NESTING_LIMIT;

const MARKERS: [&str; 3] = ["!!! ", "???+ ", "??? "];

/// Returns the length of the line's indent, and the first line of the callout.
fn parse_header(line: &str) -> Option<(usize, String)> {
    let content = line.trim_start_matches([' ', '>']);
    let rest = MARKERS.iter().find_map(|marker| content.strip_prefix(marker))?.trim();
    let (kind, title) = rest.split_once(' ').unwrap_or((rest, ""));
    let title = title.split_once('"').map_or("", |(_, quoted)| quoted.trim_end_matches('"'));
    let is_kind = !kind.is_empty() && kind.bytes().all(|byte| byte.is_ascii_alphabetic());
    is_kind.then(|| (line.len() - content.len(), format!("> [!{kind}] {title}").trim_end().into()))
}

/// The edits for the outermost admonitions. The parser takes their bodies for indented code.
fn find_admonition_edits(text: &str) -> Vec<Edit> {
    let (code, mut edits, mut lines) = (CodeRanges::parse(text), Vec::new(), split_lines(text).peekable());
    while let Some((start, line)) = lines.next() {
        let Some((indent, header)) = parse_header(line).filter(|(indent, _)| !code.contains(start + indent))
        else {
            continue;
        };
        edits.push(Edit::replace(start + indent..start + line.len(), header));
        let (prefix, mut blank_lines) = (&line[..indent], Vec::new());
        while let Some(&(start, line)) = lines.peek() {
            let body = line.strip_prefix(prefix).unwrap_or_default();
            if line.chars().all(|character| character.is_whitespace() || prefix.contains(character)) {
                blank_lines.push(Edit::replace(start..start + line.len(), format!("{prefix}>")));
            } else if let Some(body_indent) =
                ["    ", "\t"].into_iter().find(|indent| body.starts_with(indent))
            {
                edits.append(&mut blank_lines);
                edits.push(Edit::replace(start + indent..start + indent + body_indent.len(), "> "));
            } else {
                // Without a blank line, the next line would continue the quote.
                edits.extend(
                    blank_lines.is_empty().then(|| Edit::replace(start..start, format!("{prefix}\n"))),
                );
                break;
            }
            lines.next();
        }
    }
    edits
}

impl Preprocessor<'_> {
    pub(super) fn convert_admonitions(&mut self) {
        for _ in 0..=NESTING_LIMIT {
            if !self.contains_any(&MARKERS) || !self.apply_edits(find_admonition_edits(&self.text)) {
                break;
            }
        }
    }
}
