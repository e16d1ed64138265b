use super::{check, replies};
use crate::support;

pub const WORLD: &str = "
Flagge Z 3; Integer I -2; Konst K 7; ObjVar X; RaumVar Ziel Hof; Variable V
String Gruß 'Hallo'; String Fest 'fest'
Zust leer 'ganz leer'; ObjAttr rund; RaumAttr nass
Block 3; 4 'Drei-vier.'
Raum Hof; N Stall
Raum Stall; Attr nass
Obj Ball; Name 'Ball' m; Ort BeiMir; Attr rund
Obj Fass; Name 'Fass' n; Ort Stall; Attr rund Behälter Ablage; Zust geschlossen
Obj Ei; Name 'Ei' n; Ort in Fass
Aktion Zähle; Ausf; Inkr Z; EndeAusf
";

/// Rules for `Anfang`, and what they print.
pub const STATEMENTS: &[(&str, &str)] = &[
    ("Inkr Z; Dekr I K; Text '[Z] [I]'", "4 -9"),
    ("Inkr Z 300; Text '[Z]'; Dekr Z 999; Text '[Z]'", "255 0"),
    ("Sei I 2147483647; Inkr I; Text '[I]'", "2147483647"),
    ("Zufall Z K K; Ausf Zähle; Text '[Z]'", "8"),
    ("Text Fest; Text 3 4; Absatz; Text 'a/'; Text 'b'", "fest Drei-vier.\n\nab"),
    ("Text '[Gruß]'; Sei Gruß 'Tag [Z]'; Inkr Z; Text Gruß", "Hallo Tag 4"),
    ("Sei Aussage 'so'; Text '[@]'; Sei Aussage Fest; Text '[@]'", "so fest"),
    ("Sei V N; Sei Ziel Hof.V; Text '[V]'; Wenn (Ziel nass) Text 'nass'", "Norden nass"),
    ("Sei Hof.N 0; Sei aRaum.S Stall; Wenn (Hof.N = 0) und (Hof.S = Stall) Text 'ja'", "ja"),
    (
        "ObjZust Fass leer; Text '[Fass.Zust]'; Sei Fass.Zust offen; Text '[Fass.Zust]'",
        "ganz leer offen",
    ),
    (
        "AttrWeg Ball rund; AttrHin Ei rund fest; ObjListe X (X rund); Text '[liste 1]'",
        "ein Fass und ein Ei",
    ),
    ("Schleife X (X rund); Text '[der X]'; Ende", "der Ball das Fass"),
    ("Solange (Z); Text '[Z]'; Dekr Z; Ende", "3 2 1"),
    ("Wenn (Z = 1) dann; Text 'a'; sonst; Wenn (Z = 3)\nText 'b'; Text 'c'; Ende", "b c"),
    ("Jenach Z; (1 2) Text 'a'; (3) Sei Z 4; Text 'b'; (4) Text 'c'; Ende", "b"),
    ("Jenach Z; (1) Text 'a'; (sonst) Text 'z'; Ende", "z"),
    ("Bed (Z) 'a'; Bed (I > 0) 'b'; Text 'c'", "b"),
    ("Text 'a'; Stop 'b'; Text 'c'", "a b"),
    (
        "ObjNach Ei auf Fass; ObjNach Fass hier; Wenn (Ei hier) und (Ei auf Fass) Stop 'oben'",
        "oben\n\nHier ist ein Fass. Auf dem Fass ist ein Ei.",
    ),
    ("ObjNach Ball Ei.Ort; Wenn (Ball in Fass) und /(Ball auf Fass) Text 'drin'", "drin"),
    ("Sei bSitz %liegen; Text 'Du [sitz]st' /* kein\n Text */ ! 'auch nicht\n", "Du liegst"),
    ("Gestorben 'Aus.'; Text 'nie'", "Aus.\n\n*** Du bist gestorben ***"),
    ("Inkr Pktzahl 5; Gewonnen", "*** Du hast gewonnen ***\nPunkte: 5"),
    ("Text 'Still.'; Schluss", "Still."),
];

pub const CONDITIONS: &[(&str, bool)] = &[
    ("(Z = 1 2 3)", true),
    ("(Z /= 1, K)", true),
    ("(Z < 3) oder (Z > 3)", false),
    ("(Z <= 3) und (Z >= 3)", true),
    ("(I)", true),
    ("/(Z)", false),
    ("(/X)", true),
    ("(Z) oder (Z) und\n(X)", true),
    ("((Z) oder (Z))\nund (X)", false),
    ("/((X) oder (X))", true),
    ("(Fass rund Behälter)", true),
    ("(Ball rund Behälter)", false),
    ("(Fass offen geschlossen)", true),
    ("(Fass rund /geschlossen)", false),
    ("(Fass.Zust = leer)", false),
    ("(Stall nass) und /(aRaum nass)", true),
    ("(Ball hier) und (Ball BeiMir)", true),
    ("(Ball angezogen) oder (Fass hier) oder (Ei Nirwana)", false),
    ("(Ei in Fass) und (Fass in Stall) und (Ball.Ort = BeiMir)", true),
    ("(Proz 100) und /(Proz 0)", true),
];

pub fn starting_with(rules: &str) -> String {
    format!("{WORLD}Aktion ANFANG\nAusf\n{rules}\nEndeAusf\n")
}

#[test]
fn statements() {
    for (rules, expected) in STATEMENTS {
        assert_eq!(replies(&starting_with(rules), &[])[0], *expected, "{rules}");
    }
}

#[test]
fn conditions() {
    for (condition, expected) in CONDITIONS {
        let source = starting_with(&format!("Wenn {condition} Text 'ja'"));
        assert_eq!(replies(&source, &[])[0] == "ja", *expected, "{condition}");
    }
}

pub fn long_choice() -> String {
    let cases: String = (0..300).map(|n| format!("({n}) Sei I {}; Text '{n}'\n", n + 1)).collect();
    starting_with(&format!("Sei I 149\nJenach I\n{cases}(sonst) Text 'z'\nEnde"))
}

#[test]
fn a_long_choice_runs_one_case() {
    assert_eq!(replies(&long_choice(), &[]), ["149"]);
}

#[test]
fn questions_wait_for_a_number() {
    let source = starting_with("Wahl Z 3; Text '[Z]'; Wahl Z 3 oder 0; Text '[Z]'");
    assert_eq!(replies(&source, &["", "2", ""])[2..], ["2", "0"]);
}

pub const TURN: &str = "
Flagge Stunden 23
Flagge Minuten 58
Raum Hof
VorAusf
  Text 'R<'
  (warten) Stop
EndeAusf
NachAusf; Text '>R'; EndeAusf
Obj A; Name 'Apfel' m; Ort Hof
VorAusf; (reiben lesen) Text '[selbst]<'; EndeAusf
NachAusf; (reiben) Text '>[selbst]'; EndeAusf
Obj B; Name 'Birne' f
VorAusf; Text '[selbst]<'; EndeAusf
NachAusf; Text '>[selbst]'; EndeAusf
Bef reiben; Verb 'reibe'; Syntax dasObj an demObj (Allg); Ausf; Text '[Befsatz]'; EndeAusf
Aktion Vorher; Ausf; Text 'V'; EndeAusf
Aktion Nachher; Ausf; Text 'N [Züge] [Zeit]'; EndeAusf
";

#[test]
fn a_turn_has_its_order() {
    check(
        TURN,
        &[
            (
                "reib den apfel an der birne",
                "V R< Apfel< Birne< Den Apfel an der Birne reiben. >R >Apfel >Birne N 1 23:59",
            ),
            ("warte", "V R< N 2 0:00"),
            ("öffne apfel", "V R< Der Apfel lässt sich nicht öffnen. N 3 0:01"),
        ],
    );
}

#[test]
fn a_move_after_the_command_is_described_too() {
    let source = "Raum A; Besch 'a'; Raum B; Besch 'b'
        Aktion Nachher; Ausf; Text 'Wind.'; GeheZu B; EndeAusf";
    check(source, &[("z", "Die Zeit vergeht. Wind.\n\nb"), ("z", "Die Zeit vergeht. Wind.")]);
}

#[test]
fn the_authors_names_hide_built_in_ones_only_where_both_fit() {
    let source = "Flagge W 2; Raum Lage; W Lage; Besch '[W]'
        Obj Licht; Name 'Licht' n; Attr Licht; Ort BeiMir";
    check(source, &[("w", "2")]);
}

#[test]
fn included_files_end_by_themselves_and_settings_shape_paragraphs() {
    let files = [
        ("a.adv", "#dat 'TEIL.ADV'\nRaum A\nBesch 'a[#]b[x][:]c'\nEnde\n'"),
        ("teil.adv", "Umgebung\nAbsatz 0 2\nAufz '-'\nEnde"),
    ];
    assert_eq!(support::play(&files, &[])[0].text().trim_end(), "a\n  b\n- c");
}
