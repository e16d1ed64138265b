//! Knowing a story again after it has been edited, by a sample of its texts.

use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};

use crate::story::Fingerprint;

const SIZE: usize = 32;
/// Smaller stories may well change all their texts in one edit.
const TELLING_SIZE: usize = 8;

/// A MinHash sketch of a story's [texts](super::Identity::texts): those with the lowest
/// fingerprints stand for all.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Sample(BTreeSet<Fingerprint>);

impl Sample {
    /// Texts without a letter, such as the numbers of places, say nothing about a story.
    pub fn of(texts: &[String]) -> Sample {
        let worded = texts.iter().filter(|text| text.contains(char::is_alphabetic));
        Sample(BTreeSet::from_iter(worded.map(Fingerprint::of)).into_iter().take(SIZE).collect())
    }

    /// How many of the lowest fingerprints of both stories each of them has.
    pub fn shared_with(&self, other: &Sample) -> usize {
        let lowest = self.0.union(&other.0).take(SIZE);
        lowest.filter(|text| self.0.contains(text) && other.0.contains(text)).count()
    }

    /// Whether about a third of their texts are the same, or more.
    pub fn is_similar_to(&self, other: &Sample) -> bool {
        self.shares_one_in(3, other)
    }

    /// Whether they have no text in common, and enough texts for that to tell.
    pub fn is_unrelated_to(&self, other: &Sample) -> bool {
        self.shared_with(other) == 0 && self.0.len().min(other.0.len()) >= TELLING_SIZE
    }

    /// Whether their Jaccard similarity is estimated at `1 / parts` or more.
    pub(crate) fn shares_one_in(&self, parts: usize, other: &Sample) -> bool {
        parts * self.shared_with(other) >= self.0.union(&other.0).count().min(SIZE)
    }
}
