use koine_formatter::Numeral;
use koine_formatter::german::Article::{Bare, Definite, Indefinite, Negative};
use koine_formatter::german::ArticleKind::{
    AlwaysDefinite, Mass, Mine, NoIndefinite, Normal, Proper, Yours,
};
use koine_formatter::german::Case::{Accusative, Dative, Nominative};
use koine_formatter::german::Gender::{Feminine, Masculine, Neuter, Plural};
use koine_formatter::german::{
    Article, ArticleKind, Gender, Noun, list, list_gender, pronoun, verb_form,
};

/// `expected` has the nominative, accusative and dative.
#[track_caller]
fn check(pattern: &str, gender: Gender, kind: ArticleKind, article: Article, expected: &str) {
    let noun = Noun::new(pattern, gender, kind);
    let phrases = [Nominative, Accusative, Dative].map(|case| noun.phrase(article, case));
    assert_eq!(phrases.join(", "), expected);
}

#[test]
fn articles_and_adjectives() {
    for (pattern, gender, article, expected) in [
        ("alt^ Hut", Masculine, Definite, "der alte Hut, den alten Hut, dem alten Hut"),
        ("alt^ Hut", Masculine, Indefinite, "ein alter Hut, einen alten Hut, einem alten Hut"),
        ("alt^ Hut", Masculine, Negative, "kein alter Hut, keinen alten Hut, keinem alten Hut"),
        ("alt^ Hut", Masculine, Bare, "alter Hut, alten Hut, altem Hut"),
        ("alt^ Uhr", Feminine, Definite, "die alte Uhr, die alte Uhr, der alten Uhr"),
        ("alt^ Uhr", Feminine, Indefinite, "eine alte Uhr, eine alte Uhr, einer alten Uhr"),
        ("alt^ Uhr", Feminine, Bare, "alte Uhr, alte Uhr, alter Uhr"),
        ("alt^ Ei", Neuter, Definite, "das alte Ei, das alte Ei, dem alten Ei"),
        ("alt^ Ei", Neuter, Indefinite, "ein altes Ei, ein altes Ei, einem alten Ei"),
        ("alt^ Ei", Neuter, Bare, "altes Ei, altes Ei, altem Ei"),
        ("alt^ Eier~", Plural, Definite, "die alten Eier, die alten Eier, den alten Eiern"),
        ("alt^ Eier~", Plural, Indefinite, "alte Eier, alte Eier, alten Eiern"),
        ("alt^ Eier~", Plural, Negative, "keine alten Eier, keine alten Eier, keinen alten Eiern"),
    ] {
        check(pattern, gender, Normal, article, expected);
    }
}

#[test]
fn noun_endings() {
    check("Hase~", Masculine, Normal, Bare, "Hase, Hasen, Hasen");
    check("Graf~", Masculine, Normal, Bare, "Graf, Grafen, Grafen");
    check("Burgherr~", Masculine, Normal, Bare, "Burgherr, Burgherrn, Burgherrn");
    check("Äpfel~ im Korb", Plural, Normal, Bare, "Äpfel im Korb, Äpfel im Korb, Äpfeln im Korb");
    check("Tür~", Feminine, Normal, Bare, "Tür, Tür, Tür");
}

#[test]
fn article_kinds() {
    check("klein^ Max", Masculine, Proper, Definite, "kleiner Max, kleinen Max, kleinem Max");
    check("Max", Masculine, Proper, Negative, "Max, Max, Max");
    check("alt^ Öl", Neuter, NoIndefinite, Indefinite, "altes Öl, altes Öl, altem Öl");
    check("Öl", Neuter, NoIndefinite, Definite, "das Öl, das Öl, dem Öl");
    check("alt^ Öl", Neuter, Mass, Indefinite, "etwas altes Öl, etwas altes Öl, etwas altem Öl");
    check("Eier~", Plural, Mass, Indefinite, "einige Eier, einige Eier, einigen Eiern");
    check("Mond", Masculine, AlwaysDefinite, Indefinite, "der Mond, den Mond, dem Mond");
    check("alt^ Ei", Neuter, Mine, Definite, "mein altes Ei, mein altes Ei, meinem alten Ei");
    check("Eier~", Plural, Yours, Indefinite, "deine Eier, deine Eier, deinen Eiern");
    check("Hut", Masculine, Yours, Negative, "kein Hut, keinen Hut, keinem Hut");
}

#[test]
fn pronouns() {
    let row =
        |case| [Masculine, Feminine, Neuter, Plural].map(|gender| pronoun(gender, case)).join(" ");
    assert_eq!(
        [Nominative, Accusative, Dative].map(row),
        ["er sie es sie", "ihn sie es sie", "ihm ihr ihm ihnen"]
    );
}

#[test]
fn lists_and_their_verbs() {
    let nouns = [("Hut", Masculine), ("Uhr", Feminine), ("Eier", Plural)]
        .map(|(name, gender)| Noun::new(name, gender, Normal));
    let sentence = |nouns: &[Noun]| {
        let verb = verb_form(list_gender(nouns.iter().map(Noun::gender)), "ist", "sind");
        format!("{verb} {}", list(nouns, Indefinite, Nominative))
    };
    assert_eq!(sentence(&[]), "ist nichts");
    assert_eq!(sentence(&nouns[..1]), "ist ein Hut");
    assert_eq!(sentence(&nouns[2..]), "sind Eier");
    assert_eq!(sentence(&nouns[..2]), "sind ein Hut und eine Uhr");
    assert_eq!(sentence(&nouns), "sind ein Hut, eine Uhr und Eier");
}

#[test]
fn numerals() {
    let check = |numeral: Numeral, numbers: &[i32], expected: &str| {
        assert_eq!(
            numbers.iter().map(|&n| numeral.spell(n)).collect::<Vec<_>>().join(" "),
            expected
        );
    };
    check(Numeral::Digits, &[7, i32::MIN], "7 -2147483648");
    check(Numeral::TwoDigits, &[5, 123], "05 123");
    check(
        Numeral::Cardinal,
        &[0, 1, 17, 31, 66, 100, 101, -1],
        "null eins siebzehn einunddreißig sechsundsechzig hundert 101 -1",
    );
    check(
        Numeral::Ordinal,
        &[1, 3, 7, 8, 19, 20, 100, 101],
        "erste dritte siebte achte neunzehnte zwanzigste hundertste 101.",
    );
    check(Numeral::Roman, &[0, 4, 49, 3999, 4000], "0 IV XLIX MMMCMXCIX 4000");
    check(Numeral::Letter, &[0, 1, 26, 27], "? a z ?");
}
