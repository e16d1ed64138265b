//! Rules whose every operand is a constant, since MAC can name a thing only by its number.
//!
//! This is partial evaluation. Calls, hooks and loops are written out. Where an operand is not known,
//! the statement gets a case for each value that it can have there. What a variable can hold is found
//! by running all the rules until nothing is added.

mod assumptions;
mod conditions;
mod counts;
mod facts;
mod operands;
mod parts;
mod statements;
mod stores;
mod texts;
mod wording;

use std::collections::{HashMap, HashSet};

use indexmap::{IndexMap, IndexSet};
use koine_common::Loss;
use koine_common::port::standard::{NOUN, SECOND};
use koine_common::port::{Draft, logic};
use koine_core::story::*;

pub(super) use self::counts::hands_are_full;
use self::facts::Facts;
pub(super) use self::facts::{Cell, Possible};
pub(super) use self::parts::{plain, sentences};
pub(super) use self::texts::NAMES_LOST;
use super::Sections;

/// The call that puts the noun in or on the second thing, where that can matter.
pub(super) const PUT: &str = "library put";
/// How many statements and cases may be worked through for each part of the story, and in any story.
/// Past that the port would grow with the square of the story, and be of use to nobody.
const STEPS_EACH: usize = 30;
const STEPS: usize = 30_000;

/// What was found out on the way.
#[derive(Default)]
pub(super) struct Findings {
    pub possible: Possible,
    /// The variables that the rules now have beyond the story's.
    pub variables: IndexMap<VariableName, Variable>,
    /// The verbs that a rule changes the command from or to.
    pub reassigned: HashSet<Value>,
    /// The exits that a rule makes the player take, by changing the command.
    pub forced_exits: IndexSet<(PlaceName, DirectionName)>,
    pub losses: Vec<Loss>,
}

impl Findings {
    /// Declares a variable, unless it is there.
    pub fn variable(&mut self, name: impl Into<VariableName>, kind: Kind) -> VariableName {
        let name = name.into();
        self.variables.entry(name.clone()).or_insert(Variable::scratch(kind));
        name
    }
}

pub(super) struct Constants<'a> {
    draft: &'a Draft,
    story: &'a Story,
    found: Findings,
    /// The most messages that one of the author's sentences may take.
    most_cases: usize,
    /// The numbers that some rule changes.
    changing: HashSet<VariableName>,
    /// Whether only the parser and the library say which things a command has.
    keeps_shapes: bool,
    /// The members of the loops that are being written out.
    members: Vec<(VariableName, Value)>,
    /// The routines that are being written out.
    calls: Vec<RoutineName>,
    /// Tests of the command's things that take many lines, each with the flag that has its answer.
    shared: HashMap<Condition, VariableName>,
    /// The rules that work out such flags, and are still to be written.
    definitions: Block,
    /// How many flags for leaving a block are in use.
    depth: usize,
    /// The statement that is being read.
    at: Span,
    /// How many more statements and cases may be worked through.
    steps: usize,
}

impl<'a> Constants<'a> {
    pub fn settle(
        draft: &'a Draft,
        sections: &Sections,
        most_cases: usize,
    ) -> Result<(Sections, Findings), Loss> {
        let rules = [&sections.events, &sections.actions];
        let mut changing = HashSet::new();
        let mut note = |effect: Effect<'_>| {
            if let Effect::Writes(Lvalue::Variable(name), _) = effect {
                changing.insert(name.clone());
            }
        };
        draft.story.effects(&mut note);
        rules.iter().for_each(|block| Node::Block(block).effects(&mut note));
        let rephrases = |node: Node<'_>| {
            let Node::Statement(Statement { at, action }) = node else { return false };
            at.is_authors()
                && action.target().is_some_and(|it| [NOUN, SECOND].contains(&it.as_str()))
        };
        let hooks = draft.story.places.values().map(|it| &it.hooks);
        let hooks = hooks.chain(draft.story.things.values().map(|it| &it.hooks));
        let blocks =
            hooks.flat_map(Hooks::values).chain(draft.story.routines.values().map(|it| &it.body));
        let keeps_shapes = !blocks.into_iter().any(|block| Node::Block(block).any(&rephrases));

        let mut parts = draft.story.things.len() + draft.story.places.len();
        let mut count =
            |node: Node<'_>, _| parts += usize::from(matches!(node, Node::Statement(_)));
        draft.story.walk(&mut count);
        rules.iter().for_each(|block| Node::Block(block).walk(&mut count));

        let mut possible = Possible::of(draft, rules);
        loop {
            possible.has_grown = false;
            let mut constants = Constants {
                draft,
                story: &draft.story,
                found: Findings { possible, ..Findings::default() },
                most_cases,
                changing: changing.clone(),
                keeps_shapes,
                members: Vec::new(),
                calls: Vec::new(),
                shared: HashMap::new(),
                definitions: Block::new(),
                depth: 0,
                at: Span::default(),
                steps: STEPS + STEPS_EACH * parts,
            };
            let [events, actions] = rules.map(|block| constants.section(block));
            if constants.steps == 0 {
                let message = "a port would be far too long, since MAC needs each action written out \
                    and a case for each thing that a rule can be about; convert without --port";
                return Err(Loss::new(message, Span::default()));
            }
            if !constants.found.possible.has_grown {
                return Ok((Sections { events, actions }, constants.found));
            }
            possible = constants.found.possible;
        }
    }

    fn section(&mut self, rules: &Block) -> Block {
        let (mut out, mut facts) = (Block::new(), Some(Facts::default()));
        self.shared.clear();
        self.outermost(rules, &mut facts, &mut out);
        logic::tidy_below(NodeMut::Block(&mut out));
        out
    }

    /// The shared flags are worked out before the first rule that needs them, and again after a change.
    fn outermost(&mut self, rules: &Block, facts: &mut Option<Facts>, out: &mut Block) {
        for rule in rules {
            if let Action::Call(name, _) = &rule.action
                && !self.calls.contains(name)
                && let Some(routine) = self.story.routines.get(name)
                && routine.parameters.is_empty()
                && !koine_common::passes::edit::returns(Node::Block(&routine.body))
            {
                self.calls.push(name.clone());
                let first = out.len();
                self.outermost(&routine.body, facts, out);
                keep_comment(&mut out[first..], routine.at);
                self.calls.pop();
                continue;
            }
            let own = self.block(std::slice::from_ref(rule), facts);
            out.extend(self.definitions.drain(..).chain(own));
            let Some(facts) = facts else { return };
            if std::mem::take(&mut facts.has_changed) | std::mem::take(&mut facts.is_rephrased) {
                self.shared.clear();
            }
        }
    }

    fn lose(&mut self, message: impl Into<String>) {
        self.found.losses.push(Loss::new(message, self.at));
    }
}

/// Lets a routine's rules begin where it is declared, so that its comment comes along.
fn keep_comment(rules: &mut [Statement], at: Span) {
    if let Some(first) = rules.first_mut().filter(|first| !first.at.has_position()) {
        first.at = at;
    }
}
