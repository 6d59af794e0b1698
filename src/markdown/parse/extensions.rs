//! Extensions that pulldown-cmark sees as text or code: formulas, callouts, heading ids and table captions.

use compact_str::CompactString;
use tablewright_engine::source::SpannedString;

use super::element::trim_inlines;
use crate::markdown::syntax::{Block, Formula, Inline};

/// Takes `{#id .class}` or `{: #id}` off the end, and returns the id.
fn take_id(content: &mut Vec<Inline>) -> CompactString {
    let Some(Inline::Text(text)) = content.last_mut() else { return "".into() };
    let Some((before, attributes)) = text.strip_suffix('}').and_then(|text| text.rsplit_once('{')) else {
        return "".into();
    };
    let mut words = attributes.trim_start_matches(':').split_whitespace();
    if attributes.is_empty() || !words.clone().all(|word| word.len() > 1 && word.starts_with(['#', '.'])) {
        return "".into();
    }
    let id = words.find_map(|word| word.strip_prefix('#')).unwrap_or_default().into();
    text.truncate(before.len());
    trim_inlines(content);
    id
}

pub(super) fn build_heading(level: u8, mut content: Vec<Inline>) -> Block {
    Block::Heading { level, id: take_id(&mut content), content }
}

/// Returns the block unless it was the caption of the one before it.
pub(super) fn attach_caption(mut block: Block, previous: Option<&mut Block>) -> Option<Block> {
    if let (Block::Paragraph(content), Some(Block::Table(table))) = (&mut block, previous)
        && table.caption.is_empty()
        && let Some(Inline::Text(text)) = content.first_mut()
        && let Some(rest) = text.strip_prefix(": ").or(text.strip_prefix("Table: "))
    {
        *text = rest.into();
        table.id = take_id(content);
        table.caption = std::mem::take(content);
        return None;
    }
    Some(block)
}

pub(super) fn build_quote_or_callout(mut body: Vec<Block>) -> Block {
    let Some(Block::Paragraph(first)) = body.first_mut() else { return Block::Quote(body) };
    let Some(Inline::Text(text)) = first.first_mut() else { return Block::Quote(body) };
    // Obsidian's themes take options after a bar.
    let marker = text.strip_prefix("[!").and_then(|rest| rest.split_once(']'));
    let marker = marker.map(|(name, rest)| (name.split('|').next().unwrap_or(name), rest));
    let Some((name, rest)) = marker
        .filter(|marker| marker.0.chars().all(|character| character.is_alphabetic() || character == '-'))
    else {
        return Block::Quote(body);
    };
    let name = name.to_lowercase();
    *text = rest.strip_prefix(['+', '-']).unwrap_or(rest).into();
    let title = take_first_line(first);
    if first.is_empty() {
        body.remove(0);
    }
    Block::Callout { name: name.into(), title, body }
}

fn take_first_line(content: &mut Vec<Inline>) -> Vec<Inline> {
    let ends_line = |inline: &Inline| {
        matches!(inline, Inline::Break) || matches!(inline, Inline::Text(text) if text.contains('\n'))
    };
    let mut line: Vec<_> =
        content.drain(..content.iter().position(ends_line).unwrap_or(content.len())).collect();
    if let Some(Inline::Text(text)) = content.first_mut() {
        line.push(Inline::Text(text.drain(..text.find('\n').unwrap_or(0)).collect()));
    }
    trim_inlines(&mut line);
    trim_inlines(content);
    line
}

/// `=`, `==` and `=SUM(A1)` stay code, since people write about operators and spreadsheets.
pub(super) fn build_code_or_formula(code: SpannedString) -> Inline {
    match code.strip_prefix('=').and_then(|rest| rest.strip_prefix(char::is_whitespace)) {
        Some(source) if !source.trim().is_empty() => {
            let source = code.slice(code.len() - source.len()..code.len());
            Inline::Formula(Box::new(Formula { source, code: code.text }))
        }
        _ => Inline::Code(code.text),
    }
}
