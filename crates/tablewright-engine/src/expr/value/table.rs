//! An evaluated table, and row and column lookup.

use std::sync::{Arc, OnceLock};

use compact_str::{CompactString, ToCompactString};
use rustc_hash::FxHashMap;

use super::{Band, Value};
use crate::expr::{EvalError, EvalResult};
use crate::source::{format_list, normalize_name, suggest_or_list};

/// A table with every cell evaluated, as formulas access it.
#[derive(Default)]
pub struct Table {
    /// Its id within its system.
    pub key: Value,
    /// As `key`, but never from a hidden cell.
    pub public_id: CompactString,
    /// The text displayed when the table is used as a value.
    pub title: CompactString,
    /// The key of each column: an id, or the value that the column was computed for.
    pub columns: Vec<Value>,
    /// The cells in row-major order. A table of only literal cells shares them with its definition.
    pub cells: Arc<Vec<Value>>,
    /// The key and label of each row, unless its own cells give them.
    pub row_names: Vec<(Value, CompactString)>,
    /// The number of leading cells that identify a row, if more than one.
    pub key_column_count: usize,

    /// The source of each row's displayed label.
    pub row_labels: RowLabels,
    /// The roll that a random table writes as 0, as percentile dice do.
    pub zero_face: Option<i64>,
    /// Whether a cell depends on exploding dice, and therefore on the explosion limit.
    pub is_capped: bool,
    /// The row index and the column index, built lazily because most tables are never queried.
    pub indexes: OnceLock<Box<[Index; 2]>>,
}

/// What is printed for a row, and what its anchor or URL is made from.
#[derive(Clone, Copy, Default)]
pub enum RowLabels {
    /// Its key, which is its id or its first cell.
    #[default]
    Keys,
    /// Its cell in this column, because the first column is hidden.
    Column(usize),
    /// Its number, because every column is hidden.
    Numbers,
}

#[derive(Default)]
pub struct Index {
    /// `None` for a name that occurs more than once.
    names: FxHashMap<CompactString, Option<usize>>,
    /// In ascending order.
    bands: Vec<(Band, usize)>,
    has_overlaps: bool,
}

enum LookupError {
    NotFound,
    Ambiguous,
}

/// The normalized form in which keys are compared.
enum LookupKey {
    Band(Band),
    Name(CompactString),
}

impl LookupKey {
    fn from_key(key: &Value) -> Self {
        let band = match key.key() {
            Value::Text(text) => Band::try_parse(text),
            other => other.to_band().ok(),
        };
        match (band, key.key()) {
            (Some(band), _) => Self::Band(band),
            (None, key) => Self::Name(
                key.as_number()
                    .map_or_else(|| normalize_name(&key.to_text()), |number| number.0.to_compact_string()),
            ),
        }
    }
}

impl Index {
    fn new<'a>(keys: impl Iterator<Item = &'a Value>) -> Self {
        let mut index = Self::default();
        for (position, key) in keys.enumerate() {
            match LookupKey::from_key(key) {
                LookupKey::Band(band) => index.bands.push((band, position)),
                LookupKey::Name(name) => {
                    _ = index.names.entry(name).and_modify(|first| *first = None).or_insert(Some(position))
                }
            }
        }
        index.bands.sort_unstable();
        index.has_overlaps = index.bands.windows(2).any(|pair| pair[0].0.high >= pair[1].0.low);
        index
    }

    fn find(&self, key: &Value) -> Result<usize, LookupError> {
        let target = match LookupKey::from_key(key) {
            LookupKey::Name(name) => {
                return self.names.get(&name).ok_or(LookupError::NotFound)?.ok_or(LookupError::Ambiguous);
            }
            // An unbounded band is looked up by its finite bound.
            LookupKey::Band(Band { low, high: i64::MAX }) => Band { low, high: low },
            LookupKey::Band(Band { low: i64::MIN, high }) => Band { low: high, high },
            LookupKey::Band(band) => band,
        };
        let end = self.bands.partition_point(|(band, _)| band.low <= target.low);
        let candidates = &self.bands[if self.has_overlaps { 0 } else { end.saturating_sub(1) }..end];
        let mut matches = candidates.iter().filter(|(band, _)| band.high >= target.high);
        match (matches.next(), matches.next()) {
            (Some((_, position)), None) => Ok(*position),
            (None, _) => Err(LookupError::NotFound),
            _ => Err(LookupError::Ambiguous),
        }
    }
}

impl Table {
    /// The number of rows, excluding the header.
    pub fn row_count(&self) -> usize {
        self.cells.len() / self.columns.len().max(1)
    }

    /// The cells of the row at index `row`, including hidden cells. Panics if `row` is out of range.
    pub fn get_row(&self, row: usize) -> &[Value] {
        &self.cells[row * self.columns.len()..][..self.columns.len()]
    }

    /// The lookup key of the row at index `row`: its entry in `row_names`, or else its first cell.
    pub fn get_row_key(&self, row: usize) -> &Value {
        self.row_names.get(row).map_or_else(|| self.get_row(row)[0].key(), |names| &names.0)
    }

    /// The displayed label of the row at index `row`, as selected by `row_labels`.
    pub fn get_row_label(&self, row: usize) -> CompactString {
        match self.row_labels {
            RowLabels::Keys => self
                .row_names
                .get(row)
                .map_or_else(|| self.get_row(row)[0].to_text(), |names| names.1.clone()),
            RowLabels::Column(column) => self.get_row(row)[column].to_text(),
            RowLabels::Numbers => (row + 1).to_compact_string(),
        }
    }

    /// The text for a row's anchor or URL, which never comes from a hidden cell.
    pub fn get_public_row_id(&self, row: usize) -> CompactString {
        match self.row_labels {
            RowLabels::Keys if self.row_names.is_empty() => self.get_row(row)[0].get_public_id(),
            RowLabels::Keys => self.get_row_key(row).to_text(),
            _ => self.get_row_label(row),
        }
    }

    fn get_indexes(&self) -> &[Index; 2] {
        self.indexes.get_or_init(|| {
            let mut rows = Index::new((0..self.row_count()).map(|row| self.get_row_key(row)));
            for (row, (_, label)) in self.row_names.iter().enumerate() {
                rows.names.entry(normalize_name(label)).or_insert(Some(row));
            }
            Box::new([rows, Index::new(self.columns.iter())])
        })
    }

    /// The index of the row whose name equals `key` or whose band contains it. Fails unless there is exactly
    /// one.
    pub fn find_row(&self, key: &Value) -> EvalResult<usize> {
        let (index, zero) = (&self.get_indexes()[0], Value::from(0));
        let key =
            if self.zero_face.is_some() && key.to_integer().ok() == self.zero_face { &zero } else { key };
        index.find(key).map_err(|error| {
            let (table, key) = (self.key.to_text(), key.key().to_text());
            if let LookupError::Ambiguous = error {
                return EvalError::evaluation(
                    format!("table `{table}` has more than one row for `{key}`"),
                    "give each row a unique first cell, or select one with `first(row for row in … if …)`",
                );
            }
            let help = match Band::try_parse(&key) {
                Some(_) if !index.bands.is_empty() => format!(
                    "the row keys are {}",
                    format_list(index.bands.iter().map(|band| band.0.to_string()), "and")
                )
                .into(),
                _ => suggest_or_list(&key, (0..self.row_count()).map(|row| self.get_row_key(row).to_text())),
            };
            EvalError::evaluation(format!("table `{table}` has no row for `{key}`"), help)
        })
    }

    /// The index of the first row whose leading cells are equivalent to `keys`.
    pub fn find_row_by_keys(&self, keys: &[Value]) -> EvalResult<usize> {
        let matches =
            |row: &usize| keys.iter().zip(self.get_row(*row)).all(|(key, cell)| key.is_equivalent(cell));
        (0..self.row_count()).find(matches).ok_or_else(|| {
            let keys = Value::List(keys.into()).to_text();
            let message = format!("table `{}` has no row for `{keys}`", self.key.to_text());
            EvalError::evaluation(message, "give one key for each name under its `for`, in order")
        })
    }

    /// The index of the column that matches `key`. Fails unless there is exactly one.
    pub fn find_column(&self, key: &Value) -> EvalResult<usize> {
        self.get_indexes()[1].find(key).map_err(|error| {
            let (table, key) = (self.key.to_text(), key.key().to_text());
            match error {
                LookupError::NotFound => EvalError::evaluation(
                    format!("table `{table}` has no column `{key}`"),
                    self.suggest_column(&key),
                ),
                LookupError::Ambiguous => EvalError::evaluation(
                    format!("table `{table}` has more than one column `{key}`"),
                    "give each column a unique `id`",
                ),
            }
        })
    }

    pub(super) fn suggest_column(&self, name: &str) -> crate::source::Help {
        suggest_or_list(name, self.columns.iter().map(|column| normalize_name(&column.to_text())))
    }
}
