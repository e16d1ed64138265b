//! The rules that tell the runtime what is in view, which commands to try, and how to say them.
//!
//! [`keywords`] and [`sentences`] each do that for their grammars. Whether a command then gets a link is
//! left to its trial, so a command too many here costs only time.

mod answers;
mod drops;
mod keywords;
mod lexicon;
mod sentences;

use std::collections::HashSet;

use indexmap::IndexMap;
use koine_common::Loss;
use koine_common::passes::edit::{Additions, call_of};
use koine_core::story::*;

use self::lexicon::Lexicon;
use super::runtime::{self, PHANTOM, VERB};
use super::trials;

pub struct Menu {
    /// The routines that the runtime calls, by the names of their blanks in it.
    pub routines: IndexMap<&'static str, RoutineName>,
    pub lexicon: &'static Lexicon,
}

/// What a grammar gives the runtime.
struct Commands {
    /// Notes the topics in view, and tries each command.
    survey: Block,
    /// Prints the command on offer.
    label: Block,
    /// Prints the name of a topic.
    title: Block,
    /// The author's texts that are no reason for a link.
    refusals: HashSet<Vec<Part>>,
}

/// When a command that changes nothing gets a link even so.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Try {
    /// Never.
    Change,
    /// Never, and it is tried only on what is in view, since its object is a guess.
    Guess,
    /// Never, though its object is the rule's own word for it.
    Wording,
    /// For a reply of its own about what is in view.
    Act,
    /// The same, and it is tried only on what is in view, since its rule changes nothing.
    Remark,
    /// For any reply of the author's, if the guess at its object is in view.
    Hint,
    /// For any reply of the author's.
    Bare,
    /// For a reply of its own, even about what is out of view.
    Open,
    /// Always, so that time can pass.
    Wait,
    /// If no command has done just that.
    Idle,
}

impl Try {
    fn call(self) -> Statement {
        runtime::call(match self {
            Try::Change | Try::Wording => "@K_TRY",
            Try::Guess => "@K_TRY_SEEN",
            Try::Act => "@K_TRY_ACT",
            Try::Remark => "@K_TRY_REMARK",
            Try::Hint => "@K_TRY_HINT",
            Try::Bare => "@K_TRY_BARE",
            Try::Open => "@K_TRY_OPEN",
            Try::Wait => "@K_TRY_WAIT",
            Try::Idle => "@K_TRY_IDLE",
        })
    }
}

impl Menu {
    /// The routines that run in trials.
    pub fn tried(&self) -> Vec<&RoutineName> {
        ["respond", "view", "status", "label", "title"]
            .iter()
            .map(|it| &self.routines[it])
            .collect()
    }
}

pub fn add(story: &mut Story, losses: &mut Vec<Loss>) -> Menu {
    let lexicon = Lexicon::of(story.presentation.locale());
    add_phantoms(story, lexicon);
    let mut additions = Additions::to(story);
    let Commands { survey, label, title, refusals } = match story.grammar.clone() {
        Grammar::Sentences(language) => {
            sentences::scope::declare(story);
            sentences::commands(story, &language, lexicon, &mut additions, losses)
        }
        _ => keywords::commands(story, lexicon, &mut additions),
    };
    let handling = drops::handling(story);
    let option = answers::options(story);
    trials::instrument(story, &refusals);
    let_time_pass(story, lexicon);

    let line = |text| vec![Action::Print(text, Ending::Line).into()];
    let cover = story.presentation.title.as_deref().map(Text::from).map(line);
    let turn = std::mem::take(&mut story.turn);
    let bodies = [
        ("start", call_of(&turn.start)),
        ("respond", call_of(&turn.respond)),
        ("prepare", call_of(&turn.prepare)),
        ("view", call_of(&turn.view)),
        ("status", story.presentation.status.take().map(line).unwrap_or_default()),
        ("cover", cover.unwrap_or_default()),
        ("survey", survey),
        ("handling", handling),
        ("label", label),
        ("title", title),
        ("option", option),
    ];
    let routines = bodies.map(|(blank, body)| (blank, additions.routine(blank, body))).into();
    additions.finish(story);
    Menu { routines, lexicon }
}

/// A trial with a word that no rule knows shows what any word would get.
fn add_phantoms(story: &mut Story, lexicon: &Lexicon) {
    let label = lexicon.phrases.wait.into();
    story.verbs.insert(PHANTOM.into(), Verb { library: true, label, ..Verb::default() });
    let something = lexicon.phrases.something;
    if matches!(story.grammar, Grammar::Sentences(_)) {
        story.things.insert(PHANTOM.into(), Thing { label: something.into(), ..Thing::default() });
    } else {
        story
            .words
            .insert(PHANTOM.into(), Word { spellings: vec![something.into()], ..Word::default() });
    }
}

/// A story without a verb for waiting gets the phantom for one. The library's last word on an unknown verb
/// would refuse it.
fn let_time_pass(story: &mut Story, lexicon: &Lexicon) {
    let Some(verb) = story.field(Field::Verb).map(Expr::variable) else { return };
    let tests_verb = |it: &Statement| {
        Node::Statement(it).any(&|node| matches!(node, Node::Expr(it) if *it == verb))
    };
    for routine in story.routines.values_mut().filter(|it| it.library) {
        if let [earlier @ .., last @ Statement { action: Action::Print(..), .. }] =
            &mut routine.body[..]
            && earlier.iter().any(tests_verb)
        {
            let passes = Statement::print(vec![lexicon.phrases.time_passes.into()], Ending::Line);
            let is_idle = verb.clone().is(Value::Verb(PHANTOM.into()));
            *last = Action::If(is_idle, vec![passes], vec![last.clone()]).into();
        }
    }
}

/// Tries the way that the command on offer names. A true exit gets a link whatever comes of it, and any
/// other way as `K_HOW` says.
fn try_way(how: i32) -> Block {
    vec![Statement::set(runtime::HOW, how), runtime::call("@K_TRY_WAY")]
}

/// Rules that run the block whose value the variable has.
fn choose<V: Into<Expr>>(variable: &str, cases: impl IntoIterator<Item = (V, Block)>) -> Block {
    let case = |(value, mut body): (V, Block)| {
        body.push(Action::Return.into());
        Statement::when(Expr::variable(variable).is(value), body)
    };
    cases.into_iter().map(case).collect()
}

fn say(parts: Vec<Part>) -> Block {
    vec![Statement::print(parts, Ending::None)]
}

fn set_verb(name: &VerbName) -> Statement {
    Statement::set(VERB, Value::Verb(name.clone()))
}

/// The fixed words that a node prints, with those of the texts that it names.
fn printed(texts: &IndexMap<TextName, Passage>, node: Node<'_>) -> String {
    let mut words = String::new();
    let mut add = |node: Node<'_>| match node {
        Node::Part(Part::Plain(plain)) => words.extend(plain.chars().filter(|&it| it != '\u{ad}')),
        Node::Part(Part::Control(koine_formatter::Control::Line)) | Node::Text(_) => {
            words.push('\n')
        }
        Node::Part(Part::Control(_)) => words.push(' '),
        Node::Part(Part::Include(_) | Part::Picture(_) | Part::Music(_)) => {}
        Node::Part(_) => words.push('…'),
        _ => {}
    };
    node.walk(&mut |node, _| match node {
        Node::Part(Part::Include(name)) if let Some(passage) = texts.get(name) => {
            passage.text.parts.iter().for_each(|part| add(Node::Part(part)));
        }
        _ => add(node),
    });
    words
}
