//! Which paths are sources of a book, and what role each has.

use std::path::Path;

use tablewright_engine::source::get_extension;

/// The accepted names of the settings file.
pub const SETTINGS_FILES: [&str; 2] = ["tablewright.yaml", "tablewright.yml"];
/// The extensions that mark an embed as an image.
pub const IMAGE_EXTENSIONS: [&str; 8] = ["png", "jpg", "jpeg", "gif", "webp", "svg", "avif", "bmp"];
/// The only directories that are read in a book that has `content/`.
pub const SOURCE_DIRECTORIES: [&str; 4] = ["content", "data", "templates", "fonts"];
/// The list of generated files. It marks its directory as output.
pub const MANIFEST_FILE: &str = ".tablewright-files";
/// Directories in the root that hold another tool's output or dependencies, and no pages.
const EXCLUDED_DIRECTORIES: [&str; 8] =
    ["site", "_site", "_drafts", "_includes", "_layouts", "node_modules", "target", "vendor"];

/// How a file is used.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FileRole {
    /// `tablewright.yaml`.
    Settings,
    /// YAML under `data/`.
    Data,
    /// A Markdown page.
    Page,
    /// A text file under `templates/`.
    Template,
    /// An image, font or other file, which is read only on demand.
    Asset,
    /// Text that is not part of the book, such as a formula on the command line.
    Virtual,
}

/// Whether any component of a relative path starts with a dot.
pub fn is_hidden(path: impl AsRef<Path>) -> bool {
    path.as_ref().iter().any(|component| component.as_encoded_bytes().starts_with(b"."))
}

/// Whether a path from the root is hidden, or is in an excluded directory.
pub(super) fn is_excluded(path: impl AsRef<Path>) -> bool {
    is_hidden(&path) || EXCLUDED_DIRECTORIES.iter().any(|directory| path.as_ref().starts_with(directory))
}

/// Whether a change at `path`, which is relative to the root, can change the book. A log file in the root cannot.
pub fn may_be_source(path: &Path, is_file: bool) -> bool {
    let text = path.to_string_lossy();
    let extension = get_extension(&text);
    !is_excluded(path)
        && (!is_file
            || SOURCE_DIRECTORIES.iter().any(|directory| path.starts_with(directory))
            || classify_path(&text, "") != FileRole::Asset
            || extension == "css"
            || IMAGE_EXTENSIONS.contains(&&*extension))
}

/// `content_prefix` is `content/`, or empty if the pages are in the root.
pub(super) fn classify_path(path: &str, content_prefix: &str) -> FileRole {
    match &*get_extension(path) {
        _ if SETTINGS_FILES.contains(&path) => FileRole::Settings,
        "yaml" | "yml" if path.starts_with("data/") => FileRole::Data,
        "html" | "md" | "xml" | "css" | "js" | "typ" if path.starts_with("templates/") => FileRole::Template,
        "md" | "markdown" if path.starts_with(content_prefix) && !path.starts_with("templates/") => {
            FileRole::Page
        }
        _ => FileRole::Asset,
    }
}
