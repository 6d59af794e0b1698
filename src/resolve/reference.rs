//! The syntax that links, embeds and handouts share for naming a page, a file or a table.

/// `path#fragment|view`. A part that is absent is empty.
#[derive(Clone, Copy)]
pub(super) struct Reference<'a> {
    pub path: &'a str,
    /// A heading, an anchor or a row.
    pub fragment: &'a str,
    /// How to show a table.
    pub view: &'a str,
}

impl<'a> Reference<'a> {
    pub(super) fn parse(text: &'a str) -> Self {
        let (target, view) = text.split_once('|').unwrap_or((text, ""));
        Self { view, ..Self::parse_without_view(target) }
    }

    /// For text in which a bar has no meaning, such as a URL.
    pub(super) fn parse_without_view(text: &'a str) -> Self {
        let (path, fragment) = text.split_once('#').unwrap_or((text, ""));
        Self { path, fragment, view: "" }
    }
}
