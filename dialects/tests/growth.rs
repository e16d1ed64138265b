//! Conversions grow in proportion to the story, and the forms that only large stories take play alike.

#[path = "../../tests/benches/growing.rs"]
pub mod growing;

use koine_common::passes::{self, Wording};

use self::growing::{STORIES, word};
use crate::convert::harness::{self, Alike, Sample};

fn length(file: &str, source: &str, target: &str) -> usize {
    let story = Sample::new(file, source, &[]).story;
    koine_dialects::writer(target).unwrap().write(&story).unwrap().text.len()
}

#[track_caller]
fn assert_grows_linearly(file: &str, author: &dyn Fn(usize) -> String, size: usize, target: &str) {
    let [small, large] = [size, 10 * size].map(|size| length(file, &author(size), target));
    assert!(large <= 12 * small, "{file} as {target}: {small} bytes, then {large}");
}

/// One room with so many stones of all genders, and these further lines for each.
fn stones(count: usize, own: &str) -> String {
    let stone = |n: usize| {
        let (name, gender) = (word(n), ["m", "f", "n", "p"][n % 4]);
        let own = own.replace(" / ", "\n").replace('$', &name);
        format!("Obj S{name}\nName 'alt^ Stein{name}' {gender}\nOrt Hof\n{own}\n")
    };
    format!("Raum Hof\nName 'Hof'\n{}", String::from_iter((0..count).map(stone)))
}

#[test]
fn the_output_grows_with_the_story() {
    for (dialect, file, author) in STORIES {
        for target in ["mac", "tag", "ron", "inform6"] {
            // The next test has that direction, in less time.
            if (dialect, target) != ("TAG", "mac") {
                assert_grows_linearly(file, &author, 4, target);
            }
        }
    }
}

fn port(file: &str, source: &str, target: &str) -> Result<usize, String> {
    let (story, writer) = (Sample::new(file, source, &[]).story, koine_dialects::writer(target));
    let written = koine_dialects::port(&story, &Default::default(), writer.unwrap());
    written.map(|it| it.text.len()).map_err(|loss| loss.message)
}

#[test]
fn a_port_grows_with_the_story() {
    let reading = |count| {
        stones(count, "Attr fest / VorAusf / (lesen) Stop '[Der selbst] sagt $.' / EndeAusf")
    };
    for (dialect, file, author) in STORIES.into_iter().filter(|(name, ..)| *name != "HLPVIEW") {
        for target in ["mac", "tag", "inform6"] {
            // The next test has the other story in that direction.
            let author = if (dialect, target) == ("TAG", "mac") { reading } else { author };
            let [small, large] = [4, 40].map(|size| port(file, &author(size), target).unwrap());
            assert!(large <= 12 * small, "{dialect} as {target}: {small} bytes, then {large}");
        }
    }
}

#[test]
fn in_a_port_to_tag_the_tests_for_light_do_not_multiply_with_the_lamps() {
    let [small, large] = [30, 300].map(|size| port("t.adv", &growing::mac(size), "tag").unwrap());
    assert!(large <= 12 * small, "{small} bytes, then {large}");
}

#[test]
fn a_port_to_mac_that_would_grow_with_the_square_is_refused() {
    let refusal = port("t.adv", &growing::tag(60), "mac").unwrap_err();
    assert!(refusal.ends_with("convert without --port"), "{refusal}");
}

#[test]
fn in_mac_the_rules_of_things_do_not_multiply_with_the_things() {
    let own = "Attr fest / VorAusf / (lesen) Stop '[Der selbst] schweig[t] zu [dem aObj2], $.' / EndeAusf / \
        Bef T$ / Verb '$' / Syntax dasObj / Ausf / Bed (aObj in Hof) '[Der aObj] fehl[t] $.' / EndeAusf";
    assert_grows_linearly("t.adv", &|count| stones(count, own), 4, "mac");
}

#[test]
fn texts_about_any_of_many_things_share_their_names() {
    let verb = "ObjVar Es\nBef zeigen\nVerb 'zeige'\nSyntax dasObj\nAusf\n\
        Text '„[Der aObj]“, sagst du zu [dem aObj]. [Er] [ist] da, [anz 2 aObj]!'\n\
        Schleife Es (Es = aObj)\nText 'Siehe [den Es].'\nEnde\nEndeAusf\n";
    let own = "Attr fest / Plural 'Steine$~' p / Besch '[Er aObj2] [ist] nicht [der aObj2].'";
    let source = stones(50, own) + verb;
    let inputs = [0, 1, 2, 3, 49].map(|n| format!("zeige stein{}", word(n)));
    let sample = Sample::new("t.adv", &source, &inputs.each_ref().map(String::as_str));
    let mut shared = sample.story.clone();
    passes::lower_texts(&mut shared, &Default::default(), Wording::Shared);
    harness::compare(&sample, &shared, &[inputs.to_vec()], Alike::Exactly);
    let converted = harness::convert(&sample.story, "mac");
    harness::compare(&sample, &converted.story, &[inputs.to_vec()], Alike::InWords);
    let frames = harness::play(&harness::compile(converted.story), &inputs[1..2]);
    let reply = frames[1].text();
    assert!(reply.starts_with("„Die alte Steinbabada“,\n"), "{reply}");
    assert!(!reply.lines().any(|line| line.starts_with(['.', ',', '!'])), "{reply}");
}

#[test]
fn a_long_chain_of_states_is_followed_to_its_end() {
    let step =
        |n: usize| format!("Wenn (aObj Z{n}) dann\nObjZust aObj Z{}\nStop '{n}.'\nEnde\n", n + 1);
    let states = String::from_iter((0..=45).map(|n| format!("Zust Z{n} 'z{n}'\n")));
    let steps = String::from_iter((0..45).map(step));
    let verb =
        format!("Bef drehen\nVerb 'drehe'\nSyntax dasObj\nAusf\n{steps}Text 'Aus.'\nEndeAusf\n");
    let source = stones(1, "Zust Z0") + &states + &verb;
    let sample = Sample::new("t.adv", &source, &["drehe steinbababa"; 47]);
    let converted = harness::convert(&sample.story, "mac");
    harness::compare(&sample, &converted.story, &sample.walks(0, 0), Alike::InWords);
}

#[test]
fn a_story_with_more_than_mac_can_number_is_refused() {
    let mut story = Sample::new("t.prg", "@A\nDATA \"Here.\", \"\"\n", &[]).story;
    story.places.extend((0..33_000).map(|n| (format!("P{n}").into(), Default::default())));
    let refusal = koine_dialects::writer("mac").unwrap().write(&story).err().unwrap();
    assert!(refusal.message.contains("only 32767 places"), "{}", refusal.message);
}

#[test]
fn a_page_with_many_conditional_links_stays_in_proportion() {
    let map = |count: usize| {
        let link = |n| format!("DATA \"\\C[!F{n}]\\L[@A:F{n}]Link {n}\\n\"\n");
        format!("@A\n{}DATA \"\"\n", String::from_iter((0..count).map(link)))
    };
    assert_grows_linearly("t.prg", &map, 15, "mac");
    // Links whose numbers are known need no call, however many another page has.
    let book = map(70) + "@B\nDATA \"\\L[@A]Back\", \"\"\n";
    let book = Sample::new("t.prg", &book.replacen("DATA", "DATA \"\\L[@B]On\\n\"\nDATA", 1), &[]);
    let text = harness::convert(&book.story, "mac").text;
    assert!((50..70).contains(&text.matches("set next_step 1\n").count()), "{text}");
    harness::check(
        &Sample::new("t.prg", &map(50), &["50", "49", "1", "20"]),
        "mac",
        Alike::WithLinksAsText,
    );
}

#[test]
#[ignore = "converts a story of a hundred things, and others of many places"]
fn large_stories_play_alike() {
    let way = "lies bababastein, nimm bababadorn, schließe bababatruhe auf, öffne bababatruhe, \
        öffne bababastein, nimm babadan ball, lege bababan ball in bababatruhe, babakare babadan ball, \
        babakare bababatruhe, n, untersuche babadawirt, n, nimm babalalampe, n, nimm babalataler, i";
    for (dialect, file, author) in STORIES {
        let (places, way) = if dialect == "TAG" { (28, way) } else { (70, "") };
        let way = Vec::from_iter(way.split_terminator(", "));
        let sample = Sample::new(file, &author(places), &way);
        let alike = if dialect == "HLPVIEW" { Alike::WithLinksAsText } else { Alike::InWords };
        for target in ["mac", "tag"] {
            let converted = harness::convert(&sample.story, target);
            harness::compare(&sample, &converted.story, &sample.walks(2, 15), alike);
        }
    }
}
