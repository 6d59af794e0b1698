//! Builds a book that is held in memory.

use std::sync::Arc;

use tablewright::files::{MemoryStore, format_diagnostics, render_json};
use tablewright::{Compilation, Format, MemorySink};

/// Compiles and renders `files`, each a path and its text, and formats every diagnostic.
pub fn build_book(files: &[(&str, &str)]) {
    let mut compilation = Compilation::new(Arc::new(MemoryStore::new(files.iter().copied())), None);
    if !compilation.project.has_errors() {
        compilation.render(&[Format::Html, Format::Markdown], &|_, _| false, &MemorySink::default());
    }
    let project = &compilation.project;
    format_diagnostics(&project.diagnostics, &project.sources);
    for diagnostic in &project.diagnostics {
        render_json(diagnostic, &project.sources);
    }
}
