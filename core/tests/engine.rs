//! An engine without a `Story` gets all that a session offers.

use std::sync::Arc;

use koine_core::engine::*;
use koine_core::story::{Presentation, Span};
use koine_core::{
    Expects, Fault, Frame, GameId, Item, Key, MemoryStorage, SaveName, Session, Setup, Storage,
};
use koine_formatter::Paragraph;
use serde::{Deserialize, Serialize};

use crate::support::check;

/// Adds up the numbers that are typed, and ends at its goal.
struct Adder {
    goal: u32,
    presentation: Presentation,
}

#[derive(Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
struct Tally {
    sum: u32,
    moves: u32,
}

#[derive(Clone)]
struct Adding {
    goal: u32,
    tally: Tally,
    frame: Frame,
}

impl Adding {
    fn at(goal: u32, tally: Tally) -> Adding {
        let mut frame = Frame::default();
        frame.items.push(Item::Paragraph(Paragraph::plain(&format!("{} of {goal}", tally.sum))));
        frame.expects = if tally.sum == goal { Expects::Nothing } else { Expects::Command };
        Adding { goal, tally, frame }
    }
}

impl SaveData for Tally {
    fn moves(&self) -> Option<u32> {
        Some(self.moves)
    }
}

impl Engine for Adder {
    fn start(self: Arc<Self>, _: Start, _: &mut Context) -> Result<Box<dyn Game>, Fault> {
        Ok(Box::new(Adding::at(self.goal, Tally::default())))
    }

    fn restore(self: Arc<Self>, save: &Save, _: &mut Context) -> Result<Restored, LoadError> {
        let game = Box::new(Adding::at(self.goal, *save.data()?));
        Ok(Restored { game, is_whole: true, is_outdated: false, is_mid_turn: false })
    }

    fn save_format(&self) -> SaveFormat {
        SaveFormat::of::<Tally>()
    }

    fn place_in(&self, save: &Save) -> String {
        save.data().map(|tally: &Tally| format!("At {}", tally.sum)).unwrap_or_default()
    }

    fn presentation(&self) -> &Presentation {
        &self.presentation
    }

    fn identity(&self) -> Identity {
        Identity { dialect: "adder".into(), texts: Vec::new() }
    }
}

impl Game for Adding {
    fn input(&mut self, line: &str, context: &mut Context) -> Result<Cost, Refusal> {
        if line == "keep" {
            let written = context.write(&SaveName::Slot(1), &self.save(), &*adder(self.goal));
            return written.map(|()| Cost::Unrepeatable).map_err(|e| Refusal::Invalid(e.into()));
        }
        let number: u8 = line
            .parse()
            .map_err(|_| Refusal::Objection { reply: "Pardon?".into(), notice: None })?;
        let tally = Tally { sum: self.tally.sum + u32::from(number), moves: self.tally.moves + 1 };
        *self = Adding::at(self.goal, tally);
        match tally.sum > self.goal {
            true => Err(Refusal::Fault(Fault::new("too much", Span::default()))),
            false => Ok(Cost::Steps(1)),
        }
    }

    fn frame(&self) -> &Frame {
        &self.frame
    }

    fn copy(&self) -> Box<dyn Game> {
        Box::new(self.clone())
    }

    fn weight(&self) -> usize {
        size_of::<Self>()
    }

    fn save(&self) -> Save {
        Save::new(self.tally)
    }

    fn seed(&self) -> u64 {
        0
    }

    fn view(&self) -> Option<koine_core::Items> {
        Some(self.frame.items.clone())
    }

    fn shows_view(&self) -> bool {
        true
    }
}

fn adder(goal: u32) -> Arc<dyn Engine> {
    Arc::new(Adder { goal, presentation: Presentation::default() })
}

fn open(storage: &MemoryStorage, id: u128) -> Session {
    let mut setup = Setup::new(1);
    (setup.autosave, setup.attended, setup.follows_edits) = (Some(GameId(id)), true, true);
    setup.storage = Box::new(storage.clone());
    Session::new(adder(9), setup).unwrap()
}

#[test]
fn it_gets_input_rollback_undo_and_restart() {
    let mut session = open(&MemoryStorage::default(), 1);
    check(&mut session, &["1 = 1 of 9", "x = Pardon?", "2 = 3 of 9", "7 = !too much"]);
    check(&mut session, &["1 = 4 of 9", "/restart = 0 of 9", "/undo = 4 of 9", "/undo = 3 of 9"]);
    check(&mut session, &["/undo = 1 of 9", "/undo = 0 of 9", "/undo = !nothing to undo"]);
}

#[test]
fn it_gets_named_saves_and_slots() {
    let mut storage = MemoryStorage::default();
    check(&mut open(&storage, 1), &["2 = 2 of 9", "/save two =", "3 = 5 of 9", "keep = 5 of 9"]);
    let key = Key::Save(SaveName::typed("two").unwrap());
    let text = storage.read(&key).unwrap().unwrap();
    assert_eq!(text, "// Koine save\n// Story: []\n(\n  sum: 2,\n  moves: 1,\n)\n");

    let mut session = open(&storage, 2);
    check(&mut session, &["/load two = 2 of 9", "/load 1 = 5 of 9", "/undo = 2 of 9"]);
    storage.write(&key, &text.replace('1', "x")).unwrap();
    check(&mut session, &["/load two = !damaged at line 5", "1 = 3 of 9"]);
}

#[test]
fn it_gets_the_shelf() {
    let storage = MemoryStorage::default();
    let mut first = open(&storage, 1);
    for line in ["4", "5", "/restart", "1", "2"] {
        first.input(line);
        assert!(first.store().is_none());
    }
    let mut second = open(&storage, 2);
    assert_eq!(
        second.offer(),
        Some("Your last game: At 3, 2 moves, just now. /games lists 1 more.")
    );
    second.answer_offer(true);
    check(&mut second, &["1 = 4 of 9"]);
    assert_eq!(second.games()[0].description, "At 9, 2 moves, ended, just now");
    check(&mut second, &["/resume 1 = 9 of 9", "/undo = 4 of 9"]);
}

#[test]
fn it_follows_an_edit() {
    let mut session = open(&MemoryStorage::default(), 1);
    check(&mut session, &["1 = 1 of 9", "2 = 3 of 9"]);
    session.follow(&adder(20)).unwrap();
    check(&mut session, &["10 = 13 of 20", "/undo = 3 of 20", "/undo = 1 of 20"]);
}
