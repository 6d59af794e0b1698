//! Several dice rolled together, with some dropped.

use std::collections::BTreeMap;
use std::ops::Range;

use dashu_int::UBig;

use super::distribution::count_power_words;
use super::hand::{FaceGroup, PoolEnumerator, count_overlap};
use super::keep::{compute_binomials, sum_kept};
use super::{Budget, Distribution, FaceTest, Hand, Limit, PoolQuery, WeightAccumulator};

/// Selects dice by rank. A count larger than the pool selects every die.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum KeepDropRule {
    /// `khN`: keeps only the N highest dice.
    KeepHighest(usize),
    /// `klN`: keeps only the N lowest dice.
    KeepLowest(usize),
    /// `dhN`: removes the N highest dice.
    DropHighest(usize),
    /// `dlN`: removes the N lowest dice.
    DropLowest(usize),
}

/// Identical dice that are rolled together. The number of dice is an argument of each method.
pub struct Pool<'a> {
    /// The distribution of one die.
    pub die: &'a Distribution,
    /// If set, the highest face adds a new die to the pool, at most this many times per initial die.
    pub explosions: Option<usize>,
    /// Applied in order, each to the dice that the previous rules kept.
    pub keep_drop_rules: &'a [KeepDropRule],
}

/// One result of the explosions: `max_face_count` dice on the highest face, and `other_count` rolls of the
/// other faces.
struct ExplosionCase {
    max_face_count: usize,
    other_count: usize,
    /// Excludes the weight of the `other_count` rolls, which have not been enumerated yet.
    ways: UBig,
}

impl Pool<'_> {
    /// The sum of the kept dice or, given a `test`, how many of them match. `counts` must be non-negative.
    pub fn compute_score(
        &self,
        counts: &Distribution,
        test: Option<FaceTest>,
        budget: &Budget,
    ) -> Result<Distribution, Limit> {
        let score = |face| test.map_or(face, |test| i64::from(test.matches(face)));
        if self.keep_drop_rules.is_empty() {
            let die = match self.explosions {
                Some(depth) => self.die.explode(depth, score, budget)?,
                None => self.die.map(budget, score)?.reduce_weights(),
            };
            return match counts.outcomes() {
                [1] => Ok(die),
                [count] => die.sum_repeated(*count as usize, budget),
                _ => die.sum_random_count(counts, budget),
            };
        }
        let mut scores = Vec::new();
        for &count in counts.outcomes() {
            scores.push(self.compute_keep_drop_score(count as usize, test, budget)?);
        }
        if scores.len() == 1 {
            return Ok(scores.remove(0));
        }
        Distribution::mix(&counts.weights().iter().zip(&scores).collect::<Vec<_>>(), budget)
    }

    fn compute_keep_drop_score(
        &self,
        count: usize,
        test: Option<FaceTest>,
        budget: &Budget,
    ) -> Result<Distribution, Limit> {
        let (die, cases) = self.split_into_cases(count, budget)?;
        let max_face = self.die.max_outcome();
        let max_face_score = test.map_or(max_face, |test| i64::from(test.matches(max_face)));
        // Group the cases that differ only in the score of the highest faces, to compute the rest once.
        let mut groups = BTreeMap::<_, WeightAccumulator>::new();
        for ExplosionCase { max_face_count, other_count, ways } in cases {
            let kept = self.compute_kept_range(max_face_count + other_count);
            let kept_max_face_count = count_overlap(&kept, &(0..max_face_count));
            let rest = (kept.start.saturating_sub(max_face_count), kept.end.saturating_sub(max_face_count));
            groups
                .entry((other_count, rest))
                .or_default()
                .add(max_face_score * kept_max_face_count as i64, ways);
        }
        let mut parts = Vec::new();
        for ((count, (start, end)), max_face_scores) in groups {
            let rest = compute_kept_score(
                PoolEnumerator {
                    fixed_highest: FaceGroup { face: max_face, count: 0 },
                    die: &die,
                    count,
                    kept: start..end,
                },
                test,
                budget,
            )?;
            if self.explosions.is_none() {
                return Ok(rest);
            }
            let max_face_scores = max_face_scores.finish();
            parts.push((
                max_face_scores.total() * die.total().pow(count),
                rest.convolve(&max_face_scores, budget)?,
            ));
        }
        Distribution::mix(&parts.iter().map(|(ways, part)| (ways, part)).collect::<Vec<_>>(), budget)
    }

    /// Enumerates the hands of `count` dice with their weights. Hands that give the same results for all
    /// `queries` are merged into one representative. If `queries` is `None`, every distinct hand is returned.
    pub fn enumerate_hands(
        &self,
        count: usize,
        queries: Option<&[PoolQuery]>,
        budget: &Budget,
    ) -> Result<Vec<(Hand, UBig)>, Limit> {
        let (die, cases) = self.split_into_cases(count, budget)?;
        let mut hands = Vec::new();
        for ExplosionCase { max_face_count, other_count, ways } in cases {
            let enumerator = PoolEnumerator {
                fixed_highest: FaceGroup { face: self.die.max_outcome(), count: max_face_count },
                die: &die,
                count: other_count,
                kept: self.compute_kept_range(max_face_count + other_count),
            };
            hands.extend(
                enumerator
                    .enumerate_hands(queries, budget)?
                    .into_iter()
                    .map(|(hand, weight)| (hand, weight * &ways)),
            );
        }
        Ok(hands)
    }

    /// The indexes of the kept dice among `size` dice, counted from the highest.
    fn compute_kept_range(&self, size: usize) -> Range<usize> {
        self.keep_drop_rules.iter().fold(0..size, |Range { start, end }, rule| match *rule {
            KeepDropRule::KeepHighest(n) => start..end.min(start.saturating_add(n)),
            KeepDropRule::KeepLowest(n) => start.max(end.saturating_sub(n))..end,
            KeepDropRule::DropHighest(n) => end.min(start.saturating_add(n))..end,
            KeepDropRule::DropLowest(n) => start..start.max(end.saturating_sub(n)),
        })
    }

    /// Splits an exploding pool into cases of fixed size, and returns them with the die that they roll.
    fn split_into_cases(
        &self,
        count: usize,
        budget: &Budget,
    ) -> Result<(Distribution, Vec<ExplosionCase>), Limit> {
        let depth = self.explosions.unwrap_or(0);
        self.die.check_range(count.saturating_mul(depth + 1))?;
        budget.charge_storage(self.die.outcome_count(), 1)?;
        let last_index = self.die.outcome_count() - 1;
        if self.explosions.is_none() || last_index == 0 {
            let single_case = ExplosionCase {
                max_face_count: 0,
                other_count: count.saturating_mul(depth + 1),
                ways: UBig::ONE,
            };
            return Ok((self.die.clone(), vec![single_case]));
        }
        let width = count_power_words(self.die.total(), count.saturating_mul(depth + 1));
        let size = count.saturating_mul(count).saturating_mul(depth);
        budget.charge_storage(size, width)?;
        budget.charge_multiplications(size.saturating_mul(depth), width, width / 8 + 1)?;

        // An initial die either stops on a lower face after some explosions, or shows the highest face on
        // every roll.
        let (max_face_weight, total) = (&self.die.weights()[last_index], self.die.total());
        let stop_weights: Vec<_> = (0..=depth)
            .map(|max_face_count| max_face_weight.pow(max_face_count) * total.pow(depth - max_face_count))
            .collect();
        let (mut cases, mut weights_by_max_face_count) = (Vec::new(), vec![UBig::ONE]);
        for (other_count, binomial) in compute_binomials(count, count).into_iter().enumerate() {
            let capped_roll_count = (count - other_count) * (depth + 1);
            let scale = binomial * max_face_weight.pow(capped_roll_count);
            let case = |(max_face_count, ways): (usize, &UBig)| ExplosionCase {
                max_face_count: max_face_count + capped_roll_count,
                other_count,
                ways: ways * &scale,
            };
            cases.extend(weights_by_max_face_count.iter().enumerate().map(case));
            let mut next = vec![UBig::ZERO; weights_by_max_face_count.len() + depth];
            for (max_face_count, ways) in weights_by_max_face_count.iter().enumerate() {
                for (extra_count, weight) in stop_weights.iter().enumerate() {
                    next[max_face_count + extra_count] += ways * weight;
                }
            }
            weights_by_max_face_count = next;
        }
        Ok((
            Distribution::from_sorted(
                self.die.iter().take(last_index).map(|(face, weight)| (face, weight.clone())),
            ),
            cases,
        ))
    }
}

fn compute_kept_score(
    enumerator: PoolEnumerator,
    test: Option<FaceTest>,
    budget: &Budget,
) -> Result<Distribution, Limit> {
    if enumerator.kept.is_empty() {
        return Ok(Distribution::from_constant(0));
    }
    if test.is_none() && enumerator.die.is_dense() {
        return sum_kept(
            enumerator.die,
            enumerator.count,
            enumerator.count - enumerator.kept.end..enumerator.count - enumerator.kept.start,
            budget,
        );
    }
    let (query, mut accumulator) =
        (test.map_or(PoolQuery::Total, PoolQuery::Count), WeightAccumulator::default());
    for (hand, ways) in enumerator.enumerate_hands(Some(&[query]), budget)? {
        accumulator.add(hand.answer_query(query), ways);
    }
    Ok(accumulator.finish())
}
