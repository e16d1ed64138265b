//! A server on a free port, and just enough of a browser to talk to it.

use std::io::{BufRead, BufReader, Read, Write};
use std::net::{Ipv4Addr, TcpStream};
use std::process::{Child, Stdio};
use std::time::{Duration, SystemTime};

use serde_json::{Value, json};

use crate::support::{Folder, KOINE};

pub struct Server {
    child: Child,
    pub port: u16,
}

pub struct Answer {
    pub status: u16,
    pub head: String,
    pub body: Vec<u8>,
}

/// A game, and the last that was heard of it.
pub struct Tab<'a> {
    server: &'a Server,
    pub path: String,
    pub update: Value,
}

impl Server {
    pub fn start(folder: &Folder, story: &str) -> Server {
        let mut command = folder.command(KOINE);
        command.args(["serve", story, "--port", "0", "--seed", "1", "--saves", "saves"]);
        let mut server = Server { child: command.stdout(Stdio::piped()).spawn().unwrap(), port: 0 };
        let mut line = String::new();
        BufReader::new(server.child.stdout.take().unwrap()).read_line(&mut line).unwrap();
        let (_, rest) = line.split_once("http://127.0.0.1:").expect("an address is printed");
        server.port = rest.split_once('/').unwrap().0.parse().unwrap();
        server
    }

    pub fn connect(&self) -> TcpStream {
        let stream = TcpStream::connect((Ipv4Addr::LOCALHOST, self.port)).unwrap();
        stream.set_read_timeout(Some(Duration::from_secs(60))).unwrap();
        stream
    }

    /// `PORT` in the request stands for the server's.
    pub fn send(&self, request: &str) -> Answer {
        let (mut stream, mut bytes) = (self.connect(), Vec::new());
        stream.write_all(request.replace("PORT", &self.port.to_string()).as_bytes()).unwrap();
        stream.read_to_end(&mut bytes).unwrap();
        let end = bytes.windows(4).position(|four| four == b"\r\n\r\n").unwrap();
        let head = String::from_utf8(bytes[..end].to_vec()).unwrap();
        Answer { status: head[9..12].parse().unwrap(), head, body: bytes.split_off(end + 4) }
    }

    pub fn get(&self, path: &str) -> Answer {
        self.send(&format!("GET {path} HTTP/1.1\r\nHost: localhost:PORT\r\n\r\n"))
    }

    pub fn post(&self, path: &str, body: &str) -> Answer {
        let head = format!("Host: localhost:PORT\r\nContent-Length: {}", body.len());
        self.send(&format!("POST {path} HTTP/1.1\r\n{head}\r\n\r\n{body}"))
    }

    /// A tab that was opened on an earlier server.
    pub fn tab(&self, path: &str) -> Tab<'_> {
        Tab { server: self, path: path.into(), update: Value::Null }
    }

    pub fn open(&self) -> Tab<'_> {
        let update = self.post("/games", "").json();
        Tab { server: self, path: format!("/games/{}", update["game"].as_str().unwrap()), update }
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        self.child.kill().and_then(|()| self.child.wait()).unwrap();
    }
}

impl Answer {
    pub fn text(&self) -> &str {
        str::from_utf8(&self.body).unwrap()
    }

    #[track_caller]
    pub fn json(&self) -> Value {
        assert_eq!(self.status, 200, "{}", self.text());
        serde_json::from_slice(&self.body).unwrap()
    }
}

impl Tab<'_> {
    pub fn act(&mut self, action: Value) -> &mut Self {
        self.update = self.server.post(&self.path, &action.to_string()).json();
        self
    }

    /// Returns what the story printed for the last of the lines.
    pub fn play(&mut self, lines: &[&str]) -> &str {
        for line in lines {
            self.act(json!({ "input": line }));
        }
        self.text()
    }

    pub fn look(&mut self) -> &mut Self {
        self.update = self.server.get(&self.path).json();
        self
    }

    pub fn text(&self) -> &str {
        self.update["frame"]["text"].as_str().unwrap()
    }

    pub fn transcript(&self) -> String {
        self.server.get(&format!("{}/transcript", self.path)).text().into()
    }
}

/// Saves a file as an editor would some seconds later, however coarse the file system's clock.
pub fn edit(folder: &Folder, name: &str, content: &str) {
    let before = folder.path(name).metadata().and_then(|file| file.modified());
    folder.write(name, content);
    let file = std::fs::File::options().write(true).open(folder.path(name)).unwrap();
    file.set_modified(before.unwrap_or(SystemTime::now()) + Duration::from_secs(5)).unwrap();
}
