//! Dead ends beside a winning way.
//!
//! An input is fatal if the game could be won before it and cannot after. The reading proves the
//! second half. For the first, the state before it is on the way, or the way can be rejoined from it.

use indexmap::IndexMap;
use rustc_hash::FxHashMap;

use super::guide::Guide;
use super::macros::{Macros, Successors};
use super::shorten::find_walk;
use super::walker::{Spot, Walker};
use super::{Allowance, Basis, DeadEnd, Origin, Way};
use crate::compile::layout::HERE;
use crate::explore::findings::Suspect;
use crate::explore::step::{Change, Input};

/// An input that was harmless in a place is tried there again only after so many steps of the way.
const REST: usize = 8;

struct All(Vec<Spot>);

impl Successors for All {
    fn add(&mut self, _: &Walker<'_>, spot: &Spot, _: bool) {
        self.0.push(spot.clone());
    }

    fn pass(&mut self, spot: &Spot) {
        self.0.push(spot.clone());
    }
}

/// One for each suspect that it finds, the nearest first, and the work that this took.
pub fn beside(
    guide: &Guide<'_>,
    origin: &Origin,
    way: &Way,
    allowance: Allowance<'_>,
) -> (Vec<DeadEnd>, u64) {
    let may_go_on = |work| allowance.check(work).is_ok();
    let (mut walker, mut macros, mut found) =
        (Walker::new(guide, &may_go_on), Macros::default(), IndexMap::new());
    let (mut spot, mut tried) = (walker.start(origin, way.seed), FxHashMap::default());
    for (index, &input) in way.inputs.iter().enumerate() {
        let mut successors = All(Vec::new());
        if walker.estimate(&spot).is_some() {
            macros.expand(&mut walker, &spot, &mut successors);
        }
        for end in successors.0.iter().filter(|it| it.is_at_prompt()) {
            let inputs = walker.tree.between(spot.link, end.link);
            let next_try = tried.entry((end.here(), inputs.last().copied())).or_insert(0);
            if (index < *next_try && inputs.len() > 1) || !may_go_on(walker.work()) {
                continue;
            }
            *next_try = index + REST;
            let around = walker.is_lost(end).then(|| walker.first_fatal(&spot, &inputs)).flatten();
            let Some((before, after)) = around else { continue };
            // After a question it is not known whether the command or the answer was fatal.
            let &[fatal] = &walker.tree.between(before.link, after.link)[..] else { continue };
            let suspect = blame(&mut walker, &before, fatal, &after);
            if !found.contains_key(&suspect)
                && can_rejoin(&mut walker, &before, &spot, &way.inputs[index..])
            {
                let inputs = walker.tree.between(Default::default(), after.link);
                let walkthrough = origin.replay((way.seed, inputs), |game| !game.frame().ended());
                found.extend(walkthrough.map(|walkthrough| (suspect, walkthrough)));
            }
        }
        walker.finds.clear();
        match walker.step(&spot, input).filter(|_| may_go_on(walker.work())) {
            Some((next, _)) => spot = next,
            None => break,
        }
    }
    found.sort_by(|_, a, _, b| a.entries.len().cmp(&b.entries.len()));
    let described = found.into_iter().map(|(suspect, walkthrough)| {
        let (at, cause) = suspect.describe(guide.machine);
        DeadEnd { at, cause, walkthrough: Some(walkthrough), basis: Basis::RelaxedReading }
    });
    (described.collect(), walker.work())
}

/// The likeliest of the turn's changes. One whose undoing brings a target back in reach comes first.
fn blame(walker: &mut Walker<'_>, before: &Spot, input: Input, after: &Spot) -> Suspect {
    let (guide, old) = (walker.guide, before.cells());
    let places = (before.here(), after.here());
    let mut changes = walker.player.changes(&before.position, input);
    changes.retain(|&(cell, _)| {
        (cell as usize) < guide.layout.lasting && old[cell as usize] != after.cells()[cell as usize]
    });
    let suspects = changes.into_iter().map(|(cell, rule)| {
        let mut undone = after.clone();
        undone.position.state.world.cells[cell as usize] = old[cell as usize];
        let is_cause = !walker.is_lost(&undone);
        let suspect =
            Suspect::of(Change { cell, rule }, input, guide.layout.thing_of(cell), || places);
        ((!is_cause, cell != HERE && !guide.is_watched[cell as usize], suspect.rank()), suspect)
    });
    suspects.min_by_key(|it| it.0).map_or(Suspect::Exit(places.0, places.1), |it| it.1)
}

/// Whether the player can go from `aside` to the place of a spot on the way, and win by the rest.
fn can_rejoin(walker: &mut Walker<'_>, aside: &Spot, spot: &Spot, rest: &[Input]) -> bool {
    if aside.link.length == spot.link.length {
        return true;
    }
    let place = spot.here();
    let walk = if aside.here() == place {
        Some(Vec::new())
    } else {
        find_walk(walker, aside, place, |_, _| {})
    };
    let back = walk.and_then(|walk| walker.follow(aside, &walk));
    walker.finds.clear();
    back.and_then(|back| walker.follow(&back, rest));
    walker.finds.iter().any(|find| walker.guide.goal.is_none() || find.0 == super::Target::Goal)
}
