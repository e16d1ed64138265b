//! Stories with sentences as MAC's verbs, nouns and rules.

use super::*;
use crate::convert::generate::database::database;

#[test]
fn the_world_is_macs_own_and_the_puzzle_stays() {
    let port = Port::brief(CHEST, "mac");
    port.has(&[
        "| Die Truhe",
        "[Locations] #1,Hof",
        "| Sie ist das Rätsel #1,eine alte Truhe,1,0",
        "Stöße",
    ]);
    port.answers(&CHEST_PLAY);
    assert!(!port.play(&["nimm die perlen"])[1].contains("Endlich"));
}

#[test]
fn a_key_on_a_locked_chest_stays_within_reach() {
    let port = Port::brief(&CHEST.replace("Ort Hof / Öffnet", "Ort auf Truhe / Öffnet"), "mac");
    assert!(port.losses.iter().any(|loss| loss.contains("lies beside it")));
    port.answers(&CHEST_PLAY);
}

#[test]
fn a_mac_game_keeps_its_comments() {
    let port = Port::brief(SHED, "mac");
    port.has(&["| The shed game", "| Where it begins #1,Shed", "| The door is the puzzle if verb"]);
    port.answers(&SHED_PLAY);
}

#[test]
fn a_text_gives_up_its_names_only_for_a_port_that_would_be_too_long() {
    let stone =
        |n| format!(" / Obj S{n} / Name 'Stein{}' m / Ort Hof", crate::growth::growing::word(n));
    let verb = |n| {
        format!(
            " / Bef V{n} / Verb 'tu{n}' / Syntax dasObj / Ausf / Text '[Der aObj] sagt {n}.' / EndeAusf"
        )
    };
    let story = |verbs| {
        let world = String::from_iter((0..50).map(stone));
        format!(
            "Raum Hof / Name 'Hof'{world}{}{}",
            String::from_iter((0..verbs).map(verb)),
            " / ".repeat(60)
        )
    };
    let (few, many) = (Port::brief(&story(1), "mac"), Port::brief(&story(9), "mac"));
    few.answers(&[("tu0 steinbababa", "Der Steinbababa sagt 0.")]);
    assert_eq!(few.losses, [""; 0]);
    many.answers(&[("tu0 steinbababa", "Das sagt 0.")]);
    assert_eq!(many.losses.iter().filter(|loss| loss.contains("„das“")).count(), 9);
}

#[test]
fn what_mac_lacks_is_listed() {
    let (file, source) = corpus_source("faehre");
    let losses = Port::new(&file, &source, "mac").losses.join("\n");
    assert!(
        ["no orders", "no containers", "no bold"].iter().all(|it| losses.contains(it)),
        "{losses}"
    );
}

#[test]
fn no_message_of_a_scott_adams_game_is_there_twice() {
    let (file, source) = corpus_source("millpond");
    let text = Port::new(&file, &source, "mac").text;
    assert_eq!(text.matches("The magpie pecks me.").count(), 1);
}

#[test]
fn going_to_a_noun_that_is_a_verb_too_is_still_going() {
    let source = database("PULL do 1 / GO DOOR do 2").replace("DOOR\"", "PULL\"");
    Port::new("t.dat", &source, "mac").answers(&[("go pull", "<2>"), ("pull key", "<1>")]);
}

#[test]
fn a_source_with_its_accents_apart_keeps_its_words() {
    let source = CHEST.replace('ü', "u\u{308}").replace('ö', "o\u{308}");
    Port::brief(&source, "mac").answers(&CHEST_PLAY);
}

#[test]
fn glass_coins_and_receivers_work() {
    let port = Port::brief(INN, "mac");
    keeps_the_inns_puzzles(&port);
    port.answers(&[("nimm taler", "Gut."), ("nimm taler", "Gut.")]);
}

#[test]
fn what_a_bag_cannot_hold_is_refused() {
    let port = Port::brief(
        &format!("{INN} / Obj Sack / Name 'Sack' m / Ort BeiMir / Attr Behälter"),
        "mac",
    );
    port.answers(&[("nimm taler", "Gut."), ("leg den taler in den sack", "Das geht nicht.")]);
}
