use koine_core::Setup;
use koine_dialects::{MemoryFiles, Options};

use super::*;

/// What a published book comes with: the viewer, its libraries and drawing code.
const LIBRARIES: &str = r#"CLEAR: PNLTYPE "OFF": KEY 1, "LIST "
GOSUB @STACKLIB_INIT
@STACKLIB_INIT
  DIM STACK$[256], TINT[16]: SP = -1: RETURN
@POP_RS
  GOSUB @CHECK_DEPTH: R$ = "the library's own": RETURN
@HLP_VIEW
  VSYNC 1: IF !(BUTTON() AND 16) THEN @HLP_VIEW
  SORT 0, 16, TINT: GOSUB DRAW$: RETURN
@MAX
  ARGNUM = 2: GOSUB @ENTER
  R = VAL(STACK$[BP + 1]): IF VAL(STACK$[BP + 2]) > R THEN R = VAL(STACK$[BP + 2])
  GOSUB @LEAVE: RETURN
@SET_TINTS
  RESTORE @TINTS
  FOR I = 12 TO 13: READ TINT[I]: NEXT: RETURN
@TINTS
DATA 7, &H0F
@MENU
DATA "YES", "NO"
@BITMAP
DATA "00FF00FF
"#;

fn read(files: &[(&str, &[u8])]) -> koine_dialects::Reading {
    let paths: Vec<_> = files.iter().map(|(name, _)| name.into()).collect();
    let mut options = Options::default();
    options.lint = true;
    koine_dialects::read(&paths, &MemoryFiles::from_iter(files.iter().copied()), &options)
}

fn opening(files: &[(&str, &[u8])]) -> String {
    let mut reading = read(files);
    reading.diagnostics.retain(|found| !found.message.contains("is not UTF-8"));
    assert_eq!(reading.diagnostics, []);
    let beside = std::sync::Arc::new(MemoryFiles::from_iter(files.iter().copied()));
    let machine = koine_dialects::compile(reading.story.unwrap(), files[0].0.as_ref(), beside);
    Session::new(std::sync::Arc::new(machine.unwrap()), Setup::new(1)).unwrap().frame().text()
}

#[test]
fn library_files_may_come_before_or_after_the_book() {
    let own = page("@S", r"\P[@P:9]")
        + r##"@THIS_HLP_INIT
        DRAW$ = "@DRAW_TITLE": GOSUB @SET_TINTS: RETURN
        @DRAW_TITLE
        GPAGE 0: FLOOD 1, 2: RETURN
        @P
        R = TINT[13]: GOSUB @PUSH_R: GOSUB @MAX: GOSUB @POP_RS
        R$ = "#" + R$ + STR$(R): RETURN
        "##;
    let (own, libraries) = (("t.prg", own.as_bytes()), ("lib.prg", LIBRARIES.as_bytes()));
    assert_eq!(opening(&[own, libraries]), "@S15");
    assert_eq!(opening(&[libraries, own]), "@S15");
}

#[test]
fn a_file_reads_the_same_however_it_is_saved() {
    let shift_jis = b"@S\r\nDATA \"\x95\x5C\xB6\x5Cn\x8F\x74\r\nDATA \"\"\r\n\x1A";
    let marked = "\u{feff}@s 'page\n\tdata \"表ｶ¥n\", \"春\" ' two\nREM\nData \"";
    for bytes in [shift_jis, marked.as_bytes()] {
        assert_eq!(opening(&[("t.prg", bytes)]), "表ｶ\n春");
    }
}

#[test]
fn a_page_runs_past_labels_and_knows_its_entrance() {
    let source = r##"@A
        @B
        DATA "one "
        @C
        DATA "two \P[@P]\L[R:@C]\L[L:@B]", ""
        @P
        GOSUB @POP_RS: GOSUB @POP_RS: R$ = "#" + R$: RETURN"##;
    check(source, "prev = one two @B; next = two @C");
}

#[test]
fn the_rules_for_the_first_page_have_an_order() {
    let rules = [
        (page("@FIRST", "a") + &page("@PUSHED", "b") + &page("@SET", "c"), "@FIRST"),
        (page("@HLP_START_EN", "d"), "@HLP_START_EN"),
        ("R$ = \"@PUSHED\": GOSUB @PUSH_RS\nGOSUB @HLP_VIEW\nEND\n".into(), "@PUSHED"),
        ("@THIS_HLP_INIT\nHLP_START_L$ = \"@set\" + MEM$: RETURN\n".into(), "@SET"),
    ];
    let mut source = String::new();
    for (more, first) in rules {
        source += &more;
        assert_eq!(session(&source).place(), first);
    }
    let mut options = Options::default();
    options.start = Some("@first".into());
    let machine = support::machine_with(&[("t.prg", &source)], &options);
    assert_eq!(Session::new(machine, Setup::new(1)).unwrap().place(), "@FIRST");
}

#[test]
fn settings() {
    let with =
        |setting: &str, strings| book(strings, &format!("@THIS_HLP_INIT // {setting} // RETURN"));
    check(&with("HLP_SWAP_DQSQ = TRUE", r"'a' \N[SQ]"), "* = \"a\" '");
    let quotes = r##"HLP_SWAP_DQSQ = 1: RETURN // @P // R$ = "#'" + STR$(ASC(R$))"##;
    check(&with(quotes, r"\P[@P:']'"), "* = '34\"");
    check(&with("TABSTEP = 2", r"a\tb"), "* = a b");
    check(&with("HLP_DEL_DBLNL = 0", r"a\n\n\nb"), "* = a\n\n\nb");
    check(&with(r#"IF HLP_LANG$ == "EN" THEN HLP_START_L$ = "@B""#, "S"), "* = B");
    check(&with(r#"R$ = "F": GOSUB @PUSH_RS: GOSUB @HLP_SET_FLAG"#, r"\C[F]set"), "* = set");
}

#[test]
fn only_the_colours_that_a_book_sets_are_its_own() {
    let colours = |setting: &str| {
        let source = book("S", &format!("@THIS_HLP_INIT // {setting}: RETURN"));
        let look = read(&[("t.prg", source.as_bytes())]).story.unwrap().presentation;
        [look.foreground, look.link_colour].map(|colour| colour.map(|it| (it.red, it.green)))
    };
    assert_eq!(colours("HLP_LNK_COLOR = 3"), [None, None]);
    assert_eq!(colours("HLP_TEXT_COL = 3"), [Some((0xFF, 0xE7)), None]);
    assert_eq!(colours("HLP_LINK_COL = HLP_OMIT_COL - 1"), [None, Some((0xFF, 0x18))]);
}

#[test]
fn a_book_that_is_written_back_plays_the_same() {
    use crate::convert::harness;

    let text = r"￥5 \N[YEN]n\x7F\xE9\c3a\n\P[@P:it's]\C[F]+F / \C[it's]!";
    let strings =
        format!(r"{text} / \L[R:F,:it's,:F]\L[L:@SAVE:a\x2Cb]\L[B:@LOAD:G]\L[@:x\x2Cy]end");
    let code = r##"@P // R$ = "#" + R$: RETURN // @THIS_HLP_INIT // HLP_SWAP_DQSQ = 1: RETURN"##;
    let source = book(&strings, code);
    let written =
        harness::convert(&read(&[("t.prg", source.as_bytes())]).story.unwrap(), "hlpview");
    let [before, after] = [&source, &written.text].map(|source| {
        let frames =
            support::play(&[("t.prg", source)], &["next", "next", "prev", "1", "back", "1", "1"]);
        Vec::from_iter(frames.into_iter().map(|frame| (frame.items, frame.result)))
    });
    assert_eq!(before, after);
    assert_eq!(after[7].1.as_deref(), Some("x,y"));
    assert!(written.text.contains(r"\P[@P:it's]"), "{}", written.text);
}
