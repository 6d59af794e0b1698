//! Finds the table in a sheet: its title, its header and its rows.

use super::merged::MergedCells;
use super::read::{Row, Sheet, format_cell_name};
use crate::resolve::parse_dice_heading;
use tablewright_engine::expr::Band;
use tablewright_engine::source::CELL_LIMIT;
use tablewright_engine::source::is_same_name;

#[derive(Default)]
pub(super) struct Grid {
    pub title: Option<String>,
    pub header: Vec<String>,
    /// For each column, the heading that is merged over it and adjacent columns, or an empty string.
    pub groups: Vec<String>,
    pub rows: Vec<Row>,
    /// Lines of text above or below the table.
    pub notes: Vec<String>,
    pub roll: Option<String>,
    /// Each column's 0-based index in the sheet.
    pub source_columns: Vec<usize>,
}

const MISSING_HEADER: &str = "expected a header row and at least one data row";

/// Trims the cells, clears those that a merged cell covers, and drops empty rows.
fn normalize_rows(mut rows: Vec<Row>, merged: &MergedCells) -> Vec<Row> {
    for cell in rows.iter_mut().flat_map(|row| &mut row.cells) {
        *cell = cell.trim().to_owned();
    }
    merged.clear_covered_cells(&mut rows);
    rows.retain(|row| row.count_filled_cells() > 0);
    // Excel's `sep=` directive is not data.
    rows.retain(|row| row.number > 1 || !row.cells[0].starts_with("sep="));
    rows
}

/// Returns the index of the first header row. The last row is never a header.
fn find_header_index(rows: &[Row], merged: &MergedCells) -> Option<usize> {
    let max_filled_count = rows.iter().map(Row::count_filled_cells).max().unwrap_or(0);
    rows.array_windows().position(|[row, next]| {
        let filled_count = row.count_filled_cells();
        let has_empty_corner =
            row.cells[0].is_empty() && !next.cells[0].is_empty() && filled_count + 1 == max_filled_count;
        filled_count * 2 > max_filled_count
            || merged.is_group_row(row, next)
            || has_empty_corner
            || filled_count > 1 && parse_dice_heading(&row.cells[0]).is_some()
    })
}

/// Rejects a non-empty cell beyond the header, `rows[0]`, and a table with more than `CELL_LIMIT` cells.
fn validate_dimensions(rows: &[Row]) -> Result<(), String> {
    let width = rows[0].cells.len();
    for row in rows {
        if let Some(offset) = row.cells.iter().skip(width).position(|cell| !cell.is_empty()) {
            let name = format_cell_name(width + offset, row.number);
            return Err(format!(
                "cell {name} is beyond the last header column; add a heading, or quote cells that contain the separator"
            ));
        }
    }
    if rows.len().saturating_mul(width) > CELL_LIMIT + width {
        return Err(format!(
            "the table ({} rows, {width} columns) exceeds the limit of {CELL_LIMIT} cells; split it",
            rows.len()
        ));
    }
    Ok(())
}

/// Resizes each row to the width of `rows[0]`, then removes empty columns and those that a merge duplicates.
/// Returns the original indexes of the remaining columns.
fn remove_redundant_columns(rows: &mut [Row], merged: &MergedCells) -> Vec<usize> {
    let width = rows[0].cells.len();
    for row in &mut *rows {
        row.cells.resize(width, String::new());
    }
    let columns: Vec<_> = (0..width)
        .filter(|&column| {
            rows.iter().any(|row| !row.cells[column].is_empty())
                && !merged.repeats_previous_column(rows, column)
        })
        .collect();
    for row in rows {
        row.cells = columns.iter().map(|&column| std::mem::take(&mut row.cells[column])).collect();
    }
    columns
}

impl Grid {
    /// Appends informational messages for the user to `messages`.
    pub(super) fn new(sheet: Sheet, messages: &mut Vec<String>) -> Result<Self, String> {
        let merged = MergedCells { ranges: sheet.merged_ranges, is_hidden_column: sheet.is_hidden_column };
        let mut rows = normalize_rows(sheet.rows, &merged);
        let header_index = find_header_index(&rows, &merged).ok_or(MISSING_HEADER)?;
        let mut leading_lines = rows.drain(..header_index).map(|row| row.join_cells());
        let title = leading_lines.next().or(sheet.title);
        let notes: Vec<_> = leading_lines.collect();
        for note in &notes {
            messages.push(format!("`{note}` precedes the header, and is imported as a note"));
        }

        let header_height =
            1 + rows.array_windows().take_while(|[upper, lower]| merged.is_group_row(upper, lower)).count();
        if header_height == rows.len() {
            return Err(MISSING_HEADER.into());
        }
        merged.fill_covered_cells(&mut rows[..header_height], true);
        merged.fill_covered_cells(&mut rows[header_height..], false);
        let starts_with_band = |row: &Row| Band::try_parse(&row.cells[0]).is_some();
        if rows.iter().all(starts_with_band) && rows.len() > 2 {
            return Err(format!(
                "no header found: row {} appears to be data; add a header row",
                rows[0].number
            ));
        } else if header_index > 0 {
            messages.push(format!(
                "row {} is used as the header, and the first line as the title",
                rows[0].number
            ));
        }
        validate_dimensions(&rows)?;

        let source_columns = remove_redundant_columns(&mut rows, &merged);
        let header_rows: Vec<_> = rows.drain(..header_height).collect();
        let split_heading = |column: usize| {
            let mut parts: Vec<_> =
                header_rows.iter().map(|row| &*row.cells[column]).filter(|part| !part.is_empty()).collect();
            parts.dedup();
            (parts.pop().unwrap_or_default().to_owned(), parts.join(": "))
        };
        let (header, groups) = (0..source_columns.len()).map(split_heading).unzip();
        let grid = Self { title, header, groups, rows, notes, roll: None, source_columns };
        grid.validate_cells()?;
        Ok(grid)
    }

    /// Moves trailing rows to `notes` if only their first cell is filled and it is not a band.
    fn extract_trailing_notes(&mut self) {
        let is_note = |row: &&Row| {
            row.count_filled_cells() == 1
                && row.cells.len() > 1
                && !row.cells[0].is_empty()
                && Band::try_parse(&row.cells[0]).is_none()
        };
        let first_note_index = self.rows.len() - self.rows.iter().rev().take_while(is_note).count();
        self.notes.extend(self.rows.drain(first_note_index..).map(|row| row.join_cells()));
    }

    /// Finds the column of bands that a roll selects a row by, if any. Moves it to index 0 and sets `roll`.
    pub(super) fn detect_roll(mut self, messages: &mut Vec<String>) -> Self {
        let parse_roll_column = |column: usize| {
            let bands: Vec<_> =
                self.rows.iter().map_while(|row| Band::try_parse(&row.cells[column])).collect();
            let is_banded = !bands.is_empty()
                && self.rows[bands.len()..]
                    .iter()
                    .all(|row| row.count_filled_cells() == 1 && Band::try_parse(&row.cells[0]).is_none());
            let (low, high) =
                (bands.iter().map(|band| band.low).min()?, bands.iter().map(|band| band.high).max()?);
            let implied_dice = (is_same_name(&self.header[column], "roll")
                && low == 1
                && [4, 6, 8, 10, 12, 20, 100].contains(&high))
            .then(|| format!("d{high}"));
            parse_dice_heading(&self.header[column])
                .map(|dice| dice.0.to_string())
                .or(implied_dice)
                .filter(|_| is_banded)
                .map(|dice| (column, dice))
        };
        // If two headings are dice, no single roll selects a row.
        let has_single_roll =
            self.header.iter().filter(|heading| parse_dice_heading(heading).is_some()).count() < 2;
        if let Some((column, dice)) =
            (0..self.header.len()).find_map(parse_roll_column).filter(|_| has_single_roll)
        {
            self.extract_trailing_notes();
            let rows = self.rows.iter_mut().map(|row| &mut row.cells);
            for cells in [&mut self.header, &mut self.groups].into_iter().chain(rows) {
                cells[..=column].rotate_right(1);
            }
            self.roll = Some(dice);
        } else if let Some(dice) = self.header.first().filter(|heading| parse_dice_heading(heading).is_some())
        {
            messages.push(format!(
                "not imported as a random table: a single roll of `{dice}` does not select each row"
            ));
        }
        self
    }

    pub(super) fn validate_levels(mut self) -> Result<Self, String> {
        self.extract_trailing_notes();
        match self.rows.iter().find(|row| Band::try_parse(&row.cells[0]).is_none()) {
            Some(row) => {
                let name = format_cell_name(self.source_columns[0], row.number);
                Err(format!(
                    "expected a level or a band of levels in cell {name}, found `{}`; use a value such as `4`, `1-3` or `13+`",
                    row.cells[0]
                ))
            }
            None => Ok(self),
        }
    }
}
