//! Resolves the level of each lint. A file's setting overrides its system's, which overrides the book's.

use rustc_hash::FxHashMap;

use crate::files::Sources;
use tablewright_engine::source::{Code, Diagnostic, Diagnostics, FileId, Level, Severity};

#[derive(Default)]
pub(crate) struct LintLevels {
    book_levels: FxHashMap<Code, Level>,
    file_levels: FxHashMap<(FileId, Code), Level>,
}

impl LintLevels {
    pub(crate) fn set_for_book(&mut self, levels: impl IntoIterator<Item = (Code, Level)>) {
        self.book_levels.extend(levels);
    }

    pub(crate) fn set_for_file(&mut self, file: FileId, levels: &[(Code, Level)]) {
        self.file_levels.extend(levels.iter().map(|&(code, level)| ((file, code), level)));
    }

    /// Sets the severity of each diagnostic, removes allowed and duplicate ones, and sorts the rest in source
    /// order.
    pub(crate) fn apply(&self, sources: &Sources, diagnostics: &mut Diagnostics) {
        diagnostics.retain_mut(|diagnostic| {
            let level = self
                .file_levels
                .get(&(diagnostic.span.file, diagnostic.code))
                .or(self.book_levels.get(&diagnostic.code));
            match level {
                Some(Level::Warn) => diagnostic.severity = Severity::Warning,
                Some(Level::Deny) => diagnostic.severity = Severity::Error,
                _ => {}
            }
            level != Some(&Level::Allow)
        });
        let get_key = |diagnostic: &Diagnostic| {
            (sources.get_path_order_index(diagnostic.span.file), diagnostic.span, diagnostic.code)
        };
        diagnostics.sort_by(|a, b| get_key(a).cmp(&get_key(b)).then_with(|| a.message.cmp(&b.message)));
        diagnostics.dedup_by(|a, b| (a.span, a.code, &a.message) == (b.span, b.code, &b.message));
    }
}
