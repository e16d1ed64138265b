//! A copy of `respond` for each verb.
//!
//! The tests of the passes include this file by its path, so it uses nothing else of the crate.

use std::collections::HashMap;

use indexmap::IndexMap;
use koine_common::passes::edit::{Additions, call_of};
use koine_common::passes::lower_hooks;
use koine_core::story::*;

/// Makes `respond` call one routine for each verb, and the old one if there is no verb. Each has
/// its own copies of the routines that test the verb, and begins by storing its verb, so `simplify`
/// leaves in it only that verb's rules.
pub fn split_by_verb(story: &mut Story) -> IndexMap<VerbName, RoutineName> {
    let (Some(typed), Some(respond)) =
        (story.field(Field::Verb).cloned(), story.turn.respond.clone())
    else {
        return IndexMap::new();
    };
    story.lower_groups();
    lower_hooks(story);
    let verb = Expr::variable(&typed);
    let tests_verb =
        |node: Node<'_>| matches!(node, Node::Condition(Condition::Is(left, _)) if *left == verb);
    let graph = CallGraph::of(story);
    let mut copied = graph.reaching(|body| body.any(&tests_verb));
    let reached = graph.reached_from(&[&respond]);
    copied.retain(|name| reached.contains(name));

    let mut additions = Additions::to(story);
    let mut entries = IndexMap::new();
    let mut choice = Block::new();
    for name in story.verbs.keys() {
        let copies: HashMap<&RoutineName, RoutineName> = copied
            .iter()
            .map(|routine| {
                (routine, RoutineName::from(additions.name(&format!("{routine} {name}"))))
            })
            .collect();
        for original in &copied {
            let mut routine = story.routines[original].clone();
            NodeMut::Block(&mut routine.body).rewrite(&mut |node| {
                if let NodeMut::Statement(Statement { action: Action::Call(callee, _), .. }) = node
                    && let Some(copy) = copies.get(callee)
                {
                    *callee = copy.clone();
                }
            });
            additions.define(copies[original].clone(), routine);
        }
        let value = Value::Verb(name.clone());
        let body = vec![
            Statement::set(&typed, value.clone()),
            Statement::call(copies.get(&respond).unwrap_or(&respond)),
        ];
        let entry = RoutineName::from(additions.name(&format!("respond to {name}")));
        // Not the library's, so that it stays a routine however small it folds.
        additions.define(entry.clone(), Routine { body, ..Routine::default() });
        choice.push(Statement::when(
            verb.clone().is(value),
            vec![Statement::call(&entry), Action::Return.into()],
        ));
        entries.insert(name.clone(), entry);
    }
    choice.extend(call_of(&story.turn.respond));
    story.turn.respond = Some(additions.routine("respond by verb", choice));
    additions.finish(story);
    entries
}
