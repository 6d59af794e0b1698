//! Expands the `each` of a page or a handout into its instances.

use std::sync::Arc;

use compact_str::CompactString;
use tablewright_engine::expr::{Evaluator, Program, SystemId, Value};
use tablewright_engine::source::{Diagnostics, SpannedString};

use super::anchors::slugify;
use crate::evaluate::evaluate_each_items;
use crate::load::Entries;
use crate::model::{Each, InterpolatedString, Scope};

pub(super) struct Instances<'a> {
    program: &'a Program,
    scope: Scope<'a>,
    items: Arc<[Value]>,
    has_each: bool,
}

/// What the formulas of one instance are parsed and evaluated with.
#[derive(Clone, Copy)]
pub(super) struct Environment<'a> {
    pub program: &'a Program,
    pub scope: &'a Scope<'a>,
    pub inputs: &'a [Value],
}

pub(super) struct Instance<'a> {
    pub environment: Environment<'a>,
    /// `None` without an `each`.
    pub item: Option<&'a Value>,
}

impl<'a> Instances<'a> {
    /// `entries` is the value of `each`. Without any, there is one instance.
    pub(super) fn new(
        entries: &Entries<SpannedString>,
        system: Option<SystemId>,
        program: &'a Program,
        diagnostics: &mut Diagnostics,
    ) -> Option<Self> {
        let mut scope = Scope::new(&program.names, system);
        let each = Each::new(entries, &mut scope, diagnostics)?;
        let span = each.as_ref().map(|each| each.items.span()).unwrap_or_default();
        let items = evaluate_each_items(each.as_ref(), program)
            .map_err(|error| error.report(span, diagnostics))
            .ok()?;
        Some(Self { program, scope, items, has_each: each.is_some() })
    }

    pub(super) fn iter(&self) -> impl ExactSizeIterator<Item = Instance<'_>> {
        self.items.iter().map(|item| Instance {
            environment: Environment {
                program: self.program,
                scope: &self.scope,
                inputs: std::slice::from_ref(item),
            },
            item: self.has_each.then_some(item),
        })
    }
}

impl Environment<'_> {
    /// Replaces each `{formula}` in `source` with `to_text` of its value.
    pub(super) fn interpolate(
        self,
        source: &SpannedString,
        to_text: fn(&Value) -> CompactString,
        diagnostics: &mut Diagnostics,
    ) -> Option<CompactString> {
        let interpolated = InterpolatedString::new(source, self.scope, diagnostics)?;
        let text = interpolated.evaluate(&mut Evaluator::new(self.program), self.inputs, to_text);
        text.map_err(|error| error.report(source.span, diagnostics)).ok()
    }
}

/// How `{formula}` prints in a reference: a row or a table gives its key.
pub(super) fn format_key(value: &Value) -> CompactString {
    value.key().to_text()
}

impl Instance<'_> {
    /// As [`Environment::interpolate`], but braces are text where there is no `each`.
    pub(super) fn interpolate(
        &self,
        source: &SpannedString,
        to_text: fn(&Value) -> CompactString,
        diagnostics: &mut Diagnostics,
    ) -> Option<CompactString> {
        if self.item.is_some() {
            self.environment.interpolate(source, to_text, diagnostics)
        } else {
            Some(source.text.clone())
        }
    }

    /// The name of the file that is generated for the item.
    pub(super) fn get_file_stem(&self) -> Option<CompactString> {
        self.item.map(|item| {
            Some(slugify(&item.get_public_id())).filter(|stem| !stem.is_empty()).unwrap_or("_".into())
        })
    }
}
