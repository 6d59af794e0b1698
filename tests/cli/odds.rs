//! The `odds` command.

use insta::assert_snapshot;

use crate::driver::{Book, assert_contains_all};

fn run_odds(arguments: &[&str]) -> String {
    Book::sample().run_ok(&[&["odds"], arguments].concat())
}

#[test]
fn a_histogram_has_a_summary_and_cumulative_probabilities() {
    assert_snapshot!(run_odds(&["2d6"]));
}

#[test]
fn multiple_rolls_print_in_adjacent_columns() {
    assert_snapshot!(run_odds(&["2d4", "d8"]));
}

#[test]
fn a_wide_distribution_is_binned_over_its_full_range() {
    let text = run_odds(&["1000d6"]);
    assert!(text.lines().count() < 45, "{text}");
    assert_contains_all(&text, &["mean 3500", "1000–", "–6000"]);
}

#[test]
fn a_boolean_result_prints_on_one_line() {
    assert_eq!(run_odds(&["classic.save(12)"]), "45% (9/20)\n");
}

#[test]
fn json_has_reduced_fractions_and_may_follow_the_expression() {
    assert_eq!(
        run_odds(&["-d{1,1,2,2}", "--json"]),
        "{\"outcomes\":{\"-2\":\"1/2\",\"-1\":\"1/2\"},\"mean\":\"-3/2\"}\n"
    );
}

#[test]
fn the_explosion_limit_is_reported() {
    assert_contains_all(&run_odds(&["d6!"]), &["explodes at most 10 times"]);
    assert_contains_all(&run_odds(&["d6!", "--json"]), &["explodes at most 10 times"]);
    assert!(!run_odds(&["d6"]).contains("explodes"));
}

#[test]
fn percentages_round_once_and_never_to_certainty() {
    let outputs =
        ["percent(1/16)", "percent(1/100000)", "percent(99999/100000)", "1 - chance(d4 == 1)", "2/3"]
            .map(|formula| run_odds(&[formula]));
    assert_eq!(
        outputs.map(|line| line.split(' ').next().unwrap().to_owned()),
        ["6.3%", "<0.1%", ">99.9%", "75%", "0.67"]
    );
}

#[test]
fn an_argument_is_rolled_once_unless_its_parameter_is_declared_dice() {
    let book =
        Book::empty().with_file("data/s/system.yaml", "rules:\n  once(x): x - x\n  twice(dice x): x - x\n");
    assert_eq!(book.get_odds(&["s.once(d6)", "s.twice(d6)"]), book.get_odds(&["0", "d6 - d6"]));
}

#[test]
fn only_errors_in_dependencies_are_fatal() {
    let book = Book::sample()
        .with_file("content/bad.md", "`= nope`")
        .with_file("data/other/tables/bad.yaml", "rows: [");
    book.run_ok(&["odds", "classic.save(12)"]);
    assert_contains_all(&book.run_failing(&["odds", "other.bad[1]"]), &["bad.yaml"]);
}

#[test]
fn a_closed_pipe_is_not_an_error() {
    let book = Book::empty();
    let mut child = book.build_command(&["odds", "100d20", "--json"]).spawn().unwrap();
    drop(child.stdout.take());
    let output = child.wait_with_output().unwrap();
    assert!(output.status.success() && output.stderr.is_empty(), "{output:?}");
}
