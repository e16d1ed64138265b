//! TAG: German stories of rooms, objects and commands, whose texts inflect.

mod text;
