//! Playing a route as a player would, which both spells its inputs and proves it.

use std::sync::Arc;

use super::*;

/// The walkthrough, if every input is taken and the game is then as expected.
pub fn replay(
    machine: &Arc<Machine>,
    (seed, inputs): Route,
    is_expected: impl Fn(&Session) -> bool,
) -> Option<Walkthrough> {
    let mut session = Session::new(machine.clone(), Setup::new(seed)).ok()?;
    let mut entries = Vec::new();
    for input in inputs {
        let (world, mut link) = (&State::of(&session)?.world, None);
        let line = match input {
            Input::Start => continue,
            Input::Command(command) => machine.spell(world, &command)?,
            Input::Answer(0) => String::new(),
            Input::Answer(answer) => answer.to_string(),
            Input::Offer(index) if world.offers.get(index)?.labelled => {
                let before = world.offers[..index].iter().filter(|offer| offer.labelled).count();
                link = session.frame().links.get(before).cloned();
                (before + 1).to_string()
            }
            Input::Offer(index) => world.offers[index].button?.word().into(),
        };
        if session.input(&line).error.is_some() || !session.has_moved() {
            return None;
        }
        entries.push(InputLine { line, link });
    }
    is_expected(&session).then(|| Walkthrough { seed, entries, last_reply: session.frame().text() })
}
