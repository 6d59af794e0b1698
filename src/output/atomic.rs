//! Atomic writes of source files.

use std::fs;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

/// Writes `bytes` to `path` through a temporary file. A replaced file keeps its permissions, and a symbolic
/// link to it is preserved.
pub(crate) fn write_atomically(path: &Path, bytes: &[u8], may_replace: bool) -> io::Result<()> {
    let write_file = || {
        let target = match path.canonicalize() {
            Ok(existing) if may_replace && is_read_only(&existing) => {
                return Err(io::Error::other("the file is read-only; make it writable to replace it"));
            }
            Ok(existing) if may_replace => existing,
            _ => std::path::absolute(path)?,
        };
        let directory = target.parent().unwrap_or(&target);
        fs::create_dir_all(directory)?;
        let mut file = tempfile::Builder::new().make_in(directory, |name| fs::File::create_new(name))?;
        file.write_all(bytes)?;
        if let Ok(metadata) = fs::metadata(&target) {
            file.as_file().set_permissions(metadata.permissions())?;
        }
        if may_replace { file.persist(&target) } else { file.persist_noclobber(&target) }
            .map(drop)
            .map_err(|error| error.error)
    };
    write_file()
        .map_err(|error| io::Error::new(error.kind(), format!("cannot write `{}`: {error}", path.display())))
}

/// Renaming over a file ignores its permissions, so they are checked first.
pub(crate) fn is_read_only(path: &Path) -> bool {
    let is_denied = |error: io::Error| error.kind() == io::ErrorKind::PermissionDenied;
    fs::metadata(path).is_ok_and(|metadata| metadata.permissions().readonly())
        || fs::File::options().append(true).open(path).is_err_and(is_denied)
}

/// Creates all of `files` in order, or none: an error removes the files and directories created so far.
pub(crate) fn create_all_files(files: &[(PathBuf, String)]) -> io::Result<()> {
    let mut created_paths = Vec::new();
    let mut create_files = || {
        for (path, text) in files {
            let missing_directories: Vec<_> =
                path.ancestors().skip(1).take_while(|directory| !directory.exists()).collect();
            created_paths.extend(missing_directories.into_iter().rev());
            write_atomically(path, text.as_bytes(), false)?;
            created_paths.push(path);
        }
        Ok(())
    };
    let result = create_files();
    if result.is_err() {
        for path in created_paths.iter().rev() {
            _ = fs::remove_file(path).or_else(|_| fs::remove_dir(path));
        }
    }
    result
}
