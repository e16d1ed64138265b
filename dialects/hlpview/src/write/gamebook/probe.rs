//! Finding out at run time whether a command makes sense, without carrying it out.
//!
//! The probe is a copy of the rules that prints nothing and stops where they would first change
//! the world. It leaves a [`Sense`] in a variable.

use std::collections::{HashMap, HashSet};

use indexmap::{IndexMap, IndexSet};
use koine_common::passes::calls::{callees, reaching, routine_values};
use koine_common::passes::edit::{Additions, COUNTER, does, rolls, target};
use koine_core::story::*;

use super::burdens::burdens;
use super::guards::{Aim, aim, is_field, leaves, silent_refusal, tests_command, tests_world};

/// How much comes of a command, from least to most.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Sense {
    /// It only puts something down.
    Drops = 1,
    /// The library reports on the world.
    Reports,
    /// The author has words for it, perhaps the same for every object.
    Remarks,
    /// It changes something, or the author has thought of this very command.
    Matters,
}

pub struct Probe {
    pub routine: RoutineName,
    pub sense: VariableName,
    /// Set when a command fails because the hands are full.
    pub crowded: VariableName,
    /// The temporaries that it may leave set.
    pub dirtied: IndexSet<VariableName>,
    /// For each lasting variable that rules change in passing: the copy that the probe uses.
    pub shadows: IndexMap<VariableName, VariableName>,
}

/// What is known of the way to a statement.
#[derive(Clone, Copy)]
struct Context {
    /// It runs because of the command, and not in every turn.
    is_commanded: bool,
    aim: Aim,
    /// It runs only in some states of the world.
    is_situated: bool,
    /// A guard before it has turned other commands away.
    is_guarded: bool,
}

fn changes_world(action: &Action) -> bool {
    use Action::*;
    matches!(
        action,
        Go(_)
            | Move(..)
            | Swap(..)
            | SetState(..)
            | SetAttribute(..)
            | SetExit(..)
            | End(_)
            | Ask(..)
            | Roll(..)
    )
}

pub fn is_change(story: &Story, action: &Action) -> bool {
    let is_lasting = |name| story.variables.get(name).is_some_and(|it| !it.scratch);
    changes_world(action) || target(action).is_some_and(is_lasting)
}

/// Adds the probe of `respond`.
pub fn add(story: &mut Story, respond: &RoutineName) -> Probe {
    let mut additions = Additions::to(story);
    let names =
        story.routines.keys().map(|it| (it.clone(), additions.name(&format!("try {it}")).into()));
    let names: HashMap<RoutineName, RoutineName> = names.collect();
    let mut copier = Copier {
        story,
        sense: additions.scratch("sense", COUNTER),
        crowded: additions.scratch("hands are full", Kind::Flag),
        burdens: burdens(story),
        choosing: reaching(story, &|body| {
            Node::Block(body).any(&|it| matches!(it, Node::Expr(expr) if is_field(story, expr)))
        }),
        targets: routine_values(story),
        names: &names,
        dirtied: IndexSet::new(),
        shadows: IndexMap::new(),
        additions,
    };
    let library = story.routines.values().filter(|routine| routine.library);
    let every_turn: HashSet<_> = library.flat_map(|it| callees(Node::Block(&it.body))).collect();
    let exits = story.places.values().flat_map(|place| place.exits.values());
    let exits: HashSet<&Value> = exits.collect();
    let mut routines = Vec::new();
    for (name, routine) in &story.routines {
        let context = Context {
            is_commanded: routine.library || !every_turn.contains(name),
            aim: if exits.contains(&Value::Routine(name.clone())) { Aim::Words } else { Aim::Any },
            is_situated: false,
            is_guarded: false,
        };
        let body = copier.block(&routine.body, context);
        copier.dirtied.extend(routine.parameters.iter().cloned());
        let copy = Routine { parameters: routine.parameters.clone(), ..Routine::library(body) };
        routines.push((names[name].clone(), copy));
    }
    let mut copy_hooks = |hooks: &Hooks, is_place: bool, is_thing: bool| -> Hooks {
        let copy = |(name, body): (&HookName, &Block)| {
            let chooses = does(
                Node::Block(body),
                &|action| matches!(action, Action::If(condition, ..) if tests_command(story, condition)),
            );
            let aim = if is_thing { Aim::Words } else { Aim::Any };
            let context = Context {
                is_commanded: !(is_place && chooses),
                aim,
                is_situated: is_place,
                is_guarded: false,
            };
            (hook_name(name), copier.block(body, context))
        };
        hooks.iter().map(copy).collect()
    };
    let mut places: Vec<_> =
        story.places.values().map(|it| copy_hooks(&it.hooks, true, false)).collect();
    let mut things: Vec<_> =
        story.things.values().map(|it| copy_hooks(&it.hooks, false, true)).collect();
    let mut verbs: Vec<_> =
        story.verbs.values().map(|it| copy_hooks(&it.hooks, false, false)).collect();

    let Copier { sense, crowded, mut dirtied, shadows, mut additions, .. } = copier;
    let hooks = [&mut places, &mut things, &mut verbs].into_iter().flatten();
    let hooks = hooks.flat_map(|hooks| hooks.values_mut());
    for body in hooks.chain(routines.iter_mut().map(|(_, routine)| &mut routine.body)) {
        NodeMut::Block(body).rewrite(&mut |node| {
            if let NodeMut::Expr(Expr::Variable(name)) = node
                && let Some(shadow) = shadows.get(name)
            {
                name.clone_from(shadow);
            }
        });
    }
    routines.into_iter().for_each(|(name, routine)| additions.define(name, routine));
    dirtied.retain(|name| story.variables.get(name).is_some_and(|it| it.scratch));
    story.places.values_mut().zip(places).for_each(|(it, copies)| it.hooks.extend(copies));
    story.things.values_mut().zip(things).for_each(|(it, copies)| it.hooks.extend(copies));
    story.verbs.values_mut().zip(verbs).for_each(|(it, copies)| it.hooks.extend(copies));
    additions.finish(story);
    let routine = names.get(respond).unwrap_or(respond).clone();
    Probe { routine, sense, crowded, dirtied, shadows }
}

fn hook_name(name: &HookName) -> HookName {
    format!("try {name}").into()
}

struct Copier<'a> {
    story: &'a Story,
    sense: VariableName,
    crowded: VariableName,
    burdens: Vec<Expr>,
    /// The routines that look at the command, or call one that does.
    choosing: IndexSet<RoutineName>,
    /// The routines that `Run` may call.
    targets: IndexSet<RoutineName>,
    names: &'a HashMap<RoutineName, RoutineName>,
    dirtied: IndexSet<VariableName>,
    shadows: IndexMap<VariableName, VariableName>,
    additions: Additions,
}

impl Copier<'_> {
    fn block(&mut self, block: &[Statement], mut context: Context) -> Block {
        let (mut out, matters) = (Block::new(), self.conclude(Sense::Matters));
        for statement in block {
            out.extend(self.statement(statement, context));
            // What follows a refusal of other commands is for the remaining ones.
            if let Action::If(condition, then, _) = &statement.action {
                let is_guard = then.iter().any(leaves)
                    && tests_command(self.story, condition)
                    && aim(self.story, condition) == Aim::Any;
                context.is_commanded |= is_guard;
                context.is_guarded |= is_guard && statement.at.is_authors();
            }
            if out.ends_with(&matters) {
                // Nothing after this runs, and a choice before it between equal ends is none.
                out.truncate(out.len() - matters.len());
                let is_moot = |last: &mut Statement| matches!(&last.action, Action::If(_, then, otherwise) if *then == matters && otherwise.is_empty());
                while out.pop_if(is_moot).is_some() {}
                out.extend(matters);
                break;
            }
        }
        out
    }

    /// A group or a step around this body, unless the body ends the probe at once.
    fn wrap(&self, body: Block, around: impl FnOnce(Block) -> Action) -> Block {
        if body == self.conclude(Sense::Matters) { body } else { vec![around(body).into()] }
    }

    fn conclude(&self, sense: Sense) -> Block {
        let set = Statement::set(&self.sense, sense as i32);
        match sense {
            Sense::Matters => vec![set, Action::Stop.into()],
            // The author's rules may still make something of it.
            Sense::Drops => vec![set],
            _ => {
                let is_less = Condition::Less(Expr::variable(&self.sense), (sense as i32).into());
                vec![Statement::when(is_less.and(!self.has_dropped()), vec![set])]
            }
        }
    }

    /// Gives a link to the first command on the page that gets here.
    fn once(&mut self) -> Statement {
        let seen = self.additions.scratch("offered", Kind::Flag);
        let first = [vec![Statement::set(&seen, 1)], self.conclude(Sense::Matters)].concat();
        Statement::when(Expr::variable(seen).is(0), first)
    }

    /// A change that makes no sense of the command, but that later rules may test.
    fn on_shadow(&mut self, action: &Action) -> Block {
        let mut action = action.clone();
        let (Action::Set(name, _) | Action::Add(name, _) | Action::Subtract(name, _)) = &mut action
        else {
            return Block::new();
        };
        let kind = self.story.variables[&*name].kind;
        let shadow = self.shadows.entry(name.clone());
        *name =
            shadow.or_insert_with(|| self.additions.scratch(&format!("try {name}"), kind)).clone();
        vec![action.into()]
    }

    fn has_dropped(&self) -> Condition {
        Expr::variable(&self.sense).is(Sense::Drops as i32)
    }

    fn statement(&mut self, statement: &Statement, context: Context) -> Block {
        let is_authors = statement.at.is_authors();
        let action = match &statement.action {
            Action::Print(text, _) if context.is_commanded => {
                return self.print(text, is_authors, context);
            }
            Action::Move(thing, Expr::Here) if !is_authors => {
                let is_burden = Condition::Is(thing.clone(), self.burdens.clone());
                Action::If(is_burden, self.conclude(Sense::Matters), self.conclude(Sense::Drops))
            }
            action if is_change(self.story, action) => {
                // The library's own variables only keep the time and the like.
                let counts = context.is_commanded && (is_authors || changes_world(action));
                return match (counts, is_authors) {
                    (false, _) => self.on_shadow(action),
                    (true, true) => self.conclude(Sense::Matters),
                    (true, false) => {
                        vec![Statement::when(!self.has_dropped(), self.conclude(Sense::Matters))]
                    }
                };
            }
            action @ (Action::Set(name, _) | Action::Add(name, _) | Action::Subtract(name, _)) => {
                self.dirtied.insert(name.clone());
                action.clone()
            }
            Action::If(condition, then, otherwise) => {
                return self.choice(condition, [then, otherwise], is_authors, context);
            }
            Action::While(condition, _) | Action::ForEach(_, _, condition, _)
                if rolls(condition) =>
            {
                return if context.is_commanded {
                    self.conclude(Sense::Matters)
                } else {
                    Vec::new()
                };
            }
            // Without its changes the loop might never end.
            Action::While(..) if !context.is_commanded => return Block::new(),
            Action::While(condition, body) => {
                Action::While(condition.clone(), self.block(body, context))
            }
            Action::ForEach(name, members, condition, body) => Action::ForEach(
                name.clone(),
                *members,
                condition.clone(),
                self.block(body, context),
            ),
            Action::Call(name, arguments)
                if context.is_commanded || self.choosing.contains(name) =>
            {
                Action::Call(self.names.get(name).unwrap_or(name).clone(), arguments.clone())
            }
            Action::Run(owner, hook) if context.is_commanded => self.run(owner, hook),
            Action::Attempt(body) => {
                let is_settled = Expr::variable(&self.sense).is(Sense::Matters as i32);
                let attempt = Action::Attempt(self.block(body, context)).into();
                return vec![attempt, Statement::when(is_settled, vec![Action::Stop.into()])];
            }
            Action::Group(grouping, body) => {
                let body = self.block(body, context);
                return self.wrap(body, |body| Action::Group(*grouping, body));
            }
            Action::Step(verdict, body) => {
                let body = self.block(body, context);
                return self.wrap(body, |body| Action::Step(*verdict, body));
            }
            action @ (Action::Return | Action::Stop) => action.clone(),
            Action::Service(_) | Action::Fail(_) => Action::Stop,
            _ => return Block::new(),
        };
        vec![action.into()]
    }

    fn print(&mut self, text: &Text, is_authors: bool, context: Context) -> Block {
        let has = |test: &dyn Fn(&Part) -> bool| text.parts.iter().any(test);
        let quotes_author = |part: &Part| matches!(part, Part::Include(name) if self.story.texts.get(name).is_some_and(|it| !it.library));
        let reports = |part: &Part| {
            matches!(part, Part::Label(_) | Part::Noun(..) | Part::List(..) | Part::Number(..))
        };
        let names_thing = |part: &Part| matches!(part, Part::Label(_) | Part::Noun(..));
        match is_authors || text.at.is_authors() || has(&quotes_author) {
            true if is_authors && context.aim == Aim::Words => self.conclude(Sense::Matters),
            // Words for a verb as such would give a link to every object that it could take.
            true if is_authors && context.aim == Aim::Verb && !has(&names_thing) => {
                let first = self.story.field(Field::First).map(Expr::variable);
                let is_bare = first.map_or(Condition::ALWAYS, |it| it.is(Expr::NOTHING));
                let (bare, other) = match context.is_situated {
                    true => (Sense::Matters, vec![self.once()]),
                    false => (Sense::Reports, Block::new()),
                };
                vec![Action::If(is_bare, self.conclude(bare), other).into()]
            }
            true if is_authors && context.is_guarded => {
                [vec![self.once()], self.conclude(Sense::Remarks)].concat()
            }
            true => self.conclude(Sense::Remarks),
            false if has(&reports) => self.conclude(Sense::Reports),
            false => Block::new(),
        }
    }

    fn choice(
        &mut self,
        condition: &Condition,
        [then, otherwise]: [&Block; 2],
        is_authors: bool,
        mut context: Context,
    ) -> Block {
        context.is_commanded |= tests_command(self.story, condition);
        let within = |condition: &Condition| Context {
            aim: context.aim.max(if is_authors { aim(self.story, condition) } else { Aim::Any }),
            is_situated: context.is_situated || is_authors && tests_world(self.story, condition),
            ..context
        };
        let (if_so, if_not) = (within(condition), within(&!condition.clone()));
        // A guard that turns away whatever does not fit would give a link to every thing in sight.
        let refusal = silent_refusal(then).filter(|_| is_authors && if_so.aim == Aim::Any);
        let then = refusal.as_ref().map_or(&then[..], std::slice::from_ref);
        let (mut then, otherwise) = (self.block(then, if_so), self.block(otherwise, if_not));
        // What looks like a refusal may be the reward for some state of the world.
        if refusal.is_some() && context.is_commanded && tests_world(self.story, condition) {
            then.insert(0, self.once());
        }
        let counts = |node: Node<'_>| matches!(node, Node::Expr(Expr::Count(_)));
        if Node::Condition(condition).any(&counts) {
            then.insert(0, Statement::set(&self.crowded, 1));
        }
        if !rolls(condition) {
            return vec![Action::If(condition.clone(), then, otherwise).into()];
        }
        // The dice must not move. Either branch may run, so neither may keep out what follows.
        let mut possibly = condition.clone();
        assume_luck(&mut possibly, true);
        let branches =
            [Statement::when(possibly, then), Statement::when(Condition::ALWAYS, otherwise)];
        let mut both =
            branches.map(|branch| Statement::from(Action::Attempt(vec![branch]))).to_vec();
        NodeMut::Block(&mut both).rewrite(&mut |node| match node {
            NodeMut::Statement(Statement { action: action @ Action::Return, .. }) => {
                *action = Action::Stop
            }
            NodeMut::Statement(Statement { action: Action::Step(verdict, _), .. }) => {
                *verdict = Verdict::Continued
            }
            _ => {}
        });
        both
    }

    fn run(&self, owner: &Expr, hook: &HookName) -> Action {
        let run = Action::Run(owner.clone(), hook_name(hook));
        if self.targets.is_empty() || matches!(owner, Expr::Here) {
            return run;
        }
        let value = |name: &RoutineName| Expr::from(Value::Routine(name.clone()));
        let call = |name| {
            let copy = self.names.get(name).map(Statement::call);
            Statement::when(owner.clone().is(value(name)), Vec::from_iter(copy))
        };
        let is_routine = Condition::Is(owner.clone(), self.targets.iter().map(value).collect());
        Action::If(is_routine, self.targets.iter().map(call).collect(), vec![run.into()])
    }
}

/// Makes every throw fall so as to give the condition this truth.
fn assume_luck(condition: &mut Condition, truth: bool) {
    match condition {
        Condition::All(terms) | Condition::Any(terms) => {
            terms.iter_mut().for_each(|term| assume_luck(term, truth));
        }
        Condition::Not(inner) => assume_luck(inner, !truth),
        Condition::Chance(..) => {
            *condition = if truth { Condition::ALWAYS } else { Condition::NEVER }
        }
        _ => {}
    }
}
