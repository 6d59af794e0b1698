//! Markdown pages, including other tools' extensions.

use crate::driver::{Book, assert_contains_all, read_files};

fn create_book_with_page(text: &str) -> Book {
    Book::sample().with_file("content/p.md", text)
}

#[test]
fn formulas_are_evaluated_in_headings_links_and_cells() {
    let book = create_book_with_page(
        "# P\n\n## DC `= classic.tiers.deadly.dc`\n\n[`= 1/4`](#dc-20)\n\n| A |\n|---|\n| `= chance(d4 == 1)` |\n",
    );
    assert_eq!(book.build_page("p"), "P DC 20 0.25 A 25%");
    assert_contains_all(&book.read("site/markdown/p.md"), &["## DC 20", "[0.25](#dc-20)"]);
}

#[test]
fn an_embedded_section_keeps_its_links_and_footnotes() {
    let book = create_book_with_page("![[deep/q#Two]]\n")
        .with_file(
            "content/deep/q.md",
            "# Q\n\n## One\n\nno\n\n## Two\n\nSee [r](r.md).[^n]\n\n[^n]: Note.\n",
        )
        .with_file("content/deep/r.md", "r");
    assert_eq!(book.build_page("p"), "P Two See r.1 Note. ↑");
    assert_contains_all(&book.read("site/p.html"), &["<a href=\"deep/r.html\">r</a>"]);
    book.write("content/deep/r.md", "![[r]]");
    assert_eq!(book.summarize_diagnostics(), ["error cycle content/deep/r.md:1"]);
}

#[test]
fn a_directory_written_for_another_tool_builds_unmodified() {
    let book = Book::empty()
        .with_file("README.md", "---\nlayout: home\ntags: [a]\n---\n# Home\n\n[[Épée Play|a]] [b](/rules/10) [c](<rules/Épée Play.md#the-lunge>) [d](gone.md)\n\n![m](map.png)\n")
        .with_file("rules/Épée Play.md", "---\nnav_order: 1\n---\n## The lunge\n\n> [!tip] Quick\n> Go. %%secret%%\n\n!!! warning \"Slow\"\n    Wait.\n")
        .with_file("rules/10.md", "<details><summary>More</summary>\n<table><tr><th>A<td><b>1</b></table>\n</details>\n")
        .with_file("rules/9.md", "nine")
        .with_file("map.png", "picture")
        .with_file("taxes.xlsx", "private");
    assert_eq!(book.summarize_diagnostics(), ["warning dead-link README.md:7"]);
    assert_eq!(book.build_page("rules/Épée Play"), "Épée Play The lunge Quick Go. Slow Wait.");
    assert_contains_all(&book.build_page("rules/index"), &["Épée Play 9 10"]);
    assert_contains_all(&book.read("site/rules/10.html"), &["<summary>More</summary>", "<strong>1</strong>"]);
    let site = read_files(&book.path("site"));
    assert!(site.contains_key("map.png") && !site.contains_key("taxes.xlsx"));
}

#[test]
fn side_by_side_tables_and_blank_rows_have_no_diagnostics() {
    let table =
        "| d6 | A | d6 | A |\n|---|---|---|---|\n| 1 | a | 4 | d |\n| | | | |\n| 2-3 | b | 5-6 | e |\n";
    assert_eq!(create_book_with_page(table).summarize_diagnostics(), [""; 0]);
    assert_eq!(
        create_book_with_page(&table.replace("5-6", "6")).summarize_diagnostics(),
        ["warning page-roll content/p.md:5"]
    );
}

#[test]
fn a_column_of_dead_links_is_one_diagnostic() {
    let rows: String = (0..30).map(|row| format!("| [a](#gone-{row}) |\n")).collect();
    assert_contains_all(
        &create_book_with_page(&format!("| A |\n|-|\n{rows}")).run_failing(&["check"]),
        &["`#gone-0`, and 29 more"],
    );
}

#[test]
fn scripts_in_a_page_are_sanitized() {
    let book = create_book_with_page("<script>alert(1)</script>\n\n<img src=x.png onerror=alert(2)> [a](javascript:alert(3)) <!-- private -->\n").with_file("content/x.png", "x");
    assert_contains_all(&book.build_page("p"), &["<script>alert(1)</script>"]);
    for text in [book.read("site/p.html"), book.read("site/markdown/p.md")] {
        assert!(
            ["onerror", "javascript:", "private"].iter().all(|substring| !text.contains(substring)),
            "{text}"
        );
        assert!(!text.replace("\\<", "").contains("<script>alert"), "{text}");
    }
}

#[test]
fn settings_are_applied_to_the_theme() {
    let book = Book::sample().with_file("tablewright.yaml", "language: es\nbase_url: https://example.org/r\nsearch: false\nwords: {next: Sigue}\ntheme: {accent: '#123456'}\n");
    assert_contains_all(&book.build_page("index"), &["Nivel"]);
    assert_contains_all(
        &book.read("site/index.html"),
        &["lang=\"es\"", "Sigue", "#123456", "og:url\" content=\"https://example.org/r/index.html"],
    );
    assert_contains_all(&book.read("site/sitemap.xml"), &["<loc>https://example.org/r/reactions.html</loc>"]);
    assert!(!book.path("site/tablewright/search-0.js").exists());
}

#[test]
fn templates_are_overridden_file_by_file() {
    let book = create_book_with_page("---\ntitle: a<b\n---\n")
        .with_file("templates/page.html", "<main>{{ title }}!</main>");
    assert_eq!(book.build_page("p"), "a<b!");
    assert_contains_all(&book.read("site/markdown/p.md"), &["# a\\<b"]);
    book.write("templates/page.html", "\n{{ titel }}");
    assert_eq!(book.summarize_diagnostics(), ["error template templates/page.html:2"]);
}

#[test]
fn the_markdown_edition_is_a_valid_book() {
    let book = create_book_with_page(
        "# Saves\n\n## Saves\n\n[a](#saves-1) [b](index.md#table-classic-fighter)\n\n![[classic/chance-by-tier|bars]]\n",
    );
    book.build_page("p");
    book.run_ok(&["check", "--strict", "--root", "site/markdown"]);
}

#[test]
fn any_space_after_the_equals_sign_starts_a_formula() {
    assert_eq!(
        create_book_with_page("`=\u{a0}1 + 1` `=\u{202f}3` `=4` {:a} kept {b}\n").build_page("p"),
        "P 2 3 =4 {:a} kept {b}"
    );
}

#[test]
fn links_and_containers_of_other_tools_are_parsed() {
    let text = "# Café: a - b\n\n[a]({{ site.baseurl }}/sub/b.html){: .btn } [b]({% link sub/b.md %}) [c](b.md) [d](#cafe-a-b) [e](#top)\n\n\
                <details markdown=\"block\">\n<summary>S</summary>\n**bold**\n</details>\n\n!!! note\n    Body\n\n    ```\n    code\n\n      more\n    ```\n\n`= this.name`\n";
    let book =
        Book::empty().with_file("p.md", text).with_file("sub/b.md", "b").with_file("_drafts/c.md", "secret");
    assert_eq!(book.summarize_diagnostics(), ["warning foreign-markup p.md:19"]);
    assert_eq!(book.build_page("p"), "Café: a - b a b c d e S bold Note Body code more = this.name");
    assert_contains_all(
        &book.read("site/p.html"),
        &["<strong>bold</strong>", "<code>code\n\n  more\n</code>"],
    );
    assert!(!book.path("site/_drafts").exists());
}
