//! Other dialects as MAC games.

use koine_core::story::*;
use koine_dialects::{MemoryFiles, Options};

use super::generate;
use super::harness::{self, Alike, Sample};

fn alike(sample: &Sample) -> Alike {
    if sample.story.grammar == Grammar::Links { Alike::WithLinksAsText } else { Alike::InWords }
}

/// Converts and compares. The result may draw no warning but of the original's limits on numbers.
#[track_caller]
fn check(sample: &Sample) -> harness::Converted {
    let converted = harness::convert(&sample.story, "mac");
    let mut walks = sample.walks(3, 25);
    // Both are listed as losses: a verb such as `?`, and a particle that is one word too many.
    let spellings = sample.story.verbs.values().flat_map(|verb| &verb.spellings);
    let with_particle = Vec::from_iter(spellings.filter(|spelling| spelling.contains(' ')));
    let is_lost = |line: &str| {
        !line.contains(char::is_alphanumeric)
            || line.split(' ').count() > 4
                && with_particle.iter().any(|verb| line.starts_with(&format!("{verb} ")))
    };
    walks.iter_mut().for_each(|walk| walk.retain(|line| !is_lost(line)));
    harness::compare(sample, &converted.story, &walks, alike(sample));
    let files = MemoryFiles::from_iter([("t.adv", converted.text.as_str())]);
    let mut found =
        koine_dialects::read(&["t.adv".into()], &files, &Options::default()).diagnostics;
    found.retain(|found| !found.message.contains("numbers up to"));
    assert_eq!(found, [], "{}", sample.name);
    converted
}

/// The opening and each reply, as the converted story prints them.
fn replies(sample: &Sample) -> Vec<String> {
    let frames = harness::play(&harness::compile(check(sample).story), &sample.walkthrough);
    frames.iter().map(|frame| frame.text().replace('\u{a0}', " ").trim().to_owned()).collect()
}

fn loses(sample: &Sample, words: &str) -> bool {
    harness::convert(&sample.story, "mac").losses.iter().any(|loss| loss.contains(words))
}

fn tag(declarations: &str, inputs: &[&str]) -> Sample {
    let source =
        format!("Raum Hof\nName 'Hof'\nBesch 'Ein Hof.'\n{}", declarations.replace(" / ", "\n"));
    Sample::new("t.adv", &source, inputs)
}

/// A story whose one command, `teste`, runs these statements.
fn testing(declarations: &str, statements: &str, times: usize) -> Sample {
    tag(
        &format!("{declarations} / Bef testen / Verb 'teste' / Ausf / {statements} / EndeAusf"),
        &vec!["teste"; times],
    )
}

#[test]
fn every_sample_plays_the_same() {
    super::portable_samples()
        .iter()
        .filter(|sample| sample.dialect() != "mac")
        .for_each(|sample| _ = check(sample));
}

#[test]
fn a_mac_game_with_an_edited_library_plays_the_same() {
    for mut sample in (0..4).map(generate::mac) {
        let greeting = Statement::print(vec!["Edited.".into()], Ending::Line);
        let respond = sample.story.turn.respond.clone().unwrap();
        sample.story.routines[&respond].body.insert(0, greeting);
        assert!(check(&sample).text.contains("Edited."));
    }
}

#[test]
fn sentences_are_understood_with_particles_pronouns_and_adjectives() {
    let world = "Obj Rot / Name 'rot^ Ball' m / Subst 'ball' m / Ort Hof / \
        Obj Blau / Name 'blau^ Ball' m / Subst 'ball' m / Ort Hof / \
        Obj Kiste / Name 'Holzkiste' f / Vor 'holz' / Subst 'kiste' f / Ort Hof / Attr Behälter / Zust abgeschlossen / \
        Obj Key / Name 'Schlüssel' m / Subst 'schlüssel' m / Ort BeiMir / Öffnet Kiste";
    let inputs = [
        "schließe die Holzkiste mit dem Schlüssel auf",
        "oeffne sie",
        "untersuche den Ball",
        "den roten",
        "heb den blauen Ball auf",
        "leg ihn in die Kiste",
        "nimm roten ball",
        "lege den roten Ball in die Kiste",
        "mach die Kiste zu",
        "nimm den roten Ball",
        "schliesse kiste ab",
        "geh nach Süden",
        "i",
    ];
    let sample = tag(world, &inputs);
    let converted = harness::convert(&sample.story, "mac");
    harness::compare(
        &sample,
        &converted.story,
        std::slice::from_ref(&sample.walkthrough),
        Alike::InWords,
    );
    assert!(
        converted.losses.iter().all(|loss| !loss.contains("ways of saying")),
        "{:#?}",
        converted.losses
    );
}

#[test]
fn nonsense_takes_no_turn() {
    let sample = tag("Aktion Nachher / Ausf / Text 'Tick.' / EndeAusf", &[]);
    let machine = harness::compile(check(&sample).story);
    let frames = harness::play(&machine, &["xyzzy", "nimm", "warte"].map(String::from));
    assert_eq!(
        frames[1..].iter().map(|frame| frame.text().contains("Tick.")).collect::<Vec<_>>(),
        [false, false, true]
    );
}

#[test]
fn a_line_with_conditions_stays_one_line() {
    let statements = "Inkr Zahl / Text 'Zum [Zahl]. Mal' / Wenn (Zahl = 2) Text 'schon' / Text 'zählst du [Zahl].' / Inkr Zahl 0";
    assert_eq!(
        replies(&testing("Flagge Zahl", statements, 2))[1..],
        ["Zum 1. Mal zählst du 1.", "Zum 2. Mal schon zählst du 2."]
    );
}

#[test]
fn numbers_keep_their_own_ranges() {
    let statements = "Inkr Zahl 200 / Zufall Mal 0 Zahl / Zufall Kurz 3 9 / Wenn (Proz 50) Dekr Zahl 90 / Text '[Zahl] [Mal] [Kurz]'";
    let sample = testing("Flagge Zahl 3 / Flagge Mal / Flagge Kurz", statements, 8);
    assert!(
        replies(&sample).iter().any(|reply| reply.starts_with("255 "))
            && !loses(&sample, "holds only 0")
    );
    assert!(loses(
        &testing("Integer Tiefe", "Dekr Tiefe / Text '[Tiefe]'", 0),
        "`Tiefe` holds only 0 to 32767"
    ));
}

#[test]
fn names_are_kept_where_mac_can_tell_them_apart() {
    let sample = testing(
        "Flagge Schatzkarte / Flagge Schatzkammer / Flagge dark",
        "Inkr Schatzkarte / Inkr Schatzkammer 2 / Inkr dark 3 / Text '[Schatzkarte][Schatzkammer][dark]'",
        1,
    );
    assert_eq!(replies(&sample)[1], "123");
    assert!(check(&sample).text.contains("%Schatzkarte%%Schatzk2%%dark2%"));
}

#[test]
fn deep_blocks_become_flags() {
    let open: String = (0..30).map(|n| format!("Wenn (Zahl > {n}) dann / Inkr Mal / ")).collect();
    let close = "Inkr Mal 2 / Ende / ".repeat(30);
    let statements = format!("Inkr Zahl 4 / Sei Mal 0 / {open}{close}Text '[Mal]'");
    assert_eq!(replies(&testing("Flagge Zahl / Flagge Mal", &statements, 8))[8], "90");
}

#[test]
fn a_room_keeps_its_description() {
    let converted = check(&tag("", &["lage"]));
    assert!(format!("{:?}", converted.story.places["1"].hooks).contains("Ein Hof."));
}

fn book(source: &str, inputs: &[&str]) -> Sample {
    Sample::new("t.prg", source, inputs)
}

#[test]
fn a_book_keeps_its_lines_links_flags_and_way_back() {
    let source = r#"@HALL
DATA "A hall.\n\n", "\C[LAMP]You hold a ", "\C[!LAMP]You lack a ", "lamp", "\C[LAMP]!", "\n"
DATA "\C[!LAMP]\L[@HALL:LAMP]Take it\n", "\L[R:LAMP@CAVE,@HALL]Go down", ""
@CAVE
DATA "A cave. \L[B:@PREV]Climb out", ""
"#;
    assert_eq!(
        replies(&book(source, &["1", "next", "back", "1"])),
        [
            "A hall.\n\nYou lack a lamp\n[1]Take it\n[2]Go down\n[next]",
            "A hall.\n\nYou hold a lamp!\n[1]Go down\n[next]",
            "A cave. [1]Climb out\n[back]",
            "A hall.\n\nYou hold a lamp!\n[1]Go down\n[next]",
            "A cave. [1]Climb out\n[back]",
        ]
    );
    let converted = harness::convert(&book(source, &[]).story, "mac");
    assert_eq!(converted.losses, [""; 0]);
    assert!(format!("{:?}", converted.story.places["2"].hooks).contains("A cave."));
}

#[test]
fn text_stays_text() {
    for text in [generate::AWKWARD, "#1,x", "@eng.adh", "[Actions]", "%turns% %%", "  indented"] {
        let sample = generate::saying(text);
        let shown = harness::play(&harness::compile(converted(&sample)), &[]).remove(0).text();
        assert!(shown.replace('\u{a0}', " ").starts_with(text), "{shown}");
    }
    let sample = generate::saying("a|b\\c");
    assert!(loses(&sample, "`|` becomes `¦` and `\\` becomes `∖`"));
    assert!(
        harness::play(&harness::compile(converted(&sample)), &[])[0].text().starts_with("a¦b∖c")
    );
}

fn converted(sample: &Sample) -> Story {
    harness::convert(&sample.story, "mac").story
}

#[test]
fn what_a_book_loses_is_named_with_its_line() {
    let source = r#"@A
DATA "\P[@DICE]\M[3]"
DATA "\I[MAP]\I[CARDS,0,0,0,9,9,0,0]"
DATA "\L[@SAVE]Save", ""
@DICE
R$ = "": RETURN
"#;
    let written = koine_dialects::writer("mac").unwrap().write(&book(source, &[]).story).unwrap();
    for (words, line) in [("@DICE", 2), ("no music", 2), ("CARDS.png", 3), ("type SAVE", 4)] {
        let is_named =
            |loss: &koine_dialects::Loss| loss.message.contains(words) && loss.at.line == line;
        assert!(written.losses.iter().any(is_named), "{words}: {:#?}", written.losses);
    }
    assert_eq!(written.pictures, [("MAP.png".to_owned(), "MAP.png".to_owned())]);
}
