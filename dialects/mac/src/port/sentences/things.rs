//! The rules that find the command's things by their nouns.

use std::collections::HashSet;

use koine_common::build::is_set;
use koine_common::port::standard::*;
use koine_common::port::{Command, Operand, Slot};
use koine_core::story::*;

use super::parser::{Parser, TOPIC, said, typed, verb};
use super::verbs::NO_VERB;
use crate::library::verb as reserved;
use crate::port::Plan;
use crate::port::rules::TYPED_VERB;

impl Parser {
    /// Shared nouns come first, so that a thing's own noun overrules them.
    pub(super) fn find_things(&self, plan: &Plan) -> Block {
        let (draft, story) = (&plan.draft, &plan.draft.story);
        let far = |test: &dyn Fn(&[Slot]) -> bool| {
            let reaches = |name: &VerbName| {
                draft.commands.get(name).is_some_and(|it| it.patterns().any(test))
            };
            let verbs = self
                .verbs
                .meanings
                .iter()
                .filter(|&(&it, names)| it != NO_VERB && names.iter().any(reaches));
            Condition::Is(
                Expr::variable(TYPED_VERB),
                verbs.map(|(&number, _)| number.into()).collect(),
            )
        };
        let is_far = |slot: &Slot| matches!(slot, Slot::Thing(.., range) if range.is_anywhere());
        let far_first = far(&|pattern| pattern.first().is_some_and(is_far));
        let mut asked = HashSet::new();
        story.walk(&mut |node, at| match node {
            Node::Condition(Condition::Is(it, things)) if at.is_authors() => {
                let is_operand = is_variable(it, SECOND)
                    || is_variable(it, NOUN)
                        && draft.commands.values().any(|it| it.reaches_far(Operand::Noun));
                asked.extend(things.iter().filter(|_| is_operand))
            }
            _ => {}
        });
        let has_topics = draft.commands.values().any(|it| it.patterns().flatten().any(is_far));

        let (mut shared_rules, mut preferences, mut own_rules) =
            (Vec::new(), Block::new(), Vec::new());
        let mut described = Block::new();
        let takes = typed(reserved::GET);
        let later = 1..if self.may_be_third(plan) { 3 } else { 2 };
        for (name, (own, shared)) in &self.nouns.of_things {
            let thing = Expr::from(Value::Thing(name.clone()));
            let is_player = draft.player.as_ref() == Some(name);
            let present =
                if is_player { Condition::ALWAYS } else { Condition::Visible(thing.clone()) };
            let is_topic = has_topics && asked.contains(&thing) && !is_player;
            let first =
                |test: Condition| Statement::when(test, vec![Statement::set(NOUN, thing.clone())]);
            let finds = |nouns: &[i32]| {
                let near =
                    if is_topic { present.clone().or(far_first.clone()) } else { present.clone() };
                let near2 = [present.clone()].into_iter().chain(is_topic.then(|| is_set(TOPIC)));
                let other = !noun().is(thing.clone());
                let each = |near: Condition| {
                    let other = other.clone();
                    later
                        .clone()
                        .map(move |at| said(nouns, at..at + 1).and(near.clone()).and(other.clone()))
                };
                let is_second = Condition::Any(near2.flat_map(each).collect());
                let second =
                    Statement::when(is_second, vec![Statement::set(SECOND, thing.clone())]);
                (first(said(nouns, 0..1).and(near)), second)
            };
            let nouns = Vec::from_iter(
                shared.iter().copied().filter(|it| !self.nouns.adjectives.contains(it)),
            );
            if !shared.is_empty() {
                shared_rules.push(finds(shared));
            }
            // Of two that fit, a verb means the one that it can do something with.
            if story.things.get(name).is_some_and(is_portable) && !nouns.is_empty() {
                let lies = takes.clone().and(present.clone()).and(!is_held(thing.clone()));
                let is_meant = lies.or((!takes.clone()).and(is_held(thing.clone())));
                preferences.push(first(is_meant.and(said(&nouns, 0..1))));
            }
            own_rules.extend(own.map(|own| finds(&[own])));
            let adjectives = Vec::from_iter(
                shared.iter().copied().filter(|it| self.nouns.adjectives.contains(it)),
            );
            if !adjectives.is_empty() {
                let all = Vec::from_iter(own.iter().copied().chain(nouns));
                let is_described =
                    said(&all, 1..2).and(said(&adjectives, 0..1)).and(present.clone());
                described.push(first(is_described));
            }
        }
        let topic = Statement::when(
            far(&|pattern| pattern.iter().any(is_far)),
            vec![Statement::set(TOPIC, 1)],
        );
        let [shared, own]: [(Block, Block); 2] =
            [shared_rules, own_rules].map(|it| it.into_iter().unzip());
        let (firsts, seconds) =
            ([shared.0, preferences, own.0, described].concat(), [shared.1, own.1].concat());
        let leading = self.verbs.cues.iter().filter(|(_, (_, leads))| *leads);
        let leading =
            Vec::from_iter(leading.filter_map(|(cue, _)| self.nouns.cues.get(cue).copied()));
        let shift = vec![Statement::set(NOUN, second()), Statement::set(SECOND, 0)];
        [vec![topic], firsts, seconds, vec![Statement::when(said(&leading, 0..1), shift)]].concat()
    }

    /// Whether a cue or an adjective can take one of MAC's nouns before the second thing does.
    fn may_be_third(&self, plan: &Plan) -> bool {
        let is_cue = |slot: &Slot| match slot {
            Slot::Word(words) => self.verbs.cues.keys().any(|cue| words.contains(cue)),
            _ => false,
        };
        let has_cue = |pattern: &[Slot]| {
            Slot::range(pattern, Operand::Second).is_some() && pattern.iter().any(is_cue)
        };
        plan.draft.commands.values().any(|command| command.patterns().any(has_cue))
            || self.nouns.of_things.values().any(|(_, shared)| !shared.is_empty())
    }

    /// A command that has only a topic has it as its second thing.
    pub(super) fn order_things(&self, plan: &Plan) -> Block {
        let has_only_second = |command: &Command| {
            let lacks = |operand, pattern: &[Slot]| Slot::range(pattern, operand).is_none();
            let mut single = command
                .patterns()
                .filter(|it| lacks(Operand::Noun, it) != lacks(Operand::Second, it));
            single.next().is_some_and(|first| lacks(Operand::Noun, first))
        };
        let commands = plan.draft.commands.iter().filter(|(_, command)| has_only_second(command));
        let is_topic =
            Condition::Is(Expr::variable(VERB), commands.map(|(name, _)| verb(name)).collect());
        let shift = vec![Statement::set(SECOND, noun()), Statement::set(NOUN, 0)];
        vec![Statement::when(is_topic.and(second().is(0)), shift)]
    }
}
