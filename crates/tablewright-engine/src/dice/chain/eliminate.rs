//! Bareiss's elimination on a sparse matrix: integers throughout, and every division exact.
//!
//! The steps are recorded, so components with the same matrix share one elimination.

use std::collections::{BTreeMap, BTreeSet};

use dashu_int::IBig;

use crate::dice::{Budget, Limit};

/// Rows as maps from column to entry. Its leading minors must not be zero.
pub(crate) type Matrix = Vec<BTreeMap<usize, IBig>>;

pub(crate) struct Elimination {
    /// The upper triangle, without the diagonal.
    rows: Matrix,
    /// 1, then each diagonal entry. The last is the determinant.
    pivots: Vec<IBig>,
    /// For each pivot, the rows that its row was subtracted from, with their entry in its column.
    steps: Vec<Vec<(usize, IBig)>>,
}

fn count_signed_words(number: &IBig) -> usize {
    number.as_sign_words().1.len()
}

impl Elimination {
    pub(crate) fn new(mut rows: Matrix, budget: &Budget) -> Result<Self, Limit> {
        let mut rows_by_column = vec![BTreeSet::new(); rows.len()];
        for (index, row) in rows.iter().enumerate() {
            for &column in row.keys() {
                rows_by_column[column].insert(index);
            }
        }
        // A row with no entry in the pivot's column is only scaled, which is deferred until the row is next
        // used.
        let mut scaled_to = vec![0; rows.len()];
        let (mut pivots, mut steps) = (vec![IBig::ONE], Vec::new());
        for index in 0..rows.len() {
            let mut row = std::mem::take(&mut rows[index]);
            let width = count_signed_words(&pivots[index]) + 1;
            budget.charge_multiplications(3 * row.len(), width, width)?;
            budget.charge_storage(row.len(), width)?;
            for entry in row.values_mut() {
                *entry = &*entry * &pivots[index] / &pivots[scaled_to[index]];
            }
            let pivot = row.remove(&index).unwrap_or_default();
            let mut step = Vec::new();
            for later_row in std::mem::take(&mut rows_by_column[index]).split_off(&(index + 1)) {
                let target = &mut rows[later_row];
                budget.charge_multiplications(4 * (target.len() + row.len()), width, width)?;
                let multiplier = target.remove(&index).unwrap_or_default();
                for entry in target.values_mut() {
                    *entry *= &pivot;
                }
                for (&column, entry) in &row {
                    *target.entry(column).or_default() -= entry * &multiplier;
                    rows_by_column[column].insert(later_row);
                }
                for entry in target.values_mut() {
                    *entry /= &pivots[scaled_to[later_row]];
                }
                scaled_to[later_row] = index + 1;
                step.push((later_row, multiplier));
            }
            rows[index] = row;
            pivots.push(pivot);
            steps.push(step);
        }
        Ok(Self { rows, pivots, steps })
    }

    pub(crate) fn determinant(&self) -> &IBig {
        &self.pivots[self.rows.len()]
    }

    /// Turns the right-hand side into the solution times the determinant.
    pub(crate) fn solve(&self, values: &mut [IBig], budget: &Budget) -> Result<(), Limit> {
        if values.len() == 1 {
            return Ok(());
        }
        let entry_count: usize =
            self.rows.iter().zip(&self.steps).map(|(row, step)| row.len() + step.len() + 2).sum();
        let width = count_signed_words(self.determinant());
        budget.charge_multiplications(
            3 * entry_count,
            values.iter().map(count_signed_words).max().unwrap_or(0) + width,
            width,
        )?;

        let mut scaled_to = vec![0; values.len()];
        for (index, step) in self.steps.iter().enumerate() {
            if scaled_to[index] != index {
                values[index] = &values[index] * &self.pivots[index] / &self.pivots[scaled_to[index]];
            }
            for (later_row, multiplier) in step {
                let scaled = &values[*later_row] * &self.pivots[index + 1] - &values[index] * multiplier;
                values[*later_row] = scaled / &self.pivots[scaled_to[*later_row]];
                scaled_to[*later_row] = index + 1;
            }
        }
        for (index, row) in self.rows.iter().enumerate().rev() {
            let scaled = &values[index] * self.determinant();
            let rest = row.iter().fold(scaled, |rest, (&column, entry)| rest - &values[column] * entry);
            values[index] = rest / &self.pivots[index + 1];
        }
        Ok(())
    }
}
