//! Errors from parsing, resolving and evaluating formulas.

use crate::dice::{Limit, WORK_LIMIT};
use crate::source::{Code, Diagnostic, Diagnostics, Help, Span};

/// The result of an operation that can fail with an [`EvalError`].
pub type EvalResult<T> = Result<T, EvalError>;

/// An error in a formula. Lower layers omit the span, and the first caller that knows it adds it.
#[derive(Clone, Debug)]
pub enum EvalError {
    /// An error whose span is still to be set by [`at`](Self::at).
    WithoutSpan(Box<Diagnostic>),
    /// An error whose span is set, and is not changed by [`at`](Self::at).
    WithSpan(Box<Diagnostic>),
    /// A consequence of an error that has already been reported. It produces no diagnostic.
    AlreadyReported,
}

impl EvalError {
    /// Creates an error without a span.
    pub fn new(code: Code, message: impl Into<String>, help: impl Into<Help>) -> Self {
        Self::WithoutSpan(Box::new(Diagnostic::new(code, Span::default(), message).with_help(help)))
    }

    /// Creates an error with the code `evaluation` and no span.
    pub fn evaluation(message: impl Into<String>, help: impl Into<Help>) -> Self {
        Self::new(Code::Evaluation, message, help)
    }

    /// Sets the span, unless the error already has one.
    pub fn at(self, span: Span) -> Self {
        match self {
            Self::WithoutSpan(mut diagnostic) => {
                diagnostic.span = span;
                Self::WithSpan(diagnostic)
            }
            other => other,
        }
    }

    /// Clears the span so that the call site, whose arguments are the likelier cause, sets it. The innermost
    /// span is kept as a related span.
    pub(super) fn attribute_to_call(self) -> Self {
        let Self::WithSpan(mut diagnostic) = self else { return self };
        if diagnostic.related.is_empty() {
            diagnostic.related.push((diagnostic.span, "evaluation failed here".into()));
        }
        Self::WithoutSpan(diagnostic)
    }

    /// Appends the result of `describe_context`, such as the cell or state being evaluated, to the message.
    pub fn with_context(mut self, describe_context: impl FnOnce() -> String) -> Self {
        if let Self::WithSpan(diagnostic) | Self::WithoutSpan(diagnostic) = &mut self {
            let context = describe_context();
            if !context.is_empty() {
                diagnostic.message = format!("{} ({context})", diagnostic.message);
            }
        }
        self
    }

    /// Whether the help suggests a correction for a misspelled name.
    pub fn has_suggestion(&self) -> bool {
        matches!(self, Self::WithSpan(diagnostic) | Self::WithoutSpan(diagnostic) if diagnostic.suggestion.is_some())
    }

    /// Appends the error to `diagnostics`, at `span` unless it already has a span.
    pub fn report(self, span: Span, diagnostics: &mut Diagnostics) {
        if let Self::WithSpan(diagnostic) = self.at(span) {
            diagnostics.push(*diagnostic);
        }
    }
}

impl From<Limit> for EvalError {
    fn from(limit: Limit) -> Self {
        match limit {
            Limit::Work => Self::new(
                Code::Limit,
                format!("evaluation exceeds the work limit of {} million steps", WORK_LIMIT / 1_000_000),
                "use fewer dice, sides or states; results are always exact, so there is no approximate fallback",
            ),
            Limit::Range => Self::new(
                Code::Limit,
                "an integer could exceed the limit of 2^60, or a total of dice the limit of 2^61",
                "roll smaller numbers, and multiply the result",
            ),
        }
    }
}
