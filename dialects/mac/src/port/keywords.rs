//! A keyword story has MAC's own kind of rules and words.

use std::collections::HashMap;

use koine_common::port::standard::*;
use koine_common::port::{Draft, Standard, logic};
use koine_core::fold_keyword;
use koine_core::story::*;

use super::rules::{TYPED_NOUNS, TYPED_VERB, at_beginning};
use super::words::{add_nouns, add_verb, direction_numbers};
use super::{FIRST_OWN_VERB, Plan, Sections, reserved_verb};
use crate::read;
use crate::syntax::game::Game;
use crate::syntax::headers::HEADERS;

pub(super) fn plan(mut draft: Draft) -> (Plan, Typed) {
    let language = draft.story.presentation.locale().tag();
    let header = HEADERS.iter().find(|it| it.language == language);
    let header = header.unwrap_or(&HEADERS[0]);
    let mut game = Game { header: Some(header), ..read::header(header) };
    let ways = direction_numbers(&draft.story);
    for (name, &number) in &ways {
        add_verb(
            &mut game,
            number,
            draft.story.directions.get(name).into_iter().flat_map(|it| &it.spellings),
        );
    }

    // MAC moves only by the verb of a direction, so a verb for going must be a word that it skips.
    let go = draft.verb(Standard::Go).and_then(|name| draft.story.verbs.get(name));
    let going = go.map(|verb| verb.spellings.clone()).unwrap_or_default();
    let (mut numbers, mut next) = (HashMap::new(), FIRST_OWN_VERB..);
    for (name, verb) in &draft.story.verbs {
        let standard = draft.commands.get(name).and_then(|command| command.standard);
        if standard != Some(Standard::Go) && verb.spellings != going {
            let number = standard.and_then(reserved_verb).or_else(|| next.next()).unwrap_or(0);
            add_verb(&mut game, number, &verb.spellings);
            numbers.insert(name.clone(), number);
        }
    }
    add_nouns(&mut game, &draft.story);

    let actions = draft.take_rules(FIRST);
    let (mut start, mut each_turn) = (draft.take_rules(START), draft.take_rules(EACH_TURN));
    let common = start.iter().rev().zip(each_turn.iter().rev()).take_while(|(a, b)| a == b).count();
    let always = start.split_off(start.len() - common);
    each_turn.truncate(each_turn.len() - common);
    let own = [Statement::when(at_beginning(), start), Statement::when(!at_beginning(), each_turn)];
    let mut sections = Sections { events: [own.into(), always].concat(), actions };
    logic::tidy_below(NodeMut::Block(&mut sections.events));
    let typed = Typed { numbers, go: draft.verb(Standard::Go).cloned() };
    (Plan { draft, game, sections, ways }, typed)
}

/// The numbers of a keyword story's verbs. One that has none is a verb for going.
#[derive(Clone)]
pub(super) struct Typed {
    numbers: HashMap<VerbName, i32>,
    go: Option<VerbName>,
}

impl Typed {
    /// Makes the rules test the words that MAC finds.
    pub fn connect(&self, plan: &Plan, sections: &mut Sections) {
        let (story, game) = (&plan.draft.story, &plan.game);
        let verb = |number: i32| Expr::variable(TYPED_VERB).is(number);
        let mut verbs = HashMap::new();
        for (&number, known) in &game.verbs {
            verbs.extend(known.spellings.iter().map(|word| (fold_keyword(word), number)));
        }
        let word = |slot: usize, value: &Expr| {
            let number = match value {
                Expr::Value(Value::Word(name)) => {
                    story.words.get_index_of(name).map(|it| it as i32 + 1)
                }
                _ => Some(0),
            };
            let number = number.filter(|number| *number == 0 || game.nouns.contains_key(number));
            number.map_or(Condition::NEVER, |it| Expr::variable(TYPED_NOUNS[slot]).is(it))
        };
        let is_walk = |test: &Condition| {
            match test {
            Condition::Is(subject, values) if is_variable(subject, VERB) => values.iter().all(|it| {
                matches!(it, Expr::Value(Value::Verb(it)) if !self.numbers.contains_key(it) && Some(it) != self.go.as_ref())
            }),
            _ => false,
        }
        };
        // After a word that is skipped, a noun that is a verb too is taken for the verb.
        let as_verb = |test: &Condition| {
            let Condition::Is(subject, values) = test else { return None };
            let [Expr::Value(Value::Word(name))] = &values[..] else { return None };
            let spellings =
                story.words.get(name).filter(|_| is_variable(subject, NOUN))?.spellings.iter();
            let numbers = indexmap::IndexSet::<i32>::from_iter(
                spellings.filter_map(|it| verbs.get(&fold_keyword(it)).copied()),
            );
            let alone = numbers.iter().map(|&it| verb(it).and(word(0, &Expr::NOTHING)));
            let skipped = verb(0).and(test.clone());
            (!numbers.is_empty())
                .then(|| Condition::Any([skipped].into_iter().chain(alone).collect()))
        };
        // "go opening" looks like a bare "opening", which that verb's own rules must not take.
        let nouns = |rule: &Statement| match &rule.action {
            Action::If(test, ..) => logic::conjuncts(test)
                .split_first()
                .filter(|(it, _)| is_walk(it))
                .map(|(_, rest)| rest.to_vec()),
            _ => None,
        };
        let is_taken = |test: &Condition| {
            as_verb(test).is_some_and(|either| {
                Node::Condition(&either).any(&|it| {
                    matches!(it, Node::Expr(Expr::Value(Value::Number(FIRST_OWN_VERB..))))
                })
            })
        };
        if sections.actions.iter().filter_map(nouns).any(|rest| rest.first().is_some_and(is_taken))
        {
            sections.actions.sort_by_key(|rule| nouns(rule).is_none());
        }
        for block in [&mut sections.events, &mut sections.actions] {
            NodeMut::Block(block).rewrite(&mut |node| {
                if let NodeMut::Condition(Condition::All(terms)) = node
                    && let [first, second, ..] = &terms[..]
                    && is_walk(first)
                    && let Some(either) = as_verb(second)
                {
                    terms.splice(..2, [either]);
                }
            });
            NodeMut::Block(block).rewrite(&mut |node| {
                let NodeMut::Condition(condition) = node else { return };
                let Condition::Is(Expr::Variable(name), values) = condition else { return };
                let slot = [NOUN, SECOND, THIRD].iter().position(|it| *it == name.as_str());
                let test = |value: &Expr| match (value, slot) {
                    (_, Some(slot)) => word(slot, value),
                    (Expr::Value(Value::Verb(it)), _) if Some(it) == self.go.as_ref() => {
                        super::rules::moves()
                    }
                    (Expr::Value(Value::Verb(it)), _) => {
                        verb(self.numbers.get(it).copied().unwrap_or(0))
                    }
                    (Expr::Value(Value::Direction(it)), _) => {
                        plan.ways.get(it).map_or(Condition::NEVER, |&it| verb(it))
                    }
                    _ if name.as_str() == WAY => !super::rules::moves(),
                    _ => verb(0),
                };
                if slot.is_some() || [VERB, WAY].contains(&name.as_str()) {
                    *condition = Condition::Any(values.iter().map(test).collect());
                }
            });
        }
    }
}
