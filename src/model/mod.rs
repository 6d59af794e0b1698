//! The semantic model of a book: every formula is parsed and every name is resolved.

mod class;
mod columns;
mod declare;
mod ids;
mod interpolation;
mod process;
mod records;
mod rows;
mod scope;
mod system;
mod table;
mod table_def;

use std::sync::Arc;

use crate::load::{DataFile, DataKind, Translations};
use crate::parallel::map_with_diagnostics;
pub(crate) use interpolation::InterpolatedString;
pub(crate) use scope::{Scope, slot};
pub(crate) use system::System;
pub(crate) use table_def::{Axis, AxisValues, CellOverride, CheckDef, ColumnDef, Each, Grid, TableDef};
use tablewright_engine::expr::{Formula, ItemId, Process, Program, SymbolTable, SystemId};
use tablewright_engine::source::{Diagnostics, Span};

pub struct Book {
    /// Indexed by [`SystemId`].
    pub systems: Vec<System>,
    /// Indexed by [`ItemId`]. `None` for an item with a reported error.
    pub items: Vec<Option<ItemDef>>,
    pub program: Program,
}

pub enum ItemDef {
    Rule {
        body: Formula,
        /// For each parameter, whether it is declared `dice` and so receives its argument unrolled.
        unrolled: Vec<bool>,
    },
    Process(Process),
    Table(Arc<TableDef>),
    /// A list of tables, such as a system's classes.
    Group(Vec<ItemId>),
}

impl ItemDef {
    /// Returns the items that this definition references, each with the span of the reference.
    pub fn collect_dependencies(&self) -> Vec<(ItemId, Span)> {
        let formulas: Vec<&Formula> = match self {
            Self::Rule { body, .. } => vec![body],
            Self::Table(table) => table.formulas().collect(),
            Self::Group(members) => return members.iter().map(|&member| (member, Span::default())).collect(),
            Self::Process(process) => (process.variants.iter())
                .flat_map(|variant| {
                    let lines = variant.start.iter().chain(variant.phases.iter().flatten());
                    lines
                        .map(|line| &line.formula)
                        .chain(variant.endings.iter().map(|(_, condition)| condition))
                })
                .collect(),
        };
        formulas.into_iter().flat_map(|formula| formula.dependencies.iter().copied()).collect()
    }
}

/// The context for lowering one data file to definitions.
struct LoweringContext<'a> {
    names: &'a SymbolTable,
    translations: &'a Translations,
    system: &'a System,
    system_id: SystemId,
}

impl Book {
    pub fn new(files: Vec<DataFile>, translations: &Translations, diagnostics: &mut Diagnostics) -> Self {
        let declare::Declarations { names, item_ids_by_file, class_groups } =
            declare::declare_items(&files, diagnostics);
        let systems = system::resolve_systems(&files, &names, diagnostics);
        let lowered = map_with_diagnostics(files, diagnostics, |file, diagnostics| {
            let system_id = names.find_system(&file.system).expect("the system was declared");
            LoweringContext { names: &names, translations, system: &systems[system_id.0], system_id }
                .lower_file(file, diagnostics)
        });
        let mut items: Vec<_> = names.items.iter().map(|_| None).collect();
        for (id, def) in
            item_ids_by_file.into_iter().zip(lowered).flat_map(|(ids, defs)| ids.into_iter().zip(defs))
        {
            items[id.0] = def;
        }
        for declare::ClassGroup { id, members } in class_groups {
            items[id.0] = Some(ItemDef::Group(members));
        }
        Self { systems, items, program: Program::new(names) }
    }
}

impl LoweringContext<'_> {
    fn create_scope(&self) -> Scope<'_> {
        Scope::new(self.names, Some(self.system_id))
    }

    /// Returns the definitions of the file's items, in declaration order.
    fn lower_file(&self, file: DataFile, diagnostics: &mut Diagnostics) -> Vec<Option<ItemDef>> {
        let empty_def = TableDef::empty(self.system_id, &file);
        let to_def = |def: Option<TableDef>| def.map(|def| ItemDef::Table(Arc::new(def)));
        match file.kind {
            None => Vec::new(),
            Some(DataKind::System(system)) => {
                system.rules.iter().map(|rule| self.lower_rule(rule, diagnostics)).collect()
            }
            Some(DataKind::Saves(saves)) => {
                vec![to_def(self.lower_table(self.build_saves_table(saves), empty_def, diagnostics))]
            }
            Some(DataKind::Tiers(tiers)) => {
                vec![to_def(self.lower_table(
                    self.build_tiers_table(tiers, diagnostics),
                    empty_def,
                    diagnostics,
                ))]
            }
            Some(DataKind::Table(file)) => vec![to_def(self.lower_table(*file, empty_def, diagnostics))],
            Some(DataKind::Class(class)) => vec![to_def(self.lower_class(*class, empty_def, diagnostics))],
            Some(DataKind::Process(process)) => vec![
                self.lower_process(&process, &file.id, diagnostics).map(ItemDef::Process),
                to_def(self.lower_table(self.build_variants_table(&process), empty_def, diagnostics)),
            ],
        }
    }
}
