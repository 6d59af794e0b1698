//! The built-in functions.

use compact_str::CompactString;
use dashu_ratio::RBig;

use super::operators::build_division_by_zero_error;
use super::{Evaluator, Function, Scope};
use crate::dice::{Distribution, count_words, to_fraction};
use crate::expr::syntax::{Arithmetic, Expr};
use crate::expr::{EvalError, EvalResult, Number, NumberFormat, NumberStyle, Roll, Value};

const MAX_DECIMALS: u8 = 50;

impl Evaluator<'_> {
    pub(super) fn evaluate_function(
        &mut self,
        function: Function,
        args: &[Expr],
        scope: &mut Scope,
    ) -> EvalResult<Roll> {
        use Function::*;
        match (function, args) {
            (Sum | Min | Max | Any | All | First | Last, [list]) => {
                let accepts_number = matches!(function, Sum);
                self.fold_items(list, accepts_number, scope, &mut |this, items| {
                    this.aggregate_items(function, items)
                })
            }
            (Sum | Min | Max | Any | All, _) => {
                let items = self.evaluate_totals(args, scope)?;
                self.aggregate_items(function, &items)
            }
            _ if function.is_summary() => {
                let roll = self.evaluate_with_single_runs(&args[0], scope)?;
                Ok(self.summarize_roll(function, &roll)?.into())
            }
            _ => {
                let rolls = self.evaluate_totals(args, scope)?;
                self.flat_map_combinations(&rolls, |this, values| match function {
                    Roll => this.roll_text(&values[0]),
                    Happens => this.roll_chance(&values[0]),
                    _ => this.evaluate_scalar_function(function, values).map(Into::into),
                })
            }
        }
    }

    fn summarize_roll(&self, function: Function, roll: &Roll) -> EvalResult<Value> {
        self.budget.charge_multiplications(roll.outcome_count(), count_words(roll.total_weight()), 1)?;
        let format =
            if roll.number_format().is_percent() { NumberFormat::PERCENT } else { NumberFormat::PLAIN };
        let find_extremes = || match roll {
            Roll::Integers(distribution, _) => {
                Ok([distribution.min_outcome().into(), distribution.max_outcome().into()])
            }
            _ => roll
                .to_sorted_numbers()
                .map(|numbers| [numbers[0].0.clone(), numbers[numbers.len() - 1].0.clone()]),
        };
        let number = match function {
            Function::Chance => {
                self.budget.charge_reductions(1, count_words(roll.total_weight()))?;
                return Ok(Value::Number(
                    to_fraction(roll.sum_true_weights()?, roll.total_weight()).into(),
                    NumberFormat::PERCENT,
                ));
            }
            Function::Outcomes => {
                self.budget.charge_storage(roll.outcome_count(), count_words(roll.total_weight()))?;
                return Ok(Value::List(match roll.to_sorted_numbers() {
                    Ok(numbers) => {
                        numbers.into_iter().map(|(number, _)| Value::Number(number, format)).collect()
                    }
                    Err(_) => roll.outcomes().map(|outcome| outcome.0).collect(),
                }));
            }
            Function::Mean => roll.mean(&self.budget)?.into(),
            Function::Variance => roll.variance(&self.budget)?.into(),
            Function::Median => roll.median()?,
            _ => find_extremes()?[usize::from(function == Function::Greatest)].clone(),
        };
        Ok(Value::Number(number, format))
    }

    /// A roll that is true with the probability `chance`.
    fn roll_chance(&self, chance: &Value) -> EvalResult<Roll> {
        let (number, _) = chance.to_number()?;
        if !(Number::ZERO..=Number::ONE).contains(&number) {
            let message = format!("`happens` needs a chance from 0% to 100%, found `{}`", chance.to_text());
            let help =
                "write a percentage with its sign, as in `25%`; limit a computed one with `min` or `max`";
            return Err(EvalError::evaluation(message, help));
        }
        self.charge_arithmetic(&number, &Number::ZERO)?;
        let (numerator, denominator) = number.to_rational().into_parts();
        Ok(Roll::from_distribution(
            Distribution::from_bernoulli(numerator.into_parts().1, &denominator),
            NumberFormat::BOOLEAN,
        ))
    }

    fn evaluate_scalar_function(&self, function: Function, values: &[Value]) -> EvalResult<Value> {
        let size: usize = values.iter().map(Value::measure_size).sum();
        self.budget.charge_storage(size, 4)?;
        let convert_bound =
            |bound: i64| Ok(if matches!(bound, i64::MIN | i64::MAX) { Value::None } else { bound.into() });
        match function {
            Function::Text | Function::Join | Function::Lower => {
                self.budget.charge_reductions(
                    1,
                    values
                        .iter()
                        .filter(|value| !matches!(value, Value::Text(_)))
                        .map(Value::measure_size)
                        .max()
                        .unwrap_or(0)
                        .min(1 << 14),
                )?;
                Ok(Value::Text(self.evaluate_text_function(function, values)?))
            }
            Function::From => convert_bound(values[0].to_band()?.low),
            Function::To => convert_bound(values[0].to_band()?.high),
            Function::EndsIn => match &values[0] {
                Value::ProcessRun(run, _) => Ok(Value::Number(
                    run.compute_length_chance(values[1].to_band()?)?.into(),
                    NumberFormat::PERCENT,
                )),
                other => Err(other.build_type_error("a process")),
            },
            Function::Mod => {
                let quotient = self.calculate_value(Arithmetic::FloorDivide, &values[0], &values[1])?;
                let multiple = self.calculate_value(Arithmetic::Multiply, &quotient, &values[1])?;
                self.calculate_value(Arithmetic::Subtract, &values[0], &multiple)
            }
            _ => self.evaluate_number_function(function, values),
        }
    }

    fn evaluate_text_function(&self, function: Function, values: &[Value]) -> EvalResult<CompactString> {
        if function != Function::Join {
            let text: CompactString = values.iter().map(Value::to_text).collect();
            return Ok(if function == Function::Lower { text.to_lowercase() } else { text });
        }
        let (items, mut text) = (values[0].to_items()?, CompactString::default());
        self.budget.charge_storage(items.len(), values[1].measure_size())?;
        for (index, item) in items.iter().enumerate() {
            if index > 0 {
                text += &values[if index + 1 == items.len() { values.len() - 1 } else { 1 }].to_text();
            }
            text += &item.to_text();
        }
        Ok(text)
    }

    /// Evaluates the functions that change a number or its format.
    fn evaluate_number_function(&self, function: Function, values: &[Value]) -> EvalResult<Value> {
        let (number, format) = values[0].to_number()?;
        self.charge_arithmetic(&number, &Number::ZERO)?;
        let get_decimals = || {
            let digits = values.get(1).map(Value::to_integer).transpose()?;
            let validate = |digits: i64| {
                u8::try_from(digits).ok().filter(|digits| *digits <= MAX_DECIMALS).ok_or_else(|| {
                    EvalError::evaluation(
                        format!("`decimals` must be between 0 and {MAX_DECIMALS}, found {digits}"),
                        format!("give 0 to {MAX_DECIMALS}, or omit the second argument"),
                    )
                })
            };
            digits.map(validate).transpose()
        };
        let with_style = |style: NumberStyle| (number.clone(), NumberFormat { style, ..format });
        let (number, format) = match function {
            Function::Abs => (number.clone().max(-&number), format),
            Function::Floor => (number.round_with(RBig::floor), NumberFormat::PLAIN),
            Function::Ceil => (number.round_with(RBig::ceil), NumberFormat::PLAIN),
            Function::Round => {
                let digits = get_decimals()?.unwrap_or(0);
                // A plain number prints only two decimals.
                let style = if digits > 2 { NumberStyle::Decimal(digits) } else { NumberStyle::Plain };
                (number.round_to(&(RBig::ONE / RBig::from(10).pow(digits.into()))), style.into())
            }
            Function::Pow => (
                self.raise_to_power(&number, values[1].to_integer()?)?,
                if format.is_percent() { NumberFormat::PERCENT } else { NumberFormat::PLAIN },
            ),
            Function::Percent => with_style(NumberStyle::Percent(get_decimals()?)),
            Function::Decimal => with_style(get_decimals()?.map_or(NumberStyle::Plain, NumberStyle::Decimal)),
            Function::Fraction => with_style(NumberStyle::Fraction),
            Function::Face => with_style(NumberStyle::Pips),
            Function::Signed => (number, NumberFormat { is_signed: true, ..format }),
            _ => match values[1].to_text().chars().collect::<Vec<_>>()[..] {
                [mark] => (number, NumberFormat { mark: Some(mark), ..format }),
                _ => {
                    return Err(EvalError::evaluation(
                        format!(
                            "the second argument of `mark` must be one character, found \"{}\"",
                            values[1].to_text()
                        ),
                        "write it like `mark(6, \"*\")`",
                    ));
                }
            },
        };
        Ok(Value::Number(number, format))
    }

    fn raise_to_power(&self, base: &Number, exponent: i64) -> EvalResult<Number> {
        use dashu_base::{BitTest, UnsignedAbs};
        let (rational, magnitude) = (base.to_rational(), exponent.unsigned_abs() as usize);
        let bits = rational.numerator().unsigned_abs().bit_len() + rational.denominator().bit_len();
        self.budget.charge_reductions(1, bits.saturating_mul(magnitude) / 64)?;
        let power = Number::from(rational.pow(magnitude as _));
        if exponent < 0 {
            Number::ONE.checked_div(&power).ok_or_else(build_division_by_zero_error)
        } else {
            Ok(power)
        }
    }
}
