//! Parses everything except dice. The grammar is documented in the parent module.

use compact_str::CompactString;
use dashu_int::UBig;
use dashu_ratio::RBig;

use super::cursor::{Cursor, is_word_character};
use super::{Arithmetic, Expr, Op};
use crate::expr::{EvalError, EvalResult, NumberFormat, Value};
use crate::source::{Code, SpannedString};

const KEYWORDS: [&str; 13] =
    ["let", "in", "if", "then", "else", "and", "or", "not", "for", "has", "true", "false", "none"];
const DIGIT_LIMIT: usize = 10_000;

pub(crate) fn parse_formula(source: &SpannedString) -> EvalResult<Expr> {
    let mut cursor = Cursor::new(source);
    let expr = cursor.parse_or()?;
    if cursor.skip_space() < source.len() { cursor.fail_unexpected("an operator") } else { Ok(expr) }
}

/// Whether formulas would read `text` as one name.
pub fn is_name(text: &str) -> bool {
    matches!(parse_formula(&SpannedString::new(text, Default::default())), Ok(Expr { op: Op::Name(name), .. }) if name == text)
}

struct NumberLiteral {
    magnitude: RBig,
    /// The place value of the last digit.
    unit: RBig,
    format: NumberFormat,
}

impl Cursor<'_> {
    pub(super) fn parse_expr(&mut self) -> EvalResult<Expr> {
        self.parse_nested(Self::parse_or)
    }

    fn build_node(&self, op: Op, args: Vec<Expr>, start: usize) -> EvalResult<Expr> {
        Ok(Expr::new(op, args, self.span_from(start)))
    }

    /// Parses operands separated by `operators`. A single operand is returned unwrapped.
    fn parse_operator_chain<T: Copy>(
        &mut self,
        operators: &[(&str, T)],
        parse_operand: fn(&mut Self) -> EvalResult<Expr>,
        build_op: fn(Vec<T>) -> Op,
    ) -> EvalResult<Expr> {
        let start = self.skip_space();
        let (first, mut parsed_operators, mut args) = (parse_operand(self)?, Vec::new(), Vec::new());
        while let Some((_, operator)) = operators.iter().find(|(token, _)| self.eat(token)) {
            parsed_operators.push(*operator);
            args.push(parse_operand(self)?);
        }
        if parsed_operators.is_empty() {
            return Ok(first);
        }
        args.insert(0, first);
        self.build_node(build_op(parsed_operators), args, start)
    }

    fn parse_or(&mut self) -> EvalResult<Expr> {
        self.parse_operator_chain(
            &[("or", ())],
            |cursor| cursor.parse_operator_chain(&[("and", ())], Self::parse_not, |_| Op::And),
            |_| Op::Or,
        )
    }

    fn parse_not(&mut self) -> EvalResult<Expr> {
        let start = self.skip_space();
        if self.eat("not") {
            let operand = self.parse_nested(Self::parse_not)?;
            return self.build_node(Op::Not, vec![operand], start);
        }
        let left = self.parse_range()?;
        let (op, right) = if let Some(comparison) = self.parse_comparison(Self::eat) {
            (Op::Compare(comparison), self.parse_range()?)
        } else if self.eat("has") {
            (Op::Has, self.parse_range()?)
        } else if self.eat("~=") || self.eat("≈") {
            self.parse_rounded_number()?
        } else {
            return Ok(left);
        };
        let end = self.offset;
        if self.parse_comparison(Self::eat).is_some() {
            return self.fail_at(
                start..self.offset,
                format!("comparisons cannot be chained, found `{}`", &self.source[start..self.offset]),
                "write `a < b and b < c`; if `b` is a roll, name it first with `let`",
            );
        }
        Ok(Expr::new(op, vec![left, right], self.source.map_to_span(start..end)))
    }

    /// Parses the right operand of `~=`, whose last digit sets the rounding precision.
    fn parse_rounded_number(&mut self) -> EvalResult<(Op, Expr)> {
        let start = self.skip_space();
        let is_negative = self.eat("-") || self.eat("−");
        if !self.remaining().starts_with(|first: char| first.is_ascii_digit()) {
            return self.fail_at(
                start..self.source.len(),
                match self.source[start..].trim_end() {
                    "" => "expected a number literal after `~=`, found the end of the formula".into(),
                    found => format!("expected a number literal after `~=`, found `{found}`"),
                },
                "write it as `x ~= 83.3%`, or compare exactly with `==`",
            );
        }
        let NumberLiteral { magnitude, unit, format } = self.parse_number()?;
        let expected = Value::Number(if is_negative { -magnitude } else { magnitude }.into(), format);
        Ok((Op::RoundsTo(unit), Expr::constant(expected, self.span_from(start))))
    }

    fn parse_range(&mut self) -> EvalResult<Expr> {
        let start = self.skip_space();
        let first = self.parse_sum()?;
        if !self.eat("..") {
            return Ok(first);
        }
        let last = self.parse_sum()?;
        self.build_node(Op::Range, vec![first, last], start)
    }

    fn parse_sum(&mut self) -> EvalResult<Expr> {
        use Arithmetic::{Add, Subtract};
        self.parse_operator_chain(
            &[("+", Add), ("-", Subtract), ("−", Subtract), ("–", Subtract)],
            Self::parse_product,
            Op::Arithmetic,
        )
    }

    fn parse_product(&mut self) -> EvalResult<Expr> {
        use Arithmetic::{Divide, FloorDivide, Multiply};
        let operators = [("*", Multiply), ("×", Multiply), ("//", FloorDivide), ("/", Divide), ("÷", Divide)];
        self.parse_operator_chain(&operators, Self::parse_unary, Op::Arithmetic)
    }

    fn parse_unary(&mut self) -> EvalResult<Expr> {
        let start = self.skip_space();
        if self.eat("-") || self.eat("−") {
            let negated = self.parse_nested(Self::parse_unary)?;
            self.build_node(Op::Negate, vec![negated], start)
        } else if self.eat("+") {
            self.parse_nested(Self::parse_unary)
        } else {
            let atom = self.parse_atom()?;
            self.parse_postfix(atom, start)
        }
    }

    fn parse_postfix(&mut self, target: Expr, start: usize) -> EvalResult<Expr> {
        let (op, mut args) = if !self.remaining().starts_with("..") && self.eat_adjacent(".") {
            let field = self.take_while(is_word_character);
            if field.is_empty()
                || (matches!(target.op, Op::Dice(_))
                    && field.starts_with(|first: char| first.is_ascii_digit()))
            {
                self.offset -= field.len();
                return if field.is_empty() {
                    self.fail_unexpected("a name")
                } else {
                    self.fail_at(
                        start..self.offset + field.len(),
                        format!(
                            "dice notation accepts only integers, found `{}`",
                            &self.source[start..self.offset + field.len()]
                        ),
                        "remove the decimals",
                    )
                };
            }
            (Op::Field(field.into()), Vec::new())
        } else if self.eat_adjacent("[") {
            (Op::Index, self.parse_items("]")?)
        } else if matches!(target.op, Op::Name(_) | Op::Field(_)) && self.eat("(") {
            (Op::Call, self.parse_items(")")?)
        } else {
            return Ok(target);
        };
        args.insert(0, target);
        let node = self.build_node(op, args, start)?;
        if self.remaining().starts_with(['.', '[']) {
            self.parse_nested(|cursor| cursor.parse_postfix(node, start))
        } else {
            self.parse_postfix(node, start)
        }
    }

    /// Items up to `close`, or one comprehension.
    fn parse_items(&mut self, close: &str) -> EvalResult<Vec<Expr>> {
        let (mut items, mut has_spaced_comma) = (Vec::new(), false);
        while !self.eat(close) {
            let start = self.skip_space();
            let mut item = self.parse_expr()?;
            if self.eat("for") {
                let name = self.parse_binding_name()?;
                self.expect("in")?;
                let source = self.parse_expr()?;
                let condition =
                    if self.eat("if") { self.parse_expr()? } else { Expr::constant(true, source.span) };
                item = self.build_node(Op::For(name), vec![source, condition, item], start)?;
            }
            items.push(item);
            if !self.eat(",") {
                self.expect(close)?;
                break;
            }
            self.reject_thousands_separator(has_spaced_comma)?;
            has_spaced_comma |= self.remaining().starts_with(char::is_whitespace);
        }
        Ok(items)
    }

    /// Called after a comma. Fails if it is probably a thousands separator, as in `max(1, 2,500)` or
    /// `max(1,000)`.
    fn reject_thousands_separator(&self, has_spaced_comma: bool) -> EvalResult<()> {
        let is_digit = |character: char| character.is_ascii_digit();
        let digits = self.peek_while(is_digit);
        if digits.len() == 3
            && self.source[..self.offset - 1].ends_with(is_digit)
            && (has_spaced_comma || digits.starts_with('0'))
        {
            let message = format!("`,{digits}` could continue a number or start the next item");
            let help = "write a number without commas, or put a space after the comma";
            return self.fail_at(self.offset - 1..self.offset + 3, message, help);
        }
        Ok(())
    }

    fn parse_atom(&mut self) -> EvalResult<Expr> {
        let start = self.skip_space();
        if let Some(dice) = self.parse_counted_dice()? {
            return Ok(dice);
        }
        let constant = if self.remaining().starts_with(|first: char| first.is_ascii_digit()) {
            let NumberLiteral { magnitude, format, .. } = self.parse_number()?;
            Value::Number(magnitude.into(), format)
        } else if self.eat_adjacent("\"") || self.eat_adjacent("“") {
            let text = self.take_while(|character| !matches!(character, '"' | '”'));
            if !self.eat_adjacent("\"") && !self.eat_adjacent("”") {
                return self.fail_at(
                    start..self.offset,
                    format!("text literal `{text}` has no closing quote"),
                    "add `\"`",
                );
            }
            text.into()
        } else if self.eat("true") {
            true.into()
        } else if self.eat("false") {
            false.into()
        } else if self.eat("none") {
            Value::None
        } else {
            return self.parse_compound(start);
        };
        Ok(Expr::constant(constant, self.span_from(start)))
    }

    fn parse_compound(&mut self, start: usize) -> EvalResult<Expr> {
        if self.eat_adjacent("(") {
            let inner = self.parse_expr()?;
            self.expect(")")?;
            Ok(self.parse_dice(&inner, start)?.unwrap_or(inner))
        } else if self.eat_adjacent("[") {
            let mut items = self.parse_items("]")?;
            let is_comprehension = matches!(items.as_slice(), [Expr { op: Op::For(_), .. }]);
            if is_comprehension { Ok(items.remove(0)) } else { self.build_node(Op::List, items, start) }
        } else if self.eat("let") {
            let mut name = self.parse_binding_name()?;
            let is_unrolled = name == "dice" && !self.remaining().trim_start().starts_with('=');
            if is_unrolled {
                name = self.parse_binding_name()?;
            }
            self.expect("=")?;
            let value = self.parse_expr()?;
            self.expect("in")?;
            let args = vec![value, self.parse_expr()?];
            self.build_node(Op::Let { name, is_unrolled, usages: Vec::new() }, args, start)
        } else if self.eat("if") {
            self.parse_if(start)
        } else {
            let name = self.parse_name().map_or_else(|| self.fail_unexpected("a value"), Ok)?;
            self.build_node(Op::Name(name), Vec::new(), start)
        }
    }

    fn parse_if(&mut self, start: usize) -> EvalResult<Expr> {
        let mut args = Vec::new();
        loop {
            args.push(self.parse_expr()?);
            self.expect("then")?;
            args.push(self.parse_expr()?);
            self.expect("else")?;
            if !self.eat("if") {
                args.push(self.parse_expr()?);
                return self.build_node(Op::If, args, start);
            }
        }
    }

    fn parse_name(&mut self) -> Option<CompactString> {
        let word = self.peek_while(is_word_character);
        let is_keyword = KEYWORDS.iter().any(|keyword| keyword.eq_ignore_ascii_case(word));
        (!word.is_empty() && !is_keyword).then(|| self.take_while(is_word_character).into())
    }

    fn parse_binding_name(&mut self) -> EvalResult<CompactString> {
        let start = self.skip_space();
        if self.parse_counted_dice()?.is_some()
            || self.remaining().starts_with(|first: char| first.is_ascii_digit())
        {
            let end = self.offset + self.peek_while(is_word_character).len();
            return self.fail_at(
                start..end,
                format!("expected a variable name, found the roll or number `{}`", &self.source[start..end]),
                "choose a word, such as `roll`",
            );
        }
        self.parse_name().map_or_else(|| self.fail_unexpected("a name"), Ok)
    }

    /// Parses an unsigned decimal number with an optional `%`.
    fn parse_number(&mut self) -> EvalResult<NumberLiteral> {
        let (start, integer_digits) = (self.offset, self.take_digits());
        let has_decimals = self
            .remaining()
            .strip_prefix('.')
            .is_some_and(|rest| rest.starts_with(|next: char| next.is_ascii_digit()));
        let decimals = if has_decimals && self.eat_adjacent(".") { self.take_digits() } else { "" };
        if self.offset - start > DIGIT_LIMIT {
            let message = format!(
                "number literal of length {} exceeds the limit of {DIGIT_LIMIT} digits",
                self.offset - start
            );
            return Err(EvalError::new(Code::Limit, message, "use `pow`").at(self.span_from(start)));
        }
        let (format, shift) =
            if self.eat_adjacent("%") { (NumberFormat::PERCENT, 2) } else { (NumberFormat::PLAIN, 0) };
        let unit = RBig::from_parts(1.into(), UBig::from(10u8).pow(decimals.len() + shift));
        let digits: UBig =
            [integer_digits, decimals].concat().parse().expect("the text contains only ASCII digits");
        Ok(NumberLiteral { magnitude: &unit * digits, unit, format })
    }
}
