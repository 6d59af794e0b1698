//! Excel 97–2003 workbooks. Calamine reads the values; formats and hidden cells come from the [MS-XLS] records.

use std::io::{Cursor, Read};

use calamine::{Reader, SheetVisible, Xls};
use rustc_hash::FxHashMap;

use super::number_format::{CellFormat, CellFormatter};
use super::xlsx::convert_dimensions;
use super::{Worksheet, describe_read_error};

const END_OF_SUBSTREAM: usize = 0x000a;
const COLUMN_INFO: usize = 0x007d;
const BOUND_SHEET: usize = 0x0085;
const MULTIPLE_RK: usize = 0x00bd;
const CELL_STYLE: usize = 0x00e0;
const ROW: usize = 0x0208;
const FORMAT: usize = 0x041e;
/// Formula, LabelSst, Number, Label and RK, which all start with a row, a column and a style index.
const SINGLE_CELL_RECORDS: [usize; 5] = [0x0006, 0x00fd, 0x0203, 0x0204, 0x027e];

/// The 16-bit field at `offset`, or 0 if the record is too short.
fn read_field(record: &[u8], offset: usize) -> usize {
    record.get(offset..).and_then(<[u8]>::first_chunk).map_or(0, |bytes| u16::from_le_bytes(*bytes).into())
}

/// The type and data of each record of the substream that starts at `offset`.
fn split_records(stream: &[u8], mut offset: usize) -> impl Iterator<Item = (usize, &[u8])> {
    std::iter::from_fn(move || {
        let (kind, length) = (read_field(stream, offset), read_field(stream, offset + 2));
        offset += 4 + length;
        stream.get(offset - length..offset).filter(|_| kind != END_OF_SUBSTREAM).map(|data| (kind, data))
    })
}

/// A string's flags byte says whether its characters take one byte or two.
fn decode_string(bytes: &[u8]) -> String {
    match bytes.split_first() {
        Some((flags, text)) if flags & 1 == 1 => {
            encoding_rs::UTF_16LE.decode_without_bom_handling(text).0.into()
        }
        Some((_, text)) => encoding_rs::mem::decode_latin1(text).into(),
        None => String::new(),
    }
}

pub(super) fn read_worksheets(bytes: &[u8]) -> Result<Vec<Worksheet>, String> {
    let mut workbook = Xls::new(Cursor::new(bytes)).map_err(describe_read_error)?;
    let mut stream = Vec::new();
    cfb::CompoundFile::open(Cursor::new(bytes))
        .and_then(|mut file| file.open_stream("Workbook")?.read_to_end(&mut stream))
        .map_err(|error| format!("not an Excel 97–2003 workbook ({error}); save it as xlsx"))?;

    let (mut format_codes, mut format_ids, mut sheet_offsets) =
        (FxHashMap::default(), Vec::new(), FxHashMap::default());
    for (kind, record) in split_records(&stream, 0) {
        let read_string = |offset| decode_string(record.get(offset..).unwrap_or_default());
        match kind {
            FORMAT => _ = format_codes.insert(read_field(record, 0), read_string(4)),
            CELL_STYLE => format_ids.push(read_field(record, 2)),
            BOUND_SHEET => {
                _ = sheet_offsets.insert(read_string(7), read_field(record, 0) | read_field(record, 2) << 16)
            }
            _ => {}
        }
    }
    let formats =
        format_ids.iter().map(|id| CellFormat { id: *id as u32, code: format_codes.get(id).cloned() });
    let formatter = CellFormatter::new(formats, workbook.has_1904_epoch());

    let mut worksheets = Vec::new();
    for metadata in workbook.sheets_metadata().to_vec() {
        let (name, is_hidden) = (metadata.name, metadata.visible != SheetVisible::Visible);
        let offset = *sheet_offsets
            .get(&name)
            .ok_or_else(|| describe_read_error(format!("sheet `{name}` has no records")))?;
        let range = workbook.worksheet_range(&name).map_err(describe_read_error)?;
        let merged_ranges = workbook.merge_cells_by_sheet_name(&name).map_err(describe_read_error)?;
        let merged_ranges = merged_ranges.iter().map(convert_dimensions).collect();
        let mut worksheet = Worksheet { name, is_hidden, merged_ranges, ..Worksheet::default() };
        let style_indexes = read_layout(split_records(&stream, offset), &mut worksheet);
        let (top, left) = range.start().unwrap_or_default();
        for (row, column, value) in range.used_cells() {
            let (row, column) = (top as usize + row, left as usize + column);
            let style_index = style_indexes.get(&(row, column)).copied().unwrap_or(0);
            worksheet.add_cell(row, column, formatter.format_cell(value, style_index));
        }
        worksheets.push(worksheet);
    }
    Ok(worksheets)
}

/// Adds the hidden rows and columns, and returns the style index of each cell.
fn read_layout<'a>(
    records: impl Iterator<Item = (usize, &'a [u8])>,
    worksheet: &mut Worksheet,
) -> FxHashMap<(usize, usize), usize> {
    let mut style_indexes = FxHashMap::default();
    for (kind, record) in records {
        let [first, second] = [0, 2].map(|offset| read_field(record, offset));
        match kind {
            ROW if read_field(record, 12) & 0x20 != 0 => worksheet.hidden_rows.push(first..=first),
            COLUMN_INFO if read_field(record, 8) & 1 != 0 || read_field(record, 4) == 0 => {
                worksheet.hidden_columns.push(first..=second);
            }
            MULTIPLE_RK => {
                let cells = 0..record.len().saturating_sub(6) / 6;
                style_indexes
                    .extend(cells.map(|index| ((first, second + index), read_field(record, 4 + 6 * index))));
            }
            _ if SINGLE_CELL_RECORDS.contains(&kind) => {
                _ = style_indexes.insert((first, second), read_field(record, 4))
            }
            _ => {}
        }
    }
    style_indexes
}
