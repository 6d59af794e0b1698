//! `tablewright.yaml`. Doc comments here are the help that editors show.

use schemars::{JsonSchema, Schema, SchemaGenerator, json_schema};
use serde::Deserialize;

use super::{Entries, Translations, read_yaml_file};
use crate::files::{FileRole, Sources};
use tablewright_engine::source::{
    Code, Diagnostic, Diagnostics, FileId, Level, SpannedString, is_same_name, suggest_or_list,
};

/// The settings of a book.
#[derive(Default, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct Settings {
    pub title: Option<SpannedString>,
    /// A line for the title page and for link previews.
    pub description: Option<SpannedString>,
    pub author: Option<SpannedString>,
    /// Printed at the foot of each page, so that players can identify an outdated copy.
    pub version: Option<SpannedString>,
    /// A language tag, such as `en` or `es`.
    pub language: Option<SpannedString>,
    /// Where the site is published. It turns on the sitemap and link previews.
    pub base_url: Option<SpannedString>,
    /// Whether the site has a search box. Defaults to true.
    pub search: Option<bool>,
    pub theme: Theme,
    /// Replacements for the interface strings.
    pub words: Entries<SpannedString>,
    pub paper: Paper,
    /// The PDFs to make, by name.
    pub handouts: Entries<Handout>,
    pub lints: Lints,
    #[serde(skip)]
    pub file: Option<FileId>,
}

#[derive(Default, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct Theme {
    /// The colour of links and headings, such as `"#8a2b1d"`.
    pub accent: Option<SpannedString>,
    /// The same in dark mode.
    pub accent_dark: Option<SpannedString>,
    /// An image under `content/`.
    pub logo: Option<SpannedString>,
    /// A style sheet under `content/`, loaded after the theme's.
    pub css: Option<SpannedString>,
    /// The family of a font under `fonts/`, for the text of PDFs.
    pub font: Option<SpannedString>,
}

#[derive(Clone, Copy, Debug, Default, Deserialize, serde::Serialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Paper {
    #[default]
    A4,
    Letter,
    A5,
}

/// One PDF.
#[derive(Default, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct Handout {
    pub title: Option<SpannedString>,
    /// Pages, directories, `page#heading` parts and tables. Without it, every page.
    pub pages: Vec<SpannedString>,
    pub layout: Layout,
    pub paper: Option<Paper>,
    /// The maximum page count. Defaults to 1 for a sheet.
    pub fit: Option<u32>,
    /// Generates one PDF for each item of a list. The title and pages may contain `{formula}`.
    pub each: Entries<SpannedString>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize, serde::Serialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Layout {
    #[default]
    Flow,
    Book,
    Sheet,
    Screen,
    Cards,
}

/// Levels for lints, by name.
#[derive(Clone, Default, Deserialize, JsonSchema)]
pub struct Lints(#[schemars(schema_with = "build_lint_schema")] Entries<Level>);

fn build_lint_schema(generator: &mut SchemaGenerator) -> Schema {
    let level_schema = generator.subschema_for::<Level>().to_value();
    let properties: serde_json::Map<_, _> =
        Code::LINTS.iter().map(|lint| (lint.name().into(), level_schema.clone())).collect();
    json_schema!({"type": "object", "properties": properties, "additionalProperties": false})
}

impl Lints {
    pub fn resolve(&self, diagnostics: &mut Diagnostics) -> Vec<(Code, Level)> {
        let resolve_entry = |(name, level): &(SpannedString, Level)| {
            let find_code =
                |codes: &[Code]| codes.iter().copied().find(|code| is_same_name(code.name(), name));
            let lint = find_code(Code::LINTS);
            if lint.is_none() {
                let help = match find_code(Code::ERRORS) {
                    Some(_) => {
                        "this code prevents valid output, so it is always an error; remove it from `lints`"
                            .into()
                    }
                    None => suggest_or_list(name, Code::LINTS.iter().map(|lint| lint.name())),
                };
                diagnostics.push(
                    Diagnostic::new(
                        Code::UnknownKey,
                        name.span,
                        format!("`{name}` under `lints` is not a lint"),
                    )
                    .with_help(help),
                );
            }
            Some((lint?, *level))
        };
        self.0.iter().filter_map(resolve_entry).collect()
    }
}

impl Settings {
    pub(crate) fn read(sources: &Sources, diagnostics: &mut Diagnostics) -> (Self, Translations) {
        let mut files = sources.filter_by_role(FileRole::Settings).map(|(file, _)| file);
        let file = files.next();
        diagnostics.extend(files.map(|duplicate| {
            Diagnostic::new(
                Code::DuplicateName,
                duplicate.start(),
                format!("duplicate settings file `{}`", sources.get_file(duplicate).path),
            )
            .with_help("keep only one settings file")
        }));
        let settings = Self {
            file,
            ..file.and_then(|file| read_yaml_file(sources, file, diagnostics)).unwrap_or_default()
        };
        settings.validate(diagnostics);
        let translations = Translations::new(settings.language(), &settings.words, diagnostics);
        (settings, translations)
    }

    pub(crate) fn language(&self) -> &str {
        self.language.as_deref().unwrap_or("en")
    }

    /// Validates the values that are inserted into style sheets and URLs, to prevent injection.
    fn validate(&self, diagnostics: &mut Diagnostics) {
        let mut validate_value = |key: &str,
                                  value: &Option<SpannedString>,
                                  is_valid: fn(&str) -> bool,
                                  expected: &str,
                                  example: &str| {
            if let Some(value) = value.as_ref().filter(|value| !is_valid(value)) {
                let diagnostic = Diagnostic::new(
                    Code::WrongValue,
                    value.span,
                    format!("`{key}` must be {expected}, found `{value}`"),
                );
                diagnostics.push(diagnostic.with_help(format!("write a value such as `{example}`")));
            }
        };
        let is_hex_color = |text: &str| {
            text.strip_prefix('#').is_some_and(|hex| {
                matches!(hex.len(), 3 | 6) && hex.bytes().all(|digit| digit.is_ascii_hexdigit())
            })
        };
        validate_value(
            "theme.accent",
            &self.theme.accent,
            is_hex_color,
            "a hexadecimal colour",
            "\"#8a2b1d\"",
        );
        validate_value(
            "theme.accent_dark",
            &self.theme.accent_dark,
            is_hex_color,
            "a hexadecimal colour",
            "\"#f0a08a\"",
        );
        let is_http_url = |text: &str| text.starts_with("https://") || text.starts_with("http://");
        validate_value(
            "base_url",
            &self.base_url,
            is_http_url,
            "an HTTP or HTTPS URL",
            "https://example.org/rules/",
        );
        let is_language_tag = |text: &str| {
            let mut subtags = text.split(['-', '_']);
            subtags.next().is_some_and(|primary| {
                matches!(primary.len(), 2 | 3) && primary.bytes().all(|byte| byte.is_ascii_alphabetic())
            })
        };
        validate_value("language", &self.language, is_language_tag, "a language tag", "en`, `es` or `pt-BR");
    }
}
