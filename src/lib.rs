//! Tablewright turns rules that are written once into a website, a Markdown edition and PDF handouts.
//!
//! Data flows one way: each module imports only from those above it.

mod parallel;

pub mod files;

mod load;

mod markdown;

mod model;

mod evaluate;

mod lint;

mod view;

mod resolve;

mod render;

mod pipeline;

mod output;

mod format;

mod import;

mod diff;

mod server;

mod cli;

pub use cli::run;
pub use output::MemorySink;
pub use pipeline::Compilation;
pub use render::Format;
