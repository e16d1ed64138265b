//! The story's own save, load and quit dialogues, and loading in general.

use super::frame::{self, Expects, Request};
use super::game::{Game, Move, Pending, Refusal, number};
use super::save::Save;
use super::storage::SaveName;
use crate::command::fold_keyword;
use crate::compile::layout::{HERE, Slot};
use crate::compile::ops::ServiceOp;
use crate::story::{Dialogues, Phrase};

/// The question that a dialogue has got to.
#[derive(Clone, Copy, Debug)]
pub(super) enum Dialogue {
    SaveSlot { quitting: bool },
    LoadSlot { in_place: Option<Slot> },
    OfferLoad,
    ConfirmQuit,
    OfferSave,
    OfferRestart,
}

impl From<ServiceOp> for Dialogue {
    fn from(service: ServiceOp) -> Self {
        match service {
            ServiceOp::Save => Dialogue::SaveSlot { quitting: false },
            ServiceOp::Load => Dialogue::LoadSlot { in_place: None },
            ServiceOp::LoadInPlace(loaded) => Dialogue::LoadSlot { in_place: Some(loaded) },
            ServiceOp::Quit => Dialogue::ConfirmQuit,
        }
    }
}

impl Dialogue {
    pub(super) fn expects(self, words: &Dialogues) -> Expects {
        match self {
            Dialogue::SaveSlot { .. } | Dialogue::LoadSlot { .. } => {
                Expects::Number { highest: words.slots.into(), optional: true }
            }
            _ => Expects::YesOrNo { yes: words.yes, no: words.no },
        }
    }

    fn phrase(self) -> Phrase {
        match self {
            Dialogue::SaveSlot { .. } => Phrase::SaveSlot,
            Dialogue::LoadSlot { .. } => Phrase::LoadSlot,
            Dialogue::OfferLoad => Phrase::OfferLoad,
            Dialogue::ConfirmQuit => Phrase::ConfirmQuit,
            Dialogue::OfferSave => Phrase::OfferSave,
            Dialogue::OfferRestart => Phrase::OfferRestart,
        }
    }
}

fn in_english(phrase: Phrase, Dialogues { slots, yes, no, .. }: &Dialogues) -> String {
    match phrase {
        Phrase::SaveSlot => format!("Save in which slot (1-{slots})?"),
        Phrase::LoadSlot => format!("Load which slot (1-{slots})?"),
        Phrase::OfferLoad => format!("Load a saved game ({yes}/{no})?"),
        Phrase::ConfirmQuit => format!("Really quit ({yes}/{no})?"),
        Phrase::OfferSave => format!("Save first ({yes}/{no})?"),
        Phrase::OfferRestart => format!("Begin again ({yes}/{no})?"),
        // The frame's notice or error says these.
        Phrase::Saved | Phrase::Failed => String::new(),
    }
}

impl Move<'_> {
    fn words(&self) -> &Dialogues {
        &self.machine.story().presentation.dialogues
    }

    fn tell(&mut self, phrase: Phrase) {
        let own = self
            .machine
            .program
            .phrases
            .get(&phrase)
            .and_then(|&pc| self.machine.print(&self.game.state, pc).ok());
        self.say(
            &own.map_or_else(|| in_english(phrase, self.words()), |items| frame::plain(&items)),
        );
    }

    pub(super) fn ask(&mut self, dialogue: Dialogue) -> Pending {
        self.tell(dialogue.phrase());
        Pending::Dialogue(dialogue)
    }

    /// Takes the answer, and asks the next question or goes back to the story.
    pub(super) fn converse(&mut self, dialogue: Dialogue, line: &str) -> Result<(), Refusal> {
        let next = match dialogue {
            Dialogue::SaveSlot { quitting } => {
                let saved = self.slot(line)?.is_none_or(|slot| self.save_slot(&slot));
                // After a failed save the game goes on, so that it is not lost.
                (quitting && saved).then_some(Dialogue::OfferRestart)
            }
            Dialogue::LoadSlot { in_place } => {
                if self.load_slot(line, in_place)? {
                    return Ok(());
                }
                None
            }
            Dialogue::OfferLoad => {
                self.agrees(line)?.then_some(Dialogue::LoadSlot { in_place: None })
            }
            Dialogue::ConfirmQuit => self.agrees(line)?.then_some(Dialogue::OfferSave),
            Dialogue::OfferSave if self.agrees(line)? => {
                Some(Dialogue::SaveSlot { quitting: true })
            }
            Dialogue::OfferSave => Some(Dialogue::OfferRestart),
            Dialogue::OfferRestart if self.agrees(line)? => return self.restart(),
            Dialogue::OfferRestart => {
                self.frame.request = Some(Request::Quit).filter(|_| !self.replaying);
                self.game.pending = Pending::Nothing(None);
                return Ok(());
            }
        };
        match next {
            Some(next) => self.game.pending = self.ask(next),
            None => self.run(None)?,
        }
        Ok(())
    }

    fn agrees(&self, line: &str) -> Result<bool, Refusal> {
        let Dialogues { yes, no, .. } = *self.words();
        let begins =
            |letter: char| fold_keyword(line).starts_with(&fold_keyword(&letter.to_string()));
        if begins(yes) || begins(no) {
            Ok(begins(yes))
        } else {
            Err(Refusal::Error(format!("Type {yes} or {no}.")))
        }
    }

    fn slot(&self, line: &str) -> Result<Option<SaveName>, Refusal> {
        let slot = number(line, self.words().slots.into(), true)?;
        Ok(u8::try_from(slot).ok().filter(|&slot| slot > 0).map(SaveName::Slot))
    }

    fn save_slot(&mut self, slot: &SaveName) -> bool {
        if self.replaying {
            return true;
        }
        let mut state = self.game.state.clone();
        state.world.trail.clear();
        self.machine.enter_boundary(&mut state);
        match Save::of(self.machine, &state, &[])
            .to_text()
            .and_then(|save| self.storage.write(slot, &save))
        {
            Ok(()) if self.words().phrases.contains_key(&Phrase::Saved) => self.tell(Phrase::Saved),
            Ok(()) => self.frame.notices.push(format!("Saved in {slot}.")),
            Err(cause) => self.fail(format!("Cannot save in {slot}: {cause}.")),
        }
        self.frame.error.is_none()
    }

    /// True if the loaded game has taken over.
    fn load_slot(&mut self, line: &str, in_place: Option<Slot>) -> Result<bool, Refusal> {
        let slot = self.slot(line)?.filter(|_| in_place.is_some() || !self.replaying);
        let loaded = slot.is_some_and(|slot| {
            let result = self.read(&slot).and_then(|save| match in_place {
                Some(_) => self.take_world(&save),
                None => self.load(&save),
            });
            result.map_err(|cause| self.fail(format!("Cannot load {slot}: {cause}."))).is_ok()
        });
        if let Some(variable) = in_place {
            variable.store(&mut self.game.state.world, loaded.into());
        }
        Ok(loaded && in_place.is_none())
    }

    fn fail(&mut self, error: String) {
        self.tell(Phrase::Failed);
        self.frame.error = Some(error);
    }

    pub(super) fn read(&self, name: &SaveName) -> Result<Save, String> {
        Save::from_text(&self.storage.read(name)?.ok_or("nothing is saved there")?)
    }

    /// Replaces what lasts of the world, and leaves the running rules as they are.
    fn take_world(&mut self, save: &Save) -> Result<(), String> {
        let (loaded, dropped) = save.restore(self.machine)?;
        let (state, lasting) =
            (&mut self.game.state, HERE as usize..self.machine.program.layout.lasting);
        state.world.cells[lasting.clone()].copy_from_slice(&loaded.world.cells[lasting]);
        (state.world.trail, state.world.foreign) = (loaded.world.trail, loaded.world.foreign);
        (state.dice, state.shown) = (loaded.dice, loaded.shown);
        self.frame.notices.extend(report(&dropped));
        Ok(())
    }

    /// Replaces the game, once the save has proved to run.
    pub(super) fn load(&mut self, save: &Save) -> Result<(), String> {
        let (state, dropped) = save.restore(self.machine)?;
        let mut notices = Vec::from_iter(report(&dropped));
        let mut game = Game::at(state);
        let mut replay =
            Move { replaying: true, ..Move::new(self.machine, self.storage, &mut game) };
        if let Err(Refusal::Fault(fault)) = replay.run(None) {
            return Err(fault);
        }
        for (index, line) in save.inputs.iter().enumerate() {
            // All the inputs belong to one turn. An answer must not become the next command.
            if index > 0 && replay.game.since.is_empty() {
                notices.push("The story has changed, so the game resumes a little later.".into());
                break;
            }
            replay.finish();
            let before = game.clone();
            replay = Move { replaying: true, ..Move::new(self.machine, self.storage, &mut game) };
            if replay.input(line).is_err() {
                notices.push("The story has changed, so the game resumes a little earlier.".into());
                game = before;
                replay = Move::new(self.machine, self.storage, &mut game);
                replay.repeat();
                break;
            }
        }
        (self.output, self.reorient, self.steps) = (replay.output, true, None);
        *self.game = game;
        self.frame.notices.extend(notices);
        Ok(())
    }

    /// Says again what the game's last frame said.
    fn repeat(&mut self) {
        let frame = self.game.frame.clone();
        self.say(&frame.text());
        self.output.labels =
            frame.links.iter().cloned().chain(std::mem::take(&mut self.game.labels)).collect();
    }

    pub(super) fn restart(&mut self) -> Result<(), Refusal> {
        *self.game = Game::at(self.machine.initial(self.game.state.dice.seed));
        self.steps = None;
        self.output.labels.clear();
        self.run(None)
    }
}

fn report(dropped: &[String]) -> Option<String> {
    const MOST_NAMED: usize = 10;
    let named = dropped.iter().take(MOST_NAMED).map(String::as_str).collect::<Vec<_>>().join(", ");
    let more = dropped
        .len()
        .checked_sub(MOST_NAMED + 1)
        .map_or(String::new(), |more| format!(" and {} more", more + 1));
    (!dropped.is_empty())
        .then(|| format!("The story has changed. Dropped from the save: {named}{more}."))
}
