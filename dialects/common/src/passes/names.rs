//! Names and numbers for a target, as near to the source's names as its rules allow.

use std::collections::{HashMap, HashSet};

use indexmap::IndexSet;
use koine_core::story::*;
use unicode_normalization::UnicodeNormalization;

/// What a target takes as a name.
#[derive(Clone, Copy)]
pub struct NameRules {
    /// The most characters that it tells apart.
    pub longest: usize,
    /// Whether a name may hold this character. Letters a to z, digits and `_` must be allowed.
    pub allows: fn(char) -> bool,
    /// Two names that fold alike are the same name.
    pub fold: fn(&str) -> String,
    /// Whether a name is the target's own.
    pub is_reserved: fn(&str) -> bool,
}

/// Hands out names that are valid and distinct. Ask for the author's names first.
pub struct Names {
    rules: NameRules,
    taken: HashSet<String>,
    last_suffix: HashMap<String, usize>,
}

impl Names {
    /// No name is taken yet.
    pub fn new(rules: NameRules) -> Names {
        Names { rules, taken: HashSet::new(), last_suffix: HashMap::new() }
    }

    /// A new name like `wanted`. One that would not begin with a letter gets `prefix`.
    pub fn allocate(&mut self, wanted: &str, prefix: &str) -> String {
        let NameRules { longest, fold, is_reserved, .. } = self.rules;
        let mut stem = self.spell(wanted);
        if !stem.starts_with(char::is_alphabetic) {
            stem.insert_str(0, prefix);
        }
        let cut = |length: usize| stem.chars().take(length).collect::<String>();
        let mut name = cut(longest);
        let suffix = self.last_suffix.entry(fold(&name)).or_insert(1);
        while is_reserved(&name) || !self.taken.insert(fold(&name)) {
            *suffix += 1;
            let digits = suffix.to_string();
            name = cut(longest.saturating_sub(digits.len()).max(1)) + &digits;
        }
        name
    }

    fn spell(&self, wanted: &str) -> String {
        let mut name = String::new();
        for letter in wanted.nfc() {
            match letter {
                _ if (self.rules.allows)(letter) => name.push(letter),
                'ß' => name.push_str("ss"),
                _ => {
                    let before = name.len();
                    name.extend(letter.nfkd().filter(char::is_ascii_alphanumeric));
                    name.extend("äöüÄÖÜ".contains(letter).then_some('e'));
                    if name.len() == before && !name.ends_with('_') {
                        name.push('_');
                    }
                }
            }
        }
        name.trim_matches('_').to_owned()
    }
}

/// A number for each value of a story, for targets whose variables hold only numbers.
///
/// Nothing is 0. Then come places, things, `Carried`, `Worn`, directions, states, verbs, words,
/// texts and routines, each in order of definition.
pub struct Numbering(IndexSet<Value>);

impl Numbering {
    /// Numbers the values of this story.
    pub fn of(story: &Story) -> Numbering {
        let mut all = IndexSet::from([Value::Nothing]);
        all.extend(story.places.keys().cloned().map(Value::Place));
        all.extend(story.things.keys().cloned().map(Value::Thing));
        all.extend([Value::Carried, Value::Worn]);
        all.extend(story.directions.keys().cloned().map(Value::Direction));
        all.extend(story.states.keys().cloned().map(Value::State));
        all.extend(story.verbs.keys().cloned().map(Value::Verb));
        all.extend(story.words.keys().cloned().map(Value::Word));
        all.extend(story.texts.keys().cloned().map(Value::Text));
        all.extend(story.routines.keys().cloned().map(Value::Routine));
        Numbering(all)
    }

    /// The number that stands for a value. A number stands for itself.
    pub fn number(&self, value: &Value) -> i32 {
        match value {
            Value::Number(number) => *number,
            _ => self.0.get_index_of(value).map_or(0, |index| index as i32),
        }
    }

    /// Every value, by its number.
    pub fn values(&self) -> &IndexSet<Value> {
        &self.0
    }
}
