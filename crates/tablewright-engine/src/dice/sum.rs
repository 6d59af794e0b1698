//! Sums of independent rolls.

use dashu_base::UnsignedAbs;
use dashu_int::{IBig, UBig};

use super::distribution::count_power_words;
use super::factor::{Factor, SparsePolynomial, combine_like_terms, multiply_polynomials};
use super::packed::PackedPolynomial;
use super::{Budget, Distribution, Limit, count_words};

/// Above this number of passes, one big-integer multiplication is faster.
const MAX_PASSES: usize = 64;

impl Distribution {
    pub(super) fn to_factor(&self) -> Factor {
        Factor::new(self.outcomes(), self.weights())
    }

    /// The sum of two independent rolls.
    pub fn convolve(&self, other: &Self, budget: &Budget) -> Result<Self, Limit> {
        self.check_range(1).and(other.check_range(1))?;
        let (short, long) =
            if self.outcome_count() <= other.outcome_count() { (self, other) } else { (other, self) };
        if short.outcome_count() == 1 {
            return long.map(budget, |outcome| outcome + short.min_outcome());
        }
        if !short.is_dense() || !long.is_dense() {
            return short.combine(long, budget, |a, b| a + b);
        }
        let width = count_words(&(short.total() * long.total()));
        budget.charge_storage(2 * (short.range_length() + long.range_length()), width)?;
        let (mut sum, factor) = (PackedPolynomial::from_distribution(long, width), short.to_factor());
        if factor.count_passes() <= MAX_PASSES {
            sum.multiply_by_factor(&factor, budget)?;
        } else {
            sum.multiply_by_packed(&PackedPolynomial::from_distribution(short, width), budget)?;
        }
        Ok(sum.unpack())
    }

    /// The sum of `count` independent rolls.
    pub fn sum_repeated(&self, count: usize, budget: &Budget) -> Result<Self, Limit> {
        self.check_range(count)?;
        if count == 0 || self.outcome_count() == 1 {
            return Ok(Self::from_constant(self.min_outcome() * count as i64));
        }
        if count == 1 {
            return self.map(budget, |outcome| outcome);
        }
        if self.is_dense() {
            let factor = self.to_factor();
            if factor.count_passes() <= MAX_PASSES {
                return self.compute_power(&factor, count, budget);
            }
        }
        let half = self.sum_repeated(count / 2, budget)?;
        let doubled = half.convolve(&half, budget)?;
        if count.is_multiple_of(2) { Ok(doubled) } else { doubled.convolve(self, budget) }
    }

    /// Miller's recurrence. `Q = (N / D)^n` satisfies `N D xQ' = n (xN' D - N xD') Q`, which gives
    /// each weight of `Q` from a few earlier ones: three for a fair die.
    fn compute_power(&self, factor: &Factor, count: usize, budget: &Budget) -> Result<Self, Limit> {
        let (last_index, width) =
            (factor.range_length.saturating_mul(count), count_power_words(self.total(), count));
        budget.charge_storage(last_index, width)?;
        let terms = build_recurrence(factor, count);
        budget.charge_multiplications(
            last_index.saturating_mul(terms.len() + 3),
            width,
            count_words(self.total()),
        )?;

        let max_face_weight = &self.weights()[self.outcome_count() - 1];
        let mirrored = self.iter().zip(self.iter().rev());
        let is_symmetric = mirrored
            .into_iter()
            .all(|(a, b)| a.1 == b.1 && a.0 + b.0 == self.min_outcome() + factor.max_face);
        let mut weights: Vec<UBig> = Vec::with_capacity(last_index + 1);
        weights.push(max_face_weight.pow(count));
        for index in 1..=last_index {
            if is_symmetric && index > last_index / 2 {
                weights.push(weights[last_index - index].clone());
                continue;
            }
            let mut sum = IBig::ZERO;
            for RecurrenceTerm { lag, constant, slope } in terms.iter().take_while(|term| term.lag <= index) {
                sum += (constant - slope * (index - lag)) * &weights[index - lag];
            }
            weights.push(sum.unsigned_abs() / (max_face_weight * index));
        }
        let max_outcome = factor.max_face * count as i64;
        Ok(Self::from_sorted(
            weights.into_iter().enumerate().rev().map(|(index, weight)| (max_outcome - index as i64, weight)),
        ))
    }

    /// The sum of a random number of rolls, by Horner's rule. `counts` must be non-negative.
    pub fn sum_random_count(&self, counts: &Self, budget: &Budget) -> Result<Self, Limit> {
        let max_count = counts.max_outcome() as usize;
        self.check_range(max_count)?;
        // Sums of different counts lie far apart when the faces are far from zero.
        if !self.is_dense() || self.max_magnitude() / 32 > self.outcome_count() as u64 || !counts.is_dense() {
            let sums = counts.outcomes().iter().map(|&count| self.sum_repeated(count as usize, budget));
            let sums = sums.collect::<Result<Vec<_>, _>>()?;
            return Self::mix(&counts.weights().iter().zip(&sums).collect::<Vec<_>>(), budget);
        }
        let width = count_power_words(self.total(), max_count).saturating_add(count_words(counts.total()));
        budget.charge_storage(max_count.saturating_mul(2 * self.max_magnitude() as usize + 1), width)?;
        let (factor, mut sum, mut scale) = (self.to_factor(), PackedPolynomial::new(width), UBig::ONE);
        let mut counts = counts.iter().rev().peekable();
        for count in (0..=max_count as i64).rev() {
            sum.multiply_by_factor(&factor, budget)?;
            if let Some((_, weight)) = counts.next_if(|pair| pair.0 == count) {
                sum.add_weight(0, &(weight * &scale));
            }
            scale *= self.total();
        }
        Ok(sum.unpack())
    }
}

/// Contributes `constant - slope * (k - lag)` times weight `k - lag` to weight `k`.
struct RecurrenceTerm {
    lag: usize,
    constant: IBig,
    slope: IBig,
}

/// The terms of Miller's recurrence for `factor` to the power `count`, in ascending order of `lag`.
fn build_recurrence(factor: &Factor, count: usize) -> Vec<RecurrenceTerm> {
    let one = vec![(0, IBig::ONE)];
    let divisor = factor
        .divisors
        .iter()
        .fold(one, |product, divisor| multiply_polynomials(&product, &divisor.to_polynomial()));
    let differentiate = |terms: &SparsePolynomial, multiplier: i64| -> SparsePolynomial {
        terms.iter().map(|(power, coefficient)| (*power, coefficient * *power * multiplier)).collect()
    };
    let slopes = multiply_polynomials(&factor.numerator, &divisor);
    let mut constants = multiply_polynomials(&differentiate(&factor.numerator, count as i64), &divisor);
    constants.extend(multiply_polynomials(&factor.numerator, &differentiate(&divisor, -(count as i64))));
    let constants = combine_like_terms(constants);

    let mut lags: Vec<_> =
        slopes.iter().chain(&constants).map(|term| term.0).filter(|&lag| lag > 0).collect();
    lags.sort_unstable();
    lags.dedup();
    let get_coefficient = |terms: &SparsePolynomial, lag| {
        terms.iter().find(|term| term.0 == lag).map_or(IBig::ZERO, |term| term.1.clone())
    };
    lags.into_iter()
        .map(|lag| RecurrenceTerm {
            lag,
            constant: get_coefficient(&constants, lag),
            slope: get_coefficient(&slopes, lag),
        })
        .collect()
}
