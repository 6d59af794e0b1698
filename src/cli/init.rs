//! The `init` command.

use std::path::{Path, PathBuf};

use super::{CliError, CliResult, print_status, schema};
use crate::files::SETTINGS_FILES;
use crate::output::create_all_files;

macro_rules! include_starter_files {
    ($($path:literal),*) => { [$(($path, include_str!(concat!("../../assets/starter/", $path)))),*] };
}

const BOOK_FILES: [(&str, &str); 10] = include_starter_files![
    "tablewright.yaml",
    "content/index.md",
    "content/encounters.md",
    "data/house/system.yaml",
    "data/house/saves.yaml",
    "data/house/tiers.yaml",
    "data/house/classes/fighter.yaml",
    "data/house/tables/reactions.yaml",
    "data/house/tables/chance-by-tier.yaml",
    "data/house/tables/calculator.yaml"
];

/// Stored without the leading dot of their paths, so that they have no effect on this repository.
const DOTFILES: [(&str, &str); 3] =
    include_starter_files!["gitignore", "github/workflows/pages.yml", "vscode/settings.json"];

/// Create a starter book, with editor schemas and a workflow that publishes it
#[derive(clap::Args)]
#[command(after_help = "Example:\n  tablewright init my-rules")]
pub(super) struct Arguments {
    /// The directory to create the book in [default: the current directory]
    #[arg(value_name = "DIR")]
    directory: Option<PathBuf>,
}

pub(super) fn run(root: &Path, arguments: &Arguments) -> CliResult {
    let directory = root.join(arguments.directory.as_deref().unwrap_or(Path::new("")));
    let path_exists = |path: &PathBuf| path.symlink_metadata().is_ok();
    let book_files: Vec<_> =
        BOOK_FILES.iter().map(|(path, text)| (directory.join(path), text.to_string())).collect();
    // An interrupted `init` leaves complete starter files and no settings, which are written last.
    let is_modified = |(path, text): &&(PathBuf, String)| {
        path_exists(path) && !std::fs::read(path).is_ok_and(|bytes| bytes == text.as_bytes())
    };
    let settings_path = SETTINGS_FILES.map(|name| directory.join(name)).into_iter().find(path_exists);
    if let Some(path) = settings_path.as_ref().or(book_files.iter().find(is_modified).map(|(path, _)| path)) {
        return Err(CliError::Message(format!(
            "`{}` already exists, so no files were written; choose another directory",
            path.display()
        )));
    }
    let dotfiles = DOTFILES.iter().map(|(path, text)| {
        (directory.join(format!(".{path}")), text.replace("{version}", env!("CARGO_PKG_VERSION")))
    });
    let schema_directory = directory.join(".schemas");
    let files =
        dotfiles.chain(schema::generate_schema_files(&schema_directory)).chain(book_files.into_iter().rev());
    let (existing, missing): (Vec<_>, Vec<_>) = files.partition(|(path, _)| path_exists(path));
    create_all_files(&missing)?;
    for (path, _) in existing.iter().filter(is_modified) {
        print_status(&format!("note: `{}` already exists, and was left unchanged", path.display()));
    }
    let location = if directory == Path::new("") {
        "the current directory".into()
    } else {
        directory.display().to_string()
    };
    print_status(&format!("Created a book in {location}. Run `tablewright serve` there for a live preview."));
    Ok(())
}
