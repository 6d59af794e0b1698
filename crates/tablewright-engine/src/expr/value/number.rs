//! Exact numbers of any size.

use std::cmp::Ordering;
use std::ops::{Add, Mul, Neg, Sub};
use std::sync::Arc;

use dashu_int::IBig;
use dashu_ratio::RBig;

/// Integers below this magnitude are stored in an `i64`, where the sum of two cannot overflow.
pub(crate) const SMALL_INTEGER_LIMIT: u64 = 1 << 60;

/// An exact rational number. Each has one representation, so equality and hashing can be derived.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Number(Repr);

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
enum Repr {
    Small(i64),
    Big(Arc<RBig>),
}

impl From<i64> for Number {
    fn from(integer: i64) -> Self {
        Self(if integer.unsigned_abs() < SMALL_INTEGER_LIMIT {
            Repr::Small(integer)
        } else {
            Repr::Big(Arc::new(integer.into()))
        })
    }
}

impl From<RBig> for Number {
    fn from(rational: RBig) -> Self {
        match i64::try_from(rational.numerator()) {
            Ok(integer) if rational.is_int() => integer.into(),
            _ => Self(Repr::Big(Arc::new(rational))),
        }
    }
}

impl Number {
    /// The integer 0, which is also the value of `false`.
    pub const ZERO: Self = Self(Repr::Small(0));
    /// The integer 1, which is also the value of `true`.
    pub const ONE: Self = Self(Repr::Small(1));

    /// The value as an `i64`, if it is an integer of magnitude below 2^60.
    pub fn as_small(&self) -> Option<i64> {
        match self.0 {
            Repr::Small(integer) => Some(integer),
            Repr::Big(_) => None,
        }
    }

    /// The exact value as a fraction in lowest terms.
    pub fn to_rational(&self) -> RBig {
        match &self.0 {
            Repr::Small(integer) => (*integer).into(),
            Repr::Big(rational) => (**rational).clone(),
        }
    }

    /// An approximation for charts and random sampling, never for a printed value.
    pub fn to_f64(&self) -> f64 {
        match &self.0 {
            Repr::Small(integer) => *integer as f64,
            Repr::Big(rational) => rational.to_f64_fast(),
        }
    }

    /// The lengths of the numerator and the denominator in machine words; zeros for a small integer.
    pub fn count_words(&self) -> [usize; 2] {
        match &self.0 {
            Repr::Small(_) => [0, 0],
            Repr::Big(rational) => {
                [rational.numerator().as_sign_words().1.len(), rational.denominator().as_words().len()]
            }
        }
    }

    /// `None` when dividing by zero.
    pub fn checked_div(&self, divisor: &Self) -> Option<Self> {
        (*divisor != Self::ZERO).then(|| (self.to_rational() / divisor.to_rational()).into())
    }

    /// The nearest multiple of `unit`, with ties rounded away from zero.
    pub fn round_to(&self, unit: &RBig) -> Self {
        (RBig::from((self.to_rational() / unit).round()) * unit).into()
    }

    /// Rounds to an integer with `round`, which must leave integers unchanged.
    pub fn round_with(&self, round: impl Fn(&RBig) -> IBig) -> Self {
        match &self.0 {
            Repr::Small(_) => self.clone(),
            Repr::Big(rational) => RBig::from(round(rational)).into(),
        }
    }
}

macro_rules! operator {
    ($name:ident, $method:ident, $checked:ident) => {
        impl $name for &Number {
            type Output = Number;

            fn $method(self, other: Self) -> Number {
                let small_result = self.as_small().zip(other.as_small()).and_then(|(a, b)| a.$checked(b));
                small_result
                    .map_or_else(|| self.to_rational().$method(other.to_rational()).into(), Number::from)
            }
        }
    };
}

operator!(Add, add, checked_add);
operator!(Sub, sub, checked_sub);
operator!(Mul, mul, checked_mul);

impl Neg for &Number {
    type Output = Number;

    fn neg(self) -> Number {
        &Number::ZERO - self
    }
}

impl Ord for Number {
    fn cmp(&self, other: &Self) -> Ordering {
        match (&self.0, &other.0) {
            (Repr::Small(a), Repr::Small(b)) => a.cmp(b),
            _ => self.to_rational().cmp(&other.to_rational()),
        }
    }
}

impl PartialOrd for Number {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

/// Formats as an integer, or as a fraction in lowest terms.
impl std::fmt::Display for Number {
    fn fmt(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
        match &self.0 {
            Repr::Small(integer) => integer.fmt(formatter),
            Repr::Big(rational) => rational.fmt(formatter),
        }
    }
}
