//! A solved process, and the queries on it.

use std::sync::{Arc, Mutex};

use compact_str::CompactString;
use dashu_int::UBig;
use dashu_ratio::RBig;
use rustc_hash::FxHashMap;

use crate::dice::{Budget, Chain, Limit, count_words};
use crate::expr::{Band, EvalError, EvalResult, NumberFormat, Roll, Value};
use crate::source::{OrderedMap, normalize_name, suggest_or_list};

/// Entry `r` is the chance of more than `r` rounds.
type Survival = Result<Arc<[RBig]>, Limit>;

/// Extracts a value from a final state.
type StateReader<'a> = Box<dyn Fn(&FinalState) -> Value + 'a>;

/// A state in which a process ends.
pub(crate) struct FinalState {
    /// An index into `ProcessRun::ending_names`.
    pub ending_index: usize,
    /// In the order of `ProcessRun::field_names`.
    pub fields: Vec<Value>,
    pub weight: UBig,
}

/// The exact solution of a process for one list of arguments.
pub struct ProcessRun {
    /// The name of the process.
    pub name: CompactString,
    /// The names of the endings, in declaration order.
    pub ending_names: Vec<CompactString>,
    /// The expected number of rounds.
    pub mean_length: RBig,
    pub(super) field_names: Vec<CompactString>,
    /// Sorted by ending. The weights sum to `total_weight`.
    pub(super) final_states: Vec<FinalState>,
    pub(super) total_weight: UBig,
    pub(super) chain: Chain,
    /// Keyed by the number of rounds computed, so that a result never depends on earlier queries.
    pub(super) survival_cache: Mutex<FxHashMap<usize, Survival>>,
    pub(crate) cost: u64,
    pub(crate) is_capped: bool,
}

impl ProcessRun {
    /// Evaluates the field `name`: `mean_length`; `ending`, as text; an ending's name, as a boolean; or a
    /// field of the state. Reads the final state at `state_index`, or the distribution over all of them if it
    /// is `None`.
    pub fn evaluate_field(
        &self,
        name: &str,
        state_index: Option<usize>,
        budget: &Budget,
    ) -> EvalResult<Roll> {
        let name = normalize_name(name);
        let find_index =
            |names: &[CompactString]| names.iter().position(|candidate| normalize_name(candidate) == name);
        let read: StateReader = match (find_index(&self.ending_names), find_index(&self.field_names)) {
            (Some(ending_index), _) => Box::new(move |state| (state.ending_index == ending_index).into()),
            (_, Some(field)) => Box::new(move |state| state.fields[field].clone()),
            _ if name == "ending" => {
                Box::new(|state| Value::Text(self.ending_names[state.ending_index].clone()))
            }
            _ if name == "mean_length" => {
                return Ok(Value::Number(self.mean_length.clone().into(), NumberFormat::PLAIN).into());
            }
            _ => {
                return Err(EvalError::evaluation(
                    format!("process `{}` has no field or ending `{name}`", self.name),
                    self.suggest_field(&name),
                ));
            }
        };
        match state_index {
            Some(state_index) => Ok(read(&self.final_states[state_index]).into()),
            None => self.map_final_states(|_, state| read(state), budget),
        }
    }

    /// The distribution of `read`, which is called with the index of each final state and that state.
    pub(crate) fn map_final_states(
        &self,
        read: impl Fn(usize, &FinalState) -> Value,
        budget: &Budget,
    ) -> EvalResult<Roll> {
        budget.charge_multiplications(self.final_states.len(), count_words(&self.total_weight), 1)?;
        let mut parts = OrderedMap::<Roll, UBig>::default();
        for (state_index, state) in self.final_states.iter().enumerate() {
            *parts.entry(read(state_index, state).into()).or_default() += &state.weight;
        }
        Roll::mix(parts, budget)
    }

    pub(crate) fn suggest_field(&self, field_name: &str) -> crate::source::Help {
        let names = self.ending_names.iter().chain(&self.field_names).map(|name| normalize_name(name));
        suggest_or_list(field_name, ["mean_length".into(), "ending".into()].into_iter().chain(names))
    }

    /// The chance that the number of rounds falls in a band.
    pub fn compute_length_chance(&self, rounds: Band) -> EvalResult<RBig> {
        Ok(self.compute_survival_chance(rounds.low.saturating_sub(1))?
            - self.compute_survival_chance(rounds.high)?)
    }

    fn compute_survival_chance(&self, rounds: i64) -> Result<RBig, Limit> {
        let Ok(rounds) = usize::try_from(rounds) else { return Ok(RBig::ONE) };
        if rounds as i64 == i64::MAX {
            return Ok(RBig::ZERO);
        }
        let round_limit = rounds.max(16).next_power_of_two();
        let mut cache = self.survival_cache.lock().expect("the mutex is not poisoned");
        let chances = cache
            .entry(round_limit)
            .or_insert_with(|| self.chain.compute_survival(round_limit, &Budget::default()).map(Arc::from));
        chances.as_ref().map(|chances| chances[rounds].clone()).map_err(|limit| *limit)
    }
}
