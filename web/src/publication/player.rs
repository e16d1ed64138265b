//! The page's styles and scripts, and the WebAssembly module, as small as text can hold them.
//! `published/start.js` unpacks them.

use std::io::Read;

use flate2::Compression;
use flate2::read::GzEncoder;

use crate::page::files;

const MODULE: &[u8] = include_bytes!("../../built/player.wasm.gz");

/// They come after the page's own, so this `transport.js` replaces the server's.
const SCRIPTS: [(&str, &str); 4] = [
    ("transport.js", include_str!("../../published/transport.js")),
    ("keeping.js", include_str!("../../published/keeping.js")),
    ("unpacking.js", include_str!("../../published/unpacking.js")),
    ("player.js", include_str!("../../built/player.js")),
];

/// The player's elements around the story's. The game starts when the last of them has arrived.
pub fn around(story: String) -> [String; 5] {
    let data = |id, zipped: &[u8]| {
        let (size, text) = (zipped.len(), base_91(zipped));
        format!(r#"<script type="application/gzip" id="{id}" data-size="{size}">{text}</script>"#)
    };
    let start = format!("<script>\n{}</script>", bare(include_str!("../../published/start.js")));
    let end = r#"<template id="arrived"></template>"#.into();
    [start, story, data("page", &page()), data("module", MODULE), end]
}

/// Gzipped JSON with the styles and the scripts. Each script has the name `koine/FILE`, since one
/// without an address of its own can import only by such a name.
fn page() -> Vec<u8> {
    let entry = |(name, script): (&str, &str)| {
        let beginnings = ["from \"./", "from \"../page/", "from \"../built/"];
        let renamed = |script: String, old| script.replace(old, "from \"koine/");
        (format!("koine/{name}"), beginnings.into_iter().fold(bare(script), renamed).into())
    };
    let scripts = serde_json::Map::from_iter(files(".js").chain(SCRIPTS).map(entry));
    let styles = String::from_iter(files(".css").map(|(_, sheet)| bare(sheet)));
    let all = serde_json::json!({ "styles": styles, "scripts": scripts });
    let mut zipped = Vec::new();
    // Reading from memory cannot fail.
    _ = GzEncoder::new(all.to_string().as_bytes(), Compression::best()).read_to_end(&mut zipped);
    zipped
}

/// Without the comments that have their lines to themselves, and without indentation. No string in
/// the page's code runs over several lines.
fn bare(code: &str) -> String {
    let mut is_in_comment = false;
    let is_code = |line: &&str| {
        let (is_comment, end) = (is_in_comment || line.starts_with("/*"), line.find("*/"));
        is_in_comment = is_comment && end.is_none();
        !(line.starts_with("//") || is_comment && end.is_none_or(|end| end + 2 == line.len()))
    };
    code.lines().map(str::trim).filter(is_code).flat_map(|line| [line, "\n"]).collect()
}

/// Two characters for each 13 bits, least significant first. Base64 would be a twelfth longer.
/// The digits run from `#`, with `~` for `<`.
fn base_91(bytes: &[u8]) -> String {
    let digit = |value: u32| match char::from(b'#' + value as u8) {
        '<' => '~',
        other => other,
    };
    let (mut text, mut bits, mut count) = (String::new(), 0, 0);
    for (left, &byte) in (0..bytes.len()).rev().zip(bytes) {
        (bits, count) = (bits | u32::from(byte) << count, count + 8);
        while count >= 13 || left == 0 && count > 0 {
            let group = bits % (1 << 13);
            text.extend([digit(group % 91), digit(group / 91)]);
            (bits, count) = (bits >> 13, count - 13);
        }
    }
    text
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_whole_lines_of_comment_go() {
        let code = "// a\n/**\n * b\n */\n  /** c */\n  /** @type {T} */ (d); // e\n* { f }\n";
        assert_eq!(bare(code), "/** @type {T} */ (d); // e\n* { f }\n");
    }
}
