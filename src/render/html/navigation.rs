//! The variables of the templates for the sidebar, lists of headings and pages, and links to handouts.

use std::sync::OnceLock;

use compact_str::CompactString;
use rustc_hash::FxHashMap;
use tera::Value;

use super::{Escaped, PageWriter};
use crate::render::templates::values::{build_list, build_map};
use crate::render::url::{UrlResolver, encode_path};
use crate::render::{Format, RenderContext, RenderResult};
use crate::view::{Block, PageId, PageView, to_plain_text, visit_blocks};

/// The sidebar shows at most this many of a section's pages, around the current one.
const SIDEBAR_WINDOW: usize = 20;

/// What is computed once for all pages.
pub(super) struct Navigation {
    /// For each URL of the site's root, and then by [`PageId`]: the page's sidebar entry when it does not lead to the
    /// current page.
    sidebar_entries: FxHashMap<String, Vec<OnceLock<Value>>>,
    /// The indexes of the handouts that print each page, and each data table.
    handouts_by_page: FxHashMap<PageId, Vec<usize>>,
    handouts_by_table: FxHashMap<CompactString, Vec<usize>>,
}

fn visit_table_ids(blocks: &[Block], mut visit: impl FnMut(&CompactString)) {
    visit_blocks(blocks, &mut |block| {
        if let Some(id) = block.as_table().and_then(|table| table.source_id.as_ref()) {
            visit(id);
        }
    });
}

impl Navigation {
    pub(super) fn new(context: RenderContext) -> Self {
        let book = context.book;
        let mut sidebar_entries = FxHashMap::default();
        for page in 0..book.pages.len() {
            sidebar_entries
                .entry(UrlResolver::for_html_page(book, page).root().to_owned())
                .or_insert_with(|| vec![OnceLock::new(); book.pages.len()]);
        }
        let mut navigation = Self {
            sidebar_entries,
            handouts_by_page: FxHashMap::default(),
            handouts_by_table: FxHashMap::default(),
        };
        for (index, handout) in book.handouts.iter().enumerate() {
            if !(context.has_output)(Format::Pdf, &format!("{}.pdf", handout.name)) {
                continue;
            }
            navigation.handouts_by_page.entry(book.navigation.home).or_default().push(index);
            for part in &handout.parts {
                match part.page {
                    Some(page) => navigation.handouts_by_page.entry(page).or_default().push(index),
                    None => visit_table_ids(&part.blocks, |id| {
                        navigation.handouts_by_table.entry(id.clone()).or_default().push(index)
                    }),
                }
            }
        }
        navigation
    }
}

impl PageWriter<'_> {
    pub(super) fn describe_link(&self, id: PageId) -> Value {
        let page = &self.site.context.book.pages[id];
        let url = self.urls.get_page_url(id);
        build_map([
            ("title", page.title.as_str().into()),
            ("description", page.description.as_deref().into()),
            ("url", url.into()),
        ])
    }

    /// The handouts that print `page` or one of its tables. The home page links to all of them.
    pub(super) fn describe_handouts(&self, page: PageId) -> Vec<Value> {
        let (book, navigation) = (self.site.context.book, &self.site.navigation);
        let mut indexes = navigation.handouts_by_page.get(&page).cloned().unwrap_or_default();
        visit_table_ids(&book.pages[page].blocks, |id| {
            indexes.extend(navigation.handouts_by_table.get(id).into_iter().flatten())
        });
        indexes.sort_unstable();
        indexes.dedup();
        let describe_handout = |index: usize| {
            let handout = &book.handouts[index];
            let url =
                self.urls.get_path_url(&format!("{}{}.pdf", Format::Pdf.directory_prefix(), handout.name));
            build_map([("title", handout.title.as_str().into()), ("url", url.into())])
        };
        indexes.into_iter().map(describe_handout).collect()
    }

    fn describe_sidebar_entry(&self, page: PageId, is_current: bool, submenu: &str) -> Value {
        let (title, url) = (&self.site.context.book.pages[page].title, self.urls.get_page_url(page));
        let attribute = if is_current { " aria-current=\"page\"" } else { "" };
        let link = format!("<a href=\"{}\"{attribute}>{}</a>", Escaped(&url), Escaped(title));
        // Tera scans a small map in order, so the fields that the built-in template reads come first.
        build_map([
            ("link", Value::safe_string(&link)),
            ("submenu", Value::safe_string(submenu)),
            ("title", title.as_str().into()),
            ("url", url.into()),
            ("is_current", is_current.into()),
        ])
    }

    /// Renders one level for each section that contains `current`, from the innermost outward.
    pub(super) fn render_sidebar(&self, current: PageId) -> RenderResult<String> {
        let (book, mut submenu, mut open_child) = (self.site.context.book, String::new(), None);
        let cache = self.site.navigation.sidebar_entries.get(self.urls.root());
        for section in book.navigation.ancestors(current) {
            let children = &book.navigation.entries[section].children;
            if !children.is_empty() {
                let open_index =
                    open_child.map_or(0, |child: PageId| book.navigation.entries[child].sibling_index);
                let first_index = open_index
                    .saturating_sub(SIDEBAR_WINDOW / 2)
                    .min(children.len().saturating_sub(SIDEBAR_WINDOW));
                let entries = children[first_index..].iter().take(SIDEBAR_WINDOW).map(|&child| {
                    let describe_closed_entry = || self.describe_sidebar_entry(child, false, "");
                    match cache {
                        _ if open_child == Some(child) => {
                            self.describe_sidebar_entry(child, child == current, &submenu)
                        }
                        Some(cache) => cache[child].get_or_init(describe_closed_entry).clone(),
                        None => describe_closed_entry(),
                    }
                });
                let more = (children.len() > SIDEBAR_WINDOW).then(|| {
                    let url = self.urls.get_page_url(section) + "#pages.all";
                    build_map([
                        ("title", book.words.format_count("more_pages", children.len()).into()),
                        ("url", url.into()),
                    ])
                });
                submenu = self.render_template(
                    "navigation.html",
                    vec![("entries", build_list(entries)), ("more", more.into())],
                )?;
            }
            open_child = Some(section);
        }
        Ok(submenu)
    }

    /// Lists all the pages directly under `page`.
    pub(super) fn write_children(&mut self, page: PageId) -> RenderResult {
        let navigation = &self.site.context.book.navigation;
        let children = &navigation.entries[page].children;
        if !children.is_empty() {
            let children = build_list(children.iter().map(|&child| self.describe_link(child)));
            let html = self.render_template(
                "children.html",
                vec![("children", children), ("is_home", (page == navigation.home).into())],
            )?;
            self.html += &html;
        }
        Ok(())
    }

    /// Lists the two highest levels of headings under the title.
    pub(super) fn render_headings(&self, page: &PageView) -> RenderResult<String> {
        let Some(top_level) = page.headings().skip(1).map(|heading| heading.level).min() else {
            return Ok(String::new());
        };
        let headings =
            page.headings().skip(1).filter(|heading| heading.level <= top_level + 1).map(|heading| {
                build_map([
                    ("title", to_plain_text(heading.content).into()),
                    ("url", Value::safe_string(&format!("#{}", encode_path(heading.id)))),
                    ("is_nested", (heading.level > top_level).into()),
                ])
            });
        self.render_template("headings.html", vec![("headings", build_list(headings))])
    }
}
