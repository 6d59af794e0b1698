//! The value types of the formula language.

mod band;
mod format;
mod number;
mod parse;
mod roll;
mod table;

use std::hash::{Hash, Hasher};
use std::sync::Arc;

use compact_str::{CompactString, CompactStringExt, format_compact};

use super::{EvalError, EvalResult, ProcessRun};
use crate::dice::Hand;
use crate::source::{is_same_name, normalize_name};
pub use band::Band;
pub use format::{NumberFormat, NumberStyle};
pub use number::Number;
pub(crate) use number::SMALL_INTEGER_LIMIT;
pub(crate) use parse::is_dash;
pub use parse::{is_mark, parse_number};
pub use roll::{MixedDistribution, Roll};
pub use table::{RowLabels, Table};

/// The content of a cell, or one outcome of a formula.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub enum Value {
    /// An empty cell.
    #[default]
    None,
    /// An exact number with its display format. Booleans are 0 and 1.
    Number(Number, NumberFormat),
    /// Text. Literal cells are stored as text, and parsed only where a number is required.
    Text(CompactString),
    /// An ordered sequence of values of any type.
    List(Arc<[Value]>),
    /// Named fields, written as a YAML mapping in a cell.
    Record(Arc<[(CompactString, Value)]>),
    /// A reference to an evaluated table.
    Table(Shared<Table>),
    /// A table and the index of one of its rows.
    Row(Shared<Table>, usize),
    /// A solved process. Once bound to a variable, it also has the index of the final state of one run.
    ProcessRun(Shared<ProcessRun>, Option<usize>),
    /// A rolled pool. Occurs only as the value of a variable.
    Hand(Arc<Hand>),
    /// Dice that are rolled again at each use. Occurs only as the value of a variable.
    Dice(Arc<Roll>),
}

/// A reference-counted value that is compared and hashed by address.
pub struct Shared<T>(pub Arc<T>);

impl<T> Shared<T> {
    /// Allocates `value`. The result is equal only to its own clones.
    pub fn new(value: T) -> Self {
        Self(Arc::new(value))
    }
}

impl<T> Clone for Shared<T> {
    fn clone(&self) -> Self {
        Self(self.0.clone())
    }
}

impl<T> PartialEq for Shared<T> {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
    }
}

impl<T> Eq for Shared<T> {}

impl<T> Hash for Shared<T> {
    fn hash<H: Hasher>(&self, state: &mut H) {
        Arc::as_ptr(&self.0).hash(state);
    }
}

impl<T> std::ops::Deref for Shared<T> {
    type Target = T;

    fn deref(&self) -> &T {
        &self.0
    }
}

impl<T> std::fmt::Debug for Shared<T> {
    fn fmt(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
        formatter.write_str(std::any::type_name::<T>())
    }
}

impl From<i64> for Value {
    fn from(integer: i64) -> Self {
        Self::Number(integer.into(), NumberFormat::PLAIN)
    }
}

impl From<bool> for Value {
    fn from(boolean: bool) -> Self {
        Self::Number(i64::from(boolean).into(), NumberFormat::BOOLEAN)
    }
}

impl From<&str> for Value {
    fn from(text: &str) -> Self {
        Self::Text(text.into())
    }
}

impl Value {
    /// Whether this is [`Value::None`], or text that is blank or consists only of dashes.
    pub fn is_none(&self) -> bool {
        matches!(self, Self::None) || matches!(self, Self::Text(text) if parse::is_blank(text))
    }

    /// The value used in lookups and comparisons: the key of a row, the id of a table, or else `self`.
    pub fn key(&self) -> &Self {
        match self {
            Self::Row(table, row) => table.get_row_key(*row),
            Self::Table(table) => &table.key,
            other => other,
        }
    }

    /// The printed [`key`](Self::key), or the visible label where the key is a hidden cell.
    pub fn get_public_id(&self) -> CompactString {
        match self {
            Self::Row(table, row) => table.get_public_row_id(*row),
            Self::Table(table) => table.public_id.clone(),
            other => other.to_text(),
        }
    }

    /// Converts the [`key`](Self::key) to a number and its format, parsing it if it is text.
    pub fn to_number(&self) -> EvalResult<(Number, NumberFormat)> {
        match self.key() {
            Self::Number(number, format) => Ok((number.clone(), *format)),
            key if key.is_none() => Err(EvalError::evaluation(
                "expected a number, found an empty value",
                "fill the cell, or test for it with `… == none`",
            )),
            Self::Text(text) if matches!(self, Self::Text(_)) => parse_number(text),
            Self::Text(text) => parse_number(text).map_err(|_| self.build_type_error("a number")),
            _ => Err(self.build_type_error("a number")),
        }
    }

    /// Like [`to_number`](Self::to_number), but rejects most non-numeric text without building an error.
    pub fn as_number(&self) -> Option<(Number, NumberFormat)> {
        match self.key() {
            Self::Text(text) if text.contains(char::is_numeric) => parse_number(text).ok(),
            Self::Number(number, format) => Some((number.clone(), *format)),
            _ => None,
        }
    }

    /// Converts to an integer. Fails on a fraction, or on a magnitude of 2^60 or more.
    pub fn to_integer(&self) -> EvalResult<i64> {
        let (number, format) = self.to_number()?;
        number.as_small().ok_or_else(|| match number.to_rational().is_int() {
            true => crate::dice::Limit::Range.into(),
            false if format.is_percent() => EvalError::evaluation(
                format!("expected an integer, found the percentage `{}`", format.format_number(&number)),
                "a percentage is a fraction of 1; for a result of a percentile die, multiply it by 100",
            ),
            false => EvalError::evaluation(
                format!("expected an integer, found {number}"),
                "round it with `floor`, `ceil` or `round`",
            ),
        })
    }

    /// Parses text as a band, or converts an integer to a band of one value.
    pub fn to_band(&self) -> EvalResult<Band> {
        match self.key() {
            Self::Text(text) => Band::parse(text),
            other => other.to_integer().map(|integer| Band { low: integer, high: integer }),
        }
    }

    /// Converts a condition: `yes`, `true` and 1 are true; `no`, `false`, 0 and an empty value are false.
    pub fn to_bool(&self) -> EvalResult<bool> {
        let normalized =
            if let Self::Text(text) = self.key() { normalize_name(text) } else { CompactString::default() };
        match &*normalized {
            "yes" | "true" => Ok(true),
            "no" | "false" => Ok(false),
            _ if self.is_none() => Ok(false),
            _ => match self.to_number().map_err(|_| self.build_type_error("a yes or a no"))?.0 {
                number if number == Number::ZERO => Ok(false),
                number if number == Number::ONE => Ok(true),
                _ => Err(self.build_condition_error()),
            },
        }
    }

    /// The error for a number other than 0 or 1 that is used as a condition.
    pub(super) fn build_condition_error(&self) -> EvalError {
        let text = self.key().to_text();
        let help = match self.as_number() {
            Some((number, format))
                if format.is_percent() || (Number::ZERO..Number::ONE).contains(&number) =>
            {
                format!("to roll against a chance, write `happens(…)`, as in `happens({text})`")
            }
            _ => "compare it, as in `3d6 >= 10` or `x != 0`; for a chance, write `happens(25%)`".into(),
        };
        EvalError::evaluation(format!("expected a yes or a no as a condition, found `{text}`"), help)
    }

    /// The `==` of formulas: numbers are compared by value, and text as normalized names.
    pub fn is_equivalent(&self, other: &Self) -> bool {
        match (self.key(), other.key()) {
            (a, b) if a.is_none() || b.is_none() => a.is_none() && b.is_none(),
            (Self::List(a), Self::List(b)) => {
                a.len() == b.len() && a.iter().zip(&**b).all(|(a, b)| a.is_equivalent(b))
            }
            (a, b) => match (a.as_number(), b.as_number(), a, b) {
                (Some(a), Some(b), ..) => a.0 == b.0,
                (_, _, Self::Text(a), Self::Text(b)) => is_same_name(a, b),
                _ => a == b,
            },
        }
    }

    /// The items of a list, the rows of a table or the field names of a record. Text is a list of one item.
    pub fn to_items(&self) -> EvalResult<Arc<[Self]>> {
        match self {
            Self::List(items) => Ok(items.clone()),
            Self::Table(table) => {
                Ok((0..table.row_count()).map(|row| Self::Row(table.clone(), row)).collect())
            }
            Self::Record(fields) => Ok(fields.iter().map(|field| Self::Text(field.0.clone())).collect()),
            _ if self.is_none() => Ok([].into()),
            Self::Text(_) => Ok([self.clone()].into()),
            _ => Err(self.build_type_error("a list or a table")),
        }
    }

    /// The number of values and machine words that this contains, for charging the budget.
    pub fn measure_size(&self) -> usize {
        match self {
            Self::Number(number, _) => 1 + number.count_words().iter().sum::<usize>(),
            Self::Text(text) => 1 + text.len() / 8,
            Self::List(items) => items.iter().map(Self::measure_size).sum::<usize>() + 1,
            Self::Record(fields) => fields.iter().map(|field| field.1.measure_size()).sum::<usize>() + 1,
            _ => 1,
        }
    }

    /// The value as the book prints it.
    pub fn to_text(&self) -> CompactString {
        match self {
            Self::None | Self::Hand(_) | Self::Dice(_) => CompactString::default(),
            Self::Number(number, format) => format.format_number(number),
            Self::Text(text) => text.clone(),
            Self::List(items) => items.iter().map(Self::to_text).collect::<Vec<_>>().join_compact(", "),
            Self::Record(fields) => {
                let fields =
                    fields.iter().map(|(name, value)| format_compact!("{name}: {}", value.to_text()));
                fields.collect::<Vec<_>>().join_compact(", ")
            }
            Self::Table(table) => table.title.clone(),
            Self::Row(table, row) => table.get_row_label(*row),
            Self::ProcessRun(run, _) => run.name.clone(),
        }
    }

    /// Whether this is a number whose displayed text does not parse back to the exact value.
    pub fn is_rounded(&self) -> bool {
        matches!(self, Self::Number(number, _) if !parse_number(&self.to_text()).is_ok_and(|printed| printed.0 == *number))
    }

    /// The error for this value where `expected`, a noun phrase such as "a number", is required.
    pub fn build_type_error(&self, expected: &str) -> EvalError {
        let (found, help) = match self {
            Self::Table(table) => {
                (format!("the table `{}`", table.key.to_text()), "look up a row with `[…]`".into())
            }
            Self::Row(table, _) => (format!("the row `{}`", self.to_text()), table.suggest_column("")),
            Self::ProcessRun(run, _) => (format!("the process `{}`", run.name), run.suggest_field("")),
            Self::List(_) | Self::Record(_) => (
                if matches!(self, Self::List(_)) { "a list" } else { "a mapping" }.into(),
                "select an item with `[…]`, or use `sum` or `count`".into(),
            ),
            Self::None => ("an empty value".into(), "fill the cell, or test for it with `… == none`".into()),
            _ => (format!("`{}`", self.to_text()), format!("replace it with {expected}").into()),
        };
        EvalError::evaluation(format!("expected {expected}, found {found}"), help)
    }
}
