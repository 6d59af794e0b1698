//! A serde deserializer for a YAML tree. It continues after an error, so that one run reports several.

use std::cell::RefCell;

use serde::de::value::{SeqDeserializer, StrDeserializer};
use serde::de::{self, DeserializeOwned, DeserializeSeed, Deserializer, Visitor};

use super::access::{Payload, SpannedAccess, VariantAccess};
use super::spanned::{SPANNED, SPANNED_STRING};
use super::{Node, NodeKind};
use tablewright_engine::source::{
    Code, Diagnostic, Diagnostics, Help, Span, SpannedString, find_nearest, is_same_name, suggest_or_list,
};

/// Each invalid value requires another pass over the file.
const MAX_PASSES: usize = 20;

/// Deserializes `node`. Returns `None` if a value was invalid or a required key was missing.
pub(crate) fn deserialize_node<T: DeserializeOwned>(node: &Node, diagnostics: &mut Diagnostics) -> Option<T> {
    let mut pass = Pass::default();
    while pass.skipped_keys.len() < MAX_PASSES {
        let result = T::deserialize(NodeDeserializer { node, pass: &pass });
        let key_diagnostics = pass.diagnostics.take();
        let (is_complete, has_unknown_key) = (pass.skipped_keys.is_empty(), !key_diagnostics.is_empty());
        diagnostics.extend(key_diagnostics);
        let error = match result {
            Ok(value) => return is_complete.then_some(value),
            Err(error) => error.with_default_span(node.span),
        };
        if error.diagnostic.code != Code::MissingKey || (is_complete && !has_unknown_key) {
            diagnostics.push(*error.diagnostic);
        }
        pass.skipped_keys.push(error.key_span?);
    }
    None
}

#[derive(Default)]
struct Pass {
    diagnostics: RefCell<Diagnostics>,
    /// The spans of keys whose values were invalid in an earlier pass.
    skipped_keys: Vec<Span>,
}

#[derive(Debug)]
struct Error {
    diagnostic: Box<Diagnostic>,
    has_span: bool,
    /// The span of the innermost key that encloses the error.
    key_span: Option<Span>,
}

impl Error {
    fn new(code: Code, message: String, help: impl Into<Help>) -> Self {
        Self {
            diagnostic: Box::new(Diagnostic::new(code, Span::default(), message).with_help(help)),
            has_span: false,
            key_span: None,
        }
    }

    /// Sets the span, unless the error already has one.
    fn with_default_span(mut self, span: Span) -> Self {
        if !std::mem::replace(&mut self.has_span, true) {
            self.diagnostic.span = span;
        }
        self
    }
}

impl std::fmt::Display for Error {
    fn fmt(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
        formatter.write_str(&self.diagnostic.message)
    }
}

impl std::error::Error for Error {}

impl de::Error for Error {
    fn custom<T: std::fmt::Display>(message: T) -> Self {
        Self::new(Code::WrongValue, message.to_string(), "`tablewright schema` lists the valid values")
    }

    fn missing_field(field: &'static str) -> Self {
        Self::new(Code::MissingKey, format!("missing required key `{field}`"), format!("add `{field}: …`"))
    }

    fn duplicate_field(field: &'static str) -> Self {
        Self::new(
            Code::DuplicateKey,
            format!("duplicate key `{field}`, under two spellings"),
            "remove one of them",
        )
    }
}

#[derive(Clone, Copy)]
struct NodeDeserializer<'a> {
    node: &'a Node,
    pass: &'a Pass,
}

impl<'a> NodeDeserializer<'a> {
    fn build_type_error(self, expected: &str) -> Error {
        let (found, help) = match &self.node.kind {
            NodeKind::Empty => ("an empty value".into(), format!("write {expected} here, or remove the key")),
            NodeKind::Text(text) => (format!("`{text}`"), format!("write {expected} here")),
            _ if expected == "text" => (
                "a list or a mapping".into(),
                "put text that contains `: ` or starts with a bracket in quotes".into(),
            ),
            NodeKind::List(_) => ("a list".into(), format!("write {expected} here")),
            NodeKind::Map(_) => ("a mapping".into(), format!("write {expected} here")),
        };
        Error::new(Code::WrongValue, format!("expected {expected}, found {found}"), help)
            .with_default_span(self.node.span)
    }

    fn expect_text(self, expected: &str) -> Result<&'a str, Error> {
        match &self.node.kind {
            NodeKind::Text(text) => Ok(text),
            _ => Err(self.build_type_error(expected)),
        }
    }

    fn parse_scalar<T: std::str::FromStr>(self, expected: &str) -> Result<T, Error> {
        self.expect_text(expected)?.parse().map_err(|_| self.build_type_error(expected))
    }

    fn visit_mapping<'de, V: Visitor<'de>>(
        self,
        fields: Option<&'static [&'static str]>,
        visitor: V,
    ) -> Result<V::Value, Error> {
        let entries = match &self.node.kind {
            NodeKind::Map(entries) => &entries[..],
            NodeKind::Empty => &[],
            _ => return Err(self.build_type_error("a mapping of `key: value` lines")),
        };
        let first_key = entries.first().map_or(self.node.span, |(key, _)| key.span);
        visitor
            .visit_map(MappingAccess { entries, next_index: 0, fields, pass: self.pass })
            .map_err(|error| error.with_default_span(first_key))
    }
}

impl<'de> Deserializer<'de> for NodeDeserializer<'_> {
    type Error = Error;

    fn deserialize_any<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Error> {
        visitor.visit_str(self.expect_text("text")?)
    }

    fn deserialize_bool<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Error> {
        match &*self.expect_text("`true` or `false`")?.to_lowercase() {
            "true" | "yes" | "on" => visitor.visit_bool(true),
            "false" | "no" | "off" => visitor.visit_bool(false),
            _ => Err(self.build_type_error("`true` or `false`")),
        }
    }

    fn deserialize_u32<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Error> {
        visitor.visit_u32(self.parse_scalar("a non-negative integer")?)
    }

    fn deserialize_f64<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Error> {
        visitor.visit_f64(self.parse_scalar("a number")?)
    }

    fn deserialize_option<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Error> {
        if let NodeKind::Empty = self.node.kind { visitor.visit_none() } else { visitor.visit_some(self) }
    }

    fn deserialize_newtype_struct<V: Visitor<'de>>(self, _: &str, visitor: V) -> Result<V::Value, Error> {
        visitor.visit_newtype_struct(self)
    }

    /// A single value is accepted as a list of one item.
    fn deserialize_seq<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Error> {
        let items = match &self.node.kind {
            NodeKind::List(items) => items,
            NodeKind::Empty => &[][..],
            _ => std::slice::from_ref(self.node),
        };
        visitor.visit_seq(SeqDeserializer::new(items.iter().map(|node| Self { node, ..self })))
    }

    fn deserialize_map<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Error> {
        self.visit_mapping(None, visitor)
    }

    fn deserialize_struct<V: Visitor<'de>>(
        self,
        _: &str,
        fields: &'static [&'static str],
        visitor: V,
    ) -> Result<V::Value, Error> {
        self.visit_mapping(Some(fields), visitor)
    }

    fn deserialize_tuple_struct<V: Visitor<'de>>(
        self,
        name: &str,
        _: usize,
        visitor: V,
    ) -> Result<V::Value, Error> {
        let (span, empty_string) = (self.node.span, SpannedString::default());
        match (name, &self.node.kind) {
            (SPANNED, _) => {
                visitor.visit_seq(SpannedAccess { span, next_index: 0, payload: Payload::Node(self) })
            }
            (SPANNED_STRING, NodeKind::Text(text)) => visitor.visit_seq(SpannedAccess {
                span: text.span,
                next_index: 0,
                payload: Payload::<Self>::String(text),
            }),
            (SPANNED_STRING, NodeKind::Empty) => visitor.visit_seq(SpannedAccess {
                span,
                next_index: 0,
                payload: Payload::<Self>::String(&empty_string),
            }),
            _ => Err(self.build_type_error("text")),
        }
    }

    /// Variants named `Text`, `List` and `Map` are selected by node type, and all others by name.
    fn deserialize_enum<V: Visitor<'de>>(
        self,
        _: &str,
        variants: &'static [&'static str],
        visitor: V,
    ) -> Result<V::Value, Error> {
        let node_type = match self.node.kind {
            NodeKind::Empty | NodeKind::Text(_) => "Text",
            NodeKind::List(_) => "List",
            NodeKind::Map(_) => "Map",
        };
        let variant = if variants[0].starts_with(char::is_uppercase) {
            variants.iter().find(|variant| **variant == node_type).unwrap_or(&variants[0])
        } else {
            let name = self.expect_text("an option name")?;
            let build_unknown_variant_error = || {
                Error::new(
                    Code::WrongValue,
                    format!("unknown option `{name}`"),
                    suggest_or_list(name, variants),
                )
            };
            variants
                .iter()
                .find(|variant| is_same_name(variant, name))
                .ok_or_else(|| build_unknown_variant_error().with_default_span(self.node.span))?
        };
        visitor.visit_enum(VariantAccess { variant, payload: self })
    }

    fn deserialize_unit<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Error> {
        visitor.visit_unit()
    }

    serde::forward_to_deserialize_any! {
        i8 i16 i32 i64 u8 u16 u64 f32 char str string bytes byte_buf unit_struct tuple identifier ignored_any
    }
}

impl de::IntoDeserializer<'_, Error> for NodeDeserializer<'_> {
    type Deserializer = Self;

    fn into_deserializer(self) -> Self {
        self
    }
}

struct MappingAccess<'a> {
    entries: &'a [(SpannedString, Node)],
    next_index: usize,
    fields: Option<&'static [&'static str]>,
    pass: &'a Pass,
}

impl MappingAccess<'_> {
    /// Returns the field that `key` names. A misspelt key is reported and resolves to the nearest field, to
    /// avoid cascading errors.
    fn match_field(
        &self,
        key: &SpannedString,
        value: &Node,
        fields: &[&'static str],
    ) -> Option<&'static str> {
        let find_exact_match = || fields.iter().find(|field| **field == &**key);
        if let Some(field) =
            find_exact_match().or_else(|| fields.iter().find(|field| is_same_name(field, key)))
        {
            return Some(field);
        }
        let nearest_field = find_nearest(key, fields.iter().copied());
        let help = match (&value.kind, nearest_field) {
            (NodeKind::Empty, None) => {
                "inside `{…}` a comma ends a value: put text that contains one in quotes".into()
            }
            _ => suggest_or_list(key, fields),
        };
        self.pass.diagnostics.borrow_mut().push(
            Diagnostic::new(Code::UnknownKey, key.span, format!("unknown key `{key}`")).with_help(help),
        );
        nearest_field.filter(|nearest_field| {
            !self.entries.iter().any(|(other_key, _)| is_same_name(other_key, nearest_field))
        })
    }
}

impl<'de> de::MapAccess<'de> for MappingAccess<'_> {
    type Error = Error;

    fn next_key_seed<K: DeserializeSeed<'de>>(&mut self, seed: K) -> Result<Option<K::Value>, Error> {
        while let Some((key, value)) = self.entries.get(self.next_index) {
            self.next_index += 1;
            if self.pass.skipped_keys.contains(&key.span) {
                continue;
            }
            let Some(fields) = self.fields else {
                let node = Node { span: key.span, kind: NodeKind::Text(key.clone()) };
                return seed.deserialize(NodeDeserializer { node: &node, pass: self.pass }).map(Some);
            };
            if let Some(field) = self.match_field(key, value, fields) {
                return seed.deserialize(StrDeserializer::new(field)).map(Some);
            }
        }
        Ok(None)
    }

    fn next_value_seed<V: DeserializeSeed<'de>>(&mut self, seed: V) -> Result<V::Value, Error> {
        let (key, node) = &self.entries[self.next_index - 1];
        let add_key_context = |mut error: Error| {
            if error.key_span.is_none() && error.diagnostic.code == Code::WrongValue {
                error.diagnostic.message = format!("invalid value for `{key}`: {error}");
            }
            error.key_span.get_or_insert(key.span);
            error.with_default_span(node.span)
        };
        seed.deserialize(NodeDeserializer { node, pass: self.pass }).map_err(add_key_context)
    }
}
