//! Builds a table's columns, and binds the names that their formulas can use.

use super::rows::convert_cell;
use super::{ColumnDef, Scope, slot};
use crate::load::{Cell, Column, ColumnDetails, Rows, Translations};
use tablewright_engine::source::{
    Code, Diagnostic, Diagnostics, OrderedMap, SpannedString, find_nearest, format_as_heading, is_same_name,
    normalize_name, suggest_or_list,
};

pub(super) fn build_derived_column((name, formula): (SpannedString, SpannedString)) -> Column {
    let id = name.is_empty().then(|| SpannedString::new("value", formula.span));
    Column::Map(Box::new(ColumnDetails { name, id, value: Some(formula), ..ColumnDetails::default() }))
}

/// Builds a column whose default is an empty cell.
pub(super) fn build_optional_column(id: &str, heading: &str) -> Column {
    let to_spanned = |text: &str| SpannedString::new(text, Default::default());
    let default = Some(Cell::Text(to_spanned("")));
    Column::Map(Box::new(ColumnDetails {
        name: to_spanned(heading),
        id: Some(to_spanned(id)),
        default,
        ..ColumnDetails::default()
    }))
}

/// Builds a column for each distinct key in `records`.
pub(super) fn build_columns_from_keys<'a>(records: impl Iterator<Item = &'a Cell>) -> Vec<Column> {
    let mut keys = OrderedMap::default();
    for record in records {
        if let Cell::Map(fields) = record {
            for (key, _) in fields.iter() {
                keys.entry(normalize_name(key)).or_insert(key);
            }
        }
    }
    // A key that contains an uppercase letter is used as the heading unchanged.
    let format_heading = |key: &SpannedString| {
        if key.contains(char::is_uppercase) { key.to_string() } else { format_as_heading(key) }
    };
    keys.values().map(|key| build_optional_column(key, &format_heading(key))).collect()
}

pub(super) fn infer_columns(rows: Option<&Rows>, translations: &Translations) -> Vec<Column> {
    match rows {
        None => Vec::new(),
        Some(Rows::List(rows)) => build_columns_from_keys(rows.iter()),
        Some(Rows::Map(rows)) => {
            let mut columns = build_columns_from_keys(rows.iter().map(|(_, row)| row));
            columns.retain(
                |column| !matches!(column, Column::Map(column) if is_same_name(&column.name, "name")),
            );
            if columns.is_empty() {
                columns.push(build_optional_column("value", &translations["value"]));
            }
            columns.insert(0, build_optional_column("name", &translations["name"]));
            columns
        }
    }
}

/// Appends `declared_columns` to `columns`, and binds every column in `scope`. A formula can read the literal
/// columns and the derived columns to its left. Returns whether every formula is valid.
pub(super) fn resolve_columns(
    columns: &mut Vec<ColumnDef>,
    declared_columns: Vec<Column>,
    scope: &mut Scope,
    diagnostics: &mut Diagnostics,
) -> bool {
    let mut formula_sources = vec![None; columns.len()];
    columns.reserve_exact(declared_columns.len());
    for column in declared_columns {
        let details = match column {
            Column::Text(name) => ColumnDetails { name, ..ColumnDetails::default() },
            Column::Map(details) => *details,
        };
        columns.push(ColumnDef {
            id: details.id.map_or_else(|| details.name.text.clone(), |id| id.text),
            heading: details.name.text,
            group: details.group.map(|group| group.text).unwrap_or_default(),
            formula: None,
            default: details.default.map(convert_cell),
            is_markdown: details.markdown,
            has_cell_formulas: details.formulas,
            is_hidden: details.hidden,
        });
        formula_sources.push(details.value);
    }
    for (name, input) in
        [("above", slot::ABOVE), ("below", slot::BELOW), ("row", slot::ROW), ("column", slot::COLUMN)]
    {
        scope.bind(name, input);
    }
    let (derived_columns, literal_columns): (Vec<_>, Vec<_>) =
        (0..columns.len()).partition(|&index| formula_sources[index].is_some());
    let mut is_valid = true;
    for index in literal_columns.into_iter().chain(derived_columns) {
        is_valid &= scope
            .parse_optional_formula(formula_sources[index].as_ref(), diagnostics)
            .map(|formula| columns[index].formula = formula)
            .is_some();
        scope.bind(&columns[index].id, slot::CELLS + index);
    }
    is_valid
}

pub(super) fn find_column_index(columns: &[ColumnDef], name: &str) -> Option<usize> {
    let find_by = |get_field: fn(&ColumnDef) -> &str| {
        let exact_match = columns.iter().position(|column| get_field(column) == name);
        exact_match.or_else(|| columns.iter().position(|column| is_same_name(get_field(column), name)))
    };
    find_by(|column| &column.id).or_else(|| find_by(|column| &column.heading))
}

/// Returns the index of the column `name`. A misspelt name is reported and resolves to the nearest id.
pub(super) fn find_column(
    columns: &[ColumnDef],
    name: &SpannedString,
    diagnostics: &mut Diagnostics,
) -> Option<usize> {
    find_column_as(columns, name, Code::UnknownKey, "column", diagnostics)
}

/// Like [`find_column`], but reports an unknown `name` with `code` and calls it a `kind`.
pub(super) fn find_column_as(
    columns: &[ColumnDef],
    name: &SpannedString,
    code: Code,
    kind: &str,
    diagnostics: &mut Diagnostics,
) -> Option<usize> {
    find_column_index(columns, name).or_else(|| {
        let get_ids = || columns.iter().map(|column| &column.id);
        let help = match find_nearest(name, get_ids()) {
            None if name.starts_with(|character: char| character.is_ascii_digit()) => {
                "inside `{…}` a comma ends a value: put a value that contains a comma in quotes".into()
            }
            _ => suggest_or_list(name, get_ids()),
        };
        diagnostics
            .push(Diagnostic::new(code, name.span, format!("unknown {kind} `{name}`")).with_help(help));
        find_column_index(columns, find_nearest(name, get_ids())?)
    })
}
