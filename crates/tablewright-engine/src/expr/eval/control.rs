//! Calls, variable bindings and conditionals.

use std::sync::Arc;

use dashu_int::UBig;

use super::dice::build_pool_query;
use super::{EvaluationMode, Evaluator, Scope};
use crate::dice::{Distribution, PoolQuery, count_words};
use crate::expr::plan::{Amount, PoolUsage, expand_pool_usages};
use crate::expr::syntax::{Expr, Op, Variable};
use crate::expr::{Definition, EvalError, EvalResult, ItemId, NumberFormat, Roll, Value};
use crate::source::OrderedMap;

/// The probability that a condition is true, as an unreduced fraction.
struct ConditionWeights {
    true_weight: UBig,
    total: UBig,
}

impl Evaluator<'_> {
    pub(super) fn evaluate_call(
        &mut self,
        item: ItemId,
        args: &[Expr],
        scope: &mut Scope,
        mode: EvaluationMode,
    ) -> EvalResult<Roll> {
        match self.program.get_definition(item)? {
            Definition::Rule(rule) => {
                let arguments = args.iter().zip(&rule.parameters);
                let rolls = arguments.map(|(arg, parameter)| {
                    self.evaluate_argument(arg, parameter.is_unrolled, &parameter.usages, scope)
                });
                let rolls = rolls.collect::<EvalResult<Vec<_>>>()?;
                let rolls = rolls.into_iter().enumerate();
                let rolls =
                    rolls.map(|(index, roll)| self.bind_runs(roll, &rule.body.expr, Variable::Input(index)));
                let rolls = rolls.collect::<EvalResult<Vec<_>>>()?;
                let is_rolled = |index: &usize| scope.is_integer_roll(&args[*index], &rolls[*index]);
                let rolled_variables: Vec<_> =
                    (0..args.len()).filter(is_rolled).map(Variable::Input).collect();
                self.flat_map_combinations(&rolls, |this, inputs| {
                    let evaluate = |this: &mut Self| {
                        let mut scope =
                            Scope { inputs, locals: Vec::new(), rolled_variables: rolled_variables.clone() };
                        this.evaluate_expr(&rule.body.expr, &mut scope, mode)
                    };
                    match mode {
                        EvaluationMode::Total => {
                            this.evaluate_memoized(&rule.parameters, inputs.to_vec(), evaluate)
                        }
                        EvaluationMode::Hands(_) => evaluate(this),
                    }
                    .map_err(EvalError::attribute_to_call)
                })
            }
            Definition::Process(process) => {
                let rolls =
                    self.evaluate_totals(args, scope)?.into_iter().map(|roll| self.resolve_runs(roll));
                let rolls = rolls.collect::<EvalResult<Vec<_>>>()?;
                self.flat_map_combinations(&rolls, |this, inputs| {
                    let evaluate = |this: &mut Self| {
                        Ok(Value::ProcessRun(this.solve_cached(item, process, inputs)?, None).into())
                    };
                    this.evaluate_memoized(process, inputs.to_vec(), evaluate)
                        .map_err(EvalError::attribute_to_call)
                })
            }
            Definition::Table(_) => Err(EvalError::AlreadyReported),
        }
    }

    /// Evaluates the value to bind to a variable: a total, a hand that supports `usages`, or unrolled dice.
    pub(super) fn evaluate_argument(
        &mut self,
        arg: &Expr,
        is_unrolled: bool,
        usages: &[PoolUsage],
        scope: &mut Scope,
    ) -> EvalResult<Roll> {
        if is_unrolled {
            return Ok(Value::Dice(Arc::new(self.evaluate_total(arg, scope)?)).into());
        }
        let uses_only_total = |usages: &[PoolUsage]| usages.iter().all(|usage| *usage == PoolUsage::Total);
        let usages =
            if uses_only_total(usages) { Vec::new() } else { expand_pool_usages(usages, self.program) };
        if uses_only_total(&usages) {
            return self.evaluate_total(arg, scope);
        }
        // A non-integer amount is reported where it is used, if evaluation reaches that use.
        let to_query = |usage: &PoolUsage| match usage {
            PoolUsage::Total => Some(PoolQuery::Total),
            PoolUsage::Query(kind, Amount::Constant(amount)) => build_pool_query(*kind, amount).ok(),
            PoolUsage::Query(kind, Amount::Variable(amount)) => {
                build_pool_query(*kind, scope.get(*amount)).ok()
            }
            PoolUsage::AsArgument(..) | PoolUsage::Everything => None,
        };
        let queries: Option<Vec<_>> = usages.iter().map(to_query).collect();
        self.evaluate_expr(arg, scope, EvaluationMode::Hands(queries.as_deref()))
    }

    /// Fails if an outcome of `expr` is not a valid condition.
    fn evaluate_condition(&mut self, expr: &Expr, scope: &mut Scope) -> EvalResult<ConditionWeights> {
        let roll = self.evaluate_total(expr, scope)?;
        self.budget.charge_multiplications(roll.outcome_count(), count_words(roll.total_weight()), 1)?;
        Ok(ConditionWeights {
            true_weight: roll.sum_true_weights().map_err(|error| error.at(expr.span))?,
            total: roll.total_weight().clone(),
        })
    }

    /// A branch that cannot be reached is not evaluated, so it cannot fail.
    pub(super) fn evaluate_if(
        &mut self,
        args: &[Expr],
        scope: &mut Scope,
        mode: EvaluationMode,
    ) -> EvalResult<Roll> {
        let (mut branches, mut final_branch) = (Vec::new(), &args[args.len() - 1]);
        for pair in args.as_chunks::<2>().0 {
            let ConditionWeights { true_weight, total } = self.evaluate_condition(&pair[0], scope)?;
            if true_weight == total {
                final_branch = &pair[1];
                break;
            } else if !true_weight.is_zero() {
                branches.push((
                    self.evaluate_expr(&pair[1], scope, mode)?,
                    total - &true_weight,
                    true_weight,
                ));
            }
        }
        let otherwise = self.evaluate_expr(final_branch, scope, mode)?;
        branches.into_iter().rev().try_fold(otherwise, |otherwise, (result, false_weight, true_weight)| {
            let mut parts = OrderedMap::from_iter([(result, true_weight)]);
            *parts.entry(otherwise).or_default() += false_weight;
            Roll::mix(parts, &self.budget)
        })
    }

    /// `and` and `or` short-circuit at the first operand that determines the result.
    pub(super) fn evaluate_logical(&mut self, op: &Op, args: &[Expr], scope: &mut Scope) -> EvalResult<Roll> {
        let (mut undecided_weight, mut total) = (UBig::ONE, UBig::ONE);
        for arg in args {
            let ConditionWeights { true_weight, total: operand_total } =
                self.evaluate_condition(arg, scope)?;
            self.budget.charge_multiplications(2, count_words(&total), count_words(&operand_total))?;
            undecided_weight *=
                if matches!(op, Op::And) { true_weight } else { &operand_total - true_weight };
            total *= operand_total;
            if undecided_weight.is_zero() {
                break;
            }
        }
        let true_weight = if matches!(op, Op::Or) { &total - undecided_weight } else { undecided_weight };
        Ok(Roll::from_distribution(Distribution::from_bernoulli(true_weight, &total), NumberFormat::BOOLEAN))
    }
}
