//! The `diff` command.

use crate::driver::{Book, CommandOutput, assert_contains_all};

const FIGHTER: &str = "data/classic/classes/fighter.yaml";

#[test]
fn a_changed_score_is_reported_with_its_chance() {
    let book = Book::sample().with_commit();
    book.edit(FIGHTER, "breath: 13", "breath: 12");
    let status = book.run_git(&["status", "--porcelain"]);
    assert_eq!(book.run_ok(&["diff"]), "Fighter (classic/fighter)\n  4–6, Breath: 13 → 12, 40% → 45%\n");
    assert_eq!(
        book.run_ok(&["diff", "--format", "markdown"]),
        "### Fighter (classic/fighter)\n\n- 4–6, Breath: 13 → 12, 40% → 45%\n"
    );
    assert_eq!(book.run_git(&["status", "--porcelain"]), status);
}

#[test]
fn computed_value_changes_are_reported_for_a_book_in_a_subdirectory() {
    let book = Book::empty().with_directory("tests/cases/book", "rules").with_commit();
    book.edit("rules/data/classic/tiers.yaml", "dc: 20", "dc: 19").edit(
        "rules/content/index.md",
        "save(12)",
        "save(11)",
    );
    book.edit("rules/data/classic/tables/reactions.yaml", "3-5", "3-4").edit(
        "rules/data/classic/tables/reactions.yaml",
        "6-8",
        "5-8",
    );
    book.run_git(&["commit", "-am", "Change"]);
    insta::assert_snapshot!(book.run_ok(&["diff", "HEAD~1", "--root", "rules"]));
}

#[test]
fn reordering_and_reformatting_are_not_reported() {
    let book = Book::sample().with_commit();
    book.write(
        FIGHTER,
        "name: Fighter\nsaves:\n  7 or more: {Breath: 9, poison: 8}\n  1 – 3: [12, 15]\n  4-6: above - 2\n",
    );
    book.write("data/classic/tiers.yaml", "deadly: {dc: 20}\nhazardous: {dc: 10}\ntreacherous: {dc: 15}\n");
    book.edit(
        "data/classic/tables/loot.yaml",
        "  - [01-60, Lint]\n  - [61-95, Candle]",
        "  - [61–95, Candle]\n  - [1-60, Lint]",
    );
    book.edit("content/index.md", "A new fighter", "Any\nfighter");
    assert_eq!(book.run_ok(&["diff"]), "");
}

#[test]
fn row_changes_in_markdown_tables_are_reported() {
    let book = Book::sample()
        .with_file("content/gear.md", "| Item | Cost |\n|-|-|\n| Rope | 1 |\n| Pole | 2 |\n")
        .with_commit();
    book.edit("content/gear.md", "| Rope | 1 |\n| Pole | 2 |", "| Rope | 5 |\n| Oil | 3 |");
    assert_contains_all(&book.run_ok(&["diff"]), &["Rope, Cost: 1 → 5", "added Oil: 3", "removed Pole: 2"]);
    assert_contains_all(&book.run(&["diff", "nowhere"]).assert_exit_code(2).stderr, &["`nowhere`"]);
}

#[test]
fn swapped_values_and_values_in_notes_are_reported() {
    let table = "columns: [K, {name: V, markdown: true}]\nrows: [[a, '**`= 1`**']]\nnotes: Twice is `= 2 * tiers.deadly.dc`.\n";
    let book = Book::sample()
        .with_file("content/p.md", "An orc `= 12`.\n\nAn elf `= 14`.\n")
        .with_file("data/classic/tables/t.yaml", table)
        .with_commit();
    book.edit("data/classic/tiers.yaml", "dc: 20", "dc: 21").edit(
        "data/classic/tables/t.yaml",
        "= 1",
        "= 1 + 1",
    );
    book.write("content/p.md", "An orc `= 14`.\n\nAn elf `= 12`.\n");
    assert_contains_all(
        &book.run_ok(&["diff"]),
        &["“An orc …”: 12 → 14", "“An elf …”: 14 → 12", "40 → 42", "a, V: 1 → 2"],
    );
}

const GEAR: &str = "columns: [Item, Cost]\nrows: [[Rope, 1]]\n";

#[track_caller]
fn assert_only_edit_is_reported(book: &Book, gear_path: &str) {
    let output = book.run(&["diff"]).assert_exit_code(0);
    assert_eq!([output.stdout, output.stderr], ["", "0 changes since HEAD\n"]);
    assert_eq!(
        book.edit(gear_path, "1]", "2]").run_ok(&["diff"]),
        "Gear (extra/gear)\n  Rope, Cost: 1 → 2\n"
    );
}

#[cfg(unix)]
#[test]
fn linked_directories_and_files_are_followed() {
    let book =
        Book::sample().with_file("vendor/files/gear.yaml", GEAR).with_file("vendor/extra/tables/.keep", "");
    std::os::unix::fs::symlink("../vendor/extra", book.path("data/extra")).unwrap();
    std::os::unix::fs::symlink("../../files/gear.yaml", book.path("vendor/extra/tables/gear.yaml")).unwrap();
    std::os::unix::fs::symlink(".", book.path("vendor/extra/loop")).unwrap();
    assert_only_edit_is_reported(&book.with_commit(), "vendor/files/gear.yaml");
}

#[test]
fn a_submodule_is_read_at_its_recorded_commit() {
    let (library, book) =
        (Book::empty().with_file("tables/gear.yaml", GEAR).with_commit(), Book::sample().with_commit());
    book.run_git(&[
        "-c",
        "protocol.file.allow=always",
        "submodule",
        "add",
        library.path("").to_str().unwrap(),
        "data/extra",
    ]);
    book.run_git(&["commit", "-m", "Add gear"]);
    assert_only_edit_is_reported(&book, "data/extra/tables/gear.yaml");
    book.run_git(&["rm", "--force", "data/extra"]);
    assert_contains_all(&book.run_ok(&["diff"]), &["removed Rope: 1"]);
}

#[test]
fn a_hook_in_a_linked_worktree_reports_no_change() {
    let book = Book::empty().with_directory("tests/cases/book", "rules").with_commit();
    book.run_git(&["worktree", "add", "linked"]);
    let mut command = book.build_command(&["diff", "--root", "rules"]);
    command.current_dir(book.path("linked")).env("GIT_DIR", book.path(".git/worktrees/linked"));
    assert_eq!(CommandOutput::capture(&mut command, b"").assert_exit_code(0).stdout, "");
}
