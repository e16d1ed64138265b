//! A port to Inform's standard library, for the Z-machine and Glulx.
//!
//! `declarations` and `world` declare the rooms and things. `rules`, `changes` and `conditions` spell
//! their rules, `text` and `forms` their texts, and `grammar` the verbs. `turn` and `parsing` tie all
//! that to the library's entry points.

mod changes;
mod conditions;
mod declarations;
mod forms;
mod grammar;
mod names;
mod parsing;
mod rules;
mod runtime;
mod text;
mod turn;
mod world;

use std::collections::{HashMap, HashSet};

use indexmap::IndexSet;
use koine_common::port::standard::*;
use koine_common::port::{self, Draft, Notes, Porter, Space};
use koine_common::{Loss, Written};
use koine_core::story::*;

use self::names::Identifiers;
use self::rules::Context;
use crate::write::{Alphabet, credits};

/// Lines are broken before this column, where they can be.
const WIDTH: usize = 100;
const INDENT: &str = "    ";
/// The library leaves the Z-machine this many globals and attributes. Further ones are properties.
const MOST_GLOBALS: usize = 24;
const MOST_ATTRIBUTES: usize = 14;

impl Porter for crate::Inform6 {
    fn port(&self, mut draft: Draft) -> Result<Written, Loss> {
        draft.drop_pictures("a port to Inform");
        if !matches!(draft.story.grammar, Grammar::Sentences(_)) {
            port::name_things(&mut draft);
        }
        draft.inline_texts();
        let written = write(&draft);
        if draft.fits(&written) {
            return Ok(written);
        }
        draft.shorten_replies();
        Ok(write(&draft))
    }

    fn companion(&self) -> Option<(&'static str, &'static str)> {
        Some(("infglk.h", include_str!("infglk.h")))
    }
}

fn write(draft: &Draft) -> Written {
    let mut source = Source::new(draft);
    source.rooms_and_things();
    source.routines();
    source.turn();
    source.text_helpers();
    source.finish()
}

/// A port that is being written.
struct Source<'a> {
    draft: &'a Draft,
    story: &'a Story,
    names: Identifiers,
    alphabet: Alphabet,
    needs: runtime::Needs,
    notes: Notes,
    losses: Vec<Loss>,
    text: String,
    /// Comments that wait for the end of the line.
    beside: Vec<String>,
    depth: usize,
    at: Span,
    context: Context,
    /// The library's routines that the story has its own of.
    replaced: IndexSet<String>,
    /// The variables and attributes that are properties.
    overflow: HashSet<(Space, &'a str)>,
    /// The routines that may stop the command, and those that a text calls.
    stopping: IndexSet<RoutineName>,
    inline: IndexSet<RoutineName>,
    has_after_rules: bool,
    forms: forms::Forms,
    verbs: grammar::Verbs,
    /// The doors of each place.
    doors: HashMap<&'a PlaceName, Vec<&'a ThingName>>,
    /// The things that can be worn.
    wearable: HashSet<Expr>,
    /// The things in or on each holder, at first.
    contents: HashMap<&'a Value, Vec<&'a ThingName>>,
}

impl<'a> Source<'a> {
    fn new(draft: &'a Draft) -> Source<'a> {
        let story = &draft.story;
        let calls = CallGraph::of(story);
        let stops = |body: Node<'_>| {
            body.does(|effect| {
                matches!(effect, Effect::Jumps(Jump::Stop | Jump::End) | Effect::Dispatches(..))
            })
        };
        let (mut in_texts, mut wearable) = (Vec::new(), HashSet::new());
        story.walk(&mut |node, _| match node {
            Node::Part(Part::Call(name, _)) => in_texts.push(name),
            Node::Statement(Statement {
                action: Action::Move(thing, Expr::Value(Value::Worn)),
                ..
            }) => {
                wearable.insert(thing.clone());
            }
            _ => {}
        });
        let mut contents = HashMap::<_, Vec<_>>::new();
        for (name, thing) in &story.things {
            contents.entry(&thing.holder).or_default().push(name);
            let is_worn = has(thing, CLOTHING) || thing.holder == Value::Worn;
            wearable.extend(is_worn.then(|| Value::Thing(name.clone()).into()));
        }
        let mut doors = HashMap::<_, Vec<_>>::new();
        for (door, sides) in &draft.doors {
            sides.iter().for_each(|side| doors.entry(side).or_default().push(door));
        }
        let variables = own_variables(draft)
            .skip(MOST_GLOBALS)
            .map(|(name, _)| (Space::Variable, name.as_str()));
        let attributes =
            own_attributes(story).skip(MOST_ATTRIBUTES).map(|it| (Space::Attribute, it.as_str()));
        Source {
            draft,
            story,
            names: Identifiers::of(draft),
            alphabet: Alphabet::of(story, &grammar::all_words(draft)),
            needs: runtime::Needs::default(),
            notes: draft.notes.clone(),
            losses: draft.losses.clone(),
            text: String::new(),
            beside: Vec::new(),
            depth: 0,
            at: Span::default(),
            context: Context::default(),
            replaced: IndexSet::new(),
            overflow: variables.chain(attributes).collect(),
            stopping: calls.reaching(stops),
            inline: calls.reached_from(&in_texts),
            has_after_rules: story.hooks().any(|hooks| hooks.contains_key(AFTER)),
            forms: forms::Forms::of(story),
            verbs: grammar::Verbs::new(),
            doors,
            wearable,
            contents,
        }
    }

    /// Begins a line. Further lines within it are indented a little more.
    fn line(&mut self, line: impl AsRef<str>) {
        let indent = INDENT.repeat(self.depth);
        for (index, part) in line.as_ref().split('\n').enumerate() {
            let more = if index == 0 { "" } else { INDENT };
            self.text += format!("{indent}{more}{part}").trim_end();
            self.text.push('\n');
        }
        if !self.beside.is_empty() {
            self.text.pop();
            self.text += &format!(" ! {}\n", std::mem::take(&mut self.beside).join("; "));
        }
    }

    /// Writes the author's comments on what stands here.
    fn comment(&mut self, at: Span) {
        self.at = at.or(self.at);
        let note = self.notes.take(at);
        let waiting = std::mem::take(&mut self.beside);
        note.above.iter().for_each(|line| self.line(format!("! {line}")));
        self.beside = [waiting, note.beside].concat();
    }

    fn lose(&mut self, message: impl Into<String>) {
        self.losses.push(Loss::new(message, self.at));
    }

    /// Puts what must come first before the rooms, and the verbs after the library's.
    fn finish(mut self) -> Written {
        let grammar = self.written(Self::grammar);
        let strings = self.written(Self::strings);
        let declarations = self.written(Self::declarations);
        let body = std::mem::take(&mut self.text);
        self.line("!% -Cu");
        // The compiler then finds `infglk.h` here, if the library lacks it.
        self.line("!% ++include_path=./");
        let preface = std::mem::take(&mut self.notes.preface);
        preface.iter().for_each(|line| self.line(format!("! {line}")));
        self.line("! Compile with `inform6 -v8` or `inform6 -G`, and version 6.12 of the standard library.");
        self.line("! `koine FILE` compiles and plays it in one step.\n");
        if [&body, &strings, &grammar].iter().any(|text| !text.is_ascii()) {
            let letters =
                self.alphabet.extras().map(|(letter, _)| format!("'@{{{:X}}}'", u32::from(letter)));
            let table = text::fill("#Ifdef TARGET_ZCODE; Zcharacter table", letters, " ");
            self.line(table + "; #Endif;");
        }
        self.settings();
        self.text += &(declarations + &strings + &body);
        let helpers = Vec::from_iter(self.needs.text(true));
        self.text += &String::from_iter(helpers.iter().map(|helper| format!("\n{helper}\n")));
        self.text += &format!("\nInclude \"Grammar\";\n\n{grammar}");
        self.notes.rest().iter().for_each(|line| self.line(format!("! {line}")));
        let mut written = Written { text: self.text, losses: self.losses, pictures: Vec::new() };
        credits::add(&mut written, &self.story.presentation);
        written
    }

    /// What `write` writes, kept apart.
    fn written(&mut self, write: impl FnOnce(&mut Self)) -> String {
        let earlier = std::mem::take(&mut self.text);
        write(self);
        std::mem::replace(&mut self.text, earlier)
    }
}

fn own_variables(draft: &Draft) -> impl Iterator<Item = (&VariableName, &Variable)> {
    let parameters = HashSet::<&VariableName>::from_iter(
        draft.story.routines.values().flat_map(|it| &it.parameters),
    );
    let variables = draft.story.variables.iter();
    variables.filter(move |(name, it)| {
        it.field.is_none() && !parameters.contains(name) && draft.score.as_ref() != Some(name)
    })
}

fn own_attributes(story: &Story) -> impl Iterator<Item = &AttributeName> {
    story.attributes.keys().filter(|name| !name.as_str().starts_with("is "))
}
