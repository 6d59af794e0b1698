//! `serve`

use std::net::IpAddr;

use super::terminal::{format_count, print_error, report_project_diagnostics};
use super::{BookRoot, CliError, CliResult, print_status};
use crate::server::{ServerEvent, serve_book};

/// Show the book in a browser, and reload it whenever a file changes
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  tablewright serve
  tablewright serve --host 0.0.0.0    let phones on your network read it too")]
pub(super) struct Arguments {
    /// 0 takes any free port
    #[arg(long, default_value_t = 8420)]
    port: u16,
    /// The address to listen on
    #[arg(long, default_value = "127.0.0.1")]
    host: IpAddr,
}

pub(super) fn run(root: &BookRoot, &Arguments { port, host }: &Arguments) -> CliResult {
    crate::pipeline::start_thread_pool();
    serve_book(&root.0, host, port, &print_event).map_err(CliError::Message)
}

fn print_event(event: ServerEvent) {
    match event {
        ServerEvent::Compiled { compilation, elapsed } => {
            if report_project_diagnostics(&compilation.project).is_ok() {
                let pages = format_count(compilation.view.pages.len(), "page");
                print_status(&format!("Built {pages} in {} ms", elapsed.as_millis()));
            }
        }
        ServerEvent::Listening { address } => {
            print_status(&format!("Serving at http://{address}/ (Ctrl+C stops it)"))
        }
        ServerEvent::CannotOpenBook(error) => print_error(&error.to_string()),
        ServerEvent::WatchFailed(error) => {
            print_status(&format!("note: some changes may be missed: {error}"))
        }
    }
}
