//! The sum of the dice that are kept after dropping the lowest and the highest.
//!
//! Fix the face of the kept die at each boundary where dice are dropped. The kept dice strictly between the
//! boundaries are then independent ("free") rolls of a smaller die, and Horner's rule sums over their number.

use std::ops::Range;

use dashu_int::UBig;

use super::distribution::count_power_words;
use super::factor::Factor;
use super::packed::PackedPolynomial;
use super::{Budget, Distribution, Limit};

/// `die` must be dense. `kept` must be a non-empty subrange of `0..count`, indexed from the lowest die.
pub(crate) fn sum_kept(
    die: &Distribution,
    count: usize,
    kept: Range<usize>,
    budget: &Budget,
) -> Result<Distribution, Limit> {
    let (dropped_low, dropped_high) = (kept.start, count - kept.end);
    if dropped_low == 0 && dropped_high == 0 {
        return die.sum_repeated(count, budget);
    }
    let width = count_power_words(die.total(), count);
    budget.charge_storage(kept.len().saturating_mul(2 * die.range_length() + 1), width)?;
    budget.charge_multiplications(
        die.outcome_count().saturating_mul(4 * kept.len() + 8),
        width,
        width / 4 + 1,
    )?;
    let solver = KeptSumSolver { die, dropped_low, dropped_high, kept_count: kept.len(), width, budget };
    if dropped_low > 0 && dropped_high > 0 {
        solver.sum_with_two_boundaries()
    } else {
        solver.sum_with_one_boundary()
    }
}

struct KeptSumSolver<'a> {
    die: &'a Distribution,
    /// How many dice are dropped at each end.
    dropped_low: usize,
    dropped_high: usize,
    kept_count: usize,
    width: usize,
    budget: &'a Budget,
}

impl KeptSumSolver<'_> {
    fn dice_count(&self) -> usize {
        self.dropped_low + self.kept_count + self.dropped_high
    }

    fn build_factor(&self, faces: Range<usize>) -> Result<Factor, Limit> {
        self.budget.charge_each(faces.len(), 60)?;
        Ok(Factor::new(&self.die.outcomes()[faces.clone()], &self.die.weights()[faces]))
    }

    fn sum_with_one_boundary(&self) -> Result<Distribution, Limit> {
        let binomials = compute_binomials(self.dice_count(), self.kept_count);
        let (mut sum, mut above) = (PackedPolynomial::new(self.width), UBig::ZERO);
        let dropped = self.dropped_low + self.dropped_high;
        let diagonal_binomials = compute_diagonal_binomials(dropped, self.kept_count);
        // Iterate in descending order, so that `sum` grows by appending and not by prepending.
        for (index, (face, weight)) in self.die.iter().enumerate().rev() {
            let below = self.die.total() - &above - weight;
            let (outer_weight, interior) = if self.dropped_low > 0 {
                (&below, index + 1..self.die.outcome_count())
            } else {
                (&above, 0..index)
            };
            let boundary_weights =
                compute_boundary_weights(dropped, &diagonal_binomials, weight, outer_weight);
            let get_boundary_term = |free_count: usize| {
                (
                    face * (self.kept_count - free_count) as i64,
                    &binomials[free_count] * &boundary_weights[self.kept_count - free_count],
                )
            };
            if !interior.is_empty() && self.kept_count > 1 {
                let interior_total = if self.dropped_low > 0 { &above } else { &below };
                self.add_interior_cases(
                    &mut sum,
                    &self.build_factor(interior)?,
                    interior_total,
                    get_boundary_term,
                )?;
            }
            sum.add_weight(face * self.kept_count as i64, &boundary_weights[self.kept_count]);
            above += weight;
        }
        Ok(sum.unpack())
    }

    /// Adds the cases with free dice. For each number of free dice, `get_boundary_term` returns the sum of
    /// the other kept dice and its weight.
    fn add_interior_cases(
        &self,
        sum: &mut PackedPolynomial,
        interior: &Factor,
        interior_total: &UBig,
        get_boundary_term: impl Fn(usize) -> (i64, UBig),
    ) -> Result<(), Limit> {
        // When few of many dice are kept, the weights of their sums are narrow, so scaling last is faster.
        let narrow_width = count_power_words(interior_total, self.kept_count - 1);
        if 3 * narrow_width <= self.width {
            let mut power = PackedPolynomial::new(narrow_width);
            power.add_weight(0, &UBig::ONE);
            for (shift, scale) in (1..self.kept_count).map(get_boundary_term) {
                power.multiply_by_factor(interior, self.budget)?;
                sum.add_scaled(&power, shift, &scale, self.budget)?;
            }
            return Ok(());
        }
        let mut partial_sum = PackedPolynomial::new(self.width);
        for (outcome, weight) in (1..self.kept_count).rev().map(get_boundary_term) {
            partial_sum.add_weight(outcome, &weight);
            partial_sum.multiply_by_factor(interior, self.budget)?;
        }
        sum.add(&partial_sum);
        Ok(())
    }

    fn sum_with_two_boundaries(&self) -> Result<Distribution, Limit> {
        let (faces, kept_count) = (self.die.outcomes(), self.kept_count);
        self.budget
            .charge_storage(kept_count.saturating_mul(kept_count / 2 + 2 * faces.len()), self.width)?;
        let diagonal_binomials = [self.dropped_low, self.dropped_high]
            .map(|dropped| compute_diagonal_binomials(dropped, kept_count));
        let (mut lower_ways, mut upper_ways, mut below) = (Vec::new(), Vec::new(), UBig::ZERO);
        let mut sum = PackedPolynomial::new(self.width);
        let mut same_face_weights = Vec::new();
        for (face, weight) in self.die.iter() {
            let above = self.die.total() - &below - weight;
            lower_ways.push(compute_boundary_weights(
                self.dropped_low,
                &diagonal_binomials[0],
                weight,
                &below,
            ));
            upper_ways.push(compute_boundary_weights(
                self.dropped_high,
                &diagonal_binomials[1],
                weight,
                &above,
            ));
            same_face_weights.push((face, self.compute_same_face_weight(weight, &below, &above)?));
            below += weight;
        }
        for (face, ways) in same_face_weights.iter().rev() {
            sum.add_weight(face * kept_count as i64, ways);
        }
        if kept_count == 1 {
            return Ok(sum.unpack());
        }

        // splits[free][i]: the number of ways to partition the dice among the interior, the lower boundary
        // with `i` dice kept, and the upper boundary.
        let binomials = compute_binomials(self.dice_count(), kept_count);
        let count_partitions = |free_count: usize| -> Vec<UBig> {
            let lower =
                compute_binomials(self.dice_count() - free_count, self.dropped_low + kept_count - free_count);
            lower[self.dropped_low..].iter().map(|ways| ways * &binomials[free_count]).collect()
        };
        let splits: Vec<_> = (0..kept_count - 1).map(count_partitions).collect();
        for (lower, lower_ways) in lower_ways.iter().enumerate() {
            let with_lower = |split: &Vec<UBig>| split.iter().zip(lower_ways).map(|(a, b)| a * b).collect();
            let splits: Vec<Vec<UBig>> = splits.iter().map(with_lower).collect();
            for upper in lower + 1..faces.len() {
                self.budget.charge_multiplications(
                    kept_count * kept_count,
                    self.width / 2 + 1,
                    self.width / 2 + 1,
                )?;
                let interior = (lower + 1 < upper && kept_count > 2)
                    .then(|| self.build_factor(lower + 1..upper))
                    .transpose()?;
                let mut partial_sum = PackedPolynomial::new(self.width);
                for free_count in (0..if interior.is_some() { kept_count - 1 } else { 1 }).rev() {
                    if let Some(factor) = &interior {
                        partial_sum.multiply_by_factor(factor, self.budget)?;
                    }
                    for (on_lower, ways) in
                        splits[free_count].iter().enumerate().take(kept_count - free_count).skip(1)
                    {
                        let on_upper = kept_count - free_count - on_lower;
                        let outcome = faces[lower] * on_lower as i64 + faces[upper] * on_upper as i64;
                        partial_sum.add_weight(outcome, &(ways * &upper_ways[upper][on_upper]));
                    }
                }
                self.budget.charge_each(kept_count * self.width, (faces[upper] - faces[lower]) as usize)?;
                sum.add(&partial_sum);
            }
        }
        Ok(sum.unpack())
    }

    /// The total weight of the rolls in which every kept die shows the same face.
    fn compute_same_face_weight(&self, weight: &UBig, below: &UBig, above: &UBig) -> Result<UBig, Limit> {
        self.budget.charge_multiplications(
            6 * (self.dropped_low + self.kept_count),
            self.width,
            self.width / 4 + 1,
        )?;
        let max_on_face = self.dropped_low + self.kept_count;
        let upper = compute_boundary_weights(
            self.dropped_high,
            &compute_diagonal_binomials(self.dropped_high, max_on_face),
            weight,
            above,
        );
        let binomials = compute_binomials(self.dice_count(), self.dropped_low);
        Ok((0..=self.dropped_low).rev().fold(UBig::ZERO, |sum, below_count| {
            sum * below + &binomials[below_count] * &upper[max_on_face - below_count]
        }))
    }
}

/// `n` choose 0, 1, … `max_k`.
pub(super) fn compute_binomials(n: usize, max_k: usize) -> Vec<UBig> {
    let mut row = vec![UBig::ONE];
    for k in 0..max_k {
        row.push(&row[k] * (n - k) / (k + 1));
    }
    row
}

/// `dropped + i` choose `i`, for each `i` below `kept_count`.
fn compute_diagonal_binomials(dropped: usize, kept_count: usize) -> Vec<UBig> {
    let mut row = vec![UBig::ONE];
    for i in 1..kept_count {
        row.push(&row[i - 1] * (dropped + i) / i);
    }
    row
}

/// Entry `i` is the weight of `dropped + i` dice all showing a face or one beyond it, with at least `i`
/// showing that face.
fn compute_boundary_weights(
    dropped: usize,
    diagonal_binomials: &[UBig],
    weight: &UBig,
    outer_weight: &UBig,
) -> Vec<UBig> {
    let combined_weight = weight + outer_weight;
    let (mut ways, mut correction) = (vec![combined_weight.pow(dropped)], outer_weight.pow(dropped + 1));
    for (i, order) in diagonal_binomials.iter().enumerate() {
        ways.push(&ways[i] * &combined_weight - order * &correction);
        correction *= weight;
    }
    ways
}
