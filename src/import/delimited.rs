//! Reads CSV, TSV and other delimited text.

use super::read::{Row, Sheet};
use crate::render::csv::needs_apostrophe;

pub(super) fn read_delimited(text: &str, separator: Option<char>) -> Result<Sheet, String> {
    let detect_separator = || {
        csv_nose::Sniffer::new()
            .sniff_bytes(text.as_bytes())
            .map(|metadata| metadata.dialect.delimiter)
            .ok()
            .filter(|delimiter| {
                b",;\t".contains(delimiter)
                    || (*delimiter == b'|'
                        && text.lines().next().is_some_and(|first_line| first_line.contains('|')))
            })
    };
    let separator = match separator {
        Some(requested) => u8::try_from(requested)
            .ok()
            .filter(u8::is_ascii)
            .ok_or_else(|| format!("`--separator` must be an ASCII character, found `{requested}`"))?,
        None => match detect_separator().unwrap_or(b',') {
            b',' => (*b"\t;").into_iter().find(|other| separates_every_row(text, *other)).unwrap_or(b','),
            other => other,
        },
    };
    let mut reader = csv::ReaderBuilder::new()
        .delimiter(separator)
        .has_headers(false)
        .flexible(true)
        .from_reader(text.as_bytes());
    // Strip the leading apostrophe that stops a spreadsheet from evaluating a cell as a formula.
    let unescape_cell =
        |cell: &str| cell.strip_prefix('\'').filter(|_| needs_apostrophe(cell)).unwrap_or(cell).to_owned();
    let (mut rows, mut embedded_newline_count) = (Vec::new(), 0);
    let mut record = csv::StringRecord::new();
    while reader.read_record(&mut record).map_err(|error| error.to_string())? {
        let (start_line, start_offset) =
            record.position().map_or((0, 0), |start| (start.line() as usize, start.byte() as usize));
        let empty_line_count = text[start_offset..].bytes().take_while(|byte| *byte == b'\n').count();
        let (line, raw) = (
            start_line + empty_line_count,
            text[start_offset..reader.position().byte() as usize].trim_matches('\n'),
        );
        // The CSV reader silently drops unbalanced quotes, so compare each cell with the raw text.
        let matches_raw_text = |cell: &str| {
            raw.contains(&format!("\"{}\"", cell.replace('"', "\"\"")))
                || (raw.contains(cell) && !cell.contains([separator.into(), '\n']))
        };
        let cells = match !raw.contains('"') || record.iter().all(matches_raw_text) {
            true => record.iter().map(unescape_cell).collect(),
            false if separator == b'\t' && !raw.contains('\n') => {
                raw.split('\t').map(unescape_cell).collect()
            }
            false => {
                return Err(format!(
                    "line {line} has a quote that is not closed at the end of its cell; inside a quoted cell, escape `\"` as `\"\"`"
                ));
            }
        };
        rows.push(Row { number: line - embedded_newline_count, cells });
        embedded_newline_count += record.as_slice().matches('\n').count();
    }
    Ok(Sheet { rows, ..Sheet::default() })
}

/// Whether `separator` is in every row that has a comma. The commas are then decimal commas, or part of the text.
fn separates_every_row(text: &str, separator: u8) -> bool {
    let mut builder = csv::ReaderBuilder::new();
    let reader = builder.delimiter(separator).has_headers(false).flexible(true).from_reader(text.as_bytes());
    let records: Vec<_> = reader.into_records().flatten().collect();
    records.iter().any(|record| record.len() > 1)
        && records.iter().all(|record| record.len() > 1 || !record.as_slice().contains(','))
}
