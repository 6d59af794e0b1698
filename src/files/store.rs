//! The storage interface for a book's files.

use std::borrow::Cow;
use std::io;
use std::path::Path;

/// Provides a book's files. Paths are relative to its root and use `/` separators.
pub trait FileStore: Send + Sync {
    /// Lists the non-hidden files at or below `path`. The empty path is the root.
    fn list_files(&self, path: &str) -> Vec<String>;

    /// Whether `path` is a directory.
    fn has_directory(&self, path: &str) -> bool {
        !self.list_files(path).is_empty()
    }

    /// Reads `path`. Fails with `FileTooLarge` above `limit` bytes, and with `CrossesDevices` for a symbolic
    /// link whose target is outside the book.
    fn read_file(&self, path: &str, limit: u64) -> io::Result<Vec<u8>>;

    /// The path of a listed file, relative to the root, with symbolic links followed.
    fn resolve_links<'a>(&self, path: &'a str) -> Cow<'a, Path> {
        Path::new(path).into()
    }
}
