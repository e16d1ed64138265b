//! The grounded story as Horn clauses: an atom follows once all of some others hold.

use super::atoms::{Atom, Atoms, Node, Sense, Wanted};
use super::dependence::Dependence;
use super::ground::{Edge, Ground, Kind, Root, Value};
use super::lists::Lists;
use super::roots::{Open, Template, Trigger};
use super::spelling::Spelling;
use super::{OFFERS, pseudo_cell};
use crate::compile::ids::{Id, NOTHING};
use crate::compile::layout::{Cell, HERE, Layout};
use crate::story::{Field, Range};

/// A root with more places than this is taken to be possible wherever the player is.
const MOST_PLACES: usize = 16;

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Rule {
    pub head: Node,
    pub needs: Vec<Node>,
    pub kind: Kind,
    pub source: Source,
}

/// In what kind of turn a rule fires.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Source {
    Root(u32),
    /// Any turn in this place.
    Time(Id),
    /// One that follows certain inputs, or none if the rule only defines an atom.
    Other,
}

pub struct Writer<'a> {
    pub layout: &'a Layout,
    pub atoms: &'a mut Atoms,
    rules: Vec<Rule>,
}

/// `is_typable` says for each root whether the player can enter it. `player` is always in scope.
pub fn rules(
    ground: &mut Ground,
    layout: &Layout,
    spelling: &Spelling,
    is_typable: &[bool],
    player: Id,
) -> Vec<Rule> {
    let (dependence, is_timed) = (dependence(ground), timed(ground));
    let Ground { atoms, points, outlines, roots, .. } = ground;
    let mut writer = Writer { layout, atoms, rules: Vec::new() };
    for (index, (point, outline)) in (0..).zip(points.iter().zip(std::mem::take(outlines))) {
        let source = match (point.root, point.here) {
            (Some(root), _) => Source::Root(root),
            (None, Value::Known(place)) if is_timed[index as usize] => Source::Time(place),
            (None, _) => Source::Other,
        };
        let from = writer.atoms.node(Atom::Point(index));
        if let Some(next) = dependence.link(vertex(index)) {
            writer.add(Atom::Point(next - 1), &[Atom::Point(index)]);
        }
        for Edge { guards: mut needs, head, kind } in outline.edges {
            let is_needless = matches!((writer.atoms.get(head), kind),
                (Atom::Point(to), Kind::Flow) if !dependence.decides(vertex(index), vertex(to)));
            needs.push(from);
            writer.rules.extend((!is_needless).then_some(Rule { head, needs, kind, source }));
        }
    }
    for (index, root) in (0..).zip(roots).filter(|(index, _)| is_typable[*index as usize]) {
        writer.root(index, root, player);
    }
    writer.add(Atom::Spelled(0), &[]);
    writer.add(Atom::Spelled(spelling.length), &[Atom::Goal]);
    for &(from, to) in &spelling.computed {
        writer.add(Atom::Spelled(to), &[Atom::Spelled(from)]);
    }
    // A definition may name further atoms, which are then defined in their turn.
    let mut defined = 0;
    while defined < writer.atoms.len() {
        writer.define(writer.atoms.get(defined as Node));
        defined += 1;
    }
    writer.rules
}

/// The flow graph has an entry before the points.
fn vertex(point: u32) -> u32 {
    point + 1
}

/// By point: whether a turn may get there in which the input did nothing.
fn timed(ground: &Ground) -> Vec<bool> {
    let idle =
        ground.roots.iter().filter(|root| root.trigger == Trigger::Time && root.after.is_none());
    let (mut waiting, mut is_timed) =
        (Vec::from_iter(idle.map(|root| root.entry)), vec![false; ground.points.len()]);
    while let Some(point) = waiting.pop() {
        if !std::mem::replace(&mut is_timed[point as usize], true) {
            let heads = ground.outlines[point as usize]
                .edges
                .iter()
                .map(|edge| ground.atoms.get(edge.head));
            waiting.extend(
                heads.filter_map(
                    |head| if let Atom::Point(next) = head { Some(next) } else { None },
                ),
            );
        }
    }
    is_timed
}

fn dependence(ground: &Ground) -> Dependence {
    let exit = vertex(ground.points.len() as u32);
    let mut edges = Vec::from_iter(
        ground.roots.iter().filter(|root| !root.is_branch).map(|root| (0, vertex(root.entry))),
    );
    for (index, outline) in (0..).zip(&ground.outlines) {
        edges.extend(outline.may_exit.then_some((vertex(index), exit)));
        for edge in &outline.edges {
            if let Atom::Point(to) = ground.atoms.get(edge.head) {
                edges.push((if edge.kind == Kind::Flow { vertex(index) } else { 0 }, vertex(to)));
            }
        }
    }
    Dependence::of(exit as usize + 1, &edges)
}

pub fn is(cell: Cell, value: i32) -> Atom {
    Atom::Passes(cell, Wanted::is(value))
}

impl Writer<'_> {
    pub fn add(&mut self, head: Atom, needs: &[Atom]) {
        let needs = needs.iter().map(|&atom| self.atoms.node(atom)).collect();
        let (head, source) = (self.atoms.node(head), Source::Other);
        self.rules.push(Rule { head, needs, kind: Kind::Flow, source });
    }

    fn root(&mut self, index: u32, root: &Root, player: Id) {
        let (places, mut needs) = (root.choices.get(Open::Place), Vec::new());
        match root.trigger {
            _ if root.is_branch => return,
            Trigger::Time if let Some(point) = root.after => needs.push(Atom::Point(point)),
            Trigger::Start => return self.add(Atom::Point(root.entry), &[Atom::Start]),
            Trigger::Time => {}
            Trigger::Offer(body) => needs.push(is(pseudo_cell(self.layout, OFFERS), body as i32)),
            Trigger::Command(Template { command, ranges, .. }) => {
                let actor = [command[Field::Actor]];
                let actor =
                    (&actor[..], if actor == [NOTHING] { Range::Anywhere } else { Range::Sight });
                let things = [Open::First, Open::Second].map(|open| &root.choices.get(open)[..]);
                for (part, (things, range)) in
                    (0..).zip(things.into_iter().zip(ranges).chain([actor]))
                {
                    if !range.is_anywhere() && !things.contains(&player) {
                        let sense = if range == Range::Reach { Sense::Touch } else { Sense::Sight };
                        let place = root.choices.only(Open::Place);
                        for &thing in things {
                            self.add(
                                Atom::Named(index, part),
                                &[Atom::InScope(thing, place, sense)],
                            );
                        }
                        needs.push(Atom::Named(index, part));
                    }
                }
            }
        }
        if places.len() > MOST_PLACES {
            return self.add(Atom::Point(root.entry), &needs);
        }
        for &place in places.iter() {
            self.add(Atom::Point(root.entry), &[&needs[..], &[is(HERE, place)]].concat());
        }
    }
}

/// The rules that fire if these atoms hold, each after all that it needs.
pub fn fired(rules: &[Rule], atoms: usize, given: impl IntoIterator<Item = Node>) -> Vec<u32> {
    let needs =
        (0..).zip(rules).flat_map(|(index, rule)| rule.needs.iter().map(move |&it| (it, index)));
    let consumers = Lists::new(atoms, needs);
    let mut missing = Vec::from_iter(rules.iter().map(|rule| rule.needs.len()));
    let mut fired = Vec::from_iter((0..rules.len() as u32).filter(|&it| missing[it as usize] == 0));
    let mut waiting = Vec::from_iter(fired.iter().map(|&it| rules[it as usize].head).chain(given));
    let mut holds = vec![false; atoms];
    while let Some(node) = waiting.pop() {
        if !std::mem::replace(&mut holds[node as usize], true) {
            for &index in consumers.get(node) {
                missing[index as usize] -= 1;
                if missing[index as usize] == 0 {
                    fired.push(index);
                    waiting.push(rules[index as usize].head);
                }
            }
        }
    }
    fired
}
