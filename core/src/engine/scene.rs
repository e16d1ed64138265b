//! What is on show besides the text.

use ecow::EcoVec;
use serde::{Deserialize, Serialize};

use crate::Item;
use crate::story::{Picture, Screen};

/// Pictures beneath so many others on one screen are taken to be painted over.
const MOST_LAYERS: usize = 256;

/// The pictures and the tune. It is part of the game, so undo and loading bring it back.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Scene {
    /// The picture of a story with one screen.
    #[serde(skip)]
    pub picture: Option<Picture>,
    /// What is painted on the upper screen, from the bottom up.
    #[serde(skip_serializing_if = "EcoVec::is_empty")]
    pub upper: EcoVec<Picture>,
    /// The same for the lower screen, which is wiped with each page.
    #[serde(skip)]
    pub lower: EcoVec<Picture>,
    /// The tune that is playing.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub music: Option<String>,
}

impl Scene {
    /// Takes in one item of output. A player that stops at pauses does this to a copy of its own.
    pub fn show(&mut self, item: &Item) {
        match item {
            Item::Picture(picture) => match picture.screen {
                None => self.picture = Some(picture.clone()),
                Some(Screen::Upper) => paint(&mut self.upper, picture),
                Some(Screen::Lower) => paint(&mut self.lower, picture),
            },
            Item::Music(tune) => self.music.clone_from(tune),
            Item::Paragraph(_) | Item::Pause(_) | Item::Clear | Item::Join => {}
        }
    }

    /// Removes what belongs to one page.
    pub fn turn_page(&mut self) {
        self.picture = None;
        self.lower.clear();
    }

    /// What outlasts the page, which is all that a save needs.
    pub(crate) fn lasting(&self) -> Scene {
        Scene { upper: self.upper.clone(), music: self.music.clone(), ..Scene::default() }
    }

    /// The items that would bring it about.
    pub(crate) fn items(&self) -> impl Iterator<Item = Item> {
        let pictures = self.picture.iter().chain(&self.upper).chain(&self.lower);
        pictures.cloned().map(Item::Picture).chain([Item::Music(self.music.clone())])
    }
}

fn paint(layers: &mut EcoVec<Picture>, picture: &Picture) {
    layers.retain(|older| older != picture);
    if layers.len() >= MOST_LAYERS {
        layers.remove(0);
    }
    layers.push(picture.clone());
}
