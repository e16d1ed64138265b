//! Inform 6 source, through the real compiler.

use std::fs;

use serde_json::Value;

use crate::stories::HOUSE;
use crate::support::{Folder, KOINE, assert_contains, run};
use crate::zcode_files::TALLY;

const WITH_LIBRARY: &str = r#"Include "Parser"; Include "VerbLib";
Object shed "Shed" with description "Rakes lean on the wall." has light;
[ Initialise; location = shed; ];
Include "Grammar";
"#;

fn opening(folder: &Folder, args: &[&str]) -> String {
    folder.play(args, &[])[0]["text"].as_str().unwrap().into()
}

fn refusal(source: &str) -> String {
    Folder::with(&[("a.inf", source)]).koine(&["a.inf"], "").exits(1).err
}

#[test]
fn only_playing_needs_the_compiler() {
    let folder = Folder::with(&[("house.adv", HOUSE)]);
    let koine = |args: &[&str]| run(folder.command(KOINE).env("PATH", "").args(args), "");
    let converted = koine(&["convert", "house", "--to", "inform6", "-o", "a.inf"]).exits(0);
    assert_contains(&converted.err, &["Koine plays it"]);
    assert_contains(
        &koine(&["a"]).exits(1).err,
        &["a.inf", "PATH", "apt install inform6-compiler"],
    );
}

#[test]
#[ignore = "needs inform6 and its library"]
fn conversions_and_ports_play() {
    let folder = Folder::with(&[("house.adv", HOUSE)]);
    for port in [&[][..], &["--port"]] {
        let convert = ["convert", "house", "--to", "inform6", "-o", "a.inf"];
        folder.koine(&[&convert, port].concat(), "").exits(0);
        assert_contains(&opening(&folder, &["a.inf"]), &["You are in a hall"]);
    }
}

#[test]
#[cfg(unix)]
#[ignore = "needs inform6 and its library"]
fn the_library_is_found_or_the_message_says_how_to_get_it() {
    let folder = Folder::with(&[
        ("a.inf", WITH_LIBRARY),
        ("bin/inform6", "#!/bin/sh\nexec /usr/bin/inform6 \"$@\"\n"),
    ]);
    assert_contains(&opening(&folder, &["a.inf"]), &["Rakes lean"]);
    run(folder.command("chmod").args(["+x", "bin/inform6"]), "").exits(0);
    let mut koine = folder.command(KOINE);
    koine.env("PATH", folder.path("bin")).env("XDG_DATA_DIRS", folder.path("share")).arg("a.inf");
    assert_contains(
        &run(&mut koine, "").exits(1).err,
        &["a.inf:1:10", "apt install inform6-library"],
    );
}

#[test]
#[ignore = "needs inform6"]
fn included_files_are_found_from_any_folder_under_any_name() {
    let main = r#"!% +include_path=none,"my lib"
!% +language_name=Elvish
!% $#ANSWER=42
!% $MAX_STATIC_DATA=20000 ! from an older time
Include "One"; Include ">two"; #Include "parts\three.h"; Include "language__"; include "four";
#Ifdef NEVER; Include "missing"; #Endif;
[ Main; One(); Two(); Three(); Elvish(); Four(); print "They include ", ANSWER, '"'; ];
"#;
    let folder = Folder::with(&[("-a, b/-my game.inf", main)]);
    for (file, name) in [
        ("-a, b/my lib/one.h", "One"),
        ("-a, b/two.inf", "Two"),
        ("-a, b/parts/three.h", "Three"),
        ("-a, b/Elvish.h", "Elvish"),
        ("shared/four.h", "Four"),
    ] {
        folder.write(file, format!("[ {name}; print \"{name} \"; ];"));
    }
    assert_eq!(
        opening(&folder, &["--allow", "shared", "--", "-a, b/-my game.inf"]),
        "One Two Three Elvish Four They include 4234"
    );
}

#[test]
#[ignore = "needs inform6"]
fn a_source_reads_alike_however_it_was_saved() {
    let source = "!% -v8\n[ Main; print \"Größe\n  für \", (address) 'tür', (char) 'ä'; ];\n";
    let utf16 = [0xfeff].into_iter().chain(source.encode_utf16()).flat_map(u16::to_le_bytes);
    let folder = Folder::new();
    for bytes in [
        Vec::from(source),
        format!("\u{feff}{source}").into(),
        source.replace('\n', "\r\n").into(),
        source.chars().map(|it| it as u8).collect(),
        source.replace('ü', "u\u{308}").into(),
        utf16.collect(),
    ] {
        folder.write("a.inf", bytes);
        assert_eq!(opening(&folder, &["a.inf"]), "Größe für türä");
    }
    folder.write("a.inf", b"!% -C2\n[ Main; print \"\xb3\xf3d\xbc\"; ];");
    assert_eq!(opening(&folder, &["a.inf"]), "łódź");
}

#[test]
#[ignore = "needs inform6"]
fn errors_and_warnings_have_their_file_line_and_source() {
    let folder = Folder::with(&[
        ("in/a.inf", "Include \"part\";\r\n[ Main idle;\r\n  Part();\r\n];\r\n"),
        ("in/part.h", "[ Part;\n  print nonesuch;\n];\n"),
    ]);
    let out = folder.koine(&["check", "--json", "in/a.inf"], "").exits(1).out;
    let found: Value = serde_json::from_str(&out).unwrap();
    let fields = ["severity", "file", "line", "column", "source"];
    let brief =
        |index: usize| fields.map(|it| found["diagnostics"][index][it].to_string()).join(" ");
    assert_eq!(brief(0), r#""warning" "in/a.inf" 2 8 "[ Main idle;""#);
    assert_eq!(brief(1), r#""error" "in/part.h" 2 9 "  print nonesuch;""#);
    assert_contains(
        &refusal("\nMessage fatalerror \"Too old\";"),
        &["a.inf:2:", "Too old", "Message"],
    );
    assert_contains(&refusal("[ Main; print \"€\"; ];"), &["a.inf:1:", "$20ac", "Zcharacter"]);
}

#[test]
#[ignore = "needs inform6"]
fn a_string_that_is_not_closed_is_named() {
    for rest in ["", "  print \"Two.\";\n", "  print \"It's two.\";\n"] {
        let source = format!("[ Main;\n  print \"One.;\n{rest}];\n");
        assert_contains(&refusal(&source), &["a.inf:2:9", "string is not closed"]);
    }
}

#[test]
#[cfg(target_os = "linux")]
#[ignore = "needs inform6"]
fn a_compiler_that_runs_away_is_stopped() {
    // Only the compiler takes the first quotation mark for a digit.
    assert_contains(&refusal("Constant A $\" \""), &["string that is not closed"]);
}

#[test]
#[ignore = "needs inform6"]
fn the_version_is_the_headers_or_else_one_that_fits() {
    let main = "[ Main; print 0->0; ];\n";
    let filler =
        (0..3000).map(|n| format!("[ R{n}; print \"{}\"; ];\n", format!("abc {n} ").repeat(14)));
    let large = String::from_iter([main.into()].into_iter().chain(filler));
    for (source, version) in [(main, "5"), (&format!("!% -~Sv3\n{main}"), "3"), (&large, "8")] {
        assert_eq!(opening(&Folder::with(&[("a.inf", source)]), &["a.inf"]), version);
    }
    assert_contains(&refusal(&format!("!% -v5\n{large}")), &["version-5 limit", "-v8"]);
    assert_contains(&refusal(&format!("!% -G\n{main}")), &["a.inf:1", "Glulx"]);
    assert_contains(&refusal(&format!("!% -v6\n{main}")), &["a.inf:1", "version 6"]);
    assert_contains(&refusal(&format!("Switches v6;\n{main}")), &["version 6"]);
    assert_contains(&refusal("[ Main; @glk 1 0 0; ];"), &["Glulx"]);
}

#[test]
#[cfg(unix)]
#[ignore = "needs inform6"]
fn a_source_reads_nothing_outside_its_folder() {
    let folder =
        Folder::with(&[("private.h", "Message error \"LEAKED\";"), ("in/open.h", "Include")]);
    std::os::unix::fs::symlink("../private.h", folder.path("in/link.h")).unwrap();
    let (whole, above) = (folder.path("private.h"), folder.path(""));
    let (whole, above) = (whole.display(), above.display());
    for (source, cause) in [
        ("Include \"../private\";".into(), "outside"),
        ("Include \">../private.h\";".into(), "outside"),
        ("Include \"link\";".into(), "outside"),
        (format!("INCLUDE ! why not\n \"{whole}\";"), "outside"),
        (format!("!% +include_path={above}\nInclude \"private\";"), "outside"),
        (format!("!% +language_name={whole}\nInclude \"language__\";"), "outside"),
        (format!("!% +charset_map={whole}\n"), "charset_map"),
        (format!("!% ({whole})\n"), "file of commands"),
        (format!("Include \\ \"{whole}\";"), "error"),
        (format!("Include \"open\"; \"{whole}\";"), "error"),
        (format!("Constant A $\"; Include \"{whole}\"; ! \""), "error"),
    ] {
        folder.write("in/a.inf", format!("{source}\n[ Main; ];"));
        let err = folder.koine(&["check", "in/a.inf"], "").exits(1).err;
        assert!(err.contains(cause) && !err.contains("LEAKED"), "{source}: {err}");
    }
    folder.write("in/a.inf", "Include \"../private\";");
    assert_contains(&folder.koine(&["in/a.inf", "--allow", "."], "").exits(1).err, &["LEAKED"]);
}

#[test]
#[ignore = "needs inform6"]
fn compiling_leaves_no_file_and_a_pack_needs_no_compiler() {
    let folder = Folder::new();
    let out = folder.path("out");
    fs::create_dir(&out).unwrap();
    let header = format!(
        "!% -rk\n!% +transcript_name={0}/t\n!% +debugging_name={0}/d\n!% +code_path={0}\n",
        out.display()
    );
    folder.write("a.inf", header + TALLY);
    run(folder.command(KOINE).env("TMPDIR", &out).args(["pack", "a.inf"]), "").exits(0);
    let count = |name| fs::read_dir(folder.path(name)).unwrap().count();
    assert_eq!((count("out"), count("")), (0, 3));
    let played = run(folder.command(KOINE).env("PATH", "").arg("a.koine"), "count\n").exits(0);
    assert_contains(&played.out, &["The tally is 1."]);
}
