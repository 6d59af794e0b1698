//! The `fmt` command.

use super::terminal::{format_count, report_diagnostics, with_progress};
use super::{BookRoot, CliError, CliResult, print_output, print_status};
use crate::format::format_files;

/// Format the data files and align their rows, preserving comments and values
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  tablewright fmt\n  tablewright fmt --check")]
pub(super) struct Arguments {
    /// List the files that would change without writing them, and fail if there are any
    #[arg(long)]
    check: bool,
}

pub(super) fn run(root: &BookRoot, arguments: &Arguments) -> CliResult {
    let ((project, _), mut diagnostics, mut changed_count) = (root.load_data()?, Vec::new(), 0);
    for file in with_progress("Formatting", || format_files(&project, &mut diagnostics)) {
        if arguments.check || file.write(&root.0, &mut diagnostics)? {
            print_output(format!("{}\n", file.source.path))?;
            changed_count += 1;
        }
    }
    report_diagnostics(&diagnostics, &project.sources)?;
    let files = format_count(changed_count, "file");
    match changed_count {
        0 => print_status("All files are already formatted"),
        _ if arguments.check => {
            return Err(CliError::Message(format!("{files} would change; run `tablewright fmt`")));
        }
        _ => print_status(&format!("{files} changed")),
    }
    Ok(())
}
