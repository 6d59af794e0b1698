//! In-memory build output, for serving or for comparison with the files on disk.

use std::io;
use std::path::Path;
use std::sync::Mutex;

use rayon::prelude::*;
use rustc_hash::FxHashMap;

use super::manifest;
use crate::render::{Format, Sink};

/// A [`Sink`] that collects the generated files in memory.
#[derive(Default)]
pub struct MemorySink(Mutex<FxHashMap<String, Vec<u8>>>);

impl Sink for MemorySink {
    fn write_file(&self, format: Format, path: &str, bytes: &[u8]) {
        let entry = (format!("{}{path}", format.directory_prefix()), bytes.to_vec());
        self.0.lock().expect("the lock is not poisoned").extend([entry]);
    }
}

impl MemorySink {
    /// Returns the contents of each file, keyed by its path relative to the output directory.
    pub fn into_files(self) -> FxHashMap<String, Vec<u8>> {
        self.0.into_inner().expect("the lock is not poisoned")
    }
}

/// Returns the Markdown files in `output_directory` that are missing, out of date or no longer generated.
pub(crate) fn find_stale_markdown(sink: MemorySink, output_directory: &Path) -> io::Result<Vec<String>> {
    let (generated, directory) = (sink.into_files(), Format::Markdown.directory_prefix());
    // Git may have converted the line endings on checkout.
    let is_same_text = |a: &[u8], b: &[u8]| {
        a == b || a.iter().filter(|byte| **byte != b'\r').eq(b.iter().filter(|byte| **byte != b'\r'))
    };
    let is_outdated = |(path, bytes): &(&String, &Vec<u8>)| {
        !std::fs::read(output_directory.join(path)).is_ok_and(|existing| is_same_text(&existing, bytes))
    };
    let mut stale_paths: Vec<_> =
        generated.par_iter().filter(is_outdated).map(|(path, _)| path.clone()).collect();
    let listed_paths = manifest::read_manifest(&output_directory.join(directory))?
        .into_iter()
        .map(|path| format!("{directory}{path}"));
    stale_paths.extend(
        listed_paths.filter(|path| !generated.contains_key(path) && output_directory.join(path).exists()),
    );
    stale_paths.sort_unstable();
    Ok(stale_paths)
}
