//! Locates and opens the book's root directory.

use std::io;
use std::mem::ManuallyDrop;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::{CliError, CliResult};
use crate::files::{DiskStore, ReadScope, SETTINGS_FILES};
use crate::model::Book;
use crate::pipeline::{Compilation, Project, start_thread_pool};

/// The canonical path of the book's root directory.
pub(super) struct BookRoot(pub PathBuf);

impl BookRoot {
    pub(super) fn find(requested: Option<&Path>) -> CliResult<Self> {
        let directory = match requested {
            Some(directory) => directory.to_owned(),
            None => {
                let current_directory = std::env::current_dir()?;
                let has_settings =
                    |directory: &&Path| SETTINGS_FILES.iter().any(|name| directory.join(name).is_file());
                current_directory.ancestors().find(has_settings).unwrap_or(&current_directory).to_owned()
            }
        };
        let build_error =
            |error| CliError::Usage(format!("cannot open directory `{}`: {error}", directory.display()));
        Ok(Self(DiskStore::open(&directory).map_err(build_error)?.root().into()))
    }

    pub(super) fn open_store(&self) -> io::Result<Arc<DiskStore>> {
        start_thread_pool();
        DiskStore::open(&self.0).map(Arc::new)
    }

    /// Loads the settings and data files, without the pages.
    pub(super) fn load_data(&self) -> CliResult<(Project, Book)> {
        Ok(Project::open(self.open_store()?, ReadScope::Data, None))
    }

    /// Compiles the whole book. The result is never dropped, since that would only delay process exit.
    pub(super) fn compile(&self) -> CliResult<ManuallyDrop<Compilation>> {
        let compilation = Compilation::new(self.open_store()?, None);
        if compilation.project.sources.is_empty() {
            let message =
                format!("no book found in `{}`; run `tablewright init` to create one", self.0.display());
            return Err(CliError::Message(message));
        }
        Ok(ManuallyDrop::new(compilation))
    }
}
