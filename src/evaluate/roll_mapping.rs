//! Maps the results of a roll to the rows of a table.

use dashu_int::UBig;

use tablewright_engine::dice::Distribution;
use tablewright_engine::expr::Band;

pub struct RollMapping {
    /// Every possible result, in ascending order.
    results: Vec<i64>,
    /// For each row, the range of indexes in `results` that selects it.
    pub result_ranges: Vec<std::ops::Range<usize>>,
    /// The highest face, if the table writes it as 0.
    pub zero_face: Option<i64>,
    /// The rows whose band has a bound outside the range of the roll.
    pub partly_unreachable_rows: Vec<usize>,
    /// For each index in `results`, the total weight of the results before it.
    cumulative_weights: Vec<UBig>,
}

impl RollMapping {
    pub fn new(roll: &Distribution, bands: &[Band]) -> Self {
        let mut outcomes: Vec<_> = roll.iter().collect();
        // The highest face of a d10 or a d100 is marked 0 or 00.
        let has_zero_face = matches!(
            (roll.min_outcome(), roll.max_outcome(), roll.outcome_count()),
            (1, 10, 10) | (1, 100, 100)
        ) && bands.iter().any(|band| band.low == 0)
            && !bands.iter().any(|band| band.contains(roll.max_outcome()));
        if has_zero_face {
            outcomes.rotate_right(1);
            outcomes[0].0 = 0;
        }
        let results: Vec<_> = outcomes.iter().map(|&(result, _)| result).collect();
        let find_result_indexes = |band: &Band| {
            results.partition_point(|&result| result < band.low)
                ..results.partition_point(|&result| result <= band.high)
        };
        let mut cumulative_weights = vec![UBig::ZERO];
        for &(_, weight) in &outcomes {
            cumulative_weights.push(&cumulative_weights[cumulative_weights.len() - 1] + weight);
        }
        let is_out_of_range = |bound: i64| {
            !matches!(bound, i64::MIN | i64::MAX)
                && !(results[0]..=results[results.len() - 1]).contains(&bound)
        };
        let partly_unreachable_rows = (0..bands.len())
            .filter(|&row| is_out_of_range(bands[row].low) || is_out_of_range(bands[row].high))
            .collect();
        Self {
            result_ranges: bands.iter().map(find_result_indexes).collect(),
            zero_face: has_zero_face.then(|| roll.max_outcome()),
            partly_unreachable_rows,
            results,
            cumulative_weights,
        }
    }

    pub fn get_row_weight(&self, row: usize) -> UBig {
        &self.cumulative_weights[self.result_ranges[row].end]
            - &self.cumulative_weights[self.result_ranges[row].start]
    }

    pub fn result_count(&self) -> usize {
        self.results.len()
    }

    /// Returns the band of the results at `indexes`, which must not be empty.
    pub fn get_band(&self, indexes: std::ops::Range<usize>) -> Band {
        Band { low: self.results[indexes.start], high: self.results[indexes.end - 1] }
    }
}
