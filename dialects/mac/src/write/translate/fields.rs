//! MAC can test a command's words, but not store or change them.

use std::collections::HashMap;

use koine_common::Loss;
use koine_common::passes::edit::{Additions, call_of, field};
use koine_core::story::*;

use super::Typed;

/// The parts of a command that MAC's conditions test.
pub const NOUNS: [Field; 3] = [Field::First, Field::Second, Field::Third];

/// Makes an ordinary variable of each field that rules do more with than compare it to constants.
pub fn copy(story: &mut Story, losses: &mut Vec<Loss>) -> Typed {
    let mut other_uses: HashMap<VariableName, i64> = HashMap::new();
    let mut count =
        |name: &VariableName, uses| *other_uses.entry(name.clone()).or_default() += uses;
    story.effects(&mut |effect| effect.variable().into_iter().for_each(|name| count(name, 1)));
    story.walk(&mut |node, _| {
        if let Node::Condition(Condition::Is(Expr::Variable(name), values)) = node
            && values.iter().all(|value| matches!(value, Expr::Value(_)))
        {
            count(name, -1);
        }
    });
    let fields =
        story.variables.iter().filter_map(|(name, variable)| Some((name.clone(), variable.field?)));
    let is_native = |(name, field): &(VariableName, Field)| {
        (*field == Field::Verb || NOUNS.contains(field))
            && other_uses.get(name).is_none_or(|&uses| uses == 0)
    };
    let copied: Vec<_> = fields.filter(|field| !is_native(field)).collect();
    copied.iter().for_each(|(name, _)| story.variables[name].field = None);

    let mut prelude = Block::new();
    for (name, part) in copied {
        let same = |value: Value| (value.clone(), value);
        let (tested, cases): (Field, Vec<(Value, Value)>) = match part {
            Field::Verb => (part, story.verbs.keys().cloned().map(Value::Verb).map(same).collect()),
            Field::First | Field::Second | Field::Third => {
                (part, story.words.keys().cloned().map(Value::Word).map(same).collect())
            }
            Field::Direction => {
                let ways = story.directions.iter().rev();
                let cases = ways.filter_map(|(name, way)| {
                    Some((Value::Verb(way.verb.clone()?), Value::Direction(name.clone())))
                });
                (Field::Verb, cases.collect())
            }
            Field::Trailing if other_uses.contains_key(&name) => {
                losses.push(Loss::new(
                    "a rule cannot tell in MAC that an unknown word follows the verb",
                    Span::default(),
                ));
                let noun = Expr::variable(field(story, Field::First, Kind::Reference));
                prelude
                    .push(Statement::when(!noun.is(Expr::NOTHING), vec![Statement::set(name, 1)]));
                continue;
            }
            _ => continue,
        };
        let tested = Expr::variable(field(story, tested, Kind::Reference));
        let case = |(typed, value)| {
            Statement::when(tested.clone().is(typed), vec![Statement::set(&name, value)])
        };
        prelude.extend(cases.into_iter().map(case));
    }
    if !prelude.is_empty() {
        respond_after(story, prelude);
    }
    Typed {
        verbs: story.verbs.keys().cloned().collect(),
        words: story.words.keys().cloned().collect(),
    }
}

/// Runs the block before the story's own response, which a `Return` in it skips.
pub fn respond_after(story: &mut Story, mut block: Block) {
    let mut additions = Additions::to(story);
    block.extend(call_of(&story.turn.respond));
    story.turn.respond = Some(additions.routine("read command", block));
    additions.finish(story);
}
