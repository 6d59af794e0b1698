//! Arithmetic and comparison, with fast paths for integers.

use std::cmp::Ordering;

use dashu_ratio::RBig;

use super::Evaluator;
use crate::dice::{Comparison, Distribution, FaceTest};
use crate::expr::syntax::{Arithmetic, Op};
use crate::expr::value::SMALL_INTEGER_LIMIT;
use crate::expr::{EvalError, EvalResult, Number, NumberFormat, NumberStyle, Roll, Shared, Value};
use crate::source::CELL_LIMIT;
use crate::source::Code;

/// Both operands as distributions, if at least one is random and all outcomes are small integers.
fn to_small_distributions(left: &Roll, right: &Roll) -> Option<[Shared<Distribution>; 2]> {
    let to_small_distribution = |roll: &Roll| {
        roll.to_distribution().ok().filter(|distribution| {
            distribution.max_magnitude() < SMALL_INTEGER_LIMIT && !roll.number_format().is_percent()
        })
    };
    (left.outcome_count() > 1 || right.outcome_count() > 1)
        .then(|| Some([to_small_distribution(left)?, to_small_distribution(right)?]))
        .flatten()
}

fn floor_divide(a: i64, b: i64) -> i64 {
    if b < 0 { (-a).div_euclid(-b) } else { a.div_euclid(b) }
}

pub(super) fn build_division_by_zero_error() -> EvalError {
    EvalError::evaluation(
        "division by zero: the divisor can be 0",
        "guard it, as in `let x = … in if x == 0 then 0 else 6 / x`",
    )
}

impl Evaluator<'_> {
    pub(super) fn apply_arithmetic(
        &mut self,
        operator: Arithmetic,
        left: &Roll,
        right: &Roll,
    ) -> EvalResult<Roll> {
        if let (Roll::Constant(a), Roll::Constant(b)) = (left, right) {
            return Ok(self.calculate_value(operator, a, b)?.into());
        }
        let budget = &self.budget;
        let distribution = match (operator, to_small_distributions(left, right)) {
            (Arithmetic::Add, Some([a, b])) => a.convolve(&b, budget)?,
            (Arithmetic::Subtract, Some([a, b])) => a.convolve(&b.negate(budget)?, budget)?,
            (Arithmetic::Multiply, Some([a, b]))
                if a.max_magnitude().saturating_mul(b.max_magnitude()) < SMALL_INTEGER_LIMIT =>
            {
                a.combine(&b, budget, |a, b| a * b)?
            }
            (Arithmetic::FloorDivide, Some([a, b])) if !b.outcomes().contains(&0) => {
                a.combine(&b, budget, floor_divide)?
            }
            _ => {
                return self
                    .map_outcome_pairs(left, right, |this, a, b| this.calculate_value(operator, a, b));
            }
        };
        Ok(Roll::from_distribution(distribution, NumberFormat::PLAIN))
    }

    fn map_outcome_pairs(
        &mut self,
        left: &Roll,
        right: &Roll,
        operation: impl Fn(&Self, &Value, &Value) -> EvalResult<Value>,
    ) -> EvalResult<Roll> {
        self.flat_map_combinations(&[left.clone(), right.clone()], |this, pair| {
            Ok(operation(this, &pair[0], &pair[1])?.into())
        })
    }

    /// Charges for arithmetic on two numbers.
    pub(super) fn charge_arithmetic(&self, a: &Number, b: &Number) -> EvalResult<()> {
        let ([a_numerator, a_denominator], [b_numerator, b_denominator]) = (a.count_words(), b.count_words());
        let word_count = a_numerator + a_denominator + b_numerator + b_denominator;
        Ok(self.budget.charge_reductions(usize::from(word_count > 0), word_count.div_ceil(4))?)
    }

    pub(super) fn calculate_value(
        &self,
        operator: Arithmetic,
        left: &Value,
        right: &Value,
    ) -> EvalResult<Value> {
        let ((a, a_format), (b, b_format)) = (left.to_number()?, right.to_number()?);
        self.charge_arithmetic(&a, &b)?;
        let result = match (operator, a.as_small().zip(b.as_small())) {
            (Arithmetic::Add, _) => &a + &b,
            (Arithmetic::Subtract, _) => &a - &b,
            (Arithmetic::Multiply, _) => &a * &b,
            (Arithmetic::FloorDivide, Some((a, b))) if b != 0 => floor_divide(a, b).into(),
            (Arithmetic::FloorDivide, _) => {
                a.checked_div(&b).ok_or_else(build_division_by_zero_error)?.round_with(RBig::floor)
            }
            (Arithmetic::Divide, _) => {
                self.budget.charge(200)?;
                a.checked_div(&b).ok_or_else(build_division_by_zero_error)?
            }
        };
        let is_chance = b_format.is_percent()
            && match operator {
                Arithmetic::Add | Arithmetic::Multiply => a_format.is_percent(),
                Arithmetic::Subtract => a_format.is_percent() || a == Number::ONE,
                Arithmetic::Divide | Arithmetic::FloorDivide => false,
            };
        let is_from_percentage =
            |format: NumberFormat| format.is_percent() || format.style == NumberStyle::Proportion;
        let format = match result.as_small() {
            _ if is_chance => NumberFormat::PERCENT,
            None if is_from_percentage(a_format) || is_from_percentage(b_format) => {
                NumberStyle::Proportion.into()
            }
            _ => NumberFormat::PLAIN,
        };
        Ok(Value::Number(result, format))
    }

    fn compare_values(&self, a: &Value, b: &Value) -> EvalResult<Ordering> {
        let (a, b) = (a.to_number()?.0, b.to_number()?.0);
        self.charge_arithmetic(&a, &b)?;
        Ok(a.cmp(&b))
    }

    pub(super) fn compare_rolls(
        &mut self,
        comparison: Comparison,
        left: &Roll,
        right: &Roll,
    ) -> EvalResult<Roll> {
        if let Some([a, b]) = to_small_distributions(left, right) {
            let result = match b.outcomes() {
                [constant] => a.apply_test(FaceTest(comparison, *constant), &self.budget)?,
                _ => a.compare(comparison, &b, &self.budget)?,
            };
            return Ok(Roll::from_distribution(result, NumberFormat::BOOLEAN));
        }
        self.map_outcome_pairs(left, right, |this, a, b| match comparison {
            Comparison::Equal | Comparison::Unequal => {
                this.budget.charge_each(a.measure_size(), 100)?;
                Ok((a.is_equivalent(b) == (comparison == Comparison::Equal)).into())
            }
            _ => Ok(comparison.is_satisfied_by(this.compare_values(a, b)?).into()),
        })
    }

    /// The maximum of two rolls if `ordering` is `Greater`, or the minimum if it is `Less`.
    pub(super) fn select_extreme(
        &mut self,
        ordering: Ordering,
        left: &Roll,
        right: &Roll,
    ) -> EvalResult<Roll> {
        let Some([a, b]) = to_small_distributions(left, right) else {
            return self.map_outcome_pairs(left, right, |this, a, b| {
                Ok(if this.compare_values(b, a)? == ordering { b } else { a }.clone())
            });
        };
        let distribution =
            if ordering.is_gt() { a.max_with(&b, &self.budget)? } else { a.min_with(&b, &self.budget)? };
        Ok(Roll::from_distribution(
            distribution,
            if left.number_format() == right.number_format() {
                left.number_format()
            } else {
                NumberFormat::PLAIN
            },
        ))
    }

    /// The operators that take their operands one outcome at a time.
    pub(super) fn apply_operator(&mut self, op: &Op, values: &[Value]) -> EvalResult<Roll> {
        let value = match op {
            Op::Field(name) => return self.look_up_field(&values[0], name),
            Op::Index => self.look_up_keys(&values[0], &values[1..])?,
            Op::Range => self.build_range(values[0].to_integer()?, values[1].to_integer()?)?,
            Op::RoundsTo(unit) => {
                let (number, expected) = (values[0].to_number()?.0, values[1].to_number()?.0);
                self.charge_arithmetic(&number, &expected)?;
                (number.round_to(unit) == expected).into()
            }
            Op::Has => {
                let items = values[0].to_items()?;
                self.budget.charge_each(items.len(), 300)?;
                items.iter().any(|item| item.is_equivalent(&values[1])).into()
            }
            _ => {
                let (number, format) = values[0].to_number()?;
                self.charge_arithmetic(&number, &Number::ZERO)?;
                Value::Number(
                    -&number,
                    if format.is_percent() { NumberFormat::PERCENT } else { NumberFormat::PLAIN },
                )
            }
        };
        Ok(value.into())
    }

    fn build_range(&self, first: i64, last: i64) -> EvalResult<Value> {
        let length = usize::try_from(last - first + 1).unwrap_or(0);
        if length > CELL_LIMIT {
            let message = format!(
                "range `{first}..{last}` has {length} items, which exceeds the limit of {CELL_LIMIT}"
            );
            return Err(EvalError::new(Code::Limit, message, "use a shorter range"));
        }
        self.budget.charge_storage(length, 0)?;
        Ok(Value::List((first..=last).map(Value::from).collect()))
    }
}
