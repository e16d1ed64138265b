//! The verbs that a sentence may have, and the best of the ways in which it can be read.

use super::lexicon::Spelling;
use super::patterns::Rest;
use super::things::Trouble;
use super::{Listener, MOST_WORDS};
use crate::command::Command;
use crate::compile::ids::{Class, Id, NOTHING};
use crate::story::{Field, Handler, Token, Verb, WordName};

/// One way in which a sentence fits a pattern.
#[derive(Clone)]
pub(super) struct Reading {
    pub command: Command,
    pub outcome: Outcome,
    /// Whether its topic holds words that name nothing.
    pub is_loose: bool,
    library: bool,
    pub skips_reflexive: bool,
    /// How closely the verb was typed: the weight of its particle, and whether letter for letter.
    typed: (i8, bool),
}

#[derive(Clone)]
pub(super) enum Outcome {
    Understood,
    /// With the position in the sentence at which the unclear phrase ends.
    Unclear(Trouble, usize),
}

impl Reading {
    fn understood(command: Command, library: bool, typed: (i8, bool)) -> Reading {
        let outcome = Outcome::Understood;
        Reading { command, outcome, is_loose: false, library, skips_reflexive: false, typed }
    }

    pub fn is_command(&self) -> bool {
        matches!(self.outcome, Outcome::Understood)
    }

    /// The greatest wins. Among readings whose phrases could name things, the author's verbs beat
    /// the library's. Then come the use of a reflexive, the closest spelling, and being understood.
    fn rank(&self) -> impl Ord + use<> {
        let nearness = match &self.outcome {
            Outcome::Unclear(Trouble::NoSuchThing, _) => 0,
            Outcome::Unclear(Trouble::NoReferent | Trouble::NotHere, _) => 1,
            Outcome::Unclear(Trouble::OutOfReach(_), _) => 2,
            Outcome::Unclear(Trouble::Ambiguous(_), _) => 3,
            Outcome::Understood if self.is_loose => 4,
            Outcome::Understood => 5,
        };
        (nearness > 0, !self.library, !self.skips_reflexive, self.typed, nearness)
    }
}

impl<'a> Listener<'a> {
    pub(crate) fn verb(self, id: Id) -> Option<&'a Verb> {
        let index = self.ids.index(Class::Verb, id)?;
        self.story.verbs.get_index(index).map(|(_, verb)| verb)
    }

    /// The ways in which the verb handles things.
    pub(super) fn handlers(self, verb: Id) -> impl Iterator<Item = &'a Handler> {
        let (story, verb) = (self.story, self.ids.index(Class::Verb, verb));
        story.handlers.iter().filter(move |it| story.verbs.get_index_of(&it.verb) == verb)
    }

    pub(super) fn word_id(self, name: &WordName) -> Id {
        self.ids.named(self.story, Class::Word, name.as_str()).unwrap_or(NOTHING)
    }

    /// The pattern that a command fitted.
    pub(crate) fn pattern(self, command: &Command) -> &'a [Token] {
        let index = (command[Field::Pattern] as usize).checked_sub(1);
        let pattern = index.and_then(|index| self.verb(command[Field::Verb])?.patterns.get(index));
        pattern.map_or(&[], Vec::as_slice)
    }

    pub(super) fn best_reading(self, words: &[String]) -> Option<Reading> {
        let first = words.first().filter(|_| words.len() <= MOST_WORDS)?;
        let mut best: Option<Reading> = None;
        let mut consider = |reading: Reading| {
            if best.as_ref().is_none_or(|best| reading.rank() > best.rank()) {
                best = Some(reading);
            }
        };
        for spelling in self.lexicon.verbs(first) {
            let Some(verb) = self.verb(spelling.verb) else { continue };
            let apart = self.without_particle(spelling, words).into_iter().map(|it| (it, true));
            // One "auf" is enough for "häng den Mantel auf den Haken".
            let merged =
                (!spelling.particle.is_empty()).then(|| (Vec::from_iter(1..words.len()), false));
            for (positions, is_apart) in apart.chain(merged) {
                let rest: Vec<String> = positions.iter().map(|&at| words[at].clone()).collect();
                let rest = Rest { words: &rest, positions: &positions };
                // The library has both "lege hin" and "lege dich hin".
                let most = if verb.library { 2 } else { 1 };
                let particles = if is_apart { spelling.particle.len().min(most) } else { 0 };
                let typed = (particles as i8, spelling.first == *first);
                let may_govern = verb.library
                    && particles == 1
                    && positions.first() == Some(&2)
                    && self.lexicon.prepositions.contains_key(&words[1]);
                let bare = verb.patterns.is_empty().then_some((0, &[][..]));
                let patterns = (1..).zip(verb.patterns.iter().map(Vec::as_slice)).chain(bare);
                for (number, pattern) in
                    patterns.filter(|(_, it)| is_apart || self.repeats(spelling, it))
                {
                    let mut command = Command::default();
                    (command[Field::Verb], command[Field::Pattern]) = (spelling.verb, number);
                    let so_far = Reading::understood(command, verb.library, typed);
                    self.fit_in_either_order(pattern, rest, so_far, &mut |mut reading| {
                        // "Zieh an der Schnur" is for pulling, and "zieh an Mantel" for wearing.
                        if may_govern && !self.is_made_for(&reading.command) {
                            reading.typed.0 = -1;
                        }
                        // The author did not reckon with a player, so "wasch dich" has no object.
                        if !verb.library && self.names_stranger(&reading.command) {
                            (reading.library, reading.skips_reflexive) = (true, true);
                        }
                        consider(reading);
                    });
                }
            }
        }
        self.only_direction(words).into_iter().for_each(consider);
        best
    }

    /// Whether the first thing begins with the attribute that the verb asks of it, or is yet unknown.
    fn is_made_for(self, command: &Command) -> bool {
        let own = self.handlers(command[Field::Verb]);
        let Some(thing) = self.thing(command[Field::First]) else { return true };
        own.filter_map(|it| it.with.as_ref()).any(|name| thing.attributes.contains(name))
    }

    /// Whether the command names a player that the story was only furnished with.
    fn names_stranger(self, command: &Command) -> bool {
        let things = [command[Field::First], command[Field::Second]];
        self.story.furnished_things() > 0
            && self.lexicon.player != NOTHING
            && things.contains(&self.lexicon.player)
    }

    /// Whether the pattern has the spelling's particle as a preposition.
    pub(super) fn repeats(self, spelling: &Spelling, pattern: &[Token]) -> bool {
        let [particle] = &spelling.particle[..] else { return false };
        let meanings = self.lexicon.prepositions.get(particle).map_or(&[][..], Vec::as_slice);
        pattern.iter().any(
            |it| matches!(it, Token::Preposition(word) if meanings.contains(&self.word_id(word))),
        )
    }

    /// The command that the line's first verb and next two nouns make, if the language allows it.
    pub(crate) fn skim(self, line: &str) -> Option<Command> {
        let lexicon = Some(self.lexicon).filter(|lexicon| lexicon.language.skims)?;
        let line = lexicon.fold(&line.replace('-', " "));
        let words = line.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty());
        let words: Vec<String> = words.map(String::from).collect();
        let first_verb = |library: bool| {
            let is_verb = |word: &String| lexicon.verbs(word).iter().any(|x| x.library == library);
            words.iter().position(is_verb)
        };
        let Some(first) = first_verb(false).or_else(|| first_verb(true)) else {
            // "Down the stairs" is a move, and "pick up the lamp" is none.
            let has_noun = words.iter().any(|word| lexicon.is_exact_noun(word));
            let mut words = words.chunks(1).take(if has_noun { 1 } else { usize::MAX });
            return words.find_map(|word| self.only_direction(word)).map(|reading| reading.command);
        };
        let (verb, rest) = words[first..].split_first()?;
        let nouns = rest.iter().filter(|word| lexicon.is_exact_noun(word)).take(2);
        let words = Vec::from_iter([verb].into_iter().chain(nouns).cloned());
        // A verb may take fewer.
        let mut readings =
            (1..=words.len()).rev().filter_map(|count| self.best_reading(&words[..count]));
        readings.find(Reading::is_command).map(|reading| reading.command)
    }

    /// For each place where the particle can stand, the positions of the other words.
    pub(super) fn without_particle(self, spelling: &Spelling, words: &[String]) -> Vec<Vec<usize>> {
        let length = spelling.particle.len();
        let is_there = |at: usize| words[at..].starts_with(&spelling.particle);
        let is_natural = |at: usize| {
            let follows_verb = words[1..at].iter().all(|word| self.lexicon.is_filler(word));
            let next = words[at + length..].iter().find(|word| !self.lexicon.is_filler(word));
            follows_verb || next.is_none_or(|next| self.lexicon.prepositions.contains_key(next))
        };
        let places = (1..=words.len()).rev().filter(|&at| is_there(at) && is_natural(at));
        let places = places.take(if length == 0 { 1 } else { usize::MAX });
        places.map(|at| (1..at).chain(at + length..words.len()).collect()).collect()
    }

    fn only_direction(self, words: &[String]) -> Option<Reading> {
        let walk = self.verb(self.lexicon.walk)?;
        let mut command = Command::default();
        command[Field::Verb] = self.lexicon.walk;
        command[Field::Direction] = self.direction(words)?;
        let mut patterns = (1..).zip(&walk.patterns);
        let pattern = patterns.find(|(_, pattern)| pattern[..] == [Token::Direction]);
        command[Field::Pattern] = pattern.map_or(0, |(number, _)| number);
        let index = self.ids.index(Class::Direction, command[Field::Direction])?;
        let library = self.story.directions.get_index(index)?.1.library;
        Some(Reading::understood(command, library, (0, true)))
    }

    pub(super) fn direction(self, mut words: &[String]) -> Option<Id> {
        loop {
            if let Some(&direction) = self.lexicon.directions.get(&words.join(" ")) {
                return Some(direction);
            }
            let (first, rest) = words.split_first()?;
            if !self.lexicon.language.towards.contains(first) && !self.lexicon.is_filler(first) {
                return None;
            }
            words = rest;
        }
    }
}
