//! Playing a route as a player would, which both spells its inputs and proves it.

use super::*;
use crate::Expects;
use crate::command::Command;
use crate::engine::input::Input as Typed;
use crate::explore::step::Input;
use crate::explore::{InputLine, Walkthrough};
use crate::machine::state::World;

/// A seed, and the inputs from the origin on. [`Input::Start`] may come first, and is passed over.
pub type Route = (u64, Vec<Input>);

impl Origin {
    /// The walkthrough from the story's start, if every input is taken and the game is then as
    /// expected. `is_expected` gets a game on [`machine`](Origin::machine).
    ///
    /// It does not claim to be a shortest one.
    pub fn replay(
        &self,
        route: Route,
        is_expected: impl Fn(&Session) -> bool,
    ) -> Option<Walkthrough> {
        self.replay_as(route, |command, _| command, is_expected)
    }

    /// The same, where `realise` gives the command to enter for each of the route's in its world.
    pub fn replay_as(
        &self,
        (seed, inputs): Route,
        realise: impl Fn(Command, &World) -> Command,
        is_expected: impl Fn(&Session) -> bool,
    ) -> Option<Walkthrough> {
        let seed = self.fixed_seed().unwrap_or(seed);
        let mut real = Session::new(self.furnished.clone(), Setup::new(seed)).ok()?;
        let prelude = self.played.iter().flat_map(|played| &played.prelude.lines);
        let mut entries = Vec::from_iter(prelude.map(|line| enter(&mut real, line.clone())));
        // The inputs are in the terms of the machine that was searched, so that plays along.
        let mut twin = match self.played.as_ref().and_then(|played| played.snapshot.as_ref()) {
            Some(snapshot) => Some(restored(&self.machine, snapshot)?),
            None if Arc::ptr_eq(&self.machine, &self.furnished) => None,
            None => Some(Session::new(self.machine.clone(), Setup::new(seed)).ok()?),
        };
        for input in inputs.into_iter().filter(|input| *input != Input::Start) {
            let line = self.spell(twin.as_ref().unwrap_or(&real), input, &realise)?;
            twin.iter_mut().for_each(|twin| _ = twin.input(&line));
            entries.push(enter(&mut real, line));
            if twin.iter().chain([&real]).any(|it| it.frame().error.is_some() || !it.has_moved()) {
                return None;
            }
        }
        let (searched, last) = (twin.as_ref().unwrap_or(&real), real.frame());
        (is_expected(searched) && searched.frame().expects == last.expects).then(|| Walkthrough {
            seed,
            entries,
            last_reply: last.text(),
            is_shortest: false,
        })
    }

    /// About how much work a [`replay`](Origin::replay) of so many ordinary inputs takes.
    pub fn work_of_replay(&self, inputs: usize) -> u64 {
        const PER_INPUT: u64 = 4000;
        let prelude = self.played.as_ref().map(|it| (it.prelude.lines.len(), it.trace.steps));
        let (lines, steps) = prelude.unwrap_or_default();
        PER_INPUT * (1 + lines + inputs) as u64 + steps
    }

    fn spell(
        &self,
        session: &Session,
        input: Input,
        realise: impl Fn(Command, &World) -> Command,
    ) -> Option<String> {
        let world = &State::of(session)?.world;
        Some(match input {
            Input::Command(command) => self.machine.spell(world, &realise(command, world))?,
            Input::Answer(0) if let Expects::YesOrNo { no, .. } = session.frame().expects => {
                no.into()
            }
            Input::Start | Input::Answer(0) => String::new(),
            Input::Answer(answer) => answer.to_string(),
            Input::Offer(index) if world.offers.get(index)?.labelled => {
                world.offers[..=index].iter().filter(|offer| offer.labelled).count().to_string()
            }
            Input::Offer(index) => world.offers[index].button?.word().into(),
        })
    }
}

fn enter(session: &mut Session, line: String) -> InputLine {
    let link = match Typed::after(session.frame(), line.trim()) {
        Typed::Link(_, text) => Some(text.into()),
        Typed::Command(_) | Typed::Answer(_) | Typed::Key(..) | Typed::Timer(..) => None,
    };
    session.input(&line);
    InputLine { line, link }
}
