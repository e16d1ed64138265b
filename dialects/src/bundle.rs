//! A pack as a published page holds it, for a player that must be small and start at once.
//!
//! Opening a bundle needs none of the readers, and not even RON's: the story is JSON, which takes
//! a fraction of the code and the time. Its fingerprints are worked out beforehand, and follow it.
//! A bundle is opened only by the player that was published with it, so it is no stored format.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use koine_core::story::Fingerprints;
use koine_core::{Environment, Story};
use serde::Deserialize;

use crate::open::{compile_in, open_code, unreadable};
use crate::pack::{WITH_RULES, compress, decompress};
use crate::{Content, Diagnostics, Files, Opened, Options, Pack, UnpackError};

/// The bundle of a pack. `replace` is given its pictures and tunes in order, and says what the
/// bundle has for each. Z-code keeps its own.
pub fn of_pack(
    pack: &[u8],
    mut replace: impl FnMut(&[u8]) -> Vec<u8>,
) -> Result<Vec<u8>, UnpackError> {
    let (WITH_RULES, mut files) = decompress(pack)? else { return Ok(pack.into()) };
    for (name, content) in &mut files {
        *content = match name == Pack::STORY {
            true => as_json(content).ok_or(UnpackError::Damaged)?,
            false => replace(content),
        };
    }
    let files = files.iter().map(|(name, content)| (&**name, &**content));
    compress(WITH_RULES, files).map_err(|_| UnpackError::Damaged)
}

/// Opens a bundle. `name` stands for it in messages.
pub fn open(name: &Path, bundle: &[u8]) -> Result<Opened, Diagnostics> {
    let (paths, pack) = (vec![name.into()], Pack::decode(bundle).map_err(unreadable(name))?);
    if let Some(code) = pack.code() {
        return open_code(&paths, &pack, code, Options::default());
    }
    let main = PathBuf::from(Pack::STORY);
    let story = pack.read(&main).ok().and_then(|json| from_json(&json));
    let (story, fingerprints) = story.ok_or(UnpackError::Damaged).map_err(unreadable(name))?;
    let files = Arc::new(pack);
    let machine = compile_in(Environment::knowing(fingerprints), story, &main, files.clone())?;
    let content = Content::Rules(Arc::new(machine));
    let (diagnostics, imported, commentary) = Default::default();
    Ok(Opened { content, diagnostics, paths, files, imported, main, commentary })
}

fn as_json(ron: &[u8]) -> Option<Vec<u8>> {
    let story = koine_ron::parse(str::from_utf8(ron).ok()?).ok()?;
    serde_json::to_vec(&(&story, story.fingerprints())).ok()
}

fn from_json(json: &[u8]) -> Option<(Story, Fingerprints)> {
    let mut reader = serde_json::Deserializer::from_slice(json);
    // The story has passed RON's limit, which is higher.
    reader.disable_recursion_limit();
    let (story, fingerprints) = Deserialize::deserialize(&mut reader).ok()?;
    Some((koine_ron::with_origins(story), fingerprints))
}
