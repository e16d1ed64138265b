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
    /// For each stem and each number of digits, the lowest suffix that may be free. Names that
    /// are cut to the same stem share it.
    next_suffix: HashMap<(String, u32), u64>,
}

impl Names {
    /// No name is taken yet.
    pub fn new(rules: NameRules) -> Names {
        Names { rules, taken: HashSet::new(), next_suffix: HashMap::new() }
    }

    /// A new name like `wanted`. One that would not begin with a letter gets `prefix`.
    pub fn allocate(&mut self, wanted: &str, prefix: &str) -> String {
        let NameRules { longest, fold, is_reserved, .. } = self.rules;
        let mut stem = self.spell(wanted);
        if !stem.starts_with(char::is_alphabetic) {
            stem.insert_str(0, prefix);
        }
        let cut = |length: usize| stem.chars().take(length).collect::<String>();
        let mut take = |name: &String| !is_reserved(name) && self.taken.insert(fold(name));
        let (mut name, mut digits) = (Some(cut(longest)).filter(&mut take), 0);
        loop {
            if let Some(name) = name {
                return name;
            }
            digits += 1;
            let stem = cut(longest.saturating_sub(digits as usize).max(1));
            let lowest = 10u64.pow(digits - 1).max(2);
            let next = self.next_suffix.entry((fold(&stem), digits)).or_insert(lowest);
            let suffixes = (*next..10u64.pow(digits)).inspect(|suffix| *next = suffix + 1);
            name = suffixes.map(|suffix| format!("{stem}{suffix}")).find(&mut take);
        }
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
