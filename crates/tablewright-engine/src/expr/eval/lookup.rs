//! `table[key]` and `row.field`.

use super::Evaluator;
use crate::expr::{EvalError, EvalResult, Roll, Value};
use crate::source::{is_same_name, normalize_name, suggest_or_list};

impl Evaluator<'_> {
    pub(super) fn look_up_field(&mut self, target: &Value, name: &str) -> EvalResult<Roll> {
        if let Value::ProcessRun(run, end) = target {
            return run.evaluate_field(name, *end, &self.budget);
        }
        // Every row and table has an id and a name, unless a column or a row shadows them.
        let found = self.look_up_keys(target, &[name.into()]).or_else(|error| {
            match (target, &*normalize_name(name)) {
                (Value::Row(..) | Value::Table(_), "id") => Ok(target.key().clone()),
                (Value::Row(..) | Value::Table(_), "name") => Ok(Value::Text(target.to_text())),
                _ => Err(error),
            }
        });
        Ok(found?.into())
    }

    /// Looks up each of `keys` in the result of the previous lookup, starting from `target`.
    pub(super) fn look_up_keys(&self, target: &Value, mut keys: &[Value]) -> EvalResult<Value> {
        let mut found = target.clone();
        while let [key, ..] = keys {
            self.budget.charge(300)?;
            let mut consumed_count = 1;
            found = match &found {
                Value::Table(table) if table.key_column_count > 1 && keys.len() >= table.key_column_count => {
                    consumed_count = table.key_column_count;
                    self.budget.charge_each(table.row_count(), 60)?;
                    Value::Row(table.clone(), table.find_row_by_keys(&keys[..consumed_count])?)
                }
                Value::Table(table) => Value::Row(table.clone(), table.find_row(key)?),
                Value::Row(table, row) => table.get_row(*row)[table.find_column(key)?].clone(),
                Value::Record(fields) => {
                    self.budget.charge_each(fields.len(), 60)?;
                    let name = key.key().to_text();
                    let field = fields.iter().find(|field| is_same_name(&field.0, &name));
                    field
                        .ok_or_else(|| {
                            build_missing_key_error(&name, fields.iter().map(|field| field.0.clone()))
                        })?
                        .1
                        .clone()
                }
                Value::List(items) => self.look_up_item(items, key)?,
                other => return Err(other.build_type_error("a table, a row or a list")),
            };
            keys = &keys[consumed_count..];
        }
        Ok(found)
    }

    /// A list of tables is indexed by id, and any other list by 1-based position.
    fn look_up_item(&self, items: &[Value], key: &Value) -> EvalResult<Value> {
        if let [Value::Table(_), ..] = items {
            self.budget.charge_each(items.len(), 300)?;
            let found = items.iter().find(|item| item.is_equivalent(key)).cloned();
            return found.ok_or_else(|| {
                build_missing_key_error(&key.key().to_text(), items.iter().map(|item| item.key().to_text()))
            });
        }
        let position = key.to_integer()?;
        let item = usize::try_from(position - 1).ok().and_then(|index| items.get(index));
        item.cloned().ok_or_else(|| {
            EvalError::evaluation(
                format!("list index {position} is out of range for a list of length {}", items.len()),
                "indexes start at 1; `count(…)` gives the last index",
            )
        })
    }
}

fn build_missing_key_error(name: &str, candidates: impl Iterator<Item = impl AsRef<str>>) -> EvalError {
    EvalError::evaluation(format!("unknown key `{name}`"), suggest_or_list(name, candidates))
}
