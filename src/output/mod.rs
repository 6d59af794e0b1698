//! The only code that writes under `site/`. It deletes and overwrites only files that it generated.

mod atomic;
mod directory;
mod manifest;
mod memory;
mod validate;

pub(crate) use atomic::{create_all_files, is_read_only, write_atomically};
pub(crate) use directory::OutputDirectory;
pub use memory::MemorySink;
pub(crate) use memory::find_stale_markdown;
pub(crate) use validate::{validate_inside_book, validate_output_directory};
