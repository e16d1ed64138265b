//! Names for variables, which must differ in their first eight letters.

use koine_common::passes::{NameRules, Names};

use crate::syntax::game::NAME_LENGTH;
use crate::syntax::vocabulary::{is_reserved, variable_key};

/// The letters past the first eight only help the reader.
const LONGEST: usize = 32;

pub struct VariableNames {
    short: Names,
    long: Names,
}

impl VariableNames {
    pub fn new() -> VariableNames {
        let allows = |c: char| c.is_alphanumeric() || c == '_';
        let rules = NameRules { longest: NAME_LENGTH, allows, fold: variable_key, is_reserved };
        let long = Names::new(NameRules { longest: LONGEST, fold: str::to_lowercase, ..rules });
        VariableNames { short: Names::new(rules), long }
    }

    pub fn allocate(&mut self, wanted: &str) -> String {
        let (short, long) = (self.short.allocate(wanted, "v"), self.long.allocate(wanted, "v"));
        if variable_key(&long) == variable_key(&short) { long } else { short }
    }
}
