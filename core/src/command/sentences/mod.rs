//! The sentence parser: a verb, then things, prepositions, a direction or a number in one of the
//! verb's patterns.
//!
//! All that it knows of a language is in the story's [`Language`]. `lexicon` and `thing_words` hold the words,
//! `things` works out what a phrase names, `patterns` and `readings` fit a sentence to the verbs,
//! `replies` says what went wrong, and `spell` goes the other way, from a command to a sentence.

mod lexicon;
mod patterns;
mod readings;
mod replies;
mod spell;
#[cfg(test)]
mod tests;
mod thing_words;
mod things;

use super::Command;
use crate::Fault;
use crate::compile::ids::{CARRIED, Class, Id, Ids};
use crate::machine::Scope;
use crate::story::{Field, Language, Story};
pub(crate) use lexicon::{Lexicon, number};
use readings::{Outcome, Reading};
pub(crate) use replies::Complaint;
use things::Trouble;

/// A longer sentence fits no pattern. This bounds the ways to divide it among two things.
const MOST_WORDS: usize = 32;
/// How many things pronouns can reach back to.
const MOST_MENTIONED: usize = 8;
/// A word that nobody can type, and that fits wherever a thing does. It gives [`BLANK_THING`].
pub(crate) const BLANK: &str = "\0";
pub(crate) const BLANK_THING: Id = CARRIED;

pub(crate) struct Sentences {
    lexicon: Lexicon,
}

/// What a sentence came to.
pub(crate) enum Heard {
    Command(Command),
    /// A command whose topic holds words that name nothing.
    Loosely(Command),
    /// Several things fit the phrase that ends before the word at this position.
    Ambiguous(Vec<Id>, usize),
    /// It fits a pattern, but a phrase names nothing that is in range.
    Objection(String),
    /// It fits no pattern.
    Unread,
}

impl Heard {
    pub(crate) fn command(&self) -> Option<Command> {
        match self {
            Heard::Command(command) | Heard::Loosely(command) => Some(*command),
            _ => None,
        }
    }
}

/// The parser in one state of one story.
#[derive(Clone, Copy)]
pub(crate) struct Listener<'a> {
    pub lexicon: &'a Lexicon,
    story: &'a Story,
    ids: &'a Ids,
    /// Without one, every thing counts as within reach.
    scope: Option<Scope<'a>>,
    is_lit: bool,
    /// What pronouns may stand for, the latest last.
    pub mentioned: &'a [Id],
    /// Whether the player is answering the parser's question, where half a compound word is enough.
    pub answering: bool,
}

impl Sentences {
    pub(super) fn new(story: &Story, language: &Language, ids: &Ids) -> Result<Sentences, Fault> {
        Ok(Sentences { lexicon: Lexicon::new(story, language, ids)? })
    }

    /// The thing that stands for the player, and is always in scope. It may be nothing.
    pub(crate) fn player(&self) -> Id {
        self.lexicon.player
    }

    pub(crate) fn listen<'a>(
        &'a self,
        story: &'a Story,
        ids: &'a Ids,
        scope: Option<Scope<'a>>,
    ) -> Listener<'a> {
        let is_lit = scope.is_none_or(Scope::is_lit);
        let lexicon = &self.lexicon;
        Listener { lexicon, story, ids, scope, is_lit, mentioned: &[], answering: false }
    }
}

impl Listener<'_> {
    /// The words of a line, in the form that [`hear`](Self::hear) takes.
    pub(crate) fn words(self, line: &str) -> Vec<String> {
        self.lexicon.words(line, MOST_WORDS + 1)
    }

    pub(crate) fn hear(self, words: &[String]) -> Heard {
        match self.best_reading(words) {
            Some(Reading { outcome: Outcome::Unclear(trouble, end), .. }) => match trouble {
                Trouble::Ambiguous(things) => Heard::Ambiguous(things, end),
                trouble => Heard::Objection(self.about_phrase(&trouble, &words[..end])),
            },
            Some(Reading { command, is_loose: true, .. }) => Heard::Loosely(command),
            Some(Reading { command, .. }) => Heard::Command(command),
            None => Heard::Unread,
        }
    }

    /// As much of a command as is clear, even if one of its phrases is not.
    pub(crate) fn hear_apart(self, words: &[String]) -> Option<Command> {
        self.best_reading(words).map(|reading| reading.command)
    }

    /// Notes a command's things for pronouns.
    pub(crate) fn mention(ids: &Ids, command: &Command, mentioned: &mut Vec<Id>) {
        let things = [Field::Actor, Field::Second, Field::First].map(|field| command[field]);
        for thing in things.into_iter().filter(|&id| ids.is(Class::Thing, id)) {
            mentioned.retain(|&earlier| earlier != thing);
            mentioned.push(thing);
        }
        mentioned.drain(..mentioned.len().saturating_sub(MOST_MENTIONED));
    }
}
