//! What can be told about a story without running it.
//!
//! What rules read and write comes from their [`Effect`]s, so a new action cannot be overlooked.

use rustc_hash::{FxHashMap, FxHashSet};

use super::Goal;
use super::symbol::is_symbol;
use crate::Machine;
use crate::compile::ids::{CARRIED, Id, NOTHING, WORN};
use crate::compile::layout::Cell;
use crate::compile::ops::{Op, Operand, Test};
use crate::story::*;

/// How the rules use a cell. All but `is_unread` are hints, which refinement corrects.
#[derive(Clone, Copy, Debug, Default)]
pub struct Usage {
    /// It is an attribute that no rule or text reads.
    pub is_unread: bool,
    pub is_tested: bool,
    is_written: bool,
    /// It gets dice, answers or copies, which are seldom needed after their turn.
    is_temporary: bool,
    rises: bool,
    falls: bool,
    /// The largest constant that it is compared with.
    largest: Option<i32>,
}

impl Usage {
    pub fn seems_needless(&self) -> bool {
        self.is_written && (self.is_temporary || !self.is_tested)
    }

    /// For a counter that only rises: the value from which on all its tests come out the same.
    pub fn ceiling(&self) -> Option<i32> {
        self.largest.filter(|_| self.rises && !self.falls)?.checked_add(1)
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Asker {
    Author,
    /// The library, whether the player has one particular thing, such as the lamp.
    Library,
    /// The library only lists what is there, or handles what a command names.
    Nobody,
}

impl Asker {
    fn of(op: &Op, at: Span) -> Asker {
        match op {
            _ if at.is_authors() => Asker::Author,
            Op::BranchCell { value: CARRIED | WORN, .. } => Asker::Library,
            Op::Branch { test, .. } => match **test {
                Test::Visible(Operand::Constant(_)) | Test::Reachable(Operand::Constant(_)) => {
                    Asker::Library
                }
                _ => Asker::Nobody,
            },
            _ => Asker::Nobody,
        }
    }
}

#[derive(Default)]
pub struct Analysis {
    /// By cell.
    pub usage: Vec<Usage>,
    /// The tests of a thing's holder that can be made from another place. `None` is any.
    remote_tests: FxHashSet<(Option<Id>, Option<Id>)>,
    /// The limits on how many things are carried, each an optional variable plus a constant.
    pub capacities: Vec<(Option<Cell>, i32)>,
    /// The one among them at which the library takes no more.
    pub carry_limit: Option<(Option<Cell>, i32)>,
    /// By address: who asks what the op before it reads.
    pub askers: Vec<Asker>,
    /// Whether one of the story's constants could be mistaken for a symbol.
    pub has_reserved_numbers: bool,
    pub has_footnotes: bool,
    /// Whether reading a footnote can print the goal or another text.
    pub footnotes_matter: bool,
}

impl Analysis {
    pub fn of(machine: &Machine, goal: Option<&Goal>) -> Analysis {
        let (story, program) = (machine.story(), &machine.program);
        let askers = program.code.ops.iter().zip(&program.code.positions);
        let askers = askers.map(|(op, &at)| Asker::of(op, at));
        let found = Analysis {
            usage: vec![Usage::default(); program.layout.initial.len()],
            askers: [Asker::Nobody].into_iter().chain(askers).collect(),
            has_reserved_numbers: program.layout.initial.iter().copied().any(is_symbol),
            ..Analysis::default()
        };
        let (read_attributes, swaps, compared) = Default::default();
        let mut visitor = Visitor { machine, goal, found, read_attributes, swaps, compared };
        for parameter in story.routines.values().flat_map(|routine| &routine.parameters) {
            visitor.note(parameter, |usage| (usage.is_written, usage.is_temporary) = (true, true));
        }
        story.walk(&mut |node, at| {
            node.own_effects(|effect| visitor.effect(effect, node));
            match node {
                Node::Condition(condition) => visitor.comparison(condition, at),
                Node::Expr(expr) => visitor.expr(expr, at),
                Node::Part(Part::Footnote(name)) => visitor.footnote(name),
                _ => {}
            }
        });
        visitor.finish()
    }

    /// The things that a rule names when it asks, from another place, where they lie.
    pub fn remotely_tested(&self) -> FxHashSet<Id> {
        self.remote_tests.iter().filter_map(|&(thing, _)| thing).collect()
    }

    /// Whether a rule may ask, from another place, if the thing lies in this holder.
    pub fn tests_remotely(&self, thing: Id, holder: Id) -> bool {
        let (thing, holder) = (Some(thing), Some(holder));
        let tests = [(thing, holder), (thing, None), (None, holder), (None, None)];
        tests.iter().any(|test| self.remote_tests.contains(test))
    }
}

struct Visitor<'a> {
    machine: &'a Machine,
    goal: Option<&'a Goal>,
    found: Analysis,
    read_attributes: FxHashSet<&'a AttributeName>,
    /// The things that each thing is swapped with. `None` is any.
    swaps: FxHashMap<Option<Id>, Vec<Option<Id>>>,
    /// The holders and counts that were dealt with as operands of a comparison, before their visit.
    compared: FxHashSet<*const Expr>,
}

impl<'a> Visitor<'a> {
    fn effect(&mut self, effect: Effect<'a>, node: Node<'a>) {
        match effect {
            Effect::Writes(Lvalue::Variable(name), value) => {
                let rises =
                    matches!(node, Node::Statement(it) if matches!(it.action, Action::Add(..)));
                let falls = matches!(node, Node::Statement(it) if matches!(it.action, Action::Subtract(..)));
                let is_constant = matches!(value, NewValue::Of(Expr::Value(_)));
                self.note(name, |usage| {
                    usage.is_written = true;
                    usage.is_temporary |= !(rises || falls || is_constant);
                    usage.rises |= rises;
                    usage.falls |= falls;
                });
            }
            Effect::Writes(Lvalue::Holder(thing), NewValue::HolderOf(partner)) => {
                let (thing, partner) = (self.constant(thing), self.constant(partner));
                self.swaps.entry(thing).or_default().push(partner);
            }
            Effect::Reads(Lvalue::Attribute(_, name)) | Effect::Scans(Scan::Attribute(name)) => {
                self.read_attributes.insert(name);
            }
            _ => {}
        }
    }

    /// What a comparison's operands read is dealt with here, and any other reading in `expr`.
    fn comparison(&mut self, condition: &Condition, at: Span) {
        match condition {
            Condition::Is(subject, others) => {
                for (a, b) in others.iter().flat_map(|other| [(subject, other), (other, subject)]) {
                    self.compare(a, b, 0, at);
                    self.compare_holder(a, b, at);
                }
            }
            Condition::Less(low, high) | Condition::Greater(high, low) => {
                self.compare(low, high, 0, at);
                self.compare(high, low, 1, at);
            }
            _ => {}
        }
    }

    /// The result of the comparison flips when the subject reaches `other` plus `offset`.
    fn compare(&mut self, subject: &Expr, other: &Expr, offset: i32, at: Span) {
        if let Expr::Variable(name) = subject {
            let constant = self.constant(other);
            self.note(name, |usage| {
                (usage.is_tested, usage.largest) = (true, usage.largest.max(constant))
            });
        } else if matches!(subject, Expr::Count(holder) if self.constant(holder) == Some(CARRIED)) {
            let capacity = match other {
                Expr::Value(Value::Number(number)) => (None, number.saturating_add(offset)),
                Expr::Variable(name) => (self.cell(name), offset),
                // `expr` then assumes that the hands are always full.
                _ => return,
            };
            self.compared.insert(subject);
            if !at.is_authors() {
                self.found.carry_limit = self.found.carry_limit.max(Some(capacity));
            }
            if !self.found.capacities.contains(&capacity) {
                self.found.capacities.push(capacity);
            }
        }
    }

    /// A test for being held, here or gone is not remote. The search's probes deal with those.
    fn compare_holder(&mut self, subject: &Expr, holder: &Expr, at: Span) {
        let Expr::Holder(thing) = subject else { return };
        self.compared.insert(subject);
        let fixed = self.constant(holder);
        let is_local = *holder == Expr::Here || matches!(fixed, Some(NOTHING | CARRIED | WORN));
        if at.is_authors() && !is_local {
            self.found.remote_tests.insert((self.constant(thing), fixed));
        }
    }

    fn expr(&mut self, expr: &Expr, at: Span) {
        match expr {
            _ if self.compared.remove(&(expr as *const Expr)) => {}
            Expr::Value(Value::Number(n)) => self.found.has_reserved_numbers |= is_symbol(*n),
            Expr::Holder(thing) if at.is_authors() => {
                self.found.remote_tests.insert((self.constant(thing), None));
            }
            Expr::Count(holder) => match self.constant(holder) {
                Some(CARRIED) => self.found.capacities.push((None, 0)),
                Some(WORN) => {}
                holder => drop(self.found.remote_tests.insert((None, holder))),
            },
            Expr::Value(_) | Expr::Variable(_) | Expr::Here | Expr::Holder(_) => {}
            Expr::State(_) | Expr::Noun(_) | Expr::Property(..) | Expr::Exit(..) => {}
        }
    }

    fn footnote(&mut self, name: &TextName) {
        let Some(footnote) = self.machine.story().texts.get(name) else { return };
        let prints_more = |node| {
            matches!(node, Node::Part(Part::Include(_) | Part::Call(..) | Part::Footnote(_)))
        };
        self.found.has_footnotes = true;
        self.found.footnotes_matter |= Node::Text(&footnote.text).any(&prints_more)
            || self.goal.is_some_and(|goal| goal.may_be_in(&footnote.text.excerpt()));
    }

    fn constant(&self, expr: &Expr) -> Option<Id> {
        let Expr::Value(value) = expr else { return None };
        self.machine.program.layout.ids.of(self.machine.story(), value).ok()
    }

    fn cell(&self, name: &VariableName) -> Option<Cell> {
        let index = self.machine.story().variables.get_index_of(name)?;
        Some(self.machine.program.layout.slots[index].cell)
    }

    fn note(&mut self, name: &VariableName, change: impl FnOnce(&mut Usage)) {
        if let Some(cell) = self.cell(name) {
            change(&mut self.found.usage[cell as usize]);
        }
    }

    fn finish(mut self) -> Analysis {
        let (story, layout) = (self.machine.story(), &self.machine.program.layout);
        // A swap gives a thing its partner's holder, so a test of one is a test of the other.
        let mut tests: Vec<_> = self.found.remote_tests.iter().copied().collect();
        while let Some((thing, holder)) = tests.pop() {
            let partners = [thing, None].into_iter().filter_map(|one| self.swaps.get(&one));
            let implied = partners.flatten().map(|&partner| (partner, holder));
            tests.extend(implied.filter(|&test| self.found.remote_tests.insert(test)));
        }
        // An extension's rules are not known yet, and may read any attribute.
        let attributes = story.attributes.iter().enumerate().filter(|_| story.foreign.is_none());
        for (index, (name, attribute)) in attributes {
            if attribute.role.is_none() && !self.read_attributes.contains(name) {
                let column = layout.column(layout.attribute(index));
                let cells = &mut self.found.usage[column.base as usize..][..column.changing.len()];
                cells.iter_mut().for_each(|usage| usage.is_unread = true);
            }
        }
        self.found
    }
}
