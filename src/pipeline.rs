//! Runs the phases in order, from sources to the view model and its diagnostics. It writes no files.

use std::sync::Arc;

use rustc_hash::{FxHashMap, FxHashSet};
use tablewright_engine::expr::ItemId;
use tablewright_engine::source::{Code, Diagnostic, Diagnostics, FileId, Level, Span, normalize_name};

use crate::evaluate::EvaluatedBook;
use crate::files::{FileRole, FileStore, ReadScope, Sources};
use crate::lint::{self, LintLevels};
use crate::load::{DataFile, DataKind, Settings, Translations, read_data_file};
use crate::model::Book;
use crate::parallel::map_with_diagnostics;
use crate::render::{self, Format, RenderContext, RenderResult, Resources, Sink};
use crate::resolve::{BuildContext, resolve_document};
use crate::view::BookView;

/// Enough for the deepest nesting that the limits allow, on every platform.
pub(crate) const STACK_SIZE: usize = 32 << 20;

/// Starts the global thread pool, if it is not running. A plain roll takes less time than this does.
pub(crate) fn start_thread_pool() {
    _ = rayon::ThreadPoolBuilder::new().stack_size(STACK_SIZE).use_current_thread().build_global();
}

/// A book's sources and settings, with the diagnostics so far.
pub struct Project {
    /// The files that were read.
    pub sources: Sources,
    /// Sorted, with lint levels applied.
    pub diagnostics: Diagnostics,
    pub(crate) settings: Settings,
    pub(crate) translations: Arc<Translations>,
    lint_levels: LintLevels,
}

/// A book that has been through every phase before rendering.
pub struct Compilation {
    /// Its sources and diagnostics.
    pub project: Project,
    /// Its tables. A later compilation of the same data shares them.
    pub evaluated: Arc<EvaluatedBook>,
    pub(crate) view: BookView,
}

impl Project {
    pub(crate) fn open(
        store: Arc<dyn FileStore>,
        scope: ReadScope,
        previous: Option<&Sources>,
    ) -> (Self, Book) {
        let (mut diagnostics, mut lint_levels) = (Vec::new(), LintLevels::default());
        let sources = Sources::read(store, scope, previous, &mut diagnostics);
        let (settings, translations) = Settings::read(&sources, &mut diagnostics);
        // A dead link must not stop the first build of a book that was written for another tool.
        lint_levels.set_for_book(settings.file.is_none().then_some((Code::DeadLink, Level::Warn)));
        lint_levels.set_for_book(settings.lints.resolve(&mut diagnostics));

        let ids: Vec<_> = sources.filter_by_role(FileRole::Data).map(|(id, _)| id).collect();
        let files = map_with_diagnostics(ids, &mut diagnostics, |id, diagnostics| {
            read_data_file(&sources, id, diagnostics)
        });
        set_data_lint_levels(&files, &mut lint_levels, &mut diagnostics);
        let book = Book::new(files, &translations, &mut diagnostics);
        lint::check_model(&book, &mut diagnostics);
        lint_levels.apply(&sources, &mut diagnostics);
        (Self { sources, settings, translations: translations.into(), diagnostics, lint_levels }, book)
    }

    /// Evaluates and checks the `requested` items and their dependencies, or with `None` the whole book.
    pub(crate) fn evaluate(&mut self, book: Book, requested: Option<&[ItemId]>) -> EvaluatedBook {
        let errors = self.diagnostics.iter().filter(|diagnostic| diagnostic.is_error());
        let invalid_files: FxHashSet<_> = errors.map(|error| error.span.file).collect();
        let mut diagnostics = Vec::new();
        let evaluated =
            EvaluatedBook::new(book, requested, &invalid_files, &self.translations, &mut diagnostics);
        lint::check_tables(&evaluated, &mut diagnostics);
        if requested.is_none() {
            lint::check_expectations(&evaluated.book, &mut diagnostics);
        }
        self.add_diagnostics(diagnostics);
        evaluated
    }

    fn add_diagnostics(&mut self, diagnostics: Diagnostics) {
        self.diagnostics.extend(diagnostics);
        self.lint_levels.apply(&self.sources, &mut self.diagnostics);
    }

    /// For a command that evaluates part of the book: its own `diagnostics`, and those of the files that it used.
    /// If it failed with no diagnostic of its own, any error may be the cause, so `includes_all_errors` adds them.
    pub(crate) fn filter_relevant_diagnostics(
        &self,
        evaluated: &EvaluatedBook,
        mut diagnostics: Diagnostics,
        includes_all_errors: bool,
    ) -> Diagnostics {
        let program = &evaluated.book.program;
        let used_items = program
            .names
            .items
            .iter()
            .enumerate()
            .filter(|(index, _)| program.get_definition(ItemId(*index)).is_ok());
        let used_files: FxHashSet<_> = used_items.map(|(_, item)| item.span.file).collect();
        let is_relevant = |diagnostic: &&Diagnostic| {
            used_files.contains(&diagnostic.span.file) || (includes_all_errors && diagnostic.is_error())
        };
        diagnostics.extend(self.diagnostics.iter().filter(is_relevant).cloned());
        self.lint_levels.apply(&self.sources, &mut diagnostics);
        diagnostics
    }

    /// Whether this project's tables are valid for `next`. Reusing them must not drop a diagnostic.
    fn can_reuse_tables(&self, next: &Self) -> bool {
        fn list_inputs(sources: &Sources) -> impl Iterator<Item = (FileId, &str, Option<&str>)> {
            let files =
                sources.iter().filter(|(_, file)| matches!(file.role, FileRole::Data | FileRole::Settings));
            files.map(|(id, file)| (id, &*file.path, file.text.as_deref()))
        }
        list_inputs(&self.sources).eq(list_inputs(&next.sources))
            && self
                .diagnostics
                .iter()
                .all(|diagnostic| self.sources.get_file(diagnostic.span.file).role != FileRole::Data)
    }

    /// Whether any diagnostic is an error.
    pub fn has_errors(&self) -> bool {
        self.diagnostics.iter().any(Diagnostic::is_error)
    }

    pub(crate) fn create_build_context<'a>(&'a self, evaluated: &'a EvaluatedBook) -> BuildContext<'a> {
        BuildContext {
            sources: &self.sources,
            settings: &self.settings,
            translations: &self.translations,
            evaluated,
        }
    }
}

/// The levels in system.yaml apply to each file of its system, unless that file sets its own.
fn set_data_lint_levels(files: &[DataFile], lint_levels: &mut LintLevels, diagnostics: &mut Diagnostics) {
    let mut read_levels = |file: &DataFile| {
        file.kind
            .as_ref()
            .and_then(DataKind::lints)
            .map(|lints| lints.resolve(diagnostics))
            .unwrap_or_default()
    };
    let system_files = files.iter().filter(|file| file.section_name == "system");
    let by_system: FxHashMap<_, _> =
        system_files.map(|file| (normalize_name(&file.system), read_levels(file))).collect();
    for file in files {
        lint_levels.set_for_file(
            file.file,
            by_system.get(&normalize_name(&file.system)).map_or(&[], |levels| levels),
        );
        lint_levels.set_for_file(file.file, &read_levels(file));
    }
}

impl Resources for Sources {
    fn read_file(&self, file: FileId) -> RenderResult<Vec<u8>> {
        self.read_bytes(file)
    }

    fn find_character(&self, character: char, preferred_file: Option<FileId>) -> Option<Span> {
        let others = [FileRole::Data, FileRole::Settings, FileRole::Page]
            .into_iter()
            .flat_map(|role| self.filter_by_role(role));
        let mut files = preferred_file.into_iter().chain(others.map(|(id, _)| id));
        files.find_map(|file| {
            self.get_text(file).find(character).map(|start| file.span(start..start + character.len_utf8()))
        })
    }
}

/// Discards every file.
struct NullSink;

impl Sink for NullSink {
    fn write_file(&self, _: Format, _: &str, _: &[u8]) {}
}

impl Compilation {
    /// The tables of `previous` are reused if the settings and data files have not changed.
    pub fn new(store: Arc<dyn FileStore>, previous: Option<&Self>) -> Self {
        let (mut project, book) =
            Project::open(store, ReadScope::Everything, previous.map(|previous| &previous.project.sources));
        let evaluated = match previous.filter(|previous| previous.project.can_reuse_tables(&project)) {
            Some(previous) => previous.evaluated.clone(),
            None => Arc::new(project.evaluate(book, None)),
        };
        let (mut lint_levels, mut diagnostics) = (std::mem::take(&mut project.lint_levels), Vec::new());
        let view =
            resolve_document(project.create_build_context(&evaluated), &mut lint_levels, &mut diagnostics);
        project.lint_levels = lint_levels;
        render::check_output_paths(&view, &mut diagnostics);
        render::templates::check_templates(&view, &mut diagnostics);
        project.add_diagnostics(diagnostics);
        Self { project, evaluated, view }
    }

    pub(crate) fn create_render_context<'a>(
        &'a self,
        has_output: &'a (dyn Fn(Format, &str) -> bool + Sync),
        sink: &'a dyn Sink,
    ) -> RenderContext<'a> {
        RenderContext { book: &self.view, resources: &self.project.sources, has_output, sink }
    }

    /// Passes every file of `formats` to `sink`. `has_other_output` says which files the other formats have.
    pub fn render(
        &mut self,
        formats: &[Format],
        has_other_output: &(dyn Fn(Format, &str) -> bool + Sync),
        sink: &dyn Sink,
    ) {
        let has_output = |format, path: &str| formats.contains(&format) || has_other_output(format, path);
        let (context, mut diagnostics) = (self.create_render_context(&has_output, sink), Vec::new());
        map_with_diagnostics(formats, &mut diagnostics, |format, diagnostics| match format {
            Format::Html => render::render_site(context, diagnostics),
            Format::Markdown => render::render_markdown_edition(context, diagnostics),
            #[cfg(feature = "pdf")]
            Format::Pdf => render::pdf::render_handouts(context, |_| true, diagnostics),
            #[cfg(not(feature = "pdf"))]
            Format::Pdf => {}
        });
        self.project.add_diagnostics(diagnostics);
    }

    /// Adds the diagnostics that rendering would, except those from the layout of PDFs.
    pub(crate) fn validate_rendering(&mut self) {
        // The built-in templates do not fail.
        if !render::templates::find_overrides(&self.view).is_empty() {
            self.render(&[Format::Html, Format::Markdown], &|_, _| true, &NullSink);
        }
        #[cfg(feature = "pdf")]
        {
            let mut diagnostics = Vec::new();
            render::pdf::validate_handouts(
                self.create_render_context(&|_, _| false, &NullSink),
                &mut diagnostics,
            );
            self.project.add_diagnostics(diagnostics);
        }
    }
}
