//! `init`, `schema` and `completions`.

use serde_json::Value;

use crate::driver::{Book, assert_contains_all};

#[test]
fn the_starter_book_passes_checks_and_builds() {
    let book = Book::empty();
    book.run_ok(&["init"]);
    book.run_ok(&["check", "--strict"]);
    book.run_ok(&["fmt", "--check"]);
    assert_contains_all(
        &book.build_page("index"),
        &["needs 12 against poison, and so saves 45% of the time"],
    );
    let editor_settings: Value = serde_json::from_str(&book.read(".vscode/settings.json")).unwrap();
    assert_eq!(
        editor_settings["yaml.schemas"]
            .as_object()
            .unwrap()
            .keys()
            .filter(|schema| book.path(schema).exists())
            .count(),
        7
    );
}

#[test]
fn init_overwrites_nothing() {
    let book = Book::empty().with_file("new/.gitignore", "mine").with_file("old/content/index.md", "mine");
    book.run_ok(&["init", "new"]);
    book.run_failing(&["init", "old"]);
    assert_eq!([book.read("new/.gitignore"), book.read("old/content/index.md")], ["mine"; 2]);
    assert!(!book.path("old/data").exists());
}

#[test]
fn schemas_describe_the_keys() {
    let get_schema =
        |arguments: &[&str]| serde_json::from_str::<Value>(&Book::empty().run_ok(arguments)).unwrap();
    let table = get_schema(&["schema", "table"]);
    assert_eq!(table["additionalProperties"], false);
    assert_contains_all(table["properties"]["roll"]["description"].as_str().unwrap(), &["dice"]);
    assert_eq!(get_schema(&["schema"])["anyOf"].as_array().unwrap().len(), 7);
}

#[test]
fn completions_include_commands_and_options() {
    assert_contains_all(&Book::empty().run_ok(&["completions", "bash"]), &["--strict", "import"]);
}

#[test]
fn building_an_empty_directory_fails() {
    assert_contains_all(&Book::empty().run_failing(&["build"]), &["tablewright init"]);
}

#[cfg(unix)]
#[test]
fn init_rolls_back_after_a_write_error() {
    let book = Book::empty();
    // The file size limit is above the size of the starter files, and below that of the schemas.
    let script = "trap '' XFSZ; ulimit -f 4; exec \"$0\" init new/book";
    let mut command = std::process::Command::new("sh");
    let output = command
        .current_dir(book.path(""))
        .args(["-c", script, env!("CARGO_BIN_EXE_tablewright")])
        .output()
        .unwrap();
    assert_eq!(output.status.code(), Some(1));
    assert!(!book.path("new").exists());
}

#[test]
fn init_completes_an_interrupted_book() {
    let book = Book::empty();
    book.run_ok(&["init"]);
    book.run_failing(&["init"]);
    for path in ["tablewright.yaml", "content/index.md"] {
        std::fs::remove_file(book.path(path)).unwrap();
    }
    book.run_ok(&["init"]);
    book.run_ok(&["check", "--strict"]);
}
