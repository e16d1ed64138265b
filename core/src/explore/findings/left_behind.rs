//! Finds where a drop that was left out may be fatal, without the states after it.
//!
//! A [hazard](super::hazards) is only a suspicion, so a few of its ghosts are played out. If one is
//! lost, another pass allows its drop, and finds the dead end with its blame and its walkthrough.

use indexmap::IndexMap;
use rustc_hash::FxHashSet;

use super::hazards::{Outlook, Sort};
use super::*;
use crate::compile::ids::NOTHING;
use crate::compile::ids::{CARRIED, WORN};
use crate::compile::layout::HOLDERS;
use crate::explore::Refinement;

/// So many ghosts of one sort of hazard are played out.
const MOST_GHOSTS: usize = 4;
/// That may take this much work, or a quarter of what the pass took.
const WORK_ON_GHOSTS: u64 = WORK_PER_SECOND / 20;

#[derive(Default)]
pub struct Hazards {
    /// Whether there may be a dead end that the graph lacks.
    pub exist: bool,
    /// The drops that lead to a lost ghost, for each sort that no fatal step of the graph has.
    pub fatal: Vec<Vec<Refinement>>,
    /// The same where playing the ghost out took too long.
    pub unclear: Vec<Vec<Refinement>>,
}

/// The node's state, but with one thing of each of these kinds in the holder.
struct Ghost {
    node: Node,
    things: Vec<Id>,
    holder: Id,
}

impl Explored<'_> {
    /// `distances` are to the targets.
    pub(super) fn hazards(&mut self, distances: &[u32]) -> Hazards {
        if !self.stepper.has_omitted_drops() || distances[START as usize] == NO_WAY {
            return Hazards::default();
        }
        let (mut hazards, work) = (Hazards::default(), self.stepper.totals().work);
        let suspects = self.suspects(distances, &mut hazards.exist);
        let most_work = self.stepper.totals().work + WORK_ON_GHOSTS.max(work / 4);
        for ghosts in suspects {
            hazards.exist |= ghosts.len() == MOST_GHOSTS;
            for ghost in ghosts {
                let list = match self.can_finish(&ghost, distances, most_work) {
                    Some(true) => continue,
                    Some(false) => &mut hazards.fatal,
                    None => &mut hazards.unclear,
                };
                list.push(
                    ghost
                        .things
                        .iter()
                        .map(|&it| Refinement::Drop(it, Some(ghost.holder)))
                        .collect(),
                );
                hazards.exist = true;
                break;
            }
        }
        hazards
    }

    /// Searches from the ghost until it comes back to the graph. `None` if the work runs out first.
    fn can_finish(&mut self, ghost: &Ghost, distances: &[u32], most_work: u64) -> Option<bool> {
        let (things, holders) =
            (&self.context.abstraction.things, self.context.layout.column(HOLDERS));
        let (mut state, awaits) = (self.state(ghost.node), self.awaits(ghost.node).clone());
        for &kind in &ghost.things {
            let mut cells = things.like(kind).filter_map(|thing| holders.cell(thing));
            let held =
                cells.find(|&cell| matches!(state.world.cells[cell as usize], CARRIED | WORN));
            held.into_iter().for_each(|cell| state.world.cells[cell as usize] = ghost.holder);
        }
        let (key, mut side) =
            (self.stepper.key_of(&state, &awaits, state.world.here())?, Graph::new());
        let mut node = side.insert(&key, self.graph.dead_memory(ghost.node), START, Input::Start);
        while side.nodes().contains(&node) {
            self.stepper.explain(&side, node);
            (self.stepper.totals().work < most_work && self.stepper.may_go_on()).then_some(())?;
            for (step, key) in self.stepper.steps() {
                let (known, ends) = (
                    self.graph.find(key),
                    matches!(self.stepper.keys().awaits(key), Awaits::Nothing(..)),
                );
                if step.prints_goal
                    || (ends && self.context.goal.is_none())
                    || known.is_some_and(|it| distances[it as usize] != NO_WAY)
                {
                    return Some(true);
                } else if known.is_none() && side.find(key).is_none() {
                    side.insert(key, step.dead, node, step.input);
                }
            }
            node += 1;
        }
        Some(false)
    }

    /// Some ghosts for each new sort of hazard. `has_more` is set if there are hazards besides.
    fn suspects(&mut self, distances: &[u32], has_more: &mut bool) -> Vec<Vec<Ghost>> {
        let (graph, reliance) = (self.graph, self.stepper.reliance());
        let outlook = &Outlook { distances, is_live: self.live_nodes(distances) };
        let (mut used, mut droppable) = (IndexSet::<Id>::new(), FxHashSet::default());
        for node in graph.nodes().filter(|&node| outlook.is_live[node as usize]) {
            for need in reliance.needs.get(node).iter().filter(|need| !need.is_handling) {
                used.extend(
                    reliance.load(node).iter().filter(|&&it| [it, NOTHING].contains(&need.thing)),
                );
            }
            let partings = reliance.partings.get(node).iter().filter(|it| it.after.is_some());
            droppable.extend(partings.map(|parting| parting.thing));
        }
        used.retain(|thing| droppable.contains(thing));

        let mut found = IndexMap::<Sort, Vec<Ghost>>::new();
        let mut add = |things: &[Id]| {
            self.sweep(outlook, things, &mut |sort, node, holder| {
                let ghosts = found.entry(sort).or_default();
                ghosts.extend((ghosts.len() < MOST_GHOSTS).then(|| Ghost {
                    node,
                    things: things.into(),
                    holder,
                }));
            })
        };
        let spare = Vec::from_iter(used.iter().copied().filter(|&thing| !add(&[thing])));
        // Each of these can be done without, but perhaps not all at once.
        if spare.len() > 1 {
            add(&spare);
        }
        // Things that are left in different places may each be needed to get another back.
        if used.len() > spare.len().max(1) {
            self.sweep(outlook, &Vec::from_iter(used.iter().copied()), &mut |_, _, _| {
                *has_more = true
            });
        }
        for node in graph.nodes().filter(|&node| outlook.is_live[node as usize]) {
            let ends = graph.edges(node).iter().filter(|it| !it.prints_goal()).map(|it| it.to());
            for to in ends.filter(|&to| distances[to as usize] == NO_WAY && !self.is_ending(to)) {
                *has_more |=
                    !found.is_empty() && found.shift_remove(&self.sort(node, to)).is_some();
            }
        }
        self.stepper.spend((used.len() + 2) * graph.weight() / 4);
        found.into_values().collect()
    }
}
