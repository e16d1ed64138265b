//! Pictures and music, copied to where the converted story looks for them.

use std::borrow::Cow;
use std::collections::HashMap;
use std::path::{Component, Path, PathBuf};

use indexmap::IndexMap;
use koine_core::Story;
use koine_core::story::{Condition, NodeMut, Part, Picture};
use koine_dialects::{Files, JPEG_SIGNATURE, Loss, Written, is_asset_name};

use crate::disk::{self, Fence};
use crate::load::{Ruled, mention_left_out};
use crate::report;

/// How many other names a picture tries.
const MOST_RENAMES: usize = 50;

/// The files to write, with their contents.
pub type Copies = IndexMap<PathBuf, Vec<u8>>;

enum Spot {
    Free(PathBuf),
    /// The same content is there already.
    Filled,
    /// Another file is there.
    Taken,
    /// The name is not fit for a copy, or leads out of the output's folder.
    Barred,
}

/// The output's folder.
struct Folder<'a> {
    output: &'a Path,
    /// `None` if the folder is yet to be created.
    fence: Option<Fence>,
}

impl Folder<'_> {
    fn of(output: &Path) -> Folder<'_> {
        Folder { output, fence: disk::folder_of(output).is_dir().then(|| Fence::around(output)) }
    }

    fn spot(&self, name: &str, bytes: &[u8], copies: &Copies) -> Spot {
        let path = self.output.with_file_name(name);
        let is_downward = |part| matches!(part, Component::Normal(_) | Component::CurDir);
        let is_in_the_way = |folder: &Path| {
            let folder = self.output.with_file_name(folder);
            folder == self.output || folder.symlink_metadata().is_ok() && !folder.is_dir()
        };
        if !is_asset_name(name)
            || !Path::new(name).components().all(is_downward)
            || Path::new(name).ancestors().skip(1).any(is_in_the_way)
            || self.fence.as_ref().is_some_and(|fence| fence.is_outside(&path))
        {
            return Spot::Barred;
        }
        // Windows and macOS keep only one of two names that differ in case.
        let lower_case = |path: &Path| path.to_string_lossy().to_lowercase();
        let wanted = lower_case(&path);
        let copied = copies.iter().find(|(other, _)| lower_case(other) == wanted);
        let there = copied.map(|(_, bytes)| bytes.clone()).or_else(|| {
            let fence = self.fence.as_ref()?;
            Some(fence.read(&fence.find(&path)?).unwrap_or_default())
        });
        match there {
            Some(there) if there == bytes => Spot::Filled,
            None if path != self.output && !path.is_symlink() => Spot::Free(path),
            _ => Spot::Taken,
        }
    }
}

/// Writes the story. A picture whose spot is taken gets another name.
pub fn write_with_pictures(
    loaded: &Ruled,
    write: &dyn Fn(&Story) -> Result<Written, Loss>,
    output: &Path,
) -> Result<(Written, Copies), Loss> {
    let folder = Folder::of(output);
    let mut story = Cow::Borrowed(loaded.story());
    let mut originals: HashMap<String, String> = HashMap::new();
    for attempt in 2..MOST_RENAMES {
        let (written, used) = (write(&story)?, story.pictures());
        let (mut copies, mut renamed, mut missing) = (Copies::new(), HashMap::new(), Vec::new());
        for (name, in_text) in &written.pictures {
            let original = originals.get(name).unwrap_or(name).clone();
            let bytes = match loaded.files.assets().picture(&original) {
                Ok(bytes) => bytes,
                Err(unfit) => {
                    missing.push((original, unfit));
                    continue;
                }
            };
            let stem = match folder.spot(in_text, &bytes, &copies) {
                Spot::Free(path) => {
                    copies.insert(path, bytes);
                    continue;
                }
                Spot::Filled => continue,
                Spot::Taken => original.rsplit_once('.').map_or(&*original, |(stem, _)| stem),
                Spot::Barred => bare_stem(&original),
            };
            let extension = if bytes.starts_with(JPEG_SIGNATURE) { "jpg" } else { "png" };
            let mut others = (attempt..).map(|number| format!("{stem}{number}.{extension}"));
            let other = others
                .find(|other| !used.contains_key(other.as_str()) && !originals.contains_key(other));
            originals.extend(other.clone().map(|other| (other, original)));
            renamed.extend(other.map(|other| (name.clone(), other)));
        }
        if renamed.is_empty() {
            missing.iter().for_each(|(name, unfit)| mention_left_out(name, unfit));
            return Ok((written, copies));
        }
        let mut changed = story.unfurnished().into_owned();
        changed.rewrite(&mut |node| {
            if let NodeMut::Part(Part::Picture(Picture { file, .. }))
            | NodeMut::Condition(Condition::HasPicture(file)) = node
                && let Some(other) = renamed.get(file)
            {
                file.clone_from(other);
            }
        });
        let cover = &mut changed.presentation.cover;
        *cover = cover.take().map(|name| renamed.get(&name).cloned().unwrap_or(name));
        koine_dialects::furnish(&mut changed);
        story = Cow::Owned(changed);
    }
    Err(Loss::new(
        "no free name was found for a picture; convert into an empty folder",
        Default::default(),
    ))
}

/// `hall` of `../art/.hall.png`.
fn bare_stem(name: &str) -> &str {
    let file = name.rsplit(['/', '\\', ':']).next().unwrap_or(name).trim_start_matches('.');
    file.rsplit_once('.').map_or(file, |(stem, _)| stem)
}

/// Adds the result's tunes, and the pictures that its foreign source may name. These cannot be renamed.
/// False if one has no room there.
pub fn add_named_at_run_time(
    loaded: &Ruled,
    result: &Story,
    output: &Path,
    copies: &mut Copies,
) -> bool {
    let (folder, mut is_whole) = (Folder::of(output), true);
    let renamable = result.pictures();
    let language = koine_dialects::foreign_language(result);
    let mut files = loaded.files.assets().named_at_run_time(result, language);
    files.retain(|name, content| content.is_ok() || !renamable.contains_key(name.as_str()));
    // Code that the writer made shows only the pictures that the writer has listed.
    files.retain(|name, _| {
        loaded.story().foreign.is_some() || !name.to_lowercase().ends_with(".png")
    });
    for (name, content) in files {
        let Ok(bytes) = content.inspect_err(|unfit| mention_left_out(&name, unfit)) else {
            continue;
        };
        let spot = folder.spot(&name, &bytes, copies);
        is_whole &= matches!(spot, Spot::Free(_) | Spot::Filled);
        match spot {
            Spot::Free(path) => _ = copies.insert(path, bytes),
            Spot::Filled => {}
            Spot::Taken => report::remark(&format!(
                "Another `{name}` is beside the output, and is left alone."
            )),
            Spot::Barred => report::remark(&format!(
                "`{name}` is left out: that name is hidden, or leads outside the output's folder."
            )),
        }
    }
    is_whole
}
