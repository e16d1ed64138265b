//! What can be told about a story without running it.

use rustc_hash::{FxHashMap, FxHashSet};

use super::unknown::is_unknown;
use crate::Machine;
use crate::compile::ids::{CARRIED, Class, Id, NOTHING, WORN};
use crate::compile::layout::Cell;
use crate::story::*;

/// How the rules use a variable. This only guides the first guess at what matters.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Uses {
    pub written: bool,
    pub tested: bool,
    /// It gets dice, answers or copies, which seldom outlast their turn.
    pub temporary: bool,
    pub rises: bool,
    pub falls: bool,
    /// The largest constant that it is compared with.
    pub largest: Option<i32>,
}

pub(super) struct Survey {
    /// By cell.
    pub uses: Vec<Uses>,
    /// The cells of attributes that nothing reads.
    pub unread: Vec<Cell>,
    /// A thing and a holder that the author's rules ask about from afar. `None` is any.
    pub spots: FxHashSet<(Option<Id>, Option<Id>)>,
    /// Hands are full with as many things as one of these: a variable, if any, plus a number.
    pub capacities: Vec<(Option<Cell>, i32)>,
    /// By address: whether the op before it is the author's.
    pub authored: Vec<bool>,
    /// Whether a constant could be taken for a stand-in.
    pub has_odd_numbers: bool,
}

impl Survey {
    pub(super) fn of(machine: &Machine) -> Survey {
        let (story, program) = (machine.story(), &machine.program);
        let authored = (0..=program.code.ops.len() as u32)
            .map(|next| program.code.position(next.saturating_sub(1)).is_authors());
        let mut reader = Reader {
            machine,
            survey: Survey {
                uses: vec![Uses::default(); program.layout.initial.len()],
                unread: Vec::new(),
                spots: FxHashSet::default(),
                capacities: Vec::new(),
                authored: authored.collect(),
                has_odd_numbers: program.layout.initial.iter().copied().any(is_unknown),
            },
            attributes: FxHashSet::default(),
            swaps: FxHashMap::default(),
            understood: FxHashSet::default(),
        };
        for parameter in story.routines.values().flat_map(|routine| &routine.parameters) {
            reader.note(parameter, |uses| (uses.written, uses.temporary) = (true, true));
        }
        story.walk(&mut |node, at| reader.visit(node, at));
        reader.finish()
    }

    pub(super) fn cares_about(&self, thing: Id, holder: Id) -> bool {
        let (thing, holder) = (Some(thing), Some(holder));
        [(thing, holder), (thing, None), (None, holder), (None, None)]
            .iter()
            .any(|spot| self.spots.contains(spot))
    }
}

struct Reader<'a> {
    machine: &'a Machine,
    survey: Survey,
    /// Those that are read.
    attributes: FxHashSet<&'a AttributeName>,
    swaps: FxHashMap<Option<Id>, Vec<Option<Id>>>,
    /// The holders and counts that were dealt with as part of their comparison.
    understood: FxHashSet<*const Expr>,
}

impl<'a> Reader<'a> {
    fn visit(&mut self, node: Node<'a>, at: Span) {
        match node {
            Node::Statement(statement) => self.statement(&statement.action),
            Node::Condition(condition) => self.condition(condition, at),
            Node::Part(
                Part::List(name, _)
                | Part::Noun(Subject::List(name), ..)
                | Part::Pronoun(Subject::List(name), _)
                | Part::Agree(Subject::List(name), ..),
            ) => drop(self.attributes.insert(name)),
            Node::Expr(expr) if self.understood.remove(&(expr as *const Expr)) => {}
            Node::Expr(Expr::Value(Value::Number(number))) => {
                self.survey.has_odd_numbers |= is_unknown(*number);
            }
            Node::Expr(Expr::Holder(thing)) if at.is_authors() => {
                self.survey.spots.insert((self.constant(thing), None));
            }
            Node::Expr(Expr::Count(holder)) => match self.constant(holder) {
                Some(CARRIED) => self.survey.capacities.push((None, 0)),
                Some(WORN) => {}
                holder => drop(self.survey.spots.insert((None, holder))),
            },
            _ => {}
        }
    }

    fn statement(&mut self, action: &Action) {
        let (name, temporary, rises, falls) = match action {
            Action::Set(name, value) => (name, !matches!(value, Expr::Value(_)), false, false),
            Action::Add(name, _) => (name, false, true, false),
            Action::Subtract(name, _) => (name, false, false, true),
            Action::Roll(name, ..) | Action::Ask(name, ..) => (name, true, false, false),
            Action::Swap(a, b) => {
                let (a, b) = (self.constant(a), self.constant(b));
                self.swaps.entry(a).or_default().push(b);
                return self.swaps.entry(b).or_default().push(a);
            }
            _ => return,
        };
        self.note(name, |uses| {
            uses.written = true;
            uses.temporary |= temporary;
            uses.rises |= rises;
            uses.falls |= falls;
        });
    }

    fn condition(&mut self, condition: &'a Condition, at: Span) {
        match condition {
            Condition::Has(_, name) => drop(self.attributes.insert(name)),
            Condition::Is(subject, others) => {
                for (a, b) in others.iter().flat_map(|other| [(subject, other), (other, subject)]) {
                    self.compare(a, b);
                    self.locate(a, b, at);
                    self.weigh(a, b, 0);
                }
            }
            Condition::Less(low, high) | Condition::Greater(high, low) => {
                for (a, b, beyond) in [(low, high, 0), (high, low, 1)] {
                    self.compare(a, b);
                    self.weigh(a, b, beyond);
                }
            }
            _ => {}
        }
    }

    fn compare(&mut self, subject: &Expr, other: &Expr) {
        if let Expr::Variable(name) = subject {
            let constant = self.constant(other);
            self.note(name, |uses| {
                (uses.tested, uses.largest) = (true, uses.largest.max(constant))
            });
        }
    }

    /// Whether a thing is held, here or gone is left to the search, which sees when that matters.
    fn locate(&mut self, subject: &Expr, holder: &Expr, at: Span) {
        let Expr::Holder(thing) = subject else { return };
        self.understood.insert(subject);
        let fixed = self.constant(holder);
        if at.is_authors()
            && *holder != Expr::Here
            && !matches!(fixed, Some(NOTHING | CARRIED | WORN))
        {
            self.survey.spots.insert((self.constant(thing), fixed));
        }
    }

    fn weigh(&mut self, subject: &Expr, bound: &Expr, beyond: i32) {
        if !matches!(subject, Expr::Count(holder) if self.constant(holder) == Some(CARRIED)) {
            return;
        }
        let capacity = match bound {
            Expr::Value(Value::Number(number)) => (None, number.saturating_add(beyond)),
            Expr::Variable(name) => (self.cell(name), beyond),
            _ => return,
        };
        self.understood.insert(subject);
        if !self.survey.capacities.contains(&capacity) {
            self.survey.capacities.push(capacity);
        }
    }

    fn constant(&self, expr: &Expr) -> Option<Id> {
        let Expr::Value(value) = expr else { return None };
        self.machine.program.layout.ids.of(self.machine.story(), value).ok()
    }

    fn cell(&self, name: &VariableName) -> Option<Cell> {
        let index = self.machine.story().variables.get_index_of(name)?;
        Some(self.machine.program.layout.slots[index].cell)
    }

    fn note(&mut self, name: &VariableName, change: impl FnOnce(&mut Uses)) {
        if let Some(cell) = self.cell(name) {
            change(&mut self.survey.uses[cell as usize]);
        }
    }

    fn finish(mut self) -> Survey {
        let (story, layout) = (self.machine.story(), &self.machine.program.layout);
        // A thing can come to lie wherever one that it is swapped with lies.
        let mut spots: Vec<_> = self.survey.spots.iter().copied().collect();
        while let Some((thing, holder)) = spots.pop() {
            let partners =
                [thing, None].into_iter().filter_map(|one| self.swaps.get(&one)).flatten();
            let wider = partners.map(|&partner| (partner, holder));
            spots.extend(wider.filter(|&spot| self.survey.spots.insert(spot)));
        }
        // An extension's rules are not known yet, and may read any attribute.
        let attributes = story.attributes.iter().enumerate().filter(|_| story.foreign.is_none());
        for (index, (name, attribute)) in attributes {
            if attribute.role.is_none() && !self.attributes.contains(name) {
                let column = layout.column(layout.attribute(index));
                let owners = layout.ids.range(Class::Place).chain(layout.ids.range(Class::Thing));
                self.survey.unread.extend(owners.filter_map(|owner| column.cell(owner)));
            }
        }
        self.survey
    }
}
