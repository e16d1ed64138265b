//! Which things the rules want, and which are alike. Both are guesses that a search may correct.

mod alike;
mod echo;

use super::{Analysis, Goal, Options, Reduction};
use crate::Machine;
use crate::compile::ids::{Class, Id, NOTHING};
use crate::compile::layout::{Cell, HOLDERS};
use crate::story::*;
use echo::Echo;

/// How much of a thing's travels the search follows.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Interest {
    /// No command is known to move it.
    Fixed,
    /// It is left where it lies, and probes ask what would happen if the player had it.
    Unwanted,
    /// The same, but it may be moved while no other such thing has been. That is enough to read
    /// its texts.
    Alone,
    Wanted,
}

#[derive(Clone, Debug)]
pub struct Facts {
    pub interest: Interest,
    /// The first of the things that count as one with it.
    pub kind: Id,
    /// The first of those that the story's text treats alike. A kind is a part of such a family.
    pub family: Id,
    /// Whether the author's rules name it.
    pub is_named: bool,
    /// Whether a rule may pick the first of its kind that fits, which makes their order matter.
    pub is_picked: bool,
    /// Whether the goal may hold its name together with other words.
    pub is_in_goal: bool,
    /// The sites of its hooks that only print, each with the hook's index in the layout.
    pub descriptions: Vec<(usize, u32)>,
    /// Its first holder, if those may be unreadable there. It then matters that it came from there.
    hiding_place: Option<Id>,
}

#[derive(Clone)]
pub struct Things {
    first: Id,
    facts: Vec<Facts>,
    /// By cell: the thing that it belongs to, or nothing.
    owners: Vec<Id>,
    /// The cells when the search begins.
    pub home: Vec<i32>,
}

impl Things {
    pub fn guess(
        machine: &Machine,
        analysis: &Analysis,
        options: &Options,
        home: &[i32],
    ) -> Things {
        let (story, layout) = (machine.story(), &machine.program.layout);
        let (ids, uses) = (layout.ids.range(Class::Thing), Uses::of(story));
        let goal = options.goal.as_deref().map(Goal::new);
        let echoes = Vec::from_iter(
            story
                .things
                .values()
                .map(|thing| Echo::of(thing, options.goal.as_deref().zip(goal.as_ref()))),
        );
        let families = match options.uses(Reduction::AlikeThings) {
            true => alike::families(machine, &echoes),
            false => Vec::from_iter(0..story.things.len()),
        };
        let (namesakes, remote) = (alike::namesakes(story), analysis.remotely_tested());
        let facts = story.things.values().enumerate().map(|(index, thing)| {
            let (id, family) = (ids.start + index as Id, ids.start + families[index] as Id);
            let namesakes = thing.noun.as_ref().map_or(&[][..], |noun| &namesakes[noun]);
            let is_in_goal = echoes[index] == Echo::NameInPart;
            // A command for its namesake may take it instead.
            let is_wanted = namesakes.iter().any(|&other| families[other] != families[index])
                || thing.properties.values().any(|value| matches!(value, Value::Thing(_)))
                || remote.contains(&id)
                || (uses.wanted[index] || uses.searches_holders)
                || echoes[index] != Echo::Whole(false, Vec::new())
                || !options.uses(Reduction::UnwantedThings);
            let interest = match is_wanted {
                true => Interest::Wanted,
                false if seems_portable(story, thing) => Interest::Unwanted,
                false => Interest::Fixed,
            };
            let is_named = uses.named[index] || !thing.hooks.values().all(only_prints);
            let is_picked = is_named || uses.loops || namesakes.len() > 1;
            let descriptions = descriptions(machine, thing);
            let (holder, dark) = (layout.column(HOLDERS).get(home, id), layout.role(Role::Dark));
            let is_hidden = !layout.ids.is(Class::Place, holder)
                || dark.cell(holder).is_some()
                || dark.initial(holder) != 0;
            let hiding_place = (is_hidden && !descriptions.is_empty()).then_some(holder);
            Facts {
                interest,
                kind: id,
                family,
                is_named,
                is_picked,
                is_in_goal,
                descriptions,
                hiding_place,
            }
        });
        let mut owners = vec![NOTHING; layout.initial.len()];
        for column in &layout.columns {
            for (cell, owner) in (column.base as usize..).zip(column.changing.clone()) {
                owners[cell] = if ids.contains(&owner) { owner } else { NOTHING };
            }
        }
        let mut things =
            Things { first: ids.start, facts: facts.collect(), owners, home: home.into() };
        things.regroup();
        things
    }

    pub fn iter(&self) -> impl Iterator<Item = (Id, &Facts)> {
        (self.first..).zip(&self.facts)
    }

    /// `None` if the value is no thing.
    #[inline]
    pub fn get(&self, value: i32) -> Option<&Facts> {
        self.facts.get(value.wrapping_sub(self.first) as u32 as usize)
    }

    /// The thing that the cell belongs to, or nothing.
    #[inline]
    pub fn owner(&self, cell: Cell) -> Id {
        self.owners.get(cell as usize).copied().unwrap_or(NOTHING)
    }

    /// The things of its kind, itself included.
    pub fn like(&self, thing: Id) -> impl Iterator<Item = Id> {
        let kind = self[thing].kind;
        self.iter().filter(move |(_, facts)| facts.kind == kind).map(|(id, _)| id)
    }

    /// False if that changed nothing. [`regroup`](Self::regroup) must follow.
    pub fn raise(&mut self, thing: Id, interest: Interest) -> bool {
        let own = &mut self.facts[(thing - self.first) as usize].interest;
        let is_higher = interest > *own;
        *own = interest.max(*own);
        is_higher
    }

    /// Makes each of its family a family of its own. [`regroup`](Self::regroup) must follow.
    pub fn tell_apart(&mut self, thing: Id) -> bool {
        let family = self[thing].family;
        let members = (self.first..).zip(&mut self.facts).filter(|(_, it)| it.family == family);
        members.map(|(id, facts)| facts.family = id).count() > 1
    }

    /// Works out the kinds: things count as one only if the search treats them alike, too.
    pub fn regroup(&mut self) {
        let mut firsts = rustc_hash::FxHashMap::default();
        for (id, facts) in (self.first..).zip(&mut self.facts) {
            facts.kind =
                *firsts.entry((facts.family, facts.interest, facts.hiding_place)).or_insert(id);
        }
    }
}

impl std::ops::Index<Id> for Things {
    type Output = Facts;

    #[inline]
    fn index(&self, thing: Id) -> &Facts {
        &self.facts[(thing - self.first) as usize]
    }
}

impl Facts {
    /// Whether probes stand in for moving it.
    #[inline]
    pub fn is_probed(&self) -> bool {
        matches!(self.interest, Interest::Unwanted | Interest::Alone)
    }
}

/// Whether the block prints the same words every time, and does no more.
fn only_prints(block: &Block) -> bool {
    block.iter().all(|it| matches!(&it.action, Action::Print(text, _) if is_fixed(text)))
}

fn is_fixed(text: &Text) -> bool {
    !Node::Text(text).does(|effect| effect != Effect::Prints)
}

fn descriptions(machine: &Machine, thing: &Thing) -> Vec<(usize, u32)> {
    let (program, mut found) = (&machine.program, Vec::new());
    for (name, body) in thing.hooks.iter().filter(|(_, body)| only_prints(body)) {
        Node::Block(body).walk(&mut |node, _| {
            let Node::Text(text) = node else { return };
            let site = program.sites.get_index_of(&text.at).map(|site| site as u32);
            found.extend(program.layout.hooks.get_index_of(name).zip(site));
        });
    }
    found
}

fn seems_portable(story: &Story, thing: &Thing) -> bool {
    let has = |name: &AttributeName| thing.attributes.contains(name);
    let mut takers = story.handlers.iter().filter(|it| it.handling == Handling::Take);
    (thing.noun.is_some() || matches!(story.grammar, Grammar::Sentences(_)))
        && thing.holder != Value::Nothing
        && takers.any(|it| it.with.iter().all(has) && !it.without.iter().any(has))
}

/// What the author's rules do with things, by their index.
struct Uses {
    named: Vec<bool>,
    /// A rule that changes something depends on it.
    wanted: Vec<bool>,
    /// Whether a rule goes through the things.
    loops: bool,
    /// Whether one asks what a holder holds, other than by counting what is carried. No probe
    /// would notice which things that leaves out.
    searches_holders: bool,
}

impl Uses {
    fn of(story: &Story) -> Uses {
        let none = vec![false; story.things.len()];
        let mut uses =
            Uses { named: none.clone(), wanted: none, loops: false, searches_holders: false };
        let index = |node| match node {
            Node::Expr(Expr::Value(Value::Thing(name))) => story.things.get_index_of(name),
            _ => None,
        };
        let changes = |effect| match effect {
            Effect::Writes(lvalue, _) => lvalue != Lvalue::Discourse,
            effect => matches!(effect, Effect::Jumps(Jump::End) | Effect::Calls(_)),
        };
        story.walk(&mut |node, at| match node {
            Node::Expr(Expr::Count(holder)) => {
                uses.searches_holders |= **holder != Expr::Value(Value::Carried);
            }
            _ if !at.is_authors() => {}
            Node::Statement(Statement { action: Action::If(test, ..), .. })
                if node.does(changes) =>
            {
                Node::Condition(test).walk(&mut |node, _| {
                    index(node).into_iter().for_each(|index| uses.wanted[index] = true);
                });
            }
            Node::Statement(Statement {
                action: Action::ForEach(_, Members::Things, test, _),
                ..
            }) => {
                let first =
                    if let Condition::All(terms) = test { terms.first() } else { Some(test) };
                uses.searches_holders |= matches!(first, Some(Condition::Is(Expr::Holder(_), _)));
                uses.loops = true;
            }
            _ => index(node).into_iter().for_each(|index| uses.named[index] = true),
        });
        uses
    }
}
