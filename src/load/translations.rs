//! The translatable interface strings that the tool adds to a book.

use compact_str::CompactString;

use super::{Entries, deserialize, parse_yaml};
use tablewright_engine::source::{
    Code, Diagnostic, Diagnostics, FileId, OrderedMap, SpannedString, normalize_name, suggest_or_list,
};

const ENGLISH: &str = include_str!("../../assets/words/en.yaml");
const SPANISH: &str = include_str!("../../assets/words/es.yaml");

#[derive(serde::Serialize)]
pub struct Translations(OrderedMap<CompactString, CompactString>);

impl Translations {
    /// Loads the built-in strings for `language`, and applies the `words` setting, `user_defined`.
    pub fn new(language: &str, user_defined: &Entries<SpannedString>, diagnostics: &mut Diagnostics) -> Self {
        let text = if normalize_name(language).split('_').next() == Some("es") { SPANISH } else { ENGLISH };
        let node = parse_yaml(text, FileId::default(), 0, diagnostics);
        let built_in = node.and_then(|node| deserialize::deserialize_node(&node, diagnostics));
        let mut translations = Self(built_in.expect("the built-in translations are valid"));
        for (key, translation) in user_defined.iter() {
            match translations.0.get_mut(&normalize_name(key)) {
                Some(existing) => existing.clone_from(&translation.text),
                None => {
                    let diagnostic = Diagnostic::new(
                        Code::UnknownKey,
                        key.span,
                        format!("unknown key `{key}` under `words`"),
                    );
                    diagnostics.push(diagnostic.with_help(suggest_or_list(key, translations.0.keys())));
                }
            }
        }
        translations
    }

    pub fn get(&self, key: &str) -> Option<&str> {
        self.0.get(key).map(|translation| &**translation)
    }

    /// Returns the string for `key` with `{n}` replaced by `count`.
    pub fn format_count(&self, key: &str, count: usize) -> String {
        self[key].replace("{n}", &count.to_string())
    }
}

impl std::ops::Index<&str> for Translations {
    type Output = str;

    fn index(&self, key: &str) -> &str {
        &self.0[key]
    }
}
