//! Conditions and percentages in a book's data. The engine's tests cover formulas that need no book.

use crate::driver::{Book, assert_contains_all};

#[test]
fn checks_endings_and_expectations_must_be_boolean() {
    for (path, text) in [
        ("data/s/tables/t.yaml", "columns: [A]\nrows: [[10%]]\nchecks: [{require: a}]\n"),
        ("data/s/system.yaml", "expect: [2]\n"),
        ("data/s/processes/p.yaml", "state: {hp: 3}\nstep: {hp: hp - 1}\nend: {alive: hp}\n"),
    ] {
        let page = if path.contains("processes") { "`= chance(s.p.alive)`" } else { "" };
        let book = Book::sample().with_file(path, text).with_file("content/p.md", page);
        assert_contains_all(&book.run_failing(&["check"]), &["expected a yes or a no"]);
    }
}

#[test]
fn a_cell_that_holds_a_percentage_is_not_a_condition() {
    let table =
        "columns: [Level, Hide, {name: Backstab, value: chance(hide and d20 >= 11)}]\nrows: [[1, 10%]]\n";
    let book = Book::empty().with_file("data/s/tables/t.yaml", table);
    assert_contains_all(&book.run_failing(&["check"]), &["happens("]);
}

#[test]
fn an_integer_roll_in_a_variable_cannot_be_compared_with_a_percentage() {
    let expected = "cannot be combined with the percentage `25%`";
    let book = Book::empty().with_file("data/s/system.yaml", "rules:\n  under(r): r <= 25%\n").with_file(
        "data/s/processes/p.yaml",
        "state: {n: 0}\nstep: {r: d100, n: r <= 25%}\nend: {done: n}\n",
    );
    for formula in ["s.under(d100)", "s.p.done", "any(r <= 25% for r in [d10, d10])"] {
        assert_contains_all(&book.run_failing(&["odds", formula]), &[expected]);
    }
    book.assert_values(&[("s.under(4 / 2)", "0")]);
}
