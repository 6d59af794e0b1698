//! Processes: a state, a repeated step, and ending conditions.

mod explore;
mod run;

use std::sync::{Arc, Mutex, OnceLock};

use compact_str::CompactString;
use rustc_hash::FxHashMap;

use super::{EvalError, EvalResult, Evaluator, Formula, ItemId, Shared, Value};
use crate::source::{Span, is_same_name, suggest_or_list};
pub use run::ProcessRun;

/// The definition of a process, which is solved as an absorbing Markov chain.
#[derive(Clone)]
pub struct Process {
    /// The name displayed in results and diagnostics.
    pub name: CompactString,
    /// If the variants have ids, the first argument selects one. Otherwise there is one, with an empty id.
    pub variants: Vec<Variant>,
}

/// One variant of a process, with its own state, step and endings.
#[derive(Clone)]
pub struct Variant {
    /// The name that selects this variant, or empty if the process has no variants.
    pub id: CompactString,
    /// The names of the process's parameters, then of the state's fields, then of the step's local variables.
    pub variables: Vec<CompactString>,
    /// The indexes of the state's fields in `variables`.
    pub state: std::ops::Range<usize>,
    /// The assignments that initialize the state.
    pub start: Vec<Assignment>,
    /// The parts of a round. The endings are tested after each.
    pub phases: Vec<Vec<Assignment>>,
    /// The name and condition of each ending. The first true condition ends the process.
    pub endings: Vec<(CompactString, Formula)>,
    /// Where to report that the process may never end.
    pub endings_span: Span,
}

/// An assignment to one variable.
#[derive(Clone)]
pub struct Assignment {
    /// The index of the assigned variable in [`Variant::variables`].
    pub target: usize,
    /// The assigned value. Its inputs are the variant's variables.
    pub formula: Formula,
}

type RunSlot = Arc<OnceLock<EvalResult<Shared<ProcessRun>>>>;

/// Caches solutions across threads, so that a process is solved once for each list of arguments.
#[derive(Default)]
pub(crate) struct RunCache(Mutex<FxHashMap<(ItemId, Vec<Value>), RunSlot>>);

impl<'p> Evaluator<'p> {
    pub(super) fn solve_cached(
        &mut self,
        item: ItemId,
        process: &'p Process,
        args: &[Value],
    ) -> EvalResult<Shared<ProcessRun>> {
        let (variant, args) = match &process.variants[..] {
            [variant] if variant.id.is_empty() => (0, args),
            variants => {
                let id = args[0].key().to_text();
                let build_unknown_variant_error = || {
                    let help = suggest_or_list(&id, variants.iter().map(|variant| &variant.id));
                    EvalError::evaluation(format!("process `{}` has no variant `{id}`", process.name), help)
                };
                (
                    variants
                        .iter()
                        .position(|variant| is_same_name(&variant.id, &id))
                        .ok_or_else(build_unknown_variant_error)?,
                    &args[1..],
                )
            }
        };
        let args: Vec<_> = args.iter().map(strip_format).collect();
        let key = (item, args.iter().cloned().chain([(variant as i64).into()]).collect());
        let slot = self
            .program
            .run_cache
            .0
            .lock()
            .expect("the mutex is not poisoned")
            .entry(key)
            .or_default()
            .clone();
        let run = slot.get_or_init(|| {
            let mut solver = Evaluator::new(self.program);
            solver.depth = self.depth + 8;
            explore::solve_process(&mut solver, &process.name, &process.variants[variant], &args)
                .map(Shared::new)
        });
        // Every caller is charged the full cost, so that no result depends on which thread solved it.
        let run = run.clone()?;
        self.budget.charge(run.cost)?;
        self.is_capped |= run.is_capped;
        Ok(run)
    }
}

/// Removes a number's format unless it is a percentage, so that the cell `12` and the number 12 are one
/// state.
fn strip_format(value: &Value) -> Value {
    match (value, value.as_number()) {
        (Value::Number(..) | Value::Text(_), Some((number, format))) if !format.is_percent() => {
            Value::Number(number, Default::default())
        }
        _ => value.clone(),
    }
}
