//! What the page asks and is answered, in the terms of HTTP whatever carries it.

use std::borrow::Cow;

/// What the page asks. `docs/browser.md` lists the routes.
#[derive(Clone, Copy)]
pub struct Request<'a> {
    /// `GET` or `POST`.
    pub method: &'a str,
    /// The path, and perhaps `?` and a query.
    pub target: &'a str,
    /// What is posted.
    pub body: &'a [u8],
}

/// An HTTP status.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[allow(missing_docs, reason = "HTTP defines them")]
pub enum Status {
    Ok = 200,
    NoContent = 204,
    BadRequest = 400,
    Forbidden = 403,
    NotFound = 404,
    LengthRequired = 411,
    ContentTooLarge = 413,
    HeadersTooLarge = 431,
    ServerError = 500,
}

/// What the page is answered.
pub struct Response {
    /// How it went.
    pub status: Status,
    media_type: &'static str,
    /// What was asked for, or why it is refused.
    pub body: Cow<'static, [u8]>,
    /// What to call the body if it is downloaded, percent-encoded.
    file_name: Option<String>,
}

impl<'a> Request<'a> {
    /// The target without its query.
    pub fn path(&self) -> &'a str {
        self.target.split_once('?').map_or(self.target, |(path, _)| path)
    }

    pub(crate) fn parameter(&self, name: &str) -> Option<Cow<'a, str>> {
        let query = self.target.split_once('?')?.1;
        form_urlencoded::parse(query.as_bytes()).find(|(own, _)| own == name).map(|(_, it)| it)
    }
}

impl Response {
    pub(crate) fn ok(media_type: &'static str, body: impl Into<Cow<'static, [u8]>>) -> Response {
        Response { status: Status::Ok, media_type, body: body.into(), file_name: None }
    }

    /// An answer in plain text.
    pub fn text(status: Status, text: impl Into<String>) -> Response {
        Response { status, ..Response::ok("text/plain; charset=utf-8", text.into().into_bytes()) }
    }

    /// The names and values of the headers that describe the body.
    pub fn headers(&self) -> impl Iterator<Item = (&'static str, String)> {
        let disposition =
            |name| ("Content-Disposition", format!("attachment; filename*=UTF-8''{name}"));
        [("Content-Type", self.media_type.into())]
            .into_iter()
            .chain(self.file_name.iter().map(disposition))
    }

    pub(crate) fn json(value: &impl serde::Serialize) -> Response {
        match serde_json::to_vec(value) {
            Ok(bytes) => Response::ok("application/json", bytes),
            Err(error) => Response::text(Status::ServerError, error.to_string()),
        }
    }

    pub(crate) fn download(name: &str, bytes: Vec<u8>) -> Response {
        // A header has no `+` for a space, and takes no `*`.
        let encoded = String::from_iter(form_urlencoded::byte_serialize(name.as_bytes()));
        let file_name = Some(encoded.replace('+', "%20").replace('*', "%2A"));
        Response { file_name, ..Response::ok("application/octet-stream", bytes) }
    }

    pub(crate) fn not_found() -> Response {
        Response::text(Status::NotFound, "There is no such thing here.")
    }
}
