//! Byte ranges in source files.

use std::ops::{Deref, Range};

use compact_str::CompactString;

/// The index of a source file among the loaded files.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct FileId(pub u32);

/// A range of bytes in a file.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Span {
    /// The file that the offsets refer to.
    pub file: FileId,
    /// The offset of the first byte.
    pub start: u32,
    /// The offset after the last byte.
    pub end: u32,
}

impl FileId {
    /// The span of the byte range `range` in this file.
    pub fn span(self, range: Range<usize>) -> Span {
        Span { file: self, start: range.start as u32, end: range.end as u32 }
    }

    /// The empty span at offset 0, for a diagnostic about the whole file.
    pub fn start(self) -> Span {
        self.span(0..0)
    }
}

impl Span {
    /// The byte range, for slicing the text of the file.
    pub fn range(self) -> Range<usize> {
        self.start as usize..self.end as usize
    }

    /// From the start of this span to the end of a later one.
    pub fn to(self, later: Self) -> Self {
        Self { end: later.end.max(self.end), ..self }
    }
}

/// Text from a source file, with a mapping from its bytes to their offsets in the file.
#[derive(Clone, Debug, Default)]
pub struct SpannedString {
    /// The text after unquoting and line folding.
    pub text: CompactString,
    /// The source range that the text was read from.
    pub span: Span,
    /// Where quoting or folding made the text differ from the file: pairs of an offset in the text
    /// and its offset in the span.
    pub shifts: Box<[(u32, u32)]>,
}

impl SpannedString {
    /// Text that appears verbatim at `span`, or that has no more precise location than `span`.
    pub fn new(text: impl Into<CompactString>, span: Span) -> Self {
        Self { text: text.into(), span, shifts: Box::default() }
    }

    /// Text that was decoded from `raw`, the bytes at `span`, by leaving some of them out.
    pub fn from_decoded(text: &str, raw: &str, span: Span) -> Self {
        if text == raw {
            return Self::new(text, span);
        }
        if let Some(start) = raw.find(text).filter(|_| !text.is_empty()) {
            let start = span.start as usize + start;
            return Self::new(text, span.file.span(start..start + text.len()));
        }
        let (mut shifts, mut cursor) = (Vec::new(), 0);
        for (offset, character) in text.char_indices().filter(|(_, character)| !character.is_whitespace()) {
            let Some(skipped) = raw[cursor..].find(character) else { break };
            let shift = (offset as u32, (cursor + skipped) as u32);
            if shifts.last().is_none_or(|last: &(u32, u32)| shift.1 - last.1 != shift.0 - last.0) {
                shifts.push(shift);
            }
            cursor += skipped + character.len_utf8();
        }
        Self { text: text.into(), span, shifts: shifts.into() }
    }

    /// Maps a byte range of the text to its span in the file.
    pub fn map_to_span(&self, range: Range<usize>) -> Span {
        let map_offset = |offset: u32| {
            let shift_count = self.shifts.partition_point(|shift| shift.0 <= offset);
            let (from, to) = shift_count.checked_sub(1).map_or((0, 0), |last| self.shifts[last]);
            self.span.start + to + offset - from
        };
        let start = map_offset(range.start as u32).min(self.span.end);
        let end = if range.is_empty() { start } else { map_offset(range.end as u32 - 1) + 1 };
        Span { file: self.span.file, start, end: end.clamp(start, self.span.end) }
    }

    /// The substring at the byte range `range`, with its source mapping.
    pub fn slice(&self, range: Range<usize>) -> Self {
        let span = self.map_to_span(range.clone());
        let contained_shifts = self.shifts.iter().filter(|shift| range.contains(&(shift.0 as usize)));
        let rebase_shift = |shift: &(u32, u32)| {
            (shift.0 - range.start as u32, (self.span.start + shift.1).saturating_sub(span.start))
        };
        Self { shifts: contained_shifts.map(rebase_shift).collect(), text: self.text[range].into(), span }
    }
}

impl Deref for SpannedString {
    type Target = str;

    fn deref(&self) -> &str {
        &self.text
    }
}

impl std::fmt::Display for SpannedString {
    fn fmt(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
        self.text.fmt(formatter)
    }
}

/// Deserializes a tuple struct named `$spanned_string`: the span, the text and the packed shifts.
impl<'de> serde::Deserialize<'de> for SpannedString {
    fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        #[derive(serde::Deserialize)]
        #[serde(rename = "$spanned_string")]
        struct Parts(u32, u32, u32, CompactString, Vec<u64>);

        let Parts(file, start, end, text, shifts) = Parts::deserialize(deserializer)?;
        let shifts = shifts.into_iter().map(|pair| ((pair >> 32) as u32, pair as u32)).collect();
        Ok(Self { text, span: Span { file: FileId(file), start, end }, shifts })
    }
}

impl schemars::JsonSchema for SpannedString {
    fn inline_schema() -> bool {
        true
    }

    fn schema_name() -> std::borrow::Cow<'static, str> {
        "SpannedString".into()
    }

    fn json_schema(_: &mut schemars::SchemaGenerator) -> schemars::Schema {
        schemars::json_schema!({"type": ["string", "number", "boolean", "null"]})
    }
}
