//! One test for each case of `books.toml` and of `rules.jsonl`.

#[expect(dead_code, reason = "only the `cli` tests use every helper")]
#[path = "../cli/driver.rs"]
mod driver;

use std::collections::BTreeMap;
use std::process::ExitCode;
use std::sync::{Arc, LazyLock};

use dashu_ratio::RBig;
use libtest_mimic::{Arguments, Trial};
use serde::Deserialize;
use serde_json::Value;

use crate::driver::{Book, assert_contains_all, parse_fraction};

/// A formula over the shipped rules, with its value from an independent calculation.
#[derive(Deserialize)]
struct RuleCase {
    #[serde(rename = "expr")]
    expression: String,
    #[serde(rename = "value")]
    expected_value: String,
}

impl RuleCase {
    /// The system of the first rule that the expression calls.
    fn get_system(&self) -> &str {
        self.expression.split('.').next().unwrap().rsplit('(').next().unwrap()
    }
}

/// Cases of one system share one `odds` command, because duels are slow to solve in an unoptimized build.
fn create_rule_trials() -> Vec<Trial> {
    let mut cases_by_system = BTreeMap::<String, Vec<RuleCase>>::new();
    for line in include_str!("rules.jsonl").lines() {
        let case: RuleCase = serde_json::from_str(line).unwrap();
        cases_by_system.entry(case.get_system().into()).or_default().push(case);
    }
    let mut trials = Vec::new();
    for cases in cases_by_system.into_values() {
        let expressions: Vec<_> = cases.iter().map(|case| case.expression.clone()).collect();
        let distributions = Arc::new(LazyLock::new(move || {
            Book::shipped_data().get_odds(&expressions.iter().map(String::as_str).collect::<Vec<_>>())
        }));
        for (index, case) in cases.into_iter().enumerate() {
            let distributions = Arc::clone(&distributions);
            trials.push(Trial::test(format!("rules::{}", case.expression), move || {
                let expected = BTreeMap::from([(parse_fraction(&case.expected_value), RBig::ONE)]);
                assert_eq!(distributions[index], expected);
                Ok(())
            }));
        }
    }
    trials
}

/// A change to the sample book, and its expected effect. The header of `books.toml` describes each key.
#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct BookCase {
    edit: Option<[String; 3]>,
    write: Option<[String; 2]>,
    encode: Option<[String; 3]>,
    error: Option<Vec<Value>>,
    warning: Option<Vec<Value>>,
    message_contains: Vec<String>,
    page: Option<String>,
    text_contains: Vec<String>,
    html_excludes: Vec<String>,
    is_unchanged: bool,
}

impl BookCase {
    fn create_book(&self) -> Book {
        let book = Book::sample();
        if let Some([path, old, new]) = &self.edit {
            book.edit(path, old, new);
        }
        if let Some([path, text]) = &self.write {
            book.write(path, text);
        }
        if let Some([path, encoding, line_ending]) = &self.encode {
            let text = format!("\u{feff}{}", book.read(path).replace('\n', line_ending));
            let bytes = match encoding.as_str() {
                "utf-16" => text.encode_utf16().flat_map(u16::to_le_bytes).collect(),
                "utf-8-sig" => text.into_bytes(),
                _ => panic!("unknown encoding `{encoding}`"),
            };
            book.write(path, bytes);
        }
        book
    }

    fn assert_diagnostics(&self, book: &Book) {
        let diagnostics = book.get_diagnostics();
        let (severity, location) = match (&self.error, &self.warning) {
            (Some(location), _) => ("error", location),
            (None, Some(location)) => ("warning", location),
            (None, None) => return assert!(diagnostics.is_empty(), "{diagnostics:?}"),
        };
        let (file, lines) = location.split_first().unwrap();
        let is_expected = |diagnostic: &Value| {
            let text = format!("{} {}", diagnostic["message"], diagnostic["help"]).to_lowercase();
            diagnostic["severity"] == severity
                && diagnostic["file"] == *file
                && lines.contains(&diagnostic["line"])
                && self.message_contains.iter().all(|substring| text.contains(substring))
        };
        assert!(diagnostics.iter().any(is_expected), "{diagnostics:?}");
    }

    fn assert_build_output(&self, book: &Book) {
        if self.error.is_some() {
            book.run_failing(&["build"]);
            assert!(!book.path("site").exists());
            return;
        }
        let page = self.page.as_deref().unwrap_or("index");
        let (text, html) = (book.build_page(page), book.read(&format!("site/{page}.html")));
        assert_contains_all(&text, &self.text_contains.iter().map(String::as_str).collect::<Vec<_>>());
        for markup in &self.html_excludes {
            assert!(!html.contains(markup), "{markup:?} is in:\n{html}");
        }
        if self.is_unchanged {
            assert_eq!(text, Book::sample().build_page(page));
        }
    }
}

fn create_book_trials() -> impl Iterator<Item = Trial> {
    let cases: BTreeMap<String, BookCase> = toml::from_str(include_str!("books.toml")).unwrap();
    cases.into_iter().map(|(name, case)| {
        Trial::test(format!("books::{name}"), move || {
            let book = case.create_book();
            case.assert_diagnostics(&book);
            case.assert_build_output(&book);
            Ok(())
        })
    })
}

fn main() -> ExitCode {
    let trials = create_book_trials().chain(create_rule_trials()).collect();
    libtest_mimic::run(&Arguments::from_args(), trials).exit_code()
}
