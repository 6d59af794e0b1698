//! Spans in source files, the diagnostics that point at them, and the comparison of names.

mod code;
mod diagnostic;
mod names;
mod span;

pub use code::{Code, Level};
pub use diagnostic::{Diagnostic, Diagnostics, Help, Severity};
pub use names::{
    compare_naturally, find_nearest, format_as_heading, format_list, get_extension, is_same_name,
    normalize_name, normalize_path, replace_control_characters, suggest_nearest, suggest_or_list,
};
pub use span::{FileId, Span, SpannedString};

/// The maximum nesting depth of YAML, Markdown and formulas.
pub const NESTING_LIMIT: usize = 64;

/// The maximum number of items in a list, and of cells in a table.
pub const CELL_LIMIT: usize = 1_000_000;

/// A map that keeps insertion order.
pub type OrderedMap<K, V> = indexmap::IndexMap<K, V, rustc_hash::FxBuildHasher>;
