//! Links, buttons and two screens of pictures.

use image::{Rgb, RgbImage};

use super::pictures::{GREEN, RED, has};
use super::pty::*;
use super::{SMALLEST, USUAL};
use crate::support::Folder;

const BOOK: &str = r#"@START
DATA "A crossing.\n\L[@WOOD]Into the wood\n\L[@LAKE]To the lake\n\L[R:@LONG]"
DATA ""
@WOOD
DATA "\I[CARDS,0,0,0,31,31,100,40]Tall trees.\n\L[@LAKE]Downhill\n\L[B:@START]\L[L:@LAKE]"
DATA ""
@LAKE
DATA "\I[CARDS,1,32,0,63,31,8,8]Still water. ｶﾞｯｺｳ\n\L[@START]Home"
DATA ""
@LONG
DATA "\L[@WOOD]First\n1\n2\n3\n4\n5\n6\n7\n8\n9\n10\n11\n12\n13\n14\n\L[@LAKE]Last"
DATA ""
"#;

fn open(folder: &Folder, cells: (u16, u16)) -> Pty {
    folder.write("book.prg", BOOK);
    let cards = RgbImage::from_fn(64, 32, |x, _| Rgb(if x < 32 { RED } else { GREEN }));
    cards.save(folder.path("CARDS.png")).unwrap();
    let mut pty = Pty::koine(folder, cells, &["book.prg"]);
    pty.shows("[2]To the lake");
    pty
}

/// From the first page, each group of keys leads to a page with that text.
#[track_caller]
fn check(steps: &[(&[&str], &str)]) {
    for cells in [USUAL, SMALLEST] {
        let folder = Folder::new();
        let mut pty = open(&folder, cells);
        for (keys, expected) in steps {
            pty.send(&keys.concat()).shows(expected);
        }
    }
}

#[test]
fn links_are_chosen_by_number_text_arrows_and_tab() {
    check(&[(&["2\r"], "Still water."), (&["home\r"], "A crossing.")]);
    check(&[(&[DOWN, "\r"], "Tall trees.")]);
    check(&[(&[UP, "\r"], "Still water.")]);
    check(&[(&["\t\t\t\x1b[Z\r"], "Still water.")]);
    check(&[(&["9\r"], "not on offer"), (&["\t\r"], "Tall trees.")]);
}

#[test]
fn buttons_have_keys() {
    check(&[(&[], "←  prev"), (&["1\r"], "Tall"), (&[ESCAPE], "crossing"), (&[RIGHT], "[1]First")]);
    check(&[(&["1\r", LEFT], "Still water.")]);
}

#[test]
fn the_mouse_follows_links_and_presses_buttons() {
    let folder = Folder::new();
    let mut pty = open(&folder, USUAL);
    pty.click("the wood")
        .shows("Tall trees.")
        .hides("A crossing.")
        .click("back")
        .shows("A crossing.");
}

#[test]
fn the_chosen_link_is_marked_and_scrolled_to() {
    let folder = Folder::new();
    let mut pty = open(&folder, SMALLEST);
    let is_marked = |text| move |pty: &Pty| pty.cell(text).is_some_and(vt100::Cell::inverse);
    pty.send(RIGHT).shows(" more ").send("\t").until("First", is_marked("First"));
    pty.send(" ").prompts("").send("\t").until("Last", is_marked("Last"));
    pty.send("\t").until("First", is_marked("First")).send("\r").shows("Tall trees.");
}

#[test]
fn a_link_in_view_is_followed_before_the_page_ends() {
    let folder = Folder::new();
    open(&folder, SMALLEST).send(RIGHT).shows(" more ").send("1\r").shows("Tall trees.");
}

#[test]
fn empty_lines_at_the_end_of_a_page_take_no_room() {
    let folder = Folder::with(&[("book.prg", "@A\nDATA \"\\L[@A]Again\\n\\n\"\nDATA \"\"\n")]);
    Pty::koine(&folder, SMALLEST, &["book.prg"]).shows("[1]Again\n >");
}

#[test]
fn the_upper_screen_keeps_its_cutouts_and_the_lower_is_wiped() {
    let folder = Folder::new();
    let mut pty = open(&folder, USUAL);
    let colours = |pty: &Pty| (has(pty, RED), has(pty, GREEN));
    assert_eq!(colours(pty.send("1\r").shows("Tall trees.")), (true, false));
    assert_eq!(colours(pty.send("1\r").shows("Still water.")), (true, true));
    assert_eq!(colours(pty.send("1\r").shows("A crossing.")), (true, false));
    pty.send("\x03").ends();
    let mut pty = Pty::koine(&folder, USUAL, &["book.prg"]);
    assert_eq!(colours(pty.shows("Resume?").send("y").prompts("")), (true, false));
    pty.send("/restart\r").until("no picture", |pty| !has(pty, RED));
}

#[test]
fn a_double_click_follows_one_link() {
    let folder = Folder::new();
    let mut pty = open(&folder, USUAL);
    let (row, column) = pty.position("Into the wood").unwrap();
    let click = format!("\x1b[<0;{0};{1}M\x1b[<0;{0};{1}m", column + 1, row + 1);
    pty.send(&click.repeat(2)).send("/undo\r").shows("[Undone. Taken back: Into the wood]");
}

#[test]
fn undo_and_loading_take_the_upper_screen_back() {
    let folder = Folder::new();
    let mut pty = open(&folder, USUAL);
    for back in ["/undo\r", "/load\r"] {
        pty.send("/save\r2\r").until("the lake", |pty| has(pty, GREEN));
        pty.send(back).until("no picture", |pty| !has(pty, GREEN));
    }
}
