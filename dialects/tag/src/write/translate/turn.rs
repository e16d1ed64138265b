//! The story's turn within TAG's.
//!
//! `Vorher` answers the command and stops, and `Nachher` prepares for the next one. TAG's `Stop`
//! leaves `Vorher`, so the rules that answer keep theirs; all others are unwound.

use koine_common::passes::edit::{Additions, call_of, returns};
use koine_common::passes::{self, Stops};
use koine_core::Story;
use koine_core::story::*;

use crate::library::LOOK;
use crate::syntax::built_in::{AFTER_TURN, AT_START, BEFORE_TURN, COMMAND, PERFORM};
use crate::write::built_in_name;

/// The story's phases, with no `Attempt` or `Return` in them.
pub(super) struct Phases {
    start: RoutineName,
    answer: RoutineName,
    /// What follows the answer even if it stops.
    conclude: RoutineName,
    prepare: RoutineName,
    view: Option<RoutineName>,
    /// What unwinding added. A stopped answer may leave them set.
    unwinding: Vec<VariableName>,
}

impl Phases {
    pub fn unwound(story: &mut Story) -> Phases {
        let turn = std::mem::take(&mut story.turn);
        let respond = turn.respond.as_ref().and_then(|name| story.routines.get(name));
        let (answer, rest) = match respond.map(|routine| &routine.body[..]) {
            Some([Statement { action: Action::Attempt(answer), .. }, rest @ ..])
                if !returns(Node::Block(answer)) =>
            {
                (answer.clone(), rest.to_vec())
            }
            _ => (call_of(&turn.respond), Vec::new()),
        };
        let attempt = |block| vec![Action::Attempt(block).into()];
        let mut additions = Additions::to(story);
        let mut phases = Phases {
            start: additions.routine("begin story", attempt(call_of(&turn.start))),
            answer: additions.routine("answer command", answer),
            conclude: additions.routine("conclude command", attempt(rest)),
            prepare: additions.routine("prepare command", attempt(call_of(&turn.prepare))),
            // A story with no description of its own shows its place as it prepares.
            view: turn.view.or(turn.prepare),
            unwinding: Vec::new(),
        };
        additions.finish(story);
        passes::remove_dead(
            story,
            &passes::Outside { routines: phases.routines(), ..Default::default() },
        );
        let known = story.variables.len();
        passes::unwind(story, Stops::KeepOutermost);
        phases.unwinding = story.variables.keys().skip(known).cloned().collect();
        phases
    }

    pub fn routines(&self) -> Vec<RoutineName> {
        let always = [&self.start, &self.answer, &self.conclude, &self.prepare];
        always.into_iter().chain(&self.view).cloned().collect()
    }

    /// `command` puts the parts of TAG's command where the story expects them.
    pub fn connect(self, story: &mut Story, command: Block) {
        let clear = |name| Statement::set(name, 0);
        let scratch = story.variables.iter().filter(|(_, variable)| variable.scratch);
        let forget = scratch.map(|(name, _)| clear(name)).collect();
        let resume = self.unwinding.iter().filter(|name| story.variables.contains_key(*name));
        let resume: Block = resume.map(clear).collect();
        let mut additions = Additions::to(story);
        let forget = vec![Statement::call(additions.routine("clear temporaries", forget))];
        let begun = additions.lasting("has begun", Kind::Flag, Value::Nothing);
        additions.finish(story);

        let mut body = |name| story.routines.shift_remove(name).map(|x| x.body).unwrap_or_default();
        let prepare = [forget.clone(), body(&self.prepare), forget].concat();
        let start = [body(&self.start), prepare.clone()].concat();
        let before = [command, body(&self.answer), vec![Action::Stop.into()]].concat();
        let after = [resume, body(&self.conclude), prepare].concat();
        for (name, body) in [(AFTER_TURN, after), (BEFORE_TURN, before), (AT_START, start)] {
            story.routines.shift_insert(0, built_in_name(name), Routine::library(body));
        }

        // TAG runs `Lage` after `Anfang` and after each move, when the story has already described
        // the place. Only a player that shows the place, as after loading, runs it with no command.
        let show = Action::If(
            Expr::variable(&begun).is(1),
            call_of(&self.view),
            vec![Statement::set(begun, 1)],
        );
        let no_command = Expr::Variable(built_in_name(COMMAND)).is(0);
        let hooks = [(PERFORM.into(), vec![Statement::when(no_command, vec![show.into()])])].into();
        story
            .verbs
            .insert(built_in_name(LOOK), Verb { label: LOOK.into(), hooks, ..Verb::default() });
    }
}
