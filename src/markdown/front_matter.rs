//! A page's YAML front matter.

use std::sync::Arc;

use serde::Deserialize;
use serde_json::{Map, Value};
use tablewright_engine::source::{
    Code, Diagnostic, Diagnostics, FileId, Severity, SpannedString, normalize_name,
};

use super::Preprocessor;
use crate::load::{Entries, Lints, Node, NodeKind, deserialize_node, parse_yaml};

#[derive(Default, Deserialize)]
#[serde(default)]
pub(crate) struct FrontMatter {
    pub title: Option<SpannedString>,
    pub description: Option<SpannedString>,
    weight: Option<f64>,
    nav_order: Option<f64>,
    order: Option<f64>,
    /// The system whose rules and tables need no prefix on this page.
    pub system: Option<SpannedString>,
    pub each: Entries<SpannedString>,
    pub lints: Lints,
    /// The entries that Tablewright does not read, for templates.
    #[serde(skip)]
    pub extra: Option<Arc<Map<String, Value>>>,
}

/// Other tools use some of the same keys with other types of value. Those entries count as extra.
fn is_known_entry((key, value): &(SpannedString, Node)) -> bool {
    match (&*normalize_name(key), &value.kind) {
        ("title" | "description" | "system", NodeKind::Text(_)) | ("each" | "lints", _) => true,
        ("weight" | "nav_order" | "order", NodeKind::Text(text)) => text.parse::<f64>().is_ok(),
        _ => false,
    }
}

fn remove_comments(text: &SpannedString, diagnostics: &mut Diagnostics) -> SpannedString {
    let preprocessed = Preprocessor::run(text);
    if !preprocessed.has_comments {
        return text.clone();
    }
    diagnostics.extend(preprocessed.collect_diagnostics(|range| text.map_to_span(range)));
    SpannedString::new(preprocessed.text.replace("<!---->", "").trim(), text.span)
}

/// A scalar becomes a boolean or a number only if that prints as it was written, so `007` and `No` stay text.
fn convert_to_json(node: &Node) -> Value {
    match &node.kind {
        NodeKind::Empty => Value::Null,
        NodeKind::Text(text) => {
            let is_same_scalar = |value: &Value| {
                let printed = value.to_string();
                (value.is_boolean() || value.is_number()) && printed == **text
            };
            let scalar = serde_json::from_str(text).ok().filter(is_same_scalar);
            scalar.unwrap_or_else(|| remove_comments(text, &mut Vec::new()).text.as_str().into())
        }
        NodeKind::List(items) => items.iter().map(convert_to_json).collect(),
        NodeKind::Map(entries) => convert_entries(entries).into(),
    }
}

fn convert_entries(entries: &[(SpannedString, Node)]) -> Map<String, Value> {
    entries.iter().map(|(key, node)| (key.to_string(), convert_to_json(node))).collect()
}

impl FrontMatter {
    pub(crate) fn weight(&self) -> Option<f64> {
        self.weight.or(self.nav_order).or(self.order)
    }

    /// Returns the front matter and the offset of the body, or `None` if `text` has no front matter.
    pub(super) fn parse(text: &str, file: FileId, diagnostics: &mut Diagnostics) -> Option<(Self, usize)> {
        let mut lines = text.split_inclusive('\n').scan(0, |end, line| {
            *end += line.len();
            Some((line.trim_end(), *end - line.len()..*end))
        });
        let (_, opening) = lines.find(|(line, _)| !line.is_empty()).filter(|(line, _)| *line == "---")?;
        let (_, closing) = lines.find(|(line, _)| matches!(*line, "---" | "..."))?;
        let (yaml, mut yaml_diagnostics) = (&text[opening.end..closing.start], Vec::new());
        let front_matter = match parse_yaml(yaml, file, opening.end, &mut yaml_diagnostics) {
            Some(Node { span, kind: NodeKind::Map(entries) }) => {
                let (known, extra): (Vec<_>, Vec<_>) = entries.into_iter().partition(is_known_entry);
                let mut front_matter: Self =
                    deserialize_node(&Node { span, kind: NodeKind::Map(known) }, diagnostics)
                        .unwrap_or_default();
                for value in [&mut front_matter.title, &mut front_matter.description].into_iter().flatten() {
                    *value = remove_comments(value, diagnostics);
                }
                Self { extra: (!extra.is_empty()).then(|| convert_entries(&extra).into()), ..front_matter }
            }
            Some(Node { kind: NodeKind::Empty, .. }) => Self::default(),
            None if yaml.trim_start().lines().next().is_some_and(|first| first.contains(": ")) => {
                Self::default()
            }
            // This is prose between two thematic breaks.
            _ => return None,
        };
        diagnostics.extend(yaml_diagnostics.into_iter().map(|diagnostic| match diagnostic.code {
            Code::YamlComment | Code::Limit => diagnostic,
            _ => Diagnostic { code: Code::FrontMatter, severity: Severity::Warning, ..diagnostic },
        }));
        Some((front_matter, closing.end))
    }
}

/// The offset at which the Markdown of `text` starts, after any front matter.
pub(crate) fn find_body_start(text: &str) -> usize {
    FrontMatter::parse(text, FileId::default(), &mut Vec::new()).map_or(0, |(_, body_start)| body_start)
}
