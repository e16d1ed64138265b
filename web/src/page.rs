//! The page's files, which are built in.

use koine_core::Locale;

use crate::Response;

macro_rules! files {
    ($($name:literal),* $(,)?) => {
        &[$(($name, include_str!(concat!("../page/", $name)))),*]
    };
}

/// Style sheets apply in this order.
static FILES: &[(&str, &str)] = files![
    "index.html",
    "icon.svg",
    "page.css",
    "text.css",
    "screens.css",
    "window.css",
    "api.js",
    "arrange.js",
    "asides.js",
    "choices.js",
    "clicks.js",
    "colours.js",
    "diagrams.js",
    "dialogs.js",
    "dom.js",
    "fixed.js",
    "grid.js",
    "keys.js",
    "links.js",
    "locale.js",
    "log.js",
    "main.js",
    "music.js",
    "outbox.js",
    "pictures.js",
    "prompt.js",
    "runs.js",
    "screens.js",
    "settings.js",
    "stage.js",
    "text.js",
    "timer.js",
    "toolbar.js",
    "transport.js",
    "turns.js",
    "window.js",
];

const HTML: &str = "text/html; charset=utf-8";

/// The page for a server, which has its other files under `/page/`.
pub fn served(locale: Locale) -> Response {
    let sheets =
        files(".css").map(|(name, _)| format!(r#"<link rel="stylesheet" href="/page/{name}">"#));
    let others = [
        "<title>Koine</title>",
        r#"<link rel="icon" href="/page/icon.svg">"#,
        r#"<script type="module" src="/page/main.js"></script>"#,
    ];
    let head = Vec::from_iter(sheets.chain(others.map(String::from)));
    Response::ok(HTML, document(locale, &head, &[]).into_bytes())
}

/// One of those files.
pub fn served_file(name: &str) -> Response {
    let Some((_, content)) = files("").find(|(own, _)| *own == name) else {
        return Response::not_found();
    };
    let media_type = match name.rsplit('.').next() {
        Some("html") => HTML,
        Some("css") => "text/css; charset=utf-8",
        Some("svg") => "image/svg+xml",
        _ => "text/javascript; charset=utf-8",
    };
    Response::ok(media_type, content.as_bytes())
}

/// The names and contents of the files whose names end so.
pub(crate) fn files(ending: &str) -> impl Iterator<Item = (&'static str, &'static str)> {
    FILES.iter().copied().filter(move |(name, _)| name.ends_with(ending))
}

/// The page with these elements in its head and at its end. It brings its texts along, since it must
/// be able to say that its site does not answer.
pub(crate) fn document(locale: Locale, head: &[String], tail: &[String]) -> String {
    let texts = locale.page_texts();
    let no_script = texts.get("page-needs-script").map(|text| escaped(text));
    include_str!("../page/index.html")
        .replace("{locale}", locale.tag())
        .replace("{no-script}", &no_script.unwrap_or_default())
        .replace("{texts}", &escaped(&serde_json::to_string(&texts).unwrap_or_default()))
        // Last, so that no title is taken for a placeholder. Escaped text holds no tags.
        .replace("<!-- head -->", &head.join("\n  "))
        .replace("</body>", &format!("{}\n</body>", tail.join("\n")))
}

/// Text for an element, or for an attribute in double quotes.
pub(crate) fn escaped(text: &str) -> String {
    text.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;").replace('"', "&quot;")
}
