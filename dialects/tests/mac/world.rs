//! The sections that define things: settings, directions, words, objects and shows.

use koine_core::story::Bearing;
use koine_formatter::Colour;

use super::*;

#[test]
fn settings_take_effect() {
    let source = game(
        "[System] / StartLocation=2 / Title=At Sea / Prompt=Aye? | / Boolean=JN / ShowExits=n / \
         BgColor=6 / FgColor=14 / StatusLine=Knots, %a% / [Events] / inc a",
    );
    let mut session = support::session(&[("t.adv", &source)]);
    assert_eq!(session.frame().text().trim_end(), "<bow>\nYou can see: a cold torch");
    session.input("wait");
    assert_eq!(session.status().unwrap().trim_end(), "Knots, 2");
    let look = story(&source).presentation;
    assert_eq!((look.title.as_deref(), look.prompt.as_str()), (Some("At Sea"), "Aye? "));
    assert_eq!((look.dialogues.yes, look.dialogues.no), ('j', 'n'));
    assert_eq!(look.background, Some(Colour { red: 0xaa, green: 0x55, blue: 0 }));
    assert_eq!(look.foreground, Some(Colour { red: 0xff, green: 0xff, blue: 0x55 }));
}

#[test]
fn the_player_carries_five_objects_unless_told_otherwise() {
    let objects: String = (1..=6).map(|n| format!("#{n},a nut,1,1,1\n")).collect();
    let source = format!("@eng.adh\n[Locations]\n#1\n[Nouns]\n#1,NUT\n[Objects]\n{objects}");
    assert_eq!(replies(&source, &["get nut"; 6])[5..], ["Done.", "You cannot do that."]);
}

#[test]
fn a_description_lists_objects_and_exits() {
    let source = game(
        "[Objects] / #7,,1,0 / [Directions] / #6,below / [Actions] / if verb rub / destroy 1, exit 2 0, describe",
    );
    assert_eq!(
        replies(&source, &["n", "rub"]),
        [
            "<deck>\nYou can see: a burning torch, a mast, a rope\nExits: north, below",
            "<bow>\nYou can see: a cold torch\nExits: south",
            "<bow>\nYou can see: nothing of note",
        ]
    );
}

#[test]
fn the_inventory_marks_what_is_worn() {
    let replies = replies(&game(""), &["i", "drop hat", "drop map", "i"]);
    assert_eq!(replies[1], "You have with you: a hat (worn), a map");
    assert_eq!(replies[4], "You have with you: nothing of note");
}

#[test]
fn a_game_can_add_directions() {
    let source = game(
        "[Directions] / #7,north-east / [Verbs] / #7,NE / #10,ALOFT / [Locations] / #4,Nest,,0,0,0,0,0,0,0,1,0,0,2 / <nest> / [System] / StartLocation=4",
    );
    assert!(replies(&source, &[])[0].ends_with("Exits: north-east, aloft"));
    check(&source, "ne = deck; aloft = s5");
    check(&source, "aloft = bow");
    let directions = story(&source).directions;
    assert_eq!(directions["7"].bearing, Some(Bearing::NorthEast));
    assert_eq!(directions["10"].verb, Some("10".into()));
}

#[test]
fn a_repeated_number_adds_synonyms() {
    check(
        &game("[Verbs] / #14,GRAB / [Nouns] / #5,CORD,LINE"),
        "grab line = s10; drop rope = s10; take cord = s10",
    );
}

#[test]
fn the_authors_word_outranks_a_built_in_one() {
    check(
        &game("[Verbs] / #30,LOOK / #18,X / [Actions] / if verb look / message 1"),
        "look = 1; x = s9; examine = deck",
    );
}

#[test]
fn words_ignore_case_accents_and_a_final_apostrophe() {
    let source = game("[Verbs] / #32,PIEGÀ,VA' / [Actions] / if verb piega, noun map / message 1");
    check(&source, "PIEGA l'Map = 1; va' map = 1; please piegà the old map! = 1");
}

#[test]
fn darkness_hides_the_location_until_a_light_is_present() {
    check(
        &game(""),
        "d = dark; x map = s2; look = dark; u = deck; get torch = s10; d = hold; drop torch = s10; look = hold",
    );
}

#[test]
fn pictures_lie_in_the_image_path() {
    let source = game(
        "[System] / ImagePath=art\\sea\\ / [Shows] / #1,gull.png / <gull> / [Locations] / #4,Quay,quay.png / [Events] / if begin / show 1",
    );
    check(&source, "* = gull deck");
    assert_eq!(
        Vec::from_iter(story(&source).pictures().into_keys()),
        ["art/sea/quay.png", "art/sea/gull.png"]
    );
}

#[test]
fn only_eight_letters_of_a_variable_count() {
    check(
        &game("#20,<%BAROMETRY%> / [Vars] / barometric / [Actions] / set barometre 3, message 20"),
        "rub = 3",
    );
}
