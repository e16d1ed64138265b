//! Which thing a phrase such as "the old box" names.

use std::collections::BTreeSet;

use super::lexicon::number;
use super::thing_words::ThingWords;
use super::{BLANK, BLANK_THING, Listener};
use crate::compile::ids::{CARRIED, Class, Id, NOTHING, WORN};
use crate::story::{Handling, Range, Thing};

/// Why a phrase does not name exactly one thing, from the worst failure to the mildest.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Trouble {
    /// Its words belong to different things.
    NoSuchThing,
    NoReferent,
    NotHere,
    OutOfReach(Id),
    Ambiguous(Vec<Id>),
}

/// How well a phrase fits a thing.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Fit {
    /// Only adjectives, some of which are just those of its printed name.
    Hinted,
    /// Only declared adjectives.
    Described,
    /// By the noun of its printed name.
    Printed,
    /// By a declared noun.
    Named,
    /// By a declared noun with no ending or prefix.
    Exact,
}

impl<'a> Listener<'a> {
    pub(crate) fn thing(self, id: Id) -> Option<&'a Thing> {
        let index = self.ids.index(Class::Thing, id)?;
        self.story.things.get_index(index).map(|(_, thing)| thing)
    }

    fn words_of(self, id: Id) -> Option<&'a ThingWords> {
        self.lexicon.things.get(self.ids.index(Class::Thing, id)?)
    }

    pub(crate) fn is_in(self, range: Range, thing: Id) -> bool {
        let Some(scope) = self.scope.filter(|_| !range.is_anywhere()) else { return true };
        if thing == self.lexicon.player {
            return true;
        }
        let is_felt = || matches!(scope.outermost(thing, true), Some(CARRIED | WORN));
        let is_near = match range {
            Range::Reach => scope.is_reachable(thing),
            _ => scope.is_visible(thing),
        };
        is_near && (self.is_lit || is_felt())
    }

    /// The phrase without its fillers, unless those are all that could name a thing.
    fn content(self, phrase: &[String]) -> Vec<&str> {
        let (lexicon, words) = (self.lexicon, phrase.iter().map(String::as_str));
        match phrase.iter().all(|word| lexicon.is_filler(word)) {
            true => words.filter(|word| lexicon.is_thing_word(word)).collect(),
            false => words.filter(|word| !lexicon.is_filler(word)).collect(),
        }
    }

    /// The one thing in sight that the phrase names.
    pub(crate) fn addressee(self, phrase: &[String]) -> Option<Id> {
        self.resolve(phrase, Range::Sight).ok()
    }

    /// Every thing in sight.
    pub(crate) fn seen(self) -> impl Iterator<Item = Id> {
        self.ids.range(Class::Thing).filter(move |&thing| self.is_in(Range::Sight, thing))
    }

    /// Whether the word is the thing's noun.
    pub(crate) fn is_called(self, thing: Id, word: &str) -> bool {
        let lexicon = self.lexicon;
        self.words_of(thing)
            .is_some_and(|own| lexicon.is_noun(own, word) || lexicon.is_head(own, word))
    }

    /// Whether the word is the thing's noun with no ending.
    pub(crate) fn is_singular(self, thing: Id, word: &str) -> bool {
        self.words_of(thing)
            .is_some_and(|own| own.nouns.iter().chain(&own.head).any(|it| it == word))
    }

    /// Whether all of the phrase can be said of the thing, or of several of its kind.
    pub(crate) fn describes(self, phrase: &[String], thing: Id) -> bool {
        let Some(own) = self.words_of(thing) else { return false };
        let mut words = self.content(phrase);
        let count = words.len();
        words.retain(|word| !self.lexicon.is_plural_of(own, word));
        count > 0 && self.fit(thing, &words).is_some()
    }

    /// Whether the pronoun can stand for the thing.
    pub(crate) fn agrees(self, pronoun: &str, thing: Id) -> bool {
        let genders = self.lexicon.pronoun(pronoun).unwrap_or_default();
        let own = self.words_of(thing).filter(|_| thing != self.lexicon.player);
        own.is_some_and(|own| own.genders.iter().any(|it| genders.contains(it)))
    }

    /// What a topic is about, if just one of its words names a thing.
    pub(super) fn gist(self, words: &[String]) -> Id {
        let content = words.iter().filter(|word| !self.lexicon.is_filler(word));
        let named = content.filter_map(|word| {
            let thing = self.resolve(std::slice::from_ref(word), Range::Topic).ok()?;
            self.is_called(thing, word).then_some(thing)
        });
        if let [only] = Vec::from_iter(named)[..] { only } else { NOTHING }
    }

    pub(super) fn resolve(self, phrase: &[String], range: Range) -> Result<Id, Trouble> {
        let lexicon = self.lexicon;
        let words = self.content(phrase);
        if words == [BLANK] {
            return Ok(BLANK_THING);
        }
        if let [word] = words[..]
            && lexicon.pronoun(word).is_some()
            && !lexicon.is_exact_noun(word)
        {
            let referent = self.mentioned.iter().rev().copied().find(|&id| self.agrees(word, id));
            return self.narrow(vec![(referent.ok_or(Trouble::NoReferent)?, Fit::Named)], range);
        }

        let things = self.fitting(&words);
        // A number after the words chooses among things that they fit equally.
        if things.is_empty()
            && let [words @ .., last] = &words[..]
            && let Some(choice) = number(last)
            && let Err(Trouble::Ambiguous(things)) = self.choose(words, self.fitting(words), range)
        {
            let chosen = (choice as usize).checked_sub(1).and_then(|index| things.get(index));
            return chosen.copied().ok_or(Trouble::NoSuchThing);
        }
        self.choose(&words, things, range)
    }

    /// The same for a command's thing. A lenient parser asks no question: it takes the first that
    /// the verb can work on.
    pub(super) fn operand(self, verb: Id, phrase: &[String], range: Range) -> Result<Id, Trouble> {
        let things = match self.resolve(phrase, range) {
            Err(Trouble::Ambiguous(things))
                if self.lexicon.language.skims && range == Range::Anywhere =>
            {
                things
            }
            other => return other,
        };
        let handler = self.handlers(verb).next();
        let fits = |thing: &&Id| {
            let holder = self.scope.and_then(|scope| scope.outermost(**thing, true));
            match handler.map(|it| it.handling) {
                Some(Handling::Take) => !matches!(holder, Some(CARRIED | WORN)),
                Some(Handling::Drop | Handling::Wear) => holder == Some(CARRIED),
                Some(Handling::Remove) => holder == Some(WORN),
                None => true,
            }
        };
        things.iter().find(fits).or(things.first()).copied().ok_or(Trouble::NotHere)
    }

    fn choose(self, words: &[&str], things: Vec<(Id, Fit)>, range: Range) -> Result<Id, Trouble> {
        let chosen = self.narrow(things, range);
        // Prefer a thing whose words were all typed, as no answer could single it out any further.
        if let Err(Trouble::Ambiguous(things)) = &chosen {
            let is_spent = |&&id: &&Id| {
                self.words_of(id).is_some_and(|own| {
                    let is_said = |word: &String| words.contains(&word.as_str());
                    let all = [&own.nouns, &own.adjectives, &own.prefixes, &own.printed];
                    all.into_iter().flatten().all(is_said)
                })
            };
            if let [&only] = things.iter().filter(is_spent).collect::<Vec<_>>()[..] {
                return Ok(only);
            }
        }
        chosen
    }

    /// Every thing, wherever it is, that all the words can be used for.
    fn fitting(self, words: &[&str]) -> Vec<(Id, Fit)> {
        let mut words = words.to_vec();
        words.sort_unstable();
        words.dedup();
        let rarest = words.iter().min_by_key(|word| self.lexicon.candidates(word).count());
        let positions =
            BTreeSet::from_iter(rarest.into_iter().flat_map(|word| self.lexicon.candidates(word)));
        let ids = positions.into_iter().map(|at| self.ids.id(Class::Thing, at));
        ids.filter_map(|id| Some((id, self.fit(id, &words)?))).collect()
    }

    fn fit(self, id: Id, words: &[&str]) -> Option<Fit> {
        let (lexicon, own) = (self.lexicon, self.words_of(id)?);
        // The printed name of an unseen thing must not give away the word that it stands for.
        let is_shown = own.nouns.is_empty() || self.is_in(Range::Sight, id);
        let (mut fit, mut is_loose) = (Fit::Described, false);
        for &word in words {
            if own.nouns.iter().any(|noun| noun == word) {
                fit = Fit::Exact;
            } else if lexicon.is_noun(own, word) {
                fit = fit.max(Fit::Named);
            } else if is_shown && lexicon.is_head(own, word) {
                fit = fit.max(Fit::Printed);
            } else if !lexicon.is_adjective(own, word) {
                let is_half = self.answering && own.prefixes.iter().any(|prefix| prefix == word);
                if !is_half && !lexicon.is_printed(own, word) {
                    return None;
                }
                is_loose = true;
            }
        }
        let is_adjective = |word: &&str| {
            lexicon.is_adjective(own, word) || lexicon.is_printed_adjective(own, word)
        };
        let is_hinted = is_shown && words.iter().all(is_adjective);
        (fit > Fit::Described || !is_loose).then_some(fit).or(is_hinted.then_some(Fit::Hinted))
    }

    /// The one thing in range that fits best. What is seen comes before what is not.
    fn narrow(self, things: Vec<(Id, Fit)>, range: Range) -> Result<Id, Trouble> {
        if things.is_empty() {
            return Err(Trouble::NoSuchThing);
        }
        let rank = |&(id, fit): &(Id, Fit)| {
            let is_seen = self.is_in(Range::Sight, id);
            let is_possible = is_seen || range.is_anywhere();
            (is_possible, fit > Fit::Described, is_seen, self.is_in(range, id), fit)
        };
        let best = things.iter().map(rank).max();
        let equals = things.iter().filter(|thing| Some(rank(thing)) == best);
        let equals: Vec<Id> = equals.map(|&(id, _)| id).collect();
        match (&equals[..], best) {
            (&[only], Some((true, _, _, true, _))) => Ok(only),
            // A question would give away things that the player has not met.
            (&[first, ..], Some((_, _, false, ..))) if range == Range::Topic => Ok(first),
            (_, Some((true, _, _, true, _))) => Err(Trouble::Ambiguous(equals)),
            (&[first, ..], Some((true, ..))) => Err(Trouble::OutOfReach(first)),
            _ => Err(Trouble::NotHere),
        }
    }
}
