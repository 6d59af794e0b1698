//! Table definitions: classes, formulas, overrides, checks and charts.

use crate::driver::{Book, assert_contains_all};

const TABLE: &str = "data/classic/tables/t.yaml";

fn evaluate_rows(yaml: &str) -> Vec<String> {
    Book::sample().with_file(TABLE, yaml).get_table("classic/t").iter().map(|row| row.join("|")).collect()
}

#[test]
fn a_class_merges_its_bands_and_shows_chances() {
    let class = "saves:\n  4 or more: above - 2\n  1st-3rd: [12, 15]\ncolumns: [XP]\nlevels:\n  1: 0\n  2-4: '2,000'\n  5+: many\n";
    let table = Book::sample().with_file("data/classic/classes/monk.yml", class).get_table("classic/monk");
    let rows: Vec<_> = table.iter().map(|row| row.join("|")).collect();
    assert_eq!(
        rows,
        [
            "Level|Poison|Breath|XP",
            "1|12 (45%)|15 (30%)|0",
            "2–3|12 (45%)|15 (30%)|2,000",
            "4|10 (55%)|13 (40%)|2,000",
            "5+|10 (55%)|13 (40%)|many"
        ]
    );
}

#[test]
fn an_override_replaces_one_cell_and_updates_its_dependents() {
    let yaml = "for: {n: 1..3}\ncolumns:\n  - {name: Twice, value: 2 * n}\n  - {name: More, value: twice + 1}\noverrides:\n  2: {twice: 10}\n";
    assert_eq!(evaluate_rows(yaml), ["N|Twice|More", "1|2|3", "2|10|11", "3|6|7"]);
    assert_eq!(
        Book::sample().with_file(TABLE, yaml.replace("10", "4")).summarize_diagnostics(),
        [format!("warning needless-override {TABLE}:6")]
    );
}

#[test]
fn rows_derive_from_adjacent_rows() {
    assert_eq!(
        evaluate_rows("columns: [Level, XP]\nderive: above * 2\nrows:\n  - [1, '1,500']\n  - [2]\n  - [3]\n")
            [2..],
        ["2|3000", "3|6000"]
    );
}

#[test]
fn numbers_are_parsed_in_common_notations() {
    let book = Book::sample().with_file(
        TABLE,
        "columns: [K, V]\nrows: [[a, '−1'], [b, ½], [c, 2-in-6], [d, 25%], [e, 6*], [f, 1st], [g, '1,5']]\n",
    );
    book.assert_values(&[("sum(row.v for row in classic.t if row != \"g\")", "85/12")]);
    assert_contains_all(&book.run_failing(&["odds", "classic.t.g.v + 0"]), &["could mean 1.5 or"]);
}

#[test]
fn yaml_anchors_and_merge_keys_are_resolved() {
    assert_eq!(
        evaluate_rows("rows:\n  a: &a {x: 1, y: 2}\n  b: {<<: *a, y: 3}\n"),
        ["Name|X|Y", "a|1|2", "b|1|3"]
    );
}

#[test]
fn each_generates_a_table_and_a_page_for_every_class() {
    let book = Book::sample()
        .with_file("data/classic/classes/thief.yaml", "saves:\n  1+: [13, 16]\n")
        .with_file(TABLE, "title: '{class} pips'\neach: {class: classes}\nfor: {level: class}\ncell: {Pips: face(level.poison // 4)}\n")
        .with_file("content/classes/class.md", "---\neach: {class: classic.classes}\n---\n![[classic/t/{class}]]\n");
    assert_contains_all(&book.build_page("classes/thief"), &["Thief pips", "1+ 3"]);
    assert_contains_all(&book.read("site/classes/fighter.html"), &["class=\"pips p2\""]);
}

#[test]
fn failed_checks_report_their_custom_message_at_the_row() {
    let yaml = "columns: [Name, Spent]\nrows:\n  - [Low, 3]\n  - [High, 9]\nchecks:\n  - require: spent <= 5\n    message: '{name} is {spent - 5} over'\n  - {require: spent > 3, severity: warning}\n";
    let book = Book::sample().with_file(TABLE, yaml);
    assert_eq!(
        book.summarize_diagnostics(),
        [format!("warning doubtful-check {TABLE}:3"), format!("error failed-check {TABLE}:4")]
    );
    assert_contains_all(&book.run_failing(&["check"]), &["High is 4 over"]);
}

#[test]
fn a_chart_has_a_description_and_a_data_table_in_html_and_markdown() {
    let book = Book::sample().with_file("content/c.md", "![[classic/chance-by-tier|lines]]\n");
    assert_contains_all(
        &book.build_page("c"),
        &["Chance by tier: Hazardous; Treacherous; Deadly", "0 55% 30% 5%"],
    );
    assert_contains_all(
        &book.read("site/markdown/c.md"),
        &["](c.table-classic-chance-by-tier.svg)", "| 55%"],
    );
    assert_contains_all(
        &book.read("site/markdown/c.table-classic-chance-by-tier.svg"),
        &["stroke-dasharray=\"7 3\""],
    );
}

#[test]
fn headers_are_grouped_and_only_referenced_notes_are_rendered() {
    let yaml = "columns: [K, {name: A, group: Both}, {name: B, group: Both}]\nrows: [[1, 6*, 2]]\nnotes: {'*': Starred., '†': Unused.}\n";
    let book = Book::sample().with_file(TABLE, yaml).with_file("content/t.md", "![[classic/t]]\n");
    assert_eq!(book.build_page("t"), "T T Both K A B 1 6* 2 * Starred.");
    assert_contains_all(&book.read("site/t.html"), &["<th colspan=\"2\">Both</th>"]);
}

#[test]
fn the_table_command_prints_each_format() {
    let book = Book::sample();
    let outputs = ["text", "csv", "markdown", "json"]
        .map(|format| book.run_ok(&["table", "Classic/Fighter", "--format", format]));
    insta::assert_snapshot!(outputs.join("\n"));
    assert_contains_all(
        &book.run_failing(&["table", "classic/figther"]),
        &["did you mean `classic/fighter`?"],
    );
}

#[test]
fn a_band_under_for_is_a_range() {
    assert_eq!(evaluate_rows("for: {n: 1-3}\ncell: n\n"), evaluate_rows("for: {n: 1..3}\ncell: n\n"));
}

#[test]
fn a_percentile_table_is_looked_up_by_its_own_roll() {
    let book =
        Book::sample().with_file(TABLE, "roll: d100\ncolumns: [d100, X]\nrows: [[00-09, 1], [10-99, 0]]\n");
    book.assert_values(&[("mean(classic.t[d100].x)", "1/10")]);
}

#[test]
fn input_that_would_give_a_wrong_value_is_reported() {
    let cases = [
        (TABLE, "rows: [{item: Sword, cost: 1,500}]", "cut `500` off"),
        (TABLE, "columns: [Damage, {name: Mean, value: mean(roll(damage))}]\nrows: [2-8]", "is a range"),
        (TABLE, "roll: 2d6\ncolumns: [A]\nrows: [2-6, 7-21]", "never gives some"),
        (TABLE, "columns: [A, B]\nrows: [[1, -]]", "lone dash in quotes"),
        (TABLE, "for: {n: 1..2}\ncell: mean(max(4d6))", "`highest(3d6)`"),
        ("data/classic/classes/c.yaml", "saves: {1-3: above, 4+: [10, 13]}", "no row above"),
    ];
    for (path, yaml, expected_message) in cases {
        assert_contains_all(
            &Book::sample().with_file(path, yaml).run_failing(&["check", "--strict"]),
            &[expected_message],
        );
    }
}
