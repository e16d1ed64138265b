//! A picture's file as pixels.

use std::io::Cursor;

use image::{ImageReader, ImageResult, Limits, RgbaImage};

pub const LARGEST_SIDE: u32 = 4096;

/// Fails for one that is broken or too large.
pub fn decode(bytes: Vec<u8>) -> ImageResult<RgbaImage> {
    let mut limits = Limits::default();
    (limits.max_image_width, limits.max_image_height) = (Some(LARGEST_SIDE), Some(LARGEST_SIDE));
    let mut reader = ImageReader::new(Cursor::new(bytes)).with_guessed_format()?;
    reader.limits(limits);
    Ok(reader.decode()?.into_rgba8())
}
