//! Written books on the console: its characters, its lines, and the original viewer's habits.

use super::harness::{Alike, Sample, check, compile, convert, play};

const GERMAN: &str = "Raum A\nName 'A'\nBesch 'Hier.'\n\
    Aktion Anfang\nAusf\nText 'Größer „so“…'\nText 'Öl, größer, 春.'\nEndeAusf\n";

fn opening(book: &str) -> String {
    play(&compile(Sample::new("t.prg", book, &[]).story), &[])[0].text().replace('\n', " ")
}

#[test]
fn a_gamebook_has_one_spelling_for_koine_and_one_for_the_console() {
    let book = convert(&Sample::new("t.adv", GERMAN, &[]).story, "hlpview").text;
    assert!(opening(&book).contains("Größer „so“… Öl, größer, 春."), "{}", opening(&book));
    // `gen_qrcode.pl` takes a letter's accent off.
    let on_console = opening(&book.replace('é', "e"));
    assert!(on_console.contains("Groesser \"so\"... Oel, groesser, □."), "{on_console}");
}

#[test]
fn each_character_that_the_console_lacks_is_listed_once_at_its_first_use() {
    let story = Sample::new("t.adv", GERMAN, &[]).story;
    let losses = koine_dialects::writer("hlpview").unwrap().write(&story).unwrap().losses;
    for (character, line) in [('ö', 6), ('ß', 6), ('„', 6), ('…', 6), ('Ö', 7), ('春', 7)] {
        let named = losses.iter().filter(|loss| loss.message.contains(&format!("`{character}`")));
        assert_eq!(Vec::from_iter(named.map(|loss| loss.at.line)), [line], "{character}");
    }
}

#[test]
fn pictures_are_written_so_that_the_original_finds_their_screen() {
    let source = "@A\nDATA \"\\I[LOW,1]\\I[CUT,1,0,0,7,7,8,8]\\I[UP,0]\\I[7UP,0]\\P[@P]\",\"\"\n\
        @P\nGOSUB @POP_RS: GOSUB @POP_RS: R$ = \"#\\I[CODE, 1]\": RETURN\n";
    let story = Sample::new("t.prg", source, &[]).story;
    let written = koine_dialects::writer("hlpview").unwrap().write(&story).unwrap();
    for escapes in [r"\I[LOW]\I[CUT,0,0,7,7,8,8]\I[UP,0]\I[G7UP,0]", r"\I[CODE]"] {
        assert!(written.text.contains(escapes), "{}", written.text);
    }
    assert!(written.pictures.contains(&("7UP.png".into(), "G7UP.png".into())));
}

#[test]
fn a_book_is_written_back_in_short_lines_and_with_a_set_up() {
    let (words, kana) = ("A long way to go. ".repeat(9), "ガギグ".repeat(20));
    let source = format!(
        "@A\nDATA \"{words}\\c4{words}\\n\\L[@A:F]again\\0★{kana}\"\n\
         DATA \"\\C[F]{words}\\F[G]\\C[G]{words}\"\nDATA \"\\C[F]\\F[!F]one\",\"\"\n"
    );
    let book = check(&Sample::new("t.prg", &source, &["1", "1"]), "hlpview", Alike::Exactly).text;
    let length = |line: &str| line.chars().count() + line.matches(['ガ', 'ギ', 'グ']).count();
    assert!(book.lines().all(|line| length(line) < 100), "{book}");
    assert!(book.contains("@THIS_HLP_INIT\n  HLP_START_L$ = \"@A\"") && !book.contains('★'));
}
