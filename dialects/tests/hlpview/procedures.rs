use super::*;

fn answering(strings: &str, answer: &str) -> String {
    book(strings, &format!("@P // R$ = \"{answer}\": RETURN"))
}

#[test]
fn a_text_answer_goes_in_front_of_the_rest_of_its_string() {
    check(&answering(r"a\P[@P]c / d", "#b"), "* = abcd");
    check(&answering(r"a\P[@P]c / d", r"#b\C[F]"), "* = abd");
    check(&answering(r"a\P[@P]c", "reserved"), "* = ac");
    let source = answering(r"\P[@P]rth\n", r"#\F[F]\L[@A]no");
    assert_eq!(session(&source).frame().links, ["north"]);
    check(&source, "1 = A+F");
}

#[test]
fn a_jump_drops_the_page_but_keeps_its_flags() {
    let source = answering(r"lost\L[@B]lost\F[F]\P[@P]\F[!F] / \F[!F]", "@A");
    check(&source, "* = A+F");
    assert!(session(&source).frame().links.is_empty());
    check(&answering(r"\P[@P]", "@b:F"), "* = B+F");
}

#[test]
fn the_page_that_jumps_is_in_the_history() {
    let source =
        book(r"\L[R:@J]", r#"@P // R$ = "@A:F,@B": RETURN"#) + &page("@J", r"J\C[!F]\P[@P]");
    check(&source, "next = A+F; back = J");
}

#[test]
fn an_answer_may_call_another_procedure() {
    check_calls(&[(
        r##"R$ = "#\P[" + "@Q:" + STR$(2) + "]": RETURN // @Q // R$ = "#" + R$"##,
        "2",
    )]);
}

#[test]
fn variables_last_and_belong_to_saves_and_undo() {
    let counter = procedure(r##"N = N + 1: R$ = "#" + STR$(N)"##);
    check(&counter, "next = 1; next = 2; /undo; next = 2; /save; next = 3; /load; next = 3");
    check(&counter, "next; next; /restart; next = 1");
}

#[test]
fn whatever_a_later_call_reads_is_kept() {
    for (code, script) in [
        (r##"R$ = "#" + STR$(I): FOR I = 0 TO 3: NEXT"##, "next = 0; next = 4"),
        (r##"SWAP A, B: A = A + 1: R$ = "#" + STR$(A) + STR$(B)"##, "next = 10; next = 11"),
        (r##"A[1, 2] = A[1, 2] + 2: R$ = "#" + STR$(A[1, 2])"##, "next = 2; next = 4"),
        (
            r##"IF !D THEN RESTORE @D: D = 1 // READ A$: R$ = "#" + A$ // @D // DATA "x", "y""##,
            "next = x; next = y",
        ),
        (
            r##"GOTO "@F" + STR$(K) // @F0 // Z$ = "z": K = 1: RETURN // @F1 // R$ = "#" + Z$"##,
            "next =; next = z",
        ),
    ] {
        check(&procedure(code), script);
    }
}

#[test]
fn a_fault_rolls_the_step_back() {
    let code = r##"@P // N = N + 1: IF R$ == "bad" THEN N = N / 0 // R$ = "#" + STR$(N): RETURN"##;
    let source = book(r"\P[@P]\L[R:@S]\L[L:@BAD]\C[F]+F", code) + &page("@BAD", r"\F[F]\P[@P:bad]");
    check(&source, "* = 1; prev = !t.prg:13: division by zero; next = 2");
}

#[test]
fn faults_name_their_line() {
    check_calls(&[
        ("A = 1 // FLOOD 1", "!t.prg:9: unknown statement `FLOOD`"),
        ("TMREAD(TIME$), H, M, S: A = 1", "!t.prg:8: the statement `TMREAD` is not supported"),
        ("GOSUB @NONE", "!t.prg:8: there is no label `@NONE`"),
        (r#"R$ = "@NONE""#, "!t.prg:9: there is no page @NONE"),
        (r#"A = "x""#, "!t.prg:8: type mismatch: this needs a number, not a string"),
        ("A = 524287: A = A + 1", "!t.prg:8: overflow: a number must stay within ±524287"),
        ("DIM A[3]: A[3] = 1", "!t.prg:8: subscript out of range: there is no A[3]"),
        ("A = BUTTON()", "!t.prg:8: the function `BUTTON` is not supported"),
        ("NEXT", "!t.prg:8: this NEXT has no FOR"),
        ("STOP", "!t.prg:8: the program stopped at STOP"),
        ("RESTORE @P: READ A", "!t.prg:8: out of DATA"),
        (r##"IF 0 THEN FLOOD 1: GOTO @NONE // R$ = "#fine""##, "fine"),
    ]);
}

#[test]
fn limits_are_named() {
    let fill = r#"DIM A$[999]: B$ = "x" * 60000: FOR I = 0 TO 998: A$[I] = B$: NEXT"#;
    let spin = r#"A$ = "x" * 60000 // @L // B$ = A$: GOTO @L"#;
    for (code, limit) in [
        ("GOSUB @P", "limit of 64"),
        (r#"A$ = "xx" * 40000"#, "limit of 64 KiB"),
        ("DIM A[1000, 1001]", "limit of 1 million elements"),
        (fill, "limit of 16 MiB"),
        (spin, "limit of 10 million steps"),
    ] {
        let error = shown(session(&procedure(code)).input("next"));
        assert!(error.starts_with("!t.prg:") && error.contains(limit), "{code}: {error}");
    }
}

#[test]
fn a_call_goes_on_with_its_variables_after_a_question() {
    check(
        include_str!("inn.prg"),
        "sign; 1 = Room 10. Done.; back; sign;  = Room 20. Done.; back; \
         recall;  = Found nothing.; back; recall; 1 = Found @INN.; back = 1 guest signed.\nSign\nRecall",
    );
}

#[test]
fn continuations_are_equal_by_type_and_value() {
    use koine_core::Continuation;
    let all = [
        Continuation::new(1_u8),
        Continuation::new(1_u8),
        Continuation::new(2_u8),
        Continuation::new(1_i8),
    ];
    assert!(all[0] == all[1] && all[0] != all[2] && all[0] != all[3]);
    assert_eq!((all[0].get::<u8>(), all[0].get::<i8>()), (Some(&1), None));
    assert_eq!(std::collections::HashSet::from(all).len(), 3);
}
