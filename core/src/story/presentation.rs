//! How a story wants to look, and the words of the session's dialogues.

use indexmap::IndexMap;
use koine_formatter::{Colour, Format};
use serde::{Deserialize, Serialize};

use super::{Ifid, PlaceName, Text};
use crate::{Locale, Message};

/// What a story is called, and how it wants to look. None of it counts in a save's fingerprint.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Presentation {
    /// Its title. A story without one is known by its file's name.
    pub title: Option<String>,
    /// Who wrote it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub author: Option<String>,
    /// The [file](super::Picture::file) of the picture that stands for it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub cover: Option<String>,
    /// What catalogues know it by.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub ifid: Option<Ifid>,
    /// The language of the text as a BCP 47 tag, if the reader can tell it.
    pub language: Option<String>,
    /// The places that have a language of their own, as in a book that holds its own translation.
    #[serde(skip_serializing_if = "IndexMap::is_empty")]
    pub other_languages: IndexMap<PlaceName, String>,
    /// What stands before the player's input.
    pub prompt: String,
    /// The status line.
    pub status: Option<Text>,
    /// The colour of text.
    pub foreground: Option<Colour>,
    /// The colour behind text.
    pub background: Option<Colour>,
    /// The colour of links.
    pub link_colour: Option<Colour>,
    /// Paragraphs, tabs and bullets.
    pub format: Format,
    /// Whether it was laid out for two screens of 256 × 192 pixels and 32 × 24 cells.
    pub two_screens: bool,
    /// The words of saving, loading and quitting.
    pub dialogues: Dialogues,
}

impl Presentation {
    /// One line for a title and an author. It needs no word for "by" in the story's language.
    pub fn heading(title: &str, author: Option<&str>) -> String {
        let heading = author.map_or(title.into(), |author| format!("{title} — {author}"));
        heading.replace(char::is_control, " ")
    }

    /// The language of Koine's own messages: the story's, or else English.
    pub fn locale(&self) -> Locale {
        self.language.as_deref().and_then(Locale::of).unwrap_or_default()
    }

    /// The language of the text while the player is in this place.
    pub fn language_at(&self, place: &str) -> Option<&str> {
        self.other_languages.get(place).or(self.language.as_ref()).map(String::as_str)
    }

    /// The language of Koine's own messages there.
    pub fn locale_at(&self, place: &str) -> Locale {
        self.language_at(place).and_then(Locale::of).unwrap_or_default()
    }
}

impl Default for Presentation {
    fn default() -> Self {
        Presentation {
            title: None,
            author: None,
            cover: None,
            ifid: None,
            language: None,
            other_languages: IndexMap::new(),
            prompt: ">".into(),
            status: None,
            foreground: None,
            background: None,
            link_colour: None,
            format: Format::default(),
            two_screens: false,
            dialogues: Dialogues::default(),
        }
    }
}

/// What the session says during a [`Service`](super::Service).
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Dialogues {
    /// How many numbered slots there are.
    pub slots: u8,
    /// Whether the slots belong beside the story, not in the player's data folder.
    pub slots_beside_story: bool,
    /// The first letter of "yes".
    pub yes: char,
    /// The first letter of "no".
    pub no: char,
    /// The story's own wording. What it leaves out is said from the catalogue.
    pub phrases: IndexMap<Phrase, Text>,
}

impl Dialogues {
    /// The letters for yes and no. A story that chooses none, and asks for none in words of its own,
    /// gets the locale's.
    pub fn letters(&self, locale: Locale) -> (char, char) {
        use Phrase::{ConfirmQuit, OfferLoad, OfferRestart, OfferSave};
        let questions = [OfferLoad, ConfirmQuit, OfferSave, OfferRestart];
        let asks = questions.iter().any(|question| self.phrases.contains_key(question));
        let usual = Dialogues::default();
        if (self.yes, self.no) != (usual.yes, usual.no) || asks {
            return (self.yes, self.no);
        }
        let first = |answers| locale.text(answers).chars().next();
        first(Message::AnswersYes).zip(first(Message::AnswersNo)).unwrap_or((self.yes, self.no))
    }

    /// The question for a story that has no words of its own. Success and failure have none,
    /// because a frame's notice or error tells of them.
    pub fn usual(&self, phrase: Phrase, locale: Locale) -> Option<String> {
        let ((yes, no), slots) = (self.letters(locale), self.slots);
        Some(locale.text(match phrase {
            Phrase::SaveSlot => Message::AskSaveSlot { slots },
            Phrase::LoadSlot => Message::AskLoadSlot { slots },
            Phrase::OfferLoad => Message::AskLoad { yes, no },
            Phrase::ConfirmQuit => Message::AskQuit { yes, no },
            Phrase::OfferSave => Message::AskSaveFirst { yes, no },
            Phrase::OfferRestart => Message::AskRestart { yes, no },
            Phrase::Saved | Phrase::Failed => return None,
        }))
    }
}

impl Default for Dialogues {
    fn default() -> Self {
        Dialogues {
            slots: 9,
            slots_beside_story: false,
            yes: 'y',
            no: 'n',
            phrases: Default::default(),
        }
    }
}

/// One line of the session's dialogues.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Phrase {
    /// Which slot to save in?
    SaveSlot,
    /// Which slot to load?
    LoadSlot,
    /// Load a game before beginning? Asked only by a story that has words for it.
    OfferLoad,
    /// Really quit?
    ConfirmQuit,
    /// Save before quitting?
    OfferSave,
    /// Begin again?
    OfferRestart,
    /// The game is saved.
    Saved,
    /// Saving or loading failed.
    Failed,
}
