//! Resolves every link and image to its target, and reports those that have none.

use std::collections::BTreeSet;

use compact_str::CompactString;
use percent_encoding::percent_decode_str;
use tablewright_engine::expr::{EvalError, EvalResult};
use tablewright_engine::source::{Code, Diagnostics, FileId, SpannedString, suggest_or_list};
use unicode_normalization::UnicodeNormalization;

use super::anchors::slugify;
use super::paths::{PathIndex, PathTarget};
use super::reference::Reference;
use crate::view::{
    Anchors, Block, Inline, PageId, PageView, Target, UnresolvedLink, visit_blocks_mut, visit_own_inlines_mut,
};

/// If one table has more diagnostics with the same code, only the first is reported.
const MAX_DIAGNOSTICS_PER_TABLE: usize = 12;
/// Anchors are matched loosely only on a page that has no more than this.
const MAX_LOOSELY_COMPARED_ANCHORS: usize = 500;

pub(super) struct LinkResolver<'a> {
    pub paths: &'a PathIndex,
    /// Indexed by [`PageId`].
    pub anchors: &'a [Anchors],
    /// A table with an error is left out of its page, and so is its anchor.
    pub has_invalid_tables: bool,
}

/// What the resolved links refer to.
#[derive(Default)]
pub(super) struct LinkReport {
    pub used_files: BTreeSet<FileId>,
    /// Only the anchors that are not headings.
    pub linked_anchors: BTreeSet<(PageId, CompactString)>,
}

impl LinkReport {
    pub(super) fn merge(&mut self, other: Self) {
        self.used_files.extend(other.used_files);
        self.linked_anchors.extend(other.linked_anchors);
    }
}

fn parse_scheme(url: &str) -> Option<String> {
    let (scheme, _) = url.split_once(':')?;
    let is_scheme = scheme.starts_with(|first: char| first.is_ascii_alphabetic())
        && scheme.bytes().all(|byte| byte.is_ascii_alphanumeric() || b"+-.".contains(&byte));
    is_scheme.then(|| scheme.to_ascii_lowercase())
}

/// Obsidian may list the parent headings first. MkDocs drops accents, and treats punctuation differently.
fn find_anchor<'a>(anchors: &'a Anchors, fragment: &str, is_lenient: bool) -> Option<&'a CompactString> {
    let simplify = |anchor: &str| {
        anchor.nfd().filter(|character| character.is_alphanumeric()).collect::<CompactString>()
    };
    let find_exact = |anchor: &str| anchors.get_key_value(anchor).map(|(anchor, _)| anchor);
    find_exact(fragment).or_else(|| {
        let slug = slugify(fragment.rsplit('#').next().unwrap_or(fragment));
        find_exact(&slug).or_else(|| {
            let simplified =
                (is_lenient && anchors.len() <= MAX_LOOSELY_COMPARED_ANCHORS).then(|| simplify(&slug))?;
            anchors.keys().filter(|anchor| simplify(anchor) == simplified).min()
        })
    })
}

impl LinkResolver<'_> {
    pub(super) fn resolve_page(
        &self,
        id: PageId,
        page: &mut PageView,
        diagnostics: &mut Diagnostics,
    ) -> LinkReport {
        let mut report = LinkReport::default();
        for blocks in std::iter::once(&mut page.blocks).chain(&mut page.footnotes) {
            self.resolve_blocks(blocks, id, &mut report, diagnostics);
        }
        report
    }

    pub(super) fn resolve_blocks(
        &self,
        blocks: &mut [Block],
        page: PageId,
        report: &mut LinkReport,
        diagnostics: &mut Diagnostics,
    ) {
        visit_blocks_mut(blocks, &mut |block| {
            let first_index = diagnostics.len();
            visit_own_inlines_mut(block, &mut |inline| {
                self.resolve_inline(inline, page, report, diagnostics)
            });
            // A whole column of dead links has one cause.
            if let [first, rest @ ..] = &mut diagnostics[first_index..]
                && block.as_table().is_some()
                && rest.len() >= MAX_DIAGNOSTICS_PER_TABLE
                && rest.iter().all(|diagnostic| diagnostic.code == first.code)
            {
                first.message += &format!(", and {} more links in this table are invalid too", rest.len());
                diagnostics.truncate(first_index + 1);
            }
        });
    }

    fn resolve_inline(
        &self,
        inline: &mut Inline,
        page: PageId,
        report: &mut LinkReport,
        diagnostics: &mut Diagnostics,
    ) {
        let is_image = matches!(inline, Inline::Image(_));
        let (Inline::Link(link) | Inline::Image(link)) = inline else { return };
        let Target::Unresolved(unresolved) = &link.target else { return };
        let target = self.resolve_target(unresolved, page, report).and_then(|target| match target {
            Target::Page(..) if is_image => {
                let message = format!("expected an image, found the page `{}`", unresolved.url);
                Err(EvalError::new(Code::DeadLink, message, "write `![[page]]` to embed a page"))
            }
            target => Ok(target),
        });
        link.target =
            target.map_err(|error| error.report(unresolved.url.span, diagnostics)).unwrap_or(Target::None);
    }

    fn resolve_target(
        &self,
        link: &UnresolvedLink,
        page: PageId,
        report: &mut LinkReport,
    ) -> EvalResult<Target> {
        let (url, origin) = (link.url.trim(), link.origin.unwrap_or(page));
        match parse_scheme(url).as_deref() {
            Some("http" | "https" | "mailto") => return Ok(Target::External(url.into())),
            None if url.starts_with("//") => return Ok(Target::External(format!("https:{url}"))),
            Some(scheme) if !link.is_wikilink => {
                let message =
                    format!("the URL scheme `{scheme}:` is not allowed, so this link is shown as text");
                return Err(EvalError::new(
                    Code::UnsafeLink,
                    message,
                    "use http, https, mailto or a path within the book",
                ));
            }
            _ => {}
        }
        let Reference { path, fragment, .. } = Reference::parse_without_view(url);
        let path = if link.is_wikilink { path } else { path.split('?').next().unwrap_or(path) };
        let [path, fragment] = [path, fragment].map(|part| percent_decode_str(part).decode_utf8_lossy());
        match self.paths.find_target(&path, origin, link.is_wikilink)? {
            PathTarget::File(file) => {
                report.used_files.insert(file);
                Ok(Target::Asset(file))
            }
            PathTarget::Page(page) => Ok(Target::Page(page, self.resolve_fragment(page, &fragment, report)?)),
        }
    }

    fn resolve_fragment(
        &self,
        page: PageId,
        fragment: &str,
        report: &mut LinkReport,
    ) -> EvalResult<CompactString> {
        let anchors = &self.anchors[page];
        if fragment.is_empty() {
            Ok("".into())
        } else if let Some(anchor) = find_anchor(anchors, fragment, self.paths.is_lenient) {
            report.linked_anchors.extend(anchors[anchor].is_none().then(|| (page, anchor.clone())));
            Ok(anchor.clone())
        } else if fragment.eq_ignore_ascii_case("top") {
            // HTML defines `#top` as the top of any page.
            Ok("".into())
        } else if self.has_invalid_tables && fragment.starts_with("table-") {
            Err(EvalError::AlreadyReported)
        } else {
            let mut known: Vec<_> = anchors.keys().collect();
            known.sort_unstable();
            Err(self.paths.build_missing_heading_error(page, fragment, suggest_or_list(fragment, known)))
        }
    }

    /// A logo or a style sheet that the settings name.
    pub(super) fn resolve_theme_file(
        &self,
        path: &SpannedString,
        report: &mut LinkReport,
        diagnostics: &mut Diagnostics,
    ) -> Option<FileId> {
        let target = self.paths.find_target(&format!("/{}", path.trim_start_matches("content/")), 0, false);
        let PathTarget::File(file) = target.map_err(|error| error.report(path.span, diagnostics)).ok()?
        else {
            return None;
        };
        report.used_files.insert(file);
        Some(file)
    }
}
