//! Texts as messages, with a case for each thing or number that their words depend on.
//!
//! MAC ends the line after a message, so a case is at least a whole sentence. A sentence with too many
//! cases is broken in two, or else speaks of "das".

use koine_core::story::*;
use koine_formatter::Numeral;
use koine_formatter::german::Case;

use super::Constants;
use super::conditions::Wording;
use super::facts::*;
use super::parts::{plain, sentences};
use super::wording::{Open, Piece, subject_of, vague};

/// The loss of a text that has too many cases.
pub(in crate::port) const NAMES_LOST: &str =
    "MAC needs a message for each thing that this text can name, so it says „das“";
/// The most cases of a sentence of the library's.
const MOST_STANDARD_CASES: usize = 4;
/// Up to this a number is spelt out, and past it given in digits.
const MOST_SPELT: i32 = 12;

impl Constants<'_> {
    /// Prints that run on in one line.
    pub(super) fn print(&mut self, prints: &[Statement], facts: &mut Option<Facts>) -> Block {
        let mut pieces = Vec::new();
        self.pieces_of_rules(prints, 0, &mut pieces);
        let is_authors = |node: Node<'_>| matches!(node, Node::Text(text) if text.at.is_authors());
        let is_authors =
            prints.iter().any(|it| it.at.is_authors() || Node::Statement(it).any(&is_authors));
        let mut out = Block::new();
        for run in pieces.split_inclusive(|piece| matches!(piece, Piece::Do(_))) {
            let (rules, words) = match run.split_last() {
                Some((Piece::Do(rules), words)) => (&rules[..], words),
                _ => (&[][..], run),
            };
            if let Some(known) = facts.clone() {
                out.extend(self.paragraph(words, is_authors, &known));
            }
            out.extend(self.block(rules, facts));
        }
        out
    }

    fn paragraph(&mut self, pieces: &[Piece], is_authors: bool, facts: &Facts) -> Block {
        if !is_authors {
            let open =
                |piece: &Piece| subject_of(piece).is_some_and(|it| self.value(it, facts).is_err());
            let pieces = vague(pieces, &open);
            return self.sentence(&pieces, MOST_STANDARD_CASES, facts);
        }
        // Sentences stay together while the later ones add no cases. A long one is not repeated in each.
        const LONG: usize = 80;
        let (mut out, mut group, mut cases) = (Block::new(), Vec::new(), 0);
        let length = |pieces: &[Piece]| {
            pieces
                .iter()
                .map(|it| if let Piece::Part(Part::Plain(it)) = it { it.len() } else { 0 })
                .sum::<usize>()
        };
        for sentence in sentences(pieces, Piece::part) {
            let joined = [group.clone(), sentence.clone()].concat();
            let [own, both] = [&sentence, &joined].map(|it| self.count_cases(it, facts));
            let is_repeated =
                |count, pieces: &[Piece]| count == 1 && both > 2 && length(pieces) > LONG;
            // Nor is any repeated for each number.
            let is_multiplied = own.min(cases) == 1 && both > MOST_STANDARD_CASES;
            let fits = both <= own.max(cases) && both <= self.most_cases && !is_multiplied;
            if group.is_empty()
                || fits && !is_repeated(own, &sentence) && !is_repeated(cases, &group)
            {
                (group, cases) = (joined, both);
            } else {
                out.extend(self.sentence(
                    &std::mem::replace(&mut group, sentence),
                    self.most_cases,
                    facts,
                ));
                cases = own;
            }
        }
        out.extend(self.sentence(&group, self.most_cases, facts));
        out
    }

    fn count_cases(&mut self, pieces: &[Piece], facts: &Facts) -> usize {
        let (most, mut left) =
            (self.most_cases + MOST_SPELT as usize, self.most_cases + MOST_SPELT as usize);
        self.cases_of(pieces, facts, &mut left).map_or(usize::MAX, |_| most - left)
    }

    /// How many cases the pieces may take. Numbers alone always have room.
    fn room(&self, pieces: &[Piece], most: usize, facts: &Facts) -> usize {
        let is_open = |it: &Piece| subject_of(it).is_some_and(|it| self.value(it, facts).is_err());
        match pieces.iter().any(is_open) {
            true => most,
            false => most.max(MOST_SPELT as usize + MOST_STANDARD_CASES),
        }
    }

    pub(super) fn sentence(&mut self, pieces: &[Piece], most: usize, facts: &Facts) -> Block {
        if let Some(rules) = self.cases_of(pieces, facts, &mut self.room(pieces, most, facts)) {
            return rules;
        }
        let position = |test: &dyn Fn(&Piece) -> bool| pieces.iter().position(test);
        if let Some(at) = position(&|it| matches!(it, Piece::Part(Part::List(..)))) {
            let Piece::Part(Part::List(attribute, case)) = &pieces[at] else { return Block::new() };
            let lines = self.list_by_lines(attribute, *case, facts);
            let [before, after] =
                [&pieces[..at], &pieces[at + 1..]].map(|it| vague(it, &Piece::is_of_list));
            let has_words = after.iter().any(|it| !matches!(it, Piece::Part(Part::Plain(it)) if !it.contains(char::is_alphanumeric)));
            let after = if has_words { self.sentence(&after, most, facts) } else { Block::new() };
            return [self.sentence(&before, most, facts), lines, after].concat();
        }
        if let Some(at) = position(&|it| matches!(it, Piece::If(..))) {
            let Piece::If(test, then, otherwise) = &pieces[at] else { return Block::new() };
            let full = self.test(test, facts, Wording::Full);
            let [then, otherwise] = [(then, true), (otherwise, false)].map(|(own, holds)| {
                let whole = [&pieces[..at], own, &pieces[at + 1..]].concat();
                self.assume(&full, holds, facts)
                    .map(|it| self.sentence(&whole, most.div_ceil(2), &it))
            });
            return vec![
                Action::If(full, then.unwrap_or_default(), otherwise.unwrap_or_default())
                    .at(self.at),
            ];
        }
        let open = |it: &Piece| subject_of(it).filter(|it| self.value(it, facts).is_err()).cloned();
        let subjects = Vec::from_iter(pieces.iter().filter_map(open));
        // A second thing or a number in words takes a line of its own, so that the cases add up and
        // do not multiply.
        let is_spelt = |it: &Piece| matches!(it.part(), Some(Part::Number(_, numeral)) if *numeral != Numeral::Digits);
        let first = position(&|it| open(it).is_some() || is_spelt(it)).unwrap_or_default();
        let is_other =
            |it: &Piece| (open(it).is_some() || is_spelt(it)) && open(it) != open(&pieces[first]);
        if let Some(at) = position(&is_other)
            && let [Some(first), Some(second)] = [&pieces[..at], &pieces[at..]]
                .map(|half| self.cases_of(half, facts, &mut self.room(half, most, facts)))
        {
            return [first, second].concat();
        }
        let breadth =
            |it: &&Expr| self.value(it, facts).err().map(|cell| self.cases(&cell, facts).len());
        let widest = subjects.iter().max_by_key(breadth);
        if self.at.is_authors() {
            self.lose(NAMES_LOST);
        }
        let vaguer =
            vague(pieces, &|it| widest.is_none_or(|widest| subject_of(it) == Some(widest)));
        if vaguer == pieces { Block::new() } else { self.sentence(&vaguer, most, facts) }
    }

    fn list_by_lines(&mut self, attribute: &AttributeName, case: Case, facts: &Facts) -> Block {
        let line = |name: &ThingName| {
            let thing = Expr::from(Value::Thing(name.clone()));
            let noun = Part::Noun(
                Subject::Thing(thing.clone()),
                koine_formatter::german::Article::Indefinite,
                case,
            );
            Statement::when(
                thing.has(attribute),
                vec![Statement::print(vec!["- ".into(), noun], Ending::Line)],
            )
        };
        let lines = Block::from_iter(self.story.things.keys().map(line));
        self.block(&lines, &mut Some(facts.clone()))
    }

    /// A print for each case, unless there are more than are `left`.
    fn cases_of(&mut self, pieces: &[Piece], facts: &Facts, left: &mut usize) -> Option<Block> {
        let with = |at: usize, own: &[Piece]| [&pieces[..at], own, &pieces[at + 1..]].concat();
        match self.words(pieces, facts) {
            Ok(parts) => {
                *left = left.checked_sub(1)?;
                let text = Text { at: self.at, parts: plain(&parts) };
                Some(Vec::from_iter(
                    (!text.parts.is_empty()).then(|| Action::Print(text, Ending::Line).at(self.at)),
                ))
            }
            Err(Open::Cell(cell)) => {
                // Many things may give the same words, as they do for a pronoun.
                const MOST_TRIED: usize = 256;
                if self.cases(&cell, facts).len() > MOST_TRIED {
                    return None;
                }
                let (mut seen, mut fits) = (std::collections::HashSet::new(), true);
                let rules = self.branch(&cell, &mut Some(facts.clone()), &mut |this, facts| {
                    let mut rest = *left + 1;
                    let own = facts
                        .as_ref()
                        .filter(|_| fits)
                        .and_then(|it| this.cases_of(pieces, it, &mut rest));
                    let own = own.unwrap_or_else(|| {
                        fits = false;
                        Block::new()
                    });
                    if seen.insert(own.clone()) {
                        let mut prints = 0;
                        Node::Block(&own).walk(&mut |node, _| {
                            prints += usize::from(matches!(node, Node::Text(_)))
                        });
                        fits &= prints <= *left;
                        *left = left.saturating_sub(prints);
                    }
                    own
                });
                fits.then_some(rules)
            }
            Err(Open::Piece(at, pieces)) => self.cases_of(&with(at, &pieces), facts, left),
            Err(Open::Test(at, test, then, otherwise)) => {
                let mut rules = |own: &[Piece], holds| match self.assume(&test, holds, facts) {
                    Some(facts) => self.cases_of(&with(at, own), &facts, left),
                    None => Some(Block::new()),
                };
                let (then, otherwise) = (rules(&then, true)?, rules(&otherwise, false)?);
                Some(vec![Action::If(test, then, otherwise).at(self.at)])
            }
            Err(Open::Number(at, name, numeral)) => {
                let (low, high) = self.range(&name, facts)?;
                let last = high.min(low.saturating_add(MOST_SPELT - 1));
                let mut rules = Block::new();
                for number in low..=last {
                    let known =
                        facts.with(&Cell::Variable(name.clone()), &normal(&Value::Number(number)));
                    let own = self.cases_of(pieces, &known, left)?;
                    rules.push(Statement::when(Expr::variable(&name).is(number), own));
                }
                if last < high {
                    let mut known = facts.clone();
                    known.set(&Cell::Variable(name.clone()), Fact::Between(last + 1, high));
                    let stop = if numeral == Numeral::Ordinal { "." } else { "" };
                    let digits =
                        [Part::Number(Expr::variable(&name), Numeral::Digits), stop.into()]
                            .map(Piece::Part);
                    let own = self.cases_of(&with(at, &digits), &known, left)?;
                    rules.push(Statement::when(
                        Condition::Greater(Expr::variable(name), last.into()),
                        own,
                    ));
                }
                Some(rules)
            }
        }
    }
}
