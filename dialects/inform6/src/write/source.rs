//! The names, values and variables of the source that is being written.

use std::collections::HashMap;

use koine_common::Loss;
use koine_common::passes::edit::name_of;
use koine_common::passes::{NameRules, Names, Numbering};
use koine_core::story::*;

use super::alphabet::Alphabet;

/// Of the Z-machine's 233 globals, this many are for the story. The rest of its variables share an array.
const MOST_GLOBALS: usize = 160;
/// The Z-machine's numbers go from minus this to this.
pub(super) const LARGEST: i32 = i16::MAX as i32;
/// Lists are wrapped at this column.
const WIDTH: usize = 96;

/// The compiler's own names that begin with one of the story's prefixes.
const PREDEFINED: [&str; 2] = ["TARGET_ZCODE", "TARGET_GLULX"];

/// Every name of the story's has a prefix with `_`, which the runtime's own names avoid.
const NAMES: NameRules = NameRules {
    longest: 32,
    allows: |letter| letter.is_ascii_alphanumeric() || letter == '_',
    fold: str::to_ascii_lowercase,
    is_reserved: |name| {
        let is_bare = !name.contains('_') && !name.ends_with(|last: char| last.is_ascii_digit());
        is_bare || PREDEFINED.iter().any(|own| own.eq_ignore_ascii_case(name))
    },
};

pub(super) struct Source<'a> {
    pub story: &'a Story,
    pub alphabet: Alphabet,
    pub numbering: Numbering,
    pub text: String,
    pub losses: Vec<Loss>,
    /// The bytes of the arrays so far.
    pub memory: usize,
    /// The routines that long conditions have become, and that are yet to be written.
    pub tests: Vec<String>,
    names: Names,
    known: HashMap<(&'static str, String), String>,
    /// How each variable is read and written.
    variables: HashMap<&'a VariableName, String>,
}

impl<'a> Source<'a> {
    pub fn new(story: &'a Story, alphabet: Alphabet, losses: Vec<Loss>) -> Source<'a> {
        let (numbering, names) = (Numbering::of(story), Names::new(NAMES));
        Source {
            story,
            alphabet,
            numbering,
            text: String::new(),
            losses,
            memory: 0,
            tests: Vec::new(),
            names,
            known: HashMap::new(),
            variables: HashMap::new(),
        }
    }

    pub fn line(&mut self, line: impl AsRef<str>) {
        self.text.push_str(line.as_ref());
        self.text.push('\n');
    }

    pub fn heading(&mut self, title: &str) {
        self.line(format!("\n! ---- {title} ----\n"));
    }

    pub fn constant(&mut self, name: &str, value: impl ToString) {
        self.line(format!("Constant {name} = {};", value.to_string()));
    }

    pub fn lose(&mut self, message: impl Into<String>, at: Span) {
        self.losses.push(Loss::new(message, at));
    }

    pub fn fresh(&mut self, prefix: &str, name: &str) -> String {
        self.names.allocate(&format!("{prefix}_{name}"), "")
    }

    /// The same name each time.
    pub fn name(&mut self, prefix: &'static str, name: &str) -> String {
        if let Some(known) = self.known.get(&(prefix, name.to_owned())) {
            return known.clone();
        }
        let fresh = self.fresh(prefix, name);
        self.known.insert((prefix, name.to_owned()), fresh.clone());
        fresh
    }

    pub fn value(&mut self, value: &Value) -> String {
        let prefix = match value {
            Value::Nothing => return "0".into(),
            Value::Number(number) => return (*number).clamp(-LARGEST, LARGEST).to_string(),
            Value::Carried => return "CARRIED".into(),
            Value::Worn => return "WORN".into(),
            Value::Place(_) => "place",
            Value::Thing(_) => "thing",
            Value::Direction(_) => "way",
            Value::State(_) => "state",
            Value::Verb(_) => "verb",
            Value::Word(_) => "word",
            Value::Text(_) => "text",
            Value::Routine(_) => "target",
        };
        self.name(prefix, &name_of(value))
    }

    pub fn variable(&self, name: &VariableName) -> String {
        self.variables.get(name).cloned().unwrap_or_else(|| "0".into())
    }

    pub fn declare_variables(&mut self) {
        let mut variables = Vec::from_iter(&self.story.variables);
        variables.sort_by_key(|(_, variable)| variable.library);
        let mut others = Vec::new();
        for (position, (name, variable)) in variables.into_iter().enumerate() {
            let (mut spelt, initial) =
                (self.name("var", name.as_str()), self.value(&variable.initial));
            if position < MOST_GLOBALS {
                self.line(format!("Global {spelt} = {initial};"));
            } else {
                self.constant(&spelt, others.len());
                others.push(initial);
                spelt = format!("more-->{spelt}");
            }
            self.variables.insert(name, spelt);
            let (min, max) = match (variable.kind, &variable.initial) {
                (Kind::Number { min, max }, _) => (min, max),
                (_, Value::Number(number)) => (*number, *number),
                _ => (0, 0),
            };
            if !variable.library && (min < -LARGEST || max > LARGEST) {
                self.lose(
                    format!("`{name}` stops at ±{LARGEST}, the end of the Z-machine's numbers"),
                    variable.at,
                );
            }
        }
        if !others.is_empty() {
            self.array("more", Width::Word, [others]);
        }
    }

    /// An array, with a line for each row.
    pub fn array(&mut self, name: &str, width: Width, rows: impl IntoIterator<Item = Vec<String>>) {
        let mut count = 0;
        self.text += &format!("Array {name} {}", if width == Width::Word { "-->" } else { "->" });
        for row in rows {
            let mut column = WIDTH;
            for item in row {
                if column + item.len() >= WIDTH {
                    self.text += "\n   ";
                    column = 3;
                }
                // A minus sign would subtract from the item before.
                self.text +=
                    &if item.starts_with('-') { format!(" ({item})") } else { format!(" {item}") };
                column += item.len() + 1;
                count += 1;
            }
        }
        // One number alone would be the array's size.
        self.text += &" 0".repeat(2usize.saturating_sub(count));
        self.text += ";\n";
        self.memory += count * width as usize;
    }
}

/// The bytes of an array's item.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Width {
    Byte = 1,
    Word = 2,
}
