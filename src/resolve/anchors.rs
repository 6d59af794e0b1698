//! Gives each heading and table an anchor, as GitHub would.

use compact_str::{CompactString, format_compact};
use rustc_hash::FxHashMap;
use unicode_normalization::char::is_combining_mark;

use crate::view::{Anchors, Block, Inline, to_plain_text, visit_blocks_mut, visit_own_inlines_mut};

pub(super) fn slugify(text: &str) -> CompactString {
    let is_kept = |character: &char| {
        character.is_alphanumeric() || matches!(character, ' ' | '-' | '_') || is_combining_mark(*character)
    };
    let characters = text.trim().chars().filter(is_kept).flat_map(char::to_lowercase);
    characters.map(|character| if character == ' ' { '-' } else { character }).collect()
}

/// Maps each allocated anchor to the last suffix that was tried for it.
#[derive(Default)]
struct AnchorAllocator(FxHashMap<CompactString, usize>);

impl AnchorAllocator {
    /// Returns `requested`, with a numeric suffix if it is already allocated.
    fn allocate(&mut self, requested: &str) -> CompactString {
        let mut anchor = CompactString::from(requested);
        while self.0.contains_key(&anchor) {
            let suffix = self.0.entry(requested.into()).or_default();
            *suffix += 1;
            anchor = format_compact!("{requested}-{suffix}");
        }
        self.0.insert(anchor.clone(), 0);
        anchor
    }
}

/// With `has_generated_heading`, the first block gets its anchor last, so that the author's headings keep theirs.
pub(super) fn assign_anchors(blocks: &mut [Block], has_generated_heading: bool) -> Anchors {
    let (mut anchors, mut site, mut git_host) =
        (Anchors::default(), AnchorAllocator::default(), AnchorAllocator::default());
    let (generated, authored) = blocks.split_at_mut(usize::from(has_generated_heading));
    let generated = match generated {
        [Block::Heading { id, content, .. }] => {
            Some((id, git_host.allocate(&slugify(&to_plain_text(content)))))
        }
        _ => None,
    };
    visit_blocks_mut(authored, &mut |block| {
        visit_own_inlines_mut(block, &mut |inline| {
            if let Inline::Anchor(id) = inline {
                *id = site.allocate(id);
                anchors.insert(id.clone(), None);
            }
        });
        let (id, default_id, git_host_anchor) = match block {
            Block::Heading { id, content, .. } => {
                let slug = slugify(&to_plain_text(content));
                let git_host_anchor = git_host.allocate(&slug);
                (id, if slug.is_empty() { "section".into() } else { slug }, Some(git_host_anchor))
            }
            Block::Table(table) => (&mut table.anchor, "table".into(), None),
            Block::Record(record) => (&mut record.table.anchor, "table".into(), None),
            Block::Chart(chart) => (&mut chart.table.anchor, "chart".into(), None),
            Block::Calculator(calculator) => (&mut calculator.table.anchor, "calculator".into(), None),
            _ => return,
        };
        *id = site.allocate(if id.is_empty() { &default_id } else { id });
        anchors.insert(id.clone(), git_host_anchor);
    });
    if let Some((id, slug)) = generated {
        *id = site.allocate(if slug.is_empty() { "top" } else { &slug });
        anchors.insert(id.clone(), Some(slug));
    }
    anchors
}
