//! Compares each optimized dice algorithm with exhaustive enumeration.

use std::collections::BTreeMap;

use dashu_int::UBig;
use dashu_ratio::RBig;
use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};

use crate::support::evaluate_distribution;

/// The probability of each outcome.
type Distribution<T> = BTreeMap<T, RBig>;

/// An operator (`kh`, `kl`, `dh` or `dl`) and its number of dice.
type KeepDropRule = (&'static str, usize);

/// Adds the probabilities of equal outcomes.
fn collect_distribution<T: Ord>(outcomes: impl IntoIterator<Item = (T, RBig)>) -> Distribution<T> {
    let mut distribution = Distribution::new();
    for (outcome, probability) in outcomes {
        *distribution.entry(outcome).or_default() += probability;
    }
    distribution
}

/// Replaces each outcome with the conditional distribution that `transition` returns for it.
fn flat_map_outcomes<T, U: Ord>(
    distribution: &Distribution<T>,
    transition: impl Fn(&T) -> Distribution<U>,
) -> Distribution<U> {
    collect_distribution(distribution.iter().flat_map(|(outcome, probability)| {
        transition(outcome).into_iter().map(move |(next, conditional)| (next, probability * conditional))
    }))
}

fn map_outcomes<T, U: Ord>(distribution: &Distribution<T>, transform: impl Fn(&T) -> U) -> Distribution<U> {
    flat_map_outcomes(distribution, |outcome| create_constant(transform(outcome)))
}

/// The distribution of `combine` over two independent distributions.
fn combine_outcomes<T, U: Ord>(
    left: &Distribution<T>,
    right: &Distribution<T>,
    combine: impl Fn(&T, &T) -> U,
) -> Distribution<U> {
    flat_map_outcomes(left, |left| map_outcomes(right, |right| combine(left, right)))
}

fn create_constant<T: Ord>(outcome: T) -> Distribution<T> {
    [(outcome, RBig::ONE)].into()
}

fn create_fair_die(faces: &[i64]) -> Distribution<i64> {
    collect_distribution(faces.iter().map(|&face| (face, RBig::ONE / UBig::from(faces.len()))))
}

/// The faces that `die` rolls if it explodes at most `explosion_limit` times.
fn explode_die(die: &Distribution<i64>, explosion_limit: usize) -> Distribution<Vec<i64>> {
    flat_map_outcomes(die, |&face| {
        if explosion_limit > 0 && Some(&face) == die.keys().last() {
            map_outcomes(&explode_die(die, explosion_limit - 1), |rest| [rest, &[face][..]].concat())
        } else {
            create_constant(vec![face])
        }
    })
}

/// Every hand of `dice_count` dice, with its faces in ascending order. One die rolls `faces_per_die`.
fn enumerate_hands(faces_per_die: &Distribution<Vec<i64>>, dice_count: usize) -> Distribution<Vec<i64>> {
    (0..dice_count).fold(create_constant(Vec::new()), |hands, _| {
        combine_outcomes(&hands, faces_per_die, |hand, faces| {
            let mut merged = [&hand[..], faces].concat();
            merged.sort_unstable();
            merged
        })
    })
}

fn enumerate_unexploded_hands(die: &Distribution<i64>, dice_count: usize) -> Distribution<Vec<i64>> {
    enumerate_hands(&explode_die(die, 0), dice_count)
}

fn sum_dice(die: &Distribution<i64>, dice_count: usize) -> Distribution<i64> {
    (0..dice_count).fold(create_constant(0), |sums, _| combine_outcomes(&sums, die, |sum, face| sum + face))
}

fn apply_keep_drop_rule(hand: &[i64], (operator, dice_count): KeepDropRule) -> Vec<i64> {
    let dice_count = dice_count.min(hand.len());
    match operator {
        "kh" => &hand[hand.len() - dice_count..],
        "kl" => &hand[..dice_count],
        "dh" => &hand[..hand.len() - dice_count],
        _ => &hand[dice_count..],
    }
    .to_vec()
}

#[track_caller]
fn assert_distribution(expression: &str, expected: &Distribution<i64>) {
    let expected = map_outcomes(expected, |&outcome| RBig::from(outcome));
    assert_eq!(evaluate_distribution(expression), expected, "{expression}");
}

/// Checks the sum of `pool` after `rules` or, given a `success_threshold`, its number of successes.
#[track_caller]
fn assert_pool_distribution(
    pool: &str,
    hands: &Distribution<Vec<i64>>,
    rules: &[KeepDropRule],
    success_threshold: Option<i64>,
) {
    let modifiers: String = rules
        .iter()
        .map(|(operator, dice_count)| format!("{operator}{dice_count}"))
        .chain(success_threshold.map(|threshold| format!("cs>={threshold}")))
        .collect();
    let score_face = |face: i64| success_threshold.map_or(face, |threshold| i64::from(face >= threshold));
    let expected = map_outcomes(hands, |hand| {
        let kept_faces = rules.iter().fold(hand.clone(), |hand, rule| apply_keep_drop_rule(&hand, *rule));
        kept_faces.into_iter().map(score_face).sum()
    });
    assert_distribution(&format!("{pool}{modifiers}"), &expected);
}

/// The notation and the distribution of a die with at most one modifier.
fn generate_die(max_face_count: usize) -> impl Strategy<Value = (String, Distribution<i64>)> {
    let standard_die = (2..=max_face_count as i64)
        .prop_map(|sides| (format!("d{sides}"), create_fair_die(&Vec::from_iter(1..=sides))));
    let custom_die = prop::collection::vec(prop_oneof![8 => -3..6i64, 1 => 200..900i64], 1..=max_face_count)
        .prop_map(|faces| {
            (format!("d{faces:?}").replace('[', "{").replace(']', "}"), create_fair_die(&faces))
        });
    (prop_oneof![standard_die, custom_die], 0..6, 1..4i64).prop_map(
        |((notation, die), modifier, threshold)| {
            let kept_faces = die.range(threshold + 1..);
            let keep_probability =
                kept_faces.clone().fold(RBig::ZERO, |sum, (_, probability)| sum + probability);
            match modifier {
                0 => (
                    format!("{notation}ro<={threshold}"),
                    flat_map_outcomes(&die, |&face| {
                        if face <= threshold { die.clone() } else { create_constant(face) }
                    }),
                ),
                1 if !keep_probability.is_zero() => (
                    format!("{notation}rr<={threshold}"),
                    kept_faces.map(|(&face, probability)| (face, probability / &keep_probability)).collect(),
                ),
                2 => (format!("{notation}min{threshold}"), map_outcomes(&die, |&face| face.max(threshold))),
                _ => (notation, die),
            }
        },
    )
}

fn generate_keep_drop_rules(max_dice_count: usize) -> impl Strategy<Value = Vec<KeepDropRule>> {
    prop::collection::vec((prop::sample::select(vec!["kh", "kl", "dh", "dl"]), 0..=max_dice_count), 0..=2)
}

type BinaryOperation = fn(i64, i64) -> i64;

/// Formulas of two rolls, `A` and `B`, each with its reference implementation.
const BINARY_OPERATIONS: [(&str, BinaryOperation); 8] = [
    ("A + B", |a, b| a + b),
    ("A - B", |a, b| a - b),
    ("A * B", |a, b| a * b),
    ("A > B", |a, b| i64::from(a > b)),
    ("A == B", |a, b| i64::from(a == b)),
    ("max(A, B)", i64::max),
    ("min(A, B)", i64::min),
    ("let x = A in if x > 4 then x + B else x - x", |a, b| if a > 4 { a + b } else { 0 }),
];

const POOL_QUERIES: [&str; 7] =
    ["p", "highest(p)", "lowest(p, 2)", "count(p >= 3)", "sets(p)", "largest_set(p)", "longest_run(p)"];

/// The reference implementation of each of `POOL_QUERIES`, where the pool `p` rolled `hand`.
fn evaluate_pool_query(hand: &[i64], query: &str) -> i64 {
    let sets = hand.chunk_by(|a, b| a == b);
    let faces: Vec<_> = sets.clone().map(|set| set[0]).collect();
    match query {
        "p" => hand.iter().sum(),
        "highest(p)" => hand[hand.len() - 1],
        "lowest(p, 2)" => hand.iter().take(2).sum(),
        "count(p >= 3)" => hand.iter().filter(|face| **face >= 3).count() as i64,
        "sets(p)" => sets.filter(|set| set.len() > 1).count() as i64,
        "largest_set(p)" => sets.map(<[_]>::len).max().unwrap() as i64,
        "longest_run(p)" => faces.chunk_by(|a, b| a + 1 == *b).map(<[_]>::len).max().unwrap() as i64,
        _ => panic!("`{query}` has no reference implementation"),
    }
}

proptest! {
    #![proptest_config(Config {
        cases: 48,
        rng_seed: RngSeed::Fixed(20),
        failure_persistence: None,
        max_shrink_iters: 200,
        ..Config::default()
    })]

    #[test]
    fn sums_keeps_and_success_counts_match_enumeration(
        (notation, die) in generate_die(6),
        dice_count in 0..7usize,
        rules in generate_keep_drop_rules(4),
        success_threshold in prop::option::weighted(0.2, 1..5i64),
    ) {
        let hands = enumerate_unexploded_hands(&die, dice_count);
        assert_pool_distribution(&format!("{dice_count}{notation}"), &hands, &rules, success_threshold);
    }

    #[test]
    fn exploding_pools_match_enumeration(
        (notation, die) in generate_die(3),
        dice_count in 1..4usize,
        is_compounding: bool,
        rules in generate_keep_drop_rules(3),
        success_threshold in prop::option::weighted(0.3, 1..5i64),
    ) {
        let faces_per_die = map_outcomes(&explode_die(&die, 10), |faces| {
            if is_compounding { vec![faces.iter().sum()] } else { faces.clone() }
        });
        let pool = format!("{dice_count}{notation}{}", if is_compounding { "!!" } else { "!" });
        assert_pool_distribution(&pool, &enumerate_hands(&faces_per_die, dice_count), &rules, success_threshold);
    }

    #[test]
    fn random_dice_counts_match_enumeration(
        (notation, die) in generate_die(5),
        (dice_count, sides) in (1..3usize, 2..5i64),
    ) {
        let totals = sum_dice(&create_fair_die(&Vec::from_iter(1..=sides)), dice_count);
        let expected = flat_map_outcomes(&totals, |&total| sum_dice(&die, total as usize - 1));
        assert_distribution(&format!("({dice_count}d{sides} - 1){notation}"), &expected);
    }

    #[test]
    fn binary_operations_match_enumeration(
        (left_notation, left_die) in generate_die(8),
        (right_notation, right_die) in generate_die(8),
        (left_count, right_count) in (1..5usize, 1..5usize),
        operation_index in 0..BINARY_OPERATIONS.len(),
    ) {
        let (template, operation) = BINARY_OPERATIONS[operation_index];
        let expression = template
            .replace('A', &format!("{left_count}{left_notation}"))
            .replace('B', &format!("{right_count}{right_notation}"));
        let (left, right) = (sum_dice(&left_die, left_count), sum_dice(&right_die, right_count));
        assert_distribution(&expression, &combine_outcomes(&left, &right, |&a, &b| operation(a, b)));
    }

    #[test]
    fn queries_on_a_named_pool_match_enumeration(
        (notation, die) in generate_die(6),
        dice_count in 1..6usize,
        query_indexes in prop::collection::vec(0..POOL_QUERIES.len(), 1..4),
    ) {
        let queries: Vec<_> = query_indexes.iter().map(|&index| POOL_QUERIES[index]).collect();
        let body = queries.iter().fold("0".to_owned(), |sum, query| format!("({sum}) * 100 + {query}"));
        let expected = map_outcomes(&enumerate_unexploded_hands(&die, dice_count), |hand| {
            queries.iter().fold(0, |sum, query| sum * 100 + evaluate_pool_query(hand, query))
        });
        assert_distribution(&format!("let p = {dice_count}{notation} in {body}"), &expected);
    }
}

/// Weights of several machine words use separate code paths.
#[test]
fn pools_with_multiword_weights_match_enumeration() {
    let die = create_fair_die(&[1, 1, 1, 2, 4, 4, 4, 4, 4, 4, 4, 4, 4, 4, 4, 4, 4]);
    let (pool, hands) = ("36d{1,1,1,2,4,4,4,4,4,4,4,4,4,4,4,4,4}", enumerate_unexploded_hands(&die, 36));
    for rules in [&[][..], &[("kh", 3)], &[("kl", 4)], &[("dl", 5)], &[("dl", 9), ("dh", 20)]] {
        assert_pool_distribution(pool, &hands, rules, None);
    }
}

#[test]
fn sums_with_multiword_weights_match_enumeration() {
    let faces: Vec<i64> = (1..=90).map(|face| face * face % 97).collect();
    let face_list = faces.iter().map(i64::to_string).collect::<Vec<_>>().join(",");
    let (left, right) = (sum_dice(&create_fair_die(&faces), 3), sum_dice(&create_fair_die(&[1, 2, 3]), 40));
    assert_distribution(&format!("3d{{{face_list}}} + 40d3"), &combine_outcomes(&left, &right, |a, b| a + b));
}
