//! The command line: arguments, exit codes and printing, with a module for each command.

mod book;
mod build;
mod check;
mod diff;
mod fmt;
mod import;
mod init;
mod odds;
mod schema;
mod serve;
mod table;
mod template;
mod terminal;

use crate::pipeline::STACK_SIZE;
use std::io;
use std::path::PathBuf;
use std::process::ExitCode;

use clap::{CommandFactory, Parser, Subcommand};

use book::BookRoot;
use terminal::{print_output, print_status};

/// Write each table once. Get exact odds, and a website, Markdown and PDFs that agree.
#[derive(Parser)]
#[command(
    version,
    bin_name = "tablewright",
    after_help = "\
Examples:
  tablewright init my-rules     start a book
  tablewright serve             read it in a browser as you write
  tablewright build             publish it to site/
  tablewright odds '4d6dl1'     see the odds of a roll"
)]
struct Cli {
    /// The book's directory [default: the nearest one upward with tablewright.yaml, else this one]
    #[arg(long, global = true, value_name = "DIR")]
    root: Option<PathBuf>,
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    Build(build::Arguments),
    Check(check::Arguments),
    Odds(odds::Arguments),
    Table(table::Arguments),
    Import(import::Arguments),
    Diff(diff::Arguments),
    Serve(serve::Arguments),
    Init(init::Arguments),
    Fmt(fmt::Arguments),
    Schema(schema::Arguments),
    Template(template::Arguments),
    /// Print a script that completes commands in a shell
    #[command(
        after_help = "Example:\n  tablewright completions bash > ~/.local/share/bash-completion/completions/tablewright"
    )]
    Completions {
        shell: clap_complete::Shell,
    },
}

enum CliError {
    /// Its diagnostics have been shown.
    Reported,
    Message(String),
    Usage(String),
}

type CliResult<T = ()> = Result<T, CliError>;

impl From<io::Error> for CliError {
    fn from(error: io::Error) -> Self {
        Self::Message(error.to_string())
    }
}

/// Runs the command that the process arguments name.
pub fn run() -> ExitCode {
    let cli = Cli::parse();
    let worker = std::thread::Builder::new().stack_size(STACK_SIZE).spawn(|| cli.dispatch());
    let result =
        worker.map_err(CliError::from).and_then(|worker| worker.join().unwrap_or(Err(CliError::Reported)));
    let (exit_code, message) = match result {
        Ok(()) => (0, None),
        Err(CliError::Reported) => (1, None),
        Err(CliError::Message(message)) => (1, Some(message)),
        Err(CliError::Usage(message)) => (2, Some(message)),
    };
    if let Some(message) = message {
        terminal::print_error(&message);
    }
    ExitCode::from(exit_code)
}

impl Cli {
    fn dispatch(self) -> CliResult {
        let find_root = || BookRoot::find(self.root.as_deref());
        match self.command {
            Command::Build(arguments) => build::run(&find_root()?, arguments),
            Command::Check(arguments) => check::run(&find_root()?, &arguments),
            Command::Odds(arguments) => odds::run(&find_root()?, &arguments),
            Command::Table(arguments) => table::run(&find_root()?, &arguments),
            Command::Import(arguments) => import::run(&find_root()?, &arguments),
            Command::Diff(arguments) => diff::run(&find_root()?, &arguments),
            Command::Serve(arguments) => serve::run(&find_root()?, &arguments),
            Command::Fmt(arguments) => fmt::run(&find_root()?, &arguments),
            Command::Init(arguments) => init::run(&self.root.unwrap_or_default(), &arguments),
            Command::Schema(arguments) => schema::run(&arguments),
            Command::Template(arguments) => template::run(&arguments),
            Command::Completions { shell } => {
                let mut script = Vec::new();
                clap_complete::generate(shell, &mut Self::command(), "tablewright", &mut script);
                print_output(script)
            }
        }
    }
}
