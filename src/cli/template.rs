//! `template`

use tablewright_engine::source::find_nearest;

use super::{CliError, CliResult, print_output};
use crate::render::templates::{BUILTIN_TEMPLATES, find_builtin};
use crate::render::text::align_columns;

/// List the built-in templates, or print one to start your own from
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  tablewright template
  tablewright template table.html > templates/table.html")]
pub(super) struct Arguments {
    /// The template to print [default: list them all]
    name: Option<String>,
}

pub(super) fn run(arguments: &Arguments) -> CliResult {
    let Some(name) = &arguments.name else {
        let lines: Vec<_> = BUILTIN_TEMPLATES
            .iter()
            .map(|template| vec![template.name.into(), template.description.into()])
            .collect();
        return print_output(align_columns(&lines, |_| true));
    };
    let template = find_builtin(name.trim_start_matches("builtin/").trim_start_matches("templates/"))
        .ok_or_else(|| {
            let help = find_nearest(name, BUILTIN_TEMPLATES.iter().map(|template| template.name))
                .map_or("`tablewright template` lists them".into(), |nearest| {
                    format!("did you mean `{nearest}`?")
                });
            CliError::Usage(format!("there is no built-in template `{name}`; {help}"))
        })?;
    print_output(template.text)
}
