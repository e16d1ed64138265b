//! Hooks as routines, and `Run` as a choice of calls.

use std::collections::HashMap;

use indexmap::IndexMap;
use koine_core::story::*;

use super::edit::{Additions, is_among, name_of, replace_statements};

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
    story.rewrite(&mut |node| {
        let NodeMut::Condition(condition) = node else { return };
        let Condition::HasHook(owner, hook) = condition else { return };
        let owners = owners.get(hook).unwrap_or(&nobody);
        *condition = match owner {
            Expr::Value(owner) if owners.contains_key(owner) => Condition::ALWAYS,
            Expr::Value(_) => Condition::NEVER,
            _ => is_among(owner, owners.keys().cloned()),
        };
    });
    replace_statements(story, &mut |statement, out| {
        let Action::Run(owner, hook) = &statement.action else { return out.push(statement) };
        let owners = owners.get(hook).unwrap_or(&nobody);
        let routine = match owner {
            Expr::Value(Value::Routine(name)) => Some(name),
            Expr::Value(owner) => owners.get(owner),
            _ => Some(&*choices.entry((owner.clone(), hook.clone())).or_insert_with(|| {
                let hooks = owners.iter().map(|(value, routine)| (value.clone(), routine));
                let cases =
                    hooks.chain(values.iter().map(|name| (Value::Routine(name.clone()), name)));
                let run = |routine| vec![Statement::call(routine), Action::Return.into()];
                let case = |(value, it)| Statement::when(owner.clone().is(value), run(it));
                additions.routine(&format!("run {hook}"), cases.map(case).collect())
            })),
        };
        out.extend(routine.map(|it| Action::Call(it.clone(), Vec::new()).at(statement.at)));
    });
    additions.finish(story);
}
