//! The habits under the keyword parser, which skips what it does not know, and so must be kept
//! from doing part of a command, or another one.
//!
//! `verbs` finds the verb that was meant, `objects` the things, `several` works out lists and ALL, and
//! `claims` tells whether the story wants the words as they are.

mod claims;
mod objects;
mod several;
mod verbs;

use super::vocabulary::Vocabulary;
use super::words::{Stop, Word, text};
use super::{Expansion, Plain, Reader, Recall, Situation};
use crate::command::{Command, Keywords, Meaning, Parser, Spellings};
use crate::compile::ids::{Class, Id, NOTHING};
use crate::story::Field;
use crate::{Engine, Machine};
use claims::Claim;
use std::ops::Range;

const NOUN_FIELDS: [Field; 3] = [Field::First, Field::Second, Field::Third];

/// What tells the usual line, a verb and perhaps a noun, from one that needs a closer look.
pub(crate) struct Habits {
    /// The story's verbs and words that are spelled like the word of a habit.
    loaded: Vec<Id>,
}

impl Machine {
    fn habits<'a>(&self, parser: &'a Keywords) -> &'a Habits {
        parser.habits.get_or_init(|| {
            let meanings = self.vocabulary().loaded_words().filter_map(|word| parser.meaning(word));
            let ids = meanings.flat_map(|meaning| [meaning.verb, meaning.word]);
            let mut loaded = Vec::from_iter(ids.filter(|&id| id != NOTHING));
            loaded.dedup();
            Habits { loaded }
        })
    }

    /// The command of a line that is just a verb and at most one noun. Most lines are.
    #[inline]
    pub(crate) fn usual_command(&self, line: &str, recall: &mut Recall) -> Option<Command> {
        let Parser::Keywords(parser) = &self.parser else { return None };
        let (verb, noun) = parser.bare_words(line)?;
        let loaded = &self.habits(parser).loaded;
        if verb.verb == NOTHING || loaded.contains(&verb.verb) {
            return None;
        }
        let mut command = Command::default();
        (command[Field::Verb], command[Field::Direction]) = (verb.verb, verb.direction);
        if let Some(noun) = noun {
            let is_way = verb.direction != NOTHING || noun.direction != NOTHING;
            if noun.word == NOTHING || is_way || loaded.contains(&noun.word) {
                return None;
            }
            (command[Field::First], command[Field::Trailing]) = (noun.word, 1);
            recall.objects.clear();
            recall.objects.push(noun.word);
        }
        recall.note(line, "");
        Some(command)
    }
}

#[derive(Clone, Copy)]
pub(super) struct Skimmer<'a> {
    now: Situation<'a>,
    parser: &'a Keywords,
    vocabulary: &'static Vocabulary,
    recall: &'a Recall,
}

impl<'a> Skimmer<'a> {
    pub(super) fn new(now: Situation<'a>, parser: &'a Keywords, recall: &'a Recall) -> Self {
        Skimmer { now, parser, vocabulary: now.machine.vocabulary(), recall }
    }

    fn has_two_words(self) -> bool {
        self.parser.two_words.is_some()
    }

    fn meaning(self, word: &Word) -> Meaning {
        let bare = word.text.trim_end_matches(|c: char| !c.is_alphanumeric());
        self.parser.meaning(&word.text).or_else(|| self.parser.meaning(bare)).unwrap_or_default()
    }

    fn word(self, text: &str) -> Word {
        Word::new(text, self.now.machine.locale())
    }

    fn spellings(self) -> &'a Spellings {
        self.parser.spellings(self.now.machine)
    }

    fn parse(self, words: &[Word]) -> Command {
        self.parser.parse(&text(&self.two_at_most(words)))
    }

    fn claim(self, words: &[Word], fields: &'a [Field]) -> Claim<'a> {
        Claim::new(self.now, self.parse(words), fields)
    }

    /// Whether a rule asks for this noun of the command, together with its verb or its first noun.
    fn asks_for(self, command: Command, noun: Field) -> bool {
        let holds = |other| Claim::new(self.now, command, &[other, noun]).holds();
        holds(Field::Verb) || (noun != Field::First && holds(Field::First))
    }

    fn asks_for_more_nouns(self, words: &[Word]) -> bool {
        let command = self.parser.parse(&text(words));
        self.asks_for(command, Field::Second) || self.asks_for(command, Field::Third)
    }

    /// The words that the parser would skip although they ask for more: the E of "n e", or the KEY
    /// of "get lamp key".
    fn unread(self, words: &[Word], command: &Command) -> Vec<Word> {
        let Some(verb) = self.verb_position(words).filter(|_| !self.has_two_words()) else {
            return Vec::new();
        };
        let (later, is_handled) =
            (&words[verb + 1..], self.now.handlers(command[Field::Verb]).next().is_some());
        let first = Vec::from_iter(self.spell_noun(command[Field::First]));
        let is_more = |word: &&Word| {
            let Meaning { direction, word: noun, .. } = self.meaning(word);
            match command[Field::Direction] {
                NOTHING => {
                    is_handled
                        && noun != command[Field::First]
                        && self.is_noun(word)
                        && !self.is_in_name(word, &first)
                }
                own => ![NOTHING, own].contains(&direction) && noun == NOTHING,
            }
        };
        let object = later.iter().take_while(|word| !self.vocabulary.prepositions.has(word));
        let unread = Vec::from_iter(object.filter(is_more).cloned());
        if unread.is_empty() || self.asks_for_more_nouns(words) { Vec::new() } else { unread }
    }

    /// Whether the word only holds a phrase together.
    fn is_small(self, word: &Word) -> bool {
        let Vocabulary { articles, prepositions, asides, .. } = self.vocabulary;
        [articles, prepositions, asides].iter().any(|list| list.has(word))
    }

    /// One command with at most one object in each place.
    fn single(self, words: &[Word]) -> Expansion {
        let words = match self.without_pronouns(words) {
            Ok(words) => self.two_at_most(&self.in_one_word(&words)),
            Err(objection) => return Expansion::objection(objection),
        };
        let command = self.parse(&words);
        if let Some(grammar) =
            self.parser.two_words.as_ref().filter(|_| command[Field::Verb] == NOTHING)
        {
            return Expansion::objection(&grammar.objection);
        }
        let is_understood = match command[Field::Verb] {
            NOTHING => Claim::new(self.now, command, &[Field::First]).holds(),
            _ if command[Field::First] != NOTHING || command[Field::Direction] != NOTHING => true,
            // An unknown word may be the object, unless the author's rule does without one.
            verb => {
                words.iter().all(|word| self.knows(word) || self.is_small(word))
                    || (self.now.handlers(verb).next().is_none()
                        && !words.iter().any(|word| self.vocabulary.looking.has(word))
                        && Claim::new(self.now, command, &[Field::Verb]).holds())
            }
        };
        let unread = self.unread(&words, &command);
        let is_understood = is_understood && unread.is_empty();
        Plain { is_understood, unread, ..Plain::new(command, text(&words)) }.into()
    }
}

impl Reader for Skimmer<'_> {
    /// The usual line does not get this far.
    fn as_it_stands(&self, _: &str) -> Option<Plain> {
        None
    }

    fn knows(&self, word: &Word) -> bool {
        self.is_verb(word) || self.meaning(word).word != NOTHING
    }

    fn is_verb(&self, word: &Word) -> bool {
        self.parser.meaning_alone(&word.text).is_some_and(|meaning| meaning.verb != NOTHING)
    }

    fn is_noun(&self, word: &Word) -> bool {
        self.things_called(self.meaning(word).word).next().is_some()
    }

    fn wants(&self, word: &Word) -> bool {
        let (alone, ids) = (std::slice::from_ref(word), &self.now.machine.program.layout.ids);
        let verb = ids.index(Class::Verb, self.parse(alone)[Field::Verb]);
        let verb = verb.and_then(|index| self.now.machine.story().verbs.get_index(index));
        // RESTART only begins like REST.
        let is_chance = self.parser.two_words.as_ref().is_some_and(|grammar| {
            let is_spelled = verb.is_some_and(|(_, verb)| verb.spellings.contains(&word.key));
            word.key.chars().count() > grammar.letters.into() && !is_spelled
        });
        !is_chance
            && (self.claim(alone, &[Field::Verb]).with_library().holds()
                || self.claim(alone, &[Field::First]).holds())
    }

    fn begins_anew(&self, before: &[Word], after: &[Word]) -> bool {
        let is_address = before.last().is_some_and(|last| last.stop == Stop::Comma)
            && self.verb_position(&self.with_verb(before)).is_none();
        let opening =
            after.iter().take_while(|word| self.is_small(word) && !self.is_verb(word)).count();
        let Some((first, rest)) = after[opening..].split_first().filter(|_| !is_address) else {
            return false;
        };
        let vocabulary = self.vocabulary;
        if opening > 0 && !vocabulary.asides.has(&after[0]) {
            // "Vai a nord e a est".
            return rest.is_empty() && self.parse(&after[opening..])[Field::Direction] != NOTHING;
        }
        // "I guanti" is no inventory, and "lamp and light" has two objects.
        let is_object = match rest.is_empty() {
            true => {
                self.things_called(self.meaning(first).word).any(|thing| self.is_present(thing))
            }
            false => vocabulary.articles.has(first) || first.key.ends_with('\''),
        };
        let is_habit = [vocabulary.again, vocabulary.oops, vocabulary.going]
            .iter()
            .any(|list| list.has(first))
            || vocabulary.command(first).is_some();
        // "And rub lamp" must not be done with the verb before it.
        let is_unknown_verb =
            || self.names_object(rest) && !self.is_stand_in(first) && !self.is_in_name(first, rest);
        !is_object
            && (self.is_verb(first)
                || self.two_part_verb(&after[opening..]).is_some()
                || (!self.knows(first)
                    && (is_habit || self.other_verb(first).is_some() || is_unknown_verb())))
    }

    fn reads_across(&self, words: &[Word], part: Range<usize>) -> bool {
        let parse = |words| self.parser.parse(&text(words));
        let (before, with) = (self.parse(&words[..part.start]), parse(&words[..part.end]));
        let mut added = NOUN_FIELDS.into_iter().filter(|&field| before[field] != with[field]);
        // A rule may want a third noun too, from further on.
        added.any(|field| self.asks_for(with, field) || self.asks_for(parse(words), field))
    }

    fn expand(&self, words: &[Word]) -> Expansion {
        let words = self.with_verb(words);
        self.several(&words).unwrap_or_else(|| self.single(&words))
    }

    fn name(&self, command: &Command, _: &[Word]) -> Option<String> {
        let handler = self.now.handlers(command[Field::Verb]).next();
        let things = self.shown(self.things_called(command[Field::First]));
        let suits = |&thing: &Id| handler.is_some_and(|handler| self.now.suits(handler, thing));
        Some(self.label(*things.iter().find(|thing| suits(thing)).or(things.first())?))
    }

    fn object(&self, command: &Command) -> Option<Id> {
        let word = self.spellings().word(command[Field::First], true)?;
        (self.meaning(&self.word(word)).direction == NOTHING).then_some(command[Field::First])
    }
}
