//! Going from state to state, and remembering the way.

use super::guide::Guide;
use super::player::{Player, Position, Turn};
use super::tree::{Link, Tree};
use super::{Origin, Target};
use crate::compile::ids::Id;
use crate::explore::keys::Awaits;
use crate::explore::relaxed::Estimator;
use crate::explore::step::Input;

/// A position, with the way to it.
#[derive(Clone)]
pub struct Spot {
    pub position: Position,
    pub link: Link,
    /// As [`Guide::situation`] gives it.
    pub situation: u64,
}

impl Spot {
    pub fn here(&self) -> Id {
        self.position.here()
    }

    pub fn cells(&self) -> &[i32] {
        self.position.cells()
    }

    pub fn is_at_prompt(&self) -> bool {
        self.position.awaits == Awaits::Command
    }

    pub fn has_ended(&self) -> bool {
        matches!(self.position.awaits, Awaits::Nothing(..))
    }
}

/// All that one thread needs to play and to estimate.
pub struct Walker<'a> {
    pub guide: &'a Guide<'a>,
    pub player: Player<'a>,
    pub estimator: Option<Estimator<'a>>,
    pub tree: Tree,
    /// Each target that a turn came to, with the way there.
    pub finds: Vec<(Target, Link)>,
    /// Kept for their allocations.
    spare: Vec<Spot>,
}

impl<'a> Walker<'a> {
    /// It stops playing once `may_go_on` refuses its work, since one expansion can take any time.
    pub fn new(guide: &'a Guide<'a>, may_go_on: &'a dyn Fn(u64) -> bool) -> Walker<'a> {
        Walker {
            guide,
            player: Player::new(guide.machine, guide.goal, &guide.is_watched, may_go_on),
            estimator: guide.network().map(|network| Estimator::new(network, guide.layout)),
            tree: Tree::default(),
            finds: Vec::new(),
            spare: Vec::new(),
        }
    }

    pub fn start(&self, origin: &Origin, seed: u64) -> Spot {
        let (state, awaits) = origin.first_state(seed);
        let position = Position { state, awaits };
        Spot { situation: self.guide.situation(&position), position, link: Link::default() }
    }

    pub fn work(&self) -> u64 {
        self.player.work + self.estimator.as_ref().map_or(0, Estimator::work)
    }

    pub fn spend(&mut self, work: usize) {
        self.player.work += work as u64;
    }

    /// `None` at a question, and where no target can be reached. Without a reading it is 0.
    pub fn estimate(&mut self, spot: &Spot) -> Option<u32> {
        match &mut self.estimator {
            _ if !spot.is_at_prompt() => None,
            Some(estimator) => estimator.estimate(&spot.position.state.world),
            None => Some(0),
        }
    }

    /// Whether the reading proves that no target can be reached.
    pub fn is_lost(&mut self, spot: &Spot) -> bool {
        spot.is_at_prompt() && self.estimate(spot).is_none()
    }

    /// The spot after one input, unless the story refuses it.
    pub fn step(&mut self, from: &Spot, input: Input) -> Option<(Spot, Turn)> {
        let mut to = self.spare.pop().unwrap_or_else(|| from.clone());
        let Some(turn) = self.player.play(&from.position, input, &mut to.position) else {
            self.discard(to);
            return None;
        };
        (to.link, to.situation) =
            (self.tree.add(from.link, input), self.guide.situation(&to.position));
        self.spend(self.guide.significant.len() / 6);
        self.finds.extend(turn.prints_goal.then_some((Target::Goal, to.link)));
        self.finds.extend(to.position.ending().map(|rule| (Target::Ending(rule), to.link)));
        Some((to, turn))
    }

    /// Moves the spot on by one input, unless the story refuses it.
    pub fn advance(&mut self, spot: &mut Spot, input: Input) -> Option<Turn> {
        let (next, turn) = self.step(spot, input)?;
        self.discard(std::mem::replace(spot, next));
        Some(turn)
    }

    /// The spot after all of the inputs, if they can be entered.
    pub fn follow(&mut self, from: &Spot, inputs: &[Input]) -> Option<Spot> {
        let mut spot = self.copy(from);
        for &input in inputs {
            self.guide
                .can_enter(&spot.position, input)
                .then(|| self.advance(&mut spot, input))??;
        }
        Some(spot)
    }

    /// The first of the inputs after which the game [is lost](Self::is_lost), as the spots around it.
    /// There is none once the goal is printed.
    pub fn first_fatal(&mut self, from: &Spot, inputs: &[Input]) -> Option<(Spot, Spot)> {
        let mut spots = vec![from.clone()];
        for &input in inputs {
            let (next, _) =
                self.step(spots.last()?, input).filter(|(_, turn)| !turn.prints_goal)?;
            spots.push(next);
        }
        spots.retain(Spot::is_at_prompt);
        let alive = spots.partition_point(|spot| !self.is_lost(spot));
        let mut around = spots.into_iter().skip(alive.checked_sub(1)?);
        around.next().zip(around.next())
    }

    pub fn copy(&mut self, spot: &Spot) -> Spot {
        let Some(mut copy) = self.spare.pop() else { return spot.clone() };
        copy.position.copy_from(&spot.position);
        Spot { position: copy.position, ..*spot }
    }

    pub fn discard(&mut self, spot: Spot) {
        const MOST_SPARE: usize = 256;
        if self.spare.len() < MOST_SPARE {
            self.spare.push(spot);
        }
    }
}
