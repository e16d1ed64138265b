//! What a single test can come to, and what each answer says about its subject.

use koine_core::story::*;

use super::facts::{Facts, Flow, Tracked};
use super::operands::substitute;
use super::statements::Interpreter;
use super::values::{Code, Values};
use super::world::Extent;

/// A test that is not [general](is_general) is tried on no more values than this.
const MOST_TRIED: usize = 32;
/// A set of more chunks than this is not worth copying to leave out one value.
const LARGE: usize = 4;

impl Interpreter<'_> {
    /// The operand of a test that picks a set of values, and that set.
    fn extent<'t>(&self, test: &'t Condition, facts: &Facts) -> Option<(&'t Expr, Extent)> {
        let world = &self.survey.world;
        Some(match test {
            Condition::Is(left, others) => {
                let others = others.iter().map(|other| self.survey.values(other, facts));
                let (mut listed, mut unsure) = (Vec::new(), Vec::new());
                others.for_each(|other| match other.only() {
                    Some(code) => listed.push(code),
                    None => unsure.push(other),
                });
                let certain = Values::from_iter(listed);
                let possible = unsure.iter().fold(certain.clone(), Values::with);
                (left, Extent { possible, certain })
            }
            Condition::Has(owner, attribute) => (owner, world.with_attribute(attribute)),
            Condition::HasHook(owner, hook) => (owner, Extent::exactly(world.with_hook(hook))),
            Condition::IsPlace(value) => (value, Extent::exactly(world.places.clone())),
            Condition::Visible(thing) | Condition::Reachable(thing) => {
                (thing, Extent { possible: world.things.clone(), ..Extent::default() })
            }
            _ => return None,
        })
    }

    /// Whether a single test can hold, and whether it can fail.
    pub fn answers(&self, test: &Condition, facts: &Facts) -> (bool, bool) {
        let values = |expr| self.survey.values(expr, facts);
        let less = |a, b| match (values(a).bounds(), values(b).bounds()) {
            (Some(a), Some(b)) => (a.0 < b.1, a.1 >= b.0),
            _ => (true, true),
        };
        match test {
            Condition::Is(left, others) if others.contains(left) => (true, false),
            Condition::Less(a, b) => less(a, b),
            Condition::Greater(a, b) => less(b, a),
            _ => self.extent(test, facts).map_or((true, true), |(operand, extent)| {
                let values = values(operand);
                (extent.possible.meets(&values), !extent.certain.covers(&values))
            }),
        }
    }

    /// What either answer says about the variable that the test is about.
    pub fn narrow(&self, test: &Condition, facts: &Facts) -> (Flow, Flow) {
        let mut subject = None;
        Node::Condition(test).walk(&mut |node, _| {
            if let (Node::Expr(expr), None) = (node, subject) {
                subject = Tracked::of(expr, self.survey.story).map(|subject| (subject, expr));
            }
        });
        let unchanged = || Some(facts.clone());
        let Some((subject, expr)) = subject else { return (unchanged(), unchanged()) };
        let values = self.survey.values(expr, facts);
        let narrowed = |to: Values| match to.is_empty() {
            true => None,
            false if to == values => unchanged(),
            false => Some(facts.narrowed(subject, to)),
        };
        let (yes, no) = match self.extent(test, facts).filter(|(operand, _)| *operand == expr) {
            Some((_, Extent { possible, .. })) if values.any_number && !possible.any_number => {
                return (narrowed(possible.within(&values)), unchanged());
            }
            _ if values.any_number => return (unchanged(), unchanged()),
            Some((_, Extent { possible, certain }))
                if certain.only().is_some() && values.chunks().nth(LARGE).is_some() =>
            {
                return (narrowed(values.within(&possible)), unchanged());
            }
            Some((_, extent)) => (values.within(&extent.possible), values.without(&extent.certain)),
            None if is_general(test, expr, self.survey.story) => {
                let mut key = test.clone();
                NodeMut::Condition(&mut key).rewrite(&mut |it| substitute(it, expr, &Expr::Here));
                let mut known = self.sorted.borrow_mut();
                let known = known.entry(key).or_default();
                let (yes, no): (Vec<_>, Vec<_>) = (values.chunks())
                    .map(|chunk| {
                        let sort = || self.sort(test, subject, chunk.codes(), &Facts::default());
                        known.entry(chunk).or_insert_with(sort).clone()
                    })
                    .unzip();
                (yes.into_iter().collect(), no.into_iter().collect())
            }
            None if values.len() <= MOST_TRIED => self.sort(test, subject, values.codes(), facts),
            None => return (unchanged(), unchanged()),
        };
        (narrowed(yes), narrowed(no))
    }

    /// The subject's values for which the test can hold, and those for which it can fail.
    fn sort(
        &self,
        test: &Condition,
        subject: Tracked,
        codes: impl Iterator<Item = Code>,
        facts: &Facts,
    ) -> (Values, Values) {
        let (mut yes, mut no, mut trial) = (Vec::new(), Vec::new(), facts.clone());
        for code in codes {
            trial.set(subject, Values::one(code), None);
            let (can_hold, can_fail) = self.answers(test, &trial);
            yes.extend(can_hold.then_some(code));
            no.extend(can_fail.then_some(code));
        }
        (yes.into_iter().collect(), no.into_iter().collect())
    }
}

/// Whether the test is one such as "it is open". A story has few, however many rules use them.
fn is_general(test: &Condition, subject: &Expr, story: &Story) -> bool {
    !matches!(test, Condition::Less(..) | Condition::Greater(..))
        && !Node::Condition(test).any(&|node| match node {
            Node::Expr(expr @ (Expr::Variable(_) | Expr::Here)) => expr != subject,
            Node::Expr(Expr::Value(value)) => match value {
                Value::Nothing | Value::Number(_) | Value::Carried | Value::Worn => false,
                Value::Direction(_) => false,
                Value::State(name) => story.states.get(name).is_none_or(|state| !state.library),
                _ => true,
            },
            _ => false,
        })
}
