//! Escapes text for GitHub's Markdown, with no more backslashes than it needs.

use std::ops::Range;

/// For text that may start a line.
pub(crate) fn escape_markdown(text: &str) -> String {
    let mut escaped = String::new();
    push_escaped(text, &mut escaped);
    escape_line_start(&escaped)
}

/// GitHub links a bare URL before it reads backslash escapes, so each URL is delimited with `<…>`.
pub(super) fn push_with_autolinks(mut text: &str, markdown: &mut String) {
    while let Some(range) = find_bare_url(text) {
        push_escaped(&text[..range.start], markdown);
        markdown.extend(["<", &text[range.clone()], ">"]);
        text = &text[range.end..];
    }
    push_escaped(text, markdown);
}

/// The first URL that can stand between angle brackets, without the punctuation that follows it.
fn find_bare_url(text: &str) -> Option<Range<usize>> {
    text.match_indices("://").find_map(|(index, _)| {
        let start = text[..index].trim_end_matches(|character: char| character.is_ascii_alphabetic()).len();
        if !matches!(&text[start..index], "http" | "https") {
            return None;
        }
        let is_end = |character: char| character.is_whitespace() || "<>|\\`".contains(character);
        let mut url = text[start..].split(is_end).next()?;
        let mut unmatched_count = url.matches(')').count().saturating_sub(url.matches('(').count());
        while let Some(rest) =
            url.strip_suffix(|last| "?!.,:;*_~'\"]".contains(last) || (last == ')' && unmatched_count > 0))
        {
            unmatched_count -= usize::from(url.ends_with(')'));
            url = rest;
        }
        // Parsers disagree on whether a character reference is decoded between angle brackets.
        let has_reference = url.split_once('&').is_some_and(|(_, rest)| rest.contains(';'));
        (start + url.len() > index + 3 && !has_reference).then_some(start..start + url.len())
    })
}

pub(super) fn push_escaped(text: &str, markdown: &mut String) {
    let (mut characters, mut previous) = (text.chars().peekable(), ' ');
    while let Some(character) = characters.next() {
        let next = characters.peek().copied();
        let is_markup = match character {
            '\\' | '*' | '[' | ']' | '<' | '`' | '|' | '~' | '$' => true,
            '_' => !(previous.is_alphanumeric() && next.is_some_and(char::is_alphanumeric)),
            '&' => characters
                .clone()
                .find(|later| !later.is_ascii_alphanumeric() && *later != '#')
                .is_none_or(|end| end == ';'),
            // These keep GitHub from linking a URL, and so from showing the escapes in it.
            ':' => characters.clone().take(2).eq(['/', '/']),
            '.' => markdown.ends_with("www"),
            // At the end of a heading.
            '#' => next.is_none() && matches!(previous, ' ' | '#'),
            _ => false,
        };
        markdown.extend(is_markup.then_some('\\'));
        markdown.push(if matches!(character, '\n' | '\r') { ' ' } else { character });
        previous = character;
    }
}

/// Writes the spaces at either end as character references, since Markdown would trim them.
pub(super) fn escape_outer_spaces(markdown: &str) -> String {
    let to_references =
        |spaces: &str| spaces.chars().map(|space| format!("&#{};", u32::from(space))).collect::<String>();
    let (rest, trimmed) = (markdown.trim_start(), markdown.trim());
    to_references(&markdown[..markdown.len() - rest.len()]) + trimmed + &to_references(&rest[trimmed.len()..])
}

/// Keeps a line from starting a heading, a list, a quote or a rule.
pub(super) fn escape_line_start(line: &str) -> String {
    let mut line = escape_outer_spaces(line);
    let digit_count = line.bytes().take_while(u8::is_ascii_digit).count();
    let is_followed_by_space = |after: usize| line[after..].chars().next().is_none_or(char::is_whitespace);
    let starts_block = match line.as_bytes().get(digit_count) {
        Some(b'.' | b')') => digit_count > 0 && is_followed_by_space(digit_count + 1),
        Some(b'#' | b'>' | b'=') => digit_count == 0,
        Some(b'-' | b'+') => digit_count == 0 && (is_followed_by_space(1) || line.starts_with("--")),
        _ => false,
    };
    if starts_block {
        line.insert(digit_count, '\\');
    }
    line
}
