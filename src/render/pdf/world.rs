//! Everything that Typst can read: the templates, one handout's data, the book's images and the fonts.

use std::collections::BTreeSet;
use std::sync::{LazyLock, Mutex};

use rustc_hash::FxHashMap;
use tablewright_engine::source::{self, Code, Diagnostic, get_extension};
use typst::diag::{FileError, FileResult, SourceDiagnostic};
use typst::foundations::{Bytes, Datetime, Duration};
use typst::syntax::{FileId, RootedPath, Source, VirtualPath, VirtualRoot};
use typst::text::{Font, FontBook};
use typst::utils::LazyHash;
use typst::visualize::{ExchangeFormat, RasterImage, SvgImage};
use typst::{Library, LibraryExt, WorldExt};

use super::fonts::Fonts;
use crate::render::{RenderContext, templates};
use crate::view::HandoutView;

static LIBRARY: LazyLock<LazyHash<Library>> = LazyLock::new(|| LazyHash::new(Library::default()));

pub(super) struct World<'a> {
    fonts: &'a Fonts,
    context: RenderContext<'a>,
    data: Bytes,
    parsed_sources: Mutex<FxHashMap<FileId, Source>>,
    /// The book's images that Typst has read.
    images: Mutex<BTreeSet<source::FileId>>,
}

/// The file's path without its leading slash. A package's file is an error.
fn get_project_path(id: &FileId) -> FileResult<&str> {
    matches!(id.root(), VirtualRoot::Project)
        .then(|| id.vpath().get_without_slash())
        .ok_or(FileError::AccessDenied)
}

impl<'a> World<'a> {
    pub(super) fn new(fonts: &'a Fonts, context: RenderContext<'a>, data: String) -> Self {
        Self {
            fonts,
            context,
            data: Bytes::from_string(data),
            parsed_sources: Mutex::default(),
            images: Mutex::default(),
        }
    }

    fn can_decode_image(&self, file: source::FileId) -> bool {
        let bytes = Bytes::new(self.context.resources.read_file(file).unwrap_or_default());
        match ExchangeFormat::detect(&bytes) {
            Some(format) if get_extension(&self.context.book.assets[&file].path) != "svg" => {
                RasterImage::plain(bytes, format).is_ok()
            }
            _ => SvgImage::new(bytes).is_ok(),
        }
    }

    /// Attributes the error to an image that cannot be decoded, else to the book's template, else to the handout.
    pub(super) fn convert_error(&self, error: &SourceDiagnostic, handout: &HandoutView) -> Box<Diagnostic> {
        let reason = error.message.trim_start_matches("panicked with: ").trim_matches('"');
        let message = format!("the handout `{}` cannot be laid out: {reason}", handout.name);
        let files = &self.context.book.templates;
        let template =
            error.span.id().and_then(|id| templates::find_file(files, get_project_path(&id).ok()?));
        let images = self.images.lock().expect("no thread panicked");
        let diagnostic = if let Some(image) = images.iter().find(|&&image| !self.can_decode_image(image)) {
            Diagnostic::new(Code::Handout, image.start(), message)
                .with_help("save the image again as PNG, JPEG or SVG")
        } else if let Some((template, range)) = template.zip(self.range(error.span)) {
            let help = match templates::find_builtin(&template.name) {
                Some(_) => format!(
                    "correct the template; a copy from another release may not fit this one, so compare it with `tablewright template {}`",
                    template.name
                ),
                None => "correct the template".into(),
            };
            Diagnostic::new(Code::Template, template.file.span(range), message).with_help(help)
        } else {
            let help = "remove some content, or choose another layout or larger paper";
            let copies = files
                .iter()
                .filter(|file| file.name.ends_with(".typ") && templates::find_builtin(&file.name).is_some());
            copies.fold(
                Diagnostic::new(Code::Handout, handout.span, message).with_help(help),
                |diagnostic, copy| {
                    diagnostic.with_related(
                        copy.file.start(),
                        "this copy of a built-in file may not fit this release",
                    )
                },
            )
        };
        Box::new(diagnostic)
    }
}

impl typst::World for World<'_> {
    fn library(&self) -> &LazyHash<Library> {
        &LIBRARY
    }

    fn book(&self) -> &LazyHash<FontBook> {
        &self.fonts.book
    }

    fn main(&self) -> FileId {
        RootedPath::new(VirtualRoot::Project, VirtualPath::new("handout.typ").expect("the path is valid"))
            .intern()
    }

    fn source(&self, id: FileId) -> FileResult<Source> {
        let text = templates::get_text(&self.context.book.templates, get_project_path(&id)?)
            .ok_or(FileError::AccessDenied)?;
        let mut sources = self.parsed_sources.lock().expect("no thread panicked");
        Ok(sources.entry(id).or_insert_with(|| Source::new(id, text.into())).clone())
    }

    fn file(&self, id: FileId) -> FileResult<Bytes> {
        let (path, book) = (get_project_path(&id)?, self.context.book);
        if path == "handout.json" {
            return Ok(self.data.clone());
        }
        let image = path
            .strip_prefix("images/")
            .and_then(|name| name.split('.').next()?.parse().ok())
            .map(source::FileId);
        let image = image.filter(|file| book.assets.get(file).is_some_and(|asset| asset.is_used));
        self.images.lock().expect("no thread panicked").extend(image);
        let file = image
            .or_else(|| Some(templates::find_file(&book.templates, path)?.file))
            .ok_or(FileError::AccessDenied)?;
        self.context
            .resources
            .read_file(file)
            .map(Bytes::new)
            .map_err(|error| FileError::Other(Some(error.message.into())))
    }

    fn font(&self, index: usize) -> Option<Font> {
        self.fonts.all.get(index).cloned()
    }

    fn today(&self, _: Option<Duration>) -> Option<Datetime> {
        None
    }
}
