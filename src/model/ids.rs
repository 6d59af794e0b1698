//! Looks up tables by the ids that pages and commands use: `system/table`.

use compact_str::CompactString;

use super::{Book, ItemDef};
use tablewright_engine::expr::{EvalError, EvalResult, Item, ItemId, ItemKind};
use tablewright_engine::source::{Code, Help, normalize_name, suggest_or_list};

impl Book {
    /// Returns the id of `item`, as `system/name`.
    pub fn get_item_id(&self, item: ItemId) -> CompactString {
        let item = &self.program.names.items[item.0];
        compact_str::format_compact!("{}/{}", self.systems[item.system.0].id, item.name)
    }

    /// Returns the items to evaluate in order to render `table`: the table itself, or all items if its
    /// Markdown may contain inline formulas.
    pub fn find_required_items(&self, table: ItemId) -> Vec<ItemId> {
        let may_have_inline_formulas = |item: &ItemId| match &self.items[item.0] {
            Some(ItemDef::Table(def)) => {
                def.notes.iter().any(|note| note.markdown.contains("`="))
                    || def.columns.iter().any(|column| column.is_markdown)
            }
            _ => false,
        };
        let members = if let Some(ItemDef::Group(members)) = &self.items[table.0] {
            members.clone()
        } else {
            vec![table]
        };
        if members.iter().any(may_have_inline_formulas) {
            (0..self.items.len()).map(ItemId).collect()
        } else {
            vec![table]
        }
    }

    pub fn has_table(&self, id: &str) -> bool {
        self.find_table(id).is_some()
    }

    fn find_table<'a>(&self, id: &'a str) -> Option<(ItemId, Option<&'a str>)> {
        let (names, mut segments) = (&self.program.names, id.splitn(3, '/'));
        Some((
            names.find_item(names.find_system(segments.next()?)?, segments.next()?, true)?,
            segments.next(),
        ))
    }

    /// Resolves `system/table` or `system/table/member` to the item and the member name.
    pub fn resolve_table_id<'a>(&self, id: &'a str) -> EvalResult<(ItemId, Option<&'a str>)> {
        let names = &self.program.names;
        let system = id.split_once('/').and_then(|(system, _)| names.find_system(system));
        if let Some(resolved) = self.find_table(id) {
            return Ok(resolved);
        } else if system.is_some_and(|system| names.is_incomplete(system)) {
            return Err(EvalError::AlreadyReported);
        }
        let is_candidate =
            |item: &Item| item.kind == ItemKind::Table && system.is_none_or(|system| item.system == system);
        let candidates: Vec<_> = (0..)
            .zip(&names.items)
            .filter(|(_, item)| is_candidate(item))
            .map(|(index, _)| self.get_item_id(ItemId(index)))
            .collect();
        let get_last_segment = |id: &str| normalize_name(id.rsplit('/').next().unwrap_or(id));
        let help =
            match candidates.iter().find(|candidate| get_last_segment(candidate) == get_last_segment(id)) {
                Some(candidate) => Help::suggest(candidate),
                None => suggest_or_list(id, candidates),
            };
        Err(EvalError::new(Code::UnknownName, format!("unknown table `{id}`"), help))
    }
}
