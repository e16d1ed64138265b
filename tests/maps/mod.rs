//! `koine map`.

mod mazes;
mod sheet;

use crate::stories::HOUSE;
use crate::support::{Folder, assert_contains, corpus};
use sheet::Sheet;

fn map(name: &str, source: &str, output: &str) -> String {
    let folder = Folder::with(&[(name, source)]);
    folder.koine(&["map", name, "-o", output], "").exits(0);
    folder.read(output)
}

#[test]
fn ways_that_rules_open_are_dashed() {
    let source = format!("{HOUSE}if verb wait, here 1\nthen exit 5 3\n");
    let ways = [
        "\"1\" -> \"2\" [label=\"north\"];",
        "\"2\" -> \"3\" [label=\"climb\", style=dashed];",
        "\"1\" -> \"3\" [label=\"up\", style=dashed];",
    ];
    assert_contains(&map("a.adv", &source, "a.dot"), &ways);
    assert_contains(
        &map("a.adv", &source, "a.svg"),
        &["way fixed\" d", "way by-rule\" d", ">Hall<", ">Attic<", ">climb<"],
    );
}

/// The edges of [`HOUSE`] with more source, but for those of the house itself.
fn more_edges(source: &str) -> Vec<String> {
    let edges = |source: &str| {
        let dot = map("a.adv", source, "a.dot");
        let edges = dot.lines().filter(|line| line.contains(" -> "));
        Vec::from_iter(
            edges.map(|line| line.trim().replace('"', "").replace(", style=dashed];", "]")),
        )
    };
    let own = edges(HOUSE);
    edges(&format!("{HOUSE}{source}\n")).into_iter().filter(|edge| !own.contains(edge)).collect()
}

#[test]
fn each_command_stays_with_its_place() {
    assert_eq!(
        more_edges("if verb up, at 1\nor verb wear, noun lamp, at 2\nthen goto 3"),
        ["1 -> 3 [label=up]", "2 -> 3 [label=wear lamp]"]
    );
    assert_eq!(
        more_edges("if verb wait\n{+\nif not at 3\nthen sysmsg 8\ngoto 1\n}"),
        ["3 -> 1 [label=wait]"]
    );
}

#[test]
fn a_rule_that_needs_a_fixture_starts_wherever_that_can_be() {
    let hole = "[Nouns]\n#2,HOLE\n#3,RUG\n[Objects]\n#2,a hole,0,0\n#3,a rug,2,0\n[Actions]\n\
        if verb climb, noun hole, here 2\nthen goto 3\nif verb wait";
    for opening in
        [", at 2\nthen create 2", ", here 3\nthen create 2", "\nthen swap 2 3", "\nthen place 2 2"]
    {
        assert_eq!(more_edges(&format!("{hole}{opening}")), ["2 -> 3 [label=climb hole]"]);
    }
    assert_eq!(more_edges(&format!("{hole}\nthen create 2")), [" -> 3 [label=climb hole]"]);
}

#[test]
fn a_rule_that_needs_what_can_be_carried_starts_anywhere() {
    let source = format!("{HOUSE}if verb wait, present 1\nthen goto 3\n");
    assert_contains(&map("a.adv", &source, "a.dot"), &["\"\" -> \"3\" [label=\"wait\""]);
    assert_contains(&map("a.adv", &source, "a.svg"), &[">anywhere<", ">wait →\u{a0}3<"]);
}

#[test]
fn a_noun_that_is_known_by_its_first_letters_is_spelled_as_in_its_room() {
    // One rule: GO STA, where item 1 lies, leads to room 2.
    let database = r#"0 1 0 7 2 5 1 0 3 -1 0 0
        157 22 40 0 0 0 8100 0
        "AUT" "ANY" "GO" "NOR" "" "SOU" "" "EAS" "" "WES" "" "UP" "" "DOW" "" "STA"
        0 0 0 0 0 0 ""  0 0 0 0 0 0 "hall"  0 0 0 0 0 1 "loft"
        ""
        "Stamps/STA/" 2  "Steep stairs" 1"#;
    assert_contains(&map("a.dat", database, "a.dot"), &["\"1\" -> \"2\" [label=\"go stairs\""]);
}

#[test]
fn the_corpus_is_drawn_tidily() {
    for story in corpus() {
        let folder = Folder::new();
        folder.koine(&["map", &story.path, "-o", "a.svg"], "").exits(0);
        Sheet::read(&folder.read("a.svg")).assert_tidy();
    }
}

#[test]
fn a_long_title_is_wrapped_whole() {
    let title = "A WIDE WINDSWEPT MEADOW from which one can see the mill and the church and very little else";
    let svg = map("a.adv", &HOUSE.replace("#2,Yard", &format!("#2,{title}")), "a.svg");
    let sheet = Sheet::read(&svg);
    let lines = &sheet.rooms[1].title;
    assert_eq!(lines.join(" "), title);
    assert!(lines.iter().all(|line| line.len() <= 24), "{lines:?}");
    sheet.assert_tidy();
}

#[test]
fn a_book_is_drawn_by_its_links() {
    let book = "@A\nDATA \"はじまり\\n\\L[@B]go\\0\\C[K]\\L[@C]secret\",\"\"\n@B\nDATA \"\\F[K]b\\L[B:@A]\",\"\"\n@C\nDATA \"c\",\"\"\n";
    let ways = [
        "はじまり",
        "\"@A\" -> \"@B\" [label=\"go\"];",
        "\"@A\" -> \"@C\" [label=\"secret\", style=dashed];",
        "\"@B\" -> \"@A\" [label=\"back\"];",
    ];
    assert_contains(&map("a.prg", book, "a.dot"), &ways);
}

#[test]
fn every_link_of_a_branching_book_is_a_line_downwards() {
    // Each of the first 13 pages leads to three more.
    let page = |page: usize| {
        let links = (3 * page + 1..=3 * page + 3).filter(|_| page < 13);
        let links = String::from_iter(links.map(|to| format!("\\L[@P{to}]on\\0")));
        format!("@P{page}\nDATA \"Page\\n{links}\",\"\"\n")
    };
    let svg = map("a.prg", &String::from_iter((0..40).map(page)), "a.svg");
    let sheet = Sheet::read(&svg);
    sheet.assert_tidy();
    assert_eq!(sheet.lines_downwards(), 39);
}

#[test]
fn names_never_become_markup() {
    let source = HOUSE.replace("#1,Hall", "#1,<b>\"&\x07");
    assert_contains(&map("a.adv", &source, "a.svg"), &["&lt;b&gt;"]);
    assert_contains(&map("a.adv", &source, "a.dot"), &["[label=\"<b>\\\"&amp;\""]);
}

#[test]
fn the_format_must_be_known() {
    Folder::with(&[("a.adv", HOUSE)]).koine(&["map", "a.adv", "-o", "a.png"], "").exits(2);
}
