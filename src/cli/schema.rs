//! The `schema` command.

use std::path::{Path, PathBuf};

use clap::ValueEnum;
use schemars::generate::SchemaSettings;
use schemars::{Schema, SchemaGenerator};

use super::{CliResult, print_output};
use crate::load::{Category, ClassFile, Entries, ProcessFile, Settings, SystemFile, TableFile, Tier};

/// Print the JSON Schema of a book's files, for completion in editors
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  tablewright schema table
  tablewright schema --out .schemas")]
pub(super) struct Arguments {
    /// The file kind [default: a schema that accepts any kind]
    kind: Option<FileKind>,
    /// Write each kind's schema to DIR/KIND.schema.json
    #[arg(long, value_name = "DIR", conflicts_with = "kind")]
    out: Option<PathBuf>,
}

#[derive(Clone, Copy, ValueEnum)]
enum FileKind {
    Settings,
    System,
    Saves,
    Tiers,
    Class,
    Table,
    Process,
}

/// The schema of a file that is any of `kinds`, in the draft that most editors read.
fn generate_schema(kinds: &[FileKind]) -> String {
    fn generate_for_type<T: schemars::JsonSchema>(is_root: bool, generator: &mut SchemaGenerator) -> Schema {
        if is_root { generator.root_schema_for::<T>() } else { generator.subschema_for::<T>() }
    }
    let mut generator = SchemaSettings::draft07().into_generator();
    let generate_for_kind = |kind: &FileKind| {
        let generate = match kind {
            FileKind::Settings => generate_for_type::<Settings>,
            FileKind::System => generate_for_type::<SystemFile>,
            FileKind::Saves => generate_for_type::<Entries<Category>>,
            FileKind::Tiers => generate_for_type::<Entries<Tier>>,
            FileKind::Class => generate_for_type::<ClassFile>,
            FileKind::Table => generate_for_type::<TableFile>,
            FileKind::Process => generate_for_type::<ProcessFile>,
        };
        generate(kinds.len() == 1, &mut generator).to_value()
    };
    match &kinds.iter().map(generate_for_kind).collect::<Vec<_>>()[..] {
        [schema] => format!("{schema:#}\n"),
        schemas => {
            let (draft, definitions) =
                (generator.settings().meta_schema.clone(), generator.take_definitions(true));
            format!(
                "{:#}\n",
                serde_json::json!({"$schema": draft, "anyOf": schemas, "definitions": definitions})
            )
        }
    }
}

/// Returns the path in `directory` and the text of each schema file.
pub(super) fn generate_schema_files(directory: &Path) -> impl Iterator<Item = (PathBuf, String)> {
    FileKind::value_variants().iter().filter_map(move |kind| {
        Some((
            directory.join(format!("{}.schema.json", kind.to_possible_value()?.get_name())),
            generate_schema(&[*kind]),
        ))
    })
}

pub(super) fn run(arguments: &Arguments) -> CliResult {
    let Some(directory) = &arguments.out else {
        return print_output(generate_schema(
            arguments.kind.as_ref().map_or(FileKind::value_variants(), std::slice::from_ref),
        ));
    };
    fs_err::create_dir_all(directory)?;
    for (path, text) in generate_schema_files(directory) {
        fs_err::write(&path, text)?;
    }
    Ok(())
}
