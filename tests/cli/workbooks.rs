//! `import` reads a workbook's cells as a spreadsheet application shows them, in each file format.

use crate::driver::{Book, CommandOutput, assert_contains_all, get_repository_path};

const EXTENSIONS: [&str; 3] = ["xlsx", "xls", "ods"];

fn import_fixture(name: &str) -> (Book, CommandOutput) {
    let (book, path) = (Book::empty(), get_repository_path("tests/cases/sheets").join(name));
    let output = book.run(&["import", path.to_str().unwrap(), "--into", "s/t"]);
    (book, output)
}

/// Checks the imported table, as CSV, and returns each format's stderr.
#[track_caller]
fn assert_imports_as(stem: &str, expected: &str) -> [String; 3] {
    EXTENSIONS.map(|extension| {
        let (book, output) = import_fixture(&format!("{stem}.{extension}"));
        let stderr = output.assert_exit_code(0).stderr;
        assert_eq!(book.run_ok(&["table", "s/t", "--format", "csv"]), expected, "{extension}");
        stderr
    })
}

#[test]
fn numbers_keep_their_formats() {
    let expected = "Row,Value\nPercent,25%\nSigned,+2\nUnit,15 gp\nFraction,1/3\nMixed,1 1/2\nRounded,3.3\nGrouped,\"2,000\"\nPadded,007\n\
                    Hours,36:00\nSeconds,0:06\nGeneral,0.3\nBonus,+2\nThousands,3k\nHalf,1.01\nTiny,0.00\nZero,\nMasked,\n";
    assert_imports_as("formats", expected);
}

#[test]
fn merged_cells_fill_their_ranges_and_group_headings() {
    let expected = "Level,Melee: Hit,Melee: Damage,Missile: Hit,Missile: Damage\n1,1,d6,0,d4\n2,1,d8,2,2\nVeterans,,,,\n3,4,d10,3,d6\n";
    assert_imports_as("merged", expected);
    let (book, output) = import_fixture("merged.xlsx");
    output.assert_exit_code(0);
    assert_contains_all(&book.read("data/s/tables/t.yaml"), &["title: Attacks"]);
    book.assert_values(&[("s.t[3].missile_hit", "3")]);
}

#[test]
fn hidden_rows_columns_and_sheets_are_omitted() {
    for stderr in assert_imports_as("hidden", "Name,Role\nMayor,Rules\nSmith,Forges\n") {
        assert_contains_all(
            &stderr,
            &["hidden rows were left out: 3", "hidden columns were left out: B", "hidden sheet `Plot`"],
        );
    }
}

#[test]
fn an_error_value_is_rejected_with_its_cell_reference() {
    for extension in EXTENSIONS {
        let (book, output) = import_fixture(&format!("errors.{extension}"));
        assert_contains_all(&output.assert_exit_code(1).stderr, &["B3 (`#DIV/0!`)"]);
        assert!(!book.path("data").exists());
    }
}

#[test]
fn an_empty_formula_result_is_an_empty_cell() {
    assert_imports_as("empty-result", "Item,Cost,Note\nRope,1,\nAxe,7,dear\n");
    assert_contains_all(
        &import_fixture("unsaved-result.xlsx").1.assert_exit_code(1).stderr,
        &["cell C2", "no saved result"],
    );
}
