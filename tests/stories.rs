//! Small stories for tests that are about the command, not the dialect.

pub const HOUSE: &str = "\
@eng.adh
[System]
StatusLine=Turn %turns%
[Locations]
#1,Hall,hall.png,0,2
You are in a hall. A door leads north.
#2,Yard,,0,0,1
A bare yard.
#3,Attic,,0
Dust.
[Verbs]
#30,CLIMB
#31,SPIN
[Nouns]
#1,LAMP
[Objects]
#1,a lamp,1,1
[Vars]
turns,dizzy
[Messages]
#1,You reach the attic, and win.
[Events]
then inc turns
[Actions]
if verb climb, at 2
then goto 3, message 1, quit
if verb spin
{
  while not dizzy
  do inc turns, set dizzy 0
}
";

/// The smallest file that counts as a picture.
pub const PICTURE: &[u8] = b"\x89PNG\r\n\x1a\n";
