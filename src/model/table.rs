//! Lowers a table file to a [`TableDef`].

use super::rows::LiteralRows;
use super::{
    Axis, AxisValues, CellOverride, ColumnDef, Each, Grid, InterpolatedString, LoweringContext, Scope,
    TableDef, columns, slot,
};
use crate::load::{self, CellFormula, Items, TableFile};
use tablewright_engine::expr::{Band, Value};
use tablewright_engine::source::{Code, Diagnostic, Diagnostics, Span, SpannedString, format_as_heading};

impl LoweringContext<'_> {
    /// Returns `None` if a formula is invalid. After other errors the table is kept, so that later phases can
    /// report more.
    pub(super) fn lower_table(
        &self,
        mut file: TableFile,
        mut def: TableDef,
        diagnostics: &mut Diagnostics,
    ) -> Option<TableDef> {
        validate_table_keys(&file, def.span).map_err(|diagnostic| diagnostics.push(*diagnostic)).ok()?;
        let mut scope = self.create_scope();
        def.each = Each::new(&file.each, &mut scope, diagnostics)?;
        let mut is_valid = true;

        if let Some(title) = &file.title {
            let title = if def.each.is_some() {
                InterpolatedString::new(title, &scope, diagnostics)
            } else {
                Some(InterpolatedString::from_literal(title))
            };
            is_valid &= title.map(|title| def.title = title).is_some();
        }
        is_valid &= scope
            .parse_optional_formula(file.roll.as_ref(), diagnostics)
            .map(|roll| def.roll = roll)
            .is_some();

        let column_axis = if file.cell.is_some() && file.axes.len() > 1 { file.axes.0.pop() } else { None };
        for (index, (name, values)) in file.axes.iter().enumerate() {
            let axis = lower_axis(name, values, &scope, slot::CELLS + index, diagnostics);
            let heading = axis.as_ref().map(|axis| axis.heading.clone()).unwrap_or_default();
            def.columns.push(ColumnDef { id: name.text.clone(), heading, ..ColumnDef::default() });
            is_valid &= axis.map(|axis| def.axes.push(axis)).is_some();
        }
        let column_axis = column_axis
            .map(|(name, values)| (lower_axis(&name, &values, &scope, slot::COLUMN, diagnostics), name));
        let mut cells = match file.cell {
            None => Vec::new(),
            Some(CellFormula::Text(source)) => vec![(SpannedString::default(), source)],
            Some(CellFormula::Map(sources)) => sources.0,
        };
        if column_axis.is_none() {
            file.columns.extend(cells.drain(..).map(columns::build_derived_column));
        }
        if file.columns.is_empty() {
            file.columns = columns::infer_columns(file.rows.as_ref(), self.translations);
        }
        is_valid &= columns::resolve_columns(&mut def.columns, file.columns, &mut scope, diagnostics);
        if let Some((axis, name)) = column_axis {
            scope.bind(&name, slot::COLUMN);
            let cells: Vec<_> = cells
                .iter()
                .map(|(name, source)| Some((name.text.clone(), scope.parse_formula(source, diagnostics)?)))
                .collect();
            def.grid = axis.zip(cells.into_iter().collect()).map(|(axis, cells)| Grid { axis, cells });
            is_valid &= def.grid.is_some();
        }
        is_valid &= scope
            .parse_optional_formula(file.derive.as_ref(), diagnostics)
            .map(|derive| def.derive = derive)
            .is_some();
        if let Some(rows) = file.rows {
            def.rows = LiteralRows::new(rows, &def.columns, file.derive.is_some(), &scope, diagnostics);
        }
        for (row, cells) in file.overrides.0 {
            def.overrides.extend(cells.0.into_iter().map(|(column, value)| CellOverride {
                row: row.clone(),
                column,
                value,
            }));
        }
        def.add_notes_and_checks(file.notes, &file.checks, self.create_scope(), diagnostics);
        (def.view, def.is_shaded) = (file.show, file.shade.unwrap_or(true));
        (is_valid && !def.rows.has_invalid_formula).then_some(def)
    }
}

fn validate_table_keys(file: &TableFile, file_span: Span) -> Result<(), Box<Diagnostic>> {
    let first_axis = file.axes.first().map(|(name, _)| name.span);
    let (code, span, message, help) = match (first_axis, &file.rows) {
        (Some(span), Some(_)) => {
            (Code::WrongValue, span, "`for` and `rows` are mutually exclusive", "remove one of them")
        }
        (Some(span), None) if file.cell.is_none() && file.columns.is_empty() => (
            Code::MissingKey,
            span,
            "a table with `for` requires `cell` or `columns`",
            "add `cell: formula`, or `columns` with a `value` each",
        ),
        (None, None) => (
            Code::MissingKey,
            file_span,
            "a table requires `rows` or `for`",
            "add `columns` and `rows`, or `for` and `cell`",
        ),
        (None, Some(load::Rows::List(rows)))
            if file.columns.is_empty() && !matches!(rows.first(), Some(load::Cell::Map(_))) =>
        {
            (
                Code::MissingKey,
                rows.first().map_or(file_span, load::Cell::span),
                "a table requires `columns` unless its `rows` are mappings",
                "add `columns: [First, Second]`",
            )
        }
        _ => return Ok(()),
    };
    Err(Box::new(Diagnostic::new(code, span, message).with_help(help)))
}

enum AxisSource<'a> {
    Formula(&'a SpannedString),
    List(&'a [SpannedString]),
}

fn lower_axis(
    name: &SpannedString,
    declaration: &load::Axis,
    scope: &Scope,
    input_index: usize,
    diagnostics: &mut Diagnostics,
) -> Option<Axis> {
    let (items, details) = match declaration {
        load::Axis::Text(source) => (AxisSource::Formula(source), None),
        load::Axis::List(items) => (AxisSource::List(items), None),
        load::Axis::Map(details) => match &details.items {
            Items::Text(source) => (AxisSource::Formula(source), Some(details)),
            Items::List(items) => (AxisSource::List(items), Some(details)),
        },
    };
    let values = match items {
        // `1-20` is parsed as the range `1..20`, not as a subtraction.
        AxisSource::Formula(source)
            if let Some(band) = Band::try_parse(source)
                .filter(|band| band.low < band.high && band.low > i64::MIN && band.high < i64::MAX) =>
        {
            let range = format!("{}..{}", band.low, band.high);
            let source =
                if source.contains("..") { source.clone() } else { SpannedString::new(range, source.span) };
            scope.parse_formula(&source, diagnostics).map(AxisValues::Formula)
        }
        AxisSource::Formula(source) => scope.parse_formula(source, diagnostics).map(AxisValues::Formula),
        AxisSource::List(items) => {
            Some(AxisValues::Literal(items.iter().map(|item| Value::Text(item.text.clone())).collect()))
        }
    };
    let mut label_scope = scope.clone();
    label_scope.bind_checked(name, input_index, diagnostics);
    let label = label_scope
        .parse_optional_formula(details.and_then(|details| details.label.as_ref()), diagnostics)?;
    let heading = details.and_then(|details| details.name.as_ref());
    let heading = heading.map_or_else(|| format_as_heading(name).into(), |heading| heading.text.clone());
    Some(Axis { name: name.text.clone(), heading, span: name.span, values: values?, label })
}
