//! Merged cells: one in the header groups columns, and one in the data gives its value to every cell it covers.

use super::read::{MergedRange, Row};

pub(super) struct MergedCells {
    pub ranges: Vec<MergedRange>,
    pub is_hidden_column: Vec<bool>,
}

impl MergedCells {
    /// Clears the cells that a merged cell covers, which may hold values that are not displayed.
    pub(super) fn clear_covered_cells(&self, rows: &mut [Row]) {
        for range in &self.ranges {
            for row in get_covered_rows(rows, range) {
                let is_first_row = row.number == *range.rows.start();
                let cells = row.cells.iter_mut().take(range.columns.end() + 1);
                for cell in cells.skip(range.columns.start() + usize::from(is_first_row)) {
                    cell.clear();
                }
            }
        }
    }

    fn find_ranges_starting_in(&self, row: &Row) -> impl Iterator<Item = &MergedRange> {
        self.ranges.iter().filter(move |range| *range.rows.start() == row.number)
    }

    /// Whether `column` is merged with the one before it in every row, which makes the two one wide column.
    pub(crate) fn repeats_previous_column(&self, rows: &[Row], column: usize) -> bool {
        let is_covered =
            |range: &MergedRange| *range.columns.start() < column && range.columns.contains(&column);
        column > 0
            && rows.iter().all(|row| row.cells[column] == row.cells[column - 1])
            && self.ranges.iter().any(is_covered)
    }

    /// Whether `upper` holds group headings over the headings in `lower`, the next row.
    pub(super) fn is_group_row(&self, upper: &Row, lower: &Row) -> bool {
        let first_column =
            lower.cells.iter().zip(&upper.cells).position(|(a, b)| !a.is_empty() || !b.is_empty());
        let groups: Vec<_> = self
            .find_ranges_starting_in(upper)
            .filter(|range| {
                range.columns.start() < range.columns.end() && !range.rows.contains(&lower.number)
            })
            .collect();
        let is_title = upper.count_filled_cells() == 1
            && groups.iter().all(|range| Some(*range.columns.start()) == first_column);
        // Outside the groups, a column has its heading in one of the two rows. A row of data would fill both.
        let has_one_heading = |(column, (upper, lower)): (usize, (&String, &String))| {
            upper.is_empty() || lower.is_empty() || groups.iter().any(|range| range.columns.contains(&column))
        };
        let continues_down =
            self.find_ranges_starting_in(upper).any(|range| range.rows.contains(&lower.number));
        !is_title
            && (continues_down
                || (!groups.is_empty()
                    && upper.cells.iter().zip(&lower.cells).enumerate().all(has_one_heading)))
    }

    /// Copies each merged cell that starts in `rows` to the cells that it covers. One that is alone in its row is a
    /// subheading or a note, and stays one cell unless `is_header`.
    pub(super) fn fill_covered_cells(&self, rows: &mut [Row], is_header: bool) {
        for range in &self.ranges {
            let rows = get_covered_rows(rows, range);
            let Some(first) = rows.first().filter(|row| row.number == *range.rows.start()) else { continue };
            let text = first.cells.get(*range.columns.start()).cloned().unwrap_or_default();
            if is_header || first.count_filled_cells() > 1 || range.columns.start() == range.columns.end() {
                let cells = rows.iter_mut().flat_map(|row| {
                    row.cells
                        .iter_mut()
                        .enumerate()
                        .take(range.columns.end() + 1)
                        .skip(*range.columns.start())
                });
                for (_, cell) in cells.filter(|(column, _)| self.is_hidden_column.get(*column) != Some(&true))
                {
                    cell.clone_from(&text);
                }
            }
        }
    }
}

/// `rows` must be in ascending order.
fn get_covered_rows<'a>(rows: &'a mut [Row], range: &MergedRange) -> &'a mut [Row] {
    let start = rows.partition_point(|row| row.number < *range.rows.start());
    let end = rows.partition_point(|row| row.number <= *range.rows.end());
    &mut rows[start..end.max(start)]
}
