//! Lists the figures that differ between two compilations of a book.

mod compare;
mod grid;

use crate::pipeline::Compilation;

/// The changes in one table, or in the prose of one page.
pub(crate) struct ChangeGroup {
    pub id: String,
    pub title: String,
    pub lines: Vec<String>,
}

pub(crate) fn find_changes(old: &Compilation, new: &Compilation) -> Vec<ChangeGroup> {
    // A column that is hidden now must not be listed as removed, with its old values.
    let hidden_columns = grid::collect_hidden_columns(new);
    let (old_grids, new_grids) = rayon::join(
        || grid::collect_grids(old, &hidden_columns),
        || grid::collect_grids(new, &hidden_columns),
    );
    compare::diff_books(&old_grids, &new_grids)
}
