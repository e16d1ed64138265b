//! Follows the tutorial: saves its files, makes its edits, and runs its commands.

use std::fs;

use crate::support::{Folder, project};

/// The lines of a block that begin with this sign, without it.
fn marked(block: &str, sign: &str) -> String {
    block.lines().filter_map(|line| line.strip_prefix(sign)).map(|it| format!("{it}\n")).collect()
}

#[test]
fn the_tutorial_shows_what_koine_prints() {
    let (page, folder) = (fs::read_to_string(project("docs/tutorial.md")).unwrap(), Folder::new());
    let mut commands = Vec::new();
    for block in page.split("```").skip(1).step_by(2) {
        let (label, block) = block.split_once('\n').unwrap();
        match label.split_once(' ') {
            Some(("diff", file)) => {
                let (text, old) = (folder.read(file), marked(block, "-"));
                assert_eq!(text.matches(&old).count(), 1, "{old}");
                folder.write(file, text.replace(&old, &marked(block, "+")));
            }
            Some((_, file)) => folder.write(file, block),
            None => {
                let (command, shown) = block.split_once('\n').unwrap();
                let args = Vec::from_iter(command.strip_prefix("$ koine ").unwrap().split(' '));
                let run = folder.koine(&args, &marked(shown, "> "));
                assert_eq!((run.err + &run.out).trim_end(), shown.trim_end(), "{command}");
                commands.push(args[0]);
            }
        }
    }
    assert_eq!(commands, ["check", "ferry.adv", "solve", "solve", "test"]);
}
