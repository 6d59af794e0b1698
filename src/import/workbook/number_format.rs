//! The text that Excel displays for a cell.

use calamine::Data;
use ssfmt::{DateSystem, FormatOptions, NumberFormat};

/// A cell's number format: the id of a built-in one, and its format code if the file gives one.
#[derive(Clone, Default)]
pub(super) struct CellFormat {
    pub id: u32,
    pub code: Option<String>,
}

/// Formats cells by their style index.
pub(super) struct CellFormatter {
    /// `Ok(None)` for the General format; `Err` holds a format code that cannot be parsed.
    formats: Vec<Result<Option<ParsedFormat>, String>>,
    options: FormatOptions,
}

/// The two differ only if the format code uses `General`.
struct ParsedFormat {
    for_integers: NumberFormat,
    for_fractions: NumberFormat,
}

/// Excel keeps fifteen digits, which hides floating-point rounding error.
fn round_to_stored_digits(number: f64) -> f64 {
    format!("{number:.14e}").parse().unwrap_or(number)
}

impl CellFormat {
    fn parse(&self) -> Result<Option<ParsedFormat>, String> {
        let code = match self.id {
            // These formats depend on the locale, so ISO 8601 is used instead.
            14 | 27..=31 | 34..=36 | 50..=58 => "yyyy-mm-dd",
            22 => "yyyy-mm-dd h:mm",
            id => self.code.as_deref().or(ssfmt::format_code_from_id(id)).unwrap_or("General"),
        };
        if code.eq_ignore_ascii_case("General") || code == "@" {
            return Ok(None);
        }
        // `ssfmt` prints nothing for `General` next to other text, as in `+General`.
        let parse =
            |digits: &str| NumberFormat::parse(&code.replace("General", digits)).map_err(|_| code.to_owned());
        Ok(Some(ParsedFormat { for_integers: parse("0")?, for_fractions: parse("0.#########")? }))
    }
}

impl CellFormatter {
    pub(super) fn new(formats: impl IntoIterator<Item = CellFormat>, has_1904_epoch: bool) -> Self {
        let date_system = if has_1904_epoch { DateSystem::Date1904 } else { DateSystem::Date1900 };
        let formats = formats.into_iter().map(|format| format.parse()).collect();
        Self { formats, options: FormatOptions { date_system, ..FormatOptions::default() } }
    }

    pub(super) fn format_cell(&self, value: &Data, style_index: usize) -> Result<String, String> {
        let describe_error = |code: &str| {
            format!("has the number format `{code}`, which cannot be applied; format it as text")
        };
        let format = self.formats.get(style_index).unwrap_or(&Ok(None));
        let number = match (value, format) {
            (Data::Float(number), _) => *number,
            (Data::Int(number), _) => *number as f64,
            (Data::DateTime(date), _) => date.as_f64(),
            (Data::DateTimeIso(date), _) => return Ok(date.trim_end_matches("T00:00:00").into()),
            (Data::String(text), Ok(Some(format))) => {
                return Ok(format.for_integers.format_text(text, &self.options));
            }
            (Data::Bool(is_true), _) => return Ok(if *is_true { "TRUE" } else { "FALSE" }.into()),
            (other, _) => return Ok(other.to_string()),
        };
        match format {
            Ok(None) => Ok(round_to_stored_digits(number).to_string()),
            Ok(Some(format)) => self.format_number(number, format),
            Err(code) => Err(describe_error(code)),
        }
    }

    fn format_number(&self, number: f64, format: &ParsedFormat) -> Result<String, String> {
        let sections = format.for_integers.sections();
        let section_index = match sections.len() {
            2.. if number < 0.0 => 1,
            3.. if number == 0.0 => 2,
            _ => 0,
        };
        // An empty section, as in `;;;`, hides the value.
        if !format.for_integers.has_condition()
            && sections.get(section_index).is_none_or(|section| section.parts.is_empty())
        {
            return Ok(String::new());
        }
        let format = if number.fract() == 0.0 { &format.for_integers } else { &format.for_fractions };
        // Excel rounds the decimal value half away from zero. Scale up slightly so that ties round that way.
        let adjusted =
            if number.abs() < 1e9 && !format.is_date_format() { number * (1.0 + 4e-16) } else { number };
        let text = format.try_format(adjusted, &self.options).map_err(|error| {
            format!(
                "has the value {number}, which its number format cannot display ({error}); format it as text"
            )
        })?;
        let is_zero = text.contains('0') && !text.contains(|digit: char| matches!(digit, '1'..='9'));
        let text = text.strip_prefix('-').filter(|_| is_zero).unwrap_or(&text);
        // Repeated spaces in a format are only alignment padding.
        Ok(text.split(' ').filter(|part| !part.is_empty()).collect::<Vec<_>>().join(" "))
    }
}
