//! The `import` command.

use crate::driver::{Book, CommandOutput, assert_contains_all, get_repository_path};

const REFERENCE_CSV: &str = "d6,Find,Worth\n1-2,Épée à côté,\"1,5\"\n3-5,Crème brûlée,00\n6,Café,No\n";

fn import_table(name: &str, bytes: impl AsRef<[u8]>) -> Vec<Vec<String>> {
    let book = Book::empty().with_file(name, bytes);
    book.run_ok(&["import", name, "--into", "s/t"]);
    book.get_table("s/t")
}

fn read_fixture(name: &str) -> Vec<u8> {
    std::fs::read(get_repository_path("tests/cases/sheets").join(name)).unwrap()
}

#[test]
fn every_file_format_imports_the_same_table() {
    let expected = import_table("t.csv", REFERENCE_CSV);
    assert_eq!(expected[1], ["1-2", "Épée à côté", "1,5", "33.3%"]);
    let semicolons = "Pockets;;\r\n;;\r\n d6 ; Find ;Worth\r\n1-2;Épée à côté;1,5\r\n\r\n3-5;Crème brûlée;00\r\n6;Café;No\r\n;;\r\n";
    let tabs = "\u{feff}d6\tFind\tWorth\n1-2\tÉpée à côté\t1,5\n3-5\tCrème brûlée\t00\n6\tCafé\tNo\n";
    let files = [
        ("t.csv", format!("\u{feff}{REFERENCE_CSV}").into_bytes()),
        ("t.csv", format!("Pockets\n\n{REFERENCE_CSV}").into_bytes()),
        ("t.csv", encoding_rs::WINDOWS_1252.encode(semicolons).0.into()),
        ("t.txt", tabs.encode_utf16().flat_map(u16::to_le_bytes).collect()),
        ("t.md", "Text\n\n| d6 | Find | Worth |\n|-|-|-|\n| **1-2** | Épée à côté | 1,5 |\n| 3-5 | Crème brûlée | 00 |\n| 6 | Café | No |\n".into()),
        ("t.xlsx", read_fixture("pockets.xlsx")),
        ("t.ods", read_fixture("pockets.ods")),
    ];
    for (name, bytes) in files {
        assert_eq!(import_table(name, bytes), expected, "{name}");
    }
}

#[test]
fn a_range_converted_to_a_date_is_reported_with_its_cell() {
    for (name, bytes) in
        [("t.csv", b"d6,Find\n1,Lint\n2-Jun,Key\n".to_vec()), ("t.xlsx", read_fixture("dated.xlsx"))]
    {
        let book = Book::empty().with_file(name, bytes);
        assert_contains_all(&book.run_failing(&["import", name, "--into", "s/t"]), &["cell A3", "date"]);
        assert!(!book.path("data").exists());
    }
}

#[test]
fn a_class_is_imported_from_stdin() {
    let book = Book::sample();
    CommandOutput::capture(
        &mut book.build_command(&["import", "-", "--into", "Classic/thief", "--class"]),
        b"Level,BREATH,XP,poison\n1-4,16,0,13\n5+,14,9600,12\n",
    )
    .assert_exit_code(0);
    assert_eq!(book.get_table("classic/thief")[2], ["5+", "12 (45%)", "14 (35%)", "9600"]);
}

#[test]
fn overwriting_requires_force() {
    let book = Book::sample().with_file("t.csv", REFERENCE_CSV);
    assert_contains_all(&book.run_failing(&["import", "t.csv", "--into", "classic/Loot"]), &["--force"]);
    assert_contains_all(&book.read("data/classic/tables/loot.yaml"), &["Candle"]);
    book.run_ok(&["import", "t.csv", "--into", "classic/Loot", "--force"]);
    assert_contains_all(&book.read("data/classic/tables/loot.yaml"), &["Café"]);
    book.run(&["import", "t.csv", "--into", "../loot"]).assert_exit_code(2);
}

#[test]
fn a_file_with_several_tables_requires_the_sheet_option() {
    let book =
        Book::empty().with_file("t.md", "# Sky\n\n|A|B|\n|-|-|\n|1|2|\n\n# Sea\n\n|C|D|\n|-|-|\n|3|4|\n");
    assert_contains_all(&book.run_failing(&["import", "t.md", "--into", "s/t"]), &["1 (Sky) or 2 (Sea)"]);
    book.run_ok(&["import", "t.md", "--into", "s/t", "--sheet", "sea"]);
    assert_eq!(book.get_table("s/t"), [["C", "D"], ["3", "4"]]);
}

#[test]
fn short_windows_1252_files_and_literal_quotes_are_decoded() {
    // These bytes are valid in several encodings, so the `language` setting selects one.
    let book = Book::empty()
        .with_file("tablewright.yaml", "language: en-GB")
        .with_file("t.csv", b"Size,Cost\n1\x962,\xbd\nBig,\xbc\n");
    book.run_ok(&["import", "t.csv", "--into", "s/t"]);
    assert_eq!(book.get_table("s/t")[1], ["1–2", "½"]);
    assert_eq!(import_table("t.tsv", "A\tB\n\"Halt!\" he says\t1\n")[1], ["\"Halt!\" he says", "1"]);
}

#[test]
fn an_unclosed_quote_or_a_missing_header_is_rejected() {
    for (text, expected_message) in
        [("A,B\n\"x,1\ny,2\nz,3\n", "line 2 has a quote"), ("1,a\n2,b\n3,c\n", "no header")]
    {
        assert_contains_all(
            &Book::empty().with_file("t.csv", text).run_failing(&["import", "t.csv", "--into", "s/t"]),
            &[expected_message],
        );
    }
}

#[test]
fn windows_1250_is_detected_and_reported() {
    let polish =
        "Broń;Opis\nMiecz długi;Zwykła broń żołnierza\nŁuk krótki;Strzała leci na sześćdziesiąt stóp\n";
    let czech = "Zbraň;Popis\nDlouhý meč;Běžná zbraň vojáka\nKrátký luk;Šíp doletí šedesát stop\n";
    for text in [polish, czech] {
        let book = Book::empty().with_file("t.csv", encoding_rs::WINDOWS_1250.encode(text).0);
        assert_contains_all(
            &book.run(&["import", "t.csv", "--into", "s/t"]).assert_exit_code(0).stderr,
            &["windows-1250"],
        );
        assert_eq!(book.run_ok(&["table", "s/t", "--format", "csv"]), text.replace(';', ","));
    }
}

#[test]
fn decimal_commas_do_not_split_cells() {
    for separator in [";", "\t"] {
        let text = "Waffe;Preis, GM\nSeil;1,5\nStab;0,5\nAxt;2,5\n".replace(';', separator);
        assert_eq!(import_table("t.csv", text)[..2], [["Waffe", "Preis, GM"], ["Seil", "1,5"]]);
    }
    assert_eq!(import_table("t.csv", "Name,Note\nOrc,big; mean\nElf,small; kind\n")[1], ["Orc", "big; mean"]);
}

#[test]
fn a_column_of_ranges_converted_to_dates_is_rejected() {
    for cells in
        [["6-Jan", "8-Feb"], ["Mar-36", "20-Jan"], ["1/6/2026", "2/8/2026"], ["06.01.2026", "08.02.2026"]]
    {
        let book = Book::empty()
            .with_file("t.csv", format!("Monster,Number\nOgre,{}\nOrc,{}\n", cells[0], cells[1]));
        assert_contains_all(
            &book.run_failing(&["import", "t.csv", "--into", "s/t"]),
            &["into a date", "B2", "B3"],
        );
    }
    assert_eq!(import_table("t.csv", "Feast,Date\nYule,21-Dec\nMay,1-May\n")[1], ["Yule", "21-Dec"]);
    assert_eq!(import_table("t.csv", "Feast,Held\nYule,21 December\nMay,1 May\n")[2], ["May", "1 May"]);
}

#[test]
fn front_matter_and_comments_in_markdown_are_omitted() {
    let text = "---\nauthor: SECRET\n---\n| A | B |\n|-|-|\n| 1 %%SECRET%% | 2 <!-- SECRET --> |\n%% | SECRET | %%\n| 3 | 4 |\n";
    let book = Book::empty().with_file("t.md", text);
    assert_contains_all(
        &book.run(&["import", "t.md", "--into", "s/t"]).assert_exit_code(0).stderr,
        &["comments were left out"],
    );
    assert_eq!(book.read("data/s/tables/t.yaml"), "columns: [A, B]\nrows:\n  - [1, 2]\n  - [3, 4]\n");
}
