//! Lines, keys and timers.

use std::time::Duration;

use koine_core::{Event, Expects, Keypress};

use crate::support::{read, replies, start};

const ECHO_LINE: &str = "loadb text 1 -> sp; print_table 770 sp";

#[test]
fn the_parser_gets_the_line_whatever_it_is() {
    let mut session =
        start(5, &format!("again: {}; print \"<\"; {ECHO_LINE}; jump again", read(5)));
    assert_eq!(
        replies(&mut session, &["undo", "", "g. n, then X", "it’s"]),
        "<undo|<|<g. n, then x|<it's"
    );
}

#[test]
fn a_key_is_a_lines_first_character_or_is_named() {
    let mut session = start(5, "again: read_char 1 -> sp; print_num sp; jump again");
    assert_eq!(session.frame().expects, Expects::Key);
    let lines = ["Yes", "", " ", "/", "ä", "/key down", "/key escape", "/key func2", "/key 1"];
    assert_eq!(replies(&mut session, &lines), "89|13|32|47|155|130|27|134|49");
    assert!(session.input("/key nonesuch").refused && session.input("/timer").refused);
    assert!(session.transcript().exchanges().take(10).all(|it| it.input().is_none()));
}

#[test]
fn a_timed_routine_may_print_and_end_the_wait() {
    let source = r#"read_char 1 15 tick -> sp; print_num sp; quit
        routine tick 0; print "tick"; inc_chk &g0 1 ?rtrue; rfalse"#;
    let mut session = start(5, source);
    assert_eq!(session.frame().timer, Some(Duration::from_millis(1500)));
    assert_eq!(replies(&mut session, &["/timer", "/timer"]), "tick|tick0");
    assert_eq!(replies(&mut start(5, source), &["/timer", "a"]), "tick|97");
}

#[test]
fn a_line_that_was_cut_off_can_be_gone_on_with() {
    let source = format!(
        r#"read text parse 1 stop -> g0; print "Late.^> "; {ECHO_LINE}; read text parse -> g0; {ECHO_LINE}; quit
        routine stop 0; rtrue"#
    );
    let mut session = start(5, &source);
    let frame = session.event(Event::Timer, "take la");
    assert_eq!((&*frame.text(), &*frame.typed), ("Late.", "take la"));
    assert_eq!(session.input("take lamp").text(), "take lamp");
}

#[test]
fn only_the_listed_keys_end_a_line() {
    let source = format!(
        "storew 0 23 table; storeb table 0 129; read text 0 -> sp; print_num sp; {ECHO_LINE}; quit"
    );
    let mut session = start(5, &source);
    assert_eq!(session.frame().ending_keys, [Keypress::Up]);
    assert!(session.input("/key down").refused);
    assert_eq!(session.input("/key up go on").text(), "129go on");
}

#[test]
fn undo_takes_back_a_key_with_the_ticks_after_it() {
    let source = "again: read_char 1 1 tick -> g1; print_num g0; jump again; routine tick 0; inc &g0; rfalse";
    let mut session = start(5, source);
    session.input("/timer");
    assert!(session.input("/undo").refused);
    assert_eq!(session.input("a").text(), "1");
    let exchanges = session.transcript().exchanges().len();
    (0..2500).for_each(|_| _ = session.event(Event::Timer, ""));
    assert_eq!(session.transcript().exchanges().len(), exchanges + 1);
    assert_eq!(
        replies(&mut session, &["b", "/undo", "b", "/undo", "/undo", "a"]),
        "2501||2501|||1"
    );
}

#[test]
fn a_timed_routine_may_itself_wait() {
    let source = r#"read_char 1 1 tick -> sp; print_num sp; quit
        routine tick 0; print "inner"; read_char 1 -> sp; print_num sp; rfalse"#;
    let lines = ["/timer", "/save", "a", "/load", "b", "c"];
    assert_eq!(replies(&mut start(5, source), &lines), "inner||97|inner|98|99");
}

#[test]
fn a_timed_routine_may_be_left_by_throw() {
    let source = "call wait -> g1; save_undo -> sp; print_num sp; quit
        routine wait 0; catch -> g0; read_char 1 1 tick -> g1; rfalse; routine tick 0; throw 0 g0";
    assert_eq!(start(5, source).input("/timer").text(), "1");
}
