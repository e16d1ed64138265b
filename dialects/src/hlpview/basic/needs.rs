//! Which variables matter between calls.

use super::program::Slot;
use super::{Reach, library};

pub struct Needs;

impl Needs {
    pub fn of(_: &Reach<'_>) -> Needs {
        Needs
    }

    pub fn is_read(&self, slot: Slot) -> bool {
        !library::is_register(slot)
    }

    pub fn is_live(&self, slot: Slot) -> bool {
        !library::is_register(slot)
    }
}
