//! The story's routines, and the library's entry points that run them.

use koine_common::port::logic::always_stops;
use koine_common::port::standard::*;
use koine_common::port::{Command, Operand, Slot, Space};
use koine_core::story::*;

use super::names::Identifiers;
use super::rules::{Context, Kind};
use super::text::fill;
use super::{INDENT, Source, WIDTH};

impl Source<'_> {
    /// `head` is its name and its parameters.
    fn routine(&mut self, head: &str, at: Span, rules: &[Statement], last: Option<&str>) {
        self.line("");
        self.comment(at);
        let beside = std::mem::take(&mut self.beside);
        let body = self.written(|source| source.inner(rules));
        self.beside = beside;
        let head = format!("[ {head}{};", if body.contains("(each ") { "  each" } else { "" });
        let last = last.filter(|_| !always_stops(rules));
        let short = [head.as_str(), body.trim()].into_iter().chain(last).chain(["];"]);
        let short = Vec::from_iter(short).join(" ");
        if short.len() <= WIDTH && !short.contains(['\n', '!']) {
            return self.line(short);
        }
        self.line(head);
        self.text += &body;
        self.line(last.map_or(String::new(), |last| format!("{INDENT}{last}")));
        self.text.truncate(self.text.trim_end().len() + 1);
        self.line("];");
    }

    /// A routine that only ties others together, and has these lines.
    pub(super) fn entry_point(&mut self, head: &str, lines: &[String]) {
        self.line("");
        match lines {
            [only] if !only.contains('\n') => self.line(format!("[ {head}; {only} ];")),
            _ => {
                self.line(format!("[ {head};\n{}", lines.join("\n")));
                self.line("];");
            }
        }
    }

    pub(super) fn routines(&mut self) {
        for (name, routine) in self
            .story
            .routines
            .iter()
            .filter(|(name, it)| !it.body.is_empty() || !PHASES.contains(&name.as_str()))
        {
            let kind = match name.as_str() {
                FIRST | LAST => Kind::Command,
                AFTERWARDS => Kind::After,
                _ if self.inline.contains(name) => Kind::Inline,
                _ => Kind::Routine,
            };
            self.context = Context::of(kind);
            let mut head = self.names.get(Space::Routine, name.as_str());
            routine.parameters.iter().for_each(|it| head += &format!(" {}", self.variable(it)));
            let is_asked =
                self.stopping.contains(name) || matches!(kind, Kind::Command | Kind::After);
            self.routine(
                &head,
                routine.at,
                &routine.body,
                (is_asked || self.has_after_rules && kind == Kind::Routine).then_some("rfalse;"),
            );
        }
        for (name, verb) in &self.story.verbs {
            let (Some(rules), Some(command)) =
                (verb.hooks.get(PERFORM), self.draft.commands.get(name))
            else {
                continue;
            };
            self.context = Context::of(Kind::Command);
            let operands = [(Operand::Noun, noun()), (Operand::Second, second())].into_iter();
            self.context
                .objects
                .extend(operands.filter(|(it, _)| command.needs(*it)).map(|(_, it)| it));
            let routines =
                Vec::from_iter(self.actions(name).iter().map(|action| format!("{action}Sub")));
            let last = (self.has_after_rules && !command.is_free).then_some("AfterRoutines();");
            self.routine(&routines[0], verb.at, rules, last);
            for other in &routines[1..] {
                self.line(format!("[ {other}; {}(); ];", routines[0]));
            }
            if Identifiers::is_library_action(routines[0].trim_end_matches("Sub")) {
                self.replaced.extend(routines);
            }
        }
    }

    pub(super) fn has_rules(&self, phase: &str) -> bool {
        self.story.routines.get(phase).is_some_and(|routine| !routine.body.is_empty())
    }

    pub(super) fn turn(&mut self) {
        let (draft, story) = (self.draft, self.story);
        self.context = Context::default();
        let mut lines = Vec::new();
        if self.has_rules(FIRST)
            || story.hooks().any(|hooks| hooks.contains_key(BEFORE))
            || self.has_rules(LAST)
        {
            lines.push("! These would slip past the rules for taking and going.".into());
            lines.push("if (action == ##Remove or ##Transfer && noun notin player) action = action_to_be = ##Take;".into());
            lines.push("if (action == ##Go or ##Take or ##Drop or ##Open or ##Close) action_to_be = action;".into());
            lines.extend(
                (!draft.doors.is_empty()).then(|| {
                    "if (action == ##Enter && noun has door) return L__M(##VagueGo);".into()
                }),
            );
        }
        if draft.commands.values().any(|command| !command.forms.is_empty()) {
            lines.push(format!("{0}(second); {0}(noun);", self.needs.add("Mention")));
        }
        if story.things.values().any(|thing| has(thing, TRANSPARENT)) {
            for (operand, name) in [(Operand::Noun, "noun"), (Operand::Second, "second")] {
                let touches = |command: &Command| {
                    command.patterns().any(|it| Slot::range(it, operand) == Some(Range::Reach))
                };
                let own = draft.commands.iter().filter(|(_, it)| touches(it));
                let actions = Vec::from_iter(
                    own.flat_map(|(verb, _)| self.actions(verb)).map(|it| format!("##{it}")),
                );
                let test = fill("if (action ==", actions.iter().cloned(), " or ");
                let line = format!(
                    "{test}\n&& {name} ofclass Thing && ObjectIsUntouchable({name})) rtrue;"
                );
                lines.extend((!actions.is_empty()).then_some(line));
            }
        }
        if self.has_rules(FIRST) {
            lines.push("if (action == action_to_be) return FirstRules();".into());
        }
        if !lines.is_empty() {
            lines.push("rfalse;".into());
            self.entry_point("GamePreRoutine", &lines);
        }
        if self.has_rules(AFTERWARDS) {
            self.entry_point(
                "GamePostRoutine",
                &["return action == action_to_be && AfterRules();".into()],
            );
        }
        let arrive = Vec::from_iter(
            self.needs.has("Travel").then(|| format!("{}();", self.needs.add("Arrive"))),
        );
        let each_turn = match self.has_rules(EACH_TURN) {
            true if arrive.is_empty() => vec!["EachTurn();".into()],
            true => vec!["EachTurn();".into(), "if (deadflag == 0) Arrive();".into()],
            false => Vec::new(),
        };
        if !arrive.is_empty() || !each_turn.is_empty() {
            self.entry_point("TimePasses", &[[arrive, each_turn].concat().join(" ")]);
        }
        if draft.lists_exits {
            let list = format!("{}();", self.needs.add("ListExits"));
            self.entry_point("LookRoutine", &[list]);
        }
        if draft.score.is_some() {
            self.replaced.insert("ScoreSub".into());
            self.entry_point("ScoreSub", &["\"Score: \", score, \".\";".into()]);
        }
        let hooks = self.parser_hooks();
        self.initialise(hooks);
    }

    fn initialise(&mut self, mut lines: Vec<String>) {
        let (draft, story) = (self.draft, self.story);
        lines.push("no_implicit_actions = true;".into());
        if let Some(name) = &draft.score {
            let initial =
                story.variables.get(name).map(|it| &it.initial).filter(|it| **it != Value::Nothing);
            lines.push("notify_mode = false;".into());
            lines.extend(initial.map(|initial| format!("score = {};", self.value(initial))));
        }
        if let Some(limit @ Expr::Variable(_)) = &draft.capacity {
            let limit = format!("return {};", self.expr(limit));
            self.entry_point("Capacity_now", &[limit]);
            lines.push("player.capacity = Capacity_now;".into());
        } else if draft.capacity.is_none() && story.things.len() > 100 {
            lines.push(format!("player.capacity = {};", story.things.len().min(i16::MAX as usize)));
        }
        if let Some(text) = &draft.darkness {
            let string = self.fixed_string(text).unwrap_or_else(|| self.string(&text.excerpt()));
            lines.push(format!("thedark.description = {string};"));
        }
        let prints_way = koine_common::passes::edit::mentions(
            story,
            &|node| matches!(node, Node::Part(Part::Label(it)) if is_variable(it, WAY)),
        );
        let ways = story.directions.iter().filter(|(name, _)| self.names.is_library_way(name));
        for (name, direction) in Vec::from_iter(ways.filter(|_| draft.lists_exits || prints_way)) {
            let label = direction.label.excerpt();
            if direction.bearing.is_none_or(|it| {
                format!("{it:?}").to_lowercase() != label
                    || matches!(it, Bearing::Up | Bearing::Down)
            }) {
                lines.push(format!(
                    "{}.short_name = {};",
                    self.names.way(name).0,
                    self.string(&label)
                ));
            }
        }
        for holder in [Value::Carried, Value::Worn] {
            for name in self.contents.get(&holder).cloned().unwrap_or_default() {
                lines.push(format!("move {} to player;", self.value(&Value::Thing(name.clone()))));
            }
        }
        let start = self.value(&story.start.clone().map(Value::Place).unwrap_or_default());
        if self.has_rules(START) {
            lines.extend([
                format!("PlayerTo({start}, 1);"),
                "Beginning();".into(),
                "location = real_location;".into(),
            ]);
            lines.extend(self.needs.has("Travel").then(|| "has_travelled = false;".into()));
        } else {
            lines.push(format!("location = {start};"));
        }
        let has_way = lines.iter().any(|line| line.contains("(way in"));
        self.entry_point(if has_way { "Initialise  way" } else { "Initialise" }, &lines);
    }
}
