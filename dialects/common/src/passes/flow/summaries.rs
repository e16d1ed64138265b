//! What code may change, through its calls too.

use indexmap::IndexSet;
use koine_core::story::*;

use super::facts::Tracked;
use super::values::Values;

/// What a piece of code may change.
#[derive(Clone, Debug, Default)]
pub(super) struct Writes {
    tracked: Values,
    /// Whether it prints a name or a named text.
    includes: bool,
    everything: bool,
}

impl Writes {
    fn add(&mut self, other: &Writes) {
        self.tracked.add(&other.tracked);
        self.includes |= other.includes;
        self.everything |= other.everything;
    }
}

/// What each routine of a story may change, with all that it calls.
pub struct Summaries {
    routines: Vec<Writes>,
    /// What the routines change that names and named texts call.
    included: Writes,
    /// The positions of the routines, callees first.
    pub(super) order: Vec<usize>,
}

impl Summaries {
    /// They hold as long as no routine or variable of the story changes its position.
    pub fn of(story: &Story) -> Summaries {
        let routines = vec![Writes::default(); story.routines.len()];
        let mut summaries = Summaries { routines, included: Writes::default(), order: Vec::new() };
        for Component { routines, .. } in CallGraph::of(story).components() {
            let mut writes = Writes::default();
            for &routine in &routines {
                writes.add(&summaries.within(story, Node::Block(&story.routines[routine].body)));
            }
            routines.iter().for_each(|&routine| summaries.routines[routine] = writes.clone());
            summaries.order.extend(routines);
        }
        story.roots(&mut |root| {
            if let Node::Text(_) = root {
                let writes = summaries.within(story, root);
                summaries.included.add(&writes);
            }
        });
        summaries
    }

    /// Whether running the node may change the variable.
    pub fn changes(&self, story: &Story, node: Node<'_>, variable: &VariableName) -> bool {
        Tracked::variable(variable, story)
            .is_some_and(|subject| self.contains(&self.within(story, node), subject))
    }

    pub(super) fn contains(&self, writes: &Writes, subject: Tracked) -> bool {
        let has = |writes: &Writes| writes.everything || writes.tracked.allows(subject.code());
        has(writes) || (writes.includes && has(&self.included))
    }

    pub(super) fn within(&self, story: &Story, node: Node<'_>) -> Writes {
        let (mut stored, mut callees) = (Vec::new(), IndexSet::new());
        let (mut includes, mut everything) = (false, false);
        node.effects(&mut |effect| match effect {
            Effect::Writes(Lvalue::Here, _) => stored.push(Tracked::Here),
            Effect::Writes(Lvalue::Variable(name), _) => {
                stored.extend(Tracked::variable(name, story))
            }
            Effect::Calls(name) => callees.extend(story.routines.get_index_of(name)),
            Effect::Includes => includes = true,
            Effect::Dispatches(..) | Effect::Unknown => everything = true,
            // Facts are kept about no other lvalue.
            Effect::Writes(..) | Effect::Reads(_) | Effect::Scans(_) | Effect::Rolls => {}
            Effect::Prints | Effect::Asks | Effect::Controls | Effect::Jumps(_) => {}
        });
        let tracked = stored.into_iter().map(Tracked::code).collect();
        let mut writes = Writes { tracked, includes, everything };
        callees.into_iter().for_each(|callee| writes.add(&self.routines[callee]));
        writes
    }
}
