//! `[Events]` and `[Actions]` as routines, and how `break` ends them.
//!
//! `break` only raises a flag, which is tested between the outermost rules. So the line and the
//! blocks around it run to their end, and their verdict counts as ever: a section that has acted
//! stops the turn, and one that has continued returns to the standard action.

use koine_common::build::is_set;
use koine_core::story::*;

use super::Meaning;
use crate::syntax::game::{Phase, Rule};
use crate::syntax::names;
use crate::syntax::vocabulary::Keyword;

pub fn routine(rules: Vec<Rule>, phase: Phase, meaning: &Meaning<'_>) -> Routine {
    let at = rules.first().map(Rule::start).unwrap_or_default();
    let (mut block, mut has_break) = (Block::with_capacity(rules.len()), false);
    // Each rule is freed as it is lowered, so that a large game is not in memory twice.
    for rule in rules {
        let (mut statement, breaks) = (meaning.rule(&rule), rule.has(Keyword::Break));
        if breaks && let Action::While(condition, _) = &mut statement.action {
            *condition = Condition::All(vec![!is_set(names::BREAKING), condition.clone()]);
        }
        block.push(statement);
        // An action that cannot continue ends the section anyway.
        if breaks && (phase == Phase::Events || rule.has(Keyword::Continue)) {
            block.push(leave_if_breaking());
        }
        has_break |= breaks;
    }
    let mut body = match phase {
        Phase::Events => block,
        Phase::Actions => vec![Action::Group(Grouping::Book, block).at(at)],
    };
    if has_break {
        body.insert(0, reset());
    }
    // A section is the author's even if it is empty.
    Routine { at: at.or(Span::AUTHOR), body, ..Routine::default() }
}

/// The author's rules in a block of such a routine, without what was added for `break`.
pub fn own_rules(block: &Block) -> impl Iterator<Item = Statement> {
    let added = [reset(), leave_if_breaking()];
    block.iter().filter(move |statement| !added.contains(statement)).cloned().map(|mut rule| {
        if let Action::While(condition, _) = &mut rule.action
            && let Condition::All(terms) = condition
            && let [guard, own] = &terms[..]
            && *guard == !is_set(names::BREAKING)
        {
            *condition = own.clone();
        }
        rule
    })
}

fn reset() -> Statement {
    Statement::set(names::BREAKING, 0)
}

fn leave_if_breaking() -> Statement {
    Statement::when(is_set(names::BREAKING), vec![Action::Return.into()])
}
