//! What each name means. The author's names hide the built-in ones, unless only those fit.

use std::collections::HashSet;

use indexmap::IndexMap;
use koine_core::Story;
use koine_core::story::{Span, TextName};

use super::built_in::{ROOM, is_hidden};
use crate::text::{Meaning, Names, fold};

/// A declared name.
pub struct Symbol {
    pub spelling: String,
    pub meaning: Meaning,
    pub at: Span,
}

/// Every name of a story, by its folded form.
#[derive(Default)]
pub struct Symbols {
    pub own: IndexMap<String, Symbol>,
    pub built_in: IndexMap<String, Symbol>,
    /// The texts of the blocks.
    pub texts: HashSet<TextName>,
}

impl Symbols {
    /// Takes every name in the story as built in.
    pub fn of(story: &Story) -> Symbols {
        let mut symbols = Symbols::default();
        let mut add = |spelling: &str, meaning| {
            if !is_hidden(spelling) {
                let symbol = Symbol { spelling: spelling.into(), meaning, at: Span::default() };
                symbols.built_in.insert(fold(spelling), symbol);
            }
        };
        add(ROOM, Meaning::Here);
        story.directions.keys().for_each(|x| add(x.as_str(), Meaning::Direction(x.clone())));
        story.attributes.keys().for_each(|x| add(x.as_str(), Meaning::Attribute(x.clone())));
        story.states.keys().for_each(|x| add(x.as_str(), Meaning::State(x.clone())));
        story.verbs.keys().for_each(|x| add(x.as_str(), Meaning::Verb(x.clone())));
        for (name, variable) in &story.variables {
            add(name.as_str(), Meaning::Variable(name.clone(), variable.kind));
        }
        symbols
    }

    /// The author's meaning of a name, then the built-in one.
    pub fn meanings(&self, name: &str) -> impl Iterator<Item = &Meaning> + use<'_> {
        let key = fold(name);
        let found = [self.own.get(&key), self.built_in.get(&key)];
        found.into_iter().flatten().map(|symbol| &symbol.meaning)
    }

    pub fn all(&self) -> impl Iterator<Item = &Symbol> {
        self.built_in.values().chain(self.own.values())
    }
}

impl Names for Symbols {
    fn meaning(&self, name: &str) -> Option<Meaning> {
        self.meanings(name).next().cloned()
    }

    fn has_text(&self, name: &TextName) -> bool {
        self.texts.contains(name)
    }

    fn declared(&self) -> Vec<&str> {
        self.all().map(|symbol| symbol.spelling.as_str()).collect()
    }
}
