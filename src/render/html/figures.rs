//! The variables of the templates for tables, records, charts and calculators.

use std::fmt::Write;

use indexmap::IndexSet;
use rustc_hash::FxBuildHasher;
use tera::Value;

use super::inlines::format_exact_value;
use super::{PageWriter, to_script_json};
use crate::render::templates::values::{
    Fields, build_list, build_map, describe_cells, describe_fields, describe_figure,
};
use crate::render::{RenderResult, chart};
use crate::view::{Alignment, CalculatorView, Cell, ChartView, Inline, RecordView, TableView, to_plain_text};

/// Which cells of a row are `th` elements.
#[derive(Clone, Copy, PartialEq, Eq)]
enum HeaderCells {
    All,
    First,
    None,
}

fn get_class(alignment: Alignment) -> &'static str {
    match alignment {
        Alignment::Left => "l",
        Alignment::Center => "c",
        Alignment::Right => "r",
    }
}

/// The alignment that the table's class sets, so that most cells need no class.
fn get_default_alignment(table: &TableView) -> Alignment {
    let centered_count = table.columns.iter().filter(|column| column.alignment == Alignment::Center).count();
    if centered_count * 2 > table.columns.len() { Alignment::Center } else { Alignment::Left }
}

impl PageWriter<'_> {
    /// A table that `is_nested` in a chart or a calculator leaves its anchor and caption to that.
    fn describe_heading(&mut self, table: &TableView, is_nested: bool) -> Fields {
        let mut fields = describe_figure(table);
        fields.push(("anchor", if is_nested { "" } else { &table.anchor }.into()));
        fields.push(("caption", self.render_inlines(if is_nested { &[] } else { &table.caption })));
        fields
    }

    fn describe_notes(&mut self, notes: &[Vec<Inline>]) -> (&'static str, Value) {
        ("notes", build_list(notes.iter().map(|note| self.render_inlines(note))))
    }

    pub(super) fn write_table(&mut self, table: &TableView, is_nested: bool) -> RenderResult {
        let (mut fields, alignment) = (self.describe_heading(table, is_nested), get_default_alignment(table));
        let head = build_list(
            table.head.iter().map(|row| self.render_row(table, row, HeaderCells::All, alignment, &mut None)),
        );
        // Only in a data table is the first column known to name the rows.
        let header_cells = if table.source_id.is_some() { HeaderCells::First } else { HeaderCells::None };
        let (mut body, mut contents) = (
            Vec::with_capacity(table.row_count()),
            self.site.templates.is_overridden("table.html").then(Vec::new),
        );
        table
            .visit_rows(|row| body.push(self.render_row(table, row, header_cells, alignment, &mut contents)));
        let roll = table.roll.as_ref().map(|roll| {
            let chances: Vec<_> = roll.chances.iter().map(|chance| (*chance as f32).to_string()).collect();
            build_map([("dice", roll.dice.as_str().into()), ("chances", chances.join(" ").into())])
        });
        fields.extend([
            ("class", get_class(alignment).into()),
            ("head", head),
            ("body", body.into()),
            ("roll", roll.into()),
        ]);
        fields.push(self.describe_notes(if is_nested { &[] } else { &table.notes }));
        fields.extend(contents.map(|contents| describe_cells(table, "html", contents)).unwrap_or_default());
        self.write_template("table", fields)
    }

    /// Returns an element for each cell. `contents`, if present, receives each cell's inner HTML.
    fn render_row(
        &mut self,
        table: &TableView,
        cells: &[Cell],
        header_cells: HeaderCells,
        default_alignment: Alignment,
        contents: &mut Option<Vec<Value>>,
    ) -> Value {
        let (mut elements, mut column, start) = (Vec::with_capacity(cells.len()), 0, self.html.len());
        for cell in cells {
            let (opening, closing) = match header_cells {
                _ if cell.content.is_empty() => ("<td", "</td>"),
                HeaderCells::All => ("<th", "</th>"),
                HeaderCells::First if column == 0 => ("<th scope=\"row\"", "</th>"),
                _ => ("<td", "</td>"),
            };
            self.html += opening;
            let alignment = table.columns.get(column).map_or(default_alignment, |column| column.alignment);
            match (cell.column_span, cell.shade) {
                (2.., _) => _ = write!(self.html, " colspan=\"{}\"", cell.column_span),
                (_, 1..) => _ = write!(self.html, " class=\"{} s{}\"", get_class(alignment), cell.shade),
                _ if alignment != default_alignment => {
                    self.html.extend([" class=\"", get_class(alignment), "\""])
                }
                _ => {}
            }
            self.html.push('>');
            let content_start = self.html.len();
            self.write_inlines(&cell.content);
            if let Some(contents) = contents {
                contents.push(Value::safe_string(&self.html[content_start..]));
            }
            self.html += closing;
            elements.push(self.take_markup(start));
            column += cell.column_span;
        }
        elements.into()
    }

    fn render_nested_table(&mut self, table: &TableView) -> RenderResult<Value> {
        let start = self.html.len();
        self.write_table(table, true)?;
        Ok(self.take_markup(start))
    }

    pub(super) fn write_record(&mut self, record: &RecordView) -> RenderResult {
        let mut fields = self.describe_heading(&record.table, false);
        fields.push(("fields", describe_fields(record, "html", |cell| self.render_inlines(&cell.content))));
        fields.push(self.describe_notes(&record.table.notes));
        self.write_template("record", fields)
    }

    pub(super) fn write_chart(&mut self, chart: &ChartView) -> RenderResult {
        let mut fields = self.describe_heading(&chart.table, false);
        fields.push(("svg", Value::safe_string(&chart::render_svg(chart, false))));
        fields.push(("description", chart.describe().into()));
        fields.push(("table", self.render_nested_table(&chart.table)?));
        fields.push(self.describe_notes(&chart.table.notes));
        self.write_template("chart", fields)
    }

    /// The script gets every result precomputed: the distinct ones, and an index into those for each combination.
    pub(super) fn write_calculator(&mut self, calculator: &CalculatorView) -> RenderResult {
        let (mut distinct, mut indexes) = (IndexSet::<_, FxBuildHasher>::default(), Vec::new());
        calculator.visit_results(|cell| {
            let (exact, formula_index) = match &cell.content[..] {
                [Inline::Computed(value)] => (format_exact_value(value), Some(self.intern_formula(value))),
                _ => ("".into(), None),
            };
            indexes.push(distinct.insert_full((to_plain_text(&cell.content), exact, formula_index)).0);
        });
        let outputs = calculator.output_names.iter().zip(&indexes);
        let outputs = outputs.map(|(name, &index)| {
            build_map([("name", name.as_str().into()), ("text", distinct[index].0.as_str().into())])
        });

        let mut fields = self.describe_heading(&calculator.table, false);
        fields.push(("inputs", Value::from_serializable(&calculator.inputs)));
        fields.push(("outputs", build_list(outputs)));
        fields.push(("results", Value::safe_string(&to_script_json(&(&distinct, &indexes)))));
        fields.push((
            "table",
            calculator.get_printable_table().map(|table| self.render_nested_table(table)).transpose()?.into(),
        ));
        fields.push(self.describe_notes(&calculator.table.notes));
        self.write_template("calculator", fields)
    }
}
