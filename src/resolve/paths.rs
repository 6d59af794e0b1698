//! Finds the page or file that a path refers to, in each of the ways that Markdown tools write paths.

use std::sync::OnceLock;

use compact_str::{CompactString, format_compact};
use rustc_hash::FxHashMap;
use tablewright_engine::expr::{EvalError, EvalResult};
use tablewright_engine::source::{
    Code, FileId, Help, find_nearest, format_list, get_extension, normalize_path,
};

use crate::files::{FileRole, Sources};
use crate::view::{PageId, PageView};

/// A diagnostic lists no more files with the same name than this.
const MAX_CANDIDATES: usize = 20;
/// A suggestion is chosen from no more files than this, all from the same directory.
const MAX_COMPARED_NAMES: usize = 500;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum PathTarget {
    Page(PageId),
    File(FileId),
}

struct PathEntry {
    /// From the content directory. A page's ends in `.md`.
    path: CompactString,
    target: PathTarget,
}

/// Indexes into [`PathIndex::entries`], by a normalized part of the path.
type EntryGroups = FxHashMap<CompactString, Vec<usize>>;

pub(super) struct PathIndex {
    /// Without a settings file, links are also resolved as other tools resolve them.
    pub is_lenient: bool,
    /// The pages come first, in the order of their ids.
    entries: Vec<PathEntry>,
    by_path: FxHashMap<CompactString, PathTarget>,
    by_file_name: OnceLock<EntryGroups>,
    by_directory: OnceLock<EntryGroups>,
}

/// The directory and the file name.
fn split_path(path: &str) -> (&str, &str) {
    path.rsplit_once('/').unwrap_or(("", path))
}

/// `None` if `path` leads out of the content directory.
fn join_path(directory: &str, path: &str) -> Option<String> {
    let mut components = Vec::new();
    for component in
        if path.starts_with('/') { "" } else { directory }.split('/').chain(path.split(['/', '\\']))
    {
        match component {
            "" | "." => {}
            ".." => _ = components.pop()?,
            name => components.push(name),
        }
    }
    Some(components.join("/"))
}

impl PathIndex {
    pub(super) fn new(pages: &[PageView], sources: &Sources, is_lenient: bool) -> Self {
        let pages = pages.iter().enumerate().map(|(id, page)| PathEntry {
            path: format_compact!("{}.md", page.path),
            target: PathTarget::Page(id),
        });
        let files =
            [FileRole::Asset, FileRole::Data].into_iter().flat_map(|role| sources.filter_by_role(role));
        let files = files.filter_map(|(id, file)| {
            Some(PathEntry {
                path: file.path.strip_prefix(sources.content_prefix)?.into(),
                target: PathTarget::File(id),
            })
        });
        let entries: Vec<_> = pages.chain(files).collect();
        let by_path = entries.iter().rev().map(|entry| (normalize_path(&entry.path), entry.target)).collect();
        Self { is_lenient, entries, by_path, by_file_name: OnceLock::new(), by_directory: OnceLock::new() }
    }

    /// Tries `path` as a file, as a page with another extension or none, and as a directory.
    fn find_from_root(&self, path: &str) -> Option<PathTarget> {
        let path = normalize_path(path);
        let get = |path: &str| self.by_path.get(path).copied();
        let stem = match &*get_extension(&path) {
            "md" | "markdown" | "html" | "htm" => path.rsplit_once('.').map_or(&*path, |(stem, _)| stem),
            _ => &path,
        };
        let get_index_page = |directory: &str| get(format!("{directory}/index.md").trim_start_matches('/'));
        let (directory, name) = split_path(stem);
        get(&path)
            .or_else(|| get(&format!("{stem}.md")))
            .or_else(|| get_index_page(stem))
            .or_else(|| matches!(name, "readme" | "_index").then(|| get_index_page(directory)).flatten())
    }

    fn group_entries(&self, get_key: fn(&str) -> &str) -> EntryGroups {
        let mut groups = EntryGroups::default();
        for (index, entry) in self.entries.iter().enumerate() {
            groups.entry(normalize_path(get_key(&entry.path))).or_default().push(index);
        }
        groups
    }

    /// The entries whose last components are `path`, with or without `.md`.
    fn find_by_suffix(&self, path: &str) -> impl Iterator<Item = &PathEntry> {
        let by_file_name = self.by_file_name.get_or_init(|| self.group_entries(|path| split_path(path).1));
        [format!("/{path}"), format!("/{path}.md")].into_iter().flat_map(move |suffix| {
            let suffix = normalize_path(&suffix);
            let candidates = by_file_name
                .get(split_path(&suffix).1)
                .into_iter()
                .flatten()
                .map(|&index| &self.entries[index]);
            candidates.filter(move |entry| format!("/{}", normalize_path(&entry.path)).ends_with(&*suffix))
        })
    }

    /// `path` is relative to the page `origin`, which the empty path names. A wikilink may also start from the
    /// content directory, or give only the end of a path.
    pub(super) fn find_target(
        &self,
        path: &str,
        origin: PageId,
        is_wikilink: bool,
    ) -> EvalResult<PathTarget> {
        if path.is_empty() {
            return Ok(PathTarget::Page(origin));
        }
        let origin_path = &*self.entries[origin].path;
        let joined = join_path(split_path(origin_path).0, path);
        // MkDocs serves each page as a directory, and a link that ends in a slash is relative to that.
        let target = (joined.as_deref().and_then(|joined| self.find_from_root(joined)))
            .or_else(|| self.find_from_root(&join_path(origin_path, path).filter(|_| path.ends_with('/'))?))
            .or_else(|| self.find_from_root(&join_path("", path).filter(|_| is_wikilink)?));
        if let Some(target) = target {
            return Ok(target);
        }

        let candidates: Vec<_> = self
            .find_by_suffix(if is_wikilink { path } else { split_path(path).1 })
            .take(MAX_CANDIDATES)
            .collect();
        let list_candidates =
            || format_list(candidates.iter().map(|entry| format!("`/{}`", entry.path)), "or");
        let not_found = format!("there is no page or file `{path}`");
        let (message, help) = match (&candidates[..], joined) {
            ([only], _) if is_wikilink || (self.is_lenient && !path.contains('/')) => return Ok(only.target),
            ([only], _) => (not_found, Help::suggest(&format!("/{}", only.path))),
            ([_, ..], _) if is_wikilink => {
                (format!("`{path}` could mean {}", list_candidates()), "write the whole path".into())
            }
            ([_, ..], _) => (not_found, format!("did you mean {}?", list_candidates()).into()),
            ([], None) => (
                format!("`{path}` is outside the content directory"),
                "copy it into that directory, or link to its URL".into(),
            ),
            ([], Some(joined)) => (not_found, self.suggest_path(&joined)),
        };
        Err(EvalError::new(Code::DeadLink, message, help))
    }

    fn suggest_path(&self, path: &str) -> Help {
        let (directory, name) = split_path(path);
        let by_directory = self.by_directory.get_or_init(|| self.group_entries(|path| split_path(path).0));
        let siblings =
            by_directory.get(&normalize_path(directory)).into_iter().flatten().take(MAX_COMPARED_NAMES);
        let name = if name.contains('.') { name.into() } else { format!("{name}.md") };
        find_nearest(&name, siblings.map(|&index| split_path(&self.entries[index].path).1))
            .map_or("correct the path, or add the file".into(), Help::suggest)
    }

    pub(super) fn build_missing_heading_error(&self, page: PageId, fragment: &str, help: Help) -> EvalError {
        EvalError::new(
            Code::DeadLink,
            format!("`{}` has no heading `#{fragment}`", self.entries[page].path),
            help,
        )
    }
}
