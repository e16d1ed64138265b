//! Koine's own messages, in the story's language.
//!
//! Their text is in `core/locales`, one Fluent file for each [`Locale`]. Code names a [`Message`]
//! with its arguments, which needs no locale, and [`Locale::text`] words it for the player.
//! A file is parsed when its first message is needed, so most runs never parse one.

mod catalogue;
mod message;
#[cfg(test)]
mod tests;
mod words;

use std::collections::BTreeMap;

use crate::command::folded;
use crate::story::Button;
use catalogue::Catalogue;
pub use message::Message;
pub use words::Words;

/// A language that Koine's own messages exist in.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Locale {
    /// It also stands in for a language, or a message, that has no translation.
    #[default]
    English,
    /// Italian.
    Italian,
    /// German.
    German,
    /// Japanese.
    Japanese,
}

impl Locale {
    /// All of them.
    pub const ALL: [Locale; 4] = [Self::English, Self::Italian, Self::German, Self::Japanese];

    fn catalogue(self) -> &'static Catalogue {
        macro_rules! catalogue {
            ($tag:literal, $is_singular:expr) => {{
                const SOURCE: &str = include_str!(concat!("../../locales/", $tag, ".ftl"));
                static CATALOGUE: Catalogue = Catalogue::new($tag, SOURCE, $is_singular);
                &CATALOGUE
            }};
        }
        match self {
            Locale::English => catalogue!("en", |count| count == 1),
            Locale::Italian => catalogue!("it", |count| count == 1),
            Locale::German => catalogue!("de", |count| count == 1),
            Locale::Japanese => catalogue!("ja", |_| false),
        }
    }

    /// The one for a BCP 47 tag such as `de` or `de-CH`, if there is one.
    pub fn of(tag: &str) -> Option<Locale> {
        let language = tag.as_bytes().split(|byte| matches!(byte, b'-' | b'_')).next()?;
        Locale::ALL.into_iter().find(|it| it.tag().as_bytes().eq_ignore_ascii_case(language))
    }

    /// Its BCP 47 tag.
    pub fn tag(self) -> &'static str {
        self.catalogue().tag
    }

    /// A [`Message`], an error or any other [`Words`], as the player reads it.
    pub fn text(self, words: impl Into<Words>) -> String {
        let mut text = String::new();
        words.into().write(self, &mut text);
        text
    }

    /// The word that players show for a button. Typing it presses the button, as
    /// [`Button::word`] does in every language.
    pub fn button(self, button: Button) -> String {
        self.text(match button {
            Button::Prev => Message::ButtonPrev,
            Button::Back => Message::ButtonBack,
            Button::Next => Message::ButtonNext,
        })
    }

    /// The messages of the browser's page by their IDs, with `{name}` for each variable.
    pub fn page_texts(self) -> BTreeMap<&'static str, String> {
        let english = Locale::English.catalogue().entries().iter();
        let texts = english.filter(|(_, it)| it.id.starts_with("page-")).map(|(name, it)| {
            let mut text = String::new();
            catalogue::write(self, name, &[], &mut text);
            (it.id, text)
        });
        texts.collect()
    }

    /// Whether the line is among the answers that the message lists, here or in English.
    pub fn accepts(self, answers: Message, line: &str) -> bool {
        let line = folded(line.trim());
        let lists = [self, Locale::English].map(|locale| locale.text(answers.clone()));
        lists.iter().flat_map(|list| list.split(',')).any(|answer| folded(answer.trim()) == line)
    }
}
