//! The sheets of a workbook, as a spreadsheet application shows them.

mod number_format;
mod ods;
mod xls;
mod xlsx;

use std::io::{Cursor, Read};
use std::ops::{Range, RangeInclusive};

use zip::ZipArchive;

use super::read::{MergedRange, Row, Sheet, format_cell_name};
use tablewright_engine::source::CELL_LIMIT;

/// The maximum decompressed size in bytes of one XML part of a workbook.
const PART_SIZE_LIMIT: u64 = 256 << 20;

type Archive<'a> = ZipArchive<Cursor<&'a [u8]>>;

/// One sheet, in any file format. Rows and columns count from 0.
#[derive(Default)]
pub(super) struct Worksheet {
    pub name: String,
    pub is_hidden: bool,
    /// The cells that are not empty.
    cells: Vec<WorksheetCell>,
    merged_ranges: Vec<MergedRange>,
    hidden_rows: Vec<RangeInclusive<usize>>,
    hidden_columns: Vec<RangeInclusive<usize>>,
}

struct WorksheetCell {
    row: usize,
    column: usize,
    /// The displayed text, or an error message.
    text: Result<String, String>,
}

const MISSING_RESULT: &str =
    "has a formula with no saved result; open the file in a spreadsheet application, and save it again";

fn describe_read_error(error: impl std::fmt::Display) -> String {
    format!("invalid workbook: {error}")
}

pub(super) fn read_workbook(bytes: &[u8]) -> Result<Vec<Worksheet>, String> {
    if !bytes.starts_with(b"PK") {
        return xls::read_worksheets(bytes);
    }
    let mut archive = ZipArchive::new(Cursor::new(bytes)).map_err(describe_read_error)?;
    if archive.index_for_name("content.xml").is_some() {
        ods::read_worksheets(&read_part(&mut archive, "content.xml")?)
    } else if archive.index_for_name("xl/workbook.bin").is_some() {
        Err("xlsb is not supported, because its number formats and hidden cells cannot be read; save it as xlsx".into())
    } else {
        xlsx::read_worksheets(bytes, &mut archive)
    }
}

fn read_part(archive: &mut Archive, path: &str) -> Result<String, String> {
    let mut text = String::new();
    let part = archive.by_name(path).map_err(|error| describe_read_error(format!("`{path}`: {error}")))?;
    part.take(PART_SIZE_LIMIT + 1).read_to_string(&mut text).map_err(describe_read_error)?;
    if text.len() as u64 > PART_SIZE_LIMIT {
        return Err(format!(
            "workbook part `{path}` exceeds the size limit of {} MB; split the workbook",
            PART_SIZE_LIMIT >> 20
        ));
    }
    Ok(text)
}

/// An attribute by its local name, in any namespace.
fn get_attribute<'a>(node: roxmltree::Node<'a, '_>, name: &str) -> Option<&'a str> {
    node.attributes().find(|attribute| attribute.name() == name).map(|attribute| attribute.value())
}

/// For each index below `count`, whether one of `ranges` contains it.
fn build_mask(ranges: &[RangeInclusive<usize>], count: usize) -> Vec<bool> {
    let mut mask = vec![false; count];
    for range in ranges {
        mask[clamp_range(range, count)].fill(true);
    }
    mask
}

fn clamp_range(range: &RangeInclusive<usize>, count: usize) -> Range<usize> {
    let end = range.end().saturating_add(1).min(count);
    end.min(*range.start())..end
}

impl Worksheet {
    pub(super) fn is_empty(&self) -> bool {
        self.cells.is_empty()
    }

    fn add_cell(&mut self, row: usize, column: usize, text: Result<String, String>) {
        if !text.as_ref().is_ok_and(|text| text.trim().is_empty()) {
            self.cells.push(WorksheetCell { row, column, text });
        }
    }

    /// Returns the width and height of the used range. Bounded, since one distant cell could exhaust memory.
    fn measure_extent(&self) -> Result<(usize, usize), String> {
        let positions = self.cells.iter().map(|cell| (cell.column, cell.row));
        let (mut width, mut height) = (0usize, 0usize);
        for (column, row) in positions {
            (width, height) = (width.max(column + 1), height.max(row + 1));
            if width.saturating_mul(height) > 2 * CELL_LIMIT {
                let cell = format_cell_name(column, row + 1);
                return Err(format!(
                    "cell {cell} extends sheet `{}` beyond the limit of {CELL_LIMIT} cells; clear the cell, or split the sheet",
                    self.name
                ));
            }
        }
        Ok((width, height))
    }

    /// Omits hidden rows and columns. Cells keep their column indexes, so that errors can name them.
    pub(super) fn into_sheet(self) -> Result<Sheet, String> {
        let (width, height) = self.measure_extent()?;
        let (is_hidden_row, is_hidden_column) =
            (build_mask(&self.hidden_rows, height), build_mask(&self.hidden_columns, width));
        let mut rows = vec![vec![String::new(); width]; height];
        let (mut omitted_rows, mut omitted_columns) = (Vec::new(), Vec::new());

        // A merged cell is still shown when only its first row or column is hidden.
        let mut merged_ranges = Vec::new();
        let mut moved_cells = rustc_hash::FxHashMap::default();
        for range in &self.merged_ranges {
            let row = clamp_range(&range.rows, height).find(|row| !is_hidden_row[*row]);
            let column = clamp_range(&range.columns, width).find(|column| !is_hidden_column[*column]);
            if let Some((row, column)) = row.zip(column) {
                moved_cells.insert((*range.rows.start(), *range.columns.start()), (row, column));
                merged_ranges.push(MergedRange {
                    rows: row + 1..=range.rows.end() + 1,
                    columns: column..=*range.columns.end(),
                });
            }
        }
        // The cells that a merged cell covers may hold old values, so merged cells are written last.
        let (merged, unmerged): (Vec<_>, Vec<_>) =
            self.cells.into_iter().partition(|cell| moved_cells.contains_key(&(cell.row, cell.column)));
        for WorksheetCell { row, column, text } in unmerged.into_iter().chain(merged) {
            let (row, column) = moved_cells.get(&(row, column)).copied().unwrap_or((row, column));
            if is_hidden_column[column] {
                omitted_columns.push(column);
            } else if is_hidden_row[row] {
                omitted_rows.push(row);
            } else {
                let get_cell_name = || format_cell_name(column, row + 1);
                rows[row][column] = text.map_err(|reason| {
                    format!("cell {} of sheet `{}` {reason}", get_cell_name(), self.name)
                })?;
            }
        }

        let mut notes = Vec::new();
        for (mut indexes, noun) in [(omitted_rows, "rows"), (omitted_columns, "columns")] {
            indexes.sort_unstable();
            indexes.dedup();
            let format_name = |index: &usize| match noun {
                "rows" => (index + 1).to_string(),
                _ => format_cell_name(*index, 1).trim_end_matches('1').into(),
            };
            if !indexes.is_empty() {
                let names = tablewright_engine::source::format_list(indexes.iter().map(format_name), "and");
                notes.push(format!("hidden {noun} were left out: {names}"));
            }
        }
        let rows = (1..)
            .zip(rows)
            .map(|(number, cells)| Row { number, cells })
            .filter(|row| !is_hidden_row[row.number - 1])
            .collect();
        Ok(Sheet { name: self.name, title: None, rows, merged_ranges, is_hidden_column, notes })
    }
}
