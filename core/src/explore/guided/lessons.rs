//! Learning from a step that the plan wanted and the game punished.
//!
//! The plan cannot see that one thing must come before another. When it fails for that, the step is
//! tried again in states that differ by a fact or two. Facts that mend it become a [`Precaution`] for
//! later attempts.

use super::walker::{Spot, Walker};
use super::weights::Weight;
use crate::compile::layout::{Cell, HERE};
use crate::explore::relaxed::{Atom, Node, Precaution};
use crate::explore::step::Input;

/// How many ways of mending one step are kept, the cheapest first.
const MOST_REMEDIES: usize = 2;
/// Of the facts that change its outcome, so many are estimated, and so many are tried with a second.
const MOST_ESTIMATES: usize = 16;
const MOST_HALVES: usize = 4;

/// A fact to try, as its cell and a value.
type Patch = (Node, Cell, i32);

impl Walker<'_> {
    /// For inputs that failed to bring about the aim, or with none lost the game.
    pub fn study(&mut self, from: &Spot, inputs: &[Input], aim: Option<Node>) -> Vec<Precaution> {
        let (finds, faults) = (self.finds.len(), self.player.faults.len());
        let precautions = match aim {
            Some(fact) => self.remedies(from, inputs, &[fact], MOST_HALVES / 2),
            None => self.study_loss(from, inputs).unwrap_or_default(),
        };
        // These were met in states that are made up.
        self.finds.truncate(finds);
        self.player.faults.truncate(faults);
        precautions
    }

    fn study_loss(&mut self, from: &Spot, inputs: &[Input]) -> Option<Vec<Precaution>> {
        let (before, after) = self.first_fatal(from, inputs)?;
        let inputs = &inputs[..(after.link.length - from.link.length) as usize];
        let (before, after) = (&before.position.state.world, &after.position.state.world);
        let estimator = self.estimator.as_mut()?;
        let facts = Some(estimator.planned_changes(before, after)).filter(|it| !it.is_empty())?;
        let needs = estimator.left_behind(before, after, &facts);
        let mut precautions =
            self.remedies(from, inputs, &facts, if needs.is_some() { 0 } else { MOST_HALVES });
        if needs.is_some() || precautions.is_empty() {
            let needs = needs.unwrap_or_default();
            precautions
                .extend(facts.into_iter().map(|fact| Precaution { fact, needs: needs.clone() }));
        }
        Some(precautions)
    }

    /// What lets the inputs bring about one of the facts and leave a target in reach. If no single
    /// patch does, it goes on from so many of those that change something.
    fn remedies(
        &mut self,
        from: &Spot,
        inputs: &[Input],
        facts: &[Node],
        halves: usize,
    ) -> Vec<Precaution> {
        let patches = self.patches(from, facts);
        let (mut remedies, changing) = self.try_patches(from, inputs, facts, &patches);
        for (half, cell, value) in
            changing.into_iter().take(if remedies.is_empty() { halves } else { 0 })
        {
            let mut patched = from.clone();
            patched.position.state.world.cells[cell as usize] = value;
            let others = Vec::from_iter(patches.iter().copied().filter(|it| it.1 != cell));
            let (whole, _) = self.try_patches(&patched, inputs, facts, &others);
            remedies.extend(
                whole
                    .into_iter()
                    .map(|it| Precaution { needs: [&[half], &it.needs[..]].concat(), ..it }),
            );
        }
        remedies
    }

    /// The facts that could be had before these, the cheapest first.
    fn patches(&mut self, from: &Spot, facts: &[Node]) -> Vec<Patch> {
        let (guide, Some(estimator)) = (self.guide, &mut self.estimator) else { return Vec::new() };
        let (atoms, mut loans) = (
            &estimator.network().atoms,
            estimator.costs_without(&from.position.state.world, facts),
        );
        loans.sort_by_key(|loan| loan.cost);
        let mut plain = vec![0; guide.is_watched.len()];
        let patches = loans.into_iter().filter(|loan| loan.cost > 0).filter_map(|loan| {
            let Atom::Value(cell, values) = atoms[loan.fact as usize] else { return None };
            let is_aim = facts.iter().any(|&fact| atoms[fact as usize].written() == Some(cell));
            if cell == HERE || is_aim || guide.is_watched.get(cell as usize) != Some(&true) {
                return None;
            }
            // Of the places that no rule names, a couple stand for all.
            let is_plain = guide.weights[loan.fact as usize] == Weight::Idle;
            plain[cell as usize] += usize::from(is_plain);
            (!is_plain || plain[cell as usize] <= 2).then_some((loan.fact, cell, values.low))
        });
        patches.collect()
    }

    /// The patches that mend the step, and one for each cell that only changes its outcome.
    fn try_patches(
        &mut self,
        from: &Spot,
        inputs: &[Input],
        facts: &[Node],
        patches: &[Patch],
    ) -> (Vec<Precaution>, Vec<Patch>) {
        let (guide, failed) = (self.guide, self.follow(from, inputs).filter(|it| !it.has_ended()));
        let (mut remedies, mut changing, mut patched) =
            (Vec::new(), Vec::<Patch>::new(), from.clone());
        let Some(network) = guide.network() else { return (remedies, changing) };
        let (mut mended, mut estimates) = (0, 0);
        for &patch @ (remedy, cell, value) in patches {
            let old =
                std::mem::replace(&mut patched.position.state.world.cells[cell as usize], value);
            let end = self.follow(&patched, inputs).filter(Spot::is_at_prompt);
            patched.position.state.world.cells[cell as usize] = old;
            let Some(end) = end else { continue };
            let differs = |failed: &Spot, other: Cell| match (
                failed.cells()[other as usize],
                end.cells()[other as usize],
            ) {
                (before, now) if other == cell => before != now && (before, now) != (old, value),
                (before, now) => before != now,
            };
            let cells = || guide.significant.iter().map(|it| it.0).chain([HERE]);
            let is_changed =
                failed.as_ref().is_none_or(|failed| cells().any(|other| differs(failed, other)));
            let holds = |&fact: &Node| {
                let cell = network.atoms[fact as usize].written();
                cell.is_some_and(|cell| {
                    network.facts(cell, end.cells()[cell as usize]).any(|it| it == fact)
                })
            };
            let gained = Vec::from_iter(facts.iter().copied().filter(holds));
            estimates += usize::from(is_changed && !gained.is_empty());
            if is_changed && !gained.is_empty() && !self.is_lost(&end) {
                mended += 1;
                remedies.extend(
                    gained.into_iter().map(|fact| Precaution { fact, needs: vec![remedy] }),
                );
            } else if is_changed && changing.iter().all(|it| it.1 != cell) {
                changing.push(patch);
            }
            self.discard(end);
            if mended == MOST_REMEDIES || estimates == MOST_ESTIMATES {
                break;
            }
        }
        (remedies, changing)
    }
}
