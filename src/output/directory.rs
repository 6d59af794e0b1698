//! Updates the output directory. Changed files are written to a staging directory, and moved into the output
//! directory only after all of them have been written.

use fs_err::{self as fs, File};
use std::collections::{BTreeMap, BTreeSet};
use std::io;
use std::path::{MAIN_SEPARATOR, Path, PathBuf};
use std::sync::Mutex;

use super::manifest;
use crate::files::MANIFEST_FILE;
use crate::render::{Format, Sink};

const STAGING_DIRECTORY: &str = ".tablewright-staging";
const LOCK_FILE: &str = ".tablewright-lock";

pub(crate) struct OutputDirectory {
    output_directory: PathBuf,
    staging_directory: PathBuf,
    /// Each format's manifest from the previous build.
    manifests: BTreeMap<Format, BTreeSet<String>>,
    /// Whether the directory was empty when opened, so that there are no files to compare.
    is_new: bool,
    /// Whether `open` created the directory, in which case a failed build removes it.
    was_missing: bool,
    state: Mutex<State>,
    /// Held until drop, to serialize concurrent builds.
    _lock: File,
}

#[derive(Default)]
struct State {
    staged_files: Vec<StagedFile>,
    errors: Vec<io::Error>,
}

struct StagedFile {
    format: Format,
    /// Relative to the format's directory.
    path: String,
    has_changed: bool,
}

pub(crate) struct BuildSummary {
    pub file_count: usize,
    pub written_count: usize,
    pub removed_count: usize,
}

fn ignore_missing(result: io::Result<()>) -> io::Result<()> {
    result.or_else(|error| if error.kind() == io::ErrorKind::NotFound { Ok(()) } else { Err(error) })
}

impl OutputDirectory {
    pub(crate) fn open(directory: &Path) -> io::Result<Self> {
        let was_missing = !directory.exists();
        fs::create_dir_all(directory)?;
        let lock_path = directory.join(LOCK_FILE);
        reject_symlink(&lock_path)?;
        let lock = File::options().create(true).append(true).open(&lock_path)?;
        lock.lock()?;
        // A killed build leaves its staging directory behind.
        let staging_directory = directory.join(STAGING_DIRECTORY);
        ignore_missing(fs::remove_dir_all(&staging_directory))?;
        let is_new = fs::read_dir(directory)?.nth(1).is_none();
        fs::create_dir(&staging_directory)?;
        let manifests = Format::ALL
            .into_iter()
            .map(|format| Ok((format, manifest::read_manifest(&directory.join(format.directory_prefix()))?)));
        Ok(Self {
            output_directory: directory.into(),
            staging_directory,
            manifests: manifests.collect::<io::Result<_>>()?,
            is_new,
            was_missing,
            state: Mutex::default(),
            _lock: lock,
        })
    }

    /// Whether a previous build generated `path` and the file still exists.
    pub(crate) fn has_file(&self, format: Format, path: &str) -> bool {
        self.manifests[&format].contains(path)
            && self.output_directory.join(format.directory_prefix()).join(path).is_file()
    }

    /// Fails if `path` is or contains an entry that no manifest lists. Called before a file replaces a
    /// directory, or the reverse.
    fn reject_unlisted_files(&self, path: &Path) -> io::Result<()> {
        let is_listed = |file: &Path| {
            let get_relative_path = |format: &Format| {
                Some(
                    file.strip_prefix(self.output_directory.join(format.directory_prefix()))
                        .ok()?
                        .to_str()?
                        .replace(MAIN_SEPARATOR, "/"),
                )
            };
            self.manifests
                .iter()
                .any(|(format, paths)| get_relative_path(format).is_some_and(|path| paths.contains(&path)))
        };
        let is_leaf = |entry: &walkdir::DirEntry| {
            fs::read_dir(entry.path()).map_or(true, |mut children| children.next().is_none())
        };
        let unlisted_entry = walkdir::WalkDir::new(path)
            .into_iter()
            .flatten()
            .filter(is_leaf)
            .find(|entry| !is_listed(entry.path()));
        unlisted_entry.map_or(Ok(()), |entry| Err(build_unlisted_file_error(entry.path())))
    }

    /// Returns whether the file has changed.
    fn stage_file(&self, format: Format, path: &str, bytes: &[u8]) -> io::Result<bool> {
        let relative_path = format!("{}{path}", format.directory_prefix());
        let target = self.output_directory.join(&relative_path);
        if let Some(metadata) = (!self.is_new).then(|| target.symlink_metadata().ok()).flatten() {
            if metadata.is_file()
                && metadata.len() == bytes.len() as u64
                && fs::read(&target).is_ok_and(|existing| existing == bytes)
            {
                return Ok(false);
            }
            // On a case-insensitive file system, a page renamed only in case resolves to its previous file.
            let is_listed = self.manifests[&format].contains(path)
                || self.manifests[&format].iter().any(|listed_path| is_same_file(&target, listed_path, path));
            if metadata.is_dir() {
                self.reject_unlisted_files(&target)?;
            } else if !is_listed {
                return Err(build_unlisted_file_error(&target));
            }
        }
        let staged_path = self.staging_directory.join(&relative_path);
        let retry = |_| {
            fs::create_dir_all(staged_path.parent().unwrap_or(&self.staging_directory))
                .and_then(|()| fs::write(&staged_path, bytes))
        };
        fs::write(&staged_path, bytes).or_else(retry).map(|()| true)
    }

    /// Moves the staged files into the output directory, and removes the stale files of `formats`.
    pub(crate) fn commit(self, formats: &[Format]) -> io::Result<BuildSummary> {
        let State { staged_files, errors } =
            std::mem::take(&mut *self.state.lock().expect("the lock is not poisoned"));
        errors.into_iter().min_by_key(ToString::to_string).map_or(Ok(()), Err)?;
        let (file_count, written_count) =
            (staged_files.len(), staged_files.iter().filter(|file| file.has_changed).count());
        let mut new_manifests: BTreeMap<_, BTreeSet<_>> =
            formats.iter().map(|&format| (format, BTreeSet::new())).collect();
        for StagedFile { format, path, .. } in staged_files {
            new_manifests.entry(format).or_default().insert(path);
        }
        new_manifests.retain(|format, paths| !paths.is_empty() || !self.manifests[format].is_empty());

        let all_paths = new_manifests.iter().flat_map(|(format, paths)| {
            paths.union(&self.manifests[format]).map(|path| Path::new(format.directory_prefix()).join(path))
        });
        let directories: BTreeSet<_> = all_paths.filter_map(|path| Some(path.parent()?.to_owned())).collect();
        let ancestors = directories.iter().flat_map(|directory| directory.ancestors());
        for directory in ancestors.filter(|directory| !directory.is_empty()) {
            let directory = self.output_directory.join(directory);
            reject_symlink(&directory)?;
            if directory.is_file() {
                self.reject_unlisted_files(&directory)?;
            }
        }

        // List both the old and the new files first, so that the next build can recover if this one is killed.
        let mut removed_count = 0;
        for (&format, paths) in &new_manifests {
            self.write_manifest(format, paths.union(&self.manifests[&format]))?;
            for stale_path in self.manifests[&format]
                .difference(paths)
                .map(|path| self.output_directory.join(format.directory_prefix()).join(path))
                .filter(|path| !path.is_dir())
            {
                ignore_missing(fs::remove_file(&stale_path))?;
                removed_count += 1;
                for directory in stale_path.ancestors().skip(1) {
                    if directory == self.output_directory || fs::remove_dir(directory).is_err() {
                        break;
                    }
                }
            }
        }
        move_contents(&self.staging_directory, &self.output_directory)?;
        for (&format, paths) in &new_manifests {
            self.write_manifest(format, paths)?;
        }
        Ok(BuildSummary { file_count, written_count, removed_count })
    }

    fn write_manifest<'a>(
        &self,
        format: Format,
        paths: impl IntoIterator<Item = &'a String>,
    ) -> io::Result<()> {
        let (directory, text) =
            (self.output_directory.join(format.directory_prefix()), manifest::format_manifest(paths));
        let (target, staged_path) =
            (directory.join(MANIFEST_FILE), self.staging_directory.join(MANIFEST_FILE));
        if fs::read(&target).is_ok_and(|existing| existing == text.as_bytes()) {
            return Ok(());
        }
        fs::create_dir_all(&directory)
            .and_then(|()| fs::write(&staged_path, text))
            .and_then(|()| fs::rename(&staged_path, &target))
    }
}

impl Sink for OutputDirectory {
    fn write_file(&self, format: Format, path: &str, bytes: &[u8]) {
        let result = self.stage_file(format, path, bytes);
        let mut state = self.state.lock().expect("the lock is not poisoned");
        match result {
            Ok(has_changed) => state.staged_files.push(StagedFile { format, path: path.into(), has_changed }),
            Err(error) => state.errors.push(error),
        }
    }
}

impl Drop for OutputDirectory {
    fn drop(&mut self) {
        _ = fs::remove_dir_all(&self.staging_directory);
        if self.was_missing && fs::read_dir(&self.output_directory).is_ok_and(|entries| entries.count() == 1)
        {
            _ = fs::remove_file(self.output_directory.join(LOCK_FILE))
                .and_then(|()| fs::remove_dir(&self.output_directory));
        }
    }
}

fn build_unlisted_file_error(path: &Path) -> io::Error {
    io::Error::other(format!(
        "cannot overwrite `{}`: it was not made by Tablewright, or `{MANIFEST_FILE}` no longer lists it\n\
         move or delete it, or build with another `--out`",
        path.display()
    ))
}

fn is_same_file(target: &Path, listed_path: &str, path: &str) -> bool {
    let get_previous_path = || target.with_file_name(listed_path.rsplit('/').next().unwrap_or(listed_path));
    listed_path.eq_ignore_ascii_case(path)
        && same_file::is_same_file(get_previous_path(), target).unwrap_or(false)
}

fn reject_symlink(path: &Path) -> io::Result<()> {
    match path.is_symlink() {
        true => Err(io::Error::other(format!(
            "`{}` is a symbolic link, which could point outside the output directory; remove it",
            path.display()
        ))),
        false => Ok(()),
    }
}

/// Moves the contents of `source` into `destination`. A subdirectory that is new takes a single rename.
fn move_contents(source: &Path, destination: &Path) -> io::Result<()> {
    for entry in fs::read_dir(source)? {
        let entry = entry?;
        let target = destination.join(entry.file_name());
        if entry.file_type()?.is_dir() && target.is_dir() {
            move_contents(&entry.path(), &target)?;
        } else {
            fs::rename(entry.path(), &target)?;
        }
    }
    Ok(())
}
