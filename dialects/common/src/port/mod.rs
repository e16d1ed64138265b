//! Ports: a story in another language's own terms, for an author to go on with.
//!
//! A faithful conversion brings the source's library along. A port leaves it behind. The source's
//! dialect makes a [`Draft`], which holds the author's part under the names in [`standard`], and the
//! target's dialect writes that on top of its own library.
//!
//! A draft of a keyword story has one list of rules about words. [`name_things`] makes those rules
//! speak of things and puts each where it belongs, for a target that parses sentences.

mod accents;
mod cases;
mod commands;
mod keywords;
pub mod logic;
mod notes;
mod placing;
mod reach;
mod rename;
mod replies;
pub mod standard;
mod titles;
mod unused;
mod verdicts;
pub mod wording;

use indexmap::IndexMap;
use koine_core::story::*;

pub use cases::{VerbCase, by_verb};
pub use commands::{Command, Form, Operand, Slot, Standard};
pub use keywords::name_things;
pub use notes::{Note, Notes};
pub use rename::{Space, rename};
pub use replies::for_any_thing;
pub use titles::without_article;
pub use verdicts::lower_verdicts;

use crate::{Commentary, Loss, Written};

/// How many times as long as its source a port should be at most.
const GROWTH: usize = 3;

/// Writes ports in a dialect.
pub trait Porter {
    /// Writes another dialect's story.
    fn port(&self, draft: Draft) -> Result<Written, Loss>;

    /// Writes a story that stands on this dialect's library already, with its comments.
    /// `None` if the story has another library.
    fn annotate(&self, _story: &Story, _commentary: &Commentary) -> Option<Result<Written, Loss>> {
        None
    }

    /// The name and the text of a file that a port may need beside it.
    fn companion(&self) -> Option<(&'static str, &'static str)> {
        None
    }
}

/// The author's part of a story, free of its dialect's library.
#[derive(Clone, Debug, Default)]
pub struct Draft {
    /// The declarations and rules. What every library has goes by the names in [`standard`].
    /// It has no turn, and so cannot be played.
    pub story: Story,
    /// One for each of the story's verbs.
    pub commands: IndexMap<VerbName, Command>,
    /// How many things the player can carry, if there is a limit.
    pub capacity: Option<Expr>,
    /// Each door, and the places on its two sides.
    pub doors: IndexMap<ThingName, [PlaceName; 2]>,
    /// The thing that stands for the player, and is always at hand.
    pub player: Option<ThingName>,
    /// The variable that counts points.
    pub score: Option<VariableName>,
    /// What the author says of a dark place.
    pub darkness: Option<Text>,
    /// Whether a description lists the exits.
    pub lists_exits: bool,
    /// The author's comments.
    pub notes: Notes,
    /// How many lines the source has, or 0 if that is not known.
    pub source_lines: usize,
    /// What has been lost so far.
    pub losses: Vec<Loss>,
}

impl Draft {
    /// Finishes what a dialect has drafted: drops the library's leftovers, gives numbered things
    /// names, and attaches the comments.
    pub fn complete(&mut self, commentary: &Commentary) {
        accents::compose(self);
        logic::tidy(&mut self.story);
        unused::remove(self);
        titles::replace_numbers(self);
        self.notes = Notes::attach(&self.story, self.darkness.as_ref(), commentary);
        self.source_lines = commentary.lines;
    }

    /// Whether this port of the draft is short enough. Its seal is one more line.
    pub fn fits(&self, port: &Written) -> bool {
        self.source_lines == 0 || port.text.lines().count() < self.source_lines * GROWTH
    }

    /// The verb that has this standard meaning.
    pub fn verb(&self, standard: Standard) -> Option<&VerbName> {
        let mut commands = self.commands.iter();
        commands.find_map(|(name, command)| (command.standard == Some(standard)).then_some(name))
    }

    /// The test that the command has one of these meanings.
    pub fn command_is(&self, meanings: &[Standard]) -> Condition {
        let verbs = meanings.iter().filter_map(|&meaning| self.verb(meaning));
        let verbs = verbs.map(|name| Value::Verb(name.clone()).into());
        Condition::Is(Expr::variable(standard::VERB), verbs.collect())
    }

    /// Takes the rules of one of the [`standard`] routines out of the story.
    pub fn take_rules(&mut self, routine: &str) -> Block {
        self.story.routines.shift_remove(routine).map(|routine| routine.body).unwrap_or_default()
    }

    /// Adds rules to the end of a routine, which is declared if they are its first.
    pub fn add_rules(&mut self, routine: &str, rules: Block) {
        if !rules.is_empty() {
            self.story.routines.entry(routine.into()).or_default().body.extend(rules);
        }
    }

    /// Lists a loss, once for each position.
    pub fn lose(&mut self, message: impl Into<String>, at: Span) {
        self.losses.push(Loss::new(message, at));
    }

    /// Takes out the pictures, which this language cannot show.
    pub fn drop_pictures(&mut self, language: &str) {
        let message = format!("{language} cannot show the picture");
        let mut texts = Vec::from_iter(&mut self.darkness);
        let mut lost = Vec::new();
        let mut strip = |text: &mut Text| {
            let count = text.parts.len();
            text.parts.retain(|part| !matches!(part, Part::Picture(_)));
            lost.extend((text.parts.len() < count).then(|| Loss::new(&message, text.at)));
        };
        texts.drain(..).for_each(&mut strip);
        self.story.rewrite(&mut |node| {
            if let NodeMut::Text(text) = node {
                strip(text);
            }
        });
        self.losses.extend(lost);
    }

    /// Puts each text that only one rule prints into that rule.
    pub fn inline_texts(&mut self) {
        unused::inline_texts(&mut self.story);
    }
}
