//! Ports on Inform's standard library.

use super::*;

#[test]
fn the_world_and_the_rules_are_informs_own() {
    Port::brief(SHED, "inform6").has(&[
        "! The shed game",
        "Include \"Parser\";",
        "Global oiled; ! the hinge",
        "! Where it begins Room Shed \"Shed\"",
        "n_to Yard",
        "! The door is the puzzle Go:",
        "Thing Oil_can \"oil can\" Shed",
        "Oil: if (Oil_can in player)",
        "[ ShoutSub;",
        "\"An echo.\"",
        "\"No echo.\"",
        "Include \"Grammar\";",
    ]);
}

#[test]
#[ignore = "needs inform6, its library and /usr/games/dfrotz"]
fn puzzles_and_words_work_in_frotz() {
    Port::brief(SHED, "inform6").answers(&SHED_PLAY);
    Port::brief(SHED, "inform6").answers(&[("take all", "Taken."), ("i", "an oil can")]);
    Port::brief(CHEST, "inform6").answers(&CHEST_PLAY);
}

#[test]
#[ignore = "needs inform6, its library and /usr/games/dfrotz"]
fn numbers_are_spelt_as_in_koine() {
    let source = "Integer N / Raum Hof / Name 'Hof' / Bef zählen / Verb 'zähle' / Ausf / Solange (N < 104) / \
        Text '[Num N], [ord N], [rom N], [Buchst N]; [f]x[n]' / Inkr N / Ende / EndeAusf";
    let (port, inputs) = (Port::brief(source, "inform6"), ["zähle".to_owned()]);
    assert_eq!(port.play(&inputs)[1], replies(&port.source, &inputs)[1]);
}

#[test]
#[ignore = "needs inform6 and its library"]
fn every_game_compiles_for_both_machines() {
    for name in ["alcazar", "caffe", "faehre", "millpond", "mitternacht", "moon", "specimen"] {
        let ((file, source), folder) = (corpus_source(name), tempfile::tempdir().unwrap());
        let text = Port::new(&file, &source, "inform6").text;
        for format in ["-v5", "-G"] {
            let said = frotz::compile(&text, format, folder.path());
            let mut warnings = said.lines().filter(|line| line.starts_with("line "));
            assert_eq!(warnings.find(|it| !it.ends_with("declared but not used")), None, "{name}");
        }
    }
}

#[test]
#[ignore = "needs inform6, its library and /usr/games/dfrotz"]
fn no_name_collides_with_the_librarys() {
    let files = fs::read_dir(frotz::LIBRARY).unwrap().map(|entry| entry.unwrap().path());
    let library = String::from_iter(
        files.map(|path| String::from_utf8_lossy(&fs::read(path).unwrap()).to_lowercase()),
    );
    let is_name =
        |word: &&str| (2..24).contains(&word.len()) && word.starts_with(char::is_alphabetic);
    let words = library.split(|c: char| !c.is_ascii_alphanumeric() && c != '_').filter(is_name);
    let names = Vec::from_iter(std::collections::BTreeSet::from_iter(words));
    assert!(names.len() > 2000);
    for names in names.chunks(1500) {
        let mut story = Port::brief("Raum Hof / Name 'Hof' / Besch 'Ein Hof.'", "tag").source;
        story.places.extend(names.iter().map(|&name| (name.into(), Default::default())));
        let port = Port::of_story(&story, "inform6");
        frotz::compile(&port.text, "-G", tempfile::tempdir().unwrap().path());
        port.answers(&[("lage", "Ein Hof.")]);
    }
}

#[test]
#[ignore = "needs inform6, its library and /usr/games/dfrotz"]
fn more_flags_and_attributes_than_the_z_machine_has_become_properties() {
    let each = |line: &str| String::from_iter((0..300).map(|n| line.replace('$', &n.to_string())));
    let source = format!(
        "{}Raum Hof / Name 'Hof' / Obj Ball / Name 'Ball' m / Ort Hof / Bef zählen / Verb 'zähle' / Ausf / {}\
        Wenn (Ball A59) Text '[F0] [F299]' / EndeAusf",
        each("Flagge F$ / ") + &String::from_iter((0..60).map(|n| format!("ObjAttr A{n} / "))),
        each("Inkr F$ / ") + &String::from_iter((0..60).map(|n| format!("AttrHin Ball A{n} / "))),
    );
    Port::brief(&source, "inform6").answers(&[("zähle", "1 1"), ("zähle", "2 2")]);
}

#[test]
#[ignore = "needs inform6, its library and /usr/games/dfrotz"]
fn no_verb_of_the_librarys_slips_past_the_rules() {
    let port = Port::brief(INN, "inform6");
    keeps_the_inns_puzzles(&port);
    port.answers(&[("enter north", "hält dich auf."), ("cross north", "hält dich auf.")]);
}

#[test]
#[ignore = "needs inform6, its library and /usr/games/dfrotz"]
fn italian_directions_are_no_commands_to_the_parser() {
    let source = "@ital.adh / [Locations] / #1,Sala,,0,0,0,0,2 / La sala. / #2,Orto,,0,0,0,1,0,0,1 / L'orto.";
    Port::brief(source, "inform6").answers(&[
        ("o", "L'orto."),
        ("g", "La sala."),
        ("vai a o", "L'orto."),
    ]);
}

#[test]
fn words_that_inform_cannot_keep_are_listed() {
    let more = "[Verbs] / #32,AGAIN / [Nouns] / #4,SCREWDRIVER / #5,SCREWDRIVERS / [Objects] / #4,a tool,1,1 / #5,a set,1,1";
    let losses = Port::brief(&format!("{SHED} / {more}"), "inform6").losses.join("\n");
    assert!(
        losses.contains("`screwdrivers` names `Tool` too") && losses.contains("keeps `again`"),
        "{losses}"
    );
}
