//! Books that were written for version 0.1.0 must keep building. The fixtures are in `tests/compatibility`.

use crate::driver::{Book, assert_contains_all, collapse_whitespace};

/// Checks and builds the starter book with the fixture `overlay` copied over it, and asserts its computed values.
#[track_caller]
fn build_fixture(overlay: &str) -> Book {
    let book = Book::empty()
        .with_directory("tests/compatibility/0.1.0/starter", "")
        .with_directory(&format!("tests/compatibility/0.1.0/{overlay}"), "");
    book.run_ok(&["check", "--strict"]);
    book.run_ok(&["build"]);
    let sentence = "needs 12 against poison, and so saves 45% of the time";
    assert_contains_all(
        &book.build_page("index"),
        &[
            sentence,
            "4–6 10 55% 13 40% 14 35%",
            "7+ 8 65% 11 50% 12 45%",
            "Roll needed12 Chance45%",
            "+5 90% 60% 30%",
        ],
    );
    assert_contains_all(
        &book.build_page("encounters"),
        &["only 2.8% of the time", "Waits and watches 44.4%"],
    );
    assert_contains_all(
        &collapse_whitespace(&book.read("site/markdown/index.md")),
        &[sentence, "| 7+ | 8 (65%) | 11 (50%) | 12 (45%) |"],
    );
    book
}

#[track_caller]
fn assert_handouts_exist(book: &Book, names: &[&str]) {
    for name in names {
        assert_eq!(book.path(format!("site/pdf/{name}.pdf")).exists(), cfg!(feature = "pdf"), "{name}");
    }
}

#[test]
fn the_starter_book_builds() {
    assert_handouts_exist(&build_fixture("starter"), &["rules", "fighter"]);
}

#[test]
fn the_settings_example_builds() {
    let book = build_fixture("manual-settings");
    assert_contains_all(
        &book.read("site/index.html"),
        &[
            "Second draft",
            "https://example.org/rules/index.html",
            "#1d4f8a",
            "logo.svg",
            "extra.css",
            "Challenges",
        ],
    );
    assert_handouts_exist(&book, &["rules", "screen", "difficulty", "sheet-fighter"]);
}

#[test]
fn the_template_example_builds() {
    let markdown = build_fixture("manual-template").read("site/markdown/encounters.md");
    assert!(markdown.trim_end().ends_with("\n*Our House Rules, First draft*"), "{markdown}");
    assert!(!markdown.contains('↑'), "{markdown}");
}

#[test]
fn copies_of_the_built_in_templates_build() {
    let book = build_fixture("built-in-templates");
    assert_contains_all(
        &book.read("site/encounters.html"),
        &[
            "<title>Encounters · Our House Rules</title>",
            "data-shards=\"1\"",
            "aria-label=\"Search\"",
            "<a rel=\"prev\" href=\"index.html\">",
            "<a href=\"markdown/encounters.md\">",
            "Our House Rules · First draft",
        ],
    );
    for asset in ["style.css", "site.js"] {
        assert!(book.path(format!("site/tablewright/{asset}")).exists(), "{asset}");
    }
    assert_contains_all(&book.read("site/markdown/index.md"), &["- [Encounters](encounters.md)"]);
    assert_contains_all(&book.read("site/markdown/encounters.md"), &["↑ [Saving throws](index.md)"]);
}
