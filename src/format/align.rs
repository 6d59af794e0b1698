//! Aligns the cells of single-line flow sequences and mappings.

use std::collections::BTreeMap;

use unicode_width::UnicodeWidthStr;

use crate::load::{Node, NodeKind};

/// A wider cell is treated as prose, and does not affect the width of its column.
const MAX_PADDED_WIDTH: usize = 32;

/// The number of spaces to insert at each byte offset.
type Padding = BTreeMap<usize, usize>;

struct Row<'a> {
    /// The byte offsets of the line start, the opening bracket, and the end of each separating comma.
    offsets: Vec<usize>,
    /// Empty for a list.
    keys: Vec<&'a str>,
}

pub(super) fn align_flow_rows(text: &str, root: &Node) -> String {
    let mut padding = Padding::new();
    collect_padding(text, root, &mut padding);
    let (mut aligned, mut copied_end) = (String::with_capacity(text.len()), 0);
    for (offset, space_count) in padding {
        aligned.extend([&text[copied_end..offset], &" ".repeat(space_count)]);
        copied_end = offset;
    }
    aligned + &text[copied_end..]
}

fn collect_padding(text: &str, node: &Node, padding: &mut Padding) {
    let children: Vec<_> = match &node.kind {
        NodeKind::List(items) => items.iter().collect(),
        NodeKind::Map(entries) => entries.iter().map(|(_, value)| value).collect(),
        NodeKind::Empty | NodeKind::Text(_) => return,
    };
    let mut rows: Vec<Row> = Vec::new();
    // An alias has the span of its anchor, which is earlier in the file.
    for child in children.into_iter().filter(|child| child.span.start >= node.span.start) {
        match parse_row(text, child) {
            Some(row) if rows.last().is_none_or(|last| last.offsets[0] < row.offsets[0]) => rows.push(row),
            Some(_) => {}
            None if text[child.span.range()].contains('\n') => collect_padding(text, child, padding),
            None => {}
        }
    }
    // Mappings are aligned only if their keys match.
    let have_matching_keys = |a: &Row, b: &Row| {
        a.keys.is_empty() == b.keys.is_empty() && a.keys.iter().zip(&b.keys).all(|(a, b)| a == b)
    };
    let are_adjacent = |a: &Row, b: &Row| {
        text[a.offsets[0]..b.offsets[0]]
            .lines()
            .skip(1)
            .all(|line| line.trim_start().starts_with('#') || line.is_empty())
    };
    for group in rows.chunk_by(|a, b| have_matching_keys(a, b) && are_adjacent(a, b)) {
        for index in 1..group.iter().map(|row| row.offsets.len()).max().unwrap_or(0) {
            let widths = group.iter().filter_map(|row| {
                Some((*row.offsets.get(index)?, text[row.offsets[index - 1]..row.offsets[index]].width()))
            });
            let max_width = widths
                .clone()
                .map(|(_, width)| width)
                .filter(|width| *width <= MAX_PADDED_WIDTH)
                .max()
                .unwrap_or(0);
            padding.extend(
                widths
                    .filter(|(_, width)| *width < max_width)
                    .map(|(offset, width)| (offset, max_width - width)),
            );
        }
    }
}

fn parse_row<'a>(text: &str, node: &'a Node) -> Option<Row<'a>> {
    let range = node.span.range();
    if !text[range.clone()].starts_with(['[', '{']) || text[range.clone()].contains('\n') {
        return None;
    }
    let (starts, keys): (Vec<_>, _) = match &node.kind {
        NodeKind::List(items) => (items.iter().map(|item| item.span.range().start).collect(), Vec::new()),
        NodeKind::Map(entries) => entries.iter().map(|(key, _)| (key.span.range().start, &**key)).unzip(),
        NodeKind::Empty | NodeKind::Text(_) => return None,
    };
    let mut offsets = vec![text[..range.start].rfind('\n').map_or(0, |end| end + 1), range.start];
    for start in starts.into_iter().skip(1) {
        let previous_offset = offsets[offsets.len() - 1];
        offsets.push(
            previous_offset + text.get(previous_offset..start).filter(|_| start < range.end)?.rfind(',')? + 1,
        );
    }
    Some(Row { offsets, keys })
}
