//! A probability distribution over integers.

use dashu_base::{BitTest, Gcd};
use dashu_int::{IBig, UBig, Word};
use dashu_ratio::RBig;
use rustc_hash::FxHashMap;

use super::{Budget, Limit};

/// Outcomes in ascending order, each with a positive weight. Never empty.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Distribution {
    outcomes: Vec<i64>,
    weights: Vec<UBig>,
    total: UBig,
}

/// The length of a number in machine words.
pub fn count_words(number: &UBig) -> usize {
    number.as_words().len().max(1)
}

/// Enough words to hold `base` to the power `exponent`.
pub(super) fn count_power_words(base: &UBig, exponent: usize) -> usize {
    let bits = match u64::try_from(base) {
        Ok(small) => (small as f64).log2() * (1.0 + 1e-9),
        Err(_) => base.bit_len() as f64,
    };
    ((bits * exponent as f64) as usize / Word::BITS as usize).saturating_add(1)
}

/// The least common multiple of two positive integers.
pub fn lcm(a: &UBig, b: &UBig) -> UBig {
    if a == b { a.clone() } else { a / a.gcd(b) * b }
}

/// `weight / total` in lowest terms. `total` must not be zero.
pub fn to_fraction(weight: impl Into<IBig>, total: &UBig) -> RBig {
    RBig::from_parts(weight.into(), total.clone())
}

impl Distribution {
    /// The distribution in which `outcome` has probability 1.
    pub fn from_constant(outcome: i64) -> Self {
        Self { outcomes: vec![outcome], weights: vec![UBig::ONE], total: UBig::ONE }
    }

    /// `pairs` must be ascending by outcome, with a positive total weight. Zero weights are omitted.
    pub(super) fn from_sorted(pairs: impl IntoIterator<Item = (i64, UBig)>) -> Self {
        let (outcomes, weights): (Vec<_>, Vec<_>) =
            pairs.into_iter().filter(|(_, weight)| !weight.is_zero()).unzip();
        let mut total = UBig::ZERO;
        for weight in &weights {
            total += weight;
        }
        Self { outcomes, weights, total }
    }

    /// 1 with weight `true_weight` out of `total`, and 0 otherwise.
    pub fn from_bernoulli(true_weight: UBig, total: &UBig) -> Self {
        Self::from_sorted([(0, total - &true_weight), (1, true_weight)])
    }

    /// The outcomes in ascending order, each with its weight.
    pub fn iter(&self) -> impl DoubleEndedIterator<Item = (i64, &UBig)> + ExactSizeIterator + Clone {
        self.outcomes.iter().copied().zip(&self.weights)
    }

    /// The possible outcomes, in ascending order.
    pub fn outcomes(&self) -> &[i64] {
        &self.outcomes
    }

    /// The weights, in the order of [`outcomes`](Self::outcomes).
    pub fn weights(&self) -> &[UBig] {
        &self.weights
    }

    /// The sum of the weights, which is the denominator of every probability.
    pub fn total(&self) -> &UBig {
        &self.total
    }

    /// How many different outcomes there are.
    pub fn outcome_count(&self) -> usize {
        self.outcomes.len()
    }

    /// The smallest outcome with a positive weight.
    pub fn min_outcome(&self) -> i64 {
        self.outcomes[0]
    }

    /// The largest outcome with a positive weight.
    pub fn max_outcome(&self) -> i64 {
        self.outcomes[self.outcome_count() - 1]
    }

    /// The greatest distance of an outcome from zero.
    pub fn max_magnitude(&self) -> u64 {
        self.min_outcome().unsigned_abs().max(self.max_outcome().unsigned_abs())
    }

    pub(super) fn range_length(&self) -> usize {
        usize::try_from(self.max_outcome().abs_diff(self.min_outcome())).unwrap_or(usize::MAX)
    }

    /// Whether an array with a slot for every integer in the range needs at most 32 slots per outcome.
    pub(super) fn is_dense(&self) -> bool {
        self.range_length() / 32 < self.outcome_count()
    }

    /// Fails if the sum of `count` rolls could overflow.
    pub(super) fn check_range(&self, count: usize) -> Result<(), Limit> {
        let max_sum = self.max_magnitude().saturating_mul(count as u64);
        if max_sum < 1 << 61 { Ok(()) } else { Err(Limit::Range) }
    }

    /// The exact expected value.
    pub fn mean(&self) -> RBig {
        let min_outcome = self.min_outcome();
        let mut weighted_offset_sum = UBig::ZERO;
        for (outcome, weight) in self.iter() {
            weighted_offset_sum += weight * outcome.abs_diff(min_outcome);
        }
        to_fraction(weighted_offset_sum + IBig::from(min_outcome) * &self.total, &self.total)
    }

    /// Divides the weights by their GCD, which preserves the probabilities.
    pub(super) fn reduce_weights(mut self) -> Self {
        let divisor = self.weights.iter().fold(self.total.clone(), |divisor, weight| (&divisor).gcd(weight));
        for weight in &mut self.weights {
            *weight /= &divisor;
        }
        self.total /= divisor;
        self
    }

    /// Applies `transform` to every outcome, and merges the outcomes that become equal.
    pub fn map(&self, budget: &Budget, transform: impl Fn(i64) -> i64) -> Result<Self, Limit> {
        budget.charge_storage(self.outcome_count(), count_words(&self.total))?;
        let mut pairs: Vec<_> = self.iter().map(|(outcome, weight)| (transform(outcome), weight)).collect();
        pairs.sort_by_key(|pair| pair.0);
        let runs = pairs.chunk_by(|a, b| a.0 == b.0);
        let (outcomes, weights) = runs
            .map(|run| (run[0].0, run[1..].iter().fold(run[0].1.clone(), |sum, pair| sum + pair.1)))
            .unzip();
        Ok(Self { outcomes, weights, total: self.total.clone() })
    }

    /// Applies `operation` to every pair of outcomes of two independent rolls.
    pub fn combine(
        &self,
        other: &Self,
        budget: &Budget,
        operation: impl Fn(i64, i64) -> i64,
    ) -> Result<Self, Limit> {
        let (left_words, right_words) = (count_words(&self.total), count_words(&other.total));
        budget.charge_multiplications(
            self.outcome_count().saturating_mul(other.outcome_count()),
            left_words,
            right_words,
        )?;
        let mut accumulator = WeightAccumulator::default();
        for (a, a_weight) in self.iter() {
            let previous_count = accumulator.0.len();
            for (b, b_weight) in other.iter() {
                accumulator.add(operation(a, b), a_weight * b_weight);
            }
            // A large table misses the cache on nearly every look-up.
            budget.charge_each(other.outcome_count(), (accumulator.0.len() / 4096).min(80))?;
            budget.charge_storage(2 * (accumulator.0.len() - previous_count), left_words + right_words)?;
        }
        Ok(accumulator.finish())
    }

    /// The mixture of `parts`, each selected with a probability proportional to its weight.
    pub fn mix(parts: &[(&UBig, &Self)], budget: &Budget) -> Result<Self, Limit> {
        let mut common_total = UBig::ONE;
        for (_, part) in parts {
            budget.charge_multiplications(4, count_words(&common_total), count_words(&part.total))?;
            common_total = lcm(&common_total, &part.total);
        }
        let mut accumulator = WeightAccumulator::default();
        for (weight, part) in parts {
            let (scale, previous_count) = (&common_total / &part.total * *weight, accumulator.0.len());
            budget.charge_multiplications(
                2 * part.outcome_count(),
                count_words(&scale),
                count_words(&part.total),
            )?;
            for (outcome, weight) in part.iter() {
                accumulator.add(outcome, weight * &scale);
            }
            budget.charge_storage(
                accumulator.0.len() - previous_count,
                count_words(&common_total) + count_words(weight),
            )?;
        }
        Ok(accumulator.finish())
    }
}

/// Builds a [`Distribution`] from weighted outcomes in any order.
#[derive(Default)]
pub struct WeightAccumulator(FxHashMap<i64, UBig>);

impl WeightAccumulator {
    /// Adds `weight` to the weight of `outcome`.
    pub fn add(&mut self, outcome: i64, weight: UBig) {
        *self.0.entry(outcome).or_default() += weight;
    }

    /// Returns the distribution. The total weight added must be positive.
    pub fn finish(self) -> Distribution {
        let mut pairs: Vec<_> = self.0.into_iter().collect();
        pairs.sort_unstable_by_key(|pair| pair.0);
        Distribution::from_sorted(pairs)
    }
}
