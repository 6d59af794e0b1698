//! Replaces each `![[page#heading]]` with that part of the page.

use compact_str::CompactString;
use tablewright_engine::expr::{EvalError, EvalResult};
use tablewright_engine::source::{Code, Diagnostics, NESTING_LIMIT, SpannedString, suggest_or_list};

use super::BuildContext;
use super::anchors::slugify;
use super::footnotes::copy_referenced_footnotes;
use super::page::find_section;
use super::paths::{PathIndex, PathTarget};
use super::reference::Reference;
use crate::view::{
    Block, Inline, Link, PageId, PageView, Target, UnresolvedLink, to_plain_text, visit_blocks,
    visit_blocks_mut, visit_inlines, visit_inlines_mut,
};

/// The approximate number of bytes that embeds may add to one page. Nested embeds can grow exponentially.
const SIZE_LIMIT: usize = 16 << 20;

/// Blocks of a page, without a generated title heading.
pub(super) struct PagePart<'a> {
    pub page: PageId,
    pub blocks: &'a [Block],
}

struct EmbedExpander<'a> {
    pages: &'a [PageView],
    paths: &'a PathIndex,
    context: BuildContext<'a>,
    /// The page and heading slug of each part that is being expanded, outermost first.
    stack: Vec<(PageId, CompactString)>,
    footnotes: Vec<Vec<Block>>,
    size: usize,
    diagnostics: &'a mut Diagnostics,
}

pub(super) fn expand_embeds(
    pages: &mut [PageView],
    paths: &PathIndex,
    context: BuildContext,
    diagnostics: &mut Diagnostics,
) {
    let mut expanded = Vec::new();
    for (id, page) in pages.iter().enumerate() {
        let mut has_embed = false;
        visit_blocks(&page.blocks, &mut |block| has_embed |= matches!(block, Block::PageEmbed(_)));
        if has_embed {
            let (stack, footnotes) = (vec![(id, "".into())], page.footnotes.clone());
            let mut expander =
                EmbedExpander { pages, paths, context, stack, footnotes, size: 0, diagnostics };
            expanded.push((id, expander.expand_blocks(page.blocks.clone(), id, 1, 0), expander.footnotes));
        }
    }
    for (id, blocks, footnotes) in expanded {
        (pages[id].blocks, pages[id].footnotes) = (blocks, footnotes);
    }
}

/// The page or section that `reference` names. `None` if it names a file that is not a page.
pub(super) fn find_page_part<'a>(
    Reference { path, fragment, .. }: Reference,
    origin: PageId,
    pages: &'a [PageView],
    paths: &PathIndex,
    context: BuildContext,
) -> EvalResult<Option<PagePart<'a>>> {
    let target = paths.find_target(path, origin, true).map_err(|page_error| {
        // A path that starts with the name of a system was probably meant as a table.
        let system = path.split_once('/').and_then(|(system, _)| context.program().names.find_system(system));
        let looks_like_table = system.is_some() && !path.contains('.');
        match context.evaluated.book.resolve_table_id(path) {
            Err(table_error)
                if looks_like_table || (table_error.has_suggestion() && !page_error.has_suggestion()) =>
            {
                table_error
            }
            _ => page_error,
        }
    })?;
    let PathTarget::Page(id) = target else { return Ok(None) };
    let page = &pages[id];
    let blocks = match fragment {
        "" => &page.blocks[usize::from(page.has_generated_heading)..],
        _ => find_section(page, fragment).ok_or_else(|| {
            let slugs = page.headings().map(|heading| slugify(&to_plain_text(heading.content)));
            paths.build_missing_heading_error(id, fragment, suggest_or_list(fragment, slugs))
        })?,
    };
    Ok(Some(PagePart { page: id, blocks }))
}

/// Shifts heading levels so that the highest heading has `top_level`.
pub(super) fn shift_headings(blocks: &mut [Block], top_level: u8) {
    let mut min_level = u8::MAX;
    visit_blocks(blocks, &mut |block| {
        if let Block::Heading { level, .. } = block {
            min_level = min_level.min(*level);
        }
    });
    visit_blocks_mut(blocks, &mut |block| {
        if let Block::Heading { level, .. } = block {
            *level = (*level - min_level + top_level).min(6);
        }
    });
}

fn estimate_size(blocks: &[Block]) -> usize {
    let mut size = 0;
    visit_blocks(blocks, &mut |block| {
        size += 100 + block.as_visible_table().map_or(0, |table| table.row_count() * table.columns.len() * 8);
        if let Block::Code { text, .. } = block {
            size += text.len();
        }
    });
    visit_inlines(blocks, &mut |inline| {
        size += if let Inline::Text(text) = inline { text.len() } else { 20 }
    });
    size
}

impl EmbedExpander<'_> {
    /// `blocks` are from `page`, under a heading of `heading_level`, and nested `depth` levels deep.
    fn expand_blocks(
        &mut self,
        blocks: Vec<Block>,
        page: PageId,
        mut heading_level: u8,
        depth: usize,
    ) -> Vec<Block> {
        let mut expanded = Vec::with_capacity(blocks.len());
        for mut block in blocks {
            let children = match &mut block {
                Block::PageEmbed(reference) => {
                    let result = self.expand_embed(reference, page, heading_level, depth);
                    let result = result.map_err(|error| error.report(reference.span, self.diagnostics));
                    expanded.extend(
                        result
                            .unwrap_or_else(|()| vec![Block::Paragraph(vec![Inline::from_text(reference)])]),
                    );
                    continue;
                }
                Block::Heading { level, .. } => {
                    heading_level = *level;
                    &mut []
                }
                Block::List { items, .. } => &mut items[..],
                Block::Callout(callout) => std::slice::from_mut(&mut callout.body),
                Block::Quote(body) | Block::Details { body, .. } => std::slice::from_mut(body),
                _ => &mut [],
            };
            for child in children {
                *child = self.expand_blocks(std::mem::take(child), page, heading_level, depth + 1);
            }
            expanded.push(block);
        }
        expanded
    }

    fn expand_embed(
        &mut self,
        text: &SpannedString,
        origin: PageId,
        heading_level: u8,
        depth: usize,
    ) -> EvalResult<Vec<Block>> {
        let reference = Reference::parse_without_view(text);
        let Some(PagePart { page, blocks }) =
            find_page_part(reference, origin, self.pages, self.paths, self.context)?
        else {
            // A file that is not an image becomes a link.
            let target = Target::Unresolved(UnresolvedLink {
                url: text.clone(),
                is_wikilink: true,
                origin: Some(origin),
            });
            let link = Link { target, content: vec![Inline::from_text(text)] };
            return Ok(vec![Block::Paragraph(vec![Inline::Link(Box::new(link))])]);
        };
        let key = (page, slugify(reference.fragment));
        if self.stack.contains(&key) {
            return Err(EvalError::new(
                Code::Cycle,
                format!("`{text}` is embedded in itself"),
                "embed a smaller part, or link to it",
            ));
        } else if self.size > SIZE_LIMIT {
            return Err(EvalError::AlreadyReported);
        }
        self.size += estimate_size(blocks);
        if depth >= NESTING_LIMIT || self.size > SIZE_LIMIT {
            let limit = if depth >= NESTING_LIMIT {
                format!("{NESTING_LIMIT} levels")
            } else {
                format!("{} MB", SIZE_LIMIT >> 20)
            };
            let message = format!("embedding `{text}` makes this page's embeds exceed the limit of {limit}");
            return Err(EvalError::new(Code::Limit, message, "link to some of them instead"));
        }

        let (mut blocks, first_footnote) = (blocks.to_vec(), self.footnotes.len());
        copy_referenced_footnotes(&mut blocks, &self.pages[page].footnotes, &mut self.footnotes);
        for copied in self.footnotes[first_footnote..].iter_mut().chain([&mut blocks]) {
            visit_inlines_mut(copied, &mut |inline| {
                if let Inline::Link(link) | Inline::Image(link) = inline
                    && let Target::Unresolved(link) = &mut link.target
                {
                    link.origin.get_or_insert(page);
                }
            });
        }
        shift_headings(&mut blocks, heading_level + 1);
        self.stack.push(key);
        let blocks = self.expand_blocks(blocks, page, heading_level, depth + 1);
        self.stack.pop();
        Ok(blocks)
    }
}
