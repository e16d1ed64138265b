//! The statements that change a variable or the world.

use koine_common::port::Space;
use koine_common::port::standard::*;
use koine_core::story::*;

use super::Source;
use super::conditions::LARGEST;

impl Source<'_> {
    pub(super) fn change(&mut self, action: &Action) -> Vec<String> {
        let range = action.target().and_then(|name| self.story.variables.get(name)?.kind.range());
        let (min, max) = range.unwrap_or((i32::MIN, i32::MAX));
        let (has_floor, has_ceiling) = (min > -LARGEST, max < LARGEST);
        let own = action.target().map(|name| self.variable(name)).unwrap_or_default();
        let floor = has_floor.then(|| format!("if ({own} < {min}) {own} = {min};"));
        let ceiling = has_ceiling.then(|| format!("if ({own} > {max}) {own} = {max};"));
        let one = Expr::from(1);
        let (line, then) = match action {
            Action::Set(name, value) => {
                self.context.objects.retain(|known| *known != Expr::variable(name));
                let spelt = if range.is_some() && *value == Expr::NOTHING {
                    "0".into()
                } else {
                    self.expr(value)
                };
                match (name.as_str(), value) {
                    (VERB, _) => (format!("action = action_to_be = {spelt};"), None),
                    (NOUN | WAY, _) => (format!("noun = inp1 = {spelt};"), None),
                    (_, Expr::Value(Value::Number(number))) => (
                        format!(
                            "{own} = {};",
                            self.value(&Value::Number((*number).clamp(min, max)))
                        ),
                        None,
                    ),
                    (_, Expr::Variable(other))
                        if self.story.variables.get(other).and_then(|it| it.kind.range())
                            != range =>
                    {
                        return [format!("{own} = {spelt};")]
                            .into_iter()
                            .chain(floor)
                            .chain(ceiling)
                            .collect();
                    }
                    _ => (format!("{own} = {spelt};"), None),
                }
            }
            Action::Add(_, amount) if *amount == one && has_ceiling => {
                (format!("if ({own} < {max}) {own}++;"), None)
            }
            Action::Add(_, amount) if *amount == one => (format!("{own}++;"), None),
            Action::Subtract(_, amount) if *amount == one && has_floor => {
                (format!("if ({own} > {min}) {own}--;"), None)
            }
            Action::Subtract(_, amount) if *amount == one => (format!("{own}--;"), None),
            Action::Add(_, amount) => (format!("{own} = {own} + {};", self.expr(amount)), ceiling),
            Action::Subtract(_, amount) => {
                (format!("{own} = {own} - {};", self.expr(amount)), floor)
            }
            Action::Roll(_, low, high) if *low == one => {
                (format!("{own} = random({});", self.expr(high)), None)
            }
            Action::Roll(_, low, high) => {
                let (low, high) = (self.expr(low), self.expr(high));
                (format!("{own} = {low} - 1 + random({high} - {low} + 1);"), None)
            }
            Action::Ask(_, most, answering) => {
                let may_decline = if *answering == Answering::Optional { ", true" } else { "" };
                (
                    format!(
                        "{own} = {}({}{may_decline});",
                        self.needs.add("Choose"),
                        self.expr(most)
                    ),
                    None,
                )
            }
            _ => return self.world_change(action),
        };
        [line].into_iter().chain(then).collect()
    }

    fn world_change(&mut self, action: &Action) -> Vec<String> {
        let (object, lines) = match action {
            Action::Move(thing, to) => (thing, self.moving(thing, to)),
            Action::Swap(one, other) => (
                one,
                vec![format!(
                    "{}({}, {});",
                    self.needs.add("Swap"),
                    self.expr(one),
                    self.expr(other)
                )],
            ),
            Action::SetState(thing, Expr::Value(Value::State(state))) if self.only_opens(thing) => {
                let attributes = match state.as_str() {
                    OPEN => "open ~locked",
                    CLOSED => "~open ~locked",
                    _ => "~open locked",
                };
                (thing, vec![format!("give {} {attributes};", self.expr(thing))])
            }
            Action::SetState(thing, state) => (
                thing,
                vec![format!(
                    "{}({}, {});",
                    self.needs.add("SetState"),
                    self.expr(thing),
                    self.expr(state)
                )],
            ),
            Action::SetAttribute(owner, name, on) => {
                let (own, attribute) = (self.expr(owner), self.attribute(name));
                let sign = if *on == (name.as_str() == DARK) { "~" } else { "" };
                let is_property = self.overflow.contains(&(Space::Attribute, name.as_str()));
                (
                    owner,
                    vec![if is_property {
                        format!("{own}.{attribute} = {on};")
                    } else {
                        format!("give {own} {sign}{attribute};")
                    }],
                )
            }
            Action::SetExit(place, way, to) => {
                let property = match way {
                    Expr::Value(Value::Direction(name)) => self.names.way(name).1,
                    other => format!("({}.door_dir)", self.expr(other)),
                };
                (place, vec![format!("{}.{property} = {};", self.expr(place), self.expr(to))])
            }
            _ => return Vec::new(),
        };
        match self.is_object(object) {
            true => lines,
            false => vec![format!("if ({}) {{ {} }}", self.expr(object), lines.join(" "))],
        }
    }

    fn moving(&mut self, thing: &Expr, to: &Expr) -> Vec<String> {
        let (own, holder) = (self.expr(thing), self.expr(to));
        let name = if let Expr::Value(Value::Thing(name)) = thing { Some(name) } else { None };
        let is_introduced = |thing: &Thing| thing.hooks.contains_key(INITIAL);
        let mut attributes = Vec::new();
        attributes.extend(self.can_be_worn(thing).then_some(if *to == Value::Worn.into() {
            "worn"
        } else {
            "~worn"
        }));
        let declared = name.and_then(|name| self.story.things.get(name));
        attributes.extend(
            (*to != Expr::NOTHING && declared.is_some_and(is_introduced)).then_some("moved"),
        );
        let is_door = name.is_some_and(|name| self.draft.doors.contains_key(name));
        attributes.extend(is_door.then_some(if *to == Expr::NOTHING {
            "absent"
        } else {
            "~absent"
        }));
        let line = match to {
            Expr::Value(Value::Nothing) => format!("remove {own};"),
            _ if matches!(to, Expr::Value(_)) || self.is_object(to) => {
                format!("move {own} to {holder};")
            }
            _ => format!("{}({own}, {holder});", self.needs.add("MoveTo")),
        };
        [line]
            .into_iter()
            .chain(
                (!attributes.is_empty()).then(|| format!("give {own} {};", attributes.join(" "))),
            )
            .collect()
    }
}
