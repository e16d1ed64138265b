//! Who may ask, and which requests need the story.

use std::ops::DerefMut;

use koine_web::{Host, Response, Site, Status, page};

use super::http::Request;

/// `site` is called only for a request that needs the story.
pub fn answer<H: Host, S: DerefMut<Target = Site<H>>>(
    request: &Request,
    site: impl Fn() -> S,
) -> Response {
    if !is_local(request) {
        return Response::text(Status::Forbidden, "Koine answers only its own page, on localhost.");
    }
    let request = request.content();
    match (request.method, request.path()) {
        ("GET", "/") => page::served(site().locale()),
        ("GET", path) if let Some(name) = path.strip_prefix("/page/") => page::served_file(name),
        _ => site().answer(request),
    }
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
        && (request.content().path() == "/"
            || request.header("Sec-Fetch-Site").is_none_or(is_own_site))
}
