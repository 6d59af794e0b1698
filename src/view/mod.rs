//! The view model: everything that readers may see, as data that belongs to no format.
//!
//! `resolve` builds it, and renderers read nothing else. Text in it is never parsed again.

mod book;
mod figures;
mod flatten;
mod navigation;
mod table;
mod tree;
mod value;
mod walk;

pub(crate) use crate::load::{Layout, Paper, Translations};
pub(crate) use crate::markdown::syntax::{Alignment, InlineStyle};
pub(crate) use book::{
    Anchors, AssetView, BookView, HandoutPart, HandoutView, PageId, PageView, TemplateFile, ThemeView,
};
pub(crate) use figures::{CalculatorInput, CalculatorView, ChartSeries, ChartView, RecordField, RecordView};
pub(crate) use flatten::flatten_blocks;
pub(crate) use navigation::{NavigationEntry, NavigationView};
pub(crate) use table::{Cell, ColumnView, RollView, TableData, TableView};
pub(crate) use tree::{Block, Callout, CalloutKind, Inline, Link, Target, UnresolvedLink, to_plain_text};
pub(crate) use value::{CellValue, ComputedValue, DieFace};
pub(crate) use walk::{
    visit_blocks, visit_blocks_mut, visit_inlines, visit_inlines_mut, visit_own_inlines,
    visit_own_inlines_mut,
};
