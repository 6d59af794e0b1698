//! Waits for a source of the book to change.

use std::path::{Path, PathBuf};
use std::sync::mpsc::{Receiver, channel};
use std::time::Duration;

use notify::{Event, RecommendedWatcher, RecursiveMode, Watcher as _};

use crate::files::may_be_source;

/// An editor saves a file in several steps, so events within this interval are coalesced.
const DEBOUNCE_INTERVAL: Duration = Duration::from_millis(15);

pub(super) struct Watcher {
    root: PathBuf,
    inner: RecommendedWatcher,
    changes: Receiver<()>,
}

fn is_source(path: &Path, root: &Path) -> bool {
    may_be_source(path.strip_prefix(root).unwrap_or(path), path.is_file())
}

impl Watcher {
    pub(super) fn new(root: &Path) -> notify::Result<Self> {
        let ((sender, changes), watched_root) = (channel(), root.to_owned());
        let mut inner = notify::recommended_watcher(move |event: notify::Result<Event>| {
            let is_change = |event: Event| {
                !event.kind.is_access()
                    && (event.need_rescan() || event.paths.iter().any(|path| is_source(path, &watched_root)))
            };
            if event.is_ok_and(is_change) {
                _ = sender.send(());
            }
        })?;
        inner.watch(root, RecursiveMode::NonRecursive)?;
        let mut watcher = Self { root: root.into(), inner, changes };
        watcher.watch_directories()?;
        Ok(watcher)
    }

    /// Watches each source directory separately, since the root may also contain a very large directory.
    pub(super) fn watch_directories(&mut self) -> notify::Result<()> {
        let may_contain_sources =
            |directory: &PathBuf| directory.is_dir() && is_source(directory, &self.root);
        let directories: Vec<_> =
            self.root.read_dir()?.flatten().map(|entry| entry.path()).filter(may_contain_sources).collect();
        // A directory that was replaced is no longer watched, although its path is unchanged.
        let watched = self.inner.watched_paths()?;
        for directory in directories {
            if watched.iter().all(|watched| watched.path != directory) {
                self.inner.watch(&directory, RecursiveMode::Recursive)?;
            }
        }
        Ok(())
    }

    pub(super) fn wait_for_change(&mut self) -> bool {
        let has_changed = self.changes.recv().is_ok();
        while self.changes.recv_timeout(DEBOUNCE_INTERVAL).is_ok() {}
        has_changed
    }
}
