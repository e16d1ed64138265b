//! Which language a book is in, and each page of one that has several.

use koine_common::guess_language;
use koine_core::Locale;
use koine_core::story::Presentation;

use super::book::Book;
use crate::syntax::escape::Piece;

pub fn declare(book: &Book<'_>, start: Option<&str>, presentation: &mut Presentation) {
    let texts = book.pieces().filter_map(|(_, piece)| match piece {
        Piece::Text(text) => Some(text.as_str()),
        _ => None,
    });
    // A converted game has all of its text in procedures.
    let language =
        guess_language(texts).or_else(|| guess_language(book.fragments.iter().map(String::as_str)));

    // The viewer's own labels show the way: `@HLP_START_EN` beside `@HLP_START_JA`. An ending
    // counts only if some page has such a twin, since `@TAKE_IT` is no Italian.
    let labelled = || book.pages.keys().filter_map(|&label| Some((label, ending(label)?)));
    let has_twin = |stem: &str, own: Locale| {
        let mut others = Locale::ALL.into_iter().filter(|&other| other != own);
        others.any(|other| {
            book.pages.contains_key(&*format!("{stem}_{}", other.tag().to_uppercase()))
        })
    };
    let is_translated =
        |locale: &Locale| labelled().any(|(_, (stem, own))| own == *locale && has_twin(stem, own));
    let translated = Vec::from_iter(Locale::ALL.into_iter().filter(is_translated));
    // A book of two halves is in the language that it opens in, whichever is longer.
    let first = start.and_then(ending).map(|(_, own)| own).filter(|own| translated.contains(own));
    presentation.language = first.map(Locale::tag).or(language).map(Into::into);
    // Both halves are listed, since the book as a whole may yet be given another language.
    let others = labelled()
        .filter(|(_, (_, own))| translated.contains(own))
        .map(|(label, (_, own))| (label.into(), own.tag().into()));
    presentation.other_languages = others.collect();
}

/// A label such as `@COVER_JA`, in its two parts.
fn ending(label: &str) -> Option<(&str, Locale)> {
    let (stem, tag) = label.rsplit_once('_')?;
    Some((stem, Locale::of(tag)?))
}
