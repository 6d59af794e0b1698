//! Absorbing Markov chains, solved exactly.

mod eliminate;
mod scale;
mod solve;

use std::sync::Arc;

use dashu_base::Gcd;
use dashu_int::UBig;
use dashu_ratio::RBig;
use rustc_hash::FxHashMap;

use super::{Budget, Limit, count_words, lcm, to_fraction};
pub use solve::{Solution, SolveError};

/// The weights of the transitions out of a node. Nodes with the same transition weights share one instance.
#[derive(Debug, Default)]
pub struct Weights {
    values: Vec<UBig>,
    total: UBig,
}

impl Weights {
    /// Divides `values` by their GCD, since every total becomes a factor of the solution's denominator.
    pub fn in_lowest_terms(mut values: Vec<UBig>) -> Self {
        let total: UBig = values.iter().sum();
        let divisor = values.iter().fold(total.clone(), |divisor, weight| (&divisor).gcd(weight));
        for weight in &mut values {
            *weight /= &divisor;
        }
        Self { values, total: total / divisor }
    }
}

#[derive(Debug)]
struct Node {
    /// Empty for an absorbing node.
    targets: Vec<u32>,
    weights: Arc<Weights>,
    starts_round: bool,
}

/// An absorbing Markov chain that starts at node 0. Every round that does not reach an absorbing node must
/// take the same number of transitions.
#[derive(Debug, Default)]
pub struct Chain {
    nodes: Vec<Node>,
}

impl Chain {
    /// Appends a node with one target per weight. A node without targets is absorbing.
    pub fn push(&mut self, targets: Vec<u32>, weights: Arc<Weights>, starts_round: bool) {
        self.nodes.push(Node { targets, weights, starts_round });
    }

    /// Entry `r` is the chance of more than `r` rounds, for each `r` up to `rounds`.
    pub fn compute_survival(&self, rounds: usize, budget: &Budget) -> Result<Vec<RBig>, Limit> {
        let (mut active, mut total, mut probabilities) = (vec![(0, UBig::ONE)], UBig::ONE, Vec::new());
        budget.charge_storage(rounds, 1)?;
        while let Some((first, _)) = active.first() {
            if self.nodes[*first as usize].starts_round {
                budget.charge_reductions(1, count_words(&total))?;
                probabilities.push(to_fraction(active.iter().map(|pair| &pair.1).sum::<UBig>(), &total));
                if probabilities.len() > rounds {
                    break;
                }
            }
            let totals = active.iter().map(|(node, _)| &self.nodes[*node as usize].weights.total);
            let common_total = totals.fold(UBig::ONE, |common_total, total| lcm(&common_total, total));
            let mut next = FxHashMap::<u32, UBig>::default();
            for (node, mass) in active {
                let Node { targets, weights, .. } = &self.nodes[node as usize];
                budget.charge_multiplications(
                    2 * targets.len() + 2,
                    count_words(&total),
                    count_words(&common_total),
                )?;
                let mass = mass * (&common_total / &weights.total);
                for (&target, weight) in targets.iter().zip(&weights.values) {
                    if !self.nodes[target as usize].targets.is_empty() {
                        *next.entry(target).or_default() += &mass * weight;
                    }
                }
            }
            active = next.into_iter().collect();
            total *= common_total;
        }
        probabilities.resize(rounds + 1, RBig::ZERO);
        Ok(probabilities)
    }
}
