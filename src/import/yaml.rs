//! Serializes a grid as a YAML data file.

use std::fmt::Write;

use super::grid::Grid;
use crate::render::escape_markdown;
use tablewright_engine::source::is_same_name;

pub(super) struct GeneratedYaml {
    pub yaml: String,
    pub row_count: usize,
}

/// Quotes `text` unless it is safe as a YAML plain scalar.
fn format_scalar(text: &str) -> String {
    let mut characters = text.chars();
    let first = characters
        .next()
        .filter(|first| !matches!(first, '+' | '-'))
        .or_else(|| characters.next().filter(char::is_ascii_digit));
    if first.is_some_and(char::is_alphanumeric)
        && text.chars().all(|character| character.is_alphanumeric() || " -–+./%()'’!?*".contains(character))
    {
        return text.into();
    }
    let escape = |character: char| match character {
        '"' | '\\' => format!("\\{character}"),
        '\n' => "\\n".into(),
        _ if character.is_control()
            || matches!(character, '\u{2028}' | '\u{2029}' | '\u{feff}' | '\u{fffe}' | '\u{ffff}') =>
        {
            format!("\\u{:04x}", u32::from(character))
        }
        _ => character.into(),
    };
    format!("\"{}\"", text.chars().map(escape).collect::<String>())
}

fn format_row<'a>(cells: impl IntoIterator<Item = &'a String>) -> String {
    format!("[{}]", cells.into_iter().map(|cell| format_scalar(cell)).collect::<Vec<_>>().join(", "))
}

/// A column under a group gets an id that includes the group, if another column has the same heading.
fn format_columns(grid: &Grid, columns: impl Iterator<Item = usize>) -> String {
    let format_column = |column: usize| {
        let (name, group) = (&grid.header[column], &grid.groups[column]);
        let is_ambiguous = || grid.header.iter().filter(|other| is_same_name(other, name)).count() > 1;
        match group.is_empty() {
            true => format_scalar(name),
            false if is_ambiguous() => {
                format!(
                    "{{name: {}, group: {}, id: {}}}",
                    format_scalar(name),
                    format_scalar(group),
                    format_scalar(&format!("{group} {name}"))
                )
            }
            false => format!("{{name: {}, group: {}}}", format_scalar(name), format_scalar(group)),
        }
    };
    format!("[{}]", columns.map(format_column).collect::<Vec<_>>().join(", "))
}

fn add_title_and_notes(title_key: &str, body: &str, grid: &Grid) -> GeneratedYaml {
    let mut yaml =
        grid.title.iter().map(|title| format!("{title_key}: {}\n", format_scalar(title))).collect::<String>()
            + body;
    if !grid.notes.is_empty() {
        yaml += "notes:\n";
        for note in &grid.notes {
            let escaped = escape_markdown(note).replace("%%", "%\\%").replace("{%", "{\\%");
            _ = writeln!(yaml, "  - {}", format_scalar(&escaped));
        }
    }
    GeneratedYaml { yaml, row_count: grid.rows.len() }
}

pub(super) fn format_table(grid: Grid) -> GeneratedYaml {
    let mut body: String = grid.roll.iter().map(|roll| format!("roll: {}\n", format_scalar(roll))).collect();
    _ = writeln!(body, "columns: {}\nrows:", format_columns(&grid, 0..grid.header.len()));
    for row in &grid.rows {
        _ = writeln!(body, "  - {}", format_row(&row.cells));
    }
    add_title_and_notes("title", &body, &grid)
}

/// `find_category` returns the id of the save category that a heading names. Other columns go under `levels`.
pub(super) fn format_class(
    grid: Grid,
    find_category: impl Fn(&str) -> Option<String>,
    messages: &mut Vec<String>,
) -> GeneratedYaml {
    let categories: Vec<_> = grid.header.iter().map(|heading| find_category(heading)).collect();
    let (save_columns, other_columns): (Vec<_>, Vec<_>) =
        (1..grid.header.len()).partition(|&column| categories[column].is_some());
    let mut body = String::new();
    if save_columns.is_empty() {
        messages.push(
            "no heading names a category in the system's saves.yaml, so no column is read as a save".into(),
        );
    } else {
        body += "saves:\n";
        for row in &grid.rows {
            let entries = save_columns.iter().filter_map(|&column| {
                Some(format!(
                    "{}: {}",
                    format_scalar(categories[column].as_ref()?),
                    format_scalar(&row.cells[column])
                ))
            });
            _ = writeln!(
                body,
                "  {}: {{{}}}",
                format_scalar(&row.cells[0]),
                entries.collect::<Vec<_>>().join(", ")
            );
        }
    }
    if !other_columns.is_empty() {
        let format_other_cells =
            |cells: &[String]| format_row(other_columns.iter().map(|&column| &cells[column]));
        _ = writeln!(body, "columns: {}\nlevels:", format_columns(&grid, other_columns.iter().copied()));
        for row in &grid.rows {
            _ = writeln!(body, "  {}: {}", format_scalar(&row.cells[0]), format_other_cells(&row.cells));
        }
    }
    add_title_and_notes("name", &body, &grid)
}
