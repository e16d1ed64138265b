//! Keyword stories on TAG's library.

use super::*;
use crate::convert::generate::database::database;

#[test]
fn the_world_and_the_rules_are_tags_own() {
    let port = Port::brief(SHED, "tag");
    port.has(&[
        "! The shed game",
        "Flagge oiled ! the hinge",
        "! Where it begins Raum Shed",
        "N Yard",
        "VorAusf ! The door is the puzzle (gehen)",
        "Obj Oil_can",
        "Ort Shed",
        "Obj Stiff_door",
        "(oil) Wenn (Oil_can BeiMir)",
        "Bef shout",
        "'An echo.'",
        "'No echo.'",
    ]);
    assert_eq!(port.losses, [""; 0]);
    assert_eq!(read_with(&[("port.adv", &port.text)], &Options::default()).diagnostics.len(), 0);
    port.answers(&SHED_PLAY);
}

#[test]
fn the_sources_short_words_outrank_the_librarys() {
    let source = format!(
        "{SHED} / if verb zap / then message 2 / [Verbs] / #32,ZAP,Z / #13,L / [Locations] / #4,Loft,,0,0,0,0,0,1 / A loft."
    );
    let port =
        Port::brief(&source.replace("[Sysmsg]", "[System] / StartLocation=4 / [Sysmsg]"), "tag");
    port.answers(&[("z", "drinks it up"), ("u", "A leaning shed."), ("l can", "Half full.")]);
}

#[test]
fn things_with_one_noun_ask_no_question() {
    let port = Port::brief(&format!("{SHED} / [Objects] / #4,a rusty can,1,1,CAN"), "tag");
    port.answers(&[
        ("x can", "Half full."),
        ("get can", "an oil can"),
        ("get can", "a rusty can"),
        ("drop can", "an oil can"),
        ("drop can", "a rusty can"),
    ]);
}

#[test]
fn what_no_rule_can_see_is_listed() {
    let port = Port::brief(
        &format!("{SHED} / if verb 0 / then message 1 / if noun3 sky / then message 2"),
        "tag",
    );
    let [third, verbless] = &port.losses[..] else { panic!("{:?}", port.losses) };
    assert!(third.contains("third") && verbless.contains("without a verb"));
}

#[test]
fn a_scott_adams_room_is_named_after_its_description() {
    let (file, source) = corpus_source("millpond");
    let port = Port::new(&file, &source, "tag");
    port.has(&["Raum Top_of_dam", "Name 'Top of dam'", "Obj Town_crier_bell"]);
    let port = Port::new("t.dat", &database("POKE if 0:3 do 1 54 63"), "tag");
    port.answers(&[("poke", "cellar")]);
}

#[test]
fn a_noun_after_a_direction_is_listed() {
    let port = Port::brief(&format!("{SHED} / if verb u, noun door / then message 3"), "tag");
    assert_eq!(port.losses, ["no rule sees a noun that follows a direction"]);
    port.answers(&[("walk north", "The hinge sticks.")]);
}

#[test]
fn a_comment_on_a_message_stays_with_its_rule() {
    let source = SHED
        .replace("#1,The hinge", "| Be blunt / #1,The hinge")
        .replace("then message 1", "then message 1 | no way");
    Port::brief(&source, "tag").has(&["'The hinge sticks.'", "no way", "Be blunt", "Raum Yard"]);
}

#[test]
fn a_direction_in_a_sentence_about_a_thing_is_no_move() {
    let port = Port::brief(SHED, "tag");
    assert!(!port.play(&["push north can"])[1].contains("The hinge sticks."));
}

#[test]
fn any_of_many_lamps_gives_light() {
    let lamps = "[Nouns] / #9,TORCH / [Objects] / #6,a,0,4 / #7,b,0,4 / #8,c,0,4 / #9,a torch,2,5";
    let port =
        Port::brief(&format!("{SHED} / {lamps} / [Events] / if dark / then message 4"), "tag");
    port.has(&["Aktion look_for_light"]);
    let replies = port.play(&["get can", "oil door", "n", "e", "w", "get torch", "e"]);
    assert!(replies[4].contains("An echo.") && !replies[7].contains("An echo."), "{replies:?}");
}
