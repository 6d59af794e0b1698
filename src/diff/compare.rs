//! Matches tables, rows and columns by their content and not their position, and describes the differences.

use std::collections::VecDeque;

use compact_str::CompactString;
use rustc_hash::FxHashMap;
use tablewright_engine::expr::{NumberFormat, NumberStyle, Value};
use tablewright_engine::source::normalize_name;

use super::ChangeGroup;
use super::grid::{Grid, GridCell, Label, Row, canonicalize_value};

struct Matching {
    /// For each new item, the index of the old item that it matches.
    old_indexes: Vec<Option<usize>>,
    /// The indexes of the old items that match nothing.
    removed: Vec<usize>,
}

/// Gives an item's key. Its second argument is whether the item is from the new revision.
type KeyFunction<'a, T> = &'a dyn Fn(&T, bool) -> CompactString;

/// Applies each key function in turn to the items that are still unmatched.
fn match_items<T>(old: &[T], new: &[T], key_functions: &[KeyFunction<T>]) -> Matching {
    let mut matching = Matching { old_indexes: vec![None; new.len()], removed: (0..old.len()).collect() };
    for get_key in key_functions {
        let mut unmatched = FxHashMap::<_, VecDeque<_>>::default();
        for &index in &matching.removed {
            unmatched.entry(get_key(&old[index], false)).or_default().push_back(index);
        }
        for (item, old_index) in
            new.iter().zip(&mut matching.old_indexes).filter(|(_, old_index)| old_index.is_none())
        {
            *old_index = unmatched.get_mut(&get_key(item, true)).and_then(VecDeque::pop_front);
        }
        matching.removed = unmatched.into_values().flatten().collect();
        matching.removed.sort_unstable();
    }
    matching
}

pub(super) fn diff_books(old: &[Grid], new: &[Grid]) -> Vec<ChangeGroup> {
    let join_values = |grid: &Grid| {
        grid.rows
            .iter()
            .flat_map(|row| &row.cells)
            .map(|cell| canonicalize_value(&cell.value))
            .collect::<CompactString>()
    };
    let get_source = |grid: &Grid| {
        normalize_name(grid.id.split('#').next().unwrap_or_default())
            + if grid.id.contains('#') { "#" } else { "" }
    };
    let join_columns =
        |grid: &Grid| grid.columns.iter().map(|column| &*column.keys[0]).collect::<CompactString>();
    let key_functions: [KeyFunction<Grid>; 3] = [
        &|grid, _| get_source(grid) + &join_values(grid),
        &|grid, _| normalize_name(&grid.id),
        &|grid, _| get_source(grid) + &join_columns(grid),
    ];
    let Matching { old_indexes, removed } = match_items(old, new, &key_functions);

    let describe_rows =
        |verb: &str, grid: &Grid| grid.rows.iter().map(|row| describe_row(verb, row)).collect();
    let build_group =
        |grid: &Grid, lines| ChangeGroup { id: grid.id.clone(), title: grid.title.clone(), lines };
    let changed = new.iter().zip(old_indexes).map(|(grid, old_index)| {
        build_group(
            grid,
            old_index.map_or_else(|| describe_rows("added", grid), |index| diff_grids(&old[index], grid)),
        )
    });
    let removed =
        removed.into_iter().map(|index| build_group(&old[index], describe_rows("removed", &old[index])));
    changed.chain(removed).filter(|group| !group.lines.is_empty()).collect()
}

fn format_value(value: &Value) -> String {
    if value.is_none() { "–".into() } else { value.to_text().into() }
}

fn format_cell(cell: &GridCell) -> String {
    match &cell.chance {
        Value::None => format_value(&cell.value),
        chance => format!("{} ({})", cell.value.to_text(), chance.to_text()),
    }
}

fn describe_row(verb: &str, row: &Row) -> String {
    let cells = row
        .cells
        .iter()
        .map(format_cell)
        .enumerate()
        .filter(|(index, text)| *index > 0 || *text != row.label.text);
    format!("{verb} {}: {}", row.label.text, cells.map(|(_, text)| text).collect::<Vec<_>>().join(", "))
}

/// Uses more decimals where rounding would hide the change.
fn format_change(old: &Value, new: &Value) -> String {
    let format_with_decimals = |value: &Value, decimals| match value {
        Value::Number(number, format) => {
            let style = if format.is_percent() {
                NumberStyle::Percent(Some(decimals))
            } else {
                NumberStyle::Decimal(decimals)
            };
            NumberFormat::from(style).format_number(number).into()
        }
        other => other.to_text().to_string(),
    };
    let default = [old, new].map(format_value);
    let precise = [2, 3, 4, 6, 10, 20, 50]
        .into_iter()
        .map(|decimals| [old, new].map(|value| format_with_decimals(value, decimals)));
    std::iter::once(default.clone())
        .chain(precise)
        .find(|[old, new]| old != new)
        .unwrap_or(default)
        .join(" → ")
}

/// Empty if the cells mean the same.
fn diff_cells(old: &GridCell, new: &GridCell) -> String {
    let pairs = [(&old.value, &new.value), (&old.chance, &new.chance)].into_iter();
    let changed = pairs.filter(|(old, new)| old != new && canonicalize_value(old) != canonicalize_value(new));
    changed.map(|(old, new)| format_change(old, new)).collect::<Vec<_>>().join(", ")
}

fn diff_grids(old: &Grid, new: &Grid) -> Vec<String> {
    let columns = match_items(
        &old.columns,
        &new.columns,
        &[&|label: &Label, _| label.keys[0].clone(), &|label, _| label.keys[1].clone()],
    );
    let join_common_cells = |row: &Row, is_new: bool| {
        let indexes = columns
            .old_indexes
            .iter()
            .enumerate()
            .filter_map(|(new, old)| old.map(|old| if is_new { new } else { old }));
        indexes.fold(row.label.keys[0].clone(), |key, column| {
            key + "\n" + &canonicalize_value(&row.cells[column].value)
        })
    };
    let rows = match_items(
        &old.rows,
        &new.rows,
        &[&join_common_cells, &|row, _| row.label.keys[0].clone(), &|row, _| row.label.keys[1].clone()],
    );

    let mut lines = Vec::new();
    for (row, old_index) in new.rows.iter().zip(rows.old_indexes) {
        let Some(old_row) = old_index.map(|index| &old.rows[index]) else {
            lines.push(describe_row("added", row));
            continue;
        };
        let name_cell = |column: &Label| {
            [&*row.label.text, &column.text]
                .into_iter()
                .filter(|part| !part.is_empty())
                .collect::<Vec<_>>()
                .join(", ")
        };
        for ((column, old_column), cell) in new.columns.iter().zip(&columns.old_indexes).zip(&row.cells) {
            let change = old_column.map_or_else(
                || format!("added {}", format_cell(cell)),
                |index| diff_cells(&old_row.cells[index], cell),
            );
            lines.extend((!change.is_empty()).then(|| format!("{}: {change}", name_cell(column))));
        }
        for &column in &columns.removed {
            lines.push(format!(
                "{}: removed {}",
                name_cell(&old.columns[column]),
                format_cell(&old_row.cells[column])
            ));
        }
    }
    lines.extend(rows.removed.into_iter().map(|index| describe_row("removed", &old.rows[index])));
    lines
}
