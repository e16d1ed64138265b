//! The story's own save, load and quit dialogues.

use super::reading::number;
use super::save::StorySave;
use super::turn::{Move, Pending};
use crate::command::fold_keyword;
use crate::compile::layout::Slot;
use crate::compile::ops::ServiceOp;
use crate::engine::{LoadError, Refusal, Save, frame};
use crate::machine::state::State;
use crate::story::{Dialogues, Phrase};
use crate::{Expects, Locale, Machine, Message, Request, SaveName, Words};

/// The question that a dialogue has got to.
#[derive(Clone, Copy, Debug)]
pub(super) enum Dialogue {
    SaveSlot { quitting: bool },
    ConfirmReplace { slot: u8, quitting: bool },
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
    pub(super) fn expects(self, words: &Dialogues, locale: Locale) -> Expects {
        match self {
            Dialogue::SaveSlot { .. } | Dialogue::LoadSlot { .. } => {
                Expects::Number { highest: words.slots.into(), optional: true }
            }
            _ => {
                let (yes, no) = words.letters(locale);
                Expects::YesOrNo { yes, no }
            }
        }
    }

    /// No story has words of its own for replacing a slot.
    fn phrase(self) -> Option<Phrase> {
        Some(match self {
            Dialogue::SaveSlot { .. } => Phrase::SaveSlot,
            Dialogue::ConfirmReplace { .. } => return None,
            Dialogue::LoadSlot { .. } => Phrase::LoadSlot,
            Dialogue::OfferLoad => Phrase::OfferLoad,
            Dialogue::ConfirmQuit => Phrase::ConfirmQuit,
            Dialogue::OfferSave => Phrase::OfferSave,
            Dialogue::OfferRestart => Phrase::OfferRestart,
        })
    }
}

impl Machine {
    pub(super) fn locale_in(&self, state: &State) -> Locale {
        self.story.presentation.locale_at(self.place(&state.world))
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
            .and_then(|&pc| self.machine.print(&self.moment.state, pc).ok());
        let usual = || self.words().usual(phrase, self.locale());
        self.say(&own.map(|items| frame::plain(&items)).or_else(usual).unwrap_or_default());
    }

    fn notice(&mut self, message: Message) {
        self.frame.notices.push(self.locale().text(message));
    }

    pub(super) fn ask(&mut self, dialogue: Dialogue) -> Pending {
        dialogue.phrase().into_iter().for_each(|phrase| self.tell(phrase));
        if matches!(dialogue, Dialogue::SaveSlot { .. } | Dialogue::LoadSlot { .. }) {
            self.list_slots();
        }
        Pending::Dialogue(dialogue)
    }

    fn list_slots(&mut self) {
        let slots = 1..=self.words().slots;
        let used = Vec::from_iter(slots.filter_map(|slot| Some((slot, self.content_of(slot)?))));
        self.frame.used_slots = used.iter().map(|(slot, _)| *slot).collect();
        if !used.is_empty() {
            let each = used.into_iter().map(|(slot, held)| Message::SlotInUse { slot, held });
            self.notice(Message::SlotsInUse { slots: Words::list(each) });
        }
    }

    /// Describes the save in a slot. Another program's file is left out, as it is never replaced.
    fn content_of(&self, slot: u8) -> Option<Words> {
        match self.context.peek(&SaveName::Slot(slot), self.machine) {
            Ok(save) => Some(save.describe(self.machine)),
            Err(LoadError::NotSaved | LoadError::Storage(_) | LoadError::Foreign) => None,
            Err(_) => Some(Message::UnreadableSave.into()),
        }
    }

    /// Takes the answer, and asks the next question or goes back to the story.
    pub(super) fn converse(&mut self, dialogue: Dialogue, line: &str) -> Result<(), Refusal> {
        // A replay never asks `OfferLoad` or `ConfirmReplace`, so their answers are not recorded.
        // `save_slot` records the slot once it is settled.
        use Dialogue::{ConfirmReplace, OfferLoad, SaveSlot};
        if !matches!(dialogue, OfferLoad | SaveSlot { .. } | ConfirmReplace { .. }) {
            self.remember(line);
        }
        let next = match dialogue {
            Dialogue::SaveSlot { quitting } => match self.slot(line)? {
                Some(slot) if self.warns_of_replacing(slot) => {
                    Some(Dialogue::ConfirmReplace { slot, quitting })
                }
                slot => self.save_slot(slot, quitting),
            },
            Dialogue::ConfirmReplace { slot, quitting } => match self.agrees(line)? {
                true => self.save_slot(Some(slot), quitting),
                false => Some(Dialogue::SaveSlot { quitting }),
            },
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
            Dialogue::OfferRestart if self.agrees(line)? => {
                return self.restart().map_err(Refusal::Fault);
            }
            Dialogue::OfferRestart => {
                self.frame.request = Some(Request::Quit).filter(|_| !self.replaying);
                self.moment.pending = Pending::Quit;
                return Ok(());
            }
        };
        match next {
            Some(next) => self.moment.pending = self.ask(next),
            None => self.run(None).map_err(Refusal::Fault)?,
        }
        Ok(())
    }

    fn agrees(&self, line: &str) -> Result<bool, Message> {
        let (yes, no) = self.words().letters(self.locale());
        let begins =
            |letter: char| fold_keyword(line).starts_with(&fold_keyword(&letter.to_string()));
        // The story's letters come first, whatever they are.
        match () {
            _ if begins(yes) || begins(no) => Ok(begins(yes)),
            _ if self.locale().accepts(Message::AnswersYes, line) => Ok(true),
            _ if self.locale().accepts(Message::AnswersNo, line) => Ok(false),
            _ => Err(Message::TypeYesOrNo { yes, no }),
        }
    }

    fn slot(&self, line: &str) -> Result<Option<u8>, Message> {
        let slot = number(line, self.words().slots.into(), true)?;
        Ok(u8::try_from(slot).ok().filter(|&slot| slot > 0))
    }

    /// Asks whether to replace the slot's save, if there is reason to.
    fn warns_of_replacing(&mut self, slot: u8) -> bool {
        if self.context.may_replace(slot) || self.replaying {
            return false;
        }
        let Some(held) = self.content_of(slot) else { return false };
        let (yes, no) = self.words().letters(self.locale());
        self.say(&self.locale().text(Message::AskReplace { slot, held, yes, no }));
        true
    }

    /// Returns the next question. After a failed save the game goes on, so that it is not lost.
    fn save_slot(&mut self, slot: Option<u8>, quitting: bool) -> Option<Dialogue> {
        self.remember(&slot.map_or(String::new(), |slot| slot.to_string()));
        if let Some(slot) = slot.filter(|_| !self.replaying) {
            let mut state = self.moment.state.clone();
            state.world.trail.clear();
            self.machine.enter_boundary(&mut state);
            let save = Save::new(StorySave::at(self.machine, self.moment, &state));
            match self.context.write(&SaveName::Slot(slot), &save, self.machine) {
                Ok(()) if self.words().phrases.contains_key(&Phrase::Saved) => {
                    self.tell(Phrase::Saved);
                }
                Ok(()) => self.notice(Message::SavedInSlot { slot }),
                Err(ref cause) => {
                    self.fail(Message::CannotSaveInSlot { slot, cause: cause.into() })
                }
            }
        }
        (quitting && self.frame.error.is_none()).then_some(Dialogue::OfferRestart)
    }

    /// True if the loaded game has taken over.
    fn load_slot(&mut self, line: &str, in_place: Option<Slot>) -> Result<bool, Message> {
        let slot = self.slot(line)?.filter(|_| in_place.is_some() || !self.replaying);
        let loaded = slot.map(SaveName::Slot).is_some_and(|slot| {
            let result = self.context.read(&slot, self.machine).and_then(|save| match in_place {
                Some(_) => self.take_world(save.data()?),
                None => self.load(save.data()?),
            });
            if let Err(cause) = &result {
                self.fail(Message::CannotLoad { name: Words::from(&slot), cause: cause.into() });
            }
            result.is_ok()
        });
        if let Some(variable) = in_place {
            variable.store(&mut self.moment.state.world, loaded.into());
        }
        Ok(loaded && in_place.is_none())
    }

    fn fail(&mut self, error: Message) {
        self.tell(Phrase::Failed);
        self.frame.error = Some(self.locale().text(error));
    }
}
