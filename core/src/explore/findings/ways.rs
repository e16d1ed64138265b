//! Gives each finding its walkthrough, in what is left of the allowance and a little more.

use super::*;
use crate::explore::Allowance;

/// The work that walkthroughs may take once the allowance has run out.
const OVERTIME: u64 = WORK_PER_SECOND;
/// The work that the hunt for one rare outcome's seed may take.
const WORK_ON_HUNT: u64 = 3 * WORK_PER_SECOND;

/// Why the allowance ran out, and the work at which the overtime will.
type Overtime = Option<(Limit, u64)>;

impl Explored<'_> {
    /// One for each finish, and what stopped the search meanwhile, if anything did.
    ///
    /// The easy ones come first, so that no rare outcome uses up what they need.
    pub(super) fn walkthroughs(
        &mut self,
        wanted: &[Finish<'_>],
        knows_distances: bool,
    ) -> (Vec<Option<Walkthrough>>, Option<Limit>) {
        let (mut overtime, mut ways, mut rare) = (None, vec![None; wanted.len()], Vec::new());
        for (index, &finish) in wanted.iter().enumerate() {
            let found = self.persist(&mut overtime, |this, _| {
                let path = finish.path(this.graph);
                let inputs = this.inputs_along(&path, finish)?;
                let route = this.direct_route(&path, &inputs, finish);
                (route.is_some() || this.stepper.may_go_on()).then_some((path, inputs, route))
            });
            match found {
                Some((_, _, Some(route))) => {
                    ways[index] = self.play(route, finish, knows_distances)
                }
                Some((path, inputs, None)) => rare.push((index, path, inputs)),
                None => {}
            }
        }
        for (left, (index, path, inputs)) in (1..=rare.len() as u64).rev().zip(rare) {
            let finish = wanted[index];
            let route = self.persist(&mut overtime, |this, work_left| {
                this.hunt(&path, &inputs, finish, WORK_ON_HUNT.min(work_left / left))
            });
            ways[index] = route.and_then(|route| {
                let is_shortest = knows_distances && route.1.len() == path.len();
                self.play(route, finish, is_shortest)
            });
        }
        (ways, overtime.map(|(limit, _)| limit))
    }

    /// Tries something, and again in overtime if the allowance runs out first. It is told how much
    /// work is left, as far as that is known.
    fn persist<T>(
        &mut self,
        overtime: &mut Overtime,
        attempt: impl Fn(&mut Self, u64) -> Option<T>,
    ) -> Option<T> {
        if overtime.is_none() {
            if let Some(found) = self.stepper.may_go_on().then(|| attempt(self, u64::MAX)).flatten()
            {
                return Some(found);
            }
            let (limit, end) = (self.stepper.totals().stop?, self.stepper.totals().work + OVERTIME);
            *overtime = Some((limit, end));
            self.stepper.allow(Allowance::overtime(end));
        }
        let work_left = (*overtime)?.1.saturating_sub(self.stepper.totals().work);
        self.stepper.may_go_on().then(|| attempt(self, work_left))?
    }

    fn play(&mut self, route: Route, finish: Finish<'_>, is_shortest: bool) -> Option<Walkthrough> {
        let Context { machine, origin, goal, .. } = self.context;
        self.stepper.spend(origin.work_of_replay(route.1.len()) as usize);
        let is_expected = |game: &Session| match finish {
            Finish::Goal(_) => goal.is_some_and(|goal| goal.is_in(&game.frame().text())),
            Finish::Ending(node) => {
                let position = State::of(game).map(|state| machine.position(&state.thread));
                game.frame().ended()
                    && matches!(self.awaits(node), Awaits::Nothing(at, _) if position == Some(*at))
            }
            Finish::Trap(_) => !game.frame().ended(),
        };
        let realise = |command, world: &_| self.stepper.keys().symmetry().realise(command, world);
        Some(Walkthrough { is_shortest, ..origin.replay_as(route, realise, is_expected)? })
    }
}
