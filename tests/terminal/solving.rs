//! The meter of `koine solve`, and Ctrl-C.

use super::{Folder, Pty};
use crate::support::assert_contains;

/// Its states never run out, and the first input can end it.
const ENDLESS: &str = "@eng.adh\n[Locations]\n#1,Cell\n[Verbs]\n#30,PRAY\n#31,EAT\n[Vars]\na,b\n\
    [Events]\nthen inc a\n[Actions]\nif verb pray\nthen quit\nif verb eat\nthen inc b\nif eq a b\nthen inc b\n";
const CTRL_C: &str = "\x03";

/// Presses Ctrl-C once the meter shows an ending.
fn interrupt(folder: &Folder, flags: &[&str]) -> Pty {
    let mut pty = Pty::koine(folder, (400, 24), &[&["solve", "cell.adv"], flags].concat());
    pty.shows("% of the budget: 1 ending").send(CTRL_C);
    pty
}

#[test]
fn ctrl_c_gives_the_report_and_the_walkthrough() {
    let folder = Folder::with(&[("cell.adv", ENDLESS)]);
    let mut pty = interrupt(&folder, &["-o", "way.txt"]);
    assert!(pty.shows("Wrote `way.txt`").ends().success());
    assert_contains(&pty.text(), &["incomplete", "It was interrupted.", "Ending 1", "pray"]);
    assert!(!pty.text().contains("budget"), "{}", pty.text());
    assert_eq!(folder.read("way.txt"), "pray\n");
    assert!(interrupt(&folder, &["--json"]).shows(r#""limit":"interrupted""#).ends().success());
}

#[test]
fn a_second_ctrl_c_kills() {
    let folder = Folder::with(&[("cell.adv", ENDLESS)]);
    // Nobody reads the pipe, so it waits there for ever.
    assert!(folder.command("mkfifo").arg("pipe").status().unwrap().success());
    let mut pty = interrupt(&folder, &["-o", "pipe"]);
    pty.shows("It was interrupted.");
    std::thread::sleep(std::time::Duration::from_millis(100));
    assert!(pty.send(CTRL_C).ends().signal().is_some());
}
