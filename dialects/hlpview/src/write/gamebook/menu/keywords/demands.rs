//! What the conditions on the way to each rule ask of a keyword command, and of where it is given.

use std::borrow::Cow;
use std::collections::HashMap;

use indexmap::IndexSet;
use koine_common::passes::edit::blocks;
use koine_core::story::*;

use crate::write::gamebook::runtime::PHANTOM;

/// Alternatives multiply, so a condition yields no more than this.
const MOST_ALTERNATIVES: usize = 1024;
/// So many of a rule's alternatives are also tried with the words that it excludes.
const MOST_EXCEPTIONS: usize = 8;
/// So many things that a rule wants at hand are remembered.
const MOST_THINGS: usize = 8;

/// What a rule asks of the world.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Situation {
    #[default]
    Any,
    /// Only that the player or some thing is not somewhere.
    Lacking,
    Particular,
}

/// One way of meeting a rule's conditions.
#[derive(Clone, Default, PartialEq, Eq, Hash)]
pub struct Demand<'a> {
    /// The verb and the three words. `None` is any.
    pub parts: [Option<Value>; 4],
    /// Whether the first word must be the noun of the thing that a loop has come to.
    pub names_thing: bool,
    pub situation: Situation,
    pub place: Option<&'a PlaceName>,
    /// The things that must be at hand, each with whether it must be held.
    pub things: Vec<(&'a ThingName, bool)>,
    /// The test for one of those that no earlier rule of the turn can have moved.
    pub thing_at_hand: Option<&'a Condition>,
}

impl<'a> Demand<'a> {
    fn want(&mut self, thing: (&'a ThingName, bool)) {
        self.things.extend((self.things.len() < MOST_THINGS).then_some(thing));
    }

    /// The verb, if that is all that it asks for.
    pub fn bare_verb(&self) -> Option<&VerbName> {
        match &self.parts {
            [Some(Value::Verb(verb)), None, None, None] if !self.names_thing => Some(verb),
            _ => None,
        }
    }
}

pub struct Rule<'a> {
    pub demands: Vec<Demand<'a>>,
    /// What it does. With nothing, these are commands that a rule lets pass.
    pub body: Vec<&'a Statement>,
    pub is_authors: bool,
}

impl Rule<'_> {
    pub fn may_change(&self) -> bool {
        self.body.is_empty()
            || self.body.iter().any(|it| !matches!(it.action, Action::Print(..) | Action::Pause(_)))
    }
}

/// The rules that ask for some command, in order.
pub fn rules(story: &Story) -> Vec<Rule<'_>> {
    let fields = [Field::Verb, Field::First, Field::Second, Field::Third].into_iter().zip(0..);
    let parts = fields.filter_map(|(field, index)| Some((story.field(field)?, index))).collect();
    let mut search = Search { parts, rules: Vec::new(), moved: IndexSet::new() };
    story.roots(&mut |root| {
        if let Node::Block(block) = root {
            search.moved.clear();
            search.block(block, &[Demand::default()], Grouping::All);
        }
    });
    search.rules
}

/// What a rule may have moved when a later one is tested.
#[derive(PartialEq, Eq, Hash)]
enum Moved<'a> {
    Player,
    Thing(&'a ThingName),
    AnyThing,
}

struct Search<'a> {
    parts: HashMap<&'a VariableName, usize>,
    rules: Vec<Rule<'a>>,
    moved: IndexSet<Moved<'a>>,
}

impl<'a> Search<'a> {
    fn block(&mut self, block: &'a Block, asked: &[Demand<'a>], grouping: Grouping) {
        let is_own = |it: &&Statement| {
            !matches!(it.action, Action::Stop | Action::Return) && blocks(it).is_empty()
        };
        let body = Vec::from_iter(block.iter().filter(is_own));
        if !body.is_empty() {
            let is_authors = body.iter().any(|it| it.at.is_authors());
            self.add(asked.to_vec(), body, is_authors);
        }
        let mut asked = Cow::Borrowed(asked);
        for statement in block {
            let moved = self.moved.len();
            match &statement.action {
                Action::If(condition, body, _)
                | Action::While(condition, body)
                | Action::ForEach(.., condition, body) => {
                    let narrowed = self.narrow(&asked, condition);
                    self.except(&narrowed, condition, statement.at.is_authors());
                    self.block(body, &narrowed, Grouping::All);
                    blocks(statement)
                        .into_iter()
                        .skip(1)
                        .for_each(|it| self.block(it, &asked, Grouping::All));
                    // After "if the ghost is not here", the other cases are about the ghost.
                    if grouping == Grouping::First
                        && let Some(thing) = missed(condition)
                    {
                        asked.to_mut().iter_mut().for_each(|it| it.want(thing));
                    }
                }
                Action::Group(grouping, body) => self.block(body, &asked, *grouping),
                Action::Attempt(body) | Action::Step(_, body) => {
                    self.block(body, &asked, Grouping::All)
                }
                action => self.note_moves(action),
            }
            let goes_on = |node| {
                matches!(
                    node,
                    Node::Statement(Statement { action: Action::Step(Verdict::Continued, _), .. })
                )
            };
            // In a book, a rule that acts is the last.
            if grouping == Grouping::Book && !Node::Statement(statement).any(&goes_on) {
                self.moved.truncate(moved);
            }
        }
    }

    fn add(&mut self, mut demands: Vec<Demand<'a>>, body: Vec<&'a Statement>, is_authors: bool) {
        demands.retain(|it| it.parts.iter().any(Option::is_some));
        self.rules.extend((!demands.is_empty()).then_some(Rule { demands, body, is_authors }));
    }

    fn note_moves(&mut self, action: &'a Action) {
        let moved = |thing: &'a Expr| match thing {
            Expr::Value(Value::Thing(name)) => Moved::Thing(name),
            _ => Moved::AnyThing,
        };
        if let Action::Call(_, arguments) = action {
            self.moved.extend(arguments.iter().map(moved));
        }
        action.own_effects(|effect| match effect {
            Effect::Writes(Lvalue::Here, _) => self.moved.extend([Moved::Player, Moved::AnyThing]),
            Effect::Writes(Lvalue::Holder(thing), _) => _ = self.moved.insert(moved(thing)),
            _ => {}
        });
    }

    fn part(&self, expr: &Expr) -> Option<usize> {
        if let Expr::Variable(name) = expr { self.parts.get(name).copied() } else { None }
    }

    /// A word that a rule excludes, or any word where it asks for none, may get further than the others.
    fn except(&mut self, asked: &[Demand<'a>], condition: &'a Condition, is_authors: bool) {
        let mut found = IndexSet::new();
        let mut with = |part: usize, value: &Value, is_excluded: bool| {
            let value = match value {
                Value::Nothing if part > 0 => Value::Word(PHANTOM.into()),
                _ if is_excluded => value.clone(),
                _ => return,
            };
            for mut demand in asked.iter().take(MOST_EXCEPTIONS).cloned() {
                (demand.parts[part], demand.thing_at_hand) = (Some(value.clone()), None);
                found.insert(demand);
            }
        };
        Node::Condition(condition).walk(&mut |node, _| {
            let (test, is_excluded) = match node {
                Node::Condition(Condition::Not(inner)) => (&**inner, true),
                Node::Condition(test) => (test, false),
                _ => return,
            };
            if let Condition::Is(subject, values) = test
                && let Some(part) = self.part(subject)
            {
                constants(values).for_each(|value| with(part, value, is_excluded));
            }
        });
        if is_authors {
            self.add(found.into_iter().collect(), Vec::new(), true);
        }
    }

    fn narrow(&self, asked: &[Demand<'a>], condition: &'a Condition) -> Vec<Demand<'a>> {
        let each = |change: &dyn Fn(&mut Demand<'a>)| {
            let mut all = asked.to_vec();
            all.iter_mut().for_each(change);
            all
        };
        let reads_command = |node| matches!(node, Node::Expr(it) if self.part(it).is_some());
        match condition {
            Condition::All(terms) => {
                terms.iter().fold(asked.to_vec(), |asked, term| self.narrow(&asked, term))
            }
            Condition::Any(terms) if Node::Condition(condition).any(&reads_command) => {
                let all = terms.iter().flat_map(|term| self.narrow(asked, term));
                IndexSet::<_>::from_iter(all.take(MOST_ALTERNATIVES)).into_iter().collect()
            }
            Condition::Is(subject, values) if let Some(part) = self.part(subject) => {
                let with = |value: &'a Value| {
                    let fitting = asked
                        .iter()
                        .filter(move |it| it.parts[part].as_ref().is_none_or(|own| own == value));
                    fitting.cloned().map(move |mut demand| {
                        demand.parts[part] = Some(value.clone());
                        demand
                    })
                };
                match constants(values).count() == values.len() {
                    true => constants(values).flat_map(with).take(MOST_ALTERNATIVES).collect(),
                    false => each(&|it| it.names_thing = true),
                }
            }
            Condition::Is(Expr::Noun(_), others)
                if others.iter().any(|it| self.part(it).is_some()) =>
            {
                each(&|it| it.names_thing = true)
            }
            Condition::Is(Expr::Here, places)
                if let [Expr::Value(Value::Place(place))] = &places[..]
                    && !self.moved.contains(&Moved::Player) =>
            {
                each(&|it| (it.place, it.situation) = (Some(place), Situation::Particular))
            }
            _ if let Some(wanted @ (thing, _)) = at_hand(condition) => {
                let may_have_moved =
                    [Moved::Thing(thing), Moved::AnyThing].iter().any(|it| self.moved.contains(it));
                each(&|it| {
                    it.want(wanted);
                    it.situation = Situation::Particular;
                    it.thing_at_hand =
                        it.thing_at_hand.or(Some(condition).filter(|_| !may_have_moved));
                })
            }
            _ if Node::Condition(condition).any(&reads_command) => asked.to_vec(),
            _ if is_lack(condition) => {
                each(&|it| it.situation = it.situation.max(Situation::Lacking))
            }
            _ => each(&|it| it.situation = Situation::Particular),
        }
    }
}

/// The thing that a test wants at hand, and whether it must be held.
fn at_hand(condition: &Condition) -> Option<(&ThingName, bool)> {
    let Condition::Is(Expr::Holder(thing), holders) = condition else { return None };
    let Expr::Value(Value::Thing(thing)) = &**thing else { return None };
    let is_near = |it: &Expr| matches!(it, Expr::Here | Expr::Value(Value::Carried | Value::Worn));
    holders.iter().all(is_near).then(|| (thing, !holders.contains(&Expr::Here)))
}

/// The same, of a test that holds when the thing is not at hand.
fn missed(condition: &Condition) -> Option<(&ThingName, bool)> {
    match condition {
        Condition::All(terms) if let [only] = &terms[..] => missed(only),
        Condition::Not(inner) => at_hand(inner),
        _ => None,
    }
}

fn is_lack(condition: &Condition) -> bool {
    match condition {
        Condition::All(terms) | Condition::Any(terms) => terms.iter().all(is_lack),
        Condition::Not(inner) if matches!(**inner, Condition::Is(Expr::Here, _)) => true,
        _ => missed(condition).is_some(),
    }
}

fn constants(values: &[Expr]) -> impl Iterator<Item = &Value> {
    values.iter().filter_map(|it| if let Expr::Value(value) = it { Some(value) } else { None })
}
