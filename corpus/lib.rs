//! *Found: One Moon*, the game that Koine plays when it is given no story.

/// The name of the story's source among [`FILES`].
pub const MAIN: &str = "moon.adv";

macro_rules! embed {
    ($($name:literal),* $(,)?) => {
        &[$(($name, include_bytes!(concat!("moon/", $name)))),*]
    };
}

/// The story and its pictures: each path, relative to the game's folder, with its contents.
pub static FILES: &[(&str, &[u8])] = embed![
    "moon.adv",
    "bakery.png",
    "flats.png",
    "garden.png",
    "gates.png",
    "glasshouse.png",
    "hill.png",
    "lane.png",
    "moonrise.png",
    "office.png",
    "pawnshop.png",
    "platform.png",
    "pond.png",
    "quay.png",
    "silver.png",
    "square.png",
    "stacks.png",
    "summit.png",
    "title.png",
    "wall.png",
    "well.png",
    "wolf.png",
    "wreck.png",
    "yard.png",
];
