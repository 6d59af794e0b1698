//! Recognizes random tables in a page by the dice in their header, and checks them. An uncertain case is not reported.

use compact_str::CompactString;
use tablewright_engine::dice::{Distribution, to_fraction};
use tablewright_engine::expr::{Band, Evaluator, Program, Roll, Shared, SymbolTable, Value};
use tablewright_engine::source::{Code, Diagnostic, Diagnostics, Severity, Span, SpannedString};

use crate::evaluate::RollMapping;
use crate::lint::check_coverage;
use crate::model::Scope;
use crate::view::{Cell, RollView, to_plain_text};

/// The rows of one roll. They may be folded into several columns, or continue in the next table.
struct RollRows {
    dice: CompactString,
    distribution: Shared<Distribution>,
    header_span: Span,
    rows: Vec<(Band, Span)>,
}

#[derive(Default)]
pub(super) struct RollChecker {
    /// The rows that the next table may continue.
    pending: Option<RollRows>,
}

/// The roll in a heading such as `d20`, `2d6+1` or `Roll (1d8)`, as text and as a distribution.
pub(crate) fn parse_dice_heading(heading: &str) -> Option<(CompactString, Shared<Distribution>)> {
    let is_filler = |word: &&str| matches!(&*word.to_lowercase(), "" | "roll" | "result" | "die" | "dice");
    let dice: CompactString = heading.split([' ', '(', ')', ':']).filter(|word| !is_filler(word)).collect();
    let (count, sides) = dice.split_once(['d', 'D'])?;
    let is_small =
        count.len() <= 2 && sides.len() <= 7 && sides.split(['+', '-']).all(|number| number.len() <= 4);
    if !is_small
        || !count.bytes().chain(sides.bytes()).all(|byte| byte.is_ascii_digit() || b"%+-".contains(&byte))
    {
        return None;
    }
    let (program, source) =
        (Program::new(SymbolTable::default()), SpannedString::new(dice.clone(), Span::default()));
    let formula = Scope::new(&program.names, None).parse_formula(&source, &mut Vec::new())?;
    match Evaluator::new(&program).evaluate_roll(&formula, &[]) {
        Ok(Roll::Integers(distribution, _)) => Some((dice, distribution)),
        _ => None,
    }
}

impl RollChecker {
    /// The first of `rows` is the header, and `spans` has each cell's span, row after row. Returns the roll if
    /// each of its results selects exactly one row.
    pub(super) fn check_table(
        &mut self,
        rows: &[Vec<Cell>],
        spans: &[Span],
        diagnostics: &mut Diagnostics,
    ) -> Option<RollView> {
        let headings: Vec<_> = rows[0].iter().map(|cell| to_plain_text(&cell.content)).collect();
        let (dice, distribution) = parse_dice_heading(headings.first()?)?;
        // With dice in the next heading too, it is a table of two rolls.
        if headings.get(1).is_none_or(|next| parse_dice_heading(next).is_some())
            || rows.iter().any(|row| row.len() != headings.len())
        {
            return None;
        }
        let read_column = |column: usize| {
            let cells = (1..rows.len())
                .map(|row| (to_plain_text(&rows[row][column].content), spans[row * headings.len() + column]));
            let bands = cells
                .filter(|(text, _)| !Value::from(&**text).is_none())
                .map(|(text, span)| Some((Band::try_parse(text.trim_end_matches('.'))?, span)));
            let rows = bands.collect::<Option<_>>()?;
            Some(RollRows {
                dice: dice.clone(),
                distribution: distribution.clone(),
                header_span: spans[column],
                rows,
            })
        };
        let roll_columns = (0..headings.len()).filter(|&column| headings[column] == headings[0]);
        let columns = roll_columns.map(read_column).collect::<Option<Vec<_>>>()?;
        let roll = match &columns[..] {
            [only] if only.rows.len() + 1 == rows.len() => only.build_view(),
            _ => None,
        };
        for column in columns.into_iter().filter(|column| !column.rows.is_empty()) {
            match &mut self.pending {
                Some(pending) if pending.dice == dice && pending.rows[0].0.low < column.rows[0].0.low => {
                    pending.rows.extend(column.rows)
                }
                _ => {
                    self.finish(diagnostics);
                    self.pending = Some(column);
                }
            }
        }
        roll
    }

    /// Reports the gaps and overlaps of the pending rows.
    pub(super) fn finish(&mut self, diagnostics: &mut Diagnostics) {
        let Some(pending) = self.pending.take() else { return };
        let mapping = pending.build_mapping();
        // A table that lists only a few results, such as 1 and 20, is partial on purpose.
        if mapping.result_ranges.iter().map(|results| results.len()).sum::<usize>() * 3
            > mapping.result_count()
        {
            let to_warning =
                |error| Diagnostic { code: Code::PageRoll, severity: Severity::Warning, ..error };
            diagnostics.extend(pending.find_errors(&mapping).map(to_warning));
        }
    }
}

impl RollRows {
    fn build_mapping(&self) -> RollMapping {
        RollMapping::new(&self.distribution, &self.rows.iter().map(|(band, _)| *band).collect::<Vec<_>>())
    }

    fn find_errors(&self, mapping: &RollMapping) -> impl Iterator<Item = Diagnostic> {
        let diagnostics = check_coverage(mapping, &self.dice, self.header_span, |row| self.rows[row].1);
        diagnostics.into_iter().filter(|diagnostic| diagnostic.code != Code::RollUnreachable)
    }

    fn build_view(&self) -> Option<RollView> {
        let mapping = self.build_mapping();
        let get_chance =
            |row| to_fraction(mapping.get_row_weight(row), self.distribution.total()).to_f64_fast();
        let is_valid = self.find_errors(&mapping).next().is_none();
        is_valid.then(|| RollView {
            dice: self.dice.clone(),
            chances: (0..self.rows.len()).map(get_chance).collect(),
        })
    }
}
