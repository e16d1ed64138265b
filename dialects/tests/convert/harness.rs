//! Plays a story and its conversion side by side, and compares what they print.

use std::fs;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use koine_core::story::{Grammar, Token};
use koine_core::{Expects, Frame, Machine, Session, Setup, Story};
use koine_dialects::{MemoryFiles, Options};

/// A story, and inputs that lead through it.
#[derive(Clone)]
pub struct Sample {
    pub name: String,
    pub story: Story,
    pub walkthrough: Vec<String>,
}

impl Sample {
    /// The file's name tells the dialect as it would on disk.
    pub fn new(file: &str, source: &str, walkthrough: &[&str]) -> Sample {
        let walkthrough = walkthrough.iter().map(|line| line.to_string()).collect();
        Sample {
            name: file.into(),
            story: read(&[(file.into(), source.into())], None),
            walkthrough,
        }
    }

    /// The dialect that it was written in.
    pub fn dialect(&self) -> &str {
        &self.story.library.name
    }

    /// The walkthrough, then random walks that each leave it at some point.
    pub fn walks(&self, count: u64, length: usize) -> Vec<Vec<String>> {
        self.walks_among(&[], count, length)
    }

    /// The same with these commands, or with any if there are none.
    pub fn walks_among(&self, commands: &[&str], count: u64, length: usize) -> Vec<Vec<String>> {
        // A conversion does not carry the player's habits, so the walks are found without them.
        let mut story = self.story.clone();
        story.handlers.clear();
        story.presentation.language = None;
        let machine = compile(story);
        let walk = |seed| {
            let mut dice = Dice(seed);
            let mut inputs = self.walkthrough[..dice.below(self.walkthrough.len().max(1))].to_vec();
            let mut session = start(&machine);
            inputs.iter().for_each(|line| _ = session.input(line));
            let mut accepted = 0;
            for _ in 0..length * 30 {
                if session.frame().ended() || accepted == length {
                    break;
                }
                // Only what the story itself answers is compared: how nonsense is refused may differ.
                let line = match session.frame().expects {
                    Expects::Command if !commands.is_empty() => {
                        commands[dice.below(commands.len())].into()
                    }
                    _ => random_input(&self.story, session.frame(), &mut dice),
                };
                let before = (session.snapshot(), session.frame().expects);
                let frame = session.input(&line).clone();
                if frame.error.is_some() {
                    continue;
                }
                let is_dialogue = matches!(frame.expects, Expects::YesOrNo { .. })
                    || is_service(&self.story, &frame);
                let took_turn = session.has_moved()
                    && (before.1 != Expects::Command || !is_objection(&self.story, &frame));
                if is_dialogue || !took_turn {
                    session = start(&machine);
                    inputs.iter().for_each(|line| _ = session.input(line));
                    continue;
                }
                inputs.push(line);
                accepted += 1;
            }
            inputs
        };
        let walks = [self.walkthrough.clone()].into_iter().chain((1..=count).map(walk));
        walks.map(|inputs| by_number(&machine, inputs)).collect()
    }
}

/// The same inputs with each link's text replaced by its number, which every target takes.
fn by_number(machine: &Arc<Machine>, mut inputs: Vec<String>) -> Vec<String> {
    let mut session = start(machine);
    for line in &mut inputs {
        if let Some(index) = session.frame().links.iter().position(|link| link == line) {
            *line = (index + 1).to_string();
        }
        session.input(line);
    }
    inputs
}

/// Whether the parser, not the story, gave this reply.
fn is_objection(story: &Story, frame: &Frame) -> bool {
    let text = frame.text();
    let language = match &story.grammar {
        Grammar::Sentences(language) => language,
        Grammar::TwoWords(grammar) => return text.contains(&grammar.objection),
        Grammar::Keywords | Grammar::Links => return false,
    };
    let longest = |reply: &'_ String| {
        reply.split("{}").max_by_key(|part| part.len()).unwrap_or_default().to_owned()
    };
    language.replies.values().map(longest).any(|part| part.len() > 8 && text.contains(&part))
}

/// Whether the session is asking for a slot.
fn is_service(story: &Story, frame: &Frame) -> bool {
    let slots = story.presentation.dialogues.slots;
    matches!(frame.expects, Expects::Number { highest, optional: true } if highest == i32::from(slots))
}

/// Numbers that are the same on every machine.
pub struct Dice(pub u64);

impl Dice {
    pub fn below(&mut self, sides: usize) -> usize {
        self.0 = self.0.wrapping_mul(6364136223846793005).wrapping_add(1442695040888963407);
        (self.0 >> 33) as usize % sides.max(1)
    }

    pub fn pick<T>(&mut self, items: impl IntoIterator<Item = T>) -> Option<T> {
        let mut items = Vec::from_iter(items);
        let index = self.below(items.len());
        (index < items.len()).then(|| items.swap_remove(index))
    }
}

fn random_input(story: &Story, frame: &Frame, dice: &mut Dice) -> String {
    if let Expects::Number { highest, .. } = frame.expects {
        return (1 + dice.below(highest as usize)).to_string();
    }
    let links = (1..=frame.links.len()).map(|number| number.to_string());
    if let Some(link) =
        dice.pick(links.chain(frame.buttons.iter().map(|button| button.word().to_owned())))
    {
        return link;
    }
    let Some(verb) = dice.pick(story.verbs.values()) else { return "?".into() };
    let mut words = Vec::from_iter(dice.pick(verb.spellings.iter().cloned()));
    // Things that the last reply named are the likeliest to be at hand.
    let told = frame.text().to_lowercase();
    let noun = |nouns: Vec<&String>, dice: &mut Dice| {
        let is_picky = dice.below(2) == 0;
        let named = dice.pick(
            nouns.iter().filter(|noun| is_picky && told.contains(&noun.to_lowercase())).copied(),
        );
        named.or_else(|| dice.pick(nouns)).cloned()
    };
    let keywords = match story.grammar {
        Grammar::Keywords => [0, 1, 1, 1, 2][dice.below(5)],
        Grammar::TwoWords(_) => [0, 1, 1, 1][dice.below(4)],
        Grammar::Links | Grammar::Sentences(_) => 0,
    };
    for _ in 0..keywords {
        words.extend(noun(story.words.values().flat_map(|word| &word.spellings).collect(), dice));
    }
    for token in dice.pick(&verb.patterns).into_iter().flatten() {
        words.extend(match token {
            Token::Thing(..) => noun(
                story
                    .things
                    .values()
                    .flat_map(|thing| thing.vocabulary.nouns.first())
                    .map(|(noun, _)| noun)
                    .collect(),
                dice,
            ),
            Token::Preposition(word) => story.words[word].spellings.first().cloned(),
            Token::Direction => dice
                .pick(story.directions.values().filter_map(|way| way.spellings.first().cloned())),
            Token::Number => Some(dice.below(3).to_string()),
        });
    }
    words.join(" ")
}

fn read(files: &[(PathBuf, Vec<u8>)], dialect: Option<&str>) -> Story {
    let mut options = Options::default();
    if let Some(name) = dialect {
        options.dialect = koine_dialects::dialect(name);
    }
    let reading = koine_dialects::read(
        &[files[0].0.clone()],
        &MemoryFiles::from_iter(files.to_vec()),
        &options,
    );
    let source = || String::from_utf8_lossy(&files[0].1).chars().take(6000).collect::<String>();
    reading.story.unwrap_or_else(|| {
        panic!("{}\n{:#?}", source(), &reading.diagnostics[..reading.diagnostics.len().min(5)])
    })
}

/// Without the commands that a story is given only to be played, since no conversion has them.
pub fn compile(mut story: Story) -> Arc<Machine> {
    story.furnish(|_| {});
    let machine =
        koine_dialects::compile(story, Path::new("story"), Arc::new(MemoryFiles::default()));
    Arc::new(machine.unwrap_or_else(|errors| panic!("{errors:#?}")))
}

pub fn start(machine: &Arc<Machine>) -> Session {
    Session::new(machine.clone(), Setup::new(1)).unwrap()
}

/// The opening frame, then one for each input.
pub fn play(machine: &Arc<Machine>, inputs: &[String]) -> Vec<Frame> {
    let mut session = start(machine);
    let opening = session.frame().clone();
    [opening].into_iter().chain(inputs.iter().map(|line| session.input(line).clone())).collect()
}

/// The small stories of the corpus. A large one would slow every test that uses them.
pub fn corpus() -> Vec<Sample> {
    corpus_of_size("small")
}

/// The stories that have this size in the corpus's table, each with the commands of its first test.
pub fn corpus_of_size(size: &str) -> Vec<Sample> {
    let corpus = Path::new(env!("CARGO_MANIFEST_DIR")).join("../corpus");
    let table = fs::read_to_string(corpus.join("README.md")).unwrap();
    let rows = table.lines().map(|row| Vec::from_iter(row.split('|').map(str::trim)));
    let rows = rows.filter(|cells| cells.get(4) == Some(&size));
    let mut folders =
        Vec::from_iter(rows.map(|cells| corpus.join(cells[1].trim_matches(['`', '/']))));
    folders.sort();
    let sample = |folder: PathBuf| {
        let name = folder.file_name()?.to_str()?.to_owned();
        let script = fs::read_to_string(folder.join(format!("{name}.regtest"))).ok()?;
        let main = script.lines().find_map(|line| line.strip_prefix("** game:"))?.trim();
        let test = script
            .lines()
            .skip_while(|line| !line.starts_with("* "))
            .skip(1)
            .take_while(|line| !line.starts_with("* "));
        let walkthrough = test
            .filter_map(|line| line.strip_prefix('>'))
            .map(|line| line.trim().to_owned())
            .collect();
        let entries = fs::read_dir(&folder).unwrap().map(|entry| entry.unwrap());
        let mut files: Vec<(PathBuf, Vec<u8>)> = entries
            .filter_map(|entry| Some((entry.file_name().into(), fs::read(entry.path()).ok()?)))
            .collect();
        files.sort_by_key(|(path, _)| path != Path::new(main));
        let mut story = read(&files, None);
        // Results are read without pictures, and a missing cover draws a warning.
        story.presentation.cover = None;
        Some(Sample { name, story, walkthrough })
    };
    let samples: Vec<Sample> = folders.into_iter().filter_map(sample).collect();
    assert!(!samples.is_empty());
    samples
}

/// A story as written in a target, and read again.
pub struct Converted {
    pub text: String,
    pub losses: Vec<String>,
    pub story: Story,
}

pub fn convert(story: &Story, target: &str) -> Converted {
    let dialect = koine_dialects::writer(target).unwrap();
    let written = dialect.write(story).unwrap_or_else(|loss| panic!("{loss:?}"));
    let file = format!("result.{}", dialect.extensions()[0]);
    let story = read(&[(file.into(), written.text.clone().into())], Some(target));
    Converted {
        text: written.text,
        losses: written.losses.into_iter().map(|loss| loss.message).collect(),
        story,
    }
}

/// How alike two replies must be.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Alike {
    /// The same text, links and buttons.
    Exactly,
    /// The same words. Which white space parts them may differ.
    InWords,
    /// As `InWords`, with each link's `[number]` and the line of buttons printed as text.
    WithLinksAsText,
}

/// A reply without what `alike` lets differ.
pub fn essence(text: &str, alike: Alike) -> String {
    if alike == Alike::Exactly {
        return text.to_owned();
    }
    let mut text = text.to_owned();
    if alike == Alike::WithLinksAsText {
        let numbers = (1..=60).map(|number| number.to_string());
        for mark in numbers.chain(["prev", "back", "next"].map(String::from)) {
            text = text.replace(&format!("[{mark}]"), "");
        }
    }
    Vec::from_iter(text.split_whitespace()).join(" ")
}

/// Whether `got` is `wanted` with line ends added, as in MAC, where every message ends its line.
pub fn is_broken_into_lines(wanted: &str, got: &str, alike: Alike) -> bool {
    let wanted = essence(wanted, alike);
    let mut lines = got.lines().map(|line| essence(line, alike));
    lines.try_fold(&wanted[..], |rest, line| rest.trim_start().strip_prefix(&line)) == Some("")
}

/// Each walk prints the same in both stories.
#[track_caller]
pub fn compare(sample: &Sample, result: &Story, walks: &[Vec<String>], alike: Alike) {
    let adds_lines = result.library.name == "mac" && alike != Alike::Exactly;
    let (source, result) = (compile(sample.story.clone()), compile(result.clone()));
    for inputs in walks {
        for (step, (wanted, got)) in
            play(&source, inputs).iter().zip(play(&result, inputs)).enumerate()
        {
            let mut is_same = match adds_lines {
                true => is_broken_into_lines(&wanted.text(), &got.text(), alike),
                false => essence(&wanted.text(), alike) == essence(&got.text(), alike),
            };
            is_same &= wanted.ended() == got.ended();
            if alike != Alike::WithLinksAsText {
                is_same &= (&wanted.links, &wanted.buttons) == (&got.links, &got.buttons);
            }
            assert!(
                is_same,
                "{} differs after {:?}\n--- source ({:?})\n{}\n--- result ({:?}, {:?})\n{}",
                sample.name,
                &inputs[..step],
                wanted.expects,
                wanted.text(),
                got.expects,
                got.error,
                got.text()
            );
        }
    }
}

/// Converts the story, and compares the two on its walkthrough and on random walks.
#[track_caller]
pub fn check(sample: &Sample, target: &str, alike: Alike) -> Converted {
    let converted = convert(&sample.story, target);
    compare(sample, &converted.story, &sample.walks(3, 25), alike);
    converted
}
