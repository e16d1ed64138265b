//! Reads a gamebook beside its source, and checks each page that it sees.

use koine_core::story::{Button, Grammar};
use koine_core::{Expects, Frame, Session, Story};

use crate::convert::harness::{self, Sample};

/// The book's own links to other pages, in the languages of the samples.
const MENUS: [&str; 9] = [
    "inventory",
    "look around",
    "do something else",
    "inventario",
    "guardati intorno",
    "fai altro",
    "Inventar",
    "sieh dich um",
    "tu etwas anderes",
];

/// The inputs that lead from the place's page to an act's link and follow it, and that link's text.
pub type Act = (Vec<String>, String);

pub struct Reader {
    pub name: String,
    story: Story,
    pub game: Session,
    pub book: Session,
    /// The pages since the last act.
    pub told: String,
    pub inputs: Vec<String>,
}

/// What the console and the reader can take.
#[track_caller]
pub fn check_page(frame: &Frame) {
    let text = frame.text();
    // The console gives a voicing mark a cell, and leaves an empty row after a full one.
    let cells = |line: &str| line.chars().count() + line.matches(['が', 'ガ']).count();
    let rows: usize = text.trim_end().lines().map(|line| cells(line) / 32 + 1).sum();
    assert!(
        rows <= 23 && frame.links.len() <= 14 && frame.error.is_none(),
        "{:?}\n{text}",
        frame.error
    );
    assert!(frame.ended() || !frame.links.is_empty() || !frame.buttons.is_empty(), "{text}");
    for label in &frame.links {
        let words = Vec::from_iter(label.split(' '));
        let stutters = words.array_windows().any(|[a, b]| a == b);
        assert!(
            label.contains(char::is_alphabetic) && !stutters && !words.contains(&""),
            "{label:?}"
        );
    }
}

/// Without white space, since a book breaks its own lines. The console has no bullet.
pub fn letters(text: &str) -> String {
    text.replace('・', "•").replace(|it: char| it.is_whitespace() || it == '\u{ad}', "")
}

/// A book prints a footnote where the game prints its number.
fn between_footnotes(text: &str) -> impl Iterator<Item = &str> {
    text.split('[').enumerate().map(|(index, part)| match part.split_once(']') {
        Some((number, rest)) if index > 0 && number.parse::<u32>().is_ok() => rest,
        _ => part,
    })
}

impl Reader {
    pub fn of(sample: &Sample) -> Reader {
        Reader::with(sample, harness::convert(&sample.story, "hlpview").story)
    }

    pub fn with(sample: &Sample, book: Story) -> Reader {
        let (name, story) = (sample.name.clone(), sample.story.clone());
        let [game, book] = [story.clone(), book].map(|it| harness::start(&harness::compile(it)));
        let mut reader =
            Reader { name, story, game, book, told: String::new(), inputs: Vec::new() };
        if reader.story.presentation.title.is_some() {
            reader.press("1");
        }
        let first = reader.book.frame();
        if first.links.len() == 1 && first.buttons == [Button::Next] && !reader.game.frame().ended()
        {
            reader.told = first.text().replace(&format!("●{}", first.links[0]), "");
            reader.press("next");
        }
        reader.read_on();
        reader.compare();
        reader
    }

    fn press(&mut self, input: &str) {
        check_page(self.book.input(input));
    }

    /// Turns pages until one has links. Returns how many that took.
    fn read_on(&mut self) -> usize {
        for turned in 0.. {
            self.told += &self.book.frame().text();
            if !self.book.frame().links.is_empty()
                || !self.book.frame().buttons.contains(&Button::Next)
            {
                return turned;
            }
            self.press("next");
        }
        0
    }

    /// The book tells the same, before its status line and its links.
    fn compare(&self) {
        let (wanted, shown) = (letters(&self.game.frame().text()), letters(&self.told));
        let is_same = between_footnotes(&wanted).try_fold(&shown[..], |rest, part| {
            let is_first = rest.len() == shown.len();
            if is_first { rest.strip_prefix(part) } else { Some(rest.split_once(part)?.1) }
        });
        let (name, inputs, game) = (&self.name, &self.inputs, self.game.frame().text());
        assert!(
            is_same.is_some(),
            "{name} differs after {inputs:?}\n--- game\n{game}\n--- book\n{}",
            self.told
        );
    }

    fn is_verb(&self, word: &str) -> bool {
        let mut spellings = self.story.verbs.values().flat_map(|it| &it.spellings);
        spellings.any(|it| it.to_lowercase().split(' ').next() == Some(word))
    }

    /// Whether a label is a command of the source. The book also has words that no rule knows.
    pub fn can_be_typed(&self, label: &str) -> bool {
        let mut ways = self.story.directions.values();
        let first = label.split_once(", ").map_or(label, |it| it.1).split(' ').next().unwrap();
        (self.is_verb(first) || ways.any(|it| it.label.excerpt() == label))
            && !label
                .split(' ')
                .any(|it| ["something", "etwas", "jemandem", "qualcosa", "nothing"].contains(&it))
    }

    /// Every act on the pages that this one leads to.
    pub fn acts(&mut self) -> Vec<Act> {
        let (mut acts, frame) = (Vec::new(), self.book.frame().clone());
        let numbered = (1..).map(|it| it.to_string()).zip(frame.links.clone());
        let more = frame.buttons.contains(&Button::Next).then(|| ("next".into(), String::new()));
        for (input, label) in numbered.chain(more) {
            if self.can_be_typed(&label) && !MENUS.contains(&&*label) {
                acts.push((vec![input], label));
                continue;
            }
            self.press(&input);
            let told = std::mem::take(&mut self.told);
            let turned = self.read_on();
            self.told = told;
            let mut way = vec![input];
            way.extend((0..turned).map(|_| "next".into()));
            if self.book.frame().buttons.contains(&Button::Back) {
                acts.extend(
                    self.acts()
                        .into_iter()
                        .map(|(rest, label)| ([way.clone(), rest].concat(), label)),
                );
            } else if !MENUS.contains(&&*label) && !label.is_empty() {
                acts.push((way[..1].to_vec(), label));
            }
            way.iter().for_each(|_| _ = self.book.input("/undo"));
        }
        acts
    }

    /// The text that an act's link leads to. The book then stands where it did.
    pub fn peek(&mut self, (way, _): &Act) -> String {
        way.iter().for_each(|input| self.press(input));
        let told = std::mem::take(&mut self.told);
        let turned = self.read_on();
        (0..way.len() + turned).for_each(|_| _ = self.book.input("/undo"));
        std::mem::replace(&mut self.told, told)
    }

    pub fn labels(&mut self) -> Vec<String> {
        self.acts().into_iter().map(|it| it.1).collect()
    }

    /// A Scott Adams game takes no small words.
    fn typed(&self, label: &str) -> String {
        match (&self.story.grammar, &Vec::from_iter(label.split(' '))[..]) {
            (
                Grammar::TwoWords(_),
                [verb, "to" | "at" | "on" | "the", noun, ..] | [verb, noun, _],
            ) => format!("{verb} {noun}"),
            _ => label.into(),
        }
    }

    /// Follows links in the book, and types the line in the game.
    fn play(&mut self, way: &[String], line: &str) {
        way.iter().for_each(|input| self.press(input));
        self.game.input(line);
        self.inputs.push(line.into());
        self.told.clear();
        self.read_on();
        self.compare();
    }

    pub fn follow(&mut self, (way, label): &Act) {
        self.play(way, &self.typed(label));
    }

    /// The answer to a question that has a link for each. 0 declines.
    pub fn answer(&mut self, number: usize) {
        let link = if number == 0 { self.book.frame().links.len() } else { number };
        self.play(
            &[link.to_string()],
            &if number == 0 { String::new() } else { number.to_string() },
        );
    }

    pub fn is_asked(&self) -> bool {
        matches!(self.game.frame().expects, Expects::Number { .. })
    }

    /// The game's reply to these lines, and its state after them.
    pub fn outcome(&mut self, lines: &str) -> (String, String) {
        let mut moves = 0;
        for line in lines.split('\n') {
            self.game.input(line);
            moves += usize::from(self.game.has_moved());
        }
        // What pronouns stand for depends on the wording, and so does a turn that waits for an answer.
        let save = if self.is_asked() { String::new() } else { self.game.snapshot().unwrap() };
        let outcome =
            (self.game.frame().text(), save.split("mentioned").next().unwrap().to_owned());
        (0..moves).for_each(|_| _ = self.game.input("/undo"));
        outcome
    }

    pub fn outcome_of(&mut self, label: &str) -> (String, String) {
        self.outcome(&self.typed(label))
    }

    /// Follows a link that does and says what this command does, if there is one. It may take two lines.
    pub fn obey(&mut self, command: &str) -> bool {
        if self.is_asked() {
            self.answer(command.parse().unwrap());
            return true;
        }
        let wanted = self.outcome(command);
        let links = self.book.frame().links.clone();
        let near = (1..).zip(links).map(|(number, label)| (vec![format!("{number}")], label));
        let find = |this: &mut Reader, acts: Vec<Act>| {
            acts.into_iter().find(|(_, label)| {
                this.can_be_typed(label)
                    && !MENUS.contains(&&**label)
                    && this.outcome_of(label) == wanted
            })
        };
        let found = find(self, near.collect()).or_else(|| {
            let acts = self.acts();
            find(self, acts)
        });
        found.iter().for_each(|act| self.follow(act));
        found.is_some()
    }
}
