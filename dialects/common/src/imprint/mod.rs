//! What a story is called, apart from the story: its title, author, cover, IFID and language.

mod credits;
mod guess;

use std::sync::Arc;

use koine_core::story::{Ifid, Presentation};
use serde::{Deserialize, Serialize};

use crate::{JPEG_SIGNATURE, PNG_SIGNATURE};
pub use credits::Credits;
pub use guess::{as_title, byline};

/// In characters. A header has room for less.
const LONGEST: usize = 200;

/// Names that stand in for a story's own. None of them counts for its saves.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Imprint {
    /// Its title, as [`Imprint::name`] gives it.
    pub title: Option<String>,
    /// Who wrote it, likewise.
    pub author: Option<String>,
    /// Its cover, which is stored apart from the texts.
    #[serde(skip)]
    pub cover: Option<Cover>,
    /// Its IFID.
    pub ifid: Option<Ifid>,
    /// Its language, as [`Imprint::language`] gives it.
    pub language: Option<String>,
}

/// Why a text will not do as a title, an author or a language.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum BadName {
    /// It has only spaces.
    #[error("it is empty")]
    Empty,
    /// It is more than one line of plain text.
    #[error("it holds a line break or another control character")]
    Control,
    /// It is no name, but a text.
    #[error("it is longer than the limit of {LONGEST} characters")]
    TooLong,
    /// It is not shaped as BCP 47 says.
    #[error("a language is given by its tag, such as en, ja or de-AT")]
    NoTag,
}

impl Imprint {
    /// Checks a title or an author, and trims it.
    pub fn name(text: &str) -> Result<String, BadName> {
        match text.trim() {
            "" => Err(BadName::Empty),
            text if text.contains(is_control) => Err(BadName::Control),
            text if text.chars().nth(LONGEST).is_some() => Err(BadName::TooLong),
            text => Ok(text.into()),
        }
    }

    /// Checks the shape of a language's tag, and puts its first part in small letters.
    pub fn language(text: &str) -> Result<String, BadName> {
        let text = Imprint::name(text).map_err(|_| BadName::NoTag)?;
        let (language, rest) = text.split_at(text.find('-').unwrap_or(text.len()));
        let is_subtag =
            |it: &str| matches!(it.len(), 1..=8) && it.bytes().all(|it| it.is_ascii_alphanumeric());
        let is_tag = matches!(language.len(), 2..=3)
            && language.bytes().all(|it| it.is_ascii_alphabetic())
            && rest.split('-').skip(1).all(is_subtag);
        is_tag.then(|| language.to_ascii_lowercase() + rest).ok_or(BadName::NoTag)
    }

    /// These names, and the other's where there are none.
    pub fn or(self, other: Imprint) -> Imprint {
        Imprint {
            title: self.title.or(other.title),
            author: self.author.or(other.author),
            cover: self.cover.or(other.cover),
            ifid: self.ifid.or(other.ifid),
            language: self.language.or(other.language),
        }
    }

    /// Gives a story the names that it has. The cover is left to the caller, who knows where it goes.
    pub fn apply(&self, to: &mut Presentation) {
        to.title = self.title.clone().or(to.title.take());
        to.author = self.author.clone().or(to.author.take());
        to.ifid = self.ifid.clone().or(to.ifid.take());
        to.language = self.language.clone().or(to.language.take());
    }
}

fn is_control(letter: char) -> bool {
    letter.is_control() || matches!(letter, '\u{2028}' | '\u{2029}')
}

/// The content of a PNG or JPEG file.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Cover(Arc<[u8]>);

impl Cover {
    /// `None` if it begins as neither.
    pub fn new(bytes: &[u8]) -> Option<Cover> {
        let is_picture = bytes.starts_with(PNG_SIGNATURE) || bytes.starts_with(JPEG_SIGNATURE);
        is_picture.then(|| Cover(bytes.into()))
    }

    /// A file's name for it.
    pub fn named(&self, stem: &str) -> String {
        format!("{stem}.{}", if self.0.starts_with(PNG_SIGNATURE) { "png" } else { "jpg" })
    }

    /// The content.
    pub fn bytes(&self) -> &[u8] {
        &self.0
    }
}
