//! The built-in fonts and the book's own. The system's are never used, so a PDF is the same on every machine.

use tablewright_engine::source::{Code, Diagnostic, Diagnostics, suggest_or_list};
use typst::foundations::Bytes;
use typst::layout::Abs;
use typst::text::{Font, FontBook, FontInstance, FontVariant};
use typst::utils::LazyHash;

use crate::render::RenderContext;

const SERIF: &str = "Libertinus Serif";
const BUILTIN_FONTS: [&[u8]; 7] = [
    include_bytes!("../../../assets/fonts/LibertinusSerif-Regular.otf"),
    include_bytes!("../../../assets/fonts/LibertinusSerif-Italic.otf"),
    include_bytes!("../../../assets/fonts/LibertinusSerif-Bold.otf"),
    include_bytes!("../../../assets/fonts/LibertinusSerif-BoldItalic.otf"),
    include_bytes!("../../../assets/fonts/Inconsolata.otf"),
    include_bytes!("../../../assets/fonts/NotoSansSymbols-Subset.ttf"),
    include_bytes!("../../../assets/fonts/NotoSansSymbols2-Subset.ttf"),
];

pub(super) struct Fonts {
    pub all: Vec<Font>,
    pub book: LazyHash<FontBook>,
    /// For the text, in the order in which they are tried.
    pub families: Vec<String>,
    /// The text font, then its fallbacks.
    instances: Vec<FontInstance>,
    /// The cached widths of the ASCII characters.
    ascii_advances: Vec<f64>,
}

impl Fonts {
    pub(super) fn load(context: RenderContext, diagnostics: &mut Diagnostics) -> Self {
        let mut all: Vec<_> =
            BUILTIN_FONTS.into_iter().flat_map(|bytes| Font::iter(Bytes::new(bytes))).collect();
        for &id in &context.book.theme.font_files {
            match context
                .resources
                .read_file(id)
                .map(|bytes| Font::iter(Bytes::new(bytes)).collect::<Vec<_>>())
            {
                Ok(fonts) if fonts.is_empty() => {
                    let diagnostic =
                        Diagnostic::new(Code::Unreadable, id.start(), "this file is not a valid font");
                    diagnostics.push(diagnostic.with_help("use a TrueType or OpenType file"));
                }
                Ok(fonts) => all.extend(fonts),
                Err(diagnostic) => diagnostics.push(*diagnostic),
            }
        }
        let (book, mut families) = (FontBook::from_fonts(&all), vec![SERIF.to_owned()]);
        let mut regular = all[0].clone();
        if let Some(family) = &context.book.theme.font_family {
            match book.select(&family.to_lowercase(), FontVariant::default()) {
                Some(index) => {
                    (regular, families) = (all[index].clone(), vec![family.to_string(), SERIF.into()])
                }
                None => {
                    let diagnostic = Diagnostic::new(
                        Code::WrongValue,
                        family.span,
                        format!("no font under `fonts/` is of the family `{family}`"),
                    );
                    diagnostics.push(
                        diagnostic.with_help(suggest_or_list(family, book.families().map(|family| family.0))),
                    );
                }
            }
        }
        let instantiate = |font: &Font| {
            font.clone().instantiate(FontVariant::default(), Abs::pt(10.0), &Default::default())
        };
        let instances = std::iter::once(&regular).chain(&all).map(instantiate).collect();
        let mut fonts =
            Self { all, book: LazyHash::new(book), families, instances, ascii_advances: Vec::new() };
        fonts.ascii_advances = ('\0'..='\u{7f}').map(|character| fonts.get_advance(character)).collect();
        fonts
    }

    /// Spaces and other characters that are not drawn need no font.
    pub(super) fn has_glyph(&self, character: char) -> bool {
        character.is_ascii()
            || character.is_whitespace()
            || character.is_control()
            || typst::text::is_default_ignorable(character)
            || self.all.iter().any(|font| font.info().coverage.contains(character.into()))
    }

    /// In ems.
    pub(super) fn get_advance(&self, character: char) -> f64 {
        let get_width =
            |font: &FontInstance| Some(font.x_advance(font.ttf().glyph_index(character)?.0)?.get());
        let look_up = || self.instances.iter().find_map(get_width).unwrap_or(0.0);
        self.ascii_advances.get(character as usize).copied().unwrap_or_else(look_up)
    }
}
