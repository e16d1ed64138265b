//! Writing back a story that was read from a book.
//!
//! `None`, anywhere here, means that the story has since been given something that no page says.

use std::collections::HashSet;

use koine_core::Story;
use koine_core::story::*;
use koine_formatter::Control;

use super::text;
use crate::Written;
use crate::hlpview::basic::{self, SET_UP, is_name_character};
use crate::hlpview::book::Book;
use crate::hlpview::escape::BUTTONS;
use crate::hlpview::lower::{Lowering, NO_PAGE};
use crate::hlpview::procedures::is_call_notice;
use crate::hlpview::viewer::{PAGE, SEQUEL};
use crate::hlpview::{read, settings};

/// A line of the output, and the line of the source that it belongs beside.
type Placed = (Span, String);

pub fn write(story: &Story) -> Option<Written> {
    let mut variables = story.variables.values();
    let is_plain =
        |it: &Variable| it.library || it.kind == Kind::Flag && it.initial == Value::Nothing;
    if !variables.all(is_plain) || story.turn.respond.is_some() {
        return None;
    }
    let foreign = story.foreign.iter().flat_map(|foreign| &foreign.lines);
    let foreign: Vec<&ForeignLine> = foreign.filter(|line| !is_call_notice(line)).collect();
    let program = basic::parse(numbered(foreign.iter().map(|line| line.1.as_str())));
    let swap_quotes = settings::rehearse(&program).0.swap_quotes;
    let names: Vec<&str> = story.places.keys().map(PlaceName::as_str).collect();
    let carried = Book::new(&program, &names, swap_quotes);

    // The BASIC holds the pages that it can READ. Those stay as they are, unless they were edited.
    let mut stale = HashSet::new();
    let mut pages: Vec<Placed> = Vec::new();
    let mut runs_on = false;
    for (index, (name, place)) in story.places.iter().enumerate() {
        let (body, sequel) = split_sequel(place.hooks.get(PAGE)?);
        if let Some(found) = carried.pages.get_index_of(name.as_str()) {
            if says_the_same(story, body, &carried, found) {
                continue;
            }
            let (strings, next) = carried.segment(found);
            let items = program.data.iter().take(strings.end + usize::from(next.is_none()));
            stale.extend(items.skip(strings.start).map(|item| item.at.line));
            stale.insert(carried.pages[found].at.line);
        }
        if sequel.is_some_and(|sequel| !follows(story, index, sequel)) {
            return None;
        }
        let mut lines = vec![label(name)?.to_owned()];
        lines.extend(Strings { swap_quotes }.page(body)?.iter().map(|it| format!("DATA \"{it}\"")));
        lines.extend(sequel.is_none().then(|| "DATA \"\"\n".into()));
        match pages.last_mut().filter(|_| runs_on) {
            Some((_, earlier)) => *earlier += &format!("\n{}", lines.join("\n")),
            None => pages.push((place.at, lines.join("\n"))),
        }
        runs_on = sequel.is_some();
    }
    let code = (1..).zip(foreign).filter(|(number, _)| !stale.contains(number));
    let text = interleave(pages, code.map(|(_, line)| line));
    let pictures = story.pictures().into_keys().map(|file| (file.into(), file.into())).collect();
    Some(Written { text: with_start(text, story.start.as_ref()?), losses: Vec::new(), pictures })
}

fn numbered<'a>(lines: impl Iterator<Item = &'a str>) -> impl Iterator<Item = (Span, &'a str)> {
    (1..).zip(lines).map(|(line, text)| (Span { file: 0, line, column: 1 }, text))
}

fn interleave<'a>(pages: Vec<Placed>, code: impl Iterator<Item = &'a ForeignLine>) -> String {
    let mut pages = pages.into_iter().peekable();
    let mut text = String::new();
    let mut previous = Span::default();
    for ForeignLine(at, line) in code {
        while let Some((_, page)) = pages.next_if(|(page, _)| page.is_some() && page < at) {
            text += if text.is_empty() || text.ends_with("\n\n") { "" } else { "\n" };
            text += &(page + "\n");
        }
        let is_apart = (previous.file, previous.line.saturating_add(1)) != (at.file, at.line);
        text += if is_apart && !text.is_empty() && !text.ends_with("\n\n") { "\n" } else { "" };
        text += &format!("{line}\n");
        previous = *at;
    }
    for (_, page) in pages {
        text += if text.is_empty() || text.ends_with("\n\n") { "" } else { "\n" };
        text += &(page + "\n");
    }
    text.trim_end_matches('\n').to_owned() + "\n"
}

/// Makes the set-up routine name the start, if the book would not begin there by itself.
fn with_start(text: String, start: &PlaceName) -> String {
    let program = basic::parse(numbered(text.lines()));
    let named = read::named_start(&program, &settings::rehearse(&program).0).map(|it| it.0);
    let book = Book::new(&program, &Vec::from_iter(named.as_deref()), false);
    if book.start(named.as_deref()) == Some(start.as_str()) {
        return text;
    }
    let mut lines: Vec<String> = text.lines().map(String::from).collect();
    let mut body = format!("  HLP_START_L$ = \"{start}\"\n  RETURN");
    let own = program.label(SET_UP).and_then(|label| lines.get_mut(label.at.line as usize - 1));
    if let Some(line) = own
        && let Some(offset) = line.to_ascii_uppercase().find(SET_UP)
    {
        let mut free = (1..).map(|number| format!("@SET_UP_{number}"));
        let renamed = free.find(|name| !program.labels.contains_key(name)).unwrap_or_default();
        line.replace_range(offset..offset + SET_UP.len(), &renamed);
        body.insert_str(0, &format!("  GOSUB {renamed}\n"));
    }
    format!("{}\n\n{SET_UP}\n{body}\n", lines.join("\n"))
}

/// A page's own rules, and the page that it runs into.
fn split_sequel(body: &[Statement]) -> (&[Statement], Option<&PlaceName>) {
    match body.split_last().map(|(last, own)| (&last.action, own)) {
        Some((Action::Run(Expr::Value(Value::Place(next)), _), own)) => (own, Some(next)),
        Some((Action::Set(name, Expr::Value(Value::Place(next))), own))
            if name.as_str() == SEQUEL =>
        {
            (own, Some(next))
        }
        _ => (body, None),
    }
}

/// Whether the next page is the sequel, or another name for it.
fn follows(story: &Story, index: usize, sequel: &PlaceName) -> bool {
    story.places.get_index(index + 1).is_some_and(|(name, next)| {
        name == sequel
            || next.hooks.get(PAGE).is_some_and(|it| split_sequel(it) == (&[], Some(sequel)))
    })
}

fn says_the_same(story: &Story, body: &[Statement], carried: &Book<'_>, index: usize) -> bool {
    let bare = |mut block: Block| {
        NodeMut::Block(&mut block).rewrite(&mut |node| match node {
            NodeMut::Statement(Statement { at, .. }) | NodeMut::Text(Text { at, .. }) => {
                *at = Span::default();
            }
            NodeMut::Block(block) => block.retain(|it| it.action != Action::Remember),
            _ => {}
        });
        block
    };
    let lowering = Lowering { has_page: &|name| story.places.contains_key(name), remembers: false };
    let strings = carried.strings.range(carried.segment(index).0);
    let rules = strings.flat_map(|(_, pieces)| lowering.string(pieces, &[]).unwrap_or_default());
    bare(rules.collect()) == bare(body.to_vec())
}

fn label(name: &PlaceName) -> Option<&str> {
    let word = name.as_str().strip_prefix('@')?;
    let is_label = word.chars().all(is_name_character) && word.to_uppercase() == word;
    (is_label && !word.is_empty()).then_some(name.as_str())
}

/// What stands between an escape's brackets cannot be escaped itself.
fn argument(text: &str) -> Option<&str> {
    (!text.contains([']', '"', '\n', '\r'])).then_some(text)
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

/// What stands in `\L[...]` for a link with these rules.
fn choices(mut body: &[Statement]) -> Option<String> {
    let mut all = Vec::new();
    while let [Statement { action: Action::If(condition, then, otherwise), .. }] = body {
        all.push(tests(condition)?.join(",") + &destination(then)?);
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
        [Action::Set(name, value), last] => (format!(":{}", flag(name, value)?), last),
        [last] => (String::new(), last),
        _ => return None,
    };
    let target = match last {
        Action::Go(Expr::Value(Value::Place(name))) => label(name)?,
        Action::Fail(message) => argument(message.strip_prefix(NO_PAGE)?)?,
        Action::Retrace => "@PREV",
        Action::Service(Service::Save) => "@SAVE",
        Action::Service(Service::Load) => "@LOAD",
        Action::End(None) if sets.is_empty() => "@",
        Action::End(Some(result)) if sets.is_empty() => &format!("@:{}", argument(result)?),
        _ => return None,
    };
    Some(format!("{target}{sets}"))
}

struct Strings {
    swap_quotes: bool,
}

impl Strings {
    /// One string for each line of the source, and a new one after each that takes in its rest.
    fn page(&self, body: &[Statement]) -> Option<Vec<String>> {
        let strings = body.chunk_by(|a, b| {
            let is_open = !matches!(a.action, Action::If(..) | Action::Foreign(_));
            is_open && a.at.is_some() && (a.at.file, a.at.line) == (b.at.file, b.at.line)
        });
        let strings: Option<Vec<String>> = strings.map(|rules| self.string(rules)).collect();
        Some(strings?.into_iter().filter(|string| !string.is_empty()).collect())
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
                    plain
                        .chars()
                        .for_each(|it| text::push_character(&mut out, it, self.swap_quotes));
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
