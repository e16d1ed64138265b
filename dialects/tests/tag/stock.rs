//! The stock commands: every story has them, and only one that uses them pays.

use koine_core::explore::{self, Report};
use koine_core::story::Token;
use koine_dialects::{Options, writer, writers};

use super::{check, replies};
use crate::support;

const PLAIN: &str = "Raum Stube; Name 'Stube'
    Obj Kiste; Name 'Kiste' f; Subst 'kiste'; Ort Stube; Attr fest Behälter
    Obj Wirt; Name 'Wirt' m; Subst 'wirt'; Ort Stube; Attr Person
    Obj Ring; Name 'Ring' m; Subst 'ring'; Ort BeiMir
    Obj Hut; Name 'Hut' m; Subst 'hut'; Ort BeiMir; Attr Kleidung
    Obj Mantel; Name 'Mantel' m; Subst 'mantel'; Ort angezogen; Attr Kleidung\n";

pub(super) fn story(more: &str) -> String {
    format!("{PLAIN}{more}\n").replace("; ", "\n")
}

pub(super) fn solve(source: &str) -> Report {
    let machine = support::machine_with(&[("story.adv", source)], &Options::default());
    explore::solve(&machine, &explore::Options::default(), &mut |_| {}).unwrap()
}

#[test]
fn every_word_with_every_pattern_reaches_its_command() {
    let source = story("Aktion Vorher; Ausf; Text '<[aBef]>'; EndeAusf");
    let machine = support::machine_with(&[("story.adv", &source)], &Options::default());
    let (whole, bare) = (machine.story(), machine.story().unfurnished());
    let mut session = support::session(&[("story.adv", &source)]);
    let (mut tried, mut wrong) = (0, Vec::new());
    for (_, verb) in whole.verbs.iter().filter(|(name, _)| !bare.verbs.contains_key(*name)) {
        let label = verb.label.excerpt();
        let patterns = if verb.patterns.is_empty() { &[Vec::new()][..] } else { &verb.patterns };
        for (spelling, pattern) in
            verb.spellings.iter().flat_map(|x| patterns.iter().map(move |p| (x, p)))
        {
            let mut things = ["Ring", "Wirt"].into_iter();
            let words = Vec::from_iter(pattern.iter().map(|token| match token {
                Token::Thing(..) => things.next().unwrap(),
                Token::Preposition(word) => word.as_str(),
                Token::Direction | Token::Number => "norden",
            }));
            let line = match spelling.split_once(' ') {
                Some((verb, particle)) if !particle.starts_with("dich") => {
                    format!("{verb} {} {particle}", words.join(" "))
                }
                _ => format!("{spelling} {}", words.join(" ")),
            };
            let reply = session.input(&line).text();
            let expected = match label.as_str() {
                "Punkte" => "Du hast 0 Punkte.".into(),
                "Ausführlichkeit" => "Orte werden".into(),
                "Lage" => "<Lage>".into(),
                "Ausgänge" => "Du siehst keinen Ausgang.".into(),
                "durchsuchen" => "<untersuchen> ".into(),
                "ablegen" => "<legen> ".into(),
                label => format!("<{label}> "),
            };
            wrong.extend(
                (!reply.starts_with(&expected)).then(|| format!("{line}: {label}: {reply}")),
            );
            session.input("/undo");
            tried += 1;
        }
    }
    assert!(tried > 800 && wrong.is_empty(), "{tried}\n{}", wrong.join("\n"));
}

#[test]
fn a_rule_names_a_command_by_its_infinitive_and_catches_all_its_forms() {
    let bell = "Obj Glocke; Name 'Glocke' f; Subst 'glocke'; Ort Stube; VorAusf; \
        (drücken ziehen) Stop 'Du willst [befsatz]'; (lauschen) Stop 'Sie summt.'; \
        (durchsuchen) Stop 'Ein Klöppel.'; EndeAusf; NachAusf; (klopfen) Text 'Bim.'; EndeAusf";
    check(
        &story(bell),
        &[
            ("drück auf die glocke", "Du willst die Glocke drücken."),
            ("zieh an der glocke", "Du willst an der Glocke ziehen."),
            ("zieh an glocke", "Du willst an der Glocke ziehen."),
            ("hör der glocke zu", "Sie summt."),
            ("schau in die glocke", "Ein Klöppel."),
            ("u glocke", "An der Glocke fällt dir nichts Besonderes auf."),
            ("klopf gegen die glocke", "Du klopfst an die Glocke. Niemand antwortet. Bim."),
        ],
    );
}

#[test]
fn particles_do_what_they_say() {
    for more in ["", "Bef legen; Verb 'platziere'"] {
        check(
            &story(more),
            &[
                ("setz dich auf den hut", "Du hast jetzt keine Ruhe, dich dort hinzusetzen."),
                ("leg den mantel ab", "Du hast den Mantel ausgezogen."),
                ("leg den mantel ab", "Du hast den Mantel hingelegt."),
                ("schau in die kiste", "Die Kiste ist leer."),
                ("leg den ring hinein", "Du hast den Ring in die Kiste gelegt."),
                ("leg den hut in die kiste hinein", "Du hast den Hut in die Kiste gelegt."),
            ],
        );
    }
}

#[test]
fn an_authors_own_name_wins_whole() {
    let own = "ObjAttr essbar; ObjAttr Sitz; Flagge Spieler 3; Flagge drücken 4; \
        Obj Pilz; Name 'Pilz' m; Ort BeiMir; Attr essbar Sitz; \
        Bef Geben; Verb 'opfere'; Syntax dasObj; Ausf; Text '[Spieler] [drücken]'; EndeAusf; \
        Bef Punkte; Verb 'stand'; Bef befehlen; Verb 'kommandiere'; \
        Bef schubsen; Verb 'schiebe'; Syntax dasObj Richtung";
    let said = replies(
        &story(own),
        &[
            "opfere pilz",
            "iss pilz",
            "wirt, spring",
            "schenk pilz dem wirt",
            "punkte",
            "schieb kiste",
        ],
    );
    assert_eq!(said[1..3], ["3 4", "Der Pilz ist nicht essbar."]);
    assert_eq!(said[3], "Der Wirt macht keine Anstalten, das zu tun.");
    assert!(said[4].contains("SCHENKE ETWAS") && said[5] == "Nichts passiert.", "{said:?}");
    assert!(!said[6].contains("verschieben"), "{said:?}");
}

#[test]
fn rules_that_know_no_player_never_meet_one() {
    let rules = "ObjVar X; Flagge Z; Aktion Nachher; Ausf; Sei Z 0; Schleife X; Inkr Z; Ende; \
        Wenn (aObj) Text '[aObj]'; Text '[Z]'; EndeAusf; \
        Bef baden; Verb 'bade'; Syntax; Syntax dasObj; Ausf; Text 'Platsch.'; EndeAusf";
    check(
        &story(rules),
        &[
            ("u mich", "Du siehst aus wie immer, und damit kannst du leben. 5"),
            ("bade dich", "Platsch. 5"),
        ],
    );
}

#[test]
fn no_writer_sees_what_only_play_needs() {
    let source = story("");
    let files = [("story.adv", source.as_str())];
    let read = support::read_with(&files, &Options::default()).story.unwrap();
    let machine = support::machine_with(&files, &Options::default());
    assert!(read.verbs.len() < 20 && machine.story().verbs.len() > 100);
    assert!(*machine.story().unfurnished() == read);
    for writer in writers() {
        let [bare, whole] = [&read, machine.story()].map(|story| writer.write(story).unwrap());
        // Only the furnished story shows which stock commands a target goes without.
        let mut lost = whole.losses;
        lost.retain(|loss| !loss.message.contains("stock command"));
        assert!(bare.text == whole.text && bare.losses == lost, "{}", writer.name());
    }
    let stored = writer("ron").unwrap().write(machine.story()).unwrap().text;
    assert_eq!(
        support::play(&[("story.ron", &stored)], &["pfeif"])[1].text().trim_end(),
        "Du pfeifst vor dich hin."
    );
}

#[test]
fn the_explorer_tries_only_commands_that_matter() {
    assert!(solve("Raum A").steps < 30);
    let named = solve("Raum A\nVorAusf\n(singen) Gewonnen\nEndeAusf");
    assert_eq!(named.endings.len(), 1);
}

#[test]
fn the_explorer_gives_orders_and_its_walkthrough_can_be_played() {
    let source = story(
        "Obj Bank; Name 'Bank' f; Ort Stube; Attr Sitz fest; \
         Obj Hund; Name 'Hund' m; Ort Stube; Attr Person; BefAusf; \
         (springen) Wenn (aSitz = Bank) Gewonnen; EndeAusf",
    );
    let report = solve(&source);
    let entries = &report.endings[0].walkthrough.as_ref().unwrap().entries;
    let lines = Vec::from_iter(entries.iter().map(|entry| entry.line.as_str()));
    assert!(lines[0].starts_with("setze dich"), "{lines:?}");
    assert!(support::play(&[("story.adv", &source)], &lines)[2].ended(), "{lines:?}");
}
