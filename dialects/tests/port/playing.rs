//! A port is played beside its source, and must print the author's texts.

use koine_core::story::{Node, Part};

use super::*;
use crate::convert::generate;
use crate::convert::to_inform6::without_dice;

/// The runs of words in the author's texts that are long enough to be told from a library's.
/// Names are left out, since each library has its own way with them.
fn passages(story: &Story) -> Vec<String> {
    let mut story = story.clone();
    story.places.values_mut().for_each(|place| place.label = Default::default());
    story.things.values_mut().for_each(|thing| thing.label = Default::default());
    let mut passages = Vec::new();
    story.walk(&mut |node, at| match node {
        Node::Part(Part::Plain(words)) if at.is_authors() => passages.push(squeezed(words)),
        _ => {}
    });
    passages.retain(|words| words.len() > 15);
    passages
}

fn plays_walkthroughs(target: &'static str) {
    let games = [harness::corpus(), harness::corpus_of_size("large")].concat();
    for sample in games.into_iter().filter(|sample| sample.dialect() != "hlpview") {
        let (file, source) = corpus_source(&sample.name);
        let port = match target {
            "inform6" => Port::of_story(&without_dice(sample.clone()).story, target),
            _ => Port::new(&file, &source, target),
        };
        // MAC asks no question of which thing is meant.
        let lines =
            sample.walkthrough.join("\n").replace("Schlüssel\nden kleinen", "kleinen Schlüssel");
        let inputs = Vec::from_iter(lines.lines().map(String::from));
        let (wanted, got) =
            (replies(&port.source, &inputs).join(" "), port.play(&inputs).join(" "));
        let told =
            Vec::from_iter(passages(&port.source).into_iter().filter(|it| wanted.contains(it)));
        let missing = Vec::from_iter(told.iter().filter(|words| !got.contains(*words)));
        assert!(
            !told.is_empty() && missing.is_empty(),
            "{file} as {target} lacks {missing:#?}\n{got}"
        );
    }
}

#[test]
fn walkthroughs_tell_the_same_in_mac() {
    plays_walkthroughs("mac");
}

#[test]
fn walkthroughs_tell_the_same_in_tag() {
    plays_walkthroughs("tag");
}

#[test]
#[ignore = "needs inform6, its library and /usr/games/dfrotz"]
fn walkthroughs_tell_the_same_in_inform() {
    plays_walkthroughs("inform6");
}

/// What the rules of a generated story have printed, with the variables that MAC's messages show.
fn marks(reply: &str) -> Vec<String> {
    let words = Vec::from_iter(reply.split(' '));
    let mark = |(index, word): (usize, &&str)| {
        let length = match *word {
            "Message" => 6,
            "Satz" | "Nein" | "Liste" => 2,
            _ => usize::from(word.starts_with('<')),
        };
        words.get(index..index + length).filter(|_| length > 0).map(|mark| mark.join(" "))
    };
    words.iter().enumerate().filter_map(mark).collect()
}

/// What a player might type in a generated story. Each library has its own way with nonsense.
fn commands(dialect: &str) -> &'static str {
    match dialect {
        "mac" => {
            "n, s, e, w, wait, push, push lamp, pull coat, tug sky, push rock lamp, get lamp, \
            get coat, get rock, get sky, drop lamp, drop coat, wear coat, remove coat, n rock"
        }
        "tag" => {
            "n, s, h, r, warte, rufe, drücke ball, drücke lampe, drücke zwerge, nimm ball, \
            nimm zwerge, öffne kiste, wirf lampe auf tisch, wirf ball auf zwerge"
        }
        _ => {
            "n, s, u, d, go north, go door, poke, pull, wait, poke key, poke gem, prod door, \
            get key, get gem, get door, drop key, drop gem"
        }
    }
}

fn plays_random_rules(target: &'static str, seeds: std::ops::Range<u64>) {
    let mut differences = Vec::new();
    let samples =
        seeds.flat_map(|seed| [generate::mac(seed), generate::tag(seed), generate::scott(seed)]);
    for sample in samples.filter(|sample| sample.dialect() != target) {
        let sample = without_dice(sample);
        let port = Port::of_story(&sample.story, target);
        for inputs in
            sample.walks_among(&Vec::from_iter(commands(sample.dialect()).split(", ")), 2, 25)
        {
            let steps = replies(&sample.story, &inputs).into_iter().zip(port.play(&inputs));
            let mut steps = steps.enumerate();
            if let Some((step, (wanted, got))) = steps.find(|(_, (a, b))| marks(a) != marks(b)) {
                let (dialect, name, inputs) = (sample.dialect(), &sample.name, &inputs[..step]);
                differences.push(format!("{dialect} {name} after {inputs:?}\n  {wanted}\n  {got}"));
                break;
            }
        }
    }
    assert!(differences.is_empty(), "{}", differences.join("\n"));
}

#[test]
fn random_rules_run_alike_in_mac() {
    plays_random_rules("mac", 0..10);
}

#[test]
fn random_rules_run_alike_in_tag() {
    plays_random_rules("tag", 0..10);
}

#[test]
#[ignore = "needs inform6, its library and /usr/games/dfrotz"]
fn random_rules_run_alike_in_inform() {
    plays_random_rules("inform6", 0..20);
}
