//! The report for people.

use koine_core::Story;
use koine_core::explore::{Cause, InputLine, Limit, Options, Reduction, Report, Walkthrough};
use koine_core::story::{Span, Text};

use crate::report::count;

pub const ASSUMPTION: &str =
    "a player puts an object down only with full hands or where a rule cares";

const WIDTH: usize = 100;
const INDENT: &str = "    ";

pub fn report(found: &Report, story: &Story, options: &Options) -> String {
    let at = |at: Span| {
        let unknown = if at.is_authors() { "an unknown line" } else { "a standard rule" };
        story.locate(at).unwrap_or_else(|| unknown.into())
    };
    let mut lines = vec![summary(found, options)];
    if options.uses(Reduction::NeedlessDrops) && !story.things.is_empty() {
        lines.push(format!("It assumes that {ASSUMPTION}; --exhaustive does not."));
    }
    let is_complete = found.limit.is_none();
    let mut section = |heading: String, body: Vec<String>| {
        lines.extend([String::new(), heading].into_iter().chain(body))
    };

    if let Some(goal) = &options.goal {
        match (found.goal_found, is_complete) {
            (true, _) => section(format!("Goal \"{goal}\""), way(found.goal.as_ref(), Some(goal))),
            (false, true) => {
                section(format!("Goal \"{goal}\": no player can reach it."), Vec::new())
            }
            (false, false) => section(format!("Goal \"{goal}\": not found so far."), Vec::new()),
        }
    }
    for (number, ending) in (1..).zip(&found.endings) {
        let result = ending.result.as_ref().map(|result| format!(", with the result {result}"));
        let heading = format!("Ending {number} at {}{}", at(ending.at), result.unwrap_or_default());
        section(heading, way(ending.walkthrough.as_ref(), None));
    }
    match (found.endings.is_empty(), is_complete) {
        (true, true) => section("No player can reach an ending.".into(), Vec::new()),
        (true, false) => section("No ending was found so far.".into(), Vec::new()),
        (false, _) => {}
    }
    for (number, dead_end) in (1..).zip(&found.dead_ends) {
        let heading =
            format!("Dead end {number} at {}: {}", at(dead_end.at), cause(&dead_end.cause, story));
        section(heading, way(dead_end.walkthrough.as_ref(), None));
    }
    let can_finish =
        if options.goal.is_some() { found.goal_found } else { !found.endings.is_empty() };
    if is_complete && can_finish && found.dead_ends.is_empty() {
        section("No dead ends.".into(), Vec::new());
    }
    let (places, texts) = (found.unreached_places.iter(), found.unreached_texts.iter());
    let places = places.map(|place| format!("{}: {} {}", at(place.at), place.name, place.label));
    let texts = texts.map(|text| format!("{}: {}", at(text.at), shortened(&text.excerpt)));
    let faults = found.faults.iter().map(|fault| fault.describe(story));
    let lists = [
        ("Unreached places", Vec::from_iter(places)),
        ("Unreached texts", texts.collect()),
        ("Turns that fail", faults.collect()),
    ];
    for (heading, list) in lists.into_iter().filter(|(_, list)| !list.is_empty()) {
        let indented = list.iter().map(|line| format!("{INDENT}{}", line.trim_end()));
        section(heading.into(), indented.collect());
    }
    if is_complete && found.unreached_places.is_empty() && found.unreached_texts.is_empty() {
        section("Every place and text can be reached.".into(), Vec::new());
    }
    lines.join("\n") + "\n"
}

fn summary(found: &Report, options: &Options) -> String {
    let size = format!("{}, {}", count(found.states, "state"), count(found.steps as usize, "step"));
    let reason = match found.limit {
        None => return format!("The search is complete: {size}."),
        Some(Limit::States) => format!("It stopped at --max-states {}", options.max_states),
        Some(Limit::Memory) => format!("It stopped at --max-memory {}", options.max_bytes >> 20),
        Some(Limit::Dice) => "The dice of one turn have too many outcomes to try".into(),
        Some(Limit::Numbers) => "There are too many numbers to try".into(),
        Some(_) => "Too many turns ran until they were rolled back".into(),
    };
    format!(
        "The search is incomplete: {size}.\n{reason}, so it cannot tell dead ends or what is unreachable."
    )
}

pub fn cause(cause: &Cause, story: &Story) -> String {
    let named = |label: Option<&Text>, name: &str| {
        label.map(Text::excerpt).filter(|label| !label.is_empty()).unwrap_or_else(|| name.into())
    };
    match cause {
        Cause::Handling(thing) => {
            let label = story.things.get(thing).map(|thing| &thing.label);
            format!("a standard command on {}", named(label, thing.as_str()))
        }
        Cause::Exit(from, to) => {
            let [from, to] = [from, to]
                .map(|name| named(story.places.get(name).map(|place| &place.label), name.as_str()));
            format!("going from {from} to {to}")
        }
        Cause::Time => "the passing of turns".into(),
        _ => "the rule there".into(),
    }
}

fn way(walkthrough: Option<&Walkthrough>, goal: Option<&str>) -> Vec<String> {
    let Some(Walkthrough { seed, entries, last_reply, .. }) = walkthrough else {
        return vec![format!(
            "{INDENT}It can happen, but no seed and walkthrough were found for it."
        )];
    };
    let colon = if entries.is_empty() { "." } else { ":" };
    let mut lines =
        vec![format!("{INDENT}{} with --seed {seed}{colon}", count(entries.len(), "input"))];
    let mut line = String::new();
    for (index, entry) in entries.iter().enumerate() {
        let shown =
            format!("{}{}", input(entry), if index + 1 < entries.len() { ", " } else { "" });
        if !line.is_empty()
            && koine_formatter::width(&line) + koine_formatter::width(&shown) > WIDTH - INDENT.len()
        {
            lines.push(format!("{INDENT}{}", std::mem::take(&mut line).trim_end()));
        }
        line += &shown;
    }
    lines.extend((!line.is_empty()).then(|| format!("{INDENT}{line}")));
    let mut told = last_reply.lines().map(str::trim).filter(|line| !line.is_empty());
    let with_goal = goal.and_then(|goal| told.clone().find(|line| line.contains(goal)));
    // A page ends in its links, which say nothing of what has happened.
    let is_page = entries.last().is_some_and(|entry| entry.link.is_some());
    let telling = with_goal.or_else(|| if is_page { told.next() } else { told.next_back() });
    lines.extend(telling.map(|line| format!("{INDENT}\"{}\"", shortened(line))));
    lines
}

fn input(entry: &InputLine) -> String {
    match &entry.link {
        Some(link) => format!("{} ({})", entry.line, shortened(link.trim())),
        None if entry.line.is_empty() => "(empty line)".into(),
        None => entry.line.clone(),
    }
}

fn shortened(text: &str) -> String {
    const LONGEST: usize = 72;
    text.char_indices().nth(LONGEST).map_or(text.into(), |(end, _)| format!("{}…", &text[..end]))
}
