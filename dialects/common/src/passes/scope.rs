//! Sight, reach and light, said with holders, states and attributes.

use std::collections::HashSet;

use koine_core::limits;
use koine_core::story::*;

use super::arguments::bind_arguments;
use super::edit::{Additions, COUNTER, hoist, is_among};
use super::flow::{Outside, survey};

/// With more lights than this, the tests for light share a routine.
const MOST_LIGHTS_LISTED: usize = 4;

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
    let holders = if nests { found.holders() } else { Vec::new() };
    let lights = story.things.iter().filter_map(|(name, thing)| {
        let (light, value) = (light.as_ref()?, Value::Thing(name.clone()));
        let can_shine =
            thing.attributes.contains(light) || (lights_up && found.can_have(&value, light).0);
        can_shine.then_some(Expr::from(value))
    });
    let lights = Vec::from_iter(lights);
    let things = story.things.keys().map(|name| Expr::from(Value::Thing(name.clone())));
    let never_nested: HashSet<Expr> =
        things.filter(|thing| !holders.is_empty() && !found.can_be_nested(thing)).collect();
    drop(found);

    let mut additions = Additions::to(story);
    let climb = (!holders.is_empty()).then(|| Climb::new(story, holders, &mut additions));
    let climb_for = |thing: &Expr| climb.as_ref().filter(|_| !never_nested.contains(thing));
    let is_dark = has(Expr::Here, &dark);
    let shines = |thing: &Expr| has(thing.clone(), &light).and(at_hand(thing.clone().holder()));
    if climb.is_none() && lights.len() <= MOST_LIGHTS_LISTED {
        let lit = (!is_dark.clone()).or(Condition::Any(lights.iter().map(shines).collect()));
        replace_conditions(story, &|condition| (*condition == Condition::Lit).then(|| lit.clone()));
    }
    let mut find_light = None;
    hoist(story, &mut |node, before| {
        let NodeMut::Condition(condition) = node else { return };
        *condition = match &*condition {
            Condition::Visible(thing) | Condition::Reachable(thing) => match climb_for(thing) {
                Some(climb) => {
                    let result =
                        additions.temporary("outermost holder", Kind::Reference, before.len());
                    before.extend(climb.from(thing, matches!(condition, Condition::Visible(_))));
                    before.push(Statement::set(&result, Expr::variable(&climb.outer)));
                    at_hand(Expr::variable(result))
                }
                None => at_hand(thing.clone().holder()),
            },
            Condition::Lit if dark.is_none() => Condition::ALWAYS,
            Condition::Lit => {
                let (routine, lit) = &*find_light.get_or_insert_with(|| {
                    let lit = additions.scratch("is lit", Kind::Flag);
                    let set = |value| vec![Statement::set(&lit, value)];
                    let rule = |thing: &Expr| match climb_for(thing) {
                        Some(climb) => {
                            let mut look = climb.from(thing, true);
                            look.push(Statement::when(
                                at_hand(Expr::variable(&climb.outer)),
                                set(1),
                            ));
                            Statement::when(has(thing.clone(), &light), look)
                        }
                        None => Statement::when(shines(thing), set(1)),
                    };
                    let in_dark = set(0).into_iter().chain(lights.iter().map(rule)).collect();
                    let look = [set(1), vec![Statement::when(is_dark.clone(), in_dark)]].concat();
                    (additions.routine("find light", look), lit)
                });
                before.push(Statement::call(routine));
                Expr::variable(lit).is(1)
            }
            _ => return,
        };
    });
    additions.finish(story);
}

/// The routines that go outwards from a thing, through the things that hold it.
struct Climb {
    inner: VariableName,
    /// They leave the outermost holder here, or nothing if something closed is in the way.
    outer: VariableName,
    see: RoutineName,
    reach: RoutineName,
}

impl Climb {
    fn new(story: &Story, holders: Vec<Value>, additions: &mut Additions) -> Climb {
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
            let stop = vec![Statement::set(&outer, Expr::NOTHING)];
            let step = vec![
                Action::Add(depth.clone(), 1.into()).into(),
                Action::If(too_deep.or(hidden), stop, up).into(),
            ];
            let is_thing = is_among(&holder, holders.iter().cloned());
            let body = vec![Statement::set(&depth, 0), Action::While(is_thing, step).into()];
            additions.routine(name, body)
        };
        let is_opaque = !has(holder.clone(), &role(story, Role::Transparent));
        let see = climb("look outwards", shut_in.clone().and(is_opaque));
        let reach = climb("reach outwards", shut_in);
        Climb { inner, outer, see, reach }
    }

    fn from(&self, thing: &Expr, by_sight: bool) -> Block {
        vec![
            Statement::set(&self.inner, thing.clone()),
            Statement::set(&self.outer, thing.clone().holder()),
            Statement::call(if by_sight { &self.see } else { &self.reach }),
        ]
    }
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
