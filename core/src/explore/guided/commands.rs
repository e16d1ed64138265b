//! What is worth typing.

use rustc_hash::{FxHashMap, FxHashSet};

use super::guide::Guide;
use super::player::Position;
use crate::Priority;
use crate::command::{Command, Parser};
use crate::compile::ids::{CARRIED, Class, Id};
use crate::compile::layout::Cell;
use crate::explore::keys::Awaits;
use crate::explore::relaxed::{Atom, Kind, Open, Source, Trigger};
use crate::explore::step::{Input, offers, priority};
use crate::machine::Question;
use crate::machine::state::World;
use crate::story::{Field, Handling};

/// A question with more answers is tried with the numbers that the story names.
const MOST_ANSWERS: i32 = 64;
/// Any idle command lets a turn pass, but these read best in a walkthrough.
const WAITING: [&str; 3] = ["wait", "aspetta", "warte"];

impl Guide<'_> {
    /// Notes the commands that move, drop and wait.
    pub(super) fn find_commands(&mut self) {
        let Some((reading, _)) = self.reading else { return };
        let (story, ids) = (self.machine.story(), &self.layout.ids);
        let dropping = story.handlers.iter().filter(|it| it.handling == Handling::Drop);
        let dropping = Vec::from_iter(
            dropping.filter_map(|it| ids.named(story, Class::Verb, it.verb.as_str()).ok()),
        );
        let (mut busy, mut drops) = (FxHashSet::default(), FxHashMap::default());
        for (source, kind, atom) in reading.effects() {
            let Source::Root(root) = source else { continue };
            let Some(command) = reading.commands[root as usize] else { continue };
            busy.extend((kind != Kind::Free).then_some(command[Field::Verb]));
            let place = reading.roots[root as usize].choices.only(Open::Place);
            self.moves.extend(matches!(kind, Kind::Move(_)).then_some((place, root)));
            if let Atom::Value(cell, holder) = atom
                && dropping.contains(&command[Field::Verb])
                && place == holder.single()
                && self.layout.thing_of(cell).is_some()
                && (kind == Kind::Handling || !drops.contains_key(&cell))
            {
                drops.insert(cell, Input::Command(self.completed(root, None).unwrap_or(command)));
            }
        }
        self.moves.sort_unstable();
        self.moves.dedup();
        self.drops.extend(drops);
        self.drops.sort_by_key(|drop| drop.0);

        let idle = reading.roots.iter().zip(&reading.commands).filter_map(|(root, &command)| {
            let Trigger::Command(template) = root.trigger else { return None };
            let is_bare =
                template.ranges.iter().all(|it| it.is_anywhere()) && !template.takes_number;
            command.filter(|it| {
                is_bare && !root.converses && it[Field::First] == 0 && it[Field::Actor] == 0
            })
        });
        let spelling = |command: &Command| {
            let verb =
                ids.index(Class::Verb, command[Field::Verb]).map(|index| &story.verbs[index]);
            verb.into_iter().flat_map(|verb| &verb.spellings).any(|it| {
                it.len() > 2 && WAITING.iter().any(|word| word.starts_with(&it.to_lowercase()))
            })
        };
        let rank =
            |it: &Command| (busy.contains(&it[Field::Verb]), !spelling(it), it[Field::Verb] == 0);
        self.wait = idle.min_by_key(rank).map(Input::Command);
    }

    /// The root's command, with things that are in scope in this world if it is a sentence.
    fn completed(&self, root: u32, world: Option<&World>) -> Option<Command> {
        let (reading, _) = self.reading.as_ref()?;
        let (mut command, root) = (reading.commands[root as usize]?, &reading.roots[root as usize]);
        let (Parser::Sentences(sentences), Trigger::Command(template)) =
            (&self.machine.parser, root.trigger)
        else {
            return Some(command);
        };
        let scope = world.map(|world| self.machine.scope(world));
        let listener = sentences.listen(self.machine.story(), &self.layout.ids, scope);
        let parts = [(Field::First, Open::First), (Field::Second, Open::Second)];
        for ((field, open), range) in parts.into_iter().zip(template.ranges) {
            let is_fit = |thing: &&Id| {
                listener.is_in(range, **thing) && (**thing == 0 || **thing != command[Field::First])
            };
            command[field] = *root.choices.get(open).iter().find(is_fit)?;
        }
        Some(command).filter(|it| listener.has_in_range(it))
    }

    /// What can be typed for a root in this position: one command, or one for each likely number.
    pub fn inputs(&self, root: u32, position: &Position) -> impl Iterator<Item = Input> {
        let trigger =
            self.reading.as_ref().map(|(reading, _)| reading.roots[root as usize].trigger);
        let takes_number = matches!(trigger, Some(Trigger::Command(it)) if it.takes_number);
        let numbers = if takes_number { &self.numbers[..] } else { &[0] };
        let command = self.completed(root, Some(&position.state.world));
        numbers.iter().filter_map(move |&number| {
            let mut command = command?;
            command[Field::Number] = number;
            Some(Input::Command(command))
        })
    }

    /// The inputs that are tried whatever the plan: answers and links, and with no reading all commands.
    pub fn open_inputs(&self, position: &Position) -> Vec<Input> {
        let world = &position.state.world;
        match &position.awaits {
            Awaits::Start => vec![Input::Start],
            Awaits::Nothing(..) => Vec::new(),
            Awaits::Answer(_, None) => vec![Input::Answer(0)],
            Awaits::Answer(_, Some(asked @ Question { highest, .. })) => {
                let named = self.numbers.iter().copied().filter(|&it| it > MOST_ANSWERS);
                let answers = (1..=MOST_ANSWERS.min(*highest)).chain(named).chain([0]);
                answers.filter(|&it| asked.takes(it)).map(Input::Answer).collect()
            }
            Awaits::Command => {
                let sentences = match (&self.machine.parser, &self.reading) {
                    (Parser::Sentences(sentences), None) => {
                        let scope = Some(self.machine.scope(world));
                        sentences.listen(self.machine.story(), &self.layout.ids, scope).commands()
                    }
                    _ => Vec::new(),
                };
                let commands = self.keywords.iter().copied().chain(sentences).map(Input::Command);
                let needed = offers(world)
                    .filter(|&offer| priority(self.machine, world, offer) < Priority::Idle);
                needed.map(Input::Offer).chain(commands).collect()
            }
        }
    }

    /// The inputs that may take the player from here to another place.
    pub fn moves(&self, position: &Position) -> Vec<Input> {
        let of = |place| {
            let first = self.moves.partition_point(|it| it.0 < place);
            self.moves[first..].iter().take_while(move |it| it.0 == place)
        };
        let roots = of(Some(position.here())).chain(of(None)).map(|it| it.1);
        let mut inputs = self.open_inputs(position);
        inputs.extend(roots.filter_map(|root| self.inputs(root, position).next()));
        inputs
    }

    /// Whether a player could enter this here. A thing may be out of scope, or have no name of its own.
    pub fn can_enter(&self, position: &Position, input: Input) -> bool {
        let (Input::Command(command), Parser::Sentences(sentences)) = (input, &self.machine.parser)
        else {
            return true;
        };
        let scope = Some(self.machine.scope(&position.state.world));
        sentences.listen(self.machine.story(), &self.layout.ids, scope).has_in_range(&command)
    }

    /// The things in the player's hands that can be put down.
    pub fn carried(&self, position: &Position) -> impl Iterator<Item = (Cell, Input)> {
        self.drops.iter().copied().filter(|(cell, _)| position.cells()[*cell as usize] == CARRIED)
    }
}
