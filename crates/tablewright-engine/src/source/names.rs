//! Normalization, comparison and spelling suggestions for user-written names.

use std::borrow::Cow;
use std::cmp::Ordering;

use compact_str::CompactString;
use unicode_normalization::UnicodeNormalization;

use super::Help;

/// Trims `name`, converts it to lowercase NFC, and replaces `-` and white space with `_`.
pub fn normalize_name(name: &str) -> CompactString {
    let normalize_separator =
        |character: char| if character == '-' || character.is_whitespace() { '_' } else { character };
    if name.is_ascii() {
        name.trim().chars().map(|character| normalize_separator(character.to_ascii_lowercase())).collect()
    } else {
        name.trim().nfc().flat_map(char::to_lowercase).map(normalize_separator).collect()
    }
}

/// Converts `path` to lowercase NFC, since file systems differ on case and Unicode normalization.
pub fn normalize_path(path: &str) -> CompactString {
    if path.is_ascii() {
        CompactString::from(path).to_lowercase()
    } else {
        path.nfc().flat_map(char::to_lowercase).collect()
    }
}

/// Whether `a` and `b` are equal after [`normalize_name`].
pub fn is_same_name(a: &str, b: &str) -> bool {
    let (a, b) = (a.trim(), b.trim());
    a == b
        || ((a.len() == b.len() || !a.is_ascii() || !b.is_ascii()) && normalize_name(a) == normalize_name(b))
}

/// Formats `id` as a heading: `hit_dice` becomes `Hit dice`.
pub fn format_as_heading(id: &str) -> String {
    let mut characters = id
        .trim_start_matches('_')
        .chars()
        .map(|character| if matches!(character, '_' | '-') { ' ' } else { character });
    characters.next().into_iter().flat_map(char::to_uppercase).chain(characters).collect()
}

/// The lowercase text after the last dot of the last component of `path`, or empty if there is no dot.
pub fn get_extension(path: &str) -> CompactString {
    let after_dot = path.rsplit_once('.').map(|parts| parts.1).filter(|after| !after.contains('/'));
    after_dot.unwrap_or_default().chars().map(|character| character.to_ascii_lowercase()).collect()
}

/// Orders by name, with runs of digits in numeric order.
pub fn compare_naturally(a: &str, b: &str) -> Ordering {
    fn split_runs(name: &str) -> impl Iterator<Item = (usize, CompactString)> {
        name.as_bytes().chunk_by(|a, b| a.is_ascii_digit() == b.is_ascii_digit()).map(|run| {
            let run = CompactString::from_utf8_lossy(run).to_lowercase();
            match run.starts_with(|character: char| character.is_ascii_digit()) {
                true => (run.trim_start_matches('0').len(), run.trim_start_matches('0').into()),
                false => (usize::MAX, run),
            }
        })
    }
    split_runs(a).cmp(split_runs(b)).then_with(|| a.cmp(b))
}

/// The candidate of which `name` is most likely a misspelling, by edit distance or common prefix.
pub fn find_nearest<S: AsRef<str>>(name: &str, candidates: impl IntoIterator<Item = S>) -> Option<S> {
    let name = normalize_name(name);
    let max_edits = (name.chars().count() / 3).clamp(1, 4);
    let compute_distance = |candidate: &str| {
        let candidate = normalize_name(candidate);
        let is_prefix = name.len().min(candidate.len()) > 2
            && (candidate.starts_with(&*name) || name.starts_with(&*candidate));
        let is_similar_length = candidate.len().abs_diff(name.len()) <= max_edits && name.len() < 200;
        let edits = is_similar_length.then(|| strsim::osa_distance(&name, &candidate));
        edits.filter(|&edits| edits <= max_edits && edits < name.len()).or(is_prefix.then_some(max_edits + 1))
    };
    let scored = candidates
        .into_iter()
        .filter_map(|candidate| Some((compute_distance(candidate.as_ref())?, candidate)));
    scored.min_by(|a, b| a.0.cmp(&b.0).then_with(|| a.1.as_ref().cmp(b.1.as_ref()))).map(|best| best.1)
}

/// A "did you mean" help for the result of [`find_nearest`], if there is one.
pub fn suggest_nearest<S: AsRef<str>>(name: &str, candidates: impl IntoIterator<Item = S>) -> Option<Help> {
    find_nearest(name, candidates).map(|candidate| Help::suggest(candidate.as_ref()))
}

/// Help for an unknown `name`: the nearest candidate, or else a list of the candidates.
pub fn suggest_or_list<S: AsRef<str>>(name: &str, candidates: impl IntoIterator<Item = S>) -> Help {
    let candidates: Vec<S> = candidates.into_iter().collect();
    suggest_nearest(name, &candidates).unwrap_or_else(|| match candidates.len() {
        0 => "no names are defined".into(),
        _ => format!(
            "choose from {}",
            format_list(candidates.iter().map(|candidate| format!("`{}`", candidate.as_ref())), "or")
        )
        .into(),
    })
}

/// Joins `items` as `a, b and c`. A list of more than 13 items is truncated to 12 and a count.
pub fn format_list(items: impl IntoIterator<Item = String>, conjunction: &str) -> String {
    const MAX_ITEMS: usize = 12;
    let mut items: Vec<String> = items.into_iter().collect();
    if items.len() > MAX_ITEMS + 1 {
        let omitted_count = items.split_off(MAX_ITEMS).len();
        items.push(format!("{omitted_count} more"));
    }
    match items.pop() {
        Some(last) if !items.is_empty() => format!("{} {conjunction} {last}", items.join(", ")),
        last => last.unwrap_or_default(),
    }
}

/// Replaces control characters that act as white space with a space, and removes the others, along with the two
/// noncharacters that XML forbids. Tabs and line feeds stay.
pub fn replace_control_characters(text: &str) -> Cow<'_, str> {
    let is_forbidden = |character: char| {
        (character.is_control() && !matches!(character, '\t' | '\n'))
            || matches!(character, '\u{fffe}' | '\u{ffff}')
    };
    // A branch-free pass over the first bytes of those characters is vectorized, and rules out most text.
    let may_start_forbidden = |byte: u8| {
        ((byte < b' ') & (byte != b'\t') & (byte != b'\n')) | (byte == 0x7f) | (byte == 0xc2) | (byte == 0xef)
    };
    if !text.bytes().fold(false, |found, byte| found | may_start_forbidden(byte))
        || !text.contains(is_forbidden)
    {
        return text.into();
    }
    let replace = |character: char| match is_forbidden(character) {
        true => character.is_whitespace().then_some(' '),
        false => Some(character),
    };
    text.chars().filter_map(replace).collect()
}
