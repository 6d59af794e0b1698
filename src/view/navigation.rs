//! The tree of pages, and their reading order.

use super::PageId;

pub(crate) struct NavigationView {
    pub home: PageId,
    /// Indexed by [`PageId`].
    pub entries: Vec<NavigationEntry>,
    /// Every page, in reading order.
    pub order: Vec<PageId>,
}

#[derive(Clone, Default)]
pub(crate) struct NavigationEntry {
    /// `None` only for the home page.
    pub parent: Option<PageId>,
    pub children: Vec<PageId>,
    /// The page's index in [`NavigationView::order`].
    pub order_index: usize,
    /// The page's index among its parent's children.
    pub sibling_index: usize,
}

impl NavigationView {
    /// The page itself, then each page above it.
    pub(crate) fn ancestors(&self, page: PageId) -> impl Iterator<Item = PageId> {
        std::iter::successors(Some(page), |&page| self.entries[page].parent)
    }

    pub(crate) fn get_previous(&self, page: PageId) -> Option<PageId> {
        self.entries[page].order_index.checked_sub(1).map(|index| self.order[index])
    }

    pub(crate) fn get_next(&self, page: PageId) -> Option<PageId> {
        self.order.get(self.entries[page].order_index + 1).copied()
    }
}
