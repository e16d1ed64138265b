//! Names, one type for each thing that can have one.

use std::borrow::Borrow;
use std::fmt;

use ecow::EcoString;
use serde::{Deserialize, Serialize};

// Most names fit inside an `EcoString`, which spares a large story a million allocations.
macro_rules! names {
    ($($(#[$doc:meta])* $name:ident,)*) => {$(
        $(#[$doc])*
        #[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
        #[serde(transparent)]
        pub struct $name(EcoString);

        impl $name {
            /// The name as the source spells it.
            pub fn as_str(&self) -> &str {
                &self.0
            }
        }

        impl From<&str> for $name {
            fn from(name: &str) -> Self {
                Self(name.into())
            }
        }

        impl From<String> for $name {
            fn from(name: String) -> Self {
                Self(name.into())
            }
        }

        impl From<&$name> for $name {
            fn from(name: &$name) -> Self {
                name.clone()
            }
        }

        impl Borrow<str> for $name {
            fn borrow(&self) -> &str {
                &self.0
            }
        }

        impl fmt::Display for $name {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                self.0.fmt(f)
            }
        }
    )*};
}

names! {
    /// Names a [`Place`](super::Place).
    PlaceName,
    /// Names a [`Thing`](super::Thing).
    ThingName,
    /// Names a [`Direction`](super::Direction).
    DirectionName,
    /// Names an [`Attribute`](super::Attribute).
    AttributeName,
    /// Names a [`ThingState`](super::ThingState).
    StateName,
    /// Names a [`Variable`](super::Variable).
    VariableName,
    /// Names a [`Verb`](super::Verb).
    VerbName,
    /// Names a [`Word`](super::Word).
    WordName,
    /// Names a [`Passage`](super::Passage).
    TextName,
    /// Names a [`Routine`](super::Routine).
    RoutineName,
    /// Names rules that a place, thing or verb carries, such as its description.
    HookName,
    /// Names a fixed value that a thing carries, such as what a key opens.
    PropertyName,
}
