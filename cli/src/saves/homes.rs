//! Finding the folders that hold a story's saves.

use std::fs;
use std::path::{Path, PathBuf};

use etcetera::BaseStrategy;
use koine_core::Engine;

use super::claim::{Claim, Home};
use crate::disk;

pub struct Homes {
    /// In the folder from `--saves` or in the user's data folder, if there is one.
    pub own: Option<Home>,
    /// What is to be written there before the first save.
    pub claim: Claim,
    /// Where slots go instead, as long as it can be written to.
    pub beside_story: Option<Home>,
    /// Where format 1 put the files of every story of this name. Only such files are taken.
    pub former: Vec<Home>,
}

impl Homes {
    /// `name` is the name of the story's file without its extension. `chosen` is from `--saves`.
    pub fn find(
        engine: &dyn Engine,
        name: &str,
        file: Option<&Path>,
        chosen: Option<&Path>,
    ) -> Homes {
        let folder = file.map(disk::folder_of);
        let whole = folder.as_deref().and_then(|folder| folder.canonicalize().ok());
        let file_name = file.and_then(Path::file_name);
        let path = whole.as_ref().zip(file_name).map(|(folder, file)| folder.join(file));
        let mut claim = Claim::new(engine.identity(), path.as_deref());
        let home =
            |folder: &Path, prefix: &str| Home { folder: folder.into(), prefix: prefix.into() };
        let full_name = file_name.map_or(name.into(), |file| file.to_string_lossy());
        let tag = whole.as_deref().map(checksum);
        let tagged = (0..u32::MAX).map(|n| format!("{full_name}-{:08x}", tag.unwrap_or(0) ^ n));

        let (own, former) = match (chosen, data_folder()) {
            (Some(chosen), _) => {
                let claims = Vec::from_iter(Claim::all_in(chosen));
                let prefixes = [name.to_owned()].into_iter().chain(tagged);
                let own = settle(&mut claim, &claims, true, prefixes.map(|it| home(chosen, &it)));
                (own, vec![home(chosen, name)])
            }
            (None, Some(data)) => {
                let folders = fs::read_dir(&data).into_iter().flatten().flatten();
                let claims = Vec::from_iter(folders.flat_map(|it| Claim::all_in(&it.path())));
                let former = tag.map_or(name.into(), |tag| format!("{name}-{tag:08x}"));
                claim.former.extend(data.join(&former).is_dir().then(|| (former, name.into())));
                let free = tagged.map(|folder| home(&data.join(folder), name));
                let own = settle(&mut claim, &claims, false, free);
                let former = claim.former.iter().map(|(it, prefix)| home(&data.join(it), prefix));
                (own, former.collect())
            }
            (None, None) => (None, Vec::new()),
        };
        let has_slots = chosen.is_none() && engine.presentation().dialogues.slots_beside_story;
        let beside_story = folder.filter(|_| has_slots).map(|folder| home(&folder, name));
        own.iter().chain(&beside_story).chain(&former).for_each(|home| disk::sweep(&home.folder));
        Homes { own, claim, beside_story, former }
    }
}

/// The story's home, or else the first free one. What has to be remembered is written at once,
/// since the story may be moved before it is saved again.
fn settle(
    claim: &mut Claim,
    claims: &[(Home, Claim)],
    is_chosen: bool,
    mut candidates: impl Iterator<Item = Home>,
) -> Option<Home> {
    let found = claim.find(claims, is_chosen);
    // Saves that are there can be read even if these writes fail, and writing one says so itself.
    for (home, other) in claims.iter().filter(|&other| Some(other) != found) {
        _ = claim.displace(other).map(|other| other.write(home));
    }
    let (home, is_news) = match found {
        Some((home, old)) => {
            claim.inherit(old);
            (home.clone(), claim != old)
        }
        None => {
            let home = candidates.find(|home| claims.iter().all(|(taken, _)| taken != home))?;
            let is_damaged = home.is_claimed();
            (home, is_damaged || !claim.former.is_empty())
        }
    };
    if is_news {
        _ = claim.write(&home);
    }
    Some(home)
}

fn data_folder() -> Option<PathBuf> {
    etcetera::choose_base_strategy().ok().map(|base| base.data_dir().join("koine"))
}

fn checksum(folder: &Path) -> u32 {
    let mut crc = flate2::Crc::new();
    crc.update(folder.as_os_str().as_encoded_bytes());
    crc.sum()
}
