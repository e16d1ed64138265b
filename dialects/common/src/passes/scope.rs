//! Sight, reach, light, counting and swapping, said with holders, states and attributes.

use koine_core::limits;
use koine_core::story::*;

use super::arguments::bind_arguments;
use super::edit::{Additions, COUNTER, counts, hoist, is_among, replace_statements};
use super::flow::{Outside, survey};

fn at_hand(holder: Expr) -> Condition {
    Condition::Is(holder, vec![Expr::Here, Value::Carried.into(), Value::Worn.into()])
}

fn role(story: &Story, role: Role) -> Option<AttributeName> {
    let found = story.attributes.iter().find(|(_, attribute)| attribute.role == Some(role));
    found.map(|(name, _)| name.clone())
}

fn has(owner: Expr, attribute: &Option<AttributeName>) -> Condition {
    attribute.as_ref().map_or(Condition::NEVER, |name| owner.has(name))
}

/// Removes `Visible`, `Reachable` and `Lit`.
pub fn lower_scope(story: &mut Story) {
    if !story.does(|effect| effect == Effect::Scans(Scan::Scope)) {
        return;
    }
    story.lower_groups();
    bind_arguments(story);
    let (dark, light) = (role(story, Role::Dark), role(story, Role::Light));
    // The survey is costly for a large story, and one where nothing nests or lights up needs none.
    let found = std::cell::LazyCell::new(|| survey(story, &Outside::default()));
    let nests = story.things.values().any(|thing| matches!(thing.holder, Value::Thing(_)))
        || story.does(|effect| match effect {
            Effect::Writes(Lvalue::Holder(_), NewValue::Of(holder)) => match holder {
                Expr::Value(holder) => matches!(holder, Value::Thing(_)),
                _ => *holder != Expr::Here,
            },
            _ => false,
        });
    let lights_up = story.does(|effect| {
        let Effect::Writes(Lvalue::Attribute(_, name), new) = effect else { return false };
        Some(name) == light.as_ref() && new != NewValue::Truth(false)
    });
    let things = || story.things.keys().cloned().map(Value::Thing);
    let holders =
        things().filter(|_| nests).flat_map(|thing| found.possible(&Expr::from(thing).holder()));
    let holders: indexmap::IndexSet<Value> =
        holders.filter(|holder| matches!(holder, Value::Thing(_))).collect();
    let lights = story.things.iter().zip(things()).filter_map(|((_, thing), value)| {
        let light = light.as_ref()?;
        let can_shine =
            thing.attributes.contains(light) || (lights_up && found.can_have(&value, light).0);
        can_shine.then_some(value)
    });
    let lights: Vec<Condition> = lights
        .map(|thing| has(thing.clone().into(), &light).and(Condition::Visible(thing.into())))
        .collect();
    drop(found);

    let mut additions = Additions::to(story);
    if holders.is_empty() {
        let lit = (!has(Expr::Here, &dark)).or(Condition::Any(lights));
        replace_conditions(story, &|condition| (*condition == Condition::Lit).then(|| lit.clone()));
        return replace_conditions(story, &|condition| match condition {
            Condition::Visible(thing) | Condition::Reachable(thing) => {
                Some(at_hand(thing.clone().holder()))
            }
            _ => None,
        });
    }

    let lit = additions.scratch("is lit", Kind::Flag);
    let shines =
        lights.into_iter().map(|light| Statement::when(light, vec![Statement::set(&lit, 1)]));
    let in_dark = [Statement::set(&lit, 0)].into_iter().chain(shines).collect();
    let look = vec![Statement::set(&lit, 1), Statement::when(has(Expr::Here, &dark), in_dark)];
    let find_light = additions.routine("find light", look);

    let inner = additions.scratch("inner thing", Kind::Thing);
    let outer = additions.scratch("outer holder", Kind::Reference);
    let depth = additions.scratch("holder depth", COUNTER);
    let (thing, holder) = (Expr::variable(&inner), Expr::variable(&outer));
    let closed = story.states.iter().filter(|(_, state)| state.closed);
    let closed = closed.map(|(name, _)| Value::State(name.clone()).into());
    let shut_in = Condition::Is(holder.clone().state(), closed.collect())
        .and(!has(thing.clone(), &role(story, Role::OnTop)));
    let mut climb = |name, hidden: Condition| {
        // Rules can put things inside each other in a ring.
        let too_deep =
            Condition::Greater(Expr::variable(&depth), (limits::NESTING as i32 - 1).into());
        let up = vec![
            Statement::set(&inner, holder.clone()),
            Statement::set(&outer, thing.clone().holder()),
        ];
        let step = vec![
            Action::Add(depth.clone(), 1.into()).into(),
            Action::If(too_deep.or(hidden), vec![Statement::set(&outer, Expr::NOTHING)], up).into(),
        ];
        let is_thing = is_among(&holder, holders.iter().cloned());
        additions
            .routine(name, vec![Statement::set(&depth, 0), Action::While(is_thing, step).into()])
    };
    let is_opaque = !has(holder.clone(), &role(story, Role::Transparent));
    let see = climb("look outwards", shut_in.clone().and(is_opaque));
    let reach = climb("reach outwards", shut_in);
    additions.finish(story);

    let mut additions = Additions::to(story);
    hoist(story, &mut |node, before| {
        let NodeMut::Condition(condition) = node else { return };
        let (subject, routine) = match condition {
            Condition::Visible(subject) => (subject.clone(), &see),
            Condition::Reachable(subject) => (subject.clone(), &reach),
            Condition::Lit if dark.is_none() => return *condition = Condition::ALWAYS,
            Condition::Lit => {
                before.push(Statement::call(&find_light));
                return *condition = Expr::variable(&lit).is(1);
            }
            _ => return,
        };
        let result = additions.scratch("outermost holder", Kind::Reference);
        before.extend([
            Statement::set(&inner, subject.clone()),
            Statement::set(&outer, subject.holder()),
        ]);
        before.extend([Statement::call(routine), Statement::set(&result, holder.clone())]);
        *condition = at_hand(Expr::variable(result));
    });
    additions.finish(story);
}

fn replace_conditions(story: &mut Story, replacement: &dyn Fn(&Condition) -> Option<Condition>) {
    story.rewrite(&mut |node| {
        if let NodeMut::Condition(condition) = node
            && let Some(new) = replacement(condition)
        {
            *condition = new;
        }
    });
}

/// Removes `Count`, with a loop over the things.
pub fn lower_counts(story: &mut Story) {
    count_last(story);
    let mut additions = Additions::to(story);
    let mut counters = std::collections::HashMap::new();
    hoist(story, &mut |node, before| {
        let NodeMut::Expr(expr) = node else { return };
        let Expr::Count(holder) = expr else { return };
        let (routine, count) = counters.entry(holder.clone()).or_insert_with(|| {
            let thing = additions.temporary("counted thing", Kind::Thing, 0);
            let count = additions.scratch("things held", COUNTER);
            let held = Expr::variable(&thing).holder().is(Expr::clone(holder));
            let add = vec![Action::Add(count.clone(), 1.into()).into()];
            let each = Action::ForEach(thing, Members::Things, held, add);
            (additions.routine("count things", vec![Statement::set(&count, 0), each.into()]), count)
        });
        before.push(Statement::call(&*routine));
        *expr = Expr::variable(&*count);
    });
    additions.finish(story);
}

/// Moves a count behind the tests that come before it, so that it is made only when they pass.
fn count_last(story: &mut Story) {
    story.rewrite(&mut |node| {
        let NodeMut::Statement(statement) = node else { return };
        let (terms, body) = match &mut statement.action {
            Action::If(Condition::All(terms), then, otherwise) if otherwise.is_empty() => {
                (terms, then)
            }
            Action::ForEach(_, _, Condition::All(terms), body) => (terms, body),
            _ => return,
        };
        if let Some(first @ 1..) = terms.iter().position(counts) {
            let rest = Condition::All(terms.split_off(first));
            *body = vec![Action::If(rest, std::mem::take(body), Block::new()).at(statement.at)];
        }
    });
}

/// Removes `Swap`, with two moves.
pub fn lower_swaps(story: &mut Story) {
    let mut additions = Additions::to(story);
    let things: Vec<Expr> =
        story.things.keys().map(|name| Value::Thing(name.clone()).into()).collect();
    replace_statements(story, &mut |statement, out| {
        let Action::Swap(a, b) = statement.action else { return out.push(statement) };
        let is_thing = |expr: &Expr| match expr {
            Expr::Value(Value::Thing(_)) => Condition::ALWAYS,
            _ => Condition::Is(expr.clone(), things.clone()),
        };
        let both = is_thing(&a).and(is_thing(&b));
        let kept = additions.temporary("swapped holder", Kind::Reference, 0);
        let moves = vec![
            Statement::set(&kept, a.clone().holder()),
            Action::Move(a, b.clone().holder()).at(statement.at),
            Action::Move(b, Expr::variable(kept)).at(statement.at),
        ];
        if both == Condition::ALWAYS {
            out.extend(moves)
        } else {
            out.push(Statement::when(both, moves))
        }
    });
    additions.finish(story);
}
