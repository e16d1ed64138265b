//! Which commands get a link, on which page, and in which words.

use koine_core::story::Value;

use super::*;

const YARD: &str = "@eng.adh / [Locations] / #1,Yard,,0,2 / A yard with a door and a bell, by a shed. / #2,Shed,,0,0,1 / \
    A shed. / [Verbs] / #30,CUT / #31,GIVE,OFFER / #32,USE / #33,OPEN / #34,RING / #35,SING / #36,SAY / \
    #37,TALK / #38,CHANT / #39,HINT / #40,SHOW,RAISE / [Nouns] / #1,NET / #2,KNIFE / #3,QUILL / #4,BUN / #5,DOOR / #6,BELL / #7,XYZZY / #8,RAKE / #9,ALL / #10,SHED / #11,CAPE / \
    [Objects] / #1,a tarred net,1,0 / #2,a knife,-1,1 / #3,old Mrs Quill,1,0 / #4,a bun,-1,1 / \
    #8,a rake,2,1 / #11,a cape,-2,3 / [Messages] / #1,Yes. / #2,No. / [Vars] / x / [Events] / if x / then message 1 / [Actions]";

/// The labels that the rules add to a story's first place.
fn added(rules: &str) -> Vec<String> {
    let usual = Reader::of(&story(YARD)).labels();
    let mut labels = Reader::of(&story(&format!("{YARD} / {rules}"))).labels();
    labels.retain(|it| !usual.contains(it));
    labels.dedup();
    labels
}

#[test]
fn a_place_offers_its_exits_its_things_and_the_inventory() {
    let rules = "if verb cut, here 1 / then destroy 1 / if verb ring, noun net / then message 1 / \
        if verb chant / then message 2";
    let mut book = Reader::of(&story(&format!("{YARD} / {rules}"))).book;
    let links = ["north", "a tarred net", "inventory", "look around", "do something else"];
    assert_eq!(book.frame().links, links);
    assert_eq!(book.input("a tarred net").links, ["cut net", "ring net"]);
    assert!(book.input("back").text().starts_with("A yard with a door"));
    assert_eq!(book.input("inventory").links, ["a knife", "a bun", "a cape"]);
    assert_eq!(book.input("a bun").links, ["drop bun"]);
}

#[test]
fn each_outcome_has_one_label_with_its_objects() {
    for (rules, labels) in [
        ("if verb cut / or verb use, noun knife / and here 1 / then destroy 1", &["cut net"][..]),
        ("if verb cut, noun net, noun2 knife / then destroy 1", &["cut net with knife"; 1]),
        (
            "if verb give / or verb use / and noun bun, at 1 / then destroy 4",
            &["give bun to Mrs Quill"],
        ),
        ("if verb talk, at 1 / then message 1", &["talk to Mrs Quill"]),
        ("if verb open, noun door, at 1 / then set x 1", &["open door"]),
        ("if verb ring, noun bell / then message 1", &["ring bell"]),
        ("if verb say, noun xyzzy / then goto 2, message 1", &["say xyzzy"]),
        ("if verb 0, noun shed, at 1 / then goto 2, message 1", &["go to shed"]),
        (
            "[Nouns] / #12,HEAD,BEAR / #13,OIL,CAN / [Objects] / #12,a bear's head,1,1 / #13,a can of oil,1,1",
            &["take head", "take oil"],
        ),
        // The author's own words for the command.
        (
            "if verb show, noun bun / then message 3 / [Messages] / #3,RAISE BUN again.",
            &["raise bun"],
        ),
        // The rule that acts names the link, though a remark on it comes first.
        (
            "if verb cut / or verb use, noun knife / {+ / if x / then message 2 / if here 1 / then destroy 1 / }",
            &["cut net"],
        ),
        (
            "if verb give, noun bun, at 1 / {+ / if x / then message 2 / then destroy 4 / }",
            &["give bun to Mrs Quill"],
        ),
        // No object is guessed from who stands by.
        ("if verb open / or verb use, noun door / and here 3 / then message 1", &["open door"]),
        ("if verb talk / or verb open / and here 3 / then message 1", &["talk to Mrs Quill"]),
        (
            "if verb talk / {+ / if not here 3 / then message 2 / then message 1 / }",
            &["talk to Mrs Quill"],
        ),
        // Replies that are always the same, but are no refusals.
        ("if verb hint / then message 1", &["hint"]),
        ("if verb chant / then message 1", &["chant"]),
    ] {
        let mut found = added(rules);
        found.sort();
        found.dedup();
        assert_eq!(found, labels, "{rules}");
    }
}

#[test]
fn refusals_and_what_is_elsewhere_get_no_link() {
    for rules in [
        "if verb cut / or verb give / then message 2",
        "if verb cut, noun net / or verb cut / then message 2",
        "if verb use, noun rake / then message 1",
        "if verb use, noun rake, present 8 / then set x 1",
        "if verb open, noun door, at 2 / then set x 1",
        "if verb say, noun xyzzy / then message 1",
        "if move / then message 2, continue",
        "if verb sing / then message 2",
        "if verb chant, at 2 / then message 1 / if verb chant / then message 2",
        "if verb chant, not at 2 / then message 2 / if verb chant / then message 1",
        "if verb show, noun net, at 1, here 8 / then set x 1 / if noun net, not verb examine / then message 2 / \
         if verb show / then message 2",
        "if verb examine, noun shed / then message 1",
        "if verb take, noun all / then drop 2, drop 4",
        "if verb wear, noun cape, worn 11 / then message 2",
    ] {
        assert_eq!(added(rules), [""; 0], "{rules}");
    }
}

#[test]
fn a_question_offers_the_choices_of_its_text() {
    let rules = "if verb sing / then message 3, mchoice x 2 / [Messages] / #3,Which?\\1. A reel.\\2. A dirge.";
    let mut reader = Reader::of(&story(&format!("{YARD} / {rules}")));
    assert!(reader.obey("sing"));
    assert_eq!(reader.book.frame().links, ["A reel", "A dirge", "give no answer"]);
    reader.answer(0);
}

#[test]
fn a_scott_adams_thing_that_is_known_by_its_adjective_keeps_its_noun() {
    let mut sample = games(false).into_iter().find(|it| it.name == "millpond").unwrap();
    let start = Value::Place(sample.story.start.clone().unwrap());
    let (_, crank) =
        sample.story.things.iter_mut().find(|it| it.1.label.excerpt() == "Iron crank").unwrap();
    (crank.label, crank.holder) = ("Crank handle".into(), start);
    assert!(Reader::of(&sample).labels().contains(&"take crank handle".into()));
}

#[test]
fn italian_has_its_articles() {
    let caffe = games(false).into_iter().find(|it| it.name == "caffe").unwrap();
    let mut reader = Reader::of(&caffe);
    assert!(reader.labels().contains(&"apri la botola".into()));
    let last = caffe.walkthrough.iter().rposition(|it| it.contains("fornello")).unwrap();
    caffe.walkthrough[..last].iter().for_each(|it| _ = reader.obey(it));
    assert!(
        reader.labels().contains(&"metti la moka sul fornello".into()),
        "{:?}",
        reader.labels()
    );
}

const INN: &str = "Raum Hof / Name 'Hof' / Besch 'Ein Hof.' / Obj Magd / Name 'Magd' f / Subst 'magd' f / \
    Ort Hof / Attr Person / Obj Mantel / Name 'rot^ Mantel' m / Subst 'mantel' m / Ort BeiMir / Attr Kleidung";

#[test]
fn german_has_its_cases_and_particles_and_a_guard_keeps_the_wrong_things_out() {
    let ask = "Bef fragen / Verb 'frage' / Syntax dasObj / Ausf / Bed (aObj Person) 'Nein.' / Text 'Ja.' / EndeAusf";
    let labels = Reader::of(&story(&format!("{INN} / {ask}"))).labels();
    assert_eq!(
        labels,
        ["frage die Magd", "lege den roten Mantel hin", "ziehe den roten Mantel an", "warte"]
    );
}

#[test]
fn a_verb_that_takes_any_thing_is_offered_for_each_and_not_by_itself() {
    let knock = "Integer Mal / Bef klopfen / Verb 'poche' / Syntax an dasObj / Syntax / Ausf / Text 'Poch.' / \
        Inkr Mal / Wenn (Mal = 3) Gewonnen / EndeAusf";
    let mut labels = Reader::of(&story(&format!("{INN} / {knock}"))).labels();
    labels.retain(|it| it.starts_with("poche") && it != "poche an dich");
    assert_eq!(labels, ["poche an die Magd", "poche an den roten Mantel"]);
}

#[test]
fn a_verb_with_many_second_objects_asks_with_what() {
    let boxes = ["Kiste", "Truhe", "Tonne"]
        .map(|it| format!("Obj {it} / Name '{it}' f / Ort Hof / Attr Behälter fest"));
    let mut book = Reader::of(&story(&format!("{INN} / {}", boxes.join(" / ")))).book;
    book.input("Inventar");
    assert!(book.input("der rote Mantel").links.contains(&"lege den roten Mantel in etwas".into()));
    let links = &book.input("lege den roten Mantel in etwas").links;
    assert_eq!(
        *links,
        ["Kiste", "Truhe", "Tonne"].map(|it| format!("lege den roten Mantel in die {it}"))
    );
}
