//! Overriding and extending the built-in templates, and the `template` command.

use crate::driver::{Book, assert_contains_all, read_files};

const TABLE: &str = "\
title: Finds & <traps>
roll: d6
columns: [d6, Find, {name: Truth, hidden: true}, Risk]
rows:
  - [1-4, '*Lint* & <b', Mimic, 25%]
  - [5-6, Ring, Cursed, 50%]
";

fn create_book() -> Book {
    Book::empty()
        .with_file("tablewright.yaml", "title: Rules\nbase_url: https://example.com/\n")
        .with_file("data/s/tables/finds.yaml", TABLE)
        .with_file(
            "content/p.md",
            "---\nmood: grim & <dark>\n---\n# P\n\n![[s/finds]]\n\n> [!danger]\n> Run.\n",
        )
}

/// Builds the book, and returns the output file at `path`.
fn build_file(book: &Book, path: &str) -> String {
    assert_eq!(book.summarize_diagnostics(), [""; 0]);
    book.run_ok(&["build", "--format", "html,markdown"]);
    book.read(&format!("site/{path}"))
}

#[test]
fn a_table_template_gets_the_visible_columns_and_cells() {
    let template = "{{ table.id }};{{ table.title }};\
        {% for column in table.columns %}{{ column.id }}={{ column.name }},{% endfor %}\
        {% for row in table.rows %}{% for cell in row.cells %}[{{ cell.text }}|{{ cell.MARKUP }}]{% endfor %}{% endfor %}";
    let book = create_book()
        .with_file("templates/table.html", template.replace("MARKUP", "html"))
        .with_file("templates/table.md", template.replace("MARKUP", "markdown"));
    let html = build_file(&book, "p.html");
    assert_contains_all(
        &html,
        &[
            "s/finds;Finds &amp; &lt;traps&gt;;d6=d6,find=Find,risk=Risk,chance=Chance,",
            "[*Lint* &amp; &lt;b|*Lint* &amp; &lt;b]",
            "[66.7%|<data value=\"2/3\"",
        ],
    );
    let markdown = book.read("site/markdown/p.md");
    assert_contains_all(&markdown, &[r"|\*Lint\* ", "[Ring|Ring]"]);
    assert!(!(html + &markdown).contains("Mimic"));
}

#[test]
fn cells_keep_their_typed_values() {
    let template = "{% set cells = table.rows[0].cells %}\
        {{ cells[0].value.kind }} from {{ cells[0].value.low }} to {{ cells[0].value.high }}; \
        {{ cells[1].value.kind }}; {{ cells[2].value.kind }} {{ cells[2].value.exact }} {{ cells[2].value.number }}";
    let html = build_file(&create_book().with_file("templates/table.html", template), "p.html");
    assert_contains_all(&html, &["range from 1 to 4; text; chance 1/4 0.25"]);
}

#[test]
fn a_page_extends_the_builtin_page_and_reads_extra_keys() {
    let template = "{% extends \"builtin/page.html\" %}\
        {% block head %}{{ super() }}<meta name=\"mood\" content=\"{{ page.extra.mood | default(value='') }}\">{% endblock %}\
        {% block footer %}<p>Printed at home</p>{% endblock %}";
    let html = build_file(&create_book().with_file("templates/page.html", template), "p.html");
    assert_contains_all(
        &html,
        &["content=\"grim &amp; &lt;dark&gt;\"", "Printed at home", "style.css", ">Ring</td>"],
    );
}

#[test]
fn table_ids_and_callout_kinds_reach_css() {
    assert_contains_all(
        &build_file(&create_book(), "p.html"),
        &["data-table=\"s/finds\"", "data-kind=\"danger\""],
    );
}

#[test]
fn each_template_replaces_its_part_of_the_output() {
    let page = "# P\n\n## A\n\n## B\n\n![[s/finds|records]]\n\n![[s/odds|lines]]\n\n![[s/odds|calculator]]\n\n> [!tip]\n> Run.\n";
    let names = [
        "record.html",
        "chart.html",
        "calculator.html",
        "callout.html",
        "navigation.html",
        "children.html",
        "404.html",
        "sitemap.xml",
        "record.md",
        "chart.md",
        "calculator.md",
        "callout.md",
        "contents.md",
    ];
    let book = create_book()
        .with_file(
            "data/s/tables/odds.yaml",
            "for: {bonus: 0..2, dc: 10..11}\ncell: chance(d20 + bonus >= dc)\n",
        )
        .with_file("content/part/q.md", page);
    for name in names {
        book.write(format!("templates/{name}"), format!("Override of {name}!"));
    }
    book.run_ok(&["build", "--format", "html,markdown"]);
    let output = read_files(&book.path("site")).into_values().flatten().collect();
    let output = String::from_utf8_lossy_owned(output);
    for name in names {
        assert!(output.contains(&format!("Override of {name}!")), "{name} was not used");
    }
}

#[test]
fn copies_of_all_builtin_templates_give_the_same_site() {
    let book = Book::sample();
    book.run_ok(&["build", "--format", "html,markdown", "--out", "expected"]);
    let list = book.run_ok(&["template"]);
    assert_contains_all(&list, &["table.html", "table.md", "handout.typ"]);
    for name in list.lines().map(|line| line.split_whitespace().next().unwrap()) {
        book.write(format!("templates/{name}"), book.run_ok(&["template", name]));
    }
    assert_eq!(book.summarize_diagnostics(), [""; 0]);
    book.run_ok(&["build", "--format", "html,markdown", "--out", "actual"]);
    assert!(read_files(&book.path("actual")) == read_files(&book.path("expected")));
}

#[test]
fn a_misspelt_template_name_gets_a_suggestion() {
    let output = Book::empty().run(&["template", "tabel.html"]).assert_exit_code(2);
    assert_contains_all(&output.stderr, &["did you mean `table.html`?"]);
    let book = create_book().with_file("templates/tabel.html", "Text");
    assert_contains_all(&book.run_failing(&["check", "--strict"]), &["unused-template", "`table.html`"]);
}

#[test]
fn included_files_count_as_used_and_do_not_override() {
    let book = create_book()
        .with_file("templates/page.html", "{% include \"navigation.html\" %}{{ content }}")
        .with_file("templates/navigation.html", "<nav>{{ page.title }}{% include \"parts/end.html\" %}</nav>")
        .with_file("templates/parts/end.html", "!");
    assert_contains_all(&build_file(&book, "p.html"), &["<nav>P!</nav>"]);
}

#[test]
fn another_tools_templates_are_ignored_in_a_book_without_settings() {
    let book = Book::empty()
        .with_file("p.md", "# P\n")
        .with_file("templates/base.html", "{% load static %}")
        .with_file("templates/404.html", "{% extends \"base.html\" %}");
    assert_eq!(book.summarize_diagnostics(), [""; 0]);
}

#[test]
fn a_typst_file_without_a_name_that_is_imported_from_it_is_outdated() {
    let book = create_book().with_file("templates/inlines.typ", "#let book = json(\"/handout.json\")\n");
    assert_contains_all(&book.run_failing(&["check"]), &["outdated-template", "imports `accent`"]);
}

#[test]
fn an_error_in_a_table_template_names_its_line() {
    let book = create_book().with_file("templates/table.html", "<p>\n{{ table.tilte }}</p>");
    assert_eq!(book.summarize_diagnostics(), ["error template templates/table.html:2"]);
}

#[test]
fn template_output_is_limited() {
    let template = format!("{{% for index in range(end=300) %}}{}{{% endfor %}}", "x".repeat(1 << 20));
    let book = create_book().with_file("templates/table.html", template);
    assert_contains_all(&book.run_failing(&["build"]), &["templates/table.html", "limit of 256 MB"]);
}
