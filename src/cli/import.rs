//! The `import` command.

use std::path::PathBuf;

use super::terminal::{format_count, report_diagnostics};
use super::{BookRoot, CliError, CliResult, print_status};
use crate::import::{Destination, ReadOptions, import_table};

/// Convert a spreadsheet or a Markdown table into a data file
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  tablewright import loot.csv --into house/loot
  tablewright import classes.xlsx --sheet Thief --into house/thief --class
  cat notes.md | tablewright import - --into house/weather")]
pub(super) struct Arguments {
    /// CSV, TSV, xlsx, xls, ods or Markdown; `-` reads standard input
    #[arg(default_value = "-")]
    file: PathBuf,
    /// The id of the new table
    #[arg(long, value_name = "SYSTEM/ID")]
    into: String,
    /// Import as a class, with levels in the first column
    #[arg(long)]
    class: bool,
    /// The sheet or table to import, by name or 1-based index
    #[arg(long, alias = "table")]
    sheet: Option<String>,
    /// The field separator of a CSV file [default: detected]
    #[arg(long)]
    separator: Option<char>,
    /// The encoding of a text file, such as windows-1250 [default: detected]
    #[arg(long, value_parser = |name: &str| encoding_rs::Encoding::for_label(name.as_bytes()).ok_or("unknown encoding"))]
    encoding: Option<&'static encoding_rs::Encoding>,
    /// Replace the file if it exists
    #[arg(long)]
    force: bool,
}

pub(super) fn run(root: &BookRoot, arguments: &Arguments) -> CliResult {
    let is_valid_name = |name: &str| {
        name.starts_with(char::is_alphanumeric)
            && name.chars().all(|character| character.is_alphanumeric() || "-_ ".contains(character))
    };
    let (system, id) = arguments.into.split_once('/').filter(|(system, id)| is_valid_name(system) && is_valid_name(id)).ok_or_else(|| {
        CliError::Usage(format!("invalid `--into` value `{}`: expected SYSTEM/ID made of letters, digits, `-` and `_`, as in `--into house/loot`", arguments.into))
    })?;
    let (sheet, separator, encoding) = (arguments.sheet.as_deref(), arguments.separator, arguments.encoding);
    let options = ReadOptions { file: &arguments.file, sheet, separator, encoding };
    let destination =
        Destination { root: &root.0, system, id, is_class: arguments.class, may_replace: arguments.force };
    let ((project, book), mut notes) = (root.load_data()?, Vec::new());
    let result = import_table(&options, &destination, project, book, &mut notes);
    for note in notes {
        print_status(&format!("note: {note}"));
    }
    let imported = result.map_err(CliError::Message)?;
    let rows = format_count(imported.row_count, "row");
    print_status(&format!(
        "Wrote {} with {rows}; embed it in a page with ![[{}]]",
        imported.path, imported.id
    ));
    check_imported_table(root, &arguments.into, &imported.path)
}

/// Reports the diagnostics of the imported file only, such as a roll result with no matching row.
fn check_imported_table(root: &BookRoot, id: &str, path: &str) -> CliResult {
    let (mut project, book) = root.load_data()?;
    let requested = Vec::from_iter(book.resolve_table_id(id).map(|(item, _)| item));
    project.evaluate(book, Some(&requested));
    project.diagnostics.retain(|diagnostic| project.sources.get_file(diagnostic.span.file).path == path);
    report_diagnostics(&project.diagnostics, &project.sources)
}
