//! The source files of a book, read from a [`FileStore`].

use super::paths::classify_path;
use super::{FileRole, FileStore, SETTINGS_FILES, SOURCE_DIRECTORIES};
use crate::parallel::map_with_diagnostics;
use rustc_hash::FxHashMap;
use std::borrow::Cow;
use std::io;
use std::path::Path;
use std::sync::{Arc, OnceLock};

use rayon::prelude::*;

use tablewright_engine::source::{Code, Diagnostic, Diagnostics, FileId, Span};

/// The maximum size in bytes of a page, a data file or a template.
pub const FILE_SIZE_LIMIT: u64 = 16 << 20;

/// Below this file count, starting threads costs more than reading sequentially.
const PARALLEL_READ_THRESHOLD: usize = 128;

/// Which files a command reads.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum ReadScope {
    /// The settings and `data/`.
    Data,
    /// Every source file, including pages, templates and assets.
    Everything,
}

/// One file of a book.
pub struct SourceFile {
    id: FileId,
    /// Relative to the book's root, with `/` separators.
    pub path: String,
    /// How the file is used.
    pub role: FileRole,
    /// The contents, with line endings normalized to `\n`. `None` for an asset or an unreadable file.
    pub text: Option<String>,
    /// Whether the file contained a carriage return before normalization.
    pub had_crlf: bool,
    /// If true, `text` is usable only for excerpts in diagnostics.
    pub has_invalid_encoding: bool,
    pub(super) line_starts: OnceLock<Vec<usize>>,
}

/// The files of a book, indexed by [`FileId`].
pub struct Sources {
    /// In path order.
    files: Vec<SourceFile>,
    /// By [`FileId`]: the file's index in `files`, or `None` if an earlier read had the file and this one does not.
    indexes: Vec<Option<usize>>,
    /// `content/`, or empty if the pages are in the root.
    pub content_prefix: &'static str,
    store: Arc<dyn FileStore>,
}

impl Sources {
    /// Reads the files in `scope`. A file that is also in `previous` keeps its [`FileId`].
    pub fn read(
        store: Arc<dyn FileStore>,
        scope: ReadScope,
        previous: Option<&Self>,
        diagnostics: &mut Diagnostics,
    ) -> Self {
        let content_prefix = if store.has_directory("content") { "content/" } else { "" };
        let mut paths = match (scope, content_prefix) {
            (ReadScope::Everything, "") => store.list_files(""),
            (ReadScope::Everything, _) => SETTINGS_FILES
                .par_iter()
                .chain(&SOURCE_DIRECTORIES)
                .flat_map_iter(|path| store.list_files(path))
                .collect(),
            (ReadScope::Data, _) => {
                SETTINGS_FILES.iter().chain(&["data"]).flat_map(|path| store.list_files(path)).collect()
            }
        };
        paths.sort_unstable();
        let previous_ids: FxHashMap<_, _> =
            previous.into_iter().flat_map(Self::iter).map(|(id, file)| (&file.path, id)).collect();
        let mut indexes = vec![None; previous.map_or(0, |previous| previous.indexes.len())];
        let mut files = Vec::with_capacity(paths.len());
        for path in paths {
            let id = previous_ids.get(&path).copied().unwrap_or_else(|| {
                indexes.push(None);
                FileId(indexes.len() as u32 - 1)
            });
            indexes[id.0 as usize] = Some(files.len());
            files.push(SourceFile::new(id, classify_path(&path, content_prefix), path));
        }
        let read_source = |file: &mut SourceFile, diagnostics: &mut Diagnostics| {
            if file.role != FileRole::Asset {
                diagnostics.extend(file.read_text(&*store));
            } else if file.path.starts_with("data/") || SOURCE_DIRECTORIES.contains(&&*file.path) {
                // An external symbolic link is listed as one file, even if its target is a source directory.
                let error = store
                    .read_file(&file.path, 0)
                    .err()
                    .filter(|error| error.kind() == io::ErrorKind::CrossesDevices);
                diagnostics.extend(error.map(|error| build_read_diagnostic(file.id, &file.path, &error)));
            }
        };
        if files.len() < PARALLEL_READ_THRESHOLD {
            for file in &mut files {
                read_source(file, diagnostics);
            }
        } else {
            map_with_diagnostics(&mut files, diagnostics, read_source);
        }
        Self { files, indexes, content_prefix, store }
    }

    /// Creates an instance with no files.
    pub fn empty() -> Self {
        Self {
            files: Vec::new(),
            indexes: Vec::new(),
            content_prefix: "",
            store: Arc::new(super::MemoryStore::new([])),
        }
    }

    /// Whether there is no page, data file or settings file.
    pub fn is_empty(&self) -> bool {
        self.files
            .iter()
            .all(|file| !matches!(file.role, FileRole::Page | FileRole::Data | FileRole::Settings))
    }

    /// Adds `text` as a file that diagnostics can refer to, and returns its span.
    pub fn add_virtual_file(&mut self, name: &str, text: &str) -> Span {
        let id = FileId(self.indexes.len() as u32);
        self.indexes.push(Some(self.files.len()));
        self.files.push(SourceFile {
            text: Some(text.into()),
            ..SourceFile::new(id, FileRole::Virtual, name.into())
        });
        id.span(0..text.len())
    }

    /// Returns the file's index in path order, which can differ from id order. `None` if `id` is unknown.
    pub fn get_path_order_index(&self, id: FileId) -> Option<usize> {
        *self.indexes.get(id.0 as usize)?
    }

    /// Returns the file with `id`, or the first file if `id` is unknown.
    pub fn get_file(&self, id: FileId) -> &SourceFile {
        &self.files[self.get_path_order_index(id).unwrap_or(0)]
    }

    /// Returns the text of file `id`, which is empty for an asset or an unreadable file.
    pub fn get_text(&self, id: FileId) -> &str {
        self.get_file(id).text.as_deref().unwrap_or_default()
    }

    /// Iterates over the files with `role`, in path order.
    pub fn filter_by_role(&self, role: FileRole) -> impl Iterator<Item = (FileId, &SourceFile)> {
        self.iter().filter(move |(_, file)| file.role == role)
    }

    /// Iterates over all files, in path order.
    pub fn iter(&self) -> impl Iterator<Item = (FileId, &SourceFile)> {
        self.files.iter().map(|file| (file.id, file))
    }

    /// See [`FileStore::resolve_links`].
    pub fn resolve_links<'a>(&self, path: &'a str) -> Cow<'a, Path> {
        self.store.resolve_links(path)
    }

    /// Returns a diagnostic if asset `id` is unreadable, without reading its contents.
    pub fn check_readable(&self, id: FileId) -> Option<Diagnostic> {
        let path = &self.get_file(id).path;
        let error = self.store.read_file(path, 0).err()?;
        (error.kind() != io::ErrorKind::FileTooLarge).then(|| build_read_diagnostic(id, path, &error))
    }

    /// Reads the contents of asset `id`.
    pub fn read_bytes(&self, id: FileId) -> Result<Vec<u8>, Box<Diagnostic>> {
        let path = &self.get_file(id).path;
        self.store
            .read_file(path, u64::MAX)
            .map_err(|error| Box::new(build_read_diagnostic(id, path, &error)))
    }
}

impl SourceFile {
    fn new(id: FileId, role: FileRole, path: String) -> Self {
        Self {
            id,
            path,
            role,
            text: None,
            had_crlf: false,
            has_invalid_encoding: false,
            line_starts: OnceLock::new(),
        }
    }

    fn read_text(&mut self, store: &dyn FileStore) -> Option<Diagnostic> {
        let id = self.id;
        let bytes = match store.read_file(&self.path, FILE_SIZE_LIMIT) {
            Ok(bytes) => bytes,
            Err(error) => return Some(build_read_diagnostic(id, &self.path, &error)),
        };
        let (text, _, is_malformed) = encoding_rs::UTF_8.decode(&bytes);
        self.had_crlf = text.contains('\r');
        let text =
            if self.had_crlf { text.replace("\r\n", "\n").replace('\r', "\n") } else { text.into_owned() };
        let invalid_offset = if is_malformed { text.find('\u{fffd}') } else { text.find('\0') };
        (self.text, self.has_invalid_encoding) = (Some(text), invalid_offset.is_some());
        let offset = invalid_offset?;
        let message = format!("`{}` is not valid Unicode text", self.path);
        let diagnostic = Diagnostic::new(Code::Encoding, id.span(offset..offset + 1), message);
        Some(diagnostic.with_help("save the file with UTF-8 encoding"))
    }
}

fn build_read_diagnostic(id: FileId, path: &str, error: &io::Error) -> Diagnostic {
    let build_diagnostic = |code, message: String| Diagnostic::new(code, id.start(), message);
    match error.kind() {
        io::ErrorKind::FileTooLarge => build_diagnostic(
            Code::Limit,
            format!("`{path}` exceeds the file size limit of {} MB", FILE_SIZE_LIMIT >> 20),
        )
        .with_help("split it into smaller files"),
        io::ErrorKind::CrossesDevices => build_diagnostic(
            Code::OutsideBook,
            format!("symbolic link `{path}` resolves outside the book or to a hidden file"),
        )
        .with_help("copy its target into the book, or remove the link"),
        io::ErrorKind::NotFound => build_diagnostic(
            Code::Unreadable,
            format!("cannot read `{path}`: file not found"),
        )
        .with_help(
            "if it is a broken symbolic link, fix its target; if its name is not valid Unicode, rename it",
        ),
        _ => build_diagnostic(Code::Unreadable, format!("cannot read `{path}`: {error}"))
            .with_help("check that it is a regular file and that you have read permission"),
    }
}
