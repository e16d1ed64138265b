//! As much HTTP as one browser on the same machine needs: one request for each connection, with
//! limits on its size, on how long it may stall and on how many there are at once.

mod crowd;

use std::io::{self, Read, Write};
use std::net::{Shutdown, TcpListener};
use std::thread;
use std::time::Duration;

use koine_core::limits;
use koine_web::{Response, Status};

use crowd::{Connection, Crowd};

/// Generous, because a browser sends along the cookies of every other program on localhost.
const HEAD_BYTES: usize = 64 << 10;
const MOST_HEADERS: usize = 100;
/// The longest input fits even if JSON spells each byte as `\u0000`.
const BODY_BYTES: usize = 8 * limits::INPUT_BYTES;
const PATIENCE: Duration = Duration::from_secs(10);
/// As much as the main thread has, since a request may read the story again.
const STACK_BYTES: usize = 8 << 20;

const EVERY_RESPONSE: &str = "\
Content-Security-Policy: default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' blob:; \
media-src blob:; connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'; \
require-trusted-types-for 'script'\r\n\
Cross-Origin-Resource-Policy: same-origin\r\n\
Referrer-Policy: same-origin\r\n\
X-Content-Type-Options: nosniff\r\n\
Cache-Control: no-store\r\n\
Connection: close\r\n";

pub struct Request {
    /// `GET` for `HEAD` too, whose answer loses its body on the way out.
    method: String,
    target: String,
    headers: Vec<(String, String)>,
    body: Vec<u8>,
}

impl Request {
    pub fn header(&self, name: &str) -> Option<&str> {
        let found = self.headers.iter().find(|(own, _)| own.eq_ignore_ascii_case(name));
        found.map(|(_, value)| value.as_str())
    }

    /// What is asked, without the headers.
    pub fn content(&self) -> koine_web::Request<'_> {
        koine_web::Request { method: &self.method, target: &self.target, body: &self.body }
    }

    /// `bytes` is left holding the head, or as much of it as came.
    fn read(mut stream: impl Read, bytes: &mut Vec<u8>) -> Result<Request, Response> {
        let (mut request, head_bytes) = loop {
            let mut chunk = [0; 8192];
            match stream.read(&mut chunk) {
                Ok(count @ 1..) => bytes.extend_from_slice(&chunk[..count]),
                _ => return Err(incomplete()),
            }
            match Request::parse_head(bytes) {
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
        let headers = head.headers.iter();
        let request = Request {
            method: head.method.filter(|&method| method != "HEAD").unwrap_or("GET").into(),
            target: head.path.unwrap_or_default().into(),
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

fn head_of(response: &Response) -> String {
    let (status, length) = (response.status as u16, response.body.len());
    let own = response.headers().map(|(name, value)| format!("{name}: {value}\r\n"));
    let own = String::from_iter(own);
    format!("HTTP/1.1 {status} \r\n{own}Content-Length: {length}\r\n{EVERY_RESPONSE}\r\n")
}

type Handler<'a> = &'a (dyn Fn(&Request) -> Response + Sync);

/// Answers requests until the process ends.
pub fn serve(listener: &TcpListener, handler: Handler<'_>) {
    const BREATH: Duration = Duration::from_millis(10);
    // The standard queue of 128 overflows in a rush, and then a client waits seconds to try again.
    #[cfg(unix)]
    let _ = rustix::net::listen(listener, 4096);
    let crowd = &Crowd::default();
    thread::scope(|scope| {
        loop {
            // Connections past the limit wait in the system's queue.
            let Some(Ok((stream, _))) = crowd.make_room().then(|| listener.accept()) else {
                thread::sleep(BREATH);
                continue;
            };
            let connection = crowd.admit(stream);
            let thread = thread::Builder::new().stack_size(STACK_BYTES);
            // Without a thread the connection is closed, and the server goes on.
            let _ = thread.spawn_scoped(scope, move || converse(&connection, crowd, handler));
        }
    });
}

fn converse(connection: &Connection, crowd: &Crowd, handler: Handler<'_>) -> io::Result<()> {
    let mut stream = &connection.stream;
    stream.set_read_timeout(Some(PATIENCE))?;
    stream.set_write_timeout(Some(PATIENCE))?;
    stream.set_nodelay(true)?;
    connection.await_client(0);
    // A browser opens connections ahead of need. It would take a refusal for its next answer.
    if stream.peek(&mut [0])? == 0 {
        return Ok(());
    }
    let mut head = Vec::new();
    let request = Request::read(stream, &mut head);
    connection.begin_work();
    let is_refused = request.is_err();
    let response = request.map_or_else(|refusal| refusal, |request| handler(&request));
    connection.await_client(response.body.len());
    // This answer may be one too many to hold for clients that do not read theirs.
    crowd.make_room();
    stream.write_all(head_of(&response).as_bytes())?;
    if !head.trim_ascii_start().starts_with(b"HEAD ") {
        stream.write_all(&response.body)?;
    }
    if is_refused {
        // Closing with input unread would reset the connection before the refusal is seen.
        stream.shutdown(Shutdown::Write)?;
        io::copy(&mut stream.take(limits::FILE_BYTES as u64), &mut io::sink())?;
    }
    Ok(())
}
