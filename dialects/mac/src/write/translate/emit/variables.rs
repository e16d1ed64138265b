//! The game's variables.

use indexmap::IndexMap;
use koine_core::story::{Story, VariableName};

use crate::syntax::game::Argument;
use crate::write::names::VariableNames;

pub struct Variables<'a> {
    spelling: VariableNames,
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
        let mut variables = Variables { spelling: VariableNames::new(), names: IndexMap::new() };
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
        self.names.insert_full(key, self.spelling.allocate(wanted)).0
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
