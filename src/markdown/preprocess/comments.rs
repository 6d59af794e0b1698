//! Removes Obsidian, Liquid, Kramdown and HTML comments. Where their extent is in doubt, more is removed.

use std::ops::Range;

use super::{CodeRanges, Edit, Preprocessor};

/// Removing a comment can change what is code, which takes another pass. After this many, nothing counts as code.
const PASS_LIMIT: usize = 32;

#[derive(Clone, Copy, PartialEq, Eq)]
enum CommentKind {
    /// `%% … %%`
    Obsidian,
    /// `{% comment %} … {% endcomment %}`
    Liquid,
    /// `{% # … %}`
    InlineLiquid,
    /// `{::comment} … {:/comment}`
    Kramdown,
    /// `<!-- … -->`
    Html,
}

struct Comment {
    kind: CommentKind,
    range: Range<usize>,
    is_closed: bool,
}

struct Scanner<'a> {
    text: &'a str,
    code: CodeRanges,
}

/// The first word of the Liquid tag that `text` starts with.
fn parse_liquid_name(text: &str) -> Option<&str> {
    let content = text.strip_prefix("{%")?.trim_start_matches('-').trim_start();
    let length = content.find(|character: char| !character.is_alphanumeric() && character != '_');
    Some(if content.starts_with('#') { "#" } else { &content[..length.unwrap_or(content.len())] })
}

fn is_line_prefix(character: char) -> bool {
    matches!(character, ' ' | '\t' | '>')
}

impl Scanner<'_> {
    fn match_opening(&self, offset: usize) -> Option<CommentKind> {
        let rest = &self.text[offset..];
        let kind = match parse_liquid_name(rest) {
            Some("#") => CommentKind::InlineLiquid,
            Some(name) if name.eq_ignore_ascii_case("comment") => CommentKind::Liquid,
            _ if rest.starts_with("%%") => CommentKind::Obsidian,
            _ if rest.starts_with("{::comment") => CommentKind::Kramdown,
            _ if rest.starts_with("<!--") && !self.text[..offset].ends_with('\\') => CommentKind::Html,
            _ => return None,
        };
        (!self.code.contains(offset)).then_some(kind)
    }

    /// Whether a closing delimiter at `offset` is quoted as code inside its comment. A stray backtick or an unclosed
    /// fence in a comment also makes the parser see code, which then runs on past the delimiter.
    fn is_quoted(&self, offset: usize) -> bool {
        let Some(code) = self.code.find(offset) else { return false };
        if let Some(block) = &code.block {
            let block = &self.text[block.clone()];
            return ["```", "~~~"]
                .iter()
                .any(|fence| block.starts_with(fence) && block.trim_end().ends_with(fence));
        }
        let content = self.text[code.range.clone()].trim_matches('`');
        content == content.trim()
            && !content.contains('\n')
            && !self.text[..code.range.start].ends_with(char::is_alphanumeric)
            && !self.text[code.range.end..].starts_with(char::is_alphanumeric)
    }

    /// The end of the comment that opens at `start`.
    fn find_end(&self, kind: CommentKind, start: usize) -> Option<usize> {
        let find_all = |delimiter: &'static str| {
            self.text[start + 2..].match_indices(delimiter).map(move |(index, _)| start + 2 + index)
        };
        let find_after = |offset: usize, delimiter: &str| {
            Some(offset + self.text[offset..].find(delimiter)? + delimiter.len())
        };
        match kind {
            CommentKind::Obsidian => {
                find_all("%%").find(|offset| !self.is_quoted(*offset)).map(|offset| offset + 2)
            }
            CommentKind::InlineLiquid => find_after(start + 2, "%}"),
            CommentKind::Html => find_after(start + 2, "-->"),
            CommentKind::Kramdown => match find_after(start, "}")? {
                end if self.text[..end].ends_with("/}") => Some(end),
                _ => find_after(find_all("{:/").find(|offset| !self.is_quoted(*offset))?, "}"),
            },
            CommentKind::Liquid => {
                let mut depth = 1;
                let closing = find_all("{%").filter(|offset| !self.is_quoted(*offset)).find(|offset| {
                    let name = parse_liquid_name(&self.text[*offset..]).unwrap_or_default();
                    depth += i32::from(name.eq_ignore_ascii_case("comment"));
                    depth -= i32::from(name.eq_ignore_ascii_case("endcomment"));
                    depth == 0
                });
                find_after(closing?, "%}")
            }
        }
    }

    /// The comments up to the first one that puts the code ranges after it in doubt.
    fn find_comments(&self) -> Vec<Comment> {
        let (mut comments, mut end) = (Vec::new(), 0);
        for (start, _) in self.text.match_indices(['%', '{', '<']) {
            let Some(kind) = (start >= end).then(|| self.match_opening(start)).flatten() else { continue };
            let closing = self
                .find_end(kind, start)
                .filter(|end| kind != CommentKind::Obsidian || !self.is_stray(start, end - 2));
            end = closing.unwrap_or(self.text.len());
            let comment = Comment { kind, range: start..end, is_closed: closing.is_some() };
            let is_empty_html =
                kind == CommentKind::Html && comment.is_closed && comment.range.len() <= "<!---->".len();
            if !is_empty_html || self.is_table_row(&comment.range) {
                comments.push(comment);
            }
            if self.code.contains(end - 1) {
                break;
            }
        }
        self.extend_unpaired_comment(&mut comments);
        comments
    }

    /// With an odd number of `%%`, a stray one may have paired with the opening of a real comment, which would leave
    /// that comment's text outside. Everything from the first likely stray one is then removed.
    fn extend_unpaired_comment(&self, comments: &mut Vec<Comment>) {
        let is_obsidian = |comment: &Comment| comment.kind == CommentKind::Obsidian;
        if comments.last().is_some_and(|last| is_obsidian(last) && !last.is_closed) {
            let is_suspect = |comment: &Comment| {
                let starts_line = self.get_line_before(comment.range.start).chars().all(is_line_prefix);
                let is_multiline = self.text[comment.range.clone()].contains('\n');
                let closes_at_line_start =
                    self.get_line_before(comment.range.end - 2).chars().all(is_line_prefix);
                is_obsidian(comment)
                    && (self.is_percent_sign(comment.range.start)
                        || (is_multiline && (!starts_line || closes_at_line_start)))
            };
            if let Some(index) = comments.iter().position(is_suspect) {
                comments.truncate(index + 1);
                (comments[index].range.end, comments[index].is_closed) = (self.text.len(), false);
            }
        }
    }

    /// Whether the `%%` at `start` is probably text, because the next one, at `closing`, looks like an opening.
    fn is_stray(&self, start: usize, closing: usize) -> bool {
        let looks_like_opening = self.text[..closing].ends_with(char::is_whitespace)
            && (self.text[closing + 2..].starts_with(char::is_alphanumeric)
                || (self.is_percent_sign(start) && self.text[start..closing].contains("\n\n")));
        looks_like_opening
            && (self.is_percent_sign(start)
                || (self.text[start..closing].contains('\n')
                    && !self.get_line_before(start).chars().all(is_line_prefix)))
    }

    /// As in `50%% of` and `roll d%%.`
    fn is_percent_sign(&self, offset: usize) -> bool {
        (self.text[..offset].ends_with(|last: char| last.is_ascii_digit())
            || self.text[..offset].ends_with(" d"))
            && !self.text[offset + 2..].starts_with(char::is_alphanumeric)
    }

    fn get_line_before(&self, offset: usize) -> &str {
        self.text[..offset].rsplit('\n').next().unwrap_or_default()
    }

    /// Whether `range` fills whole lines between two rows of a table.
    fn is_table_row(&self, range: &Range<usize>) -> bool {
        let before = self.text[..range.start].trim_end_matches(is_line_prefix).strip_suffix('\n');
        let after = self.text[range.end..].trim_start_matches([' ', '\t']).strip_prefix('\n');
        let is_comment_or_row = |line: &str| {
            line.contains('|') || line.contains("%%") || line.contains("{%") || line.contains("<!--")
        };
        before.is_some_and(|before| self.get_line_before(before.len()).contains('|'))
            && after.is_some_and(|after| after.lines().next().is_some_and(is_comment_or_row))
    }

    /// `range` covers `comment`, and any comments on the lines directly after it.
    fn build_edit(&self, comment: &Comment, range: Range<usize>) -> Edit {
        let rest = self.text[range.end..].trim_start_matches([' ', '\t']);
        let content_start = self.text[..range.start].trim_end_matches(is_line_prefix).len();
        if self.is_table_row(&range) {
            Edit::delete(content_start..self.text.len() - rest.len() + 1)
        } else if comment.kind == CommentKind::Html {
            // An empty HTML comment still separates blocks, such as two lists.
            Edit::replace(range, "<!---->")
        } else if content_start == 0 || self.text[..content_start].ends_with('\n') {
            // The spaces after the comment would otherwise indent the line.
            Edit::delete(range.start..self.text.len() - rest.len())
        } else {
            Edit::delete(range)
        }
    }

    fn build_edits(&self, comments: &[Comment]) -> Vec<Edit> {
        let are_adjacent = |first: &Comment, second: &Comment| {
            self.text[first.range.end..second.range.start].trim_matches(is_line_prefix) == "\n"
        };
        let mut edits = Vec::new();
        for group in comments.chunk_by(are_adjacent) {
            let range = group[0].range.start..group[group.len() - 1].range.end;
            if self.is_table_row(&range) {
                edits.push(self.build_edit(&group[0], range));
            } else {
                edits.extend(group.iter().map(|comment| self.build_edit(comment, comment.range.clone())));
            }
        }
        edits
    }
}

impl Preprocessor<'_> {
    pub(super) fn remove_comments(&mut self) {
        for pass in 0..=PASS_LIMIT {
            if !self.contains_any(&["%%", "{%", "{::comment", "<!--"]) {
                break;
            }
            let code = if pass < PASS_LIMIT { CodeRanges::parse(&self.text) } else { CodeRanges(Vec::new()) };
            let scanner = Scanner { text: &self.text, code };
            let comments = scanner.find_comments();
            let find_warning = |comment: &Comment| {
                let Range { start, end } = comment.range;
                let is_percentages = || {
                    comment.kind == CommentKind::Obsidian
                        && scanner.is_percent_sign(start)
                        && scanner.is_percent_sign(end - 2)
                };
                let message = match comment.is_closed {
                    false => "this comment is never closed, so the rest of the page is left out",
                    true if is_percentages() => {
                        "`%%` starts a comment, so the text up to the next `%%` is left out"
                    }
                    true => return None,
                };
                Some((start..start + 2, message))
            };
            let warnings: Vec<_> = comments.iter().filter_map(find_warning).collect();
            let edits = scanner.build_edits(&comments);
            for (range, message) in warnings {
                self.warn(range, message, "close a comment with its own delimiter; if this is text, write it as code, or write `%\\%`");
            }
            if !self.apply_edits(edits) {
                break;
            }
            self.has_comments = true;
        }
    }
}
