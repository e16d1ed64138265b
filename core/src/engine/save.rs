//! A saved game. Its engine decides what it holds, and the session stores that as RON.

use std::any::Any;
use std::sync::Arc;

use serde::de::DeserializeOwned;
use serde::{Serialize, Serializer};

use super::{Engine, LoadError, Sample, SaveError};
use crate::storage::format::{Header, VERSION};
use crate::{Message, Scene, Words};

const HEADER: Header = Header("// Koine save");
/// Begins a save's second line, which has a [`Sample`] of its story whatever the engine.
const SAMPLE_LINE: &str = "// Story: ";

/// Whether a file that begins with these bytes is one of Koine's saves, whole or not.
pub fn is_save(opening: &[u8]) -> bool {
    HEADER.begins(opening)
}

/// Whether the text of a save tells that it belongs to no version of this story.
pub(super) fn is_of_another_story(text: &str, engine: &dyn Engine) -> bool {
    /// Refusing is worse than loading what does not fit, so little need be left of the texts.
    const ONE_TEXT_IN: usize = 8;
    let line = text.split(['\r', '\n']).take(3).find_map(|line| line.strip_prefix(SAMPLE_LINE));
    let sample = line.and_then(|line| ron::from_str(line).ok());
    sample.is_some_and(|it| !Sample::of(&engine.identity().texts).shares_one_in(ONE_TEXT_IN, &it))
}

/// An engine's own type of save. It also has to be `Serialize`, `Deserialize` and `PartialEq`.
pub trait SaveData: Any + Send + Sync {
    /// How many inputs the game has taken, if that is known. One with none is not listed.
    fn moves(&self) -> Option<u32>;

    /// The format that it was stored in. One that is later than this Koine's is refused.
    fn version(&self) -> u32 {
        VERSION
    }

    /// Where to put the scene of an autosave of format 1, which kept it in its transcript.
    fn scene_mut(&mut self) -> Option<&mut Scene> {
        None
    }
}

/// `Serialize` and `PartialEq` in a form that a trait object can have.
trait Erased: SaveData + erased_serde::Serialize {
    fn equals(&self, other: &Save) -> bool;
}

impl<S: SaveData + Serialize + PartialEq> Erased for S {
    fn equals(&self, other: &Save) -> bool {
        other.data().is_ok_and(|other: &S| other == self)
    }
}

/// Any engine's [`SaveData`].
#[derive(Clone)]
pub struct Save(Arc<dyn Erased>);

impl Save {
    /// Hides the type.
    pub fn new(data: impl SaveData + Serialize + PartialEq) -> Save {
        Save(Arc::new(data))
    }

    /// The data, unless it is another engine's.
    pub fn data<S: SaveData>(&self) -> Result<&S, LoadError> {
        (&*self.0 as &dyn Any).downcast_ref().ok_or(LoadError::Foreign)
    }

    /// Where it is and how far it got, as in `Yard, 12 moves`.
    pub fn describe(&self, engine: &dyn Engine) -> Words {
        const LONGEST: usize = 60;
        let place = String::from_iter(engine.place_in(self).chars().take(LONGEST));
        let moves = self.0.moves().map(|count| Message::Moves { count }.into());
        let place = (!place.is_empty()).then(|| place.into());
        Words::List(place.into_iter().chain(moves).collect())
    }

    /// A save that does not count its moves has still been played.
    pub(crate) fn moves(&self) -> u32 {
        self.0.moves().unwrap_or(1)
    }

    /// Only before the save is cloned.
    pub(crate) fn scene_mut(&mut self) -> Option<&mut Scene> {
        Arc::get_mut(&mut self.0)?.scene_mut()
    }

    pub(crate) fn to_text(&self) -> Result<String, SaveError> {
        HEADER.write(self)
    }

    /// The text for a file, which may travel to another story.
    pub(super) fn to_file(&self, engine: &dyn Engine) -> Result<String, SaveError> {
        let sample = ron::to_string(&Sample::of(&engine.identity().texts))?;
        Ok(self.to_text()?.replacen('\n', &format!("\n{SAMPLE_LINE}{sample}\n"), 1))
    }

    pub(crate) fn from_text<S>(text: &str) -> Result<Save, LoadError>
    where
        S: SaveData + Serialize + DeserializeOwned + PartialEq,
    {
        HEADER.read(text, S::version).map(Save::new)
    }
}

impl PartialEq for Save {
    fn eq(&self, other: &Save) -> bool {
        self.0.equals(other)
    }
}

impl Serialize for Save {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        erased_serde::serialize(&*self.0, serializer)
    }
}
