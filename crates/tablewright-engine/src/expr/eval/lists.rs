//! Lists, comprehensions and the functions that fold them.

use std::cmp::Ordering;

use super::runs::ReadCount;
use super::{Evaluator, Function, Scope};
use crate::dice::{Distribution, Limit};
use crate::expr::syntax::{Arithmetic, Expr, Op, Variable};
use crate::expr::{EvalError, EvalResult, NumberFormat, Roll, Value};
use crate::source::CELL_LIMIT;

type Fold<'f, 'p> = dyn FnMut(&mut Evaluator<'p>, &[Roll]) -> EvalResult<Roll> + 'f;

impl<'p> Evaluator<'p> {
    /// Calls `fold` with the items of `list`. Items that roll dice remain separate rolls, so that `sum(d6 for
    /// i in 1..20)` never enumerates the combinations of twenty dice.
    pub(super) fn fold_items(
        &mut self,
        list: &Expr,
        accepts_number: bool,
        scope: &mut Scope,
        fold: &mut Fold<'_, 'p>,
    ) -> EvalResult<Roll> {
        if let Op::List = list.op {
            let items = self.evaluate_totals(&list.args, scope)?;
            return fold(self, &items);
        }
        let comprehension = matches!(list.op, Op::For(_)).then(|| (&list.args[1], &list.args[2]));
        let source = if comprehension.is_some() { &list.args[0] } else { list };
        let (mut sources, mut resolves_items) = (self.evaluate_total(source, scope)?, false);
        if let Some((condition, item)) = comprehension
            && sources.has_unresolved_run()
        {
            let variable = Variable::Local(scope.locals.len());
            if ReadCount::new([condition], variable).outside_summaries > 0 {
                sources = self.resolve_runs(sources)?;
            }
            resolves_items = ReadCount::new([item], variable).needs_single_run();
        }
        let is_rolled = matches!(sources, Roll::Mixed(_)) && source.is_list_of_dice();
        self.flat_map_outcomes(&sources, |this, values| {
            let values = match values {
                Value::Number(..) if accepts_number && comprehension.is_none() => [values].into(),
                Value::Number(..) if comprehension.is_none() => {
                    let help = "for the dice of a pool, write `highest(3d6)`, `lowest(3d6)` or `count(3d6 == 6) >= 1`";
                    let message = format!("expected a list or several arguments, found the single number `{}`", values.to_text());
                    return Err(EvalError::evaluation(message, help).at(source.span));
                }
                _ => values.to_items().map_err(|error| error.at(source.span))?,
            };
            this.budget.charge_storage(values.len(), 0)?;
            let mut items = Vec::new();
            for value in values.iter().cloned() {
                match comprehension {
                    Some((condition, item)) => scope.with_rolled(is_rolled, |scope| -> EvalResult<()> {
                        if scope.with_local(value.clone(), |scope| this.is_selected(condition, scope))? {
                            let values = if resolves_items { this.resolve_runs(value.into())? } else { value.into() };
                            items.push(this.flat_map_outcomes(&values, |this, value| scope.with_local(value, |scope| this.evaluate_total(item, scope)))?);
                        }
                        Ok(())
                    })?,
                    None => items.push(value.into()),
                }
            }
            fold(this, &items)
        })
    }

    fn is_selected(&mut self, condition: &Expr, scope: &mut Scope) -> EvalResult<bool> {
        let is_selected = match self.evaluate_total(condition, scope)? {
            Roll::Constant(is_selected) => is_selected.to_bool(),
            _ => Err(EvalError::evaluation(
                "the `if` condition of a comprehension must be a single value, found a roll",
                "move the roll into the item: `if … then … else 0`",
            )),
        };
        is_selected.map_err(|error| error.at(condition.span))
    }

    pub(super) fn build_list(&mut self, items: &[Roll]) -> EvalResult<Roll> {
        self.flat_map_combinations(items, |this, values| {
            // Nested lists can double in size at every step.
            let size = values.iter().try_fold(0, |sum, value| {
                Some(sum + value.measure_size()).filter(|sum| *sum <= 4 * CELL_LIMIT)
            });
            this.budget.charge_storage(size.ok_or(Limit::Work)?, 0)?;
            Ok(Value::List(values.into()).into())
        })
    }

    pub(super) fn aggregate_items(&mut self, function: Function, items: &[Roll]) -> EvalResult<Roll> {
        let (Some((first, rest)), Some(last)) = (items.split_first(), items.last()) else {
            return match function {
                Function::Sum => Ok(Value::from(0).into()),
                Function::Any | Function::All => Ok(Value::from(function == Function::All).into()),
                _ => Err(EvalError::evaluation(
                    format!("`{}` needs at least one item, found an empty list", function.name()),
                    "test the list first with `count(…) > 0`",
                )),
            };
        };
        let ordering = if matches!(function, Function::Max | Function::Any) {
            Ordering::Greater
        } else {
            Ordering::Less
        };
        match function {
            Function::First => Ok(first.clone()),
            Function::Last => Ok(last.clone()),
            Function::Sum
                if rest.is_empty()
                    && let Roll::Constant(value) = first =>
            {
                Ok(value
                    .to_number()
                    .map(|(number, format)| {
                        Value::Number(
                            number,
                            if format.is_percent() { NumberFormat::PERCENT } else { NumberFormat::PLAIN },
                        )
                    })?
                    .into())
            }
            Function::Sum => rest
                .iter()
                .try_fold(first.clone(), |sum, item| self.apply_arithmetic(Arithmetic::Add, &sum, item)),
            Function::Any | Function::All => {
                items.iter().try_fold(Value::from(function == Function::All).into(), |accumulated, item| {
                    let condition = Roll::from_distribution(
                        Distribution::from_bernoulli(item.sum_true_weights()?, item.total_weight()),
                        NumberFormat::BOOLEAN,
                    );
                    self.select_extreme(ordering, &accumulated, &condition)
                })
            }
            _ => rest
                .iter()
                .try_fold(first.clone(), |extreme, item| self.select_extreme(ordering, &extreme, item)),
        }
    }
}
