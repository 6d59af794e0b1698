//! Blocks and inlines.

use compact_str::CompactString;
use tablewright_engine::source::{FileId, SpannedString};

use super::{CalculatorView, ChartView, ComputedValue, InlineStyle, PageId, RecordView, TableView};

#[derive(Clone)]
pub(crate) enum Block {
    Paragraph(Vec<Inline>),
    /// `id` is its anchor. A heading in a footnote has none.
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
    Callout(Box<Callout>),
    Details {
        summary: Vec<Inline>,
        body: Vec<Block>,
    },
    Code {
        language: CompactString,
        text: String,
    },
    Rule,
    Table(Box<TableView>),
    Record(Box<RecordView>),
    Chart(Box<ChartView>),
    Calculator(Box<CalculatorView>),
    /// A reference to part of another page. `resolve` replaces every one before it returns.
    PageEmbed(Box<SpannedString>),
}

impl Block {
    /// The table that it is, or that holds its figures.
    pub(crate) fn as_table(&self) -> Option<&TableView> {
        match self {
            Self::Table(table) => Some(table),
            Self::Record(record) => Some(&record.table),
            Self::Chart(chart) => Some(&chart.table),
            Self::Calculator(calculator) => Some(&calculator.table),
            _ => None,
        }
    }

    /// As [`as_table`](Self::as_table), but only if readers see its rows directly.
    pub(crate) fn as_visible_table(&self) -> Option<&TableView> {
        self.as_table().filter(|_| matches!(self, Self::Table(_) | Self::Record(_)))
    }
}

#[derive(Clone)]
pub(crate) struct Callout {
    /// The word that the author wrote in `[!name]`, in lower case.
    pub name: CompactString,
    pub kind: CalloutKind,
    /// If it is empty, the word for `kind` is shown.
    pub title: Vec<Inline>,
    pub body: Vec<Block>,
}

/// The five kinds of alert that GitHub has.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum CalloutKind {
    Note,
    Tip,
    Important,
    Warning,
    Caution,
}

impl CalloutKind {
    /// The kind that is closest to a callout of another tool.
    pub(crate) fn from_name(name: &str) -> Self {
        match name {
            "tip" | "hint" | "success" | "example" => Self::Tip,
            "important" | "question" => Self::Important,
            "warning" | "attention" => Self::Warning,
            "caution" | "danger" | "error" | "failure" | "bug" => Self::Caution,
            _ => Self::Note,
        }
    }

    /// Also the key of its translation.
    pub(crate) fn as_str(self) -> &'static str {
        match self {
            Self::Note => "note",
            Self::Tip => "tip",
            Self::Important => "important",
            Self::Warning => "warning",
            Self::Caution => "caution",
        }
    }
}

#[derive(Clone)]
pub(crate) enum Inline {
    /// A line feed in it is shown as a space.
    Text(CompactString),
    Code(CompactString),
    Break,
    Styled(InlineStyle, Vec<Inline>),
    Link(Box<Link>),
    /// Its content is the description.
    Image(Box<Link>),
    Computed(Box<ComputedValue>),
    /// An index into the footnotes of the page or handout.
    Footnote(usize),
    Anchor(CompactString),
    Task {
        is_done: bool,
    },
}

#[derive(Clone)]
pub(crate) struct Link {
    pub target: Target,
    pub content: Vec<Inline>,
}

#[derive(Clone)]
pub(crate) enum Target {
    /// A page and an anchor, which may be empty.
    Page(PageId, CompactString),
    Asset(FileId),
    External(String),
    /// A dead or unsafe link. Only its content is shown.
    None,
    /// `resolve` replaces every one in a page or a handout before it returns.
    Unresolved(UnresolvedLink),
}

#[derive(Clone)]
pub(crate) struct UnresolvedLink {
    pub url: SpannedString,
    pub is_wikilink: bool,
    /// The page that it was written on, if an embed has copied it to another.
    pub origin: Option<PageId>,
}

impl Inline {
    pub(crate) fn from_text(text: &str) -> Self {
        Self::Text(text.into())
    }
}

/// The text of `inlines`, on one line.
pub(crate) fn to_plain_text(inlines: &[Inline]) -> String {
    fn append_text(inlines: &[Inline], output: &mut String) {
        for inline in inlines {
            match inline {
                Inline::Text(text) | Inline::Code(text) => *output += text,
                Inline::Computed(value) => *output += &value.text,
                Inline::Break => output.push(' '),
                Inline::Styled(InlineStyle::Aside, content) => {
                    *output += &format!("({})", to_plain_text(content))
                }
                Inline::Styled(_, content) => append_text(content, output),
                Inline::Link(link) => append_text(&link.content, output),
                Inline::Image(_) | Inline::Footnote(_) | Inline::Anchor(_) | Inline::Task { .. } => {}
            }
        }
    }
    let mut output = String::new();
    append_text(inlines, &mut output);
    if output.contains('\n') { output.replace('\n', " ") } else { output }
}
