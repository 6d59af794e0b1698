//! Reads a book from a directory on disk.

use super::paths::{MANIFEST_FILE, is_excluded, is_hidden};
use std::borrow::Cow;
use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicBool, Ordering};

use walkdir::{DirEntry, WalkDir};

use super::FileStore;

/// A [`FileStore`] backed by a directory.
#[derive(Default)]
pub struct DiskStore {
    root: PathBuf,
    /// Symbolic links whose targets are outside the book. Populated by `list_files`.
    external_links: std::sync::RwLock<rustc_hash::FxHashSet<String>>,
    /// Whether `list_files` has encountered a symbolic link.
    has_links: AtomicBool,
}

impl DiskStore {
    /// Opens the directory `root`. Fails if it does not exist or is not a directory.
    pub fn open(root: &Path) -> io::Result<Self> {
        let root = root.canonicalize()?;
        if !root.is_dir() {
            return Err(io::ErrorKind::NotADirectory.into());
        }
        Ok(Self { root, ..Self::default() })
    }

    /// The canonical path of the root directory.
    pub fn root(&self) -> &Path {
        &self.root
    }

    fn to_relative_path(&self, path: &Path) -> String {
        let relative = path.strip_prefix(&self.root).unwrap_or(path);
        relative.to_string_lossy().replace(std::path::MAIN_SEPARATOR, "/")
    }

    /// Whether `link` resolves to a path that is inside the book and not hidden.
    fn is_inside_book(&self, link: &Path) -> bool {
        let target = link.canonicalize().unwrap_or_default();
        target.strip_prefix(&self.root).is_ok_and(|relative| !is_hidden(relative))
    }

    fn is_skipped(&self, entry: &DirEntry, is_root_listing: bool) -> bool {
        let name = entry.file_name();
        let is_generated =
            || (entry.depth() == 1 && is_excluded(name)) || entry.path().join(MANIFEST_FILE).exists();
        entry.depth() > 0
            && (is_hidden(name) || (is_root_listing && entry.file_type().is_dir() && is_generated()))
    }
}

impl FileStore for DiskStore {
    fn list_files(&self, path: &str) -> Vec<String> {
        let mut paths = Vec::new();
        let walker = WalkDir::new(self.root.join(path)).follow_links(true).into_iter();
        let mut walker = walker.filter_entry(|entry| !self.is_skipped(entry, path.is_empty()));
        while let Some(entry) = walker.next() {
            if entry.as_ref().is_ok_and(DirEntry::path_is_symlink) {
                self.has_links.store(true, Ordering::Relaxed);
            }
            match entry {
                Ok(entry) if entry.path_is_symlink() && !self.is_inside_book(entry.path()) => {
                    if entry.file_type().is_dir() {
                        walker.skip_current_dir();
                    }
                    paths.push(self.to_relative_path(entry.path()));
                    self.external_links
                        .write()
                        .expect("the lock is not poisoned")
                        .insert(self.to_relative_path(entry.path()));
                }
                Ok(entry) if entry.file_type().is_file() => paths.push(self.to_relative_path(entry.path())),
                Ok(_) => {}
                // List unreadable entries too, so that `read_file` reports the error.
                Err(error) if error.depth() > 0 && error.loop_ancestor().is_none() => {
                    let name = error.path().map(|path| self.to_relative_path(path));
                    paths.extend(name.filter(|name| !is_hidden(name)));
                }
                Err(_) => {}
            }
        }
        paths
    }

    fn resolve_links<'a>(&self, path: &'a str) -> Cow<'a, Path> {
        let resolve =
            || Some(self.root.join(path).canonicalize().ok()?.strip_prefix(&self.root).ok()?.to_owned());
        self.has_links
            .load(Ordering::Relaxed)
            .then(resolve)
            .flatten()
            .map_or(Path::new(path).into(), Cow::Owned)
    }

    fn has_directory(&self, path: &str) -> bool {
        self.root.join(path).is_dir()
    }

    fn read_file(&self, path: &str, limit: u64) -> io::Result<Vec<u8>> {
        if self.external_links.read().expect("the lock is not poisoned").contains(path) {
            return Err(io::ErrorKind::CrossesDevices.into());
        }
        let file = File::open(self.root.join(path))?;
        let size = file.metadata()?.len();
        if size > limit {
            return Err(io::ErrorKind::FileTooLarge.into());
        }
        let mut bytes = Vec::with_capacity(size as usize);
        file.take(size).read_to_end(&mut bytes)?;
        Ok(bytes)
    }
}
