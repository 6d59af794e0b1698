//! Conditions, percentages, and dice that are written in text.

use crate::assertions::{assert_rejected, assert_values};

#[test]
fn a_condition_must_be_boolean() {
    assert_rejected(
        &[
            "chance(35%)",
            "mean(if 25% then d6*100 else 0)",
            "chance(d6 == 1 or 2)",
            "true and 0.5",
            "not d6",
            "any(0, 2)",
            "all(x for x in [1, 3])",
            "[x for x in 1..3 if x]",
            "if \"2-in-6\" then 1 else 0",
            "if d3 - 2 then 1 else 0",
        ],
        "happens(",
    );
    assert_values(&[
        ("if none then 1 else 22", "22"),
        ("chance(d2 - 1)", "1/2"),
        ("chance(\"Yes\" and not \"no\" and 1 and not 0)", "1"),
    ]);
}

#[test]
fn happens_is_an_independent_roll() {
    assert_values(&[
        ("mean(if happens(25%) then d6*100 else 0)", "175/2"),
        ("chance(happens(1/3) and happens(\"2-in-6\"))", "1/9"),
        ("chance(let hit = happens(1/3) in hit and hit)", "1/3"),
        ("mean(sum(happens(10%) for i in 1..5))", "1/2"),
        ("chance(happens(d4 * 25%))", "5/8"),
        ("chance(happens(0%) or not happens(100%))", "0"),
    ]);
    assert_rejected(&["happens(25)", "happens(-1%)"], "from 0% to 100%");
}

#[test]
fn an_integer_roll_cannot_be_compared_with_a_percentage() {
    let expected = "cannot be combined with the percentage `25%`";
    assert_rejected(
        &[
            "d100 <= 25%",
            "25% >= d%",
            "d100 <= 15% + 5% * 2",
            "let r = d100 in r <= 50% / 2",
            "d100 - 25% <= 0",
            "d100 <= \"25%\"",
            "let r = d100 in r + 5 <= 25%",
            "let p = 2d100 in lowest(p) <= 25%",
            "d100 <= (if d2 == 1 then 25% else 25%)",
        ],
        expected,
    );
    assert_rejected(&["count(3d100 <= 25%)"], "found the percentage `25%`");
    assert_values(&[
        ("chance(let r = d20 in r * 5% <= 25%)", "1/4"),
        ("chance(let hp = d8 in hp / 4 >= 50%)", "7/8"),
        ("chance(d6 > 6) < 25%", "1"),
        ("chance(d100 <= 45 * 50%)", "11/50"),
        ("chance(d20 <= 3 * 50%)", "1/20"),
    ]);
}

#[test]
fn dice_in_text_accept_printed_notation() {
    assert_values(&[
        ("mean(roll(\"1d6 x 1,000\"))", "3500"),
        ("mean(roll(\"2d6X10\"))", "70"),
        ("mean(roll(\"(1d4+1) × 1,000,000\"))", "3500000"),
        ("mean(roll(\"1,500\"))", "1500"),
        ("mean(roll(\"d{1,101}\"))", "51"),
        ("mean(roll(\"max(1,100)\"))", "100"),
        ("mean(roll(\"2d6-12\"))", "-5"),
        ("mean(roll(\"1-2d6\"))", "-6"),
        ("mean(roll(\"1d6/2\"))", "7/4"),
    ]);
}

#[test]
fn ambiguous_dice_in_text_are_rejected() {
    for (text, expected) in [
        ("1-6 × 100", "`1-6` is a range"),
        ("1–4+1", "is a range"),
        ("10 x (2 - 8)", "is a range"),
        ("1,000-6,000 + 5", "is a range"),
        ("1d4 × 1.000", "could mean"),
        ("1d4 x 1,5", "could mean"),
        ("1d4/1d4", "separate rolls"),
        ("1/1/2", "separate rolls"),
    ] {
        assert_rejected(&[&format!("mean(roll(\"{text}\"))")], expected);
    }
}

#[test]
fn a_thousands_separator_in_a_formula_is_rejected() {
    assert_rejected(&["max(1, 2,500)", "[1,000]"], "could continue a number");
    assert_values(&[("max(0,100)", "100")]);
}
