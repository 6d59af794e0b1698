//! Comparison, minimum and maximum of two rolls, each in one pass over cumulative weights.

use std::cmp::Ordering;

use dashu_int::UBig;

use super::{Budget, Distribution, Limit, count_words};

/// A comparison operator.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Comparison {
    /// The operator `<`.
    Less,
    /// The operator `<=`.
    AtMost,
    /// The operator `==`.
    Equal,
    /// The operator `!=`.
    Unequal,
    /// The operator `>=`.
    AtLeast,
    /// The operator `>`.
    Greater,
}

impl Comparison {
    /// The same comparison with its sides swapped.
    pub fn swap_sides(self) -> Self {
        match self {
            Self::Less => Self::Greater,
            Self::AtMost => Self::AtLeast,
            Self::AtLeast => Self::AtMost,
            Self::Greater => Self::Less,
            Self::Equal | Self::Unequal => self,
        }
    }

    /// Whether the comparison is true when `left.cmp(right)` is `order`.
    pub fn is_satisfied_by(self, order: Ordering) -> bool {
        match self {
            Self::Less => order.is_lt(),
            Self::AtMost => order.is_le(),
            Self::Equal => order.is_eq(),
            Self::Unequal => order.is_ne(),
            Self::AtLeast => order.is_ge(),
            Self::Greater => order.is_gt(),
        }
    }
}

/// A condition on one face, such as "5 or more".
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct FaceTest(pub Comparison, pub i64);

impl FaceTest {
    /// Whether the comparison is true with `face` as its left operand.
    pub fn matches(self, face: i64) -> bool {
        self.0.is_satisfied_by(face.cmp(&self.1))
    }
}

impl Distribution {
    /// The total weight of the outcomes that satisfy `predicate`.
    pub fn sum_weights_where(&self, predicate: impl Fn(i64) -> bool) -> UBig {
        self.iter().filter(|pair| predicate(pair.0)).fold(UBig::ZERO, |sum, pair| sum + pair.1)
    }

    /// 1 where this roll passes the test, and 0 otherwise.
    pub fn apply_test(&self, test: FaceTest, budget: &Budget) -> Result<Self, Limit> {
        budget.charge_each(self.outcome_count(), 4 + count_words(self.total()))?;
        Ok(Self::from_bernoulli(self.sum_weights_where(|outcome| test.matches(outcome)), self.total()))
    }

    /// 1 where the comparison holds between two independent rolls, and 0 otherwise.
    pub fn compare(&self, comparison: Comparison, other: &Self, budget: &Budget) -> Result<Self, Limit> {
        budget.charge_multiplications(
            self.outcome_count() + other.outcome_count(),
            count_words(self.total()),
            count_words(other.total()),
        )?;
        let (mut greater, mut equal, mut right_below) = (UBig::ZERO, UBig::ZERO, UBig::ZERO);
        for (_, left_weight, right_weight) in self.zip_outcomes(other) {
            greater += left_weight * &right_below;
            equal += left_weight * right_weight;
            right_below += right_weight;
        }
        let total = self.total() * other.total();
        let less = &total - &greater - &equal;
        let cases = [(Ordering::Less, less), (Ordering::Equal, equal), (Ordering::Greater, greater)];
        let true_weight =
            cases.into_iter().filter(|case| comparison.is_satisfied_by(case.0)).map(|case| case.1).sum();
        Ok(Self::from_bernoulli(true_weight, &total))
    }

    /// The greater of two independent rolls.
    pub fn max_with(&self, other: &Self, budget: &Budget) -> Result<Self, Limit> {
        let (outcome_count, widths) = (
            self.outcome_count() + other.outcome_count(),
            [count_words(self.total()), count_words(other.total())],
        );
        budget.charge_multiplications(2 * outcome_count, widths[0], widths[1])?;
        budget.charge_storage(outcome_count, widths[0] + widths[1])?;
        let (mut left_below, mut right_at_most) = (UBig::ZERO, UBig::ZERO);
        Ok(Self::from_sorted(self.zip_outcomes(other).map(|(outcome, left_weight, right_weight)| {
            right_at_most += right_weight;
            let weight = left_weight * &right_at_most + &left_below * right_weight;
            left_below += left_weight;
            (outcome, weight)
        })))
    }

    /// The lesser of two independent rolls.
    pub fn min_with(&self, other: &Self, budget: &Budget) -> Result<Self, Limit> {
        self.negate(budget)?.max_with(&other.negate(budget)?, budget)?.negate(budget)
    }

    /// The distribution with the sign of every outcome reversed.
    pub fn negate(&self, budget: &Budget) -> Result<Self, Limit> {
        self.map(budget, |outcome| -outcome)
    }

    /// Every outcome of either roll in ascending order, with its weight in each.
    fn zip_outcomes<'a>(&'a self, other: &'a Self) -> impl Iterator<Item = (i64, &'a UBig, &'a UBig)> {
        static ZERO_WEIGHT: UBig = UBig::ZERO;
        let mut sides = [self.iter().peekable(), other.iter().peekable()];
        std::iter::from_fn(move || {
            let outcome = sides.iter_mut().filter_map(|side| side.peek().map(|pair| pair.0)).min()?;
            let [left_weight, right_weight] = sides
                .each_mut()
                .map(|side| side.next_if(|pair| pair.0 == outcome).map_or(&ZERO_WEIGHT, |pair| pair.1));
            Some((outcome, left_weight, right_weight))
        })
    }
}
