//! The pictures on show: one scene, or what is painted on two screens.

use std::num::NonZeroU16;
use std::rc::Rc;

use image::{Rgba, RgbaImage, imageops};
use indexmap::IndexMap;
use koine_core::Scene;
use koine_core::story::{Cutout, Picture};
use ratatui::buffer::{Buffer, CellDiffOption};
use ratatui::layout::{Rect, Size};
use ratatui::widgets::Widget;
use ratatui_image::protocol::Protocol;

use super::graphics::Graphics;
use crate::load::StoryFiles;
use crate::picture::decode;

const SCREEN: (u32, u32) = (256, 192);
/// Decoded files are kept up to about this size.
const CACHE_BYTES: usize = 64 << 20;

/// A place for pictures. They are decoded only when it is looked at.
#[derive(Default)]
struct Easel {
    /// The pictures that `image` was made of.
    painted: Vec<Picture>,
    image: Option<Rc<RgbaImage>>,
    rendering: Option<(Size, Option<Protocol>)>,
}

pub struct Gallery {
    cache: Cache,
    /// The scene or the upper screen, then the lower screen.
    easels: [Easel; 2],
    /// Not known until there is something to show.
    graphics: Option<Graphics>,
    /// What shows through transparent parts. Without it there are no pictures.
    behind: Option<Rgba<u8>>,
}

impl Gallery {
    pub fn new(files: StoryFiles, behind: Option<Rgba<u8>>) -> Gallery {
        Gallery {
            cache: Cache { files, decoded: IndexMap::new(), bytes: 0 },
            easels: Default::default(),
            graphics: None,
            behind: behind.filter(|_| !Graphics::is_turned_off()),
        }
    }

    /// Brings the images up to the scene, and says whether the terminal has yet to be asked how to
    /// draw them.
    pub fn paint(&mut self, scene: &Scene) -> bool {
        let first = scene.picture.as_ref().map_or(&scene.upper[..], std::slice::from_ref);
        for (easel, layers) in self.easels.iter_mut().zip([first, &scene.lower]) {
            if easel.painted != layers && self.behind.is_some() {
                easel.painted = layers.to_vec();
                (easel.image, easel.rendering) = (self.cache.compose(layers), None);
            }
        }
        self.graphics.is_none() && self.images().next().is_some()
    }

    pub fn set_graphics(&mut self, graphics: Graphics) {
        self.graphics = Some(graphics);
    }

    /// Whether a picture has ever been on show.
    pub fn is_in_use(&self) -> bool {
        self.graphics.is_some()
    }

    /// For a terminal that may have lost the images it was sent.
    pub fn forget_renderings(&mut self) {
        self.easels.iter_mut().for_each(|easel| easel.rendering = None);
    }

    fn images(&self) -> impl Iterator<Item = &RgbaImage> {
        self.easels.iter().filter_map(|easel| easel.image.as_deref())
    }

    pub fn count(&self) -> u16 {
        self.images().count() as u16
    }

    /// The cells that each image takes if it has so much room.
    pub fn sizes(&self, room: Size) -> Vec<Size> {
        let graphics = self.graphics.unwrap_or(Graphics::BLOCKS);
        self.images().map(|image| graphics.fit(image, room)).collect()
    }

    /// Draws each image in its area.
    pub fn draw(&mut self, areas: &[Rect], buffer: &mut Buffer) {
        let (Some(graphics), Some(behind)) = (self.graphics, self.behind) else { return };
        let easels = self.easels.iter_mut();
        let shown = easels.filter_map(|easel| Some((easel.image.as_ref()?, &mut easel.rendering)));
        for ((image, rendering), &area) in shown.zip(areas) {
            let size = area.as_size();
            rendering.take_if(|(old, _)| *old != size);
            let render = || (size, graphics.render(image, size, behind));
            if let (_, Some(protocol)) = rendering.get_or_insert_with(render) {
                ratatui_image::Image::new(protocol).render(area, buffer);
                mark_escape_sequences(area, buffer);
            }
        }
    }
}

/// `ratatui-image` puts a whole image into a row's first cell, which ratatui would measure as
/// text, and so skip the rest of the screen.
fn mark_escape_sequences(area: Rect, buffer: &mut Buffer) {
    for position in (Rect { width: 1, ..area }).positions() {
        if let Some(cell) = buffer.cell_mut(position).filter(|cell| cell.symbol().contains('\x1b'))
        {
            cell.set_diff_option(CellDiffOption::ForcedWidth(NonZeroU16::MIN));
        }
    }
}

struct Cache {
    files: StoryFiles,
    /// `None` for one that is missing, broken or too large.
    decoded: IndexMap<String, Option<Rc<RgbaImage>>>,
    bytes: usize,
}

impl Cache {
    fn get(&mut self, name: &str) -> Option<Rc<RgbaImage>> {
        if let Some(known) = self.decoded.get(name) {
            return known.clone();
        }
        if self.bytes > CACHE_BYTES {
            self.decoded.clear();
            self.bytes = 0;
        }
        let image =
            self.files.assets().picture(name).ok().and_then(|it| decode(it).ok()).map(Rc::new);
        self.bytes += name.len() + image.as_ref().map_or(0, |image| image.len());
        self.decoded.insert(name.into(), image.clone());
        image
    }

    fn compose(&mut self, layers: &[Picture]) -> Option<Rc<RgbaImage>> {
        if let [Picture { file, cutout: None, .. }] = layers {
            return self.get(file);
        }
        let mut screen = RgbaImage::new(SCREEN.0, SCREEN.1);
        for layer in layers {
            self.get(&layer.file).inspect(|image| paint(&mut screen, image, layer.cutout));
        }
        painted_part(&screen).map(Rc::new)
    }
}

fn paint(screen: &mut RgbaImage, image: &RgbaImage, cutout: Option<Cutout>) {
    match cutout {
        None => imageops::overlay(screen, image, 0, 0),
        Some(Cutout { left, top, width, height, x, y }) => {
            let part =
                imageops::crop_imm(image, left.into(), top.into(), width.into(), height.into());
            imageops::overlay(screen, &*part, x.into(), y.into());
        }
    }
}

/// Cells are too few to spend on a screen's empty margins.
fn painted_part(screen: &RgbaImage) -> Option<RgbaImage> {
    let painted = screen.enumerate_pixels().filter(|(.., Rgba([.., alpha]))| *alpha > 0);
    let [left, top, right, bottom] = painted
        .map(|(x, y, _)| [x, y, x, y])
        .reduce(|a, b| [a[0].min(b[0]), a[1].min(b[1]), a[2].max(b[2]), a[3].max(b[3])])?;
    Some(imageops::crop_imm(screen, left, top, right - left + 1, bottom - top + 1).to_image())
}
