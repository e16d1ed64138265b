//! Saves that are loaded into an edited book, and the scene that comes back with a game.

use super::{page, session, shown};

/// `next` runs the code, and `prev` shows the expression.
fn book(set_up: &str, code: &str, expression: &str) -> String {
    let pages = page("@S", r"\L[R:@DO]\L[L:@SHOW]")
        + &page("@DO", r"\P[@P]\L[R:@S]")
        + &page("@SHOW", r"\P[@Q]");
    let code = format!("@P // {code} // RETURN // @Q // R$ = \"#\" + {expression} // RETURN");
    format!("@THIS_HLP_INIT\n{set_up}\nRETURN\n{pages}{code}\n").replace(" // ", "\n")
}

/// What the edited book shows for a game that has run the code in the first, and its notices.
fn after_edit(first: &str, edited: &str) -> (String, String) {
    let mut game = session(first);
    game.input("next");
    game.input("next");
    let mut loaded = session(edited);
    let notices = loaded.restore(&game.snapshot().unwrap()).unwrap().notices.join(" ");
    (shown(loaded.input("prev")), notices)
}

#[test]
fn what_the_player_never_changed_follows_the_set_up_routine() {
    let cases = [
        (["G = 1", "G = 1: H = 10"], "G = G + 1", "STR$(G) + STR$(H)", "210"),
        (["G = 1: H = 5", "G = 7: H = 6"], "G = 0", "STR$(G) + STR$(H)", "06"),
        (["N$ = \"a\"", "N$ = \"b\""], "", "N$", "b"),
        (["DIM A[3]", "DIM A[9]: A[8] = 4"], "A[2] = 7", "STR$(A[2]) + STR$(A[UP])", "74"),
        (
            ["DIM A[9]: A[0] = 1", "DIM A[9]: A[0] = 2: A[8] = 3"],
            "A[0] = 0",
            "STR$(A[0]) + STR$(A[UP])",
            "03",
        ),
        (
            ["DIM A$[2,2]", "DIM A$[3,9]: A$[0,8] = \"z\""],
            "A$[0,1] = \"x\": A$[1,0] = \"y\"",
            "A$[0,1] + A$[1,0] + A$[0,UP]",
            "xyz",
        ),
    ];
    for (set_ups, code, expression, expected) in cases {
        let [first, edited] =
            set_ups.map(|set_up| book(set_up, code, &expression.replace("UP", "8")));
        let notice = "The story has changed since this game was saved.";
        assert_eq!(after_edit(&first, &edited), (expected.into(), notice.into()), "{set_ups:?}");
    }
}

#[test]
fn an_array_that_a_procedure_makes_grows_and_shrinks_with_its_dim() {
    let with = |size, last| {
        book(
            "",
            &format!("DIM A[{size}]: A[0] = 1: A[{last}] = 2"),
            &format!("STR$(A[0]) + STR$(A[{last}])"),
        )
    };
    assert_eq!(after_edit(&with(3, 2), &with(20, 19)).0, "10");
    let (text, notices) = after_edit(&with(20, 19), &with(3, 2));
    assert!(text == "10" && notices.contains("variable `A[19]`"), "{text} {notices}");
}

#[test]
fn what_the_set_up_routine_rolled_stays() {
    let rolls = "DIM A[20]: FOR I = 0 TO 19: A[I] = RND(2): NEXT";
    let all = Vec::from_iter((0..20).map(|index| format!("STR$(A[{index}])"))).join(" + ");
    let first = book(rolls, "", &all);
    let edited = book(&format!("X = RND(9): {rolls}"), "", &all);
    assert_eq!(after_edit(&first, &edited).0, shown(session(&first).input("prev")));
}

#[test]
fn a_moved_line_is_no_change() {
    let first = book("G = 1", "G = 2", "STR$(G)");
    let moved = format!("\n\n{first}").replace('\n', "\r\n");
    assert_eq!(after_edit(&first, &moved), ("2".into(), String::new()));
}

#[test]
fn undo_and_loading_bring_back_the_pictures_and_the_tune() {
    let book = page("@S", r"\I[A,0]\M[1]\L[R:@PLAIN]")
        + &page("@PLAIN", r"\I[LOW,1]\L[R:@LAST]")
        + &page("@LAST", r"\I[B,0]\M[2]\L[R:@S]");
    let mut game = session(&book);
    let mut scene_after = |lines: &[&str]| {
        lines.iter().for_each(|line| assert_eq!(game.input(line).error, None));
        game.scene()
    };
    let (first, plain) = (scene_after(&[]), scene_after(&["next", "/save"]));
    let last = scene_after(&["next"]);
    assert_eq!(
        (plain.upper.len(), plain.lower.len(), last.upper.len(), last.lower.len()),
        (1, 1, 2, 0)
    );
    assert_eq!((plain.music.as_deref(), last.music.as_deref()), (Some("1"), Some("2")));
    assert_eq!(scene_after(&["/undo"]), plain);
    assert_eq!(scene_after(&["next", "/load"]), plain);
    assert_eq!(scene_after(&["/undo"]), last);
    assert_eq!(scene_after(&["/restart"]), first);
}
