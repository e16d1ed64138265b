//! What can be wrong with a line of a script.

pub const WITHOUT_STARS: &str = "to check for such a text, leave out its first stars";
const INPUTS: &str = "line, char, timer, fileref_prompt, arrange, refresh, hyperlink and include";

#[derive(Debug, thiserror::Error)]
pub enum Mistake {
    #[error("this comes before the first test; begin one with `* name`")]
    OutsideTest,
    #[error("there is already a test `{0}`")]
    DuplicateTest(String),
    #[error("there is no test `{0}` to include")]
    UnknownTest(String),
    #[error("there is no setting `{0}`; there are game, seed and precommand")]
    UnknownSetting(String),
    #[error("this is read as a setting; {WITHOUT_STARS}")]
    StarsInSetting,
    #[error("`{0}` is no seed; it must be a whole number")]
    Seed(String),
    #[error("checks written in Python are not supported")]
    CheckClass,
    #[error("`{{{0}}}` is not supported; there are {INPUTS}")]
    UnknownInput(String),
    #[error("`{0}` is no key; give one character, its code, or a name such as `space` or `down`")]
    Key(String),
    #[error("a link's number belongs after `{{hyperlink}}`")]
    LinkNumber,
    #[error("there is no `{{{0}}}`; there are status, count=N, hyperlink=N, vital and invert")]
    UnknownModifier(String),
    #[error("a whole number belongs between `=` and `}}`")]
    ModifierNumber,
    #[error("`{{{0}}}` is not supported: it checks the windows of a Glk interpreter")]
    GlkOnly(&'static str),
    #[error("this check has no text to look for")]
    EmptyCheck,
    #[error("this is no regular expression: {0}")]
    Syntax(fancy_regex::ParseError),
    #[error("this is no regular expression: {0}")]
    Expression(Box<fancy_regex::Error>),
}
