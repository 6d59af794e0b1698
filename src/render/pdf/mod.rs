//! Handouts as PDFs. Typst lays them out from templates, and gets the content as JSON.

mod blocks;
mod fonts;
mod inlines;
mod tables;
mod world;

use std::collections::BTreeMap;

use rayon::prelude::*;
use rustc_hash::{FxHashMap, FxHashSet};
use serde_json::{Value, json};
use tablewright_engine::source::{Code, Diagnostic, Diagnostics};
use typst::foundations::Smart;
use typst_layout::PagedDocument;
use typst_pdf::PdfOptions;

use super::url::{UrlResolver, get_base_url};
use super::{Format, RenderContext, RenderResult};
use crate::parallel::map_with_diagnostics;
use crate::view::{HandoutView, PageId};
use fonts::Fonts;
use world::World;

const DEFAULT_ACCENT: &str = "#8a2b1d";

/// Converts one handout to the JSON that the templates read.
struct HandoutConverter<'a> {
    context: RenderContext<'a>,
    handout: &'a HandoutView,
    fonts: &'a Fonts,
    /// Links to the website. `None` without `base_url`.
    site_urls: Option<UrlResolver<'a>>,
    /// The page that the current part comes from.
    page: Option<PageId>,
    /// The link targets in the handout, by page and anchor.
    labels: FxHashMap<(PageId, &'a str), Label>,
    written_footnotes: FxHashSet<usize>,
    word_length: inlines::WordLength,
    /// The characters that no font has, each with the page where it first occurs.
    missing_glyphs: BTreeMap<char, Option<PageId>>,
}

#[derive(Clone)]
struct Label {
    name: String,
    is_written: bool,
}

/// Lays out the handouts for which `is_requested` is true.
pub(crate) fn render_handouts(
    context: RenderContext,
    is_requested: impl Fn(&HandoutView) -> bool + Sync,
    diagnostics: &mut Diagnostics,
) {
    process_handouts(context, is_requested, diagnostics, |handout, data, fonts| {
        let world = World::new(fonts, context, data.to_string());
        let document = typst::compile::<PagedDocument>(&world)
            .output
            .map_err(|errors| world.convert_error(&errors[0], handout))?;
        let page_count = document.pages().len();
        if let Some(limit) = handout.page_limit.filter(|limit| page_count > *limit as usize) {
            let message =
                format!("the handout `{}` takes {page_count} pages, but must fit on {limit}", handout.name);
            let help = "remove some content, choose larger paper, or raise its `fit`";
            return Err(Box::new(Diagnostic::new(Code::Handout, handout.span, message).with_help(help)));
        }
        // Tags would make the file ten times larger.
        let options = PdfOptions {
            ident: Smart::Custom(handout.name.to_string()),
            tagged: false,
            ..PdfOptions::default()
        };
        let bytes =
            typst_pdf::pdf(&document, &options).map_err(|errors| world.convert_error(&errors[0], handout))?;
        context.sink.write_file(Format::Pdf, &format!("{}.pdf", handout.name), &bytes);
        Ok(())
    });
}

/// Reports the errors that can be found without layout.
pub(crate) fn validate_handouts(context: RenderContext, diagnostics: &mut Diagnostics) {
    process_handouts(context, |_| true, diagnostics, |_, _, _| Ok(()));
}

/// Frees Typst's cached results from earlier builds.
pub(crate) fn evict_cache() {
    typst::comemo::evict(2);
}

/// Calls `process` with the JSON of each requested handout that the fonts can print.
fn process_handouts(
    context: RenderContext,
    is_requested: impl Fn(&HandoutView) -> bool + Sync,
    diagnostics: &mut Diagnostics,
    process: impl Fn(&HandoutView, Value, &Fonts) -> RenderResult + Sync,
) {
    if context.book.handouts.is_empty() {
        return;
    }
    let fonts = Fonts::load(context, diagnostics);
    let handouts = context.book.handouts.par_iter().with_max_len(1).filter(|handout| is_requested(handout));
    map_with_diagnostics(handouts, diagnostics, |handout, diagnostics| {
        let mut converter = HandoutConverter::new(context, handout, &fonts);
        let data = converter.convert_handout();
        if converter.missing_glyphs.is_empty() {
            diagnostics.extend(process(handout, data, &fonts).err().map(|error| *error));
        }
        for (character, page) in converter.missing_glyphs {
            // The view has no spans for text, so the character is searched for in the sources.
            let span = context
                .resources
                .find_character(character, page.and_then(|page| context.book.pages[page].file));
            let message = format!(
                "no font has `{character}` (U+{:04X}), so it cannot be printed in a handout",
                u32::from(character)
            );
            let diagnostic = Diagnostic::new(Code::MissingGlyph, span.unwrap_or(handout.span), message);
            diagnostics.push(diagnostic.with_help("put a font that has it in `fonts/`, or replace it"));
        }
    });
}

impl<'a> HandoutConverter<'a> {
    fn new(context: RenderContext<'a>, handout: &'a HandoutView, fonts: &'a Fonts) -> Self {
        let site_urls = get_base_url(context.book).map(|url| UrlResolver::from_root(context.book, url));
        let (labels, written_footnotes, word_length, missing_glyphs) = Default::default();
        let mut converter = Self {
            context,
            handout,
            fonts,
            site_urls,
            page: None,
            labels,
            written_footnotes,
            word_length,
            missing_glyphs,
        };
        for part in &handout.parts {
            if let Some(page) = part.page {
                converter.assign_labels(page, &part.blocks);
            }
        }
        converter
    }

    fn convert_handout(&mut self) -> Value {
        let (handout, book) = (self.handout, self.context.book);
        let mut convert = |text: Option<&str>| text.map(|text| self.convert_text(text));
        let mut data = json!({
            "title": convert(Some(&handout.title)),
            "book_title": convert(Some(&book.title)),
            "description": convert(book.description.as_deref()),
            "author": Vec::from_iter(convert(book.author.as_deref())),
            "version": convert(book.version.as_deref()),
            "words": {"contents": convert(Some(&book.words["contents"]))},
            "language": book.language.split('-').next(),
            "accent": book.theme.accent.as_deref().unwrap_or(DEFAULT_ACCENT),
            "logo": book.theme.logo.and_then(|file| self.register_image(file)),
            "fonts": self.fonts.families,
            "layout": handout.layout,
            "paper": handout.paper,
        });
        let parts = handout.parts.iter().map(|part| {
            self.page = part.page;
            self.convert_blocks(&part.blocks)
        });
        data["parts"] = parts.collect();
        data
    }
}
