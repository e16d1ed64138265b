//! `koine map`.

use crate::stories::HOUSE;
use crate::support::{Folder, assert_contains};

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
fn names_never_become_markup() {
    let source = HOUSE.replace("#1,Hall", "#1,<b>\"&\x07");
    assert_contains(&map("a.adv", &source, "a.svg"), &["&lt;b&gt;"]);
    assert_contains(&map("a.adv", &source, "a.dot"), &["[label=\"<b>\\\"&amp;\""]);
}

#[test]
fn the_format_must_be_known() {
    Folder::with(&[("a.adv", HOUSE)]).koine(&["map", "a.adv", "-o", "a.png"], "").exits(2);
}
