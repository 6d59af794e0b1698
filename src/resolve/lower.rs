//! Lowers a syntax tree to view blocks: evaluates formulas and embeds data tables. Links and page embeds stay unresolved.

use tablewright_engine::expr::{EXPLOSION_LIMIT, EvalError, EvalResult, Evaluator};
use tablewright_engine::source::{
    Code, Diagnostics, Severity, SpannedString, format_as_heading, get_extension,
};

use super::BuildContext;
use super::instances::{Environment, format_key};
use super::reference::Reference;
use super::rolls::RollChecker;
use super::table::build_table_blocks;
use crate::files::IMAGE_EXTENSIONS;
use crate::markdown::{parse_inlines, syntax};
use crate::view::{
    Block, Callout, CalloutKind, Cell, ColumnView, ComputedValue, Inline, Link, TableView, Target,
    UnresolvedLink, flatten_blocks, to_plain_text,
};

pub(super) struct Lowerer<'a> {
    context: BuildContext<'a>,
    environment: Environment<'a>,
    diagnostics: &'a mut Diagnostics,
    rolls: RollChecker,
    /// The index of the footnote about the explosion limit. `None` outside a page, where there are no footnotes.
    capped_footnote: Option<usize>,
    has_capped_value: bool,
}

/// An embed whose reference has been interpolated.
enum EvaluatedEmbed {
    Image(Inline),
    Other { reference: SpannedString, view: String },
}

impl<'a> Lowerer<'a> {
    pub(super) fn new(
        context: BuildContext<'a>,
        environment: Environment<'a>,
        diagnostics: &'a mut Diagnostics,
    ) -> Self {
        Self {
            context,
            environment,
            diagnostics,
            rolls: RollChecker::default(),
            capped_footnote: None,
            has_capped_value: false,
        }
    }

    /// Returns the blocks and the footnotes. Footnotes that nothing refers to are dropped later.
    pub(super) fn lower_page(
        mut self,
        blocks: Vec<syntax::Block>,
        footnotes: Vec<Vec<syntax::Block>>,
    ) -> (Vec<Block>, Vec<Vec<Block>>) {
        self.capped_footnote = Some(footnotes.len());
        let blocks = self.lower_blocks(blocks);
        let mut footnotes: Vec<_> =
            footnotes.into_iter().map(|footnote| self.lower_blocks(footnote)).collect();
        if self.has_capped_value {
            let text = self.context.translations.format_count("capped", EXPLOSION_LIMIT);
            footnotes.push(vec![Block::Paragraph(vec![Inline::from_text(&text)])]);
        }
        self.rolls.finish(self.diagnostics);
        (blocks, footnotes)
    }

    /// Parses and lowers the Markdown of a data table's cell or note.
    pub(super) fn lower_markdown(mut self, source: &SpannedString) -> Vec<Inline> {
        let inlines = parse_inlines(source, self.diagnostics);
        let inlines = self.lower_inlines(inlines);
        self.rolls.finish(self.diagnostics);
        inlines
    }

    fn lower_blocks(&mut self, blocks: Vec<syntax::Block>) -> Vec<Block> {
        let mut output = Vec::with_capacity(blocks.len());
        for block in blocks {
            let lowered = match block {
                syntax::Block::Paragraph(content) => Block::Paragraph(self.lower_inlines(content)),
                syntax::Block::Heading { level, id, content } => {
                    Block::Heading { level, id, content: self.lower_inlines(content) }
                }
                syntax::Block::List { start, items } => Block::List {
                    start,
                    items: items.into_iter().map(|item| self.lower_blocks(item)).collect(),
                },
                syntax::Block::Quote(body) => Block::Quote(self.lower_blocks(body)),
                syntax::Block::Callout { name, title, body } => {
                    let (kind, mut title) = (CalloutKind::from_name(&name), self.lower_inlines(title));
                    if title.is_empty() && name != kind.as_str() {
                        title.push(Inline::from_text(&format_as_heading(&name)));
                    }
                    Block::Callout(Box::new(Callout { name, kind, title, body: self.lower_blocks(body) }))
                }
                syntax::Block::Details { summary, body } => {
                    Block::Details { summary: self.lower_inlines(summary), body: self.lower_blocks(body) }
                }
                syntax::Block::Code { language, content } => {
                    let get_text = |inline: Inline| match inline {
                        Inline::Text(text) => text.into_string(),
                        other => to_plain_text(&[other]),
                    };
                    Block::Code {
                        language,
                        text: self.lower_inlines(content).into_iter().map(get_text).collect(),
                    }
                }
                syntax::Block::Rule => Block::Rule,
                syntax::Block::Table(table) => Block::Table(Box::new(self.lower_table(*table))),
                syntax::Block::Embed(embed) => {
                    output.extend(self.lower_block_embed(*embed));
                    continue;
                }
            };
            output.push(lowered);
        }
        output
    }

    fn lower_inlines(&mut self, inlines: Vec<syntax::Inline>) -> Vec<Inline> {
        let mut output = Vec::with_capacity(inlines.len());
        for inline in inlines {
            match inline {
                syntax::Inline::Text(text) => output.push(Inline::Text(text)),
                syntax::Inline::Code(code) => output.push(Inline::Code(code)),
                syntax::Inline::CodeElement(content) => {
                    output.push(Inline::Code(to_plain_text(&self.lower_inlines(content)).into()))
                }
                syntax::Inline::Break => output.push(Inline::Break),
                syntax::Inline::Styled(style, content) => {
                    output.push(Inline::Styled(style, self.lower_inlines(content)))
                }
                syntax::Inline::Link(link) => output.push(Inline::Link(self.lower_link(*link))),
                syntax::Inline::Image(image) => output.push(Inline::Image(self.lower_link(*image))),
                syntax::Inline::Formula(formula) => self.lower_formula(&formula, &mut output),
                syntax::Inline::Embed(embed) => output.extend(self.lower_inline_embed(*embed)),
                syntax::Inline::Footnote(index) => output.push(Inline::Footnote(index)),
                syntax::Inline::Anchor(id) => output.push(Inline::Anchor(id)),
                syntax::Inline::Task { is_done } => output.push(Inline::Task { is_done }),
                syntax::Inline::Blocks(blocks) => {
                    let mut lines = Vec::new();
                    flatten_blocks(self.lower_blocks(blocks), &mut lines);
                    output.extend(lines);
                }
            }
        }
        output
    }

    fn lower_link(&mut self, link: syntax::Link) -> Box<Link> {
        let target = link.destination.map_or(Target::None, |syntax::Destination { url, is_wikilink }| {
            Target::Unresolved(UnresolvedLink { url, is_wikilink, origin: None })
        });
        Box::new(Link { target, content: self.lower_inlines(link.content) })
    }

    fn lower_table(&mut self, table: syntax::Table) -> TableView {
        let spans: Vec<_> = table.rows.iter().flatten().map(|cell| cell.span).collect();
        let mut lower_row = |row: Vec<syntax::Cell>| -> Vec<_> {
            row.into_iter()
                .map(|cell| Cell {
                    column_span: cell.column_span,
                    ..Cell::new(self.lower_inlines(cell.content))
                })
                .collect()
        };
        let mut head: Vec<_> = table.rows.into_iter().map(&mut lower_row).collect();
        let roll = (table.header_row_count == 1)
            .then(|| self.rolls.check_table(&head, &spans, self.diagnostics))
            .flatten();
        let stored_rows = Some(head.split_off(table.header_row_count));
        // Markdown requires a header, so authors who want none leave it empty.
        head.retain(|row| row.iter().any(|cell| !cell.content.is_empty()));
        let columns = table.alignments.into_iter().map(ColumnView::from_alignment).collect();
        TableView {
            anchor: table.id,
            caption: self.lower_inlines(table.caption),
            head,
            columns,
            stored_rows,
            roll,
            ..TableView::default()
        }
    }

    fn lower_formula(
        &mut self,
        syntax::Formula { source, code }: &syntax::Formula,
        output: &mut Vec<Inline>,
    ) {
        let first_diagnostic = self.diagnostics.len();
        let formula = self.environment.scope.parse_formula(source, self.diagnostics);
        let mut evaluator = Evaluator::new(self.environment.program);
        let value = formula.as_ref().and_then(|formula| {
            let value = evaluator.evaluate_value(formula, self.environment.inputs);
            value.map_err(|error| error.report(source.span, self.diagnostics)).ok()
        });
        // A book with neither settings nor data was written for another tool, such as Dataview.
        if self.context.settings.file.is_none() && self.context.evaluated.book.systems.is_empty() {
            for diagnostic in &mut self.diagnostics[first_diagnostic..] {
                (diagnostic.code, diagnostic.severity) = (Code::ForeignMarkup, Severity::Warning);
                diagnostic.message =
                    format!("this is not a valid formula, so it is shown as code: {}", diagnostic.message);
            }
        }
        output.push(value.map_or_else(
            || Inline::Code(code.clone()),
            |value| ComputedValue::build_inline(&value, source.trim().into()),
        ));
        if evaluator.is_capped
            && let Some(index) = self.capped_footnote
        {
            self.has_capped_value = true;
            output.push(Inline::Footnote(index));
        }
    }

    fn evaluate_embed(
        &mut self,
        syntax::Embed { mut reference, label }: syntax::Embed,
    ) -> Option<EvaluatedEmbed> {
        // The parser repeats the reference as the label if there is none.
        let label = Some(to_plain_text(&self.lower_inlines(label)))
            .filter(|label| *label != *reference && !label.is_empty());
        if reference.contains('{') {
            reference = SpannedString::new(
                self.environment.interpolate(&reference, format_key, self.diagnostics)?,
                reference.span,
            );
        }
        if !IMAGE_EXTENSIONS.contains(&&*get_extension(&reference)) {
            return Some(EvaluatedEmbed::Other { reference, view: label.unwrap_or_default() });
        }
        // Obsidian puts a size such as `300x200` in place of the description.
        let description =
            label.filter(|label| !label.bytes().all(|byte| byte.is_ascii_digit() || byte == b'x'));
        let content = vec![Inline::from_text(description.as_deref().unwrap_or(&reference))];
        let target = Target::Unresolved(UnresolvedLink { url: reference, is_wikilink: true, origin: None });
        Some(EvaluatedEmbed::Image(Inline::Image(Box::new(Link { target, content }))))
    }

    fn lower_inline_embed(&mut self, embed: syntax::Embed) -> Option<Inline> {
        match self.evaluate_embed(embed)? {
            EvaluatedEmbed::Image(image) => Some(image),
            EvaluatedEmbed::Other { reference, .. } => {
                let message =
                    format!("`{reference}` cannot be embedded in a heading, a cell, a footnote or emphasis");
                EvalError::new(Code::WrongValue, message, "give it a line of its own")
                    .report(reference.span, self.diagnostics);
                None
            }
        }
    }

    fn lower_block_embed(&mut self, embed: syntax::Embed) -> Vec<Block> {
        match self.evaluate_embed(embed) {
            Some(EvaluatedEmbed::Image(image)) => vec![Block::Paragraph(vec![image])],
            Some(EvaluatedEmbed::Other { reference, view }) => {
                let blocks = self.embed_table_or_page(&reference, &view);
                blocks.map_err(|error| error.report(reference.span, self.diagnostics)).unwrap_or_default()
            }
            None => Vec::new(),
        }
    }

    fn embed_table_or_page(&mut self, text: &SpannedString, view: &str) -> EvalResult<Vec<Block>> {
        let (reference, book) = (Reference::parse_without_view(text), &self.context.evaluated.book);
        let id = reference.path.trim();
        let qualified_id =
            self.environment.scope.system.map(|system| format!("{}/{id}", book.systems[system.0].id));
        match [Some(id), qualified_id.as_deref()].into_iter().flatten().find(|id| book.has_table(id)) {
            Some(path) => {
                build_table_blocks(Reference { path, view, ..reference }, self.context, self.diagnostics)
            }
            None => Ok(vec![Block::PageEmbed(Box::new(text.clone()))]),
        }
    }
}
