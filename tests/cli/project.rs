//! The source and the docs keep their promises.

use tablewright_engine::source::Code;

use crate::driver::{Book, assert_contains_all, get_repository_path, read_files};

fn read(path: &str) -> String {
    std::fs::read_to_string(get_repository_path(path)).unwrap()
}

/// The modules that `source` names through `crate::`.
fn find_imported_modules(source: &str) -> impl Iterator<Item = &str> {
    source.split("crate::").skip(1).map(get_first_segment)
}

fn get_first_segment(path: &str) -> &str {
    path.split(|character: char| !character.is_alphanumeric()).next().unwrap()
}

/// Each file of the modules under `directory`, by its path there.
fn read_module_sources(directory: &str) -> impl Iterator<Item = (String, String)> {
    let files = read_files(&get_repository_path(directory)).into_iter();
    files
        .filter(|(path, _)| !["lib.rs", "main.rs"].contains(&&**path))
        .map(|(path, bytes)| (path, String::from_utf8(bytes).unwrap()))
}

#[test]
fn modules_import_only_from_those_declared_before_them() {
    for directory in ["src", "crates/tablewright-engine/src"] {
        let library = read(&format!("{directory}/lib.rs"));
        let order: Vec<_> = library
            .lines()
            .filter_map(|line| line.trim_start_matches("pub ").strip_prefix("mod ")?.strip_suffix(';'))
            .collect();
        let get_index =
            |module: &str| order.iter().position(|name| *name == module).expect("a declared module");
        for (path, source) in read_module_sources(directory) {
            assert!(!source.contains("super::super::"), "{path} bypasses `crate::`");
            for module in find_imported_modules(&source) {
                assert!(get_index(module) <= get_index(get_first_segment(&path)), "{path} imports {module}");
            }
        }
    }
}

/// Asserts that `module` imports nothing but `allowed_modules` and the engine's `allowed_engine_modules`.
fn assert_imports_only(module: &str, allowed_modules: &[&str], allowed_engine_modules: &[&str]) {
    for (path, source) in read_module_sources(&format!("src/{module}")) {
        for imported in find_imported_modules(&source) {
            assert!(imported == module || allowed_modules.contains(&imported), "{module}/{path}: {imported}");
        }
        for imported in source.split("tablewright_engine::").skip(1).map(get_first_segment) {
            assert!(allowed_engine_modules.contains(&imported), "{module}/{path}: engine's {imported}");
        }
    }
}

#[test]
fn renderers_read_only_the_view_model() {
    assert_imports_only("render", &["view", "parallel"], &["source"]);
}

#[test]
fn the_view_model_holds_no_sources_or_table_definitions() {
    assert_imports_only("view", &["load", "markdown"], &["source", "expr"]);
}

#[test]
fn the_markdown_parser_imports_no_evaluator() {
    assert_imports_only("markdown", &["files", "load"], &["source"]);
}

#[test]
fn every_diagnostic_is_explained() {
    let manual = read("docs/diagnostics.md");
    for code in Code::ERRORS.iter().chain(Code::LINTS) {
        assert_contains_all(&manual, &[&format!("`{}`", code.name())]);
    }
}

#[test]
fn the_examples_of_the_language_reference_run() {
    let (manual, book, mut count) = (read("docs/language.md"), Book::shipped_data(), 0);
    for block in manual.split("```console\n").skip(1).map(|rest| rest.split("```").next().unwrap()) {
        for example in block.split("$ tablewright ").skip(1) {
            let (command, expected) = example.split_once('\n').unwrap();
            let words = command.split('\'').enumerate().flat_map(|(index, part)| {
                if index % 2 == 1 { vec![part] } else { part.split_whitespace().collect() }
            });
            let output = book.run(&words.collect::<Vec<_>>());
            assert_eq!(output.code == Some(0), !expected.starts_with("error"), "{command}");
            assert_eq!((output.stdout + &output.stderr).trim_end(), expected.trim_end(), "{command}");
            count += 1;
        }
    }
    assert!(count > 20);
}
