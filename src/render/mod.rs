//! Writes the view model in each format, and passes the files to a [`Sink`]. It reads nothing but the view model.

pub(crate) mod axis;
mod chart;
pub(crate) mod csv;
mod html;
pub(crate) mod json;
mod markdown;
mod paths;
#[cfg(feature = "pdf")]
pub(crate) mod pdf;
mod search;
pub(crate) mod templates;
pub(crate) mod text;
mod url;

use rayon::prelude::*;
use tablewright_engine::source::{Diagnostic, Diagnostics, FileId, Span};

use crate::parallel::map_with_diagnostics;
use crate::view::{AssetView, BookView};

pub(crate) use html::{Escaped, render_site};
pub(crate) use markdown::{escape_markdown, render_markdown_edition, render_markdown_table};
pub(crate) use paths::check_output_paths;

pub(crate) type RenderResult<T = ()> = Result<T, Box<Diagnostic>>;

/// An edition of a book.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, clap::ValueEnum)]
pub enum Format {
    /// The website
    Html,
    /// The Markdown edition
    #[value(alias = "md")]
    Markdown,
    /// The handouts
    Pdf,
}

impl Format {
    pub(crate) const ALL: [Self; 3] = [Self::Html, Self::Markdown, Self::Pdf];

    /// The directory of its files in the site: empty, or ending in a slash.
    pub(crate) fn directory_prefix(self) -> &'static str {
        match self {
            Self::Html => "",
            Self::Markdown => "markdown/",
            Self::Pdf => "pdf/",
        }
    }
}

/// Receives finished files, from any thread.
pub trait Sink: Sync {
    /// `path` is relative to the format's directory.
    fn write_file(&self, format: Format, path: &str, bytes: &[u8]);
}

/// Access to the files that the view model refers to by id.
pub(crate) trait Resources: Sync {
    fn read_file(&self, file: FileId) -> RenderResult<Vec<u8>>;

    /// Where `character` is written, for a diagnostic. `preferred_file` is searched first.
    #[cfg_attr(not(feature = "pdf"), expect(dead_code, reason = "only PDFs need a glyph for each character"))]
    fn find_character(&self, character: char, preferred_file: Option<FileId>) -> Option<Span>;
}

/// The inputs and the output of every renderer.
#[derive(Clone, Copy)]
pub(crate) struct RenderContext<'a> {
    pub book: &'a BookView,
    pub resources: &'a dyn Resources,
    /// Whether the site will have a file of another format, so that a page may link to it.
    pub has_output: &'a (dyn Fn(Format, &str) -> bool + Sync),
    pub sink: &'a dyn Sink,
}

impl RenderContext<'_> {
    fn copy_assets(
        &self,
        format: Format,
        is_included: fn(&AssetView) -> bool,
        diagnostics: &mut Diagnostics,
    ) {
        let assets = self.book.assets.par_iter().filter(|(_, asset)| is_included(asset));
        map_with_diagnostics(assets, diagnostics, |(&file, asset), diagnostics| {
            match self.resources.read_file(file) {
                Ok(bytes) => self.sink.write_file(format, &asset.path, &bytes),
                Err(error) => diagnostics.push(*error),
            }
        });
    }
}
