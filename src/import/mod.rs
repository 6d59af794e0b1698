//! Converts a spreadsheet or a Markdown table into a data file.

mod delimited;
mod grid;
mod markdown;
mod merged;
mod read;
mod validate;
mod workbook;
mod yaml;

use std::path::Path;

use tablewright_engine::source::{FileId, is_same_name};

use crate::files::FileRole;
use crate::format::align_rows;
use crate::model::Book;
use crate::output::{validate_inside_book, write_atomically};
use crate::pipeline::Project;
use grid::Grid;

pub(crate) use read::ReadOptions;

/// The data file to write.
pub(crate) struct Destination<'a> {
    /// The book's canonical root.
    pub root: &'a Path,
    pub system: &'a str,
    pub id: &'a str,
    pub is_class: bool,
    pub may_replace: bool,
}

pub(crate) struct ImportedTable {
    /// Relative to the book's root.
    pub path: String,
    /// `system/table`, with the system's id as the book defines it.
    pub id: String,
    pub row_count: usize,
}

/// Writes the input table to `destination`. Appends informational messages for the user to `notes`.
pub(crate) fn import_table(
    options: &ReadOptions,
    destination: &Destination,
    mut project: Project,
    book: Book,
    notes: &mut Vec<String>,
) -> Result<ImportedTable, String> {
    let known_system =
        book.program.names.find_system(destination.system).map(|system| &book.systems[system.0]);
    let system = known_system.map_or(destination.system, |system| &system.id).to_owned();
    let id = format!("{system}/{}", destination.id);
    let path = choose_path(destination, &system, &project, &book)?;

    let add_file_name =
        |message: String| format!("cannot import {}: {message}", read::describe_input(options.file));
    let mut sheet = read::read_sheet(options, project.settings.language.as_deref()).map_err(add_file_name)?;
    notes.append(&mut sheet.notes);
    let grid = Grid::new(sheet, notes).map_err(add_file_name)?;
    let generated = if destination.is_class {
        let categories = known_system.and_then(|system| system.categories.clone()).unwrap_or_default();
        let saves_id = format!("{system}/saves");
        let requested = Vec::from_iter(book.resolve_table_id(&saves_id).map(|(item, _)| item));
        let saves = project.evaluate(book, Some(&requested)).find_tables(&saves_id).unwrap_or_default();
        let find_category = |heading: &str| {
            let index = categories.iter().position(|(_, name)| is_same_name(name, heading));
            let (id, _) =
                categories.get(index.or_else(|| saves.first()?.table.find_row(&heading.into()).ok())?)?;
            Some(id.to_string())
        };
        yaml::format_class(grid.validate_levels().map_err(add_file_name)?, find_category, notes)
    } else {
        yaml::format_table(grid.detect_roll(notes))
    };

    let (target, text) = (destination.root.join(&path), align_rows(&generated.yaml, FileId::default()));
    validate_inside_book(&target, destination.root)
        .and_then(|()| write_atomically(&target, text.as_bytes(), destination.may_replace))
        .map_err(|error| error.to_string())?;
    Ok(ImportedTable { path, id, row_count: generated.row_count })
}

/// The path of the existing file with the destination's name, if it may be replaced, or else a new path.
fn choose_path(
    destination: &Destination,
    system: &str,
    project: &Project,
    book: &Book,
) -> Result<String, String> {
    let Destination { id, is_class, may_replace, .. } = *destination;
    let stem = format!("data/{system}/{}/{id}", if is_class { "classes" } else { "tables" });
    let has_stem =
        |path: &&String| path.rsplit_once('.').is_some_and(|(other, _)| is_same_name(other, &stem));
    match project.sources.filter_by_role(FileRole::Data).map(|(_, file)| &file.path).find(has_stem) {
        Some(path) if may_replace => Ok(path.clone()),
        Some(path) => {
            Err(format!("`{path}` already exists; choose another id, or replace it with `--force`"))
        }
        None if book.has_table(&format!("{system}/{id}")) => {
            Err(format!("table `{system}/{id}` already exists; choose another id"))
        }
        None => Ok(stem + ".yaml"),
    }
}
