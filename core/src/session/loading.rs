//! From a save, or from the story's beginning, to a game that waits for input.

use super::frame::{Expects, Jump};
use super::game::{Game, Move, Outside, Refusal};
use super::input::Input;
use super::save::Save;
use super::storage::{Key, SaveName};
use crate::Machine;
use crate::compile::layout::HERE;
use crate::machine::state::State;

/// A game out of a save. Its frame tells the player of any change to the story.
pub(super) struct Loaded {
    pub game: Game,
    /// Whether all that the save holds is in the game.
    pub is_whole: bool,
}

impl Outside {
    pub(super) fn read(&mut self, name: &SaveName) -> Result<Save, String> {
        let text = self.storage.read(&Key::Save(name.clone()))?.ok_or("nothing is saved there")?;
        let save = Save::from_text(&text).map_err(|cause| cause.to_string())?;
        self.own(name);
        Ok(save)
    }

    pub(super) fn write(&mut self, name: &SaveName, save: &Save) -> Result<(), String> {
        self.storage.write(&Key::Save(name.clone()), &save.to_text()?)?;
        self.own(name);
        Ok(())
    }

    fn own(&mut self, name: &SaveName) {
        if let (SaveName::Slot(slot), Some(own)) = (name, &mut self.own_slots)
            && !own.contains(slot)
        {
            own.push(*slot);
        }
    }

    /// Answers are replayed into the story that asked for them. A changed story gets the turn's
    /// command alone, and asks again. A long run of answers, as in a game of menus, is too much
    /// to lose, so it is kept if it still leads to the same world and the same question.
    pub(super) fn load(&mut self, machine: &Machine, save: &Save) -> Result<Loaded, String> {
        let (state, dropped) = save.restore(machine)?;
        let (turn, is_outdated) = (save.turn(), save.is_outdated(machine));
        let mut replay = |inputs| self.replay(machine, save, &state, inputs);
        let whole = (!is_outdated || save.has_outcome()).then(|| replay(&turn).ok()).flatten();
        let commands = turn.iter().take_while(|input| !input.is_answer()).count();
        let (mut game, replayed) =
            match whole.filter(|game| !is_outdated || save.led_to(machine, game)) {
                Some(game) => (game, turn.len()),
                None => match replay(&turn[..commands]) {
                    Ok(game) => (game, commands),
                    Err(_) => (replay(&[])?, 0),
                },
            };
        let is_cut = replayed < turn.len();
        let lost = (turn.len() - replayed).try_into().unwrap_or(u32::MAX);
        game.moves = save.moves().saturating_sub(lost).max(save.moves().min(1));
        game.frame.notices.splice(0..0, report(is_outdated, &dropped, is_cut));
        Ok(Loaded { game, is_whole: dropped.is_empty() && !is_cut })
    }

    /// Runs on from the boundary, if the story takes the inputs as one turn.
    fn replay(
        &mut self,
        machine: &Machine,
        save: &Save,
        boundary: &State,
        inputs: &[Input],
    ) -> Result<Game, String> {
        let mut game = Game { scene: save.scene.clone(), ..Game::at(boundary.clone()) };
        let mut step = |game: &mut Game, line: Option<&str>| {
            let mut turn = Move::new(machine, self, game);
            turn.replaying = true;
            let outcome = match line {
                Some(line) => turn.input(line),
                None => turn.run(None),
            };
            outcome.map(|()| turn.finish()).map_err(|refusal| match refusal {
                Refusal::Fault(fault) => fault,
                _ => MISFIT.into(),
            })
        };
        step(&mut game, None)?;
        for (index, input) in inputs.iter().enumerate() {
            // An answer must not become the next command, nor a command an answer.
            let fits = (index == 0 || !game.since.is_empty())
                && (input.is_answer() || game.frame.expects == Expects::Command);
            let line = input.line_after(&game.frame).filter(|_| fits).ok_or(MISFIT)?;
            step(&mut game, Some(&line))?;
        }
        Ok(game)
    }
}

const MISFIT: &str = "the story does not take its last inputs";

impl Move<'_> {
    /// Replaces the game, once the save has proved to run.
    pub(super) fn load(&mut self, save: &Save) -> Result<(), String> {
        *self.game = self.outside.load(self.machine, save)?.game;
        (self.has_loaded, self.steps) = (true, None);
        Ok(())
    }

    /// Replaces what lasts of the world, and leaves the running rules as they are.
    pub(super) fn take_world(&mut self, save: &Save) -> Result<(), String> {
        let (loaded, dropped) = save.restore(self.machine)?;
        let (state, lasting) =
            (&mut self.game.state, HERE as usize..self.machine.program.layout.lasting);
        state.world.cells[lasting.clone()].copy_from_slice(&loaded.world.cells[lasting]);
        (state.world.trail, state.world.foreign) = (loaded.world.trail, loaded.world.foreign);
        (state.dice, state.shown) = (loaded.dice, loaded.shown);
        (self.game.scene, self.game.moves) = (save.scene.clone(), save.moves());
        self.frame.notices.extend(report(save.is_outdated(self.machine), &dropped, false));
        self.frame.jump = Some(Jump::Load);
        Ok(())
    }

    pub(super) fn restart(&mut self) -> Result<(), Refusal> {
        let seed = self.outside.seeds.as_mut().map_or(self.game.state.dice.seed, |it| it.draw());
        *self.game = Game::at(self.machine.initial(seed));
        (self.frame.jump, self.steps) = (Some(Jump::Restart), None);
        self.output.labels.clear();
        self.run(None)
    }
}

/// What the player must know of the story's changes.
fn report(is_outdated: bool, dropped: &[String], is_cut: bool) -> Option<String> {
    const MOST_NAMED: usize = 10;
    let mut report = String::from("The story has changed since this game was saved.");
    if !dropped.is_empty() {
        let named = dropped[..dropped.len().min(MOST_NAMED)].join(", ");
        let more = dropped.len().saturating_sub(MOST_NAMED);
        let more = if more > 0 { format!(" and {more} more") } else { String::new() };
        report += &format!(" Dropped from the save: {named}{more}.");
    }
    if is_cut {
        report += " Its last turn begins again, without your answers.";
    }
    (is_outdated || is_cut || !dropped.is_empty()).then_some(report)
}
