//! A value that may depend on dice.

use dashu_int::UBig;
use dashu_ratio::RBig;

use super::{Number, NumberFormat, Shared, Value};
use crate::dice::{Budget, Distribution, WeightAccumulator, count_words, lcm, to_fraction};
use crate::expr::EvalResult;
use crate::source::OrderedMap;

/// The probability distribution of a formula's result.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Roll {
    /// A value with probability 1.
    Constant(Value),
    /// Integers with a common format, for which there are fast paths.
    Integers(Shared<Distribution>, NumberFormat),
    /// Outcomes of any type.
    Mixed(Shared<MixedDistribution>),
}

/// A distribution over arbitrary values, read through the methods of [`Roll`].
pub struct MixedDistribution {
    outcomes: Vec<(Value, UBig)>,
    total_weight: UBig,
}

impl From<Value> for Roll {
    fn from(value: Value) -> Self {
        Self::Constant(value)
    }
}

impl Roll {
    /// Wraps `distribution`. A single outcome becomes a [`Roll::Constant`].
    pub fn from_distribution(distribution: Distribution, format: NumberFormat) -> Self {
        match distribution.outcomes() {
            [outcome] => Value::Number((*outcome).into(), format).into(),
            _ => Self::Integers(Shared::new(distribution), format),
        }
    }

    /// The number of outcomes, which is at least 1.
    pub fn outcome_count(&self) -> usize {
        match self {
            Self::Constant(_) => 1,
            Self::Integers(distribution, _) => distribution.outcome_count(),
            Self::Mixed(mixed) => mixed.outcomes.len(),
        }
    }

    /// The sum of the weights, which is the denominator of every probability.
    pub fn total_weight(&self) -> &UBig {
        static ONE: UBig = UBig::ONE;
        match self {
            Self::Constant(_) => &ONE,
            Self::Integers(distribution, _) => distribution.total(),
            Self::Mixed(mixed) => &mixed.total_weight,
        }
    }

    /// The outcome at `index` and its weight. `index` must be less than the outcome count.
    pub fn get_outcome(&self, index: usize) -> (Value, &UBig) {
        match self {
            Self::Constant(value) => (value.clone(), self.total_weight()),
            Self::Integers(distribution, format) => (
                Value::Number(distribution.outcomes()[index].into(), *format),
                &distribution.weights()[index],
            ),
            Self::Mixed(mixed) => (mixed.outcomes[index].0.clone(), &mixed.outcomes[index].1),
        }
    }

    /// Every outcome with its weight. Only [`Roll::Integers`] guarantees ascending order.
    pub fn outcomes(&self) -> impl Iterator<Item = (Value, &UBig)> {
        (0..self.outcome_count()).map(|index| self.get_outcome(index))
    }

    /// The outcomes as numbers in ascending order, with equal numbers merged. Fails on any other value.
    pub fn to_sorted_numbers(&self) -> EvalResult<Vec<(Number, UBig)>> {
        let numbers = self.outcomes().map(|(value, weight)| Ok((value.to_number()?.0, weight.clone())));
        let mut numbers = numbers.collect::<EvalResult<Vec<_>>>()?;
        numbers.sort_by(|a, b| a.0.cmp(&b.0));
        numbers.dedup_by(|later, earlier| {
            let is_equal = later.0 == earlier.0;
            if is_equal {
                earlier.1 += &later.1;
            }
            is_equal
        });
        Ok(numbers)
    }

    /// The format that all outcomes share, or else the plain format.
    pub fn number_format(&self) -> NumberFormat {
        let get_format = |value: &Value| value.as_number().map_or(NumberFormat::PLAIN, |number| number.1);
        match self {
            Self::Integers(_, format) => *format,
            _ => find_common_format(self.outcomes().map(|(value, _)| get_format(&value))),
        }
    }

    /// Converts to an integer distribution. Fails unless every outcome is an integer.
    pub fn to_distribution(&self) -> EvalResult<Shared<Distribution>> {
        match self {
            Self::Integers(distribution, _) => Ok(distribution.clone()),
            Self::Constant(value) => Ok(Shared::new(Distribution::from_constant(value.to_integer()?))),
            Self::Mixed(_) => {
                let mut accumulator = WeightAccumulator::default();
                for (value, weight) in self.outcomes() {
                    accumulator.add(value.to_integer()?, weight.clone());
                }
                Ok(Shared::new(accumulator.finish()))
            }
        }
    }

    /// The total weight of the true outcomes. Fails if an outcome is not a valid condition.
    pub fn sum_true_weights(&self) -> EvalResult<UBig> {
        if let Self::Integers(distribution, _) = self {
            return match [distribution.max_outcome(), distribution.min_outcome()]
                .into_iter()
                .find(|bound| !(0..=1).contains(bound))
            {
                Some(bound) => Err(Value::from(bound).build_condition_error()),
                None => Ok(distribution.sum_weights_where(|outcome| outcome == 1)),
            };
        }
        self.outcomes().try_fold(UBig::ZERO, |true_weight, (value, weight)| {
            Ok(if value.to_bool()? { true_weight + weight } else { true_weight })
        })
    }

    /// The exact expected value. Fails unless every outcome is a number.
    pub fn mean(&self, budget: &Budget) -> EvalResult<RBig> {
        let width = count_words(self.total_weight());
        budget.charge_multiplications(self.outcome_count(), width, 1)?;
        budget.charge_reductions(1, width)?;
        if let Self::Integers(distribution, _) = self {
            return Ok(distribution.mean());
        }
        let mut sum = RBig::ZERO;
        for (value, weight) in self.outcomes() {
            sum += value.to_number()?.0.to_rational() * weight;
            budget.charge_multiplications(
                8,
                width + count_words(sum.denominator()),
                count_words(sum.denominator()),
            )?;
        }
        Ok(sum / self.total_weight())
    }

    /// The exact variance. Fails unless every outcome is a number.
    pub fn variance(&self, budget: &Budget) -> EvalResult<RBig> {
        let mean = self.mean(budget)?;
        let Self::Integers(distribution, _) = self else {
            let square = |(number, weight): (Number, UBig)| {
                (Value::Number(&number * &number, NumberFormat::PLAIN), weight)
            };
            let squares = self.to_sorted_numbers()?.into_iter().map(square).collect();
            return Ok(Self::Mixed(Shared::new(MixedDistribution {
                outcomes: squares,
                total_weight: self.total_weight().clone(),
            }))
            .mean(budget)?
                - mean.sqr());
        };
        let mut squares = UBig::ZERO;
        for (outcome, weight) in distribution.iter() {
            squares += weight * u128::from(outcome.unsigned_abs()).pow(2);
        }
        Ok(to_fraction(squares, distribution.total()) - mean.sqr())
    }

    /// The smallest outcome whose cumulative probability is at least 1/2.
    pub fn median(&self) -> EvalResult<Number> {
        let (mut cumulative_weight, half) = (UBig::ZERO, (self.total_weight() + 1u8) / 2u8);
        let mut reaches_half = |weight: &UBig| {
            cumulative_weight += weight;
            cumulative_weight >= half
        };
        let median = match self {
            Self::Integers(distribution, _) => {
                distribution.iter().find(|pair| reaches_half(pair.1)).map(|pair| pair.0.into())
            }
            _ => self.to_sorted_numbers()?.into_iter().find(|pair| reaches_half(&pair.1)).map(|pair| pair.0),
        };
        Ok(median.expect("the weights add up to the total"))
    }

    /// The mixture of `parts`, each selected in proportion to its weight. `parts` must not be empty.
    pub fn mix(mut parts: OrderedMap<Self, UBig>, budget: &Budget) -> EvalResult<Self> {
        if parts.len() == 1 {
            return Ok(parts.pop().expect("`parts` has one entry").0);
        }
        let is_integer = |part: &Self| match part {
            Self::Constant(Value::Number(number, format)) => {
                number.as_small().is_some() && !format.is_percent()
            }
            other => matches!(other, Self::Integers(..)),
        };
        if parts.keys().all(is_integer) {
            let distributions = parts.keys().map(Self::to_distribution).collect::<EvalResult<Vec<_>>>()?;
            let weighted: Vec<_> =
                parts.values().zip(distributions.iter().map(|distribution| &**distribution)).collect();
            return Ok(Self::from_distribution(
                Distribution::mix(&weighted, budget)?,
                find_common_format(parts.keys().map(Self::number_format)),
            ));
        }
        let common_total =
            parts.keys().fold(UBig::ONE, |common_total, part| lcm(&common_total, part.total_weight()));
        let mut outcomes = OrderedMap::<Value, UBig>::default();
        for (part, weight) in &parts {
            let scale = &common_total / part.total_weight() * weight;
            budget.charge_multiplications(
                part.outcome_count() + 4,
                count_words(&scale),
                count_words(part.total_weight()),
            )?;
            budget.charge_storage(
                part.outcome_count(),
                count_words(&scale) + count_words(part.total_weight()) + 4,
            )?;
            for (value, weight) in part.outcomes() {
                *outcomes.entry(value).or_default() += weight * &scale;
            }
        }
        let total = outcomes.values().sum();
        Ok(Self::Mixed(Shared::new(MixedDistribution {
            outcomes: outcomes.into_iter().collect(),
            total_weight: total,
        })))
    }
}

fn find_common_format(mut formats: impl Iterator<Item = NumberFormat>) -> NumberFormat {
    let first = formats.next().unwrap_or_default();
    if formats.all(|format| format == first) { first } else { NumberFormat::PLAIN }
}
