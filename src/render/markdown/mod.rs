//! The Markdown edition, for reading on a git host.

mod blocks;
mod escape;
mod figures;
mod inlines;

use rayon::prelude::*;
use tablewright_engine::source::Diagnostics;
use tera::Value;

use super::templates::values::{Fields, build_context, build_globals, build_list, build_map, describe_page};
use super::templates::{Templates, find_overrides};
use super::url::UrlResolver;
use super::{Format, RenderContext, RenderResult};
use crate::view::{PageId, TableView, Translations};

pub(super) use blocks::prefix_lines;
pub(crate) use escape::escape_markdown;

/// Writes the content of one page, or one table by itself.
struct PageWriter<'a> {
    templates: &'a Templates<'a>,
    words: &'a Translations,
    /// `None` for a table by itself, which links to nothing in the book.
    page: Option<CurrentPage<'a>>,
    /// Links cannot nest, so a URL in the text of a link stays text.
    is_in_link: bool,
}

struct CurrentPage<'a> {
    context: RenderContext<'a>,
    id: PageId,
    urls: UrlResolver<'a>,
    /// The `page` variable.
    variable: Value,
}

fn write_escaped(text: &str, output: &mut dyn std::io::Write) -> std::io::Result<()> {
    output.write_all(escape_markdown(text).as_bytes())
}

pub(crate) fn render_markdown_edition(context: RenderContext, diagnostics: &mut Diagnostics) {
    diagnostics.extend(render_pages(context).err().map(|error| *error));
    context.copy_assets(Format::Markdown, |asset| asset.is_used, diagnostics);
}

/// Renders `table` with the built-in template.
pub(crate) fn render_markdown_table(table: &TableView, words: &Translations) -> RenderResult<String> {
    let templates =
        Templates::new(&["md"], write_escaped, build_globals(None, words, Vec::new()), &[], Vec::new())?;
    Ok(PageWriter { templates: &templates, words, page: None, is_in_link: false }
        .render_table(table, false)?
        + "\n")
}

/// Stops at the first error, since an invalid template would fail on every page.
fn render_pages(context: RenderContext) -> RenderResult {
    let book = context.book;
    let globals = build_globals(Some(book), &book.words, Vec::new());
    let templates = Templates::new(&["md"], write_escaped, globals, &book.templates, find_overrides(book))?;
    let results = (0..book.pages.len()).into_par_iter().map(|id| render_page(id, &templates, context));
    results.find_first(Result::is_err).unwrap_or(Ok(()))?;
    // A git host shows a directory's README when the directory is opened.
    if book.pages.iter().any(|page| page.path.eq_ignore_ascii_case("readme")) {
        return Ok(());
    }
    let urls = UrlResolver::for_markdown(book, None);
    let pages = book.navigation.order.iter().map(|&id| {
        let indent = "  ".repeat(book.navigation.ancestors(id).count().saturating_sub(2));
        build_map(
            describe_link(context, &urls, id).into_iter().chain([("indent", Value::safe_string(&indent))]),
        )
    });
    let text = templates.render_fragment("contents.md", &build_context([("pages", build_list(pages))]))?;
    context.sink.write_file(Format::Markdown, "README.md", (text + "\n").as_bytes());
    Ok(())
}

fn describe_link(context: RenderContext, urls: &UrlResolver, id: PageId) -> Fields {
    let page = &context.book.pages[id];
    let url = Value::safe_string(&urls.get_page_url(id));
    vec![
        ("title", page.title.as_str().into()),
        ("description", page.description.as_deref().into()),
        ("url", url),
    ]
}

fn render_page(id: PageId, templates: &Templates, context: RenderContext) -> RenderResult {
    let (book, urls) = (context.book, UrlResolver::for_markdown(context.book, Some(id)));
    let (page, entry) = (&book.pages[id], &book.navigation.entries[id]);
    let current = CurrentPage { context, id, urls: urls.clone(), variable: describe_page(page) };
    let mut writer = PageWriter { templates, words: &book.words, page: Some(current), is_in_link: false };
    let build_link = |target| build_map(describe_link(context, &urls, target));
    let variables = vec![
        ("title", page.title.as_str().into()),
        ("content", Value::safe_string(&writer.render_blocks(&page.blocks)?)),
        ("footnotes", Value::safe_string(&writer.render_footnotes(&page.footnotes)?)),
        ("children", build_list(entry.children.iter().copied().map(build_link))),
        ("parent", entry.parent.map(build_link).into()),
        ("previous", book.navigation.get_previous(id).map(build_link).into()),
        ("next", book.navigation.get_next(id).map(build_link).into()),
    ];
    let text = writer.render_template("page.md", variables)? + "\n";
    context.sink.write_file(Format::Markdown, &format!("{}.md", page.path), text.as_bytes());
    Ok(())
}

impl PageWriter<'_> {
    fn render_template(&self, name: &str, variables: Fields) -> RenderResult<String> {
        let page = self.page.as_ref().map(|page| ("page", page.variable.clone()));
        self.templates.render_fragment(name, &build_context(variables.into_iter().chain(page)))
    }

    /// Renders `NAME.md` with `fields` as the variable `name`. Leading blank lines are dropped.
    fn render_figure(&self, name: &'static str, fields: Fields) -> RenderResult<String> {
        let mut markdown = self.render_template(&format!("{name}.md"), vec![(name, build_map(fields))])?;
        markdown.drain(..markdown.len() - markdown.trim_start_matches('\n').len());
        Ok(markdown)
    }
}
