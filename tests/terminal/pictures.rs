//! Pictures in the full-screen player.

use image::{Rgb, RgbImage};
use vt100::Color;

use super::pty::*;
use super::{USUAL, play, tower};
use crate::support::{Folder, ptc};

pub const RED: [u8; 3] = [200, 0, 0];
pub const GREEN: [u8; 3] = [0, 200, 0];

fn paint(folder: &Folder, name: &str, (width, height): (u32, u32), colour: [u8; 3]) {
    RgbImage::from_pixel(width, height, Rgb(colour)).save(folder.path(name)).unwrap();
}

pub fn has(pty: &Pty, [red, green, blue]: [u8; 3]) -> bool {
    pty.cells().any(|cell| cell.bgcolor() == Color::Rgb(red, green, blue))
}

#[test]
fn each_place_shows_its_picture_in_half_blocks() {
    for cells in [USUAL, (140, 40), (50, 40)] {
        let folder = tower();
        paint(&folder, "hall.png", (96, 64), RED);
        paint(&folder, "yard.png", (96, 64), GREEN);
        let mut pty = play(&folder, cells);
        assert!(has(&pty, RED));
        assert!(has(pty.send("ring\r").shows("number 1"), RED));
        pty.send("n\r").until("the yard", |pty| has(pty, GREEN) && !has(pty, RED));
        pty.send("/undo\r").until("the hall", |pty| has(pty, RED) && !has(pty, GREEN));
    }
}

#[test]
fn a_bad_picture_is_left_out() {
    let spoilers: [fn(&Folder); 3] = [
        |_| {},
        |folder| folder.write("yard.png", b"\x89PNG\r\n\x1a\n and no more"),
        |folder| paint(folder, "yard.png", (4097, 8), RED),
    ];
    for spoil in spoilers {
        let folder = tower();
        paint(&folder, "hall.png", (96, 64), RED);
        spoil(&folder);
        assert!(!has(play(&folder, USUAL).send("n\r").shows("A muddy yard.").prompts(""), RED));
    }
}

#[test]
fn the_terminal_is_not_asked_without_a_picture() {
    assert!(!play(&tower(), USUAL).written().contains("\x1b[5n"));
}

/// With this reply the program writes the escape sequence, and RING is played.
#[track_caller]
fn check(reply: &'static str, sequence: &str) {
    let folder = tower();
    paint(&folder, "hall.png", (96, 64), RED);
    let mut pty = Pty::koine(&folder, USUAL, &["tower.adv"]);
    pty.reply = reply;
    pty.shows("Exits: north").send("ng\r").shows("number 1");
    assert!(pty.written().contains(sequence));
}

#[test]
fn the_terminal_s_own_graphics_are_used_and_no_key_is_lost() {
    check("r\x1b[?62;4c\x1b[6;16;8ti\x1b[0n", "\x1bP");
    check("\x1b_Gi=31;OK\x1b\\ri\x1b[6;16;8t\x1b[0n", "\u{10eeee}");
}

#[test]
fn a_terminal_that_does_not_answer_gets_half_blocks() {
    check("ri", "48;2;200;0;0");
}

#[test]
fn a_picture_from_the_console_is_shown() {
    let folder = Folder::with(&[("book.prg", "@A\nDATA \"\\I[MAP,0]A map.\\L[@A]Again\",\"\"\n")]);
    folder.write("RGRP000.PTC", ptc::export("MAP", &ptc::picture(|_, _| 67)));
    Pty::koine(&folder, USUAL, &["book.prg"]).until("the map", |pty| has(pty, [255, 0, 0]));
}

#[test]
fn a_cover_stands_above_the_opening() {
    let folder = Folder::new();
    paint(&folder, "cover.jpg", (64, 64), [0; 3]);
    let cover = std::fs::read(folder.path("cover.jpg")).unwrap();
    folder.write("a.zblorb", crate::zcode_files::blorb_with(&cover));
    let mut pty = Pty::koine(&folder, USUAL, &["a.zblorb"]);
    assert!(has(pty.prompts(""), [0; 3]));
    pty.send("x\r").until("no cover", |pty| !has(pty, [0; 3]));
}
