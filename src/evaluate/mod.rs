//! Evaluates tables in dependency order, in parallel.

mod builder;
mod cells;
mod order;
mod roll_mapping;
mod table;

use std::sync::Arc;

use rayon::prelude::*;
use rustc_hash::FxHashSet;

use crate::load::Translations;
use crate::model::{Book, Each, ItemDef};
use crate::parallel::map_with_diagnostics;
pub(crate) use roll_mapping::RollMapping;
use table::ScoreChances;
pub(crate) use table::{EvaluatedColumn, EvaluatedTable};
use tablewright_engine::dice::to_fraction;
use tablewright_engine::expr::{
    Definition, EvalError, EvalResult, Evaluator, ItemId, NumberFormat, Program, Rule, Value,
};
use tablewright_engine::source::{Code, Diagnostics, FileId, is_same_name, suggest_or_list};

/// The maximum number of tables, pages or handouts that one `each` may generate.
const EACH_LIMIT: usize = 10_000;
const EACH_CELL_LIMIT: usize = 5_000_000;

pub struct EvaluatedBook {
    pub book: Book,
    /// Indexed by [`ItemId`]: one table, or one per item of its `each`. A table from a file with errors is
    /// suitable only for linting.
    pub tables: Vec<Vec<Arc<EvaluatedTable>>>,
}

impl EvaluatedBook {
    /// Evaluates the `requested` items and their dependencies, or all items if it is `None`. Tables in
    /// `files_with_errors` are left undefined, so that nothing is evaluated from them.
    pub fn new(
        book: Book,
        requested: Option<&[ItemId]>,
        files_with_errors: &FxHashSet<FileId>,
        translations: &Translations,
        diagnostics: &mut Diagnostics,
    ) -> Self {
        let mut tables = vec![Vec::new(); book.items.len()];
        for stage in order::sort_into_stages(&book, requested, diagnostics) {
            let evaluated = map_with_diagnostics(&stage, diagnostics, |&item, diagnostics| {
                evaluate_item(&book, item, files_with_errors, translations, diagnostics)
            });
            for (item, item_tables) in stage.iter().zip(evaluated) {
                tables[item.0] = item_tables;
            }
        }
        // Chances are evaluated last, so that `succeeds` can itself look up a class.
        let classes = tables.par_iter().flatten().filter(|table| !table.def.scores.is_empty());
        map_with_diagnostics(classes, diagnostics, |class, diagnostics| {
            add_chances(&book, class, diagnostics)
        });
        Self { book, tables }
    }

    pub fn all_tables(&self) -> impl Iterator<Item = &Arc<EvaluatedTable>> {
        self.tables.iter().flatten()
    }

    /// Returns the tables that `id` names: a single table, or all members of an `each` or of `classes`.
    pub fn find_tables(&self, id: &str) -> EvalResult<Vec<Arc<EvaluatedTable>>> {
        let (item, member) = self.book.resolve_table_id(id)?;
        self.book.program.get_table(item)?;
        let candidates = match &self.book.items[item.0] {
            Some(ItemDef::Group(members)) => {
                members.iter().flat_map(|member| self.tables[member.0].clone()).collect()
            }
            _ => self.tables[item.0].clone(),
        };
        let Some(member) = member else { return Ok(candidates) };
        let matching_table = candidates.iter().find(|table| {
            is_same_name(&table.table.key.to_text(), member) || is_same_name(&table.table.public_id, member)
        });
        matching_table.map(|table| vec![table.clone()]).ok_or_else(|| {
            EvalError::new(
                Code::UnknownName,
                format!("unknown table `{id}`"),
                suggest_or_list(id, candidates.iter().map(|table| &table.id)),
            )
        })
    }
}

/// Returns one item per instance of a table, page or handout. If `each` is `None`, the only item is
/// [`Value::None`].
pub(crate) fn evaluate_each_items(each: Option<&Each>, program: &Program) -> EvalResult<Arc<[Value]>> {
    let Some(each) = each else { return Ok([Value::None].into()) };
    let items = Evaluator::new(program)
        .evaluate_value(&each.items, &[])?
        .to_items()
        .map_err(|error| error.at(each.items.span()))?;
    if items.len() > EACH_LIMIT {
        let message = format!("`each` has {} items, which exceeds the limit of {EACH_LIMIT}", items.len());
        return Err(EvalError::new(Code::Limit, message, "use a shorter list").at(each.items.span()));
    }
    Ok(items)
}

fn check_each_cell_limit(
    first_table: EvaluatedTable,
    table_count: usize,
) -> Result<EvaluatedTable, Vec<EvalError>> {
    if table_count > 1 && first_table.table.cells.len() * table_count > EACH_CELL_LIMIT {
        let message = format!(
            "the {table_count} tables that `each` generates would exceed the limit of {EACH_CELL_LIMIT} cells"
        );
        return Err(vec![EvalError::new(Code::Limit, message, "use a shorter list, or smaller tables")]);
    }
    Ok(first_table)
}

fn evaluate_item(
    book: &Book,
    item: ItemId,
    files_with_errors: &FxHashSet<FileId>,
    translations: &Translations,
    diagnostics: &mut Diagnostics,
) -> Vec<Arc<EvaluatedTable>> {
    let (program, mut tables) = (&book.program, Vec::new());
    let definition = match &book.items[item.0] {
        None => None,
        Some(ItemDef::Rule { body, unrolled }) => {
            Some(Definition::Rule(Rule::new(body.clone(), unrolled, program)))
        }
        Some(ItemDef::Process(process)) => Some(Definition::Process(process.clone())),
        Some(ItemDef::Group(members)) => {
            let members: EvalResult<_> =
                members.iter().map(|&member| program.get_table(member).cloned()).collect();
            members.ok().map(|members| Definition::Table(Value::List(members)))
        }
        Some(ItemDef::Table(def)) => {
            let has_errors = files_with_errors.contains(&def.span.file);
            let items = evaluate_each_items(def.each.as_ref(), program);
            let Ok(items) = items.map_err(|error| error.report(def.span, diagnostics)) else { return tables };
            let id = book.get_item_id(item);
            let evaluate_table = |each_item: &Value| {
                EvaluatedTable::new(def, &id, each_item, has_errors, program, translations)
            };
            let mut is_valid = !has_errors;
            // The remaining tables are evaluated only if the first succeeds and is within the cell limit.
            let first_table = items.first().map(|item| {
                evaluate_table(item).and_then(|first_table| check_each_cell_limit(first_table, items.len()))
            });
            let remaining_items = if matches!(first_table, Some(Ok(_))) { &items[1..] } else { &[] };
            for result in first_table
                .into_iter()
                .chain(remaining_items.par_iter().map(evaluate_table).collect::<Vec<_>>())
            {
                match result {
                    Ok(table) => tables.push(Arc::new(table)),
                    Err(errors) if std::mem::take(&mut is_valid) => {
                        for error in errors {
                            error.report(def.span, diagnostics);
                        }
                    }
                    Err(_) => {}
                }
            }
            let mut values = tables.iter().map(|table| Value::Table(table.table.clone()));
            let value = if def.each.is_some() { Some(Value::List(values.collect())) } else { values.next() };
            value.filter(|_| is_valid).map(Definition::Table)
        }
    };
    if let Some(definition) = definition {
        program.define(item, definition);
    }
    tables
}

fn add_chances(book: &Book, class: &EvaluatedTable, diagnostics: &mut Diagnostics) {
    let system = &book.systems[class.def.system.0];
    let Some(succeeds) = &system.succeeds else { return };
    let (mut evaluator, column_count) = (Evaluator::new(&book.program), class.table.columns.len());
    let mut evaluate_chance = |(index, score): (usize, &Value)| {
        // A score that is not a number, or is out of range, is reported by the lints.
        let is_score = class.def.scores.contains(&(index % column_count));
        let Some((number, _)) = is_score.then(|| score.to_number().ok()).flatten() else {
            return Ok(Value::None);
        };
        let is_in_range = system.range.is_none_or(|(range, _)| range.contains_number(&number));
        let result = evaluator
            .evaluate_roll(succeeds, &[Value::Number(number, NumberFormat::PLAIN)])
            .and_then(|roll| {
                if roll.outcomes().any(|(value, _)| !matches!(value.to_integer(), Ok(0 | 1))) {
                    return Err(EvalError::evaluation(
                        format!("`succeeds` must be a condition, found `{}`", succeeds.text),
                        "compare the roll, as in `d20 >= score`",
                    ));
                }
                Ok(Value::Number(
                    to_fraction(roll.sum_true_weights()?, roll.total_weight()).into(),
                    NumberFormat::PERCENT,
                ))
            });
        if is_in_range {
            result.map_err(|error| error.with_context(|| format!("score is {}", score.to_text())))
        } else {
            Ok(result.unwrap_or_default())
        }
    };
    match class.table.cells.iter().enumerate().map(&mut evaluate_chance).collect::<EvalResult<Vec<_>>>() {
        Ok(values) => {
            let formula = succeeds.text.as_str().into();
            _ = class.chances.set(ScoreChances { values, formula, is_capped: evaluator.is_capped });
        }
        Err(error) => error.report(succeeds.span(), diagnostics),
    }
}
