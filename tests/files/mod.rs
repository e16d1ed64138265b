//! A story reads nothing outside its folder, and an output replaces nothing of another kind.

mod copies;
mod fence;
mod outputs;

use std::fs;

use crate::support::{Folder, Run};

const GAME: &str = "@eng.adh\n[Locations]\n#1,Hall,,0,2\nA hall.\n#2,Yard,,0\nA yard.\n\
    [Verbs]\n#30,DIG\n[Actions]\nif verb dig, at 2\nthen quit\n";
const PNG: &[u8] = b"\x89PNG\r\n\x1a\nDECOY";

fn showing(picture: &str) -> String {
    GAME.replace("#1,Hall,", &format!("#1,Hall,{picture}"))
}

/// Runs a command line that needs no quotes.
fn koine(folder: &Folder, line: &str) -> Run {
    folder.koine(&Vec::from_iter(line.split(' ')), "")
}

fn link(folder: &Folder, name: &str, target: &str) {
    fs::create_dir_all(folder.path(name).parent().unwrap()).unwrap();
    std::os::unix::fs::symlink(target, folder.path(name)).unwrap();
}

/// Everything in a subfolder, in order.
fn listing(folder: &Folder, name: &str) -> Vec<String> {
    let entries = fs::read_dir(folder.path(name)).unwrap().flatten();
    let mut names = Vec::from_iter(entries.map(|it| it.file_name().into_string().unwrap()));
    names.sort();
    names
}
