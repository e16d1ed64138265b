//! What a published page hands to its module: requests, and the claims in the browser.

use koine_core::{Machine, Timestamp};
use koine_dialects::{Assets, MemoryFiles, Pack, bundle};
use koine_web::{Request, Standalone};

/// Each line is a claim, and also a path below a game with a space and a body after it.
pub fn requests(machine: &Machine, text: &str) {
    static BUNDLE: std::sync::OnceLock<Vec<u8>> = std::sync::OnceLock::new();
    let bundle = BUNDLE.get_or_init(|| {
        let files = MemoryFiles::default();
        let pack = Pack::encode(machine.story(), Assets::new(&files, "story".as_ref()));
        bundle::of_pack(&pack.expect("the story packs").bytes, <[u8]>::to_vec)
            .expect("a new pack opens")
    });
    let mut site = Standalone::open(bundle, "story".into(), 1, None).expect("a new bundle opens");
    site.claim(&Vec::from_iter(text.lines().map(String::from)), "/");
    let mut ask = |method, target: &str, body: &str| {
        site.answer(Request { method, target, body: body.as_bytes() }, Timestamp(1)).body
    };
    let opening = ask("POST", "/games", "");
    let game = String::from_utf8_lossy(&opening[r#"{"game":""#.len()..][..32]).into_owned();
    for line in text.lines() {
        let (path, body) = line.split_once(' ').unwrap_or((line, ""));
        ask("GET", path, "");
        ask(if body.is_empty() { "GET" } else { "POST" }, &format!("/games/{game}{path}"), body);
    }
}
