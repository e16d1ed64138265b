//! What the server refuses.

use std::fs;
use std::io::Write;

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
    for entry in fs::read_dir(project("cli/src/serve/page")).unwrap().flatten() {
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
fn stalled_connections_hold_up_nobody() {
    let (_folder, server) = well();
    let mut stalled: Vec<_> = (0..12).map(|_| server.connect()).collect();
    stalled[0].write_all(b"POST /games HTTP/1.1\r\nContent-Length: 9\r\n\r\n").unwrap();
    assert_contains(server.open().play(&["dig"]), &["Holes so far: 1."]);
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
