//! A keyword story on top of TAG's library.

use std::collections::HashSet;

use koine_common::build::{is_set, lasting};
use koine_common::passes::edit::replace_statements;
use koine_common::passes::{bind_arguments, lower_swaps};
use koine_common::port::standard::*;
use koine_common::port::{self, Draft, Notes, Porter, Space, Standard, logic};
use koine_common::{Commentary, Loss, Written};
use koine_core::story::*;
use koine_formatter::Control;

use super::values::{conditions, numbers};
use super::words::{commands, directions, things};
use crate::library::{self, portable};
use crate::syntax::built_in::{self as tag};
use crate::write::{self, Annotations, built_in_name, translate};

/// The action that a description ends with, which lists the exits.
const EXITS: &str = "Exits";

impl Porter for crate::Tag {
    fn annotate(&self, story: &Story, commentary: &Commentary) -> Option<Result<Written, Loss>> {
        let notes = Notes::attach(story, None, commentary);
        let annotations = Annotations { notes, last_rules: None };
        (story.library.name == crate::NAME).then(|| write::own(story, annotations))
    }

    fn port(&self, mut draft: Draft) -> Result<Written, Loss> {
        drop_third_nouns(&mut draft);
        draft.drop_pictures("TAG");
        let with_second = port::name_things(&mut draft);
        tell_darkness(&mut draft);
        draft.inline_texts();
        statements(&mut draft);
        conditions(&mut draft.story);
        numbers(&mut draft);
        things(&mut draft.story);
        commands(&mut draft, &with_second);
        directions(&mut draft.story);
        list_exits(&mut draft);
        sort_by_verb(&mut draft.story);
        let last_rules = draft.story.routines.contains_key(LAST).then(|| LAST.into());
        to_built_in_names(&mut draft);

        let Draft { mut story, notes, mut losses, .. } = draft;
        losses.extend(translate::lost_settings(&story.presentation));
        translate::operands::lower(&mut story);
        declare_scratch(&mut story);
        write::foreign(&story, losses, Annotations { notes, last_rules })
    }
}

/// Declares those of the variables for operands that a rule has needed.
fn declare_scratch(story: &mut Story) {
    let mut used = HashSet::new();
    story.effects(&mut |effect| used.extend(effect.variable().cloned()));
    story.variables.retain(|name, variable| !variable.library || used.contains(name));
    story.variables.values_mut().for_each(|variable| variable.library = false);
}

fn drop_third_nouns(draft: &mut Draft) {
    let mut lost = Vec::new();
    draft.story.walk(&mut |node, at| {
        lost.extend(matches!(node, Node::Expr(it) if is_variable(it, THIRD)).then_some(at));
    });
    lost.into_iter()
        .for_each(|at| draft.lose("TAG has two nouns, so this rule finds no third", at));
    draft.story.rewrite(&mut |node| match node {
        NodeMut::Expr(expr) if is_variable(expr, THIRD) => *expr = Expr::NOTHING,
        _ => {}
    });
    logic::tidy(&mut draft.story);
}

/// TAG has no line for what a dark room looks like, so the text follows its own.
fn tell_darkness(draft: &mut Draft) {
    let Some(text) = draft.darkness.take().filter(|text| !text.parts.is_empty()) else { return };
    const TOLD: &str = "darkness told";
    draft.story.variables.insert(TOLD.into(), lasting(Kind::Flag, Value::Nothing));
    let is_due = draft.command_is(&[Standard::Go, Standard::Look]).or(!is_set(TOLD));
    let at = text.at;
    let tell = vec![Action::Print(text, Ending::Line).into(), Statement::set(TOLD, 1)];
    let rule = Action::If(
        !Condition::Lit,
        vec![Statement::when(is_due, tell)],
        vec![Statement::set(TOLD, 0)],
    );
    draft.story.routines.entry(EACH_TURN.into()).or_default().body.insert(0, rule.at(at));
}

fn perform(command: &str) -> Action {
    Action::Run(Value::Verb(built_in_name(command)).into(), tag::PERFORM.into())
}

fn statements(draft: &mut Draft) {
    let story = &mut draft.story;
    bind_arguments(story);
    lower_swaps(story);
    replace_statements(story, &mut |mut statement, out| {
        match &mut statement.action {
            Action::Call(name, _) if name.as_str() == LOOK => {
                statement.action = perform(library::LOOK)
            }
            Action::Call(name, _) if name.as_str() == INVENTORY => {
                statement.action = perform(library::INVENTORY)
            }
            Action::End(result) => {
                let verdict =
                    result.take().map(|it| if it == WON { library::WON } else { library::DIED });
                out.extend(
                    verdict.map(|name| Action::Call(name.into(), Vec::new()).at(statement.at)),
                );
            }
            Action::Pause(Some(_)) => {
                return draft.losses.push(Loss::new("TAG has no timed pause", statement.at));
            }
            // TAG's texts run on in a paragraph.
            Action::Print(_, ending @ Ending::Line) => *ending = Ending::Space,
            _ => {}
        }
        out.push(statement);
    });
}

fn list_exits(draft: &mut Draft) {
    if !draft.lists_exits {
        return;
    }
    draft.add_rules(EXITS, vec![perform(library::EXITS).into()]);
    for place in draft.story.places.values_mut() {
        let rules = place.hooks.entry(DESCRIPTION.into()).or_default();
        rules.extend(rules.is_empty().then(|| Statement::print(Vec::new(), Ending::Space)));
        if let Some(Statement { action: Action::Print(text, _), .. }) = rules.last_mut() {
            text.parts.extend([Part::Control(Control::Line), Part::Call(EXITS.into(), Vec::new())]);
        }
    }
}

/// Gives rules the shape of a `Jenach aBef`, where their verbs allow it.
fn sort_by_verb(story: &mut Story) {
    for rules in story.hooks_mut().filter_map(|hooks| hooks.get_mut(BEFORE)) {
        let (general, cases) = port::by_verb(rules);
        let case = |case: port::VerbCase| crate::syntax::shapes::Case {
            at: case.at,
            values: case.verbs,
            body: case.rules,
        };
        let cases = cases.into_iter().map(case).collect();
        *rules =
            [general, crate::syntax::shapes::choice(&Expr::variable(VERB), cases, Block::new())]
                .concat();
    }
}

fn to_built_in_names(draft: &mut Draft) {
    let usual = tag::story().directions;
    let mut bearings = HashSet::new();
    let ways = draft.story.directions.iter().filter_map(|(name, direction)| {
        let bearing = direction.bearing.filter(|&bearing| bearings.insert(bearing))?;
        let (own, _) = usual.iter().find(|(_, usual)| usual.bearing == Some(bearing))?;
        Some((name.to_string(), own.to_string()))
    });
    let ways = std::collections::HashMap::<_, _>::from_iter(ways);
    let (commands, score) = (draft.commands.clone(), draft.score.clone());
    port::rename(draft, &|space, name| {
        let own = match (space, name) {
            (Space::Hook, DESCRIPTION) => return Some(tag::DESCRIPTION.into()),
            (Space::Hook, INITIAL) => return Some(tag::UNTIL_MOVED.into()),
            (Space::Hook, BEFORE) => return Some(tag::BEFORE.into()),
            (Space::Hook, PERFORM) => return Some(tag::PERFORM.into()),
            (Space::Variable, VERB) => tag::COMMAND,
            (Space::Variable, NOUN) => tag::OBJECT,
            (Space::Variable, SECOND) => tag::SECOND,
            (Space::Variable, WAY) => tag::HEADING,
            (Space::Variable, _) if score.as_ref().is_some_and(|it| it.as_str() == name) => {
                tag::SCORE
            }
            (Space::Routine, START) => tag::AT_START,
            (Space::Routine, FIRST) => tag::BEFORE_TURN,
            (Space::Routine, EACH_TURN) => tag::AFTER_TURN,
            (Space::Attribute, DARK) => tag::DARK,
            (Space::Attribute, LIGHT) => tag::LIGHT,
            (Space::Attribute, FIXED) => tag::FIXED,
            (Space::Attribute, CLOTHING) => tag::CLOTHING,
            (Space::Direction, _) => ways.get(name)?,
            (Space::Verb, _) => {
                let standard = commands.get(name)?.standard?;
                portable::STANDARD.iter().find(|(_, known)| *known == standard)?.0
            }
            _ => return None,
        };
        Some(built_in_name(own))
    });
    let story = &mut draft.story;
    let is_built_in = |name: &str| name.starts_with(built_in_name::<String>("").as_str());
    story.variables.retain(|_, variable| variable.field.is_none());
    story.variables.values_mut().for_each(|variable| variable.library = false);
    story.attributes.retain(|name, _| !is_built_in(name.as_str()) && name.as_str() != UNLISTED);
    story.verbs.values_mut().for_each(|verb| verb.library = false);
    story.directions.values_mut().for_each(|direction| direction.library = false);
    story.routines.retain(|name, routine| !routine.body.is_empty() || !is_built_in(name.as_str()));
    story.routines.values_mut().for_each(|routine| routine.library = false);
}
