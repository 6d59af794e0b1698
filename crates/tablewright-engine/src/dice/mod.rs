//! Exact distributions, dice pools and absorbing chains. No I/O and no spans.
//!
//! Weights are integers over a common denominator. Fractions are reduced only on request.

mod budget;
mod chain;
mod compare;
mod die;
mod distribution;
mod factor;
mod hand;
mod keep;
mod packed;
mod pool;
mod sum;

pub use budget::{Budget, Limit, WORK_LIMIT};
pub use chain::{Chain, Solution, SolveError, Weights};
pub use compare::{Comparison, FaceTest};
pub use distribution::{Distribution, WeightAccumulator, count_words, lcm, to_fraction};
pub use hand::{Hand, PoolQuery};
pub use pool::{KeepDropRule, Pool};
