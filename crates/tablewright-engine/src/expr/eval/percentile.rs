//! Detects an integer roll that is compared with a percentage, or added to one, as in `d100 <= 25%`.
//!
//! A variable holds one outcome of its roll at a time, so the scope lists the variables that came from dice.

use super::Scope;
use crate::expr::syntax::{Arithmetic, Expr, Op};
use crate::expr::{EvalError, EvalResult, NumberFormat, NumberStyle, Roll, Value};

/// `hide * 2` may be a chance and `hp * 50%` an amount. Against a percentile die, a value under 2 is a chance.
fn is_scaled_chance(roll: &Roll, other: &Roll) -> bool {
    let Roll::Constant(Value::Number(number, format)) = other else { return false };
    format.style == NumberStyle::Proportion
        && *number < 2.into()
        && roll.to_distribution().is_ok_and(|distribution| distribution.max_outcome() >= 100)
}

impl Scope<'_> {
    /// Whether `roll`, the result of `expr`, is an integer from dice.
    pub(super) fn is_integer_roll(&self, expr: &Expr, roll: &Roll) -> bool {
        match roll {
            Roll::Integers(_, format) => format.style != NumberStyle::Boolean,
            Roll::Constant(Value::Hand(_)) => true,
            Roll::Constant(Value::Number(number, format)) => {
                number.as_small().is_some() && !format.is_percent() && self.reads_integer_roll(expr)
            }
            Roll::Mixed(_) => matches!(roll.get_outcome(0).0, Value::Hand(_)),
            Roll::Constant(_) => false,
        }
    }

    fn reads_integer_roll(&self, expr: &Expr) -> bool {
        use crate::expr::eval::Function::{Abs, Max, Min};
        let reads_any = || expr.args.iter().any(|arg| self.reads_integer_roll(arg));
        match &expr.op {
            _ if self.rolled_variables.is_empty() => false,
            Op::Variable(variable) | Op::Pool(variable) => self.rolled_variables.contains(variable),
            Op::Negate | Op::Memoize(_) | Op::PoolQuery(_) | Op::Function(Abs | Max | Min) => reads_any(),
            // Scaling a roll can turn it into a proportion.
            Op::Arithmetic(operators) => {
                operators.iter().all(|operator| matches!(operator, Arithmetic::Add | Arithmetic::Subtract))
                    && reads_any()
            }
            _ => false,
        }
    }

    pub(super) fn check_operands(&self, operands: [(&Expr, &Roll); 2]) -> EvalResult<()> {
        for [(expr, roll), (_, other)] in [operands, [operands[1], operands[0]]] {
            if self.is_integer_roll(expr, roll)
                && (other.number_format().is_percent() || is_scaled_chance(roll, other))
            {
                let chance = NumberFormat::PERCENT.format_number(&other.get_outcome(0).0.to_number()?.0);
                return Err(EvalError::evaluation(
                    format!("an integer roll cannot be combined with the percentage `{chance}`"),
                    format!("write `happens({chance})`, or compare with a plain number, as in `d100 <= 25`"),
                ));
            }
        }
        Ok(())
    }
}

impl Expr {
    /// Whether it is a list literal or a comprehension whose items are all dice.
    pub(super) fn is_list_of_dice(&self) -> bool {
        let is_dice = |item: &Self| match item.op {
            Op::Memoize(_) => matches!(item.args[0].op, Op::Dice(_)),
            _ => matches!(item.op, Op::Dice(_)),
        };
        match self.op {
            Op::List => self.args.iter().all(is_dice),
            Op::For(_) => is_dice(&self.args[2]),
            _ => false,
        }
    }
}
