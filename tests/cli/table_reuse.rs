//! A recompilation, as in `serve`, shares the previous evaluated tables unless data or settings have changed.

use std::collections::BTreeMap;
use std::sync::Arc;

use tablewright::Compilation;
use tablewright::files::MemoryStore;

type Files = BTreeMap<&'static str, &'static str>;

const TABLE: &str = "data/s/tables/t.yaml";

fn compile_files(files: &Files, previous: Option<&Compilation>) -> Compilation {
    let compilation = Compilation::new(Arc::new(MemoryStore::new(files.clone())), previous);
    assert_eq!(compilation.project.diagnostics, []);
    compilation
}

/// Compiles a book before and after `edit_files`, and returns whether both compilations share their tables.
fn are_tables_reused<T>(edit_files: impl FnOnce(&mut Files) -> T) -> bool {
    let mut files = Files::from([
        ("tablewright.yaml", "title: Rules\n"),
        ("content/index.md", "![[s/t]]\n"),
        ("content/other.md", "Text\n"),
        (TABLE, "for: {n: 1..3}\ncell: 2 * n\n"),
        ("data/s/tiers.yaml", "easy: {dc: 8}\n"),
    ]);
    let previous = compile_files(&files, None);
    edit_files(&mut files);
    Arc::ptr_eq(&previous.evaluated, &compile_files(&files, Some(&previous)).evaluated)
}

#[test]
fn tables_are_reused_after_a_page_is_edited() {
    assert!(are_tables_reused(|files| files.insert("content/index.md", "Edited\n\n![[s/t]]\n")));
}

#[test]
fn tables_are_reused_after_a_page_is_added() {
    assert!(are_tables_reused(|files| files.insert("content/added.md", "![[s/t]]\n")));
}

#[test]
fn tables_are_reused_after_a_page_is_removed() {
    assert!(are_tables_reused(|files| files.remove("content/other.md")));
}

#[test]
fn tables_are_reevaluated_after_a_data_file_is_edited_added_or_removed() {
    assert!(!are_tables_reused(|files| files.insert(TABLE, "for: {n: 1..3}\ncell: 3 * n\n")));
    assert!(!are_tables_reused(|files| files.insert("data/s/system.yaml", "name: S\n")));
    assert!(!are_tables_reused(|files| files.remove("data/s/tiers.yaml")));
}

#[test]
fn tables_are_reevaluated_after_the_settings_are_edited() {
    assert!(!are_tables_reused(|files| files.insert("tablewright.yaml", "title: Rules\nlanguage: es\n")));
}
