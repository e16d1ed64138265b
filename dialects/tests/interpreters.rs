//! Plays Z-code in Frotz and in Koine.

use std::fs::{self, File};
use std::path::Path;
use std::process::Command;

use koine_core::Item;
use koine_formatter::{Paragraph, plain_text};

/// Gives what a game prints for some inputs.
pub type Interpreter = fn(&Path, &[&str]) -> String;

/// What Frotz prints. Koine must print the same letters, but for bold ones, which Debian's dfrotz
/// may leave out.
#[track_caller]
pub fn both(game: &Path, inputs: &[&str]) -> String {
    let letters = |text: &str| text.replace(|it: char| it.is_whitespace() || it == '>', "");
    let printed = frotz(game, inputs);
    let theirs = letters(&printed);
    let mut rests = vec![&*theirs];
    for run in paragraphs(game, inputs).iter().flat_map(Paragraph::runs) {
        let before = std::mem::take(&mut rests);
        rests.extend(before.iter().filter_map(|rest| rest.strip_prefix(&letters(&run.text))));
        rests.extend(before.iter().filter(|_| run.bold));
        assert!(!rests.is_empty(), "Koine has {:?} where Frotz has {before:?}", run.text);
        rests.sort_by_key(|rest| rest.len());
        rests.dedup();
    }
    assert!(rests.contains(&""), "only Frotz has {rests:?}");
    printed
}

pub fn frotz(game: &Path, inputs: &[&str]) -> String {
    let typed = game.with_file_name("inputs");
    fs::write(&typed, String::from_iter(inputs.iter().flat_map(|line| [line, "\n"]))).unwrap();
    let mut frotz = Command::new("/usr/games/dfrotz");
    frotz.args(["-q", "-m", "-w", "255"]).arg(game).current_dir(game.parent().unwrap());
    let output = frotz.stdin(File::open(typed).unwrap()).output().unwrap();
    String::from_utf8(output.stdout).unwrap()
}

pub fn koine(game: &Path, inputs: &[&str]) -> String {
    plain_text(&paragraphs(game, inputs))
}

fn paragraphs(game: &Path, inputs: &[&str]) -> Vec<Paragraph> {
    let mut session = koine_dialects::play(game, fs::read(game).unwrap(), 1).unwrap();
    let mut items = session.frame().items.clone();
    for line in inputs {
        let frame = session.input(line);
        assert!(!frame.rolled_back, "{:?}", frame.error);
        items.extend_from_slice(&frame.items);
    }
    items.iter().filter_map(Item::paragraph).cloned().collect()
}
