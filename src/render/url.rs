//! Turns link targets into URLs, for every format.

use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, PercentEncode, utf8_percent_encode};
use tablewright_engine::source::FileId;

use super::Format;
use crate::view::{BookView, PageId, Target};

const ENCODED_IN_PATH: &AsciiSet = &NON_ALPHANUMERIC.remove(b'/').remove(b'-').remove(b'_').remove(b'.');
/// The characters that could end a URL in Markdown or in an attribute.
const ENCODED_IN_EXTERNAL_URL: &AsciiSet = &percent_encoding::CONTROLS
    .add(b' ')
    .add(b'"')
    .add(b'<')
    .add(b'>')
    .add(b'`')
    .add(b'\\')
    .add(b'(')
    .add(b')')
    .add(b'|');

pub(super) fn encode_path(path: &str) -> PercentEncode<'_> {
    utf8_percent_encode(path, ENCODED_IN_PATH)
}

pub(super) fn encode_external_url(url: &str) -> String {
    utf8_percent_encode(url, ENCODED_IN_EXTERNAL_URL).to_string()
}

/// The URL of the published site, with a trailing slash.
pub(super) fn get_base_url(book: &BookView) -> Option<String> {
    book.base_url.as_ref().map(|url| encode_external_url(url) + "/")
}

/// Builds URLs that are correct from one document.
#[derive(Clone)]
pub(super) struct UrlResolver<'a> {
    book: &'a BookView,
    /// The format of the pages that are linked to.
    format: Format,
    current_page: Option<PageId>,
    /// The URL of the top of the site. `None` if each URL is the shortest relative one instead.
    root: Option<String>,
}

impl<'a> UrlResolver<'a> {
    pub(super) fn for_html_page(book: &'a BookView, page: PageId) -> Self {
        let root = "../".repeat(book.pages[page].path.matches('/').count());
        Self { book, format: Format::Html, current_page: Some(page), root: Some(root) }
    }

    /// `page` is `None` for a file at the top of the edition.
    pub(super) fn for_markdown(book: &'a BookView, page: Option<PageId>) -> Self {
        Self { book, format: Format::Markdown, current_page: page, root: None }
    }

    /// For a document that is not a page. `root` is the URL of the website.
    pub(super) fn from_root(book: &'a BookView, root: String) -> Self {
        Self { book, format: Format::Html, current_page: None, root: Some(root) }
    }

    pub(super) fn root(&self) -> &str {
        self.root.as_deref().unwrap_or_default()
    }

    /// `path` is relative to the top of the edition.
    pub(super) fn get_path_url(&self, path: &str) -> String {
        let (mut url, start) = match (&self.root, self.current_page) {
            (None, Some(page)) => {
                let origin = &self.book.pages[page].path;
                let common_length = origin.bytes().zip(path.bytes()).take_while(|(a, b)| a == b).count();
                let start = origin.as_bytes()[..common_length]
                    .iter()
                    .rposition(|&byte| byte == b'/')
                    .map_or(0, |slash| slash + 1);
                ("../".repeat(origin[start..].matches('/').count()), start)
            }
            _ => (self.root().to_owned(), 0),
        };
        url.reserve(path.len() + ".html".len());
        url.extend(encode_path(&path[start..]));
        url
    }

    pub(super) fn get_page_url(&self, page: PageId) -> String {
        self.get_path_url(&self.book.pages[page].path)
            + if self.format == Format::Markdown { ".md" } else { ".html" }
    }

    pub(super) fn get_asset_url(&self, file: FileId) -> String {
        self.get_path_url(&self.book.assets[&file].path)
    }

    /// `None` for a link whose content is shown as text.
    pub(super) fn resolve(&self, target: &Target) -> Option<String> {
        Some(match target {
            Target::Page(page, anchor) if anchor.is_empty() => self.get_page_url(*page),
            Target::Page(page, anchor) => {
                let git_host_anchor = || self.book.pages[*page].anchors.get(anchor)?.as_ref();
                let anchor =
                    (self.format == Format::Markdown).then(git_host_anchor).flatten().unwrap_or(anchor);
                let page_url =
                    if self.current_page == Some(*page) { String::new() } else { self.get_page_url(*page) };
                format!("{page_url}#{}", encode_path(anchor))
            }
            Target::Asset(file) => self.get_asset_url(*file),
            Target::External(url) => encode_external_url(url),
            Target::None | Target::Unresolved(_) => return None,
        })
    }
}
