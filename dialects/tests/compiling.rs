//! What the Inform compiler is given, and what is made of its answers, with a stand-in for it.

use std::io;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex};

use koine_dialects::{Diagnostic, Exit, Finished, Job, MemoryFiles, Options, Tools, open};

struct StandIn {
    exit: Exit,
    printed: &'static str,
    /// The arguments, and then each file.
    given: Mutex<Vec<String>>,
}

impl Tools for StandIn {
    fn run(&self, job: &Job<'_>) -> io::Result<Finished> {
        let files = job.files.iter().map(|(_, bytes)| String::from_utf8(bytes.clone()).unwrap());
        *self.given.lock().unwrap() = [job.arguments.join(" ")].into_iter().chain(files).collect();
        Ok(Finished { exit: self.exit, printed: self.printed.into(), product: None })
    }

    fn data(&self, _program: &str, _path: &Path) -> Option<(PathBuf, Vec<u8>)> {
        None
    }
}

fn compile(source: &str, exit: Exit, printed: &'static str) -> (Vec<String>, Vec<Diagnostic>) {
    let tools = Arc::new(StandIn { exit, printed, given: Mutex::default() });
    let mut options = Options::default();
    options.tools = Some(tools.clone());
    let files = MemoryFiles::from_iter([("a.inf", source), ("part.h", "Constant Part;")]);
    let found = open(&["a.inf".into()], Arc::new(files), &options).err().unwrap().0;
    (tools.given.lock().unwrap().clone(), found)
}

#[test]
fn only_harmless_settings_reach_the_compiler() {
    let header = "!% -kr~Sv3E2\n!% $OMIT_UNUSED_ROUTINES=1 ! small\n!% $!ASM\n!% +code_path=/x\n";
    let given = compile(header, Exit::Failure, "").0;
    assert!(
        given[0].ends_with("=./ -~S -v3 $OMIT_UNUSED_ROUTINES=1 koine-0.h story.out"),
        "{given:?}"
    );
    assert_eq!(given[1], format!("! {header}"));
}

#[test]
fn the_keyword_is_followed_by_no_string_but_a_copys_name() {
    for (source, copy) in [
        (
            "Include \"PART\"; #include ! x\n\"part.h\";",
            "Include \"koine-1.h\"; #include ! x\n\"koine-1.h\";",
        ),
        ("Constant Q '\"'; Include \"/x\";", "Constant Q '\"'; Include \"koine-1.h\";"),
        ("! Include \"/x\";", "! Includ@{65} \"/x\";"),
        ("print \"These include \", x;", "print \"These includ@{65} \", x;"),
        ("Object no_include \"x\"; [ F include; ];", "Object no_include \"x\"; [ F include; ];"),
        ("$1include \"/x\"; INCLUDE", "$1includ@{65} \"/x\"; INCLUD@{45}"),
    ] {
        assert_eq!(compile(source, Exit::Failure, "").0[1], copy);
    }
}

#[test]
fn messages_name_the_authors_files() {
    let printed = "koine-0.h(2): Error:  \"Part\" was defined at \"./koine-1.h\", line 1\n";
    let found = compile("Include \"part\";\nGlobal Partly Part;", Exit::Failure, printed).1;
    assert_eq!(
        found[0].to_string(),
        "a.inf:2:15: error: \"Part\" was defined at \"part.h\", line 1"
    );
}

#[test]
fn a_compiler_that_says_nothing_is_still_an_error() {
    for (exit, cause) in
        [(Exit::Overdue, "10 seconds"), (Exit::Crash, "crashed"), (Exit::Success, "no story")]
    {
        assert!(compile("", exit, "").1[0].message.contains(cause));
    }
}
