//! Telling whether a story is the one that a game was saved in.

use std::fmt;
use std::hash::Hasher;

use serde::{Deserialize, Serialize};

use super::{NodeMut, Part, Story};

/// A 64-bit FNV-1a hash of a value's RON. Saves hold it, so it must not depend on the platform.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Fingerprint(u64);

impl Fingerprint {
    /// The fingerprint of any value.
    pub fn of(value: &impl Serialize) -> Fingerprint {
        Fingerprint::of_any(value)
    }

    /// RON's writer is large, so it is built once and not for each type.
    fn of_any(value: &dyn erased_serde::Serialize) -> Fingerprint {
        struct Sink(fnv::FnvHasher);
        impl fmt::Write for Sink {
            fn write_str(&mut self, text: &str) -> fmt::Result {
                self.0.write(text.as_bytes());
                Ok(())
            }
        }
        let mut sink = Sink(fnv::FnvHasher::default());
        // What nests too deeply for RON is known by what comes before it.
        _ = ron::Options::default().with_recursion_limit(1024).to_writer(&mut sink, value);
        Fingerprint(sink.0.finish())
    }
}

impl fmt::Display for Fingerprint {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:016x}", self.0)
    }
}

/// Whether a fingerprint covers the words that a story prints.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Wording {
    Counts,
    IsIgnored,
}

/// A story's fingerprints, with its wording and without.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Fingerprints(pub(crate) [Fingerprint; 2]);

impl Story {
    /// What saves know it by, for [`Environment::knowing`](crate::Environment::knowing).
    pub fn fingerprints(&self) -> Fingerprints {
        Fingerprints([Wording::Counts, Wording::IsIgnored].map(|it| self.fingerprint(it)))
    }

    /// Covers the author's world, words and rules. Positions and the library are left out, so that
    /// a new comment, a pack and a new version of Koine all leave it the same story.
    pub(crate) fn fingerprint(&self, wording: Wording) -> Fingerprint {
        let mut story = self.unfurnished().into_owned();
        story.variables.retain(|_, variable| !variable.library);
        story.attributes.retain(|_, attribute| !attribute.library);
        story.states.retain(|_, state| !state.library);
        story.verbs.retain(|_, verb| !verb.library);
        story.texts.retain(|_, passage| !passage.library);
        story.routines.retain(|_, routine| !routine.library);
        story.forget_spans();
        if wording == Wording::IsIgnored {
            story.rewrite(&mut |node| {
                if let NodeMut::Text(text) = node {
                    text.parts.retain(|part| !matches!(part, Part::Plain(_)));
                }
            });
        }
        let mut foreign = Vec::new();
        if let Some(source) = &self.foreign {
            foreign.extend(source.lines.iter().map(|line| line.1.clone()));
            // The calls are in the rules already, but existing saves hold a hash of this spelling.
            let calls = self.foreign_calls().into_keys();
            foreign
                .extend(calls.map(|(name, argument)| format!("'called by \\P[{name}:{argument}]")));
        }
        let Story { library, places, things, attributes, states, variables, .. } = &story;
        let Story { verbs, words, texts, routines, .. } = &story;
        let world = (places, things, attributes, states, variables);
        Fingerprint::of(&(&library.settings, world, verbs, words, texts, routines, foreign))
    }
}
