//! Round steps for the axes of charts and histograms.

/// The smallest of 1, 2 or 5 times a power of ten, from 1e-9 up, that `is_large_enough`.
pub(crate) fn find_round_step(is_large_enough: impl Fn(f64) -> bool) -> f64 {
    // Parsing is exact on every platform, where `powi` is not.
    let powers = (-9..=307).filter_map(|exponent| format!("1e{exponent}").parse::<f64>().ok());
    powers
        .flat_map(|power| [power, 2.0 * power, 5.0 * power])
        .find(|step| is_large_enough(*step))
        .unwrap_or(f64::MAX)
}
