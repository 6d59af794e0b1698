//! The website.

mod blocks;
mod figures;
mod inlines;
mod navigation;

use std::fmt::{Display, Formatter};
use std::sync::Arc;

use indexmap::IndexSet;
use rayon::prelude::*;
use rustc_hash::FxBuildHasher;
use tablewright_engine::source::Diagnostics;
use tera::Value;

use super::paths::THEME_DIRECTORY;
use super::templates::values::{Fields, build_context, build_globals, build_list, build_map, describe_page};
use super::templates::{self, Templates};
use super::url::{UrlResolver, get_base_url};
use super::{Format, RenderContext, RenderResult, search};
use crate::view::{PageId, PageView};
use navigation::Navigation;

pub(super) use inlines::get_tag_name;

const FONTS: [(&str, &[u8]); 4] = [
    ("serif.woff2", include_bytes!("../../../assets/fonts/SourceSerif4-Regular.woff2")),
    ("serif-italic.woff2", include_bytes!("../../../assets/fonts/SourceSerif4-Italic.woff2")),
    ("serif-bold.woff2", include_bytes!("../../../assets/fonts/SourceSerif4-Semibold.woff2")),
    ("serif-licence.txt", include_bytes!("../../../assets/fonts/SourceSerif4-OFL.txt")),
];

/// Displays text escaped for an element or a quoted attribute.
pub(crate) struct Escaped<'a>(pub &'a str);

impl Display for Escaped<'_> {
    fn fmt(&self, formatter: &mut Formatter) -> std::fmt::Result {
        pulldown_cmark_escape::escape_html(pulldown_cmark_escape::FmtWriter(formatter), self.0)
    }
}

fn write_escaped(text: &str, output: &mut dyn std::io::Write) -> std::io::Result<()> {
    pulldown_cmark_escape::escape_html(pulldown_cmark_escape::IoWriter(output), text)
}

/// JSON that cannot close the `script` element around it.
fn to_script_json(data: &impl serde::Serialize) -> String {
    serde_json::to_string(data).unwrap_or_default().replace('<', "\\u003c")
}

struct SiteRenderer<'a> {
    context: RenderContext<'a>,
    templates: Templates<'a>,
    navigation: Navigation,
    /// `None` without `base_url`.
    absolute_urls: Option<UrlResolver<'a>>,
}

/// Writes the content of one page.
struct PageWriter<'a> {
    site: &'a SiteRenderer<'a>,
    urls: UrlResolver<'a>,
    /// `page` and `root`, which every template of this page gets.
    variables: [(&'static str, Value); 2],
    html: String,
    /// A computed value refers to its formula by index, so that each formula is written once.
    formulas: IndexSet<Arc<str>, FxBuildHasher>,
    /// The highest footnote number that has been referred to.
    last_footnote: usize,
}

pub(crate) fn render_site(context: RenderContext, diagnostics: &mut Diagnostics) {
    diagnostics.extend(render_pages(context).err().map(|error| *error));
    context.copy_assets(Format::Html, |_| true, diagnostics);
    let get_theme_file =
        |name| (name, templates::get_text(&context.book.templates, name).unwrap_or_default().as_bytes());
    for (name, bytes) in ["style.css", "site.js", "search.js"].map(get_theme_file).iter().chain(&FONTS) {
        context.sink.write_file(Format::Html, &format!("{THEME_DIRECTORY}/{name}"), bytes);
    }
}

/// Stops at the first error, since an invalid template would fail on every page.
fn render_pages(context: RenderContext) -> RenderResult {
    let book = context.book;
    let shard_count = if book.has_search { search::write_index(context) } else { 0 };
    let globals = build_globals(Some(book), &book.words, vec![("search_shards", shard_count.into())]);
    let templates = Templates::new(
        &["html", "xml"],
        write_escaped,
        globals,
        &book.templates,
        templates::find_overrides(book),
    )?;
    let absolute_urls = get_base_url(book).map(|url| UrlResolver::from_root(book, url));
    let site = SiteRenderer { context, templates, navigation: Navigation::new(context), absolute_urls };
    let results =
        (0..book.pages.len()).into_par_iter().map_init(Vec::new, |buffer, id| site.render_page(id, buffer));
    results.find_first(Result::is_err).unwrap_or(Ok(()))?;
    site.render_sitemap()?;
    site.render_not_found_page()
}

impl<'a> SiteRenderer<'a> {
    fn create_writer(&'a self, page: &PageView, urls: UrlResolver<'a>) -> PageWriter<'a> {
        let root = Value::safe_string(&Escaped(urls.root()).to_string());
        PageWriter {
            site: self,
            urls,
            variables: [("page", describe_page(page)), ("root", root)],
            html: String::with_capacity(16 << 10),
            formulas: IndexSet::default(),
            last_footnote: 0,
        }
    }

    fn render_page(&self, id: PageId, buffer: &mut Vec<u8>) -> RenderResult {
        let page = &self.context.book.pages[id];
        let mut writer = self.create_writer(page, UrlResolver::for_html_page(self.context.book, id));
        writer.write_blocks(&page.blocks)?;
        writer.write_children(id)?;
        writer.write_footnotes(&page.footnotes)?;
        if !writer.formulas.is_empty() {
            let formulas = to_script_json(&writer.formulas);
            writer.html.extend([
                "<script type=\"application/json\" class=\"formulas\">",
                &formulas,
                "</script>",
            ]);
        }
        self.write_document(page, Some(id), &writer, buffer)
    }

    /// Renders `page.html` around the content in `writer`. `id` is `None` for a page that is not part of the book.
    fn write_document(
        &self,
        page: &PageView,
        id: Option<PageId>,
        writer: &PageWriter,
        buffer: &mut Vec<u8>,
    ) -> RenderResult {
        let RenderContext { book, has_output, sink, .. } = self.context;
        let describe_link = |target: Option<PageId>| target.map(|target| writer.describe_link(target)).into();
        let markdown_path = Some(format!("{}.md", page.path))
            .filter(|path| id.is_some() && has_output(Format::Markdown, path));
        let markdown_url = markdown_path
            .map(|path| writer.urls.get_path_url(&format!("{}{path}", Format::Markdown.directory_prefix())));
        let variables = [
            ("title", page.title.as_str().into()),
            ("description", page.description.as_deref().into()),
            ("url", self.absolute_urls.as_ref().zip(id).map(|(urls, id)| urls.get_page_url(id)).into()),
            ("base_url", self.absolute_urls.as_ref().map(UrlResolver::root).into()),
            ("content", Value::safe_string(&writer.html)),
            ("sidebar", Value::safe_string(&writer.render_sidebar(id.unwrap_or(book.navigation.home))?)),
            ("contents", Value::safe_string(&writer.render_headings(page)?)),
            ("previous", describe_link(id.and_then(|id| book.navigation.get_previous(id)))),
            ("next", describe_link(id.and_then(|id| book.navigation.get_next(id)))),
            ("markdown", markdown_url.into()),
            ("handouts", build_list(id.map(|id| writer.describe_handouts(id)).unwrap_or_default())),
        ];
        self.templates.render_to(
            "page.html",
            &build_context(writer.variables.iter().cloned().chain(variables)),
            buffer,
        )?;
        sink.write_file(Format::Html, &format!("{}.html", page.path), buffer);
        Ok(())
    }

    fn has_asset(&self, path: &str) -> bool {
        self.context.book.assets.values().any(|asset| asset.path.eq_ignore_ascii_case(path))
    }

    fn render_sitemap(&self) -> RenderResult {
        let Some(urls) = self.absolute_urls.as_ref().filter(|_| !self.has_asset("sitemap.xml")) else {
            return Ok(());
        };
        let (book, mut buffer) = (self.context.book, Vec::new());
        let pages = book.navigation.order.iter().map(|&id| {
            build_map([("url", urls.get_page_url(id).into()), ("page", describe_page(&book.pages[id]))])
        });
        self.templates.render_to(
            "sitemap.xml",
            &build_context([("pages", build_list(pages))]),
            &mut buffer,
        )?;
        self.context.sink.write_file(Format::Html, "sitemap.xml", &buffer);
        Ok(())
    }

    fn render_not_found_page(&self) -> RenderResult {
        let book = self.context.book;
        if self.has_asset("404.html") || book.pages.iter().any(|page| page.path == "404") {
            return Ok(());
        }
        let page =
            PageView { path: "404".into(), title: book.words["not_found"].into(), ..PageView::default() };
        // A server sends this page for a URL at any depth, so its links are absolute if `base_url` is set.
        let urls = self.absolute_urls.clone().unwrap_or_else(|| UrlResolver::from_root(book, String::new()));
        let mut writer = self.create_writer(&page, urls);
        writer.html = writer.render_template("404.html", Vec::new())? + "\n";
        self.write_document(&page, None, &writer, &mut Vec::new())
    }
}

impl PageWriter<'_> {
    fn render_template(&self, name: &str, variables: Fields) -> RenderResult<String> {
        self.site
            .templates
            .render_fragment(name, &build_context(self.variables.iter().cloned().chain(variables)))
    }

    /// Renders `NAME.html` with `fields` as the variable `name`.
    fn write_template(&mut self, name: &'static str, fields: Fields) -> RenderResult {
        let html = self.render_template(&format!("{name}.html"), vec![(name, build_map(fields))])?;
        self.html += &html;
        Ok(())
    }

    /// Removes what was written after offset `start`, and returns it as markup for a template.
    fn take_markup(&mut self, start: usize) -> Value {
        let markup = Value::safe_string(&self.html[start..]);
        self.html.truncate(start);
        markup
    }
}
