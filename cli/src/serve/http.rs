//! As much HTTP as one browser on the same machine needs: one request for each connection, with
//! limits on its size, on how long it may stall and on how many there are at once.

use std::borrow::Cow;
use std::io::{self, Read, Write};
use std::net::{Shutdown, TcpListener, TcpStream};
use std::thread::{self, ScopedJoinHandle};
use std::time::Duration;

use koine_core::limits;

/// Generous, because a browser sends along the cookies of every other program on localhost.
const HEAD_BYTES: usize = 64 << 10;
const MOST_HEADERS: usize = 100;
/// The longest input fits even if JSON spells each byte as `\u0000`.
const BODY_BYTES: usize = 8 * limits::INPUT_BYTES;
const MOST_CONNECTIONS: usize = 64;
const PATIENCE: Duration = Duration::from_secs(10);
/// As much as the main thread has, since a request may read the story again.
const STACK_BYTES: usize = 8 << 20;

const EVERY_RESPONSE: &str = "\
Content-Security-Policy: default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; \
media-src blob:; connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'; \
require-trusted-types-for 'script'\r\n\
Cross-Origin-Resource-Policy: same-origin\r\n\
Referrer-Policy: same-origin\r\n\
X-Content-Type-Options: nosniff\r\n\
Cache-Control: no-store\r\n\
Connection: close\r\n";

pub const TEXT: &str = "text/plain; charset=utf-8";

pub struct Request {
    pub method: String,
    pub path: String,
    query: String,
    headers: Vec<(String, String)>,
    pub body: Vec<u8>,
}

#[derive(Clone, Copy)]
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

pub struct Response {
    status: Status,
    media_type: &'static str,
    body: Cow<'static, [u8]>,
}

impl Request {
    pub fn header(&self, name: &str) -> Option<&str> {
        let found = self.headers.iter().find(|(own, _)| own.eq_ignore_ascii_case(name));
        found.map(|(_, value)| value.as_str())
    }

    pub fn parameter(&self, name: &str) -> Option<Cow<'_, str>> {
        let found = form_urlencoded::parse(self.query.as_bytes()).find(|(own, _)| own == name);
        found.map(|(_, value)| value)
    }

    fn read(mut stream: impl Read) -> Result<Request, Response> {
        let mut bytes = Vec::new();
        let (mut request, head_bytes) = loop {
            let mut chunk = [0; 8192];
            match stream.read(&mut chunk) {
                Ok(count @ 1..) => bytes.extend_from_slice(&chunk[..count]),
                _ => return Err(incomplete()),
            }
            match Request::parse_head(&bytes) {
                Ok(Some(head)) => break head,
                Ok(None) if bytes.len() < HEAD_BYTES => {}
                Ok(None) | Err(httparse::Error::TooManyHeaders) => {
                    let cause = "The headers are over the limit of 64 KiB or 100 lines.";
                    return Err(Response::text(Status::HeadersTooLarge, cause));
                }
                Err(error) => return Err(Response::text(Status::BadRequest, error.to_string())),
            }
        };
        request.body = vec![0; request.body_bytes()?];
        let mut rest = bytes[head_bytes..].chain(stream);
        rest.read_exact(&mut request.body).map_err(|_| incomplete())?;
        Ok(request)
    }

    /// The request without its body, and how many bytes that was, once they are all there.
    fn parse_head(bytes: &[u8]) -> Result<Option<(Request, usize)>, httparse::Error> {
        let mut headers = [httparse::EMPTY_HEADER; MOST_HEADERS];
        let mut head = httparse::Request::new(&mut headers);
        let httparse::Status::Complete(length) = head.parse(bytes)? else { return Ok(None) };
        let target = head.path.unwrap_or_default();
        let (path, query) = target.split_once('?').unwrap_or((target, ""));
        let headers = head.headers.iter();
        let request = Request {
            method: head.method.unwrap_or_default().into(),
            path: path.into(),
            query: query.into(),
            headers: headers
                .map(|header| (header.name.into(), String::from_utf8_lossy(header.value).into()))
                .collect(),
            body: Vec::new(),
        };
        Ok(Some((request, length)))
    }

    fn body_bytes(&self) -> Result<usize, Response> {
        let chunked = self.header("Transfer-Encoding").is_some();
        match self.header("Content-Length").unwrap_or("0").parse() {
            Ok(length @ ..=BODY_BYTES) if !chunked => Ok(length),
            Ok(_) if !chunked => Err(Response::text(
                Status::ContentTooLarge,
                "That is longer than the limit of 512 KiB for a request.",
            )),
            _ => Err(Response::text(Status::LengthRequired, "A body needs a Content-Length.")),
        }
    }
}

fn incomplete() -> Response {
    Response::text(Status::BadRequest, "The request is incomplete.")
}

impl Response {
    pub fn ok(media_type: &'static str, body: impl Into<Cow<'static, [u8]>>) -> Response {
        Response { status: Status::Ok, media_type, body: body.into() }
    }

    pub fn text(status: Status, text: impl Into<String>) -> Response {
        Response { status, media_type: TEXT, body: text.into().into_bytes().into() }
    }

    fn write(&self, mut stream: impl Write) -> io::Result<()> {
        let (status, media_type, length) = (self.status as u16, self.media_type, self.body.len());
        let head = format!(
            "HTTP/1.1 {status} \r\nContent-Type: {media_type}\r\nContent-Length: {length}\r\n\
             {EVERY_RESPONSE}\r\n"
        );
        stream.write_all(head.as_bytes())?;
        stream.write_all(&self.body)
    }
}

type Handler<'a> = &'a (dyn Fn(&Request) -> Response + Sync);

/// Answers requests until the process ends.
pub fn serve(listener: &TcpListener, handler: Handler<'_>) {
    const BREATH: Duration = Duration::from_millis(10);
    thread::scope(|scope| {
        let mut open: Vec<ScopedJoinHandle<'_, _>> = Vec::new();
        loop {
            open.retain(|connection| !connection.is_finished());
            // Connections past the limit wait in the system's queue.
            let accepted = (open.len() < MOST_CONNECTIONS).then(|| listener.accept());
            let Some(Ok((stream, _))) = accepted else {
                thread::sleep(BREATH);
                continue;
            };
            let thread = thread::Builder::new().stack_size(STACK_BYTES);
            open.extend(thread.spawn_scoped(scope, move || converse(&stream, handler)));
        }
    });
}

fn converse(stream: &TcpStream, handler: Handler<'_>) -> io::Result<()> {
    stream.set_read_timeout(Some(PATIENCE))?;
    stream.set_write_timeout(Some(PATIENCE))?;
    stream.set_nodelay(true)?;
    // A browser opens connections ahead of need. It would take a refusal for its next answer.
    if stream.peek(&mut [0])? == 0 {
        return Ok(());
    }
    match Request::read(stream) {
        Ok(request) => handler(&request).write(stream),
        Err(refusal) => {
            refusal.write(stream)?;
            // Closing with input unread would reset the connection before the refusal is seen.
            stream.shutdown(Shutdown::Write)?;
            io::copy(&mut stream.take(limits::FILE_BYTES as u64), &mut io::sink()).map(drop)
        }
    }
}
