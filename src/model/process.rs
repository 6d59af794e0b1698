//! Lowers a process file to a list of lines for each variant.

use compact_str::CompactString;

use super::{LoweringContext, Scope};
use crate::load::{Entries, ProcessFile, VariantDetails};
use tablewright_engine::expr::{Assignment, Process, Variant};
use tablewright_engine::source::{Code, Diagnostic, Diagnostics, SpannedString, is_same_name};

type Lines<'a> = Vec<&'a (SpannedString, SpannedString)>;

/// Applies a variant's `overrides` to `base`. A line whose name is in `base` replaces that line. Any other is
/// inserted before the next replacement, or else appended.
fn merge_lines<'a>(base: &'a Entries<SpannedString>, overrides: &'a Entries<SpannedString>) -> Lines<'a> {
    let (mut lines, mut pending_lines): (Lines, Lines) = (base.iter().collect(), Vec::new());
    for override_line in overrides.iter() {
        pending_lines.push(override_line);
        if let Some(index) = lines.iter().position(|(name, _)| is_same_name(name, &override_line.0)) {
            lines.splice(index..=index, pending_lines.drain(..));
        }
    }
    lines.extend(pending_lines);
    lines
}

/// A turn's name for a state field.
struct Alias<'a> {
    name: &'a SpannedString,
    variable_index: usize,
}

struct VariantBuilder<'a> {
    scope: Scope<'a>,
    variables: Vec<CompactString>,
    /// The index of the first state field in `variables`. Earlier variables are immutable arguments.
    first_field_index: usize,
    diagnostics: &'a mut Diagnostics,
    is_valid: bool,
}

impl VariantBuilder<'_> {
    fn find_variable(&self, name: &str) -> Option<usize> {
        self.variables
            .iter()
            .rposition(|variable| is_same_name(variable, name))
            .filter(|index| *index >= self.first_field_index)
    }

    /// `aliases` are the current turn's names for state fields.
    fn lower_line(
        &mut self,
        (name, source): &(SpannedString, SpannedString),
        aliases: &[Alias],
    ) -> Option<Assignment> {
        let formula = self.scope.parse_formula(source, self.diagnostics);
        let alias =
            aliases.iter().find(|alias| is_same_name(alias.name, name)).map(|alias| alias.variable_index);
        let target = alias.or_else(|| self.find_variable(name)).unwrap_or_else(|| {
            self.variables.push(name.text.clone());
            self.variables.len() - 1
        });
        self.scope.bind_checked(name, target, self.diagnostics);
        self.is_valid &= formula.is_some();
        Some(Assignment { target, formula: formula? })
    }

    fn lower_lines(
        &mut self,
        lines: &[&(SpannedString, SpannedString)],
        aliases: &[Alias],
    ) -> Vec<Assignment> {
        lines.iter().filter_map(|line| self.lower_line(line, aliases)).collect()
    }

    fn lower_turn(
        &mut self,
        names: &Entries<SpannedString>,
        step: &Lines,
        state_end: usize,
    ) -> Vec<Assignment> {
        let (mut aliases, mut lines) = (Vec::new(), Vec::new());
        for entry @ (name, source) in names.iter() {
            match self.find_variable(source).filter(|index| *index < state_end) {
                Some(variable_index) => aliases.push(Alias { name, variable_index }),
                None => lines.push(entry),
            }
        }
        for alias in &aliases {
            self.scope.bind_checked(alias.name, alias.variable_index, self.diagnostics);
        }
        lines.extend(step);
        self.lower_lines(&lines, &aliases)
    }
}

impl LoweringContext<'_> {
    pub(super) fn lower_process(
        &self,
        file: &ProcessFile,
        id: &str,
        diagnostics: &mut Diagnostics,
    ) -> Option<Process> {
        let default_variant = [(SpannedString::default(), VariantDetails::default())];
        let variants = if file.variants.is_empty() { &default_variant[..] } else { &file.variants };
        let variants: Vec<_> = variants
            .iter()
            .map(|(id, overrides)| self.lower_variant(file, id, overrides, diagnostics))
            .collect();
        Some(Process { name: id.into(), variants: variants.into_iter().collect::<Option<_>>()? })
    }

    fn lower_variant(
        &self,
        file: &ProcessFile,
        id: &str,
        overrides: &VariantDetails,
        diagnostics: &mut Diagnostics,
    ) -> Option<Variant> {
        let (before, step, after) = (
            merge_lines(&file.before, &overrides.before),
            merge_lines(&file.step, &overrides.step),
            merge_lines(&file.after, &overrides.after),
        );
        let (mut state, endings) =
            (merge_lines(&file.state, &overrides.state), merge_lines(&file.end, &overrides.end));
        if endings.is_empty() {
            let diagnostic = Diagnostic::new(
                Code::EndlessProcess,
                file.end.span,
                "`end` is empty, so the process cannot terminate",
            );
            diagnostics.push(diagnostic.with_help("add `name: condition` under `end`"));
            return None;
        }
        let assigned_names = [&before, &step, &after].into_iter().flatten().map(|(name, _)| name);
        let assigned_names: Vec<_> = assigned_names
            .chain(file.turns.iter().flat_map(|turn| turn.iter().map(|(_, source)| source)))
            .collect();
        let mutable_arguments = file
            .given
            .iter()
            .filter(|argument| assigned_names.iter().any(|name| is_same_name(name, argument)));
        let mutable_arguments: Vec<_> =
            mutable_arguments.map(|argument| (argument.clone(), argument.clone())).collect();
        state.splice(..0, &mutable_arguments);

        let variables = file.given.iter().map(|name| name.text.clone()).collect();
        let mut builder = VariantBuilder {
            scope: self.create_scope(),
            variables,
            first_field_index: file.given.len(),
            diagnostics,
            is_valid: true,
        };
        for (index, name) in file.given.iter().enumerate() {
            builder.scope.bind_checked(name, index, builder.diagnostics);
        }
        let start = builder.lower_lines(&state, &[]);
        let state = file.given.len()..builder.variables.len();
        let endings = endings.iter().map(|(name, source)| {
            Some((name.text.clone(), builder.scope.parse_formula(source, builder.diagnostics)?))
        });
        let endings: Vec<_> = endings.collect();

        let mut phases = vec![builder.lower_lines(&before, &[])];
        let default_turn = [Entries::default()];
        for turn in if file.turns.is_empty() { &default_turn[..] } else { &file.turns } {
            // Names that a turn binds go out of scope when the turn ends.
            let outer_scope = builder.scope.clone();
            let lines = builder.lower_turn(turn, &step, state.end);
            phases.push(lines);
            if !file.turns.is_empty() {
                builder.scope = outer_scope;
            }
        }
        phases.push(builder.lower_lines(&after, &[]));
        phases.retain(|lines| !lines.is_empty());
        phases.resize_with(phases.len().max(1), Vec::new);
        let endings = endings.into_iter().collect::<Option<_>>().filter(|_| builder.is_valid)?;
        Some(Variant {
            id: id.into(),
            variables: builder.variables,
            state,
            start,
            phases,
            endings,
            endings_span: file.end.span,
        })
    }
}
