//! Which texts can be part of the goal.
//!
//! A reply may put the goal together from several texts. Each is a step from one position among the
//! goal's letters to a later one, and the goal needs a chain of such steps from its start to its end.

use koine_formatter::Numeral;
use koine_formatter::german;
use rustc_hash::{FxHashMap, FxHashSet};

use crate::Machine;
use crate::compile::ops::{Op, Pc};
use crate::explore::goal::{Goal, letters};
use crate::story::{Head, Node, Part, Text};

/// From one position to another.
pub type Piece = (u32, u32);

#[derive(Default)]
pub struct Spelling {
    pub length: u32,
    /// What the op at each address may add to the goal.
    pub texts: FxHashMap<Pc, Vec<Piece>>,
    /// What may be added at any time: names, numbers, articles and endings.
    pub computed: Vec<Piece>,
}

impl Spelling {
    pub fn of(machine: &Machine, goal: &Goal) -> Spelling {
        let goal = goal.letters();
        let texts = (0..).zip(&machine.program.code.ops).filter_map(|(pc, op)| {
            let Op::Text(text) = op else { return None };
            Some((pc, pieces(goal, text)))
        });
        let computed = computed_words(machine).into_iter().flat_map(|word| pieces(goal, &word));
        let mut computed = Vec::from_iter(computed);
        computed.sort_unstable();
        computed.dedup();
        let mut spelling = Spelling { length: goal.len() as u32, texts: texts.collect(), computed };
        spelling.keep_chains();
        spelling
    }

    /// Drops the pieces that are in no whole chain, as most texts that end in the first letter are.
    fn keep_chains(&mut self) {
        let mut all = Vec::from_iter(self.texts.values().flatten().chain(&self.computed).copied());
        all.sort_unstable();
        let (mut begun, mut finished) =
            (FxHashSet::from_iter([0]), FxHashSet::from_iter([self.length]));
        all.iter().for_each(|(from, to)| begun.extend(begun.contains(from).then_some(to)));
        all.iter()
            .rev()
            .for_each(|(from, to)| finished.extend(finished.contains(to).then_some(from)));
        for pieces in self.texts.values_mut().chain([&mut self.computed]) {
            pieces.retain(|(from, to)| begun.contains(from) && finished.contains(to));
        }
        self.texts.retain(|_, pieces| !pieces.is_empty());
    }
}

fn pieces(goal: &[char], text: &str) -> Vec<Piece> {
    let text = letters(text);
    let fit = |from: usize, text: &[char]| {
        let length = text.len().min(goal.len() - from);
        (length > 0 && text[..length] == goal[from..from + length])
            .then_some((from as u32, (from + length) as u32))
    };
    let beginnings = (0..text.len()).filter_map(|start| fit(0, &text[start..]));
    beginnings.chain((1..goal.len()).filter_map(|from| fit(from, &text))).collect()
}

/// Every word that is printed other than by a text of its own, or from which such a word is made.
fn computed_words(machine: &Machine) -> FxHashSet<String> {
    let (story, mut phrases) = (machine.story(), Vec::<String>::new());
    let (mut numerals, mut inflects) = (FxHashSet::default(), false);
    for op in &machine.program.code.ops {
        match op {
            Op::Number(_, numeral) => _ = numerals.insert(*numeral),
            Op::Footnote(_) => _ = numerals.insert(Numeral::Digits),
            Op::Count(..) => inflects |= numerals.insert(Numeral::Cardinal) | true,
            Op::Noun(..) | Op::BeginList(_) | Op::Pronoun(..) | Op::Head(_) => inflects = true,
            Op::Genitive(spelling) => phrases.push(spelling.to_string()),
            Op::Agree(words) => phrases.extend([words.1.clone(), words.2.clone()]),
            Op::AgreeWithCount(words) => phrases.extend([words.1.clone(), words.2.clone()]),
            _ => {}
        }
    }
    for numeral in numerals {
        phrases.extend((0..=1000).chain([-1]).map(|number| numeral.spell(number)));
        phrases.extend((0..=9).map(|digit| digit.to_string()));
    }
    phrases.extend(german::function_words().filter(|_| inflects).map(String::from));
    phrases.extend(story.things.values().filter_map(|thing| thing.plural.clone()));
    phrases.extend(story.words.values().filter_map(|word| word.spellings.first().cloned()));

    let mut names: Vec<&Text> = crate::compile::labels(story).map(|(.., label)| label).collect();
    // The ending of a genitive may then land in the middle of any text.
    if story.things.values().any(|thing| thing.head() == Some(Head::Nested)) {
        names.extend(story.texts.values().map(|passage| &passage.text));
    }
    for name in names {
        Node::Text(name).walk(&mut |node, _| {
            if let Node::Part(Part::Plain(words)) = node {
                phrases.push(words.to_string());
            }
        });
    }
    let words = phrases
        .iter()
        .flat_map(|phrase| phrase.split(|c: char| c.is_whitespace() || "-^~".contains(c)));
    words.map(String::from).collect()
}
