//! Office Open XML workbooks. Calamine reads the cells; hidden rows and columns come from each sheet's XML.

use std::io::Cursor;

use calamine::{DataRef, Dimensions, Reader, SheetType, SheetVisible, Xlsx};
use roxmltree::Document;

use super::number_format::{CellFormat, CellFormatter};
use super::{Archive, MISSING_RESULT, MergedRange, Worksheet, describe_read_error, get_attribute, read_part};

pub(super) fn read_worksheets(bytes: &[u8], archive: &mut Archive) -> Result<Vec<Worksheet>, String> {
    let mut workbook = Xlsx::new(Cursor::new(bytes)).map_err(describe_read_error)?;
    let (paths, has_1904_epoch) = (read_sheet_paths(archive)?, workbook.has_1904_epoch());
    let mut worksheets = Vec::new();
    for metadata in
        workbook.sheets_metadata().to_vec().into_iter().filter(|sheet| sheet.typ == SheetType::WorkSheet)
    {
        let (name, is_hidden) = (metadata.name, metadata.visible != SheetVisible::Visible);
        let merged_ranges = workbook.merge_cells_by_sheet_name(&name).map_err(describe_read_error)?;
        let merged_ranges = merged_ranges.iter().map(convert_dimensions).collect();
        let mut worksheet =
            Worksheet { name: name.clone(), is_hidden, merged_ranges, ..Worksheet::default() };

        let mut reader = workbook.worksheet_cells_reader(&name).map_err(describe_read_error)?;
        let formats = reader.styles().iter().map(|style| match &style.number_format {
            Some(format) => {
                CellFormat { id: format.format_id.unwrap_or(0), code: Some(format.format_code.clone()) }
            }
            None => CellFormat::default(),
        });
        let formatter = CellFormatter::new(formats, has_1904_epoch);
        while let Some((cell, style_index)) = reader.next_cell_with_style_id().map_err(describe_read_error)? {
            let (row, column) = cell.get_position();
            if *cell.get_value() != DataRef::Empty {
                let text = formatter.format_cell(&cell.get_value().clone().into(), style_index);
                worksheet.add_cell(row as usize, column as usize, text);
            }
        }
        drop(reader);

        let path = paths.iter().find(|(sheet_name, _)| *sheet_name == name);
        let (_, path) = path
            .ok_or_else(|| describe_read_error(format!("sheet `{name}` has no XML part in the archive")))?;
        read_layout(&read_part(archive, path)?, &mut worksheet)?;
        worksheets.push(worksheet);
    }
    Ok(worksheets)
}

pub(super) fn convert_dimensions(&Dimensions { start, end }: &Dimensions) -> MergedRange {
    MergedRange { rows: start.0 as usize..=end.0 as usize, columns: start.1 as usize..=end.1 as usize }
}

/// Each sheet's name, with the path of its part in the archive.
fn read_sheet_paths(archive: &mut Archive) -> Result<Vec<(String, String)>, String> {
    let (workbook, relationships) =
        (read_part(archive, "xl/workbook.xml")?, read_part(archive, "xl/_rels/workbook.xml.rels")?);
    let workbook = Document::parse(&workbook).map_err(describe_read_error)?;
    let relationships = Document::parse(&relationships).map_err(describe_read_error)?;
    let sheets = workbook.descendants().filter(|node| node.tag_name().name() == "sheet");
    let paths = sheets.filter_map(|sheet| {
        let id = get_attribute(sheet, "id")?;
        let target =
            relationships.descendants().find(|node| node.attribute("Id") == Some(id))?.attribute("Target")?;
        let path = target.strip_prefix('/').map_or_else(|| format!("xl/{target}"), String::from);
        Some((sheet.attribute("name")?.into(), path))
    });
    Ok(paths.collect())
}

/// Adds the hidden rows and columns, and the formulas that have no saved result.
fn read_layout(xml: &str, worksheet: &mut Worksheet) -> Result<(), String> {
    let (document, mut row_number) = (Document::parse(xml).map_err(describe_read_error)?, 0);
    for node in document.descendants() {
        let get_number = |name| node.attribute(name)?.parse::<usize>().ok();
        let is_hidden = |size_attribute| {
            matches!(node.attribute("hidden"), Some("1" | "true"))
                || node
                    .attribute(size_attribute)
                    .is_some_and(|size: &str| size.parse().is_ok_and(|size: f64| size < 0.5))
        };
        match node.tag_name().name() {
            "col" if is_hidden("width") => {
                let [first, last] =
                    ["min", "max"].map(|name| get_number(name).unwrap_or(1).saturating_sub(1));
                worksheet.hidden_columns.push(first..=last);
            }
            "row" if node.parent().is_some_and(|parent| parent.tag_name().name() == "sheetData") => {
                row_number = get_number("r").unwrap_or(row_number + 1).max(1);
                if is_hidden("ht") {
                    worksheet.hidden_rows.push(row_number - 1..=row_number - 1);
                }
                for (index, cell) in node.children().filter(|cell| cell.is_element()).enumerate() {
                    let find_child = |name| cell.children().find(|child| child.tag_name().name() == name);
                    // A formula whose result is empty text has the type `str`.
                    let has_result = find_child("is").is_some()
                        || find_child("v").is_some_and(|value| {
                            value.text().is_some() || cell.attribute("t") == Some("str")
                        });
                    if find_child("f").is_some() && !has_result {
                        let column = cell.attribute("r").map_or(index, parse_column_index);
                        worksheet.add_cell(row_number - 1, column, Err(MISSING_RESULT.into()));
                    }
                }
            }
            _ => {}
        }
    }
    Ok(())
}

/// The column of a cell name such as `AB12`.
fn parse_column_index(name: &str) -> usize {
    let letters = name.bytes().take_while(u8::is_ascii_uppercase).take(3);
    letters.fold(0, |number, byte| number * 26 + usize::from(byte - b'A') + 1).saturating_sub(1)
}
