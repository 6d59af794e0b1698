//! `table`

use super::terminal::{report_diagnostics, with_progress};
use super::{BookRoot, CliError, CliResult, print_output};
use crate::render::{csv, json, render_markdown_table, text};
use crate::resolve::build_table_view;

/// Print a table, typed or computed
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  tablewright table house/fighter
  tablewright table house/reactions --format csv > reactions.csv")]
pub(super) struct Arguments {
    /// `system/table`
    id: String,
    #[arg(long, default_value = "text", ignore_case = true)]
    format: OutputFormat,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum OutputFormat {
    Text,
    Csv,
    Json,
    #[value(alias = "md")]
    Markdown,
}

pub(super) fn run(root: &BookRoot, arguments: &Arguments) -> CliResult {
    let (mut project, book) = root.load_data()?;
    let (span, mut diagnostics) = (project.sources.add_virtual_file("<table>", &arguments.id), Vec::new());
    // A formula in a note or a Markdown cell may refer to any other table.
    let requested = book
        .resolve_table_id(&arguments.id)
        .map(|(item, _)| book.find_required_items(item))
        .unwrap_or_default();
    let evaluated = with_progress("Evaluating the table", || project.evaluate(book, Some(&requested)));
    let tables = evaluated.find_tables(&arguments.id).map_err(|error| error.report(span, &mut diagnostics));
    let mut output = Vec::new();
    for table in tables.iter().flatten() {
        let view = build_table_view(table, project.create_build_context(&evaluated), &mut diagnostics);
        if !output.is_empty() && !matches!(arguments.format, OutputFormat::Json) {
            output.push(b'\n');
        }
        output.extend(match arguments.format {
            OutputFormat::Text => text::render_table(&view).into(),
            OutputFormat::Csv => csv::render_table(&view),
            OutputFormat::Json => json::render_table(&view).into(),
            OutputFormat::Markdown => render_markdown_table(&view, &project.translations)
                .map_err(|error| CliError::Message(error.message))?
                .into(),
        });
    }
    let has_unknown_cause = tables.is_err() && diagnostics.is_empty();
    report_diagnostics(
        &project.filter_relevant_diagnostics(&evaluated, diagnostics, has_unknown_cause),
        &project.sources,
    )?;
    tables.map_err(|()| CliError::Reported)?;
    print_output(output)
}
