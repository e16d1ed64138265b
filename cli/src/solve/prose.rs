//! The report for people.

use koine_core::Story;
use koine_core::explore::{Basis, Budget, Cause, Limit, Verdict};
use koine_core::story::{Span, Text};

use super::Solved;
use super::ways::{INDENT, Ways, shortened};
use crate::report::{count, list};

pub const ASSUMPTION: &str =
    "a player puts an object down only with full hands or where a rule cares";
pub const SPARE_LINKS: &str = "a reader follows no link that the book marks as spare";

/// A report of more lines has a summary near its end, as its beginning has left the screen.
const SCREENFUL: usize = 40;

pub fn report(solved: Solved<'_>) -> String {
    let (lines, verdicts, partial, open) = Default::default();
    let mut prose = Prose { solved, ways: Ways::new(solved), lines, verdicts, partial, open };
    prose.opening();
    prose.goal();
    prose.endings();
    prose.dead_ends();
    prose.unreached();
    prose.faults();
    prose.closing();
    prose.lines.join("\n") + "\n"
}

struct Prose<'a> {
    solved: Solved<'a>,
    ways: Ways<'a>,
    lines: Vec<String>,
    /// For each list that is known to be whole, the sentence that says so.
    verdicts: Vec<String>,
    /// The names of the other lists: those that have entries, and those that have none.
    partial: Vec<&'static str>,
    open: Vec<&'static str>,
}

impl Prose<'_> {
    fn opening(&mut self) {
        let Solved { found, options, from, .. } = self.solved;
        let size =
            format!("{}, {}", count(found.states, "state"), count(found.steps as usize, "step"));
        let state = if found.limit.is_none() { "complete" } else { "incomplete" };
        self.lines.push(format!("The search is {state}: {size}."));
        self.lines.extend(found.limit.map(|limit| self.reason(limit) + "."));
        for (is_made, assumption) in
            [(found.assumed, ASSUMPTION), (found.spared_links, SPARE_LINKS)]
        {
            let line = || format!("It assumes that {assumption}; --exhaustive does not.");
            self.lines.extend(is_made.then(line));
        }
        if let Some((path, prelude)) = from.zip(options.from.as_ref()) {
            let (inputs, path, seed) =
                (count(found.prelude, "input"), path.display(), prelude.seed);
            self.lines.push(format!(
                "It begins after the {inputs} of {path} with --seed {seed}, and tells what can happen from there."
            ));
        }
    }

    fn reason(&self, limit: Limit) -> String {
        let options = self.solved.options;
        match (limit, &options.budget) {
            (Limit::Budget, Budget::Time(time, _)) => {
                format!("It stopped at --time {}", time.as_secs_f64())
            }
            (Limit::Budget, _) => "It used up its budget; --time SECONDS sets another".into(),
            (Limit::Interrupted, _) => "It was interrupted".into(),
            (Limit::First, _) if self.is_lost() => {
                "It stopped at the proof that there is no way, as --first asks for no more".into()
            }
            (Limit::First, _) if options.goal.is_some() => {
                "It stopped at the goal, as --first asks".into()
            }
            (Limit::First, _) => "It stopped at the first ending, as --first asks".into(),
            (Limit::States, _) => format!("It came to --max-states {}", options.max_states),
            (Limit::Memory, _) => format!("It came to --max-memory {}", options.max_bytes >> 20),
            (Limit::Dice, _) => "The dice of one turn have too many outcomes to try".into(),
            (Limit::Numbers, _) => "There are too many numbers to try".into(),
            _ => "Too many turns ran until they were rolled back".into(),
        }
    }

    fn goal(&mut self) {
        let Solved { found, options, .. } = self.solved;
        let Some(goal) = &options.goal else { return };
        let verdict = match found.goal_verdict() {
            Verdict::Reached(by) => self.by("found", by),
            Verdict::OutOfReach(by) => {
                format!(": no player can reach it{}{}.", self.there(), self.by("proved", by))
            }
            Verdict::NotFound => ": not found, and not proved out of reach.".into(),
        };
        self.say(format!("Goal \"{goal}\"{verdict}"));
        if found.goal_found {
            self.lines.extend(self.ways.tell("the goal".into(), found.goal.as_ref(), Some(goal)));
        }
    }

    fn endings(&mut self) {
        let found = self.solved.found;
        for (number, ending) in (1..).zip(&found.endings) {
            let result = ending.result.as_ref().map(|result| format!(", with the result {result}"));
            let (at, by) = (self.at(ending.at), self.by("found", ending.basis));
            self.say(format!("Ending {number} at {at}{}{by}", result.unwrap_or_default()));
            self.lines.extend(self.ways.tell(
                format!("ending {number}"),
                ending.walkthrough.as_ref(),
                None,
            ));
        }
        let which = if found.endings.is_empty() { "an" } else { "another" };
        let whole = format!("No player can reach {which} ending{}", self.there());
        self.judge("endings", found.endings.len(), found.whole.endings, whole);
    }

    /// Whether the goal, or with none every ending, is known to be out of reach.
    fn is_lost(&self) -> bool {
        let Solved { found, options, .. } = self.solved;
        match options.goal {
            Some(_) => matches!(found.goal_verdict(), Verdict::OutOfReach(_)),
            None => found.endings.is_empty() && found.whole.endings.is_some(),
        }
    }

    fn dead_ends(&mut self) {
        let Solved { found, story, .. } = self.solved;
        if self.is_lost() && found.dead_ends.is_empty() {
            return;
        }
        for (number, dead_end) in (1..).zip(&found.dead_ends) {
            let (at, by) = (self.at(dead_end.at), self.by("proved", dead_end.basis));
            self.say(format!("Dead end {number} at {at}: {}{by}", cause(&dead_end.cause, story)));
            self.lines.extend(self.ways.tell(
                format!("dead end {number}"),
                dead_end.walkthrough.as_ref(),
                None,
            ));
        }
        let other = if found.dead_ends.is_empty() { "" } else { "other " };
        let whole = format!("No {other}dead ends{}", self.there());
        self.judge("dead ends", found.dead_ends.len(), found.whole.dead_ends, whole);
    }

    fn unreached(&mut self) {
        let found = self.solved.found;
        let (places, texts) = (found.unreached_places.iter(), found.unreached_texts.iter());
        let places =
            places.map(|it| (it.basis, format!("{}: {} {}", self.at(it.at), it.name, it.label)));
        let texts =
            texts.map(|it| (it.basis, format!("{}: {}", self.at(it.at), shortened(&it.excerpt))));
        let (places, texts, whole) = (Vec::from_iter(places), Vec::from_iter(texts), found.whole);
        let reached = match self.solved.from {
            Some(_) => "was reached on the way there, or still can be",
            None => "can be reached",
        };
        let is_alike =
            whole.unreached_places.is_some() && whole.unreached_places == whole.unreached_texts;
        if is_alike && places.is_empty() && texts.is_empty() {
            return self.judge(
                "",
                0,
                whole.unreached_places,
                format!("Every place and text {reached}"),
            );
        }
        for (noun, name, items, proof) in [
            ("place", "unreached places", places, whole.unreached_places),
            ("text", "unreached texts", texts, whole.unreached_texts),
        ] {
            self.items(&format!("Unreached {noun}s{}", self.there()), "proved", &items);
            let other = if items.is_empty() { "" } else { "other " };
            self.judge(name, items.len(), proof, format!("Every {other}{noun} {reached}"));
        }
    }

    fn faults(&mut self) {
        let Solved { found, story, .. } = self.solved;
        let faults = found.faults.iter().map(|fault| fault.describe(story));
        let faults = Vec::from_iter(found.fault_bases.iter().copied().zip(faults));
        self.items("Turns that fail", "found", &faults);
        let other = if faults.is_empty() { "" } else { "other " };
        let whole = format!("No {other}turn fails{}", self.there());
        self.judge("turns that fail", faults.len(), found.whole.faults, whole);
    }

    /// Which lists are known to be whole.
    fn closing(&mut self) {
        let summary = (self.lines.len() > SCREENFUL).then(|| self.summary());
        let doubts =
            [("There may be more", &self.partial), ("Neither found nor ruled out:", &self.open)];
        let doubts = doubts.into_iter().filter(|(_, names)| !names.is_empty());
        let doubts =
            doubts.map(|(doubt, names)| format!("{doubt} {}.", list(names.iter().copied(), "and")));
        self.lines.push(String::new());
        self.lines.extend(summary.into_iter().chain(self.verdicts.drain(..)).chain(doubts));
        let found = self.solved.found;
        if found.limit.is_none() && found.assumed && found.whole.dead_ends.is_none() {
            self.lines.push(
                "Leaving an object behind may be fatal; --exhaustive tries that everywhere.".into(),
            );
        }
    }

    fn summary(&self) -> String {
        let found = self.solved.found;
        let goal = self.solved.options.goal.as_ref().map(|_| match found.goal_verdict() {
            Verdict::Reached(_) => "The goal can be reached. ",
            Verdict::OutOfReach(_) => "The goal is out of reach. ",
            Verdict::NotFound => "The goal was not found. ",
        });
        let sizes = [
            (found.endings.len(), "ending"),
            (found.dead_ends.len(), "dead end"),
            (found.unreached_places.len(), "unreached place"),
            (found.unreached_texts.len(), "unreached text"),
            (found.faults.len(), "fault"),
        ];
        let sizes = sizes.into_iter().filter(|(size, _)| *size > 0);
        let sizes = list(sizes.map(|(size, noun)| count(size, noun)), "and");
        let listed = if sizes.is_empty() { sizes } else { format!("Listed above: {sizes}.") };
        format!("{}{listed}", goal.unwrap_or_default()).trim_end().into()
    }

    /// Begins a paragraph.
    fn say(&mut self, line: String) {
        self.lines.extend([String::new(), line]);
    }

    /// A list, under one heading for each basis.
    fn items(&mut self, heading: &str, verb: &str, items: &[(Basis, String)]) {
        let mut groups = indexmap::IndexMap::<_, Vec<_>>::new();
        for (basis, line) in items {
            let line = format!("{INDENT}{}", line.trim_end());
            groups.entry(self.by(verb, *basis)).or_default().push(line);
        }
        for (by, lines) in groups {
            self.say(format!("{heading}{by}"));
            self.lines.extend(lines);
        }
    }

    /// Notes for the closing that a list of this size is whole, in these words, or may not be.
    fn judge(&mut self, name: &'static str, size: usize, proof: Option<Basis>, whole: String) {
        match proof {
            Some(basis) => self.verdicts.push(format!("{whole}{}.", self.by("proved", basis))),
            None if size == 0 => self.open.push(name),
            None => self.partial.push(name),
        }
    }

    /// What a claim rests on. That goes without saying if the complete search made the whole report.
    fn by(&self, verb: &str, basis: Basis) -> String {
        let name = match basis {
            Basis::CompleteSearch if self.solved.found.limit.is_none() => return String::new(),
            Basis::CompleteSearch => "the complete search",
            Basis::GuidedSearch => "the guided search",
            _ => "the relaxed reading",
        };
        format!(" ({verb} by {name})")
    }

    fn there(&self) -> &'static str {
        if self.solved.from.is_some() { " from there" } else { "" }
    }

    fn at(&self, at: Span) -> String {
        let unknown = if at.is_authors() { "an unknown line" } else { "a standard rule" };
        self.solved.story.locate(at).unwrap_or_else(|| unknown.into())
    }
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
