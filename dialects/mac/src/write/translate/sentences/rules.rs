//! The parser's rules: what each noun can be, which form fits, and whether the things are at hand.

use std::collections::BTreeSet;

use indexmap::IndexMap;
use koine_common::passes::edit::is_among;
use koine_core::story::*;
use koine_formatter::german::{Article, Case};

use super::forms::{Form, Item};
use super::{Parser, Slot};

/// The fields for the things of a sentence.
pub const THINGS: [Field; 2] = [Field::First, Field::Second];

pub fn is_set(variable: &VariableName) -> Condition {
    !Expr::variable(variable).is(Expr::NOTHING)
}

pub fn accusative(thing: Expr) -> Part {
    Part::Noun(Subject::Thing(thing), Article::Definite, Case::Accusative)
}

impl Parser<'_> {
    pub(super) fn thing(&self, position: usize) -> Expr {
        Value::Thing(self.story.things.keys()[position].clone()).into()
    }

    pub(super) fn word(&self, position: usize) -> Value {
        Value::Word(self.words.keys()[position].clone())
    }

    /// Stores the first of the things that is in sight, or else the first.
    fn choose(&self, variable: &VariableName, things: &[usize]) -> Block {
        let first = things.first().map(|&first| Statement::set(variable, self.thing(first)));
        let if_seen = |&it: &usize| {
            let store = vec![Statement::set(variable, self.thing(it))];
            Statement::when(Condition::Visible(self.thing(it)), store)
        };
        let others = things.iter().rev().filter(|_| things.len() > 1);
        first.into_iter().chain(others.map(if_seen)).collect()
    }

    /// Finds out what each noun can be.
    pub(super) fn classify(&self) -> Block {
        let mut nouns_of: IndexMap<usize, Vec<&WordName>> = IndexMap::new();
        for (name, meaning) in &self.words {
            meaning.noun_of.iter().for_each(|&thing| nouns_of.entry(thing).or_default().push(name));
        }
        let is = |slot: &Slot, name: &WordName| slot.word.clone().is(Value::Word(name.clone()));
        let mut block = Block::new();
        for (index, slot) in self.slots.iter().enumerate() {
            for (name, meaning) in &self.words {
                let is_noun = !meaning.noun_of.is_empty();
                let things = if is_noun { &meaning.noun_of } else { &meaning.adjective_of };
                let mut body = self.choose(&slot.thing, things);
                body.extend(self.note_rivals(meaning, &slot.ambiguity));
                body.extend(meaning.pronoun.map(|pronoun| {
                    Statement::set(&slot.thing, Expr::variable(&self.pronouns[pronoun]))
                }));
                let way = meaning.direction.clone().map(Value::Direction);
                body.extend(way.map(|way| Statement::set(&slot.direction, way)));
                body.extend(meaning.number.map(|number| Statement::set(&slot.number, number + 1)));
                let mut pairs: IndexMap<&WordName, Vec<usize>> = IndexMap::new();
                for &thing in &meaning.adjective_of {
                    let nouns = nouns_of.get(&thing).into_iter().flatten();
                    nouns.for_each(|noun| pairs.entry(noun).or_default().push(thing));
                }
                if let Some(next) = self.slots.get(index + 1) {
                    body.extend(pairs.iter().map(|(noun, things)| {
                        Statement::when(is(next, noun), self.choose(&slot.described, things))
                    }));
                }
                block.extend((!body.is_empty()).then(|| Statement::when(is(slot, name), body)));
            }
        }
        block
    }

    fn store(&self, field: Field, value: impl Into<Expr>) -> Option<Statement> {
        self.fields.get(&field).map(|name| Statement::set(name, value))
    }

    /// The rule that takes a command of this form, unless an earlier one has.
    pub(super) fn matching(&self, Form { items, reading }: &Form) -> Statement {
        let mut tests = vec![!is_set(&self.fields[&Field::Verb])];
        let mut body = Block::from_iter(self.store(Field::Verb, Value::Verb(reading.verb.clone())));
        body.extend(self.store(Field::Pattern, reading.pattern));
        let preposition = reading.preposition.clone().map(Value::Word);
        body.extend(preposition.and_then(|word| self.store(Field::Preposition, word)));
        let way = reading.direction.clone().map(Value::Direction);
        body.extend(way.and_then(|way| self.store(Field::Direction, way)));
        let things = THINGS.into_iter().zip(&self.needs).zip(&self.rivals.about);
        let mut things = things.zip(&reading.ranges);
        let mut described = None;
        for (item, slot) in items.iter().zip(&self.slots) {
            match item {
                Item::Adjective => described = Some(&slot.described),
                Item::Thing => {
                    let is_bare = described.is_none();
                    let thing = described.take().unwrap_or(&slot.thing);
                    tests.push(is_set(thing));
                    let Some((((field, needs), ambiguity), range)) = things.next() else {
                        continue;
                    };
                    body.extend(
                        is_bare.then(|| Statement::set(ambiguity, Expr::variable(&slot.ambiguity))),
                    );
                    body.extend(self.store(field, Expr::variable(thing)));
                    let level = [Range::Sight, Range::Reach].iter().position(|it| it == range);
                    body.extend(level.map(|level| Statement::set(needs, level as i32 + 1)));
                }
                Item::Direction => {
                    tests.push(is_set(&slot.direction));
                    body.extend(self.store(Field::Direction, Expr::variable(&slot.direction)));
                }
                Item::Number => {
                    tests.push(is_set(&slot.number));
                    body.push(Action::Subtract(slot.number.clone(), 1.into()).into());
                    body.extend(self.store(Field::Number, Expr::variable(&slot.number)));
                }
                Item::Small(spellings) => {
                    let fitting = spellings.iter().filter_map(|word| self.small_words.get(word));
                    let fitting = BTreeSet::from_iter(fitting.flatten());
                    let fitting = fitting.into_iter().map(|&position| self.word(position));
                    tests.push(is_among(&slot.word, fitting));
                }
            }
        }
        tests.extend(self.slots.get(items.len()).map(|slot| slot.word.clone().is(Expr::NOTHING)));
        Statement::when(Condition::All(tests), body)
    }

    /// Refuses the command if the condition holds. `thing` fills the reply's gap.
    fn refuse(
        &self,
        condition: Condition,
        objection: Objection,
        thing: Option<&Expr>,
    ) -> Statement {
        let reply =
            self.language.replies.get(&objection).map_or("That cannot be done.", String::as_str);
        let parts = match (reply.split_once("{}"), thing) {
            (Some((before, after)), Some(thing)) => {
                vec![before.into(), accusative(thing.clone()), after.into()]
            }
            (Some((before, _)), None) => {
                vec![before.split_inclusive(". ").next().unwrap_or(before).trim_end().into()]
            }
            (None, _) => vec![reply.into()],
        };
        let refusal = vec![Statement::print(parts, Ending::Line), Action::Return.into()];
        Statement::when(condition, refusal)
    }

    /// Refuses what is not understood or not at hand, and notes the things for pronouns.
    pub(super) fn check(&self, typed_verb: Expr) -> Block {
        let is_unread = || !is_set(&self.fields[&Field::Verb]);
        let mut block = vec![
            self.refuse(is_unread().and(typed_verb.is(Expr::NOTHING)), Objection::NoVerb, None),
            self.refuse(is_unread(), Objection::NoPattern, None),
        ];
        let things = THINGS.map(|field| Expr::variable(&self.fields[&field]));
        for (thing, needs) in things.iter().zip(&self.needs) {
            let needs = || Expr::variable(needs);
            let is_held = |holder: Expr| is_among(&holder, [Value::Carried, Value::Worn]);
            let holder = thing.clone().holder();
            let is_felt = is_held(holder.clone()).or(is_held(holder.holder()));
            let in_dark = self.refuse(!is_felt, Objection::NotHere, None);
            let is_far = !Condition::Reachable(thing.clone());
            let reach = self.refuse(is_far, Objection::OutOfReach, Some(thing));
            let in_sight = vec![
                self.refuse(!Condition::Visible(thing.clone()), Objection::NotHere, None),
                Statement::when(!Condition::Lit, vec![in_dark]),
                Statement::when(needs().is(2), vec![reach]),
            ];
            block.push(Statement::when(needs().is_positive(), in_sight));
        }
        block.extend(self.ask());
        let mut referents: IndexMap<Vec<&VariableName>, Vec<Expr>> = IndexMap::new();
        for (name, thing) in &self.story.things {
            let genders: Vec<_> =
                thing.vocabulary.nouns.iter().map(|noun| noun.1).chain(thing.gender).collect();
            let pronouns = self.language.pronouns.iter().zip(&self.pronouns);
            let fitting = pronouns
                .filter(|((_, fits), _)| fits.iter().any(|gender| genders.contains(gender)));
            let key = fitting.map(|(_, pronoun)| pronoun).collect();
            referents.entry(key).or_default().push(Value::Thing(name.clone()).into());
        }
        for thing in things.iter().rev() {
            for (pronouns, fitting) in &referents {
                let note = pronouns.iter().map(|&it| Statement::set(it, thing.clone())).collect();
                block.push(Statement::when(Condition::Is(thing.clone(), fitting.clone()), note));
            }
        }
        block
    }
}
