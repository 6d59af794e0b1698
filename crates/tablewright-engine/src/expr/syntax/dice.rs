//! Parses a roll and its modifiers.

use super::cursor::{Cursor, is_word_character};
use super::{Expr, Op};
use crate::dice::{Comparison, KeepDropRule, Limit};
use crate::expr::value::SMALL_INTEGER_LIMIT;
use crate::expr::{EvalError, EvalResult};

/// Its arguments are the number of dice, the sides, then the amount of each modifier.
#[derive(Clone, Debug)]
pub(crate) struct Dice {
    pub sides: Sides,
    pub modifiers: Vec<Modifier>,
}

#[derive(Clone, Debug)]
pub(crate) enum Sides {
    /// Numbered from 1 to the argument.
    Fair,
    Faces(Vec<i64>),
    /// Each die is one roll of the argument.
    Repeated,
}

#[derive(Clone, Copy, Debug)]
pub(crate) enum Modifier {
    RerollOnce(Comparison),
    RerollAlways(Comparison),
    AtLeast,
    AtMost,
    /// `!!`: adds each explosion to the same die.
    Compound,
    /// `!`: adds each explosion to the pool as a new die.
    Explode,
    KeepDrop(fn(usize) -> KeepDropRule),
    Count(Comparison),
}

const KEEP_DROP_MODIFIERS: [(&str, Modifier); 4] = [
    ("kh", Modifier::KeepDrop(KeepDropRule::KeepHighest)),
    ("kl", Modifier::KeepDrop(KeepDropRule::KeepLowest)),
    ("dh", Modifier::KeepDrop(KeepDropRule::DropHighest)),
    ("dl", Modifier::KeepDrop(KeepDropRule::DropLowest)),
];

struct ParsedSides {
    sides: Sides,
    /// The number of sides of a fair die, or else a placeholder.
    side_count: Expr,
}

struct ParsedModifier {
    modifier: Modifier,
    amount: Expr,
}

type ModifierConstructor = fn(Comparison) -> Modifier;

const COMPARISON_MODIFIERS: [(&str, ModifierConstructor); 3] =
    [("ro", Modifier::RerollOnce), ("rr", Modifier::RerollAlways), ("cs", Modifier::Count)];

/// Help for a word that is a roll in another tool's notation.
pub(crate) fn suggest_dice_notation(word: &str) -> Option<&'static str> {
    let is_digit = |character: char| character.is_ascii_digit();
    let sides = word.trim_start_matches(is_digit).strip_prefix(['d', 'D'])?;
    let suffix = sides.strip_prefix(is_digit)?.trim_start_matches(is_digit);
    Some(get_modifier_help(suffix))
}

fn get_modifier_help(suffix: &str) -> &'static str {
    match suffix.to_ascii_lowercase().trim_end_matches(|character: char| character.is_ascii_digit()) {
        "r" => {
            "write `ro` to reroll once or `rr` to reroll until it stops matching, as in `d6ro=1` or `d6rr<=2`"
        }
        "k" | "h" | "b" => "write `kh` to keep the highest dice or `kl` to keep the lowest, as in `4d6kh3`",
        "d" | "l" => "write `dl` to drop the lowest dice or `dh` to drop the highest, as in `4d6dl1`",
        "x" | "e" | "xo" => {
            "write `!` to explode into new dice, `!!` to explode into the same die, or `*` to multiply"
        }
        "cf" | "f" | "s" => "write `cs` and a comparison to count dice, as in `5d6cs>=5`",
        _ => "the modifiers are `kh`, `kl`, `dh`, `dl`, `ro`, `rr`, `min`, `max`, `!`, `!!` and `cs`",
    }
}

impl Cursor<'_> {
    /// A roll that starts with its `d` or with digits, if one comes next.
    pub(super) fn parse_counted_dice(&mut self) -> EvalResult<Option<Expr>> {
        let start = self.offset;
        let digits = self.take_digits();
        if self.remaining().starts_with(['d', 'D']) {
            let count = if digits.is_empty() { 1 } else { self.parse_small_integer(digits)? };
            if let Some(dice) = self.parse_dice(&Expr::constant(count, self.span_from(start)), start)? {
                return Ok(Some(dice));
            }
        }
        self.offset = start;
        Ok(None)
    }

    /// Parses a roll from its `d` onwards. Leaves the offset unchanged if there is none.
    pub(super) fn parse_dice(&mut self, count: &Expr, start: usize) -> EvalResult<Option<Expr>> {
        let (d_offset, may_be_name) = (self.offset, self.offset == start);
        let Some(ParsedSides { sides, side_count }) =
            (if self.eat_adjacent("d") { self.parse_sides(may_be_name)? } else { None })
        else {
            self.offset = d_offset;
            return Ok(None);
        };
        let (mut modifiers, mut args) = (Vec::new(), vec![count.clone(), side_count]);
        loop {
            let modifier_start = self.offset;
            let is_one_word =
                may_be_name && self.source[start..modifier_start].chars().all(is_word_character);
            match self.parse_modifier() {
                Ok(Some(ParsedModifier { modifier, amount })) => {
                    modifiers.push(modifier);
                    args.push(amount);
                    continue;
                }
                // `d6rolls` and `d20max` are names.
                Err(_)
                    if is_one_word
                        && self.source[start..self.offset].chars().all(is_word_character)
                        && !self.remaining().starts_with(|next: char| next.is_ascii_digit()) =>
                {
                    self.offset = modifier_start;
                }
                Err(error) => return Err(error),
                Ok(None) => {}
            }
            let suffix = self.peek_while(is_word_character);
            if suffix.is_empty() {
                break;
            }
            let is_bare_r = suffix
                .trim_end_matches(|character: char| character.is_ascii_digit())
                .eq_ignore_ascii_case("r");
            if is_one_word && !is_bare_r {
                self.offset = d_offset;
                return Ok(None);
            }
            let message = match is_bare_r {
                true => format!("dice modifier `{suffix}` is ambiguous: it could reroll once or repeatedly"),
                false => format!("unknown dice modifier `{suffix}`"),
            };
            return self.fail_at(self.offset..self.offset + suffix.len(), message, get_modifier_help(suffix));
        }
        self.check_modifiers(&modifiers, start)?;
        Ok(Some(Expr::new(Op::Dice(Box::new(Dice { sides, modifiers })), args, self.span_from(start))))
    }

    fn check_modifiers(&self, modifiers: &[Modifier], start: usize) -> EvalResult<()> {
        if modifiers.iter().filter(|modifier| matches!(modifier, Modifier::Count(_))).count() > 1 {
            let help = "bind the pool and count twice: `let p = 5d6 in count(p >= 5) - count(p == 1)`";
            let message =
                format!("roll `{}` has more than one `cs` modifier", &self.source[start..self.offset]);
            return self.fail_at(start..self.offset, message, help);
        }
        Ok(())
    }

    fn parse_sides(&mut self, may_be_name: bool) -> EvalResult<Option<ParsedSides>> {
        let start = self.offset;
        let (sides, side_count) = match self.take_digits() {
            digits @ ("66" | "666") => {
                let append_digit = |faces: Vec<i64>, _| {
                    faces.iter().flat_map(|face| (1..=6).map(move |die| face * 10 + die)).collect()
                };
                (Sides::Faces(digits.chars().fold(vec![0], append_digit)), 0)
            }
            "" if self.eat_adjacent("%") => (Sides::Fair, 100),
            // Alone, `df` is a name.
            "" if !(may_be_name && self.remaining().starts_with('f')) && self.eat_adjacent("F") => {
                (Sides::Faces(vec![-1, 0, 1]), 0)
            }
            "" if self.eat_adjacent("{") => (Sides::Faces(self.parse_faces()?), 0),
            "" => {
                return Ok(self
                    .parse_parenthesized()?
                    .map(|side_count| ParsedSides { sides: Sides::Fair, side_count }));
            }
            digits => (Sides::Fair, self.parse_small_integer(digits)?),
        };
        Ok(Some(ParsedSides { sides, side_count: Expr::constant(side_count, self.span_from(start)) }))
    }

    fn parse_faces(&mut self) -> EvalResult<Vec<i64>> {
        let mut faces = Vec::new();
        while faces.is_empty() || self.eat(",") {
            self.skip_space();
            faces.push(self.parse_integer(true)?.map_or_else(|| self.fail_unexpected("an integer"), Ok)?);
        }
        self.expect("}")?;
        Ok(faces)
    }

    fn parse_modifier(&mut self) -> EvalResult<Option<ParsedModifier>> {
        let start = self.offset;

        if let Some(&(_, modifier)) = KEEP_DROP_MODIFIERS.iter().find(|(token, _)| self.eat_adjacent(token)) {
            let amount =
                self.parse_amount(false)?.unwrap_or_else(|| Expr::constant(1, self.span_from(start)));
            return Ok(Some(ParsedModifier { modifier, amount }));
        }
        let (modifier, example) = if let Some((name, create_modifier)) =
            COMPARISON_MODIFIERS.iter().find(|(name, _)| self.eat_adjacent(name))
        {
            let Some(comparison) = self
                .parse_comparison(Self::eat_adjacent)
                .or_else(|| self.eat_adjacent("=").then_some(Comparison::Equal))
            else {
                let help = format!("write it with no spaces, as in `{name}=1` or `{name}>=5`");
                return self.fail_at(
                    start..self.offset,
                    format!("expected a comparison after modifier `{name}`"),
                    help,
                );
            };
            (create_modifier(comparison), format!("{}2", &self.source[start..self.offset]))
        } else if self.eat_adjacent("min") {
            (Modifier::AtLeast, "min2".into())
        } else if self.eat_adjacent("max") {
            (Modifier::AtMost, "max5".into())
        } else {
            return self.parse_explosion();
        };
        let Some(amount) = self.parse_amount(true)? else {
            let help = format!("write it with no spaces, as in `{example}`, or put a formula in parentheses");
            let message =
                format!("expected an integer after modifier `{}`", &self.source[start..self.offset]);
            return self.fail_at(start..self.offset, message, help);
        };
        Ok(Some(ParsedModifier { modifier, amount }))
    }

    fn parse_explosion(&mut self) -> EvalResult<Option<ParsedModifier>> {
        let start = self.offset;
        let modifier = match () {
            () if self.eat_adjacent("!!") => Modifier::Compound,
            () if self.eat_adjacent("!") => Modifier::Explode,
            () => return Ok(None),
        };
        let (operator, comparator) =
            (&self.source[start..self.offset], self.peek_while(|next| "<>=≤≥".contains(next)));
        let help = match comparator {
            "" => {
                return Ok(Some(ParsedModifier {
                    modifier,
                    amount: Expr::constant(0, self.span_from(start)),
                }));
            }
            "=" => "write `d6 != 3` for \"is not\", or `d6! == 3` to explode and then compare".into(),
            _ => format!(
                "a die explodes only on its highest face: write `d6{operator} {comparator} 5` to compare the total, or `d6{operator}cs{comparator}5` to count"
            ),
        };
        self.fail_at(
            start..self.offset + comparator.len(),
            format!("`{operator}{comparator}` after a die is ambiguous"),
            help,
        )
    }

    fn parse_amount(&mut self, allows_sign: bool) -> EvalResult<Option<Expr>> {
        let start = self.offset;
        match self.parse_integer(allows_sign)? {
            Some(amount) => Ok(Some(Expr::constant(amount, self.span_from(start)))),
            None => self.parse_parenthesized(),
        }
    }

    fn parse_parenthesized(&mut self) -> EvalResult<Option<Expr>> {
        if !self.eat_adjacent("(") {
            return Ok(None);
        }
        let inner = self.parse_expr()?;
        self.expect(")").map(|()| Some(inner))
    }

    fn parse_integer(&mut self, allows_sign: bool) -> EvalResult<Option<i64>> {
        let start = self.offset;
        let is_negative =
            allows_sign && !self.eat_adjacent("+") && (self.eat_adjacent("-") || self.eat_adjacent("−"));
        match self.take_digits() {
            "" => {
                self.offset = start;
                Ok(None)
            }
            digits => self
                .parse_small_integer(digits)
                .map(|magnitude| Some(if is_negative { -magnitude } else { magnitude })),
        }
    }

    /// `digits` must be the text immediately before the current offset.
    fn parse_small_integer(&self, digits: &str) -> EvalResult<i64> {
        let magnitude =
            digits.parse::<i64>().ok().filter(|magnitude| magnitude.unsigned_abs() < SMALL_INTEGER_LIMIT);
        magnitude.ok_or_else(|| EvalError::from(Limit::Range).at(self.span_from(self.offset - digits.len())))
    }
}
