//! The built-in rules: the order of a turn, describing, and the commands.
//!
//! These routines are compiled into every other dialect too, and what they change is state that
//! the explorer must tell apart. So a story gets only the rules that it has a use for.

mod alike;
mod burden;
mod clothes;
mod commands;
mod describe;
mod doors;
mod food;
mod hands;
mod lamps;
mod names;
mod orders;
mod player;
#[cfg(feature = "write")]
pub(crate) mod portable;
mod seats;
mod stock;
mod survey;
mod turn;
mod usage;
mod verbs;

use std::sync::LazyLock;

use koine_common::build::*;
use koine_common::{MemoryFiles, Sources};
use koine_core::Story;
use koine_core::story::*;
use koine_formatter::Control;

pub(super) use self::alike::restore_lists;
pub(super) use self::burden::add_measures;
pub(super) use self::names::offer_names;
pub(super) use self::stock::{EXITS, furnish};
use self::survey::Survey;
use self::usage::Usage;
use self::verbs::{DROP, EXAMINE, REMOVE, TAKE, WAIT};
pub(super) use self::verbs::{INVENTORY, LOOK, WALK, add_verbs};
use crate::syntax::built_in::{CLOSED, COMMAND, FLAG, LOCKED, OBJECT, OWNER, PATTERN, PERSON};
use crate::syntax::symbols::{Symbol, Symbols};
use crate::text::{self, Meaning, Setting};

pub(super) const PARAGRAPH: Part = Part::Control(Control::Paragraph);
pub(super) const WON: &str = "story won";
pub(super) const DIED: &str = "story lost";

/// The commands that `Ausf` can run, since they need no object and only tell.
pub(super) const TELLING: [&str; 3] = [LOOK, INVENTORY, EXITS];

const ITEM: &str = "the item";
const HOLDER: &str = "the holder";
const TARGET: &str = "the target";
/// The place that was described last, or in which the turn began.
const SHOWN: &str = "shown place";
const WAS_DARK: &str = "was dark";
const FOUND: &str = "found any";
const WAY: &str = "the way";

/// Adds the rules. The author's declarations must all be there.
pub(super) fn add(story: &mut Story) {
    stock::remove(story);
    let usage = Usage::declare(story);
    let mut survey = Survey::of(story, usage);
    survey.stock = stock::Selection::of(story, &survey);
    let known = story.verbs.len();
    stock::add(story, &survey);
    let routines =
        [turn::routines, describe::routines, commands::routines, seats::routines, hands::routines];
    let mut routines = Vec::from_iter(routines.into_iter().flat_map(|routines| routines(&survey)));
    expand(routines.iter_mut().map(|(_, body)| body).chain(rules_of_commands(story, known)));
    story.routines.extend(routines.into_iter().map(|(x, body)| (x.into(), Routine::library(body))));
    turn::connect(story, &survey);
    for (name, kind, is_needed) in [
        (ITEM, Kind::Thing, true),
        (HOLDER, Kind::Thing, true),
        (TARGET, Kind::Reference, true),
        (SHOWN, Kind::Place, true),
        (WAS_DARK, FLAG, true),
        (FOUND, FLAG, true),
        (WAY, Kind::Reference, !survey.usage.doors.is_empty()),
        (describe::HAS_LISTED, FLAG, survey.has(PERSON)),
        (seats::WANTED, FLAG, seats::are_used(&survey)),
        (hands::KEPT, Kind::Thing, hands::are_needed(&survey)),
    ] {
        story.variables.extend(is_needed.then(|| (name.into(), Variable::scratch(kind))));
    }
    if seats::are_used(&survey) {
        text::add_library(story);
    }
    text::renew_sentence(story);
    survey.alike.install(story);
    survey.drop_idle_bookkeeping(story);
    survey.detach_what_moves(story);
}

/// The rules of all but the first commands.
fn rules_of_commands(story: &mut Story, known: usize) -> impl Iterator<Item = &mut Block> {
    story.verbs.values_mut().skip(known).flat_map(|verb| verb.hooks.values_mut())
}

/// Parses the text commands in replies. They use the built-in names, and `x` and `y` for the
/// library's item and holder.
fn expand<'a>(blocks: impl Iterator<Item = &'a mut Block>) {
    static NAMES: LazyLock<Symbols> = LazyLock::new(|| {
        let mut symbols = Symbols::of(&crate::syntax::built_in::story());
        for (alias, name) in [("x", ITEM), ("y", HOLDER)] {
            let meaning = Meaning::Variable(name.into(), Kind::Thing);
            symbols.own.extend([Symbol::implicit(alias, meaning)]);
        }
        symbols
    });
    let files = MemoryFiles::default();
    let mut sources = Sources::new(&files, "".as_ref(), None);
    for block in blocks {
        NodeMut::Block(block).rewrite(&mut |node| {
            if let NodeMut::Text(reply) = node
                && let [Part::Plain(raw)] = &reply.parts[..]
            {
                let setting = Setting::Text(&NAMES);
                reply.parts = text::parse(raw, Span::default(), setting, &mut sources).0.parts;
            }
        });
    }
    debug_assert!(!sources.has_errors(), "a reply of the library's does not parse");
}

/// If the condition holds, the block is all that a command does.
type Case = (Condition, Block);
type Routines = Vec<(&'static str, Block)>;

/// A reply in the syntax of an author's text. [`expand`] parses it.
fn say(reply: &str) -> Statement {
    Statement::print(vec![reply.into()], Ending::Space)
}

fn refuse(condition: Condition, reply: &str) -> Statement {
    stop_if(condition, vec![say(reply)])
}

fn each_item(condition: Condition, body: Block) -> Statement {
    Action::ForEach(ITEM.into(), Members::Things, condition, body).into()
}

fn var(name: &str) -> Expr {
    Expr::variable(name)
}

fn object() -> Expr {
    var(OBJECT)
}

fn verb(name: &str) -> Expr {
    Value::Verb(name.into()).into()
}

pub(crate) fn is_shut(thing: Expr) -> Condition {
    Condition::Is(thing.state(), [CLOSED, LOCKED].map(|x| Value::State(x.into()).into()).into())
}

fn too_dark() -> Statement {
    refuse(!Condition::Lit, "Dazu ist es hier zu dunkel.")
}

/// The command is this stock command, which it never is in a story that lacks it.
fn command_is(survey: &Survey, name: &str) -> Condition {
    if survey.stock.has(name) { var(COMMAND).is(verb(name)) } else { Condition::NEVER }
}

/// If the condition holds, the command becomes this stock command.
fn instead(survey: &Survey, condition: Condition, name: &str) -> Block {
    let change = vec![Statement::set(COMMAND, verb(name)), Statement::set(PATTERN, 1)];
    only(survey.stock.has(name), [Statement::when(condition, change)])
}

/// The statements, if the story needs them.
fn only(needed: bool, statements: impl IntoIterator<Item = Statement>) -> Block {
    if needed { statements.into_iter().collect() } else { Vec::new() }
}

impl Survey {
    /// The thing has one of those attributes that the story has.
    fn has_any(&self, thing: Expr, attributes: &[&str]) -> Condition {
        let known = attributes.iter().filter(|name| self.has(name));
        Condition::Any(known.map(|&name| thing.clone().has(name)).collect())
    }

    /// Runs a hook, with `selbst` as its owner.
    fn run(&self, owner: Expr, hook: &str) -> Block {
        let mut block = only(self.uses(OWNER), [Statement::set(OWNER, owner.clone())]);
        block.push(Action::Run(owner, hook.into()).into());
        only(self.has_hook(hook), block)
    }

    /// Runs a hook, or else the block if its owner has none.
    fn run_or(&self, owner: Expr, hook: &str, otherwise: Block) -> Block {
        if !self.has_hook(hook) {
            return otherwise;
        }
        let has = Condition::HasHook(owner.clone(), hook.into());
        vec![either(has, self.run(owner, hook), otherwise)]
    }
}
