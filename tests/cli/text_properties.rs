//! Arbitrary cell text is preserved in every output format.

use proptest::prelude::*;
use pulldown_cmark::{Event, Options, Parser, Tag};
use serde_json::json;

use crate::driver::{Book, build_seeded_config, collapse_whitespace};

fn generate_rows() -> impl Strategy<Value = Vec<[String; 2]>> {
    let fragments = [
        "<b>", "&amp;", "`= 1`", "[a](b)", "![[x]]", "{{ x }}", "1.", "=A1", "@x", "-1", "+x", "'=", "**",
        "__", "~~", "[^1]", "<!--", "épée", "No", "00",
    ];
    let fragment = prop_oneof!["[ -~]", prop::sample::select(fragments.to_vec()).prop_map(String::from)];
    let cell = prop::collection::vec(fragment, 1..6)
        .prop_map(|fragments| collapse_whitespace(&fragments.concat()))
        .prop_filter("is empty", |cell| !cell.is_empty());
    prop::collection::vec(prop::array::uniform2(cell), 1..12)
}

fn create_book(rows: &[[String; 2]]) -> Book {
    let table = json!({"title": "T", "columns": ["A", "B"], "rows": rows});
    Book::empty().with_file("data/s/tables/t.yaml", table.to_string()).with_file("content/p.md", "![[s/t]]")
}

proptest! {
    #![proptest_config(build_seeded_config(40))]

    #[test]
    fn cell_text_is_preserved_in_html_and_markdown(rows in generate_rows()) {
        let book = create_book(&rows);
        prop_assert_eq!(book.build_page("p"), format!("P T A B {}", rows.concat().join(" ")));

        let (markdown, mut cells) = (book.read("site/markdown/p.md"), Vec::<String>::new());
        let options = Options::ENABLE_TABLES | Options::ENABLE_FOOTNOTES | Options::ENABLE_STRIKETHROUGH | Options::ENABLE_MATH;
        for event in Parser::new_ext(markdown.split("\n---\n").next().unwrap(), options) {
            match (event, cells.last_mut()) {
                (Event::Start(Tag::TableCell), _) => cells.push(String::new()),
                (Event::Text(text), Some(cell)) => *cell += &text,
                _ => {}
            }
        }
        prop_assert_eq!(&cells[2..], rows.concat());
    }

    #[test]
    fn cell_text_round_trips_through_csv(rows in generate_rows()) {
        let book = create_book(&rows);
        let exported = book.run_ok(&["table", "s/t", "--format", "csv"]);
        for record in csv::Reader::from_reader(exported.as_bytes()).records() {
            prop_assert!(record?.iter().all(|cell| !cell.starts_with(['=', '@']) && !cell.starts_with("+x")));
        }
        book.write("out.csv", exported);
        book.run_ok(&["import", "out.csv", "--into", "s/back"]);
        prop_assert_eq!(book.get_table("s/back"), book.get_table("s/t"));
    }
}
