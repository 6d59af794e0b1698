//! `build`

use std::path::{Path, PathBuf};

use super::terminal::{format_count, report_project_diagnostics, with_progress};
use super::{BookRoot, CliError, CliResult, print_status};
use crate::output::{
    MemorySink, OutputDirectory, find_stale_markdown, validate_inside_book, validate_output_directory,
};
use crate::pipeline::Compilation;
use crate::render::Format;
use tablewright_engine::source::format_list;

/// Check the book and write the website, the Markdown edition and the handouts
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  tablewright build
  tablewright build --format html --out public
  tablewright build --check")]
pub(super) struct Arguments {
    /// Where to write [default: site/ in the book]
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
    /// Which editions to write; the others are left as they are [default: all]
    #[arg(long, value_delimiter = ',', ignore_case = true)]
    format: Vec<Format>,
    /// Write nothing, and fail if the Markdown edition is out of date
    #[arg(long)]
    check: bool,
}

pub(super) fn run(root: &BookRoot, arguments: Arguments) -> CliResult {
    let output_directory = arguments.out.clone().unwrap_or_else(|| root.0.join("site"));
    if arguments.out.is_none() && !arguments.check {
        validate_inside_book(&output_directory, &root.0)
            .map_err(|error| CliError::Message(format!("{error}, or name the directory with `--out`")))?;
    }
    let mut compilation = with_progress("Compiling the book", || root.compile())?;
    validate_output_directory(
        &output_directory,
        &root.0,
        &compilation.project.sources,
        &compilation.view.assets.keys().copied().collect(),
    )?;
    if compilation.project.has_errors() {
        compilation.validate_rendering();
        return report_project_diagnostics(&compilation.project);
    } else if arguments.check {
        return check_markdown_edition(&mut compilation, &output_directory);
    }

    let is_requested = |format: &Format| arguments.format.is_empty() || arguments.format.contains(format);
    let (formats, unavailable): (Vec<_>, Vec<_>) = Format::ALL
        .into_iter()
        .filter(is_requested)
        .partition(|format| *format != Format::Pdf || cfg!(feature = "pdf"));
    let no_pdf_message = "no PDFs were made: this binary was built without the `pdf` feature";
    if formats.is_empty() {
        return Err(CliError::Message(no_pdf_message.into()));
    }
    let directory = with_progress("Waiting for another build", || OutputDirectory::open(&output_directory))?;
    with_progress("Rendering", || {
        compilation.render(&formats, &|format, path| directory.has_file(format, path), &directory)
    });
    report_project_diagnostics(&compilation.project)?;
    let summary = directory.commit(&formats)?;
    if !unavailable.is_empty() && (!compilation.view.handouts.is_empty() || !arguments.format.is_empty()) {
        print_status(&format!("note: {no_pdf_message}"));
    }
    let (pages, files) =
        (format_count(compilation.view.pages.len(), "page"), format_count(summary.file_count, "file"));
    let location = output_directory
        .strip_prefix(std::env::current_dir().unwrap_or_default())
        .unwrap_or(&output_directory)
        .display();
    print_status(&format!(
        "Built {pages} in {location}: {files}, {} written, {} removed",
        summary.written_count, summary.removed_count
    ));
    Ok(())
}

fn check_markdown_edition(compilation: &mut Compilation, output_directory: &Path) -> CliResult {
    let sink = MemorySink::default();
    compilation.render(&[Format::Markdown], &|_, _| false, &sink);
    report_project_diagnostics(&compilation.project)?;
    let stale = find_stale_markdown(sink, output_directory)?;
    if !stale.is_empty() {
        let files = format_list(stale, "and");
        return Err(CliError::Message(format!(
            "the Markdown edition is stale: {files}\nrun `tablewright build`, and commit the result"
        )));
    }
    print_status("The Markdown edition is up to date");
    Ok(())
}
