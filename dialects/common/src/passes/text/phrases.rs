//! Cutting pieces into phrases. A phrase is a run of pieces that each case of its choices prints whole.

use koine_core::story::*;
use koine_formatter::Control;

use super::pieces::Piece;
use super::{Lowering, Wording};

/// A phrase takes in another choice only while its cases number no more than this.
const MOST_CASES: usize = 48;
/// Nor does it take in more words once its cases together are this many bytes.
const MOST_BYTES: usize = 16_000;
/// Even a word is cut before it has more cases or pieces than these.
const MOST_CASES_OF_A_WORD: usize = 2_000;
const MOST_PIECES: usize = 32;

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
            Piece::Run(_) | Piece::Name(..) => {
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
            self.write_cases(&phrase.pieces, at, &mut out);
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
}
