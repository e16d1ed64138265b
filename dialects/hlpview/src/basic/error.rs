//! Why a statement cannot be parsed.

use koine_core::limits;
use koine_core::story::Span;

/// A mistake, and the token at which it was found.
#[derive(Debug, thiserror::Error)]
#[error("{mistake}")]
pub struct SyntaxError {
    pub at: Span,
    pub mistake: Mistake,
}

#[derive(Debug, thiserror::Error)]
pub enum Mistake {
    #[error("expected {wanted}, but found {found}")]
    Expected { wanted: String, found: String },
    #[error("unknown statement `{0}`")]
    UnknownStatement(String),
    #[error("the {kind} `{name}` is not supported")]
    Unsupported { kind: &'static str, name: String },
    #[error("`{name}` is in the library {file}, which was not passed with the book")]
    MissingLibrary { name: String, file: &'static str },
    #[error("the number is too large")]
    NumberTooLarge,
    #[error("`{name}` cannot take {count} arguments")]
    Arguments { name: String, count: usize },
    #[error("`{0}` is no function, and an array has one or two indexes")]
    Subscripts(String),
    #[error("a loop cannot count in an array")]
    CounterInArray,
    #[error("this `ELSE` has no `IF`")]
    ElseWithoutIf,
    #[error("this line nests deeper than the limit of {}", limits::NESTING)]
    TooDeep,
}

pub type Parsed<T> = Result<T, Box<SyntaxError>>;

impl Mistake {
    pub fn unsupported(kind: &'static str, name: &str) -> Mistake {
        Mistake::Unsupported { kind, name: name.into() }
    }

    pub fn at(self, at: Span) -> Box<SyntaxError> {
        Box::new(SyntaxError { at, mistake: self })
    }
}
