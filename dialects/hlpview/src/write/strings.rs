//! Writing a page's rules as strings. `None`, anywhere here, means that no string says them.

use koine_core::story::*;
use koine_formatter::Control;

use super::characters::{LINE_LENGTH, width};
use super::text;
use crate::basic::{is_name_character, list};
use crate::read::lower::NO_PAGE;
use crate::syntax::escape::LETTERS;
use crate::syntax::link::BUTTONS;

/// What is left of a line for a string.
const ROOM: usize = LINE_LENGTH - "DATA \"\"".len();

pub fn label(name: &PlaceName) -> Option<&str> {
    let word = name.as_str().strip_prefix('@')?;
    let is_label = word.chars().all(is_name_character) && word.to_uppercase() == word;
    (is_label && !word.is_empty()).then_some(name.as_str())
}

/// What stands between an escape's brackets cannot be escaped itself.
fn argument(text: &str) -> Option<&str> {
    (!text.contains([']', '\n', '\r'])).then_some(text)
}

fn flag(name: &VariableName, value: &Expr) -> Option<String> {
    let sign = match value {
        Expr::Value(Value::Number(1)) => "",
        Expr::Value(Value::Number(0) | Value::Nothing) => "!",
        _ => return None,
    };
    Some(format!("{sign}{}", argument(name.as_str())?))
}

fn tests(condition: &Condition) -> Option<Vec<String>> {
    let one = |condition: &Condition| match condition {
        Condition::Is(Expr::Variable(name), values) if *values == [1.into()] => {
            flag(name, &values[0])
        }
        Condition::HasPicture(file) => Some(format!("G:{}", argument(file.strip_suffix(".png")?)?)),
        _ => None,
    };
    let signed = |condition: &Condition| match condition {
        Condition::Not(inner) => Some(format!("!{}", one(inner)?)),
        _ => one(condition),
    };
    match condition {
        Condition::All(terms) => terms.iter().map(signed).collect(),
        _ => Some(vec![signed(condition)?]),
    }
}

/// Whether the test gives the same after each of the rules that it guards.
fn can_test_again(condition: &Condition, rules: &Block) -> bool {
    let is_tested = |flag: &VariableName| {
        Node::Condition(condition)
            .any(&|node| matches!(node, Node::Expr(Expr::Variable(it)) if it == flag))
    };
    let is_set = |statement: &Statement| match &statement.action {
        Action::Set(flag, _) => is_tested(flag),
        Action::If(_, inner, _) => !can_test_again(condition, inner),
        _ => false,
    };
    !rules.iter().any(is_set)
}

/// What stands in `\L[...]` for a link with these rules.
fn choices(mut body: &[Statement]) -> Option<String> {
    let mut all = Vec::new();
    while let [Statement { action: Action::If(condition, then, otherwise), .. }] = body {
        let tests = Vec::from_iter(tests(condition)?.iter().map(|test| list::escape(test)));
        let destination = destination(then)?;
        let comma = if destination.starts_with(':') { "," } else { "" };
        all.push(format!("{}{comma}{destination}", tests.join(",")));
        body = otherwise;
    }
    if !body.is_empty() {
        all.push(destination(body)?);
    }
    Some(all.join(","))
}

fn destination(body: &[Statement]) -> Option<String> {
    let actions = body.iter().map(|statement| &statement.action);
    let actions: Vec<&Action> = actions.filter(|action| **action != Action::Remember).collect();
    let (sets, last) = match actions[..] {
        [] => return Some(":".into()),
        [Action::Set(name, value)] => {
            return Some(list::escape(&format!(":{}", flag(name, value)?)));
        }
        [Action::Set(name, value), last]
        | [last @ Action::Service(_), Action::Set(name, value)] => {
            (format!(":{}", flag(name, value)?), last)
        }
        [last] => (String::new(), last),
        _ => return None,
    };
    let target = match last {
        Action::Go(Expr::Value(Value::Place(name))) => label(name)?,
        Action::Fail(message) => argument(message.strip_prefix(NO_PAGE)?)?,
        Action::Retrace => "@PREV",
        Action::Service(Service::Save) => "@SAVE",
        Action::Service(Service::Load | Service::LoadInPlace(_)) => "@LOAD",
        Action::End(None) if sets.is_empty() => "@",
        Action::End(Some(result)) if sets.is_empty() => &format!("@:{}", argument(result)?),
        _ => return None,
    };
    Some(list::escape(&format!("{target}{sets}")))
}

pub struct Strings {
    pub swap_quotes: bool,
}

impl Strings {
    /// One string for each line of the source, or without positions for each statement. A test or a
    /// call reaches to the end of its string, so a new one begins after it.
    pub fn page(&self, body: &[Statement]) -> Option<Vec<String>> {
        let strings = body.chunk_by(|a, b| {
            let is_open = !matches!(a.action, Action::If(..) | Action::Foreign(_));
            is_open && a.at.has_position() && (a.at.file, a.at.line) == (b.at.file, b.at.line)
        });
        let strings: Option<Vec<_>> = strings.map(|rules| self.fitted(rules, ROOM)).collect();
        // Only an escape's argument can still hold a quote, and only the swap can write it.
        let quoted = |string: String| match self.swap_quotes {
            true => Some(string.replace('"', "'")),
            false => (!string.contains('"')).then_some(string),
        };
        strings?.into_iter().flatten().filter(|string| !string.is_empty()).map(quoted).collect()
    }

    /// The rules in as many strings as their room demands. A link or a call cannot be divided.
    fn fitted(&self, mut rules: &[Statement], room: usize) -> Option<Vec<String>> {
        let mut strings = Vec::new();
        while let [first, ..] = rules {
            let fits =
                |&count: &usize| self.string(&rules[..count]).is_some_and(|it| width(&it) <= room);
            let count = (1..=rules.len()).take_while(fits).last();
            let (taken, rest) = rules.split_at(count.unwrap_or(1));
            match (count, &first.action) {
                (None, Action::Print(text, Ending::None)) => {
                    strings.extend(self.fitted_text(&text.parts, room)?);
                }
                (None, Action::If(condition, then, otherwise))
                    if otherwise.is_empty() && can_test_again(condition, then) =>
                {
                    let tests = tests(condition)?.into_iter().map(|test| format!(r"\C[{test}]"));
                    let tests = String::from_iter(tests);
                    let inner =
                        self.fitted(then, room.saturating_sub(width(&tests)).max(ROOM / 4))?;
                    strings.extend(inner.iter().map(|string| format!("{tests}{string}")));
                }
                _ => strings.push(self.string(taken)?),
            }
            rules = rest;
        }
        Some(strings)
    }

    /// A colour ends with its string, so the next one sets it again.
    fn fitted_text(&self, parts: &[Part], room: usize) -> Option<Vec<String>> {
        let written = |part: &Part| self.parts(std::slice::from_ref(part), r"\n");
        let fits = |word: &str| written(&word.into()).is_some_and(|it| width(&it) + 3 <= room);
        let (mut strings, mut string, mut colour) = (Vec::new(), String::new(), None);
        for part in parts {
            let pieces = match part {
                Part::Plain(plain) => {
                    let words = plain.split_inclusive(' ');
                    words.flat_map(|word| text::break_to_fit(word, fits)).map(Part::from).collect()
                }
                _ => vec![part.clone()],
            };
            for piece in pieces {
                let piece = written(&piece)?;
                if width(&string) + width(&piece) > room {
                    let next = colour.map_or(String::new(), |_| text::colour(colour));
                    strings.push(std::mem::replace(&mut string, next));
                }
                string += &piece;
            }
            if let Part::Control(Control::Colour(new)) = part {
                colour = *new;
            }
        }
        strings.push(string);
        Some(strings)
    }

    fn string(&self, rules: &[Statement]) -> Option<String> {
        let mut out = String::new();
        let mut in_link = false;
        for (index, statement) in rules.iter().enumerate() {
            let is_last = index + 1 == rules.len();
            let written = match &statement.action {
                Action::Print(text, Ending::None) => {
                    let shown = self.parts(&text.parts, r"\n")?;
                    let ends_link = [r"\n", r"\I", r"\M"].iter().any(|it| shown.starts_with(it));
                    let is_marked = shown.is_empty() || in_link && !ends_link;
                    if is_marked { format!(r"\0{shown}") } else { shown }
                }
                Action::Set(name, value) => format!(r"\F[{}]", flag(name, value)?),
                Action::Offer(text, button, body) => {
                    let button = BUTTONS.iter().find(|(_, own)| Some(own) == button.as_ref());
                    let button = button.map_or(String::new(), |(letter, _)| format!("{letter}:"));
                    format!(r"\L[{button}{}]{}", choices(body)?, self.parts(&text.parts, r"\x0D")?)
                }
                Action::If(condition, then, otherwise) if is_last && otherwise.is_empty() => {
                    let tests = tests(condition)?.into_iter().map(|test| format!(r"\C[{test}]"));
                    tests.chain([self.string(then)?]).collect()
                }
                Action::Foreign(call) if is_last => {
                    let colon = if call.argument.is_empty() { "" } else { ":" };
                    let (name, passed) = (argument(&call.name)?, argument(&call.argument)?);
                    format!(r"\P[{name}{colon}{passed}]{}", self.string(&call.rest)?)
                }
                _ => return None,
            };
            in_link = matches!(statement.action, Action::Offer(..));
            out += &written;
        }
        Some(out)
    }

    fn parts(&self, parts: &[Part], line_break: &str) -> Option<String> {
        let mut out = String::new();
        for part in parts {
            match part {
                Part::Plain(plain) => {
                    let mut characters = plain.chars().peekable();
                    while let Some(character) = characters.next() {
                        let is_plain =
                            |next: &char| next.is_alphanumeric() && !LETTERS.contains(*next);
                        match character {
                            // Its name would make it half-width.
                            '￥' if characters.peek().is_some_and(is_plain) => out.push('￥'),
                            _ => text::push_character(&mut out, character, self.swap_quotes),
                        }
                    }
                }
                Part::Control(Control::Line) => out += line_break,
                Part::Control(Control::Tab) => out += r"\t",
                Part::Control(Control::Colour(colour)) => out += &text::colour(*colour),
                Part::Music(tune) => {
                    out += &format!(r"\M[{}]", argument(tune.as_deref().unwrap_or("@STOP"))?);
                }
                Part::Picture(picture) => {
                    out += &text::picture(argument(picture.file.strip_suffix(".png")?)?, picture);
                }
                _ => return None,
            }
        }
        Some(out)
    }
}
