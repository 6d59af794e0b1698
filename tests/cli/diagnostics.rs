//! The format, spans and levels of diagnostics.

use insta::assert_snapshot;

use crate::driver::{Book, CommandOutput, assert_contains_all};

const FIGHTER: &str = "data/classic/classes/fighter.yaml";
const SYSTEM: &str = "data/classic/system.yaml";

fn check_with_file(path: &str, text: &str) -> String {
    Book::sample().with_file(path, text).run_failing(&["check", "--strict"])
}

#[test]
fn a_class_reports_all_its_errors_in_one_run() {
    let class = "name: Fighter\nsaves:\n  1-3: {posion: 12, breath: 15}\n  5-7: {poison: 14}\n  7+: {poison: 41, breath: 9, breath: 8}\nnote: x\n";
    assert_snapshot!(check_with_file(FIGHTER, class));
}

#[test]
fn a_random_table_must_cover_its_roll() {
    let table = "roll: 2d6\ncolumns: [2d6, Mood]\nrows:\n  - [1, Never]\n  - [2-5, Sour]\n  - [5-8, Wary]\n  - [11+, Glad, 2]\n";
    assert_snapshot!(check_with_file("data/classic/tables/reactions.yaml", table));
}

#[test]
fn formula_errors_have_spans_inside_the_formula() {
    let book = Book::sample();
    let rules = "rules:\n  a(x): b(x)\n  b(x): a(x)\n  c: >-\n    1 +\n    levle\n  half(n): 6 / (n - 2)\n";
    book.edit(SYSTEM, "rules:\n", rules).edit(
        SYSTEM,
        "83.3%",
        "83.7%\n  - mean(half(d6)) > 0\n  - chance(d6 <= 5) == 83.3%",
    );
    assert_snapshot!(book.run_failing(&["check"]));
}

#[test]
fn a_page_reports_link_formula_and_table_errors() {
    let page = "# More\n\n[a](reaction.md) [b](reactions.md#pocket) [c](javascript:x) `= 2d6` <blink>\n\n![[classic/lot]]\n\n\
                | d6 | Sky |\n|---|---|\n| 1-2 | Rain |\n| 4-6 | Sun | Wind |\n\n| A | B |\n|---|---|---|\n| 1 | 2 |\n";
    assert_snapshot!(check_with_file("content/more.md", page));
}

#[test]
fn yaml_syntax_errors_include_help() {
    let book = Book::sample()
        .with_file("data/classic/tables/a.yaml", "title: Note: this\n")
        .with_file("data/classic/tables/b.yaml", "title: Room #2\ncolumns: [A]\nrows:\n  - [1,500]\n")
        .with_file(
            "data/classic/tables/c.yaml",
            "roll: d6\ncolumns: [d6, B]\nrows:\n  - [3-Jan, x]\n  - [6-4, y]\n",
        )
        .with_file("data/classic/tables/d.yaml", b"title: Caf\xe9\n")
        .with_file("data/classic/table/e.yaml", "title: E\n");
    assert_snapshot!(book.run_failing(&["check"]));
}

#[test]
fn invalid_expressions_suggest_valid_syntax() {
    let invalid_expressions = [
        "4d6r1",
        "d6!=3",
        "d6!>=5",
        "1 < d6 < 5",
        "d0",
        "d6rr<=6",
        "6 / (d6 - 1)",
        "4d6k3",
        "2d6 +",
        "classic.fighter[0]",
    ];
    assert_snapshot!(
        invalid_expressions.map(|expression| Book::sample().run_failing(&["odds", expression])).concat()
    );
}

#[test]
fn cascading_errors_are_suppressed() {
    let book = Book::sample();
    book.edit(SYSTEM, "d20 >= target", "d20 >=");
    assert_eq!(book.summarize_diagnostics(), [format!("error formula-syntax {SYSTEM}:7")]);

    let book = Book::sample().with_file("content/p.md", "[t](index.md#table-classic-fighter)");
    assert_eq!(
        book.edit(FIGHTER, "7+", "8+").summarize_diagnostics(),
        [format!("error band-gap {FIGHTER}:5")]
    );
}

#[test]
fn a_file_lint_level_overrides_the_book_lint_level() {
    let book = Book::sample();
    book.edit(FIGHTER, "poison: 10", "poison: 14").run_ok(&["check"]);
    book.run_failing(&["check", "--strict"]);
    book.write("tablewright.yaml", "lints: {save-order: deny}\n");
    assert_eq!(book.summarize_diagnostics(), [format!("error save-order {FIGHTER}:4")]);
    book.edit(FIGHTER, "name:", "lints: {save-order: allow}\nname:").run_ok(&["check", "--strict"]);
}

#[test]
fn github_annotation_paths_are_relative_to_the_repository() {
    let book = Book::empty().with_directory("tests/cases/book", "rules").with_commit();
    book.edit("rules/content/index.md", "classic.save", "classic.sav");
    let output = CommandOutput::capture(
        book.build_command(&["check", "--root", "rules"]).env("GITHUB_ACTIONS", "true"),
        b"",
    )
    .assert_exit_code(1);
    assert_contains_all(
        &output.stdout,
        &["::error file=rules/content/index.md,line=5,col=", "%0Ahelp: did you mean `save`?"],
    );
}

#[test]
fn a_usage_error_exits_with_2() {
    let command_lines: [&[&str]; 5] = [
        &["bild"],
        &["odds"],
        &["odds", "--jsno"],
        &["build", "--format", "doc"],
        &["check", "--root", "nowhere"],
    ];
    command_lines.iter().for_each(|arguments| _ = Book::sample().run(arguments).assert_exit_code(2));
}
