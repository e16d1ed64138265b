//! What the player can enter in a state.

use std::hash::{BuildHasher, Hash, Hasher};

use super::*;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Input {
    /// The step that begins the story, or leads to the state after the prelude.
    Start,
    Command(Command),
    /// By its index in the world's offers.
    Offer(usize),
    /// 0 declines.
    Answer(i32),
}

/// The offers that a number or a button leads to.
pub fn offers(world: &World) -> impl Iterator<Item = usize> {
    let offers = world.offers.iter().enumerate();
    offers.filter_map(|(index, offer)| {
        (offer.labelled || world.button(offer.button?) == Some(index)).then_some(index)
    })
}

/// Lists the commands that the story's parser can produce.
pub struct Commands<'a> {
    machine: &'a Machine,
    keywords: Option<Spellings>,
    is_enumerated: bool,
    /// Spelling a sentence is slow, so successes are cached, and failures by the things in view.
    spelled: FxHashSet<Command>,
    unspellable: FxHashMap<u64, FxHashSet<Command>>,
}

impl<'a> Commands<'a> {
    pub fn new(Context { machine, options, .. }: Context<'a>) -> Commands<'a> {
        let keywords = match &machine.parser {
            Parser::Keywords(keywords) => Some(Spellings::new(machine, keywords)),
            Parser::Links | Parser::Sentences(_) => None,
        };
        let (spelled, unspellable) = Default::default();
        let is_enumerated = !options.uses(Reduction::SymbolicCommands);
        Commands { machine, keywords, is_enumerated, spelled, unspellable }
    }

    /// Commands that, once [generalised](Self::generalise), cover all that can be typed in this world.
    pub fn templates(&self, world: &World) -> Vec<Command> {
        let (story, ids) = (self.machine.story(), &self.machine.program.layout.ids);
        match (&self.keywords, &self.machine.parser) {
            (Some(spellings), _) => {
                let verbless = (!spellings.has_two_words).then(Command::default);
                spellings.verbs.iter().map(|(verb, _)| *verb).chain(verbless).collect()
            }
            (_, Parser::Sentences(sentences)) => {
                sentences.listen(story, ids, Some(self.machine.scope(world))).commands()
            }
            (None, Parser::Links | Parser::Keywords(_)) => Vec::new(),
        }
    }

    /// The template with symbols for whatever the player may add to it.
    pub fn generalise(&self, command: Command) -> SymbolicCommand {
        let (story, ids) = (self.machine.story(), &self.machine.program.layout.ids);
        let pattern = || {
            let (_, verb) = story.verbs.get_index(ids.index(Class::Verb, command[Field::Verb])?)?;
            verb.patterns.get((command[Field::Pattern] as usize).checked_sub(1)?)
        };
        if let Some(spellings) = &self.keywords {
            let word = symbolic::Domain::of_words(ids.range(Class::Word), self.is_enumerated);
            SymbolicCommand::with_any_words(command, spellings, word)
        } else if pattern().is_some_and(|pattern| pattern.contains(&Token::Number)) {
            SymbolicCommand::with_any_number(command)
        } else {
            SymbolicCommand::exactly(command)
        }
    }

    /// One of these commands that can be typed in this world.
    pub fn witness(&mut self, symbolic: &SymbolicCommand, world: &World) -> Option<Command> {
        if let Some(spellings) = &self.keywords {
            return symbolic.in_keywords(spellings);
        }
        let command = symbolic.in_a_sentence()?;
        let mut shape = command;
        shape[Field::Number] = 0;
        if self.spelled.contains(&shape) {
            return Some(command);
        }
        let unspellable = self.unspellable.entry(view(self.machine, world)).or_default();
        if !unspellable.contains(&shape) && self.machine.spell(world, &command).is_some() {
            self.spelled.insert(shape);
            return Some(command);
        }
        unspellable.insert(shape);
        None
    }
}

/// A hash of what the player can see.
fn view(machine: &Machine, world: &World) -> u64 {
    let (scope, mut hasher) = (machine.scope(world), FxBuildHasher.build_hasher());
    let things = machine.program.layout.ids.range(Class::Thing);
    things.filter(|&thing| scope.is_visible(thing)).for_each(|thing| thing.hash(&mut hasher));
    scope.is_lit().hash(&mut hasher);
    hasher.finish()
}
