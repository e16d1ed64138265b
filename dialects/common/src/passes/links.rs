//! Links as commands: the player types a link's number or a button's word.
//!
//! An offer prints its number and notes in that number's variable which rule it stands for.
//! `respond` looks the typed number up and runs the rule.

use std::collections::HashMap;

use indexmap::IndexMap;
use koine_core::Message;
use koine_core::story::*;
use koine_formatter::Numeral;

use super::edit::{Additions, COUNTER, blocks, call_of, field, replace_statements};
use super::forms::{Form, uses};
use super::hooks::lower_hooks;

/// Removes `Offer` and `Clear`, and with them the hooks. A story of links alone gets
/// [`Grammar::Keywords`]. Text that `Clear` would discard stays.
pub fn lower_links(story: &mut Story) {
    if story.grammar != Grammar::Links && !uses(story, Form::Offer) {
        return;
    }
    story.lower_groups();
    lower_hooks(story);
    let most = most_links(story);
    let verb = Expr::variable(field(story, Field::Verb, Kind::Reference));
    let counter = match i32::try_from(offers(story).max(most)).unwrap_or(i32::MAX) {
        max if COUNTER.range().is_some_and(|(_, usual)| max > usual) => {
            Kind::Number { min: 0, max }
        }
        _ => COUNTER,
    };
    let mut additions = Additions::to(story);
    let mut lasting = |name: &str| additions.lasting(name, counter, Value::Nothing);
    let slots: Vec<VariableName> =
        (1..=most).map(|number| lasting(&format!("target {number}"))).collect();
    let buttons = Button::ALL.map(|button| (button, lasting(&format!("{} button", button.word()))));
    let (count, refused) = (lasting("link count"), lasting("input refused"));
    let chosen = additions.scratch("chosen link", counter);

    let note = additions.routine("note link", note_link(&slots, 1, &count, &chosen));
    let offered = [&count].into_iter().chain(buttons.iter().map(|(_, slot)| slot));
    let withdraw: Block = offered.map(|name| Statement::set(name, 0)).collect();

    let mut rules: IndexMap<(Block, Option<i32>), i32> = IndexMap::new();
    replace_statements(story, &mut |statement, out| match statement.action {
        Action::Clear => out.extend(withdraw.iter().cloned().chain([statement])),
        Action::Offer(mut label, button, mut body) => {
            // Links that do the same share a rule, unless it holds something that a writer may have to
            // report on: one of the author's texts, or one of these three actions.
            NodeMut::Block(&mut body).rewrite(&mut |node| {
                if let NodeMut::Statement(Statement { at, action }) = node
                    && !matches!(action, Action::Fail(_) | Action::Service(_) | Action::End(_))
                {
                    *at = Span::LIBRARY;
                }
            });
            let next = rules.len() as i32 + 1;
            let mut is_authors = false;
            Node::Block(&body).walk(&mut |_, at| is_authors |= at.is_authors());
            let rule = *rules.entry((body, is_authors.then_some(next))).or_insert(next);
            if !label.parts.is_empty() {
                out.extend([
                    Action::Add(count.clone(), 1.into()).into(),
                    Statement::set(&chosen, rule),
                    Statement::call(&note),
                ]);
                let number = Part::Number(Expr::variable(&count), Numeral::Digits);
                label.parts.splice(0..0, ["[".into(), number, "]".into()]);
                out.push(Action::Print(label, Ending::None).at(statement.at));
            }
            let pressed = buttons.iter().filter(|(known, _)| Some(*known) == button);
            out.extend(pressed.map(|(_, slot)| Statement::set(slot, rule)));
        }
        _ => out.push(statement),
    });

    let mut respond = vec![Statement::set(&chosen, 0)];
    let mut choose = |story: &mut Story, word: String, offered: Condition, slot: &VariableName| {
        let name = VerbName::from(format!("link {word}"));
        let (label, spellings) = (word.as_str().into(), vec![word]);
        story
            .verbs
            .insert(name.clone(), Verb { library: true, label, spellings, ..Verb::default() });
        let typed = verb.clone().is(Value::Verb(name)).and(offered);
        respond.push(Statement::when(typed, vec![Statement::set(&chosen, Expr::variable(slot))]));
    };
    for (number, slot) in (1..).zip(&slots) {
        let is_offered = Condition::Greater(Expr::variable(&count), (number - 1).into());
        choose(story, number.to_string(), is_offered, slot);
    }
    let mut show_buttons = vec![Statement::print(Vec::new(), Ending::Line)];
    for (button, slot) in &buttons {
        choose(story, button.word().into(), Condition::ALWAYS, slot);
        let word =
            Statement::print(vec![Part::Plain(format!("[{}]", button.word()))], Ending::Space);
        show_buttons.push(Statement::when(Expr::variable(slot).is_positive(), vec![word]));
    }
    show_buttons.push(Statement::print(Vec::new(), Ending::Line));
    for ((mut body, _), rule) in rules {
        if !body.last().is_some_and(|last| last.action.jumps()) {
            body.push(Action::Return.into());
        }
        respond.push(Statement::when(Expr::variable(&chosen).is(rule), body));
    }
    if story.grammar == Grammar::Links {
        story.grammar = Grammar::Keywords;
        let refusal = story.presentation.locale().text(Message::NoSuchChoice);
        // Showing the page again would repeat its effects.
        respond.extend([
            Statement::print(vec![Part::Plain(refusal)], Ending::Line),
            Statement::set(&refused, 1),
        ]);
    } else {
        respond.extend(call_of(&story.turn.respond));
    }
    let page = [withdraw, vec![Action::Attempt(call_of(&story.turn.prepare)).into()], show_buttons]
        .concat();
    let prepare =
        vec![Statement::when(Expr::variable(&refused).is(0), page), Statement::set(&refused, 0)];
    story.turn.prepare = Some(additions.routine("offer links", prepare));
    story.turn.respond = Some(additions.routine("follow link", respond));
    additions.finish(story);
}

/// Stores `chosen` in the slot that `count` names. `first` is the number of the first slot.
fn note_link(
    slots: &[VariableName],
    first: i32,
    count: &VariableName,
    chosen: &VariableName,
) -> Block {
    // Halving a long row keeps a page of thousands of links within a turn's steps.
    const LONGEST_ROW: usize = 64;
    if slots.len() <= LONGEST_ROW {
        let keep = |slot| vec![Statement::set(slot, Expr::variable(chosen))];
        let note = |(number, slot)| Statement::when(Expr::variable(count).is(number), keep(slot));
        return (first..).zip(slots).map(note).collect();
    }
    let (low, high) = slots.split_at(slots.len() / 2);
    let middle = first + low.len() as i32;
    let is_low = Condition::Less(Expr::variable(count), middle.into());
    let [low, high] = [(low, first), (high, middle)].map(|it| note_link(it.0, it.1, count, chosen));
    vec![Action::If(is_low, low, high).into()]
}

fn offers(story: &Story) -> usize {
    let mut count = 0;
    story.walk(&mut |node, _| {
        count += usize::from(matches!(
            node,
            Node::Statement(Statement { action: Action::Offer(..), .. })
        ));
    });
    count
}

/// An upper bound for the links on one page of a story without hooks.
pub fn most_links(story: &Story) -> usize {
    // A book offers each link once at most. A loop may offer one for each thing, or count.
    const COUNTED: usize = 255;
    let all = offers(story) + story.things.len().max(COUNTED);
    let graph = CallGraph::of(story);
    let mut known = HashMap::new();
    for routine in graph.components().into_iter().flat_map(|it| it.routines) {
        if let Some((name, routine)) = story.routines.get_index(routine) {
            known.insert(name, links_in(&routine.body, &known, all).min(all));
        }
    }
    known.into_values().max().unwrap_or(0)
}

/// A loop that offers any link is taken to offer `all`.
fn links_in(block: &Block, known: &HashMap<&RoutineName, usize>, all: usize) -> usize {
    let (mut so_far, mut most) = (0, 0);
    for statement in block {
        let inner = || {
            blocks(statement)
                .into_iter()
                .map(|block| links_in(block, known, all))
                .max()
                .unwrap_or(0)
        };
        match &statement.action {
            Action::Offer(label, ..) => so_far += usize::from(!label.parts.is_empty()),
            Action::Call(routine, _) => so_far += known.get(routine).unwrap_or(&0),
            Action::If(_, then, otherwise)
                if otherwise.is_empty()
                    && then.last().is_some_and(|last| last.action == Action::Return) =>
            {
                most = most.max(so_far + inner());
            }
            // A loop that begins by clearing the page starts its numbers again.
            Action::While(_, body)
                if body.iter().any(|statement| statement.action == Action::Clear) =>
            {
                so_far += inner()
            }
            Action::While(..) | Action::ForEach(..) => so_far += if inner() > 0 { all } else { 0 },
            _ => so_far += inner(),
        }
    }
    most.max(so_far)
}
