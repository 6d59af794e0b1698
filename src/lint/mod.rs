//! Lints for a book whose names and formulas are valid. Each submodule holds one group of lints.

mod bands;
mod checks;
mod expectations;
mod levels;
mod rolls;
mod scores;

use rayon::prelude::*;

use crate::evaluate::EvaluatedBook;
use crate::model::{Book, ItemDef};
use crate::parallel::map_with_diagnostics;
pub(crate) use levels::LintLevels;
pub(crate) use rolls::check_coverage;
use tablewright_engine::source::{Code, Diagnostic, Diagnostics};

/// Runs the lints that need no evaluation.
pub(crate) fn check_model(book: &Book, diagnostics: &mut Diagnostics) {
    for def in book.items.iter().flatten() {
        if let ItemDef::Table(table) = def {
            for level_bands in &table.bands {
                bands::check_bands(level_bands, diagnostics);
            }
        }
    }
}

/// Runs the lints and the user-defined checks on every evaluated table.
pub(crate) fn check_tables(evaluated: &EvaluatedBook, diagnostics: &mut Diagnostics) {
    map_with_diagnostics(evaluated.tables.par_iter().flatten(), diagnostics, |table, diagnostics| {
        for &span in &table.needless_overrides {
            let diagnostic = Diagnostic::new(
                Code::NeedlessOverride,
                span,
                format!(
                    "literal cell in table `{}` equals the result of its column's formula",
                    table.def.key
                ),
            );
            diagnostics.push(
                diagnostic.with_help("remove the cell, so that it is recomputed when the rules change"),
            );
        }
        scores::check_scores(table, &evaluated.book.systems[table.def.system.0], diagnostics);
        rolls::check_roll(table, diagnostics);
        checks::run_checks(table, &evaluated.book.program, diagnostics);
    });
}

pub(crate) fn check_expectations(book: &Book, diagnostics: &mut Diagnostics) {
    let formulas = book.systems.par_iter().flat_map(|system| &system.expectations);
    map_with_diagnostics(formulas, diagnostics, |formula, diagnostics| {
        expectations::check_expectation(formula, &book.program, diagnostics);
    });
}
