//! `/save` and `/load`, and saves as files that a player takes away or brings.

use std::io;

use super::showing::arrival;
use super::{Session, SessionError};
use crate::engine::input::Input;
use crate::engine::{Game, LoadError};
use crate::{GameFile, Jump, Key, Message, SaveName, Words};

/// A save as it is stored.
#[non_exhaustive]
pub struct SaveFile {
    /// How its file's name ends, after the story's name and a dot.
    pub extension: String,
    /// The file's content.
    pub bytes: Vec<u8>,
}

impl Session {
    pub(super) fn save(&mut self, typed: &str) -> Result<(), SessionError> {
        let name = SaveName::typed(typed).ok_or(SessionError::BadSaveName)?;
        let written = self.context.write(&name, &self.game.save(), &*self.engine);
        written.map_err(|cause| SessionError::Save(name.clone(), cause))?;
        let command = format!("/load {typed}").trim_end().into();
        let notice = self.locale().text(Message::SavedAs { name: Words::from(&name), command });
        self.aside().notices.push(notice);
        Ok(())
    }

    /// What is no save's name may be a path.
    pub(super) fn load(&mut self, line: &str, typed: &str) -> Result<(), SessionError> {
        let (name, game) = match self.save_named(typed) {
            Err(SessionError::BadSaveName) if typed.contains(['/', '\\', '.']) => {
                let file = self.context.read_file(&GameFile::Path(typed.into()));
                let bytes =
                    file.map_err(LoadError::from).and_then(|it| it.ok_or(LoadError::NotSaved));
                let load = |bytes: Vec<u8>| self.context.load_file(&bytes, self.engine.clone());
                (SaveName::Named(super::echo(typed).into()), bytes.and_then(load))
            }
            name => {
                let name = name?;
                (name.clone(), self.context.load(&name, self.engine.clone()))
            }
        };
        self.go_on_from(line, name, game)
    }

    /// Loads a save that the player has brought in a file of this name, as `/load` would.
    pub fn load_file(&mut self, name: &str, bytes: &[u8]) {
        let name = super::echo(name);
        let (line, game) =
            (format!("/load {name}"), self.context.load_file(bytes, self.engine.clone()));
        self.offer = None;
        let outcome = self.go_on_from(&line, SaveName::Named(name.into()), game);
        self.conclude(Input::Command(line.into()), outcome.map_err(Into::into));
    }

    /// The save that `/load` would take for this name.
    pub fn save_file(&self, typed: &str) -> Result<SaveFile, SessionError> {
        let name = self.save_named(typed)?;
        let (key, own) = (Key::Save(name.clone()), GameFile::Save(name.clone()));
        let read = || -> io::Result<_> {
            Ok(match self.context.storage.read(&key)? {
                Some(text) => Some((key.extension(), text.into_bytes())),
                None => own.extension().zip(self.context.read_file(&own)?),
            })
        };
        let found = read().map_err(LoadError::from).and_then(|it| it.ok_or(LoadError::NotSaved));
        let (extension, bytes) = found.map_err(|cause| SessionError::Load(name, cause))?;
        Ok(SaveFile { extension, bytes })
    }

    /// A number means a slot, unless a save has it as its name.
    fn save_named(&self, typed: &str) -> Result<SaveName, SessionError> {
        let saves = self.context.loadable();
        let slot = |number: &str| number.trim().parse().ok().map(SaveName::Slot);
        let name = match typed.strip_prefix('#').and_then(slot) {
            Some(slot) => slot,
            None => {
                let name = SaveName::typed(typed).ok_or(SessionError::BadSaveName)?;
                let slot = slot(typed.to_lowercase().trim_start_matches("slot"));
                slot.filter(|slot| saves.contains(slot) && !saves.contains(&name)).unwrap_or(name)
            }
        };
        match saves.contains(&name) {
            true => Ok(name),
            false => Err(SessionError::NoSuchSave { name, others: saves }),
        }
    }

    fn go_on_from(
        &mut self,
        line: &str,
        name: SaveName,
        game: Result<Box<dyn Game>, LoadError>,
    ) -> Result<(), SessionError> {
        let game = game.map_err(|cause| SessionError::Load(name.clone(), cause))?;
        let mut reply = arrival(&*game, Jump::Load);
        reply.notices.insert(0, self.locale().text(Message::Loaded { name: Words::from(&name) }));
        self.jump(line, game, reply);
        Ok(())
    }
}
