//! The last valid build, and the errors of the latest one.

use std::sync::{Arc, Condvar, Mutex, MutexGuard};
use std::time::{Duration, Instant};

use rustc_hash::FxHashMap;

use super::ServerEvent;
use crate::files::{DiskStore, format_diagnostics, strip_styles};
use crate::output::MemorySink;
use crate::pipeline::Compilation;
use crate::render::{self, Format};
use std::path::Path;

#[derive(Default)]
pub(super) struct Preview {
    state: Mutex<State>,
    changed: Condvar,
}

#[derive(Clone, Default)]
pub(super) struct State {
    pub build_count: usize,
    pub error_text: String,
    pub last_valid_build: Option<Arc<Build>>,
}

pub(super) struct Build {
    compilation: Compilation,
    files: FxHashMap<String, Vec<u8>>,
}

fn is_available(format: Format, _: &str) -> bool {
    format != Format::Pdf || cfg!(feature = "pdf")
}

impl State {
    /// Differs for each build, and between runs of the server.
    pub(super) fn build_id(&self) -> String {
        format!("{}-{}", std::process::id(), self.build_count)
    }
}

impl Preview {
    pub(super) fn lock_state(&self) -> MutexGuard<'_, State> {
        self.state.lock().expect("no thread panicked")
    }

    /// Returns the current build id once it differs from `known_id`, or after a timeout.
    pub(super) fn wait_for_build(&self, known_id: &str) -> String {
        let result = self.changed.wait_timeout_while(self.lock_state(), Duration::from_secs(25), |state| {
            state.build_id() == known_id
        });
        result.expect("no thread panicked").0.build_id()
    }

    pub(super) fn rebuild(&self, root: &Path, on_event: &dyn Fn(ServerEvent)) {
        let (start, sink) = (Instant::now(), MemorySink::default());
        let store = match DiskStore::open(root) {
            Ok(store) => Arc::new(store),
            Err(error) => return on_event(ServerEvent::CannotOpenBook(error)),
        };
        let mut state = self.lock_state().clone();
        let mut compilation =
            Compilation::new(store, state.last_valid_build.as_ref().map(|build| &build.compilation));
        if !compilation.project.has_errors() {
            compilation.render(&[Format::Html], &is_available, &sink);
        }
        let project = &compilation.project;
        state.build_count += 1;
        state.error_text = String::new();
        on_event(ServerEvent::Compiled { compilation: &compilation, elapsed: start.elapsed() });
        if project.has_errors() {
            state.error_text = strip_styles(&format_diagnostics(&project.diagnostics, &project.sources));
        } else {
            state.last_valid_build = Some(Arc::new(Build { compilation, files: sink.into_files() }));
        }
        // The old build is freed only after the browser has been notified.
        let old = std::mem::replace(&mut *self.lock_state(), state);
        self.changed.notify_all();
        drop(old);
        #[cfg(feature = "pdf")]
        render::pdf::evict_cache();
    }
}

impl Build {
    /// Markdown and PDFs are rendered on request. Fails with the text of their diagnostics.
    pub(super) fn get_file(&self, path: &str) -> Result<Option<Vec<u8>>, String> {
        if let Some(bytes) = self.files.get(path) {
            return Ok(Some(bytes.clone()));
        }
        let (sink, mut diagnostics) = (MemorySink::default(), Vec::new());
        let context = self.compilation.create_render_context(&is_available, &sink);
        match path.split_once('/') {
            Some(("markdown", _)) => render::render_markdown_edition(context, &mut diagnostics),
            #[cfg(feature = "pdf")]
            Some(("pdf", name)) => {
                render::pdf::render_handouts(
                    context,
                    |handout| name.strip_suffix(".pdf") == Some(&handout.name),
                    &mut diagnostics,
                );
            }
            _ => {}
        }
        match diagnostics.is_empty() {
            true => Ok(sink.into_files().remove(path)),
            false => Err(strip_styles(&format_diagnostics(&diagnostics, &self.compilation.project.sources))),
        }
    }
}
