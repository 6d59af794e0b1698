//! Lowers a class to a table. `saves` and `levels` each have their own level bands, which are merged into one
//! sequence of rows.

use std::collections::BTreeSet;
use std::sync::Arc;

use compact_str::{CompactString, format_compact};

use super::rows::assign_cells_to_columns;
use super::{ColumnDef, InterpolatedString, LoweringContext, Scope, TableDef, columns, slot};
use crate::load::{Cell, ClassFile, Column, Entries, Spanned};
use tablewright_engine::expr::{Band, Formula, Value, is_mark};
use tablewright_engine::source::{Code, Diagnostic, Diagnostics, SpannedString, format_list};

struct BandedRow {
    band: Band,
    key: SpannedString,
    cells: Vec<Option<Cell>>,
    /// The formula of each cell that has one, by its index in the row.
    formulas: Vec<Option<Arc<Formula>>>,
}

/// Parses `entries`, whose keys are bands, into rows in ascending order.
fn parse_banded_rows(
    entries: Entries<Cell>,
    diagnostics: &mut Diagnostics,
    mut read_row: impl FnMut(&mut BandedRow, Cell, &mut Diagnostics),
) -> Option<Vec<BandedRow>> {
    let parse_row = |(key, cell): (SpannedString, Cell)| {
        let band = Band::parse(&key).map_err(|error| error.report(key.span, diagnostics)).ok()?;
        let mut row = BandedRow { band, key, cells: Vec::new(), formulas: Vec::new() };
        read_row(&mut row, cell, diagnostics);
        Some(row)
    };
    let rows: Vec<_> = entries.0.into_iter().map(parse_row).collect();
    let mut rows: Vec<_> = rows.into_iter().collect::<Option<_>>()?;
    rows.sort_by_key(|row| row.band);
    Some(rows)
}

impl LoweringContext<'_> {
    pub(super) fn lower_class(
        &self,
        mut file: ClassFile,
        mut def: TableDef,
        diagnostics: &mut Diagnostics,
    ) -> Option<TableDef> {
        let build_column = |id: &str, heading: &str| ColumnDef {
            id: id.into(),
            heading: heading.into(),
            ..ColumnDef::default()
        };
        def.columns.push(build_column(
            "level",
            self.system.level_name.as_deref().unwrap_or(&self.translations["level"]),
        ));
        match &self.system.categories {
            _ if file.saves.is_empty() => {}
            Some(categories) => {
                def.columns.extend(categories.iter().map(|(id, heading)| build_column(id, heading)))
            }
            None => def.columns.extend(
                columns::build_columns_from_keys(
                    file.saves.iter().map(|(_, row)| row).filter(|row| matches!(row, Cell::Map(_))).take(1),
                )
                .iter()
                .filter_map(|column| {
                    let Column::Map(details) = column else { return None };
                    Some(build_column(details.id.as_ref()?, &details.name))
                }),
            ),
        }
        def.scores = 1..def.columns.len();
        if file.columns.is_empty() {
            file.columns = columns::build_columns_from_keys(file.levels.iter().map(|(_, row)| row));
        }
        let mut scope = self.create_scope();
        let mut is_valid = columns::resolve_columns(&mut def.columns, file.columns, &mut scope, diagnostics);
        scope.bind("category", slot::COLUMN);

        let (score_columns, extra_columns) = def.columns[1..].split_at(def.scores.len());
        let mut parse_formula = |source: &SpannedString, diagnostics: &mut Diagnostics| {
            let formula = scope.parse_formula(source, diagnostics).map(Arc::new);
            is_valid &= formula.is_some();
            formula
        };
        let mut read_row = |row: &mut BandedRow, cell, is_saves: bool, diagnostics: &mut Diagnostics| {
            let columns = if is_saves { score_columns } else { extra_columns };
            if let Cell::Text(source) = &cell
                && ((is_saves && !source.is_empty())
                    || matches!(&**source, "above" | "below")
                    || reads_adjacent_row(source, &scope))
            {
                let formula = parse_formula(source, diagnostics);
                let get_column_formula =
                    |column: &ColumnDef| formula.clone().filter(|_| column.formula.is_none());
                row.formulas = columns.iter().map(get_column_formula).collect();
                return;
            }
            row.cells = if is_saves {
                parse_scores(cell, columns, diagnostics)
            } else {
                assign_cells_to_columns(cell, columns, 0, false, diagnostics)
            };
            let parse_cell = |cell: &Option<Cell>| match cell {
                Some(Cell::Text(source)) if reads_adjacent_row(source, &scope) => {
                    parse_formula(source, diagnostics)
                }
                _ => None,
            };
            row.formulas = row.cells.iter().map(parse_cell).collect();
        };
        let saves = parse_banded_rows(file.saves, diagnostics, |row, cell, diagnostics| {
            read_row(row, cell, true, diagnostics)
        });
        let levels = parse_banded_rows(file.levels, diagnostics, |row, cell, diagnostics| {
            read_row(row, cell, false, diagnostics)
        });
        let row_groups = [saves?, levels?];
        def.bands = row_groups
            .iter()
            .map(|rows| rows.iter().map(|row| Spanned { span: row.key.span, value: row.band }).collect())
            .collect();
        merge_bands(&row_groups, &mut def, &scope, diagnostics);
        def.title = file.name.map_or(def.title, |name| InterpolatedString::from_literal(&name));
        def.add_notes_and_checks(file.notes, &file.checks, self.create_scope(), diagnostics);
        (is_valid && !def.rows.has_invalid_formula).then_some(def)
    }
}

/// Whether `source` is a formula that reads `above` or `below`, or a malformed attempt at one. `See above` is
/// text.
fn reads_adjacent_row(source: &SpannedString, scope: &Scope) -> bool {
    let text = source.to_ascii_lowercase();
    let Some(name) = ["above", "below"].into_iter().find(|name| text.contains(name)) else { return false };
    let starts_with_operation = |rest: &str| {
        rest.trim_start().strip_prefix(['*', '×', 'x', '/', '+']).is_some_and(|operand| {
            operand.trim_start().starts_with(|character: char| character.is_ascii_digit())
        })
    };
    // `Above` and `above/below` are valid formulas, but are more likely text.
    let has_arithmetic = text.contains(|character: char| character.is_ascii_digit())
        || [" + ", " - ", " * ", " / "].iter().any(|operator| text.contains(operator));
    let is_adjacent_row = |input: &usize| matches!(*input, slot::ABOVE | slot::BELOW);
    text.strip_prefix(name).is_some_and(starts_with_operation)
        || has_arithmetic
            && scope
                .parse_formula(source, &mut Vec::new())
                .is_some_and(|formula| formula.used_inputs.iter().any(is_adjacent_row))
}

fn parse_scores(row: Cell, categories: &[ColumnDef], diagnostics: &mut Diagnostics) -> Vec<Option<Cell>> {
    let (span, mut scores) = (row.span(), vec![None; categories.len()]);
    let Cell::Map(entries) = row else {
        return assign_cells_to_columns(row, categories, 0, false, diagnostics);
    };
    for (name, score) in entries.value.0 {
        if let Some(index) =
            columns::find_column_as(categories, &name, Code::UnknownCategory, "save category", diagnostics)
        {
            scores[index] = Some(score);
        }
    }
    let missing_ids: Vec<_> = categories
        .iter()
        .zip(&scores)
        .filter(|(_, score)| score.is_none())
        .map(|(category, _)| &category.id)
        .collect();
    if let Some(first) = missing_ids.first() {
        let message = format!(
            "row is missing a score for save category {}",
            format_list(missing_ids.iter().map(|id| format!("`{id}`")), "or")
        );
        let help = format!("add `{first}: …`; a dash means that there is no save");
        diagnostics.push(Diagnostic::new(Code::MissingCategory, span, message).with_help(help));
    }
    scores
}

/// Merges the `saves` and `levels` rows into `def`, starting a new row at every band boundary of either.
fn merge_bands(
    row_groups: &[Vec<BandedRow>; 2],
    def: &mut TableDef,
    scope: &Scope,
    diagnostics: &mut Diagnostics,
) {
    let boundaries: BTreeSet<i128> = row_groups
        .iter()
        .flatten()
        .flat_map(|row| [row.band.low.into(), i128::from(row.band.high) + 1])
        .collect();
    let mut parse_copy_formula =
        |source| scope.parse_formula(&SpannedString::new(source, def.span), diagnostics).map(Arc::new);
    let (above, below) = (parse_copy_formula("above"), parse_copy_formula("below"));
    for (&low, &end) in boundaries.iter().zip(boundaries.iter().skip(1)) {
        let band = Band { low: low as i64, high: (end - 1) as i64 };
        let [saves, levels] = row_groups.each_ref().map(|rows| {
            rows[..rows.partition_point(|row| row.band.low <= band.low)]
                .last()
                .filter(|row| row.band.contains(band.low))
        });
        let Some(source_row) = saves.filter(|row| row.band == band).or(levels).or(saves) else { continue };
        Arc::make_mut(&mut def.rows.cells).push(Value::Text(format_band_label(band, source_row)));
        def.rows.spans.push(source_row.key.span);
        for (index, column) in def.columns.iter().enumerate().skip(1) {
            let (row, first_column) =
                if def.scores.contains(&index) { (saves, 1) } else { (levels, def.scores.end) };
            let Some((row, formula)) =
                row.and_then(|row| Some((row, row.formulas.get(index - first_column)?.clone()?)))
            else {
                let cell = row.and_then(|row| row.cells.get(index - first_column)?.clone());
                def.rows.push_cell(cell, column, source_row.key.span, scope, diagnostics);
                continue;
            };
            // If a band is split, its formula fills the part adjacent to the row that it reads, and the other
            // parts copy that value.
            let copy_formula = match formula.used_inputs.contains(&slot::BELOW) {
                true if band.high != row.band.high => below.clone(),
                false if band.low != row.band.low && formula.used_inputs.contains(&slot::ABOVE) => {
                    above.clone()
                }
                _ => None,
            };
            def.rows.push_formula(copy_formula.unwrap_or(formula), row.key.span);
        }
    }
}

/// Formats `band` canonically, with any parenthesized suffix or footnote mark from the key of `source_row`.
fn format_band_label(band: Band, source_row: &BandedRow) -> CompactString {
    let key = source_row.key.trim();
    match key.rfind('(').filter(|_| key.ends_with(')')) {
        Some(suffix_start) => format_compact!("{band} {}", &key[suffix_start..]),
        None => {
            format_compact!("{band}{}", &key[key.trim_end_matches(is_mark).len()..])
        }
    }
}
