//! Evaluates a formula exactly. The result is a [`Roll`]: every possible value, with its weight.

mod control;
mod dice;
mod functions;
mod lists;
mod lookup;
mod operators;
mod percentile;
mod runs;
mod text_dice;

use dashu_int::UBig;
use rustc_hash::FxHashMap;

use super::builtins::Function;
use super::syntax::{Arithmetic, Expr, Op, Variable};
use super::{EvalError, EvalResult, Formula, Program, Roll, Value};
use crate::dice::{Budget, PoolQuery, count_words};
use crate::source::{Code, OrderedMap};

/// The maximum number of explosions of one die.
pub const EXPLOSION_LIMIT: usize = 10;

/// The maximum evaluation depth, including called rules. It prevents stack overflow.
const DEPTH_LIMIT: usize = 512;

const STEPS_PER_NODE: u64 = 60;

/// What the caller needs from dice.
#[derive(Clone, Copy)]
enum EvaluationMode<'q> {
    Total,
    /// One hand for each distinct result of these queries, or every hand if `None`.
    Hands(Option<&'q [PoolQuery]>),
}

struct Scope<'v> {
    inputs: &'v [Value],
    locals: Vec<Value>,
    /// The variables that hold an integer from dice.
    rolled_variables: Vec<Variable>,
}

impl Scope<'_> {
    fn get(&self, variable: Variable) -> &Value {
        match variable {
            Variable::Input(index) => &self.inputs[index],
            Variable::Local(index) => &self.locals[index],
        }
    }

    fn with_local<T>(&mut self, value: Value, evaluate: impl FnOnce(&mut Self) -> T) -> T {
        self.locals.push(value);
        let result = evaluate(self);
        self.locals.pop();
        result
    }

    /// Runs `evaluate` with the next local variable listed in `rolled_variables`, if `is_rolled`.
    fn with_rolled<T>(&mut self, is_rolled: bool, evaluate: impl FnOnce(&mut Self) -> T) -> T {
        let outer_count = self.rolled_variables.len();
        self.rolled_variables.extend(is_rolled.then_some(Variable::Local(self.locals.len())));
        let result = evaluate(self);
        self.rolled_variables.truncate(outer_count);
        result
    }
}

/// Evaluates formulas with a memoization cache and a budget. Formulas must outlive it, since the cache is
/// keyed by the addresses of their nodes.
pub struct Evaluator<'p> {
    pub(super) program: &'p Program,
    /// The steps used since the current top-level evaluation began.
    pub budget: Budget,
    memo: FxHashMap<(usize, Vec<Value>), Roll>,
    /// The steps spent on the cached results, which bounds their size.
    memo_cost: u64,
    pub(super) depth: usize,
    /// Whether any die has exploded, so that results depend on [`EXPLOSION_LIMIT`].
    pub is_capped: bool,
}

impl<'p> Evaluator<'p> {
    /// Creates an evaluator for the definitions in `program`, with an empty cache.
    pub fn new(program: &'p Program) -> Self {
        Self {
            program,
            budget: Budget::default(),
            memo: FxHashMap::default(),
            memo_cost: 0,
            depth: 0,
            is_capped: false,
        }
    }

    /// Evaluates with a fresh budget.
    pub fn evaluate_roll(&mut self, formula: &'p Formula, inputs: &[Value]) -> EvalResult<Roll> {
        self.memo_cost += std::mem::take(&mut self.budget).used_steps();
        if self.memo_cost > crate::dice::WORK_LIMIT / 8 {
            (self.memo, self.memo_cost) = Default::default();
        }
        self.evaluate_with_single_runs(
            &formula.expr,
            &mut Scope { inputs, locals: Vec::new(), rolled_variables: Vec::new() },
        )
    }

    /// Evaluates a formula that must not depend on chance.
    pub fn evaluate_value(&mut self, formula: &'p Formula, inputs: &[Value]) -> EvalResult<Value> {
        match self.evaluate_roll(formula, inputs)? {
            Roll::Constant(value @ Value::ProcessRun(_, _)) => {
                Err(value.build_type_error("a single value").at(formula.span()))
            }
            Roll::Constant(value) => Ok(value),
            _ => Err(EvalError::evaluation(
                format!("expected a single value, found the roll `{}`", formula.text),
                "wrap it in `chance(…)`, `mean(…)` or `median(…)`",
            )
            .at(formula.span())),
        }
    }

    /// Evaluates with the remaining budget. `rolled_inputs` lists the inputs that hold an integer from dice.
    pub(super) fn evaluate_nested(
        &mut self,
        formula: &'p Formula,
        inputs: &[Value],
        rolled_inputs: &[usize],
    ) -> EvalResult<Roll> {
        let rolled_variables = rolled_inputs.iter().copied().map(Variable::Input).collect();
        self.evaluate_total(&formula.expr, &mut Scope { inputs, locals: Vec::new(), rolled_variables })
    }

    fn evaluate_total(&mut self, expr: &Expr, scope: &mut Scope) -> EvalResult<Roll> {
        self.evaluate_expr(expr, scope, EvaluationMode::Total)
    }

    fn evaluate_totals(&mut self, exprs: &[Expr], scope: &mut Scope) -> EvalResult<Vec<Roll>> {
        exprs.iter().map(|expr| self.evaluate_total(expr, scope)).collect()
    }

    fn evaluate_expr(&mut self, expr: &Expr, scope: &mut Scope, mode: EvaluationMode) -> EvalResult<Roll> {
        if self.depth >= DEPTH_LIMIT {
            let message = format!("evaluation depth exceeds the limit of {DEPTH_LIMIT} levels");
            return Err(EvalError::new(
                Code::Limit,
                message,
                "shorten the chain of rule calls, or store intermediate results in a table",
            )
            .at(expr.span));
        }
        self.depth += 1;
        let result = self.evaluate_node(expr, scope, mode);
        self.depth -= 1;
        // Text values are cloned on every use, so charge for their length.
        if let Ok(Roll::Constant(Value::Text(text))) = &result {
            self.budget.charge_each(text.len(), 4).map_err(|limit| EvalError::from(limit).at(expr.span))?;
        }
        result.map_err(|error| error.at(expr.span))
    }

    fn evaluate_node(&mut self, expr: &Expr, scope: &mut Scope, mode: EvaluationMode) -> EvalResult<Roll> {
        self.budget.charge(STEPS_PER_NODE)?;
        let args = &expr.args[..];
        match &expr.op {
            Op::Constant(value) => Ok(value.clone().into()),
            Op::Name(_) | Op::Call => unreachable!("a formula's names are resolved when it is made"),
            Op::Variable(variable) | Op::Pool(variable) => Ok(match (scope.get(*variable), &expr.op, mode) {
                (hand @ Value::Hand(_), Op::Pool(_), EvaluationMode::Hands(_)) => hand.clone().into(),
                (Value::Hand(hand), ..) => Value::from(hand.answer_query(PoolQuery::Total)).into(),
                (Value::Dice(roll), ..) => (**roll).clone(),
                (value, ..) => value.clone().into(),
            }),
            Op::Table(item) => {
                let table = self.program.get_table(*item)?;
                self.is_capped |= matches!(table, Value::Table(table) if table.is_capped);
                Ok(table.clone().into())
            }
            Op::Apply(item) => self.evaluate_call(*item, args, scope, mode),
            Op::Let { is_unrolled, usages, .. } => {
                let variable = Variable::Local(scope.locals.len());
                let value = self.evaluate_argument(&args[0], *is_unrolled, usages, scope)?;
                let value = self.bind_runs(value, &args[1], variable)?;
                let is_rolled = scope.is_integer_roll(&args[0], &value);
                scope.with_rolled(is_rolled, |scope| {
                    self.flat_map_outcomes(&value, |this, value| {
                        scope.with_local(value, |scope| this.evaluate_expr(&args[1], scope, mode))
                    })
                })
            }
            Op::If => self.evaluate_if(args, scope, mode),
            Op::Not | Op::And | Op::Or => self.evaluate_logical(&expr.op, args, scope),
            Op::Memoize(reads) if matches!(mode, EvaluationMode::Total) => {
                let key = reads.iter().map(|&variable| scope.get(variable).clone()).collect();
                self.evaluate_memoized(expr, key, |this| this.evaluate_total(&args[0], scope))
            }
            Op::Memoize(_) => self.evaluate_expr(&args[0], scope, mode),
            Op::Dice(dice) => self.evaluate_dice(dice, args, scope, mode),
            Op::PoolQuery(kind) => self.evaluate_pool_query(*kind, args, scope),
            Op::Function(function) => self.evaluate_function(*function, args, scope),
            Op::List | Op::For(_) => self.fold_items(expr, false, scope, &mut Self::build_list),
            Op::Arithmetic(operators) => {
                let first = self.evaluate_total(&args[0], scope)?;
                operators.iter().zip(&args[1..]).try_fold(first, |left, (&operator, arg)| {
                    let right = self.evaluate_total(arg, scope)?;
                    if matches!(operator, Arithmetic::Add | Arithmetic::Subtract)
                        && left.outcome_count() + right.outcome_count() > 2
                    {
                        scope.check_operands([(&args[0], &left), (arg, &right)])?;
                    }
                    self.apply_arithmetic(operator, &left, &right)
                        .map_err(|error| error.at(args[0].span.to(arg.span)))
                })
            }
            Op::Compare(comparison) => {
                let (left, right) =
                    (self.evaluate_total(&args[0], scope)?, self.evaluate_total(&args[1], scope)?);
                scope.check_operands([(&args[0], &left), (&args[1], &right)])?;
                self.compare_rolls(*comparison, &left, &right)
            }
            op @ (Op::Field(_) | Op::Index | Op::Range | Op::Negate | Op::RoundsTo(_) | Op::Has) => {
                let rolls = self.evaluate_totals(args, scope)?;
                self.flat_map_combinations(&rolls, |this, values| this.apply_operator(op, values))
            }
        }
    }

    /// Returns the cached result for `key` and the address of `subject` (a subexpression, rule or process),
    /// or else calls `evaluate` and caches its result.
    fn evaluate_memoized<T>(
        &mut self,
        subject: &T,
        key: Vec<Value>,
        evaluate: impl FnOnce(&mut Self) -> EvalResult<Roll>,
    ) -> EvalResult<Roll> {
        self.budget.charge_each(key.iter().map(Value::measure_size).sum(), 20)?;
        let key = (std::ptr::from_ref(subject).addr(), key);
        if let Some(cached) = self.memo.get(&key) {
            return Ok(cached.clone());
        }
        let result = evaluate(self)?;
        self.budget.charge_storage(1, 12 + 4 * key.1.len())?;
        self.memo.insert(key, result.clone());
        Ok(result)
    }

    /// Calls `transform` on each outcome of `roll`, and mixes the results by weight.
    pub(super) fn flat_map_outcomes(
        &mut self,
        roll: &Roll,
        mut transform: impl FnMut(&mut Self, Value) -> EvalResult<Roll>,
    ) -> EvalResult<Roll> {
        match roll {
            Roll::Constant(value) => transform(self, value.clone()),
            _ => self.flat_map_combinations(std::slice::from_ref(roll), |this, values| {
                transform(this, values[0].clone())
            }),
        }
    }

    /// Calls `transform` on each combination of outcomes of the independent `rolls`, and mixes the results by
    /// weight.
    fn flat_map_combinations(
        &mut self,
        rolls: &[Roll],
        mut transform: impl FnMut(&mut Self, &[Value]) -> EvalResult<Roll>,
    ) -> EvalResult<Roll> {
        let mut values: Vec<_> = rolls.iter().map(|roll| roll.get_outcome(0).0).collect();
        let combination_count = rolls
            .iter()
            .fold(1usize, |combination_count, roll| combination_count.saturating_mul(roll.outcome_count()));
        if combination_count == 1 {
            return transform(self, &values);
        }
        let width: usize = rolls.iter().map(|roll| count_words(roll.total_weight())).sum();
        self.budget.charge_each(combination_count, 40 + 20 * rolls.len() + width)?;
        let mut parts = OrderedMap::<Roll, UBig>::default();
        for combination_index in 0..combination_count {
            let (mut remaining_index, mut weight) = (combination_index, UBig::ONE);
            for (roll, value) in rolls.iter().zip(&mut values) {
                let (outcome, outcome_weight) = roll.get_outcome(remaining_index % roll.outcome_count());
                self.budget.charge_multiplications(
                    usize::from(!weight.is_one()),
                    count_words(&weight),
                    count_words(outcome_weight),
                )?;
                (*value, weight, remaining_index) =
                    (outcome, weight * outcome_weight, remaining_index / roll.outcome_count());
            }
            let (result, previous_count) = (transform(self, &values)?, parts.len());
            let size = if let Roll::Constant(value) = &result { value.measure_size() } else { 1 };
            *parts.entry(result).or_default() += weight;
            self.budget.charge_each(size, 10)?;
            self.budget.charge_storage(parts.len() - previous_count, width + 24)?;
        }
        Roll::mix(parts, &self.budget)
    }
}
