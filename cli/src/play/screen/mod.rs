//! The full-screen player.
//!
//! [`Player`] holds what is on show and takes events. It does not touch the terminal: that is left
//! to [`Terminal`] and to the loop here.

mod draw;
mod events;
mod footer;
mod gallery;
mod graphics;
mod keys;
mod layout;
mod log;
mod mouse;
mod pen;
mod player;
#[cfg(unix)]
mod probe;
mod terminal;
mod theme;
mod upper;
mod words;
mod wrap;

use std::env;
use std::time::Duration;

use koine_core::Session;

use crate::failure::Outcome;
use crate::load::Loaded;
use keys::Wish;
pub use layout::room;
use player::Player;
use terminal::Terminal;

/// How long the loop sleeps before it looks at signals and timed pauses.
const TICK: Duration = Duration::from_millis(100);
/// An event that comes this soon is taken before anything is drawn or stored.
const BURST: Duration = Duration::from_millis(1);
const LONGEST_BURST: usize = 1000;

/// Whether the terminal can be drawn on.
pub fn is_possible() -> bool {
    let has_size = crossterm::terminal::size().is_ok_and(|(columns, rows)| columns > 0 && rows > 0);
    has_size && env::var_os("TERM").is_none_or(|name| name != "dumb")
}

pub fn play(loaded: &Loaded, session: Session, width: Option<u16>) -> Outcome {
    let mut player = Player::new(loaded, session, width);
    let mut terminal = Terminal::enter(loaded.heading())?;
    let outcome = run(&mut player, &mut terminal);
    let error = player.session.store();
    let is_gone = terminal.is_gone();
    terminal.close();
    error.iter().for_each(|error| crate::report::error(&player.session.locale().text(error)));
    if is_gone { Ok(()) } else { Ok(outcome?) }
}

fn run(player: &mut Player, terminal: &mut Terminal) -> std::io::Result<()> {
    let mut is_stale = true;
    while !terminal.is_gone() && !player.has_quit {
        if player.gallery.paint(&player.scene) {
            player.gallery.set_graphics(terminal.graphics()?);
        }
        if is_stale {
            player.store();
            terminal.draw(|frame| draw::draw(player, frame))?;
        }
        is_stale = player.tick();
        let patience = if is_stale { BURST } else { player.time_left().unwrap_or(TICK).min(TICK) };
        for taken in 0..LONGEST_BURST {
            let Some(event) = terminal.event(if taken > 0 { BURST } else { patience })? else {
                break;
            };
            is_stale = true;
            match player.handle(event) {
                Some(Wish::Quit) => return Ok(()),
                Some(Wish::Suspend) => {
                    player.store();
                    terminal.suspend()?;
                    player.gallery.forget_renderings();
                }
                Some(Wish::Redraw) => {
                    terminal.wipe()?;
                    player.gallery.forget_renderings();
                }
                None if player.has_quit => return Ok(()),
                None => {}
            }
        }
    }
    Ok(())
}
