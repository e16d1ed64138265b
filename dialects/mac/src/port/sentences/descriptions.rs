//! MAC's descriptions are fixed texts. What changes in one is told by an event straight after it.

use std::collections::HashSet;

use koine_common::build::{either, lasting};
use koine_common::port::standard::*;
use koine_common::port::{Draft, Standard, wording};
use koine_core::story::*;
use koine_formatter::Control;

use crate::port::constants::sentences;
use crate::port::rules::moves;

/// The attribute of a thing that a rule examines in MAC's place, and the hook with its description.
pub(super) const EXAMINED: &str = "examined by rule";
/// The hook with the rest of a place's description.
const ARRIVAL: &str = "on arrival";
/// The place whose rest has been told.
const SHOWN: &str = "shown place";
/// 1 if there was light before the command, 2 if there was none, and 0 if the player moves anyway.
const LIGHT_BEFORE: &str = "light before";
/// The unseen object that shines in place of a lamp, since an object cannot change its kind.
const GLOW: &str = "lamp light";

#[derive(Default)]
pub(super) struct Descriptions {
    pub at_start: Block,
    pub before_command: Block,
    pub after_command: Block,
}

pub(super) fn has_darkness(story: &Story) -> bool {
    story.attributes.contains_key(DARK)
}

/// The parts of a hook that only prints, with the texts that they include.
fn parts(rules: &Block, story: &Story) -> Option<Vec<Part>> {
    let [Statement { action: Action::Print(text, _), .. }] = &rules[..] else { return None };
    let inner = |part: &Part| match part {
        Part::Include(name) if let Some(passage) = story.texts.get(name) => {
            passage.text.parts.clone()
        }
        _ => vec![part.clone()],
    };
    Some(wording::settle(&Vec::from_iter(text.parts.iter().flat_map(inner)), story))
}

fn is_fixed(parts: &[Part]) -> bool {
    parts.iter().all(|part| matches!(part, Part::Plain(_) | Part::Control(_)))
}

fn print(parts: Vec<Part>, at: Span) -> Block {
    vec![Action::Print(Text { at, parts }, Ending::Line).at(at)]
}

/// Leaves only fixed texts as descriptions, and gives the rules that tell the rest.
pub(super) fn separate(
    draft: &mut Draft,
    is_examined: &dyn Fn(&ThingName) -> bool,
) -> Descriptions {
    things(draft, is_examined);
    let rests = places(draft);
    let mut rules = Descriptions::default();
    if has_darkness(&draft.story) {
        light(draft, &mut rules);
    }
    if rests.is_empty() {
        return rules;
    }
    draft.story.variables.insert(SHOWN.into(), lasting(Kind::Place, Value::Nothing));
    let forget = || vec![Statement::set(SHOWN, Expr::NOTHING)];
    let is_lit = if has_darkness(&draft.story) { Condition::Lit } else { Condition::ALWAYS };
    rules.at_start.push(Statement::call(LOOK));
    rules.before_command.push(Statement::when(draft.command_is(&[Standard::Look]), forget()));
    let has_left = !Condition::Is(Expr::Here, rests.clone()).and(is_lit.clone());
    rules.after_command.push(Statement::when(has_left, forget()));
    for place in rests {
        let is_due = Expr::Here.is(place.clone()).and(!Expr::variable(SHOWN).is(place.clone()));
        let tell =
            vec![Statement::set(SHOWN, place.clone()), Action::Run(place, ARRIVAL.into()).into()];
        rules.after_command.push(Statement::when(is_due.and(is_lit.clone()), tell));
    }
    rules
}

fn things(draft: &mut Draft, is_examined: &dyn Fn(&ThingName) -> bool) {
    let story = &draft.story;
    let mut holders =
        HashSet::<Expr>::from_iter(story.things.values().map(|it| it.holder.clone().into()));
    story.walk(&mut |node, _| match node {
        Node::Statement(Statement { action: Action::Move(_, holder), .. }) => {
            _ = holders.insert(holder.clone())
        }
        Node::Condition(Condition::Is(Expr::Holder(_), others)) => {
            holders.extend(others.iter().cloned())
        }
        _ => {}
    });
    let fixed = |(name, thing): (&ThingName, &Thing)| {
        let is_special = holders.contains(&Value::Thing(name.clone()).into())
            || draft.player.as_ref() == Some(name);
        let text =
            thing.hooks.get(DESCRIPTION).map_or(Some(Vec::new()), |rules| parts(rules, story));
        text.filter(|parts| is_fixed(parts) && !is_special && !is_examined(name))
    };
    let texts = Vec::from_iter(story.things.iter().map(fixed));
    for (thing, text) in draft.story.things.values_mut().zip(texts) {
        let rules = thing.hooks.shift_remove(DESCRIPTION);
        match text {
            Some(parts) => _ = thing.hooks.insert(DESCRIPTION.into(), print(parts, thing.at)),
            None => {
                thing.attributes.push(EXAMINED.into());
                thing.hooks.extend(rules.map(|rules| (EXAMINED.into(), rules)));
            }
        }
    }
}

/// A location's text is its title, its description and the things that stand in for themselves, as far
/// as these are fixed. Gives the places that have a rest.
fn places(draft: &mut Draft) -> Vec<Expr> {
    let story = &draft.story;
    let mut moved = HashSet::new();
    story.effects(&mut |effect| {
        if let Effect::Writes(Lvalue::Holder(Expr::Value(Value::Thing(name))), _) = effect {
            moved.insert(name.clone());
        }
    });
    let mut introduced: std::collections::HashMap<Value, Vec<&ThingName>> = Default::default();
    for (name, thing) in story.things.iter().filter(|(_, thing)| thing.hooks.contains_key(INITIAL))
    {
        let sides = draft.doors.get(name).map(|sides| sides.clone().map(Value::Place).to_vec());
        sides
            .unwrap_or(vec![thing.holder.clone()])
            .into_iter()
            .for_each(|it| introduced.entry(it).or_default().push(name));
    }
    let (mut texts, mut unlisted) = (Vec::new(), Vec::new());
    for (name, place) in &story.places {
        let mut fixed = place.label.parts.clone();
        fixed.push(Part::Control(Control::Close));
        let own = place.hooks.get(DESCRIPTION).cloned().unwrap_or_default();
        let mut rest = own.clone();
        if let Some(parts) = parts(&own, story) {
            let mut all = sentences(&parts, |part| Some(part));
            let changing = all.split_off(all.iter().take_while(|it| is_fixed(it)).count()).concat();
            fixed.extend(all.concat());
            rest = if changing.is_empty() { Block::new() } else { print(changing, own[0].at) };
        }
        let here = Value::Place(name.clone());
        for &name in introduced.get(&here).into_iter().flatten() {
            let (Some(thing), value) =
                (story.things.get(name), Expr::from(Value::Thing(name.clone())))
            else {
                continue;
            };
            let stays = !is_portable(thing) && !moved.contains(name);
            unlisted.extend(stays.then(|| name.clone()));
            match thing.hooks.get(INITIAL).and_then(|rules| parts(rules, story)) {
                Some(parts) if stays && rest.is_empty() && is_fixed(&parts) => {
                    fixed.extend([Part::Control(Control::Close)].into_iter().chain(parts))
                }
                _ => {
                    let tell = vec![Action::Run(value.clone(), INITIAL.into()).into()];
                    rest.push(Statement::when(value.holder().is(Expr::Here), tell));
                }
            }
        }
        texts.push((fixed, rest));
    }
    let mut rests = Vec::new();
    for ((name, place), (fixed, rest)) in draft.story.places.iter_mut().zip(texts) {
        place.hooks.insert(DESCRIPTION.into(), print(fixed, place.at));
        rests.extend((!rest.is_empty()).then(|| Value::Place(name.clone()).into()));
        place.hooks.insert(ARRIVAL.into(), rest);
    }
    for name in unlisted {
        draft
            .story
            .things
            .get_mut(&name)
            .into_iter()
            .for_each(|thing| thing.attributes.push(UNLISTED.into()));
    }
    rests
}

/// A lamp can be switched, and the place is described when the light changes.
fn light(draft: &mut Draft, rules: &mut Descriptions) {
    let story = &mut draft.story;
    let changes = |attribute: &str| {
        story.does(|effect| matches!(effect, Effect::Writes(Lvalue::Attribute(_, name), _) if name.as_str() == attribute))
    };
    let (has_switches, darkens) = (changes(LIGHT), changes(DARK));
    if has_switches {
        let attributes = [LIGHT, UNLISTED, FIXED].map(Into::into).into();
        story.things.insert(GLOW.into(), Thing { attributes, ..Thing::default() });
        let (glow, lamp) = (Expr::from(Value::Thing(GLOW.into())), || Expr::variable("each lamp"));
        let put = |holder: Expr| vec![Action::Move(glow.clone(), holder).into()];
        let shines = (!lamp().is(glow.clone())).and(lamp().has(LIGHT));
        let each = |test, rules| {
            Action::ForEach("each lamp".into(), Members::Things, shines.clone().and(test), rules)
                .into()
        };
        rules.after_command.extend(put(Expr::NOTHING));
        rules.after_command.push(each(Condition::Visible(lamp()), put(Expr::Here)));
        rules.after_command.push(each(is_held(lamp()), put(Value::Worn.into())));
    }
    let moves_light =
        story.things.iter().filter(|(_, thing)| has(thing, LIGHT)).any(|(name, thing)| {
            let is_it = |it: &Expr| *it == Value::Thing(name.clone()).into();
            matches!(thing.holder, Value::Thing(_))
                || story.does(|it| matches!(it, Effect::Writes(Lvalue::Holder(it), _) if is_it(it)))
        });
    if has_switches || darkens || moves_light {
        story
            .variables
            .insert(LIGHT_BEFORE.into(), lasting(Kind::Number { min: 0, max: 2 }, Value::Nothing));
        let note = |value| vec![Statement::set(LIGHT_BEFORE, value)];
        rules.before_command.push(either(
            moves(),
            note(0),
            vec![either(Condition::Lit, note(1), note(2))],
        ));
        let was = |value| Expr::variable(LIGHT_BEFORE).is(value);
        let has_changed = was(1).and(!Condition::Lit).or(was(2).and(Condition::Lit));
        rules
            .after_command
            .push(Statement::when(has_changed, [note(0), vec![Statement::call(LOOK)]].concat()));
    }
}
