//! Values and tests in Inform's words.

use koine_common::build::carried;
use koine_common::port::Space;
use koine_common::port::standard::*;
use koine_common::port::{Slot, Standard};
use koine_core::story::*;

use super::Source;
use super::names::library_actions;

/// The Z-machine's numbers go from minus this to this.
pub(super) const LARGEST: i32 = i16::MAX as i32;

/// A test, and how tightly it binds.
#[derive(Clone)]
enum Test {
    Term(String),
    All(Vec<Test>),
    Any(Vec<Test>),
}

impl Test {
    fn list(is_all: bool, tests: impl IntoIterator<Item = Test>) -> Test {
        let mut joined = Vec::new();
        for test in tests {
            match (test, is_all) {
                (Test::All(inner), true) | (Test::Any(inner), false) => joined.extend(inner),
                (other, _) => joined.push(other),
            }
        }
        match joined.len() {
            1 => joined.swap_remove(0),
            _ if is_all => Test::All(joined),
            _ => Test::Any(joined),
        }
    }

    /// Inform's `&&` and `||` bind alike, so each list within another has its parentheses.
    fn spell(&self, room: usize) -> String {
        let (tests, sign, empty) = match self {
            Test::Term(term) => return term.clone(),
            Test::All(tests) => (tests, "&&", "true"),
            Test::Any(tests) => (tests, "||", "false"),
        };
        let (mut text, mut column) = (String::new(), 0);
        for (index, test) in tests.iter().enumerate() {
            let own = test.spell(room);
            let own = if matches!(test, Test::Term(_)) { own } else { format!("({own})") };
            if index > 0 {
                let breaks = column + own.len() > room;
                text += &format!("{}{sign} ", if breaks { "\n" } else { " " });
                column = if breaks { 0 } else { column + 4 };
            }
            column += own.len();
            text += &own;
        }
        if tests.is_empty() { empty.into() } else { text }
    }
}

impl Source<'_> {
    /// The actions that stand for a verb.
    pub(super) fn actions(&mut self, verb: &VerbName) -> Vec<String> {
        let command = self.draft.commands.get(verb);
        let Some(standard) = command.and_then(|command| command.standard) else {
            return vec![self.names.get(Space::Verb, verb.as_str())];
        };
        let all = library_actions(standard);
        let has_forms = command.is_some_and(|command| !command.forms.is_empty());
        all[..if has_forms { all.len() } else { 1 }].iter().map(|&it| it.into()).collect()
    }

    pub(super) fn value(&mut self, value: &Value) -> String {
        match value {
            Value::Nothing | Value::Word(_) => "nothing".into(),
            Value::Number(number) => {
                if number.unsigned_abs() > LARGEST as u32 {
                    self.lose(format!("the Z-machine's numbers end at ±{LARGEST}"));
                }
                (*number).clamp(-LARGEST, LARGEST).to_string()
            }
            Value::Carried | Value::Worn => "player".into(),
            Value::Place(name) => self.names.get(Space::Place, name.as_str()),
            Value::Thing(name) => self.names.get(Space::Thing, name.as_str()),
            Value::Direction(name) => self.names.way(name).0,
            Value::State(name) => {
                self.needs.add("Open_state");
                self.names.get(Space::State, name.as_str())
            }
            Value::Verb(name) => format!("##{}", self.actions(name)[0]),
            Value::Text(name) => self.names.get(Space::Text, name.as_str()),
            Value::Routine(name) => self.names.get(Space::Routine, name.as_str()),
        }
    }

    pub(super) fn variable(&mut self, name: &VariableName) -> String {
        if name.as_str() == WAY {
            let others =
                self.draft.commands.values().filter(|it| it.standard != Some(Standard::Go));
            let is_second =
                others.flat_map(|it| it.patterns()).flatten().any(|it| *it == Slot::Direction);
            return if is_second {
                format!("{}()", self.needs.add("Heading"))
            } else {
                "noun".into()
            };
        }
        let own = self.names.get(Space::Variable, name.as_str());
        if self.overflow.contains(&(Space::Variable, name.as_str())) {
            format!("variables.{own}")
        } else {
            own
        }
    }

    pub(super) fn expr(&mut self, expr: &Expr) -> String {
        let mut call = |helper: &'static str, arguments: &[&Expr]| {
            let arguments = Vec::from_iter(arguments.iter().map(|argument| self.expr(argument)));
            format!("{}({})", self.needs.add(helper), arguments.join(", "))
        };
        match expr {
            Expr::Holder(thing) if matches!(**thing, Expr::Value(_)) => call("parent", &[thing]),
            Expr::Holder(thing) => call("HolderOf", &[thing]),
            Expr::State(thing) => call("StateOf", &[thing]),
            Expr::Exit(place, way) => call("WayOut", &[place, way]),
            Expr::Count(_) if *expr == carried() => call("Carrying", &[]),
            Expr::Count(holder) => call("children", &[holder]),
            Expr::Property(thing, name) => {
                let (thing, name) = (self.expr(thing), self.names.get(Space::Hook, name.as_str()));
                format!("{}({thing}, {name})", self.needs.add("ValueOf"))
            }
            Expr::Noun(_) => "nothing".into(),
            Expr::Value(value) => self.value(value),
            Expr::Variable(name) => self.variable(name),
            Expr::Here => "real_location".into(),
        }
    }

    /// Whether the expression is sure to be an object here. Inform complains of a test on nothing.
    pub(super) fn is_object(&self, expr: &Expr) -> bool {
        matches!(expr, Expr::Value(Value::Thing(_) | Value::Place(_)) | Expr::Here)
            || self.context.objects.contains(expr)
    }

    pub(super) fn condition(&mut self, condition: &Condition) -> String {
        let room = super::WIDTH.saturating_sub(self.depth * super::INDENT.len() + 12).max(40);
        self.test(condition, true).spell(room)
    }

    /// The test that the condition comes out so.
    fn test(&mut self, condition: &Condition, holds: bool) -> Test {
        let term = |text: String| Test::Term(if holds { text } else { format!("{text} == false") });
        let order = |this: &mut Self, a, signs: [&str; 2], b| {
            Test::Term(format!("{} {} {}", this.expr(a), signs[usize::from(holds)], this.expr(b)))
        };
        match condition {
            Condition::Not(inner) => self.test(inner, !holds),
            Condition::All(terms) | Condition::Any(terms) => {
                let is_all = matches!(condition, Condition::All(_));
                let known = self.context.objects.len();
                let test = |term: &Condition| {
                    let test = self.test(term, holds);
                    self.context.learn(term, is_all);
                    test
                };
                let tests = Vec::from_iter(terms.iter().map(test));
                self.context.objects.truncate(known);
                Test::list(is_all == holds, tests)
            }
            Condition::Is(Expr::Holder(thing), holders) => self.holder_test(thing, holders, holds),
            Condition::Is(Expr::State(thing), states)
                if let Some(test) = self.state_test(thing, states, holds) =>
            {
                test
            }
            Condition::Is(subject, values) => {
                let is_number = matches!(subject, Expr::Variable(it) if self.story.variables.get(it).is_some_and(|it| it.kind.range().is_some()));
                let spell = |value: &Expr| match value {
                    Expr::Value(Value::Verb(name)) => {
                        self.actions(name).iter().map(|it| format!("##{it}")).collect()
                    }
                    Expr::Value(Value::Nothing) if is_number => vec!["0".into()],
                    other => vec![self.expr(other)],
                };
                let values = Vec::from_iter(values.iter().flat_map(spell));
                let subject = format!("{} {}", self.expr(subject), if holds { "==" } else { "~=" });
                Test::Term(super::text::fill(&subject, values, " or "))
            }
            Condition::Less(a, b) => order(self, a, [">=", "<"], b),
            Condition::Greater(a, b) => order(self, a, ["<=", ">"], b),
            Condition::Has(owner, name) => {
                let (own, has) = (self.expr(owner), holds != (name.as_str() == DARK));
                let attribute = self.attribute(name);
                let test = match self.overflow.contains(&(Space::Attribute, name.as_str())) {
                    true => term(format!("{own}.{attribute}")),
                    false => Test::Term(format!(
                        "{own} {} {attribute}",
                        if has { "has" } else { "hasnt" }
                    )),
                };
                self.guarded(owner, test, holds)
            }
            Condition::HasHook(owner, hook) => {
                let test = format!(
                    "({} provides {})",
                    self.expr(owner),
                    self.names.get(Space::Hook, hook.as_str())
                );
                term(test)
            }
            Condition::IsPlace(place) => term(format!("({} ofclass Room)", self.expr(place))),
            Condition::Visible(thing)
                if self.draft.commands.values().all(|it| it.forms.is_empty()) =>
            {
                self.holder_test(
                    thing,
                    &[Value::Carried.into(), Value::Worn.into(), Expr::Here],
                    holds,
                )
            }
            Condition::Visible(thing) => {
                term(format!("{}({})", self.needs.add("Present"), self.expr(thing)))
            }
            Condition::Reachable(thing) => {
                term(format!("{}({}, true)", self.needs.add("Present"), self.expr(thing)))
            }
            Condition::Lit => term(format!("{}()", self.needs.add("Lit"))),
            Condition::Chance(times, of) => {
                let sign = if holds { "<=" } else { ">" };
                Test::Term(format!("random({}) {sign} {}", self.expr(of), self.expr(times)))
            }
            Condition::CanRetrace | Condition::HasPicture(_) => Test::list(!holds, []),
        }
    }

    pub(super) fn attribute(&mut self, name: &AttributeName) -> String {
        match name.as_str() {
            DARK => "light".into(),
            UNLISTED => "concealed".into(),
            LISTED => self.needs.add("listed").into(),
            other => self.names.get(Space::Attribute, other),
        }
    }

    /// A test of an object, which fails if there is none.
    fn guarded(&mut self, object: &Expr, test: Test, holds: bool) -> Test {
        if self.is_object(object) {
            return test;
        }
        let own = self.expr(object);
        Test::list(holds, [Test::Term(if holds { own } else { format!("{own} == nothing") }), test])
    }

    fn holder_test(&mut self, thing: &Expr, holders: &[Expr], holds: bool) -> Test {
        let own = self.expr(thing);
        let [carried, worn] = [Value::Carried, Value::Worn].map(|it| holders.contains(&it.into()));
        let can_be_worn = self.can_be_worn(thing);
        let has = |attribute: &str, has: bool| {
            Test::Term(format!("{own} {} {attribute}", if has == holds { "has" } else { "hasnt" }))
        };
        let within = |all: &[String]| {
            Test::Term(format!("{own} {} {}", if holds { "in" } else { "notin" }, all.join(" or ")))
        };
        let is_player =
            |holder: &&Expr| matches!(holder, Expr::Value(Value::Carried | Value::Worn));
        let is_named = |holder: &&Expr| self.is_object(holder);
        let (named, others): (Vec<_>, Vec<_>) =
            holders.iter().filter(|it| !is_player(it)).partition(is_named);
        let mut named = Vec::from_iter(named.into_iter().map(|holder| self.expr(holder)));
        let mut tests = Vec::new();
        match (carried, worn) {
            (true, false) if can_be_worn => {
                tests.push(Test::list(holds, [within(&["player".into()]), has("worn", false)]))
            }
            (true, _) => named.insert(0, "player".into()),
            (false, true) => tests.push(has("worn", true)),
            (false, false) => {}
        }
        tests.extend((!named.is_empty()).then(|| within(&named)));
        let is_door =
            matches!(thing, Expr::Value(Value::Thing(name)) if self.draft.doors.contains_key(name));
        for other in others {
            tests.push(match is_door && *other == Expr::NOTHING {
                true => has("absent", true),
                false => Test::Term(format!(
                    "parent({own}) {} {}",
                    if holds { "==" } else { "~=" },
                    self.expr(other)
                )),
            });
        }
        self.guarded(thing, Test::list(!holds, tests), holds)
    }

    pub(super) fn can_be_worn(&self, thing: &Expr) -> bool {
        self.wearable.contains(thing)
            || !matches!(thing, Expr::Value(_)) && !self.wearable.is_empty()
    }

    /// Whether the thing is always open, closed or locked, so that the library's attributes say which.
    pub(super) fn only_opens(&self, thing: &Expr) -> bool {
        let is_standard = |name: &StateName| [OPEN, CLOSED, LOCKED].contains(&name.as_str());
        let Expr::Value(Value::Thing(name)) = thing else { return false };
        self.story.things.get(name).is_some_and(|it| it.state.is_some())
            && self.story.states.keys().all(is_standard)
    }

    fn state_test(&mut self, thing: &Expr, states: &[Expr], holds: bool) -> Option<Test> {
        let own = self.only_opens(thing).then(|| self.expr(thing))?;
        let has = |attribute: &str, has: bool| {
            Test::Term(format!("{own} {} {attribute}", if has == holds { "has" } else { "hasnt" }))
        };
        let named =
            [OPEN, CLOSED, LOCKED].map(|it| states.contains(&Value::State(it.into()).into()));
        Some(match named {
            _ if named.iter().filter(|it| **it).count() < states.len() => return None,
            [true, false, false] | [false, true, true] => has("open", named[0]),
            [false, false, true] | [true, true, false] => has("locked", named[2]),
            [false, true, false] => Test::list(holds, [has("open", false), has("locked", false)]),
            _ => return None,
        })
    }
}
