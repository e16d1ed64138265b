//! Turns an image into what this terminal can show.

use std::env;
use std::hash::{BuildHasher, RandomState};

use image::imageops::{self, FilterType};
use image::{Rgba, RgbaImage};
use ratatui::layout::Size;
use ratatui_image::picker::ProtocolType;
use ratatui_image::picker::cap_parser::Response;
use ratatui_image::protocol::Protocol;
use ratatui_image::protocol::halfblocks::Halfblocks;
use ratatui_image::protocol::iterm2::Iterm2;
use ratatui_image::protocol::kitty::Kitty;
use ratatui_image::protocol::sixel::Sixel;

const SETTING: &str = "KOINE_PICTURES";
/// In pixels, where the terminal does not tell.
const USUAL_CELL: (u16, u16) = (8, 16);
const LARGEST_CELL: u16 = 128;
/// How many screen pixels one of a picture's may become.
const LARGEST_ZOOM: f64 = 4.0;

#[derive(Clone, Copy)]
pub struct Graphics {
    protocol: ProtocolType,
    /// A cell's width and height in pixels.
    cell: (u16, u16),
}

fn variable(name: &str) -> String {
    env::var(name).unwrap_or_default()
}

fn chosen_by_user() -> Option<ProtocolType> {
    match variable(SETTING).as_str() {
        "blocks" => Some(ProtocolType::Halfblocks),
        "sixel" => Some(ProtocolType::Sixel),
        "kitty" => Some(ProtocolType::Kitty),
        "iterm2" => Some(ProtocolType::Iterm2),
        _ => None,
    }
}

impl Graphics {
    pub const BLOCKS: Graphics = Graphics { protocol: ProtocolType::Halfblocks, cell: (1, 2) };

    pub fn is_turned_off() -> bool {
        variable(SETTING) == "none"
    }

    /// A multiplexer answers for itself, not for the terminal that shows it.
    pub fn is_worth_asking() -> bool {
        let name = variable("TERM");
        let is_indirect = ["tmux", "screen", "linux"].iter().any(|start| name.starts_with(start));
        match chosen_by_user() {
            Some(protocol) => protocol != ProtocolType::Halfblocks,
            None => !is_indirect && variable("TMUX").is_empty(),
        }
    }

    pub fn choose(answers: &[Response]) -> Graphics {
        let told = answers.iter().find_map(|answer| match answer {
            Response::CellSize(size) => *size,
            _ => None,
        });
        let measured = crossterm::terminal::window_size().ok().and_then(|window| {
            Some((
                window.width.checked_div(window.columns)?,
                window.height.checked_div(window.rows)?,
            ))
        });
        let is_likely = |&(width, height): &(u16, u16)| {
            width.min(height) > 0 && width.max(height) <= LARGEST_CELL
        };
        let cell = told.into_iter().chain(measured).find(is_likely);
        let found = || match variable("TERM_PROGRAM").as_str() {
            _ if answers.is_empty() || cell.is_none() => ProtocolType::Halfblocks,
            "iTerm.app" | "WezTerm" => ProtocolType::Iterm2,
            // Konsole has kitty's protocol without the placeholders that put a picture in cells.
            _ if answers.contains(&Response::Kitty) && variable("KONSOLE_VERSION").is_empty() => {
                ProtocolType::Kitty
            }
            _ if answers.contains(&Response::Sixel) => ProtocolType::Sixel,
            _ => ProtocolType::Halfblocks,
        };
        match chosen_by_user().unwrap_or_else(found) {
            ProtocolType::Halfblocks => Graphics::BLOCKS,
            protocol => Graphics { protocol, cell: cell.unwrap_or(USUAL_CELL) },
        }
    }

    /// The cells that the image takes when it is fitted into so much room.
    pub fn fit(self, image: &RgbaImage, room: Size) -> Size {
        let is_coarse = self.protocol == ProtocolType::Halfblocks;
        let columns = f64::from(image.width()) / f64::from(self.cell.0);
        let rows = f64::from(image.height()) / f64::from(self.cell.1);
        let zoom = (f64::from(room.width) / columns)
            .min(f64::from(room.height) / rows)
            .min(if is_coarse { 1.0 } else { LARGEST_ZOOM });
        let cells = |exact: f64, most: u16| ((exact * zoom).round() as u16).max(1).min(most);
        Size::new(cells(columns, room.width), cells(rows, room.height))
    }

    /// The image stretched over these cells, with `behind` where it is transparent.
    pub fn render(self, image: &RgbaImage, cells: Size, behind: Rgba<u8>) -> Option<Protocol> {
        let width = u32::from(cells.width) * u32::from(self.cell.0);
        let mut height = u32::from(cells.height) * u32::from(self.cell.1);
        if self.protocol == ProtocolType::Sixel {
            // Sixels come in bands of six, and a part of one would spill into the next row.
            height -= height % 6;
        }
        if width == 0 || height == 0 {
            return None;
        }
        let scaled = match width < image.width() {
            true => imageops::thumbnail(image, width, height),
            false => imageops::resize(image, width, height, FilterType::Nearest),
        };
        let mut flat = RgbaImage::from_pixel(width, height, behind);
        imageops::overlay(&mut flat, &scaled, 0, 0);
        let (image, area) = (flat.into(), cells.into());
        match self.protocol {
            ProtocolType::Halfblocks => Halfblocks::new(image, area).map(Protocol::Halfblocks),
            ProtocolType::Sixel => Sixel::new(image, area, false).map(Protocol::Sixel),
            ProtocolType::Iterm2 => Iterm2::new(image, area, false).map(Protocol::ITerm2),
            ProtocolType::Kitty => {
                let id = RandomState::new().hash_one(()) as u32;
                Kitty::new(image, area, id.max(1), false).map(Protocol::Kitty)
            }
        }
        .ok()
    }
}
