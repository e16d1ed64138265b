//! What a player shows after each input.

use std::time::Duration;

use ecow::EcoVec;
use koine_formatter::Paragraph;
use serde::{Deserialize, Serialize};

use crate::story::{Button, Picture};
use crate::{Event, Keypress};

/// Output in reading order. Clones share it.
pub type Items = EcoVec<Item>;

/// One piece of output.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Item {
    /// Text.
    Paragraph(Paragraph),
    /// A picture.
    Picture(Picture),
    /// A tune to play, or silence. One that is playing should not start again.
    Music(Option<String>),
    /// A wait for a key, or for so many seconds.
    Pause(Option<u32>),
    /// The story has wiped its running text. What follows begins a new screen.
    Clear,
    /// The next paragraph goes on in the last line of the reply before, as after a single key.
    Join,
}

impl Item {
    /// The paragraph, if it is one.
    pub fn paragraph(&self) -> Option<&Paragraph> {
        match self {
            Item::Paragraph(paragraph) => Some(paragraph),
            _ => None,
        }
    }

    /// Whether the two are the same but for the space around them.
    pub fn reads_as(&self, other: &Item) -> bool {
        match (self.paragraph(), other.paragraph()) {
            (Some(own), Some(other)) => own.runs().eq(other.runs()),
            _ => self == other,
        }
    }
}

/// The reply to one line of input.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Frame {
    /// What the story printed since the last input.
    pub items: Items,
    /// The texts of the links on offer, in reading order. The first has the number 1.
    pub links: Vec<String>,
    /// The buttons on offer, in the order of [`Button::ALL`].
    pub buttons: Vec<Button>,
    /// What the next input should be.
    pub expects: Expects,
    /// What the story has put on the input line, for the player to go on with or to change.
    pub typed: String,
    /// The keys besides Enter that end a line, as an [`Event`].
    pub ending_keys: Vec<Keypress>,
    /// How long the story waits before it wants an [`Event::Timer`].
    pub timer: Option<Duration>,
    /// If a slot is asked for, those that hold a save.
    pub used_slots: Vec<u8>,
    /// The value that the story ended with.
    pub result: Option<String>,
    /// Why the input was refused or rolled back, or why the story could not save or load.
    pub error: Option<String>,
    /// Whether the input was turned down unplayed, as is a link that is not on offer.
    /// The reply of a story that does not understand a command is no refusal.
    pub refused: bool,
    /// Whether the error is the story's fault, and not the player's.
    pub rolled_back: bool,
    /// What the session has to say besides, such as that the game is saved.
    pub notices: Vec<String>,
    /// What the player asked for that only the front end can do.
    pub request: Option<Request>,
    /// How the game got here, if not by a move. The scene then does not follow from the items.
    pub jump: Option<Jump>,
}

/// A way to another moment of play.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Jump {
    /// A move was taken back.
    Undo,
    /// A save was loaded.
    Load,
    /// The story began again.
    Restart,
    /// A game was taken from the shelf, and its transcript with it.
    Resume,
}

/// What kind of input is due. The commands that begin with `/` are always allowed.
/// Scripts read these names in [JSON](crate::json), so they stay.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
#[serde(tag = "type", rename_all = "snake_case")]
#[non_exhaustive]
pub enum Expects {
    /// A command, a link or a button.
    #[default]
    Command,
    /// A number from 1 up to the highest.
    Number {
        /// The highest answer.
        highest: i32,
        /// Whether an empty line declines.
        optional: bool,
    },
    /// One of two letters.
    YesOrNo {
        /// The letter for yes.
        yes: char,
        /// The letter for no.
        no: char,
    },
    /// A single key. A line stands for [its first character](Keypress::of_line).
    Key,
    /// The name of a save or a file. An empty line declines.
    Name,
    /// The story is over.
    Nothing,
}

/// Something that takes files or a process.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Request {
    /// Write the transcript to this file.
    Transcript(String),
    /// Stop writing it.
    TranscriptOff,
    /// Leave the player.
    Quit,
}

impl Frame {
    /// Whether the next input is the answer to a question.
    pub fn is_asking(&self) -> bool {
        !matches!(self.expects, Expects::Command | Expects::Nothing)
    }

    /// Whether the story takes this event now.
    pub fn awaits(&self, event: Event) -> bool {
        match event {
            Event::Key(key) => self.expects == Expects::Key || self.ending_keys.contains(&key),
            Event::Timer => self.timer.is_some(),
        }
    }

    /// What the story printed: unwrapped, with no markup and no link numbers.
    pub fn text(&self) -> String {
        plain(&self.items)
    }

    /// Whether the story is over.
    pub fn ended(&self) -> bool {
        self.expects == Expects::Nothing
    }

    /// The same offers with nothing printed, for an input that did not reach the story.
    pub(crate) fn silent(&self) -> Frame {
        Frame {
            links: self.links.clone(),
            buttons: self.buttons.clone(),
            expects: self.expects,
            typed: self.typed.clone(),
            ending_keys: self.ending_keys.clone(),
            timer: self.timer,
            used_slots: self.used_slots.clone(),
            result: self.result.clone(),
            ..Frame::default()
        }
    }

    /// Roughly how many bytes it keeps alive.
    pub(crate) fn weight(&self) -> usize {
        let links = self.links.iter().map(|link| size_of::<String>() + link.len());
        size_of::<Frame>() + weight(&self.items) + links.sum::<usize>()
    }
}

pub(crate) fn weight(items: &[Item]) -> usize {
    let bytes = |item: &Item| match item {
        Item::Paragraph(paragraph) => paragraph.len(),
        Item::Picture(picture) => picture.file.len(),
        Item::Music(tune) => tune.as_ref().map_or(0, String::len),
        Item::Pause(_) | Item::Clear | Item::Join => 0,
    };
    items.iter().map(|item| 2 * size_of::<Item>() + bytes(item)).sum()
}

pub(crate) fn plain(items: &[Item]) -> String {
    koine_formatter::plain_text(items.iter().filter_map(Item::paragraph))
}
