//! A small notation for driving a composer: text, with controls in braces.

use koine_formatter::{Colour, Composer, Control, Format, Layout, Paragraph};

pub fn feed(composer: &mut Composer, script: &str) {
    for (index, part) in script.split(['{', '}']).enumerate() {
        if index % 2 == 0 {
            composer.text(&part.replace('~', "\u{ad}").replace('_', "\u{a0}"));
            continue;
        }
        let (name, number) = part.split_once(' ').unwrap_or((part, "0"));
        let number: u16 = number.parse().unwrap();
        match name {
            "link" => composer.begin_link(number.into()),
            "/link" => _ = composer.end_link(),
            "capital" => composer.capitalize_next(true),
            "/capital" => composer.capitalize_next(false),
            _ => composer.control(control(name, number)),
        }
    }
}

fn control(name: &str, number: u16) -> Control {
    match name {
        "close" => Control::Close,
        "par" => Control::Paragraph,
        "space" => Control::Space,
        "glue" => Control::Glue,
        "b" => Control::Bold(true),
        "/b" => Control::Bold(false),
        "red" => Control::Colour(Some(Colour { red: 255, green: 0, blue: 0 })),
        "/red" => Control::Colour(None),
        "tab2" => Control::DoubleTab,
        "column" => Control::Column(number),
        "hang" => Control::Hang(number),
        "right" => Control::RightIndent(number),
        "both" => Control::BothIndents(number),
        "bullet" => Control::Bullet,
        _ => panic!("no control is called {name}"),
    }
}

pub fn compose_with(format: &Format, script: &str) -> Vec<Paragraph> {
    let mut composer = Composer::new(format);
    feed(&mut composer, script);
    composer.finish()
}

pub fn compose(script: &str) -> Vec<Paragraph> {
    compose_with(&Format::default(), script)
}

pub fn layout(width: usize) -> Layout {
    Layout { width: Some(width), link_numbers: true }
}

pub fn written(paragraphs: &[Paragraph], write: impl Fn(&Paragraph, &mut String)) -> String {
    let mut out = String::new();
    paragraphs.iter().for_each(|paragraph| write(paragraph, &mut out));
    out
}

pub fn plain(paragraphs: &[Paragraph], layout: Layout) -> String {
    written(paragraphs, |paragraph, out| layout.write_plain(paragraph, out))
}
