//! Builds the view model from page syntax and evaluated tables: formulas, embeds, navigation, anchors, links and handouts.

mod anchors;
mod assets;
mod calculator;
mod chart;
mod footnotes;
mod handout;
mod instances;
mod links;
mod lower;
mod navigation;
mod page;
mod paths;
mod record;
mod reference;
mod rolls;
mod table;
mod transclude;

use std::sync::Arc;

use rayon::prelude::*;
use tablewright_engine::expr::{ItemId, Program};
use tablewright_engine::source::{Diagnostics, SpannedString};

use crate::evaluate::EvaluatedBook;
use crate::files::{FileRole, Sources};
use crate::lint::LintLevels;
use crate::load::{Settings, Translations};
use crate::markdown::parse_page;
use crate::parallel::map_with_diagnostics;
use crate::view::{BookView, PageView, ThemeView};
use links::{LinkReport, LinkResolver};

pub(crate) use rolls::parse_dice_heading;
pub(crate) use table::build_table_view;

/// The inputs of this phase.
#[derive(Clone, Copy)]
pub(crate) struct BuildContext<'a> {
    pub sources: &'a Sources,
    pub settings: &'a Settings,
    pub translations: &'a Arc<Translations>,
    pub evaluated: &'a EvaluatedBook,
}

impl<'a> BuildContext<'a> {
    fn program(self) -> &'a Program {
        &self.evaluated.book.program
    }
}

/// `lint_levels` receives the levels that pages set in their front matter.
pub(crate) fn resolve_document(
    context: BuildContext,
    lint_levels: &mut LintLevels,
    diagnostics: &mut Diagnostics,
) -> BookView {
    let BuildContext { sources, settings, .. } = context;
    let mut pages = resolve_pages(context, lint_levels, diagnostics);
    let get_text = |setting: &Option<SpannedString>| setting.as_ref().map(|setting| setting.text.clone());
    let navigation = navigation::build_navigation(
        &mut pages,
        settings.title.as_deref().unwrap_or(&context.translations["rules"]),
    );
    let title = get_text(&settings.title).unwrap_or_else(|| pages[navigation.home].title.clone());

    let paths = paths::PathIndex::new(&pages, sources, settings.file.is_none());
    transclude::expand_embeds(&mut pages, &paths, context, diagnostics);
    let anchors: Vec<_> = pages.par_iter_mut().map(page::assign_footnotes_and_anchors).collect();

    let item_count = context.evaluated.book.items.len();
    let has_invalid_tables =
        (0..item_count).any(|item| context.program().get_definition(ItemId(item)).is_err());
    let links = LinkResolver { paths: &paths, anchors: &anchors, has_invalid_tables };
    let mut report = LinkReport::default();
    let resolve_links = |(id, page), diagnostics: &mut _| links.resolve_page(id, page, diagnostics);
    for page_report in map_with_diagnostics(pages.par_iter_mut().enumerate(), diagnostics, resolve_links) {
        report.merge(page_report);
    }
    let resolver = handout::HandoutResolver {
        pages: &pages,
        navigation: &navigation,
        book_title: &title,
        links: &links,
        context,
    };
    let handouts = resolver.resolve_handouts(&mut report, diagnostics);
    let [logo, style_sheet] = [&settings.theme.logo, &settings.theme.css]
        .map(|path| links.resolve_theme_file(path.as_ref()?, &mut report, diagnostics));
    for (page, page_anchors) in pages.iter_mut().zip(anchors) {
        page.anchors = page_anchors;
    }

    BookView {
        title,
        description: get_text(&settings.description),
        author: get_text(&settings.author),
        version: get_text(&settings.version),
        language: settings.language().replace('_', "-").into(),
        base_url: settings.base_url.as_ref().map(|url| url.trim_end_matches('/').into()),
        has_search: settings.search != Some(false),
        has_settings: settings.file.is_some(),
        theme: ThemeView {
            accent: get_text(&settings.theme.accent),
            accent_dark: get_text(&settings.theme.accent_dark),
            logo,
            style_sheet,
            font_family: settings.theme.font.clone(),
            font_files: assets::collect_fonts(sources),
        },
        words: context.translations.clone(),
        pages,
        navigation,
        handouts,
        assets: assets::collect_assets(sources, &report.used_files, diagnostics),
        linked_anchors: report.linked_anchors,
        templates: assets::collect_templates(sources),
    }
}

/// Each file is parsed and lowered in one job, so that its syntax tree is freed at once.
fn resolve_pages(
    context: BuildContext,
    lint_levels: &mut LintLevels,
    diagnostics: &mut Diagnostics,
) -> Vec<PageView> {
    let files: Vec<_> = context.sources.filter_by_role(FileRole::Page).map(|(id, _)| id).collect();
    let results = map_with_diagnostics(&files, diagnostics, |&file, diagnostics| {
        let syntax = parse_page(context.sources.get_text(file), file, diagnostics);
        let levels = syntax.front_matter.lints.resolve(diagnostics);
        (levels, page::resolve_page(syntax, file, context, diagnostics).unwrap_or_default())
    });
    let mut pages = Vec::with_capacity(files.len());
    for (&file, (levels, instances)) in files.iter().zip(results) {
        lint_levels.set_for_file(file, &levels);
        pages.extend(instances);
    }
    pages
}
