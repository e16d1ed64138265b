//! What a player shows besides the last reply.

use super::{Session, Transcript};
use crate::engine::Game;
use crate::{Frame, Item, Items, Jump, Scene};

impl Session {
    /// The player's place, as the source names it.
    pub fn place(&self) -> &str {
        self.game.place()
    }

    /// The story's status line, if it has one.
    pub fn status(&self) -> Option<String> {
        self.game.status()
    }

    /// The description of the place as it is now, for a player that keeps it in view.
    pub fn view(&self) -> Option<Items> {
        self.game.view()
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

    /// Whether the scene or the transcript holds such an item.
    pub fn has_shown(&self, is_wanted: impl Fn(&Item) -> bool) -> bool {
        let mut said = self.transcript().exchanges().rev().flat_map(|exchange| &exchange.items);
        self.shown().scene().items().any(|item| is_wanted(&item)) || said.any(is_wanted)
    }
}

/// The view without its pauses.
pub(super) fn description(game: &dyn Game) -> Items {
    let items = game.view().unwrap_or_default().into_iter();
    items.filter(|item| !matches!(item, Item::Pause(_))).collect()
}

/// The reply to a load or a resume: the game's frame, after the view unless it shows that.
pub(super) fn arrival(game: &dyn Game, jump: Jump) -> Frame {
    let mut items = if game.shows_view() { Items::new() } else { description(game) };
    items.extend_from_slice(&game.frame().items);
    Frame { items, jump: Some(jump), ..game.frame().clone() }
}
