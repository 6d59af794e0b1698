//! Each limit on a formula accepts input at the limit, and rejects input above it with the limit's value.

use tablewright_engine::source::Code;

use crate::assertions::{assert_rejected, assert_values};
use crate::support::evaluate_distribution;

#[track_caller]
fn assert_exceeds_limit(formulas: &[&str], limit: &str) {
    assert_eq!(assert_rejected(formulas, limit), vec![Code::Limit; formulas.len()]);
}

#[test]
fn work_is_limited_to_1500_million_steps() {
    assert_values(&[("mean(1000d6)", "3500")]);
    assert_eq!(evaluate_distribution("100d10kh50").len(), 451);
    assert_exceeds_limit(&["999999999d999999999", "100000d100", "pow(9, 999999999)"], "1500 million");
}

#[test]
fn nesting_is_limited_to_64_levels() {
    let nest_parentheses = |depth| format!("{}1{}", "(".repeat(depth), ")".repeat(depth));
    let nest_negations = |depth| format!("{}1", "-".repeat(depth));
    assert_values(&[(&nest_parentheses(64), "1"), (&nest_negations(64), "1")]);
    assert_exceeds_limit(&[&nest_parentheses(65), &nest_negations(65)], "64");
}

#[test]
fn a_range_is_limited_to_a_million_numbers() {
    assert_values(&[("sum(1..1000000)", "500000500000")]);
    assert_exceeds_limit(&["sum(1..1000001)", "sum(1..99999999)"], "1000000");
}

#[test]
fn a_literal_is_limited_to_10000_digits() {
    let literal = "9".repeat(10_000);
    assert_values(&[(&literal, &literal)]);
    assert_exceeds_limit(&[&format!("{literal}9")], "10000");
}

#[test]
fn a_dice_total_is_limited_to_61_bits() {
    let face = 1u64 << 60;
    assert_values(&[(&format!("mean(2d{{0,{}}})", face - 1), &(face - 1).to_string())]);
    assert_exceeds_limit(&[&format!("2d{{0,{face}}}")], "2^61");
}

#[test]
fn rounding_is_limited_to_50_decimals() {
    assert_values(&[("round(1/3, 50) * pow(10, 50)", &"3".repeat(50))]);
    assert_rejected(&["round(1/3, 51)", "percent(1/3, 51)", "decimal(1/3, 51)"], "50");
}
