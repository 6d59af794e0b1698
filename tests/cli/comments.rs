//! No comment's text is published, and no other text is lost.

use proptest::prelude::*;
use proptest::sample::select;

use crate::driver::{Book, assert_contains_all, build_seeded_config, read_files};

fn build_page(text: &str) -> (Book, String) {
    let book = Book::empty().with_file("content/p.md", text);
    let visible_text = book.build_page("p");
    for (path, bytes) in read_files(&book.path("site")) {
        assert!(!String::from_utf8_lossy(&bytes).contains("SECRET"), "{path} leaks from:\n{text}");
    }
    (book, visible_text)
}

#[test]
fn comments_are_removed_in_every_context() {
    for (text, expected) in [
        ("DC 15%%SECRET%% and %%SECRET%% barred", "DC 15 and barred"),
        ("It`s a trap %%SECRET%%", "It`s a trap"),
        ("1. ```\n   code\n   ```\n\n%%SECRET%%", "code"),
        ("Oak. %% SECRET\n\nSECRET\n\n%% Inward.", "Oak. Inward."),
        (
            "a {%comment%}SECRET{%endcomment%} b {%-\ncomment -%}SECRET{%- endcomment -%} c {% # SECRET %}",
            "a b c",
        ),
        ("{% comment %}{% comment %}x{% endcomment %}SECRET{% endcomment %}a", "a"),
        ("a {::comment}SECRET{:/comment} b", "a b"),
        ("a <!-- SECRET\n\nSECRET --> b", "a b"),
        ("%% it`s SECRET %% a `b` %% SECRET %% c", "a b c"),
        ("%% type `%%` SECRET %% a", "a"),
        ("%%\n```\nSECRET\n%%\n\na %%SECRET%%", "a"),
        ("!!! note\n\n    a\n\n    %%SECRET%%\n\n    !!! tip\n        b %%SECRET%%", "Note a Tip b"),
        ("%%SECRET%% # a", "a"),
        ("<div>\n\n    a %%SECRET%%\n\n</div>", "a"),
    ] {
        let (book, visible_text) = build_page(&format!("# P\n\n{text}\n"));
        assert_eq!((visible_text, book.summarize_diagnostics()), (format!("P {expected}"), vec![]), "{text}");
    }
}

#[test]
fn code_keeps_its_comment_delimiters() {
    let (_, visible_text) =
        build_page("# P\n\n    %% a %%\n\n- ```\n  %% b\n  ```\n\n``%% ` c %%`` \\<!-- d -->\n");
    assert_eq!(visible_text, "P %% a %% %% b %% ` c %% <!-- d -->");
}

#[test]
fn a_commented_row_does_not_end_its_table() {
    for comment in
        ["%% | SECRET | %%", "<!-- | SECRET | -->", "%%\n| SECRET |\n%%", "%% SECRET %%\n%% SECRET %%"]
    {
        for prefix in ["", "> "] {
            let table = format!("| A |\n|---|\n| 1 |\n{comment}\n| 2 |");
            let text: String = table.lines().map(|line| format!("{prefix}{line}\n")).collect();
            assert_eq!(build_page(&text).1, "P A 1 2", "{text}");
        }
    }
}

#[test]
fn an_unpaired_delimiter_hides_the_remaining_text_with_a_warning() {
    for text in [
        "a %% SECRET\n\nSECRET",
        "a {% comment %} SECRET",
        "a %% b\n\n%% SECRET %%",
        "a <!-- SECRET",
        "a %% b\n\n%%SECRET%%\n\nc 20%% d",
    ] {
        let (book, visible_text) = build_page(text);
        assert_eq!(
            (&*visible_text, book.summarize_diagnostics()),
            ("P a", vec!["warning foreign-markup content/p.md:1".into()]),
            "{text}"
        );
    }
    let (book, visible_text) = build_page("a 50%% SECRET 20%%.");
    assert_eq!((&*visible_text, book.summarize_diagnostics().len()), ("P a 50.", 1));
}

#[test]
fn diagnostics_after_a_comment_point_at_the_source() {
    let book = Book::sample().with_file("content/p.md", "%% a\nb %%\n\n!!! note\n    %%c%% `= nope`\n");
    assert_contains_all(&book.run_failing(&["check"]), &["content/p.md:5:14"]);
}

#[test]
fn notes_and_markdown_cells_drop_their_comments() {
    let table = "columns: [{name: A, markdown: true}, B]\nrows: [['a %%SECRET%%', 1]]\nnotes: b %%SECRET%%\n";
    let book = Book::empty()
        .with_file("data/s/tables/t.yaml", table)
        .with_file("content/p.md", "![[s/t]]\n\n![[s/t|records]]\n\n![[s/t|bars]]\n\n![[s/t|calculator]]");
    assert_contains_all(&book.build_page("p"), &["A B a 1 b"]);
    assert!(
        read_files(&book.path("site"))
            .values()
            .all(|bytes| !String::from_utf8_lossy(bytes).to_uppercase().contains("SECRET"))
    );
}

/// A block with a comment in it, and the word `KEPT` once outside the comment.
fn generate_block() -> impl Strategy<Value = String> {
    let delimiters =
        [("%%", "%%"), ("{%comment%}", "{%- endcomment %}"), ("<!--", "-->"), ("{::comment}", "{:/}")];
    let bodies = [
        "SECRET",
        " SECRET ",
        "SECRET\n\nSECRET",
        "it`s SECRET",
        "`SECRET`",
        "\n```\nSECRET\n```\n",
        "[SECRET](x)",
        "\n# SECRET\n",
    ];
    let contexts = [
        "KEPT @",
        "@ KEPT",
        "`code` 15@ KEPT",
        "## KEPT @",
        "- item @\n- KEPT",
        "1. ```\n   code\n   ```\n   KEPT\n\n@",
        "> [!note]\n> KEPT @",
        "| A |\n|---|\n| KEPT @ |",
        "| A |\n|---|\n| 1 |\n@\n| KEPT |",
        "<div>\nKEPT @\n</div>",
        "text\n\n    code\n\n*KEPT @*",
        "~~~\n`\n~~~\nKEPT@",
    ];
    (select(delimiters.to_vec()), select(bodies.to_vec()), select(contexts.to_vec())).prop_map(
        |((opening, closing), body, context)| context.replace('@', &format!("{opening}{body}{closing}")),
    )
}

proptest! {
    #![proptest_config(build_seeded_config(60))]

    #[test]
    fn comments_are_removed_from_generated_pages(blocks in prop::collection::vec(generate_block(), 1..12)) {
        let text = format!("# P\n\n{}\n", blocks.join("\n\n"));
        prop_assert_eq!(build_page(&text).1.matches("KEPT").count(), blocks.len(), "{}", text);
    }
}

#[test]
fn a_title_drops_its_comments() {
    assert_eq!(build_page("---\ntitle: Duke %%SECRET%% <!-- SECRET -->\n---\n").1, "Duke");
}

#[test]
fn a_comment_far_after_a_formula_is_removed() {
    let prose = ["word"; 60].join(" ");
    let text = format!("`= chance(d20 >= 12) + chance(d20 >= 20) - chance(d20 >= 20)` {prose} %%SECRET%%");
    assert_eq!(build_page(&text).1, format!("P 45% {prose}"));
}
