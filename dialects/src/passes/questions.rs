//! Splitting rules at their questions, for a target that can only wait between turns.

use koine_core::story::*;

use super::calls::reaching;
use super::edit::{Additions, COUNTER, does, mentions, replace_statements};
use super::loops::unroll;
use super::merge::Steps;
use super::unwind::{Stops, unwind};

/// The variables through which a story asks once it has no `Ask`.
///
/// When `highest` is above 0 after `prepare`, a question is open. Whoever plays stores a number in
/// `answer` and 1 in `answered`, and runs `prepare` again, which goes on where the rule broke off.
pub(crate) struct Questions {
    pub highest: VariableName,
    /// 1 if the answer may be 0.
    pub optional: VariableName,
    pub answer: VariableName,
    pub answered: VariableName,
}

impl Questions {
    /// Links `1` to `most`, and `0` to decline, for the end of `prepare`.
    pub(crate) fn offers(&self, most: i32) -> Statement {
        let highest = || Expr::variable(&self.highest);
        let offer = |number: i32| {
            let body =
                vec![Statement::set(&self.answer, number), Statement::set(&self.answered, 1)];
            let link = Action::Offer(number.to_string().as_str().into(), None, body).into();
            let allowed = match number {
                0 => Expr::variable(&self.optional).is(1),
                _ => Condition::Greater(highest(), (number - 1).into()),
            };
            Statement::when(allowed, vec![link, Statement::print(Vec::new(), Ending::Space)])
        };
        Statement::when(highest().is_positive(), (1..=most).chain([0]).map(offer).collect())
    }
}

/// Removes `Ask`; `None` if there is none. Lower the texts that call routines first.
pub(crate) fn split_questions(story: &mut Story) -> Option<Questions> {
    let is_ask = |action: &Action| matches!(action, Action::Ask(..));
    if !mentions(
        story,
        &|node| matches!(node, Node::Statement(statement) if is_ask(&statement.action)),
    ) {
        return None;
    }
    let mut additions = Additions::to(story);
    let mut followed = Vec::new();
    replace_statements(story, &mut |mut statement, out| {
        if let Action::Offer(_, _, body) = &mut statement.action {
            *body = vec![Statement::call(
                &*followed.push_mut(additions.routine("followed link", std::mem::take(body))),
            )];
        }
        out.push(statement);
    });
    additions.finish(story);
    unwind(story, Stops::Remove);
    let asking = reaching(story, &|body| does(Node::Block(body), &is_ask));
    unroll(story, &|_, body| {
        does(Node::Block(body), &|action| {
            is_ask(action) || matches!(action, Action::Call(name, _) if asking.contains(name))
        })
    });

    // What a rule has worked out, and the words of its command, must outlast the question.
    let mut additions = Additions::to(story);
    let (mut reset, mut note_command) = (Block::new(), Block::new());
    for (name, variable) in story.variables.iter_mut().filter(|(_, variable)| variable.scratch) {
        if variable.field.is_some() {
            let typed = additions.variable(&format!("typed {name}"), variable.clone());
            note_command.push(Statement::set(name, Expr::variable(&typed)));
        }
        (variable.scratch, variable.field) = (false, None);
        reset.push(Statement::set(name, Expr::NOTHING));
    }
    let reset = Statement::call(additions.routine("forget temporaries", reset));
    let mut lasting = |name| additions.lasting(name, COUNTER, Value::Nothing);
    let (highest, optional, answer) =
        (lasting("highest answer"), lasting("may decline"), lasting("given answer"));
    let (answered, waiting, preparing) =
        (lasting("is answered"), lasting("waiting step"), lasting("is preparing"));
    let mut steps = Steps::new(
        story,
        &mut additions,
        Variable { library: true, kind: COUNTER, ..Variable::default() },
    );
    let next = steps.next.clone();
    let suspend = |statement: &Statement, step: i32| {
        let Action::Ask(variable, bound, answering) = &statement.action else {
            return Default::default();
        };
        let wait = vec![
            Statement::set(&highest, bound.clone()),
            Statement::set(&optional, i32::from(*answering == Answering::Optional)),
            Statement::set(&waiting, step),
            Action::Stop.into(),
        ];
        let leave =
            Action::If(bound.clone().is_positive(), wait, vec![Statement::set(variable, 0)]);
        (vec![leave.into()], vec![Statement::set(variable, Expr::variable(&answer))])
    };
    let (entries, segments) = steps.run(story, &asking, &mut additions, Some(&suspend));
    let run = Statement::from(Action::Attempt(vec![Statement::call(
        additions.routine("run steps", vec![segments]),
    )]));
    let mut phase = |routine: &Option<RoutineName>, additions: &mut Additions| match routine {
        Some(name) if asking.contains(name) => {
            [steps.enter(name, &entries, additions), vec![run.clone()]].concat()
        }
        Some(name) => vec![Statement::call(name)],
        None => Block::new(),
    };
    let is_settled = || Expr::variable(&highest).is(0);
    let start = phase(&story.turn.start, &mut additions);
    let respond =
        [vec![reset.clone()], note_command, phase(&story.turn.respond, &mut additions)].concat();
    let fresh = [
        vec![reset.clone(), Statement::set(&preparing, 1)],
        phase(&story.turn.prepare, &mut additions),
    ]
    .concat();
    let resume = vec![
        Statement::set(&answered, 0),
        Statement::set(&highest, 0),
        Statement::set(&next, Expr::variable(&waiting)),
        run.clone(),
    ];
    let prepare = vec![
        Statement::when(Expr::variable(&answered).is(1), resume),
        Statement::when(is_settled().and(Expr::variable(&preparing).is(0)), fresh),
        Statement::when(is_settled(), vec![Statement::set(&preparing, 0)]),
    ];
    let links: std::collections::HashMap<Statement, Block> = (followed.into_iter())
        .map(|name| {
            (
                Statement::call(&name),
                [vec![reset.clone()], phase(&Some(name), &mut additions)].concat(),
            )
        })
        .collect();
    story.turn.start = Some(additions.routine("start or ask", start));
    story.turn.prepare = Some(additions.routine("prepare or go on", prepare));
    story.turn.respond =
        Some(additions.routine("respond or ask", vec![Statement::when(is_settled(), respond)]));
    additions.finish(story);
    replace_statements(story, &mut |mut statement, out| {
        match &mut statement.action {
            // The copies in the loop have taken the place of these.
            Action::Ask(..) => return,
            Action::Offer(_, _, body) => {
                *body = body.first().and_then(|call| links.get(call)).cloned().unwrap_or_default()
            }
            _ => {}
        }
        out.push(statement);
    });
    Some(Questions { highest, optional, answer, answered })
}
