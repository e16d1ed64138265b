//! Writing back a story that was read from a book.
//!
//! `None`, anywhere here, means that the story has since been given something that no page says.

use std::collections::HashSet;

use koine_common::{Credits, Written};
use koine_core::Story;
use koine_core::story::*;

use super::original;
use super::strings::{Strings, label};
use crate::basic::{self, SET_UP};
use crate::language;
use crate::library::{PAGE, SEQUEL};
use crate::read;
use crate::read::book::Book;
use crate::read::lower::Lowering;
use crate::read::settings::{self, Settings};

/// The text of a page, or of several that run into each other, and where it belongs among the BASIC.
struct Page {
    text: String,
    at: Span,
    /// For lack of a position: the number of the line of BASIC that begins the story's next page.
    before: Option<u32>,
}

pub fn write(story: &Story) -> Option<Written> {
    let mut story = story.clone();
    let old_names = original::rename_numbered_pictures(&mut story);
    let story = &story;
    let mut variables = story.variables.values();
    let is_plain =
        |it: &Variable| it.library || it.kind == Kind::Flag && it.initial == Value::Nothing;
    if !variables.all(is_plain) || story.turn.respond.is_some() {
        return None;
    }
    let program = basic::parse(numbered(language::lines(story).map(|(_, line)| line)));
    let Settings { swap_quotes, presentation: in_code, .. } =
        settings::dry_run(&program, &|_| false);
    let names: Vec<&str> = story.places.keys().map(PlaceName::as_str).collect();
    let carried = Book::new(&program, &names, swap_quotes);

    // The BASIC holds the pages that it can READ. Those stay as they are, unless they were edited.
    let mut stale = HashSet::new();
    let mut pages: Vec<Page> = Vec::new();
    let (mut runs_on, mut placed) = (false, 0);
    for (index, (name, place)) in story.places.iter().enumerate() {
        let (body, sequel) = split_sequel(place.hooks.get(PAGE)?);
        let before = carried.pages.get(name.as_str()).map(|label| label.at.line);
        if let Some(found) = carried.pages.get_index_of(name.as_str()) {
            pages[placed..].iter_mut().for_each(|page| page.before = page.before.or(before));
            placed = pages.len();
            if says_the_same(story, body, &carried, found) {
                continue;
            }
            let (strings, next) = carried.segment(found);
            let items = program.data.iter().take(strings.end + usize::from(next.is_none()));
            stale.extend(items.skip(strings.start).map(|item| item.at.line));
            stale.extend(before);
        }
        if sequel.is_some_and(|sequel| !follows(story, index, sequel)) {
            return None;
        }
        let mut lines = vec![label(name)?.to_owned()];
        lines.extend(Strings { swap_quotes }.page(body)?.iter().map(|it| format!("DATA \"{it}\"")));
        lines.extend(sequel.is_none().then(|| "DATA \"\"\n".into()));
        match pages.last_mut().filter(|_| runs_on) {
            Some(earlier) => earlier.text += &format!("\n{}", lines.join("\n")),
            None => pages.push(Page { text: lines.join("\n"), at: place.at, before }),
        }
        runs_on = sequel.is_some();
    }
    let code = (1..).zip(language::lines(story)).filter(|(number, _)| !stale.contains(number));
    let text = interleave(pages, code);
    let pictures = story
        .pictures()
        .into_keys()
        .map(|file| (old_names.get(file).map_or(file, String::as_str).into(), file.into()))
        .collect();
    let text = with_start(text, story.start.as_ref()?);
    let mut written = Written { text, losses: Vec::new(), pictures };
    let mut credits = Credits::of(&story.presentation);
    credits.names.title.take_if(|title| in_code.title.as_ref() == Some(title));
    credits.write(&mut written, 0, "'");
    Some(written)
}

/// Gives lines their numbers as positions, whatever the story has for them.
fn numbered<'a>(lines: impl Iterator<Item = &'a str>) -> impl Iterator<Item = (Span, &'a str)> {
    (1..).zip(lines).map(|(line, text)| (Span::new(0, line, 1), text))
}

/// Puts the pages among the numbered lines of BASIC, as the source had them.
fn interleave<'a>(pages: Vec<Page>, code: impl Iterator<Item = (u32, (Span, &'a str))>) -> String {
    let gap = |text: &str| if text.is_empty() || text.ends_with("\n\n") { "" } else { "\n" };
    let add = |text: &mut String, page: Page| *text += &format!("{}{}\n", gap(text), page.text);
    let mut pages = pages.into_iter().peekable();
    let mut text = String::new();
    let mut previous = Span::AUTHOR;
    for (number, (at, line)) in code {
        let is_due = |page: &Page| match page.at.has_position() && at.has_position() {
            true => page.at < at,
            false => page.before.is_some_and(|before| before <= number),
        };
        while let Some(page) = pages.next_if(is_due) {
            add(&mut text, page);
        }
        let is_apart = match at.has_position() {
            true => (previous.file, previous.line.saturating_add(1)) != (at.file, at.line),
            false => line.starts_with('@'),
        };
        let line = original::without_lower_screen(line);
        text += &format!("{}{line}\n", if is_apart { gap(&text) } else { "" });
        previous = at;
    }
    pages.for_each(|page| add(&mut text, page));
    text.trim_end_matches('\n').to_owned() + "\n"
}

/// If the book would not begin at `start` by itself, makes its main program or else its set-up
/// routine name that page. The original viewer cannot do without the name, nor without the routine.
fn with_start(text: String, start: &PlaceName) -> String {
    let program = basic::parse(numbered(text.lines()));
    let settings = settings::dry_run(&program, &|_| false);
    let named = read::named_start(&program, &settings).map(|it| it.0);
    let book = Book::new(&program, &Vec::from_iter(named.as_deref()), false);
    let is_set_up = program.label(SET_UP).is_some() || settings.viewed.is_some();
    if is_set_up && named.is_some() && book.start(named.as_deref()) == Some(start.as_str()) {
        return text;
    }
    let mut lines: Vec<String> = text.lines().map(String::from).collect();
    if let Some((_, call)) = settings.viewed
        && let Some(line) = lines.get_mut((call.line as usize).wrapping_sub(1))
        && let Some((offset, _)) = line.char_indices().nth((call.column as usize).wrapping_sub(1))
    {
        let push = format!("GOSUB @POP_RS: R$ = \"{start}\": HLP_START_L$ = R$: GOSUB @PUSH_RS: ");
        line.insert_str(offset, &push);
        return lines.join("\n") + "\n";
    }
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
