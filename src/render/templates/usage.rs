//! Finds which of a book's templates are used, and which copies of built-in files no longer fit this release.

use tablewright_engine::source::{Code, Diagnostic, Diagnostics, get_extension, suggest_nearest};

use super::{BUILTIN_TEMPLATES, find_builtin, find_file};
use crate::view::{BookView, TemplateFile};

/// Built-in scripts and Typst files state the version of the data and markup that they expect after this text.
const VERSION_MARKER: &str = "Tablewright template version ";

/// Other site generators keep templates with these names in `templates/` too.
const SHARED_NAMES: [&str; 2] = ["404.html", "sitemap.xml"];

/// The names of the Tera components that `text` defines.
fn find_component_names(text: &str) -> impl Iterator<Item = &str> {
    let tags = text.split("{%").skip(1).map(|tag| tag.trim_start_matches('-').trim_start());
    tags.filter_map(|tag| Some(tag.strip_prefix("component ")?.split('(').next()?.trim()))
}

/// Whether `source` includes, extends, imports or reads `file`, or calls one of its components.
fn refers_to(source: &str, file: &TemplateFile) -> bool {
    let (directory, file_name) = file.name.rsplit_once('/').unwrap_or(("", &file.name));
    let is_quoted = |text: &str, endings: &[char]| {
        source.match_indices(text).any(|(index, _)| {
            let before = &source[..index];
            before.ends_with(['"', '\'', '/'])
                && !before.ends_with("builtin/")
                && source[index + text.len()..].starts_with(endings)
        })
    };
    // A path may be computed, as in `"icons/" + name`.
    is_quoted(file_name, &['"', '\''])
        || (!directory.is_empty() && is_quoted(&format!("{directory}/"), &['"', '\'']))
        || find_component_names(file.text.as_deref().unwrap_or_default())
            .any(|name| source.contains(&format!("<{name}")))
}

/// `roots` and every file that they refer to, directly or not.
fn find_reachable<'a>(files: &'a [TemplateFile], mut roots: Vec<&'a TemplateFile>) -> Vec<&'a TemplateFile> {
    let mut index = 0;
    while let Some(root) = roots.get(index) {
        // Style sheets and scripts are copied alone, so they cannot use other templates.
        let source = root
            .text
            .as_deref()
            .filter(|_| !matches!(&*get_extension(&root.name), "css" | "js"))
            .unwrap_or_default();
        let is_new =
            |file: &&TemplateFile| roots.iter().all(|root| root.file != file.file) && refers_to(source, file);
        let referenced: Vec<_> = files.iter().filter(is_new).collect();
        roots.extend(referenced);
        index += 1;
    }
    roots
}

/// The book's files that replace a built-in template. One that the book's own page template includes is a part of
/// that page instead, whatever its name.
pub(crate) fn find_overrides(book: &BookView) -> Vec<&TemplateFile> {
    let pages: Vec<_> =
        ["page.html", "page.md"].iter().filter_map(|name| find_file(&book.templates, name)).collect();
    let page_count = pages.len();
    let partials = find_reachable(&book.templates, pages).split_off(page_count);
    let is_override = |file: &&TemplateFile| {
        find_builtin(&file.name).is_some()
            && partials.iter().all(|partial| partial.file != file.file)
            && (book.has_settings || !SHARED_NAMES.contains(&&*file.name))
    };
    book.templates.iter().filter(is_override).collect()
}

/// A file without a marker is from the first release, whose version is 1.
fn parse_version(text: &str) -> (u32, std::ops::Range<usize>) {
    let marker = text.find(VERSION_MARKER).and_then(|start| {
        let digits = text[start + VERSION_MARKER.len()..]
            .split(|character: char| !character.is_ascii_digit())
            .next()?;
        Some((digits.parse().ok()?, start..start + VERSION_MARKER.len() + digits.len()))
    });
    marker.unwrap_or((1, 0..0))
}

/// The Typst files that `text` imports from, each with the list of imported names.
fn find_typst_imports(text: &str) -> impl Iterator<Item = (&str, &str)> {
    text.lines().filter_map(|line| line.strip_prefix("#import \"")?.split_once("\":"))
}

/// Describes a name that a built-in Typst file in use imports from `file`, and that `file` lacks.
fn find_missing_import(book: &BookView, file: &TemplateFile) -> Option<String> {
    let (mut pending, mut visited) = (vec!["handout.typ"], Vec::new());
    let text = file.text.as_deref().unwrap_or_default();
    let has_name = |name: &str| {
        text.split(|character: char| !character.is_alphanumeric() && !"-_".contains(character))
            .any(|word| word == name)
    };
    while let Some(importer) = pending.pop() {
        visited.push(importer);
        for (imported, names) in
            find_typst_imports(super::get_text(&book.templates, importer).unwrap_or_default())
        {
            let is_checked = imported == file.name
                && find_file(&book.templates, importer).is_none()
                && !text.contains(": *");
            if let Some(name) = names.split(',').map(str::trim).find(|name| is_checked && !has_name(name)) {
                return Some(format!("the built-in `{importer}` imports `{name}`, which it does not define"));
            }
            pending.extend((!visited.contains(&imported)).then_some(imported));
        }
    }
    None
}

fn check_copy(book: &BookView, file: &TemplateFile) -> Option<Diagnostic> {
    let (expected, _) = parse_version(find_builtin(&file.name)?.text);
    let (version, range) = parse_version(file.text.as_deref()?);
    let reason = match version == expected {
        true => find_missing_import(book, file)?,
        false => format!("it is for template version {version}, but this release uses version {expected}"),
    };
    let message = format!("`templates/{}` does not fit this release: {reason}", file.name);
    let help = format!(
        "start again from `tablewright template {}`, or remove the file to use the built-in one",
        file.name
    );
    Some(Diagnostic::new(Code::OutdatedTemplate, file.file.span(range), message).with_help(help))
}

pub(crate) fn check_templates(book: &BookView, diagnostics: &mut Diagnostics) {
    let overrides = find_overrides(book);
    let is_copied_code = |file: &&&TemplateFile| matches!(&*get_extension(&file.name), "js" | "typ");
    diagnostics.extend(overrides.iter().filter(is_copied_code).filter_map(|file| check_copy(book, file)));
    let used = find_reachable(&book.templates, overrides);
    for file in book
        .templates
        .iter()
        .filter(|file| book.has_settings && used.iter().all(|used| used.file != file.file))
    {
        let file_name = file.name.rsplit('/').next().unwrap_or_default();
        let help = suggest_nearest(file_name, BUILTIN_TEMPLATES.iter().map(|builtin| builtin.name))
            .unwrap_or_else(|| "give it a name that `tablewright template` lists, include it in another template, or remove it".into());
        let message = format!("nothing uses the template `{}`", file.name);
        diagnostics.push(Diagnostic::new(Code::UnusedTemplate, file.file.start(), message).with_help(help));
    }
}
