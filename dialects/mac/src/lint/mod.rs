//! Likely mistakes in a game that can be played.

mod shadows;

use std::collections::{HashMap, HashSet};

use koine_common::Sources;
use koine_core::story::{Expr, Part, Span};

use crate::read::Rules;
use crate::syntax::game::*;
use crate::syntax::vocabulary::{Keyword, Role, Slot};

pub fn check(game: &Game, rules: Rules, sources: &mut Sources<'_>) {
    pictures(game, sources);
    objects(game, sources);
    exits(game, sources);
    darkness(game, sources);
    misplaced(game, sources);
    game.events.iter().chain(&game.actions).for_each(|rule| lines(rule, sources));
    // These would raise false alarms if an error had dropped some terms.
    if rules == Rules::Whole {
        unused_texts(game, sources);
        variables(game, sources);
        shadows::check(&game.events, Phase::Events, sources);
        shadows::check(&game.actions, Phase::Actions, sources);
    }
}

fn pictures(game: &Game, sources: &mut Sources<'_>) {
    let mut seen = HashSet::new();
    let pictures = game.scenes().filter_map(|scene| scene.picture.as_ref());
    for (at, file) in pictures.filter(|(_, file)| seen.insert(file)) {
        let path = game.settings.picture_path(file);
        if sources.is_barred(&path) {
            continue;
        }
        if !sources.has_picture(&path) {
            sources.warning(*at, format!("cannot find the picture `{path}`")).hint(
                match file.contains('.') {
                    true => "pictures lie beside the story, or in the folder that ImagePath names",
                    false => "this field is the name of a PNG file, and stays empty without one",
                },
            );
        } else if let Some(fault) = sources.picture_fault(&path) {
            sources.warning(*at, format!("the picture `{path}` cannot be shown: {fault}")).hint(
                "save it as a PNG of 384 × 256 pixels; the original's pngsrmb unscrambles its own",
            );
        }
    }
}

/// Finds the first exit in each direction that no command can take.
fn exits(game: &Game, sources: &mut Sources<'_>) {
    let mut seen = HashSet::new();
    game.exits(&mut |at, direction, target| {
        if target != NOWHERE && !game.verbs.contains_key(&direction) && seen.insert(direction) {
            sources
                .warning(at, format!("no command can take exit {direction}"))
                .hint(format!("give verb {direction} its words in [Verbs], or count the commas"));
        }
    });
}

fn objects(game: &Game, sources: &mut Sources<'_>) {
    for (number, object) in &game.objects {
        if object.kind & (Object::WEARABLE | Object::PORTABLE) == Object::WEARABLE {
            sources
                .warning(object.at, format!("object {number} can be worn but not picked up"))
                .hint(format!("its kind should probably be {}", object.kind | Object::PORTABLE));
        }
    }
}

fn unused_texts(game: &Game, sources: &mut Sources<'_>) {
    let mut used = HashSet::new();
    game.terms(&mut |term| _ = used.insert((term.keyword, term.arguments[0].number())));
    let messages = game.messages.iter().map(|(&number, text)| (Keyword::Message, number, text.at));
    let shows = game.shows.iter().map(|(&number, scene)| (Keyword::Show, number, scene.at));
    for (keyword, number, at) in messages.chain(shows) {
        if !used.contains(&(keyword, number)) {
            let name = format!("{} {number}", keyword.spelling());
            sources
                .warning(at, format!("{name} is never used"))
                .hint(format!("no rule says `{name}`"));
        }
    }
}

fn darkness(game: &Game, sources: &mut Sources<'_>) {
    let mut first =
        game.locations.values().find(|location| location.dark).map(|dark| dark.scene.at);
    game.terms(&mut |term| first = first.or((term.keyword == Keyword::Darken).then_some(term.at)));
    if let Some(at) = first.filter(|_| !game.locations.contains_key(&DARKNESS)) {
        sources
            .warning(at, "nothing will be printed in the dark")
            .hint("the text of location 0 describes darkness; add `#0` to [Locations]");
    }
}

/// Finds the variables that are tested or printed, but stay 0.
fn variables(game: &Game, sources: &mut Sources<'_>) {
    let mut changed = HashSet::new();
    let mut tested: HashMap<usize, Span> = HashMap::new();
    game.terms(&mut |term| {
        let signature = term.keyword.signature();
        for (slot, argument) in signature.slots.iter().zip(term.arguments) {
            match (argument, signature.role, slot) {
                (Argument::Variable(index), Role::Operation, Slot::Variable) => {
                    _ = changed.insert(index)
                }
                (Argument::Variable(index), ..) => _ = tested.entry(index).or_insert(term.at),
                (Argument::Number(_), ..) => {}
            }
        }
    });
    let printed = printed_variables(game);
    for (index, (_, name)) in game.variables.iter().enumerate() {
        let used = tested.get(&index).or(printed.get(name.as_str()));
        if let Some(&at) = used.filter(|_| !changed.contains(&index)) {
            sources
                .warning(at, format!("`{name}` is always 0"))
                .hint("no operation changes it; MAC counts no turns or points by itself");
        }
    }
}

fn printed_variables(game: &Game) -> HashMap<&str, Span> {
    let texts = game
        .scenes()
        .map(|scene| &scene.text)
        .chain(game.objects.values().map(|object| &object.text));
    let texts = texts.chain(game.messages.values()).chain(&game.settings.status);
    let parts = texts.flat_map(|text| text.parts.iter().map(|part| (part, text.at)));
    let printed = parts.filter_map(|(part, at)| match part {
        Part::Number(Expr::Variable(name), _) => Some((name.as_str(), at)),
        _ => None,
    });
    printed.collect()
}

/// Finds conditions that are never true in their section.
fn misplaced(game: &Game, sources: &mut Sources<'_>) {
    for rule in &game.events {
        rule.terms(&mut |term| {
            let names_none =
                term.keyword != Keyword::Move && term.arguments[0] == Argument::MISSING;
            if shadows::tests_command(term.keyword) && !names_none {
                sources
                    .warning(term.at, "there is no command to test in [Events]")
                    .hint("events run before the player types; move this rule to [Actions]");
            }
        });
    }
    for rule in &game.actions {
        rule.terms(&mut |term| {
            if term.keyword == Keyword::Begin {
                sources
                    .warning(term.at, "`begin` is never true in [Actions]")
                    .hint("it holds only for the events before the first command");
            }
        });
    }
}

/// Finds contradictory conditions, unreachable operations, and loops that `break` does not leave.
fn lines(rule: &Rule, sources: &mut Sources<'_>) {
    for test in &rule.tests {
        let mut required = HashMap::new();
        for term in test.terms.iter().filter(|term| !term.negated) {
            let has_one_value = term.keyword == Keyword::At || shadows::tests_command(term.keyword);
            if has_one_value
                && *required.entry(term.keyword).or_insert(term.arguments) != term.arguments
            {
                let word = term.keyword.spelling();
                sources
                    .warning(
                        term.at,
                        format!("this line is never true: it asks for two values of `{word}`"),
                    )
                    .hint("all the conditions of a line must hold; put the other on an `or` line");
            }
        }
    }
    match &rule.body {
        Body::Block(_, rules) => {
            for inner in rules {
                if inner.repeats() && inner.has(Keyword::Break) {
                    sources.warning(inner.start(), "`break` does not leave this loop").hint(
                        "it waits for the end of the outermost block; make the condition false, or use `halt`",
                    );
                }
                lines(inner, sources);
            }
        }
        Body::Line(terms) => {
            let mut rest = terms
                .iter()
                .skip_while(|term| !matches!(term.keyword, Keyword::Halt | Keyword::Quit));
            if let (Some(end), Some(lost)) = (rest.next(), rest.next()) {
                let word = end.keyword.spelling();
                sources
                    .warning(lost.at, format!("this never runs, because `{word}` comes first"))
                    .see(end.at, "this comes first")
                    .hint(format!("put `{word}` last on the line"));
            }
        }
    }
}
