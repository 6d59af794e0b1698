//! Tables that are written in a page, and the two mistakes that make Markdown parsers drop their content.

use tablewright_engine::source::{CELL_LIMIT, Code, Diagnostic, Span};

use super::Parser;
use super::element::ElementKind;
use crate::markdown::MARKDOWN_OPTIONS;
use crate::markdown::syntax::{Alignment, Block, Cell, Inline, Table};

pub(super) struct TableBuilder {
    pub caption: Vec<Inline>,
    pub rows: Vec<Row>,
    alignments: Vec<Alignment>,
}

#[derive(Default)]
pub(super) struct Row {
    pub is_header: bool,
    pub cells: Vec<RawCell>,
}

/// A cell before it has a position on the grid.
pub(super) struct RawCell {
    pub content: Vec<Inline>,
    pub shape: CellShape,
    pub span: Span,
}

#[derive(Clone, Copy)]
pub(super) struct CellShape {
    pub column_span: usize,
    pub row_span: usize,
    pub is_header: bool,
    pub alignment: Alignment,
}

impl Default for CellShape {
    fn default() -> Self {
        Self { column_span: 1, row_span: 1, is_header: false, alignment: Alignment::Left }
    }
}

impl TableBuilder {
    pub(super) fn new(alignments: Vec<Alignment>) -> Self {
        Self { caption: Vec::new(), rows: Vec::new(), alignments }
    }
}

/// The cells of a line, as GitHub splits them.
pub(crate) fn split_cells(line: &str) -> Vec<&str> {
    let line = line.trim();
    let inner = line.strip_prefix('|').unwrap_or(line);
    let inner = inner.strip_suffix('|').filter(|rest| !rest.ends_with('\\')).unwrap_or(inner);
    let mut is_escaped = false;
    inner
        .split(|character| !std::mem::replace(&mut is_escaped, character == '\\') && character == '|')
        .collect()
}

fn is_delimiter_row(line: &str) -> bool {
    let line = line.trim_start_matches(['>', ' ']).trim_end();
    line.contains('|')
        && line.contains(['-', '–', '—'])
        && line.chars().all(|character| "|-–—:+ \t".contains(character))
}

impl Parser<'_> {
    /// Positions the cells on a grid. A cell that spans rows leaves empty cells under it.
    pub(super) fn build_table(&mut self, builder: TableBuilder, table_span: Span) -> Option<Block> {
        let is_header = |row: &&Row| {
            row.is_header || (!row.cells.is_empty() && row.cells.iter().all(|cell| cell.shape.is_header))
        };
        let header_row_count = builder.rows.iter().take_while(is_header).count();
        let create_empty_cell = |span| Cell { content: Vec::new(), column_span: 1, span };
        let (mut alignments, mut rows) = (builder.alignments, Vec::new());
        // For each column, the index of the first row that no earlier cell covers.
        let mut first_free_rows = Vec::<usize>::new();
        for (row_index, row) in builder.rows.into_iter().enumerate() {
            let (mut cells, mut column) = (Vec::with_capacity(row.cells.len()), 0);
            for RawCell { content, shape, span } in row.cells {
                while first_free_rows.get(column).is_some_and(|first_free| *first_free > row_index) {
                    cells.push(create_empty_cell(span));
                    column += 1;
                }
                cells.push(Cell { content, column_span: shape.column_span, span });
                column += shape.column_span;
                first_free_rows.resize(first_free_rows.len().max(column), 0);
                first_free_rows[column - shape.column_span..column].fill(row_index + shape.row_span);
                alignments.resize(alignments.len().max(column), shape.alignment);
            }
            rows.push(cells);
            if rows.len() * alignments.len() > CELL_LIMIT {
                let message = format!("this table exceeds the limit of {CELL_LIMIT} cells");
                self.diagnostics.push(
                    Diagnostic::new(Code::Limit, table_span, message)
                        .with_help("split it into smaller tables"),
                );
                return None;
            }
        }
        for cells in &mut rows {
            let missing_count = alignments.len() - cells.iter().map(|cell| cell.column_span).sum::<usize>();
            cells.extend(std::iter::repeat_n(create_empty_cell(table_span), missing_count));
        }
        let table = Table { id: "".into(), caption: builder.caption, rows, header_row_count, alignments };
        (!table.alignments.is_empty()).then(|| Block::Table(Box::new(table)))
    }

    /// Markdown drops the cells that a row has beyond its header. They are appended to the last cell, and reported.
    pub(super) fn recover_extra_cells(&mut self, line: &str, span: Span) {
        let ElementKind::Row(row) = &mut self.current().kind else { return };
        let (cells, column_count) = (split_cells(line), row.cells.len());
        let Some(extra) =
            cells.get(column_count..).filter(|extra| extra.iter().any(|cell| !cell.trim().is_empty()))
        else {
            return;
        };
        let extra = extra.join("|");
        if let Some(last) = row.cells.last_mut() {
            last.content.push(Inline::Text(format!("|{}", extra.trim_end()).into()));
        }
        let message = format!(
            "this row has {} cells, but the header has {column_count}, so Markdown drops `{}`",
            cells.len(),
            extra.trim()
        );
        self.diagnostics.push(
            Diagnostic::new(Code::LostCells, span, message)
                .with_help("write a bar inside a cell as `\\|`, or add a column"),
        );
    }

    /// Reports a paragraph that was meant as a table. Returns whether it was then parsed as one.
    pub(super) fn recover_table(&mut self, paragraph: &str, start: usize) -> bool {
        let lines: Vec<_> = paragraph.split_inclusive('\n').collect();
        let get_offset = |index: usize| lines[..index].iter().map(|line| line.len()).sum::<usize>();
        let mut report = |index: usize, message: String, help: &str| {
            let span = (self.get_span)(start + get_offset(index)..start + get_offset(index + 1));
            self.diagnostics.push(Diagnostic::new(Code::BrokenTable, span, message).with_help(help));
        };
        let Some(delimiter_index @ 1..) = lines.iter().position(|line| is_delimiter_row(line)) else {
            if lines.len() > 1
                && lines
                    .iter()
                    .all(|line| line.trim_start().starts_with('|') && line.trim_end().ends_with('|'))
            {
                let help = "put a line such as `|---|---|` under the header, and no empty line between rows";
                report(0, "these rows have no delimiter row, so they are not read as a table".into(), help);
            }
            return false;
        };
        let [header_count, delimiter_count] = [delimiter_index - 1, delimiter_index]
            .map(|index| split_cells(lines[index].trim_start_matches(['>', ' '])).len());
        if header_count == delimiter_count {
            let message = format!(
                "the delimiter row `{}` is invalid, so this is not read as a table",
                lines[delimiter_index].trim()
            );
            report(delimiter_index - 1, message, "write it with plain hyphens, as `|---|---|`");
        } else {
            let message = format!(
                "this header has {header_count} cells, but the line under it has {delimiter_count}, so it is not read as a table"
            );
            report(delimiter_index - 1, message, "give both the same number");
        }

        // The replacement has the length of the original, so that spans after it stay correct.
        let (replacement, length) =
            ("|-".repeat(header_count), lines[delimiter_index].trim_end_matches('\n').len());
        let is_simple_row = |line: &&str| line.starts_with('|') && split_cells(line).len() <= header_count;
        let is_recoverable = delimiter_index == 1
            && replacement.len() <= length
            && lines[0].starts_with('|')
            && lines[2..].iter().all(is_simple_row)
            && lines[1].trim_end() != replacement;
        if is_recoverable {
            let table = format!("{}{replacement:length$}\n{}", lines[0], &paragraph[get_offset(2)..]);
            self.parse_markdown(&table, start, MARKDOWN_OPTIONS);
        }
        is_recoverable
    }
}
