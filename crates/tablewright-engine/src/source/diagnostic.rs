//! Errors and warnings about a book's source files.

use super::{Code, Level, Span};

/// Whether a diagnostic fails the build.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Severity {
    /// Reported without preventing output.
    Warning,
    /// Fails the build.
    Error,
}

impl Severity {
    /// The lowercase label that precedes the message.
    pub fn name(self) -> &'static str {
        match self {
            Self::Warning => "warning",
            Self::Error => "error",
        }
    }
}

/// An error or warning at a span of a source file.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Diagnostic {
    /// The kind of diagnostic.
    pub code: Code,
    /// Derived from the default level of `code`, until configured lint levels are applied.
    pub severity: Severity,
    /// The primary source location.
    pub span: Span,
    /// What is wrong, without the remedy.
    pub message: String,
    /// How to fix the problem.
    pub help: Option<String>,
    /// The name or path that was probably meant. `help` mentions it too.
    pub suggestion: Option<Box<str>>,
    /// Secondary spans, each with a label.
    pub related: Vec<(Span, String)>,
}

/// Diagnostics in the order in which they were reported.
pub type Diagnostics = Vec<Diagnostic>;

impl Diagnostic {
    /// Creates a diagnostic with the default severity of `code` and no help.
    pub fn new(code: Code, span: Span, message: impl Into<String>) -> Self {
        let severity = if code.default_level() == Level::Deny { Severity::Error } else { Severity::Warning };
        Self {
            code,
            severity,
            span,
            message: message.into(),
            help: None,
            suggestion: None,
            related: Vec::new(),
        }
    }

    /// Replaces the help text and the suggestion.
    pub fn with_help(mut self, help: impl Into<Help>) -> Self {
        let Help { text, suggestion } = help.into();
        (self.help, self.suggestion) = (Some(text), suggestion);
        self
    }

    /// Appends a labelled secondary span.
    pub fn with_related(mut self, span: Span, label: impl Into<String>) -> Self {
        self.related.push((span, label.into()));
        self
    }

    /// Whether the severity is [`Severity::Error`].
    pub fn is_error(&self) -> bool {
        self.severity == Severity::Error
    }
}

/// The remedy for a diagnostic.
#[derive(Clone, Debug)]
pub struct Help {
    text: String,
    suggestion: Option<Box<str>>,
}

impl Help {
    /// Suggests `name` as the correction of a misspelled name.
    pub fn suggest(name: &str) -> Self {
        Self { text: format!("did you mean `{name}`?"), suggestion: Some(name.into()) }
    }
}

impl From<String> for Help {
    fn from(text: String) -> Self {
        Self { text, suggestion: None }
    }
}

impl From<&str> for Help {
    fn from(text: &str) -> Self {
        text.to_owned().into()
    }
}
