//! The console's pictures and palettes, and their PNG form.

const WIDTH: usize = 256;
const HEIGHT: usize = 192;

/// The red, green and blue of each of a picture's 256 colours. The first is transparent.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Palette([[u8; 3]; 256]);

/// The console's first colours: those of its text, and a dull form of each.
const FIRST_COLOURS: [u32; 32] = [
    0x000000, 0x383838, 0xF81800, 0xF858C0, 0x0038F0, 0x7838F8, 0x00B8F8, 0x905828, 0xF8A000,
    0xF8C8A0, 0x007800, 0x00F018, 0xF8E000, 0xB8B8B8, 0x000000, 0xF8F8F8, 0x000000, 0x282828,
    0x883028, 0x985880, 0x203880, 0x604890, 0x287088, 0x584030, 0x886028, 0xA09080, 0x104010,
    0x208030, 0x887828, 0x808080, 0xF8F8F8, 0x000000,
];
/// The steps of each channel in the cube of colours that follows them.
const CUBE_STEPS: [u8; 6] = [0xF8, 0xC8, 0x98, 0x60, 0x30, 0x00];
/// The last colours, which begin where the cube would have black.
const GREYS: [u8; 9] = [0xE8, 0xD8, 0xB8, 0xA8, 0x88, 0x70, 0x50, 0x40, 0x20];

/// A colour as the screen shows it, with 5 bits of red and of blue and 6 of green.
fn shown([red, green, blue]: [u8; 3]) -> [u8; 3] {
    [red & 0xF8 | red >> 5, green & 0xFC | green >> 6, blue & 0xF8 | blue >> 5]
}

fn channels(colour: u32) -> [u8; 3] {
    let [_, channels @ ..] = colour.to_be_bytes();
    channels
}

impl Default for Palette {
    /// The one that the console starts with.
    fn default() -> Palette {
        const CUBE: usize = FIRST_COLOURS.len();
        const GREY: usize = 256 - GREYS.len();
        Palette(std::array::from_fn(|index| {
            shown(match index {
                ..CUBE => channels(FIRST_COLOURS[index]),
                CUBE..GREY => [36, 6, 1].map(|stride| CUBE_STEPS[(index - CUBE) / stride % 6]),
                _ => [GREYS[index - GREY]; 3],
            })
        }))
    }
}

impl Palette {
    /// From a `COL` resource. Each word is `gBBBBBGGGGGRRRRR`, where `g` is green's lowest bit.
    pub fn from_resource(data: &[u8]) -> Palette {
        let mut palette = Palette([[0; 3]; 256]);
        for (colour, &word) in palette.0.iter_mut().zip(data.as_chunks().0) {
            let word = u16::from_le_bytes(word);
            let [red, green, blue] = [0, 5, 10].map(|shift| ((word >> shift & 0x1F) << 3) as u8);
            *colour = shown([red, green | ((word >> 15) as u8) << 2, blue]);
        }
        palette
    }

    /// Sets a colour from `0xRRGGBB`, as `COLSET` does.
    pub fn set(&mut self, index: u8, colour: u32) {
        self.0[usize::from(index)] = shown(channels(colour));
    }
}

/// Where a pixel is in a `GRP` resource: 4 × 3 blocks, of 8 × 8 tiles, of 8 × 8 pixels.
fn offset(x: usize, y: usize) -> usize {
    let block = y / 64 * 4 + x / 64;
    let tile = y / 8 % 8 * 8 + x / 8 % 8;
    (block * 64 + tile) * 64 + y % 8 * 8 + x % 8
}

/// A `GRP` resource, which must be whole, as a PNG file.
pub fn to_png(data: &[u8], palette: &Palette) -> Result<Vec<u8>, png::EncodingError> {
    let pixel = |index: usize| data[offset(index % WIDTH, index / WIDTH)];
    let rows: Vec<u8> = (0..WIDTH * HEIGHT).map(pixel).collect();
    let mut file = Vec::new();
    let mut encoder = png::Encoder::new(&mut file, WIDTH as u32, HEIGHT as u32);
    encoder.set_color(png::ColorType::Indexed);
    encoder.set_palette(palette.0.as_flattened());
    encoder.set_trns(&[0][..]);
    // Every picture beside a book is converted before its first page.
    encoder.set_compression(png::Compression::Fast);
    let mut writer = encoder.write_header()?;
    writer.write_image_data(&rows)?;
    writer.finish()?;
    Ok(file)
}
