//! Single dice, and the modifiers that apply to each die.

use dashu_int::UBig;

use super::distribution::count_power_words;
use super::{Budget, Distribution, FaceTest, Limit, WeightAccumulator, count_words};

impl Distribution {
    /// A fair die numbered from 1. `sides` must be at least 1.
    pub fn from_sides(sides: i64, budget: &Budget) -> Result<Self, Limit> {
        budget.charge_storage(usize::try_from(sides).unwrap_or(usize::MAX), 1)?;
        Ok(Self::from_sorted((1..=sides).map(|face| (face, UBig::ONE))))
    }

    /// A die with the given faces, which may repeat. There must be at least one.
    pub fn from_faces(faces: impl IntoIterator<Item = i64>) -> Self {
        let mut accumulator = WeightAccumulator::default();
        for face in faces {
            accumulator.add(face, UBig::ONE);
        }
        accumulator.finish().reduce_weights()
    }

    /// Rerolls once if the face matches `test`, and keeps the second roll.
    pub fn reroll_once(&self, test: FaceTest, budget: &Budget) -> Result<Self, Limit> {
        self.charge_power(self.outcome_count(), 2, budget)?;
        let reroll_weight = self.sum_weights_where(|face| test.matches(face));
        let reroll_or_keep_weight = &reroll_weight + self.total();
        let scale_weight = |(face, weight)| {
            (face, weight * if test.matches(face) { &reroll_weight } else { &reroll_or_keep_weight })
        };
        Ok(Self::from_sorted(self.iter().map(scale_weight)).reduce_weights())
    }

    /// Rerolls until the face does not match `test`. Returns `None` if every face matches.
    pub fn reroll_always(&self, test: FaceTest) -> Option<Self> {
        let kept: Vec<_> = self
            .iter()
            .filter(|pair| !test.matches(pair.0))
            .map(|(face, weight)| (face, weight.clone()))
            .collect();
        (!kept.is_empty()).then(|| Self::from_sorted(kept).reduce_weights())
    }

    /// On the highest face rolls again, at most `depth` times, and adds up `score` of each roll.
    pub fn explode(&self, depth: usize, score: impl Fn(i64) -> i64, budget: &Budget) -> Result<Self, Limit> {
        self.check_range(depth + 1)?;
        self.charge_power(self.outcome_count() * (depth + 1), depth + 1, budget)?;
        let (max_face, max_face_weight) = (self.max_outcome(), &self.weights()[self.outcome_count() - 1]);
        let mut accumulator = WeightAccumulator::default();
        for explosions in 0..=depth {
            let scale = max_face_weight.pow(explosions) * self.total().pow(depth - explosions);
            for (face, weight) in self.iter().filter(|pair| pair.0 != max_face || explosions == depth) {
                accumulator.add(explosions as i64 * score(max_face) + score(face), weight * &scale);
            }
        }
        Ok(accumulator.finish())
    }

    fn charge_power(&self, outcome_count: usize, exponent: usize, budget: &Budget) -> Result<(), Limit> {
        let width = count_power_words(self.total(), exponent);
        budget.charge_storage(outcome_count, width)?;
        budget.charge_multiplications(4 * outcome_count, width, count_words(self.total()))
    }
}
