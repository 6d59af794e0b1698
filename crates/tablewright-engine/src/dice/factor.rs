//! A die as a ratio of two short polynomials.
//!
//! With `x` counting down from the highest face, a fair d20 is `(1 - x^20) / (1 - x)`: two terms and a
//! running sum instead of twenty terms. Rerolls and clamps add a term or two. The weights of an exploding die
//! repeat periodically, scaled by a constant ratio, which one more divisor factors out.

use dashu_int::{IBig, UBig, Word};

/// Terms as `(power, coefficient)`, in ascending order of power, with no zero coefficient.
pub(crate) type SparsePolynomial = Vec<(usize, IBig)>;

/// The polynomial `1 - ratio * x^period`.
#[derive(Clone, Copy)]
pub(crate) struct Divisor {
    pub period: usize,
    pub ratio: Word,
}

impl Divisor {
    pub(crate) fn to_polynomial(self) -> SparsePolynomial {
        vec![(0, IBig::ONE), (self.period, -IBig::from(self.ratio))]
    }
}

pub(crate) struct Factor {
    /// The highest face.
    pub max_face: i64,
    /// The highest face minus the lowest.
    pub range_length: usize,
    pub numerator: SparsePolynomial,
    pub divisors: Vec<Divisor>,
}

impl Factor {
    /// `faces` must be ascending and non-empty.
    pub(crate) fn new(faces: &[i64], weights: &[UBig]) -> Self {
        let max_face = faces[faces.len() - 1];
        let terms = faces.iter().zip(weights).rev();
        let numerator =
            terms.map(|(face, weight)| ((max_face - face) as usize, weight.clone().into())).collect();
        let mut factor =
            Self { max_face, range_length: (max_face - faces[0]) as usize, numerator, divisors: Vec::new() };
        factor.try_divisor(Divisor { period: 1, ratio: 1 });
        if let Some(divisor) = factor.find_periodic_divisor() {
            factor.try_divisor(divisor);
        }
        factor
    }

    /// How many passes over a polynomial it takes to multiply it by this.
    pub(crate) fn count_passes(&self) -> usize {
        let words = self.numerator.iter().map(|(_, coefficient)| coefficient.as_sign_words().1.len());
        words.sum::<usize>() + self.divisors.len()
    }

    /// Applies `divisor` if it shortens the numerator. Any divisor preserves the value, so a wrong guess
    /// costs only the attempt.
    fn try_divisor(&mut self, divisor: Divisor) {
        let numerator = multiply_polynomials(&self.numerator, &divisor.to_polynomial());
        if numerator.len() + 1 < self.numerator.len() {
            self.numerator = numerator;
            self.divisors.push(divisor);
        }
    }

    /// Searches the middle of the numerator for two terms that recur with the same period and ratio.
    fn find_periodic_divisor(&self) -> Option<Divisor> {
        let terms = self.numerator.get(self.numerator.len() / 3..)?;
        (1..terms.len().saturating_sub(1).min(8)).find_map(|offset| {
            let period = terms[offset].0 - terms[0].0;
            let ratio = Word::try_from(&terms[offset].1 / &terms[0].1).ok()?;
            let is_repeated =
                |index: usize| terms[index + offset] == (terms[index].0 + period, &terms[index].1 * ratio);
            (is_repeated(0) && is_repeated(1)).then_some(Divisor { period, ratio })
        })
    }
}

/// Sorts `terms`, sums those of equal power, and removes zero coefficients.
pub(crate) fn combine_like_terms(mut terms: SparsePolynomial) -> SparsePolynomial {
    terms.sort_by_key(|term| term.0);
    terms.dedup_by(|later, earlier| {
        let is_same_power = later.0 == earlier.0;
        if is_same_power {
            earlier.1 += &later.1;
        }
        is_same_power
    });
    terms.retain(|term| !term.1.is_zero());
    terms
}

pub(crate) fn multiply_polynomials(a: &SparsePolynomial, b: &SparsePolynomial) -> SparsePolynomial {
    let mut terms = Vec::with_capacity(a.len() * b.len());
    for (power, coefficient) in b {
        terms.extend(a.iter().map(|term| (term.0 + power, &term.1 * coefficient)));
    }
    combine_like_terms(terms)
}
