//! YAML that would be parsed differently from what its author intended.

use crate::driver::{Book, assert_contains_all};

const TABLE: &str = "data/s/tables/t.yaml";
const CLASS: &str = "data/s/classes/c.yaml";

#[test]
fn a_comma_that_may_belong_to_a_number_is_rejected() {
    let header = "columns: [A, B, {name: C, default: x}]\nrows:\n  - ";
    for text in [
        format!("{header}[2, 2,500]"),
        format!("{header}[2,2,500]"),
        format!("{header}[Rope, 1,5]"),
        format!("{header}[Hoard, 1d6 x 1,000 gp]"),
        "columns: [A, B, C]\nrows:\n  - [2, 2,500]".into(),
        "cell: xp\nfor:\n  xp: [1,000, 2,000]".into(),
    ] {
        let book = Book::empty().with_file(TABLE, &text);
        assert_eq!(book.summarize_diagnostics(), [format!("error ambiguous-comma {TABLE}:3")], "{text}");
        book.run_failing(&["fmt"]);
        assert_eq!(book.read(TABLE), text);
    }
}

#[test]
fn an_unambiguous_comma_is_accepted() {
    let book = Book::empty()
        .with_file(TABLE, "columns: [A, B, C]\nrows:\n  - [1,100,200]\n  - [2, \"2,500\", 300]\n");
    assert_eq!(book.get_table("s/t")[1..], [["1", "100", "200"], ["2", "2,500", "300"]]);
}

#[test]
fn text_that_parses_as_an_anchor_is_rejected() {
    for row in ["[Ropes, &c. as needed]", "[Ropes, &c.]", "{a: Ropes, b: &co}"] {
        let book = Book::empty().with_file(TABLE, format!("columns: [A, B]\nrows:\n  - {row}\n"));
        assert_contains_all(&book.run_failing(&["check"]), &["YAML reads `&c", "t.yaml:3:"]);
    }
    let book =
        Book::empty().with_file(TABLE, "columns: [A, B]\nrows:\n  - [&dc 12, *dc]\n  - [D&D, salt & iron]\n");
    assert_eq!(book.get_table("s/t")[1..], [["12", "12"], ["D&D", "salt & iron"]]);
}

#[test]
fn a_row_with_empty_literal_cells_keeps_its_derived_cells() {
    let with_derived_column =
        Book::empty().with_file(TABLE, "columns: [A, {name: B, value: '7'}]\nrows:\n  - ['']\n  -\n  - ''\n");
    assert_eq!(with_derived_column.get_table("s/t")[1..], [["", "7"], ["", "7"]]);
    let with_derived_rows =
        Book::empty().with_file(TABLE, "columns: [A]\nderive: above + 1\nrows: [[1], [], {}]\n");
    assert_eq!(with_derived_rows.get_table("s/t")[1..], [["1"], ["2"], ["3"]]);
    let with_blank_rows = Book::empty().with_file(TABLE, "columns: [A, B]\nrows: [[1, 2], ['', ''], []]\n");
    assert_eq!(with_blank_rows.get_table("s/t")[1..], [["1", "2"]]);
}

#[test]
fn a_class_cell_can_read_the_adjacent_row() {
    let class = "columns: [XP, HP]\nlevels:\n  1: [below / 2, 4]\n  2: [100, 6]\n  3: above * 2\n  4: {xp: 2 * above, hp: See above}\n";
    let book = Book::empty().with_file(CLASS, class);
    assert_eq!(
        book.get_table("s/c")[1..],
        [["1", "50", "4"], ["2", "100", "6"], ["3", "200", "12"], ["4", "400", "See above"]]
    );
    assert_eq!(book.edit(CLASS, "See above", "Above").get_table("s/c")[4][2], "Above");
    book.edit(CLASS, "above * 2", "above x 2");
    assert_eq!(book.summarize_diagnostics(), [format!("error formula-syntax {CLASS}:5")]);
    book.write(CLASS, "columns: [XP]\nlevels:\n  1: above\n");
    assert_contains_all(&book.run_failing(&["check"]), &["no row above"]);
}

#[test]
fn a_split_band_applies_its_formula_once() {
    let class = "columns: [XP]\nsaves:\n  1-2: {poison: 12}\n  3: {poison: above - 2}\nlevels:\n  1: [100]\n  2-3: above * 2\n";
    assert_eq!(
        Book::empty().with_file(CLASS, class).get_table("s/c")[2..],
        [["2", "12", "200"], ["3", "10", "200"]]
    );
}
