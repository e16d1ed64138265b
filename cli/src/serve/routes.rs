//! Who may ask, and for what. `docs/browser.md` lists the routes.

use std::ops::DerefMut;

use koine_core::{GameId, Locale, Message, ScreenSize, Words};

use super::http::{Request, Response, Status, TEXT};
use super::site::Site;

const HTML: &str = "text/html; charset=utf-8";

macro_rules! page {
    ($($name:literal),* $(,)?) => {
        &[$(($name, include_str!(concat!("../../../web/page/", $name)))),*]
    };
}

static PAGE: &[(&str, &str)] = page![
    "index.html",
    "icon.svg",
    "page.css",
    "screens.css",
    "window.css",
    "api.js",
    "choices.js",
    "clicks.js",
    "dialogs.js",
    "dom.js",
    "fixed.js",
    "grid.js",
    "keys.js",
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
    "turns.js",
    "window.js",
];

/// `site` is called only for a request that needs the story.
pub fn answer<S: DerefMut<Target = Site>>(request: &Request, site: impl Fn() -> S) -> Response {
    if !is_local(request) {
        return Response::text(Status::Forbidden, "Koine answers only its own page, on localhost.");
    }
    let name = request.parameter("name").unwrap_or_default();
    let path: Vec<_> = request.path.split('/').skip(1).collect();
    let found = match (request.method.as_str(), path.as_slice()) {
        ("GET", [""]) => Some(front_page(site().locale())),
        ("GET", ["page", name]) => page_file(name),
        ("GET", ["picture"]) => site().picture(&name).map(|bytes| {
            Response::ok(
                if bytes.starts_with(b"\x89PNG") { "image/png" } else { "image/jpeg" },
                bytes,
            )
        }),
        ("GET", ["music"]) => site().music(&name).map(|(file, bytes)| {
            Response::ok(if file.ends_with(".ogg") { "audio/ogg" } else { "audio/mpeg" }, bytes)
        }),
        ("POST", ["games"]) => Some(new_game(request, &mut site())),
        (method, ["games", id, rest @ ..]) => {
            id.parse().ok().and_then(|id| game(request, (method, id, rest), &mut site()))
        }
        _ => None,
    };
    found.unwrap_or_else(|| Response::text(Status::NotFound, "There is no such thing here."))
}

fn new_game(request: &Request, site: &mut Site) -> Response {
    let cause = match site.open(screen(request)) {
        Ok(update) => return json(&update),
        Err(fault) => Words::of_error(&fault),
    };
    Response::text(Status::ServerError, site.locale().text(Message::CannotStart { cause }))
}

fn game(request: &Request, route: (&str, GameId, &[&str]), site: &mut Site) -> Option<Response> {
    match route {
        ("GET", id, []) => {
            let known = request.parameter("revision").and_then(|number| number.parse().ok());
            let news = site.look(id, known, screen(request))?;
            Some(news.map_or(Response::text(Status::NoContent, ""), |update| json(&update)))
        }
        ("POST", id, []) => match serde_json::from_slice(&request.body) {
            Ok(action) => site.act(id, &action, screen(request)).map(|update| json(&update)),
            Err(error) => Some(Response::text(Status::BadRequest, error.to_string())),
        },
        ("GET", id, ["transcript"]) => {
            site.transcript(id).map(|text| Response::ok(TEXT, text.into_bytes()))
        }
        ("GET", id, ["saves"]) => site.saves(id).map(|saves| json(&saves)),
        ("GET", id, ["shelf"]) => site.shelf(id).map(|games| json(&games)),
        _ => None,
    }
}

/// The room that the page says it has.
fn screen(request: &Request) -> Option<ScreenSize> {
    let number = |name| request.parameter(name)?.parse().ok();
    Some(ScreenSize { columns: number("columns")?, rows: number("rows")? })
}

/// Another site can reach loopback through the player's browser: by its own name, which then shows
/// in `Host`, or by ours, which shows in `Origin` or `Sec-Fetch-Site`. It may only link to the page.
fn is_local(request: &Request) -> bool {
    let host = request.header("Host").unwrap_or_default();
    // Any port will do, so that a forwarded one works.
    let (name, port) = host.split_once(':').unwrap_or((host, "80"));
    let is_loopback = name == "127.0.0.1" || name.eq_ignore_ascii_case("localhost");
    let is_own_origin = |origin: &str| origin.strip_prefix("http://") == Some(host);
    let is_own_site = |site| matches!(site, "same-origin" | "none");
    is_loopback
        && port.parse::<u16>().is_ok()
        && request.header("Origin").is_none_or(is_own_origin)
        && (request.path == "/" || request.header("Sec-Fetch-Site").is_none_or(is_own_site))
}

/// The page brings its texts along, since it must be able to say that the server has gone.
fn front_page(locale: Locale) -> Response {
    let texts = locale.page_texts();
    let escaped =
        |text: &str| text.replace('&', "&amp;").replace('<', "&lt;").replace('"', "&quot;");
    let no_script = texts.get("page-needs-script").map(|text| escaped(&text.replace('`', "")));
    let page = include_str!("../../../web/page/index.html")
        .replace("{locale}", locale.tag())
        .replace("{no-script}", &no_script.unwrap_or_default())
        .replace("{texts}", &escaped(&serde_json::to_string(&texts).unwrap_or_default()));
    Response::ok(HTML, page.into_bytes())
}

fn page_file(name: &str) -> Option<Response> {
    let (_, content) = PAGE.iter().find(|(own, _)| *own == name)?;
    let media_type = match name.rsplit_once('.')?.1 {
        "html" => HTML,
        "css" => "text/css; charset=utf-8",
        "svg" => "image/svg+xml",
        _ => "text/javascript; charset=utf-8",
    };
    Some(Response::ok(media_type, content.as_bytes()))
}

fn json(value: &impl serde::Serialize) -> Response {
    match serde_json::to_vec(value) {
        Ok(bytes) => Response::ok("application/json", bytes),
        Err(error) => Response::text(Status::ServerError, error.to_string()),
    }
}
