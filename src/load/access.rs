//! Presents spans and enum variants to serde visitors.

use serde::de::value::{SeqDeserializer, StrDeserializer, U32Deserializer};
use serde::de::{self, DeserializeSeed, Deserializer, Visitor};
use tablewright_engine::source::{Span, SpannedString};

/// Yields the three fields of a span, then its payload.
pub(super) struct SpannedAccess<'a, D> {
    pub span: Span,
    pub next_index: usize,
    pub payload: Payload<'a, D>,
}

#[derive(Clone, Copy)]
pub(super) enum Payload<'a, D> {
    /// The text and offset shifts of a [`SpannedString`].
    String(&'a SpannedString),
    /// The deserializer for the value of a [`Spanned`](super::Spanned).
    Node(D),
}

impl<'de, D: Deserializer<'de> + Copy> de::SeqAccess<'de> for SpannedAccess<'_, D> {
    type Error = D::Error;

    // This runs five times for each cell. Inlining makes `next_index` a constant.
    #[inline(always)]
    fn next_element_seed<T: DeserializeSeed<'de>>(&mut self, seed: T) -> Result<Option<T::Value>, D::Error> {
        self.next_index += 1;
        let Span { file, start, end } = self.span;
        match (self.next_index, self.payload) {
            (position @ 1..=3, _) => {
                seed.deserialize(U32Deserializer::new([file.0, start, end][position - 1]))
            }
            (_, Payload::Node(deserializer)) => seed.deserialize(deserializer),
            (4, Payload::String(text)) => seed.deserialize(StrDeserializer::new(text)),
            (_, Payload::String(text)) => {
                let shifts = text.shifts.iter().map(|&(from, to)| u64::from(from) << 32 | u64::from(to));
                seed.deserialize(SeqDeserializer::new(shifts))
            }
        }
        .map(Some)
    }
}

/// An enum variant that has already been selected, and the deserializer for its content.
pub(super) struct VariantAccess<D> {
    pub variant: &'static str,
    pub payload: D,
}

impl<'de, D: Deserializer<'de>> de::EnumAccess<'de> for VariantAccess<D> {
    type Error = D::Error;
    type Variant = Self;

    #[inline(always)]
    fn variant_seed<T: DeserializeSeed<'de>>(self, seed: T) -> Result<(T::Value, Self), D::Error> {
        Ok((seed.deserialize(StrDeserializer::<D::Error>::new(self.variant))?, self))
    }
}

impl<'de, D: Deserializer<'de>> de::VariantAccess<'de> for VariantAccess<D> {
    type Error = D::Error;

    fn unit_variant(self) -> Result<(), D::Error> {
        Ok(())
    }

    fn newtype_variant_seed<T: DeserializeSeed<'de>>(self, seed: T) -> Result<T::Value, D::Error> {
        seed.deserialize(self.payload)
    }

    fn tuple_variant<V: Visitor<'de>>(self, _: usize, visitor: V) -> Result<V::Value, D::Error> {
        self.payload.deserialize_seq(visitor)
    }

    fn struct_variant<V: Visitor<'de>>(self, _: &[&str], visitor: V) -> Result<V::Value, D::Error> {
        self.payload.deserialize_map(visitor)
    }
}
