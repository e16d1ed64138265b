//! Pieces as statements. A phrase is a run of pieces that each case of its choices prints whole.

use koine_core::story::*;
use koine_formatter::Control;

use super::pieces::Piece;
use super::{Lowering, Wording};
use crate::passes::edit::{is_among, kind_of};

/// A phrase takes in another choice only while its cases number no more than this.
const MOST_CASES: usize = 48;
/// Nor does it take in more words once its cases together are this many bytes.
const MOST_BYTES: usize = 16_000;
/// Even a word is cut before it has more cases or pieces than these.
const MOST_CASES_OF_A_WORD: usize = 2_000;
const MOST_PIECES: usize = 32;

/// What the choices around a piece say about their subjects.
type Known = Vec<(Expr, Vec<Value>)>;

#[derive(Clone, Default)]
struct Phrase {
    pieces: Vec<Piece>,
    /// Each subject, with the most cases of a choice on it.
    subjects: Vec<(Expr, usize)>,
    bytes: usize,
    unfixed: usize,
}

impl Phrase {
    fn cases(&self) -> usize {
        self.subjects.iter().fold(1, |product, (_, cases)| product.saturating_mul(*cases))
    }

    /// Counts a piece without adding it.
    fn weigh(&mut self, piece: &Piece) {
        match piece {
            Piece::Fixed(Part::Plain(text)) => self.bytes += text.len(),
            Piece::Fixed(_) => {}
            Piece::Silent(_) => self.unfixed += 1,
            Piece::Run(_) => {
                // What was known before a call is not known after it.
                self.unfixed += 1;
                self.subjects.iter_mut().for_each(|(subject, _)| *subject = Expr::NOTHING);
            }
            Piece::Choice(subject, cases) => {
                self.unfixed += 1;
                match self.subjects.iter_mut().find(|(known, _)| known == subject) {
                    Some((_, most)) => *most = cases.len().max(*most),
                    None => self.subjects.push((subject.clone(), cases.len())),
                }
            }
        }
    }

    /// The measures that it would have with these pieces.
    fn with(&self, pieces: &[Piece]) -> Phrase {
        let mut sum = Phrase { pieces: Vec::new(), subjects: self.subjects.clone(), ..*self };
        pieces.iter().for_each(|piece| sum.weigh(piece));
        sum
    }

    fn extend(&mut self, pieces: Vec<Piece>) {
        pieces.iter().for_each(|piece| self.weigh(piece));
        self.pieces.extend(pieces);
    }
}

/// Cuts pieces after each white space.
fn words(pieces: Vec<Piece>) -> Vec<Vec<Piece>> {
    let mut words = Vec::new();
    let mut word = Phrase::default();
    let mut add = |piece: Piece, ends: bool| {
        let grown = word.with(std::slice::from_ref(&piece));
        if grown.unfixed > MOST_PIECES || grown.cases() > MOST_CASES_OF_A_WORD.max(word.cases()) {
            words.push(std::mem::take(&mut word).pieces);
        }
        word.extend(vec![piece]);
        words.extend(ends.then(|| std::mem::take(&mut word).pieces));
    };
    for piece in pieces {
        match &piece {
            Piece::Fixed(Part::Plain(text)) => {
                text.split_inclusive(' ')
                    .for_each(|part| add(Piece::Fixed(part.into()), part.ends_with(' ')));
            }
            Piece::Fixed(Part::Control(control)) => {
                let ends = matches!(
                    control,
                    Control::Line | Control::Close | Control::Paragraph | Control::Space
                );
                add(piece, ends);
            }
            _ => add(piece, false),
        }
    }
    words.push(word.pieces);
    words
}

impl Lowering<'_> {
    pub(super) fn phrases(&mut self, pieces: Vec<Piece>, at: Span) -> Block {
        let mut phrases = vec![Phrase::default()];
        let units = match self.wording {
            Wording::Shared => pieces.into_iter().map(|piece| vec![piece]).collect(),
            Wording::WholePhrases => words(pieces),
        };
        for unit in units {
            let alone = Phrase::default().with(&unit).cases();
            match phrases.last_mut() {
                Some(phrase) if self.fits(&phrase.with(&unit), phrase.cases().max(alone)) => {
                    phrase.extend(unit)
                }
                _ => phrases.push_mut(Phrase::default()).extend(unit),
            }
        }
        let mut out = Block::new();
        for phrase in phrases {
            self.emit(&phrase.pieces, Vec::new(), &mut Known::new(), at, &mut out);
        }
        out
    }

    /// Whether a joined phrase is small enough. `anyway` is how many cases there are without joining.
    fn fits(&self, joined: &Phrase, anyway: usize) -> bool {
        let cases = joined.cases();
        let is_small =
            cases <= MOST_CASES.max(anyway) && cases.saturating_mul(joined.bytes) <= MOST_BYTES;
        cases == 1
            || (self.wording == Wording::WholePhrases && is_small && joined.unfixed <= MOST_PIECES)
    }

    fn emit(
        &mut self,
        pieces: &[Piece],
        mut parts: Vec<Part>,
        known: &mut Known,
        at: Span,
        out: &mut Block,
    ) {
        for (index, piece) in pieces.iter().enumerate() {
            match piece {
                Piece::Fixed(part) => append(&mut parts, part.clone()),
                Piece::Silent(block) => {
                    known.retain(|(subject, _)| !matches!(subject, Expr::Variable(name) if !self.story.variables.contains_key(name)));
                    out.extend(block.iter().cloned());
                }
                Piece::Run(block) => {
                    known.clear();
                    flush(std::mem::take(&mut parts), at, out);
                    out.extend(block.iter().cloned());
                }
                Piece::Choice(subject, cases) => {
                    let narrowed = known.iter().rfind(|(known, _)| known == subject);
                    let narrowed = narrowed.map(|(_, values)| values.clone());
                    let mut branches = Vec::new();
                    for (values, case) in cases {
                        let mut values = values.clone();
                        let is_listed = !values.is_empty();
                        values.retain(|value| {
                            narrowed.as_ref().is_none_or(|narrowed| narrowed.contains(value))
                        });
                        if is_listed && values.is_empty() {
                            continue;
                        }
                        let (mut block, mut known) = (Block::new(), known.clone());
                        known.extend(is_listed.then(|| (subject.clone(), values.clone())));
                        let rest = [case, &pieces[index + 1..]].concat();
                        self.emit(&rest, parts.clone(), &mut known, at, &mut block);
                        branches.push((values, block));
                    }
                    return self.choose(subject, branches, out);
                }
            }
        }
        flush(parts, at, out);
    }

    fn choose(&mut self, subject: &Expr, branches: Vec<(Vec<Value>, Block)>, out: &mut Block) {
        if let [(_, only)] = &branches[..] {
            return out.extend(only.iter().cloned());
        }
        let mut subject = subject.clone();
        // A routine that one case calls could change which of the later cases applies.
        let calls = |effect| matches!(effect, Effect::Calls(_));
        if branches.iter().any(|(_, block)| Node::Block(block).does(calls)) {
            let kept = self.additions.scratch("the subject", kind_of(&subject, self.story));
            out.push(Statement::set(&kept, std::mem::replace(&mut subject, Expr::variable(&kept))));
        }
        let listed: Vec<Value> = branches.iter().flat_map(|(values, _)| values.clone()).collect();
        for (values, block) in branches.into_iter().filter(|(_, block)| !block.is_empty()) {
            let condition = match (&values[..], &listed[..]) {
                ([], [Value::Number(low), .., Value::Number(high)])
                    if high.abs_diff(*low) as usize + 1 == listed.len() =>
                {
                    Condition::Less(subject.clone(), (*low).into())
                        .or(Condition::Greater(subject.clone(), (*high).into()))
                }
                ([], _) => !is_among(&subject, listed.clone()),
                _ => is_among(&subject, values),
            };
            out.push(Statement::when(condition, block));
        }
    }
}

fn flush(mut parts: Vec<Part>, at: Span, out: &mut Block) {
    let ending = match parts.last() {
        None => return,
        Some(Part::Control(Control::Space)) => Ending::Space,
        Some(Part::Control(Control::Close)) => Ending::Line,
        Some(_) => Ending::None,
    };
    parts.truncate(parts.len() - usize::from(ending != Ending::None));
    out.push(Action::Print(Text { at, parts }, ending).at(at));
}

/// Adds a part, joined with plain text before it.
fn append(parts: &mut Vec<Part>, part: Part) {
    match (parts.last_mut(), part) {
        (_, Part::Number(Expr::Value(Value::Number(number)), numeral)) => {
            append(parts, Part::Plain(numeral.spell(number)))
        }
        (_, Part::Plain(text)) if text.is_empty() => {}
        (Some(Part::Plain(before)), Part::Plain(text)) => before.push_str(&text),
        (_, part) => parts.push(part),
    }
}
