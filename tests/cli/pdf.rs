//! Builds handouts, and parses the PDFs.

use lopdf::Document;

use crate::driver::{Book, CommandOutput, assert_contains_all, collapse_whitespace, read_files};

struct Pdf {
    document: Document,
    pages: Vec<String>,
}

fn create_book(handout: &str) -> Book {
    Book::sample().with_file(
        "tablewright.yaml",
        format!(
            "title: Sample\nversion: Draft 7\nhandouts:\n  h: {handout}\ndescription: Rules for a test\n"
        ),
    )
}

#[track_caller]
fn build_pdf(book: &Book) -> Pdf {
    book.run_ok(&["build", "--format", "pdf"]);
    let document = Document::load(book.path("site/pdf/h.pdf")).unwrap();
    let pages: Vec<_> = document
        .get_pages()
        .keys()
        .map(|&page| collapse_whitespace(&document.extract_text(&[page]).unwrap()))
        .collect();
    for page in &pages {
        assert!(
            page.contains("Draft 7") && page.len() > "Sample · Draft 7 10".len(),
            "a page is blank or has no version: {page}"
        );
    }
    Pdf { document, pages }
}

impl Pdf {
    fn get_page_size(&self, page: u32) -> [i64; 2] {
        let media_box = self
            .document
            .get_dictionary(self.document.get_pages()[&page])
            .unwrap()
            .get(b"MediaBox")
            .unwrap()
            .as_array()
            .unwrap();
        [2, 3].map(|index| media_box[index].as_float().unwrap().round() as i64)
    }

    /// Ignores spaces, because a line can break anywhere.
    fn assert_contains_text(&self, substrings: impl IntoIterator<Item = String>) {
        let text = self.pages.concat().replace(' ', "");
        substrings
            .into_iter()
            .for_each(|substring| assert_contains_all(&text, &[&substring.replace(' ', "")]));
    }
}

fn format_table(header: &str, row_count: usize, format_row: impl Fn(usize) -> String) -> String {
    (1..=row_count).fold(format!("title: Hoard\n{header}\nrows:\n"), |yaml, number| {
        format!("{yaml}  - [{}]\n", format_row(number))
    })
}

#[test]
fn a_long_table_keeps_every_row_and_repeats_its_header() {
    for layout in ["flow", "screen"] {
        let book = create_book(&format!("{{pages: [classic/t], layout: {layout}}}")).with_file(
            "data/classic/tables/t.yaml",
            format_table("columns: [Number, Treasure]", 500, |row| format!("{row}, item-{row}-end")),
        );
        let pdf = build_pdf(&book);
        pdf.assert_contains_text((1..=500).map(|row| format!("item-{row}-end")));
        assert!(pdf.pages.len() > 3);
        pdf.pages.iter().for_each(|page| assert_contains_all(page, &["Hoard", "Treasure"]));
    }
}

#[test]
fn a_narrow_roll_table_is_split_into_columns_on_one_page() {
    let book = create_book("{pages: [classic/t], layout: sheet}").with_file(
        "data/classic/tables/t.yaml",
        format_table("roll: d100\ncolumns: [d100, Gem]", 100, |row| format!("{row}, gem-{row}-end")),
    );
    let pdf = build_pdf(&book);
    assert_eq!(pdf.pages.len(), 1);
    pdf.assert_contains_text((1..=100).map(|row| format!("gem-{row}-end")));
}

#[test]
fn a_wide_table_uses_landscape_and_keeps_every_column() {
    let format_cells =
        |row: usize| (1..=40).map(|column| format!("r{row}c{column}x")).collect::<Vec<_>>().join(", ");
    let book = create_book("{pages: [classic/t]}").with_file(
        "data/classic/tables/t.yaml",
        format_table(&format!("columns: [{}]", format_cells(0)), 3, format_cells),
    );
    let pdf = build_pdf(&book);
    assert_eq!(pdf.get_page_size(1), [842, 595]);
    pdf.assert_contains_text((1..=40).map(|column| format!("r3c{column}x")));
}

#[test]
fn the_book_layout_has_a_title_page_contents_bookmarks_and_the_configured_paper_size() {
    let pdf = build_pdf(&create_book("{layout: book, paper: letter}"));
    assert_eq!(pdf.get_page_size(1), [612, 792]);
    assert_contains_all(&pdf.pages[1], &["Contents", "First meetings"]);
    let bookmarks: Vec<_> = pdf
        .document
        .get_toc()
        .unwrap()
        .toc
        .into_iter()
        .map(|entry| (entry.level, entry.title, entry.page))
        .collect();
    assert!(
        bookmarks.contains(&(1, "Saving throws".into(), 3)) && bookmarks.contains(&(2, "Pockets".into(), 4)),
        "{bookmarks:?}"
    );
}

#[test]
fn typst_syntax_in_text_prints_literally() {
    let literals = [
        "#panic()",
        "$x$",
        "*b*",
        "@ref <l>",
        "a // b",
        "= c",
        "\\n ~ --",
        "✓⚔",
        "https://example.org/a/very/long/address/that/must/break",
    ];
    let book = create_book("{pages: [p], paper: a5}")
        .with_file(
            "data/classic/tables/t.yaml",
            serde_json::json!({"columns": ["A"], "rows": literals}).to_string(),
        )
        .with_file("content/p.md", "# #read(\"x\")\n\nA note.[^1]\n\n[^1]: At the foot.\n\n![[classic/t]]\n");
    let pdf = build_pdf(&book);
    assert_eq!(pdf.get_page_size(1), [420, 595]);
    pdf.assert_contains_text(literals.into_iter().chain(["#read(\"x\")", "At the foot."]).map(String::from));
}

#[test]
fn each_record_is_a_card_with_its_own_footer() {
    let pdf = build_pdf(&create_book("{pages: [classic/tiers|records], layout: cards}"));
    pdf.assert_contains_text(["Hazardous", "Deadly"].map(String::from));
    assert_eq!(pdf.pages.len(), 1);
    assert_eq!(pdf.pages[0].matches("Draft 7").count(), 3, "{}", pdf.pages[0]);
}

#[test]
fn a_page_has_four_cards_on_a4_and_two_on_a5() {
    for (paper, page_size, card_counts) in
        [("a4", [595, 842], &[4, 4, 1][..]), ("a5", [420, 595], &[2, 2, 2, 2, 1])]
    {
        let table = format_table("columns: [Name, Cost]", 9, |row| format!("gem-{row}-end, {row}"));
        let book = create_book(&format!("{{pages: [classic/t|records], layout: cards, paper: {paper}}}"))
            .with_file("data/classic/tables/t.yaml", table);
        let pdf = build_pdf(&book);
        let count_per_page =
            |text| pdf.pages.iter().map(|page| page.matches(text).count()).collect::<Vec<_>>();
        assert_eq!(pdf.get_page_size(1), page_size);
        assert_eq!(count_per_page("gem-"), card_counts, "records on {paper}");
        assert_eq!(count_per_page("Draft 7"), card_counts, "footers on {paper}");
        pdf.assert_contains_text((1..=9).map(|row| format!("gem-{row}-end")));
    }
}

#[test]
fn a_long_card_shrinks_to_fit_or_is_an_error() {
    let book = create_book("{pages: [p], layout: cards}").with_file("content/p.md", "Words.\n\n".repeat(22));
    let pdf = build_pdf(&book);
    assert_eq!((pdf.pages.len(), pdf.pages[0].matches("Words.").count()), (1, 22));
    book.write("content/p.md", "Words.\n\n".repeat(200));
    assert_contains_all(&book.run_failing(&["build"]), &["error[handout]", "card"]);
}

#[test]
fn each_generates_a_handout_for_every_item() {
    let book = create_book("{each: {class: classic.classes}, pages: ['classic/{class}']}");
    book.run_ok(&["build"]);
    assert_contains_all(&book.read("site/index.html"), &["pdf/h-fighter.pdf"]);
}

#[test]
fn a_handout_that_does_not_fit_is_an_error() {
    let book = create_book("{pages: [p], fit: 1}").with_file("content/p.md", "Words.\n\n".repeat(200));
    assert_contains_all(
        &book.run_failing(&["build"]),
        &["the handout `h` takes", "must fit on 1", "tablewright.yaml:4"],
    );
}

#[test]
fn a_missing_glyph_is_reported_with_its_location() {
    let book = create_book("{}");
    book.edit("data/classic/tables/loot.yaml", "Candle", "Candle 龍");
    assert_eq!(book.summarize_diagnostics(), ["error missing-glyph data/classic/tables/loot.yaml:6"]);
}

#[test]
fn a_template_cannot_read_book_files_or_packages() {
    for source in ["#read(\"/tablewright.yaml\")", "#import \"@preview/x:1.0.0\""] {
        assert_contains_all(
            &create_book("{}").with_file("templates/handout.typ", source).run_failing(&["build"]),
            &["templates/handout.typ:1", "denied"],
        );
    }
}

#[test]
fn handouts_are_byte_reproducible() {
    let [single_threaded, multithreaded] = ["1", "4"].map(|thread_count| {
        let book = create_book("{layout: book}");
        CommandOutput::capture(
            book.build_command(&["build", "--format", "pdf"]).env("RAYON_NUM_THREADS", thread_count),
            b"",
        )
        .assert_exit_code(0);
        read_files(&book.path("site/pdf"))
    });
    assert!(single_threaded.contains_key("h.pdf") && single_threaded == multithreaded);
}

#[test]
fn no_view_prints_a_hidden_first_column() {
    let table = "columns: [{name: Truth, hidden: true}, Name, HP]\nrows: [[Werewolf, Miller, 41]]\n";
    let book = create_book("{pages: [classic/t|records, classic/t|bars, classic/t|calculator]}")
        .with_file("data/classic/tables/t.yaml", table);
    let text = build_pdf(&book).pages.concat().to_lowercase();
    assert_contains_all(&text, &["miller", "41"]);
    assert!(!text.contains("werewolf") && !text.contains("truth"), "{text}");
}

#[test]
fn a_chart_label_may_contain_a_control_character() {
    let table = "columns: [Name, HP]\nrows: [[\"Two\\vlines\", 3], [One, 4]]\n";
    let book = create_book("{pages: [classic/t|bars]}").with_file("data/classic/tables/t.yaml", table);
    build_pdf(&book).assert_contains_text(["Two lines".to_owned()]);
}
