//! Declares the name of every rule, table and process, before any formula is parsed.

use rustc_hash::FxHashMap;

use super::system::{Signature, parse_signature};
use crate::load::{DataFile, DataKind};
use tablewright_engine::expr::{Item, ItemId, ItemKind, SymbolTable};
use tablewright_engine::source::{
    Code, Diagnostic, Diagnostics, OrderedMap, compare_naturally, normalize_name,
};

pub(super) struct Declarations {
    pub names: SymbolTable,
    pub item_ids_by_file: Vec<Vec<ItemId>>,
    pub class_groups: Vec<ClassGroup>,
}

/// The implicit `classes` item of one system.
pub(super) struct ClassGroup {
    pub id: ItemId,
    pub members: Vec<ItemId>,
}

pub(super) fn declare_items(files: &[DataFile], diagnostics: &mut Diagnostics) -> Declarations {
    let mut names = SymbolTable::default();
    let mut is_incomplete_by_system = OrderedMap::<_, bool>::default();
    for file in files {
        *is_incomplete_by_system.entry(normalize_name(&file.system)).or_default() |=
            file.kind.is_none() && !matches!(&*file.section_name, "classes" | "tables");
    }
    for (system, &is_incomplete) in &is_incomplete_by_system {
        names.add_system(system, is_incomplete);
    }

    let (mut class_groups, mut system_files) =
        (OrderedMap::<usize, Vec<ItemId>>::default(), FxHashMap::default());
    let mut item_ids_by_file = Vec::with_capacity(files.len());
    for file in files {
        let (system, span) =
            (names.find_system(&file.system).expect("every system was added above"), file.file.start());
        let build_item = |kind| Item { system, name: file.id.clone(), kind, span };
        let items = match &file.kind {
            Some(DataKind::System(_)) if system_files.insert(system.0, span).is_some() => {
                diagnostics.push(
                    Diagnostic::new(
                        Code::DuplicateName,
                        span,
                        format!("duplicate system file for system `{}`", file.system),
                    )
                    .with_help("keep one system.yaml"),
                );
                Vec::new()
            }
            Some(DataKind::System(system_file)) => (system_file.rules.iter())
                .map(|(signature, _)| {
                    let Signature { name, parameters } = parse_signature(signature);
                    let parameters = parameters
                        .ok()
                        .map(|list| list.into_iter().map(|parameter| parameter.name).collect());
                    Item { system, name, kind: ItemKind::Callable(parameters), span: signature.span }
                })
                .collect(),
            Some(DataKind::Process(process)) => {
                let variant = (!process.variants.is_empty()).then(|| "variant".into());
                let parameters =
                    variant.into_iter().chain(process.given.iter().map(|name| name.text.clone())).collect();
                let variants = (!process.variants.is_empty()).then(|| build_item(ItemKind::Table));
                [build_item(ItemKind::Callable(Some(parameters)))].into_iter().chain(variants).collect()
            }
            _ => vec![build_item(ItemKind::Table)],
        };
        let ids: Vec<_> = items.into_iter().map(|item| declare_item(&mut names, item, diagnostics)).collect();
        if file.section_name == "classes" {
            class_groups.entry(system.0).or_default().extend(&ids);
        }
        item_ids_by_file.push(ids);
    }
    let declare_group = |(_, mut members): (usize, Vec<ItemId>)| {
        members.sort_by(|a, b| compare_naturally(&names.items[a.0].name, &names.items[b.0].name));
        let Item { system, span, .. } = names.items[members[0].0];
        // A user-defined table named `classes` takes precedence over the group.
        let id = names.declare(Item { system, name: "classes".into(), kind: ItemKind::Table, span }).ok()?;
        Some(ClassGroup { id, members })
    };
    let class_groups = class_groups.into_iter().filter_map(declare_group).collect();
    Declarations { names, item_ids_by_file, class_groups }
}

fn declare_item(names: &mut SymbolTable, item: Item, diagnostics: &mut Diagnostics) -> ItemId {
    let (name, span) = (item.name.clone(), item.span);
    names.declare(item).unwrap_or_else(|existing| {
        let diagnostic =
            Diagnostic::new(Code::DuplicateName, span, format!("duplicate name `{name}` in this system"));
        let help = "rename one of them; names that differ only in case, `-` or `_` are the same name";
        diagnostics.push(
            diagnostic.with_related(names.items[existing.0].span, "first defined here").with_help(help),
        );
        ItemId(names.items.len() - 1)
    })
}
