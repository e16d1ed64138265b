//! `koine render`: TAG's text commands on a loose text, against a story from any dialect.

use koine_common::{Charset, Diagnostic, NoBlock, SetError, TextLanguage, TextSink, nearest};
use koine_core::story::*;

use super::keywords::posture;
use super::library::add_whole_library;
use super::names::block_and_number;
use super::{Meaning, Mistake, Scanner, Setting, fold, scan};
use crate::syntax::built_in::{self, COMMAND, OBJECT, PATTERN, PREPOSITION, SECOND, STATEMENT};
use crate::syntax::symbols::Symbols;

const FIRST: Span = Span::new(0, 1, 1);

/// The [`TextLanguage`] of TAG.
pub(crate) struct TextCommands;

impl TextLanguage for TextCommands {
    fn charset(&self) -> Charset {
        Charset::LATIN_1
    }

    fn prepare(
        &self,
        story: Option<Story>,
        values: &[(String, String)],
    ) -> Result<Story, SetError> {
        let mut story = story.unwrap_or_else(|| {
            let mut story = built_in::story();
            // Nothing is played, so the commands need no library to call.
            story.verbs.values_mut().for_each(|verb| verb.hooks.clear());
            story
        });
        add_whole_library(&mut story);
        let names = Symbols::declared_in(&story);
        for (name, value) in values {
            set(&mut story, &names, name.trim(), value)?;
        }
        complete_command(&mut story);
        Ok(story)
    }

    fn blocks(&self, story: &Story, selection: Option<&str>) -> Result<Vec<TextName>, NoBlock> {
        let numbered = story.texts.keys().filter_map(|x| Some((block_and_number(x.as_str())?, x)));
        let mut all: Vec<_> = numbered.collect();
        all.sort();
        let mut blocks: Vec<String> = all.iter().map(|((block, _), _)| block.to_string()).collect();
        blocks.dedup();
        if let Some(selection) = selection {
            all.retain(|&(both, _)| {
                selection.parse() == Ok(both.0) || block_and_number(selection) == Some(both)
            });
        }
        match selection {
            _ if !all.is_empty() => Ok(all.into_iter().map(|(_, name)| name.clone()).collect()),
            Some(selection) if !blocks.is_empty() => {
                Err(NoBlock::Selected { selection: selection.into(), blocks })
            }
            _ => Err(NoBlock::AtAll),
        }
    }

    fn read(
        &self,
        story: &Story,
        source: &str,
        pieces: &mut dyn Iterator<Item = String>,
        sink: &mut TextSink<'_>,
    ) {
        let names = Symbols::declared_in(story);
        let mut scanner = Scanner::new(Setting::Alone(&names), FIRST);
        let mut unread = String::new();
        for piece in pieces.map(Some).chain([None]) {
            unread.push_str(piece.as_deref().unwrap_or_default());
            let start = scanner.position();
            let used = scanner.feed(&unread, piece.is_none());
            let (parts, mistakes) = scanner.take();
            let found = mistakes.into_iter().map(|mistake| mistake.locate(source, &unread, start));
            if sink(parts, found.collect()).is_break() {
                return;
            }
            unread.drain(..used);
        }
    }
}

impl Mistake {
    /// As a diagnostic that quotes `text`, which begins at `start`.
    pub(crate) fn locate(self, source: &str, text: &str, start: Span) -> Diagnostic {
        let mut found = Diagnostic::new(self.severity, source, self.message);
        let below = self.at.line.saturating_sub(start.line);
        let before = if below == 0 { start.column.saturating_sub(1) } else { 0 };
        let line = text.lines().nth(below as usize).unwrap_or_default();
        found.hint(self.hint).quote(self.at, line, before);
        found
    }
}

fn find(names: &Symbols, name: &str) -> Result<Meaning, SetError> {
    let near = || nearest(name, names.spellings()).map(String::from);
    names.meaning(name).ok_or_else(|| SetError::Unknown { name: name.into(), near: near() })
}

/// Acts on `--set NAME=VALUE`.
fn set(story: &mut Story, names: &Symbols, name: &str, value: &str) -> Result<(), SetError> {
    let needs = |needed| SetError::Unfit { name: name.into(), needed, value: value.into() };
    let named = || find(names, value.trim());
    if let Some((object, _)) = name.split_once('.').filter(|(_, field)| fold(field) == "zust") {
        let (Meaning::Thing(thing), Meaning::State(state)) = (find(names, object)?, named()?)
        else {
            return Err(SetError::NoState);
        };
        story.things.entry(thing).and_modify(|thing| thing.state = Some(state));
        return Ok(());
    }
    let (variable, first) = match names.meaning(name) {
        None if fold(name) == "praep" => {
            (PREPOSITION.into(), Value::Word(built_in::preposition(story, value)))
        }
        _ => match find(names, name)? {
            Meaning::Here => {
                let Meaning::Place(place) = named()? else { return Err(needs("a room".into())) };
                story.start = Some(place);
                return Ok(());
            }
            Meaning::String(text) => return define(story, names, text, value),
            Meaning::Variable(variable, _) if variable.as_str() == STATEMENT => {
                let text = TextName::from("the statement");
                define(story, names, text.clone(), value)?;
                (variable, Value::Text(text))
            }
            Meaning::Variable(variable, kind) => {
                if kind.range().is_none() && value.trim() != "0" {
                    named()?;
                }
                let first = first_value(kind, value.trim(), names);
                (variable, first.ok_or_else(|| needs(needed_by(kind)))?)
            }
            other => {
                return Err(SetError::NoVariable { name: name.into(), kind: other.describe() });
            }
        },
    };
    story.variables.entry(variable).and_modify(|variable| variable.initial = first);
    Ok(())
}

fn first_value(kind: Kind, word: &str, names: &Symbols) -> Option<Value> {
    if let Some((min, max)) = kind.range() {
        let constant = || match names.meaning(word) {
            Some(Meaning::Constant(_, value)) => Some(value),
            _ => posture(word),
        };
        let number = word.parse().ok().or_else(constant).filter(|n| (min..=max).contains(n));
        return number.map(Value::Number);
    }
    match (kind, names.meaning(word).and_then(|meaning| meaning.expr())) {
        _ if word == "0" => Some(Value::Nothing),
        (Kind::Thing, Some(Expr::Value(value @ Value::Thing(_))))
        | (Kind::Place, Some(Expr::Value(value @ Value::Place(_))))
        | (Kind::Reference, Some(Expr::Value(value))) => Some(value),
        _ => None,
    }
}

fn needed_by(kind: Kind) -> String {
    match (kind, kind.range()) {
        (_, Some((min, max))) => format!("a number from {min} to {max}"),
        (Kind::Thing, _) => "an object".into(),
        (Kind::Place, _) => "a room".into(),
        _ => "something that the story declares".into(),
    }
}

fn define(story: &mut Story, names: &Symbols, name: TextName, raw: &str) -> Result<(), SetError> {
    let (parts, _, mistakes) = scan(raw, FIRST, Setting::Text(names));
    if let Some(Mistake { message, hint, .. }) = mistakes.into_iter().next() {
        return Err(SetError::BadText { message, hint });
    }
    story.texts.entry(name).or_default().text = parts.into();
    Ok(())
}

/// Gives `aBef` the pattern that fits the objects and the preposition that have been set.
fn complete_command(story: &mut Story) {
    let first = |name: &str| story.variables.get(name).map(|variable| &variable.initial);
    let Some(Value::Verb(verb)) = first(COMMAND) else { return };
    let is_set = |name: &&str| matches!(first(name), Some(Value::Thing(_)));
    let things = [OBJECT, SECOND].into_iter().filter(is_set).count();
    let preposition = |pattern: &[Token]| {
        pattern.iter().find_map(|token| match token {
            Token::Preposition(word) => Some(Value::Word(word.clone())),
            _ => None,
        })
    };
    let wanted = first(PREPOSITION).filter(|word| **word != Value::Nothing).cloned();
    let patterns = story.verbs.get(verb).map_or(&[][..], |verb| &verb.patterns);
    let fitting = (1..).zip(patterns).find(|(_, pattern)| {
        pattern.iter().filter(|token| matches!(token, Token::Thing(..))).count() == things
            && (wanted.is_none() || wanted == preposition(pattern))
    });
    let Some((number, pattern)) = fitting else { return };
    let values =
        [(PATTERN, Value::Number(number)), (PREPOSITION, preposition(pattern).unwrap_or_default())];
    for (name, value) in values {
        story.variables.entry(name.into()).and_modify(|variable| variable.initial = value);
    }
}
