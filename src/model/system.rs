//! A system's scores, rules and expectations.

use compact_str::CompactString;

use super::{ItemDef, LoweringContext, Scope};
use crate::load::{BetterDirection, DataFile, DataKind, SystemFile};
use tablewright_engine::expr::{Band, Formula, SymbolTable, is_name};
use tablewright_engine::source::{
    Code, Diagnostic, Diagnostics, Span, SpannedString, format_as_heading, normalize_name,
};

#[derive(Default)]
pub struct System {
    /// The name of the system's directory.
    pub id: CompactString,
    pub level_name: Option<CompactString>,
    /// The id and heading of each save category. `None` if the system has no saves.yaml.
    pub categories: Option<Vec<(CompactString, CompactString)>>,
    pub range: Option<(Band, Span)>,
    pub better: Option<BetterDirection>,
    /// The success condition of a save. Its only input is the score.
    pub succeeds: Option<Formula>,
    pub expectations: Vec<Formula>,
}

pub(super) fn resolve_systems(
    files: &[DataFile],
    names: &SymbolTable,
    diagnostics: &mut Diagnostics,
) -> Vec<System> {
    let mut systems: Vec<_> = names.system_names().map(|_| System::default()).collect();
    for file in files {
        let id = names.find_system(&file.system).expect("the system was declared");
        let system = &mut systems[id.0];
        system.id.clone_from(&file.system);
        match &file.kind {
            Some(DataKind::System(system_file)) => {
                system.apply_system_file(system_file, Scope::new(names, Some(id)), diagnostics)
            }
            Some(DataKind::Saves(saves)) => {
                let headings = saves.iter().map(|(id, category)| {
                    let heading = category.short.as_ref().or(category.name.as_ref());
                    (
                        id.text.clone(),
                        heading.map_or_else(|| format_as_heading(id).into(), |heading| heading.text.clone()),
                    )
                });
                system.categories = Some(headings.collect());
            }
            _ => {}
        }
    }
    systems
}

impl System {
    fn apply_system_file(&mut self, file: &SystemFile, mut scope: Scope, diagnostics: &mut Diagnostics) {
        self.level_name = file.level_name.as_ref().map(|name| name.text.clone());
        self.better = file.scores.better;
        self.range = file.scores.range.as_ref().and_then(|range| {
            Band::parse(range)
                .map(|band| (band, range.span))
                .map_err(|error| error.report(range.span, diagnostics))
                .ok()
        });
        self.expectations =
            file.expect.iter().filter_map(|source| scope.parse_formula(source, diagnostics)).collect();
        scope.bind("score", 0);
        self.succeeds = scope.parse_optional_formula(file.scores.succeeds.as_ref(), diagnostics).flatten();
    }
}

pub(super) struct Signature {
    pub name: CompactString,
    /// The error is the reason why the signature is invalid.
    pub parameters: Result<Vec<Parameter>, String>,
}

pub(super) struct Parameter {
    pub name: CompactString,
    /// Whether it is declared `dice`, and so receives its argument unrolled.
    is_unrolled: bool,
}

/// Parses a signature of the form `name(a, dice b)`.
pub(super) fn parse_signature(signature: &str) -> Signature {
    let (name, rest) = signature.split_once('(').unwrap_or((signature, ")"));
    let parse_parameters = || {
        let parameter_list = rest.trim_end().strip_suffix(')').ok_or("missing closing `)`")?;
        let mut parameters: Vec<Parameter> = Vec::new();
        for declaration in
            parameter_list.split(',').map(str::trim).filter(|_| !parameter_list.trim().is_empty())
        {
            let dice_name = declaration.strip_prefix("dice ").map(str::trim);
            let parameter = dice_name.unwrap_or(declaration);
            if !is_name(parameter) {
                return Err(format!("`{parameter}` is not a valid parameter name"));
            } else if parameters
                .iter()
                .any(|previous| normalize_name(&previous.name) == normalize_name(parameter))
            {
                return Err(format!("duplicate parameter `{parameter}`"));
            }
            parameters.push(Parameter { name: parameter.into(), is_unrolled: dice_name.is_some() });
        }
        if is_name(&normalize_name(name)) {
            Ok(parameters)
        } else {
            Err(format!("`{}` is not a valid rule name", name.trim()))
        }
    };
    Signature { name: name.trim().into(), parameters: parse_parameters() }
}

impl LoweringContext<'_> {
    pub(super) fn lower_rule(
        &self,
        (signature, body): &(SpannedString, SpannedString),
        diagnostics: &mut Diagnostics,
    ) -> Option<ItemDef> {
        let report_error = |reason| {
            let diagnostic = Diagnostic::new(
                Code::FormulaSyntax,
                signature.span,
                format!("invalid rule signature `{signature}`: {reason}"),
            );
            diagnostics.push(diagnostic.with_help(
                "write `name(first, second): formula`, with names that are neither rolls nor keywords",
            ));
        };
        let (parameters, mut scope) =
            (parse_signature(signature).parameters.map_err(report_error).ok()?, self.create_scope());
        for (index, parameter) in parameters.iter().enumerate() {
            scope.bind(&parameter.name, index);
        }
        let unrolled = parameters.iter().map(|parameter| parameter.is_unrolled).collect();
        Some(ItemDef::Rule { body: scope.parse_formula(body, diagnostics)?, unrolled })
    }
}
