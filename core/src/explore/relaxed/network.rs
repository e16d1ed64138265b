//! The rules that bear on some targets, simplified and packed to be evaluated many times.

use indexmap::IndexSet;
use rustc_hash::{FxBuildHasher, FxHashMap};

use super::Reading;
use super::atoms::{Atom, Interval, Node, Wanted};
use super::ground::Kind;
use super::lists::Lists;
use super::rules::{Rule, Source};
use crate::compile::layout::Cell;

/// A [`Rule`] without what it needs.
#[derive(Clone, Copy, Debug)]
pub struct Clause {
    pub head: Node,
    pub kind: Kind,
    pub source: Source,
    /// Clauses that always fire together have the same. A plan counts them once.
    pub deed: u32,
}

/// Its nodes are numbered afresh.
pub struct Network {
    pub atoms: Vec<Atom>,
    pub clauses: Vec<Clause>,
    /// By clause.
    pub needs: Lists,
    /// By node: the clauses that need it.
    pub consumers: Lists,
    pub targets: Vec<Node>,
    /// The cells that can make a difference to the targets: their cone of influence.
    pub cells: Vec<Cell>,
    /// By cell: whether it counts as turns pass, whatever the player does.
    pub is_clock: Vec<bool>,
    exact: FxHashMap<(Cell, i32), Node>,
    /// By cell: its facts of more than one value.
    wide: Vec<Vec<(Interval, Node)>>,
}

impl Network {
    pub fn new(reading: &Reading, targets: &[Atom]) -> Network {
        let all = &reading.atoms;
        let targets = Vec::from_iter(targets.iter().filter_map(|&target| all.find(target)));
        let (rules, cells) = relevant(reading, &targets);
        let rules = inlined(reading, rules, &targets);

        let mut nodes = IndexSet::<Node, FxBuildHasher>::default();
        let mut renumber = |node| nodes.insert_full(node).0 as Node;
        let (mut exact, mut wide) = (FxHashMap::default(), vec![Vec::new(); all.cells().len()]);
        for (cell, &values) in
            cells.iter().flat_map(|&it| all.domain(it).iter().map(move |values| (it, values)))
        {
            let Some(node) = all.find(Atom::Value(cell, values)).map(&mut renumber) else {
                continue;
            };
            match values.single() {
                Some(value) => _ = exact.insert((cell, value), node),
                None => wide[cell as usize].push((values, node)),
            }
        }
        let targets = targets.into_iter().map(&mut renumber).collect();
        let (mut clauses, mut needs) = (Vec::new(), Vec::new());
        let (mut deeds, mut is_clock) =
            (IndexSet::<_, FxBuildHasher>::default(), vec![false; wide.len()]);
        for (index, Rule { head, needs: own, kind, source }) in (0..).zip(rules) {
            if let (Atom::Transfer(transfer), Source::Time(_)) = (all.get(head), source) {
                is_clock[transfer.to.cell as usize] |= transfer.amount != 0;
            }
            needs.extend(own.iter().map(|&node| (index, renumber(node))));
            clauses.push(Clause {
                head: renumber(head),
                kind,
                source,
                deed: deeds.insert_full((source, own)).0 as u32,
            });
        }
        Network {
            consumers: Lists::new(nodes.len(), needs.iter().map(|&(clause, node)| (node, clause))),
            needs: Lists::new(clauses.len(), needs.iter().copied()),
            atoms: nodes.iter().map(|&node| all.get(node)).collect(),
            clauses,
            targets,
            cells,
            is_clock,
            exact,
            wide,
        }
    }

    /// Whether the cell counts beyond the values that are followed exactly.
    pub fn is_long(&self, cell: Cell) -> bool {
        !self.wide[cell as usize].is_empty()
    }

    /// The facts that hold if the cell has this value.
    #[inline]
    pub fn facts(&self, cell: Cell, value: i32) -> impl Iterator<Item = Node> {
        let exact = self.exact.get(&(cell, value)).copied();
        let wide = if exact.is_some() { &[][..] } else { &self.wide[cell as usize] };
        let is_in =
            move |it: &&(Interval, Node)| Wanted::Within(it.0).may_be(Interval::only(value));
        exact.into_iter().chain(wide.iter().filter(is_in).map(|it| it.1))
    }
}

/// The rules and cells that the targets depend on. All of a cell's values count if one does, since a
/// real write also takes the old value away.
fn relevant<'a>(reading: &'a Reading, targets: &[Node]) -> (Vec<&'a Rule>, Vec<Cell>) {
    let Reading { atoms, rules, .. } = reading;
    let producers =
        Lists::new(atoms.len(), (0..).zip(rules).map(|(index, rule)| (rule.head, index)));
    let (mut is_needed, mut has_cell) =
        (vec![false; atoms.len()], vec![false; atoms.cells().len()]);
    let mut waiting = targets.to_vec();
    while let Some(node) = waiting.pop() {
        if std::mem::replace(&mut is_needed[node as usize], true) {
            continue;
        }
        waiting.extend(producers.get(node).iter().flat_map(|&index| &rules[index as usize].needs));
        if let Atom::Value(cell, _) = atoms.get(node)
            && !std::mem::replace(&mut has_cell[cell as usize], true)
        {
            waiting.extend(
                atoms.domain(cell).iter().filter_map(|&it| atoms.find(Atom::Value(cell, it))),
            );
        }
    }
    let rules = rules.iter().filter(|rule| is_needed[rule.head as usize]);
    (rules.collect(), atoms.cells().filter(|&cell| has_cell[cell as usize]).collect())
}

/// Replaces each atom that has one plain rule by what that needs, where this adds little.
///
/// Each rule must come after those that first give what it needs.
fn inlined(
    reading: &Reading,
    rules: Vec<&Rule>,
    targets: &[Node],
) -> IndexSet<Rule, FxBuildHasher> {
    let count = reading.atoms.len();
    let (mut producers, mut consumers) = (vec![0_u32; count], vec![0_u32; count]);
    for rule in &rules {
        producers[rule.head as usize] += 1;
        rule.needs.iter().for_each(|&node| consumers[node as usize] += 1);
    }
    let (mut meanings, mut kept) = (FxHashMap::<Node, Vec<Node>>::default(), IndexSet::default());
    for rule in rules {
        let mut needs = Vec::new();
        for node in &rule.needs {
            needs.extend(meanings.get(node).map_or(std::slice::from_ref(node), Vec::as_slice));
        }
        needs.sort_unstable();
        needs.dedup();
        let head = rule.head as usize;
        let is_plain = rule.kind == Kind::Flow
            && !matches!(reading.atoms.get(rule.head), Atom::Value(..) | Atom::Luck(_))
            && !targets.contains(&rule.head);
        if is_plain
            && producers[head] == 1
            && needs.len() <= if consumers[head] == 1 { 32 } else { 2 }
        {
            meanings.insert(rule.head, needs);
        } else if rule.kind == Kind::Flow {
            kept.insert(Rule { needs, source: Source::Other, ..*rule });
        } else {
            kept.insert(Rule { needs, ..*rule });
        }
    }
    kept
}
