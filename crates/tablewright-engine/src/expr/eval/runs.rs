//! Makes every read of one variable refer to the same run of a process.
//!
//! A call of a process gives `Value::ProcessRun(_, None)`, which stands for all of its final states. Resolving it
//! gives a distribution over `Value::ProcessRun(_, Some(index))`, one outcome for each final state.

use super::{Evaluator, Scope};
use crate::expr::syntax::{Expr, Op, Variable};
use crate::expr::{EvalResult, Roll, Value};

/// How often an expression may read a variable in one evaluation.
#[derive(Clone, Copy, Default)]
pub(super) struct ReadCount {
    total: usize,
    /// The reads that are not inside `chance`, `mean` or another summary function.
    pub outside_summaries: usize,
}

impl ReadCount {
    pub(crate) fn new<'e>(exprs: impl IntoIterator<Item = &'e Expr>, variable: Variable) -> Self {
        let mut count = Self::default();
        for expr in exprs {
            count.add_reads(expr, variable, 1, false);
        }
        count
    }

    fn add_reads(&mut self, expr: &Expr, variable: Variable, weight: usize, is_in_summary: bool) {
        if matches!(expr.op, Op::Variable(read) | Op::Pool(read) if read == variable) {
            self.total += weight;
            self.outside_summaries += usize::from(!is_in_summary);
        }
        let is_in_summary =
            is_in_summary || matches!(expr.op, Op::Function(function) if function.is_summary());
        for (index, arg) in expr.args.iter().enumerate() {
            let is_repeated = matches!(expr.op, Op::For(_) | Op::Dice(_)) && index > 0;
            self.add_reads(arg, variable, if is_repeated { 2 } else { weight }, is_in_summary);
        }
    }

    /// A single read needs no resolving, and a summary function resolves the runs that it reads.
    pub(crate) fn needs_single_run(self) -> bool {
        self.total > 1 && self.outside_summaries > 0
    }
}

impl Value {
    pub(super) fn has_unresolved_run(&self) -> bool {
        match self {
            Self::ProcessRun(_, final_state) => final_state.is_none(),
            Self::List(items) => items.iter().any(Self::has_unresolved_run),
            _ => false,
        }
    }
}

impl Roll {
    pub(super) fn has_unresolved_run(&self) -> bool {
        !matches!(self, Self::Integers(..)) && self.outcomes().any(|(value, _)| value.has_unresolved_run())
    }
}

impl Evaluator<'_> {
    /// Resolves every run in `roll`, including those inside lists.
    pub(in crate::expr) fn resolve_runs(&mut self, roll: Roll) -> EvalResult<Roll> {
        if !roll.has_unresolved_run() {
            return Ok(roll);
        }
        self.flat_map_outcomes(&roll, |this, value| match &value {
            Value::ProcessRun(run, None) => {
                run.map_final_states(|index, _| Value::ProcessRun(run.clone(), Some(index)), &this.budget)
            }
            Value::List(items) => {
                let items = items.iter().map(|item| this.resolve_runs(item.clone().into()));
                let items = items.collect::<EvalResult<Vec<_>>>()?;
                this.build_list(&items)
            }
            _ => Ok(value.into()),
        })
    }

    /// Prepares `roll` to be bound to `variable` in `body`. Resolving a list enumerates every combination of its
    /// runs, so that is done only where the result depends on it.
    pub(super) fn bind_runs(&mut self, roll: Roll, body: &Expr, variable: Variable) -> EvalResult<Roll> {
        let is_list = matches!(roll, Roll::Constant(Value::List(_)));
        if is_list && !ReadCount::new([body], variable).needs_single_run() {
            return Ok(roll);
        }
        self.resolve_runs(roll)
    }

    /// Evaluates `expr`, after resolving the runs of each variable that it reads more than once.
    pub(super) fn evaluate_with_single_runs(&mut self, expr: &Expr, scope: &mut Scope) -> EvalResult<Roll> {
        let inputs = (0..scope.inputs.len()).map(Variable::Input);
        let mut variables = inputs.chain((0..scope.locals.len()).map(Variable::Local));
        let needs_resolving = |variable: &Variable| {
            let may_hold_run = |value: &Value| matches!(value, Value::ProcessRun(_, None) | Value::List(_));
            may_hold_run(scope.get(*variable))
                && ReadCount::new([expr], *variable).needs_single_run()
                && scope.get(*variable).has_unresolved_run()
        };
        let Some(variable) = variables.find(needs_resolving) else { return self.evaluate_total(expr, scope) };
        let runs = self.resolve_runs(scope.get(variable).clone().into())?;
        self.flat_map_outcomes(&runs, |this, run| {
            let (mut inputs, mut locals) = (scope.inputs.to_vec(), scope.locals.clone());
            match variable {
                Variable::Input(index) => inputs[index] = run,
                Variable::Local(index) => locals[index] = run,
            }
            let mut scope =
                Scope { inputs: &inputs, locals, rolled_variables: scope.rolled_variables.clone() };
            this.evaluate_with_single_runs(expr, &mut scope)
        })
    }
}
