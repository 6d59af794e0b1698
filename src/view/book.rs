//! The book, its pages and its handouts.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use compact_str::CompactString;
use rustc_hash::FxHashMap;
use tablewright_engine::source::{FileId, Span, SpannedString};

use super::{Block, Inline, Layout, NavigationView, Paper, Translations};

pub(crate) struct BookView {
    pub title: CompactString,
    pub description: Option<CompactString>,
    pub author: Option<CompactString>,
    pub version: Option<CompactString>,
    /// A language tag, such as `pt-BR`.
    pub language: CompactString,
    /// Without a trailing slash.
    pub base_url: Option<CompactString>,
    pub has_search: bool,
    /// False for a directory that has no settings file, and so may have been written for another tool.
    pub has_settings: bool,
    pub theme: ThemeView,
    pub words: Arc<Translations>,
    pub pages: Vec<PageView>,
    pub navigation: NavigationView,
    pub handouts: Vec<HandoutView>,
    /// The files that the website publishes beside its pages.
    pub assets: BTreeMap<FileId, AssetView>,
    /// The anchors that are link targets but not headings.
    pub linked_anchors: BTreeSet<(PageId, CompactString)>,
    pub templates: Vec<TemplateFile>,
}

#[cfg_attr(not(feature = "pdf"), expect(dead_code, reason = "only PDFs use fonts"))]
pub(crate) struct ThemeView {
    pub accent: Option<CompactString>,
    pub accent_dark: Option<CompactString>,
    pub logo: Option<FileId>,
    pub style_sheet: Option<FileId>,
    pub font_family: Option<SpannedString>,
    pub font_files: Vec<FileId>,
}

pub(crate) struct AssetView {
    /// From the top of the site.
    pub path: String,
    /// Whether a page or the theme refers to it.
    pub is_used: bool,
}

/// A file in the book's `templates/`.
pub(crate) struct TemplateFile {
    /// Its path in that directory.
    pub name: String,
    pub file: FileId,
    /// `None` for a file such as an image, which is read on demand.
    pub text: Option<String>,
}

/// An index into [`BookView::pages`].
pub(crate) type PageId = usize;

/// Every anchor of a page. For a heading, the value is the anchor that a git host gives it in the Markdown edition.
pub(crate) type Anchors = FxHashMap<CompactString, Option<CompactString>>;

#[derive(Default)]
pub(crate) struct PageView {
    /// `None` for the generated page of a directory.
    pub file: Option<FileId>,
    /// From the content directory, without an extension.
    pub path: CompactString,
    pub title: CompactString,
    pub description: Option<CompactString>,
    pub weight: Option<f64>,
    /// The front matter entries that Tablewright does not read.
    pub extra: Option<Arc<serde_json::Map<String, serde_json::Value>>>,
    /// The first is a level 1 heading.
    pub blocks: Vec<Block>,
    /// Whether that heading was generated from the title.
    pub has_generated_heading: bool,
    pub footnotes: Vec<Vec<Block>>,
    pub anchors: Anchors,
}

/// A heading that is not inside another block.
#[derive(Clone, Copy)]
pub(crate) struct Heading<'a> {
    pub level: u8,
    pub id: &'a str,
    pub content: &'a [Inline],
}

impl PageView {
    /// The directory part of its path, without a trailing slash.
    pub(crate) fn directory(&self) -> &str {
        self.path.rsplit_once('/').map_or("", |(directory, _)| directory)
    }

    pub(crate) fn file_stem(&self) -> &str {
        self.path.rsplit('/').next().unwrap_or_default()
    }

    pub(crate) fn headings(&self) -> impl Iterator<Item = Heading<'_>> {
        self.blocks.iter().filter_map(|block| match block {
            Block::Heading { level, id, content } => Some(Heading { level: *level, id, content }),
            _ => None,
        })
    }
}

#[cfg_attr(not(feature = "pdf"), expect(dead_code, reason = "only PDFs have a page layout"))]
pub(crate) struct HandoutView {
    /// Its file name, without the extension.
    pub name: CompactString,
    pub span: Span,
    pub title: CompactString,
    pub layout: Layout,
    pub paper: Paper,
    pub page_limit: Option<u32>,
    pub parts: Vec<HandoutPart>,
    pub footnotes: Vec<Vec<Block>>,
}

pub(crate) struct HandoutPart {
    /// The page that it comes from. `None` for a data table.
    pub page: Option<PageId>,
    pub blocks: Vec<Block>,
}
