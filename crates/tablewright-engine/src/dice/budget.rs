//! The step budget that bounds the time and memory of one evaluation.

use std::cell::Cell;

/// The maximum number of steps for one expression or process. A step is about a nanosecond.
pub const WORK_LIMIT: u64 = 1_500_000_000;

/// Memory is charged in steps, so one limit bounds both time and memory.
const STEPS_PER_BYTE: usize = 2;

/// The size of a stored outcome, excluding the words of its weight.
const BYTES_PER_OUTCOME: usize = 48;

/// The limit that a computation exceeded.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Limit {
    /// More than [`WORK_LIMIT`] steps were charged.
    Work,
    /// A total of dice does not fit a machine word.
    Range,
}

/// Counts steps, not time, so that a book is accepted or rejected identically on every machine.
#[derive(Debug, Default)]
pub struct Budget {
    used_steps: Cell<u64>,
}

impl Budget {
    /// The steps charged so far, including a charge that failed.
    pub fn used_steps(&self) -> u64 {
        self.used_steps.get()
    }

    /// Adds `steps`, and fails if the total exceeds [`WORK_LIMIT`].
    pub fn charge(&self, steps: u64) -> Result<(), Limit> {
        self.used_steps.set(self.used_steps.get().saturating_add(steps));
        if self.used_steps.get() > WORK_LIMIT { Err(Limit::Work) } else { Ok(()) }
    }

    /// Charges for `count` operations of `steps` each.
    pub fn charge_each(&self, count: usize, steps: usize) -> Result<(), Limit> {
        self.charge((count as u64).saturating_mul(steps as u64))
    }

    /// Charges for `count` multiplications of numbers that are `a_words` and `b_words` words long.
    pub fn charge_multiplications(&self, count: usize, a_words: usize, b_words: usize) -> Result<(), Limit> {
        let (short, long) = (a_words.min(b_words), a_words.max(b_words));
        // Long products are cheaper than schoolbook, and flatten out with the number-theoretic transform.
        let per_word = short.min(5 * short.isqrt()).min(260);
        self.charge_each(count, long.saturating_mul(per_word + 1).saturating_add(25))
    }

    /// Charges for `count` reductions to lowest terms of fractions that are `words` words long.
    pub fn charge_reductions(&self, count: usize, words: usize) -> Result<(), Limit> {
        self.charge_each(count, words.saturating_mul(words.saturating_mul(2).saturating_add(250)))
    }

    /// Charges for storing `count` outcomes whose weights are `words` words long.
    pub fn charge_storage(&self, count: usize, words: usize) -> Result<(), Limit> {
        let bytes = words.saturating_mul(8).saturating_add(BYTES_PER_OUTCOME);
        self.charge_each(count, bytes.saturating_mul(STEPS_PER_BYTE))
    }
}
