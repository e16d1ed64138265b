//! Shares the screen out. The transcript comes first, then the description, then the pictures.

use koine_core::ScreenSize;
use koine_formatter::{Line, Paragraph};
use ratatui::layout::{Rect, Size};

use super::gallery::Gallery;
use super::wrap::wrap;

/// Longer lines are hard to read.
const WIDEST_TEXT: u16 = 84;
const WIDEST_SIDE: u16 = 72;
const GUTTER: u16 = 3;
/// From these widths on, pictures get a column of their own: with the description, or alone.
const SIDE_WITH_DESCRIPTION: u16 = 108;
const SIDE_ALONE: u16 = 70;
/// From this width on, a picture above the transcript has the description beside it.
const BESIDE: u16 = 64;
/// A picture in fewer rows shows nothing.
const LOWEST_PICTURE: u16 = 6;
/// From this height on, there are rows to spare for hints and white space.
const ROOMY: u16 = 18;

/// Under an upper window, the input line keeps its distance from the text from this height on.
const ROOMY_BELOW: u16 = 8;

/// What there is to show.
pub struct Content<'a> {
    pub gallery: &'a Gallery,
    pub description: &'a [Paragraph],
    /// Whether the story has descriptions, even if there is none just now.
    pub is_described: bool,
    pub has_buttons: bool,
    pub width: Option<u16>,
    /// For a story that lays its text out itself.
    pub grid: Option<Grid>,
}

/// The room that a story's two windows ask for.
#[derive(Clone, Copy)]
pub struct Grid {
    /// The size of the upper one, if there is one.
    pub upper: Option<Size>,
    /// The rows of the last reply.
    pub text_rows: u16,
    /// Whether the input line follows them.
    pub has_prompt: bool,
}

/// The room that a story is told that it has on a screen.
pub fn room(screen: Size, width: Option<u16>) -> ScreenSize {
    ScreenSize { columns: width.unwrap_or(WIDEST_TEXT).min(screen.width), rows: screen.height }
}

#[derive(Default)]
pub struct Layout {
    /// The status line or the upper window.
    pub status: Rect,
    pub pictures: Vec<Rect>,
    pub description: Rect,
    /// May be more than there is room for.
    pub description_lines: Vec<Line>,
    pub rule: Rect,
    /// With the input line, which follows the text.
    pub transcript: Rect,
    /// Rows between the text and the input line.
    pub gap: u16,
    /// Whether the text may take the rows of the input line too.
    is_all_text: bool,
    pub footer: Rect,
}

/// Cuts rows off the top of an area.
fn take_rows(area: &mut Rect, rows: u16) -> Rect {
    let taken = Rect { height: rows.min(area.height), ..*area };
    area.y += taken.height;
    area.height -= taken.height;
    taken
}

fn take_columns(area: &mut Rect, columns: u16) -> Rect {
    let taken = Rect { width: columns.min(area.width), ..*area };
    area.x += taken.width;
    area.width -= taken.width;
    taken
}

fn centred(area: Rect, width: u16) -> Rect {
    let width = width.min(area.width);
    Rect { x: area.x + (area.width - width) / 2, width, ..area }
}

impl Layout {
    pub fn new(screen: Rect, content: &Content<'_>) -> Layout {
        if let Some(grid) = content.grid {
            return Layout::with_grid(screen, content, grid);
        }
        let is_roomy = screen.height >= ROOMY;
        let mut body = screen;
        let status = take_rows(&mut body, (screen.height > 3).into());
        take_rows(&mut body, (screen.height >= 30).into());
        let has_footer = is_roomy || (content.has_buttons && screen.height > 4);
        let rows = body.height.saturating_sub(has_footer.into());
        let mut page = centred(take_rows(&mut body, rows), screen.width.saturating_sub(2).max(1));
        let mut layout = Layout { gap: is_roomy.into(), ..Layout::default() };
        let widest = content.width.unwrap_or(WIDEST_TEXT);
        let has_side = match content.is_described {
            // The transcript should not jump about because one place has no picture.
            true => content.gallery.is_in_use() && page.width >= SIDE_WITH_DESCRIPTION,
            false => content.gallery.count() > 0 && page.width >= SIDE_ALONE,
        };
        if has_side {
            let side = (page.width / 9 * 4).min(WIDEST_SIDE);
            page = centred(page, (side + GUTTER).saturating_add(widest));
            layout.footer = Rect { y: body.y, height: body.height, ..page };
            layout.fill_side(take_columns(&mut page, side), content);
            let gutter = take_columns(&mut page, GUTTER);
            layout.rule = centred(gutter, content.is_described.into());
        } else {
            page = centred(page, widest);
            layout.footer = Rect { y: body.y, height: body.height, ..page };
            layout.fill_top(&mut page, content);
        }
        layout.status = Rect { y: status.y, height: status.height, ..layout.footer };
        Layout { transcript: page, ..layout }
    }

    /// The story may take the whole screen. The hints give way to it first, and its upper window
    /// only to text that has to be read.
    fn with_grid(screen: Rect, content: &Content<'_>, grid: Grid) -> Layout {
        let columns = room(screen.as_size(), content.width).columns;
        let wanted = grid.text_rows.saturating_add(grid.has_prompt.into());
        let granted = wanted.min((screen.height / 4).max(2));
        let upper = grid.upper.unwrap_or(Size::new(columns, (screen.height > 3).into()));
        let mut body = screen;
        let status = take_rows(&mut body, upper.height.min(screen.height.saturating_sub(granted)));
        let mut body = centred(body, columns);
        let has_footer = screen.height >= ROOMY && body.height > granted;
        let rows = body.height - u16::from(has_footer);
        let mut page = take_rows(&mut body, rows);
        let mut layout = Layout {
            status: centred(status, columns.max(upper.width)),
            gap: (screen.height >= ROOMY && page.height >= ROOMY_BELOW).into(),
            footer: body,
            ..Layout::default()
        };
        layout.fill_top(&mut page, content);
        layout.is_all_text = !grid.has_prompt && grid.text_rows <= page.height;
        Layout { transcript: page, ..layout }
    }

    pub fn shows_whole_description(&self) -> bool {
        self.description_lines.len() <= self.description.height.into()
    }

    pub fn text_rows(&self) -> u16 {
        self.transcript.height.saturating_sub(if self.is_all_text { 0 } else { self.gap + 1 })
    }

    /// Wraps the description, and returns its height.
    fn describe(&mut self, content: &Content<'_>, width: u16) -> u16 {
        let width = content.width.map_or(width, |most| most.min(width));
        let lines = content.description.iter().flat_map(|paragraph| wrap(paragraph, width.into()));
        self.description_lines = lines.skip_while(|line| line.runs.is_empty()).collect();
        while self.description_lines.pop_if(|line| line.runs.is_empty()).is_some() {}
        self.description_lines.len().try_into().unwrap_or(u16::MAX)
    }

    /// Pictures one above the other, and the description under them.
    fn fill_side(&mut self, mut side: Rect, content: &Content<'_>) {
        let (text, count) = (self.describe(content, side.width), content.gallery.count().max(1));
        let spare = side.height.saturating_sub(text).max(side.height / 3);
        let each = (spare / count).saturating_sub(1);
        if each >= LOWEST_PICTURE {
            for size in content.gallery.sizes(Size::new(side.width, each)) {
                self.pictures.push(centred(take_rows(&mut side, size.height), size.width));
                take_rows(&mut side, 1);
            }
        }
        self.description = side;
    }

    /// Takes about half of the page at most, for pictures and the description.
    fn fill_top(&mut self, page: &mut Rect, content: &Content<'_>) {
        let most = if self.gap > 0 { page.height / 2 } else { page.height * 2 / 5 };
        let mut top = Rect { height: most, ..*page };
        let is_beside = top.width >= BESIDE && !content.description.is_empty();
        let room = match is_beside {
            true => Size::new(top.width * 2 / 5, most),
            false if content.description.is_empty() => top.as_size(),
            false => {
                let text = self.describe(content, top.width);
                Size::new(top.width, (page.height / 5 * 3).saturating_sub(text).min(most))
            }
        };
        let each = (room.width / content.gallery.count().max(1)).saturating_sub(1);
        let mut sizes = content.gallery.sizes(Size { width: each, ..room });
        sizes.retain(|_| room.height >= LOWEST_PICTURE);
        let width: u16 = sizes.iter().map(|size| size.width + 1).sum();
        let height = sizes.iter().map(|size| size.height).max().unwrap_or(0);
        let mut strip = match is_beside {
            true => take_columns(&mut top, width + u16::from(width > 0)),
            false => {
                top.height += height;
                centred(take_rows(&mut top, height), width)
            }
        };
        for size in sizes {
            self.pictures
                .push(Rect { height: size.height, ..take_columns(&mut strip, size.width) });
            take_columns(&mut strip, 1);
        }
        let text = self.describe(content, top.width);
        self.description = take_rows(&mut top, text);
        take_rows(page, (self.description.bottom() - page.y).max(height));
        if text > 0 || height > 0 {
            self.rule = take_rows(page, 1);
        }
    }
}
