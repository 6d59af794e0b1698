//! The names that are visible to a formula.

use compact_str::CompactString;

use tablewright_engine::expr::{Context, Formula, SymbolTable, SystemId, is_name};
use tablewright_engine::source::{Code, Diagnostic, Diagnostics, SpannedString, normalize_name};

/// The indexes of the inputs to a table's formulas.
pub(crate) mod slot {
    pub(crate) const EACH: usize = 0;
    pub(crate) const ABOVE: usize = 1;
    pub(crate) const BELOW: usize = 2;
    pub(crate) const ROW: usize = 3;
    /// The current column's id, or its `for` value in a grid.
    pub(crate) const COLUMN: usize = 4;
    /// The first cell of the current row. The other cells follow it.
    pub(crate) const CELLS: usize = 5;
}

#[derive(Clone)]
pub struct Scope<'a> {
    names: &'a SymbolTable,
    pub system: Option<SystemId>,
    inputs: Vec<(CompactString, usize)>,
}

impl<'a> Scope<'a> {
    pub fn new(names: &'a SymbolTable, system: Option<SystemId>) -> Self {
        Self { names, system, inputs: Vec::new() }
    }

    pub fn bind(&mut self, name: &str, input_index: usize) {
        self.inputs.push((normalize_name(name), input_index));
    }

    /// Binds a user-defined `name`, and reports it if it is not a valid identifier.
    pub fn bind_checked(&mut self, name: &SpannedString, input_index: usize, diagnostics: &mut Diagnostics) {
        if !is_name(&normalize_name(name)) {
            let diagnostic = Diagnostic::new(
                Code::WrongValue,
                name.span,
                format!("`{name}` is not a valid variable name"),
            );
            diagnostics.push(
                diagnostic
                    .with_help("use a name that starts with a letter, and is neither a roll nor a keyword"),
            );
        }
        self.bind(name, input_index);
    }

    pub fn parse_formula(&self, source: &SpannedString, diagnostics: &mut Diagnostics) -> Option<Formula> {
        let context = Context { names: self.names, system: self.system, inputs: &self.inputs };
        Formula::new(source, context).map_err(|error| error.report(source.span, diagnostics)).ok()
    }

    /// Returns `None` on error, and `Some(None)` if `source` is `None`.
    pub fn parse_optional_formula(
        &self,
        source: Option<&SpannedString>,
        diagnostics: &mut Diagnostics,
    ) -> Option<Option<Formula>> {
        source.map_or(Some(None), |source| self.parse_formula(source, diagnostics).map(Some))
    }
}
