//! A story's places and the ways between them, read off its exits and rules without playing it.
//!
//! `finder` walks the rules. `cases` tells from a rule's conditions where the player is and what
//! was typed, `homes` where the things lie that the rule needs, and `wording` how it all reads.

mod cases;
mod finder;
mod homes;
mod wording;

use std::sync::Arc;

use indexmap::IndexMap;

use crate::story::Bearing;
use crate::{Machine, Session, Setup};

/// What there is to draw.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Map {
    /// The story's places in order, and last *anywhere* if a way begins there.
    pub spots: Vec<Spot>,
    /// No two have the same ends and the same means.
    pub ways: Vec<Way>,
    /// The spot of the first command.
    pub start: usize,
}

/// A place, or *anywhere*.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Spot {
    /// As the source names it, which is a number in some dialects.
    pub name: String,
    /// Its label, or else its first words, or else its name.
    pub title: String,
    /// Whether it stands for rules whose place cannot be told.
    pub is_anywhere: bool,
}

/// One way to leave a spot. It may lead back to the same one.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Way {
    /// The index of the spot that it leaves.
    pub from: usize,
    /// The index of the spot that it leads to.
    pub to: usize,
    /// What the player does.
    pub means: Means,
    /// Whether it is there from the start, and needs no rule.
    pub is_fixed: bool,
}

/// What the player does to take a way.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Means {
    /// Goes in a direction.
    Direction {
        /// Its printed name.
        label: String,
        /// Its abbreviation in the story's language, or else its name.
        short: String,
        /// Where it points, if that is known.
        bearing: Option<Bearing>,
    },
    /// Types this command.
    Command(String),
    /// Follows the link with this text.
    Link(String),
    /// Nothing that can be named: the story moves the player.
    Event,
}

impl Means {
    /// The direction, command or link in full.
    pub fn label(&self) -> &str {
        match self {
            Means::Direction { label, .. } | Means::Command(label) | Means::Link(label) => label,
            Means::Event => "",
        }
    }

    /// Where a direction points.
    pub fn bearing(&self) -> Option<Bearing> {
        if let Means::Direction { bearing, .. } = self { *bearing } else { None }
    }
}

impl Map {
    /// Reads the machine's story.
    pub fn of(machine: &Arc<Machine>) -> Map {
        let story = machine.story();
        // The opening rules may move the player.
        let opening = Session::new(machine.clone(), Setup::new(1)).ok();
        let start =
            opening.and_then(|session| story.places.get_index_of(session.place())).unwrap_or(0);
        let anywhere = story.places.len();

        let mut fixed = IndexMap::new();
        for Way { from, to, means, is_fixed } in finder::ways(story, start) {
            let is_opening = (from, to, &means) == (anywhere, start, &Means::Event);
            // A rule that leaves the player where they are only shows the place again.
            let is_idle = from == to && matches!(means, Means::Command(_) | Means::Event);
            if !is_opening && !is_idle {
                *fixed.entry((from, to, means)).or_insert(false) |= is_fixed;
            }
        }
        let way = |((from, to, means), is_fixed)| Way { from, to, means, is_fixed };
        let ways = Vec::from_iter(fixed.into_iter().map(way));

        let mut spots = Vec::from_iter(story.places.iter().map(|(name, place)| Spot {
            name: name.to_string(),
            title: wording::title(place).unwrap_or_else(|| name.to_string()),
            is_anywhere: false,
        }));
        if ways.iter().any(|way| way.from == anywhere) {
            spots.push(Spot { name: String::new(), title: "anywhere".into(), is_anywhere: true });
        }
        Map { spots, ways, start }
    }
}
