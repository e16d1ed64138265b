//! Which of the games in a browser are this story's.
//!
//! Many authors' pages share one origin, as on a games site or under `file://`, and a new version
//! often gets a new address. So the files are kept under a *home*, with a claim that describes
//! their story.

use koine_core::Engine;
use koine_core::engine::Sample;
use koine_core::story::{Fingerprint, Ifid};
use serde::{Deserialize, Serialize};

const VERSION: u32 = 1;

/// A story as its latest version was. Pages of any age read it, so it can only gain fields.
#[derive(Serialize, Deserialize)]
pub struct Claim {
    version: u32,
    home: String,
    /// Only one that all versions share.
    ifid: Option<Ifid>,
    title: Option<String>,
    author: Option<String>,
    /// That of the story's file.
    name: String,
    address: String,
    dialect: String,
    sample: Sample,
}

impl Claim {
    /// The claim of a story that is new to the browser.
    pub fn new(engine: &dyn Engine, name: &str, address: &str) -> Claim {
        let (presentation, identity) = (engine.presentation(), engine.identity());
        let mut claim = Claim {
            version: VERSION,
            home: String::new(),
            ifid: presentation.ifid.clone().filter(Ifid::is_uuid),
            title: presentation.title.clone(),
            author: presentation.author.clone(),
            name: name.into(),
            address: address.into(),
            dialect: identity.dialect,
            sample: Sample::of(&identity.texts),
        };
        claim.home = Fingerprint::of(&claim).to_string();
        claim
    }

    /// Takes over the home of the likeliest other version of the story, if there is one.
    pub fn succeed(self, stored: impl Iterator<Item = Claim>) -> Claim {
        let ranked = stored.filter_map(|old| Some((self.likeness(&old)?, old)));
        match ranked.max_by_key(|(likeness, _)| *likeness) {
            Some((_, old)) => Claim { home: old.home, ifid: self.ifid.or(old.ifid), ..self },
            None => self,
        }
    }

    /// How much speaks for the two being one story, if that is enough.
    fn likeness(&self, old: &Claim) -> Option<(bool, i8, usize)> {
        const ENOUGH: i8 = 2;
        let (ifid, title) = (agree(&self.ifid, &old.ifid), agree(&self.title, &old.title));
        let signs = [
            title.map_or(0, |is_same| if is_same { 2 } else { -1 }),
            agree(&self.author, &old.author).map_or(0, |is_same| if is_same { 0 } else { -1 }),
            (self.name == old.name).into(),
            (self.address == old.address).into(),
            if self.sample.is_similar_to(&old.sample) { 1 } else { -1 },
        ];
        let (weight, is_unrelated) = (signs.iter().sum(), self.sample.is_unrelated_to(&old.sample));
        let has_same_place = self.address == old.address && self.name == old.name;
        let is_likely = match ifid {
            // An author who begins with a copy of another story may have left its IFID in.
            Some(true) => !is_unrelated || title == Some(true),
            Some(false) => false,
            // A story that is too small to tell by its texts is known by its address and name.
            None if has_same_place && self.ifid == old.ifid => !is_unrelated && weight > 0,
            None => !is_unrelated && weight >= ENOUGH,
        };
        let likeness = (ifid.is_some(), weight, self.sample.shared_with(&old.sample));
        (is_likely && self.dialect == old.dialect).then_some(likeness)
    }
}

/// Whether they are the same, if both are known.
fn agree<T: PartialEq>(own: &Option<T>, other: &Option<T>) -> Option<bool> {
    Some(own.as_ref()? == other.as_ref()?)
}

#[cfg(test)]
mod tests {
    use super::*;

    const UUIDS: [&str; 2] =
        ["0B7D6C52-91E4-4F0A-8C35-6D2A7E19F4B8", "1B7D6C52-91E4-4F0A-8C35-6D2A7E19F4B8"];

    /// Each word makes one change to a story of twenty texts.
    fn claim(changes: &str) -> Claim {
        let has = |word| changes.split(' ').any(|it| it == word);
        let either = |word, usual: &str| if has(word) { word } else { usual }.to_owned();
        let texts = match changes {
            _ if has("tiny") => 0..1,
            _ if has("other-tiny") => 1..2,
            _ if has("rewritten") => 17..37,
            _ if has("unrelated") => 20..40,
            _ => 0..20,
        };
        let ifid = [has("ifid"), has("other-ifid")].iter().position(|&it| it);
        Claim {
            version: VERSION,
            home: changes.into(),
            ifid: ifid.map(|index| UUIDS[index].parse().unwrap()),
            title: (!has("untitled")).then(|| either("retitled", "Well")),
            author: None,
            name: either("renamed", "well"),
            address: either("moved", "/"),
            dialect: either("converted", "mac"),
            sample: Sample::of(&Vec::from_iter(texts.map(|number| format!("text {number}")))),
        }
    }

    #[test]
    fn a_story_is_known_again_and_told_from_others() {
        for (old, new, is_same) in [
            ("", "moved renamed", true),
            ("", "moved rewritten", true),
            ("", "retitled", true),
            ("", "ifid moved", true),
            ("untitled", "untitled moved", true),
            ("untitled tiny", "untitled other-tiny", true),
            ("untitled", "untitled ifid", true),
            ("ifid", "ifid moved renamed retitled rewritten", true),
            ("ifid", "ifid moved unrelated", true),
            ("", "unrelated", false),
            ("", "moved retitled", false),
            ("tiny", "other-tiny retitled", false),
            ("untitled tiny", "untitled other-tiny moved", false),
            ("ifid", "other-ifid", false),
            ("ifid untitled tiny", "untitled", false),
            ("ifid", "ifid converted", false),
            ("ifid", "ifid retitled unrelated", false),
        ] {
            let home = claim(new).succeed([claim(old)].into_iter()).home;
            assert_eq!(home == old, is_same, "`{old}`, then `{new}`");
        }
    }

    #[test]
    fn the_likeliest_of_several_is_taken_over() {
        let stored = ["moved", "ifid moved renamed", "renamed"].map(claim);
        assert_eq!(claim("ifid").succeed(stored.into_iter()).home, "ifid moved renamed");
    }
}
