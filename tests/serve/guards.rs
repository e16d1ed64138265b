//! What the server refuses.

use std::fs;
use std::io::{ErrorKind, Read, Write};

use super::client::Server;
use super::{BOOK, PNG, WELL};
use crate::support::{Folder, assert_contains, project};

fn well() -> (Folder, Server) {
    let folder = Folder::with(&[("well.adv", WELL)]);
    let server = Server::start(&folder, "well.adv");
    (folder, server)
}

#[test]
fn a_busy_port_is_named() {
    let (folder, server) = well();
    let run = folder.koine(&["serve", "well.adv", "--port", &server.port.to_string()], "").exits(1);
    assert_contains(&run.err, &[&format!("port {} is in use", server.port), "--port 0"]);
}

#[test]
fn a_broken_story_is_not_served() {
    let folder = Folder::with(&[("well.adv", &WELL.replace("then quit", "then frolic"))]);
    let run = folder.koine(&["serve", "well.adv", "--port", "0"], "").exits(1);
    assert_contains(&run.err, &["well.adv:20:", "frolic"]);
}

#[test]
fn only_its_own_page_may_ask() {
    let (_folder, server) = well();
    let check = |request: &str, headers: &str, status: u16| {
        let answer = server.send(&format!("{request} HTTP/1.1\r\n{headers}\r\n\r\n"));
        assert_eq!(answer.status, status, "{request} with {headers}");
    };
    for host in ["127.0.0.1:PORT", "localhost:PORT", "LOCALHOST:9"] {
        check("POST /games", &format!("host: {host}\r\norigin: http://{host}"), 200);
    }
    for host in ["other.test:PORT", "localhost.other.test", "localhost:PORT@other.test", ""] {
        check("GET /", &format!("Host: {host}"), 403);
    }
    check("GET /", "Accept: */*", 403);
    for origin in ["http://other.test", "null", "http://localhost:1", "https://localhost:PORT"] {
        check("POST /games", &format!("Host: localhost:PORT\r\nOrigin: {origin}"), 403);
    }
    let linked = "Host: localhost:PORT\r\nSec-Fetch-Site: cross-site";
    check("GET /", linked, 200);
    check("GET /picture?name=yard.png", linked, 403);
}

#[test]
fn every_file_of_the_page_is_built_in_under_a_strict_policy() {
    let (_folder, server) = well();
    for entry in fs::read_dir(project("web/page")).unwrap().flatten() {
        let name = entry.file_name().into_string().unwrap();
        let answer = server.get(&format!("/page/{name}"));
        match name.ends_with(".d.ts") {
            true => assert_eq!(answer.status, 404),
            false => assert_eq!(answer.body, fs::read(entry.path()).unwrap(), "{name}"),
        }
        assert_contains(&answer.head, &["default-src 'none'; script-src 'self';", "nosniff"]);
    }
}

#[test]
fn only_pictures_that_the_story_names_are_served() {
    let (folder, server) = well();
    folder.write("YARD.PNG", PNG);
    folder.write("private.png", PNG);
    folder.write("lane.png", "no picture");
    assert_eq!(server.get("/picture?name=yard%2Epng").body, PNG);
    let private = folder.path("private.png").display().to_string().replace(' ', "+");
    for name in ["private.png", "./private.png", &private, "lane.png", "well.adv", "", "%00"] {
        assert_eq!(server.get(&format!("/picture?name={name}")).status, 404, "{name}");
    }
    for path in ["/well.adv", "/YARD.PNG", "/page/../well.adv", "/page/", "/games", "/games/1"] {
        assert_eq!(server.get(path).status, 404, "{path}");
    }
}

#[test]
fn a_name_made_up_at_run_time_is_served_once_it_is_shown() {
    let procedure = "@CARD\nDATA \"\\P[@DEAL:0]\"\nDATA \"\"\n\
        @DEAL\nARGNUM=2:GOSUB @ENTER\nR$=\"#\\I[A\"+\"CE]\\M[\"+\"9]\"\nGOSUB @LEAVE\nRETURN\n";
    let book = BOOK.replace("@LEFT]", "@CARD]") + procedure;
    let folder =
        Folder::with(&[("book.prg", &book), ("7.ogg", "OggS seven"), ("9.mp3", "ID3\x03 nine")]);
    folder.write("ACE.png", PNG);
    let server = Server::start(&folder, "book.prg");
    let statuses = || ["/picture?name=ACE.png", "/music?name=9"].map(|it| server.get(it).status);
    assert_eq!((server.get("/music?name=7").text(), statuses()), ("OggS seven", [404, 404]));
    server.open().play(&["1"]);
    assert_eq!(statuses(), [200, 200]);
    assert_contains(&server.get("/music?name=9").head, &["audio/mpeg"]);
}

#[test]
fn bad_requests_are_refused_and_play_goes_on() {
    let (_folder, server) = well();
    let mut tab = server.open();
    let head = format!("POST {} HTTP/1.1\r\nHost: localhost\r\n", tab.path);
    for (rest, status) in [
        ("Content-Length: 999999999999999\r\n\r\n".into(), 413),
        ("Content-Length: many\r\n\r\n".into(), 411),
        ("Transfer-Encoding: chunked\r\n\r\n0\r\n\r\n".into(), 411),
        (format!("Cookie: {}\r\n\r\n", "x".repeat(100_000)), 431),
        ("A: b\r\n".repeat(200) + "\r\n", 431),
        ("no colon\r\n\r\n".into(), 400),
    ] {
        assert_eq!(server.send(&format!("{head}{rest}")).status, status, "{rest:.40}");
    }
    for body in ["", "dig", r#"{"input": 1}"#, r#"{"cheat": true}"#, &"[".repeat(50_000)] {
        assert_eq!(server.post(&tab.path, body).status, 400);
    }
    assert_eq!(server.post(&tab.path, &" ".repeat(600_000)).status, 413);
    tab.play(&[&"x".repeat(70_000)]);
    assert_contains(tab.update["frame"]["error"].as_str().unwrap(), &["limit of 64 KiB"]);
    assert_contains(tab.play(&["dig"]), &["Holes so far: 1."]);
}

#[test]
fn slow_clients_make_way() {
    // Silent, halfway through the head or the body, and still talking after a refusal.
    for opening in ["", "GET / HT", "POST /games HTTP/1.1\r\nContent-Length: 9\r\n\r\n", "\0"] {
        let (_folder, server) = well();
        let slow = Vec::from_iter((0..200).map(|_| server.connect()));
        slow.iter().for_each(|mut client| _ = client.write_all(opening.as_bytes()));
        assert_contains(server.open().play(&["dig"]), &["Holes so far: 1."]);
        // Had the server waited for them to time out, the last would be gone too.
        let mut last = slow.last().unwrap();
        last.set_nonblocking(true).unwrap();
        let is_open = match opening {
            "\0" => (0..2).all(|_| last.write_all(b"more").is_ok()),
            _ => last.read(&mut [0]).is_err_and(|error| error.kind() == ErrorKind::WouldBlock),
        };
        assert!(is_open, "{opening:?}");
    }
}

#[test]
fn clients_that_do_not_read_make_way() {
    let (folder, server) = well();
    let picture = [PNG, &vec![0; 16 << 20]].concat();
    folder.write("yard.png", &picture);
    let ask = |_| {
        let mut client = server.connect();
        client
            .write_all(b"GET /picture?name=yard.png HTTP/1.1\r\nHost: localhost\r\n\r\n")
            .unwrap();
        client.peek(&mut [0]).unwrap();
        client
    };
    let slow = Vec::from_iter((0..24).map(ask));
    assert_contains(server.open().play(&["dig"]), &["Holes so far: 1."]);
    let is_whole = |index: usize| {
        let mut answer = Vec::new();
        (&slow[index]).read_to_end(&mut answer).is_ok() && answer.ends_with(&picture)
    };
    assert_eq!([0, 23].map(is_whole), [false, true]);
}

#[test]
fn head_is_answered_as_get_without_a_body() {
    let (_folder, server) = well();
    for (rest, status) in [
        ("/ HTTP/1.1\r\nHost: localhost", 200),
        ("/nothing HTTP/1.1\r\nHost: localhost", 404),
        ("/ HTTP/1.1\r\nHost: other.test", 403),
        ("/ HTTP/1.1\r\nContent-Length: many", 411),
        ("/ HTTP/1.1\r\nno colon", 400),
    ] {
        let [get, head] = ["GET", "HEAD"].map(|it| server.send(&format!("{it} {rest}\r\n\r\n")));
        assert_eq!((head.status, head.head, head.body.len()), (status, get.head, 0));
        assert!(!get.body.is_empty());
    }
}

#[cfg(unix)]
#[test]
fn nothing_outside_hidden_or_disguised_is_served() {
    let shown = "\\I[../far]\\I[link]\\I[.hidden]\\I[own]\\M[1]\\M[2]";
    let book = format!("@A\nDATA \"{shown}\\L[@]end\",\"\"\n");
    let folder = Folder::with(&[("in/b.prg", &book), ("in/1.ogg", "diary"), ("far.ogg", "OggS")]);
    ["far.png", "in/.hidden.png", "in/own.png"].iter().for_each(|name| folder.write(name, PNG));
    let server = Server::start(&folder, "in/b.prg");
    for (link, target) in [("in/link.png", "../far.png"), ("in/2.ogg", "../far.ogg")] {
        std::os::unix::fs::symlink(target, folder.path(link)).unwrap();
    }
    let pictures = ["own", "../far", "link", ".hidden"].map(|it| format!("/picture?name={it}.png"));
    assert_eq!(pictures.map(|path| server.get(&path).status), [200, 404, 404, 404]);
    assert_eq!(["/music?name=1", "/music?name=2"].map(|path| server.get(path).status), [404, 404]);
}

#[test]
fn too_many_tabs_push_out_games_without_a_move_first() {
    let (_folder, server) = well();
    let (mut played, idle) = (server.open(), server.open());
    played.play(&["dig"]);
    (0..40).for_each(|_| drop(server.open()));
    assert_eq!(server.get(&idle.path).status, 404);
    assert_contains(played.play(&["dig"]), &["Holes so far: 2."]);
}
