//! Z-code, Blorbs and Inform source, as files that are served.

use super::client::{Server, edit};
use crate::support::{Folder, assert_contains};
use crate::zcode_files::{JPEG, TALLY, blorb, with_tally};

#[test]
fn a_blorb_gives_its_cover_title_and_author() {
    let folder = Folder::new();
    folder.write("a.zblorb", blorb());
    folder.write("cover.jpg", "not the story's");
    let server = Server::start(&folder, "a.zblorb");
    let story = &server.open().update["story"];
    assert_eq!(
        [&story["title"], &story["author"], &story["cover"]],
        ["Tally", "A. Clerk", "cover.jpg"]
    );
    assert_eq!(server.get("/picture?name=cover.jpg").body, JPEG);
}

#[test]
fn a_tab_restores_by_name_and_never_by_path() {
    let folder = with_tally("a.z5");
    folder.play(&["a.z5", "--saves", "saves"], &["count", "save", "x"]);
    let server = Server::start(&folder, "a.z5");
    assert_contains(server.open().play(&["restore", "saves/a.x.qzl", "count"]), &["tally is 1."]);
    assert_contains(server.open().play(&["restore", "x", "count"]), &["tally is 2."]);
}

#[test]
#[ignore = "needs inform6"]
fn an_edit_of_an_included_file_is_compiled_and_replayed() {
    let folder = Folder::with(&[("a.inf", "Include \"parts/all.h\";"), ("parts/all.h", TALLY)]);
    let server = Server::start(&folder, "a.inf");
    let mut tab = server.open();
    tab.play(&["count", "count"]);
    edit(&folder, "parts/all.h", &TALLY.replace("++tally", "++talyl"));
    assert_contains(tab.look().update["problems"][0].as_str().unwrap(), &["parts/all.h:17:"]);
    edit(&folder, "parts/all.h", &TALLY.replace("The tally is", "The sum is"));
    assert_contains(tab.look().text(), &["The sum is 2."]);
}
