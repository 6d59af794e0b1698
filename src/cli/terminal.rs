//! Results go to stdout; diagnostics and progress go to stderr.

use std::io::{self, IsTerminal, Write};
use std::sync::mpsc::{RecvTimeoutError, channel};
use std::time::Duration;

use indicatif::{ProgressBar, ProgressStyle};

use super::{CliError, CliResult};
use crate::files::{Sources, format_diagnostics, strip_styles};
use crate::pipeline::Project;
use crate::render::text::to_single_line;
use tablewright_engine::source::Diagnostic;

const SPINNER_DELAY: Duration = Duration::from_millis(300);
const SPINNER_INTERVAL: Duration = Duration::from_millis(80);

/// Writes `bytes` to stdout. A broken pipe is not an error.
pub(super) fn print_output(bytes: impl AsRef<[u8]>) -> CliResult {
    let mut stdout = io::stdout().lock();
    match stdout.write_all(bytes.as_ref()).and_then(|()| stdout.flush()) {
        Err(error) if error.kind() != io::ErrorKind::BrokenPipe => Err(error.into()),
        _ => Ok(()),
    }
}

fn write_styled(text: &str) {
    // Strip styles up front: stripping them while writing makes one system call per styled segment.
    let stderr = io::stderr();
    _ = match anstream::AutoStream::choice(&stderr) {
        anstream::ColorChoice::Never => stderr.lock().write_all(strip_styles(text).as_bytes()),
        _ => anstream::stderr().write_all(text.as_bytes()),
    };
}

pub(super) fn print_status(line: &str) {
    write_styled(&format!("{}\n", to_single_line(line)));
}

pub(super) fn print_error(message: &str) {
    let (style, lines) =
        (clap::builder::Styles::styled(), message.lines().map(to_single_line).collect::<Vec<_>>());
    write_styled(&format!("{0}error{0:#}: {1}\n", style.get_error(), lines.join("\n")));
}

pub(super) fn format_count(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

/// Prints `diagnostics` to stderr, and fails if any is an error.
pub(super) fn report_diagnostics(diagnostics: &[Diagnostic], sources: &Sources) -> CliResult {
    if diagnostics.is_empty() {
        return Ok(());
    }
    write_styled(&format_diagnostics(diagnostics, sources));
    let error_count = diagnostics.iter().filter(|diagnostic| diagnostic.is_error()).count();
    if diagnostics.len() > 1 {
        print_status(&format!(
            "{}, {}",
            format_count(error_count, "error"),
            format_count(diagnostics.len() - error_count, "warning")
        ));
    }
    if error_count == 0 { Ok(()) } else { Err(CliError::Reported) }
}

pub(super) fn report_project_diagnostics(project: &Project) -> CliResult {
    report_diagnostics(&project.diagnostics, &project.sources)
}

/// Runs `task`. If stderr is a terminal, shows a spinner with `message` after `SPINNER_DELAY`.
pub(super) fn with_progress<T>(message: &'static str, task: impl FnOnce() -> T) -> T {
    if !io::stderr().is_terminal() {
        return task();
    }
    let (sender, receiver) = channel::<()>();
    std::thread::scope(|scope| {
        scope.spawn(move || {
            let is_running_after = |timeout| receiver.recv_timeout(timeout) == Err(RecvTimeoutError::Timeout);
            if is_running_after(SPINNER_DELAY) {
                let style = ProgressStyle::with_template("{spinner} {msg} ({elapsed})")
                    .expect("the spinner template is valid");
                let spinner = ProgressBar::new_spinner().with_style(style).with_message(message);
                while is_running_after(SPINNER_INTERVAL) {
                    spinner.tick();
                }
                spinner.finish_and_clear();
            }
        });
        let result = task();
        drop(sender);
        result
    })
}
