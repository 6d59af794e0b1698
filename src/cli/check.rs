//! `check`

use std::path::{MAIN_SEPARATOR, Path};

use super::terminal::{format_count, report_project_diagnostics, with_progress};
use super::{BookRoot, CliError, CliResult, print_output, print_status};
use crate::files::{render_github, render_json};
use tablewright_engine::source::Diagnostic;

/// Report every problem that `build` would, and write nothing
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  tablewright check --strict
  tablewright check --json | jq .message")]
pub(super) struct Arguments {
    /// Print each diagnostic as a line of JSON
    #[arg(long)]
    json: bool,
    /// Fail on warnings too
    #[arg(long)]
    strict: bool,
    /// Also print GitHub annotations, which is the default in GitHub Actions
    #[arg(long, conflicts_with = "json")]
    github: bool,
}

pub(super) fn run(root: &BookRoot, arguments: &Arguments) -> CliResult {
    let mut compilation = with_progress("Checking the book", || root.compile())?;
    compilation.validate_rendering();
    let project = &compilation.project;
    let print_each = |format_line: &dyn Fn(&Diagnostic) -> String| {
        print_output(
            project.diagnostics.iter().map(|diagnostic| format_line(diagnostic) + "\n").collect::<String>(),
        )
    };
    if arguments.json {
        print_each(&|diagnostic| render_json(diagnostic, &project.sources))?;
    } else {
        if arguments.github || std::env::var_os("GITHUB_ACTIONS").is_some_and(|value| value == "true") {
            let prefix = get_repository_prefix(&root.0);
            print_each(&|diagnostic| render_github(diagnostic, &project.sources, &prefix))?;
        }
        report_project_diagnostics(project)?;
    }
    if project.has_errors() || (arguments.strict && !project.diagnostics.is_empty()) {
        return Err(if arguments.json {
            CliError::Reported
        } else {
            CliError::Message("`--strict` allows no warnings".into())
        });
    } else if !arguments.json {
        let (page_count, table_count) = (
            compilation.view.pages.iter().filter(|page| page.file.is_some()).count(),
            compilation.evaluated.all_tables().count(),
        );
        print_status(&format!(
            "Checked {} and {}: no errors",
            format_count(page_count, "page"),
            format_count(table_count, "table")
        ));
    }
    Ok(())
}

/// The book's path in its repository: empty, or ending in a slash.
fn get_repository_prefix(root: &Path) -> String {
    let repository = root.ancestors().find(|directory| directory.join(".git").exists()).unwrap_or(root);
    root.strip_prefix(repository).unwrap_or(root).join("").to_string_lossy().replace(MAIN_SEPARATOR, "/")
}
