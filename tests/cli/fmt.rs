//! The `fmt` command.

use proptest::prelude::*;

use crate::driver::{Book, assert_contains_all, build_seeded_config};

const TABLE: &str = "data/s/tables/t.yaml";

#[test]
fn rows_are_aligned_and_comments_are_preserved() {
    let book = Book::empty().with_file(
        TABLE,
        "# Top\r\ncolumns:   [ d6,Find ]\r\nrows:\r\n    - [1,Lint] # why\r\n    - [ 2-6 , 00 ]\r\n",
    );
    assert_eq!(book.run(&["fmt", "--check"]).assert_exit_code(1).stdout, format!("{TABLE}\n"));
    book.run_ok(&["fmt"]);
    assert_eq!(
        book.read(TABLE),
        "# Top\r\ncolumns: [d6, Find]\r\nrows:\r\n  - [1,   Lint] # why\r\n  - [2-6, 00]\r\n"
    );
    book.run_ok(&["fmt", "--check"]);
}

#[test]
fn row_comments_are_stable_and_block_scalars_keep_trailing_spaces() {
    let book =
        Book::empty().with_file(TABLE, "notes: |\n  x  \n  y\ncolumns: [A,B]\nrows:\n- [a, b] # c\n# end\n");
    book.run_ok(&["fmt"]);
    book.run_ok(&["fmt", "--check"]);
    assert_contains_all(&book.read(TABLE), &["x  \n", "# end"]);
}

#[test]
fn a_file_with_a_syntax_error_is_not_modified() {
    let book = Book::empty().with_file(TABLE, "rows:   [a\n");
    assert_contains_all(&book.run_failing(&["fmt"]), &["yaml-syntax"]);
    assert_eq!(book.read(TABLE), "rows:   [a\n");
}

proptest! {
    #![proptest_config(build_seeded_config(40))]

    #[test]
    fn formatting_preserves_values_and_is_idempotent(
        rows in prop::collection::vec((prop::array::uniform2(("[a-c0-9 ,:#'\"é漢\\[{*&\\\\-]{0,8}", 0..3, " {0,3}")), any::<bool>()), 1..5),
    ) {
        let format_cell = |(text, quote_style, padding): &(String, i32, String)| match quote_style {
            0 => format!("{padding}'{}'", text.replace('\'', "''")),
            1 => format!("{}{padding}", serde_json::json!(text)),
            _ => format!("{padding}x{}", text.replace(|character: char| !character.is_alphanumeric(), "")),
        };
        let format_row = |([a, b], is_record): &([_; 2], bool)| if *is_record { format!("   - {{A: {}, B: {}}} # c\n", format_cell(a), format_cell(b)) } else { format!("   - [{},{}]\n", format_cell(a), format_cell(b)) };
        let book = Book::empty().with_file(TABLE, format!("columns: [A, B]\nrows:\n{}", rows.iter().map(format_row).collect::<String>()));
        let (original_table, comment_count) = (book.get_table("s/t"), book.read(TABLE).matches("} # c").count());
        book.run_ok(&["fmt"]);
        prop_assert_eq!((book.get_table("s/t"), book.read(TABLE).matches("} # c").count()), (original_table, comment_count));
        book.run_ok(&["fmt", "--check"]);
    }
}

#[test]
fn a_read_only_file_is_not_replaced() {
    let (text, paths) = ("columns:   [A]\nrows: [[1]]\n", ["data/s/tables/a.yaml", "data/s/tables/b.yaml"]);
    let book =
        Book::empty().with_file(paths[0], text).with_file(paths[1], text).with_file("t.csv", "A,B\n1,2\n");
    let mut permissions = std::fs::metadata(book.path(paths[0])).unwrap().permissions();
    permissions.set_readonly(true);
    std::fs::set_permissions(book.path(paths[0]), permissions).unwrap();
    for arguments in [&["fmt"][..], &["import", "t.csv", "--into", "s/a", "--force"]] {
        assert_contains_all(&book.run_failing(arguments), &["a.yaml", "read-only"]);
    }
    assert_eq!(paths.map(|path| book.read(path) == text), [true, false]);
}
