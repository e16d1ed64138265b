//! The story's flags, as procedures see them: through two routines, and as `HLP_FLAG$[]`.

use std::collections::HashSet;
use std::sync::Arc;

use koine_core::{Datum, Fault};

use super::library::{ANSWER, HLP_FLAG, HLP_FLAG_N, R, RT};
use super::number::Fixed;
use super::store::Store;
use crate::syntax::escape::Flag;

impl Store<'_> {
    /// `@HLP_SET_FLAG`
    pub(super) fn set_flag(&mut self) -> Result<(), Fault> {
        let flag = self.pop_flag()?;
        if !flag.name.is_empty() {
            self.host.set_flag(&flag.name, flag.on);
        }
        Ok(())
    }

    /// `@HLP_GET_FLAG`
    pub(super) fn get_flag(&mut self) -> Result<(), Fault> {
        let flag = self.pop_flag()?;
        let is_set = match flag.picture() {
            Some(file) => self.has_picture(&file)?,
            None => self.host.flag(&flag.name),
        };
        self.set(R, 0, Fixed::from(is_set == flag.on).into())?;
        self.set(RT, 0, "NUMBER".into())
    }

    fn pop_flag(&mut self) -> Result<Flag, Fault> {
        let flag = self.pop_text()?;
        // The original leaves no flag in `R$`, where one such as `@PAGE` would count as an answer.
        if flag.starts_with(['@', '#']) && *self.get(ANSWER, 0).text()? == flag {
            self.set(ANSWER, 0, "".into())?;
        }
        self.close_flags()?;
        let name = flag.strip_prefix('!');
        Ok(Flag { name: name.unwrap_or(&flag).into(), on: name.is_none() })
    }

    /// Fills `HLP_FLAG$[]` and its count from the story's flags, unless they are in use.
    pub fn open_flags(&mut self) -> Result<(), Fault> {
        // The array's binding has a shape for as long as it is in use.
        if self.binding(HLP_FLAG).shape.is_none() {
            let names: Vec<Arc<str>> = self.host.flags().into_iter().map(Arc::from).collect();
            self.host.spend(names.len() as u32)?;
            let count = self.binding(HLP_FLAG_N);
            (count.datum, count.changed) = (Datum::Number(Fixed::count(names.len()).0), false);
            let array = self.binding(HLP_FLAG);
            (array.datum, array.changed) = (Datum::Texts(Arc::new(names)), false);
            array.shape = Some(Arc::default());
        }
        Ok(())
    }

    /// Makes the story's flags what the procedure has left in `HLP_FLAG$[]`.
    pub fn close_flags(&mut self) -> Result<(), Fault> {
        if !self.is_used(HLP_FLAG) || self.binding(HLP_FLAG).shape.take().is_none() {
            return Ok(());
        }
        let count = self.number(HLP_FLAG_N)?.floor().try_into().unwrap_or(0);
        let changed = self.binding(HLP_FLAG).changed || self.binding(HLP_FLAG_N).changed;
        if let (true, Datum::Texts(names)) = (changed, self.binding(HLP_FLAG).datum.clone()) {
            let listed = names.iter().take(count).filter(|name| !name.is_empty());
            let kept: HashSet<&str> = listed.map(|name| &**name).collect();
            for name in self.host.flags().iter().filter(|name| !kept.contains(name.as_str())) {
                self.host.set_flag(name, false);
            }
            kept.into_iter().for_each(|name| self.host.set_flag(name, true));
        }
        Ok(())
    }
}
