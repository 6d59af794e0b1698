//! Parses YAML into a tree of strings. Scalar types are not inferred, so `No`, `00` and `010` are preserved.

use granit_parser::{ErrorKind, Event, Parser, ScalarStyle, ScanError, options};
use rustc_hash::FxHashMap;

use super::commas::{DigitComma, find_digit_commas};
use super::yaml_errors::build_syntax_diagnostic;
use tablewright_engine::source::{
    Code, Diagnostic, Diagnostics, FileId, NESTING_LIMIT, Span, SpannedString, normalize_name,
    replace_control_characters,
};

/// The maximum number of values that the aliases of one file may expand to.
const ALIAS_LIMIT: usize = 1_000_000;
/// The maximum number of nodes in one file: enough for the largest table, with a key for each cell.
const VALUE_LIMIT: usize = 2_500_000;

#[derive(Clone, Debug)]
pub(crate) struct Node {
    pub span: Span,
    pub kind: NodeKind,
}

#[derive(Clone, Debug)]
pub(crate) enum NodeKind {
    /// An omitted value.
    Empty,
    Text(SpannedString),
    List(Vec<Node>),
    Map(Vec<(SpannedString, Node)>),
}

impl Node {
    /// Returns the size and nesting depth of this node. Each 32 bytes of text count as one more value.
    fn measure_extent(&self) -> Extent {
        let add_child = |total: Extent, child: &Self| {
            let Extent { size, depth } = child.measure_extent();
            Extent { size: total.size + size, depth: total.depth.max(depth + 1) }
        };
        let empty_collection = Extent { size: 1, depth: 1 };
        match &self.kind {
            NodeKind::Empty => Extent { size: 1, depth: 0 },
            NodeKind::Text(text) => Extent { size: 1 + text.len() / 32, depth: 0 },
            NodeKind::List(items) => items.iter().fold(empty_collection, add_child),
            NodeKind::Map(entries) => {
                entries.iter().map(|(_, value)| value).fold(empty_collection, add_child)
            }
        }
    }
}

struct Extent {
    size: usize,
    depth: usize,
}

/// A sequence or mapping whose end has not been parsed yet.
struct OpenCollection {
    span: Span,
    anchor_id: usize,
    is_map: bool,
    /// The index of its first child in `Builder::finished_nodes`.
    first_child_index: usize,
}

struct Builder<'a> {
    text: &'a str,
    file: FileId,
    /// The byte offset of `text` in the file.
    offset: usize,
    open_collections: Vec<OpenCollection>,
    finished_nodes: Vec<Node>,
    anchors: FxHashMap<usize, Node>,
    /// The offset of each plain scalar with an anchor that no alias has used yet, by anchor id.
    unused_anchors: FxHashMap<usize, usize>,
    copied_value_count: usize,
    value_count: usize,
    diagnostics: &'a mut Diagnostics,
}

type ParseResult = Result<(), Box<Diagnostic>>;

fn build_error(code: Code, span: Span, message: impl Into<String>, help: &str) -> ParseResult {
    Err(Box::new(Diagnostic::new(code, span, message).with_help(help)))
}

const QUOTE_HELP: &str = "if this is text, put it in quotes";

/// Parses `text`, which starts at `offset` in its file.
pub(crate) fn parse_yaml(
    text: &str,
    file: FileId,
    offset: usize,
    diagnostics: &mut Diagnostics,
) -> Option<Node> {
    let (open_collections, finished_nodes, anchors, unused_anchors) = Default::default();
    let mut builder = Builder {
        text,
        file,
        offset,
        open_collections,
        finished_nodes,
        anchors,
        unused_anchors,
        copied_value_count: 0,
        value_count: 0,
        diagnostics,
    };
    for event in Parser::new_from_str_with_options(text, options! { emit_comments: false }) {
        let result = match event {
            Ok((event, span)) => builder.handle_event(event, span.byte_range().unwrap_or_default()),
            Err(error) => builder.handle_scan_error(&error),
        };
        if let Err(diagnostic) = result {
            builder.diagnostics.push(*diagnostic);
            return None;
        }
    }
    builder.report_unused_anchors();
    Some(
        builder
            .finished_nodes
            .pop()
            .unwrap_or(Node { span: file.span(offset..offset), kind: NodeKind::Empty }),
    )
}

impl Builder<'_> {
    fn to_span(&self, range: std::ops::Range<usize>) -> Span {
        self.file.span(self.offset + range.start..self.offset + range.end)
    }

    fn handle_event(&mut self, event: Event, range: std::ops::Range<usize>) -> ParseResult {
        let span = self.to_span(range.clone());
        let is_map = matches!(event, Event::MappingStart { .. });
        match event {
            Event::Scalar { tag: Some(tag), value, .. } if !tag.is_yaml_core_schema() => {
                return build_error(
                    Code::YamlSyntax,
                    span,
                    format!("YAML reads the `!` prefix of `{value}` as a tag, and drops it"),
                    QUOTE_HELP,
                );
            }
            Event::Scalar { value, style, anchor_id, .. } => {
                let raw_text = self.text.get(range.clone()).unwrap_or_default();
                let is_plain = matches!(style, ScalarStyle::Plain { .. });
                let is_empty = is_plain && (value.is_empty() || (value == "~" && raw_text != "~"));
                if is_plain {
                    self.check_trailing_comment(if is_empty { "" } else { raw_text }, range.end);
                }
                if is_plain && anchor_id != 0 {
                    self.unused_anchors.insert(anchor_id, range.start);
                }
                let value = replace_control_characters(&value);
                let kind = if is_empty {
                    NodeKind::Empty
                } else {
                    NodeKind::Text(SpannedString::from_decoded(&value, raw_text, span))
                };
                self.finish_node(Node { span, kind }, anchor_id)?;
            }
            Event::SequenceStart { anchor_id, .. } | Event::MappingStart { anchor_id, .. } => {
                self.check_depth(1, span)?;
                self.open_collections.push(OpenCollection {
                    span,
                    anchor_id,
                    is_map,
                    first_child_index: self.finished_nodes.len(),
                });
            }
            Event::SequenceEnd { .. } | Event::MappingEnd { .. } => self.close_collection(span)?,
            Event::Alias { anchor_id, .. } => {
                self.unused_anchors.remove(&anchor_id);
                let Some(node) = self.anchors.get(&anchor_id).cloned() else {
                    return build_error(
                        Code::Cycle,
                        span,
                        format!(
                            "alias `{}` is inside the value that it refers to",
                            self.text.get(range).unwrap_or_default()
                        ),
                        "move the alias outside the anchored value",
                    );
                };
                self.check_alias_limit(&node, span)?;
                self.finished_nodes.push(node);
            }
            Event::DocumentStart { .. } if !self.finished_nodes.is_empty() => {
                if !self.text[range.end..].trim().is_empty() {
                    let help = "remove this line, or move what follows it to a separate file";
                    return build_error(
                        Code::YamlSyntax,
                        span,
                        "expected one YAML document, found the start of a second",
                        help,
                    );
                }
                self.open_collections.push(OpenCollection {
                    span,
                    anchor_id: 0,
                    is_map: false,
                    first_child_index: usize::MAX,
                });
            }
            _ => {}
        }
        Ok(())
    }

    fn check_depth(&self, added_depth: usize, span: Span) -> ParseResult {
        if self.open_collections.len() + added_depth <= NESTING_LIMIT {
            return Ok(());
        }
        build_error(
            Code::Limit,
            span,
            format!("YAML nesting depth exceeds the limit of {NESTING_LIMIT} levels"),
            "reduce the nesting",
        )
    }

    /// Counts a copy of `node` against `ALIAS_LIMIT`, and checks its depth.
    fn check_alias_limit(&mut self, node: &Node, span: Span) -> ParseResult {
        let Extent { size, depth } = node.measure_extent();
        self.copied_value_count += size;
        if self.copied_value_count > ALIAS_LIMIT {
            let message =
                format!("the aliases in this file expand to more than the limit of {ALIAS_LIMIT} values");
            return build_error(Code::Limit, span, message, "use fewer nested aliases");
        }
        self.check_depth(depth, span)
    }

    fn finish_node(&mut self, node: Node, anchor_id: usize) -> ParseResult {
        self.value_count += 1;
        if self.value_count > VALUE_LIMIT {
            return build_error(
                Code::Limit,
                node.span,
                format!("this file exceeds the limit of {VALUE_LIMIT} keys and values"),
                "split it into smaller tables",
            );
        }
        if anchor_id != 0 {
            self.check_alias_limit(&node, node.span)?;
            self.anchors.insert(anchor_id, node.clone());
        }
        // A trailing `---` starts an empty document, whose node is discarded.
        if self.open_collections.last().is_none_or(|parent| parent.first_child_index != usize::MAX) {
            self.finished_nodes.push(node);
        }
        Ok(())
    }

    fn close_collection(&mut self, end: Span) -> ParseResult {
        let Some(collection) = self.open_collections.pop() else { return Ok(()) };
        let children = self.finished_nodes.split_off(collection.first_child_index);
        let last_span =
            if end.start == end.end { children.last().map_or(end, |child| child.span) } else { end };
        if !collection.is_map {
            let scalars = children
                .iter()
                .map(|child| if let NodeKind::Text(text) = &child.kind { Some(text) } else { None });
            let comma = find_digit_commas(scalars).find(DigitComma::is_likely_thousands_separator);
            self.diagnostics.extend(comma.map(|comma| comma.to_diagnostic()));
        }
        let kind = if collection.is_map {
            NodeKind::Map(self.build_entries(children)?)
        } else {
            NodeKind::List(children)
        };
        self.finish_node(Node { span: collection.span.to(last_span), kind }, collection.anchor_id)
    }

    /// Pairs the keys and values in `children`, and expands `<<` merges. Explicit keys override merged ones.
    fn build_entries(&mut self, children: Vec<Node>) -> Result<Vec<(SpannedString, Node)>, Box<Diagnostic>> {
        let (mut entries, mut children) = (Vec::with_capacity(children.len() / 2), children.into_iter());
        let mut seen_keys = FxHashMap::<_, (usize, bool)>::default();
        while let (Some(key), Some(value)) = (children.next(), children.next()) {
            let NodeKind::Text(key) = key.kind else {
                build_error(
                    Code::YamlSyntax,
                    key.span,
                    "a mapping key must be text, found an empty value or a collection",
                    QUOTE_HELP,
                )?;
                continue;
            };
            let after_key = self.text.get(key.span.range().end - self.offset..).unwrap_or_default();
            if matches!(value.kind, NodeKind::Empty) && after_key.trim_start().starts_with([',', '}']) {
                let diagnostic = Diagnostic::new(
                    Code::YamlSyntax,
                    key.span,
                    format!("an unquoted comma cut `{key}` off from the preceding value"),
                );
                self.diagnostics
                    .push(diagnostic.with_help(
                        "inside `{…}` a comma ends a value: put text that contains one in quotes",
                    ));
                continue;
            }
            let is_merge = &*key == "<<";
            let mut new_entries = Vec::new();
            match value.kind {
                _ if !is_merge => new_entries.push((key, value)),
                NodeKind::Map(merged) => new_entries = merged,
                NodeKind::List(maps) if maps.iter().all(|map| matches!(map.kind, NodeKind::Map(_))) => {
                    new_entries.extend(
                        maps.into_iter().flat_map(|map| {
                            if let NodeKind::Map(merged) = map.kind { merged } else { vec![] }
                        }),
                    );
                }
                _ => build_error(
                    Code::WrongValue,
                    key.span,
                    "the merge key `<<` requires a mapping or a list of mappings",
                    "write `<<: *anchor`",
                )?,
            }
            for (key, value) in new_entries {
                let (index, was_merged) =
                    seen_keys.entry(normalize_name(&key)).or_insert((entries.len(), is_merge));
                match entries.get_mut(*index) {
                    None => entries.push((key, value)),
                    Some(_) if is_merge => {}
                    Some(entry) if std::mem::take(was_merged) => *entry = (key, value),
                    Some((first_key, _)) => {
                        let diagnostic =
                            Diagnostic::new(Code::DuplicateKey, key.span, format!("duplicate key `{key}`"));
                        let first_key: &SpannedString = first_key;
                        self.diagnostics.push(
                            diagnostic
                                .with_related(first_key.span, "first defined here")
                                .with_help("remove or rename one of them"),
                        );
                    }
                }
            }
        }
        Ok(entries)
    }

    /// Reports text that YAML parses as a comment, as in `Room #2`. A `#` followed by a space is taken to
    /// start an intentional comment.
    fn check_trailing_comment(&mut self, value: &str, end: usize) {
        let rest = self.text.get(end..).unwrap_or_default();
        let rest = if value.is_empty() { rest.trim_start_matches([':', '-']) } else { rest };
        let Some(comment) = rest.trim_start_matches([' ', '\t']).strip_prefix('#') else { return };
        if comment.starts_with(|character: char| !character.is_whitespace() && character != '#')
            && value.parse::<i64>().is_err()
        {
            let (start, comment) =
                (self.text.len() - comment.len() - 1, comment.lines().next().unwrap_or_default());
            let message = format!("YAML reads `#{comment}` as a comment, and drops it from the value");
            let help = "put the whole text in quotes; if it is a comment, put a space after the `#`";
            self.diagnostics.push(
                Diagnostic::new(Code::YamlComment, self.to_span(start..start + 1 + comment.len()), message)
                    .with_help(help),
            );
        }
    }

    /// Reports text such as `&c.`, which YAML parses as an anchor and removes from the value.
    fn report_unused_anchors(&mut self) {
        for scalar_start in std::mem::take(&mut self.unused_anchors).into_values() {
            let is_anchor =
                |(index, _): &(usize, &str)| !self.text[..*index].ends_with(char::is_alphanumeric);
            let ampersand = self.text[..scalar_start].rmatch_indices('&').find(is_anchor);
            let start = ampersand.map_or(scalar_start, |(index, _)| index);
            let anchor =
                self.text[start..].split([' ', '\t', '\n', ',', ']', '}']).next().unwrap_or_default();
            let message = format!("YAML reads `{anchor}` as an anchor, and drops it from the text");
            let diagnostic =
                Diagnostic::new(Code::YamlSyntax, self.to_span(start..start + anchor.len()), message);
            self.diagnostics.push(
                diagnostic
                    .with_help("put the text in quotes; if it is an anchor, remove it, as no alias uses it"),
            );
        }
    }

    fn handle_scan_error(&self, error: &ScanError) -> ParseResult {
        let error_offset = self.text.floor_char_boundary(error.marker().byte_offset().unwrap_or(0));
        let span = self.to_span(error_offset..error_offset + 1);
        if matches!(error.kind(), ErrorKind::RecursionLimitExceeded) {
            return self.check_depth(NESTING_LIMIT + 1, span);
        }
        Err(Box::new(build_syntax_diagnostic(error, span, &self.text[error_offset..])))
    }
}
