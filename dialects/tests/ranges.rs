//! What diagnostics underline, and the second places that they point at.

use koine_dialects::{Diagnostic, Options, Severity};

use crate::support::read_with;

/// Each finding as `LINE underlined`, with ` < LINE underlined` for a second place.
#[track_caller]
fn check(files: &[(&str, &str)], expected: &[&str]) {
    fn quoted(found: &Diagnostic) -> String {
        let underlined = &found.source[found.underlined.clone()];
        assert_eq!((found.end_column - found.column) as usize, underlined.chars().count());
        let related = found.related.iter().map(|other| format!(" < {}", quoted(other)));
        format!("{} {underlined}{}", found.line, String::from_iter(related))
    }
    let mut options = Options::default();
    options.lint = true;
    let mut found = read_with(files, &options).diagnostics;
    found.retain(|found| found.severity != Severity::Note);
    assert_eq!(Vec::from_iter(found.iter().map(quoted)), expected, "{found:#?}");
}

#[test]
fn mac() {
    let source = "@eng.adh\n[Locations]\n#1,Caffè,,0,molti\nPiù %conti% qui.\n#1,Again\n\
        [Vars]\nconto, CONTO\n[Actions]\nthen inc conto, goto 99 | a comment\n";
    check(
        &[("t.adv", source)],
        &["3 molti", "4 %conti%", "5 #1,Again < 3 #1,Caffè,,0,molti", "7 CONTO < 7 conto", "9 99"],
    );
}

#[test]
fn tag() {
    let source = "Raum Tür\nBesch 'Schön ist [der Tor],\n  sagt er.'\n#DAT 'b.adv'\n";
    check(&[("t.adv", source), ("b.adv", "Obj TUER\n")], &["2 [der Tor]", "1 TUER < 1 Tür"]);
}

#[test]
fn a_range_ends_with_its_line() {
    check(&[("t.adv", "Raum Hof\nBesch 'Ein Hof\nName 'Hof'\n")], &["2 'Ein Hof"]);
}

#[test]
fn scott() {
    check(&[("t.dat", "0 0 0 0 0 0 0 0 3 0 0 0\n150 0 zwölf 0")], &["2 zwölf"]);
}
