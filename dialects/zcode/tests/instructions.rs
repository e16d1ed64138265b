//! What the instructions do, in each version that has them.

use crate::assembler::assemble;
use crate::support::{VERSIONS, engine_of, printed, read, replies, start};
use koine_core::{Session, Setup};

/// Runs each piece of code, and compares what it leaves on the stack.
fn check(versions: &[u8], routines: &str, cases: &[(&str, i16)]) {
    for (&version, (code, expected)) in
        versions.iter().flat_map(|it| cases.iter().map(move |case| (it, case)))
    {
        let source = format!("{code}; print_num sp; quit; {routines}");
        assert_eq!(printed(version, &source), expected.to_string(), "version {version}: {code}");
    }
}

/// Code that leaves 1 if the instruction branches, and otherwise 0.
fn branches(instruction: &str) -> String {
    format!("store &g9 1; {instruction} ?yes; store &g9 0; yes: push g9")
}

#[test]
fn arithmetic_has_signs_and_wraps() {
    let cases = [
        ("div -11 2 -> sp", -5),
        ("div -32768 -1 -> sp", i16::MIN),
        ("mod -13 5 -> sp", -3),
        ("mod 13 -5 -> sp", 3),
        ("mul 300 300 -> sp", 24464),
        ("push 1; push 5; sub sp sp -> sp", 4),
    ];
    check(&VERSIONS, "", &cases);
    let shifts = [
        ("log_shift -2 -1 -> sp", 32767),
        ("art_shift -2 -1 -> sp", -1),
        ("log_shift 3 15 -> sp", i16::MIN),
    ];
    check(&[5, 8], "", &shifts);
}

#[test]
fn a_named_variable_0_is_the_top_of_the_stack_in_place() {
    let cases = [
        ("push 1; push 2; inc 0; add sp sp -> sp", 4),
        ("push 1; push 2; store 0 7; add sp sp -> sp", 8),
        ("push 3; load 0 -> sp; add sp sp -> sp", 6),
        ("push 1; push 2; push 9; pull 0; add sp sp -> sp", 10),
        ("store &g0 &g1; store &g1 4; inc g0; push g1", 5),
    ];
    check(&VERSIONS, "", &cases);
}

#[test]
fn the_globals_are_part_of_memory() {
    let cases = [
        ("store &g1 5; push g1; storew 256 1 9; add sp g1 -> sp", 14),
        ("loadw 256 1 -> sp; store &g1 6; loadw 256 1 -> sp; add sp sp -> sp", 6),
        ("store &g1 1; storeb 258 0 1; push g1", 257),
    ];
    check(&VERSIONS, "", &cases);
}

#[test]
fn objects_move_and_have_attributes_and_properties() {
    let (inside, has, lacks) =
        (branches("jin 2 1"), branches("test_attr 2 3"), branches("clear_attr 2 3; test_attr 2 3"));
    let cases = [
        (&*inside, 1),
        (&has, 1),
        (&lacks, 0),
        ("insert_obj 3 2; get_parent 3 -> sp", 2),
        ("insert_obj 3 2; get_sibling 2 -> sp ?on; on: nop", 0),
        ("remove_obj 2; get_child 1 -> sp ?on; on: nop", 3),
        ("insert_obj 3 1; get_sibling 3 -> sp ?on; on: nop", 2),
        ("get_prop 2 4 -> sp", 7),
        ("get_prop 2 6 -> sp", 300),
        ("get_prop 2 5 -> sp", 55),
        ("put_prop 2 4 -1; get_prop 2 4 -> sp", 255),
        ("get_prop_addr 2 9 -> sp; get_prop_len sp -> sp", 4),
        ("get_prop_addr 2 5 -> sp; get_prop_len sp -> sp", 0),
        ("get_next_prop 2 0 -> sp", 9),
        ("get_next_prop 2 6 -> sp", 4),
        ("get_next_prop 2 4 -> sp", 0),
    ];
    check(&VERSIONS, "", &cases);
}

#[test]
fn object_0_has_nothing_and_cannot_be_changed() {
    let has = branches("set_attr 0 3; test_attr 0 3");
    let cases = [
        (&*has, 0),
        ("get_parent 0 -> sp", 0),
        ("put_prop 0 5 1; get_prop 0 5 -> sp", 0),
        ("insert_obj 0 1; remove_obj 0; get_child 1 -> sp ?on; on: nop", 2),
        ("insert_obj 2 0; get_parent 2 -> sp", 1),
    ];
    check(&VERSIONS, "", &cases);
}

#[test]
fn routines_take_arguments_and_defaults() {
    let sum = "routine sum 3 100 20 3; add l1 l2 -> sp; add sp l3 -> sp; ret_popped";
    check(
        &[3, 4],
        sum,
        &[
            ("call sum 5 -> sp", 28),
            ("store &g0 sum; push 0; call g0 5 -> g1; add sp g1 -> sp", 28),
        ],
    );
    check(&[5, 7, 8], sum, &[("call sum 5 -> sp", 5), ("call_vs2 sum 1 2 3 4 5 -> sp", 6)]);
    check(&VERSIONS, sum, &[("call 0 1 -> sp", 0), ("call g0 1 -> sp", 0)]);
    let second = "routine second 0; check_arg_count 2 ?rtrue; rfalse";
    check(&[5], second, &[("call second 9 -> sp", 0), ("call second 9 9 -> sp", 1)]);
}

#[test]
fn throw_returns_from_the_routine_that_caught() {
    let routines = "routine outer 1; catch -> l1; push 3; call inner l1 -> sp; rfalse
        routine inner 1; push 4; throw 42 l1";
    check(&[5, 8], routines, &[("push 100; call outer -> sp; add sp sp -> sp", 142)]);
}

#[test]
fn tables_are_scanned_and_copied() {
    let fill = "storew table 0 258; storew table 1 772";
    let cases = [
        (format!("{fill}; scan_table 772 table 2 -> sp ?on; on: sub sp table -> sp"), 2),
        (format!("{fill}; scan_table 2 table 4 1 -> sp ?on; on: sub sp table -> sp"), 1),
        (format!("{fill}; scan_table 9 table 2 -> sp ?on; on: nop"), 0),
        (format!("{fill}; copy_table table 1025 3; loadw table 1 -> sp"), 0x0203),
        (format!("{fill}; copy_table table 1025 -3; loadw table 1 -> sp"), 0x0101),
        (format!("{fill}; copy_table table 0 3; loadw table 1 -> sp"), 4),
    ];
    check(&[5], "", &Vec::from_iter(cases.iter().map(|(code, value)| (&**code, *value))));
}

#[test]
fn text_is_printed_to_the_screen_or_to_memory() {
    for version in VERSIONS {
        let source = r#"print_obj 1; print ", a (b)^"; print_char 155; print_num -7
            output_stream 3 table; print "hidden"; output_stream -3; loadw table 0 -> sp; print_num sp
            output_stream -1; print "muted"; quit"#;
        assert_eq!(printed(version, source), "Hall, a (b)\nä-76");
    }
    let unicode = "print_unicode 1046; print_unicode 27; check_unicode 1046 -> sp; print_num sp
        check_unicode 228 -> sp; print_num sp; quit";
    assert_eq!(printed(5, unicode), "Ж?13");
}

#[test]
fn a_story_may_bring_its_own_alphabet_characters_and_abbreviations() {
    let source = r#"storew 768 0 512; storew table 0 -4726; print "abc"; print_char 155; bytes 178 132 5; quit"#;
    let mut code = assemble(5, source, false);
    code[0x18..0x1a].copy_from_slice(&[3, 0]);
    code[0x34..0x38].copy_from_slice(&[0, 0x60, 0, 0x40]);
    code[0x40..0x4b].copy_from_slice(&[0, 3, 0, 0, 0, 0, 0, 0x48, 1, 0x04, 0x16]);
    code[0x60..0x7a].copy_from_slice(b"zyxwvutsrqponmlkjihgfedcba");
    assert_eq!(Session::new(engine_of(code), Setup::new(1)).unwrap().frame().text(), "zyxЖetv");
}

#[test]
fn a_line_is_stored_in_lower_case_and_split_into_words() {
    for version in VERSIONS {
        let words = r#"loadb parse 1 -> g0; store &g1 parse
            next: loadw g1 1 -> g2; jz g2 ?unknown; print_addr g2
            unknown: print "/"; loadb g1 4 -> sp; print_num sp; print " "
            add g1 4 -> g1; dec_chk &g0 1 ?~next; quit"#;
        let mut session = start(version, &format!("{}; {words}", read(version)));
        let line = "TAKE  lamp,Tu\u{308}r north x y z";
        assert_eq!(replies(&mut session, &[line]), "take/4 lamp/4 ,/1 /3 north/5 /1", "{version}");
    }
}

#[test]
fn dice_follow_the_seed_or_the_story() {
    let rolls = "again: random 1000 -> sp; print_num sp; print \" \"; inc_chk &g0 5 ?~again; quit";
    let with = |seed| {
        Session::new(crate::support::engine(5, rolls), Setup::new(seed)).unwrap().frame().text()
    };
    assert!(with(1) == with(1) && with(1) != with(2));
    assert_eq!(printed(5, &format!("random -4 -> g1; {rolls}")), "1 2 3 4 1 2");
}

#[test]
fn the_checksum_is_verified() {
    for version in VERSIONS {
        let mut code =
            assemble(version, &format!("{}; print_num sp; quit", branches("verify")), false);
        let verdict = |code| Session::new(engine_of(code), Setup::new(1)).unwrap().frame().text();
        assert_eq!(verdict(code.clone()), "1");
        code[0x50] ^= 1;
        assert_eq!(verdict(code), "0");
    }
}
