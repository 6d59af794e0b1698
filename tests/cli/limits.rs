//! Each limit on a book rejects input above it with the limit's value. Where it is cheap, input at the limit is
//! checked too. The engine's tests cover the boundaries of the limits on one formula.

use crate::driver::{Book, assert_contains_all};

const PAGE: &str = "content/p.md";
const TABLE: &str = "data/s/tables/t.yaml";

fn create_book(path: &str, text: impl AsRef<[u8]>) -> Book {
    Book::empty().with_file(PAGE, "Text").with_file(path, text)
}

/// Whether `number` is a whole run of digits in `text`, ignoring thousands separators.
fn contains_number(text: &str, number: usize) -> bool {
    let text = text.replace(',', "");
    text.split(|character: char| !character.is_ascii_digit()).any(|digits| digits.parse() == Ok(number))
}

/// Asserts that the only diagnostic of `book` is a `limit` error whose message has the number `limit`.
#[track_caller]
fn assert_exceeds_limit(book: &Book, limit: usize) {
    let diagnostics = book.get_diagnostics();
    assert!(diagnostics.len() == 1 && diagnostics[0]["code"] == "limit", "{diagnostics:?}");
    assert!(contains_number(diagnostics[0]["message"].as_str().unwrap(), limit), "{limit}: {diagnostics:?}");
}

#[track_caller]
fn assert_accepted(book: &Book) {
    assert_eq!(book.summarize_diagnostics(), [""; 0]);
}

/// Asserts that `limit` is the largest size for which the book from `create_sized_book` is accepted.
#[track_caller]
fn assert_boundary(limit: usize, create_sized_book: impl Fn(usize) -> Book) {
    assert_accepted(&create_sized_book(limit));
    assert_exceeds_limit(&create_sized_book(limit + 1), limit);
}

#[test]
fn odds_reports_expressions_far_above_a_limit() {
    let deeply_nested = format!("{}1{}", "(".repeat(2000), ")".repeat(2000));
    for (expression, limit) in [
        ("999999999d999999999", 1500),
        ("100000d100", 1500),
        ("pow(9, 999999999)", 1500),
        ("sum(1..99999999)", 1_000_000),
        (&deeply_nested, 64),
        (&"-".repeat(500), 64),
    ] {
        let stderr = Book::empty().run_failing(&["odds", "--", expression]);
        assert_contains_all(&stderr, &["error[limit]", "limit of"]);
        assert!(contains_number(stderr.lines().next().unwrap(), limit), "{stderr}");
    }
}

#[test]
fn a_file_is_limited_to_16_megabytes() {
    assert_accepted(&create_book(PAGE, "x".repeat(16 << 20)));
    assert_exceeds_limit(&create_book(PAGE, "x".repeat((16 << 20) + 1)), 16);
}

#[test]
fn markdown_nesting_is_limited_to_64_levels() {
    // The paragraph is the innermost level.
    assert_boundary(64, |depth| create_book(PAGE, "> ".repeat(depth - 1) + "x"));
    assert_exceeds_limit(&create_book(PAGE, "> ".repeat(5000)), 64);
}

#[test]
fn html_nesting_is_limited_to_64_levels() {
    assert_boundary(64, |depth| create_book(PAGE, "<div>".repeat(depth)));
    assert_exceeds_limit(&create_book(PAGE, "<div>".repeat(5000)), 64);
}

#[test]
fn yaml_nesting_is_limited_to_64_levels() {
    // Front matter allows unknown keys. Its mapping is the outermost level.
    assert_boundary(64, |depth| {
        create_book(PAGE, format!("---\nkey: {}{}\n---\n", "[".repeat(depth - 1), "]".repeat(depth - 1)))
    });
    assert_exceeds_limit(&create_book(TABLE, format!("rows: {}", "[".repeat(5000))), 64);
}

#[test]
fn embed_nesting_is_limited_to_64_levels() {
    assert_boundary(64, |depth| {
        (0..depth).fold(create_book(&format!("content/p{depth}.md"), "Text"), |book, index| {
            book.with_file(format!("content/p{index}.md"), format!("![[p{}]]", index + 1))
        })
    });
}

#[test]
fn embedded_text_is_limited_to_16_megabytes() {
    let embed_megabytes =
        |count| create_book(PAGE, "![[q]]\n\n".repeat(count)).with_file("content/q.md", "x".repeat(1 << 20));
    assert_accepted(&embed_megabytes(15));
    assert_exceeds_limit(&embed_megabytes(17), 16);
}

#[test]
fn yaml_aliases_are_limited_to_a_million_values() {
    let repeat_alias = |count| {
        create_book(
            PAGE,
            format!("---\na: &a [{}]\nb: [{}]\n---\n", "x, ".repeat(1000), "*a, ".repeat(count)),
        )
    };
    // The anchor and each alias count 1001 values: the list and its items.
    assert_accepted(&repeat_alias(998));
    assert_exceeds_limit(&repeat_alias(999), 1_000_000);

    let exponential_aliases = (1..30).fold("a0: &a0 [x, x]\n".to_owned(), |yaml, index| {
        format!("{yaml}a{index}: &a{index} [*a{0}, *a{0}]\n", index - 1)
    });
    assert_exceeds_limit(&create_book(TABLE, exponential_aliases), 1_000_000);
}

#[test]
fn a_yaml_file_is_limited_to_2500000_values() {
    assert_exceeds_limit(&create_book(TABLE, format!("rows:\n{}", "-\n".repeat(2_500_000))), 2_500_000);
}

#[test]
fn a_table_is_limited_to_a_million_cells() {
    let columns: String = (0..1000).map(|index| format!("{{name: c{index}, default: x}}, ")).collect();
    for (path, text) in [
        // The row labels are a column too.
        (TABLE, "for: {a: 1..1000, b: 1..1000}\ncell: a\n".into()),
        (TABLE, "for: {a: 1..2000, b: 1..2000}\ncell: a\n".into()),
        (TABLE, format!("columns: [{columns}]\nrows: [{}]", "[a], ".repeat(1001))),
        (PAGE, format!("<table>{}</table>", "<tr><td colspan=1000>x".repeat(1001))),
    ] {
        assert_exceeds_limit(&create_book(path, text), 1_000_000);
    }
    assert_accepted(&create_book(TABLE, "for: {a: 1..1000, b: 1..999}\ncell: a\n"));
}

#[test]
fn the_lists_in_a_table_are_limited_to_ten_million_values() {
    assert_exceeds_limit(&create_book(TABLE, "for: {a: 1..11}\ncell: 1..1000000\n"), 10_000_000);
}

#[test]
fn each_is_limited_to_10000_items() {
    assert_boundary(10_000, |count| {
        create_book(TABLE, format!("each: {{k: 1..{count}}}\nfor: {{a: 1..1}}\ncell: a\n"))
    });
}

#[test]
fn each_is_limited_to_five_million_cells() {
    for (item_count, row_count) in [(2501, 1000), (9000, 900)] {
        let table = format!("each: {{k: 1..{item_count}}}\nfor: {{a: 1..{row_count}}}\ncell: a\n");
        assert_exceeds_limit(&create_book(TABLE, table), 5_000_000);
    }
}

#[test]
fn a_chart_is_limited_to_12_series_and_1000_rows() {
    let create_chart =
        |axes| create_book(TABLE, format!("for: {{{axes}}}\ncell: a\n")).with_file(PAGE, "![[s/t|lines]]");
    assert_boundary(12, |series_count| create_chart(format!("a: 1..2, b: 1..{series_count}")));
    assert_boundary(1000, |row_count| create_chart(format!("a: 1..{row_count}")));
}

#[test]
fn evaluation_depth_is_limited_to_512_levels() {
    let chain_rules = |suffix: &str| {
        let rules: String =
            (1..2000).map(|index| format!("  r{index}(x): r{}(x){suffix}\n", index - 1)).collect();
        create_book("data/s/system.yaml", format!("rules:\n  r0(x): x\n{rules}"))
    };
    // The expression and the body of `r0` add a level each.
    chain_rules("").assert_values(&[("s.r510(1)", "1")]);
    for (suffix, expression) in [("", "s.r511(1)"), (" + 1", "s.r1999(1)")] {
        let stderr = chain_rules(suffix).run_failing(&["odds", expression]);
        assert_contains_all(&stderr, &["error[limit]"]);
        assert!(contains_number(stderr.lines().next().unwrap(), 512), "{stderr}");
    }
}

#[test]
fn a_process_is_limited_to_250000_states() {
    let process = "state: {n: 1}\nstep:\n  n: n + d2\nend:\n  done: n < 0\n";
    let stderr = create_book("data/s/processes/p.yaml", process).run_failing(&["odds", "s.p"]);
    assert_contains_all(&stderr, &["error[limit]"]);
    assert!(contains_number(stderr.lines().next().unwrap(), 250_000), "{stderr}");
}
