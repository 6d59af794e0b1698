//! Footnotes follow the blocks that refer to them, and are numbered in the order of first reference.

use rustc_hash::FxHashMap;

use crate::view::{Block, Inline, visit_inlines_mut};

/// Appends the footnotes that `blocks` refer to from `source` to `target`, and renumbers the references.
pub(super) fn copy_referenced_footnotes(
    blocks: &mut [Block],
    source: &[Vec<Block>],
    target: &mut Vec<Vec<Block>>,
) {
    if source.is_empty() {
        return;
    }
    let (mut new_indexes, mut next_index) = (FxHashMap::default(), target.len());
    let mut renumber = |blocks: &mut [Block], target: &mut Vec<Vec<Block>>| {
        visit_inlines_mut(blocks, &mut |inline| {
            if let Inline::Footnote(index) = inline {
                *index = *new_indexes.entry(*index).or_insert_with(|| {
                    target.push(source[*index].clone());
                    target.len() - 1
                });
            }
        });
    };
    renumber(blocks, target);
    // A footnote may refer to another.
    while let Some(mut footnote) = target.get_mut(next_index).map(std::mem::take) {
        renumber(&mut footnote, target);
        target[next_index] = footnote;
        next_index += 1;
    }
}
