//! Visits the blocks or inlines of a tree in reading order. Cells that are built on demand hold no links, and are skipped.

use super::{Block, Inline};

macro_rules! define_visitors {
    ($visit_blocks:ident, $visit_inlines:ident, $visit_own_inlines:ident, $visit_nested:ident $(, $mutable:tt)?) => {
        pub(crate) fn $visit_blocks(blocks: &$($mutable)? [Block], visit: &mut impl FnMut(&$($mutable)? Block)) {
            for block in blocks {
                visit(block);
                match block {
                    Block::List { items, .. } => {
                        for item in items {
                            $visit_blocks(item, visit);
                        }
                    }
                    Block::Callout(callout) => $visit_blocks(&$($mutable)? callout.body, visit),
                    Block::Quote(body) | Block::Details { body, .. } => $visit_blocks(body, visit),
                    _ => {}
                }
            }
        }

        pub(crate) fn $visit_inlines(blocks: &$($mutable)? [Block], visit: &mut impl FnMut(&$($mutable)? Inline)) {
            $visit_blocks(blocks, &mut |block| $visit_own_inlines(block, visit));
        }

        /// Visits the inlines of one block, without those of the blocks inside it.
        pub(crate) fn $visit_own_inlines(block: &$($mutable)? Block, visit: &mut impl FnMut(&$($mutable)? Inline)) {
            let table = match block {
                Block::Paragraph(content) | Block::Heading { content, .. } | Block::Details { summary: content, .. } => {
                    return $visit_nested(content, visit);
                }
                Block::Callout(callout) => return $visit_nested(&$($mutable)? callout.title, visit),
                Block::Table(table) => &$($mutable)? **table,
                Block::Record(record) => &$($mutable)? record.table,
                Block::Chart(chart) => &$($mutable)? chart.table,
                Block::Calculator(calculator) => &$($mutable)? calculator.table,
                _ => return,
            };
            $visit_nested(&$($mutable)? table.caption, visit);
            let stored_rows = IntoIterator::into_iter(&$($mutable)? table.stored_rows).flatten();
            for cell in IntoIterator::into_iter(&$($mutable)? table.head).chain(stored_rows).flatten() {
                $visit_nested(&$($mutable)? cell.content, visit);
            }
            for note in &$($mutable)? table.notes {
                $visit_nested(note, visit);
            }
        }

        fn $visit_nested(inlines: &$($mutable)? [Inline], visit: &mut impl FnMut(&$($mutable)? Inline)) {
            for inline in inlines {
                visit(inline);
                match inline {
                    Inline::Styled(_, content) => $visit_nested(content, visit),
                    Inline::Link(link) | Inline::Image(link) => $visit_nested(&$($mutable)? link.content, visit),
                    _ => {}
                }
            }
        }
    };
}

define_visitors!(visit_blocks, visit_inlines, visit_own_inlines, visit_nested_inlines);
define_visitors!(visit_blocks_mut, visit_inlines_mut, visit_own_inlines_mut, visit_nested_inlines_mut, mut);
