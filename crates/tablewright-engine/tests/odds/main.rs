//! One test for each line of `cases.jsonl`: an expression, and its distribution from Icepool or enumeration.

#[path = "../support/mod.rs"]
mod support;

use std::collections::BTreeMap;
use std::process::ExitCode;

use dashu_ratio::RBig;
use libtest_mimic::{Arguments, Trial};
use serde::Deserialize;

#[derive(Deserialize)]
struct Case {
    #[serde(rename = "expr")]
    expression: String,
    /// The probability of each outcome. Keys and values are fractions.
    outcomes: BTreeMap<String, String>,
}

fn create_trial(line: &str) -> Trial {
    let Case { expression, outcomes } = serde_json::from_str(line).unwrap();
    Trial::test(expression.clone(), move || {
        let expected: BTreeMap<RBig, RBig> = outcomes
            .iter()
            .map(|(outcome, probability)| (outcome.parse().unwrap(), probability.parse().unwrap()))
            .collect();
        assert_eq!(support::evaluate_distribution(&expression), expected);
        Ok(())
    })
}

fn main() -> ExitCode {
    let trials = include_str!("cases.jsonl").lines().map(create_trial).collect();
    libtest_mimic::run(&Arguments::from_args(), trials).exit_code()
}
