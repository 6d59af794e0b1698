//! An in-memory book, for tests and fuzzing.

use std::collections::BTreeMap;
use std::io;
use std::path::Path;

use super::FileStore;

/// A [`FileStore`] backed by a map from path to contents.
pub struct MemoryStore(BTreeMap<String, Vec<u8>>);

impl MemoryStore {
    /// Creates a store from `(path, contents)` pairs.
    pub fn new<'a>(files: impl IntoIterator<Item = (&'a str, &'a str)>) -> Self {
        Self(files.into_iter().map(|(path, text)| (path.into(), text.into())).collect())
    }
}

impl FileStore for MemoryStore {
    fn list_files(&self, path: &str) -> Vec<String> {
        self.0.keys().filter(|name| Path::new(name).starts_with(path)).cloned().collect()
    }

    fn read_file(&self, path: &str, limit: u64) -> io::Result<Vec<u8>> {
        let bytes = self.0.get(path).ok_or(io::ErrorKind::NotFound)?;
        if bytes.len() as u64 > limit { Err(io::ErrorKind::FileTooLarge.into()) } else { Ok(bytes.clone()) }
    }
}
