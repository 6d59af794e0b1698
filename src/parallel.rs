//! The one way in which parallel jobs report diagnostics.

use rayon::prelude::*;
use tablewright_engine::source::Diagnostics;

/// Runs `job` on each item in parallel. Results and diagnostics keep the order of `items`.
pub(crate) fn map_with_diagnostics<T: Send, R: Send>(
    items: impl IntoParallelIterator<Item = T>,
    diagnostics: &mut Diagnostics,
    job: impl Fn(T, &mut Diagnostics) -> R + Sync,
) -> Vec<R> {
    let run_job = |item| {
        let mut job_diagnostics = Vec::new();
        (job(item, &mut job_diagnostics), job_diagnostics)
    };
    let (results, all_diagnostics): (Vec<R>, Vec<Diagnostics>) = items.into_par_iter().map(run_job).unzip();
    diagnostics.extend(all_diagnostics.into_iter().flatten());
    results
}
