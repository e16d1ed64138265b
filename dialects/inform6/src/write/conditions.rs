//! Expressions and conditions.

use koine_core::story::*;

use super::rules::{HEAVIEST, weight};
use super::source::{LARGEST, Source};

/// A condition shares its branch with a block, so a heavier one becomes a routine too.
const LONGEST_CONDITION: usize = HEAVIEST / 4;
/// How many values of a long condition are compared at once.
const ROW: usize = 24;

impl Source<'_> {
    pub(super) fn expr(&mut self, expr: &Expr, at: Span) -> String {
        let things = &self.story.things;
        let is_defined =
            |name: &PropertyName| things.values().any(|it| it.properties.contains_key(name));
        let mut apply = |function: &str, operand| format!("{function}{})", self.expr(operand, at));
        match expr {
            Expr::Holder(thing) => apply("Holder(", thing),
            Expr::State(thing) => apply("StateOf(", thing),
            Expr::Noun(thing) => apply("Lookup(nouns, ", thing),
            Expr::Count(holder) => apply("CountIn(", holder),
            Expr::Property(_, name) if !is_defined(name) => "0".into(),
            Expr::Property(thing, name) => {
                format!("Lookup({}, {})", self.name("prop", name.as_str()), self.expr(thing, at))
            }
            Expr::Exit(place, way) => {
                format!("ExitOf({}, {})", self.expr(place, at), self.expr(way, at))
            }
            Expr::Here => "here".into(),
            Expr::Variable(name) => self.variable(name),
            Expr::Value(value) => {
                self.check_number(value, at);
                self.value(value)
            }
        }
    }

    pub(super) fn check_number(&mut self, value: &Value, at: Span) {
        if matches!(value, Value::Number(number) if !(-LARGEST..=LARGEST).contains(number)) {
            self.lose(format!("a number beyond ±{LARGEST} is taken as that"), at);
        }
    }

    /// The call of a routine that tests a condition term by term, if no branch could get past it whole.
    fn long_condition(&mut self, condition: &Condition, at: Span) -> Option<String> {
        if weight(Node::Condition(condition)) <= LONGEST_CONDITION {
            return None;
        }
        let (terms, is_any): (Vec<Condition>, _) = match condition {
            Condition::Not(inner) => {
                return Some(format!("(~~{})", self.long_condition(inner, at)?));
            }
            Condition::All(terms) => (terms.iter().map(|term| !term.clone()).collect(), false),
            Condition::Any(terms) => (terms.clone(), true),
            Condition::Is(value, others) if others.len() > ROW => (
                others.chunks(ROW).map(|row| Condition::Is(value.clone(), row.into())).collect(),
                true,
            ),
            _ => return None,
        };
        let name = self.fresh("do", "long_test");
        let mut routine = format!("[ {name};\n");
        for term in &terms {
            routine += &format!("    if ({}) return {is_any};\n", self.condition(term, at));
        }
        self.tests.push(format!("{routine}    return {};\n];\n", !is_any));
        Some(format!("{name}()"))
    }

    pub(super) fn condition(&mut self, condition: &Condition, at: Span) -> String {
        if let Some(call) = self.long_condition(condition, at) {
            return call;
        }
        let mut list = |terms: &[Condition], operator: &str, empty: &str| {
            let term = |term: &Condition| match term {
                Condition::All(_) | Condition::Any(_) => format!("({})", self.condition(term, at)),
                _ => self.condition(term, at),
            };
            if terms.is_empty() {
                empty.into()
            } else {
                terms.iter().map(term).collect::<Vec<_>>().join(operator)
            }
        };
        match condition {
            Condition::All(terms) => list(terms, " && ", "true"),
            Condition::Any(terms) => list(terms, " || ", "false"),
            Condition::Not(term) => match &**term {
                Condition::Is(value, others) if !others.is_empty() => {
                    self.comparison(value, "~=", others, at)
                }
                term => format!("(~~({}))", self.condition(term, at)),
            },
            Condition::Is(_, others) if others.is_empty() => "false".into(),
            Condition::Is(value, others) => self.comparison(value, "==", others, at),
            Condition::Less(a, b) => format!("{} < {}", self.expr(a, at), self.expr(b, at)),
            Condition::Greater(a, b) => format!("{} > {}", self.expr(a, at), self.expr(b, at)),
            Condition::Has(owner, name) => {
                format!("Holds({}, {})", self.expr(owner, at), self.name("attr", name.as_str()))
            }
            Condition::IsPlace(value) => format!("IsPlace({})", self.expr(value, at)),
            Condition::Visible(thing) => format!("Visible({})", self.expr(thing, at)),
            Condition::Reachable(thing) => format!("Reachable({})", self.expr(thing, at)),
            Condition::Lit => "IsLit()".into(),
            Condition::Chance(times, of) => {
                format!("Chance({}, {})", self.expr(times, at), self.expr(of, at))
            }
            Condition::HasPicture(file) => {
                self.lose(
                    format!("the picture `{file}` cannot be looked for, so it counts as present"),
                    at,
                );
                "true".into()
            }
            // Hooks and the trail have been lowered.
            Condition::HasHook(..) | Condition::CanRetrace => "false".into(),
        }
    }

    fn comparison(&mut self, value: &Expr, operator: &str, others: &[Expr], at: Span) -> String {
        let others: Vec<String> = others.iter().map(|other| self.expr(other, at)).collect();
        let lines: Vec<String> = others.chunks(6).map(|chunk| chunk.join(" or ")).collect();
        format!("{} {operator} {}", self.expr(value, at), lines.join("\n            or "))
    }
}
