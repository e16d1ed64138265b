//! The sentence parser: a verb, then things, prepositions, a direction or a number in one of the
//! verb's patterns.
//!
//! All that it knows of a language is in the story's [`Language`]. `lexicon` holds the words,
//! `things` works out what a phrase names, `readings` fits a sentence to the patterns, `replies`
//! says what went wrong, and `spell` goes the other way, from a command to a sentence.

mod lexicon;
mod readings;
mod replies;
mod spell;
#[cfg(test)]
mod tests;
mod things;

use super::{Command, Parse};
use crate::Fault;
use crate::compile::ids::{Class, Id, Ids};
use crate::machine::Scope;
use crate::story::{Field, Language, Story};
use lexicon::Lexicon;
use readings::{Outcome, Reading};

/// A longer sentence fits no pattern. This bounds the ways to divide it among two things.
const MOST_WORDS: usize = 32;
/// How many things pronouns can reach back to.
const MOST_MENTIONED: usize = 8;

pub(crate) struct Sentences {
    lexicon: Lexicon,
}

/// A sentence that the parser has asked about. The answer goes between its halves.
#[derive(Clone, Debug)]
pub(crate) struct Unfinished {
    before: Vec<String>,
    after: Vec<String>,
}

/// The parser in one state of one story.
#[derive(Clone, Copy)]
pub(crate) struct Listener<'a> {
    lexicon: &'a Lexicon,
    story: &'a Story,
    ids: &'a Ids,
    /// Without one, every thing counts as within reach.
    scope: Option<Scope<'a>>,
    is_lit: bool,
    mentioned: &'a [Id],
    /// Whether the player is answering the parser's question, where half a compound word is enough.
    answering: bool,
}

impl Sentences {
    pub(super) fn new(story: &Story, language: &Language, ids: &Ids) -> Result<Sentences, Fault> {
        Ok(Sentences { lexicon: Lexicon::new(story, language, ids)? })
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
    /// Parses a line, which may answer a question, and notes its things for pronouns.
    pub(super) fn parse(
        self,
        line: &str,
        unfinished: Option<&Unfinished>,
        mentioned: &mut Vec<Id>,
    ) -> Parse {
        let parse = Listener { mentioned, ..self }.hear(line, unfinished);
        if let Parse::Command(command) = &parse {
            let things = [command[Field::Second], command[Field::First]];
            for thing in things.into_iter().filter(|&id| self.ids.is(Class::Thing, id)) {
                mentioned.retain(|&earlier| earlier != thing);
                mentioned.push(thing);
            }
            mentioned.drain(..mentioned.len().saturating_sub(MOST_MENTIONED));
        }
        parse
    }

    fn hear(self, line: &str, unfinished: Option<&Unfinished>) -> Parse {
        let words = self.lexicon.words(line, MOST_WORDS + 1);
        let mut fresh = self.best_reading(&words);
        if !fresh.as_ref().is_some_and(Reading::is_command) {
            fresh = self.skim(line).or(fresh);
        }
        if let Some(Unfinished { before, after }) = unfinished.filter(|_| !words.is_empty()) {
            let whole = [&before[..], &words, after].concat();
            let answered = Listener { answering: true, ..self }.best_reading(&whole);
            let is_understood = answered.as_ref().is_some_and(Reading::is_understood);
            if is_understood || (fresh.is_none() && !self.begins_with_verb(&words)) {
                return self.conclude(answered, &whole, line);
            }
        }
        self.conclude(fresh, &words, line)
    }

    fn conclude(self, reading: Option<Reading>, words: &[String], line: &str) -> Parse {
        match reading {
            Some(Reading { command, outcome: Outcome::Understood, .. }) => Parse::Command(command),
            Some(Reading { outcome: Outcome::Unclear(trouble, end), .. }) => {
                self.about_phrase(trouble, end, words)
            }
            None => self.about_sentence(words, line),
        }
    }

    /// The command that a line is by itself, if it needs no question.
    fn command(self, line: &str) -> Option<Command> {
        let reading = self.best_reading(&self.lexicon.words(line, MOST_WORDS + 1))?;
        reading.is_command().then_some(reading.command)
    }
}
