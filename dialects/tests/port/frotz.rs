//! Compiles a port with Inform's standard library, and plays it.

use std::fs;
use std::path::Path;
use std::process::Command;

/// Where Debian's `inform6-library` is.
pub const LIBRARY: &str = "/usr/share/inform6/library";

/// Compiles the source for a format such as `-G`, and gives what the compiler says of it.
pub fn compile(source: &str, format: &str, folder: &Path) -> String {
    let porter = koine_dialects::writer("inform6").unwrap().porter().unwrap();
    for (name, text) in [("a.inf", source), porter.companion().unwrap()] {
        fs::write(folder.join(name), text).unwrap();
    }
    let arguments = [format, &format!("+{LIBRARY}"), "a.inf", "game"];
    let run = Command::new("inform6").args(arguments).current_dir(folder).output().unwrap();
    let said = String::from_utf8_lossy(&run.stdout).into_owned();
    assert!(run.status.success(), "{said}");
    said
}

/// What is printed before each prompt.
pub fn play(source: &str, inputs: &[String]) -> Vec<String> {
    let folder = tempfile::tempdir().unwrap();
    compile(source, "-v8", folder.path());
    let inputs = Vec::from_iter(inputs.iter().map(String::as_str));
    let printed = crate::interpreters::both(&folder.path().join("game"), &inputs);
    assert!(!printed.contains("[**") && !printed.contains("Library error"), "{printed}\n{source}");
    printed.split("\n>").flat_map(|reply| reply.split("(1-")).map(super::squeezed).collect()
}
