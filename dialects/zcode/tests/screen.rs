//! The two windows.

use koine_core::{Item, ScreenSize, Script, Session, Setup};
use koine_formatter::{Colour, Look};

use crate::support::{engine, printed, read, start};

fn looks(session: &Session) -> Vec<(String, Look)> {
    let runs = session.frame().items.iter().filter_map(Item::paragraph).flat_map(|it| it.runs());
    runs.map(|run| (run.text.to_string(), run.look())).collect()
}

#[test]
fn version_3_gets_a_status_line() {
    let source = "store &g0 1; store &g1 -5; store &g2 7; read text parse; quit";
    let session = start(3, source);
    let status = session.status().unwrap();
    assert!(
        status.starts_with(" Hall   ") && status.ends_with("  Score: -5  Moves: 7"),
        "{status}"
    );
    assert_eq!((status.len(), session.place()), (79, "Hall"));
    let timed = start(3, &format!("storeb 0 1 2; {}", source.replace("-5", "14")));
    assert!(timed.status().unwrap().ends_with("Time: 14:07"));
}

#[test]
fn the_upper_window_is_a_grid_that_outlasts_the_turn() {
    let source = r#"split_window 2; set_window 1; print "abcdef"; set_cursor 2 79; print "xyz"
        set_cursor 1 3; erase_line 1; get_cursor table; set_window 0; loadw table 1 -> sp; print_num sp
        again: read_char 1 -> g0; jump again"#;
    let mut session = start(5, source);
    assert_eq!(session.frame().text(), "3");
    session.input("");
    assert_eq!(session.status().unwrap(), format!("ab\n{:78}xy", ""));
    assert_eq!(session.upper_window().unwrap().cursor, None);
}

#[test]
fn a_box_that_is_drawn_and_cut_off_becomes_text() {
    let source = r#"print "Below."; split_window 7; set_window 1; print "Status"; set_text_style 1
        set_cursor 4 30; print " So it goes "; set_cursor 5 30; print "            "; set_text_style 0
        set_window 0; split_window 1; read_char 1 -> g0; quit"#;
    let session = start(5, source);
    assert_eq!(session.frame().text(), format!("     So it goes \n{:16}\n\nBelow.", ""));
    assert_eq!(session.status().unwrap(), "Status");
    assert!(
        looks(&session)
            .iter()
            .any(|(text, look)| text.starts_with(" So it") && look.reverse && look.fixed)
    );
}

#[test]
fn a_menu_that_was_seen_leaves_no_box_and_is_written_when_it_changes() {
    let source = r#"split_window 5; set_window 1; print "Menu"; set_cursor 4 1; print "> One"
        read_char 1 -> g0; read_char 1 -> g0; set_cursor 4 1; print "  One^> Two"; read_char 1 -> g0
        set_window 0; split_window 1; print "Back."; quit"#;
    let mut session = start(5, source);
    assert_eq!(session.upper_window().unwrap().cursor, Some((3, 5)));
    let (mut script, mut text) = (Script::new(&**session.engine(), None), String::new());
    for _ in 0..3 {
        script.upper_window(session.upper_window(), &mut text);
        session.input("");
    }
    assert_eq!(text, "Menu\n\n\n> One\n\nMenu\n\n\n  One\n> Two\n\n");
    assert_eq!(session.frame().text(), "Back.");
}

#[test]
fn erasing_begins_a_new_screen() {
    let session = start(
        5,
        r#"erase_window -1; print "One^"; split_window 1; erase_window -1; print "^^Two"; quit"#,
    );
    let kinds = Vec::from_iter(session.frame().items.iter().map(|item| *item == Item::Clear));
    assert_eq!(
        (kinds, session.frame().text(), session.status()),
        (vec![false, true, false], "One\nTwo".into(), None)
    );
}

#[test]
fn empty_lines_and_the_prompt() {
    let shown = |text: &str| printed(5, &format!("print \"{text}\"; {}; quit", read(5)));
    assert_eq!(shown("^One^two^^^Three^^>"), "One\ntwo\n\n\nThree");
    assert_eq!(shown("Are you sure? > "), "Are you sure?");
    assert_eq!(shown("Press <Enter>"), "Press <Enter>");
}

#[test]
fn styles_combine_and_fixed_width_has_three_switches() {
    let source = r#"set_text_style 2; set_text_style 4; print "a"; set_text_style 0; set_font 4 -> g0; print "b"
        set_font 3 -> sp; print_num sp; set_font g0 -> g0; print "c"; storeb 0 17 2; print "d"; quit"#;
    let (plain, fixed) = (Look::default(), Look { fixed: true, ..Look::default() });
    let expected = [
        ("a", Look { bold: true, italic: true, ..plain }),
        ("b0", fixed),
        ("c", plain),
        ("d", fixed),
    ];
    assert_eq!(looks(&start(5, source)), expected.map(|(text, look)| (text.to_owned(), look)));
}

#[test]
fn text_can_be_read_on_any_page() {
    let colours = |code: &str| {
        let look = looks(&start(5, &format!("{code}; print \"a\"; quit")))[0].1;
        [look.colour, look.background]
            .map(|it| it.map(|Colour { red, green, blue }| [red, green, blue]))
    };
    assert_eq!(colours("set_colour 3 1"), [Some([238, 0, 0]), None]);
    assert_eq!(colours("set_colour 2 1"), [None, None]);
    assert_eq!(colours("set_colour 1 9"), [Some([0; 3]), Some([255; 3])]);
    assert_eq!(colours("set_true_colour 992 31"), [Some([0, 255, 0]), Some([255, 0, 0])]);
    assert_eq!(colours("set_colour 9 6; erase_window -1"), [None, None]);
}

#[test]
fn the_story_learns_the_size_of_the_screen_and_undo_keeps_it() {
    let source = "again: loadb 0 33 -> sp; print_num sp; read_char 1 -> g0; jump again";
    let on = |version, columns| {
        let mut setup = Setup::new(1);
        setup.screen.columns = columns;
        Session::new(engine(version, source), setup).unwrap()
    };
    assert_eq!([on(5, 20), on(4, 60), on(5, 900)].map(|it| it.frame().text()), ["40", "80", "255"]);
    let mut session = on(5, 60);
    session.input("a");
    session.resize(ScreenSize { columns: 100, rows: 30 });
    assert_eq!(
        crate::support::replies(&mut session, &["b", "c", "/undo", "/undo", "d"]),
        "100|100|100|60|100"
    );
}

#[test]
fn text_after_a_key_goes_on_in_the_same_line() {
    let source = format!(
        r#"print "Name: "; again: read_char 1 -> g0; print_char g0; je g0 46 ?~again; {}; print "Thanks"; quit"#,
        read(5)
    );
    let mut session = start(5, &source);
    let replies = ["A", " ", "B", "", "C", ".", "line"].map(|line| {
        let frame = session.input(line);
        (frame.items.first() == Some(&Item::Join), frame.text())
    });
    let expected = [
        (true, " A"),
        (false, ""),
        (true, " B"),
        (false, ""),
        (false, "C"),
        (true, "."),
        (false, "Thanks"),
    ];
    assert_eq!(replies, expected.map(|(joins, text)| (joins, text.to_owned())));
}

#[test]
fn the_header_keeps_the_bit_for_a_clock() {
    let mut code = crate::assembler::assemble(5, "loadb 0 1 -> sp; print_num sp; quit", false);
    code[1] = 2;
    assert_eq!(
        Session::new(crate::support::engine_of(code), Setup::new(1)).unwrap().frame().text(),
        "159"
    );
}
