//! Finds the corpus stories and their walkthroughs.

use std::fs;
use std::path::{Path, PathBuf};

/// A path from the project's root.
pub fn project(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("..").join(path)
}

/// A story in `corpus/` that has a script.
pub struct CorpusStory {
    pub path: String,
}

/// The stories whose rules Koine reads.
pub fn corpus() -> Vec<CorpusStory> {
    with_extensions(&["adv", "prg", "dat"])
}

/// The stories that only the Inform compiler can read.
pub fn inform_corpus() -> Vec<CorpusStory> {
    with_extensions(&["inf"])
}

fn with_extensions(kinds: &[&str]) -> Vec<CorpusStory> {
    let folders = fs::read_dir(project("corpus")).unwrap().map(|entry| entry.unwrap().path());
    let scripts =
        folders.map(|folder| folder.join(folder.file_name().unwrap()).with_extension("regtest"));
    let source = |script: PathBuf| {
        kinds.iter().map(|kind| script.with_extension(kind)).find(|path| path.exists())
    };
    let paths = scripts.filter(|script| script.exists()).filter_map(source);
    let stories: Vec<_> =
        paths.map(|path| CorpusStory { path: path.display().to_string() }).collect();
    assert!(!stories.is_empty());
    stories
}

/// The stories that can be searched completely.
pub fn small_corpus() -> Vec<CorpusStory> {
    corpus().into_iter().filter(CorpusStory::is_small).collect()
}

impl CorpusStory {
    /// What the column *Size* of the corpus's table says.
    fn is_small(&self) -> bool {
        let table = fs::read_to_string(project("corpus/README.md")).unwrap();
        let folder = format!("| `{}/` |", Path::new(&self.path).file_stem().unwrap().display());
        let row = table.lines().find(|row| row.starts_with(&folder));
        match row.and_then(|row| row.split('|').nth(4)).map(str::trim) {
            Some("small") => true,
            Some("large") => false,
            _ => panic!("corpus/README.md gives no size for {}", self.path),
        }
    }

    pub fn beside(&self, extension: &str) -> String {
        Path::new(&self.path).with_extension(extension).display().to_string()
    }

    /// The commands of the script's test `win`.
    pub fn walkthrough(&self) -> Vec<String> {
        fn commands(script: &str, test: &str) -> Vec<String> {
            let lines = script.lines().skip_while(|line| *line != format!("* {test}")).skip(1);
            let inputs = lines
                .take_while(|line| !line.starts_with("* "))
                .filter_map(|line| line.strip_prefix('>'));
            let expand = |input: &str| match input.strip_prefix("{include}") {
                Some(other) => commands(script, other.trim()),
                None => vec![input.into()],
            };
            inputs.map(str::trim).flat_map(expand).collect()
        }
        commands(&fs::read_to_string(self.beside("regtest")).unwrap(), "win")
    }
}
