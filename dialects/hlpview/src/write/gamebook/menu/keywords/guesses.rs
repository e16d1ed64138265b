//! Guessing the objects that a rule does not ask for, so that its link reads "cut net" and not "cut".
//!
//! A wrong guess costs only a good label: the command is also tried as the rule has it.

use std::collections::HashMap;

use indexmap::IndexMap;
use koine_core::story::*;

use super::demands::{Demand, Rule};
use super::mentions::Name;
use super::phrasing::Phrasing;

/// So many of the things in a place are thought of.
const MOST_BYSTANDERS: usize = 8;

pub struct Guesses<'a> {
    story: &'a Story,
    /// The things that lie in each place at first.
    lying: HashMap<&'a PlaceName, Vec<&'a ThingName>>,
    /// Whether some thing with this noun can be taken.
    portable: HashMap<&'a WordName, bool>,
}

/// A rule, one way of meeting it, and the words that it prints.
#[derive(Clone, Copy)]
pub struct Clues<'r, 'a> {
    pub rule: &'r Rule<'a>,
    pub demand: &'r Demand<'a>,
    pub reply: &'r str,
}

impl<'a> Guesses<'a> {
    pub fn new(story: &'a Story) -> Guesses<'a> {
        let mut this = Guesses { story, lying: HashMap::new(), portable: HashMap::new() };
        let taking = story.handlers.iter().find(|it| it.handling == Handling::Take);
        let needed = taking.and_then(|it| it.with.as_ref());
        for (name, thing) in &story.things {
            if let Value::Place(place) = &thing.holder {
                let lying = this.lying.entry(place).or_default();
                lying.extend((lying.len() < MOST_BYSTANDERS).then_some(name));
            }
            if let Some(noun) = &thing.noun {
                *this.portable.entry(noun).or_default() |=
                    needed.is_none_or(|it| thing.attributes.contains(it));
            }
        }
        this
    }

    pub fn is_portable(&self, word: &WordName) -> bool {
        self.portable.get(word) == Some(&true)
    }

    /// Whether a rule does no more than the library's verbs can do to each thing by itself.
    pub fn only_handles(&self, rule: &Rule<'_>) -> bool {
        let is_portable = |it: &Expr| {
            let Expr::Value(Value::Thing(name)) = it else { return false };
            let noun = self.story.things.get(name).and_then(|it| it.noun.as_ref());
            noun.is_some_and(|it| self.is_portable(it))
        };
        rule.body.iter().all(|it| match &it.action {
            Action::Call(_, things) => !things.is_empty() && things.iter().all(is_portable),
            action => matches!(action, Action::Print(..)),
        })
    }

    /// The things that the rule wants here or held, that it moves, and that lie in its place, each with a
    /// weight.
    fn things(&self, Clues { rule, demand, .. }: Clues<'_, 'a>) -> Vec<(&'a ThingName, usize)> {
        let mut things = Vec::from_iter(
            demand.things.iter().map(|&(it, is_held)| (it, if is_held { 1 } else { 3 })),
        );
        let lying = demand.place.and_then(|it| self.lying.get(it)).map_or(&[][..], Vec::as_slice);
        for statement in &rule.body {
            statement.action.own_effects(|effect| {
                if let Effect::Writes(Lvalue::Holder(Expr::Value(Value::Thing(it))), _) = effect {
                    things.push((it, if lying.contains(&it) { 2 } else { 1 }));
                }
            });
        }
        things.extend(lying.iter().map(|&it| (it, 0)));
        things
    }

    /// The likeliest first objects, the best first.
    pub fn objects(
        &self,
        verb: &str,
        clues: Clues<'_, 'a>,
        phrasing: &Phrasing<'a>,
    ) -> Vec<WordName> {
        let lexicon = phrasing.lexicon;
        if lexicon.talking.has(verb) {
            return Vec::from_iter(
                self.partner(None, true, clues, phrasing).map(|it| it.0.clone()),
            );
        }
        let is_transitive = lexicon.transitive.has(verb);
        let mut weights: IndexMap<&WordName, usize> = IndexMap::new();
        // A remark is about the word that its rule names, and not about who stands by.
        let names_word = |it: &Demand<'_>| matches!(it.parts[1], Some(Value::Word(_)));
        let is_open = clues.rule.may_change() || !clues.rule.demands.iter().any(names_word);
        let things = self.things(clues).into_iter();
        for (thing, weight) in things.filter(|it| it.1 > 0 && is_transitive && is_open) {
            if let Some((noun, name)) = phrasing.noun_of(thing) {
                *weights.entry(noun).or_default() += if name.is_proper { 1 } else { weight };
            }
        }
        // Other ways of saying the same name its object. "Enter" takes only that of a noun by itself.
        for other in &clues.rule.demands {
            if let [verb, Some(Value::Word(word)), ..] = &other.parts
                && (is_transitive || *verb == Some(Value::Nothing) && clues.rule.may_change())
            {
                // What one uses or puts instead is the tool.
                let is_tool = matches!(verb, Some(Value::Verb(it))
                    if [phrasing.verb(it, None, "")].iter().any(|it| it == lexicon.phrases.use_it || lexicon.putting.has(it)));
                *weights.entry(word).or_default() += usize::from(!is_tool);
            }
        }
        if lexicon.giving.has(verb) || lexicon.putting.has(verb) {
            weights.retain(|word, _| self.is_portable(word) && clues.rule.may_change());
        }
        weights.sort_by(|_, a, _, b| b.cmp(a));
        weights.into_keys().cloned().collect()
    }

    /// Who is talked to or given the first object, or what that is put in.
    pub fn partner<'p>(
        &self,
        first: Option<&WordName>,
        is_person: bool,
        clues: Clues<'_, 'a>,
        phrasing: &'p Phrasing<'a>,
    ) -> Option<&'p (&'a WordName, Name)> {
        let told = phrasing.mentions.in_text(clues.reply);
        let weigh = |(thing, weight): (&ThingName, usize)| {
            let found @ (noun, name) = phrasing.noun_of(thing)?;
            let is_fixed = self.story.things.get(thing)?.noun.is_none() || !self.is_portable(noun);
            let weight = weight
                + usize::from(told.contains_key(noun))
                + 8 * usize::from(is_person && name.is_proper);
            (is_fixed && Some(*noun) != first && weight > 0).then_some((weight, found))
        };
        self.things(clues).into_iter().rev().filter_map(weigh).max_by_key(|it| it.0).map(|it| it.1)
    }
}
