//! Creates a book in a temporary directory, and runs the binary on it.

use std::collections::BTreeMap;
use std::fs;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use dashu_ratio::RBig;
use html5gum::{Token, Tokenizer};
use proptest::test_runner::{Config, RngSeed};
use serde_json::Value;

pub(crate) struct Book(tempfile::TempDir);

#[derive(Debug)]
pub(crate) struct CommandOutput {
    pub code: Option<i32>,
    pub stdout: String,
    pub stderr: String,
}

pub(crate) fn get_repository_path(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(path)
}

pub(crate) fn build_seeded_config(cases: u32) -> Config {
    Config {
        cases,
        rng_seed: RngSeed::Fixed(20),
        failure_persistence: None,
        max_shrink_iters: 200,
        ..Config::default()
    }
}

pub(crate) fn parse_fraction(text: &str) -> RBig {
    text.parse().unwrap()
}

pub(crate) fn parse_outcomes(outcomes: &Value) -> BTreeMap<RBig, RBig> {
    outcomes
        .as_object()
        .unwrap()
        .iter()
        .map(|(outcome, probability)| {
            (parse_fraction(outcome), parse_fraction(probability.as_str().unwrap()))
        })
        .collect()
}

/// Every file under `directory`, by its relative path.
pub(crate) fn read_files(directory: &Path) -> BTreeMap<String, Vec<u8>> {
    let files =
        walkdir::WalkDir::new(directory).into_iter().flatten().filter(|entry| entry.file_type().is_file());
    let get_relative_path =
        |path: &Path| path.strip_prefix(directory).unwrap().to_str().unwrap().replace('\\', "/");
    files.map(|entry| (get_relative_path(entry.path()), fs::read(entry.path()).unwrap())).collect()
}

/// The visible text of `html`, with one space between blocks and cells.
pub(crate) fn extract_visible_text(html: &str) -> String {
    let (mut text, mut is_hidden) = (String::new(), false);
    for token in Tokenizer::new(html).flatten() {
        match token {
            Token::StartTag(tag) => {
                let name = String::from_utf8_lossy(&tag.name).into_owned();
                is_hidden = ["script", "style"].contains(&&*name);
                text.extend(
                    ["p", "td", "th", "li", "div", "br", "pre", "h1", "h2", "h3", "figcaption", "summary"]
                        .contains(&&*name)
                        .then_some(' '),
                );
            }
            Token::EndTag(_) => is_hidden = false,
            Token::String(string) if !is_hidden => text += &String::from_utf8_lossy(&string),
            _ => {}
        }
    }
    collapse_whitespace(&text)
}

pub(crate) fn collapse_whitespace(text: &str) -> String {
    text.split_whitespace().collect::<Vec<_>>().join(" ")
}

#[track_caller]
pub(crate) fn assert_contains_all(text: &str, substrings: &[&str]) {
    for substring in substrings {
        assert!(text.contains(substring), "{substring:?} is not in:\n{text}");
    }
}

impl Book {
    pub(crate) fn empty() -> Self {
        Self(tempfile::Builder::new().prefix("book").tempdir().unwrap())
    }

    pub(crate) fn sample() -> Self {
        Self::empty().with_directory("tests/cases/book", "")
    }

    /// The data of the book that is shipped, without its pages.
    pub(crate) fn shipped_data() -> Self {
        Self::empty().with_directory("data", "data")
    }

    pub(crate) fn with_directory(self, source_directory: &str, target_directory: &str) -> Self {
        read_files(&get_repository_path(source_directory))
            .into_iter()
            .fold(self, |book, (path, bytes)| book.with_file(Path::new(target_directory).join(path), bytes))
    }

    pub(crate) fn with_file(self, path: impl AsRef<Path>, bytes: impl AsRef<[u8]>) -> Self {
        self.write(path, bytes);
        self
    }

    pub(crate) fn write(&self, path: impl AsRef<Path>, bytes: impl AsRef<[u8]>) {
        let path = self.path(path);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, bytes).unwrap();
    }

    #[track_caller]
    pub(crate) fn edit(&self, path: &str, old: &str, new: &str) -> &Self {
        assert_contains_all(&self.read(path), &[old]);
        self.write(path, self.read(path).replacen(old, new, 1));
        self
    }

    pub(crate) fn path(&self, path: impl AsRef<Path>) -> PathBuf {
        self.0.path().join(path)
    }

    pub(crate) fn read(&self, path: &str) -> String {
        fs::read_to_string(self.path(path)).unwrap()
    }

    pub(crate) fn build_command(&self, arguments: &[&str]) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_tablewright"));
        command.current_dir(self.path("")).args(arguments).env_remove("GITHUB_ACTIONS").env("NO_COLOR", "1");
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        command
    }

    #[must_use = "call `assert_exit_code` on the output"]
    pub(crate) fn run(&self, arguments: &[&str]) -> CommandOutput {
        CommandOutput::capture(&mut self.build_command(arguments), b"")
    }

    /// Asserts exit code 0, and returns stdout.
    #[track_caller]
    pub(crate) fn run_ok(&self, arguments: &[&str]) -> String {
        self.run(arguments).assert_exit_code(0).stdout
    }

    /// Asserts exit code 1, and returns stderr.
    #[track_caller]
    pub(crate) fn run_failing(&self, arguments: &[&str]) -> String {
        self.run(arguments).assert_exit_code(1).stderr
    }

    /// Builds the book, and returns the visible text of the page `name`.
    #[track_caller]
    pub(crate) fn build_page(&self, name: &str) -> String {
        self.run_ok(&["build", "--format", "html,markdown"]);
        let html = self.read(&format!("site/{name}.html"));
        extract_visible_text(&html[html.find("<main").unwrap()..html.find("</main>").unwrap()])
    }

    /// The header of the table `id`, then each row.
    #[track_caller]
    pub(crate) fn get_table(&self, id: &str) -> Vec<Vec<String>> {
        let table: Value = serde_json::from_str(&self.run_ok(&["table", id, "--format", "json"])).unwrap();
        let rows = std::iter::once(&table["columns"]).chain(table["rows"].as_array().unwrap());
        rows.map(|row| serde_json::from_value(row.clone()).unwrap()).collect()
    }

    #[track_caller]
    pub(crate) fn get_odds(&self, expressions: &[&str]) -> Vec<BTreeMap<RBig, RBig>> {
        let lines = self.run_ok(&[&["odds", "--json", "--"], expressions].concat());
        assert_eq!(lines.lines().count(), expressions.len());
        lines
            .lines()
            .map(|line| parse_outcomes(&serde_json::from_str::<Value>(line).unwrap()["outcomes"]))
            .collect()
    }

    /// Asserts that each formula evaluates to exactly the fraction that is paired with it.
    #[track_caller]
    pub(crate) fn assert_values(&self, cases: &[(&str, &str)]) {
        let distributions = self.get_odds(&cases.iter().map(|case| case.0).collect::<Vec<_>>());
        for ((formula, expected), actual) in cases.iter().zip(distributions) {
            assert_eq!(actual, BTreeMap::from([(parse_fraction(expected), RBig::ONE)]), "{formula}");
        }
    }

    /// The diagnostics from `check --json`, whose exit code must be 1 if one of them is an error, and otherwise 0.
    #[track_caller]
    pub(crate) fn get_diagnostics(&self) -> Vec<Value> {
        let output = self.run(&["check", "--json"]);
        let diagnostics: Vec<Value> =
            output.stdout.lines().map(|line| serde_json::from_str(line).unwrap()).collect();
        let has_error = diagnostics.iter().any(|diagnostic| diagnostic["severity"] == "error");
        output.assert_exit_code(i32::from(has_error));
        diagnostics
    }

    /// `severity code file:line` for each diagnostic.
    #[track_caller]
    pub(crate) fn summarize_diagnostics(&self) -> Vec<String> {
        let summarize_diagnostic = |diagnostic: &Value| {
            format!(
                "{} {} {}:{}",
                diagnostic["severity"], diagnostic["code"], diagnostic["file"], diagnostic["line"]
            )
            .replace('"', "")
        };
        self.get_diagnostics().iter().map(summarize_diagnostic).collect()
    }

    pub(crate) fn run_git(&self, arguments: &[&str]) -> String {
        let identity =
            ["-c", "user.name=Test", "-c", "user.email=test@example.org", "-c", "commit.gpgsign=false"];
        let output =
            Command::new("git").current_dir(self.path("")).args(identity).args(arguments).output().unwrap();
        assert!(output.status.success(), "{output:?}");
        String::from_utf8(output.stdout).unwrap()
    }

    pub(crate) fn with_commit(self) -> Self {
        [&["init"][..], &["add", "."], &["commit", "-m", "Start"]]
            .iter()
            .for_each(|arguments| _ = self.run_git(arguments));
        self
    }
}

impl CommandOutput {
    /// Runs `command` with `input` on stdin. Fails on a crash, or on an error message with exit code 0.
    #[must_use = "call `assert_exit_code` on the output"]
    pub(crate) fn capture(command: &mut Command, input: &[u8]) -> Self {
        let mut child = command.spawn().unwrap();
        child.stdin.take().unwrap().write_all(input).unwrap();
        let output = child.wait_with_output().unwrap();
        let [stdout, stderr] = [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
        assert!(!stderr.contains("panicked at"), "{stderr}");
        let has_error = stderr.lines().any(|line| line.starts_with("error[") || line.starts_with("error:"));
        let valid_codes = if has_error { 1..=2 } else { 0..=2 };
        let code = output.status.code();
        assert!(code.is_some_and(|code| valid_codes.contains(&code)), "{}: {stderr}", output.status);
        Self { code, stdout, stderr }
    }

    #[track_caller]
    pub(crate) fn assert_exit_code(self, code: i32) -> Self {
        assert_eq!(self.code, Some(code), "{}{}", self.stdout, self.stderr);
        self
    }
}
