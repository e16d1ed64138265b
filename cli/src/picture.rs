//! A picture's file as pixels.

use std::io::Cursor;

use image::{ImageReader, Limits, RgbaImage};

const LARGEST_SIDE: u32 = 4096;

/// `None` for one that is broken or too large.
pub fn decode(bytes: Vec<u8>) -> Option<RgbaImage> {
    let mut limits = Limits::default();
    (limits.max_image_width, limits.max_image_height) = (Some(LARGEST_SIDE), Some(LARGEST_SIDE));
    let mut reader = ImageReader::new(Cursor::new(bytes)).with_guessed_format().ok()?;
    reader.limits(limits);
    Some(reader.decode().ok()?.into_rgba8())
}
