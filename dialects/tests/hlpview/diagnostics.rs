use koine_dialects::{Diagnostic, Options, Severity};

use super::*;

fn findings(source: &str) -> Vec<Diagnostic> {
    let mut options = Options::default();
    options.lint = true;
    support::read_with(&[("t.prg", source), ("X.png", "")], &options).diagnostics
}

/// Checks each finding, written as `line:column: message`.
#[track_caller]
fn check_findings(source: &str, expected: &[&str]) {
    let written = |it: &Diagnostic| format!("{}:{}: {}", it.line, it.column, it.message);
    assert_eq!(Vec::from_iter(findings(source).iter().map(written)), expected, "{source}");
}

#[test]
fn mistakes_in_a_page() {
    for (string, expected) in [
        (r"a\L[@NONE]b", "2:8: this link leads to @NONE, which does not exist"),
        (r"\L[@S]\n", "2:7: this link has no text, so it is not shown"),
        (r"\L[S]a", "2:7: this link names no label"),
        (r"\F[f]\C[F]", "2:12: the flag `F` is tested but never set"),
        (r"\I[X]\I[Y]", "2:12: the picture `Y.png` is missing"),
        (r"春\L", r"2:8: `\L` lacks its `[...]`, so it is printed as written"),
        (r"\q", r"2:7: `\q` is no escape, so it is printed as written"),
        (r"\F[]", r"2:7: `\F[]` names nothing, so it is skipped"),
        (r"\P[@NONE]", "2:7: there is no procedure `@NONE`"),
    ] {
        check_findings(&page("@S", string), &[expected]);
    }
}

/// What each finding underlines, and then what its other places do.
fn underlined(source: &str) -> Vec<String> {
    let text = |it: &Diagnostic| it.source[it.underlined.clone()].to_owned();
    let all = |it: &Diagnostic| Vec::from_iter([it].into_iter().chain(&it.related).map(text));
    findings(source).iter().map(|it| all(it).join(" | ")).collect()
}

#[test]
fn a_finding_underlines_what_it_is_about() {
    let start = page("@S", "s");
    let set_up = format!("{start}@THIS_HLP_INIT\nB = 2: A = 1 / 0 'why\nRETURN");
    for (source, expected) in [
        (page("@S", r"春\L[@NONE]b"), r"\L[@NONE]"),
        (page("@S", r"a\qb"), r"\q"),
        (page("@S", r"\C[F]a"), r"\C[F]"),
        (page("@S", r"\I[Y,0]a"), r"\I[Y,0]"),
        (page("@S", r"\P[@NONE:a]b"), r"\P[@NONE:a]"),
        (page("@S", r"\I[X]\I[x,0]"), r"\I[x,0] | \I[X]"),
        (start.clone() + &page("@Straße", "x"), "@Straße"),
        (start.clone() + &page("@s", "x"), "@s | @S"),
        (page("@S", r"\L[@CODE]a") + "@CODE\nRETURN", r"@CODE | \L[@CODE]"),
        (start.replace("\"s\"", "\"s\"\nDTA \"t\" 'why"), r#"DTA "t" | @S"#),
        (start.replace("\"s\"", "\"s\",,\"lost\""), ", | lost"),
        (format!("@ONE\nDATA a\\F[A] , b\n{start}"), r"a\F[A] | @S"),
        (set_up, "A = 1 / 0 | @THIS_HLP_INIT"),
        (procedure("A$ = \"春\": GOSUB @NONE : A = 1"), "GOSUB @NONE"),
        (procedure("IF A THEN FLOOD 1, 2"), "FLOOD"),
        (procedure("A = (1 + ] * 2"), "A = (1 + ] * 2 | ]"),
        (procedure("IF BUTTON() THEN A = 1"), "IF BUTTON() THEN | BUTTON"),
        (procedure("A = ABS(1, 2) + 3"), "A = ABS(1, 2) + 3 | ABS(1, 2)"),
        (procedure("A = 1: BEEP 3, 4: A = 2"), "BEEP 3, 4"),
    ] {
        assert_eq!(underlined(&source), [expected], "{source}");
    }
}

#[test]
fn a_broken_link_suggests_the_nearest_label() {
    let found = findings(&page("@GARDEN", r"\L[@GRADEN]a"));
    assert_eq!(found[0].severity, Severity::Warning);
    assert_eq!(found[0].hint.as_deref(), Some("did you mean @GARDEN?"));
}

#[test]
fn mistakes_between_pages() {
    let start = page("@S", "s");
    let island = page("@X", r"\L[@Y]y") + &page("@Y", r"\L[@X]x");
    check_findings(&(start.clone() + &island), &["4:1: nothing leads to the page @X"]);
    check_findings(&start.repeat(2), &["4:1: @S is defined again"]);
    check_findings(&(page("@S", r"\L[@X]x") + "@X\nDATA \"x\""), &["4:1: @X has no end"]);
}

#[test]
fn only_code_that_a_page_can_reach_draws_warnings() {
    check_findings(&procedure("IF A THEN FLOOD"), &["8:11: unknown statement `FLOOD`"]);
    check_findings(&procedure("GOSUB @NONE"), &["8:1: there is no label `@NONE`"]);
    check_findings(
        &procedure("BEEP: GCLS: BEEP"),
        &["8:1: sound, console and drawing statements are skipped: BEEP, GCLS"],
    );
    check_findings(&procedure("RETURN // @UNUSED // BEEP: FLOOD: GOSUB @NONE"), &[]);
}

#[test]
fn what_a_procedure_may_do_is_no_mistake() {
    for (strings, code) in [
        (r"\P[@P]", r#"R$ = "@S_2""#),
        (r"\P[@P]", r#"R$ = "@S_" + STR$(2)"#),
        (r"\P[@P:@S_2]", "GOSUB @POP_RS"),
        (r"\P[@P]", r#"GOSUB @POP_RS: GOSUB @POP_RS: R$ = R$ + "_2""#),
        (r"\P[@P]", r##"R$ = "#\L[@S_2]on""##),
        (r"\P[@P]\C[T_3]", r#"R$ = "@S_2:T_" + STR$(RND(4))"#),
        (r"\C[G:Y]\I[Y] / \L[R:@S_2]", ""),
    ] {
        let pages = page("@S", strings) + &page("@S_2", "two");
        check_findings(&format!("{pages}@P\n{code}\nRETURN"), &[]);
    }
}

#[test]
fn errors() {
    let set_up = |code: &str| format!("{}@THIS_HLP_INIT\n{code}\nRETURN", page("@S", "s"));
    let deep = format!("RETURN: A = {}1{}", "(".repeat(65), ")".repeat(65));
    for (source, message) in [
        ("DATA \"no label\"".into(), "the book has no page"),
        (set_up(r#"HLP_START_L$ = "@NONE""#), "there is no page @NONE to start at"),
        (set_up("A = 1 / 0"), "division by zero"),
        (set_up(&format!("RETURN\n{deep}")), "this line nests deeper than the limit of 64"),
    ] {
        let errors = findings(&source).into_iter().filter(|it| it.severity == Severity::Error);
        assert_eq!(Vec::from_iter(errors.map(|error| error.message)), [message]);
    }
}

#[test]
fn a_missing_library_is_named() {
    let lacks = |name, file| {
        format!("`{name}` is in the library {file}, which was not passed with the book")
    };
    check_findings(
        &procedure("GOSUB @NTH_SR"),
        &[&format!("8:1: {}", lacks("@NTH_SR", "stdlib.prg"))],
    );
    check_calls(&[
        ("GOSUB @GET_RA", &format!("!t.prg:8: {}", lacks("@GET_RA", "stacklib.prg"))),
        ("A$ = CHR_NAME_0$", &format!("!t.prg:8: {}", lacks("CHR_NAME_0$", "stdlib.prg"))),
        ("A$ = HLP_HISTORY$[1]", "!t.prg:8: the viewer's variable `HLP_HISTORY$` is not supported"),
    ]);
}

/// The one thing that `play` warns of in a book with this first page, and where it then starts.
fn first_page(lines: &str) -> (String, String) {
    let source = format!("{}\n{}", lines.replace(" // ", "\n"), page("@TWO", r"\L[@]End"));
    let found = support::read_with(&[("t.prg", &source)], &Options::default()).diagnostics;
    let [only] = &found[..] else { panic!("{source}: {found:#?}") };
    (format!("{}: {}", only.line, only.message), session(&source).place().into())
}

#[test]
fn a_mistyped_line_is_reported_and_its_page_stays_the_first() {
    let (link, end) = (r#"DATA "\L[@TWO]Go""#, r#"DATA """#);
    for (lines, cause) in [
        (format!(r#"DTA "a" // {link} // {end}"#), "2: unknown statement `DTA`"),
        (format!(r#"{link} // DTA "a": DTA "b" // {end}"#), "3: unknown statement `DTA`"),
        (format!(r#"{link} // DTA """#), "3: unknown statement `DTA`"),
        (format!(r#""a" // {link} // {end}"#), "2: expected a statement, but found a string"),
        (format!(r#"DATA "a "big" b" // {link} // {end}"#), "2: unknown statement `BIG`"),
    ] {
        let message = format!("{cause}, so the page @ONE lacks this text");
        assert_eq!(first_page(&format!("@ONE // {lines}")), (message, "@ONE".into()));
    }
    assert_eq!(
        first_page(&format!(r#"@ONE // DATA "a", // {link} // {end}"#)),
        ("2: this empty item ends the page @ONE early".into(), "@ONE".into())
    );
}

#[test]
fn strings_that_are_passed_over_for_the_start_are_reported() {
    let (link, end) = (r#"DATA "\L[@TWO]Go""#, r#"DATA """#);
    for (lines, cause) in [
        (
            format!("@ONE // {link}"),
            r#"1: no DATA "" comes before the next label, so @ONE is no page"#,
        ),
        (
            format!("@ONE // DATA a // {link} // {end}"),
            "2: this text does not begin with a quote, so @ONE is no page",
        ),
        (
            format!(r#"@ONE // PRINT "a" // {link} // {end}"#),
            "2: this statement is no DATA, so @ONE is no page",
        ),
        (format!("ONE // {link} // {end}"), "2: this string has no label before it"),
        (format!(r#"ONE // DATA "a" // {end}"#), "2: this string has no label before it"),
        (
            format!(r#"@ONE // DATA a" // {end}"#),
            "2: this text does not begin with a quote, so @ONE is no page",
        ),
    ] {
        let message = format!("{cause}, and the book starts at @TWO");
        assert_eq!(first_page(&lines), (message, "@TWO".into()));
    }
    let answers = format!("@ANSWER\n{link}\n{}", page("@TWO", r"\P[@P]"));
    check_findings(&(answers + "@P\nRESTORE @ANSWER: READ R$: RETURN"), &[]);
}
