//! Statements in Inform's words. A routine returns true if it has stopped the command.

use koine_common::port::logic::{always_stops, conjuncts};
use koine_common::port::standard::*;
use koine_common::port::{Space, by_verb};
use koine_core::story::*;

use super::{Source, WIDTH};

/// What kind of rules are being written.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(super) enum Kind {
    /// Those that run before a command, or carry it out.
    #[default]
    Command,
    /// Those that run after one. To stop there must not silence the library.
    After,
    /// A routine that rules call, or a description.
    Routine,
    /// A routine that a text calls, which ends no line.
    Inline,
}

#[derive(Clone, Default)]
pub(super) struct Context {
    pub kind: Kind,
    /// The variables that are sure to hold an object.
    pub objects: Vec<Expr>,
}

impl Context {
    pub fn of(kind: Kind) -> Context {
        Context { kind, objects: Vec::new() }
    }

    /// Notes what a test tells by coming out so.
    pub fn learn(&mut self, test: &Condition, holds: bool) {
        match (test, holds) {
            (Condition::Not(inner), _) => self.learn(inner, !holds),
            (Condition::All(_), true) => conjuncts(test).iter().for_each(|it| self.learn(it, true)),
            (Condition::Any(terms), false) => terms.iter().for_each(|it| self.learn(it, false)),
            (Condition::Has(it, _) | Condition::Visible(it), true) => self.objects.push(it.clone()),
            (Condition::Is(it, values), true)
                if values.iter().all(|it| matches!(it, Expr::Value(Value::Thing(_)))) =>
            {
                self.objects.push(it.clone())
            }
            (Condition::Is(it, values), false) if values.contains(&Expr::NOTHING) => {
                self.objects.push(it.clone())
            }
            _ => {}
        }
    }
}

impl Source<'_> {
    /// The rules of `before`, `after` or `orders`, with a case for each action where they allow it.
    pub(super) fn action_rules(&mut self, rules: &[Statement]) {
        let (general, cases) = by_verb(rules);
        let sees_look = self.draft.verb(koine_common::port::Standard::Look).is_some_and(|look| {
            cases.iter().any(|case| case.verbs.contains(&Value::Verb(look.clone()).into()))
        });
        self.depth += 1;
        if !general.is_empty() || sees_look {
            // The library also runs these for actions of its own, such as Going and the Look after a move.
            self.line("if (action ~= action_to_be) rfalse;");
        }
        self.block(&general);
        for case in cases {
            self.comment(case.at);
            let verb = |it: &Expr| {
                if let Expr::Value(Value::Verb(it)) = it { Some(it.clone()) } else { None }
            };
            let actions =
                Vec::from_iter(case.verbs.iter().filter_map(verb).flat_map(|it| self.actions(&it)));
            self.governed(&format!("{}:", actions.join(", ")), &case.rules, false);
        }
        self.depth -= 1;
    }

    /// The rules one level deeper.
    pub(super) fn inner(&mut self, rules: &[Statement]) {
        self.depth += 1;
        self.block(rules);
        self.depth -= 1;
    }

    fn block(&mut self, mut rules: &[Statement]) {
        let known = self.context.objects.clone();
        while let [statement, rest @ ..] = rules {
            self.comment(statement.at);
            rules = &rest[self.statement(statement, rest)..];
        }
        self.context.objects = known;
    }

    /// Rules after a head, on its line if they are short, and else in braces if it needs them.
    fn governed(&mut self, head: &str, rules: &[Statement], has_braces: bool) {
        let beside = std::mem::take(&mut self.beside);
        let body = self.written(|source| source.inner(rules));
        self.beside = beside;
        let column =
            self.depth * super::INDENT.len() + head.rsplit('\n').next().map_or(0, str::len);
        let own = body.trim();
        let is_one = own.ends_with(';')
            && !own.starts_with(['!', 'i'])
            && !own.contains(";\n")
            && !own.contains("; ");
        match is_one || !has_braces {
            true if !own.contains('\n') && !own.starts_with('!') && column + own.len() < WIDTH => {
                self.line(format!("{head} {own}"))
            }
            true => {
                self.line(head);
                self.text += &body;
            }
            false => {
                self.line(format!("{head} {{"));
                self.text += &body;
                self.line("}");
            }
        }
    }

    fn stop(&self) -> &'static str {
        if self.context.kind == Kind::After { "rfalse;" } else { "rtrue;" }
    }

    /// Writes the statement, and gives the number of those after it that this has taken care of.
    fn statement(&mut self, statement: &Statement, rest: &[Statement]) -> usize {
        let then_stops = rest.first().is_some_and(|next| next.action == Action::Stop);
        match &statement.action {
            Action::Print(text, ending) => {
                let returns =
                    then_stops && matches!(self.context.kind, Kind::Command | Kind::Routine);
                let goes_on =
                    rest.iter().any(|it| Node::Statement(it).does(|it| it == Effect::Prints));
                return usize::from(self.print(text, *ending, returns, goes_on));
            }
            Action::If(test, then, otherwise) => self.branch("if", test, then, otherwise),
            Action::While(test, body) => {
                let head = format!("while ({})", self.condition(test));
                self.governed(&head, body, true);
            }
            Action::ForEach(variable, members, test, body) => {
                let (member, own) = (Expr::variable(variable), self.variable(variable));
                self.context.objects.push(member);
                let all = if *members == Members::Things {
                    "each ofclass Thing"
                } else {
                    "each in Compass"
                };
                let rules = match *test == Condition::ALWAYS {
                    true => body.clone(),
                    false => vec![Statement::when(test.clone(), body.clone())],
                };
                if own.contains('.') {
                    self.line(format!("objectloop ({all}) {{\n{own} = each;"));
                    self.inner(&rules);
                    self.line("}");
                } else {
                    self.governed(
                        &format!("objectloop ({})", all.replace("each", &own)),
                        &rules,
                        true,
                    );
                }
                self.context.objects.pop();
                if statement.at.is_authors() {
                    self.line(format!("{own} = nothing;"));
                }
            }
            Action::Go(place) => {
                let place = self.expr(place);
                let is_last = then_stops && self.context.kind == Kind::Command;
                let line = if is_last {
                    format!("PlayerTo({place}, 2);")
                } else {
                    format!("{}({place});", self.needs.add("Travel"))
                };
                self.line(line);
            }
            Action::Call(name, arguments) => self.call(name, arguments),
            Action::Run(owner, hook) => self.run(owner, hook),
            Action::Stop => self.line(self.stop()),
            Action::Return => self.line("rfalse;"),
            Action::End(result) => {
                let flag = match result.as_deref() {
                    Some(DIED) => 1,
                    Some(WON) => 2,
                    _ => {
                        self.needs.add("DeathMessage");
                        3
                    }
                };
                self.line(format!("deadflag = {flag};"));
                self.line("rtrue;");
            }
            Action::Pause(_) => self.lose("the port does not wait for a key"),
            Action::Attempt(rules) => self.block(rules),
            action => self.change(action).into_iter().for_each(|line| self.line(line)),
        }
        0
    }

    fn branch(&mut self, keyword: &str, test: &Condition, then: &Block, otherwise: &Block) {
        let (head, known) =
            (format!("{keyword} ({})", self.condition(test)), self.context.objects.len());
        self.context.learn(test, true);
        self.governed(&head, then, true);
        self.context.objects.truncate(known);
        self.context.learn(test, false);
        match &otherwise[..] {
            [] => {}
            [Statement { action: Action::If(test, then, otherwise), at }] => {
                self.comment(*at);
                self.branch("else if", test, then, otherwise)
            }
            _ => self.governed("else", otherwise, true),
        }
        if !always_stops(then) {
            self.context.objects.truncate(known);
        }
    }

    fn call(&mut self, name: &RoutineName, arguments: &[Expr]) {
        let line = match name.as_str() {
            LOOK => format!("{}();", self.needs.add("LookAround")),
            INVENTORY => "InvSub();".into(),
            CONTENTS => format!("{}(noun);", self.needs.add("TellContents")),
            _ => {
                let call = self.call_of(name, arguments);
                let ends_line = self.inline.contains(name) && self.context.kind != Kind::Inline;
                match self.stopping.contains(name) {
                    _ if ends_line && self.prints(name) => format!("{call}; new_line;"),
                    true if self.context.kind == Kind::After => {
                        format!("if ({call}) return deadflag;")
                    }
                    true => format!("if ({call}) rtrue;"),
                    false => format!("{call};"),
                }
            }
        };
        self.line(line);
    }

    fn prints(&self, routine: &RoutineName) -> bool {
        let body = self.story.routines.get(routine).map(|routine| Node::Block(&routine.body));
        body.is_some_and(|body| body.does(|effect| effect == Effect::Prints))
    }

    pub(super) fn call_of(&mut self, name: &RoutineName, arguments: &[Expr]) -> String {
        let arguments = Vec::from_iter(arguments.iter().map(|argument| self.expr(argument)));
        format!("{}({})", self.names.get(Space::Routine, name.as_str()), arguments.join(", "))
    }

    fn run(&mut self, owner: &Expr, hook: &HookName) {
        if let Expr::Value(Value::Verb(verb)) = owner {
            let line = format!("{}Sub();", self.actions(verb)[0]);
            return self.line(line);
        }
        let (owner, own) = (self.expr(owner), self.names.get(Space::Hook, hook.as_str()));
        self.line(match hook.as_str() {
            BEFORE | AFTER => format!("if ({owner} ofclass Thing && {owner}.{own}()) rtrue;"),
            _ => format!("if ({owner} provides {own}) PrintOrRun({owner}, {own});"),
        });
    }
}
