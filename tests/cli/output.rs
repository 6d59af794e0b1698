//! What `build` does to the output directory.

use std::fs;

use crate::driver::{Book, assert_contains_all, read_files};

fn build_sample_book() -> Book {
    let book = Book::sample();
    book.run_ok(&["build"]);
    book
}

#[test]
fn a_rebuild_writes_only_changed_files_and_removes_only_generated_files() {
    let book = build_sample_book().with_file("site/CNAME", "mine").with_file("content/extra.md", "Extra");
    book.run_ok(&["build"]);
    assert_contains_all(&book.run(&["build"]).assert_exit_code(0).stderr, &[" 0 written, 0 removed"]);
    fs::remove_file(book.path("content/extra.md")).unwrap();
    book.run_ok(&["build"]);
    assert!(!book.path("site/extra.html").exists() && !book.path("site/markdown/extra.md").exists());
    assert_eq!(book.read("site/CNAME"), "mine");
}

#[test]
fn an_unmanaged_file_is_not_overwritten() {
    let book = Book::sample().with_file("site/index.html", "mine");
    assert_contains_all(&book.run_failing(&["build"]), &["was not made by Tablewright"]);
    assert_eq!(book.read("site/index.html"), "mine");
    assert!(!book.path("site/reactions.html").exists());
}

#[test]
fn a_failed_build_does_not_modify_the_output() {
    let book = build_sample_book();
    let original_files = read_files(&book.path("site"));
    book.edit("content/index.md", "A new", "An old").write("templates/page.md", "{{ nope }}");
    book.run_failing(&["build"]);
    assert!(read_files(&book.path("site")) == original_files);

    let unbuilt_book = Book::sample().with_file("templates/page.md", "{{ nope }}");
    unbuilt_book.run_failing(&["build"]);
    assert!(!unbuilt_book.path("site").exists());
}

#[test]
fn a_build_recovers_from_an_interrupted_build() {
    let book = build_sample_book();
    let expected_files = read_files(&book.path("site"));
    book.write("site/.tablewright-staging/index.html", "half");
    book.write("site/reactions.html", "");
    book.run_ok(&["build"]);
    assert!(read_files(&book.path("site")) == expected_files);
}

#[test]
fn concurrent_builds_are_serialized() {
    let book = Book::sample();
    let children: Vec<_> = (0..4).map(|_| book.build_command(&["build"]).spawn().unwrap()).collect();
    assert!(children.into_iter().all(|child| child.wait_with_output().unwrap().status.success()));
    assert!(read_files(&book.path("site")) == read_files(&build_sample_book().path("site")));
}

#[test]
fn build_check_detects_a_stale_markdown_edition() {
    let book = build_sample_book();
    book.run_ok(&["build", "--check"]);
    book.edit("data/classic/classes/fighter.yaml", "poison: 10", "poison: 11");
    assert_contains_all(&book.run_failing(&["build", "--check"]), &["markdown/index.md"]);
    assert!(!book.read("site/markdown/index.md").contains("11 (50%)"));
}

#[test]
fn building_one_format_preserves_other_formats_and_links_only_to_existing_files() {
    let book = Book::sample();
    book.run_ok(&["build", "--format", "html"]);
    assert!(!book.read("site/index.html").contains("markdown/"));
    book.run_ok(&["build", "--format", "markdown"]);
    book.run_ok(&["build", "--format", "html"]);
    assert!(
        book.read("site/index.html").contains("markdown/index.md")
            && book.path("site/markdown/index.md").exists()
    );
}

#[test]
fn an_output_directory_that_overlaps_the_sources_is_rejected() {
    for output_directory in [".", "..", "content/out", "data"] {
        assert_contains_all(
            &Book::sample().run_failing(&["build", "--out", output_directory]),
            &["overlaps"],
        );
    }
}

#[test]
fn colliding_paths_are_rejected() {
    let book = Book::sample().with_file("content/Reactions.html", "x");
    assert_contains_all(&book.run_failing(&["build"]), &["path-collision"]);
}

#[test]
fn hidden_files_are_not_published() {
    let book = Book::sample()
        .with_file("content/.env", "secret")
        .with_file("content/.drafts/a.md", "secret")
        .with_file("content/index.md~", "secret")
        .with_file("notes.txt", "secret");
    book.run_ok(&["build"]);
    assert!(
        read_files(&book.path("site"))
            .values()
            .all(|bytes| !String::from_utf8_lossy(bytes).contains("secret"))
    );
    book.write("content/p.md", "![a](../notes.txt) ![[.drafts/a]]");
    assert_eq!(book.summarize_diagnostics(), ["error dead-link content/p.md:1"; 2]);
}

#[cfg(unix)]
#[test]
fn a_symlink_out_of_the_book_is_rejected() {
    let (book, external_directory) = (Book::sample(), Book::empty().with_file("private.txt", "secret"));
    std::os::unix::fs::symlink(external_directory.path("private.txt"), book.path("content/leak.txt"))
        .unwrap();
    assert_contains_all(&book.run_failing(&["build"]), &["outside-book"]);
}

#[cfg(not(feature = "pdf"))]
#[test]
fn a_build_without_the_pdf_feature_reports_skipped_handouts() {
    let book = Book::sample().with_file("tablewright.yaml", "handouts: {all: {}}");
    assert_contains_all(&book.run(&["build"]).assert_exit_code(0).stderr, &["no PDFs were made"]);
    assert!(!book.read("site/index.html").contains(".pdf"));
}

#[test]
fn an_unmanaged_file_at_a_directory_path_fails_the_build_before_any_write() {
    let book = build_sample_book().with_file("site/sub", "mine").with_file("content/sub/s.md", "S");
    let original_files = read_files(&book.path("site"));
    assert_contains_all(&book.run_failing(&["build"]), &["was not made by Tablewright"]);
    assert!(read_files(&book.path("site")) == original_files);
}

#[cfg(unix)]
#[test]
fn a_default_output_directory_that_links_out_of_the_book_is_rejected() {
    let (book, other_book) = (Book::sample().with_file("content/index.md", "Other"), build_sample_book());
    std::os::unix::fs::symlink(other_book.path("site"), book.path("site")).unwrap();
    let original_files = read_files(&other_book.path("site"));
    assert_contains_all(&book.run_failing(&["build"]), &["symbolic link", "--out"]);
    assert!(read_files(&other_book.path("site")) == original_files);
    book.run_ok(&["build", "--out", "site"]);
    assert_contains_all(&other_book.read("site/index.html"), &["Other"]);
}

#[test]
fn an_output_directory_that_contains_a_referenced_file_is_rejected() {
    let book =
        Book::empty().with_file("index.md", "![Map](images/map.png)").with_file("images/map.png", "map");
    assert_contains_all(&book.run_failing(&["build", "--out", "images"]), &["it holds `images/map.png`"]);
}

#[cfg(unix)]
#[test]
fn an_output_directory_that_contains_the_target_of_a_referenced_symlink_is_rejected() {
    let book = Book::sample().with_file("content/p.md", "![Map](map.png)").with_file("site/map.png", "map");
    std::os::unix::fs::symlink("../site/map.png", book.path("content/map.png")).unwrap();
    assert_contains_all(&book.run_failing(&["build"]), &["it holds `content/map.png`"]);
}

#[cfg(unix)]
#[test]
fn a_data_directory_that_links_out_of_the_book_is_rejected() {
    let (book, external_directory) = (Book::sample(), Book::sample());
    std::os::unix::fs::symlink(external_directory.path("data/classic"), book.path("data/other")).unwrap();
    assert_eq!(book.summarize_diagnostics(), ["error outside-book data/other:1"]);
}
