//! Rejects cells that a spreadsheet has corrupted: error values, and ranges that became dates.

use super::grid::Grid;
use super::read::format_cell_name;
use crate::resolve::parse_dice_heading;
use tablewright_engine::expr::Band;
use tablewright_engine::source::{format_list, is_same_name};

/// As in `#DIV/0!`, `#NAME?`, `#N/A` and LibreOffice's `Err:502`.
fn is_error_value(cell: &str) -> bool {
    let is_name = |name: &str| {
        name.contains(char::is_uppercase)
            && name.chars().all(|character| character.is_uppercase() || "/0_¡¿".contains(character))
    };
    let name = cell.strip_prefix('#').and_then(|rest| rest.strip_suffix(['!', '?']));
    name.is_some_and(is_name)
        || matches!(cell, "#N/A" | "#N/D" | "#NV")
        || cell.strip_prefix("Err:").is_some_and(|code| code.len() == 3 && code.parse::<u16>().is_ok())
}

/// A day or a year with an abbreviated month, such as `6-Jan` or `Mar-36`: how a spreadsheet shows a typed range.
fn is_short_date(cell: &str) -> bool {
    let parts: Vec<_> = cell.split(['-', '.', ' ']).filter(|part| !part.is_empty()).collect();
    cell.contains(['-', '.']) && parts.len() == 2 && parts.iter().all(|part| part.len() <= 4)
}

/// The four-digit year of a numeric date, and its other two numbers in the order in which they are written.
fn split_numeric_date(cell: &str) -> Option<(u16, [u16; 2])> {
    let numbers: Option<Vec<u16>> = cell.split(['-', '/', '.']).map(|part| part.parse().ok()).collect();
    match numbers?[..] {
        [year @ (1000..), first, second] | [first, second, year @ (1000..)] => Some((year, [first, second])),
        _ => None,
    }
}

/// Whether every one of `dates` could have been typed as a range, which would give them all the current year.
fn could_all_be_ranges(dates: &[&str]) -> bool {
    let numeric: Option<Vec<_>> = dates.iter().map(|date| split_numeric_date(date)).collect();
    let is_ordered = |numeric: Vec<(u16, [u16; 2])>| {
        let get_order = |(year, [first, second]): &(u16, [u16; 2])| (*year, first.cmp(second));
        numeric.iter().all(|date| get_order(date) == get_order(&numeric[0]) && get_order(date).1.is_ne())
    };
    dates.iter().all(|date| is_short_date(date)) || numeric.is_some_and(is_ordered)
}

impl Grid {
    pub(super) fn validate_cells(&self) -> Result<(), String> {
        for (column, heading) in self.header.iter().enumerate() {
            let cells = self.rows.iter().map(|row| (row.number, &*row.cells[column]));
            let format_invalid_cells = |is_invalid: fn(&str) -> bool| {
                let invalid = cells.clone().filter(|(_, cell)| is_invalid(cell));
                format_list(
                    invalid.map(|(number, cell)| {
                        format!("{} (`{cell}`)", format_cell_name(self.source_columns[column], number))
                    }),
                    "and",
                )
            };
            let texts = cells.clone().map(|(_, cell)| cell);
            if texts.clone().any(is_error_value) {
                return Err(format!(
                    "formula error in cell {}\nfix the formula in the spreadsheet",
                    format_invalid_cells(is_error_value)
                ));
            }
            let dates: Vec<_> = texts.clone().filter(|cell| Band::is_date(cell)).collect();
            let is_range_column = || {
                parse_dice_heading(heading).is_some()
                    || ["roll", "level", "levels"].iter().any(|word| is_same_name(word, heading))
                    || texts.clone().any(|cell| Band::try_parse(cell).is_some())
            };
            let is_date_column = heading.to_lowercase().contains("date")
                || ["day", "when"].iter().any(|word| is_same_name(word, heading));
            if !dates.is_empty() && (is_range_column() || (!is_date_column && could_all_be_ranges(&dates))) {
                let date_hint =
                    if is_range_column() { "" } else { "; if these are dates, put `date` in the heading" };
                return Err(format!(
                    "the spreadsheet converted a range into a date in cell {}\nformat the column as text, and type the range again{date_hint}",
                    format_invalid_cells(Band::is_date)
                ));
            }
        }
        Ok(())
    }
}
