//! A book's files: where they are stored, which of them are sources, and diagnostics rendered against their text.

mod disk;
mod git;
mod memory;
mod paths;
mod report;
mod sources;
mod store;

pub use disk::DiskStore;
pub use git::GitStore;
pub use memory::MemoryStore;
pub use paths::{
    FileRole, IMAGE_EXTENSIONS, MANIFEST_FILE, SETTINGS_FILES, SOURCE_DIRECTORIES, is_hidden, may_be_source,
};
pub use report::{format_diagnostics, render_github, render_json, strip_styles};
pub use sources::{FILE_SIZE_LIMIT, ReadScope, SourceFile, Sources};
pub use store::FileStore;
