//! Everything that formulas can name: each system's rules, processes and tables.

use std::sync::OnceLock;

use compact_str::CompactString;
use rustc_hash::FxHashMap;

use super::plan::{PoolUsage, find_input_usages};
use super::process::RunCache;
use super::{EvalError, EvalResult, Formula, Process, Value};
use crate::source::{OrderedMap, Span, normalize_name};

/// An index into [`SymbolTable::items`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct ItemId(pub usize);

/// The index of a game system, in the order of [`SymbolTable::add_system`] calls.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct SystemId(pub usize);

/// How a formula may use an item.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum ItemKind {
    /// A table, which is indexed and not called.
    Table,
    /// A rule or a process, with its parameter names, or `None` if they could not be parsed.
    Callable(Option<Vec<CompactString>>),
}

/// The declaration of a rule, process or table.
pub struct Item {
    /// The system that declares the item.
    pub system: SystemId,
    /// The name as written, before normalization.
    pub name: CompactString,
    /// Whether the item is a table or is callable.
    pub kind: ItemKind,
    /// The location of the declaration.
    pub span: Span,
}

#[derive(Default)]
struct System {
    /// Keyed by normalized name and whether the item is a table, since a rule may share a table's name.
    items: FxHashMap<(CompactString, bool), ItemId>,
    /// Set when a file could not be read, so that names from it are not reported as unknown.
    is_incomplete: bool,
}

/// The symbol table of all systems and their items.
#[derive(Default)]
pub struct SymbolTable {
    systems: OrderedMap<CompactString, System>,
    /// Every declared item, including duplicates, indexed by [`ItemId`].
    pub items: Vec<Item>,
}

impl SymbolTable {
    /// Adds an empty system. If `is_incomplete`, unknown names in it are not reported.
    pub fn add_system(&mut self, id: &str, is_incomplete: bool) -> SystemId {
        SystemId(
            self.systems.insert_full(normalize_name(id), System { is_incomplete, ..System::default() }).0,
        )
    }

    /// Appends `item` and returns its id. Fails with the id of the earlier item if the name is a duplicate.
    pub fn declare(&mut self, item: Item) -> Result<ItemId, ItemId> {
        let (items, id) = (&mut self.systems[item.system.0].items, ItemId(self.items.len()));
        let first = *items.entry((normalize_name(&item.name), item.kind == ItemKind::Table)).or_insert(id);
        self.items.push(item);
        if first == id { Ok(id) } else { Err(first) }
    }

    /// Looks up a system by normalized name.
    pub fn find_system(&self, name: &str) -> Option<SystemId> {
        self.systems.get_index_of(&normalize_name(name)).map(SystemId)
    }

    /// The normalized system names, in [`SystemId`] order.
    pub fn system_names(&self) -> impl Iterator<Item = &CompactString> {
        self.systems.keys()
    }

    /// Whether a file of `system` could not be read, so that some of its items may be missing.
    pub fn is_incomplete(&self, system: SystemId) -> bool {
        self.systems[system.0].is_incomplete
    }

    /// Looks up a table if `is_table`, or else a rule or process, by normalized name.
    pub fn find_item(&self, system: SystemId, name: &str, is_table: bool) -> Option<ItemId> {
        self.systems[system.0].items.get(&(normalize_name(name), is_table)).copied()
    }

    /// An item's name as formulas outside its system write it.
    pub fn get_qualified_name(&self, item: &Item) -> String {
        let system = self.systems.get_index(item.system.0).map_or("", |system| system.0);
        format!("{system}.{}", normalize_name(&item.name))
    }
}

/// A user-defined function.
pub struct Rule {
    pub(super) body: Formula,
    pub(super) parameters: Vec<Parameter>,
}

/// How a rule takes one of its arguments.
pub(super) struct Parameter {
    /// Whether the argument is passed as dice that are rolled again at each use.
    pub is_unrolled: bool,
    /// How the body uses the argument as a pool.
    pub usages: Vec<PoolUsage>,
}

impl Rule {
    /// Creates a rule with one parameter per entry of `unrolled_flags`. The rules that `body` calls must
    /// already be defined.
    pub fn new(body: Formula, unrolled_flags: &[bool], program: &Program) -> Self {
        let build_parameter = |(index, &is_unrolled)| Parameter {
            is_unrolled,
            usages: find_input_usages(&body.expr, index, program),
        };
        Self { parameters: unrolled_flags.iter().enumerate().map(build_parameter).collect(), body }
    }
}

/// The implementation of a declared [`Item`].
pub enum Definition {
    /// A rule, which is evaluated at each call.
    Rule(Rule),
    /// A process, which is solved once for each list of arguments.
    Process(Process),
    /// An evaluated table, as a [`Value::Table`].
    Table(Value),
}

/// The definitions of all items. Each is defined once, in dependency order; an item with an error stays
/// undefined.
pub struct Program {
    /// The declarations that the definitions belong to.
    pub names: SymbolTable,
    definitions: Vec<OnceLock<Definition>>,
    pub(super) run_cache: RunCache,
}

impl Program {
    /// Creates a program in which every item of `names` is undefined.
    pub fn new(names: SymbolTable) -> Self {
        Self {
            definitions: names.items.iter().map(|_| OnceLock::new()).collect(),
            names,
            run_cache: RunCache::default(),
        }
    }

    /// Sets the definition of `item`. Has no effect if it is already defined.
    pub fn define(&self, item: ItemId, definition: Definition) {
        self.definitions[item.0].get_or_init(|| definition);
    }

    /// The definition of `item`, or [`EvalError::AlreadyReported`] if it is undefined.
    pub fn get_definition(&self, item: ItemId) -> EvalResult<&Definition> {
        self.definitions[item.0].get().ok_or(EvalError::AlreadyReported)
    }

    /// The value of the table `item`, or [`EvalError::AlreadyReported`] if it is not a defined table.
    pub fn get_table(&self, item: ItemId) -> EvalResult<&Value> {
        match self.get_definition(item)? {
            Definition::Table(table) => Ok(table),
            _ => Err(EvalError::AlreadyReported),
        }
    }
}
