//! A polynomial packed into one long integer, a fixed number of words to each weight.
//!
//! Multiplying by a [`Factor`] is then a few linear passes over memory, with no allocation per weight.
//! Intermediate values may be negative; they wrap around, and the final product is exact.

use dashu_base::Sign;
use dashu_int::{DoubleWord, UBig, Word};

use super::factor::{Divisor, Factor};
use super::{Budget, Distribution, Limit};

/// Slot `i` holds the weight of the outcome `max_outcome - i`.
pub(crate) struct PackedPolynomial {
    max_outcome: i64,
    width: usize,
    words: Vec<Word>,
}

impl PackedPolynomial {
    /// No weight may ever need more than `width` words.
    pub(crate) fn new(width: usize) -> Self {
        Self { max_outcome: 0, width, words: Vec::new() }
    }

    pub(crate) fn from_distribution(distribution: &Distribution, width: usize) -> Self {
        let mut packed = Self::new(width);
        for (outcome, weight) in distribution.iter().rev() {
            packed.add_weight(outcome, weight);
        }
        packed
    }

    pub(crate) fn add_weight(&mut self, outcome: i64, weight: &UBig) {
        let start = self.ensure_slots(outcome, self.width);
        add_multiple(&mut self.words[start..], weight.as_words(), 1);
    }

    pub(crate) fn add(&mut self, other: &Self) {
        if !other.words.is_empty() {
            let start = self.ensure_slots(other.max_outcome, other.words.len());
            add_multiple(&mut self.words[start..], &other.words, 1);
        }
    }

    /// Adds `other`, which may be narrower, with its outcomes moved up by `shift` and its weights times `scale`.
    pub(crate) fn add_scaled(
        &mut self,
        other: &Self,
        shift: i64,
        scale: &UBig,
        budget: &Budget,
    ) -> Result<(), Limit> {
        budget.charge_each(other.words.len(), scale.as_words().len() + 4)?;
        let start =
            self.ensure_slots(other.max_outcome + shift, other.words.len() / other.width * self.width);
        for (target, weight) in
            self.words[start..].chunks_mut(self.width).zip(other.words.chunks(other.width))
        {
            for (word_index, &word) in weight.iter().enumerate().filter(|pair| *pair.1 != 0) {
                add_multiple(&mut target[word_index..], scale.as_words(), word);
            }
        }
        Ok(())
    }

    /// Grows the buffer to hold `length` words from the slot of `outcome`, and returns that slot's word
    /// index.
    fn ensure_slots(&mut self, outcome: i64, length: usize) -> usize {
        if self.words.is_empty() {
            self.max_outcome = outcome;
        } else if outcome > self.max_outcome {
            self.words
                .splice(0..0, std::iter::repeat_n(0, (outcome - self.max_outcome) as usize * self.width));
            self.max_outcome = outcome;
        }
        let start = (self.max_outcome - outcome) as usize * self.width;
        self.words.resize(self.words.len().max(start + length), 0);
        start
    }

    /// Adds one roll of a die to every outcome.
    pub(crate) fn multiply_by_factor(&mut self, factor: &Factor, budget: &Budget) -> Result<(), Limit> {
        if self.words.is_empty() {
            return Ok(());
        }
        let length = self.words.len() + factor.range_length * self.width;
        budget.charge_each(length + 32, factor.count_passes() + 1)?;
        let mut product = vec![0; length];
        for (power, coefficient) in &factor.numerator {
            let (sign, multipliers) = coefficient.as_sign_words();
            for (shift, &multiplier) in multipliers.iter().enumerate() {
                let Some(target) = product.get_mut(power * self.width + shift..) else { continue };
                match sign {
                    Sign::Positive => add_multiple(target, &self.words, multiplier),
                    Sign::Negative => subtract_multiple(target, &self.words, multiplier),
                }
            }
        }
        for &divisor in &factor.divisors {
            divide_exactly(&mut product, divisor, self.width);
        }
        (self.max_outcome, self.words) = (self.max_outcome + factor.max_face, product);
        Ok(())
    }

    /// Kronecker substitution: one long multiplication does the whole convolution.
    pub(crate) fn multiply_by_packed(&mut self, other: &Self, budget: &Budget) -> Result<(), Limit> {
        budget.charge_multiplications(1, self.words.len(), other.words.len())?;
        self.words = (UBig::from_words(&self.words) * UBig::from_words(&other.words)).as_words().to_vec();
        self.max_outcome += other.max_outcome;
        Ok(())
    }

    pub(crate) fn unpack(&self) -> Distribution {
        let slots = self.words.chunks(self.width).enumerate().rev();
        Distribution::from_sorted(
            slots.map(|(slot, words)| (self.max_outcome - slot as i64, UBig::from_words(words))),
        )
    }
}

/// `a * b + c + d` as a low and a high word. The result cannot overflow two words.
#[inline(always)]
fn multiply_add(a: Word, b: Word, c: Word, d: Word) -> (Word, Word) {
    let wide = a as DoubleWord * b as DoubleWord + c as DoubleWord + d as DoubleWord;
    (wide as Word, (wide >> Word::BITS) as Word)
}

fn add_multiple(target: &mut [Word], source: &[Word], multiplier: Word) {
    let mut carry = 0;
    for (word, &source_word) in target.iter_mut().zip(source) {
        (*word, carry) = multiply_add(source_word, multiplier, *word, carry);
    }
    propagate_carry(target, source.len(), carry, Word::overflowing_add);
}

fn subtract_multiple(target: &mut [Word], source: &[Word], multiplier: Word) {
    let mut borrow = 0;
    for (word, &source_word) in target.iter_mut().zip(source) {
        // `a - b` is `!(!a + b)`, which lets subtraction share the one wide operation.
        let (low, high) = multiply_add(source_word, multiplier, !*word, borrow);
        (*word, borrow) = (!low, high);
    }
    propagate_carry(target, source.len(), borrow, Word::overflowing_sub);
}

fn propagate_carry(
    target: &mut [Word],
    start: usize,
    mut carry: Word,
    apply: impl Fn(Word, Word) -> (Word, bool),
) {
    for word in target.iter_mut().skip(start) {
        if carry == 0 {
            break;
        }
        let (result, overflowed) = apply(*word, carry);
        (*word, carry) = (result, Word::from(overflowed));
    }
}

/// Exact division by `1 - ratio * x^period`: a running sum.
fn divide_exactly(words: &mut [Word], divisor: Divisor, width: usize) {
    let (lag, mut carry) = (divisor.period * width, 0);
    for index in lag..words.len() {
        (words[index], carry) = multiply_add(words[index - lag], divisor.ratio, words[index], carry);
    }
}
