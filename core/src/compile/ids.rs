//! One numbering for everything that a value can refer to.

use std::ops::Range;

use crate::Fault;
use crate::story::{Span, Story, Value};

/// What a reference is at run time. Each [`Class`] has a range, in order of definition.
pub(crate) type Id = i32;

pub(crate) const NOTHING: Id = 0;
pub(crate) const CARRIED: Id = 1;
pub(crate) const WORN: Id = 2;

/// A name that the story uses and does not define.
#[derive(Debug, thiserror::Error)]
#[error("there is no {noun} `{name}`")]
pub(crate) struct Undefined {
    pub noun: &'static str,
    pub name: String,
}

impl Undefined {
    pub(crate) fn new(noun: &'static str, name: &str) -> Undefined {
        Undefined { noun, name: name.into() }
    }

    pub(crate) fn at(self, at: Span) -> Fault {
        Fault::new(self.to_string(), at)
    }
}

/// Declares the classes, each with its [`Value`] variant and its table in the story.
macro_rules! classes {
    ($($class:ident $table:ident $noun:literal,)*) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub(crate) enum Class { $($class),* }

        const CLASSES: usize = [$(Class::$class),*].len();

        impl Ids {
            pub(crate) fn new(story: &Story) -> Ids {
                let mut starts = [WORN + 1; CLASSES + 1];
                for (index, count) in [$(story.$table.len()),*].into_iter().enumerate() {
                    starts[index + 1] = starts[index] + count as Id;
                }
                Ids { starts }
            }

            pub(crate) fn named(&self, story: &Story, class: Class, name: &str) -> Result<Id, Undefined> {
                let (index, noun) = match class {
                    $(Class::$class => (story.$table.get_index_of(name), $noun),)*
                };
                index.map(|index| self.id(class, index)).ok_or_else(|| Undefined::new(noun, name))
            }

            pub(crate) fn of(&self, story: &Story, value: &Value) -> Result<Id, Undefined> {
                match value {
                    Value::Nothing => Ok(NOTHING),
                    Value::Number(number) => Ok(*number),
                    Value::Carried => Ok(CARRIED),
                    Value::Worn => Ok(WORN),
                    $(Value::$class(name) => self.named(story, Class::$class, name.as_str()),)*
                }
            }

            /// The reference as the source names it.
            pub(crate) fn value(&self, story: &Story, id: Id) -> Value {
                $(if let Some((name, _)) = self.index(Class::$class, id).and_then(|i| story.$table.get_index(i)) {
                    return Value::$class(name.clone());
                })*
                match id {
                    NOTHING => Value::Nothing,
                    CARRIED => Value::Carried,
                    WORN => Value::Worn,
                    other => Value::Number(other),
                }
            }
        }
    };
}

classes! {
    Place places "place",
    Thing things "thing",
    Direction directions "direction",
    State states "state",
    Verb verbs "verb",
    Word words "word",
    Text texts "text",
    Routine routines "routine",
}

#[derive(Clone, Debug)]
pub(crate) struct Ids {
    starts: [Id; CLASSES + 1],
}

impl Ids {
    pub(crate) fn range(&self, class: Class) -> Range<Id> {
        self.starts[class as usize]..self.starts[class as usize + 1]
    }

    pub(crate) fn id(&self, class: Class, index: usize) -> Id {
        self.starts[class as usize] + index as Id
    }

    pub(crate) fn is(&self, class: Class, id: Id) -> bool {
        self.range(class).contains(&id)
    }

    /// The position in the story's table, if the id is of this class.
    pub(crate) fn index(&self, class: Class, id: Id) -> Option<usize> {
        self.is(class, id).then(|| (id - self.starts[class as usize]) as usize)
    }

    pub(crate) fn count(&self) -> usize {
        self.starts[CLASSES] as usize
    }
}
