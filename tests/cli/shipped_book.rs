//! The book in this repository.

use crate::driver::{Book, CommandOutput, assert_contains_all, get_repository_path, read_files};

fn copy_shipped_book() -> Book {
    Book::shipped_data()
        .with_directory("content", "content")
        .with_file("tablewright.yaml", std::fs::read(get_repository_path("tablewright.yaml")).unwrap())
}

#[test]
fn the_build_has_no_warnings_and_is_identical_for_any_thread_count() {
    let book = copy_shipped_book();
    let [single_threaded, multithreaded] = ["1", "5"].map(|thread_count| {
        let output = CommandOutput::capture(
            book.build_command(&["build", "--format", "html,markdown", "--out", thread_count])
                .env("RAYON_NUM_THREADS", thread_count),
            b"",
        )
        .assert_exit_code(0);
        assert!(!output.stderr.contains("warning"), "{}", output.stderr);
        read_files(&book.path(thread_count))
    });
    assert!(single_threaded.len() > 50 && single_threaded == multithreaded);
}

#[test]
fn each_false_expectation_is_reported_with_the_actual_value() {
    let cases = [
        ("three_saves.spells.flame_jet.dc == 15", "12"),
        ("three_saves.examples.mystic.needs == 8", "12"),
        ("chance(three_saves.save(0, 25)) == 0%", "5%"),
        ("chance(lotfp.d6_save(5)) ~= 83.7%", "83.3% (exactly 5/6)"),
        ("chance(lotfp.d6_save(6)) ~= 94.7%", "97.2% (exactly 35/36)"),
        ("lotfp.point_total(\"cleric\", 17) - lotfp.table_total(\"cleric\", 17) == 1", "2"),
    ];
    let book = copy_systems_without_duels().with_file(
        "data/errata/system.yaml",
        cases.iter().fold("expect:\n".to_owned(), |yaml, case| format!("{yaml}  - {}\n", case.0)),
    );
    let diagnostics = book.get_diagnostics();
    assert_eq!(diagnostics.len(), cases.len(), "{diagnostics:?}");
    for (diagnostic, (_, actual_value)) in diagnostics.iter().zip(cases) {
        assert_contains_all(
            diagnostic["message"].as_str().unwrap(),
            &[&format!("the left side is {actual_value},")],
        );
    }
}

/// Omits the duels, which are slow to solve in an unoptimized build.
fn copy_systems_without_duels() -> Book {
    Book::empty()
        .with_directory("data/three-saves", "data/three-saves")
        .with_directory("data/lotfp", "data/lotfp")
}

#[test]
fn worked_examples_are_computed_from_the_data() {
    let book = copy_systems_without_duels();
    let format_reference = |row: &str, field: &str| format!("three_saves.examples.{row}.{field}");
    book.assert_values(&[
        (&format_reference("rogue", "chance"), "3/4"),
        (&format_reference("ogre", "total"), "14"),
        (&format_reference("mystic", "chance"), "9/20"),
        ("lotfp.point_total(\"fighter\", 13) - lotfp.table_total(\"fighter\", 13)", "0"),
        ("lotfp.specialist_options.longer.over", "3"),
    ]);
    book.edit("data/three-saves/tiers.yaml", "dc: 20", "dc: 22")
        .assert_values(&[(&format_reference("ogre", "needs"), "8")]);
}

#[test]
fn an_overspent_budget_is_an_error_and_an_exceeded_cap_is_a_warning() {
    let (book, characters) = (copy_systems_without_duels(), "data/three-saves/tables/characters.yaml");
    book.edit(characters, "points: {Will: +1}", "points: {Will: +2}");
    book.edit(characters, "{Snake bites: +2, Pit traps: +1}", "{Snake bites: +7}").edit(
        characters,
        "    broad: {Poison: +2, Pain: +1}\n",
        "",
    );
    book.edit(
        "data/lotfp/tables/characters.yaml",
        "paralyze: 2, poison: 4, breath: 3",
        "paralyze: 2, poison: 5, breath: 2",
    );
    let expected_messages = [
        "has spent 2 level points",
        "warning[doubtful-check]: The ranger has +7",
        "more than 2 apart",
        "2 errors, 1 warning",
    ];
    assert_contains_all(&book.run_failing(&["check"]), &expected_messages);
}
