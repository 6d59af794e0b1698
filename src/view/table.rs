//! Tables.

use std::borrow::Cow;
use std::sync::Arc;

use compact_str::CompactString;
use tablewright_engine::expr::Value;

use super::{Alignment, Inline, to_plain_text};

#[derive(Clone, Default)]
pub(crate) struct TableView {
    pub anchor: CompactString,
    /// The id of the data table that it shows. `None` for a table that is written in a page.
    pub source_id: Option<CompactString>,
    pub caption: Vec<Inline>,
    /// No row, one row, or more where headings are grouped.
    pub head: Vec<Vec<Cell>>,
    /// The visible columns.
    pub columns: Vec<ColumnView>,
    /// The rows, if any cell has Markdown. Otherwise they come from `data`.
    pub stored_rows: Option<Vec<Vec<Cell>>>,
    pub data: Option<Arc<dyn TableData>>,
    pub notes: Vec<Vec<Inline>>,
    pub roll: Option<RollView>,
}

/// The visible cells of a data table. They are built on demand, so that a large book holds them only once.
pub(crate) trait TableData: Send + Sync {
    fn row_count(&self) -> usize;

    /// Replaces the contents of `cells` with one cell for each visible column.
    fn read_row(&self, row: usize, cells: &mut Vec<Cell>);

    /// A number, text or `None`. `column` counts only the visible columns.
    fn get_value(&self, row: usize, column: usize) -> Value;
}

#[derive(Clone)]
pub(crate) struct ColumnView {
    /// Its name in formulas. Empty in a table that is written in a page.
    pub id: CompactString,
    pub alignment: Alignment,
    pub is_markdown: bool,
}

/// What makes a table a random table.
#[derive(Clone)]
pub(crate) struct RollView {
    pub dice: CompactString,
    /// The chance of each row.
    pub chances: Vec<f64>,
}

#[derive(Clone)]
pub(crate) struct Cell {
    pub content: Vec<Inline>,
    pub column_span: usize,
    /// For a computed chance, its size in fifths, from 1 to 5. Otherwise 0.
    pub shade: u8,
}

impl ColumnView {
    /// A column that no formula can name.
    pub(crate) fn from_alignment(alignment: Alignment) -> Self {
        Self { id: "".into(), alignment, is_markdown: true }
    }
}

impl Cell {
    pub(crate) fn new(content: Vec<Inline>) -> Self {
        Self { content, column_span: 1, shade: 0 }
    }

    pub(crate) fn from_text(text: &str) -> Self {
        let mut cell = Self::new(Vec::new());
        cell.push_text(text);
        cell
    }

    /// Each line feed in `text` becomes a line break.
    pub(crate) fn push_text(&mut self, text: &str) {
        if text.contains('\n') {
            self.content.extend(
                text.trim_end().lines().flat_map(|line| [Inline::Break, Inline::from_text(line)]).skip(1),
            );
        } else if !text.is_empty() {
            self.content.reserve_exact(1);
            self.content.push(Inline::from_text(text));
        }
    }

    /// The value of its one formula, or else its text.
    pub(crate) fn to_value(&self) -> Value {
        match &self.content[..] {
            [Inline::Computed(value)] => value.to_value(),
            content => Value::Text(to_plain_text(content).into()),
        }
    }
}

impl TableView {
    pub(crate) fn row_count(&self) -> usize {
        self.stored_rows
            .as_ref()
            .map(Vec::len)
            .or(self.data.as_ref().map(|data| data.row_count()))
            .unwrap_or(0)
    }

    pub(crate) fn get_row(&self, row: usize) -> Cow<'_, [Cell]> {
        let mut cells = Vec::new();
        match (&self.stored_rows, &self.data) {
            (Some(rows), _) => return Cow::Borrowed(&rows[row]),
            (None, Some(data)) => data.read_row(row, &mut cells),
            (None, None) => {}
        }
        Cow::Owned(cells)
    }

    pub(crate) fn rows(&self) -> impl Iterator<Item = Cow<'_, [Cell]>> {
        (0..self.row_count()).map(|row| self.get_row(row))
    }

    /// As [`rows`](Self::rows), but reuses the cells' allocations from row to row.
    pub(crate) fn visit_rows(&self, mut visit: impl FnMut(&[Cell])) {
        let mut cells = Vec::new();
        for row in 0..self.row_count() {
            match (&self.stored_rows, &self.data) {
                (None, Some(data)) => {
                    data.read_row(row, &mut cells);
                    visit(&cells);
                }
                _ => visit(&self.get_row(row)),
            }
        }
    }

    /// The value of the cell at `index` in `row`, without markup and without a chance that is shown beside it.
    pub(crate) fn get_value(&self, row: usize, index: usize) -> Value {
        match &self.data {
            Some(data) if !self.columns[index].is_markdown => data.get_value(row, index),
            _ => self.get_row(row)[index].to_value(),
        }
    }

    /// One heading for each column, for formats that cannot group headings.
    pub(crate) fn flatten_head(&self) -> Vec<Vec<Inline>> {
        let mut headings = vec![Vec::new(); self.columns.len()];
        for row in &self.head {
            let contents = row.iter().flat_map(|cell| std::iter::repeat_n(&cell.content, cell.column_span));
            for (heading, content) in
                headings.iter_mut().zip(contents).filter(|(_, content)| !content.is_empty())
            {
                heading.extend((!heading.is_empty()).then(|| Inline::from_text(": ")));
                heading.extend_from_slice(content);
            }
        }
        headings
    }

    pub(crate) fn get_column_names(&self) -> Vec<String> {
        self.flatten_head().iter().map(|heading| to_plain_text(heading)).collect()
    }

    pub(crate) fn get_title(&self) -> String {
        to_plain_text(&self.caption)
    }
}
