//! Absorption probabilities, and the expected number of rounds.
//!
//! Expected visits flow forward through the strongly connected components, each solved in turn.

use std::collections::hash_map::Entry;

use dashu_base::UnsignedAbs;
use dashu_int::{IBig, UBig};
use dashu_ratio::RBig;
use indexmap::IndexMap;
use petgraph::graph::DiGraph;
use rustc_hash::{FxBuildHasher, FxHashMap};

use super::Chain;
use super::eliminate::{Elimination, Matrix};
use super::scale::{Scale, Scales};
use crate::dice::{Budget, Limit, count_words, to_fraction};

/// The absorption probabilities and expected length of a [`Chain`].
#[derive(Debug)]
pub struct Solution {
    /// The index of each absorbing node, with its weight.
    pub endings: Vec<(usize, UBig)>,
    /// The common denominator of the weights in `endings`.
    pub total: UBig,
    /// The expected number of rounds before absorption.
    pub mean_rounds: RBig,
}

/// Why a [`Chain`] has no solution.
#[derive(Debug)]
pub enum SolveError {
    /// The node at this index is reachable, but cannot reach an absorbing node.
    Endless(usize),
    /// Solving exceeded a limit.
    Limit(Limit),
}

impl From<Limit> for SolveError {
    fn from(limit: Limit) -> Self {
        Self::Limit(limit)
    }
}

/// The strongly connected components, in topological order.
struct Components {
    members: Vec<Vec<usize>>,
    /// For each node, its component and its index within that component.
    locations: Vec<(usize, usize)>,
}

/// Expected visits that enter a component at one of its members, as `amount / scale`.
#[derive(Clone)]
struct Inflow {
    member_index: usize,
    amount: UBig,
    scale: Scale,
}

impl Chain {
    /// Solves the chain exactly. Fails if absorption is not certain, or if `budget` is exhausted.
    pub fn solve(&self, budget: &Budget) -> Result<Solution, SolveError> {
        let components = self.find_components();
        let (mut scales, mut solvers) = (Scales::new(budget), FxHashMap::<Matrix, Elimination>::default());
        // The flows into each component from earlier components.
        let mut inflows = vec![Vec::<Inflow>::new(); components.members.len()];
        inflows[components.locations[0].0].push(Inflow {
            member_index: components.locations[0].1,
            amount: UBig::ONE,
            scale: Scale::default(),
        });
        let (mut endings, mut rounds) = (Vec::new(), IndexMap::<Scale, UBig, FxBuildHasher>::default());

        for (component, members) in components.members.iter().enumerate() {
            let inflow = std::mem::take(&mut inflows[component]);
            let scale = inflow.iter().try_fold(Scale::default(), |multiple, flow| {
                scales.find_common_multiple(multiple, flow.scale)
            })?;
            let mut visits = vec![IBig::ZERO; members.len()];
            for Inflow { member_index, amount, scale: from } in inflow {
                let ratio = scales.compute_ratio(from, scale)?;
                budget.charge_multiplications(1, count_words(&amount), count_words(ratio))?;
                visits[member_index] += amount * ratio;
            }
            if self.nodes[members[0]].targets.is_empty() {
                endings.push((members[0], visits.remove(0).unsigned_abs(), scale));
                continue;
            }
            let solver = match solvers.entry(self.build_matrix(component, &components)?) {
                Entry::Occupied(entry) => entry.into_mut(),
                Entry::Vacant(entry) => {
                    let solver = Elimination::new(entry.key().clone(), budget)?;
                    entry.insert(solver)
                }
            };
            solver.solve(&mut visits, budget)?;
            let scale = scales.multiply(scale, &solver.determinant().unsigned_abs())?;
            for (&member, visits_per_weight) in members.iter().zip(visits) {
                let (node, visits_per_weight) = (&self.nodes[member], visits_per_weight.unsigned_abs());
                budget.charge_multiplications(
                    2 * node.targets.len() + 1,
                    count_words(&visits_per_weight),
                    count_words(&node.weights.total),
                )?;
                if node.starts_round {
                    *rounds.entry(scale).or_default() += &visits_per_weight * &node.weights.total;
                }
                for (&target, weight) in node.targets.iter().zip(&node.weights.values) {
                    let (target_component, member_index) = components.locations[target as usize];
                    if target_component != component {
                        let recent = inflows[target_component].iter_mut().rev().take(32);
                        match recent
                            .into_iter()
                            .find(|flow| flow.member_index == member_index && flow.scale == scale)
                        {
                            Some(flow) => flow.amount += &visits_per_weight * weight,
                            None => inflows[target_component].push(Inflow {
                                member_index,
                                amount: &visits_per_weight * weight,
                                scale,
                            }),
                        }
                    }
                }
            }
        }

        let total = scales
            .convert_to_common_denominator(endings.iter_mut().map(|(_, weight, scale)| (weight, *scale)))?;
        let rounds_total = scales
            .convert_to_common_denominator(rounds.iter_mut().map(|(scale, visits)| (visits, *scale)))?;
        budget.charge_reductions(1, count_words(&rounds_total))?;
        Ok(Solution {
            endings: endings.into_iter().map(|(node, weight, _)| (node, weight)).collect(),
            total,
            mean_rounds: to_fraction(rounds.into_values().sum::<UBig>(), &rounds_total),
        })
    }

    fn find_components(&self) -> Components {
        let nodes = self.nodes.iter().zip(0..);
        let edges = nodes.flat_map(|(node, from)| node.targets.iter().map(move |&to| (from, to)));
        let node_groups = petgraph::algo::kosaraju_scc(&DiGraph::<(), ()>::from_edges(edges));
        let mut components = Components { members: Vec::new(), locations: vec![(0, 0); self.nodes.len()] };
        for (component, nodes) in node_groups.into_iter().rev().enumerate() {
            // In discovery order, adjacent nodes have nearby indexes, which limits fill-in during
            // elimination.
            let mut members: Vec<_> = nodes.into_iter().map(|node| node.index()).collect();
            members.sort_unstable();
            for (member_index, &node) in members.iter().enumerate() {
                components.locations[node] = (component, member_index);
            }
            components.members.push(members);
        }
        components
    }

    /// One equation per member: its visits equal its inflow plus the transitions from other members. The
    /// unknown is its visits divided by its total weight, which keeps the entries integral.
    fn build_matrix(&self, component: usize, components: &Components) -> Result<Matrix, SolveError> {
        let members = &components.members[component];
        let (mut matrix, mut has_exit): (Matrix, _) = (vec![Default::default(); members.len()], false);
        for (column, &member) in members.iter().enumerate() {
            let node = &self.nodes[member];
            *matrix[column].entry(column).or_default() += &node.weights.total;
            for (&target, weight) in node.targets.iter().zip(&node.weights.values) {
                match components.locations[target as usize] {
                    (target_component, row) if target_component == component => {
                        *matrix[row].entry(column).or_default() -= weight
                    }
                    _ => has_exit = true,
                }
            }
        }
        if has_exit { Ok(matrix) } else { Err(SolveError::Endless(members[0])) }
    }
}
