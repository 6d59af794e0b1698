//! A parsed formula with every name resolved.

use compact_str::CompactString;

use super::resolve::Resolver;
use super::syntax::{Expr, Op, parse_formula};
use super::{EvalResult, ItemId, SymbolTable, SystemId, plan};
use crate::source::{Span, SpannedString};

/// The scope in which the names of a formula are resolved.
#[derive(Clone, Copy)]
pub struct Context<'a> {
    /// The declared items of every system.
    pub names: &'a SymbolTable,
    /// The system whose items need no prefix.
    pub system: Option<SystemId>,
    /// Normalized names, each with the index of its input. A later name shadows an earlier one.
    pub inputs: &'a [(CompactString, usize)],
}

/// A parsed and resolved formula, ready for an [`Evaluator`](super::Evaluator).
#[derive(Clone, Debug)]
pub struct Formula {
    pub(super) expr: Expr,
    /// The source text, trimmed.
    pub text: CompactString,
    /// The indexes of the inputs that it reads, in ascending order.
    pub used_inputs: Vec<usize>,
    /// The rules, processes and tables that it names.
    pub dependencies: Vec<(ItemId, Span)>,
}

impl Formula {
    /// Parses `source` and resolves its names in `context`. Fails at the first error.
    pub fn new(source: &SpannedString, context: Context) -> EvalResult<Self> {
        let mut expr = parse_formula(source)?;
        let dependencies = Resolver::resolve(&mut expr, context)?;
        let used_inputs = plan::plan_evaluation(&mut expr);
        Ok(Self { expr, text: source.trim().into(), used_inputs, dependencies })
    }

    /// The source span of the whole expression.
    pub fn span(&self) -> Span {
        self.expr.span
    }

    /// The two sides, if this is a comparison.
    pub fn split_comparison(&self) -> Option<[Self; 2]> {
        let get_operand = |index: usize| Self { expr: self.expr.args[index].clone(), ..self.clone() };
        matches!(self.expr.op, Op::Compare(_) | Op::RoundsTo(_)).then(|| [get_operand(0), get_operand(1)])
    }
}
