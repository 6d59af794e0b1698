//! The variables of the templates for tables, records, charts and calculators.

use tera::Value;
use unicode_width::UnicodeWidthStr;

use super::PageWriter;
use super::inlines::InlineContext;
use crate::render::templates::values::{
    Fields, build_list, describe_cells, describe_fields, describe_figure,
};
use crate::render::{Format, RenderResult, chart};
use crate::view::{Alignment, CalculatorView, Cell, ChartView, RecordView, TableView};

/// A wider cell does not widen its column, so that one sentence does not pad every row.
const MAX_PADDED_WIDTH: usize = 32;

impl PageWriter<'_> {
    /// A table that `is_nested` in a chart or a calculator leaves its caption and notes to that.
    fn describe_caption_and_notes(&mut self, table: &TableView, is_nested: bool) -> Fields {
        let caption = if is_nested {
            String::new()
        } else {
            self.render_anchor(&table.anchor) + &self.render_title(&table.caption)
        };
        let notes = table
            .notes
            .iter()
            .filter(|_| !is_nested)
            .map(|note| self.render_line(note, InlineContext::Paragraph));
        let notes = build_list(notes.filter(|note| !note.is_empty()).map(|note| Value::safe_string(&note)));
        let mut fields = describe_figure(table);
        fields.extend([("caption", Value::safe_string(&caption)), ("notes", notes)]);
        fields
    }

    fn render_cell(&mut self, cell: &Cell) -> Value {
        Value::safe_string(&self.render_line(&cell.content, InlineContext::Cell))
    }

    /// `head`, `delimiters` and `body`: one padded cell for each column.
    fn describe_grid(&mut self, table: &TableView) -> Fields {
        let mut lines = vec![Vec::from_iter(
            table.flatten_head().iter().map(|heading| self.render_line(heading, InlineContext::Cell)),
        )];
        table.visit_rows(|row| {
            let mut line = Vec::with_capacity(table.columns.len());
            for cell in row {
                line.push(self.render_line(&cell.content, InlineContext::Cell));
                line.extend(std::iter::repeat_n(String::new(), cell.column_span - 1));
            }
            lines.push(line);
        });
        let measure_column = |column: usize| {
            lines
                .iter()
                .map(|line| line[column].width())
                .filter(|width| *width <= MAX_PADDED_WIDTH)
                .fold(3, usize::max)
        };
        let widths: Vec<_> = (0..table.columns.len()).map(measure_column).collect();
        let delimiters = table.columns.iter().zip(&widths).map(|(column, &width)| match column.alignment {
            Alignment::Left => "-".repeat(width),
            Alignment::Center => format!(":{}:", "-".repeat(width - 2)),
            Alignment::Right => format!("{}:", "-".repeat(width - 1)),
        });
        let pad_line = |line: Vec<String>| {
            build_list(line.into_iter().zip(&widths).map(|(mut cell, width)| {
                cell.extend(std::iter::repeat_n(' ', width.saturating_sub(cell.width())));
                Value::safe_string(&cell)
            }))
        };
        let mut lines = lines.into_iter().map(pad_line);
        vec![
            ("head", lines.next().into()),
            ("delimiters", pad_line(delimiters.collect())),
            ("body", build_list(lines)),
        ]
    }

    pub(super) fn render_table(&mut self, table: &TableView, is_nested: bool) -> RenderResult<String> {
        let mut fields = self.describe_caption_and_notes(table, is_nested);
        fields.extend(self.describe_grid(table));
        if self.templates.is_overridden("table.md") {
            let mut contents = Vec::new();
            table.visit_rows(|row| contents.extend(row.iter().map(|cell| self.render_cell(cell))));
            fields.extend(describe_cells(table, "markdown", contents));
        }
        self.render_figure("table", fields)
    }

    pub(super) fn render_record(&mut self, record: &RecordView) -> RenderResult<String> {
        let mut fields = self.describe_caption_and_notes(&record.table, false);
        fields.extend(self.describe_grid(&record.table));
        if self.templates.is_overridden("record.md") {
            fields.push(("fields", describe_fields(record, "markdown", |cell| self.render_cell(cell))));
        }
        self.render_figure("record", fields)
    }

    /// Also writes the chart to an SVG file beside the page.
    pub(super) fn render_chart(&mut self, chart: &ChartView) -> RenderResult<String> {
        let url = self.page.as_ref().map(|page| {
            let path = format!("{}.{}.svg", page.context.book.pages[page.id].path, chart.table.anchor);
            page.context.sink.write_file(Format::Markdown, &path, chart::render_svg(chart, true).as_bytes());
            Value::safe_string(&page.urls.get_path_url(&path))
        });
        let mut fields = self.describe_caption_and_notes(&chart.table, false);
        let table = Value::safe_string(&self.render_table(&chart.table, true)?);
        fields.extend([("url", url.into()), ("description", chart.describe().into()), ("table", table)]);
        self.render_figure("chart", fields)
    }

    pub(super) fn render_calculator(&mut self, calculator: &CalculatorView) -> RenderResult<String> {
        let mut fields = self.describe_caption_and_notes(&calculator.table, false);
        let table =
            calculator.get_printable_table().map(|table| self.render_table(table, true)).transpose()?;
        fields.push(("table", table.map(|table| Value::safe_string(&table)).into()));
        self.render_figure("calculator", fields)
    }
}
