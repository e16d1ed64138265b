//! Ports keep the author's texts and puzzles, and read as if they were written in their target.

mod frotz;
mod playing;
mod to_inform6;
mod to_mac;
mod to_tag;

use std::fs;
use std::path::Path;

use koine_core::Story;
use koine_dialects::{Options, Written};

use crate::convert::harness::{self, Sample};
use crate::support::read_with;

/// A source, and its port.
struct Port {
    source: Story,
    text: String,
    losses: Vec<String>,
    target: &'static str,
}

impl Port {
    fn new(file: &str, source: &str, target: &'static str) -> Port {
        let mut options = Options::default();
        options.comments = true;
        let reading = read_with(&[(file, source)], &options);
        let source = reading.story.unwrap_or_else(|| panic!("{:#?}", reading.diagnostics));
        let writer = koine_dialects::writer(target).unwrap();
        let written = koine_dialects::port(&source, &reading.commentary, writer).unwrap();
        Port::of(source, written, target)
    }

    /// With ` / ` for each line end.
    fn brief(source: &str, target: &'static str) -> Port {
        Port::new("t.adv", &source.replace(" / ", "\n"), target)
    }

    /// Without the comments, and without a length to keep to.
    fn of_story(story: &Story, target: &'static str) -> Port {
        let writer = koine_dialects::writer(target).unwrap();
        let written = koine_dialects::port(story, &Default::default(), writer).unwrap();
        Port::of(story.clone(), written, target)
    }

    fn of(source: Story, written: Written, target: &'static str) -> Port {
        let losses = written.losses.into_iter().map(|loss| loss.message).collect();
        Port { source, text: written.text, losses, target }
    }

    /// The opening text, then one for each input.
    fn play(&self, inputs: &[impl AsRef<str>]) -> Vec<String> {
        let inputs = Vec::from_iter(inputs.iter().map(|line| line.as_ref().to_owned()));
        match self.target {
            "inform6" => frotz::play(&self.text, &inputs),
            _ => replies(&Sample::new("port.adv", &self.text, &[]).story, &inputs),
        }
    }

    /// Each input must get a reply that has its words.
    #[track_caller]
    fn answers(&self, steps: &[(&str, &str)]) {
        let replies = self.play(&Vec::from_iter(steps.iter().map(|(input, _)| input)));
        for (index, (input, wanted)) in steps.iter().enumerate() {
            let got = replies.get(index + 1).map_or("", String::as_str);
            assert!(
                got.contains(wanted),
                "{} answers `{input}` with `{got}`\n{}",
                self.target,
                self.text
            );
        }
    }

    /// The port must have these passages, in this order. White space does not count.
    #[track_caller]
    fn has(&self, passages: &[&str]) {
        let text = squeezed(&self.text);
        passages.iter().fold(text.as_str(), |rest, passage| {
            let after = rest.split_once(passage).map(|(_, after)| after);
            after.unwrap_or_else(|| panic!("`{passage}` is missing or early in\n{}", self.text))
        });
    }
}

fn squeezed(text: &str) -> String {
    harness::essence(&text.replace(koine_formatter::SOFT_HYPHEN, ""), harness::Alike::InWords)
}

fn replies(story: &Story, inputs: &[String]) -> Vec<String> {
    let frames = harness::play(&harness::compile(story.clone()), inputs);
    frames.iter().map(|frame| squeezed(&frame.text())).collect()
}

/// The name and the text of a corpus game's file.
fn corpus_source(name: &str) -> (String, String) {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("../corpus").join(name);
    let mut files = ["adv", "dat"].into_iter().map(|extension| format!("{name}.{extension}"));
    files
        .find_map(|file| Some((file.clone(), fs::read_to_string(folder.join(file)).ok()?)))
        .unwrap()
}

/// A keyword story with a rule of each kind that finds a home.
const SHED: &str = "| The shed game / @eng.adh / [Sysmsg] / #9,A gull cries. / [Vars] / oiled | the hinge / \
    [Verbs] / #30,OIL,GREASE / #31,SHOUT / #14,NAB / [Nouns] / #1,CAN / #2,DOOR / #3,SKY / \
    [Locations] / #0,,,0 / Black as pitch. / | Where it begins / #1,Shed,,0,2 / A leaning shed. / \
    #2,Yard,,0,0,1,3 / A muddy yard. / #3,Cellar,,1,0,0,0,2 / A cellar. / \
    [Objects] / #1,an oil can,1,1 / Half full. / #2,a stiff door,1,0 / \
    [Messages] / #1,The hinge sticks. / #2,The hinge drinks it up. / #3,Grey all over. / #4,An echo. / #5,No echo. / \
    [Actions] / | The door is the puzzle / if verb n, at 1, not oiled / then message 1 / \
    if verb oil, noun door, has 1 / then message 2, set oiled 1 / if verb examine, noun sky, at 2 / then message 3 / \
    if verb shout, oiled / then message 4 / if verb shout / then message 5";

/// What every port of [`SHED`] does.
const SHED_PLAY: [(&str, &str); 11] = [
    ("n", "The hinge sticks."),
    ("shout", "No echo."),
    ("wait", "A gull cries."),
    ("nab the can", ""),
    ("x can", "Half full."),
    ("grease that old door's hinge", "The hinge drinks it up."),
    ("shout", "An echo."),
    ("go north", "A muddy yard."),
    ("look at the sky", "Grey all over."),
    ("e", "Black as pitch."),
    ("w", "A muddy yard."),
];

/// A story with sentences, whose puzzle needs a key, a container and an inflected text.
const CHEST: &str = "! Die Truhe / Flagge Stöße / Raum Hof / Name 'Hof' / Std Hecke / Besch 'Ein Hof.' / \
    Antwort Hecke / Besch 'Dornen überall.' / \
    ! Sie ist das Rätsel / Obj Truhe / Name 'alt^ Truhe' f / Adj 'alt' / Subst 'truhe' f / Ort Hof / \
    Zust abgeschlossen / Attr Behälter fest / VorAusf / (öffnen) Bed (Stöße > 1) 'Sie klemmt.' / EndeAusf / \
    Obj Schlüssel / Name 'Schlüssel' m / Ort Hof / Öffnet Truhe / \
    Obj Perlen / Name 'weiß^ Perlen' p / Subst 'perlen' p / Ort in Truhe / \
    NachAusf / (nehmen) Gewonnen 'Endlich.' / EndeAusf / \
    Bef stoßen / Verb 'stoße an' / Syntax dasObj / Ausf / Inkr Stöße / \
    Text '[Der aObj] wackel[t] zum [ord Stöße]n Mal.' / EndeAusf";

/// What every port of [`CHEST`] does.
const CHEST_PLAY: [(&str, &str); 9] = [
    ("westen", "Dornen überall."),
    ("nimm die perlen", ""),
    ("öffne die truhe", "Sie klemmt."),
    ("stoß den schlüssel an", "Der Schlüssel wackelt zum ersten Mal."),
    ("stosse die alte truhe an", "Die alte Truhe wackelt zum zweiten Mal."),
    ("heb den schlüssel auf", ""),
    ("schließ die truhe mit dem schlüssel auf", ""),
    ("mach die truhe auf", ""),
    ("nimm die perlen", "Endlich."),
];

/// A story in which more than its rules keeps the puzzles: glass, coins in a chest, and a receiver.
const INN: &str = "Raum Stube / Name 'Stube' / N Lager / Raum Lager / Name 'Lager' / Besch 'Das Lager.' / \
    Aktion Vorher / Ausf / Wenn (aBef = gehen) Stop 'Der Wirt hält dich auf.' / EndeAusf / \
    Obj Kasten / Name 'Kasten' m / Ort Stube / Zust abgeschlossen / Attr Behälter Transparent fest / \
    Obj Knopf / Name 'Knopf' m / Ort in Kasten / Attr fest / VorAusf / (drücken) Gewonnen 'Klick.' / EndeAusf / \
    Obj Korb / Name 'Korb' m / Ort Stube / Attr Behälter fest / Darin 'Darin glänzt es.' / \
    Obj Taler / Name 'Taler' m / Plural 'Taler~' p / Anz 2 / Ort in Korb / \
    Obj Wirt / Name 'Wirt' m / Ort Stube / Attr Person / VorAusf / (geben) Stop 'Er dankt.' / EndeAusf";

#[track_caller]
fn keeps_the_inns_puzzles(port: &Port) {
    assert!(!port.play(&["drück den knopf"])[1].contains("Klick"));
    port.answers(&[
        ("untersuche den korb", "Darin glänzt es."),
        ("nimm taler", ""),
        ("gib dem wirt den taler", "Er dankt."),
        ("gib den taler dem wirt", "Er dankt."),
        ("n", "Der Wirt hält dich auf."),
    ]);
}

#[test]
fn a_book_has_nothing_to_port_and_is_no_target() {
    let refusal = |file, source, target| {
        let (story, writer) =
            (Sample::new(file, source, &[]).story, koine_dialects::writer(target));
        koine_dialects::port(&story, &Default::default(), writer.unwrap()).unwrap_err().message
    };
    assert!(refusal("t.prg", "@A\nDATA \"Here.\",\"\"\n", "mac").contains("a game with a parser"));
    assert!(refusal("t.adv", "Raum A\nName 'A'\n", "hlpview").ends_with("mac, tag, inform6"));
}

#[test]
fn the_games_of_the_corpus_grow_at_most_threefold() {
    for name in ["alcazar", "caffe", "mitternacht", "moon"] {
        let (file, source) = corpus_source(name);
        for target in ["mac", "tag", "inform6"] {
            let lines = Port::new(&file, &source, target).text.lines().count();
            assert!(lines < 3 * source.lines().count(), "{name} as {target} has {lines} lines");
        }
    }
}

#[test]
fn every_comment_comes_along() {
    for (name, sign) in [("caffe", '|'), ("mitternacht", '!')] {
        let (file, source) = corpus_source(name);
        // The first paragraph names the story, which each target does in its own way.
        let rest = source.lines().skip_while(|line| !line.is_empty());
        let comments = rest.filter_map(|line| line.trim().strip_prefix(sign));
        let words = Vec::from_iter(comments.flat_map(str::split_whitespace));
        assert!(words.len() > 50);
        for target in ["mac", "tag", "inform6"] {
            let text = Port::new(&file, &source, target).text;
            let lost = words.iter().find(|word| !text.contains(word.trim_end_matches("--")));
            assert_eq!(lost, None, "{name} as {target}");
        }
    }
}
