//! Denominators kept as products of known factors, so that adding fractions needs no gcd.

use dashu_int::UBig;
use indexmap::IndexSet;
use rustc_hash::{FxBuildHasher, FxHashMap};

use crate::dice::{Budget, Limit, count_words};

/// A denominator, by its index in [`Scales`]. The default is 1.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub(crate) struct Scale(usize);

pub(crate) struct Scales<'a> {
    factors: IndexSet<UBig, FxBuildHasher>,
    /// The power of each factor, without trailing zeros.
    powers: IndexSet<Vec<usize>, FxBuildHasher>,
    ratios: FxHashMap<(Scale, Scale), UBig>,
    budget: &'a Budget,
}

impl<'a> Scales<'a> {
    pub(crate) fn new(budget: &'a Budget) -> Self {
        let powers = [Vec::new()].into_iter().collect();
        Self { factors: IndexSet::default(), powers, ratios: FxHashMap::default(), budget }
    }

    fn intern(&mut self, powers: Vec<usize>) -> Result<Scale, Limit> {
        self.budget.charge_each(powers.len() + 4, 8)?;
        Ok(Scale(self.powers.insert_full(powers).0))
    }

    pub(crate) fn multiply(&mut self, scale: Scale, factor: &UBig) -> Result<Scale, Limit> {
        if factor.is_one() {
            return Ok(scale);
        }
        let (index, _) = self.factors.insert_full(factor.clone());
        let mut powers = self.powers[scale.0].clone();
        powers.resize(powers.len().max(index + 1), 0);
        powers[index] += 1;
        self.intern(powers)
    }

    /// A common multiple of `a` and `b`, with the higher power of each factor.
    pub(crate) fn find_common_multiple(&mut self, a: Scale, b: Scale) -> Result<Scale, Limit> {
        if a == b {
            return Ok(a);
        }
        let (a, b) = (&self.powers[a.0], &self.powers[b.0]);
        let get_max_power = |index| a.get(index).max(b.get(index)).copied().unwrap_or(0);
        self.intern((0..a.len().max(b.len())).map(get_max_power).collect())
    }

    /// `to / from`, where `to` is a multiple of `from`.
    pub(crate) fn compute_ratio(&mut self, from: Scale, to: Scale) -> Result<&UBig, Limit> {
        if !self.ratios.contains_key(&(from, to)) {
            let mut ratio = UBig::ONE;
            for (index, power) in self.powers[to.0].iter().enumerate() {
                let exponent = power - self.powers[from.0].get(index).unwrap_or(&0);
                if exponent > 0 {
                    let word_count = count_words(&self.factors[index]) * exponent;
                    self.budget.charge_multiplications(1, count_words(&ratio) + word_count, word_count)?;
                    ratio *= self.factors[index].pow(exponent);
                }
            }
            self.budget.charge_storage(1, count_words(&ratio))?;
            self.ratios.insert((from, to), ratio);
        }
        Ok(&self.ratios[&(from, to)])
    }

    /// Rescales the numerators to a common denominator, and returns that denominator.
    pub(crate) fn convert_to_common_denominator<'n>(
        &mut self,
        fractions: impl Iterator<Item = (&'n mut UBig, Scale)>,
    ) -> Result<UBig, Limit> {
        let (fractions, budget): (Vec<_>, _) = (fractions.collect(), self.budget);
        let common = fractions
            .iter()
            .try_fold(Scale::default(), |multiple, (_, scale)| self.find_common_multiple(multiple, *scale))?;
        for (numerator, scale) in fractions {
            let ratio = self.compute_ratio(scale, common)?;
            budget.charge_multiplications(1, count_words(numerator), count_words(ratio))?;
            budget.charge_storage(1, count_words(ratio))?;
            *numerator *= ratio;
        }
        self.compute_ratio(Scale::default(), common).cloned()
    }
}
