//! The text commands that lean on TAG's parser: footnotes, and the words of the command.

use indexmap::{IndexMap, IndexSet};
use koine_common::build::either;
use koine_common::port::{Command, Draft, Form, Operand, Slot, wording};
use koine_core::story::*;
use koine_formatter::german::Article;

use crate::syntax::built_in::{COMMAND, HEADING, OBJECT, PERFORM, PREPOSITION, SECOND};
use crate::text::Helper;

/// What a text says of the command.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Quote {
    Sentence,
    Preposition,
    Verb,
}

pub(super) fn prepare(draft: &mut Draft) {
    footnotes(draft);
    quotes(draft);
    for at in wording::fix_names(&mut draft.story) {
        draft.lose("this name cannot change in a port, and has only its fixed words", at);
    }
}

/// Each footnote gets a fixed number, and a command that reads it.
fn footnotes(draft: &mut Draft) {
    let mut marked = IndexSet::new();
    draft.story.walk(&mut |node, _| {
        if let Node::Part(Part::Footnote(name)) = node {
            marked.insert(name.clone());
        }
    });
    marked.sort_by_cached_key(|name| draft.story.texts.get_index_of(name));
    draft.story.rewrite(&mut |node| {
        if let NodeMut::Part(part) = node
            && let Part::Footnote(name) = part
        {
            *part = Part::Plain(format!("[{}]", marked.get_index_of(name).unwrap_or(0) + 1));
        }
    });
    for (number, name) in (1..).zip(marked) {
        let at = draft.story.texts.get(&name).map(|passage| passage.text.at).unwrap_or_default();
        let text = Text { at, parts: vec![Part::Include(name)] };
        let hooks = [(PERFORM.into(), vec![Action::Print(text, Ending::Space).at(at)])].into();
        let (name, spellings) = (VerbName::from(format!("Fußnote {number}")), ["fußnote", "fn"]);
        let form = Form {
            spellings: spellings.map(String::from).into(),
            patterns: vec![vec![Slot::Word(vec![number.to_string()])]],
        };
        draft.story.verbs.insert(name.clone(), Verb { hooks, ..Verb::default() });
        draft.commands.insert(name, Command { standard: None, forms: vec![form], is_free: true });
        if number == 1 {
            draft.lose("footnotes have fixed numbers, and can be read before they are seen", at);
        }
    }
}

fn quote_of(part: &Part) -> Option<Quote> {
    match part {
        Part::Call(name, _) if Helper::named(name) == Some(Helper::Sentence) => {
            Some(Quote::Sentence)
        }
        Part::Label(Expr::Variable(name)) if name.as_str() == PREPOSITION => {
            Some(Quote::Preposition)
        }
        Part::Label(Expr::Variable(name)) if name.as_str() == COMMAND => Some(Quote::Verb),
        _ => None,
    }
}

/// No other parser tells which pattern fitted, so it is told by the things that the command has.
fn quotes(draft: &mut Draft) {
    let mut wanted: IndexMap<(Quote, Option<VerbName>), RoutineName> = IndexMap::new();
    let mut replace = |node: NodeMut<'_>, verb: Option<&VerbName>| {
        let NodeMut::Part(part) = node else { return };
        let Some(quote) = quote_of(part) else { return };
        let kind = ["Befsatz", "Präposition", "Befehl"][quote as usize];
        let name = format!("{kind} {}", verb.map_or("überall", VerbName::as_str));
        let name = wanted.entry((quote, verb.cloned())).or_insert(name.into());
        *part = Part::Call(name.clone(), Vec::new());
    };
    for (name, verb) in &mut draft.story.verbs {
        for rules in verb.hooks.values_mut() {
            NodeMut::Block(rules).rewrite(&mut |node| replace(node, Some(name)));
        }
    }
    draft.story.routines.retain(|name, _| Helper::named(name) != Some(Helper::Sentence));
    draft.story.rewrite(&mut |node| replace(node, None));
    for ((quote, verb), name) in wanted {
        let of = |name: &VerbName| match (draft.commands.get(name), draft.story.verbs.get(name)) {
            (Some(command), Some(verb)) => tell(quote, command, &verb.label),
            _ => Block::new(),
        };
        let case = |name: &VerbName| {
            Statement::when(Expr::variable(COMMAND).is(Value::Verb(name.clone())), of(name))
        };
        let body = verb.map_or_else(|| draft.commands.keys().map(case).collect(), |name| of(&name));
        draft.story.routines.insert(name, Routine::library(body));
    }
}

fn tell(quote: Quote, command: &Command, label: &Text) -> Block {
    let variable = |operand| Expr::variable(if operand == Operand::Noun { OBJECT } else { SECOND });
    let words = |pattern: &[Slot]| {
        let mut parts = Vec::new();
        for (index, slot) in pattern.iter().enumerate() {
            match slot {
                Slot::Word(spellings) if quote == Quote::Preposition => {
                    return Vec::from_iter(spellings.first().map(|word| word.as_str().into()));
                }
                _ if quote != Quote::Sentence => continue,
                Slot::Word(spellings) => {
                    parts.extend(spellings.first().map(|it| it.as_str().into()))
                }
                Slot::Thing(operand, case, _) => parts.push(Part::Noun(
                    Subject::Thing(variable(*operand)),
                    Article::Definite,
                    *case,
                )),
                Slot::Direction => {
                    let follows_word = matches!(pattern[..index], [.., Slot::Word(_)]);
                    parts.extend((!follows_word).then(|| "nach ".into()));
                    parts.push(Part::Label(Expr::variable(HEADING)));
                }
            }
            parts.push(" ".into());
        }
        parts.extend(label.parts.iter().filter(|_| quote != Quote::Preposition).cloned());
        parts.extend((quote == Quote::Sentence).then(|| ".".into()));
        parts
    };
    // The first pattern of each shape stands for it, and the fullest is tried first.
    let mut shapes: IndexMap<Vec<Expr>, Vec<Part>> = IndexMap::new();
    for pattern in command.patterns() {
        let filled = pattern.iter().filter_map(|slot| match slot {
            Slot::Thing(operand, ..) => Some(variable(*operand)),
            Slot::Direction => Some(Expr::variable(HEADING)),
            Slot::Word(_) => None,
        });
        shapes.entry(filled.collect()).or_insert_with(|| words(pattern));
    }
    shapes.sort_by(|one, _, other, _| one.len().cmp(&other.len()));
    shapes.into_iter().fold(Block::new(), |shorter, (filled, parts)| {
        let print = vec![Statement::print(parts, Ending::None)];
        match filled.last().filter(|_| !shorter.is_empty() && shorter != print) {
            Some(last) => vec![either(!last.clone().is(Expr::NOTHING), print, shorter)],
            None => print,
        }
    })
}
