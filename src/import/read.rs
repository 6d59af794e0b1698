//! Reads one sheet from a file in any supported format.

use std::io::Read;
use std::ops::RangeInclusive;
use std::path::Path;

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};

use super::delimited::read_delimited;
use super::markdown::read_markdown_tables;
use super::workbook::read_workbook;
use crate::files::FILE_SIZE_LIMIT;
use tablewright_engine::source::{format_list, get_extension, is_same_name};

/// The input file and its parsing options.
pub(crate) struct ReadOptions<'a> {
    /// `-` is standard input.
    pub file: &'a Path,
    /// The name or number of one sheet or Markdown table.
    pub sheet: Option<&'a str>,
    pub separator: Option<char>,
    pub encoding: Option<&'static encoding_rs::Encoding>,
}

#[derive(Default)]
pub(super) struct Sheet {
    /// The worksheet name, or the Markdown heading that precedes the table.
    pub name: String,
    /// The title, if the file stores one outside the cells.
    pub title: Option<String>,
    pub rows: Vec<Row>,
    /// By row number and column index.
    pub merged_ranges: Vec<MergedRange>,
    /// By column index. A merged cell is not copied into a hidden column.
    pub is_hidden_column: Vec<bool>,
    /// Informational messages for the user.
    pub notes: Vec<String>,
}

pub(super) struct Row {
    /// The 1-based row number in the input file.
    pub number: usize,
    pub cells: Vec<String>,
}

impl Row {
    pub(super) fn count_filled_cells(&self) -> usize {
        self.cells.iter().filter(|cell| !cell.is_empty()).count()
    }

    pub(super) fn join_cells(&self) -> String {
        self.cells.iter().filter(|cell| !cell.is_empty()).cloned().collect::<Vec<_>>().join(" ")
    }
}

pub(super) struct MergedRange {
    pub rows: RangeInclusive<usize>,
    pub columns: RangeInclusive<usize>,
}

pub(super) fn describe_input(file: &Path) -> String {
    if file == "-" { "standard input".into() } else { format!("`{}`", file.display()) }
}

/// Formats a cell reference such as `B7`. `column` is 0-based and `row` is 1-based.
pub(super) fn format_cell_name(column: usize, row: usize) -> String {
    let digits: Vec<_> = std::iter::successors(Some(column), |column| (column / 26).checked_sub(1)).collect();
    digits
        .iter()
        .rev()
        .map(|digit| char::from(b'A' + (digit % 26) as u8))
        .chain(row.to_string().chars())
        .collect()
}

/// `language` is the book's language tag, if its settings give one.
pub(super) fn read_sheet(options: &ReadOptions, language: Option<&str>) -> Result<Sheet, String> {
    let input: Box<dyn Read> = match options.file {
        path if path == "-" => Box::new(std::io::stdin()),
        path => Box::new(std::fs::File::open(path).map_err(|error| error.to_string())?),
    };
    let mut bytes = Vec::new();
    input.take(FILE_SIZE_LIMIT + 1).read_to_end(&mut bytes).map_err(|error| error.to_string())?;
    if bytes.len() as u64 > FILE_SIZE_LIMIT {
        return Err(format!("the input exceeds the size limit of {} MB; split it", FILE_SIZE_LIMIT >> 20));
    }
    let extension = get_extension(&options.file.to_string_lossy());
    if matches!(&*extension, "xlsx" | "xlsm" | "xlsb" | "xls" | "ods") || bytes.starts_with(b"PK\x03\x04") {
        let mut worksheets = read_workbook(&bytes)?;
        let is_requested = |name: &str| options.sheet.is_some_and(|requested| is_same_name(requested, name));
        worksheets.retain(|worksheet| !worksheet.is_empty());
        let hidden_worksheets =
            worksheets.extract_if(.., |worksheet| worksheet.is_hidden && !is_requested(&worksheet.name));
        let notes: Vec<_> = hidden_worksheets
            .map(|worksheet| format!("the hidden sheet `{}` was left out", worksheet.name))
            .collect();
        let mut sheet = select_sheet(worksheets, |worksheet| &worksheet.name, options)?.into_sheet()?;
        sheet.notes.extend(notes);
        return Ok(sheet);
    }
    let encoding = options.encoding.unwrap_or_else(|| guess_encoding(&bytes, language));
    let (text, used_encoding, _) = encoding.decode(&bytes);
    if text.contains('\0') {
        return Err(
            "the input contains NUL characters, so it is not text; save it as CSV with UTF-8 encoding".into(),
        );
    }
    let mut sheets =
        read_text_tables(&text.replace("\r\n", "\n").replace('\r', "\n"), &extension, options.separator)?;
    sheets.retain(|sheet| sheet.rows.iter().any(|row| row.cells.iter().any(|cell| !cell.trim().is_empty())));
    let mut sheet = select_sheet(sheets, |sheet| &sheet.name, options)?;
    if options.encoding.is_none() && used_encoding != encoding_rs::UTF_8 {
        let name = used_encoding.name();
        sheet.notes.push(format!(
            "the input was decoded as {name}; if characters are wrong, import it again with `--encoding`"
        ));
    }
    Ok(sheet)
}

fn select_sheet<T>(mut sheets: Vec<T>, get_name: fn(&T) -> &str, options: &ReadOptions) -> Result<T, String> {
    let index = match options.sheet {
        _ if sheets.is_empty() => return Err("no table found".into()),
        Some(requested) => (sheets.iter().position(|sheet| is_same_name(get_name(sheet), requested)))
            .or_else(|| requested.parse::<usize>().ok()?.checked_sub(1)),
        None => (sheets.len() == 1).then_some(0),
    };
    match index.filter(|index| *index < sheets.len()) {
        Some(index) => Ok(sheets.swap_remove(index)),
        None => {
            let choices = (1..)
                .zip(&sheets)
                .map(|(number, sheet)| format!("{number} ({})", get_name(sheet)).replace(" ()", ""));
            let reason = match options.sheet {
                Some(requested) => format!("no table matches `{requested}`"),
                None => format!("found {} tables", sheets.len()),
            };
            Err(format!("{reason}; select one with `--sheet`: {}", format_list(choices, "or")))
        }
    }
}

fn read_text_tables(text: &str, extension: &str, separator: Option<char>) -> Result<Vec<Sheet>, String> {
    let tables = if matches!(extension, "csv" | "tsv") { Vec::new() } else { read_markdown_tables(text)? };
    if !tables.is_empty() || matches!(extension, "md" | "markdown") {
        return Ok(tables);
    }
    let default_separator = (extension == "tsv" && text.contains('\t')).then_some('\t');
    Ok(vec![read_delimited(text, separator.or(default_separator))?])
}

/// The detector takes its hint as a country's top-level domain, which for most languages is the language code.
fn guess_encoding(bytes: &[u8], language: Option<&str>) -> &'static encoding_rs::Encoding {
    const DOMAINS: [(&str, &str); 17] = [
        ("ar", "sa"),
        ("be", "by"),
        ("bs", "ba"),
        ("ca", "es"),
        ("cs", "cz"),
        ("el", "gr"),
        ("en", "uk"),
        ("et", "ee"),
        ("fa", "ir"),
        ("he", "il"),
        ("ja", "jp"),
        ("ko", "kr"),
        ("sl", "si"),
        ("sr", "rs"),
        ("uk", "ua"),
        ("vi", "vn"),
        ("zh", "cn"),
    ];
    let code: Option<String> =
        language.map(|tag| tag.chars().take_while(char::is_ascii_alphabetic).collect());
    let code = code.map(|code| code.to_ascii_lowercase());
    let domain = code.as_deref().map(|code| {
        DOMAINS.iter().find(|(language, _)| *language == code).map_or(code, |(_, domain)| domain)
    });
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    detector.feed(bytes, true);
    detector.guess(domain.map(str::as_bytes), Utf8Detection::Allow)
}
