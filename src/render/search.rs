//! The search index. It is written as scripts, so that it also loads from `file://`.

use rayon::prelude::*;
use serde::{Serialize, Serializer};

use super::paths::THEME_DIRECTORY;
use super::url::{UrlResolver, encode_path};
use super::{Format, RenderContext};
use crate::view::{Block, PageId, PageView, TableView, to_plain_text, visit_blocks};

const PAGES_PER_SHARD: usize = 100;

/// The text under one heading, or the rows of one table.
struct Section {
    anchor: String,
    title: String,
    text: String,
    /// Whether each line of `text` is a row.
    is_table: bool,
}

/// `search.js` reads it as an array, which is smaller than an object.
impl Serialize for Section {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        (&self.anchor, &self.title, &self.text, u8::from(self.is_table)).serialize(serializer)
    }
}

/// Returns the number of shards.
pub(super) fn write_index(context: RenderContext) -> usize {
    let (book, urls) = (context.book, UrlResolver::from_root(context.book, String::new()));
    let write_shard = |(index, ids): (usize, &[PageId])| {
        let entries: Vec<_> = ids
            .iter()
            .map(|&id| (urls.get_page_url(id), &book.pages[id].title, collect_sections(&book.pages[id])))
            .collect();
        let mut script = format!("window.searchShards[{index}]=").into_bytes();
        _ = serde_json::to_writer(&mut script, &entries);
        context.sink.write_file(Format::Html, &format!("{THEME_DIRECTORY}/search-{index}.js"), &script);
    };
    book.navigation.order.par_chunks(PAGES_PER_SHARD).enumerate().map(write_shard).count()
}

fn build_table_section(table: &TableView, includes_rows: bool) -> Section {
    let mut text = table.get_column_names().join(" · ");
    if includes_rows {
        table.visit_rows(|row| {
            for (index, cell) in row.iter().enumerate() {
                text.extend([if index == 0 { "\n" } else { " · " }, &to_plain_text(&cell.content)]);
            }
        });
    }
    Section { anchor: encode_path(&table.anchor).to_string(), title: table.get_title(), text, is_table: true }
}

fn collect_sections(page: &PageView) -> Vec<Section> {
    let (mut sections, mut tables) = (Vec::<Section>::new(), Vec::new());
    let mut add_block = |block: &Block| {
        let text = match block {
            Block::Heading { id, content, .. } if !id.is_empty() => {
                let (anchor, title) = (encode_path(id).to_string(), to_plain_text(content));
                return sections.push(Section { anchor, title, text: String::new(), is_table: false });
            }
            Block::Paragraph(content) | Block::Details { summary: content, .. } => to_plain_text(content),
            Block::Callout(callout) => to_plain_text(&callout.title),
            Block::Code { text, .. } => text.clone(),
            _ => {
                let Some(table) = block.as_table() else { return };
                tables.push(build_table_section(table, block.as_visible_table().is_some()));
                table.notes.iter().map(|note| to_plain_text(note)).collect::<Vec<_>>().join(" ")
            }
        };
        if let Some(section) = sections.last_mut() {
            section.text.extend([&text, " "]);
        }
    };
    for blocks in std::iter::once(&page.blocks).chain(&page.footnotes) {
        visit_blocks(blocks, &mut add_block);
    }
    sections.extend(tables);
    sections
}
