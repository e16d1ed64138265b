//! A small story in Z-code, for the players' windows, keys and timers.

use super::{Folder, project, run};

/// A folder with `panel.z5`. It needs `inform6`.
pub fn panel() -> Folder {
    let folder = Folder::new();
    let source = project("tests/fixtures/panel.inf");
    run(folder.command("inform6").arg("-v5").arg(source).arg("panel.z5"), "").exits(0);
    folder
}
