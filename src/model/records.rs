//! Converts save categories, tiers and process variants into ordinary tables of records.

use super::{LoweringContext, columns};
use crate::load::{Category, Cell, Entries, ProcessFile, Rows, Spanned, TableFile, Tier};
use tablewright_engine::expr::parse_number;
use tablewright_engine::source::{Diagnostics, SpannedString, format_as_heading};

/// One row of a table with `N` built-in columns.
struct Record<const N: usize> {
    id: SpannedString,
    /// The built-in fields, in column order.
    values: [Option<SpannedString>; N],
    /// The user-defined fields under `more`.
    extra_fields: Entries<Cell>,
}

struct BuiltInColumn {
    id: &'static str,
    /// The translation key of the heading.
    heading_key: &'static str,
}

const SAVE_COLUMNS: [BuiltInColumn; 2] = [
    BuiltInColumn { id: "name", heading_key: "save" },
    BuiltInColumn { id: "covers", heading_key: "covers" },
];
const TIER_COLUMNS: [BuiltInColumn; 3] = [
    BuiltInColumn { id: "name", heading_key: "tier" },
    BuiltInColumn { id: "dc", heading_key: "dc" },
    BuiltInColumn { id: "covers", heading_key: "covers" },
];
const VARIANT_COLUMNS: [BuiltInColumn; 2] = [
    BuiltInColumn { id: "name", heading_key: "variant" },
    BuiltInColumn { id: "covers", heading_key: "rule" },
];

impl LoweringContext<'_> {
    pub(super) fn build_saves_table(&self, saves: Entries<Category>) -> TableFile {
        let records = saves.0.into_iter().map(|(id, save)| Record {
            id,
            values: [save.name, save.covers],
            extra_fields: save.more,
        });
        self.build_record_table(Some("saves"), SAVE_COLUMNS, records.collect())
    }

    pub(super) fn build_tiers_table(&self, tiers: Entries<Tier>, diagnostics: &mut Diagnostics) -> TableFile {
        for (_, tier) in tiers.iter() {
            if let Err(error) = parse_number(&tier.dc) {
                error.report(tier.dc.span, diagnostics);
            }
        }
        let records = tiers.0.into_iter().map(|(id, tier)| Record {
            id,
            values: [tier.name, Some(tier.dc), tier.covers],
            extra_fields: tier.more,
        });
        self.build_record_table(Some("tiers"), TIER_COLUMNS, records.collect())
    }

    pub(super) fn build_variants_table(&self, process: &ProcessFile) -> TableFile {
        let records = process.variants.iter().map(|(id, variant)| Record {
            id: id.clone(),
            values: [variant.name.clone(), variant.covers.clone()],
            extra_fields: Entries::default(),
        });
        TableFile {
            title: process.title.clone(),
            ..self.build_record_table(None, VARIANT_COLUMNS, records.collect())
        }
    }

    /// `title_key` is the translation key of the title. A built-in column other than the first is omitted if
    /// no record has a value for it.
    fn build_record_table<const N: usize>(
        &self,
        title_key: Option<&str>,
        built_in_columns: [BuiltInColumn; N],
        records: Vec<Record<N>>,
    ) -> TableFile {
        let is_used =
            |index: &usize| *index == 0 || records.iter().any(|record| record.values[*index].is_some());
        let used_columns = (0..N).filter(is_used).map(|index| {
            let column = &built_in_columns[index];
            columns::build_optional_column(column.id, &self.translations[column.heading_key])
        });
        let mut table = TableFile { columns: used_columns.collect(), ..TableFile::default() };
        let build_map_cell = |id: &SpannedString, value| Cell::Map(Spanned { span: id.span, value });
        let extra_cells: Vec<_> =
            records.iter().map(|record| build_map_cell(&record.id, record.extra_fields.clone())).collect();
        table.columns.extend(columns::build_columns_from_keys(extra_cells.iter()));
        let build_row = |Record { id, mut values, extra_fields: mut fields }: Record<N>| {
            values[0].get_or_insert_with(|| SpannedString::new(format_as_heading(&id), id.span));
            let built_in_fields = built_in_columns.iter().zip(values).filter_map(|(column, value)| {
                Some((SpannedString::new(column.id, id.span), Cell::Text(value?)))
            });
            fields.0.extend(built_in_fields);
            let row = build_map_cell(&id, fields);
            (id, row)
        };
        table.rows = Some(Rows::Map(Entries(records.into_iter().map(build_row).collect())));
        table.title = title_key.map(|key| SpannedString::new(&self.translations[key], Default::default()));
        table
    }
}
