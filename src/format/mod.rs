//! Formats data files, with aligned rows. Comments and values do not change.

mod align;

use std::io;
use std::path::Path;

use pretty_yaml::config::{FormatOptions, LanguageOptions, LayoutOptions};

use tablewright_engine::source::{Code, Diagnostic, Diagnostics, FileId};

use crate::files::{FileRole, SourceFile};
use crate::load::{Node, NodeKind, parse_yaml};
use crate::output::{is_read_only, write_atomically};
use crate::parallel::map_with_diagnostics;
use crate::pipeline::Project;

/// A file that formatting changes.
pub(crate) struct FormattedFile<'a> {
    id: FileId,
    pub source: &'a SourceFile,
    text: String,
}

/// Formats the settings and data files of `project`. A file that cannot be formatted gets a diagnostic.
pub(crate) fn format_files<'a>(
    project: &'a Project,
    diagnostics: &mut Diagnostics,
) -> Vec<FormattedFile<'a>> {
    // Formatting would add a space after an ambiguous comma, and so pick one interpretation.
    let blocks_formatting = |diagnostic: &&Diagnostic| {
        matches!(diagnostic.code, Code::AmbiguousComma | Code::Encoding)
            || project.sources.get_file(diagnostic.span.file).text.is_none()
    };
    diagnostics.extend(project.diagnostics.iter().filter(blocks_formatting).cloned());
    let files = [FileRole::Settings, FileRole::Data]
        .into_iter()
        .flat_map(|role| project.sources.filter_by_role(role));
    let files: Vec<_> =
        files.filter(|(id, _)| diagnostics.iter().all(|diagnostic| diagnostic.span.file != *id)).collect();
    let formatted = map_with_diagnostics(files, diagnostics, |(id, source), diagnostics| {
        let original = project.sources.get_text(id);
        let text = format_yaml(original, id).map_err(|errors| diagnostics.extend(errors)).ok()?;
        (text != original).then_some(FormattedFile { id, source, text })
    });
    formatted.into_iter().flatten().collect()
}

impl FormattedFile<'_> {
    /// Writes the file with its original line endings. Returns false, with a diagnostic, if it is read-only.
    pub(crate) fn write(&self, root: &Path, diagnostics: &mut Diagnostics) -> io::Result<bool> {
        let path = root.join(&self.source.path);
        if is_read_only(&path) {
            let message = format!("cannot format `{}`: the file is read-only", self.source.path);
            diagnostics.push(
                Diagnostic::new(Code::Unreadable, self.id.start(), message).with_help("make it writable"),
            );
            return Ok(false);
        }
        let text = if self.source.had_crlf { self.text.replace('\n', "\r\n") } else { self.text.clone() };
        write_atomically(&path, text.as_bytes(), true).map(|()| true)
    }
}

fn parse_valid_yaml(text: &str, file: FileId) -> Result<Node, Diagnostics> {
    let mut diagnostics = Vec::new();
    let node = parse_yaml(text, file, 0, &mut diagnostics);
    diagnostics.retain(Diagnostic::is_error);
    node.filter(|_| diagnostics.is_empty()).ok_or(diagnostics)
}

/// Parses the formatted text again, and fails unless it is equivalent to `text`.
fn format_yaml(text: &str, file: FileId) -> Result<String, Diagnostics> {
    let original = parse_valid_yaml(text, file)?;
    let options = FormatOptions {
        layout: LayoutOptions { print_width: 1 << 24, ..LayoutOptions::default() },
        language: LanguageOptions {
            brace_spacing: false,
            trim_trailing_whitespaces: false,
            ..LanguageOptions::default()
        },
    };
    let parse_if_equivalent = |text: String| {
        Some((parse_valid_yaml(&text, file).ok().filter(|node| is_equivalent(node, &original))?, text))
    };
    // Consecutive comments can need a second pass to reach a fixed point.
    let format_once = |text: &str| pretty_yaml::format_text(text, &options).ok();
    let formatted = format_once(text)
        .and_then(
            |first_pass| if first_pass.contains('#') { format_once(&first_pass) } else { Some(first_pass) },
        )
        .and_then(parse_if_equivalent);
    let aligned = formatted.map(|(node, formatted)| {
        parse_if_equivalent(align::align_flow_rows(&formatted, &node))
            .map_or(formatted, |(_, aligned)| aligned)
    });
    aligned.ok_or_else(|| {
        let diagnostic = Diagnostic::new(
            Code::YamlSyntax,
            file.start(),
            "formatting would change the parsed values of this file, so it is left unchanged",
        );
        vec![diagnostic.with_help("quote strings that contain special characters")]
    })
}

fn is_equivalent(a: &Node, b: &Node) -> bool {
    match (&a.kind, &b.kind) {
        (NodeKind::Empty, NodeKind::Empty) => true,
        (NodeKind::Text(a), NodeKind::Text(b)) => a.text == b.text,
        (NodeKind::List(a), NodeKind::List(b)) => {
            a.len() == b.len() && a.iter().zip(b).all(|(a, b)| is_equivalent(a, b))
        }
        (NodeKind::Map(a), NodeKind::Map(b)) => {
            a.len() == b.len()
                && a.iter().zip(b).all(|(a, b)| a.0.text == b.0.text && is_equivalent(&a.1, &b.1))
        }
        _ => false,
    }
}

/// Aligns the rows of `text`, which must otherwise be formatted. Invalid YAML is returned unchanged.
pub(crate) fn align_rows(text: &str, file: FileId) -> String {
    parse_valid_yaml(text, file).map_or_else(|_| text.into(), |node| align::align_flow_rows(text, &node))
}
