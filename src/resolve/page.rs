//! Turns the syntax of one file into its pages.

use compact_str::format_compact;
use tablewright_engine::expr::{SymbolTable, SystemId, Value};
use tablewright_engine::source::{
    Code, Diagnostic, Diagnostics, FileId, SpannedString, format_as_heading, suggest_nearest,
};

use super::BuildContext;
use super::anchors::{assign_anchors, slugify};
use super::footnotes::copy_referenced_footnotes;
use super::instances::Instances;
use super::lower::Lowerer;
use crate::markdown::syntax::PageSyntax;
use crate::view::{Anchors, Block, Inline, PageView, to_plain_text};

/// One page, or one for each item of its `each`. `None` if an error was reported.
pub(super) fn resolve_page(
    syntax: PageSyntax,
    file: FileId,
    context: BuildContext,
    diagnostics: &mut Diagnostics,
) -> Option<Vec<PageView>> {
    let PageSyntax { front_matter, blocks, footnotes } = syntax;
    let source_path = &context.sources.get_file(file).path[context.sources.content_prefix.len()..];
    let source_path = source_path.rsplit_once('.').map_or(source_path, |(stem, _)| stem);
    let directory_prefix = &source_path[..source_path.rfind('/').map_or(0, |index| index + 1)];
    let system = front_matter
        .system
        .as_ref()
        .and_then(|name| resolve_system(name, &context.program().names, diagnostics));
    let instances = Instances::new(&front_matter.each, system, context.program(), diagnostics)?;

    let mut pages = Vec::with_capacity(instances.iter().len());
    // `repeat_n` moves the syntax into the last instance, so a page without `each` is not cloned.
    for (instance, (blocks, footnotes)) in
        instances.iter().zip(std::iter::repeat_n((blocks, footnotes), instances.iter().len()))
    {
        let title = match &front_matter.title {
            Some(title) => Some(instance.interpolate(title, Value::to_text, diagnostics)?),
            None => instance.item.map(Value::to_text),
        };
        let (blocks, footnotes) =
            Lowerer::new(context, instance.environment, diagnostics).lower_page(blocks, footnotes);
        let heading = match blocks.first() {
            Some(Block::Heading { level: 1, content, .. }) => Some(to_plain_text(content)),
            _ => None,
        };
        pages.push(PageView {
            file: Some(file),
            path: instance
                .get_file_stem()
                .map_or(source_path.into(), |stem| format_compact!("{directory_prefix}{stem}")),
            has_generated_heading: heading.is_none(),
            title: title.or(heading.map(Into::into)).unwrap_or_default(),
            description: front_matter.description.as_ref().map(|description| description.text.clone()),
            weight: front_matter.weight(),
            extra: front_matter.extra.clone(),
            blocks,
            footnotes,
            anchors: Anchors::default(),
        });
    }
    Some(pages)
}

/// Other tools have a `system` key too, so only a near match is reported.
fn resolve_system(
    name: &SpannedString,
    names: &SymbolTable,
    diagnostics: &mut Diagnostics,
) -> Option<SystemId> {
    let system = names.find_system(name);
    if system.is_none()
        && let Some(help) = suggest_nearest(name, names.system_names())
    {
        diagnostics.push(
            Diagnostic::new(Code::FrontMatter, name.span, format!("unknown system `{name}`")).with_help(help),
        );
    }
    system
}

/// Defaults the title to the name of the page's file or directory, or for the home page to `book_title`.
pub(super) fn set_default_title(page: &mut PageView, book_title: &str) {
    if page.title.trim().is_empty() {
        let name = match page.file_stem() {
            "index" => page.directory().rsplit('/').next().unwrap_or_default(),
            stem => stem,
        };
        page.title = if name.is_empty() { book_title.into() } else { format_as_heading(name).into() };
    }
    if page.has_generated_heading {
        page.blocks.reserve_exact(1);
        page.blocks.insert(
            0,
            Block::Heading { level: 1, id: "".into(), content: vec![Inline::from_text(&page.title)] },
        );
    }
}

/// Numbers the footnotes and returns the anchors. All embeds must have been expanded.
pub(super) fn assign_footnotes_and_anchors(page: &mut PageView) -> Anchors {
    let definitions = std::mem::take(&mut page.footnotes);
    copy_referenced_footnotes(&mut page.blocks, &definitions, &mut page.footnotes);
    assign_anchors(&mut page.blocks, page.has_generated_heading)
}

/// The heading that `fragment` names, with the blocks under it.
pub(super) fn find_section<'a>(page: &'a PageView, fragment: &str) -> Option<&'a [Block]> {
    let get_level =
        |block: &Block| if let Block::Heading { level, .. } = block { Some(*level) } else { None };
    let is_match = |index: &usize| match &page.blocks[*index] {
        Block::Heading { id, content, .. } => {
            id == fragment || slugify(&to_plain_text(content)) == slugify(fragment)
        }
        _ => false,
    };
    // A generated heading has the lowest priority.
    let start = (usize::from(page.has_generated_heading)..page.blocks.len()).chain([0]).find(is_match)?;
    let (section_level, rest) = (get_level(&page.blocks[start])?, &page.blocks[start + 1..]);
    let length = rest.iter().position(|block| get_level(block).is_some_and(|level| level <= section_level));
    Some(&page.blocks[start..=start + length.unwrap_or(rest.len())])
}
