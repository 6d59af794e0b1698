//! Finds every state that a process can reach, and the transitions between them.
//!
//! A node is a position in the round with the variables that are live there. A phase is evaluated once for
//! each set of values that it reads, however many nodes share them.

use std::collections::BTreeSet;
use std::rc::Rc;
use std::sync::Arc;

use compact_str::CompactString;
use indexmap::IndexSet;
use rustc_hash::{FxBuildHasher, FxHashMap};

use super::run::FinalState;
use super::{Assignment, ProcessRun, Variant, strip_format};
use crate::dice::{Chain, SolveError, Weights};
use crate::expr::{EvalError, EvalResult, Evaluator, NumberStyle, Roll, Value};
use crate::source::Code;

pub(crate) const STATE_LIMIT: usize = 250_000;

/// The id of each variable's value, then the position: a phase index, or the phase count plus an ending
/// index.
type Node = Box<[u32]>;

/// The id of [`Value::None`], which is assigned to every dead variable.
const UNSET: u32 = 0;

struct Phase<'p> {
    lines: &'p [Assignment],
    /// For each line, the variables from before the phase that it or an earlier line reads.
    reads: Vec<Vec<usize>>,
    /// The variables that it assigns and that are live afterwards.
    writes: Vec<usize>,
    /// The variables that are dead after each line.
    dead_after_line: Vec<Vec<usize>>,
    dead_at_end: Vec<usize>,
}

/// The possible results of a phase.
struct Transitions {
    /// For each transition, the value ids of the phase's `writes`.
    written_ids: Vec<Vec<u32>>,
    weights: Arc<Weights>,
}

struct Explorer<'e, 'p> {
    evaluator: &'e mut Evaluator<'p>,
    process_name: &'e str,
    variant: &'p Variant,
    values: IndexSet<Value, FxBuildHasher>,
    nodes: IndexSet<Node, FxBuildHasher>,
    /// The start, then the phases of a round.
    phases: Vec<Phase<'p>>,
    transitions: FxHashMap<Node, Rc<Transitions>>,
    /// The cached distribution of the variables after the first lines of a phase.
    prefix_results: FxHashMap<Node, Roll>,
    /// The variables that a line has set to an integer from dice.
    rolled_variables: Vec<usize>,
    ending_reads: Vec<usize>,
    endings: FxHashMap<Node, Option<usize>>,
}

pub(crate) fn solve_process<'p>(
    evaluator: &mut Evaluator<'p>,
    name: &str,
    variant: &'p Variant,
    args: &[Value],
) -> EvalResult<ProcessRun> {
    let ending_reads: BTreeSet<_> =
        variant.endings.iter().flat_map(|ending| ending.1.used_inputs.iter().copied()).collect();
    let mut explorer = Explorer {
        evaluator,
        process_name: name,
        variant,
        values: [Value::None].into_iter().collect(),
        nodes: IndexSet::default(),
        phases: plan_phases(variant),
        transitions: FxHashMap::default(),
        prefix_results: FxHashMap::default(),
        rolled_variables: Vec::new(),
        ending_reads: ending_reads.into_iter().collect(),
        endings: FxHashMap::default(),
    };
    let mut start: Vec<_> = args.iter().map(|arg| explorer.intern_value(arg)).collect();
    start.resize(variant.variables.len() + 1, UNSET);
    explorer.nodes.insert(start.into());
    let chain = explorer.build_chain()?;

    let solution = chain.solve(&explorer.evaluator.budget).map_err(|error| match error {
        SolveError::Limit(limit) => limit.into(),
        SolveError::Endless(node) => {
            let message = format!(
                "process `{name}` may never end: no ending is reachable once {}",
                explorer.describe_state(&explorer.nodes[node])
            );
            EvalError::new(
                Code::EndlessProcess,
                message,
                "add an ending that covers this state, or a step that can leave it",
            )
            .at(variant.endings_span)
        }
    })?;
    let final_states = solution.endings.into_iter().map(|(node, weight)| {
        let node = &explorer.nodes[node];
        let state = node[variant.state.clone()].iter().map(|&id| explorer.values[id as usize].clone());
        FinalState {
            ending_index: node[node.len() - 1] as usize - explorer.phases.len(),
            fields: state.collect(),
            weight,
        }
    });
    let mut final_states: Vec<_> = final_states.collect();
    final_states.sort_by_key(|state| state.ending_index);
    Ok(ProcessRun {
        name: name.into(),
        ending_names: variant.endings.iter().map(|ending| ending.0.clone()).collect(),
        field_names: variant.variables[variant.state.clone()].to_vec(),
        final_states,
        total_weight: solution.total,
        mean_length: solution.mean_rounds,
        chain,
        survival_cache: Default::default(),
        cost: explorer.evaluator.budget.used_steps(),
        is_capped: explorer.evaluator.is_capped,
    })
}

fn find_external_reads(lines: &[Assignment]) -> Vec<Vec<usize>> {
    let (mut read, mut written) = (BTreeSet::new(), BTreeSet::new());
    let collect_reads = |line: &Assignment| {
        read.extend(line.formula.used_inputs.iter().filter(|variable| !written.contains(*variable)));
        written.insert(line.target);
        read.iter().copied().collect()
    };
    lines.iter().map(collect_reads).collect()
}

/// Liveness analysis, in one backward pass over the round.
fn plan_phases(variant: &Variant) -> Vec<Phase<'_>> {
    let mut live: BTreeSet<_> = (0..variant.state.end).collect();
    let mut phases = Vec::new();
    for lines in variant.phases.iter().rev().chain([&variant.start]) {
        let find_dead_variables = |live: &BTreeSet<_>| {
            (0..variant.variables.len()).filter(|variable| !live.contains(variable)).collect()
        };
        let writes: BTreeSet<_> =
            lines.iter().map(|line| line.target).filter(|target| live.contains(target)).collect();
        let dead_at_end = find_dead_variables(&live);
        let (mut live_in_phase, mut dead_after_line) = (writes.clone(), Vec::new());
        for line in lines.iter().rev() {
            dead_after_line.insert(0, find_dead_variables(&live_in_phase));
            for set in [&mut live_in_phase, &mut live] {
                set.remove(&line.target);
                set.extend(&line.formula.used_inputs);
            }
        }
        live.extend(0..variant.state.end);
        let (reads, writes) = (find_external_reads(lines), writes.into_iter().collect());
        phases.insert(0, Phase { lines, reads, writes, dead_after_line, dead_at_end });
    }
    phases
}

impl Explorer<'_, '_> {
    fn intern_value(&mut self, value: &Value) -> u32 {
        self.values.insert_full(strip_format(value)).0 as u32
    }

    fn get_inputs(&self, node: &[u32]) -> Vec<Value> {
        node[..node.len() - 1].iter().map(|&id| self.values[id as usize].clone()).collect()
    }

    fn describe_state(&self, node: &[u32]) -> String {
        let field = |index: usize| -> (&CompactString, _) {
            (&self.variant.variables[index], &self.values[node[index] as usize])
        };
        let fields = self.variant.state.clone().map(field).filter(|field| *field.1 != Value::None);
        fields.map(|(name, value)| format!("{name} is {}", value.to_text())).collect::<Vec<_>>().join(", ")
    }

    fn build_chain(&mut self) -> EvalResult<Chain> {
        let (mut chain, mut index, absorbing_weights) = (Chain::default(), 0, Arc::new(Weights::default()));
        while let Some(node) = self.nodes.get_index(index).cloned() {
            index += 1;
            let (last_index, position) = (node.len() - 1, node[node.len() - 1] as usize);
            if position >= self.phases.len() {
                chain.push(Vec::new(), absorbing_weights.clone(), false);
                continue;
            }
            let transitions = self
                .compute_transitions(&node, position)
                .map_err(|error| error.with_context(|| self.describe_state(&node)))?;
            self.evaluator.budget.charge_each(transitions.written_ids.len(), 200 + 4 * node.len())?;
            let (mut next, mut targets) = (node.clone(), Vec::with_capacity(transitions.written_ids.len()));
            for written_ids in &transitions.written_ids {
                let phase = &self.phases[position];
                next.copy_from_slice(&node);
                for (&variable, &id) in phase.writes.iter().zip(written_ids) {
                    next[variable] = id;
                }
                for &variable in &phase.dead_at_end {
                    next[variable] = UNSET;
                }
                next[last_index] = match self
                    .find_ending(&next)
                    .map_err(|error| error.with_context(|| self.describe_state(&next)))?
                {
                    Some(ending) => {
                        next[self.variant.state.end..].fill(UNSET);
                        self.phases.len() + ending
                    }
                    None => position % (self.phases.len() - 1) + 1,
                } as u32;
                targets.push(
                    self.nodes.get_index_of(&next).unwrap_or_else(|| self.nodes.insert_full(next.clone()).0)
                        as u32,
                );
            }
            chain.push(targets, transitions.weights.clone(), position == 1);
            if self.nodes.len() > STATE_LIMIT {
                let message =
                    format!("process `{}` exceeds the limit of {STATE_LIMIT} states", self.process_name);
                let help = format!(
                    "bound every unbounded field with `min` or `max`; last state reached: {}",
                    self.describe_state(&next)
                );
                return Err(EvalError::new(Code::Limit, message, help));
            }
        }
        Ok(chain)
    }

    fn compute_transitions(&mut self, node: &[u32], position: usize) -> EvalResult<Rc<Transitions>> {
        let phase = &self.phases[position];
        let build_key = |line_count: usize| -> Node {
            let reads = phase.reads[..line_count].last().into_iter().flatten();
            reads.map(|&variable| node[variable]).chain([position as u32, line_count as u32]).collect()
        };
        let key = build_key(phase.lines.len());
        if let Some(cached) = self.transitions.get(&key) {
            return Ok(cached.clone());
        }
        // Each outcome lists the variables that the phase has assigned, so outcomes that differ only in dead
        // variables merge.
        let cached_prefix = (1..phase.lines.len()).rev().find_map(|line_count| {
            Some((line_count, self.prefix_results.get(&build_key(line_count))?.clone()))
        });
        let inputs = self.get_inputs(node);
        let (line_count, mut assignments) =
            cached_prefix.unwrap_or_else(|| (0, Value::List(vec![Value::None; inputs.len()].into()).into()));
        for (index, line) in phase.lines.iter().enumerate().skip(line_count) {
            let is_external =
                |variable: &usize| phase.lines[..index].iter().all(|earlier| earlier.target != *variable);
            let external_reads: Vec<_> =
                line.formula.used_inputs.iter().copied().filter(is_external).collect();
            assignments = self.evaluator.flat_map_outcomes(&assignments, |evaluator, assignment| {
                let assignment = assignment.to_items()?;
                let mut line_inputs = assignment.to_vec();
                for &variable in &external_reads {
                    line_inputs[variable] = inputs[variable].clone();
                }
                let roll = evaluator.evaluate_nested(&line.formula, &line_inputs, &self.rolled_variables)?;
                if matches!(roll, Roll::Integers(_, format) if format.style != NumberStyle::Boolean)
                    && !self.rolled_variables.contains(&line.target)
                {
                    self.rolled_variables.push(line.target);
                }
                let roll = evaluator.resolve_runs(roll)?;
                evaluator.budget.charge_storage(roll.outcome_count(), 4 * assignment.len())?;
                evaluator.flat_map_outcomes(&roll, |_, value| {
                    let mut assignment = assignment.to_vec();
                    assignment[line.target] =
                        if let Value::Number(..) = value { strip_format(&value) } else { value };
                    for &variable in &phase.dead_after_line[index] {
                        assignment[variable] = Value::None;
                    }
                    Ok(Value::List(assignment.into()).into())
                })
            })?;
            if phase.reads.get(index + 1).is_some_and(|next| *next != phase.reads[index]) {
                self.prefix_results.insert(build_key(index + 1), assignments.clone());
            }
        }
        let (writes, mut written_ids, mut weights) = (phase.writes.clone(), Vec::new(), Vec::new());
        for (assignment, weight) in assignments.outcomes() {
            let assignment = assignment.to_items()?;
            written_ids
                .push(writes.iter().map(|&variable| self.intern_value(&assignment[variable])).collect());
            weights.push(weight.clone());
        }
        let transitions =
            Rc::new(Transitions { written_ids, weights: Arc::new(Weights::in_lowest_terms(weights)) });
        self.transitions.insert(key, transitions.clone());
        Ok(transitions)
    }

    /// The index of the first ending whose condition is true.
    fn find_ending(&mut self, node: &[u32]) -> EvalResult<Option<usize>> {
        let key: Node = self.ending_reads.iter().map(|&variable| node[variable]).collect();
        if let Some(&cached) = self.endings.get(&key) {
            return Ok(cached);
        }
        let (inputs, mut ending_index) = (self.get_inputs(node), None);
        for (index, (name, formula)) in self.variant.endings.iter().enumerate() {
            let is_satisfied =
                match self.evaluator.evaluate_nested(formula, &inputs, &self.rolled_variables)? {
                    Roll::Constant(value) => value.to_bool(),
                    _ => Err(EvalError::evaluation(
                        format!("ending `{name}` cannot roll dice, found the roll `{}`", formula.text),
                        "roll in the step, store the result in a state field, and test that field",
                    )),
                };
            if is_satisfied.map_err(|error| error.at(formula.span()))? {
                ending_index = Some(index);
                break;
            }
        }
        self.endings.insert(key, ending_index);
        Ok(ending_index)
    }
}
