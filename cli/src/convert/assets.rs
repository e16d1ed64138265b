//! Pictures and music, copied to where the converted story looks for them.

use std::collections::HashMap;
use std::path::{Component, Path, PathBuf};

use indexmap::IndexMap;
use koine_core::Story;
use koine_core::story::{Condition, NodeMut, Part, Picture};
use koine_dialects::{Dialect, Files, Loss, Written};

use crate::disk::{self, Disk};
use crate::load::Loaded;
use crate::report;

/// How many other names a picture tries.
const MOST_RENAMES: usize = 50;

/// The files to write, with their contents.
pub type Copies = IndexMap<PathBuf, Vec<u8>>;

enum Spot {
    Free(PathBuf),
    /// The same content is there already.
    Filled,
    /// Another file is there, or it lies outside the output's folder.
    Taken,
}

fn spot(output: &Path, name: &str, bytes: &[u8], copies: &Copies) -> Spot {
    let path = output.with_file_name(name);
    let there = match copies.get(&path) {
        Some(planned) => Some(planned.clone()),
        None => Disk::default().find(&path).map(|found| disk::read(&found).unwrap_or_default()),
    };
    match there {
        Some(there) if there == bytes => Spot::Filled,
        None if path != output
            && Path::new(name)
                .components()
                .all(|part| matches!(part, Component::Normal(_) | Component::CurDir)) =>
        {
            Spot::Free(path)
        }
        _ => Spot::Taken,
    }
}

/// Writes the story. A picture whose spot is taken gets another name.
pub fn write_with_pictures(
    loaded: &Loaded,
    dialect: &dyn Dialect,
    output: &Path,
) -> Result<(Written, Copies), Loss> {
    let mut story = loaded.story().clone();
    let mut originals: HashMap<String, String> = HashMap::new();
    for attempt in 2..MOST_RENAMES {
        let written = dialect.write(&story)?;
        let (mut copies, mut renamed, mut missing) = (Copies::new(), HashMap::new(), Vec::new());
        for (name, in_text) in &written.pictures {
            let original = originals.get(name).unwrap_or(name).clone();
            let Some(bytes) = loaded.origin.picture(&original) else {
                missing.push(original);
                continue;
            };
            match spot(output, in_text, &bytes, &copies) {
                Spot::Free(path) => copies.extend([(path, bytes)]),
                Spot::Filled => {}
                Spot::Taken => {
                    let mut other = (attempt..).map(|number| numbered(&original, number));
                    let pictures = story.pictures();
                    let other = other.find(|other| {
                        !pictures.contains_key(other.as_str()) && !originals.contains_key(other)
                    });
                    originals.extend(other.clone().map(|other| (other, original)));
                    renamed.extend(other.map(|other| (name.clone(), other)));
                }
            }
        }
        if renamed.is_empty() {
            missing.iter().for_each(|name| {
                report::remark(&format!(
                    "The picture `{name}` is missing or no PNG, and is not copied."
                ))
            });
            return Ok((written, copies));
        }
        story.rewrite(&mut |node| {
            if let NodeMut::Part(Part::Picture(Picture { file, .. }))
            | NodeMut::Condition(Condition::HasPicture(file)) = node
                && let Some(other) = renamed.get(file)
            {
                file.clone_from(other);
            }
        });
    }
    Err(Loss::new(
        "no free name was found for a picture; convert into an empty folder",
        Default::default(),
    ))
}

/// `art/hall.png` becomes `art/hall2.png`. Folders that lead outside are dropped.
fn numbered(name: &str, number: usize) -> String {
    let stem = name
        .rsplit_once('.')
        .filter(|(_, extension)| !extension.contains('/'))
        .map_or(name, |(stem, _)| stem);
    let parts: Vec<&str> =
        stem.split('/').filter(|part| !matches!(*part, "" | "." | "..")).collect();
    format!("{}{number}.png", parts.join("/"))
}

/// The result's tunes, and the pictures that its foreign source may name. These cannot be renamed.
pub fn named_at_run_time(loaded: &Loaded, result: &Story, output: &Path) -> Copies {
    let mut copies = Copies::new();
    for (name, bytes) in loaded.origin.named_at_run_time(result) {
        match spot(output, &name, &bytes, &copies) {
            Spot::Free(path) => copies.extend([(path, bytes)]),
            Spot::Filled => {}
            Spot::Taken => report::remark(&format!(
                "Another `{name}` is beside the output, and is left alone."
            )),
        }
    }
    copies
}
