//! What a player shows besides the last reply.

use std::borrow::Cow;

use super::{Session, Transcript};
use crate::engine::{Asset, Game};
use crate::story::Button;
use crate::{Frame, Item, Items, Jump, Scene, UpperWindow};

impl Session {
    /// The player's place, as the source names it.
    pub fn place(&self) -> &str {
        self.game.place()
    }

    /// The grid above the running text of the game, or of the one on offer. A player that draws
    /// it has no need of the [`status`](Session::status), which is the same as text.
    pub fn upper_window(&self) -> Option<&UpperWindow> {
        self.shown().upper_window()
    }

    /// The story's status line, if it has one.
    pub fn status(&self) -> Option<String> {
        self.game.status()
    }

    /// The description of the place as it is now, for a player that keeps it in view.
    pub fn view(&self) -> Option<Items> {
        self.game.view()
    }

    /// What to show for a line of input. A book's buttons are pressed by their English words,
    /// which no link can shadow, and shown by the translated ones.
    pub fn echo<'l>(&self, line: &'l str) -> Cow<'l, str> {
        let button = Button::ALL.into_iter().find(|it| it.word() == line && self.engine.is_book());
        button.map_or(line.into(), |button| self.locale().button(button).into())
    }

    /// The game on show, which is the offered one while there is an offer.
    pub(super) fn shown(&self) -> &dyn Game {
        self.offer.as_ref().map_or(&*self.game, |offer| &*offer.resumed.game)
    }

    /// The pictures and the tune once the last reply has been read, or those of the game on offer.
    pub fn scene(&self) -> Scene {
        let mut scene = self.shown().scene();
        if scene.picture.is_none() {
            let view = self.shown().view().unwrap_or_default();
            view.iter().filter(|it| matches!(it, Item::Picture(_))).for_each(|it| scene.show(it));
        }
        scene
    }

    /// What has been said in this game, or in the one on offer.
    pub fn transcript(&self) -> &Transcript {
        self.offer.as_ref().map_or(&self.transcript, |offer| &offer.resumed.transcript)
    }

    /// Empties the transcript, unless the shelf or a replay needs it. True if it did. Keeping
    /// paragraphs is a quarter of a quick turn's time, so the piped player keeps plain text instead.
    pub fn forget_transcript(&mut self) -> bool {
        let is_spare = self.autosaver.is_none() && self.replay_base.is_none();
        if is_spare {
            self.transcript.clear();
        }
        is_spare
    }

    /// Whether the scene or the transcript holds this picture or tune.
    pub fn has_shown(&self, asset: &Asset) -> bool {
        let is_it = |item: &Item| match (item, asset) {
            (Item::Picture(picture), Asset::Picture(file)) => picture.file == *file,
            (Item::Music(Some(own)), Asset::Tune(tune)) => own == tune,
            _ => false,
        };
        let mut said = self.transcript().exchanges().rev().flat_map(|exchange| &exchange.items);
        self.shown().scene().items().any(|item| is_it(&item)) || said.any(is_it)
    }
}

pub(super) fn without_pauses(items: Items) -> Items {
    items.into_iter().filter(|item| !matches!(item, Item::Pause(_) | Item::Join)).collect()
}

/// The reply to a load or a resume: the game's frame, after the view unless it shows that.
pub(super) fn arrival(game: &dyn Game, jump: Jump) -> Frame {
    let view = if game.shows_view() { None } else { game.view() };
    let mut items = without_pauses(view.unwrap_or_default());
    items.extend_from_slice(&game.frame().items);
    Frame { items, jump: Some(jump), ..game.frame().clone() }
}
