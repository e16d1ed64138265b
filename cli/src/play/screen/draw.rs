//! Paints the player.

use koine_core::Message;
use koine_formatter::width;
use ratatui::Frame;
use ratatui::buffer::Buffer;
use ratatui::layout::{Position, Rect};
use ratatui::style::Style;

use super::footer;
use super::keys::Target;
use super::layout::Layout;
use super::log::Voice;
use super::pen::{BOLD, DIM, Pen, REVERSED};
use super::player::{Player, Wait};

pub fn draw(player: &mut Player, frame: &mut Frame<'_>) {
    player.screen = frame.area();
    player.targets.clear();
    let layout = player.settle();
    let buffer = frame.buffer_mut();
    buffer.set_style(player.screen, player.theme.page());
    let above = top(player, &layout, buffer);
    description(player, &layout, buffer);
    let (rows, text_end) = transcript(player, &layout, buffer);
    let row = (rows + layout.gap).min(layout.transcript.height.saturating_sub(1));
    let cursor = if player.has_prompt() || !player.log.is_at_end() {
        prompt(player, Pen::new(buffer, layout.transcript, row))
    } else if player.takes_input_above() {
        above.and_then(|cursor| line_above(player, cursor, layout.status, buffer))
    } else {
        if layout.footer.is_empty() && row >= rows {
            let label = player.text(Message::PressAKey);
            Pen::new(buffer, layout.transcript, row).write(&label, DIM);
        }
        text_end
    };
    footer::draw(player, Pen::new(buffer, layout.footer, 0));
    player.gallery.draw(&layout.pictures, buffer);
    player.theme.reduce(buffer);
    cursor.into_iter().for_each(|cursor| frame.set_cursor_position(cursor));
}

/// The upper window, or else the status line. Returns the former's cursor.
fn top(player: &mut Player, layout: &Layout, buffer: &mut Buffer) -> Option<Position> {
    let Some(window) = player.session.upper_window() else {
        status(player, layout, buffer);
        return None;
    };
    player.viewport.draw(window, layout.status, &player.theme, buffer)
}

/// Writes the input line where the story has its cursor in the upper window, and returns the cursor.
fn line_above(player: &Player, at: Position, area: Rect, buffer: &mut Buffer) -> Option<Position> {
    let mut pen = Pen::new(buffer, Rect::new(at.x, at.y, area.right() - at.x, 1), 0);
    input_line(player, &mut pen, Style::new())
}

fn input_line(player: &Player, pen: &mut Pen<'_>, style: Style) -> Option<Position> {
    let (text, column) = player.editor.window(pen.rest.width.into());
    let cursor = Position::new(pen.rest.x + column as u16, pen.rest.y);
    let has_room = !pen.rest.is_empty();
    pen.write(text, style);
    has_room.then_some(cursor)
}

fn status(player: &Player, layout: &Layout, buffer: &mut Buffer) {
    buffer.set_style(Rect { height: layout.status.height, ..player.screen }, REVERSED);
    let mut pen = Pen::new(buffer, layout.status, 0);
    let room = usize::from(pen.rest.width);
    // The author is the first to go where there is no room.
    let name = |room| if width(&player.heading) <= room { &player.heading } else { &player.title };
    let Some(status) = player.status.as_ref().filter(|status| !status.trim().is_empty()) else {
        pen.write(name(room), BOLD);
        return;
    };
    // Where it is too long, its padding goes first, and then the title: the score matters more.
    let squeezed = |text: &str| text.split_whitespace().collect::<Vec<_>>().join(" ");
    let untitled = status.strip_prefix(&player.title).unwrap_or(status);
    let versions = [status.clone(), squeezed(status), squeezed(untitled)];
    pen.write(versions.iter().find(|text| width(text) <= room).unwrap_or(&versions[2]), BOLD);
    if !status.to_lowercase().contains(&player.title.to_lowercase()) {
        pen.write_right(name(usize::from(pen.rest.width).saturating_sub(2)), Style::new());
    }
}

fn description(player: &Player, layout: &Layout, buffer: &mut Buffer) {
    for (row, line) in (0..layout.description.height).zip(&layout.description_lines) {
        let mut pen = Pen::new(buffer, layout.description, row);
        for run in &line.runs {
            pen.write(&run.text, player.theme.style(run, Voice::Story, false));
        }
    }
    let is_upright = layout.rule.height > 1;
    for position in layout.rule.positions() {
        if let Some(cell) = buffer.cell_mut(position) {
            cell.set_symbol(if is_upright { "│" } else { "─" }).set_style(DIM);
        }
    }
    if !layout.shows_whole_description() {
        let Rect { x, width, .. } = layout.description;
        let y = if is_upright { layout.rule.bottom() - 1 } else { layout.rule.y };
        let corner = Rect::new(x + width.saturating_sub(3), y, 3, 1).intersection(buffer.area);
        Pen::new(buffer, corner, 0).write(" … ", DIM);
    }
}

/// Returns how many rows it took, and the cell after its text.
fn transcript(
    player: &mut Player,
    layout: &Layout,
    buffer: &mut Buffer,
) -> (u16, Option<Position>) {
    let (rows, mut end) = (player.log.rows(), None);
    for (index, row) in (0..layout.text_rows()).zip(&rows) {
        let mut pen = Pen::new(buffer, layout.transcript, index);
        for run in &row.line.runs {
            let is_current = row.paragraph >= player.offers_from;
            let link = run.link.filter(|&link| is_current && link <= player.links());
            let style = player.theme.style(run, row.voice, link.is_some());
            let is_selected = link.is_some() && link == player.selected;
            let cells = pen.write(&run.text, if is_selected { style.reversed() } else { style });
            player.targets.extend(link.map(|link| (cells, Target::Link(link))));
        }
        end = (!pen.rest.is_empty()).then(|| pen.rest.as_position());
    }
    (layout.text_rows().min(rows.len() as u16), end)
}

/// The input line or what stands in its place, and the cursor if there is one.
fn prompt(player: &mut Player, mut pen: Pen<'_>) -> Option<Position> {
    let (label, hint) = match player.wait {
        _ if player.log.has_more() => (Message::ScreenMore, Some(Message::ScreenReadsOn)),
        _ if !player.log.is_at_end() => (Message::ScreenEarlier, Some(Message::ScreenReturns)),
        Wait::Key => (Message::PressAKey, None),
        Wait::Time(..) => {
            pen.write("…", DIM);
            return None;
        }
        Wait::Line => {
            let question = player.is_offering().then(|| player.text(Message::ScreenResume) + " ");
            pen.write(question.as_ref().unwrap_or(&player.prompt), BOLD);
            return input_line(player, &mut pen, BOLD);
        }
    };
    pen.write(&format!(" {} ", player.text(label)), REVERSED);
    if let Some(hint) = hint {
        pen.write(&format!(" {}", player.text(hint)), DIM);
    }
    None
}
