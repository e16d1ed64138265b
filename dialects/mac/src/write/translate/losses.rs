//! What MAC has no way to say.

use std::collections::HashSet;

use indexmap::IndexSet;
use koine_common::Loss;
use koine_common::passes::edit::replace_statements;
use koine_core::Message;
use koine_core::story::*;
use koine_formatter::{Control, Numeral};

use crate::syntax::game::HIGHEST;
use crate::syntax::names;
use crate::syntax::vocabulary::fold;
use crate::write::prose::STAND_INS;

/// Lists all that is lost, and puts the nearest thing that MAC has in its place.
pub fn remove_unsayable(story: &mut Story) -> Vec<Loss> {
    let mut losses = IndexSet::new();
    let is_simple = |part: &Part| {
        matches!(part, Part::Plain(_) | Part::Number(Expr::Variable(_), Numeral::Digits))
    };
    if let Some(status) =
        story.presentation.status.take_if(|status| !status.parts.iter().all(is_simple))
    {
        losses.insert(Loss::new(
            "the status line is left out: MAC's holds only words and numbers",
            status.at,
        ));
    }
    // MAC's own verbs for these keep their numbers, and a rule can leave the command to them.
    let has_services = story.library.name == names::LIBRARY;
    let [save, load] = ["SAVE", "LOAD"].map(|word| service_word(story, word));
    let mut styles = HashSet::new();
    story.walk(&mut |node, at| {
        let message = match node {
            Node::Part(Part::Control(control)) => {
                style(*control).filter(|&style| styles.insert(style)).map(str::to_owned)
            }
            Node::Part(part) => part_loss(part),
            Node::Condition(Condition::HasPicture(file)) => {
                Some(format!("MAC cannot ask whether `{file}` exists, and assumes that it does"))
            }
            Node::Statement(statement) => {
                action_loss(&statement.action, has_services, [&save, &load])
            }
            _ => None,
        };
        losses.extend(message.map(|message| Loss::new(message, at)));
    });
    story.rewrite(&mut |node| match node {
        NodeMut::Condition(condition @ Condition::HasPicture(_)) => *condition = Condition::ALWAYS,
        NodeMut::Part(part @ (Part::Music(_) | Part::Picture(Picture { cutout: Some(_), .. }))) => {
            *part = "".into()
        }
        _ => {}
    });
    let say = |words: &str| {
        Statement::print(vec![Part::Control(Control::Close), words.into()], Ending::Line)
    };
    let locale = story.presentation.locale();
    let to_save = || say(&locale.text(Message::TypeToSave { word: save.clone() }));
    let to_load = || say(&locale.text(Message::TypeToLoad { word: load.clone() }));
    replace_statements(story, &mut |statement, out| match statement.action {
        Action::Service(_) if has_services => out.push(statement),
        Action::Service(Service::Save) => out.push(to_save()),
        Action::Service(Service::Load) => out.push(to_load()),
        Action::Service(Service::LoadInPlace(done)) => {
            out.extend([to_load(), Statement::set(done, 0)])
        }
        Action::Service(Service::Quit) | Action::End(_) => {
            out.push(Action::End(None).at(statement.at))
        }
        Action::Fail(message) => out.extend([say(&message), Action::Stop.into()]),
        _ => out.push(statement),
    });
    losses.into_iter().collect()
}

/// The word for one of MAC's own verbs, lengthened if the story has taken it, as in SAVEGAME.
pub fn service_word(story: &Story, usual: &str) -> String {
    let spellings = story.verbs.values().flat_map(|verb| &verb.spellings);
    let taken: HashSet<_> = spellings.map(|spelling| fold(spelling)).collect();
    let mut word = usual.to_owned();
    while taken.contains(&fold(&word)) {
        word += "GAME";
    }
    word
}

fn style(control: Control) -> Option<&'static str> {
    match control {
        Control::Bold(true) => Some("MAC has no bold text, here or elsewhere"),
        Control::Colour(Some(_)) => Some("MAC has no coloured words, here or elsewhere"),
        Control::Hang(_) | Control::RightIndent(_) | Control::BothIndents(_) => {
            Some("MAC cannot indent the lines that it wraps, here or elsewhere")
        }
        _ => None,
    }
}

fn part_loss(part: &Part) -> Option<String> {
    match part {
        Part::Plain(text) => {
            let found = STAND_INS.iter().filter(|(lost, _)| text.contains(*lost));
            let found: Vec<_> =
                found.map(|(lost, like)| format!("`{lost}` becomes `{like}`")).collect();
            (!found.is_empty())
                .then(|| format!("MAC text cannot hold every character: {}", found.join(" and ")))
        }
        Part::Music(_) => Some("MAC has no music".into()),
        Part::Picture(Picture { file, cutout: Some(_), .. }) => {
            Some(format!("a part of `{file}` is left out: MAC shows only whole pictures"))
        }
        _ => None,
    }
}

fn action_loss(action: &Action, has_services: bool, [save, load]: [&str; 2]) -> Option<String> {
    Some(match action {
        Action::Service(_) if has_services => return None,
        Action::Service(Service::Quit) => "a MAC rule quits without asking".into(),
        Action::Service(_) => {
            format!("no MAC rule can save or load; the player is told to type {save} or {load}")
        }
        Action::Fail(message) => format!("MAC cannot take a turn back, and only prints: {message}"),
        Action::End(Some(result)) => {
            format!("a MAC game ends without a result, such as `{result}`")
        }
        _ => return None,
    })
}

/// The variables that may come to a number that MAC cannot hold, each at its first such change.
pub fn ranges(story: &Story) -> Vec<Loss> {
    let fits =
        |value: &Value| !matches!(value, Value::Number(number) if !(0..=HIGHEST).contains(number));
    let mut found = indexmap::IndexMap::new();
    let unfit = story.variables.iter().filter(|(_, variable)| !fits(&variable.initial));
    found.extend(unfit.map(|(name, variable)| (name, variable.at)));
    story.walk(&mut |node, at| {
        let Node::Statement(Statement { action, .. }) = node else { return };
        let Some((name, variable)) =
            action.target().and_then(|name| story.variables.get_key_value(name))
        else {
            return;
        };
        let (min, max) = variable.kind.range().unwrap_or_default();
        let has_outsider = Node::Statement(&action.clone().into())
            .any(&|node| matches!(node, Node::Expr(Expr::Value(value)) if !fits(value)));
        let may_leave = match action {
            // The library's own counts stay small.
            Action::Add(..) => max > HIGHEST && at.is_authors(),
            Action::Subtract(..) => min < 0,
            _ => false,
        };
        if may_leave || (has_outsider && (min < 0 || max > HIGHEST)) {
            found.entry(name).or_insert(at);
        }
    });
    let loss = |(name, at)| Loss::new(format!("`{name}` holds only 0 to {HIGHEST} in MAC"), at);
    found.into_iter().map(loss).collect()
}
