//! A host for running set-up code while the book is being read.

use std::collections::BTreeSet;

use koine_core::{Fault, Host, Memory, limits};

use super::value::fault;

/// A world with no pages, whose dice fall the same way at every reading.
pub struct DryRun<'a> {
    has_picture: &'a dyn Fn(&str) -> bool,
    flags: BTreeSet<String>,
    memory: Memory,
    seed: u8,
    pub rolled: bool,
    steps: u32,
}

impl<'a> DryRun<'a> {
    pub fn with_seed(has_picture: &'a dyn Fn(&str) -> bool, seed: u8) -> Self {
        let (flags, memory) = Default::default();
        DryRun { has_picture, flags, memory, seed, rolled: false, steps: 0 }
    }

    /// Whether the code did more than set variables.
    pub fn has_effects(&self) -> bool {
        self.rolled || !self.flags.is_empty()
    }
}

impl Host for DryRun<'_> {
    fn place(&self) -> &str {
        ""
    }

    fn has_place(&self, _: &str) -> bool {
        false
    }

    fn has_picture(&self, file: &str) -> bool {
        (self.has_picture)(file)
    }

    fn flag(&self, name: &str) -> bool {
        self.flags.contains(name)
    }

    fn library_flag(&self, _: &str) -> bool {
        false
    }

    fn set_flag(&mut self, name: &str, on: bool) {
        _ = if on { self.flags.insert(name.into()) } else { self.flags.remove(name) };
    }

    fn flags(&self) -> Vec<String> {
        self.flags.iter().cloned().collect()
    }

    fn memory(&self) -> &Memory {
        &self.memory
    }

    fn memory_mut(&mut self) -> &mut Memory {
        &mut self.memory
    }

    fn roll(&mut self, sides: u32) -> u32 {
        use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};
        self.rolled = true;
        self.steps = self.steps.saturating_add(1);
        let mixed =
            BuildHasherDefault::<DefaultHasher>::default().hash_one((self.seed, self.steps));
        (mixed % u64::from(sides.max(1))) as u32
    }

    fn spend(&mut self, steps: u32) -> Result<(), Fault> {
        self.steps = self.steps.saturating_add(steps);
        match self.steps {
            0..=limits::TURN_STEPS => Ok(()),
            _ => Err(fault("it runs past the limit of 10 million steps")),
        }
    }
}
