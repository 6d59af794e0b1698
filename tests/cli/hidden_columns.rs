//! A hidden column is for formulas only.

use crate::driver::{Book, assert_contains_all, read_files};

const PEOPLE: &str = "data/s/tables/people.yaml";

fn create_book() -> Book {
    Book::empty()
        .with_file(
            PEOPLE,
            "columns: [{name: Truth, hidden: true}, Name, HP]\nrows:\n  - [Werewolf, Miller, 41]\n",
        )
        .with_file("data/s/tables/totals.yaml", "for: {person: people}\ncell: person.hp\n")
        .with_file(
            "data/s/tables/sheets.yaml",
            "each: {person: people}\nfor: {n: 1..2}\ncell: n * person.hp\n",
        )
}

#[test]
fn no_view_publishes_a_hidden_first_column() {
    let views = [
        "people",
        "people|records",
        "people|bars",
        "people|calculator",
        "people#werewolf",
        "totals",
        "sheets",
    ];
    let book = create_book()
        .with_file("content/p.md", views.map(|view| format!("![[s/{view}]]\n\n")).concat())
        .with_file("content/who/each.md", "---\neach: {person: s.people}\n---\n`= person`\n");
    assert_contains_all(&book.build_page("p"), &["Miller HP 41", "Name Miller"]);
    assert_eq!(book.build_page("who/miller"), "Miller Miller");
    for (path, bytes) in read_files(&book.path("site")) {
        let text = format!("{path} {}", String::from_utf8_lossy(&bytes)).to_lowercase();
        assert!(!text.contains("werewolf") && !text.contains("truth"), "{path}");
    }
}

#[test]
fn diff_omits_hidden_columns() {
    let book = create_book().with_commit();
    assert_eq!(book.edit(PEOPLE, "Werewolf", "Vampire").run_ok(&["diff"]), "");
    let output = book.edit(PEOPLE, "41]", "40]\n  - [Ghoul, Smith, 9]").run_ok(&["diff"]);
    assert_contains_all(&output, &["Miller, HP: 41 → 40", "added Smith: 9"]);
    assert!(["Werewolf", "Vampire", "Ghoul"].iter().all(|secret| !output.contains(secret)), "{output}");
}

#[test]
fn diff_omits_a_column_that_has_just_been_hidden() {
    let book = Book::empty()
        .with_file(PEOPLE, "columns: [Name, Truth, HP]\nrows: [[Miller, Werewolf, 41]]\n")
        .with_commit();
    book.write(PEOPLE, "columns: [Name, {name: Truth, hidden: true}, HP]\nrows: [[Miller, Werewolf, 40]]\n");
    let output = book.run_ok(&["diff"]);
    assert_contains_all(&output, &["Miller, HP: 41 → 40"]);
    assert!(!output.contains("Werewolf"), "{output}");
}

#[test]
fn a_table_with_only_hidden_columns_cannot_be_embedded() {
    let book = Book::empty()
        .with_file(PEOPLE, "columns: [{name: Truth, hidden: true}]\nrows: [[Werewolf]]\n")
        .with_file("content/p.md", "![[s/people|records]]");
    assert_contains_all(&book.run_failing(&["check"]), &["every column is hidden"]);
}
