//! The `diff` command.

use crate::diff::{ChangeGroup, find_changes};
use std::sync::Arc;

use super::terminal::{format_count, report_project_diagnostics, with_progress};
use super::{BookRoot, CliError, CliResult, print_output, print_status};
use crate::files::GitStore;
use crate::pipeline::Compilation;
use crate::render::escape_markdown;
use crate::render::text::to_single_line;

/// Show every literal and computed value that differs from a git revision
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  tablewright diff
  tablewright diff origin/main --format markdown")]
pub(super) struct Arguments {
    /// The git revision to compare the work tree with
    #[arg(default_value = "HEAD", value_name = "REV")]
    revision: String,
    /// The output format
    #[arg(long, default_value = "text", ignore_case = true)]
    format: OutputFormat,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum OutputFormat {
    Text,
    #[value(alias = "md")]
    Markdown,
}

pub(super) fn run(root: &BookRoot, Arguments { revision, format }: &Arguments) -> CliResult {
    let git_store = GitStore::open(&root.0, revision)
        .map_err(|error| CliError::Usage(format!("cannot read git revision `{revision}`: {error}")))?;
    let disk_store = root.open_store()?;
    let (old, new) = with_progress("Compiling both revisions", || {
        rayon::join(|| Compilation::new(Arc::new(git_store), None), || Compilation::new(disk_store, None))
    });
    if new.project.has_errors() {
        return report_project_diagnostics(&new.project);
    } else if old.project.has_errors() {
        print_status(&format!(
            "note: the book had errors at `{revision}`; values that failed to evaluate there are shown as added"
        ));
    }
    let changes = find_changes(&old, &new);
    let format_group = |group: &ChangeGroup| -> String {
        let lines = &group.lines;
        match format {
            OutputFormat::Text => {
                format!("{} ({})\n", to_single_line(&group.title), to_single_line(&group.id))
                    + &lines.iter().map(|line| format!("  {}\n", to_single_line(line))).collect::<String>()
            }
            OutputFormat::Markdown => {
                let items: String =
                    lines.iter().map(|line| format!("- {}\n", escape_markdown(line))).collect();
                format!("### {} ({})\n\n{items}", escape_markdown(&group.title), escape_markdown(&group.id))
            }
        }
    };
    print_output(changes.iter().map(format_group).collect::<Vec<_>>().join("\n"))?;
    print_status(&format!(
        "{} since {revision}",
        format_count(changes.iter().map(|change| change.lines.len()).sum(), "change")
    ));
    std::mem::forget((old, new));
    Ok(())
}
