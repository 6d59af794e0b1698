//! The built-in templates, which a book overrides file by file, and the Tera instance of each format.

mod usage;
pub(super) mod values;

use std::io::{self, Write};

use tablewright_engine::source::{Code, Diagnostic, get_extension};
use tera::{Context, ErrorKind, EscapeFn, Kwargs, State, Tera, Value};

use super::RenderResult;
use crate::view::TemplateFile;

pub(crate) use usage::{check_templates, find_overrides};

/// A book's templates reach the built-in ones under this prefix, as in `{% extends "builtin/page.html" %}`.
const BUILTIN_PREFIX: &str = "builtin/";

/// The most bytes that one rendering of a template may produce.
const OUTPUT_LIMIT: usize = 256 << 20;

pub(crate) struct BuiltinTemplate {
    pub name: &'static str,
    pub description: &'static str,
    pub text: &'static str,
}

macro_rules! include_templates {
    ($($name:literal $description:literal,)*) => {
        &[$(BuiltinTemplate { name: $name, description: $description, text: include_str!(concat!("../../../templates/", $name)) }),*]
    };
}

pub(crate) const BUILTIN_TEMPLATES: &[BuiltinTemplate] = include_templates! {
    "page.html" "a page of the website",
    "table.html" "a table",
    "record.html" "one row of a table, as a list of fields",
    "chart.html" "a chart",
    "calculator.html" "a calculator",
    "callout.html" "a callout",
    "navigation.html" "one level of the sidebar",
    "headings.html" "the list of a page's headings",
    "children.html" "the list of the pages in a section",
    "404.html" "the content of the page for an unknown URL",
    "sitemap.xml" "the sitemap",
    "page.md" "a page of the Markdown edition",
    "table.md" "a table in Markdown",
    "record.md" "a record in Markdown",
    "chart.md" "a chart in Markdown",
    "calculator.md" "a calculator in Markdown",
    "callout.md" "a callout in Markdown",
    "contents.md" "the README of the Markdown edition",
    "style.css" "the website's style sheet",
    "site.js" "the website's script",
    "search.js" "the search script",
    "handout.typ" "the page layout of a PDF",
    "blocks.typ" "paragraphs, headings, lists and callouts in a PDF",
    "tables.typ" "tables in a PDF",
    "inlines.typ" "text within a line in a PDF",
};

pub(crate) fn find_builtin(name: &str) -> Option<&'static BuiltinTemplate> {
    BUILTIN_TEMPLATES.iter().find(|template| template.name == name)
}

pub(super) fn find_file<'a>(files: &'a [TemplateFile], name: &str) -> Option<&'a TemplateFile> {
    files.iter().find(|file| file.name == name)
}

/// The book's template called `name`, or else the built-in one.
pub(super) fn get_text<'a>(files: &'a [TemplateFile], name: &str) -> Option<&'a str> {
    find_file(files, name).and_then(|file| file.text.as_deref()).or_else(|| Some(find_builtin(name)?.text))
}

/// The Tera templates of one format.
pub(super) struct Templates<'a> {
    tera: Tera,
    /// The book's templates that were loaded.
    files: Vec<&'a TemplateFile>,
    /// Those that replace a built-in template.
    overrides: Vec<&'a TemplateFile>,
}

/// Fails a write that would take the buffer past [`OUTPUT_LIMIT`].
struct LimitedWriter<'a>(&'a mut Vec<u8>);

impl Write for LimitedWriter<'_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.write_all(bytes).map(|()| bytes.len())
    }

    fn write_all(&mut self, bytes: &[u8]) -> io::Result<()> {
        if self.0.len() + bytes.len() > OUTPUT_LIMIT {
            return Err(io::ErrorKind::FileTooLarge.into());
        }
        self.0.extend_from_slice(bytes);
        Ok(())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

/// The `quote` filter, which makes Markdown a block quote.
fn quote_markdown(value: &Value, _: Kwargs, state: &State) -> tera::TeraResult<Value> {
    Ok(Value::safe_string(&super::markdown::prefix_lines(&state.escape_if_needed(value)?, "> ", "> ")))
}

impl<'a> Templates<'a> {
    /// Loads the templates that have one of `extensions`. `overrides` comes from [`find_overrides`].
    pub(super) fn new(
        extensions: &[&str],
        escape: EscapeFn,
        globals: Context,
        all_files: &'a [TemplateFile],
        mut overrides: Vec<&'a TemplateFile>,
    ) -> RenderResult<Self> {
        let has_extension = |name: &str| extensions.contains(&&*get_extension(name));
        overrides.retain(|file| has_extension(&file.name));
        // Other tools have a `templates/` too, so the book's files are parsed only if one of them is an override.
        let is_loaded = |file: &&TemplateFile| {
            overrides.iter().any(|other| get_extension(&other.name) == get_extension(&file.name))
                && !file.name.starts_with(BUILTIN_PREFIX)
        };
        let files = all_files.iter().filter(is_loaded).collect();
        let mut templates = Self { tera: Tera::new(), files, overrides };

        let tera = &mut templates.tera;
        tera.set_fallback_prefixes([BUILTIN_PREFIX]).expect("no template has been added");
        tera.autoescape_on([".html", ".xml", ".md"]);
        tera.set_escape_fn(escape);
        tera.register_filter("quote", quote_markdown);
        tera.global_context().extend(globals);
        let builtins = BUILTIN_TEMPLATES.iter().filter(|builtin| has_extension(builtin.name));
        let builtins = builtins.map(|builtin| (format!("{BUILTIN_PREFIX}{}", builtin.name), builtin.text));
        let user_defined =
            templates.files.iter().map(|file| (file.name.clone(), file.text.as_deref().unwrap_or_default()));
        match tera.add_raw_templates(builtins.chain(user_defined)) {
            Ok(()) => Ok(templates),
            Err(error) => Err(templates.convert_error(&error, "")),
        }
    }

    pub(super) fn is_overridden(&self, name: &str) -> bool {
        self.overrides.iter().any(|file| file.name == name)
    }

    /// Replaces the contents of `output`.
    pub(super) fn render_to(&self, name: &str, context: &Context, output: &mut Vec<u8>) -> RenderResult {
        let prefix = if self.is_overridden(name) { "" } else { BUILTIN_PREFIX };
        output.clear();
        let result = self.tera.render_to(
            &compact_str::format_compact!("{prefix}{name}"),
            context,
            LimitedWriter(output),
        );
        result.map_err(|error| self.convert_error(&error, name))
    }

    /// Renders part of a page, without the white space at its end.
    pub(super) fn render_fragment(&self, name: &str, context: &Context) -> RenderResult<String> {
        let mut output = Vec::with_capacity(8 << 10);
        self.render_to(name, context, &mut output)?;
        output.truncate(output.trim_ascii_end().len());
        Ok(String::from_utf8(output).unwrap_or_else(|error| error.into_utf8_lossy()))
    }

    /// `name` is the template that was being rendered. An error without a location is attributed to it.
    fn convert_error(&self, error: &tera::Error, name: &str) -> Box<Diagnostic> {
        let find = |name: &str| self.files.iter().find(|file| file.name == name);
        let (span, culprit, message) = match error.kind() {
            ErrorKind::SyntaxError(report) | ErrorKind::RenderingError(report) => (
                find(report.filename()).map(|file| file.file.span(report.span().range.clone())),
                name,
                report.message().to_owned(),
            ),
            ErrorKind::MissingParent { current: culprit, .. }
            | ErrorKind::CircularExtend { tpl: culprit, .. }
            | ErrorKind::CircularInclude { tpl: culprit, .. } => (None, &**culprit, error.to_string()),
            ErrorKind::Io(io::ErrorKind::FileTooLarge) => {
                (None, name, format!("the output of `{name}` exceeds the limit of {} MB", OUTPUT_LIMIT >> 20))
            }
            _ => (None, name, error.to_string()),
        };
        let span =
            span.or_else(|| Some(find(culprit).or(self.overrides.first())?.file.start())).unwrap_or_default();
        Box::new(
            Diagnostic::new(Code::Template, span, message)
                .with_help("correct the template, or remove it to use the built-in one"),
        )
    }
}
