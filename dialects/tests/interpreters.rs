//! Plays Z-code in Frotz and in Koine, which must agree.

use std::fs::{self, File};
use std::path::Path;
use std::process::Command;

/// What Frotz prints, prompts included. Koine must print the same words.
#[track_caller]
pub fn play(game: &Path, inputs: &[impl AsRef<str>]) -> String {
    let typed = game.with_file_name("inputs");
    fs::write(&typed, String::from_iter(inputs.iter().flat_map(|line| [line.as_ref(), "\n"])))
        .unwrap();
    let mut frotz = Command::new("/usr/games/dfrotz");
    frotz.args(["-q", "-m", "-w", "255"]).arg(game).current_dir(game.parent().unwrap());
    let output = frotz.stdin(File::open(typed).unwrap()).output().unwrap();
    let printed = String::from_utf8(output.stdout).unwrap();
    assert_eq!(letters(&in_koine(game, inputs)), letters(&printed));
    printed
}

fn in_koine(game: &Path, inputs: &[impl AsRef<str>]) -> String {
    let mut session = koine_dialects::play(game, fs::read(game).unwrap(), 1).unwrap();
    let mut printed = session.frame().text();
    for line in inputs {
        let frame = session.input(line.as_ref());
        assert!(!frame.rolled_back, "{:?}", frame.error);
        printed += &frame.text();
    }
    printed
}

/// Without the prompts, and the breaks that wrapping adds.
fn letters(text: &str) -> String {
    text.replace(|it: char| it.is_whitespace() || it == '>', "")
}
