//! The grammar and the syntax tree.
//!
//! ```text
//! expr       = or
//! or         = and ("or" and)*
//! and        = not ("and" not)*
//! not        = "not" not | comparison
//! comparison = range (("==" | "!=" | "<" | "<=" | ">" | ">=" | "has") range | "~=" "-"? number "%"?)?
//! range      = sum (".." sum)?
//! sum        = product (("+" | "-") product)*
//! product    = signed (("*" | "/" | "//") signed)*
//! signed     = ("-" | "+") signed | postfix
//! postfix    = atom ("." name | "[" items "]" | "(" items ")")*
//! atom       = dice | number "%"? | text | name | "(" expr ")" | "[" items "]"
//!            | "let" "dice"? name "=" expr "in" expr
//!            | "if" expr "then" expr "else" expr
//! items      = expr ("," expr)* | expr "for" name "in" expr ("if" expr)?
//! dice       = (digits | "(" expr ")")? "d" sides modifier*          with no spaces
//! sides      = digits | "%" | "F" | "{" integer ("," integer)* "}" | "(" expr ")"
//! modifier   = ("ro" | "rr" | "cs") comparator amount | ("min" | "max") amount | "!" | "!!"
//!            | ("kh" | "kl" | "dh" | "dl") amount?
//! amount     = integer | "(" expr ")"
//! ```

mod cursor;
mod dice;
mod parse;

use compact_str::CompactString;
use dashu_ratio::RBig;

use super::builtins::Function;
use super::plan::PoolUsage;
use super::{ItemId, Value};
use crate::dice::Comparison;
use crate::source::Span;
pub(crate) use dice::{Dice, Modifier, Sides, suggest_dice_notation};
pub use parse::is_name;
pub(crate) use parse::parse_formula;

/// A syntax tree node. All kinds have the same structure, so a traversal needs no case for each kind.
#[derive(Clone, Debug)]
pub(crate) struct Expr {
    pub op: Op,
    pub args: Vec<Expr>,
    pub span: Span,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Variable {
    /// Supplied to the formula: an argument, a cell of the row or a field of the state.
    Input(usize),
    /// Bound by `let` or `for`, indexed from the outermost binding.
    Local(usize),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Arithmetic {
    Add,
    Subtract,
    Multiply,
    Divide,
    FloorDivide,
}

/// The kind of a pool query. Its numeric operand, if any, is the second argument.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum PoolQueryKind {
    Size,
    Count(Comparison),
    Highest,
    Lowest,
    Sets,
    LargestSet,
    SetFace,
    LongestRun,
}

#[derive(Clone, Debug)]
pub(crate) enum Op {
    Constant(Value),
    /// Replaced during name resolution.
    Name(CompactString),
    /// Replaced during name resolution. The first argument is the callee.
    Call,
    Variable(Variable),
    /// A variable in a position where it may be queried as a pool.
    Pool(Variable),
    Table(ItemId),
    /// A rule or a process.
    Apply(ItemId),
    Function(Function),
    PoolQuery(PoolQueryKind),
    Field(CompactString),
    Index,
    List,
    Range,
    Negate,
    /// One operator between each two arguments; flat, so that a long sum is not a deep tree.
    Arithmetic(Vec<Arithmetic>),
    Compare(Comparison),
    /// `~=`, with the unit of the last digit of its right operand.
    RoundsTo(RBig),
    Has,
    Not,
    And,
    Or,
    /// Pairs of a condition and its result, then the last `else`.
    If,
    /// The value, then the body.
    Let {
        name: CompactString,
        is_unrolled: bool,
        usages: Vec<PoolUsage>,
    },
    /// The source, the condition, then the item.
    For(CompactString),
    Dice(Box<Dice>),
    /// Caches the result of its argument, keyed by the values of these variables.
    Memoize(Vec<Variable>),
}

impl Expr {
    pub(crate) fn new(op: Op, args: Vec<Self>, span: Span) -> Self {
        Self { op, args, span }
    }

    pub(crate) fn constant(value: impl Into<Value>, span: Span) -> Self {
        Self::new(Op::Constant(value.into()), Vec::new(), span)
    }

    pub(crate) fn take(&mut self) -> Self {
        std::mem::replace(self, Self::constant(Value::None, self.span))
    }

    /// The name that this binds for every argument but the first.
    pub(crate) fn bound_name(&self) -> Option<&CompactString> {
        match &self.op {
            Op::Let { name, .. } | Op::For(name) => Some(name),
            _ => None,
        }
    }
}
