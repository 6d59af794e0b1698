//! A minimal book for each diagnostic code.

use std::collections::BTreeSet;

use tablewright_engine::source::Code;

use crate::driver::Book;

const SETTINGS: &str = "tablewright.yaml";
const PAGE: &str = "content/p.md";
const SYSTEM: &str = "data/s/system.yaml";
const SAVES: &str = "data/s/saves.yaml";
const CLASS: &str = "data/s/classes/c.yaml";
const TABLE: &str = "data/s/tables/t.yaml";
const PROCESS: &str = "data/s/processes/p.yaml";

/// Settings, a page, and a system with two saves. It has no diagnostics.
fn create_valid_book() -> Book {
    Book::empty()
        .with_file(SETTINGS, "title: Rules\n")
        .with_file(PAGE, "Text\n")
        .with_file(SYSTEM, "scores: {range: 2-20, better: lower}\n")
        .with_file(SAVES, "poison: {name: Poison}\nbreath: {name: Breath}\n")
}

fn create_book(path: &str, contents: impl AsRef<[u8]>) -> Book {
    create_valid_book().with_file(path, contents)
}

#[cfg(unix)]
fn create_book_with_symlink(path: &str, target: &str) -> Book {
    let book = create_valid_book();
    std::os::unix::fs::symlink(target, book.path(path)).unwrap();
    book
}

/// Defines a test for each row, named after its code. The row has the book's only diagnostic, then the book.
macro_rules! define_code_tests {
    ($($(#[$attribute:meta])* $code:ident: $severity:ident at $file:expr, $line:literal => $book:expr;)*) => {
        const TEST_NAMES: &[&str] = &[$(stringify!($code)),*];

        $(#[test]
        $(#[$attribute])*
        fn $code() {
            let code = stringify!($code).replace('_', "-");
            let expected = format!("{} {code} {}:{}", stringify!($severity), $file, $line);
            assert_eq!($book.summarize_diagnostics(), [expected]);
        })*
    };
}

define_code_tests! {
    #[cfg(unix)]
    unreadable: error at "content/q.md", 1 => create_book_with_symlink("content/q.md", "missing.md");
    encoding: error at TABLE, 2 => create_book(TABLE, b"columns: [A]\nrows: [Caf\xe9]\n");
    #[cfg(unix)]
    outside_book: error at "content/q.md", 1 =>
        create_book_with_symlink("content/q.md", "../.hidden.md").with_file(".hidden.md", "Text\n");
    misplaced_file: error at "data/s/table/t.yaml", 1 => create_book("data/s/table/t.yaml", "title: T\n");
    limit: error at TABLE, 2 => create_book(TABLE, "cell: n\nfor: {n: 1..2000000}\n");
    yaml_syntax: error at TABLE, 2 => create_book(TABLE, "columns: [A]\ntitle: Note: this\n");
    ambiguous_comma: error at TABLE, 2 => create_book(TABLE, "columns: [A, B, C]\nrows: [[2, 2,500]]\n");
    unknown_key: error at SETTINGS, 2 => create_book(SETTINGS, "title: Rules\nverison: 1\n");
    duplicate_key: error at SETTINGS, 2 => create_book(SETTINGS, "title: A\ntitle: B\n");
    missing_key: error at TABLE, 1 => create_book(TABLE, "columns: [A]\n");
    wrong_value: error at SETTINGS, 2 => create_book(SETTINGS, "title: Rules\npaper: a9\n");
    duplicate_name: error at SYSTEM, 3 => create_book(SYSTEM, "rules:\n  f(x): x\n  f(x, y): x\n");
    unknown_category: error at CLASS, 2 => create_book(CLASS, "saves:\n  1+: {poison: 9, breath: 9, luck: 9}\n");
    missing_category: error at CLASS, 2 => create_book(CLASS, "saves:\n  1+: {poison: 9}\n");
    row_length: error at TABLE, 3 => create_book(TABLE, "columns: [A, B]\nrows:\n  - [a, b, c]\n");
    bad_band: error at CLASS, 2 => create_book(CLASS, "saves:\n  first few: [9, 9]\n");
    bad_number: error at PAGE, 3 => create_book(PAGE, "# P\n\n`= \"1,5\" + 1`\n");
    formula_syntax: error at SYSTEM, 2 => create_book(SYSTEM, "rules:\n  f: 1 +\n");
    unknown_name: error at SYSTEM, 2 => create_book(SYSTEM, "rules:\n  f: level\n");
    evaluation: error at PAGE, 3 => create_book(PAGE, "# P\n\n`= 1 / 0`\n");
    cycle: error at SYSTEM, 2 => create_book(SYSTEM, "rules:\n  f(x): f(x)\n");
    endless_process: error at PAGE, 3 =>
        create_book(PROCESS, "state: {n: 0}\nstep: {n: 0}\nend: {done: n == 1}\n")
            .with_file(PAGE, "# P\n\n`= chance(s.p.done)`\n");
    failed_expectation: error at SYSTEM, 2 => create_book(SYSTEM, "expect:\n  - 1 == 2\n");
    failed_check: error at TABLE, 2 => create_book(TABLE, "columns: [A]\nrows: [[1]]\nchecks: [{require: a > 1}]\n");
    path_collision: error at "content/p.html", 1 => create_book("content/p.html", "Text\n");
    template: error at "templates/page.md", 2 => create_book("templates/page.md", "\n{{ undefined }}\n");
    #[cfg(feature = "pdf")]
    missing_glyph: error at PAGE, 3 => create_book(SETTINGS, "handouts: {h: {}}\n").with_file(PAGE, "# P\n\n龍\n");
    handout: error at SETTINGS, 2 => create_book(SETTINGS, "handouts:\n  a/b: {}\n");

    band_gap: error at CLASS, 3 => create_book(CLASS, "saves:\n  1-2: [9, 9]\n  4+: [8, 8]\n");
    band_overlap: error at CLASS, 3 => create_book(CLASS, "saves:\n  1-2: [9, 9]\n  2+: [8, 8]\n");
    roll_gap: error at TABLE, 5 => create_book(TABLE, "roll: d4\ncolumns: [d4]\nrows:\n  - [1]\n  - [3-4]\n");
    roll_overlap: error at TABLE, 5 => create_book(TABLE, "roll: d4\ncolumns: [d4]\nrows:\n  - [1-2]\n  - [2-4]\n");
    roll_unreachable: warning at TABLE, 5 =>
        create_book(TABLE, "roll: d4\ncolumns: [d4]\nrows:\n  - [1-4]\n  - [5]\n");
    score_range: error at CLASS, 2 => create_book(CLASS, "saves:\n  1+: [21, 9]\n");
    save_order: warning at CLASS, 3 => create_book(CLASS, "saves:\n  1: [9, 9]\n  2+: [10, 9]\n");
    needless_override: warning at TABLE, 3 =>
        create_book(TABLE, "for: {n: 1..2}\ncolumns: [{name: A, value: n}]\noverrides: {2: {a: 2}}\n");
    doubtful_check: warning at TABLE, 2 =>
        create_book(TABLE, "columns: [A]\nrows: [[1]]\nchecks: [{require: a > 1, severity: warning}]\n");
    yaml_comment: warning at SETTINGS, 2 => create_book(SETTINGS, "paper: a4\ntitle: Room #3\n");
    front_matter: warning at PAGE, 2 => create_book(PAGE, "---\ntitle: Note: this\n---\n");
    dead_link: error at PAGE, 3 => create_book(PAGE, "# P\n\n[a](missing.md)\n");
    unsafe_link: warning at PAGE, 3 => create_book(PAGE, "# P\n\n[a](javascript:x)\n");
    raw_html: warning at PAGE, 3 => create_book(PAGE, "# P\n\nText <blink>\n");
    foreign_markup: warning at PAGE, 3 => create_book(PAGE, "# P\n\n{% include a.md %}\n");
    page_roll: warning at PAGE, 4 => create_book(PAGE, "| d6 | A |\n|-|-|\n| 1-2 | a |\n| 4-6 | b |\n");
    lost_cells: warning at PAGE, 3 => create_book(PAGE, "| A |\n|-|\n| a | b |\n");
    unused_template: warning at "templates/tabel.html", 1 => create_book("templates/tabel.html", "Text\n");
    outdated_template: error at "templates/site.js", 2 =>
        create_book("templates/site.js", "\n// Tablewright template version 0\n");
    broken_table: warning at PAGE, 3 => create_book(PAGE, "# P\n\n| A | B |\n|-|-|-|\n| a | b |\n");
}

#[test]
fn every_code_has_a_test() {
    let tested_codes: BTreeSet<_> = TEST_NAMES.iter().map(|name| name.replace('_', "-")).collect();
    let all_codes = Code::ERRORS.iter().chain(Code::LINTS).map(|code| code.name().to_owned()).collect();
    assert_eq!(tested_codes, all_codes);
}

#[test]
fn the_base_book_has_no_diagnostics() {
    assert_eq!(create_valid_book().summarize_diagnostics(), [""; 0]);
}
