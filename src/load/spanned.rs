//! Values that carry their source span, and values that accept more than one YAML node type.

use std::borrow::Cow;
use std::marker::PhantomData;

use schemars::{JsonSchema, Schema, SchemaGenerator, json_schema};
use serde::de::{Deserialize, Deserializer, MapAccess, Visitor};

use tablewright_engine::source::{FileId, Span, SpannedString};

/// Reserved type names that make the deserializer supply a span, which serde's data model lacks.
pub(super) const SPANNED_STRING: &str = "$spanned_string";
pub(super) const SPANNED: &str = "$spanned";

#[derive(Clone, Debug)]
pub struct Spanned<T> {
    pub span: Span,
    pub value: T,
}

/// The entries of a mapping, in source order.
#[derive(Clone, Debug)]
pub struct Entries<T>(pub Vec<(SpannedString, T)>);

/// Text, or a list or mapping of cells.
#[derive(Clone, Debug, serde::Deserialize, JsonSchema)]
#[schemars(untagged)]
pub enum Cell {
    Text(SpannedString),
    List(Spanned<Vec<Cell>>),
    Map(Spanned<Entries<Cell>>),
}

impl Cell {
    pub fn span(&self) -> Span {
        match self {
            Self::Text(text) => text.span,
            Self::List(items) => items.span,
            Self::Map(entries) => entries.span,
        }
    }
}

impl<T> Default for Entries<T> {
    fn default() -> Self {
        Self(Vec::new())
    }
}

impl<T> std::ops::Deref for Entries<T> {
    type Target = [(SpannedString, T)];

    fn deref(&self) -> &Self::Target {
        &self.0
    }
}

impl<T> std::ops::Deref for Spanned<T> {
    type Target = T;

    fn deref(&self) -> &T {
        &self.value
    }
}

impl<'de, T: Deserialize<'de>> Deserialize<'de> for Spanned<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        #[derive(serde::Deserialize)]
        #[serde(rename = "$spanned")]
        struct SpannedFields<T>(u32, u32, u32, T);

        let SpannedFields(file, start, end, value) = SpannedFields::deserialize(deserializer)?;
        Ok(Self { span: Span { file: FileId(file), start, end }, value })
    }
}

impl<'de, T: Deserialize<'de>> Deserialize<'de> for Entries<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        struct EntriesVisitor<T>(PhantomData<T>);

        impl<'de, T: Deserialize<'de>> Visitor<'de> for EntriesVisitor<T> {
            type Value = Entries<T>;

            fn expecting(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
                formatter.write_str("a mapping")
            }

            fn visit_map<A: MapAccess<'de>>(self, mut map: A) -> Result<Entries<T>, A::Error> {
                std::iter::from_fn(|| map.next_entry().transpose()).collect::<Result<_, _>>().map(Entries)
            }
        }

        deserializer.deserialize_map(EntriesVisitor(PhantomData))
    }
}

/// Implements `JsonSchema` with an inline schema, which gets no entry in `$defs`.
macro_rules! inline_schema {
    ($type:ty $(where $parameter:ident)?, $generator:ident => $schema:expr) => {
        impl$(<$parameter: JsonSchema>)? JsonSchema for $type {
            fn inline_schema() -> bool {
                true
            }

            fn schema_name() -> Cow<'static, str> {
                std::any::type_name::<Self>().into()
            }

            fn json_schema($generator: &mut SchemaGenerator) -> Schema {
                $schema
            }
        }
    };
}

inline_schema!(Spanned<T> where T, generator => generator.subschema_for::<T>());
inline_schema!(Entries<T> where T, generator => {
    json_schema!({"type": "object", "additionalProperties": generator.subschema_for::<T>()})
});
