//! Keywords as TAG's sentences: each noun becomes an object in `Nirwana` that any verb takes.

use std::borrow::Borrow;
use std::collections::{HashMap, HashSet};
use std::hash::Hash;

use indexmap::IndexMap;
use koine_common::Loss;
use koine_core::story::*;
use koine_formatter::german::{ArticleKind, Case, Gender};

use super::spellings;
use crate::syntax::built_in::{self, COMMAND, OBJECT, SECOND};
use crate::syntax::shapes;
use crate::text;
use crate::write::built_in_name;

pub(super) fn losses(story: &Story) -> Vec<Loss> {
    let general: &[&str] = match story.grammar {
        Grammar::Keywords => &[
            "a line that begins no command is refused in TAG's German words, and takes no turn",
            "unknown words are skipped without trace, so EXAMINE with one describes the place",
        ],
        Grammar::TwoWords(_) => &[
            "a line that begins no command is refused in TAG's German words",
            "unknown words are skipped without trace, so LOOK with one describes the place",
        ],
        Grammar::Links | Grammar::Sentences(_) => return Vec::new(),
    };
    let mut losses = Vec::from_iter(general.iter().map(|&it| Loss::new(it, Span::default())));
    let third = story.field(Field::Third);
    story.walk(&mut |node, at| {
        if matches!(node, Node::Expr(Expr::Variable(name)) if Some(name) == third) {
            losses
                .push(Loss::new("TAG takes two nouns, so this rule never finds a third noun", at));
        }
    });
    losses
}

/// Declares the verbs and nouns, and returns the rules that hand a command to the story.
pub(super) fn declare(story: &mut Story, losses: &mut Vec<Loss>) -> Block {
    let mut language = text::language(None);
    language.skims = !story.words.is_empty() || story.field(Field::Trailing).is_some();
    drop_unread_fields(story);
    hide_names(story);
    losses.extend(declare_verbs(story, &language));
    losses.extend(spellings::reflexive_nouns(story, &language));
    losses.extend(declare_nouns(story, &language));
    story.grammar = Grammar::Sentences(Box::new(language));
    hand_over(story)
}

fn drop_unread_fields(story: &mut Story) {
    let mut named = HashSet::new();
    story.effects(&mut |effect| named.extend(effect.variable().cloned()));
    story.variables.retain(|name, variable| variable.field.is_none() || named.contains(name));
}

/// Adds `suffix` to `name` until nothing in `taken` has that name.
fn free_name<Name, T>(mut name: String, suffix: &str, taken: &IndexMap<Name, T>) -> Name
where
    Name: From<String> + Borrow<str> + Hash + Eq,
{
    while taken.contains_key(name.as_str()) {
        name.push_str(suffix);
    }
    name.into()
}

/// The parser takes a thing's printed name for the thing, unless that name is in a string.
fn hide_names(story: &mut Story) {
    for (name, thing) in &mut story.things {
        let string = free_name(format!("name {name}"), "_", &story.texts);
        let text = std::mem::replace(&mut thing.label, vec![Part::Include(string.clone())].into());
        story.texts.insert(string, Passage { library: false, text });
        thing.vocabulary = Vocabulary::default();
        if thing.gender.is_none() {
            (thing.gender, thing.articles) = (Some(Gender::Neuter), ArticleKind::Proper);
        }
    }
}

fn declare_verbs(story: &mut Story, language: &Language) -> Vec<Loss> {
    let noun = Token::Thing(Case::Accusative, Range::Anywhere);
    // Two nouns come first, or two words for the same noun would count as one.
    let patterns = vec![vec![noun.clone(), noun.clone()], vec![noun], Vec::new()];
    let has_nouns = !story.words.is_empty();
    for verb in story.verbs.values_mut() {
        if verb.label.parts.is_empty() {
            let spelling = verb.spellings.first().map(|x| x.to_lowercase());
            verb.label = spelling.unwrap_or_default().as_str().into();
        }
        verb.patterns = if has_nouns { patterns.clone() } else { Vec::new() };
    }
    let mut verbs = Vec::from_iter(story.verbs.values_mut());
    verbs.sort_by_key(|verb| verb.library);
    spellings::respell(verbs.into_iter().map(|it| (it.at, &mut it.spellings)).collect(), language)
}

fn declare_nouns(story: &mut Story, language: &Language) -> Vec<Loss> {
    let mark = free_name("Wort".into(), "_", &story.attributes);
    let mut typed = Vec::from_iter(story.words.values().cloned());
    let entries = typed.iter_mut().map(|word| (word.at, &mut word.spellings));
    let losses = spellings::respell(entries.collect(), language);
    let mut stand_ins = HashMap::new();
    let words = std::mem::take(&mut story.words);
    for ((word, Word { at, spellings: written }), typed) in words.into_iter().zip(typed) {
        let first = written.first().map_or(word.as_str(), String::as_str);
        let wanted = format!("Wort {}", first.to_lowercase());
        let name = free_name(wanted, &format!(" {word}"), &story.things);
        let nouns = typed.spellings.into_iter().map(|x| (x, Gender::Neuter));
        let thing = Thing {
            at,
            label: first.into(),
            gender: Some(Gender::Neuter),
            articles: ArticleKind::Proper,
            vocabulary: Vocabulary { nouns: nouns.collect(), ..Vocabulary::default() },
            attributes: vec![mark.clone()],
            ..Thing::default()
        };
        story.things.insert(name.clone(), thing);
        stand_ins.insert(word, name);
    }
    if stand_ins.is_empty() {
        return losses;
    }
    let replace = |value: &mut Value| {
        if let Value::Word(word) = value {
            *value = stand_ins.get(word).cloned().map_or(Value::Nothing, Value::Thing);
        }
    };
    story.variables.values_mut().for_each(|variable| replace(&mut variable.initial));
    story.rewrite(&mut |node| match node {
        NodeMut::Expr(Expr::Value(value)) => replace(value),
        NodeMut::Statement(Statement {
            action: Action::ForEach(member, _, condition, _), ..
        }) => {
            *condition = (!Expr::variable(&*member).has(&mark)).and(condition.clone());
        }
        _ => {}
    });
    story.attributes.insert(mark, Attribute::default());
    losses
}

fn hand_over(story: &Story) -> Block {
    let [verb, first, second] = [COMMAND, OBJECT, SECOND].map(|x| Expr::Variable(built_in_name(x)));
    let mut block = Vec::new();
    if let Some(variable) = story.field(Field::Verb) {
        let german = built_in::story().verbs.into_keys();
        let german = german.map(|name| Value::Verb(built_in_name(name.as_str())).into());
        let is_own = !Condition::Is(verb.clone(), german.collect());
        block.push(Statement::when(is_own, vec![Statement::set(variable, verb.clone())]));
    }
    for (field, value) in [(Field::First, &first), (Field::Second, &second)] {
        block.extend(story.field(field).map(|variable| Statement::set(variable, value.clone())));
    }
    if let Some(variable) = story.field(Field::Trailing) {
        block.push(Statement::when(!first.is(0), vec![Statement::set(variable, 1)]));
    }
    if let Some(variable) = story.field(Field::Direction) {
        let mut ways = IndexMap::new();
        for (name, direction) in &story.directions {
            direction.verb.iter().for_each(|verb| _ = ways.entry(verb).or_insert(name));
        }
        let case = |(verb, way): (&VerbName, &DirectionName)| shapes::Case {
            at: Span::default(),
            values: vec![Value::Verb(verb.clone()).into()],
            body: vec![Statement::set(variable, Value::Direction(way.clone()))],
        };
        block.extend(shapes::choice(&verb, ways.into_iter().map(case).collect(), Vec::new()));
    }
    block
}
