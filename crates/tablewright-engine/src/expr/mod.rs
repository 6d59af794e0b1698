//! The expression language: its values, grammar, names and evaluation.

mod builtins;
mod error;
mod eval;
mod formula;
mod plan;
mod process;
mod program;
mod resolve;
mod syntax;
mod value;

pub use error::{EvalError, EvalResult};
pub use eval::{EXPLOSION_LIMIT, Evaluator};
pub use formula::{Context, Formula};
pub use process::{Assignment, Process, ProcessRun, Variant};
pub use program::{Definition, Item, ItemId, ItemKind, Program, Rule, SymbolTable, SystemId};
pub use syntax::is_name;
pub use value::{
    Band, MixedDistribution, Number, NumberFormat, NumberStyle, Roll, RowLabels, Shared, Table, Value,
    is_mark, parse_number,
};
