//! Determines the kind of a file under `data/` from its path, and reads it.

use compact_str::CompactString;

use super::{Category, ClassFile, Entries, Lints, ProcessFile, SystemFile, TableFile, Tier, read_yaml_file};
use crate::files::Sources;
use tablewright_engine::source::{Code, Diagnostic, Diagnostics, FileId, Help, find_nearest, normalize_name};

const FILE_STEMS: [&str; 3] = ["system", "saves", "tiers"];
const DIRECTORY_NAMES: [&str; 3] = ["classes", "tables", "processes"];

pub struct DataFile {
    pub file: FileId,
    pub system: CompactString,
    /// The normalized name of its subdirectory in the system, or its normalized file stem if there is none.
    pub section_name: CompactString,
    /// The file stem.
    pub id: CompactString,
    /// `None` if the file could not be read.
    pub kind: Option<DataKind>,
}

pub enum DataKind {
    System(Box<SystemFile>),
    Saves(Entries<Category>),
    Tiers(Entries<Tier>),
    Class(Box<ClassFile>),
    Table(Box<TableFile>),
    Process(Box<ProcessFile>),
}

impl DataKind {
    pub fn lints(&self) -> Option<&Lints> {
        match self {
            Self::System(file) => Some(&file.lints),
            Self::Class(file) => Some(&file.lints),
            Self::Table(file) => Some(&file.lints),
            Self::Process(file) => Some(&file.lints),
            Self::Saves(_) | Self::Tiers(_) => None,
        }
    }
}

pub(crate) fn read_data_file(sources: &Sources, file: FileId, diagnostics: &mut Diagnostics) -> DataFile {
    let path = &sources.get_file(file).path;
    let segments: Vec<_> =
        path.rsplit_once('.').map_or(&**path, |(stem, _)| stem).split('/').skip(1).collect();
    let category = segments.get(1).map(|segment| normalize_name(segment)).unwrap_or_default();
    let kind = match (&*category, segments.len()) {
        ("system", 2) => read_yaml_file(sources, file, diagnostics).map(DataKind::System),
        ("saves", 2) => read_yaml_file(sources, file, diagnostics).map(DataKind::Saves),
        ("tiers", 2) => read_yaml_file(sources, file, diagnostics).map(DataKind::Tiers),
        ("classes", 3) => read_yaml_file(sources, file, diagnostics).map(DataKind::Class),
        ("tables", 3) => read_yaml_file(sources, file, diagnostics).map(DataKind::Table),
        ("processes", 3) => read_yaml_file(sources, file, diagnostics).map(DataKind::Process),
        _ => {
            let diagnostic = Diagnostic::new(
                Code::MisplacedFile,
                file.start(),
                format!("unrecognized data file path `{path}`"),
            );
            diagnostics.push(diagnostic.with_help(suggest_data_path(&segments)));
            None
        }
    };
    DataFile {
        file,
        system: segments[0].into(),
        section_name: category,
        id: segments[segments.len() - 1].into(),
        kind,
    }
}

fn suggest_data_path(segments: &[&str]) -> Help {
    let suggestion = match segments {
        [system, name] => find_nearest(name, FILE_STEMS).map(|name| format!("{system}/{name}")),
        [system, directory, .., name] => {
            find_nearest(directory, DIRECTORY_NAMES).map(|directory| format!("{system}/{directory}/{name}"))
        }
        _ => None,
    };
    let layout_help = "`data/<system>/` may contain system.yaml, saves.yaml and tiers.yaml, and the directories classes, tables and processes";
    suggestion.map_or(layout_help.into(), |suggestion| Help::suggest(&format!("data/{suggestion}.yaml")))
}
