//! Checks that the output directory does not overlap the sources.

use std::collections::BTreeSet;
use std::io;
use std::path::{Component, Path, PathBuf};

use crate::files::{FileRole, SOURCE_DIRECTORIES, Sources};
use tablewright_engine::source::FileId;

/// Makes `path` absolute, and resolves symbolic links in the components that exist.
fn resolve_path(path: &Path) -> io::Result<PathBuf> {
    let mut resolved = PathBuf::new();
    for component in std::path::absolute(path)?.components() {
        if component == Component::ParentDir {
            resolved.pop();
        } else {
            resolved.push(component);
        }
        if resolved.has_root() {
            resolved = resolved.canonicalize().unwrap_or(resolved);
        }
    }
    Ok(resolved)
}

/// Rejects an `output_directory` that overlaps the sources. `root` must be canonical.
pub(crate) fn validate_output_directory(
    output_directory: &Path,
    root: &Path,
    sources: &Sources,
    used_files: &BTreeSet<FileId>,
) -> io::Result<()> {
    let resolved = resolve_path(output_directory)?;
    let is_in_source_directory = SOURCE_DIRECTORIES.iter().any(|directory| {
        resolve_path(&root.join(directory)).is_ok_and(|directory| resolved.starts_with(directory))
    });
    let is_in_git_directory = resolved.iter().any(|component| component == ".git");
    let build_error = |reason: &str| {
        io::Error::other(format!(
            "the output directory `{}` {reason}; choose another with `--out`",
            output_directory.display()
        ))
    };
    if is_in_source_directory || is_in_git_directory || root.starts_with(&resolved) {
        return Err(build_error("overlaps the book's sources"));
    }
    let Ok(relative_path) = resolved.strip_prefix(root) else { return Ok(()) };
    let is_source = |id: FileId, role: FileRole| role != FileRole::Asset || used_files.contains(&id);
    let is_inside = |path: &str| sources.resolve_links(path).starts_with(relative_path);
    match sources.iter().find(|(id, file)| is_source(*id, file.role) && is_inside(&file.path)) {
        Some((_, file)) => {
            Err(build_error(&format!("overlaps the book's sources: it holds `{}`", file.path)))
        }
        None => Ok(()),
    }
}

/// Rejects a `path` that resolves outside `root`, which must be canonical.
pub(crate) fn validate_inside_book(path: &Path, root: &Path) -> io::Result<()> {
    match resolve_path(path)?.starts_with(root) {
        true => Ok(()),
        false => Err(io::Error::other(format!(
            "`{}` resolves outside the book through a symbolic link; remove the link",
            path.display()
        ))),
    }
}
