//! The name of every kind of diagnostic. `docs/diagnostics.md` explains each.

use schemars::JsonSchema;
use serde::Deserialize;

/// The configured level of a lint.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum Level {
    /// The lint is not reported.
    #[serde(alias = "off")]
    Allow,
    /// The lint is reported as a warning.
    #[serde(alias = "warning")]
    Warn,
    /// The lint is reported as an error.
    #[serde(alias = "error")]
    Deny,
}

macro_rules! codes {
    (errors { $($error:ident $error_name:literal,)* } lints { $($lint:ident $lint_name:literal $level:ident,)* }) => {
        /// Identifies a kind of diagnostic: an error, or a lint with a configurable level.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
        pub enum Code {
            $(#[doc = concat!("The error `", $error_name, "`.")] $error,)*
            $(#[doc = concat!("The lint `", $lint_name, "`, at level `", stringify!($level), "` by default.")] $lint,)*
        }

        impl Code {
            /// Errors that prevent valid output, and whose level cannot be changed.
            pub const ERRORS: &[Self] = &[$(Self::$error,)*];
            /// Checks whose level a book or a file may set.
            pub const LINTS: &[Self] = &[$(Self::$lint,)*];

            /// The kebab-case name used in output and in lint configuration.
            pub fn name(self) -> &'static str {
                match self { $(Self::$error => $error_name,)* $(Self::$lint => $lint_name,)* }
            }

            /// The level when none is configured. Always `Deny` for errors.
            pub fn default_level(self) -> Level {
                match self { $(Self::$lint => Level::$level,)* _ => Level::Deny }
            }
        }
    };
}

codes! {
    errors {
        Unreadable "unreadable",
        Encoding "encoding",
        OutsideBook "outside-book",
        MisplacedFile "misplaced-file",
        Limit "limit",
        YamlSyntax "yaml-syntax",
        AmbiguousComma "ambiguous-comma",
        UnknownKey "unknown-key",
        DuplicateKey "duplicate-key",
        MissingKey "missing-key",
        WrongValue "wrong-value",
        DuplicateName "duplicate-name",
        UnknownCategory "unknown-category",
        MissingCategory "missing-category",
        RowLength "row-length",
        BadBand "bad-band",
        BadNumber "bad-number",
        FormulaSyntax "formula-syntax",
        UnknownName "unknown-name",
        Evaluation "evaluation",
        Cycle "cycle",
        EndlessProcess "endless-process",
        FailedExpectation "failed-expectation",
        FailedCheck "failed-check",
        PathCollision "path-collision",
        Template "template",
        MissingGlyph "missing-glyph",
        Handout "handout",
    }
    lints {
        BandGap "band-gap" Deny,
        BandOverlap "band-overlap" Deny,
        RollGap "roll-gap" Deny,
        RollOverlap "roll-overlap" Deny,
        RollUnreachable "roll-unreachable" Warn,
        ScoreRange "score-range" Deny,
        SaveOrder "save-order" Warn,
        NeedlessOverride "needless-override" Warn,
        CheckWarning "doubtful-check" Warn,
        YamlComment "yaml-comment" Warn,
        FrontMatter "front-matter" Warn,
        DeadLink "dead-link" Deny,
        UnsafeLink "unsafe-link" Warn,
        RawHtml "raw-html" Warn,
        ForeignMarkup "foreign-markup" Warn,
        PageRoll "page-roll" Warn,
        LostCells "lost-cells" Warn,
        BrokenTable "broken-table" Warn,
        UnusedTemplate "unused-template" Warn,
        OutdatedTemplate "outdated-template" Deny,
    }
}
