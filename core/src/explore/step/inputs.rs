//! What the player can enter in a state.

use std::rc::Rc;

use indexmap::IndexSet;

use super::symbolic::Domain;
use super::*;
use crate::compile::layout::NOUNS;
use crate::compile::ops::Op;
use crate::story::Range as Reach;

/// Fewer verbs are quicker to run one by one than to fork on.
const FEWEST_SYMBOLIC_VERBS: usize = 16;
/// Past this many templates in all, the lists are forgotten.
const MOST_LISTED: usize = 1 << 20;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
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

/// The flag that a link of a procedure's reply begins by setting.
pub fn flag_of(world: &World, offer: usize) -> Option<&str> {
    let Address { fragment, pc } = &world.offers[offer].body;
    match fragment.as_ref()?.code.ops.get(*pc as usize)? {
        Op::SetFlag(flag, _) => Some(flag),
        _ => None,
    }
}

/// What the story's extension says of this offer.
pub fn priority(machine: &Machine, world: &World, offer: usize) -> Priority {
    let asked = machine.environment.extension.as_ref().zip(flag_of(world, offer));
    asked.map_or(Priority::Needed, |(extension, flag)| extension.priority(flag))
}

/// A command that, once [generalised](Commands::generalise), covers many that can be typed.
pub struct Template {
    pub command: Command,
    /// The same in every state.
    pub index: usize,
}

/// Lists the commands that the story's parser can produce.
pub struct Commands<'a> {
    machine: &'a Machine,
    keywords: Option<&'a Spellings>,
    is_enumerated: bool,
    /// The verbs that share the template of the first of them.
    symbolic_verbs: Option<Domain>,
    /// The others, and that first one.
    verbs: Vec<Command>,
    all: IndexSet<Command, FxBuildHasher>,
    /// Under keywords by the noun that they all have, and under sentences by what is in range.
    lists: FxHashMap<Vec<Id>, Rc<[Template]>>,
    listed: usize,
    view: Vec<Id>,
    /// Spelling a sentence is slow, so successes are cached, and failures by what is in range.
    spelled: FxHashSet<Command>,
    unspellable: FxHashMap<Vec<Id>, FxHashSet<Command>>,
    /// What listing and spelling have cost since the stepper last took this.
    pub work: usize,
}

impl<'a> Commands<'a> {
    pub fn new(Context { machine, options, .. }: Context<'a>) -> Commands<'a> {
        let keywords = match &machine.parser {
            Parser::Keywords(keywords) => Some(keywords.spellings(machine)),
            Parser::Links | Parser::Sentences(_) => None,
        };
        let is_enumerated = !options.uses(Reduction::SymbolicCommands);
        let mut verbs = Vec::from_iter(keywords.iter().flat_map(|it| &it.verbs).map(|it| it.0));
        let indexed = indexed_verbs(machine);
        let is_symbolic =
            |it: &&Command| it[Field::Direction] == NOTHING && !indexed.contains(&it[Field::Verb]);
        let symbolic = Vec::from_iter(verbs.iter().filter(is_symbolic).map(|it| it[Field::Verb]));
        let are_enough = symbolic.len() >= FEWEST_SYMBOLIC_VERBS && !is_enumerated;
        verbs.retain(|it| !are_enough || symbolic[1..].binary_search(&it[Field::Verb]).is_err());
        verbs.extend(keywords.filter(|it| !it.has_two_words).map(|_| Command::default()));
        let symbolic_verbs = Domain::of(&symbolic).filter(|_| are_enough);
        let (all, lists, listed, view, spelled, unspellable) = Default::default();
        Commands {
            machine,
            keywords,
            is_enumerated,
            symbolic_verbs,
            verbs,
            all,
            lists,
            listed,
            view,
            spelled,
            unspellable,
            work: 0,
        }
    }

    pub fn are_sentences(&self) -> bool {
        matches!(self.machine.parser, Parser::Sentences(_))
    }

    pub fn weight(&self) -> usize {
        size_of::<Template>() * (self.listed + 2 * self.all.len())
    }

    /// Templates for all that can be typed in this world, in the order of their verbs. With an
    /// `object`, it may leave out the commands that do not [name](Self::names) it.
    pub fn templates(&mut self, world: &World, object: Option<Id>) -> Rc<[Template]> {
        let (story, layout) = (self.machine.story(), &self.machine.program.layout);
        self.look(world);
        self.view.extend(object.filter(|_| self.keywords.is_some()));
        if let Some(list) = self.lists.get(&self.view) {
            return list.clone();
        }
        let commands = match &self.machine.parser {
            Parser::Sentences(sentences) => {
                sentences.listen(story, &layout.ids, Some(self.machine.scope(world))).commands()
            }
            Parser::Links | Parser::Keywords(_) => {
                let noun = object.map_or(NOTHING, |thing| layout.column(NOUNS).initial(thing));
                let mut commands = self.verbs.clone();
                commands.iter_mut().for_each(|command| command[Field::First] = noun);
                commands
            }
        };
        if self.listed > MOST_LISTED {
            (self.lists, self.listed) = Default::default();
        }
        self.work += accounts::TEMPLATE * commands.len();
        self.listed += commands.len() + self.view.len();
        let template = |command| Template { command, index: self.all.insert_full(command).0 };
        let list = commands.into_iter().map(template).collect();
        Rc::clone(self.lists.entry(self.view.clone()).or_insert(list))
    }

    /// Notes in `view` what the sentence parser can see, and what of that it can reach.
    fn look(&mut self, world: &World) {
        self.view.clear();
        let Parser::Sentences(sentences) = &self.machine.parser else { return };
        let ids = &self.machine.program.layout.ids;
        let listener = sentences.listen(self.machine.story(), ids, Some(self.machine.scope(world)));
        self.work += 2 * accounts::scan(world);
        let signed = |thing: Id| if listener.is_in(Reach::Reach, thing) { thing } else { -thing };
        self.view.extend(listener.seen().map(signed));
    }

    /// Whether the things that the command names are in range in this world.
    pub fn is_offered(&mut self, mut command: Command, world: &World) -> bool {
        command[Field::Number] = 0;
        !self.are_sentences() || self.templates(world, None).iter().any(|it| it.command == command)
    }

    /// Whether the thing is an object of the command.
    pub fn names(&self, command: &Command, thing: Id) -> bool {
        match (self.keywords, self.machine.program.layout.column(NOUNS).initial(thing)) {
            (Some(_), noun) => noun != NOTHING && command[Field::First] == noun,
            (None, _) => command[Field::First] == thing || command[Field::Second] == thing,
        }
    }

    /// The template with symbols for whatever the player may add to it.
    pub fn generalise(&self, command: Command) -> SymbolicCommand {
        let (story, ids) = (self.machine.story(), &self.machine.program.layout.ids);
        let pattern = || {
            let (_, verb) = story.verbs.get_index(ids.index(Class::Verb, command[Field::Verb])?)?;
            verb.patterns.get((command[Field::Pattern] as usize).checked_sub(1)?)
        };
        if let Some(spellings) = self.keywords {
            let word = Domain::of_words(ids.range(Class::Word), self.is_enumerated);
            let symbolic = SymbolicCommand::with_any_words(command, spellings, word);
            match self.symbolic_verbs.as_ref().filter(|it| it.begins_with(command[Field::Verb])) {
                Some(verbs) => symbolic.with_verbs(verbs.clone()),
                None => symbolic,
            }
        } else if pattern().is_some_and(|pattern| pattern.contains(&Token::Number)) {
            SymbolicCommand::with_any_number(command)
        } else {
            SymbolicCommand::exactly(command)
        }
    }

    /// One of these commands that can be typed in this world.
    pub fn witness(&mut self, symbolic: &SymbolicCommand, world: &World) -> Option<Command> {
        if let Some(spellings) = self.keywords {
            return symbolic.in_keywords(spellings);
        }
        let command = symbolic.in_a_sentence()?;
        let mut shape = command;
        shape[Field::Number] = 0;
        if self.spelled.contains(&shape) {
            return Some(command);
        }
        self.look(world);
        let unspellable = self.unspellable.entry(self.view.clone()).or_default();
        let is_new = !unspellable.contains(&shape);
        self.work += usize::from(is_new) * accounts::SPELLING;
        if is_new && self.machine.spell(world, &command).is_some() {
            self.spelled.insert(shape);
            return Some(command);
        }
        unspellable.insert(shape);
        None
    }
}

/// The verbs that the machine finds rules by.
fn indexed_verbs(machine: &Machine) -> FxHashSet<Id> {
    let (mut tables, mut verbs) = (FxHashSet::default(), FxHashSet::default());
    for op in &machine.program.code.ops {
        if let Op::Select { rules, .. } = op
            && tables.insert(rules.as_ptr())
        {
            verbs.extend(rules.iter().map(|&(verb, _)| verb));
        }
    }
    verbs
}
