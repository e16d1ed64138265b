//! The things that a player may have a reason to put down.
//!
//! A link to drop everything everywhere would bury the links that matter. So it is offered when the
//! hands are too full to take something, and for the things that some rule wants out of them.

use indexmap::IndexSet;
use koine_common::passes::edit::{blocks, counts};
use koine_core::story::*;

use super::guards::tests_command;
use super::is_change;

pub fn worth_dropping(story: &Story) -> Vec<Expr> {
    let mut search = Search { story, found: IndexSet::new(), is_everything: false };
    story.roots(&mut |root| {
        if let Node::Block(block) = root {
            search.block(block, false);
        }
    });
    let Search { found, is_everything, .. } = search;
    let things = story.things.keys().filter(|name| is_everything || found.contains(name));
    things.map(|name| Value::Thing(name.clone()).into()).collect()
}

struct Search<'a> {
    story: &'a Story,
    found: IndexSet<&'a ThingName>,
    is_everything: bool,
}

/// What an author's `if` does when its condition holds.
#[derive(Clone, Copy)]
struct Rule {
    /// The player would rather avoid it: it only prints, bars a way, kills, or runs in every turn.
    hinders: bool,
    changes: bool,
}

impl<'a> Search<'a> {
    fn block(&mut self, block: &'a Block, is_commanded: bool) {
        for statement in block {
            let mut is_commanded = is_commanded;
            if let Action::If(condition, then, _) = &statement.action
                && statement.at.is_authors()
            {
                is_commanded |= tests_command(self.story, condition);
                let changes = Node::Block(then).any(&|node| matches!(node, Node::Statement(it) if is_change(self.story, &it.action)));
                let ends = Node::Block(then).does(|it| it == Effect::Jumps(Jump::End));
                let hinders = !changes
                    || !is_commanded
                    || ends && !self.names_noun(condition)
                    || self.bars_way(condition);
                self.condition(condition, true, Rule { hinders, changes });
            }
            if statement.at.is_authors() && matches!(statement.action, Action::ForEach(..)) {
                // A loop over the things in some place, as for a score of treasures, may want any of them.
                self.is_everything |= Node::Statement(statement).any(&|node| {
                    matches!(node, Node::Condition(Condition::Is(Expr::Holder(_), holders))
                        if holders.iter().any(|it| matches!(it, Expr::Value(Value::Place(_)))))
                });
            }
            blocks(statement).into_iter().for_each(|inner| self.block(inner, is_commanded));
        }
    }

    fn bars_way(&self, condition: &Condition) -> bool {
        let story = self.story;
        Node::Condition(condition).any(&|node| match node {
            Node::Expr(Expr::Value(Value::Verb(verb))) => {
                story.directions.values().any(|way| way.verb.as_ref() == Some(verb))
            }
            Node::Expr(Expr::Variable(name)) => Some(name) == story.field(Field::Direction),
            _ => false,
        })
    }

    fn names_noun(&self, condition: &Condition) -> bool {
        let noun = self.story.field(Field::First);
        noun.is_some() && Node::Condition(condition).does(|it| it.variable() == noun)
    }

    fn condition(&mut self, condition: &'a Condition, holds: bool, rule: Rule) {
        let wants_gone = if holds { rule.hinders } else { rule.changes };
        match condition {
            Condition::All(terms) | Condition::Any(terms) => {
                terms.iter().for_each(|term| self.condition(term, holds, rule));
            }
            Condition::Not(inner) => self.condition(inner, !holds, rule),
            Condition::Is(Expr::Holder(thing), holders) => {
                let is_carried = holders.contains(&Value::Carried.into());
                let is_lying = holders.iter().any(|holder| {
                    !matches!(
                        holder,
                        Expr::Value(
                            Value::Carried | Value::Worn | Value::Nothing | Value::Thing(_)
                        )
                    )
                });
                if is_carried && wants_gone || is_lying && !is_carried {
                    self.thing(thing);
                }
            }
            Condition::Visible(thing) | Condition::Reachable(thing) if wants_gone => {
                self.thing(thing);
            }
            Condition::Lit if !holds && rule.changes => {
                let story = self.story;
                let is_light = |name| {
                    story.attributes.get(name).is_some_and(|it| it.role == Some(Role::Light))
                };
                let lights =
                    story.things.iter().filter(|(_, it)| it.attributes.iter().any(is_light));
                self.found.extend(lights.map(|(name, _)| name));
            }
            _ => self.is_everything |= counts(condition),
        }
    }

    /// A variable mostly holds the command's own object, which no one needs to drop first.
    fn thing(&mut self, thing: &'a Expr) {
        if let Expr::Value(Value::Thing(name)) = thing {
            self.found.insert(name);
        }
    }
}
