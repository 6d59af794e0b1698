//! Sorts items topologically by their dependencies.

use petgraph::algo::kosaraju_scc;
use petgraph::graph::{DiGraph, NodeIndex};
use rustc_hash::{FxHashMap, FxHashSet};

use crate::model::{Book, ItemDef};
use tablewright_engine::expr::ItemId;
use tablewright_engine::source::{Code, Diagnostic, Diagnostics, Span};

/// Groups the `requested` items (all, if `None`) and their dependencies into stages, each of which depends
/// only on earlier stages. Items in a cycle are reported and omitted.
pub(super) fn sort_into_stages(
    book: &Book,
    requested: Option<&[ItemId]>,
    diagnostics: &mut Diagnostics,
) -> Vec<Vec<ItemId>> {
    let dependencies: Vec<_> = book
        .items
        .iter()
        .map(|def| def.as_ref().map(ItemDef::collect_dependencies).unwrap_or_default())
        .collect();
    let mut is_required = vec![requested.is_none(); dependencies.len()];
    let mut pending = requested.unwrap_or_default().to_vec();
    while let Some(item) = pending.pop() {
        if !std::mem::replace(&mut is_required[item.0], true) {
            pending.extend(dependencies[item.0].iter().map(|&(dependency, _)| dependency));
            // Rendering a class also needs the dependencies of `succeeds`, for its chances.
            if let Some(ItemDef::Table(class)) = &book.items[item.0]
                && !class.scores.is_empty()
            {
                pending.extend(
                    book.systems[class.system.0]
                        .succeeds
                        .iter()
                        .flat_map(|rule| &rule.dependencies)
                        .map(|&(dependency, _)| dependency),
                );
            }
        }
    }
    let mut graph = DiGraph::<(), ()>::new();
    for _ in 0..dependencies.len() {
        graph.add_node(());
    }
    for (dependent, item_dependencies) in dependencies.iter().enumerate() {
        for (dependency, _) in item_dependencies {
            graph.add_edge(NodeIndex::new(dependent), NodeIndex::new(dependency.0), ());
        }
    }
    let (mut stage_indexes, mut stages) = (vec![0; dependencies.len()], Vec::<Vec<ItemId>>::new());
    for component in kosaraju_scc(&graph).into_iter().filter(|component| is_required[component[0].index()]) {
        let item = component[0].index();
        if component.len() > 1 || dependencies[item].iter().any(|(dependency, _)| dependency.0 == item) {
            diagnostics.push(build_cycle_diagnostic(
                book,
                &dependencies,
                component.iter().map(|node| ItemId(node.index())).collect(),
            ));
            continue;
        }
        stage_indexes[item] = dependencies[item]
            .iter()
            .map(|(dependency, _)| stage_indexes[dependency.0] + 1)
            .max()
            .unwrap_or(0);
        stages.resize_with(stages.len().max(stage_indexes[item] + 1), Vec::new);
        stages[stage_indexes[item]].push(ItemId(item));
    }
    stages
}

fn build_cycle_diagnostic(
    book: &Book,
    dependencies: &[Vec<(ItemId, Span)>],
    members: FxHashSet<ItemId>,
) -> Diagnostic {
    const MAX_LISTED_ITEMS: usize = 8;
    let (mut path, mut path_indexes) = (Vec::new(), FxHashMap::default());
    let mut item = *members.iter().min().expect("a cycle has members");
    while !path_indexes.contains_key(&item) {
        path_indexes.insert(item, path.len());
        let (next, span) = *dependencies[item.0]
            .iter()
            .find(|(dependency, _)| members.contains(dependency))
            .expect("each member uses another");
        path.push((item, span));
        item = next;
    }
    let path = &path[path_indexes[&item]..];
    let format_name = |item: ItemId| format!("`{}`", book.program.names.items[item.0].name);
    let mut names: Vec<_> =
        path.iter().take(MAX_LISTED_ITEMS).map(|&(member, _)| format_name(member)).collect();
    names.extend((path.len() > MAX_LISTED_ITEMS).then(|| "…".into()));
    let mut spans = path.iter().map(|&(_, span)| span).filter(|span| *span != Span::default());
    let message =
        format!("{} depends on itself: {} → {}", format_name(item), names.join(" → "), format_name(item));
    let diagnostic = Diagnostic::new(Code::Cycle, spans.next().unwrap_or_default(), message).with_help(
        "break the cycle; use `above` and `below` to read adjacent rows, or a process to repeat until a condition is true",
    );
    spans.take(MAX_LISTED_ITEMS).fold(diagnostic, |diagnostic, span| {
        diagnostic.with_related(span, "the cycle continues through this reference")
    })
}
