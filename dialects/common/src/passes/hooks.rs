//! Hooks as routines, and `Run` as a choice of calls.

use std::collections::HashMap;

use indexmap::IndexMap;
use koine_core::story::*;

use super::edit::{Additions, name_of};

/// Makes a routine of each hook, so that no `Run` or `HasHook` is left.
pub fn lower_hooks(story: &mut Story) {
    let mut additions = Additions::to(story);
    let values = story.routine_values();
    let mut owners: HashMap<HookName, IndexMap<Value, RoutineName>> = HashMap::new();
    let places = story.places.iter().map(|(name, x)| (Value::Place(name.clone()), x.at, false));
    let things = story.things.iter().map(|(name, x)| (Value::Thing(name.clone()), x.at, false));
    let verbs = story.verbs.iter().map(|(name, x)| (Value::Verb(name.clone()), x.at, x.library));
    let all = Vec::from_iter(places.chain(things).chain(verbs));
    for ((owner, at, library), hooks) in all.into_iter().zip(story.hooks_mut()) {
        for (hook, body) in std::mem::take(hooks) {
            let name = RoutineName::from(additions.name(&format!("{} {hook}", name_of(&owner))));
            additions.define(name.clone(), Routine { at, library, parameters: Vec::new(), body });
            owners.entry(hook).or_default().insert(owner.clone(), name);
        }
    }
    additions.finish(story);

    let mut additions = Additions::to(story);
    // One for each operand, so that a hook is known to run only when that operand is its owner.
    let mut choices: HashMap<(Expr, HookName), RoutineName> = HashMap::new();
    let nobody = IndexMap::new();
    story.rewrite(&mut |node| match node {
        NodeMut::Condition(condition) => {
            if let Condition::HasHook(owner, hook) = condition {
                let owners = owners.get(hook).unwrap_or(&nobody).keys().cloned().map(Expr::from);
                *condition = Condition::Is(owner.clone(), owners.collect());
            }
        }
        NodeMut::Statement(statement) => {
            let Action::Run(owner, hook) = &statement.action else { return };
            let owners = owners.get(hook).unwrap_or(&nobody);
            let known = match owner {
                Expr::Value(Value::Routine(name)) => Some(name),
                Expr::Value(owner) => owners.get(owner),
                _ => None,
            };
            let routine = known.unwrap_or_else(|| {
                choices.entry((owner.clone(), hook.clone())).or_insert_with(|| {
                    let hooks = owners.iter().map(|(value, routine)| (value.clone(), routine));
                    let cases =
                        hooks.chain(values.iter().map(|name| (Value::Routine(name.clone()), name)));
                    let run = |routine| vec![Statement::call(routine), Action::Return.into()];
                    let case = |(value, it)| Statement::when(owner.clone().is(value), run(it));
                    additions.routine(&format!("run {hook}"), cases.map(case).collect())
                })
            });
            statement.action = Action::Call(routine.clone(), Vec::new());
        }
        _ => {}
    });
    additions.finish(story);
}
