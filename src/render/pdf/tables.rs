//! Tables as JSON for the templates, with the width of every cell. Measuring here is much faster than in Typst.

use serde::Serialize;
use serde_json::{Value, json};

use super::HandoutConverter;
use super::inlines::WordLength;
use crate::view::{Alignment, Cell, Inline, InlineStyle, TableView};

/// An upper bound on the width of bold text, relative to regular text.
const BOLD_SCALE: f64 = 1.14;
/// An image in a cell is assumed to be this many ems wide, and as many lines high.
const IMAGE_SIZE: usize = 8;

/// Widths are in ems.
#[derive(Serialize)]
struct ColumnMetrics {
    align: Alignment,
    #[serde(rename = "word")]
    max_word_width: f64,
    #[serde(rename = "cell")]
    max_body_width: f64,
    /// Including the header.
    #[serde(rename = "all")]
    max_width: f64,
}

#[derive(Default)]
struct TextMetrics {
    line_width: f64,
    word_width: f64,
    max_line_width: f64,
    max_word_width: f64,
    break_count: usize,
    word_length: WordLength,
}

impl TextMetrics {
    fn add_width(&mut self, width: f64, ends_word: bool) {
        self.line_width += width;
        self.word_width = if ends_word { 0.0 } else { self.word_width + width };
        self.max_line_width = self.max_line_width.max(self.line_width);
        self.max_word_width = self.max_word_width.max(self.word_width);
    }
}

impl<'a> HandoutConverter<'a> {
    fn measure_inlines(&self, inlines: &[Inline], scale: f64, metrics: &mut TextMetrics) {
        let measure_text = |text: &str, min_advance: f64, metrics: &mut TextMetrics| {
            for character in
                text.chars().map(|character| if character.is_control() { ' ' } else { character })
            {
                let ends_word = metrics.word_length.advance(character) || character == ' ';
                metrics.add_width(self.fonts.get_advance(character).max(min_advance) * scale, ends_word);
            }
        };
        for inline in inlines {
            match inline {
                Inline::Text(text) => measure_text(text, 0.0, metrics),
                Inline::Code(code) => measure_text(code, 0.47, metrics),
                Inline::Computed(value) => {
                    measure_text(&value.text, if value.as_die_face().is_some() { 1.15 } else { 0.0 }, metrics)
                }
                Inline::Break => {
                    (metrics.line_width, metrics.word_width, metrics.word_length) = Default::default();
                    metrics.break_count += 1;
                }
                Inline::Styled(InlineStyle::Strong, content) => {
                    self.measure_inlines(content, BOLD_SCALE, metrics)
                }
                Inline::Styled(InlineStyle::Aside, content) => {
                    metrics.add_width(0.5, false);
                    self.measure_inlines(content, scale * 0.82, metrics);
                }
                Inline::Styled(_, content) => self.measure_inlines(content, scale, metrics),
                Inline::Link(link) => self.measure_inlines(&link.content, scale, metrics),
                Inline::Image(_) => {
                    metrics.add_width(IMAGE_SIZE as f64, false);
                    metrics.break_count += IMAGE_SIZE;
                }
                Inline::Footnote(_) | Inline::Task { .. } => metrics.add_width(0.9, false),
                Inline::Anchor(_) => {}
            }
        }
    }

    /// Also widens `columns` to fit the row.
    fn convert_row(&mut self, cells: &[Cell], is_header: bool, columns: &mut [ColumnMetrics]) -> Value {
        let (mut nodes, mut first_column) = (Vec::with_capacity(cells.len()), 0);
        for cell in cells {
            let mut metrics = TextMetrics::default();
            self.measure_inlines(&cell.content, if is_header { BOLD_SCALE } else { 1.03 }, &mut metrics);
            for column in columns.iter_mut().skip(first_column).take(cell.column_span) {
                column.max_word_width =
                    column.max_word_width.max(metrics.max_word_width / cell.column_span as f64);
                column.max_width = column.max_width.max(metrics.max_line_width / cell.column_span as f64);
                if !is_header && cell.column_span == 1 {
                    column.max_body_width = column.max_body_width.max(metrics.max_line_width);
                }
            }
            first_column += cell.column_span;
            nodes.push(json!({
                "content": self.convert_inlines(&cell.content),
                "span": cell.column_span,
                "shade": cell.shade,
                "width": metrics.max_line_width,
                "breaks": metrics.break_count,
            }));
        }
        nodes.into()
    }

    pub(super) fn convert_table(&mut self, table: &'a TableView) -> Value {
        let mut node = self.convert_figure("table", table);
        let columns = table.columns.iter().map(|column| ColumnMetrics {
            align: column.alignment,
            max_word_width: 0.5,
            max_body_width: 0.5,
            max_width: 0.5,
        });
        let mut columns: Vec<_> = columns.collect();
        node["head"] = table.head.iter().map(|row| self.convert_row(row, true, &mut columns)).collect();
        node["rows"] = table.rows().map(|row| self.convert_row(&row, false, &mut columns)).collect();
        (node["columns"], node["is_roll"]) = (json!(columns), table.roll.is_some().into());
        node
    }
}
