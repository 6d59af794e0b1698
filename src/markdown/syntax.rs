//! The syntax tree of a page.

use compact_str::CompactString;
use tablewright_engine::source::{Span, SpannedString};

use super::FrontMatter;

pub(crate) struct PageSyntax {
    pub front_matter: FrontMatter,
    pub blocks: Vec<Block>,
    /// Indexed by [`Inline::Footnote`].
    pub footnotes: Vec<Vec<Block>>,
}

#[derive(Clone)]
pub(crate) enum Block {
    Paragraph(Vec<Inline>),
    /// `id` is empty unless the author gave one.
    Heading {
        level: u8,
        id: CompactString,
        content: Vec<Inline>,
    },
    /// Numbered if it has a `start`.
    List {
        start: Option<u64>,
        items: Vec<Vec<Block>>,
    },
    Quote(Vec<Block>),
    /// `name` is the word in `[!name]`, in lower case.
    Callout {
        name: CompactString,
        title: Vec<Inline>,
        body: Vec<Block>,
    },
    Details {
        summary: Vec<Inline>,
        body: Vec<Block>,
    },
    /// A `pre` element may hold markup, of which only the text is shown.
    Code {
        language: CompactString,
        content: Vec<Inline>,
    },
    Rule,
    Table(Box<Table>),
    Embed(Box<Embed>),
}

#[derive(Clone)]
pub(crate) enum Inline {
    Text(CompactString),
    Code(CompactString),
    /// A `code`, `kbd` or `tt` element, of which only the text is shown.
    CodeElement(Vec<Inline>),
    Break,
    Styled(InlineStyle, Vec<Inline>),
    Link(Box<Link>),
    /// Its content is the description.
    Image(Box<Link>),
    Formula(Box<Formula>),
    /// An embed of an image, or one in a position where only an image is allowed.
    Embed(Box<Embed>),
    Footnote(usize),
    Anchor(CompactString),
    Task {
        is_done: bool,
    },
    /// Blocks in a position where only inlines can be shown, such as a list in a table cell.
    Blocks(Vec<Block>),
}

#[derive(Clone, Copy, PartialEq, Eq, serde::Serialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum InlineStyle {
    Emphasis,
    Strong,
    Struck,
    Subscript,
    Superscript,
    /// A secondary value beside the main one, such as the chance of a save.
    Aside,
}

#[derive(Clone)]
pub(crate) struct Link {
    /// `None` for an `img` element with no `src`.
    pub destination: Option<Destination>,
    pub content: Vec<Inline>,
}

/// A link's URL or path, as it was written.
#[derive(Clone)]
pub(crate) struct Destination {
    pub url: SpannedString,
    pub is_wikilink: bool,
}

/// A code span that starts with `=` and a space.
#[derive(Clone)]
pub(crate) struct Formula {
    /// The text after that space.
    pub source: SpannedString,
    /// The whole code span, which is shown if the formula fails.
    pub code: CompactString,
}

/// `![[reference|label]]`
#[derive(Clone)]
pub(crate) struct Embed {
    /// It may hold `{formula}`.
    pub reference: SpannedString,
    pub label: Vec<Inline>,
}

/// A table that is written in a page. The cells of each row span all the columns.
#[derive(Clone)]
pub(crate) struct Table {
    /// Empty unless the caption gave one.
    pub id: CompactString,
    pub caption: Vec<Inline>,
    pub rows: Vec<Vec<Cell>>,
    /// How many of the first rows are the header.
    pub header_row_count: usize,
    pub alignments: Vec<Alignment>,
}

#[derive(Clone)]
pub(crate) struct Cell {
    pub content: Vec<Inline>,
    pub column_span: usize,
    pub span: Span,
}

#[derive(Clone, Copy, PartialEq, Eq, serde::Serialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Alignment {
    Left,
    Center,
    Right,
}
