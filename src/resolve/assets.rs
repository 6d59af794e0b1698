//! Selects the files that renderers may read: published assets, fonts and templates.

use std::collections::{BTreeMap, BTreeSet};

use tablewright_engine::source::{Diagnostics, FileId, get_extension};

use crate::files::{FileRole, Sources};
use crate::view::{AssetView, TemplateFile};

/// An editor's backup may hold text that the author has since removed.
fn is_backup(path: &str) -> bool {
    path.ends_with(['~', '#']) || matches!(&*get_extension(path), "bak" | "orig" | "swp" | "tmp")
}

/// Everything in `content/` is published. Without that directory, only `used_files` are.
pub(super) fn collect_assets(
    sources: &Sources,
    used_files: &BTreeSet<FileId>,
    diagnostics: &mut Diagnostics,
) -> BTreeMap<FileId, AssetView> {
    let mut assets = BTreeMap::new();
    for (id, file) in sources.iter() {
        let Some(path) = file.path.strip_prefix(sources.content_prefix) else { continue };
        let is_used = used_files.contains(&id);
        if is_used || (file.role == FileRole::Asset && !sources.content_prefix.is_empty() && !is_backup(path))
        {
            // An unreadable file is reported before anything is written.
            diagnostics.extend(sources.check_readable(id));
            assets.insert(id, AssetView { path: path.into(), is_used });
        }
    }
    assets
}

pub(super) fn collect_fonts(sources: &Sources) -> Vec<FileId> {
    let is_font = |path: &str| {
        path.starts_with("fonts/") && matches!(&*get_extension(path), "ttf" | "otf" | "ttc" | "otc")
    };
    sources
        .filter_by_role(FileRole::Asset)
        .filter(|(_, file)| is_font(&file.path))
        .map(|(id, _)| id)
        .collect()
}

pub(super) fn collect_templates(sources: &Sources) -> Vec<TemplateFile> {
    let templates = sources.iter().filter(|(_, file)| !is_backup(&file.path)).filter_map(|(id, file)| {
        Some(TemplateFile {
            name: file.path.strip_prefix("templates/")?.into(),
            file: id,
            text: file.text.clone(),
        })
    });
    templates.collect()
}
