//! The game's variables, under names that differ in their first eight letters.

use indexmap::IndexMap;
use koine_common::passes::{NameRules, Names};
use koine_core::story::{Story, VariableName};

use crate::syntax::game::{Argument, NAME_LENGTH};
use crate::syntax::vocabulary::{is_reserved, variable_key};

/// The letters past the first eight only help the reader.
const LONGEST: usize = 32;

pub struct Variables<'a> {
    short: Names,
    long: Names,
    /// By the story's name, or by what a temporary is for.
    names: IndexMap<Key<'a>, String>,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Key<'a> {
    Own(&'a str),
    Temporary(&'static str, usize),
}

impl<'a> Variables<'a> {
    /// The author's variables get the first choice of names.
    pub fn of(story: &'a Story) -> Self {
        let allows = |c: char| c.is_alphanumeric() || c == '_';
        let rules = NameRules { longest: NAME_LENGTH, allows, fold: variable_key, is_reserved };
        let long = Names::new(NameRules { longest: LONGEST, fold: str::to_lowercase, ..rules });
        let mut variables = Variables { short: Names::new(rules), long, names: IndexMap::new() };
        let (library, own): (Vec<_>, Vec<_>) =
            story.variables.iter().partition(|(_, variable)| variable.library);
        for (name, _) in
            own.into_iter().chain(library).filter(|(_, variable)| variable.field.is_none())
        {
            variables.declare(Key::Own(name.as_str()));
        }
        variables
    }

    fn declare(&mut self, key: Key<'a>) -> usize {
        if let Some(index) = self.names.get_index_of(&key) {
            return index;
        }
        let (Key::Own(wanted) | Key::Temporary(wanted, _)) = key;
        let (short, long) = (self.short.allocate(wanted, "v"), self.long.allocate(wanted, "v"));
        self.names
            .insert_full(
                key,
                if variable_key(&long) == variable_key(&short) { long } else { short },
            )
            .0
    }

    pub fn get(&mut self, name: &'a VariableName) -> Argument {
        Argument::Variable(self.declare(Key::Own(name.as_str())))
    }

    /// The `index`th variable of a family that the writer needs for itself.
    pub fn temporary(&mut self, family: &'static str, index: usize) -> Argument {
        Argument::Variable(self.declare(Key::Temporary(family, index)))
    }

    /// Which of the family's temporaries an argument is, if any.
    pub fn temporary_index(&self, argument: Argument, family: &str) -> Option<usize> {
        let Argument::Variable(position) = argument else { return None };
        match self.names.get_index(position)? {
            (Key::Temporary(own, index), _) if *own == family => Some(*index),
            _ => None,
        }
    }

    pub fn name(&self, name: &VariableName) -> String {
        self.names.get(&Key::Own(name.as_str())).cloned().unwrap_or_default()
    }

    pub fn into_names(self) -> impl Iterator<Item = String> {
        self.names.into_values()
    }
}
