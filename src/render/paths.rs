//! No two files of the site may share a path, even on a file system that ignores letter case.

use rustc_hash::FxHashMap;
use tablewright_engine::source::{Code, Diagnostic, Diagnostics, FileId, Span, normalize_path};

use super::Format;
use crate::view::BookView;

/// The directory of the theme's files and the search index.
pub(super) const THEME_DIRECTORY: &str = "tablewright";

struct OutputFile {
    path: String,
    /// What generates it. `None` for the home page of a book with no pages.
    source: Option<Span>,
}

fn collect_output_files(book: &BookView) -> Vec<OutputFile> {
    let pages = book.pages.iter().enumerate().map(|(id, page)| {
        // A generated index page is attributed to the first page under it.
        let mut descendants =
            std::iter::successors(Some(id), |&id| book.navigation.entries[id].children.first().copied());
        OutputFile {
            path: format!("{}.html", page.path),
            source: descendants.find_map(|id| book.pages[id].file).map(FileId::start),
        }
    });
    let assets = book
        .assets
        .iter()
        .map(|(file, asset)| OutputFile { path: asset.path.clone(), source: Some(file.start()) });
    let handouts = book.handouts.iter().map(|handout| OutputFile {
        path: format!("{}{}.pdf", Format::Pdf.directory_prefix(), handout.name),
        source: Some(handout.span),
    });
    pages.chain(assets).chain(handouts).collect()
}

/// `other` is `None` where the path is reserved.
fn build_collision_diagnostic(file: &OutputFile, other: Option<&OutputFile>) -> Option<Diagnostic> {
    let message = match other {
        None => format!("the output path `{}` is reserved for Tablewright's own files", file.path),
        Some(other) if other.path == file.path => {
            format!("two sources have the same output path `{}`", file.path)
        }
        Some(other) => format!("the output paths `{}` and `{}` conflict", file.path, other.path),
    };
    let mut spans = file.source.into_iter().chain(other.and_then(|other| other.source));
    let diagnostic = Diagnostic::new(Code::PathCollision, spans.next()?, message)
        .with_help("rename a source; some file systems ignore letter case");
    Some(spans.fold(diagnostic, |diagnostic, span| diagnostic.with_related(span, "the other source")))
}

pub(crate) fn check_output_paths(book: &BookView, diagnostics: &mut Diagnostics) {
    let (files, mut by_path) = (collect_output_files(book), FxHashMap::default());
    for file in &files {
        if let Some(span) = file.source.filter(|_| file.path.contains(char::is_control)) {
            let message =
                format!("the output path `{}` contains a control character", file.path.escape_debug());
            diagnostics.push(Diagnostic::new(Code::Unreadable, span, message).with_help("rename the file"));
        }
        let key = normalize_path(&file.path);
        let is_reserved =
            key.split('/').next() == Some(THEME_DIRECTORY) || matches!(&*key, "markdown" | "pdf");
        let other = by_path.insert(key, file);
        if other.is_some() || is_reserved {
            diagnostics.extend(build_collision_diagnostic(file, other));
        }
    }
    // A file cannot have the path of another file's directory.
    for file in &files {
        for (end, _) in file.path.match_indices('/') {
            let other = by_path.get(&normalize_path(&file.path[..end]));
            diagnostics.extend(other.and_then(|other| build_collision_diagnostic(other, Some(file))));
        }
    }
}
