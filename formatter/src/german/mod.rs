//! German articles, endings, pronouns, counts, lists and verb agreement.
//!
//! ```
//! use koine_formatter::german::{Article, ArticleKind, Case, Gender, Noun, list, list_gender, verb_form};
//!
//! let nouns = [
//!     Noun::new("rot^ Ball", Gender::Masculine, ArticleKind::Normal),
//!     Noun::new("müd^ Zwerge~", Gender::Plural, ArticleKind::Normal),
//! ];
//! assert_eq!(nouns[1].phrase(Article::Definite, Case::Dative), "den müden Zwergen");
//! assert_eq!(nouns[0].phrase(Article::Definite, Case::Genitive), "des roten Balls");
//!
//! let verb = verb_form(list_gender(nouns.iter().map(Noun::gender)), "ist", "sind");
//! let things = list(&nouns, Article::Indefinite, Case::Nominative);
//! assert_eq!(format!("Hier {verb} {things}."), "Hier sind ein roter Ball und müde Zwerge.");
//! ```

mod count;
mod endings;
mod inflection;
mod noun;
mod pattern;

pub use count::count_word;
pub use inflection::{
    Article, ArticleKind, Case, Gender, Inflection, Preposition, function_words, pronoun, verb_form,
};
pub use noun::{EMPTY_LIST, Noun, list, list_gender, list_separator};
pub use pattern::genitive_mark;
