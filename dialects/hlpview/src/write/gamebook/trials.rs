//! What a story's rules must tell a trial, besides what they change.

use std::collections::HashSet;

use indexmap::IndexSet;
use koine_common::passes::edit::{counts, replace_statements};
use koine_core::story::*;

use super::runtime::{CROWDED, REPLY};

/// Replies are summed modulo this prime, for which different numbers have different cubes.
pub const REPLIES: u64 = 65_537;

/// Makes each of the author's texts but the `refusals` add a number of its own to [`REPLY`], and each test
/// that finds the hands full set [`CROWDED`].
pub fn instrument(story: &mut Story, refusals: &HashSet<Vec<Part>>) {
    let passages = story.texts.iter().filter(|(_, passage)| !passage.library);
    let passages: HashSet<TextName> = passages.map(|(name, _)| name.clone()).collect();
    let mut replies: IndexSet<Vec<Part>> = IndexSet::new();
    replace_statements(story, &mut |mut statement, out| {
        let is_authors = statement.at.is_authors();
        let is_crowded = match &statement.action {
            Action::If(condition, ..) => counts(condition),
            Action::ForEach(..) => is_authors && asks_what_is_borne(&statement),
            _ => false,
        };
        match &mut statement.action {
            Action::Print(text, _) => {
                let is_reply = |part: &Part| match part {
                    Part::Include(name) => passages.contains(name),
                    // The library's only numbers are scores.
                    Part::Number(..) => true,
                    Part::Control(_) => false,
                    _ => is_authors || text.at.is_authors(),
                };
                if text.parts.iter().any(is_reply) && !refusals.contains(&text.parts) {
                    let seed =
                        (replies.insert_full(text.parts.clone()).0 as u64 + 1) * 7919 % REPLIES;
                    out.push(add(((seed.pow(3) % REPLIES) as i32).into()));
                }
                // One rule may print another text for each thing.
                out.extend(text.parts.iter().filter_map(|part| match part {
                    Part::Label(it @ Expr::Property(..)) if is_authors => Some(add(it.clone())),
                    _ => None,
                }));
            }
            Action::If(_, body, _) | Action::ForEach(.., body) if is_crowded => {
                body.insert(0, Statement::set(CROWDED, 1));
            }
            _ => {}
        }
        out.push(statement);
    });
}

fn add(number: Expr) -> Statement {
    Action::Add(REPLY.into(), number).into()
}

/// Whether a loop picks out things that neither lie here nor are out of play, as a limit on weight
/// does when it refuses.
fn asks_what_is_borne(statement: &Statement) -> bool {
    Node::Statement(statement).any(&|node| {
        matches!(node, Node::Condition(Condition::Not(inner))
            if matches!(&**inner, Condition::Is(Expr::Holder(_), holders)
                if holders[..] == [Expr::Here, Expr::NOTHING]))
    })
}

/// The variables whose change is a reason for a link. A flag that only the library sets just notes
/// what has been described.
pub fn significant_variables(story: &Story) -> HashSet<VariableName> {
    let own = story.variables.iter().filter(|(_, it)| !it.library || it.kind != Kind::Flag);
    let mut found: HashSet<VariableName> = own.map(|(name, _)| name.clone()).collect();
    story.walk(&mut |node, _| match node {
        Node::Statement(it) if it.at.is_authors() => found.extend(it.action.target().cloned()),
        _ => {}
    });
    found
}
