//! The pictures and palettes that a book has from the console: packed with it, or beside it.

use std::path::{Path, PathBuf};

use indexmap::IndexMap;
use koine_common::Sources;

use super::export::{Bank, Export, Kind};
use super::picture::{Palette, to_png};
use super::{colours, damage_hint, has_extension};
use crate::basic::Program;

struct Resource {
    file: PathBuf,
    /// Its names in capitals: the file's, and the one in the header.
    names: Vec<String>,
    data: Vec<u8>,
}

/// The resources of one kind.
#[derive(Default)]
struct Catalogue {
    resources: Vec<Resource>,
    by_name: IndexMap<String, usize>,
}

#[derive(Default)]
pub struct Resources {
    pictures: Catalogue,
    palettes: Catalogue,
    packed_palette: Option<Palette>,
}

impl Catalogue {
    fn get(&self, name: &str) -> Option<&Resource> {
        self.by_name.get(name).map(|&index| &self.resources[index])
    }

    /// A file's name counts before a header's. Of equals the last counts, since the console numbers
    /// its exports upwards.
    fn index(&mut self, sources: &mut Sources<'_>) {
        for rank in [1, 0] {
            for (index, resource) in self.resources.iter().enumerate() {
                let Some(name) = resource.names.get(rank) else { continue };
                self.by_name.insert(name.clone(), index);
            }
        }
        for resource in &self.resources {
            for name in &resource.names {
                let Some(used) = self.get(name).filter(|it| it.data != resource.data) else {
                    continue;
                };
                let (other, used) = (resource.file.display(), used.file.display());
                let message = format!("`{other}` and `{used}` are both {name}; `{used}` is used");
                sources.file_warning(&resource.file, message).hint("remove the one that is stale");
            }
        }
    }
}

impl Resources {
    /// Takes what is packed with a program. Its pictures have no names but their pages'.
    pub(super) fn unpack(&mut self, file: &Path, package: &[(Bank, &[u8])]) {
        let packed = |wanted: Bank| package.iter().find(|it| it.0 == wanted).map(|it| it.1);
        for (page, bank) in Bank::PAGES.into_iter().enumerate() {
            let names = vec![format!("GRP{page}")];
            let picture = |data: &[u8]| Resource { file: file.into(), names, data: data.into() };
            self.pictures.resources.extend(packed(bank).map(picture));
        }
        if let Some(data) = Bank::PAGE_PALETTES.into_iter().find_map(packed) {
            self.packed_palette = Some(Palette::from_resource(data));
        }
    }

    /// Takes the pictures and palettes among the book's neighbours.
    pub(super) fn gather(&mut self, book: &[PathBuf], sources: &mut Sources<'_>) {
        for file in sources.neighbours().into_iter().filter(|file| has_extension(file)) {
            if book.contains(&file) {
                continue;
            }
            let Some(bytes) = sources.read_neighbour(&file) else { continue };
            let catalogue = match Kind::of_file(&bytes) {
                Some(Kind::Palette) => &mut self.palettes,
                // One that does not say what it is fails to parse.
                Some(Kind::Picture) | None => &mut self.pictures,
                Some(_) => continue,
            };
            match Export::parse(&bytes) {
                Ok(export) => {
                    let stem = file.file_stem().unwrap_or_default().to_string_lossy();
                    let names = [&*stem].into_iter().chain(export.name).map(str::to_uppercase);
                    let mut names: Vec<_> = names.collect();
                    names.dedup();
                    catalogue.resources.push(Resource { file, names, data: export.data.into() });
                }
                Err(damage) => {
                    let message = format!("`{}` {damage}", file.display());
                    sources.file_warning(&file, message).hint(damage_hint(&damage));
                }
            }
        }
        self.pictures.index(sources);
        self.palettes.index(sources);
    }

    /// Whether [`import`](Self::import) will supply this PNG file.
    pub fn has_picture(&self, file: &str) -> bool {
        file.to_uppercase().strip_suffix(".PNG").is_some_and(|it| self.pictures.get(it).is_some())
    }

    /// Gives the story each picture as `NAME.png`, unless it has such a file.
    ///
    /// `table` is the label in `HLP_GRP_CMAP_L$`.
    pub fn import(&self, program: &Program, table: Option<&str>, sources: &mut Sources<'_>) {
        if self.pictures.resources.is_empty() {
            return;
        }
        let mut common = self.loaded_palette(program, sources).unwrap_or_default();
        if let Some(label) = table {
            colours::apply_table(&mut common, program, label, sources);
        }
        for (name, &index) in &self.pictures.by_name {
            let (picture, file) = (&self.pictures.resources[index], format!("{name}.png"));
            if sources.has_picture(&file) {
                continue;
            }
            let own = picture.names.iter().find_map(|name| self.palettes.get(name));
            let own = own.map(|palette| Palette::from_resource(&palette.data));
            if own.is_none() && common == Palette::default() {
                self.mention_spare_palette(picture, sources);
            }
            match to_png(&picture.data, own.as_ref().unwrap_or(&common)) {
                Ok(png) => sources.import_picture(&file, png),
                Err(error) => {
                    let message = format!("cannot convert `{}`: {error}", picture.file.display());
                    sources.file_warning(&picture.file, message);
                }
            }
        }
    }

    /// The palette that the program loads, or else the one that it comes with.
    fn loaded_palette(&self, program: &Program, sources: &mut Sources) -> Option<Palette> {
        if let Some((name, at)) = colours::loaded_palette(program) {
            if let Some(palette) = self.palettes.get(&name) {
                return Some(Palette::from_resource(&palette.data));
            }
            sources
                .warning(at, format!("the palette {name} is missing"))
                .hint("export it from the console, and put it beside the book")
                .is_for_players = true;
        }
        self.packed_palette.clone()
    }

    /// Wrong colours would otherwise be the only sign that a palette was not matched to its picture.
    fn mention_spare_palette(&self, picture: &Resource, sources: &mut Sources<'_>) {
        let is_spare = |it: &&Resource| it.names.iter().all(|it| self.pictures.get(it).is_none());
        if let Some(spare) = self.palettes.resources.iter().find(is_spare)
            && let Some(name) = spare.names.last()
        {
            let (picture, spare) = (picture.file.display(), spare.file.display());
            sources
                .note(format!(
                    "`{picture}` has the console's usual colours, not those of `{spare}`"
                ))
                .hint(format!("to use them, put LOAD \"COL2:{name}\" in @THIS_HLP_INIT"))
                .is_for_players = true;
        }
    }
}
