//! The manifest: the list of generated files in each format's directory.

use std::collections::BTreeSet;
use std::io;
use std::path::{Component, Path};

use crate::files::MANIFEST_FILE;

const HEADER: &str = "# Tablewright made these files, and replaces or removes only these.\n";

/// A manifest is untrusted input, so entries that are hidden or escape `directory` are ignored.
pub(super) fn read_manifest(directory: &Path) -> io::Result<BTreeSet<String>> {
    let path = directory.join(MANIFEST_FILE);
    let text = match fs_err::read_to_string(&path) {
        Err(error) if matches!(error.kind(), io::ErrorKind::NotFound | io::ErrorKind::NotADirectory) => {
            String::new()
        }
        other => other?,
    };
    let is_visible_name =
        |component: Component| matches!(component, Component::Normal(name) if !crate::files::is_hidden(name));
    let entries = text.lines().filter_map(|line| line.strip_prefix("./"));
    Ok(entries
        .filter(|entry| !entry.is_empty() && Path::new(entry).components().all(is_visible_name))
        .map(String::from)
        .collect())
}

pub(super) fn format_manifest<'a>(paths: impl IntoIterator<Item = &'a String>) -> String {
    std::iter::once(HEADER)
        .chain(paths.into_iter().filter(|path| !path.contains('\n')).flat_map(|path| ["./", path, "\n"]))
        .collect()
}
