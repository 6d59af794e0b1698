//! Converts the YAML parser's errors into diagnostics with help.

use granit_parser::{ErrorKind, ScanError};

use tablewright_engine::source::{Code, Diagnostic, Span};

/// `remaining_text` is the source from the position of `error` onwards.
pub(super) fn build_syntax_diagnostic(error: &ScanError, span: Span, remaining_text: &str) -> Diagnostic {
    let help = match error.kind() {
        ErrorKind::MappingValueNotAllowed | ErrorKind::InvalidColonPlacement => {
            let help = "put the whole text in quotes; to start a new key, put it on its own line, indented like the other keys";
            return Diagnostic::new(Code::YamlSyntax, span, "YAML reads this `:` as the end of a key")
                .with_help(help);
        }
        ErrorKind::TabNotAllowed
        | ErrorKind::TabInBlockIndentation
        | ErrorKind::TabInIndentation
        | ErrorKind::TabInPlainScalar => "indent with spaces, not tabs",
        ErrorKind::UnknownAnchor | ErrorKind::MissingAnchorOrAliasName => {
            "put text that starts with `*` or `&` in quotes"
        }
        ErrorKind::PlainScalarStartsWithDashFlowIndicator => {
            "inside brackets, put a lone dash in quotes: \"-\""
        }
        _ if remaining_text.trim_start().starts_with(',') => "write \"\" for an empty cell",
        ErrorKind::UnclosedQuotedScalar => {
            "close the quotes; inside single quotes, write an apostrophe twice"
        }
        ErrorKind::UnknownQuotedScalarEscape => "use single quotes around text that contains a backslash",
        _ => {
            "check the indentation and brackets, and put text in quotes if it contains `: ` or `,` or starts with punctuation"
        }
    };
    Diagnostic::new(Code::YamlSyntax, span, format!("invalid YAML: {}", error.info())).with_help(help)
}
