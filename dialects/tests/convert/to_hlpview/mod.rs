//! Parser games as gamebooks. A link's text is a command, so the two are played side by side.

mod labels;
mod pages;
mod reader;
mod winning;

use koine_core::story::Grammar;

use self::reader::Reader;
use super::generate;
use super::harness::{self, Dice, Sample};

const HALL: &str = "@eng.adh / [Locations] / #1,Hall,,0 / A hall.";

/// A story whose lines are parted by ` / `.
fn story(source: &str) -> Sample {
    Sample::new("t.adv", &source.replace(" / ", "\n"), &[])
}

/// A long parser game has many pages, so the quick tests leave it out.
fn games(is_long: bool) -> Vec<Sample> {
    let mut games = super::samples();
    games.retain(|it| it.story.grammar != Grammar::Links && (it.walkthrough.len() > 40) == is_long);
    games
}

fn follow_at_random(sample: &Sample, seeds: u64, length: usize) {
    let book = harness::convert(&sample.story, "hlpview").story;
    for seed in 1..=seeds {
        let (mut reader, mut dice) = (Reader::with(sample, book.clone()), Dice(seed));
        while reader.inputs.len() < length && !reader.game.frame().ended() {
            if reader.is_asked() {
                reader.answer(1 + dice.below(2));
                continue;
            }
            let mut acts = reader.acts();
            acts.retain(|it| reader.can_be_typed(&it.1));
            let Some(act) = dice.pick(acts) else { break };
            reader.follow(&act);
        }
    }
}

#[test]
fn every_link_does_what_its_command_does() {
    games(false).iter().for_each(|sample| follow_at_random(sample, 1, 12));
}

#[test]
#[ignore = "reads every page on long walks"]
fn every_link_does_what_its_command_does_on_long_walks() {
    let generated =
        (4..12).flat_map(|seed| [generate::mac(seed), generate::tag(seed), generate::scott(seed)]);
    games(true).into_iter().chain(generated).for_each(|sample| follow_at_random(&sample, 1, 30));
}

#[test]
fn names_decline_alike_in_a_book() {
    let sample = crate::german::declining::sample();
    let mut reader = Reader::of(&sample);
    for command in &sample.walkthrough {
        assert!(reader.obey(command), "{command}: {:?}", reader.labels());
    }
}

#[test]
fn browsing_takes_no_turn_and_throws_no_dice() {
    let rules = "[Nouns] / #1,HAT / [Objects] / #1,a hat,1,1 / Felt. / [Vars] / n,die / [Messages] / \
        #1,Turn %n%, die %die%. / [Events] / inc n, roll die 1000, message 1";
    let mut reader = Reader::of(&story(&format!("{HALL} / {rules}")));
    for _ in 0..3 {
        for input in ["a hat", "back", "inventory", "back", "look around"] {
            assert!(reader.book.input(input).error.is_none(), "{input}");
        }
        assert!(reader.obey("wait"));
    }
}

#[test]
fn a_book_grows_with_its_things_verbs_and_rules() {
    let mac = |count: usize| {
        let own = |n| {
            format!(
                " / [Verbs] / #{n},V{n} / [Nouns] / #{n},N{n} / [Objects] / #{n},a N{n},1,1 / [Messages] / \
                 #{n},Text {n}. / [Actions] / if verb v{n}, not noun 0, has {n} / or noun n{n} / then destroy {n}, message {n}"
            )
        };
        HALL.to_owned() + &String::from_iter((100..100 + count).map(own))
    };
    let tag = |count: usize| {
        let own = |n| {
            format!(
                " / ObjAttr A{n} / Obj O{n} / Name 'Ding{n}' n / Ort Hof / Attr A{n} / Bef B{n} / Verb 'tue{n}' / \
                 Syntax dasObj mit demObj / Ausf / Bed (aObj A{n}) '[Der aObj] [ist] es nicht.' / \
                 AttrWeg aObj2 A{n} / EndeAusf"
            )
        };
        "Raum Hof / Name 'Hof'".to_owned() + &String::from_iter((0..count).map(own))
    };
    for author in [&mac as &dyn Fn(usize) -> String, &tag] {
        let write =
            |count| koine_dialects::writer("hlpview").unwrap().write(&story(&author(count)).story);
        let [small, middle, large] = [20, 40, 80].map(|count| write(count).unwrap().text.len());
        assert!(large - middle < (middle - small) * 9 / 4, "{small}, {middle}, {large}");
    }
}

#[test]
fn what_a_book_cannot_say_is_listed() {
    let losses = |source: &str| harness::convert(&story(source).story, "hlpview").losses;
    let mac = losses(&format!("{HALL} / [System] / Prompt=? / [Events] / pause 2")).join("\n");
    assert!(mac.contains("no prompt") && mac.contains("cannot pause"), "{mac}");
    assert_eq!(losses(&format!("{HALL} / [Events] / pause")), [""; 0]);
}

#[test]
fn a_footnote_shows_the_later_one_that_it_marks() {
    let source = "Block 255 / 1 'Eins[2].' / 2 'Zwei.' / Raum A / Name 'A' / Besch 'Hier.' / \
        Aktion Anfang / Ausf / Text 'Hallo.[1]' / EndeAusf";
    assert!(Reader::of(&story(source)).told.starts_with("Hallo. [Eins [Zwei.].]"));
}
