//! Checks that level bands have no gaps and no overlaps.

use crate::load::Spanned;
use tablewright_engine::expr::Band;
use tablewright_engine::source::{Code, Diagnostic, Diagnostics};

/// `bands` must be in ascending order.
pub(super) fn check_bands(bands: &[Spanned<Band>], diagnostics: &mut Diagnostics) {
    let Some(mut highest) = bands.first() else { return };
    for current in &bands[1..] {
        let (band, span) = (current.value, current.span);
        let (previous, previous_span) = (highest.value, highest.span);
        if band.low <= previous.high {
            let overlap = Band { low: band.low, high: band.high.min(previous.high) };
            let diagnostic = Diagnostic::new(
                Code::BandOverlap,
                span,
                format!("level bands `{previous}` and `{band}` overlap at level {overlap}"),
            );
            diagnostics.push(
                diagnostic
                    .with_related(previous_span, "the overlapping band")
                    .with_help("end the earlier band before this one starts"),
            );
        } else if band.low > previous.high + 1 {
            let gap = Band { low: previous.high + 1, high: band.low - 1 };
            let help = format!(
                "add a row for {gap}, or extend the previous band to `{}`",
                Band { low: previous.low, ..gap }
            );
            let diagnostic = Diagnostic::new(
                Code::BandGap,
                span,
                format!("no row covers level {gap}, between bands `{previous}` and `{band}`"),
            );
            diagnostics.push(diagnostic.with_related(previous_span, "the previous band").with_help(help));
        }
        if band.high > previous.high {
            highest = current;
        }
    }
}
