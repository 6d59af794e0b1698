//! The names and signatures of the built-in functions.

use std::ops::RangeInclusive;

use super::syntax::{Dice, Op, PoolQueryKind, Sides};

pub(super) const UNBOUNDED: usize = usize::MAX;

/// One built-in function.
pub(super) struct Builtin {
    pub name: &'static str,
    pub argument_counts: RangeInclusive<usize>,
    /// Its parameters, as help text shows them.
    pub parameters: &'static str,
    /// Creates the node that evaluates a call.
    pub create_op: fn() -> Op,
}

macro_rules! functions {
    ($($function:ident $name:literal $counts:expr, $parameters:literal;)* @pools $($op:expr => $pool_name:literal $pool_counts:expr, $pool_parameters:literal;)*) => {
        /// A built-in function whose arguments are ordinary values, not pools.
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub(super) enum Function { $($function,)* }

        impl Function {
            /// The name by which formulas call it.
            pub(super) fn name(self) -> &'static str {
                match self { $(Self::$function => $name,)* }
            }
        }

        pub(super) static BUILTINS: &[Builtin] = &[
            $(Builtin { name: $name, argument_counts: $counts, parameters: $parameters, create_op: || Op::Function(Function::$function) },)*
            $(Builtin { name: $pool_name, argument_counts: $pool_counts, parameters: $pool_parameters, create_op: || $op },)*
        ];
    };
}

functions! {
    Chance "chance" 1..=1, "condition";
    Happens "happens" 1..=1, "chance";
    Mean "mean" 1..=1, "roll";
    Median "median" 1..=1, "roll";
    Variance "variance" 1..=1, "roll";
    Least "least" 1..=1, "roll";
    Greatest "greatest" 1..=1, "roll";
    Outcomes "outcomes" 1..=1, "roll";
    EndsIn "ends_in" 2..=2, "process, rounds";
    Sum "sum" 1..=UNBOUNDED, "list";
    Min "min" 1..=UNBOUNDED, "a, b, …";
    Max "max" 1..=UNBOUNDED, "a, b, …";
    Any "any" 1..=UNBOUNDED, "list";
    All "all" 1..=UNBOUNDED, "list";
    First "first" 1..=1, "list";
    Last "last" 1..=1, "list";
    Abs "abs" 1..=1, "number";
    Floor "floor" 1..=1, "number";
    Ceil "ceil" 1..=1, "number";
    Round "round" 1..=2, "number, decimals";
    Mod "mod" 2..=2, "number, divisor";
    Pow "pow" 2..=2, "number, power";
    Roll "roll" 1..=1, "cell";
    From "from" 1..=1, "band";
    To "to" 1..=1, "band";
    Percent "percent" 1..=2, "number, decimals";
    Decimal "decimal" 1..=2, "number, decimals";
    Fraction "fraction" 1..=1, "number";
    Signed "signed" 1..=1, "number";
    Face "face" 1..=1, "number";
    Mark "mark" 2..=2, "number, \"*\"";
    Text "text" 1..=UNBOUNDED, "a, b, …";
    Join "join" 2..=3, "list, separator, last_separator";
    Lower "lower" 1..=1, "text";
    @pools
    Op::Dice(Box::new(Dice { sides: Sides::Repeated, modifiers: Vec::new() })) => "repeat" 2..=2, "times, roll";
    Op::PoolQuery(PoolQueryKind::Size) => "count" 1..=1, "pool >= 5";
    Op::PoolQuery(PoolQueryKind::Highest) => "highest" 1..=2, "pool, how_many";
    Op::PoolQuery(PoolQueryKind::Lowest) => "lowest" 1..=2, "pool, how_many";
    Op::PoolQuery(PoolQueryKind::Sets) => "sets" 1..=1, "pool";
    Op::PoolQuery(PoolQueryKind::LargestSet) => "largest_set" 1..=1, "pool";
    Op::PoolQuery(PoolQueryKind::SetFace) => "set_face" 1..=1, "pool";
    Op::PoolQuery(PoolQueryKind::LongestRun) => "longest_run" 1..=1, "pool";
}

/// `name` must be normalized.
pub(super) fn find_builtin(name: &str) -> Option<&'static Builtin> {
    BUILTINS.iter().find(|builtin| builtin.name == name)
}

impl Function {
    /// Whether it reduces a whole distribution to one value.
    pub(super) fn is_summary(self) -> bool {
        use Function::*;
        matches!(self, Chance | Mean | Median | Variance | Least | Greatest | Outcomes)
    }
}
