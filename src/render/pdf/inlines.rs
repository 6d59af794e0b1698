//! Inlines as JSON for the templates.

use serde_json::{Value, json};
use tablewright_engine::source::{FileId, get_extension};

use super::HandoutConverter;
use crate::render::url::encode_external_url;
use crate::view::{Inline, Link, Target, flatten_blocks, to_plain_text};

/// Typst rejects a longer URL.
const MAX_URL_LENGTH: usize = 8000;

/// The number of characters in the current word so far, across changes of style.
#[derive(Default)]
pub(super) struct WordLength(usize);

impl WordLength {
    /// A longer word gets break opportunities, so that it cannot overflow its column.
    const MAX_UNBROKEN: usize = 20;

    /// Counts `character`, and returns whether the word may break before it.
    pub(super) fn advance(&mut self, character: char) -> bool {
        self.0 = if character.is_whitespace() && character != '\u{a0}' { 0 } else { self.0 + 1 };
        self.0 > Self::MAX_UNBROKEN
            && self.0.is_multiple_of(3)
            && !unicode_normalization::char::is_combining_mark(character)
    }
}

impl HandoutConverter<'_> {
    pub(super) fn record_missing_glyphs(&mut self, text: &str) {
        for character in text.chars().filter(|character| !self.fonts.has_glyph(*character)) {
            self.missing_glyphs.entry(character).or_insert(self.page);
        }
    }

    pub(super) fn convert_text(&mut self, text: &str) -> String {
        self.record_missing_glyphs(text);
        text.replace(char::is_control, " ")
    }

    fn convert_words(&mut self, text: &str) -> Vec<Value> {
        let (text, mut nodes, mut start) = (self.convert_text(text), Vec::new(), 0);
        for (index, _) in text.char_indices().filter(|(_, character)| self.word_length.advance(*character)) {
            nodes.extend([text[start..index].into(), json!({"kind": "gap"})]);
            start = index;
        }
        nodes.push(text[start..].into());
        nodes
    }

    /// Returns the image's path for Typst, or `None` for a format that Typst cannot read. A raster image's path has no
    /// extension, so that Typst detects the format from its bytes.
    pub(super) fn register_image(&mut self, file: FileId) -> Option<String> {
        match &*get_extension(&self.context.book.assets[&file].path) {
            "png" | "jpg" | "jpeg" | "gif" | "webp" => Some(format!("/images/{}", file.0)),
            "svg" => {
                let svg = self.context.resources.read_file(file).unwrap_or_default();
                for element in String::from_utf8_lossy(&svg).split("<text").skip(1) {
                    self.record_missing_glyphs(element.split("</text>").next().unwrap_or_default());
                }
                Some(format!("/images/{}.svg", file.0))
            }
            _ => None,
        }
    }

    pub(super) fn convert_inlines(&mut self, inlines: &[Inline]) -> Vec<Value> {
        self.word_length = WordLength::default();
        self.convert_nested_inlines(inlines)
    }

    /// Continues the current word.
    fn convert_nested_inlines(&mut self, inlines: &[Inline]) -> Vec<Value> {
        let mut nodes = Vec::with_capacity(inlines.len());
        for inline in inlines {
            match inline {
                Inline::Text(text) => nodes.extend(self.convert_words(text)),
                Inline::Code(code) => {
                    nodes.push(json!({"kind": "code", "content": self.convert_words(code)}))
                }
                Inline::Break => {
                    self.word_length = WordLength::default();
                    nodes.push(json!({"kind": "break"}));
                }
                Inline::Styled(style, content) => {
                    nodes.push(json!({"kind": style, "content": self.convert_nested_inlines(content)}))
                }
                Inline::Image(image)
                    if let Target::Asset(file) = image.target
                        && let Some(path) = self.register_image(file) =>
                {
                    nodes.push(
                        json!({"kind": "image", "path": path, "description": to_plain_text(&image.content)}),
                    );
                }
                Inline::Link(link) | Inline::Image(link) => nodes.extend(self.convert_link(link)),
                Inline::Computed(value) => match value.as_die_face() {
                    Some(face) => nodes.extend([
                        json!({"kind": "pips", "face": face.pip_count}),
                        self.convert_text(face.suffix).into(),
                    ]),
                    None => nodes.extend(self.convert_words(&value.text)),
                },
                Inline::Footnote(index) => {
                    let content = self.written_footnotes.insert(*index).then(|| {
                        let mut lines = Vec::new();
                        flatten_blocks(self.handout.footnotes[*index].clone(), &mut lines);
                        self.convert_inlines(&lines)
                    });
                    nodes.push(json!({"kind": "footnote", "number": index + 1, "content": content}));
                }
                Inline::Task { is_done } => nodes.push(json!({"kind": "task", "is_done": is_done})),
                Inline::Anchor(_) => {}
            }
        }
        nodes
    }

    /// A target that is not in the handout is linked to on the website, if `base_url` is set.
    fn convert_link(&mut self, link: &Link) -> Vec<Value> {
        let content = self.convert_nested_inlines(&link.content);
        let url = match &link.target {
            Target::Page(page, anchor)
                if let Some(label) =
                    self.labels.get(&(*page, &**anchor)).or(self.labels.get(&(*page, ""))) =>
            {
                return vec![json!({"kind": "link", "label": label.name, "content": content})];
            }
            Target::External(url) => Some(encode_external_url(url)),
            target => self.site_urls.as_ref().and_then(|urls| urls.resolve(target)),
        };
        match url.filter(|url| url.len() < MAX_URL_LENGTH) {
            Some(url) => vec![json!({"kind": "link", "url": url, "content": content})],
            None => content,
        }
    }
}
