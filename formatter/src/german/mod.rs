//! German articles, endings, pronouns, lists and verb agreement.
//!
//! ```
//! use koine_formatter::german::{Article, ArticleKind, Case, Gender, Noun, list, list_gender, verb_form};
//!
//! let nouns = [
//!     Noun::new("rot^ Ball", Gender::Masculine, ArticleKind::Normal),
//!     Noun::new("müd^ Zwerge~", Gender::Plural, ArticleKind::Normal),
//! ];
//! assert_eq!(nouns[1].phrase(Article::Definite, Case::Dative), "den müden Zwergen");
//!
//! let verb = verb_form(list_gender(nouns.iter().map(Noun::gender)), "ist", "sind");
//! let things = list(&nouns, Article::Indefinite, Case::Nominative);
//! assert_eq!(format!("Hier {verb} {things}."), "Hier sind ein roter Ball und müde Zwerge.");
//! ```

mod inflection;
mod noun;

pub use inflection::{Article, ArticleKind, Case, Gender, Inflection, pronoun, verb_form};
pub use noun::{EMPTY_LIST, Noun, list, list_gender, list_separator};
