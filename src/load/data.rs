//! The files under `data/`. Doc comments here are the help that editors show.

use schemars::JsonSchema;
use serde::Deserialize;

use super::{Cell, Entries, Lints, Spanned};
use tablewright_engine::source::SpannedString;

/// A game system: what a score means, its named rules, and its expectations.
#[derive(Default, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct SystemFile {
    pub name: Option<SpannedString>,
    /// The heading of a class table's first column.
    pub level_name: Option<SpannedString>,
    pub scores: Scores,
    /// `name(arguments): formula`
    pub rules: Entries<SpannedString>,
    /// Formulas that must be true, such as `chance(d6 <= 5) ~= 83.3%`.
    pub expect: Vec<SpannedString>,
    pub lints: Lints,
}

/// How the scores in a class's saves are interpreted.
#[derive(Default, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct Scores {
    /// The scores that are allowed, such as `2-20`.
    pub range: Option<SpannedString>,
    pub better: Option<BetterDirection>,
    /// The roll that succeeds with a given `score`.
    pub succeeds: Option<SpannedString>,
}

/// Whether a lower or a higher score is better.
#[derive(Clone, Copy, PartialEq, Eq, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum BetterDirection {
    Lower,
    Higher,
}

/// A category of saving throw.
#[derive(Default, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct Category {
    pub name: Option<SpannedString>,
    /// A shorter name, for the headings of class tables.
    pub short: Option<SpannedString>,
    pub covers: Option<SpannedString>,
    /// Additional columns.
    pub more: Entries<Cell>,
}

/// A tier of difficulty.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Tier {
    pub name: Option<SpannedString>,
    pub dc: SpannedString,
    pub covers: Option<SpannedString>,
    /// Additional columns.
    #[serde(default)]
    pub more: Entries<Cell>,
}

/// A class: its saves and other values, by level.
#[derive(Default, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct ClassFile {
    pub name: Option<SpannedString>,
    /// For each band of levels: scores by category, a list of them, or a formula such as `above - 2`.
    pub saves: Entries<Cell>,
    /// Additional columns, such as XP or hit dice.
    pub columns: Vec<Column>,
    /// The cells of the additional columns, for each level or band.
    pub levels: Entries<Cell>,
    pub notes: Option<Notes>,
    pub checks: Vec<Check>,
    pub lints: Lints,
}

/// A literal, random or computed table.
#[derive(Default, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct TableFile {
    pub title: Option<SpannedString>,
    /// Generates one table for each item of a list. The title may contain `{formula}`.
    pub each: Entries<SpannedString>,
    /// The dice that pick a row by its first cell.
    pub roll: Option<SpannedString>,
    /// Generates a row for each combination of values. With `cell`, the last variable generates the columns.
    #[serde(rename = "for")]
    pub axes: Entries<Axis>,
    pub cell: Option<CellFormula>,
    pub columns: Vec<Column>,
    pub rows: Option<Rows>,
    /// A formula for each cell that a row omits. It may read `above` and `below`.
    pub derive: Option<SpannedString>,
    /// Literal cells that replace computed ones, by row and then by column.
    pub overrides: Entries<Entries<SpannedString>>,
    pub notes: Option<Notes>,
    pub checks: Vec<Check>,
    pub show: View,
    /// Whether computed chances are shaded by magnitude. Defaults to true.
    pub shade: Option<bool>,
    pub lints: Lints,
}

/// How a table is shown.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum View {
    #[default]
    Table,
    Bars,
    Lines,
    Calculator,
    /// Each row by itself, as a list of fields.
    Records,
}

/// The formula of every cell, or several formulas by their headings.
#[derive(Deserialize, JsonSchema)]
#[schemars(untagged)]
pub enum CellFormula {
    Text(SpannedString),
    Map(Entries<SpannedString>),
}

/// A list of rows, or rows by their ids.
#[derive(Deserialize, JsonSchema)]
#[schemars(untagged)]
pub enum Rows {
    List(Vec<Cell>),
    Map(Entries<Cell>),
}

/// Markdown under the table. Notes keyed by a footnote mark appear only where a cell has that mark.
#[derive(Deserialize, JsonSchema)]
#[schemars(untagged)]
pub enum Notes {
    Text(SpannedString),
    List(Vec<SpannedString>),
    Map(Entries<SpannedString>),
}

/// A formula that evaluates to a list or a table, or a literal list.
#[derive(Deserialize, JsonSchema)]
#[schemars(untagged)]
pub enum Items {
    Text(SpannedString),
    List(Vec<SpannedString>),
}

/// The values of one `for` variable.
#[derive(Deserialize, JsonSchema)]
#[schemars(untagged)]
pub enum Axis {
    Text(SpannedString),
    List(Vec<SpannedString>),
    Map(AxisDetails),
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct AxisDetails {
    #[serde(rename = "in")]
    pub items: Items,
    /// Its heading.
    pub name: Option<SpannedString>,
    /// A formula for how each value is printed, such as `signed(bonus)`.
    pub label: Option<SpannedString>,
}

/// A heading, or a column with details.
#[derive(Deserialize, JsonSchema)]
#[schemars(untagged)]
pub enum Column {
    Text(SpannedString),
    Map(Box<ColumnDetails>),
}

#[derive(Default, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct ColumnDetails {
    /// Its heading.
    pub name: SpannedString,
    /// Its name in formulas and rows, if that is not its heading.
    pub id: Option<SpannedString>,
    /// A formula for its cells. A literal cell overrides it.
    pub value: Option<SpannedString>,
    /// The value for rows that omit this column.
    pub default: Option<Cell>,
    /// A heading over this column and its neighbours in the same group.
    pub group: Option<SpannedString>,
    /// Whether its cells are Markdown.
    #[serde(default)]
    pub markdown: bool,
    /// Whether each of its cells is a formula.
    #[serde(default)]
    pub formulas: bool,
    /// Whether it is omitted from the output. Formulas can still read it.
    #[serde(default)]
    pub hidden: bool,
}

/// A constraint on every row.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Check {
    /// A formula that must be true.
    pub require: SpannedString,
    /// The message to report if `require` is false. It may contain `{formula}`.
    pub message: Option<SpannedString>,
    /// The help text, which says how to fix the row. It may contain `{formula}`.
    pub help: Option<SpannedString>,
    #[serde(default)]
    pub severity: CheckSeverity,
    /// The column whose cell the diagnostic points to.
    pub at: Option<SpannedString>,
}

#[derive(Default, PartialEq, Eq, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum CheckSeverity {
    #[default]
    Error,
    Warning,
}

/// A process that repeats in rounds until an end condition is true.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct ProcessFile {
    pub title: Option<SpannedString>,
    /// Its arguments. An argument that a line assigns to is part of the state.
    #[serde(default)]
    pub given: Vec<SpannedString>,
    /// The variables that persist between rounds, with their initial values.
    #[serde(default)]
    pub state: Entries<SpannedString>,
    /// Lines that start each round.
    #[serde(default)]
    pub before: Entries<SpannedString>,
    /// The step runs once for each turn, with that turn's names.
    #[serde(default)]
    pub turns: Vec<Entries<SpannedString>>,
    /// `name: formula` lines, evaluated in order.
    pub step: Entries<SpannedString>,
    /// Lines that end each round.
    #[serde(default)]
    pub after: Entries<SpannedString>,
    /// Each ending, with its condition. The first true condition applies.
    pub end: Spanned<Entries<SpannedString>>,
    /// Versions of the process. The first argument then picks one.
    #[serde(default)]
    pub variants: Entries<VariantDetails>,
    #[serde(default)]
    pub lints: Lints,
}

/// The lines that a variant replaces or adds.
#[derive(Default, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct VariantDetails {
    pub name: Option<SpannedString>,
    /// A description of the rule.
    pub covers: Option<SpannedString>,
    pub state: Entries<SpannedString>,
    pub before: Entries<SpannedString>,
    pub step: Entries<SpannedString>,
    pub after: Entries<SpannedString>,
    pub end: Entries<SpannedString>,
}
