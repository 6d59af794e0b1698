//! Arranges the pages into a tree, with an index page for every directory.

use compact_str::{CompactString, format_compact};
use rustc_hash::FxHashMap;
use tablewright_engine::source::compare_naturally;

use super::page::set_default_title;
use crate::view::{NavigationEntry, NavigationView, PageId, PageView};

fn get_parent_directory(directory: &str) -> Option<&str> {
    (!directory.is_empty()).then(|| directory.rsplit_once('/').map_or("", |(parent, _)| parent))
}

fn get_index_path(directory: &str) -> CompactString {
    if directory.is_empty() { "index".into() } else { format_compact!("{directory}/index") }
}

/// Returns the index page of each directory: its `index`, `_index` or `README`, or a generated page.
fn assign_index_pages(pages: &mut Vec<PageView>) -> FxHashMap<CompactString, PageId> {
    let mut index_pages = FxHashMap::<CompactString, PageId>::default();
    for stem in ["index", "_index", "readme"] {
        for (id, page) in
            pages.iter_mut().enumerate().filter(|(_, page)| page.file_stem().eq_ignore_ascii_case(stem))
        {
            if *index_pages.entry(page.directory().into()).or_insert(id) == id {
                page.path = get_index_path(page.directory());
            }
        }
    }
    let directories: Vec<CompactString> =
        pages.iter().map(|page| page.directory().into()).chain(["".into()]).collect();
    for leaf in &directories {
        for directory in std::iter::successors(Some(&**leaf), |directory| get_parent_directory(directory)) {
            index_pages.entry(directory.into()).or_insert_with(|| {
                pages.push(PageView {
                    path: get_index_path(directory),
                    has_generated_heading: true,
                    ..PageView::default()
                });
                pages.len() - 1
            });
        }
    }
    index_pages
}

/// Adds the missing index pages to `pages`, and gives every page a title.
pub(super) fn build_navigation(pages: &mut Vec<PageView>, book_title: &str) -> NavigationView {
    let index_pages = assign_index_pages(pages);
    for page in pages.iter_mut() {
        set_default_title(page, book_title);
    }
    let mut entries = vec![NavigationEntry::default(); pages.len()];
    // The pages of one `each` keep the order of its list, and are sorted by the name of the first.
    let (mut sort_names, mut first_names) = (Vec::with_capacity(pages.len()), FxHashMap::default());
    for (id, page) in pages.iter().enumerate() {
        let (name, parent_directory) = match page.directory() {
            directory if index_pages[directory] == id => (directory, get_parent_directory(directory)),
            directory => (&*page.path, Some(directory)),
        };
        sort_names.push(*first_names.entry((page.file.ok_or(id), parent_directory)).or_insert(name));
        entries[id].parent = parent_directory.map(|directory| index_pages[directory]);
        if let Some(parent) = entries[id].parent {
            entries[parent].children.push(id);
        }
    }

    let get_weight = |id: PageId| pages[id].weight.unwrap_or(f64::INFINITY);
    let (home, mut order) = (index_pages[""], Vec::with_capacity(pages.len()));
    let mut pending = vec![(0, home)];
    while let Some((sibling_index, id)) = pending.pop() {
        let entry = &mut entries[id];
        entry.children.sort_by(|&a, &b| {
            get_weight(a)
                .total_cmp(&get_weight(b))
                .then_with(|| compare_naturally(sort_names[a], sort_names[b]))
        });
        (entry.sibling_index, entry.order_index) = (sibling_index, order.len());
        order.push(id);
        pending.extend(entry.children.iter().copied().enumerate().rev());
    }
    NavigationView { home, entries, order }
}
