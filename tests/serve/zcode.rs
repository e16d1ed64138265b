//! The screen's size, keys, ticks and a story's own transcript.

use serde_json::{Value, json};

use super::client::Server;
use crate::support::{Folder, assert_contains, project};

const SIZE: &str = r#"
[ Main key;
  for (::) {
    if (key ~= 'x') print 0->33, " by ", 0->32, "^";
    @read_char 1 1 Tick -> key;
  }
];
[ Tick; rfalse; ];
"#;

#[test]
#[ignore = "needs inform6"]
fn the_story_is_told_its_room() {
    let folder = Folder::with(&[("size.inf", SIZE)]);
    let server = Server::start(&folder, "size.inf");
    let text = |update: &Value| update["frame"]["text"].as_str().unwrap().trim().to_owned();
    assert_eq!(text(&server.open().update), "80 by 24");
    let opening = server.post("/games?columns=60&rows=40", "").json();
    assert_eq!(text(&opening), "60 by 40");
    for (query, size) in [
        ("columns=70&rows=30", "70 by 30"),
        ("", "70 by 30"),
        ("columns=wide&rows=-1", "70 by 30"),
        ("columns=0&rows=65535", "40 by 254"),
    ] {
        let path = format!("/games/{}?{query}", opening["game"].as_str().unwrap());
        assert_eq!(text(&server.post(&path, r#"{"input": "/key a"}"#).json()), size, "{query}");
    }
}

#[test]
#[ignore = "needs inform6"]
fn the_log_leaves_out_keys_and_ticks_that_print_nothing() {
    let folder = Folder::with(&[("size.inf", SIZE)]);
    let server = Server::start(&folder, "size.inf");
    let mut tab = server.open();
    tab.play(&["/key x", "/timer", "/key a", "/timer", "/key x"]);
    assert_eq!(tab.update["turns"][0]["entries"], json!([]));
    assert_eq!(tab.look().update["turns"].as_array().unwrap().len(), 2);
}

#[test]
#[ignore = "needs inform6 and its library"]
fn the_storys_transcript_is_a_download() {
    let folder = Folder::new();
    let server = Server::start(&folder, &project("corpus/bees/bees.inf").display().to_string());
    let mut tab = server.open();
    tab.play(&["/key space", "script", "walk.txt"]);
    assert_eq!(tab.update["download"], "walk.txt");
    tab.play(&["north", "/transcript off"]);
    assert_eq!(tab.update["ends_script"], false);
    tab.play(&["unscript"]);
    assert_eq!(tab.update["ends_script"], true);
    assert!(!folder.path("walk.txt").exists());
    assert_contains(&tab.transcript(), &["Pound Lane", "> north", "flowerpots"]);
}
