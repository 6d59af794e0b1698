//! The Markdown edition has the same text as the website when it is parsed as GitHub Flavored Markdown.

use crate::driver::{Book, assert_contains_all, extract_visible_text, read_files};

/// Builds `text`, checks that both editions show the same text, and returns the Markdown edition as HTML.
#[track_caller]
fn render_as_github(text: &str) -> String {
    let book = Book::empty().with_file("content/p.md", text).with_file("templates/page.md", "{{ content }}");
    let (expected, mut options) = (book.build_page("p"), comrak::Options::default());
    (options.extension.autolink, options.extension.table, options.extension.strikethrough) =
        (true, true, true);
    options.render.r#unsafe = true;
    let html = comrak::markdown_to_html(&book.read("site/markdown/p.md"), &options);
    assert_eq!(extract_visible_text(&html), expected);
    html
}

#[test]
fn a_bare_url_keeps_its_characters() {
    let html = render_as_github(
        "See https://example.org/~gm/_a_/$1, (http://example.org/a_(b)) or www.example.org/~gm.\\\n\
         https://example.org/x\\\n[https://example.org/~gm](https://example.org) https://example.org/?a&amp;copy;\n\n\
         | A |\n|---|\n| https://example.org/a\\|b~ |\n",
    );
    assert_contains_all(&html, &["href=\"http://example.org/a_(b)\"", "href=\"https://example.org/x\""]);
}

#[test]
fn adjacent_lists_stay_separate() {
    let html = render_as_github("- a\n\n* b\n\n<!-- -->\n\n* c\n  1. d\n  1) e\n\n1. f\n\n1) g\n");
    assert_eq!([html.matches("<ul>").count(), html.matches("<ol>").count()], [3, 4]);
}

#[test]
fn control_characters_are_removed_from_all_output() {
    let book = Book::empty()
        .with_file("tablewright.yaml", "title: \"A\\eB\"\n")
        .with_file(
            "data/s/tables/t.yaml",
            "columns: [\"N\\x01\", HP]\nrows: [[\"Two\\vlines\\uFFFF\", 3], [One, 4]]\n",
        )
        .with_file("content/p.md", "a\u{1b}b `c\u{7}` &#8; \u{9b}\n\n```\n\u{c}\n```\n\n![[s/t|bars]]\n");
    assert_contains_all(&book.build_page("p"), &["ab c", "Two lines"]);
    let is_forbidden =
        |character: char| (character.is_control() && character != '\n') || character == '\u{ffff}';
    for (path, bytes) in
        read_files(&book.path("site")).into_iter().filter(|(path, _)| !path.contains("serif"))
    {
        assert!(!String::from_utf8(bytes).unwrap().contains(is_forbidden), "{path}");
    }
    book.write("content/q\u{1b}.md", "[a](b&#27;.md)");
    let annotations = book.run(&["check", "--github"]).assert_exit_code(1).stdout;
    assert!(annotations.contains("::error") && !annotations.contains(is_forbidden), "{annotations:?}");
}
