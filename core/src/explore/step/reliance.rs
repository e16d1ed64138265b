//! Records which steps need which of the things that the player has, and where each could be left.
//!
//! From that, the findings can tell where leaving one behind may be fatal, without its states.

use indexmap::IndexSet;

use super::drops::is_with_player;
use super::*;
use crate::explore::graph::{Edge, Lists};

/// An edge that the player cannot take without a thing. Things are given by their kind.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Need {
    pub edge: Edge,
    /// Nothing, if any one of several will do.
    pub thing: Id,
    /// Whether the edge only puts it down, on or off.
    pub is_handling: bool,
}

/// A chance to put a thing down.
#[derive(Clone, Copy, Debug)]
pub struct Parting {
    pub thing: Id,
    pub holder: Id,
    /// If the drop was left out: the node that it leads to, but for the thing.
    pub after: Option<Node>,
    /// The node that the player could come to if the thing lay there already.
    pub back: Option<Node>,
}

#[derive(Default)]
pub struct Reliance {
    loads: IndexSet<Vec<Id>, FxBuildHasher>,
    /// By node: an index into `loads`.
    load_of: Vec<u32>,
    /// In the order of their edges.
    pub needs: Lists<Need>,
    pub partings: Lists<Parting>,
    /// An input that has picked each thing up.
    retakes: FxHashMap<Id, Input>,
    /// Each place, input and thing for which no other input did the same without the thing.
    irreplaceable: FxHashSet<(Id, Input, Id)>,
}

impl Reliance {
    /// The kinds of the wanted things that the player carries or wears.
    pub fn load(&self, node: Node) -> &[Id] {
        self.load_of.get(node as usize).map_or(&[], |&index| &self.loads[index as usize])
    }

    pub fn weight(&self) -> usize {
        size_of_val(&self.load_of[..]) + self.needs.weight() + self.partings.weight()
    }

    pub(super) fn learn_retake(&mut self, thing: Id, steps: &[Step]) {
        let retake = steps.iter().find(|step| step.detour == Some(Detour::Retake));
        self.retakes.extend(retake.map(|step| (thing, step.input)));
    }
}

impl Stepper<'_> {
    pub fn reliance(&self) -> &Reliance {
        &self.reliance
    }

    /// Whether the run may go another way without the things that the player has.
    pub(super) fn has_met_held(&self) -> bool {
        let Sightings { has_met_held, of_run, is_held, .. } = &self.monitor.sightings;
        let (light, cells) = (self.context.layout.role(Role::Light), &self.source.world.cells);
        let is_own_light =
            |it: Id| is_held.get(it as usize) == Some(&true) && light.get(cells, it) != 0;
        *has_met_held
            || of_run.count.is_some_and(|count| self.is_full(count))
            || (of_run.lights && light.owners().any(is_own_light))
    }

    /// Must follow the search's own [`expand`](Self::expand) of each node, once its edges are added.
    pub fn note_reliance(&mut self, graph: &Graph, node: Node) {
        let abstraction = self.context.abstraction;
        if !abstraction.probes_drops
            || abstraction.allows_all_drops
            || !self.totals.refinements.is_empty()
        {
            return;
        }
        let things = &abstraction.things;
        let held = things.iter().map(|(id, _)| id).filter(|&id| {
            self.monitor.sightings.is_held[id as usize] && is_with_player(self.holder_of(id))
        });
        let held = Vec::from_iter(held);
        let (needs, partings) = (self.needs(graph, node, &held), self.partings(graph, &held));
        let load =
            self.reliance.loads.insert_full(held.iter().map(|&it| things[it].kind).collect());
        self.reliance.load_of.push(load.0 as u32);
        self.reliance.needs.push(&needs);
        self.reliance.partings.push(&partings);
        self.settle_suspicions();
    }

    fn needs(&mut self, graph: &Graph, node: Node, held: &[Id]) -> Vec<Need> {
        let (things, mut needs) = (&self.context.abstraction.things, Vec::new());
        let need = |edge, thing, is_handling| Need {
            edge,
            thing: things.get(thing).map_or(NOTHING, |it| it.kind),
            is_handling,
        };
        // What a sentence can name depends on what the player has, though no rule may ask.
        let (are_sentences, mut doubtful) = (self.commands.are_sentences(), Vec::new());
        for step in
            self.steps.iter().filter(|it| !held.is_empty() && (it.meets_held || are_sentences))
        {
            let edge = self.edge(graph, step).filter(|it| it.to() != node || it.prints_goal());
            match (edge, step.handled, &step.detour) {
                (Some(edge), Some(thing), Some(Detour::Drop { holder, .. }))
                    if held.contains(holder) =>
                {
                    needs.extend([need(edge, thing, true), need(edge, *holder, true)]);
                }
                (Some(edge), Some(thing), _) => needs.push(need(edge, thing, true)),
                (edge, ..) => doubtful.extend(edge.map(|edge| (step.input, edge))),
            }
        }
        for steps in doubtful.chunk_by(|a, b| a.0 == b.0) {
            let (input, mut edges) = (steps[0].0, Vec::from_iter(steps.iter().map(|it| it.1)));
            edges = self.lost_without(graph, held, Selection::Input(input), &edges);
            let mut by_any = edges.clone();
            for &thing in held.iter().filter(|_| !edges.is_empty()) {
                let mut lost = match held {
                    [_] => edges.clone(),
                    _ => self.lost_without(graph, &[thing], Selection::Input(input), &edges),
                };
                // Another input may do the same. Once none has in a place, none is taken to there.
                let case = (self.source.world.here(), input, thing);
                if !(lost.is_empty() || self.reliance.irreplaceable.contains(&case)) {
                    lost = self.lost_without(graph, &[thing], Selection::All, &lost);
                    self.reliance.irreplaceable.extend(lost.first().map(|_| case));
                }
                by_any.retain(|edge| lost.binary_search(edge).is_err());
                needs.extend(lost.into_iter().map(|edge| need(edge, thing, false)));
            }
            let by_any = by_any.into_iter().filter(|_| held.len() > 1);
            needs.extend(by_any.map(|edge| need(edge, NOTHING, false)));
        }
        needs.sort_by_key(|need| need.edge);
        needs
    }

    fn edge(&self, graph: &Graph, step: &Step) -> Option<Edge> {
        Some(Edge::new(graph.find(self.key(step))?, step.prints_goal))
    }

    /// In order, those of the edges that these inputs do not give with the things far away.
    fn lost_without(
        &mut self,
        graph: &Graph,
        things: &[Id],
        selection: Selection,
        edges: &[Edge],
    ) -> Vec<Edge> {
        let probe = Probe {
            things: things.into(),
            holder: FAR_AWAY,
            is_thorough: true,
            ..Probe::default()
        };
        let steps = self.run_probe(probe, selection);
        let mut kept = Vec::from_iter(steps.iter().filter_map(|step| self.edge(graph, step)));
        kept.sort_unstable();
        let mut lost =
            Vec::from_iter(edges.iter().copied().filter(|it| kept.binary_search(it).is_err()));
        lost.sort_unstable();
        lost
    }

    fn partings(&mut self, graph: &Graph, held: &[Id]) -> Vec<Parting> {
        let steps =
            self.steps.iter().map(|it| (it, false)).chain(self.omitted.iter().map(|it| (it, true)));
        let partings = steps.filter_map(|(step, is_omitted)| {
            let Some(Detour::Drop { thing, holder, ref undone }) = step.detour else { return None };
            let (after, back) = match undone.clone().filter(|_| is_omitted) {
                Some(undone) => (graph.find(&self.key_bytes[undone]), None),
                None => (None, graph.find(self.key(step))),
            };
            held.contains(&thing).then_some(Parting { thing, holder, after, back })
        });
        let mut partings = Vec::from_iter(partings);
        for Parting { thing, holder, after, back } in &mut partings {
            if let Some(&input) = after.and(self.reliance.retakes.get(thing)) {
                let refinement = Refinement::Drop(*thing, Some(*holder));
                let (things, refinements) = (vec![*thing], vec![refinement]);
                let probe = Probe { things, holder: *holder, refinements, is_thorough: false };
                let steps = self.run_probe(probe, Selection::Input(input));
                let mut retakes = steps.iter().filter(|step| step.detour == Some(Detour::Retake));
                *back = retakes.find_map(|step| graph.find(self.key(step)));
                // A rule may wait for the thing to be picked up.
                if steps.iter().any(|step| self.is_new(step)) {
                    self.suspicions.push(refinement);
                }
            }
            *thing = self.context.abstraction.things[*thing].kind;
        }
        partings
    }
}
