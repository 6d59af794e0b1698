//! One outcome of a pool, and the queries on it.

use std::ops::Range;

use dashu_int::UBig;
use indexmap::IndexMap;
use rustc_hash::FxBuildHasher;

use super::distribution::count_power_words;
use super::{Budget, Distribution, FaceTest, Limit, count_words};

/// One outcome of a pool: its distinct faces in descending order, each with the number of dice that show it.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Hand(Vec<(i64, usize)>);

/// A function from a [`Hand`] to an integer.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum PoolQuery {
    /// The sum of all dice.
    Total,
    /// The number of dice.
    Size,
    /// The number of dice that match the test.
    Count(FaceTest),
    /// The sum of the N highest dice.
    Highest(usize),
    /// The sum of the N lowest dice.
    Lowest(usize),
    /// How many faces show on two dice or more.
    Sets,
    /// How many dice show the commonest face.
    LargestSet,
    /// The commonest face; the highest of them on a tie.
    SetFace,
    /// The length of the longest sequence of consecutive faces.
    LongestRun,
}

/// The partial result of a query, followed by the run length and previous face where the query needs them.
type QueryState = [i64; 3];

pub(super) fn count_overlap(a: &Range<usize>, b: &Range<usize>) -> usize {
    a.end.min(b.end).saturating_sub(a.start.max(b.start))
}

impl PoolQuery {
    /// Updates `state` with the dice at `indexes`, which all show `face`. Indexes count from the highest of
    /// `size` dice.
    fn update_state(self, state: QueryState, face: i64, indexes: Range<usize>, size: usize) -> QueryState {
        let ([result, run_length, previous_face], dice_count) = (state, indexes.len() as i64);
        let add_to_result = |amount: i64| [result + amount, 0, 0];
        match self {
            Self::Total => add_to_result(face * dice_count),
            Self::Size => add_to_result(dice_count),
            Self::Count(test) => add_to_result(if test.matches(face) { dice_count } else { 0 }),
            Self::Highest(limit) => add_to_result(face * count_overlap(&indexes, &(0..limit)) as i64),
            Self::Lowest(limit) => {
                add_to_result(face * count_overlap(&indexes, &(size.saturating_sub(limit)..size)) as i64)
            }
            Self::Sets => add_to_result(i64::from(dice_count > 1)),
            Self::LargestSet => [result.max(dice_count), 0, 0],
            Self::SetFace if dice_count > run_length => [face, dice_count, 0],
            Self::SetFace => state,
            Self::LongestRun => {
                let run_length = if previous_face == face + 1 { run_length + 1 } else { 1 };
                [result.max(run_length), run_length, face]
            }
        }
    }
}

impl Hand {
    /// Builds a hand from `faces` in any order. Fails if the sum of their magnitudes reaches 2^61.
    pub fn from_faces(mut faces: Vec<i64>) -> Result<Self, Limit> {
        let magnitude_sum =
            faces.iter().fold(0u64, |magnitude_sum, face| magnitude_sum.saturating_add(face.unsigned_abs()));
        faces.sort_unstable_by(|a, b| b.cmp(a));
        let hand = Self(faces.chunk_by(|a, b| a == b).map(|run| (run[0], run.len())).collect());
        if magnitude_sum < 1 << 61 { Ok(hand) } else { Err(Limit::Range) }
    }

    /// Evaluates `query` on this hand. Every query gives 0 for an empty hand.
    pub fn answer_query(&self, query: PoolQuery) -> i64 {
        let (size, mut visited_count) = (self.0.iter().map(|group| group.1).sum(), 0);
        self.0.iter().fold(QueryState::default(), |state, &(face, dice_count)| {
            visited_count += dice_count;
            query.update_state(state, face, visited_count - dice_count..visited_count, size)
        })[0]
    }
}

/// A pool of a fixed size: the dice of `fixed_highest`, which rank above all others, and `count` rolls of
/// `die`.
pub(super) struct PoolEnumerator<'a> {
    pub fixed_highest: FaceGroup,
    pub die: &'a Distribution,
    pub count: usize,
    /// The indexes of the kept dice, counted from the highest.
    pub kept: Range<usize>,
}

/// Identifies a partial hand. Partial hands with equal keys are merged.
#[derive(PartialEq, Eq, Hash)]
struct PartialHandKey {
    assigned_count: usize,
    query_states: Vec<QueryState>,
    /// Empty unless every distinct hand is requested.
    identity: Hand,
}

/// A number of dice that show the same face.
#[derive(Clone, Copy)]
pub(super) struct FaceGroup {
    pub face: i64,
    pub count: usize,
}

impl PoolEnumerator<'_> {
    /// Hands with their weights, out of `die.total() ^ count`. Hands that give the same results for all
    /// `queries` are merged into one representative. If `queries` is `None`, every distinct hand is returned.
    pub(crate) fn enumerate_hands(
        &self,
        queries: Option<&[PoolQuery]>,
        budget: &Budget,
    ) -> Result<Vec<(Hand, UBig)>, Limit> {
        let (width, faces) =
            (count_power_words(self.die.total(), self.count), self.merge_equivalent_faces(queries));
        budget.charge_storage(self.count, width)?;
        let start = PartialHandKey {
            assigned_count: 0,
            query_states: vec![QueryState::default(); queries.map_or(0, <[_]>::len)],
            identity: Hand::default(),
        };
        let (key, hand) = self.append_group(&start, &Hand::default(), self.fixed_highest, queries);
        let mut states = IndexMap::<PartialHandKey, (Hand, UBig), FxBuildHasher>::default();
        states.insert(key, (hand, UBig::ONE));
        for (index, (face, weight)) in faces.iter().enumerate() {
            for (key, (hand, mut ways)) in std::mem::take(&mut states) {
                let remaining_count = self.fixed_highest.count + self.count - key.assigned_count;
                let is_last = index + 1 == faces.len();
                budget.charge_multiplications(
                    if is_last { 8 } else { 12 * (remaining_count + 1) },
                    width,
                    count_words(weight),
                )?;
                if is_last {
                    ways *= weight.pow(remaining_count);
                }
                for dice_count in if is_last { remaining_count } else { 0 }..=remaining_count {
                    let (key, hand) =
                        self.append_group(&key, &hand, FaceGroup { face: *face, count: dice_count }, queries);
                    if let Some(existing) = states.get_mut(&key) {
                        existing.1 += &ways;
                    } else {
                        budget
                            .charge_storage(1, width + 16 + 4 * hand.0.len() + 3 * key.query_states.len())?;
                        states.insert(key, (hand, ways.clone()));
                    }
                    ways = ways * weight * (remaining_count - dice_count) / (dice_count + 1);
                }
            }
        }
        Ok(states.into_values().collect())
    }

    fn append_group(
        &self,
        key: &PartialHandKey,
        hand: &Hand,
        group: FaceGroup,
        queries: Option<&[PoolQuery]>,
    ) -> (PartialHandKey, Hand) {
        let (mut hand, mut query_states) = (hand.clone(), key.query_states.clone());
        let kept_count = count_overlap(&(key.assigned_count..key.assigned_count + group.count), &self.kept);
        if kept_count > 0 {
            hand.0.push((group.face, kept_count));
            let first = key.assigned_count.saturating_sub(self.kept.start);
            for (state, query) in query_states.iter_mut().zip(queries.unwrap_or_default()) {
                *state = query.update_state(*state, group.face, first..first + kept_count, self.kept.len());
            }
        }
        let identity = if queries.is_some() { Hand::default() } else { hand.clone() };
        (PartialHandKey { assigned_count: key.assigned_count + group.count, query_states, identity }, hand)
    }

    /// The faces in descending order. Adjacent faces that no query distinguishes are merged.
    fn merge_equivalent_faces(&self, queries: Option<&[PoolQuery]>) -> Vec<(i64, UBig)> {
        let mut faces: Vec<_> = self.die.iter().rev().map(|(face, weight)| (face, weight.clone())).collect();
        faces.dedup_by(|lower, higher| {
            let ignores_difference = |query: &PoolQuery| match query {
                PoolQuery::Count(test) => test.matches(lower.0) == test.matches(higher.0),
                other => *other == PoolQuery::Size,
            };
            let is_equivalent = queries.is_some_and(|queries| queries.iter().all(ignores_difference));
            if is_equivalent {
                higher.1 += &lower.1;
            }
            is_equivalent
        });
        faces
    }
}
