//! The options that give a story its name.

use std::path::{Path, PathBuf};

use image::ImageError;
use koine_core::story::Ifid;
use koine_dialects::{Cover, Imprint};

use crate::disk;
use crate::failure::Outcome;
use crate::picture::{self, LARGEST_SIDE};

const NAMING: &str = "Naming the story, in place of what its source says";

/// What every command that packs a story takes.
#[derive(clap::Args, Clone, Default)]
pub struct Naming {
    /// Its title
    #[arg(long, value_name = "TEXT", value_parser = Imprint::name, help_heading = NAMING)]
    pub title: Option<String>,
    /// Who wrote it
    #[arg(long, value_name = "NAME", value_parser = Imprint::name, help_heading = NAMING)]
    pub author: Option<String>,
    /// Its cover, as PNG or JPEG
    #[arg(long, value_name = "FILE", value_hint = clap::ValueHint::FilePath, help_heading = NAMING)]
    pub cover: Option<PathBuf>,
    /// What catalogues know it by: a UUID that all of its versions share
    #[arg(long, help_heading = NAMING)]
    pub ifid: Option<Ifid>,
    /// The language of its text, such as en, ja or de-AT
    #[arg(long, value_name = "TAG", value_parser = Imprint::language, help_heading = NAMING)]
    pub language: Option<String>,
}

impl Naming {
    /// Reads the cover.
    pub fn imprint(&self) -> Outcome<Imprint> {
        let Naming { title, author, cover, ifid, language } = self.clone();
        let read = |path: PathBuf| {
            read_cover(&path)
                .map_err(|why| format!("cannot use `{}` as the cover: {why}", path.display()))
        };
        Ok(Imprint { title, author, cover: cover.map(read).transpose()?, ifid, language })
    }
}

/// It is decoded, so that the author hears of a damaged one before the players do.
fn read_cover(path: &Path) -> Result<Cover, String> {
    let bytes = disk::read(path).map_err(|error| error.to_string())?;
    let cover = Cover::new(&bytes).ok_or("it is no PNG or JPEG file")?;
    match picture::decode(bytes) {
        Ok(_) => Ok(cover),
        Err(ImageError::Limits(_)) => {
            Err(format!("it is larger than the limit of {LARGEST_SIDE} × {LARGEST_SIDE} pixels"))
        }
        Err(_) => Err("it is damaged; save it again as PNG or JPEG".into()),
    }
}
