//! What a player shows besides the last reply.

use ecow::EcoVec;

use super::frame::{self, Frame, Jump};
use super::game::Game;
use super::{Scene, Session, Transcript};
use crate::{Item, Machine};

impl Session {
    /// The player's place, as the source names it.
    pub fn place(&self) -> &str {
        self.machine.place(&self.game.state.world)
    }

    /// The story's status line, if it has one.
    pub fn status(&self) -> Option<String> {
        let items = self.machine.print(&self.game.state, self.machine.program.status?).ok()?;
        Some(frame::plain(&items).replace('\n', " "))
    }

    /// The description of the place as it is now, for a player that keeps it in view.
    pub fn view(&self) -> Option<EcoVec<Item>> {
        view(&self.machine, &self.game)
    }

    /// The game on show, which is the offered one while there is an offer.
    pub(super) fn shown(&self) -> &Game {
        self.offer.as_ref().map_or(&self.game, |offer| &offer.resumed.game)
    }

    /// The pictures and the tune once the last reply has been read, or those of the game on offer.
    pub fn scene(&self) -> Scene {
        let mut scene = self.shown().scene.clone();
        if scene.picture.is_none() {
            let view = view(&self.machine, self.shown()).unwrap_or_default();
            view.iter().filter(|it| matches!(it, Item::Picture(_))).for_each(|it| scene.show(it));
        }
        scene
    }

    /// What has been said in this game, or in the one on offer.
    pub fn transcript(&self) -> &Transcript {
        self.offer.as_ref().map_or(&self.transcript, |offer| &offer.resumed.transcript)
    }

    /// Empties the transcript, unless the shelf or a replay needs it. True if it did. Keeping its
    /// paragraphs takes a quarter of a quick turn, which a script that has the text can save.
    pub fn forget_transcript(&mut self) -> bool {
        let is_spare = self.keeper.is_none() && self.replay_base.is_none();
        if is_spare {
            self.transcript.clear();
        }
        is_spare
    }

    /// Whether the scene or the transcript holds such an item.
    pub fn has_shown(&self, is_wanted: impl Fn(&Item) -> bool) -> bool {
        let mut said = self.transcript().exchanges().rev().flat_map(|exchange| &exchange.items);
        self.shown().scene.items().any(|item| is_wanted(&item)) || said.any(is_wanted)
    }
}

fn view(machine: &Machine, game: &Game) -> Option<EcoVec<Item>> {
    machine.print(&game.state, machine.program.view?).ok()
}

/// The place as a player who has just arrived in the game needs to be told it.
pub(super) fn description(machine: &Machine, game: &Game) -> EcoVec<Item> {
    let items = view(machine, game).unwrap_or_default().into_iter();
    items.filter(|item| !matches!(item, Item::Pause(_))).collect()
}

/// The game's frame, after a description of the place if it has none.
pub(super) fn reorienting(machine: &Machine, game: &Game, jump: Jump) -> Frame {
    let mut items = if game.viewed { EcoVec::new() } else { description(machine, game) };
    items.extend_from_slice(&game.frame.items);
    Frame { items, jump: Some(jump), ..game.frame.clone() }
}
