//! Finds the things that the story's text treats alike: exchanging them gives the same rules.
//!
//! Rules are compared apart from the order of their tests, and of neighbours that each deal with one
//! of the things. Names and fixed descriptions may differ. The search itself checks that the order
//! does not matter.

use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher, Hash};

use indexmap::IndexMap;
use rustc_hash::{FxHashMap, FxHashSet};

use super::*;
use crate::command::Parser;

/// If a group is not alike as a whole, it is sorted out pair by pair up to this size.
const LARGEST_SORTED: usize = 24;
/// Comparing stops after so many nodes, and the things that are left stay apart.
const MOST_NODES: usize = 4_000_000;

/// The things that each noun names.
pub fn namesakes(story: &Story) -> FxHashMap<&WordName, Vec<usize>> {
    let mut found = FxHashMap::<_, Vec<_>>::default();
    for (index, thing) in story.things.values().enumerate() {
        thing.noun.iter().for_each(|noun| found.entry(noun).or_default().push(index));
    }
    found
}

/// For each thing, the index of the first that is like it.
pub fn families(machine: &Machine, echoes: &[Echo]) -> Vec<usize> {
    let story = machine.story();
    let mut firsts = Vec::from_iter(0..story.things.len());
    if firsts.len() < 2 {
        return firsts;
    }
    let mut rules = Rules::of(story);
    let mut groups = IndexMap::<_, Vec<_>>::new();
    for (index, echo) in echoes.iter().enumerate() {
        if matches!(echo, Echo::Whole(..)) && !rules.pinned.contains(&index) {
            let looks = (profile(machine, index, &rules), echo, rules.contexts[index]);
            groups.entry(looks).or_default().push(index);
        }
    }
    for group in groups.into_values().filter(|group| group.len() > 1) {
        // One exchange and one rotation generate every permutation.
        if rules.survive(&group, 2) && rules.survive(&group, group.len()) {
            group.iter().for_each(|&index| firsts[index] = group[0]);
        } else if group.len() <= LARGEST_SORTED {
            for (position, &index) in group.iter().enumerate() {
                let mut earlier = group[..position].iter().filter(|&&it| firsts[it] == it);
                firsts[index] =
                    *earlier.find(|&&it| rules.survive(&[it, index], 2)).unwrap_or(&index);
            }
        }
    }
    firsts
}

fn hash(value: impl Hash) -> u64 {
    BuildHasherDefault::<DefaultHasher>::default().hash_one(value)
}

/// All that the thing's own definition must share with those that are like it.
fn profile(machine: &Machine, index: usize, rules: &Rules<'_>) -> u64 {
    let (story, thing) = (machine.story(), &machine.story().things[index]);
    let set = |hashes: &mut dyn Iterator<Item = u64>| hashes.fold(0, u64::wrapping_add);
    let shared = thing.noun.as_ref().filter(|noun| rules.namesakes[noun].len() > 1);
    let can_be_typed = match &machine.parser {
        Parser::Keywords(keywords) => [true, false].map(|after_verb| {
            let index = story.words.get_index_of(thing.noun.as_ref()?)?;
            let word = machine.program.layout.ids.id(Class::Word, index);
            keywords.spellings(machine).word(word, after_verb).map(drop)
        }),
        _ => [thing.label.parts.first().map(drop), thing.vocabulary.nouns.first().map(drop)],
    };
    hash((
        set(&mut thing.attributes.iter().map(hash)),
        set(&mut thing.properties.iter().map(hash)),
        set(&mut thing.hooks.iter().map(|(name, body)| hash((name, only_prints(body))))),
        Some(&thing.label.parts).filter(|_| !is_fixed(&thing.label)),
        // Such a noun always means the first thing, whose description may then be the only one read.
        shared.map(|_| descriptions(machine, thing)),
        (&thing.state, shared, can_be_typed, thing.is_countable()),
    ))
}

/// An outermost block, without what only prints a thing's name.
struct Root<'a> {
    body: Block,
    /// The thing whose hook it is.
    owner: Option<(usize, &'a HookName)>,
    size: usize,
}

struct Rules<'a> {
    story: &'a Story,
    namesakes: FxHashMap<&'a WordName, Vec<usize>>,
    roots: Vec<Root<'a>>,
    /// By thing: the roots that name it or belong to it.
    naming: Vec<Vec<usize>>,
    /// By thing: a digest of the statements that name it, which alike things share.
    contexts: Vec<u64>,
    /// The things that a definition refers to.
    pinned: FxHashSet<usize>,
    nodes_compared: usize,
}

impl<'a> Rules<'a> {
    fn of(story: &'a Story) -> Rules<'a> {
        let count = story.things.len();
        let mut rules = Rules {
            story,
            namesakes: namesakes(story),
            roots: Vec::new(),
            naming: vec![Vec::new(); count],
            contexts: vec![0; count],
            pinned: FxHashSet::default(),
            nodes_compared: 0,
        };
        let properties = story.things.values().flat_map(|thing| thing.properties.values());
        let values = properties.chain(story.variables.values().map(|variable| &variable.initial));
        rules.pinned = values.filter_map(|value| rules.subject(value)).collect();
        if let Grammar::Sentences(language) = &story.grammar
            && let Some(player) = &language.player
        {
            rules.pinned.extend(story.things.get_index_of(player));
        }
        let mut owners = FxHashMap::default();
        for (index, thing) in story.things.values().enumerate() {
            let hooks = thing.hooks.iter().filter(|(_, body)| !only_prints(body));
            owners.extend(hooks.map(|(name, body)| (body as *const Block, (index, name))));
        }
        let library = story.routines.values().filter(|routine| routine.library);
        let library = FxHashSet::from_iter(library.map(|routine| &routine.body as *const Block));
        story.roots(&mut |root| {
            let names_one = root.any(&|node| rules.named_by(node).is_some());
            match root {
                Node::Block(body) if names_one || owners.contains_key(&(body as _)) => {
                    let address = body as *const Block;
                    rules.add(
                        body.clone(),
                        owners.get(&address).copied(),
                        library.contains(&address),
                    );
                }
                Node::Text(text) if names_one => {
                    rules.add(vec![Action::Print(text.clone(), Ending::None).into()], None, false);
                }
                _ => {}
            }
        });
        rules
    }

    /// The thing that the value is, or is the only noun for.
    fn subject(&self, value: &Value) -> Option<usize> {
        match value {
            Value::Thing(name) => self.story.things.get_index_of(name),
            Value::Word(word) => {
                self.namesakes.get(word).filter(|it| it.len() == 1).map(|it| it[0])
            }
            _ => None,
        }
    }

    fn named_by(&self, node: Node<'_>) -> Option<usize> {
        if let Node::Expr(Expr::Value(value)) = node { self.subject(value) } else { None }
    }

    fn add(&mut self, mut body: Block, owner: Option<(usize, &'a HookName)>, is_library: bool) {
        NodeMut::Block(&mut body).rewrite(&mut |node| strip(node, is_library));
        let (mut size, mut named) = (0, FxHashSet::from_iter(owner.map(|(index, _)| index)));
        Node::Block(&body).walk(&mut |node, _| {
            size += 1;
            let (Node::Statement(statement), mut own) = (node, Vec::new()) else { return };
            node.children(&mut |child| {
                if !matches!(child, Node::Block(_)) {
                    child.walk(&mut |node, _| own.extend(self.named_by(node)));
                }
            });
            if !own.is_empty() {
                let mut blank = statement.clone();
                NodeMut::Statement(&mut blank).rewrite(&mut |node| self.rename(node, |_| None));
                let context = hash(blank);
                own.iter()
                    .for_each(|&it| self.contexts[it] = self.contexts[it].wrapping_add(context));
                named.extend(own);
            }
        });
        named.into_iter().for_each(|index| self.naming[index].push(self.roots.len()));
        self.roots.push(Root { body, owner, size });
    }

    /// If the node names a thing, makes it name the one that `image` gives, or nothing.
    fn rename(&self, node: NodeMut<'_>, image: impl Fn(usize) -> Option<usize>) {
        let NodeMut::Expr(Expr::Value(value)) = node else { return };
        let Some(index) = self.subject(value) else { return };
        *value = match (image(index).and_then(|it| self.story.things.get_index(it)), &*value) {
            (Some((name, _)), Value::Thing(_)) => Value::Thing(name.clone()),
            (Some((_, thing)), _) => thing.noun.clone().map_or(Value::Nothing, Value::Word),
            (None, _) => Value::Nothing,
        };
    }

    /// Whether the rules stay the same when the first `count` of the group change places in a ring.
    fn survive(&mut self, group: &[usize], count: usize) -> bool {
        let roots = FxHashSet::from_iter(group.iter().flat_map(|&it| &self.naming[it]).copied());
        self.nodes_compared += roots.iter().map(|&root| self.roots[root].size).sum::<usize>();
        let digest = |count: usize| {
            let next = |at: usize| group[if at < count { (at + 1) % count } else { at }];
            let images = FxHashMap::from_iter((0..group.len()).map(|at| (group[at], next(at))));
            let each = roots.iter().map(|&root| self.digest(root, &images));
            each.fold(0, u64::wrapping_add)
        };
        roots.is_empty() || (self.nodes_compared < MOST_NODES && digest(0) == digest(count))
    }

    /// A hash of the root's normal form, after the things of a group are replaced by their images.
    fn digest(&self, root: usize, images: &FxHashMap<usize, usize>) -> u64 {
        let image = |index| images.get(&index).copied().unwrap_or(index);
        let rolls = |node: Node<'_>| node.does(|effect| effect == Effect::Rolls);
        let only_member = |statement: &Statement| {
            let mut members = FxHashSet::default();
            Node::Statement(statement).walk(&mut |node, _| {
                members.extend(self.named_by(node).filter(|index| images.contains_key(index)));
            });
            let is_movable = members.len() == 1 && !rolls(Node::Statement(statement));
            members.into_iter().next().filter(|_| is_movable)
        };
        let mut body = self.roots[root].body.clone();
        NodeMut::Block(&mut body).rewrite(&mut |node| match node {
            NodeMut::Condition(Condition::Is(_, values)) => {
                values.sort_by_cached_key(|it| hash(it))
            }
            NodeMut::Condition(Condition::All(terms) | Condition::Any(terms)) => {
                if !terms.iter().any(|term| rolls(Node::Condition(term))) {
                    terms.sort_by_cached_key(|it| hash(it));
                }
            }
            NodeMut::Block(block) if block.len() > 1 => {
                let mut keyed = Vec::from_iter(block.drain(..).map(|it| (only_member(&it), it)));
                let runs = keyed.chunk_by_mut(|a, b| a.0.is_some() && b.0.is_some());
                runs.for_each(|run| run.sort_by_key(|(member, _)| *member));
                block.extend(keyed.into_iter().map(|(_, statement)| statement));
            }
            node => self.rename(node, |index| Some(image(index))),
        });
        let owner = self.roots[root].owner.map(|(index, name)| (image(index), name));
        hash((owner.ok_or(root), body))
    }
}

/// Removes what no search can tell apart.
fn strip(node: NodeMut<'_>, is_library: bool) {
    let blank = |expr: &mut Expr| {
        if matches!(expr, Expr::Value(Value::Thing(_))) {
            *expr = Expr::NOTHING;
        }
    };
    match node {
        // Endings and texts are reported by where they stand.
        NodeMut::Statement(Statement { action: Action::End(_), .. }) => {}
        NodeMut::Text(text) if text.excerpt().chars().all(|c| c == '…' || c == ' ') => {
            text.at = Span::LIBRARY;
        }
        NodeMut::Statement(Statement { at, action }) => {
            *at = Span::LIBRARY;
            // That is how a library picks one of several, which the search checks.
            if let (Action::Set(_, value), true) = (action, is_library) {
                blank(value);
            }
        }
        NodeMut::Part(Part::Noun(subject, ..) | Part::Count(_, subject, _))
        | NodeMut::Part(Part::Pronoun(subject, _) | Part::Agree(subject, ..)) => {
            if let Subject::Thing(thing) = subject {
                blank(thing);
            }
        }
        _ => {}
    }
}
