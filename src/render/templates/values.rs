//! The template variables that HTML and Markdown have in common. The manual lists them.

use tera::value::Key;
use tera::{Context, Value};

use crate::render::url::UrlResolver;
use crate::view::{BookView, Cell, CellValue, PageView, RecordView, TableView, Translations, to_plain_text};

/// The entries of a map, in order.
pub(crate) type Fields = Vec<(&'static str, Value)>;

pub(crate) fn build_map(fields: impl IntoIterator<Item = (&'static str, Value)>) -> Value {
    fields.into_iter().map(|(name, value)| (Key::Str(name), value)).collect::<tera::Map>().into()
}

pub(crate) fn build_context(fields: impl IntoIterator<Item = (&'static str, Value)>) -> Context {
    let mut context = Context::new();
    for (name, value) in fields {
        context.insert_value(name, value);
    }
    context
}

pub(crate) fn build_list(items: impl IntoIterator<Item = Value>) -> Value {
    items.into_iter().collect::<Vec<_>>().into()
}

/// `words`, and `book` if there is one. `extra_book_fields` are added to `book`.
pub(crate) fn build_globals(
    book: Option<&BookView>,
    words: &Translations,
    extra_book_fields: Fields,
) -> Context {
    let book = book.map(|book| {
        let urls = UrlResolver::from_root(book, String::new());
        let fields = [
            ("title", book.title.as_str().into()),
            ("description", book.description.as_deref().into()),
            ("author", book.author.as_deref().into()),
            ("version", book.version.as_deref().into()),
            ("language", book.language.as_str().into()),
            ("accent", book.theme.accent.as_deref().into()),
            ("accent_dark", book.theme.accent_dark.as_deref().into()),
            ("logo", book.theme.logo.map(|file| urls.get_asset_url(file)).into()),
            ("css", book.theme.style_sheet.map(|file| urls.get_asset_url(file)).into()),
        ];
        build_map(fields.into_iter().chain(extra_book_fields))
    });
    build_context([("book", book.into()), ("words", Value::from_serializable(words))])
}

/// The `page` variable.
pub(crate) fn describe_page(page: &PageView) -> Value {
    build_map([
        ("title", page.title.as_str().into()),
        ("description", page.description.as_deref().into()),
        ("path", page.path.as_str().into()),
        ("extra", page.extra.as_ref().map_or_else(|| build_map([]), Value::from_serializable)),
    ])
}

/// What a table, a record, a chart and a calculator all have, apart from markup.
pub(crate) fn describe_figure(table: &TableView) -> Fields {
    vec![("id", table.source_id.as_deref().unwrap_or_default().into()), ("title", table.get_title().into())]
}

/// `markup` is the cell's content in the output format, under that format's name.
fn describe_cell(cell: &Cell, value: &CellValue, markup: (&'static str, Value)) -> Fields {
    vec![
        ("text", to_plain_text(&cell.content).into()),
        markup,
        ("value", Value::from_serializable(value)),
        ("span", cell.column_span.into()),
        ("shade", cell.shade.into()),
    ]
}

/// `columns` and `rows`. These cost a map for each cell, so the built-in templates do without them.
/// `markup` has the rendered content of each cell, row after row.
pub(crate) fn describe_cells(table: &TableView, markup_name: &'static str, markup: Vec<Value>) -> Fields {
    let columns = table.columns.iter().zip(table.get_column_names()).map(|(column, name)| {
        let id = if column.id.is_empty() { &name } else { &*column.id };
        let id = tablewright_engine::source::normalize_name(id);
        build_map([
            ("id", id.as_str().into()),
            ("name", name.into()),
            ("align", Value::from_serializable(&column.alignment)),
        ])
    });
    let mut markup = markup.into_iter();
    let rows = table.rows().enumerate().map(|(row, cells)| {
        let cells = cells.iter().enumerate().zip(&mut markup).map(|((index, cell), markup)| {
            build_map(describe_cell(
                cell,
                &CellValue::from(&table.get_value(row, index)),
                (markup_name, markup),
            ))
        });
        build_map([("cells", build_list(cells))])
    });
    vec![("columns", build_list(columns)), ("rows", build_list(rows))]
}

/// The `fields` of a record. `render_cell` gives a cell's content in the output format.
pub(crate) fn describe_fields(
    record: &RecordView,
    markup_name: &'static str,
    mut render_cell: impl FnMut(&Cell) -> Value,
) -> Value {
    build_list(record.fields.iter().map(|field| {
        let cells = record.table.get_row(field.row);
        let names = [
            ("id", tablewright_engine::source::normalize_name(&field.id).as_str().into()),
            ("name", field.name.as_str().into()),
            ("label", render_cell(&cells[0])),
            ("group", field.group.as_str().into()),
        ];
        let cell =
            describe_cell(&cells[1], &CellValue::from(&field.value), (markup_name, render_cell(&cells[1])));
        build_map(names.into_iter().chain(cell))
    }))
}
