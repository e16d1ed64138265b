//! Makes a way shorter, by leaving out and reordering what it does for as long as it still works.
//!
//! A way is cut into *legs*: a walk, and one input at its end. A walk is found anew when the leg
//! before it is gone, and a leg that no longer has an effect is passed over. So leaving out the taking
//! of a thing also saves dropping it, and the detours to both.

use std::collections::VecDeque;

use rustc_hash::{FxHashMap, FxHashSet};

use super::tree::Link;
use super::walker::{Spot, Walker};
use crate::compile::ids::Id;
use crate::explore::step::Input;

/// A trial is given up once so many of its places cannot be reached.
const MOST_LOST: usize = 2;
/// How long a leg waits for the dice to let it have its effect.
const MOST_WAITS: usize = 3;

#[derive(Clone)]
struct Leg {
    from: Id,
    walk: Vec<Input>,
    place: Id,
    input: Input,
    /// Whether the input changed anything by itself.
    acts: bool,
    /// Where it left the player.
    to: Id,
}

/// Says whether a spot is where the way must lead, given whether its turn printed the goal.
pub type IsThere<'a> = dyn Fn(&mut Walker<'_>, &Spot, bool) -> bool + 'a;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Effort {
    Quick,
    /// Also tries each pair and triple of legs, such as a step there and one back.
    Thorough,
}

pub struct Shortener<'a, 'w> {
    walker: &'a mut Walker<'w>,
    is_there: &'a IsThere<'a>,
    may_go_on: &'a dyn Fn(u64) -> bool,
    legs: Vec<Leg>,
    /// The spot before each leg, and after the last.
    spots: Vec<Spot>,
    /// The last walk that was found from one place to another.
    walks: FxHashMap<(Id, Id), Vec<Input>>,
}

impl<'a, 'w> Shortener<'a, 'w> {
    /// The shortest inputs that it finds from `origin`, before `may_go_on` refuses the walker's work.
    pub fn run(
        walker: &'a mut Walker<'w>,
        origin: &Spot,
        inputs: &[Input],
        is_there: &'a IsThere<'a>,
        effort: Effort,
        may_go_on: &'a dyn Fn(u64) -> bool,
    ) -> Vec<Input> {
        let (spots, walks) = (vec![origin.clone()], FxHashMap::default());
        let mut this = Shortener { walker, is_there, may_go_on, legs: Vec::new(), spots, walks };
        if this.cut(inputs).is_none() {
            return inputs.to_vec();
        }
        let mut size = this.legs.len() / 4;
        while size > 1 {
            this.delete(size);
            size /= 3;
        }
        while this.delete(1) | this.reroute()
            || this.reorder()
            || (effort == Effort::Thorough && this.delete(2) | this.delete(3))
        {}
        this.walker.finds.clear();
        this.walker.tree.between(origin.link, this.end())
    }

    fn end(&self) -> Link {
        self.spots[self.legs.len()].link
    }

    fn cut(&mut self, inputs: &[Input]) -> Option<()> {
        let (mut spot, mut walk) = (self.spots[0].clone(), Vec::new());
        for (left, &input) in (0..inputs.len()).rev().zip(inputs) {
            let (next, turn) = self.walker.step(&spot, input)?;
            let (place, to) = (spot.here(), next.here());
            let is_at_prompt = spot.is_at_prompt() && next.is_at_prompt();
            if left > 0 && is_at_prompt && place != to && next.situation == spot.situation {
                walk.push(input);
            } else {
                let (from, walk) = (self.spots.last()?.here(), std::mem::take(&mut walk));
                self.legs.push(Leg { from, walk, place, input, acts: turn.has_acted, to });
                self.spots.push(next.clone());
            }
            spot = next;
        }
        Some(())
    }

    /// Tries leaving out each run of so many legs.
    fn delete(&mut self, size: usize) -> bool {
        let (mut has_gained, mut end) = (false, self.legs.len());
        while let Some(first) = end.checked_sub(size) {
            has_gained |= self.try_from(first, self.legs[end..].to_vec());
            end = (end - size.div_ceil(2)).min(self.legs.len());
        }
        has_gained
    }

    fn reroute(&mut self) -> bool {
        let mut has_gained = false;
        for index in (0..self.legs.len()).rev() {
            let Some(leg) = self.legs.get(index).filter(|leg| leg.walk.len() > 1).cloned() else {
                continue;
            };
            let walk = self.find_walk(&self.spots[index].clone(), leg.place);
            if let Some(walk) = walk.filter(|walk| walk.len() < leg.walk.len()) {
                has_gained |= self
                    .try_from(index, [&[Leg { walk, ..leg }], &self.legs[index + 1..]].concat());
            }
        }
        has_gained
    }

    /// Tries moving each short run of legs to where the walks promise to be shorter.
    fn reorder(&mut self) -> bool {
        let mut has_gained = false;
        for (size, first) in (1..=4)
            .flat_map(|size| (1..self.legs.len()).map(move |it| (size, it)))
            .collect::<Vec<_>>()
        {
            if first + size >= self.legs.len() || !(self.may_go_on)(self.walker.work()) {
                continue;
            }
            let mut rest = self.legs.clone();
            let moved = Vec::from_iter(rest.drain(first..first + size));
            let detour = |this: &mut Self, at: usize| {
                let (before, after, spot) = (rest[at - 1].to, rest[at].place, at.min(first));
                let walks =
                    [(before, moved[0].place), (moved[size - 1].to, after), (before, after)];
                let [there, back, past] = walks.map(|(from, to)| this.distance(spot, from, to));
                there + back - past
            };
            let now = detour(self, first);
            let mut gains = Vec::from_iter(
                (1..rest.len())
                    .filter(|_| now > 0)
                    .map(|at| (detour(self, at), at.abs_diff(first), at)),
            );
            gains.retain(|gain| gain.0 < now);
            gains.sort_unstable();
            self.walker.spend(40 * rest.len());
            has_gained |= gains.into_iter().take(6).any(|(.., at)| {
                let legs = [&rest[..at], &moved, &rest[at..]].concat();
                self.try_from(at.min(first), legs[at.min(first)..].to_vec())
            });
        }
        has_gained
    }

    /// About how many moves lie between two places, as seen from some spot near this index.
    fn distance(&mut self, index: usize, from: Id, to: Id) -> i64 {
        const FAR: i64 = 1000;
        if from != to && !self.walks.contains_key(&(from, from)) {
            let later = self.spots.iter().rev().find(|it| it.here() == from && !it.has_ended());
            let spot = later.unwrap_or(&self.spots[index]).clone();
            self.walks.insert((from, from), Vec::new());
            self.find_walk(&spot, from);
        }
        if from == to {
            0
        } else {
            self.walks.get(&(from, to)).map_or(FAR, |walk| walk.len() as i64)
        }
    }

    /// Plays these legs in place of those from this index on, and keeps them if that is better.
    fn try_from(&mut self, first: usize, legs: Vec<Leg>) -> bool {
        if !(self.may_go_on)(self.walker.work()) {
            return false;
        }
        self.walker.finds.clear();
        let (mut spots, mut played, mut lost) = (vec![self.spots[first].clone()], Vec::new(), 0);
        let (longest, mut prints_goal) = (self.end().length, false);
        for mut leg in legs {
            let spot = &spots[played.len()];
            let Some(there) = self.walk(spot, &mut leg) else {
                lost += 1;
                if lost > MOST_LOST {
                    return false;
                }
                continue;
            };
            let Some((next, has_printed)) = self.act(there, &mut leg) else { continue };
            if next.link.length >= longest {
                return false;
            }
            let is_over = has_printed || next.has_ended();
            (prints_goal, leg.to) = (has_printed, next.here());
            spots.push(next);
            played.push(leg);
            if is_over && (self.is_there)(self.walker, &spots[played.len()], prints_goal) {
                break;
            }
        }
        let last = &spots[played.len()];
        let is_better =
            last.link.length < longest && (self.is_there)(self.walker, last, prints_goal);
        if is_better {
            self.legs.splice(first.., played);
            self.spots.splice(first.., spots);
        }
        is_better
    }

    /// The spot after the leg's input, and whether it printed the goal. Waits become part of its walk.
    fn act(&mut self, mut spot: Spot, leg: &mut Leg) -> Option<(Spot, bool)> {
        for _ in 0..=MOST_WAITS {
            let can_enter = self.walker.guide.can_enter(&spot.position, leg.input);
            let (next, turn) = can_enter.then(|| self.walker.step(&spot, leg.input))??;
            if turn.has_acted || turn.prints_goal || !leg.acts {
                self.walker.discard(spot);
                return Some((next, turn.prints_goal));
            }
            let wait = self.walker.guide.wait.filter(|_| turn.has_rolled)?;
            self.walker.discard(next);
            (spot, _) = self.walker.step(&spot, wait)?;
            leg.walk.push(wait);
        }
        None
    }

    /// Goes to the leg's place: as before if that works, else by another walk, which the leg keeps.
    fn walk(&mut self, spot: &Spot, leg: &mut Leg) -> Option<Spot> {
        let from = spot.here();
        if from == leg.place {
            leg.walk.clear();
        } else if from != leg.from {
            leg.walk = self.walks.get(&(from, leg.place)).cloned().unwrap_or_default();
        }
        leg.from = from;
        let has_arrived = |there: &Spot| there.here() == leg.place && !there.has_ended();
        self.walker.follow(spot, &leg.walk).filter(has_arrived).or_else(|| {
            leg.walk = self.find_walk(spot, leg.place)?;
            self.walker.follow(spot, &leg.walk)
        })
    }

    fn find_walk(&mut self, start: &Spot, place: Id) -> Option<Vec<Input>> {
        let from = start.here();
        find_walk(self.walker, start, place, |to, walk| {
            _ = self.walks.insert((from, to), walk.to_vec())
        })
    }
}

/// A shortest walk to another place. `note` gets those to the places that are no further, and for the
/// spot's own place to all.
pub fn find_walk(
    walker: &mut Walker<'_>,
    start: &Spot,
    place: Id,
    mut note: impl FnMut(Id, &[Input]),
) -> Option<Vec<Input>> {
    let (mut waiting, mut seen) =
        (VecDeque::from([start.clone()]), FxHashSet::from_iter([start.here()]));
    while let Some(spot) = waiting.pop_front().filter(Spot::is_at_prompt) {
        for input in walker.guide.moves(&spot.position) {
            let Some((next, _)) = walker.step(&spot, input) else { continue };
            let here = next.here();
            if !next.is_at_prompt() || !seen.insert(here) {
                walker.discard(next);
                continue;
            }
            let walk = walker.tree.between(start.link, next.link);
            walker.spend(walk.len());
            note(here, &walk);
            if here == place {
                return Some(walk);
            }
            waiting.push_back(next);
        }
        walker.discard(spot);
    }
    None
}
