//! Deserializes YAML files into types that keep source spans. The JSON Schemas derive from the same types.

mod access;
mod commas;
mod data;
mod deserialize;
mod layout;
mod settings;
mod spanned;
mod translations;
mod yaml;
mod yaml_errors;

use serde::de::DeserializeOwned;

use crate::files::Sources;
pub(crate) use commas::find_digit_commas;
pub(crate) use data::*;
pub(crate) use deserialize::deserialize_node;
pub(crate) use layout::{DataFile, DataKind, read_data_file};
pub(crate) use settings::{Handout, Layout, Lints, Paper, Settings};
pub(crate) use spanned::{Cell, Entries, Spanned};
use tablewright_engine::source::{Diagnostics, FileId};
pub(crate) use translations::Translations;
pub(crate) use yaml::{Node, NodeKind, parse_yaml};

/// Reads one YAML file. Returns `None` if an error was reported.
fn read_yaml_file<T: DeserializeOwned>(
    sources: &Sources,
    file: FileId,
    diagnostics: &mut Diagnostics,
) -> Option<T> {
    let text =
        sources.get_file(file).text.as_deref().filter(|_| !sources.get_file(file).has_invalid_encoding)?;
    deserialize::deserialize_node(&parse_yaml(text, file, 0, diagnostics)?, diagnostics)
}
