//! Collects the pages, sections and tables of each handout.

use compact_str::format_compact;
use tablewright_engine::expr::{EvalError, EvalResult, Value};
use tablewright_engine::source::{Code, Diagnostic, Diagnostics, SpannedString, format_as_heading};

use super::BuildContext;
use super::footnotes::copy_referenced_footnotes;
use super::instances::{Instance, Instances, format_key};
use super::links::{LinkReport, LinkResolver};
use super::reference::Reference;
use super::table::build_table_blocks;
use super::transclude::{PagePart, find_page_part, shift_headings};
use crate::load::{Handout, Layout};
use crate::view::{HandoutPart, HandoutView, NavigationView, PageId, PageView};

pub(super) struct HandoutResolver<'a> {
    pub pages: &'a [PageView],
    pub navigation: &'a NavigationView,
    pub book_title: &'a str,
    pub links: &'a LinkResolver<'a>,
    pub context: BuildContext<'a>,
}

impl HandoutResolver<'_> {
    pub(super) fn resolve_handouts(
        &self,
        report: &mut LinkReport,
        diagnostics: &mut Diagnostics,
    ) -> Vec<HandoutView> {
        let mut handouts = Vec::new();
        for (name, settings) in self.context.settings.handouts.iter() {
            if name.starts_with(['.', ' '])
                || !name.chars().all(|character| character.is_alphanumeric() || "-_ .".contains(character))
            {
                let message = format!("the handout name `{name}` is not a valid file name");
                diagnostics.push(
                    Diagnostic::new(Code::Handout, name.span, message)
                        .with_help("use letters, digits, `-` and `_`"),
                );
            } else if let Some(instances) =
                Instances::new(&settings.each, None, self.context.program(), diagnostics)
            {
                handouts.extend(instances.iter().map_while(|instance| {
                    self.resolve_handout(name, settings, &instance, report, diagnostics)
                }));
            }
        }
        handouts
    }

    fn resolve_handout(
        &self,
        name: &SpannedString,
        settings: &Handout,
        instance: &Instance,
        report: &mut LinkReport,
        diagnostics: &mut Diagnostics,
    ) -> Option<HandoutView> {
        let title = match (&settings.title, instance.item) {
            (Some(title), _) => instance.interpolate(title, Value::to_text, diagnostics)?,
            (None, Some(item)) => item.to_text(),
            (None, None) if settings.pages.is_empty() || settings.layout == Layout::Book => {
                self.book_title.into()
            }
            (None, None) => format_as_heading(name).into(),
        };
        let mut handout = HandoutView {
            name: instance.get_file_stem().map_or(name.text.clone(), |stem| format_compact!("{name}-{stem}")),
            span: name.span,
            title,
            layout: settings.layout,
            paper: settings.paper.unwrap_or(self.context.settings.paper),
            page_limit: settings.fit.or((settings.layout == Layout::Sheet).then_some(1)),
            parts: Vec::new(),
            footnotes: Vec::new(),
        };
        if settings.pages.is_empty() {
            self.add_subtree(self.navigation.home, &mut handout);
        }
        for entry in &settings.pages {
            if let Some(text) = instance.interpolate(entry, format_key, diagnostics)
                && let Err(error) = self.add_entry(Reference::parse(&text), &mut handout, report, diagnostics)
            {
                error.report(entry.span, diagnostics);
            }
        }
        Some(handout)
    }

    fn add_entry(
        &self,
        reference: Reference,
        handout: &mut HandoutView,
        report: &mut LinkReport,
        diagnostics: &mut Diagnostics,
    ) -> EvalResult<()> {
        let (path, home) = (reference.path, self.navigation.home);
        if self.context.evaluated.book.has_table(path) {
            let mut blocks = build_table_blocks(reference, self.context, diagnostics)?;
            self.links.resolve_blocks(&mut blocks, home, report, diagnostics);
            handout
                .parts
                .extend(blocks.into_iter().map(|block| HandoutPart { page: None, blocks: vec![block] }));
            return Ok(());
        }
        let part = find_page_part(reference, home, self.pages, self.links.paths, self.context)?.ok_or_else(
            || {
                EvalError::new(
                    Code::Handout,
                    format!("expected a page or a table, found the file `{path}`"),
                    "embed the file in a page",
                )
            },
        )?;
        if !reference.fragment.is_empty() {
            self.add_part(&part, if handout.layout == Layout::Book { 1 } else { 2 }, handout);
        } else if path.ends_with(".md") || path.to_lowercase().trim_end_matches(".md").ends_with("index") {
            // `index` names one page, while the name of its directory also includes the pages under it.
            self.add_part(&PagePart { blocks: &self.pages[part.page].blocks, ..part }, 1, handout);
        } else {
            self.add_subtree(part.page, handout);
        }
        Ok(())
    }

    /// Adds `root` and every page under it.
    fn add_subtree(&self, root: PageId, handout: &mut HandoutView) {
        let NavigationView { home, entries, order } = self.navigation;
        for &page in &order[entries[root].order_index..] {
            let Some(depth) = self.navigation.ancestors(page).position(|ancestor| ancestor == root) else {
                break;
            };
            let blocks = &self.pages[page].blocks;
            let is_empty_home = page == *home && blocks.len() == 1 && self.pages.len() > 1;
            let heading_level = if root == *home { depth.max(1) } else { depth + 1 };
            if !is_empty_home {
                self.add_part(&PagePart { page, blocks }, heading_level.min(6) as u8, handout);
            }
        }
    }

    fn add_part(&self, part: &PagePart, heading_level: u8, handout: &mut HandoutView) {
        let mut blocks = part.blocks.to_vec();
        shift_headings(&mut blocks, heading_level);
        copy_referenced_footnotes(&mut blocks, &self.pages[part.page].footnotes, &mut handout.footnotes);
        handout.parts.push(HandoutPart { page: Some(part.page), blocks });
    }
}
