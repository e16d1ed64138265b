//! The players on a real pseudo-terminal.

mod books;
mod keys;
mod kills;
mod languages;
mod leaving;
mod pictures;
mod plain;
mod pty;
mod screen;
mod solving;
mod windows;

use crate::support::Folder;
use pty::Pty;

const USUAL: (u16, u16) = (80, 24);
const SMALLEST: (u16, u16) = (40, 12);

const GAME: &str = "@eng.adh
[System]
Title=The Tower
StartLocation=1
BgColor=1
FgColor=14
StatusLine=Rings: %rings%
[Locations]
#1,Hall,hall.png,0,2
A draughty hall.
#2,Yard,yard.png,0,3,1
A muddy yard.
#3,Pit,,0
A bottomless pit.
[Verbs]
#30,RING
#31,READ
#32,SLEEP
#33,DOZE
#34,PICK
[Nouns]
#1,LANTERN
#2,LANCE
[Objects]
#1,a lantern,1,1,LANTERN
#2,a lance,2,1,LANCE
[Vars]
rings,choice
[Messages]
#1,Ring number %rings% sounds from the top of the tower and is gone.
#2,SAGA
#3,You lie down.
#4,Morning comes.
#5,Which door?
#6,Door %choice% it is.
[Events]
if at 3
then quit
[Actions]
if verb ring
then inc rings, message 1
if verb read
then message 2
if verb sleep
then message 3, pause, message 4
if verb doze
then message 3, pause 1, message 4
if verb pick
then message 5, mchoice choice 3, message 6
";
const SAGA_WORDS: usize = 600;

/// A folder with `tower.adv`, in which READ prints `w0 w1 w2` and so on. It has no pictures.
fn tower() -> Folder {
    let saga: Vec<_> = (0..SAGA_WORDS).map(|number| format!("w{number}")).collect();
    Folder::with(&[("tower.adv", &GAME.replace("SAGA", &saga.join(" ")))])
}

fn play(folder: &Folder, cells: (u16, u16)) -> Pty {
    let mut pty = Pty::koine(folder, cells, &["tower.adv"]);
    pty.shows("A draughty hall.").prompts("");
    pty
}
